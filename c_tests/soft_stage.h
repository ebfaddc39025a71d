/* What the tests of soft-body physics share. Each check prints its figure, and a miss fails the program only
 * at its end. An argument runs only the tests whose names contain it. */
#ifndef SOFT_STAGE_H
#define SOFT_STAGE_H

#include "stage.h"

#define TURN 6.283185307179586
#define CORNERS (DIM + 1)

typedef Rx(SoftBodyDesc) SoftDesc;
typedef Rx(SoftBodyHandle) Soft;

/* Reporting. */

static int misses;

static inline void expect_between(const char *what, double figure, double least, double most) {
    int is_met = figure >= least && figure <= most;
    printf("  %s %s: %.6g, expected %.6g to %.6g\n", is_met ? "ok  " : "MISS", what, figure, least, most);
    misses += !is_met;
}

static inline void expect_near(const char *what, double figure, double expected, double tolerance) {
    int is_met = fabs(figure - expected) <= tolerance;
    printf("  %s %s: %.6g, expected %.6g +- %.2g\n", is_met ? "ok  " : "MISS", what, figure, expected,
           tolerance);
    misses += !is_met;
}

static inline void expect_within(const char *what, double figure, double expected, double percent) {
    expect_near(what, figure, expected, fabs(expected) * percent / 100);
}

static inline void expect_equal(const char *what, double figure, double expected) {
    expect_near(what, figure, expected, 0);
}

#define RUN_CHOSEN(test) (argc < 2 || strstr(#test, argv[1]) ? RUN(test) : (void)0)

static inline int verdict(void) {
    if (misses)
        printf("%d checks missed\n", misses);
    return misses != 0;
}

/* Measurements are made in three dimensions and double precision. */

typedef struct Point {
    double x, y, z;
} Point;

static inline Point point(Vector v) {
#if DIM == 3
    return (Point){v.x, v.y, v.z};
#else
    return (Point){v.x, v.y, 0};
#endif
}

static inline Point plus(Point a, double scale, Point b) {
    return (Point){a.x + scale * b.x, a.y + scale * b.y, a.z + scale * b.z};
}

static inline Point minus(Point a, Point b) {
    return plus(a, -1, b);
}

