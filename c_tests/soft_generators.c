/* The particles and elements that each kind of soft body is made of, and the mesher. */
#include "soft_lists.h"

static World *world;

static void rope_is_a_chain(void) {
    Soft soft = add_soft(world, rx(RopeSoftBodyDesc)(vec(1, 2, 0), vec(4, 2, 0), 4));
    CHECK(size_of(soft) == 4);
    for (size_t i = 0; i < 4; i++)
        CHECK_PARTICLE(soft, i, 1 + i, 2, 0);
    CHECK_LIST(Edges, soft, 0, 1, 1, 2, 2, 3, 0, 2, 1, 3);
    CHECK(read_list(Boundary, soft) == (DIM == 2 ? 6 : 0) && read_list(Cells, soft) == 0);
    CHECK(rx(SoftBody_MeshArity)(soft, mesh_of(soft)) == 2);
    CHECK_NEAR(radius_of(soft), 0.5, 1e-6);
    CHECK(rx(SoftBody_Volume)(soft) == 0);
    CHECK_REFUSED(world, rx(RopeSoftBodyDesc)(ZERO, vec(1, 0, 0), 1), "nx");
    CHECK_REFUSED(world, rx(RopeSoftBodyDesc)(ZERO, vec(1, 0, 0), (1 << 20) + 1), "nx");
}

static SoftDesc box(size_t nx, size_t ny, size_t nz) {
#if DIM == 3
    return r3CuboidSoftBodyDesc(vec(1, 2, 3), vec(1, 0.25, 0.5), nx, ny, nz);
#else
    (void)nz;
    return r2GridSoftBodyDesc(vec(1, 2, 3), vec(1, 0.25, 0.5), nx, ny);
#endif
}

static void box_is_a_lattice(void) {
    SoftDesc desc = box(3, 2, 2);
    Soft soft = add_soft(world, desc);
    size_t size = rx(SoftBodyDesc_CellIndices)(&desc, listed, COUNT(listed));
#if DIM == 3
    const uint32_t cells[] = {0, 6, 5, 3,  4, 0, 6, 5, 2,  0, 6, 3,  1, 0, 5, 3,  7, 6, 5, 3,
                              8, 6, 5, 11, 4, 8, 6, 5, 10, 8, 6, 11, 9, 8, 5, 11, 7, 6, 5, 11};
    CHECK_PARTICLE(soft, 1, 0, 1.75, 3.5);
    CHECK_PARTICLE(soft, 6, 1, 2.25, 2.5);
#else
    const uint32_t cells[] = {0, 2, 3, 0, 3, 1, 2, 4, 3, 4, 5, 3};
    CHECK_PARTICLE(soft, 3, 1, 2.25, 0);
#endif
    CHECK(size == COUNT(cells));
    check_listed(__LINE__, 0, cells, size);
    CHECK_PARTICLE(soft, 0, 0, 1.75, 2.5);
    CHECK_NEAR(radius_of(soft), 0.25, 1e-6);
    CHECK_NEAR(rx(SoftBody_RestVolume)(soft), 1, 1e-6);
    CHECK(read_list(Boundary, soft) == (DIM == 3 ? 20 * 3 : 6 * 2));

    CHECK(size_of(add_soft(world, box(1, 1, 1))) == 1 << DIM);
    CHECK_REFUSED(world, box(2, 0, 2), "ny");
    CHECK_REFUSED(world, box(2000, 2000, 2), "nx by ny");
    CHECK_REFUSED(world, box(SIZE_MAX, SIZE_MAX, SIZE_MAX), "nx");
    desc.b.y = 0;
    CHECK_REFUSED(world, desc, "b");
}

static void kinds_of_the_other_dimension_are_refused(void) {
    const uint32_t kinds[2][5] = {{3, 4, 7, 8, 12}, {2, 6, 10, 11, 13}};
    SoftDesc desc = rx(DefaultSoftBodyDesc)();
    for (int i = 0; i < 5; i++) {
        desc.kind = kinds[DIM - 2][i];
        CHECK_REFUSED(world, desc, "kind");
    }
}

