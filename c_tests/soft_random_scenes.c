/* Holds seeded random mixtures of soft and rigid bodies to physical invariants. Even seeds collide in empty
 * space, and odd ones fall in a closed bin.
 *
 *   (no arguments)  the first few seeds
 *   FIRST COUNT     a range of seeds; a range of one also describes its scene
 */
#include "crowd.h"
#include "soft_stage.h"

enum { DEFAULT_COUNT = 12, MAX_BODIES = 8, BUSY_STEPS = 90, STEPS_TO_SLEEP = 720 };

/* Half the bin's width, and half its height. */
#define BIN 1.2
#define MAX_ENERGY_GAIN 0.05
#define MAX_LINEAR_DRIFT 0.001
#define MAX_ANGULAR_DRIFT 0.05
#define MAX_ESCAPE 0.05

typedef struct Scene {
    World *world;
    uint64_t random;
    int is_bin, is_shown;
    Soft softs[MAX_BODIES];
    Body rigids[MAX_BODIES];
    /* Their inertia is the same about every axis. */
    double inertias[MAX_BODIES];
    int soft_count, rigid_count;
} Scene;

/* Never draw twice in one expression: C leaves the order open. */
static double uniform(Scene *scene, double low, double high) {
    scene->random = scene->random * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * ldexp((double)(scene->random >> 11), -53);
}

static int pick(Scene *scene, int count) {
    return (int)uniform(scene, 0, count);
}

/* From `least` to `least` times 2 to the power of `octaves`. */
static double spread(Scene *scene, double least, int octaves) {
    double mantissa = uniform(scene, 1, 2);
    return ldexp(least * mantissa, pick(scene, octaves));
}

static Vector random_vector(Scene *scene, double most) {
    double x = uniform(scene, -most, most), y = uniform(scene, -most, most), z = uniform(scene, -most, most);
    return vec(x, y, z);
}

static Body add_rigid(Scene *scene, Vector place, Vector velocity, double size) {
    double mass = spread(scene, 1, 5);
    int is_ball = pick(scene, 2);
    ColliderDesc shape =
        is_ball ? rx(BallColliderDesc)((Real)size) : rx(CuboidColliderDesc)(vec(size, size, size));
    shape.massMode = RX(MASS_TOTAL);
    shape.mass = (Real)mass;
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.linvel = velocity;
    desc.linearDamping = desc.angularDamping = (Real)scene->is_bin;
    desc.canSleep = (Rx(Bool))scene->is_bin;
    if (scene->is_shown)
        printf("%s of %.3g kg\n", is_ball ? "ball" : "cube", mass);
    scene->inertias[scene->rigid_count] = mass * size * size * (!is_ball ? 2.0 / 3 : DIM == 3 ? 0.4 : 0.5);
    return scene->rigids[scene->rigid_count++] = add_body(scene->world, desc, place, shape);
}

enum { JELLY, LATTICE, BALLOON, SHEET, ROPE, FLAIL, RIGID, KINDS };

/* About the origin, and within 0.45 of it. */
static SoftDesc random_soft(Scene *scene, int kind) {
    size_t count = 2 + (size_t)pick(scene, 3);
    double half = uniform(scene, 0.12, 0.25), mass = spread(scene, 1, 5), radius = uniform(scene, 0.01, 0.03);
    SoftDesc desc = kind <= LATTICE   ? block(ZERO, vec(0.25, half, 0.2), count, 3, 3, 1)
                    : kind == BALLOON ? balloon(ZERO, half + 0.1, 1)
                    : kind == SHEET   ? sheet(-0.3, 0, 0.3 / (double)count, 0, 2 * count + 1, 2 * count + 1)
                                      : rope(vec(-0.35, 0, 0), vec(0.2, 0, 0), 2 * count, 1);
    if (kind <= LATTICE)
        desc.cellModel = kind == LATTICE ? RX(SOFT_CELL_VOLUME) : 1 + (uint32_t)pick(scene, 2);
    desc = weighing(desc, mass, radius);
    desc.material.youngModulus = (Real)spread(scene, 2e4, 6);
    desc.material.poissonRatio = (Real)uniform(scene, 0, 0.45);
    desc.material.edgeSoftness = spring(spread(scene, 40, 5), 1);
    desc.material.volumeSoftness = spring(spread(scene, 40, 5), 1);
    desc.material.bendSoftness = spring(spread(scene, 2, 4), 1);
    desc.shapeMatching = (Rx(OptionalBool)){1, pick(scene, 5) == 0};
    desc.selfContacts = pick(scene, 3) == 0;
    desc.collider.friction = (Real)uniform(scene, 0.1, 1);
    desc.linearDamping = (Real)scene->is_bin;
    desc.canSleep = (Rx(Bool))scene->is_bin;
    if (scene->is_shown)
        printf("%s of %.3g kg, size %d, cell model %u, E %.3g, edges %.3g Hz, volume %.3g Hz, bends %.3g "
               "Hz%s%s\n",
               (const char *[]){"jelly", "lattice", "balloon", "sheet", "rope", "flail"}[kind], mass,
               (int)count, (unsigned)desc.cellModel, desc.material.youngModulus,
               desc.material.edgeSoftness.natural_frequency, desc.material.volumeSoftness.natural_frequency,
               desc.material.bendSoftness.natural_frequency,
               desc.shapeMatching.value ? ", shape matching" : "",
               desc.selfContacts ? ", self-contacts" : "");
    return desc;
}