static inline double dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Point cross(Point a, Point b) {
    return (Point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double norm(Point a) {
    return sqrt(dot(a, a));
}

static inline double distance(Point a, Point b) {
    return norm(minus(a, b));
}

/* Unlike fmax, it lets a NaN through to the check. */
static inline double worse(double a, double b) {
    return a > b || isnan(a) ? a : b;
}

static inline size_t size_of(Soft soft) {
    return rx(SoftBody_NumParticles)(soft);
}

static inline Point particle(Soft soft, size_t index) {
    return point(rx(SoftBody_ParticlePosition)(soft, index));
}

static inline Point particle_velocity(Soft soft, size_t index) {
    return point(rx(SoftBody_ParticleVelocity)(soft, index));
}

static inline Point center_of(Soft soft) {
    return point(rx(SoftBody_CenterOfMass)(soft));
}

static inline Point mean_position(Soft soft, const uint32_t *particles, size_t count) {
    Point mean = {0, 0, 0};
    for (size_t i = 0; i < count; i++)
        mean = plus(mean, 1.0 / (double)count, particle(soft, particles[i]));
    return mean;
}

static inline Point mean_velocity(Soft soft) {
    Point mean = {0, 0, 0};
    for (size_t i = 0, count = size_of(soft); i < count; i++)
        mean = plus(mean, 1.0 / (double)count, particle_velocity(soft, i));
    return mean;
}

/* Of a body whose particles weigh the same. */
static inline Point angular_momentum(Soft soft, Point about) {
    Point sum = {0, 0, 0};
    double mass = rx(SoftBody_Mass)(soft) / (double)size_of(soft);
    for (size_t i = 0; i < size_of(soft); i++)
        sum = plus(sum, mass, cross(minus(particle(soft, i), about), particle_velocity(soft, i)));
    return sum;
}

static inline double top_speed(Soft soft) {
    double speed = 0;
    for (size_t i = 0; i < size_of(soft); i++)
        speed = worse(speed, norm(particle_velocity(soft, i)));
    return speed;
}

/* How far the particles reach along a direction. */
static inline double reach(Soft soft, double x, double y) {
    double most = -INFINITY;
    for (size_t i = 0; i < size_of(soft); i++)
        most = worse(most, dot(particle(soft, i), (Point){x, y, 0}));
    return most;
}

static inline double top_of(Soft soft) {
    return reach(soft, 0, 1);
}

static inline double bottom_of(Soft soft) {
    return -reach(soft, 0, -1);
}

/* Along `count` particles that are `stride` apart. */
static inline double line_length(Soft soft, size_t first, size_t stride, size_t count) {
    double length = 0;
    for (size_t i = first; i < first + (count - 1) * stride; i += stride)
        length += distance(particle(soft, i), particle(soft, i + stride));
    return length;
}

/* Signed. The corners' last is ignored in 2D. */
static inline double simplex_volume(Point a, Point b, Point c, Point d) {
    Point normal = cross(minus(b, a), minus(c, a));
    return DIM == 3 ? dot(normal, minus(d, a)) / 6 : normal.z / 2;
}

static inline Collider mesh_of(Soft soft) {
    Collider collider;
    CHECK(rx(SoftBody_MeshColliders)(soft, &collider, 1) == 1);
    return collider;
}

/* A copy of a body's boundary. */
typedef struct Surface {
    Point (*elements)[DIM];
    uint32_t *indices;
    size_t count;
} Surface;

static inline Surface surface_of(Soft soft) {
    size_t size = rx(SoftBody_Boundary)(soft, NULL, 0);
    Surface surface = {malloc((size + 1) * sizeof(Point)), malloc((size + 1) * sizeof(uint32_t)), size / DIM};
    rx(SoftBody_Boundary)(soft, surface.indices, size);
    for (size_t i = 0; i < size; i++)
        surface.elements[i / DIM][i % DIM] = particle(soft, surface.indices[i]);
    return surface;
}

static inline void free_surface(Surface surface) {
    free(surface.elements);
    free(surface.indices);
}

/* Whether the segment pq passes through a boundary element. */
static inline int pierces(Point p, Point q, const Point *element) {
    Point a = element[0], b = element[1], c = element[DIM - 1];
#if DIM == 3
    if (simplex_volume(a, b, c, p) * simplex_volume(a, b, c, q) >= -1e-24)
        return 0;
    double u = simplex_volume(p, q, a, b), v = simplex_volume(p, q, b, c), w = simplex_volume(p, q, c, a);
    return u * v > 0 && v * w > 0;
#else
    return simplex_volume(a, b, p, c) * simplex_volume(a, b, q, c) < -1e-20 &&
           simplex_volume(p, q, a, c) * simplex_volume(p, q, b, c) < -1e-20;
#endif
}

/* The pairs of boundary elements that cross, leaving out those that share a particle. */
static inline int self_crossings(Soft soft) {
    Surface surface = surface_of(soft);
    double longest = 0;
    for (size_t i = 0; i < surface.count; i++)
        for (int k = 1; k < DIM; k++)
            longest = worse(longest, distance(surface.elements[i][0], surface.elements[i][k]));
    int crossings = 0;
    for (size_t i = 0; i < surface.count; i++)
        for (size_t j = 0; j < i; j++) {
            const Point *a = surface.elements[i], *b = surface.elements[j];
            double x = a->x - b->x, y = a->y - b->y, z = a->z - b->z;
            if (x * x + y * y + z * z > 4 * longest * longest)
                continue;
            int shares = 0, crosses = 0;
            for (size_t k = 0; k < DIM * DIM; k++)
                shares |= surface.indices[i * DIM + k / DIM] == surface.indices[j * DIM + k % DIM];
            for (int k = 0; k < DIM && !shares; k++)
                crosses |= pierces(a[k], a[(k + 1) % DIM], b) || pierces(b[k], b[(k + 1) % DIM], a);
            crossings += crosses;
        }
    free_surface(surface);
    return crossings;
}

static inline int encloses(Surface surface, Point place) {
    Point outside = plus(place, 1, (Point){31.7, 57.3, DIM == 3 ? 23.9 : 0});
    int crossings = 0;
    for (size_t i = 0; i < surface.count; i++)
        crossings += pierces(place, outside, surface.elements[i]);
    return crossings % 2;
}

static inline int particles_inside(Soft guest, Soft host) {
    Surface surface = surface_of(host);
    int count = 0;
    for (size_t i = 0; i < size_of(guest); i++)
        count += encloses(surface, particle(guest, i));
    free_surface(surface);
    return count;
}

/* Folds the bits of the particles' positions and velocities into `digest`. */
static inline uint64_t soft_digest(uint64_t digest, Soft soft) {
    for (size_t i = 0; i < size_of(soft); i++) {
        Vector state[] = {rx(SoftBody_ParticlePosition)(soft, i), rx(SoftBody_ParticleVelocity)(soft, i)};
        for (size_t byte = 0; byte < sizeof state; byte++)
            digest = (digest ^ ((const unsigned char *)state)[byte]) * 0x100000001b3;
    }
    return digest;
}

/* Bodies. None of them sleeps unless a test lets it. */

static inline Rx(OptionalReal) some(double value) {
    return (Rx(OptionalReal)){1, (Real)value};
}

static inline Rx(SpringCoefficients) spring(double frequency, double damping_ratio) {
    return (Rx(SpringCoefficients)){(Real)frequency, (Real)damping_ratio};
}

static inline SoftDesc weighing(SoftDesc desc, double mass, double radius) {
    desc.totalMass = some(mass);
    desc.particleRadius = some(radius);
    desc.canSleep = 0;
    return desc;
}

/* Corotational, with a Poisson's ratio of 0. 2D ignores nz. */
static inline SoftDesc block(Vector center, Vector half_extents, size_t nx, size_t ny, size_t nz,
                             double modulus) {
#if DIM == 3
    SoftDesc desc = r3CuboidSoftBodyDesc(center, half_extents, nx, ny, nz);
#else
    SoftDesc desc = r2GridSoftBodyDesc(center, half_extents, nx, ny);
    (void)nz;
#endif
    desc.cellModel = RX(SOFT_CELL_COROTATIONAL);
    desc.material.youngModulus = (Real)modulus;
    desc.material.poissonRatio = 0;
    desc.particleRadius = some(0.02);
    desc.canSleep = 0;
    return desc;
}

#define JELLY_MASS (DIM == 3 ? 125.0 : 250.0)

/* A cube of side 0.5 and density 1,000. */
static inline SoftDesc jelly(double x, double y, double z) {
    SoftDesc desc = block(vec(x, y, z), vec(0.25, 0.25, 0.25), 4, 4, 4, 1e5);
    desc.material.poissonRatio = (Real)0.4;
    return weighing(desc, JELLY_MASS, 0.02);
}

/* A closed shell that keeps its volume. */
static inline SoftDesc balloon(Vector center, double radius, double mass) {
#if DIM == 3
    return weighing(r3SphereSoftBodyDesc(center, (Real)radius, 2), mass, 0.02);
#else
    return weighing(r2DiskSoftBodyDesc(center, (Real)radius, 24), mass, 0.02);
#endif
}

/* A cloth of 1 kg, `width` particles wide along Z and centred on z = 0. In 2D it is a rope. Particle
 * i of its length is i * ACROSS(width). */
#define ACROSS(width) (DIM == 3 ? (size_t)(width) : 1)

static inline SoftDesc sheet(double x, double y, double dx, double dy, size_t length, size_t width) {
#if DIM == 3
    double spacing = sqrt(dx * dx + dy * dy);
    SoftDesc desc = r3ClothSoftBodyDesc(vec(x, y, -spacing * (double)(width - 1) / 2), vec(dx, dy, 0),
                                        vec(0, 0, spacing), length, width);
#else
    double edges = (double)(length - 1);
    SoftDesc desc = r2RopeSoftBodyDesc(vec(x, y, 0), vec(x + dx * edges, y + dy * edges, 0), length);
    (void)width;
#endif
    desc.material.edgeSoftness = spring(200, 1);
    desc.material.bendSoftness = spring(2, 1);
    return weighing(desc, 1, 0.01);
}

static inline SoftDesc rope(Vector from, Vector to, size_t particles, double mass) {
    return weighing(rx(RopeSoftBodyDesc)(from, to, particles), mass, 0.01);
}

static inline SoftDesc taut(SoftDesc desc) {
    desc.material.edgeSoftness = spring(1e4, 1);
    desc.material.bendSoftness = spring(0.01, 1);
    return desc;
}

static inline Soft add_soft(World *world, SoftDesc desc) {
    return rx(InsertSoftBody)(world, &desc);
}

/* Shares each cell's mass among its corners. */
static inline Soft add_with_density(World *world, SoftDesc desc, double density) {
    size_t count = rx(SoftBodyDesc_ParticlePositions)(&desc, NULL, 0);
    size_t size = rx(SoftBodyDesc_CellIndices)(&desc, NULL, 0);
    Vector *places = malloc(count * sizeof *places);
    uint32_t *cells = malloc(size * sizeof *cells);
    Real *masses = calloc(count, sizeof *masses);
    rx(SoftBodyDesc_ParticlePositions)(&desc, places, count);
    rx(SoftBodyDesc_CellIndices)(&desc, cells, size);
    for (const uint32_t *cell = cells; cell < cells + size; cell += CORNERS) {
        double volume = simplex_volume(point(places[cell[0]]), point(places[cell[1]]), point(places[cell[2]]),
                                       point(places[cell[DIM]]));
        for (int k = 0; k < CORNERS; k++)
            masses[cell[k]] += (Real)(density * fabs(volume) / CORNERS);
    }
    desc.masses = (Rx(RealView)){masses, count};
    desc.totalMass.enabled = 0;
    Soft soft = add_soft(world, desc);
    free(places), free(cells), free(masses);
    return soft;
}

/* The particles that reach farthest along a direction. */
typedef struct Face {
    uint32_t particles[256];
    size_t count;
} Face;

static inline Face face_of(Soft soft, double x, double y) {
    Face face = {{0}, 0};
    double most = reach(soft, x, y);
    for (uint32_t i = 0; i < size_of(soft); i++)
        if (dot(particle(soft, i), (Point){x, y, 0}) > most - 1e-4) {
            CHECK(face.count < COUNT(face.particles));
            face.particles[face.count++] = i;
        }
    return face;
}

static inline Point middle_of(Soft soft, const Face *face) {
    return mean_position(soft, face->particles, face->count);
}

static inline Face pin_face(Soft soft, double x, double y) {
    Face face = face_of(soft, x, y);
    for (size_t i = 0; i < face.count; i++)
        rx(SoftBody_SetParticlePinned)(soft, face.particles[i], 1);
    return face;
}

static inline void pin_all(Soft soft) {
    rx(SoftBody_SetClusterPinned)(soft, 0, 1);
}

static inline void move_particle(Soft soft, size_t index, Point place) {
    rx(SoftBody_SetParticlePosition)(soft, index, vec(place.x, place.y, place.z));
}

/* Gives every particle the velocity of a rigid motion that turns about Z. */
static inline void launch(Soft soft, double x, double y, double spin) {
    Point center = center_of(soft);
    for (size_t i = 0; i < size_of(soft); i++) {
        Point arm = minus(particle(soft, i), center);
        rx(SoftBody_SetParticleVelocity)(soft, i, vec(x - spin * arm.y, y + spin * arm.x, 0));
    }
}

static inline Body add_weight(World *world, Vector place, ColliderDesc shape, double mass, double damping) {
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.canSleep = 0;
    desc.linearDamping = desc.angularDamping = (Real)damping;
    shape.massMode = RX(MASS_TOTAL);
    shape.mass = (Real)mass;
    return add_body(world, desc, place, shape);
}

#endif