/* Meshes. */

typedef struct Mesh {
    Vector vertices[256];
    Element elements[64];
    size_t vertex_count, count;
} Mesh;

static Rx(VectorView) vertices_of(const Mesh *mesh) {
    return (Rx(VectorView)){mesh->vertices, mesh->vertex_count};
}

static Rx(SurfaceElementView) elements_of(const Mesh *mesh) {
    return (Rx(SurfaceElementView)){mesh->elements, mesh->count};
}

static void flip(Element *element) {
    uint32_t a = element->a;
    element->a = element->b, element->b = a;
}

/* A cube about (x, 0, 0), whose corner is x + 2y + 4z. A cavity faces inwards. */
static void add_cube_mesh(Mesh *mesh, double x, double half, int is_cavity) {
#if DIM == 3
    const Element faces[] = {{0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}, {0, 1, 5}, {0, 5, 4},
                             {2, 6, 7}, {2, 7, 3}, {0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}};
#else
    const Element faces[] = {{0, 1}, {1, 3}, {3, 2}, {2, 0}};
#endif
    uint32_t first = (uint32_t)mesh->vertex_count;
    for (int i = 0; i < 1 << DIM; i++)
        mesh->vertices[mesh->vertex_count++] =
            vec(x + (i & 1 ? half : -half), i & 2 ? half : -half, i & 4 ? half : -half);
    for (size_t i = 0; i < COUNT(faces); i++) {
        Element face = faces[i];
        face.a += first, face.b += first;
#if DIM == 3
        face.c += first;
#endif
        if (is_cavity)
            flip(&face);
        mesh->elements[mesh->count++] = face;
    }
}

static Mesh cube_mesh(void) {
    Mesh mesh = {0};
    add_cube_mesh(&mesh, 0, 0.5, 0);
    return mesh;
}

/* Each element gets vertices of its own, some off by rounding. Every other one is flipped, one is repeated,
 * one is flat, and the first vertex is unused. */
static Mesh untidy(Mesh clean) {
    Mesh mesh = {.vertices = {vec(3, 0, 0)}, .vertex_count = 1, .count = clean.count};
    for (size_t i = 0; i < clean.count; i++) {
        uint32_t corners[DIM];
        memcpy(corners, &clean.elements[i], sizeof corners);
        for (int k = 0; k < DIM; k++) {
            Vector vertex = clean.vertices[corners[k]];
            if (i + 1 == clean.count)
                vertex.x *= (Real)(sizeof(Real) == 4 ? 1 + 2e-7 : 1 + 4e-16);
            corners[k] = (uint32_t)mesh.vertex_count;
            mesh.vertices[mesh.vertex_count++] = vertex;
        }
        memcpy(&mesh.elements[i], corners, sizeof corners);
        if (i % 2 == 0)
            flip(&mesh.elements[i]);
    }
    mesh.elements[mesh.count++] = mesh.elements[1];
    mesh.elements[mesh.count] = mesh.elements[2];
    mesh.elements[mesh.count++].a = mesh.elements[2].b;
    return mesh;
}

static SoftDesc hollow(const Mesh *mesh) {
    SoftDesc desc = rx(DefaultSoftBodyDesc)();
    rx(SoftBodyDesc_SetSurfaceMesh)(&desc, vertices_of(mesh), elements_of(mesh));
    return desc;
}

static SoftDesc filled(const Mesh *mesh, double cell_size) {
    Rx(VolumeMeshParameters) parameters = rx(NewVolumeMeshParameters)((Real)cell_size);
    return rx(VolumetricSoftBodyDesc)(vertices_of(mesh), elements_of(mesh), parameters);
}

