/* A material for each triangle, segment or child of a collider. */
#include "grounds.h"
#include "snapshot_bytes.h"

typedef Rx(PartMaterial) Material;

/* Makes the parts left of x = 0 of the first material, and the others of the second. */
static void paint(Collider ground, const char *kind, Material left, Material right) {
    int is_field = !strcmp(kind, "height field"), is_mesh = !strcmp(kind, "mesh");
    int count = CELLS * DEPTH * (is_mesh || (is_field && DIM == 3) ? 2 : 1);
    uint16_t indices[2 * CELLS * DEPTH];
    for (int i = 0; i < count; i++)
        indices[i] = (is_field ? i / DEPTH : is_mesh ? i / 2 : i) % CELLS >= CELLS / 2;
    rx(Collider_SetPartMaterials)(ground, (Material[]){left, right}, 2, indices, (size_t)count);
}

/* It takes the ground's friction and restitution as they are. */
static Body add_probe(World *world, ColliderDesc desc, double x, double y, double speed) {
    desc.friction = desc.restitution = 1;
    desc.frictionCombineRule = desc.restitutionCombineRule = RX(COMBINE_MULTIPLY);
    BodyDesc body = rx(DynamicRigidBodyDesc)();
    body.linvel = vec(speed, 0, 0);
    return add_body(world, body, vec(x, y, 0.3), desc);
}

static Body add_slab(World *world, double half, double x, double speed) {
    return add_probe(world, rx(CuboidColliderDesc)(vec(half, half / 10, half)), x, half / 10, speed);
}

static void on_each_ground(void (*test)(const Sample *)) {
    Sample grounds[8];
    for (size_t count = make_grounds(grounds), i = 0; i < count; i++) {
        if (strcmp(grounds[i].name, "cuboid") && strcmp(grounds[i].name, "half-space") &&
            strcmp(grounds[i].name, "voxels"))
            test(&grounds[i]);
        rx(FreeSharedShape)(grounds[i].shape);
    }
}

static Collider lay(World *world, const Sample *sample, Material left, Material right) {
    Collider ground = add_parentless(world, 0, 0, collider_for(sample->shape));
    paint(ground, sample->name, left, right);
    return ground;
}

static void slide(const Sample *sample) {
    const Material sides[] = {{0.125, 0}, {0.5, 0}};
    for (int order = 0; order < 4; order++) {
        World *world = rx(NewWorld)();
        int side = order % 2;
        if (order < 2)
            lay(world, sample, sides[0], sides[1]);
        double start = side ? 0.4 : -2.6, speed = sqrt(2 * GRAVITY * sides[side].friction * 1.8);
        Body slab = add_slab(world, order < 2 ? 0.3 : 0.1, start, speed);
        if (order >= 2)
            lay(world, sample, sides[0], sides[1]);
        run_until_asleep(slab, NULL, NULL);
        CHECK_NEAR(place_of(slab).x - start, 1.8, 0.06);
        rx(FreeWorld)(world);
    }
}

static void a_slab_slides_as_far_as_the_friction_under_it_allows(void) {
    on_each_ground(slide);
}

static void bounce(const Sample *sample) {
    World *world = rx(NewWorld)();
    lay(world, sample, (Material){0.5, 0.25}, (Material){0.5, 0.75});
    Body balls[2];
    double fastest[2] = {0, 0}, impact = sqrt(2 * GRAVITY * 3);
    for (int side = 0; side < 2; side++)
        balls[side] = add_probe(world, rx(BallColliderDesc)(0.25), side ? 1.4 : -1.4, 3.25, 0);
    for (int step = 0; step < 60; step++) {
        run(world, 1);
        for (int side = 0; side < 2; side++)
            fastest[side] = fmax(fastest[side], velocity_of(balls[side]).y);
    }
    CHECK_NEAR(fastest[0] / impact, 0.25, 0.03);
    CHECK_NEAR(fastest[1] / impact, 0.75, 0.03);
    rx(FreeWorld)(world);
}

static void a_ball_bounces_by_the_restitution_of_the_part_it_hits(void) {
    on_each_ground(bounce);
}

/* With half its weight on each material, a slab slows by their mean. One merged contact would give either. */
static void straddle(const Sample *sample) {
    const Material ice = {0, 0}, rubber = {0.5, 0};
    for (int ice_first = 0; ice_first < 2; ice_first++) {
        World *world = rx(NewWorld)();
        Collider ground = lay(world, sample, ice_first ? ice : rubber, ice_first ? rubber : ice);
        Body slab = add_slab(world, 1.5, 0, 0);
        run(world, 20);
        CHECK(rx(ContactManifolds)(ground, collider_of(slab), NULL, 0) == 2);
        rx(RigidBody_SetLinvel)(slab, vec(1, 0, 0), 1);
        run(world, 6);
        CHECK_NEAR((1 - velocity_of(slab).x) / (6 * DT * GRAVITY), 0.25, 0.1);
        rx(Collider_SetPartMaterials)(ground, NULL, 0, NULL, 0);
        run(world, 1);
        CHECK(rx(ContactManifolds)(ground, collider_of(slab), NULL, 0) == 1);
        rx(FreeWorld)(world);
    }
}