/* Apart from the others, at rest shape, and heading for the middle. */
static void add_random_body(Scene *scene, int slot) {
    Vector offset = vec(slot & 1 ? 0.55 : -0.55, slot & 2 ? 0.55 : -0.55, slot & 4 ? 0.55 : -0.55);
    offset = rx(VectorAdd)(offset, random_vector(scene, 0.05));
    Vector velocity = rx(VectorScale)(offset, (Real)-uniform(scene, 1, 5));
    velocity = rx(VectorAdd)(velocity, random_vector(scene, 0.5));
    int kind = pick(scene, slot ? KINDS : RIGID);
    if (kind == RIGID) {
        add_rigid(scene, offset, velocity, uniform(scene, 0.08, 0.25));
        return;
    }
    SoftDesc desc = random_soft(scene, kind);
    desc.translation = offset;
    Soft soft = scene->softs[scene->soft_count++] = add_soft(scene->world, desc);
    launch(soft, 0, 0, uniform(scene, -4, 4));
    rx(SoftBody_ApplyImpulse)(soft, velocity, 1);
    if (kind == FLAIL) {
        Body head = add_rigid(scene, rx(VectorAdd)(offset, vec(0.35, 0, 0)), velocity, 0.08);
        rx(SoftBody_AttachParticle)(soft, size_of(soft) - 1, head);
    }
}

static Scene generate(unsigned seed, int is_shown) {
    Scene scene = {.random = (seed + 1) * 0x9e3779b97f4a7c15u, .is_bin = seed % 2, .is_shown = is_shown};
    scene.world = scene.is_bin ? rx(NewWorld)() : weightless_world();
    for (int wall = 0; scene.is_bin && wall < 2 * DIM; wall++) {
        double place[3] = {0, 0, 0};
        place[wall / 2] = wall % 2 ? 3 * BIN : -3 * BIN;
        add_body(scene.world, rx(FixedRigidBodyDesc)(), vec(place[0], place[1], place[2]),
                 rx(CuboidColliderDesc)(vec(2 * BIN, 2 * BIN, 2 * BIN)));
    }
    for (int slot = 0, count = 2 + pick(&scene, DIM == 3 ? 5 : 3); slot < count; slot++)
        add_random_body(&scene, slot);
    return scene;
}

/* The energy leaves out what is stored elastically, which starts at 0. */
typedef struct Totals {
    double energy, escape;
    Point linear, angular;
    /* The sums of the parts' magnitudes. */
    double linear_scale, angular_scale;
} Totals;

static void add_mass(Totals *totals, const Scene *scene, double mass, Point place, Point velocity) {
    totals->energy += mass * (dot(velocity, velocity) / 2 + scene->is_bin * GRAVITY * (place.y + BIN));
    totals->escape = worse(totals->escape, worse(fabs(place.x), worse(fabs(place.y), fabs(place.z))) - BIN);
    totals->linear = plus(totals->linear, mass, velocity);
    totals->angular = plus(totals->angular, mass, cross(place, velocity));
    totals->linear_scale += mass * norm(velocity);
    totals->angular_scale += mass * norm(cross(place, velocity));
}