static void surface_has_an_edge_for_each_side(void) {
    Mesh mesh = cube_mesh();
    Soft soft = add_soft(world, hollow(&mesh));
#if DIM == 3
    CHECK_PART(Edges, soft, 18 * 2, 0, 0, 2, 2, 3, 0, 3, 1, 3, 0, 1, 4, 5);
    CHECK_NEAR(radius_of(soft), (12 + 6 * sqrt(2)) / 36, 1e-6);
#else
    CHECK_LIST(Edges, soft, 0, 1, 1, 3, 3, 2, 2, 0, 1, 2, 0, 3, 3, 0, 1, 2);
    CHECK_NEAR(radius_of(soft), 0.5, 1e-6);
#endif
    CHECK(read_list(Boundary, soft) == mesh.count * DIM);
    CHECK(memcmp(listed, mesh.elements, mesh.count * sizeof(Element)) == 0);
    CHECK_NEAR(rx(SoftBody_Volume)(soft), 1, 1e-6);

    mesh.count--;
    CHECK(rx(SoftBody_Volume)(add_soft(world, hollow(&mesh))) == 0);
    mesh.elements[1].b = 99;
    CHECK_REFUSED(world, hollow(&mesh), "surface[1]");
    mesh.count = 0;
    CHECK_REFUSED(world, hollow(&mesh), "surface");
}

static void volume_sums_closed_pieces_less_cavities(void) {
    Mesh mesh = cube_mesh();
    add_cube_mesh(&mesh, 0, 0.25, 1);
    add_cube_mesh(&mesh, 5, 1, 0);
    add_cube_mesh(&mesh, 10, 1, 0);
    mesh.count--;
    Soft soft = add_soft(world, hollow(&mesh));
    CHECK_NEAR(rx(SoftBody_RestVolume)(soft), 1 - pow(0.5, DIM) + pow(2, DIM), 1e-5);
    CHECK_NEAR(rx(SoftBody_Volume)(soft), rx(SoftBody_RestVolume)(soft), 1e-5);
}

static void untidy_surface_is_the_clean_one(void) {
    Mesh clean = cube_mesh(), mesh = untidy(clean), inside_out = {0};
    add_cube_mesh(&inside_out, 0, 0.5, 1);
    Soft model = add_soft(world, hollow(&clean));
    const Mesh *meshes[] = {&mesh, &inside_out};
    for (int i = 0; i < 2; i++) {
        Soft soft = add_soft(world, hollow(meshes[i]));
        CHECK(size_of(soft) == size_of(model) && rx(SoftBody_Mass)(soft) == rx(SoftBody_Mass)(model));
        CHECK(read_list(Edges, soft) == read_list(Edges, model));
        CHECK(read_list(Boundary, soft) == read_list(Boundary, model));
        CHECK(rx(SoftBody_MeshIsClosed)(soft, mesh_of(soft)));
        CHECK_NEAR(rx(SoftBody_RestVolume)(soft), 1, 1e-5);
    }
#if DIM == 3
    /* One triangle is halved, which leaves a T-junction, and then a flat triangle fills that. */
    clean.vertices[clean.vertex_count++] = vec(-0.5, 0, -0.5);
    clean.elements[0] = (Element){0, 8, 3};
    clean.elements[clean.count++] = (Element){8, 2, 3};
    for (int i = 0; i < 2; i++) {
        Soft soft = add_soft(world, hollow(&clean));
        CHECK(read_list(Boundary, soft) == 14 * 3);
        CHECK_NEAR(rx(SoftBody_RestVolume)(soft), 1, 1e-5);
        clean.elements[clean.count++] = (Element){0, 2, 8};
    }
#endif
}

static void pins_count_the_vertices_as_given(void) {
    World *falling = rx(NewWorld)();
    Mesh mesh = untidy(cube_mesh());
    SoftDesc desc = hollow(&mesh);
    const uint32_t pins[] = {0, 3 * DIM + 1};
    desc.pinned = VIEW(IndexView, pins);
    Soft soft = add_soft(falling, desc);
    run(falling, 5);
    int held = 0;
    for (size_t i = 0; i < size_of(soft); i++)
        held += distance(particle(soft, i), point(mesh.vertices[pins[1]])) < 1e-6;
    CHECK(held == 1);
    rx(FreeWorld)(falling);
}

/* The mesher. */