static void contacts_of_different_materials_stay_apart(void) {
    on_each_ground(straddle);
}

static void save(const Sample *sample) {
    World *world = rx(NewWorld)();
    Collider ground = lay(world, sample, (Material){0.125, 0}, (Material){0.75, 0.5});
    Body slab = add_probe(world, rx(BallColliderDesc)(0.25), -0.5, 0.25, 2.5), twin = slab;
    run(world, 5);
    Rx(Checkpoint) *checkpoint = rx(NewCheckpoint)();
    rx(SaveCheckpoint)(world, checkpoint);
    Blob blob = snapshot_of(world);
    twin.world = world_of(blob);
    run(twin.world, 60);
    rx(Collider_SetPartMaterials)(ground, NULL, 0, NULL, 0);
    rx(RestoreCheckpoint)(world, checkpoint);
    CHECK(rx(Collider_PartMaterial)(ground, 0).friction == 0.125);
    run(world, 60);
    CHECK(place_of(slab).x > 0);
    CHECK_SAME_BITS(Vector, place_of(slab), place_of(twin));
    free(blob.data);
    rx(FreeCheckpoint)(checkpoint);
    rx(FreeWorld)(twin.world);
    rx(FreeWorld)(world);
}

static void snapshots_and_checkpoints_keep_the_materials(void) {
    on_each_ground(save);
}

static void materials_are_checked_wake_sleepers_and_go_with_the_shape(void) {
    enum { PARTS = 2 * CELLS * DEPTH };
    World *world = rx(NewWorld)();
    rx(SetGravity)(world, vec(2, -GRAVITY, 0));
    Shape *mesh = grid_mesh(), *other = grid_mesh();
    Collider ground = add_parentless(world, 0, 0, collider_for(mesh));
    Body slab = add_slab(world, 0.3, -2, 0);
    run_until_asleep(slab, NULL, NULL);

    Material ice = {0, 0.25}, bad[] = {{-1, 0}, {0, NAN}};
    uint16_t indices[PARTS] = {0}, beyond[PARTS] = {[3] = 1};
    const Rx(Status) invalid = RX(INVALID_ARGUMENT);
    CHECK_FAILS(rx(Collider_SetPartMaterials)(ground, &ice, 1, indices, PARTS - 1), invalid, "indices");
    CHECK_FAILS(rx(Collider_SetPartMaterials)(ground, &ice, 1, beyond, PARTS), invalid, "number 3");
    CHECK_FAILS(rx(Collider_SetPartMaterials)(ground, bad, 1, indices, PARTS), invalid,
                "materials[0].friction");
    CHECK_FAILS(rx(Collider_SetPartMaterials)(ground, bad + 1, 1, indices, PARTS), invalid, "restitution");
    CHECK_FAILS(rx(Collider_SetPartMaterials)(ground, NULL, 1, indices, PARTS), RX(NULL_POINTER),
                "materials");
    CHECK_FAILS(rx(Collider_PartMaterial)(ground, PARTS), invalid, "part");
    CHECK(rx(Collider_PartMaterial)(ground, 0).friction == 0.5);

    rx(Collider_SetPartMaterials)(ground, &ice, 1, indices, PARTS);
    CHECK_SAME_BITS(Material, rx(Collider_PartMaterial)(ground, PARTS - 1), ice);
    run(world, 30);
    CHECK_NEAR(velocity_of(slab).x, 1, 0.05);
    rx(Collider_SetShape)(ground, other);
    CHECK(rx(Collider_PartMaterial)(ground, 0).friction == 0.5);

    Vector cell = ZERO;
    Shape *voxels = rx(VoxelsSharedShapeFromPoints)(vec(1, 1, 1), (Rx(VectorView)){&cell, 1});
    rx(Collider_SetShape)(ground, voxels);
    CHECK_FAILS(rx(Collider_SetPartMaterials)(ground, &ice, 1, indices, 1), RX(UNSUPPORTED), "voxels");
    rx(FreeSharedShape)(voxels);
    rx(FreeSharedShape)(other);
    rx(FreeSharedShape)(mesh);
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(a_slab_slides_as_far_as_the_friction_under_it_allows);
    RUN(a_ball_bounces_by_the_restitution_of_the_part_it_hits);
    RUN(contacts_of_different_materials_stay_apart);
    RUN(snapshots_and_checkpoints_keep_the_materials);
    RUN(materials_are_checked_wake_sleepers_and_go_with_the_shape);
    return 0;
}