static Totals totals_of(const Scene *scene) {
    Totals totals = {0};
    for (const Soft *soft = scene->softs; soft < scene->softs + scene->soft_count; soft++) {
        size_t count = size_of(*soft);
        double mass = rx(SoftBody_Mass)(*soft) / (double)count;
        for (size_t i = 0; i < count; i++)
            add_mass(&totals, scene, mass, particle(*soft, i), particle_velocity(*soft, i));
    }
    for (int i = 0; i < scene->rigid_count; i++) {
        Body body = scene->rigids[i];
        add_mass(&totals, scene, rx(RigidBody_Mass)(body), point(place_of(body)), point(velocity_of(body)));
#if DIM == 3
        Point spin = point(r3RigidBody_Angvel(body));
#else
        Point spin = {0, 0, spin_of(body)};
#endif
        totals.energy += scene->inertias[i] * dot(spin, spin) / 2;
        totals.angular = plus(totals.angular, scene->inertias[i], spin);
    }
    return totals;
}

static int awake_count(const Scene *scene) {
    int count = 0;
    for (int i = 0; i < scene->soft_count; i++)
        count += !rx(SoftBody_IsSleeping)(scene->softs[i]);
    return count;
}

static int buried_particles(const Scene *scene) {
    int count = 0;
    for (int host = 0; host < scene->soft_count; host++)
        for (int guest = 0; guest < scene->soft_count; guest++)
            if (guest != host && rx(SoftBody_RestVolume)(scene->softs[host]) > 0)
                count += particles_inside(scene->softs[guest], scene->softs[host]);
    return count;
}

/* On two threads, and with a few steps undone by a checkpoint. */
static uint64_t hash_of_replay(unsigned seed) {
    World *world = generate(seed, 0).world;
    rx(SetNumThreads)(world, 2);
    run(world, BUSY_STEPS / 3);
    Rx(Checkpoint) *checkpoint = rx(NewCheckpoint)();
    rx(SaveCheckpoint)(world, checkpoint);
    run(world, 3);
    rx(RestoreCheckpoint)(world, checkpoint);
    run(world, BUSY_STEPS - BUSY_STEPS / 3);
    uint64_t hash = rx(StateHash)(world);
    rx(FreeCheckpoint)(checkpoint);
    rx(FreeWorld)(world);
    return hash;
}

static void hold(unsigned seed, const char *what, double figure, double most) {
    if (!(figure <= most)) {
        printf("seed %u: %s %.3g, at most %.3g\n", seed, what, figure, most);
        misses++;
    }
}

static void try_seed(unsigned seed, int is_shown) {
    Scene scene = generate(seed, is_shown);
    Totals first = totals_of(&scene);
    double gain = 0, linear = 0, angular = 0, escape = 0, quarantined = 0;
    for (int step = 0; step < BUSY_STEPS; step++) {
        run(scene.world, 1);
        Totals now = totals_of(&scene);
        gain = worse(gain, now.energy / first.energy - 1);
        linear = worse(linear, distance(now.linear, first.linear) / first.linear_scale);
        angular = worse(angular, distance(now.angular, first.angular) / first.angular_scale);
        escape = worse(escape, now.escape);
        quarantined += (double)rx(QuarantinedSoftBodies)(scene.world, NULL, 0);
    }
    hold(seed, "bodies quarantined", quarantined, 0);
    hold(seed, "energy gained", gain, MAX_ENERGY_GAIN);
    hold(seed, "replays that differ", hash_of_replay(seed) != rx(StateHash)(scene.world), 0);
    if (scene.is_bin) {
        for (int step = BUSY_STEPS; step < STEPS_TO_SLEEP && awake_count(&scene); step++)
            run(scene.world, 1);
        hold(seed, "depth in a wall", worse(escape, totals_of(&scene).escape), MAX_ESCAPE);
        hold(seed, "bodies still awake", awake_count(&scene), 0);
    } else {
        hold(seed, "drift in momentum", linear, MAX_LINEAR_DRIFT);
        hold(seed, "drift in angular momentum", angular, MAX_ANGULAR_DRIFT);
    }
    hold(seed, "particles inside other bodies", buried_particles(&scene), 0);
    rx(FreeWorld)(scene.world);
}

int main(int argc, char **argv) {
    unsigned first = 0, count = (unsigned)crowd_of(DEFAULT_COUNT);
    if (argc != 1 &&
        (argc != 3 || sscanf(argv[1], "%u", &first) != 1 || sscanf(argv[2], "%u", &count) != 1)) {
        fprintf(stderr, "usage: %s [FIRST COUNT]\n", argv[0]);
        return 2;
    }
    static char label[32];
    rx(SetErrorHandler)((Rx(ErrorHandler)){abort_on_error, label});
    for (unsigned i = 0; i < count; i++) {
        snprintf(label, sizeof label, "seed %u", first + i);
        try_seed(first + i, count == 1);
        fflush(stdout);
    }
    printf("%u scenes in %dD, from seed %u\n", count, DIM, first);
    return verdict();
}