/* Checks that the cells are upright and their faces match, so that the boundary holds just their volume. */
static double filled_volume(Soft soft) {
    double volume = 0;
    for (size_t i = 0, size = read_list(Cells, soft); i < size; i += CORNERS) {
        double own = simplex_volume(particle(soft, listed[i]), particle(soft, listed[i + 1]),
                                    particle(soft, listed[i + 2]), particle(soft, listed[i + DIM]));
        CHECK(own > 0);
        volume += own;
    }
    CHECK(rx(SoftBody_MeshIsClosed)(soft, mesh_of(soft)));
    CHECK_NEAR(rx(SoftBody_RestVolume)(soft), volume, 1e-4 * volume);
    return volume;
}

static void mesher_takes_untidy_surfaces(void) {
    Mesh clean = cube_mesh(), mesh = untidy(clean);
    double volume = filled_volume(add_soft(world, filled(&clean, 0.3)));
    CHECK_NEAR(filled_volume(add_soft(world, filled(&mesh, 0.3))), volume, 1e-5);
}

static void mesher_refuses_what_it_cannot_fill(void) {
    Mesh mesh = cube_mesh();
    CHECK_REFUSED(world, filled(&mesh, 0), "meshing.cell_size");
    CHECK_REFUSED(world, filled(&mesh, 1e-4), "meshing.cell_size");
    CHECK_REFUSED(world, filled(&mesh, 1e-30), "meshing.cell_size");
    CHECK(filled_volume(add_soft(world, filled(&mesh, 100))) >= 1 - 1e-6);
    mesh.count--;
    CHECK_REFUSED(world, filled(&mesh, 0.3), "surface");
#if DIM == 2
    const Element crossed[] = {{0, 1}, {1, 2}, {2, 3}, {3, 0}};
    memcpy(mesh.elements, crossed, sizeof crossed);
    mesh.count = 4;
    CHECK_REFUSED(world, filled(&mesh, 0.3), "surface");
#endif
}

#if DIM == 2
static void outline_is_filled_exactly(void) {
    Mesh mesh = cube_mesh();
    add_cube_mesh(&mesh, 0.1, 0.2, 1);
    Soft soft = add_soft(world, filled(&mesh, 0.1));
    CHECK_NEAR(filled_volume(soft), 1 - 0.16, 1e-5);
    double total = 0;
    size_t size = read_list(Cells, soft);
    for (size_t i = 0; i < size; i++) {
        const uint32_t *cell = listed + i / 3 * 3;
        Point a = minus(particle(soft, cell[(i + 1) % 3]), particle(soft, listed[i]));
        Point b = minus(particle(soft, cell[(i + 2) % 3]), particle(soft, listed[i]));
        CHECK(acos(dot(a, b) / norm(a) / norm(b)) > TURN / 12 - 1e-3);
        total += norm(a);
    }
    CHECK_NEAR(total / (double)size, 0.1, 0.015);
    CHECK_NEAR(radius_of(soft), 0.05, 0.01);

    /* A sharp corner, and an angle that no mesh can have. */
    Mesh spike = {{vec(0, 0, 0), vec(3, 0.1, 0), vec(3, 0.2, 0)}, {{0, 1}, {1, 2}, {2, 0}}, 3, 3};
    SoftDesc desc = filled(&spike, 0.2);
    desc.meshing.min_angle = 1.5;
    soft = add_soft(world, desc);
    CHECK_NEAR(filled_volume(soft), 0.15, 1e-5);
    CHECK(size_of(soft) < 400);
}

static void disk_is_a_ring(void) {
    Soft soft = add_soft(world, r2DiskSoftBodyDesc(vec(1, 2, 0), 2, 4));
    CHECK_PARTICLE(soft, 0, 3, 2, 0);
    CHECK_PARTICLE(soft, 1, 1, 4, 0);
    CHECK_LIST(Edges, soft, 0, 1, 1, 2, 2, 3, 3, 0);
    CHECK_LIST(Boundary, soft, 0, 1, 1, 2, 2, 3, 3, 0);
    CHECK_NEAR(radius_of(soft), sqrt(2), 1e-5);
    CHECK_PART(Edges, add_soft(world, r2DiskSoftBodyDesc(ZERO, 1, 5)), 20, 10, 0, 2, 1, 3, 2, 4, 3, 0, 4, 1);
    CHECK_REFUSED(world, r2DiskSoftBodyDesc(ZERO, 1, 2), "nx");
    CHECK_REFUSED(world, r2DiskSoftBodyDesc(ZERO, 1, 1000001), "nx");
    CHECK_REFUSED(world, r2DiskSoftBodyDesc(ZERO, 0, 8), "radius");
}

