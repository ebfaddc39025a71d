/* Resting contacts that are easy to get wrong, at sizes from a centimetre to a hundred metres. */
#include "grounds.h"

#define VIEW(type, array) ((Rx(type)){array, COUNT(array)})
#define TURN (4 * asin(1))

/* Lengths are multiples of `size`. With `is_unit`, so are gravity and the world's length unit. */
static double size;
static int is_unit;

static Vector sized(double x, double y, double z) {
    return vec(x * size, y * size, z * size);
}

static World *sized_world(void) {
    World *world = rx(NewWorld)();
    if (is_unit) {
        rx(SetLengthUnit)(world, (Real)size);
        rx(SetGravity)(world, sized(0, -GRAVITY, 0));
    }
    return world;
}

static void add_sized_floor(World *world) {
    add_parentless(world, 0, -size, rx(CuboidColliderDesc)(sized(9, 1, 9)));
}

/* For a second the body stays at `place`, unturned, and then it falls asleep there. */
static void check_rests(Body body, Vector place) {
    Pose start = rx(RigidBody_Position)(body);
    for (int step = 0; step < 60; step++) {
        run(body.world, 1);
        for (int axis = 0; axis < 2; axis++) {
            Vector arm = vec(axis, 1 - axis, 0);
            CHECK_VECTOR_NEAR(rx(RotationTransformVector)(rx(RigidBody_Position)(body).rotation, arm),
                              rx(RotationTransformVector)(start.rotation, arm), 0.005);
        }
    }
    run_until_asleep(body, NULL, NULL);
    CHECK_VECTOR_NEAR(place_of(body), place, is_unit ? SLOP * size : fmin(SLOP, 0.05 * size));
}

static void a_many_sided_prism_stands_still_on_its_cap(void) {
    for (int sides = 8; sides <= 64; sides *= 2) {
        Vector corners[128];
        for (int i = 0; i < 2 * sides; i++) {
            double angle = i / 2 * TURN / sides;
            corners[i] = sized(0.5 * cos(angle), i % 2 - 0.5, 0.5 * sin(angle));
        }
        Shape *prism = rx(ConvexHullSharedShape)((Rx(VectorView)){corners, 2 * (size_t)sides});
        World *world = sized_world();
        add_sized_floor(world);
        add_dynamic(world, 0, 0.5 * size, collider_for(prism));
        check_rests(add_dynamic(world, 0, 1.5 * size, collider_for(prism)), sized(0, 1.5, 0));
        rx(FreeWorld)(world);
        rx(FreeSharedShape)(prism);
    }
}

/* In 2D the groove is seen from the side, as one capsule along another. */
static void a_capsule_in_a_groove_does_not_rock(void) {
    for (double shift = 0; shift < 0.7; shift += 0.3) {
        World *world = sized_world();
        ColliderDesc log = rx(CapsuleXColliderDesc)((Real)size, (Real)(0.25 * size));
        for (int side = 0; side < DIM - 1; side++)
            add_body(world, rx(FixedRigidBodyDesc)(), sized(0, 0, side * 0.5 - 0.25), log);
        Vector place = sized(shift, DIM == 3 ? 0.25 * sqrt(3) : 0.5, 0);
        check_rests(add_body(world, rx(DynamicRigidBodyDesc)(), place, log), place);
        rx(FreeWorld)(world);
    }
}

static void a_ball_rests_on_a_mesh_of_either_winding(void) {
    const Vector corners[] = {sized(-2, 0, -2), sized(2, 0, -2), sized(-2, 0, 2), sized(2, 0, 2)};
    for (uint32_t variant = 0; variant < 8; variant++) {
        uint32_t flip = variant & 1;
#if DIM == 3
        const R3Triangle triangles[] = {{0, 1 + flip, 2 - flip}, {3, 2 - flip, 1 + flip}};
        Shape *mesh =
            r3TrimeshSharedShapeWithFlags(VIEW(VectorView, corners), VIEW(TriangleView, triangles),
                                          variant & 2 ? R3_TRIMESH_FIX_INTERNAL_EDGES_TWO_SIDED : 0);
#else
        const R2Edge edges[] = {{flip, 1 - flip}};
        Shape *mesh = r2PolylineSharedShape(VIEW(VectorView, corners), VIEW(EdgeView, edges));
#endif
        World *world = sized_world();
        add_parentless(world, 0, 0, collider_for(mesh));
        double x = variant & 4 ? 0.7 : 0;
        Body ball = add_dynamic(world, x * size, 0.51 * size, rx(BallColliderDesc)((Real)(0.5 * size)));
        check_rests(ball, sized(x, 0.5, 0));
        rx(FreeWorld)(world);
        rx(FreeSharedShape)(mesh);
    }
}

/* Without a warm start, the passes of one step could not carry the weight of a column down to the ground. */
static void balls_on_voxels_keep_their_warm_start(void) {
    enum { BALLS = 8 };
    const Vector cells[] = {sized(-0.5, -0.5, -0.5), sized(0.5, -0.5, -0.5), sized(-0.5, -0.5, 0.5),
                            sized(0.5, -0.5, 0.5)};
    Shape *voxels = rx(VoxelsSharedShapeFromPoints)(sized(1, 1, 1), VIEW(VectorView, cells));
    for (int spot = 0; spot < 3; spot++) {
        World *world = sized_world();
        rx(SetContactRecycling)(world, 0);
        Collider ground = add_parentless(world, 0, 0, collider_for(voxels));
        BodyDesc desc = rx(DynamicRigidBodyDesc)();
        desc.canSleep = 0;
        Body balls[BALLS];
        for (int i = 0; i < BALLS; i++)
            balls[i] = add_body(world, desc, sized(spot > 0 ? 0.25 : 0, i + 0.5, spot > 1 ? 0.25 : 0),
                                rx(BallColliderDesc)((Real)(0.5 * size)));
        run(world, 90);
        double gravity = -rx(Gravity)(world).y, weight = BALLS * rx(RigidBody_Mass)(balls[0]) * gravity;
        for (int step = 0; step < 10; step++) {
            run(world, 1);
            double force = rx(ContactPair)(ground, collider_of(balls[0])).total_impulse_magnitude / DT;
            CHECK_NEAR(force / weight, 1, 0.01);
            CHECK_NEAR(velocity_of(balls[BALLS - 1]).y, 0, 0.01 * gravity * DT);
        }
        rx(FreeWorld)(world);
    }
    rx(FreeSharedShape)(voxels);
}

static void a_stack_of_boxes_rests(void) {
    World *world = sized_world();
    add_sized_floor(world);
    ColliderDesc box = rx(CuboidColliderDesc)(sized(0.5, 0.25, 0.5));
    add_dynamic(world, 0, 0.25 * size, box);
    add_dynamic(world, 0.1 * size, 0.75 * size, box);
    check_rests(add_dynamic(world, 0, 1.25 * size, box), sized(0, 1.25, 0));
    rx(FreeWorld)(world);
}

int main(void) {
    const double sizes[] = {1, 0.01, 100};
    for (is_unit = 1; is_unit >= 0; is_unit--)
        for (size_t i = !is_unit; i < COUNT(sizes); i++) {
            size = sizes[i];
            printf("size %g, %s\n", size, is_unit ? "as the length unit" : "at default settings");
            RUN(a_ball_rests_on_a_mesh_of_either_winding);
            RUN(balls_on_voxels_keep_their_warm_start);
            RUN(a_many_sided_prism_stands_still_on_its_cap);
            RUN(a_capsule_in_a_groove_does_not_rock);
            RUN(a_stack_of_boxes_rests);
        }
    return 0;
}