static void polygon_may_wind_either_way(void) {
    const Vector points[] = {{0, 0}, {2, 0}, {0, 1}}, clockwise[] = {{0, 0}, {0, 1}, {2, 0}, {0, 0}};
    Soft soft = add_soft(world, r2PolygonSoftBodyDesc(VIEW(VectorView, points)));
    CHECK_LIST(Boundary, soft, 0, 1, 1, 2, 2, 0);
    CHECK_NEAR(r2SoftBody_Volume(soft), 1, 1e-6);
    soft = add_soft(world, r2PolygonSoftBodyDesc(VIEW(VectorView, clockwise)));
    CHECK(size_of(soft) == 3);
    CHECK_NEAR(r2SoftBody_Volume(soft), 1, 1e-6);
    CHECK_REFUSED(world, r2PolygonSoftBodyDesc((R2VectorView){points, 2}), "positions");
}

static void trimesh_is_a_net_without_cells(void) {
    const Vector points[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    const R2Triangle triangles[] = {{0, 1, 2}, {0, 3, 2}};
    SoftDesc desc = r2DefaultSoftBodyDesc();
    r2SoftBodyDesc_SetTrimesh(&desc, VIEW(VectorView, points), VIEW(TriangleView, triangles));
    Soft soft = add_soft(world, desc);
    CHECK_LIST(Edges, soft, 0, 1, 1, 2, 0, 2, 2, 3, 0, 3);
    CHECK_LIST(Boundary, soft, 0, 1, 1, 2, 2, 3, 3, 0);
    CHECK(read_list(Cells, soft) == 0);
}
#else
static void cloth_is_woven_particle_by_particle(void) {
    Vector du = vec(1, 0, 0), dv = vec(0, 0, 0.5);
    R3SpringCoefficients soft_thread = spring(5, 1);
    SoftDesc descs[] = {
        r3ClothSoftBodyDesc(vec(0, 1, 0), du, dv, 3, 3),
        r3ClothAnisotropicSoftBodyDesc(vec(0, 1, 0), du, dv, 3, 3, soft_thread, soft_thread, soft_thread)};
    for (int i = 0; i < 2; i++) {
        Soft soft = add_soft(world, descs[i]);
        CHECK_PARTICLE(soft, 5, 1, 1, 1);
        CHECK_PART(Edges, soft, 52, 0, 0, 3, 0, 1, 0, 4, 3, 1, 1, 4, 1, 2, 1, 5, 4, 2, 2, 5);
        CHECK_PART(Edges, soft, 52, 40, 0, 6, 0, 2, 1, 7, 2, 8, 3, 5, 6, 8);
        CHECK_PART(Boundary, soft, 24, 0, 0, 3, 4, 0, 4, 1, 1, 4, 2, 4, 5, 2);
        CHECK(read_list(Cells, soft) == 0 && r3SoftBody_Volume(soft) == 0);
        CHECK_NEAR(radius_of(soft), 0.25, 1e-6);
    }
    CHECK_REFUSED(world, r3ClothSoftBodyDesc(ZERO, du, dv, 3, 1), "ny");
    CHECK_REFUSED(world, r3ClothSoftBodyDesc(ZERO, du, dv, 1 << 20, 1 << 20), "nx by ny");
}

static void tube_is_a_cloth_that_wraps(void) {
    Soft soft = add_soft(world, r3ClothTubeSoftBodyDesc(vec(0, 1, 0), vec(0, 4, 0), 1, 2, 4, 3));
    CHECK_PARTICLE(soft, 0, 1, 1, 0);
    CHECK_PARTICLE(soft, 1, 0, 1, -1);
    CHECK_PARTICLE(soft, 6, -1.5, 3, 0);
    CHECK_PARTICLE(soft, 11, 0, 5, 2);
    CHECK_PART(Edges, soft, 104, 0, 0, 1, 0, 4, 0, 5, 4, 1);
    CHECK_PART(Edges, soft, 104, 24, 3, 0, 3, 7, 3, 4, 7, 0);
    CHECK_PART(Edges, soft, 104, 72, 0, 2, 0, 8);
    CHECK_PART(Boundary, soft, 48, 0, 0, 4, 5, 0, 5, 1);
    CHECK(simplex_volume(particle(soft, 0), particle(soft, 4), particle(soft, 5), point(vec(0, 2, 0))) > 0);
    CHECK(!r3SoftBody_MeshIsClosed(soft, mesh_of(soft)));
    CHECK_NEAR(radius_of(soft), TURN / 8, 1e-6);
    CHECK(size_of(add_soft(world, r3ClothTubeSoftBodyDesc(ZERO, vec(1, 0, 0), 1, 1, 0, 0))) == 6);
    CHECK_REFUSED(world, r3ClothTubeSoftBodyDesc(ZERO, ZERO, 1, 1, 4, 4), "b");
}

static void sphere_is_a_subdivided_icosahedron(void) {
    double t = (1 + sqrt(5)) / 2, unit = 2 / sqrt(1 + t * t);
    Soft soft = add_soft(world, r3SphereSoftBodyDesc(ZERO, 2, 0));
    CHECK_PARTICLE(soft, 0, -unit, t * unit, 0);
    CHECK_PARTICLE(soft, 6, 0, -unit, -t * unit);
    CHECK_PARTICLE(soft, 9, t * unit, 0, unit);
    CHECK_PART(Boundary, soft, 60, 0, 0, 11, 5, 0, 5, 1);
    CHECK_PART(Edges, soft, 60, 0, 0, 11, 5, 11, 0, 5);
    CHECK_NEAR(radius_of(soft), unit, 1e-5);
    soft = add_soft(world, r3SphereSoftBodyDesc(ZERO, 2, 1));
    CHECK_PART(Boundary, soft, 240, 0, 0, 12, 14, 11, 13, 12, 5, 14, 13, 12, 13, 14);
    soft = add_soft(world, r3SphereSoftBodyDesc(ZERO, 2, 3));
    CHECK(size_of(soft) == 642);
    for (size_t i = 0; i < 642; i++)
        CHECK_NEAR(norm(particle(soft, i)), 2, 1e-5);
    CHECK_NEAR(r3SoftBody_Volume(soft), TURN * 16 / 3, 0.35);
    CHECK_REFUSED(world, r3SphereSoftBodyDesc(ZERO, 1, 7), "nx");
    CHECK_REFUSED(world, r3SphereSoftBodyDesc(ZERO, -1, 1), "radius");
}

static void cover_keeps_whole_cubes(void) {
    Mesh mesh = cube_mesh();
    SoftDesc desc = filled(&mesh, 0.25);
    CHECK_NEAR(filled_volume(add_soft(world, desc)), 125.0 / 64, 1e-5);
    desc.meshing.enclosure = 1;
    CHECK_NEAR(filled_volume(add_soft(world, desc)), (125.0 - 27) / 64, 1e-5);
    desc.surface.count = 2;
    CHECK_NEAR(filled_volume(add_soft(world, desc)), 25.0 / 64, 1e-5);
    desc.meshing.enclosure = 2;
    CHECK_REFUSED(world, desc, "meshing.enclosure");

    /* Only the middle cube lies wholly in the cavity. */
    add_cube_mesh(&mesh, 0, 0.2, 1);
    CHECK_NEAR(filled_volume(add_soft(world, filled(&mesh, 0.25))), 124.0 / 64, 1e-5);
}

static void refined_cover_is_tighter_and_still_encloses(void) {
    Soft ball = add_soft(world, r3SphereSoftBodyDesc(ZERO, 1, 2));
    Vector vertices[162];
    R3Triangle triangles[320];
    r3SoftBody_ParticlePositions(ball, vertices, COUNT(vertices));
    r3SoftBody_Boundary(ball, listed, COUNT(listed));
    memcpy(triangles, listed, sizeof triangles);
    SoftDesc desc = r3VolumetricSoftBodyDesc(VIEW(VectorView, vertices), VIEW(TriangleView, triangles),
                                             r3NewVolumeMeshParameters(0.5));
    double last = INFINITY;
    for (uint32_t stage = 0; stage < 3; stage++) {
        desc.meshing.cover_subdivisions = stage > 0;
        desc.meshing.cover_smoothing = stage > 1 ? 6 : 0;
        Soft soft = add_soft(world, desc);
        double volume = filled_volume(soft);
        CHECK(volume < 0.9 * last && volume > r3SoftBody_Volume(ball));
        last = volume;
        CHECK(particles_inside(ball, soft) == 162);
        /* The mesh comes within 0.02 of the true sphere. Faces that did not match would lie inside it. */
        for (size_t i = 0, size = read_list(Boundary, soft); i < size; i++)
            CHECK(norm(particle(soft, listed[i])) > (stage > 1 ? 0.98 : 0.97));
    }
    desc.meshing.cover_subdivisions = 6;
    CHECK_REFUSED(world, desc, "meshing.cell_size");
}

static void subdivided_cells_match_their_neighbours(void) {
    Mesh mesh = cube_mesh();
    SoftDesc desc = filled(&mesh, 0.3);
    desc.meshing.cover_subdivisions = 2;
    Soft soft = add_soft(world, desc);
    /* The cube spans 13.3 of the finest cubes, so it reaches 14. */
    CHECK_NEAR(filled_volume(soft), pow(14 * 0.075, 3), 1e-4);
    CHECK(read_list(Boundary, soft) == 6 * 14 * 14 * 2 * 3);
    CHECK(read_list(Cells, soft) < 14 * 14 * 14 * 6 * 4);
}

static void smoothing_stops_at_the_guard(void) {
    Mesh mesh = cube_mesh();
    SoftDesc desc = filled(&mesh, 0.25);
    desc.meshing.cover_smoothing = UINT32_MAX;
    desc.meshing.cover_guard = 0.2f;
    Soft soft = add_soft(world, desc);
    CHECK(filled_volume(soft) < 1.45);
    for (size_t i = 0, size = read_list(Boundary, soft); i < size; i++) {
        Point p = particle(soft, listed[i]);
        Point gap = {fdim(fabs(p.x), 0.5), fdim(fabs(p.y), 0.5), fdim(fabs(p.z), 0.5)};
        CHECK(norm(gap) > 0.05 - 1e-5);
    }
}
#endif

int main(void) {
    world = rx(NewWorld)();
    RUN(rope_is_a_chain);
    RUN(box_is_a_lattice);
    RUN(kinds_of_the_other_dimension_are_refused);
    RUN(surface_has_an_edge_for_each_side);
    RUN(volume_sums_closed_pieces_less_cavities);
    RUN(untidy_surface_is_the_clean_one);
    RUN(mesher_takes_untidy_surfaces);
    RUN(mesher_refuses_what_it_cannot_fill);
#if DIM == 2
    RUN(outline_is_filled_exactly);
    RUN(disk_is_a_ring);
    RUN(polygon_may_wind_either_way);
    RUN(trimesh_is_a_net_without_cells);
#else
    RUN(cloth_is_woven_particle_by_particle);
    RUN(tube_is_a_cloth_that_wraps);
    RUN(sphere_is_a_subdivided_icosahedron);
    RUN(cover_keeps_whole_cubes);
    RUN(refined_cover_is_tighter_and_still_encloses);
    RUN(subdivided_cells_match_their_neighbours);
    RUN(smoothing_stops_at_the_guard);
#endif
    RUN(pins_count_the_vertices_as_given);
    rx(FreeWorld)(world);
    return 0;
}
