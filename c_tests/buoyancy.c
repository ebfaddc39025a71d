/* Submerged volumes against closed forms and sampling, and floating bodies against hydrostatics. */
#include "random_scenes/simulation.h"

#define HALF_TURN 3.14159265358979323846
#define WATER 1000.0

typedef Rx(Fluid) Fluid;
typedef Rx(SubmergedVolume) Submerged;

static Rx(Plane) level(double height) {
    return (Rx(Plane)){vec(0, 1, 0), (Real)height};
}

static ColliderDesc of_density(ColliderDesc desc, double density) {
    desc.density = (Real)density;
    return desc;
}

static ColliderDesc of_shape(const Shape *shape) {
    ColliderDesc desc = rx(DefaultColliderDesc)();
    desc.shape.kind = RX(SHAPE_DESC_SHARED), desc.shape.sharedShape = shape;
    return desc;
}

static void float_for(Body body, const Fluid *fluid, double seconds) {
    for (int steps = (int)(seconds / rx(TimeStep)(body.world) + 0.5); steps > 0; steps--) {
        rx(RigidBody_ApplyBuoyancy)(body, fluid, 0);
        rx(Step)(body.world, NULL, NULL);
    }
}

static double ball_volume_below(double radius, double depth) {
    double above = radius - depth;
    return DIM == 3 ? HALF_TURN * depth * depth * (radius - depth / 3)
                    : radius * radius * acos(above / radius) - above * sqrt(radius * radius - above * above);
}

static void ball_has_the_volume_of_its_cap(void) {
    World *world = rx(NewWorld)();
    Body ball = add_dynamic(world, 7, 2, rx(BallColliderDesc)(2));
    for (int i = 0; i <= 16; i++)
        CHECK_NEAR(rx(RigidBody_SubmergedVolume)(ball, level(i / 4.0)).volume, ball_volume_below(2, i / 4.0),
                   2e-3);
    Submerged half = rx(Collider_SubmergedVolume)(collider_of(ball), level(2));
    CHECK_VECTOR_NEAR(half.center, vec(7, 2 - (DIM == 3 ? 0.75 : 8 / (3 * HALF_TURN)), 0), 1e-4);
    CHECK_NEAR(rx(RigidBody_SubmergedVolume)(ball, level(1e30)).volume, ball_volume_below(2, 4), 1e-4);
    CHECK(rx(RigidBody_SubmergedVolume)(ball, level(-1e30)).volume == 0);
    rx(FreeWorld)(world);
}

/* Samples the shape's box by an additive recurrence, which covers it more evenly than chance does. */
static void compare_with_sampling(Shape *shape, const Shape *solid, Random *random) {
    enum { SAMPLES = 20000 };
    World *world = rx(NewWorld)();
    ColliderDesc desc = of_shape(shape);
    desc.position = (Pose){random_vector(random, -3, 3), random_rotation(random)};
    Collider collider = rx(InsertColliderWithoutParent)(world, &desc);
    Rx(Aabb) box = rx(Collider_ComputeAabb)(collider);
    Vector size = minus(box.maxs, box.mins), normal = random_direction(random);
    Vector middle = plus(plus(box.mins, scaled(size, 0.5)), scaled(normal, uniform(random, 0, 0.2)));
    Rx(Plane) surface = {normal, rx(VectorDot)(normal, middle)};
    Triple sum = {0, 0, 0};
    double inside = 0, cell = size.x * size.y * (DIM == 3 ? component(size, DIM - 1) : 1) / SAMPLES;
    for (int i = 0; i < SAMPLES; i++) {
        Vector point = plus(box.mins, vec(size.x * (i + 0.5) / SAMPLES, size.y * fmod(i * 0.7548776662, 1),
                                          component(size, DIM - 1) * fmod(i * 0.5698402910, 1)));
        if (rx(VectorDot)(normal, point) < surface.offset &&
            rx(SharedShape_ContainsPoint)(solid, desc.position, point))
            inside++, sum = plus_scaled(sum, widened(point), 1);
    }
    Submerged found = rx(Collider_SubmergedVolume)(collider, surface);
    CHECK(inside > 500);
    CHECK_NEAR(found.volume / cell, inside, 0.01 * inside + 15);
    CHECK_VECTOR_NEAR(found.center, vec(sum.x / inside, sum.y / inside, sum.z / inside),
                      0.005 * length(size));
    rx(FreeWorld)(world);
}

static void every_shape_agrees_with_sampling(void) {
    Random random = {1};
    Vector half = vec(0.9, 0.5, 0.7), points[12];
    for (size_t i = 0; i < COUNT(points); i++)
        points[i] = random_direction(&random);
    Rx(VectorView) cloud = {points, COUNT(points)};
    Shape *hull = rx(ConvexHullSharedShape)(cloud), *box = rx(CuboidSharedShape)(half);
    Rx(CompoundShapeDesc)
        children[] = {{at(-1, 0, 0), of_shape(box).shape}, {at(1, 0.3, 0), of_shape(hull).shape}};
    Shape *shapes[] = {
        hull,
        box,
        rx(BallSharedShape)(1),
        rx(CapsuleSharedShape)(vec(-0.3, 0.5, 0), vec(0.6, 0, 0.2), 0.5),
        rx(RoundCuboidSharedShape)(half, 0.4),
        rx(RoundConvexHullSharedShape)(cloud, 0.3),
        rx(ScaledSharedShape)(hull, vec(-1.5, 0.8, 1)),
        rx(CompoundSharedShape)((Rx(CompoundShapeView)){children, 2}),
        rx(VoxelsSharedShapeFromPoints)(vec(1, 0.9, 1.1), cloud),
#if DIM == 3
        r3CylinderSharedShape(0.7, 0.5),
        r3ConeSharedShape(0.7, 0.8),
        r3RoundCylinderSharedShape(0.3, 0.6, 0.3),
        r3RoundConeSharedShape(0.6, 0.5, 0.3),
#endif
    };
    Shape *mesh = box_mesh(half), *mirrored = rx(ScaledSharedShape)(mesh, vec(-1, 1, 1));
    compare_with_sampling(mesh, box, &random);
    compare_with_sampling(mirrored, box, &random);
    /* Its sides run either way. In space, a line encloses nothing. */
    Vector outline[] = {vec(-0.9, -0.5, 0), vec(0.9, -0.5, 0), vec(0.9, 0.5, 0), vec(-0.9, 0.5, 0)};
    Rx(Edge) sides[] = {{1, 0}, {1, 2}, {3, 2}, {0, 3}};
    Shape *line = rx(PolylineSharedShape)((Rx(VectorView)){outline, 4}, (Rx(EdgeView)){sides, 4});
    if (DIM == 2)
        compare_with_sampling(line, box, &random);
    rx(FreeSharedShape)(line), rx(FreeSharedShape)(mesh), rx(FreeSharedShape)(mirrored);
    for (size_t i = 0; i < COUNT(shapes); i++) {
        compare_with_sampling(shapes[i], shapes[i], &random);
        compare_with_sampling(shapes[i], shapes[i], &random);
        rx(FreeSharedShape)(shapes[i]);
    }
}

/* From a beach ball to a waterlogged one, dropped in or let go at a depth. */
static void balls_sleep_at_their_draught(void) {
    const double shares[] = {0.002, 0.02, 0.24, 0.9}, rates[] = {15, 30, 60, 240}, radii[] = {0.02, 0.3};
    Fluid fluid = rx(DefaultFluid)();
    for (int i = 0; i < 64; i++) {
        double share = shares[i % 4], radius = radii[i / 16 % 2];
        World *world = rx(NewWorld)();
        rx(SetTimeStep)(world, (Real)(1 / rates[i / 4 % 4]));
        Body ball = add_dynamic(world, 0, i < 32 ? 2 : -1,
                                of_density(rx(BallColliderDesc)((Real)radius), share * WATER));
        for (int tenth = 0; !rx(RigidBody_IsSleeping)(ball); tenth++) {
            float_for(ball, &fluid, 0.1);
            if (tenth > 300 || place_of(ball).y > 2.5)
                FAIL("case %d is at %g after %d tenths", i, place_of(ball).y, tenth);
        }
        double low = 0, high = 2 * radius;
        for (int halving = 0; halving < 40; halving++)
            *(ball_volume_below(radius, (low + high) / 2) < share * ball_volume_below(radius, 2 * radius)
                  ? &low
                  : &high) = (low + high) / 2;
        CHECK_NEAR(radius - place_of(ball).y, low, 0.002);
        float_for(ball, &fluid, 0.2);
        CHECK(rx(RigidBody_IsSleeping)(ball));
        rx(FreeWorld)(world);
    }
}

/* Its period is 2 pi sqrt(I / (m g GM)), with the metacentric height GM. */
static void plank_rocks_with_its_period(void) {
    const double width = 2, height = 0.5, draught = 0.25;
    Fluid fluid = rx(DefaultFluid)();
    fluid.linearDrag = fluid.quadraticDrag = fluid.waveDamping = 0;
    World *world = rx(NewWorld)();
    Body plank = add_dynamic(world, 0, 0, of_density(rx(CuboidColliderDesc)(vec(1, 0.25, 3)), WATER / 2));
    rx(RigidBody_SetRotation)(plank, rotation_z(0.05), 1);
    double metacentre = width * width / (12 * draught) - (height - draught) / 2;
    double period = 2 * HALF_TURN * sqrt((width * width + height * height) / 12 / (GRAVITY * metacentre));
    double last = 0.05, time = 0;
    for (int step = 0, crossings = 0; crossings < 9; step++) {
        float_for(plank, &fluid, DT);
        double angle = angle_z(rx(RigidBody_Rotation)(plank));
        CHECK(step < 600 && fabs(angle) <= 0.05);
        if (angle * last < 0)
            crossings++, time = (step + last / (last - angle)) * DT;
        last = angle;
    }
    CHECK_NEAR(time / 4.25, period, 0.01 * period);
    fluid = rx(DefaultFluid)();
    rx(RigidBody_SetRotation)(plank, rotation_z(1.2), 1);
    float_for(plank, &fluid, 15);
    CHECK(rx(RigidBody_IsSleeping)(plank));
    CHECK_NEAR(sin(angle_z(rx(RigidBody_Rotation)(plank))), 0, 0.002);
    rx(FreeWorld)(world);
}

static void raft_of_two_floats_bears_its_cargo(void) {
    Fluid fluid = rx(DefaultFluid)();
    World *world = rx(NewWorld)();
    ColliderDesc side = of_density(rx(CuboidColliderDesc)(vec(1, 0.25, 2)), 100),
                 aura = rx(BallColliderDesc)(9);
    side.position = at(-1, 0, 0);
    Body raft = add_dynamic(world, 0, 0.2, side);
    side.position = at(1, 0, 0), aura.isSensor = 1, aura.density = 0;
    rx(InsertCollider)(raft, &side), rx(InsertCollider)(raft, &aura);
    double area = DIM == 3 ? 16 : 4;
    add_dynamic(world, 0, 0.7, of_density(rx(CuboidColliderDesc)(vec(0.5, 0.25, 0.5)), 400 * area));
    float_for(raft, &fluid, 15);
    CHECK(rx(RigidBody_IsSleeping)(raft));
    CHECK_NEAR(0.25 - place_of(raft).y, 0.05 + 0.2, 0.002);
    rx(FreeWorld)(world);
}

/* A snapshot between the call and the step must keep the lift too. */
static void light_floats_pull_with_all_their_lift(void) {
    const double densities[] = {0.1, 2, 10, 50, 200}, radius = 0.25;
    Fluid fluid = rx(DefaultFluid)();
    for (size_t i = 0; i < COUNT(densities); i++) {
        World *world = rx(NewWorld)();
        Body ball = add_dynamic(world, 0, -2, of_density(rx(BallColliderDesc)((Real)radius), densities[i]));
        double volume = ball_volume_below(radius, 2 * radius), lift = (WATER - densities[i]) * volume;
        /* A dry weight of half the lift hangs below it, so the pair rises until half the ball is out. */
        ColliderDesc ballast = rx(BallColliderDesc)((Real)radius);
        Body weight = add_dynamic(world, 0, -3, of_density(ballast, WATER / 2 - densities[i]));
        JointDesc tether = rx(RopeJointDesc)(1);
        rx(InsertImpulseJoint)(ball, weight, &tether);
        float_for(ball, &fluid, DT);
        CHECK(velocity_of(weight).y > 0.7 * DT * GRAVITY * (lift / (WATER / 2 * volume) - 1));
        rx(RigidBody_ApplyBuoyancy)(ball, &fluid, 0);
        Rx(Bytes) *saved = rx(SerializeWorld)(world);
        World *copy = rx(DeserializeWorld)(rx(Bytes_Data)(saved).data, rx(Bytes_Data)(saved).count);
        rx(Step)(world, NULL, NULL), rx(Step)(copy, NULL, NULL);
        CHECK(rx(StateHash)(world) == rx(StateHash)(copy));
        rx(FreeBytes)(saved), rx(FreeWorld)(copy);
        float_for(ball, &fluid, 20);
        CHECK(rx(RigidBody_IsSleeping)(ball));
        CHECK_NEAR(place_of(ball).y, 0, 0.002);
        rx(FreeWorld)(world);
    }
}

static void a_light_raft_carries_a_load_off_centre(void) {
    const double densities[] = {1, 10, 100};
    Fluid fluid = rx(DefaultFluid)();
    for (size_t i = 0; i < COUNT(densities); i++) {
        World *world = rx(NewWorld)();
        Body raft =
            add_dynamic(world, 0, 0.1, of_density(rx(CuboidColliderDesc)(vec(1, 0.1, 1)), densities[i]));
        Body crate =
            add_dynamic(world, 0.2, 0.3, of_density(rx(CuboidColliderDesc)(vec(0.5, 0.1, 0.5)), 600));
        float_for(raft, &fluid, 30);
        CHECK(rx(RigidBody_IsSleeping)(raft));
        double mass = rx(RigidBody_Mass)(raft) + rx(RigidBody_Mass)(crate);
        double middle =
            (place_of(raft).x * rx(RigidBody_Mass)(raft) + place_of(crate).x * rx(RigidBody_Mass)(crate)) /
            mass;
        Submerged under = rx(RigidBody_SubmergedVolume)(raft, level(0));
        CHECK_NEAR(under.volume * WATER, mass, 0.02 * mass);
        CHECK_NEAR(under.center.x, middle, 0.01);
        rx(FreeWorld)(world);
    }
}

static void a_light_plate_goes_with_the_water_and_nowhere_else(void) {
    for (int current = 0; current < 2; current++) {
        Fluid fluid = rx(DefaultFluid)();
        fluid.velocity = vec(current, 0, 0);
        World *world = rx(NewWorld)();
        Body plate = add_dynamic(world, 0, 0.5, of_density(rx(CuboidColliderDesc)(vec(1, 0.01, 1)), 100));
        rx(RigidBody_SetRotation)(plate, rotation_z(0.3), 1);
        float_for(plate, &fluid, 20);
        CHECK_NEAR(velocity_of(plate).x, current, 0.05);
        CHECK(current || fabs(place_of(plate).x) < 1);
        rx(FreeWorld)(world);
    }
}

static void a_light_buoy_that_is_tethered_by_its_side_comes_to_rest(void) {
    const double densities[] = {1.5, 20};
    Fluid fluid = rx(DefaultFluid)();
    for (int i = 0; i < 4; i++) {
        World *world = rx(NewWorld)();
        rx(SetTimeStep)(world, (Real)(DT * (1 + i / 2)));
        Body buoy =
            add_dynamic(world, -0.4, -2, of_density(rx(BallColliderDesc)((Real)0.4), densities[i % 2]));
        JointDesc tether = rx(RopeJointDesc)(1);
        tether.localFrame2.translation = vec(0.4, 0, 0);
        BodyDesc anchor = rx(FixedRigidBodyDesc)();
        anchor.position = at(0, -3, 0);
        rx(InsertImpulseJoint)(rx(InsertRigidBody)(world, &anchor), buoy, &tether);
        float_for(buoy, &fluid, 60);
        CHECK(rx(RigidBody_IsSleeping)(buoy));
        CHECK_NEAR(place_of(buoy).y, -1.6, 0.01);
        rx(FreeWorld)(world);
    }
}

static void stone_sinks_at_its_terminal_speed_in_a_current(void) {
    Fluid fluid = rx(DefaultFluid)();
    fluid.linearDrag = 0, fluid.velocity = vec(2, 0, 0);
    World *world = rx(NewWorld)();
    Body stone = add_dynamic(world, 0, -5, of_density(unit_cube(), 2 * WATER));
    float_for(stone, &fluid, 12);
    CHECK_VECTOR_NEAR(velocity_of(stone), vec(2, -sqrt(2 * GRAVITY), 0), 0.01);
    fluid.linearDrag = 500, fluid.quadraticDrag = 0;
    float_for(stone, &fluid, 1);
    CHECK_VECTOR_NEAR(velocity_of(stone), vec(2, -GRAVITY / 500, 0), 1e-4);
    fluid.density = -1;
    CHECK_FAILS(rx(RigidBody_ApplyBuoyancy)(stone, &fluid, 0), RX(INVALID_ARGUMENT), "fluid.density");
    rx(FreeWorld)(world);
}

/* Floods a random scene to its middle and sets off an explosion in it. Returns the final hash. */
static uint64_t flood(const Scene *scene, int rolls_back) {
    Simulation simulation = new_simulation(scene);
    insert_scene(&simulation);
    Fluid fluid = rx(DefaultFluid)();
    Rx(Explosion) explosion = {start_of(scene, 0), (Real)scene->size, (Real)(3 * scene->size), 0};
    for (int i = 0; i < scene->body_count; i++)
        if (is_dynamic(&scene->bodies[i]) && scene->bodies[i].density > 0)
            fluid.density = (Real)(2 * scene->bodies[i].density), fluid.surface = level(start_of(scene, i).y);
    explosion.impulsePerArea = (Real)(0.1 * fluid.density * scene->size * scene->size * scene->rate);
    Rx(Checkpoint) *checkpoint = rx(NewCheckpoint)();
    rx(SaveCheckpoint)(simulation.world, checkpoint);
    Simulation start = simulation;
    for (int pass = 0; pass <= rolls_back; pass++) {
        rx(RestoreCheckpoint)(simulation.world, checkpoint);
        for (simulation = start; simulation.steps < 12; advance(&simulation)) {
            if (simulation.steps == 4)
                rx(ApplyExplosion)(simulation.world, NULL, &explosion);
            for (int i = 0; i < scene->body_count; i++)
                rx(RigidBody_ApplyBuoyancy)(simulation.bodies[i], &fluid, 0);
            CHECK(rx(QuarantinedRigidBodies)(simulation.world, NULL, 0) == 0);
        }
    }
    uint64_t hash = hash_of(&simulation);
    rx(FreeCheckpoint)(checkpoint);
    free_simulation(&simulation);
    return hash;
}

static void flooded_random_scenes_stay_finite_and_replay(void) {
    for (unsigned seed = 0; seed < 24; seed++) {
        Scene *scene = generate(seed);
        CHECK(flood(scene, 0) == flood(scene, 1));
        free_scene(scene);
    }
}

int main(void) {
    RUN(ball_has_the_volume_of_its_cap);
    RUN(every_shape_agrees_with_sampling);
    RUN(plank_rocks_with_its_period);
    RUN(raft_of_two_floats_bears_its_cargo);
    RUN(light_floats_pull_with_all_their_lift);
    RUN(a_light_raft_carries_a_load_off_centre);
    RUN(a_light_plate_goes_with_the_water_and_nowhere_else);
    RUN(a_light_buoy_that_is_tethered_by_its_side_comes_to_rest);
    RUN(stone_sinks_at_its_terminal_speed_in_a_current);
    RUN(flooded_random_scenes_stay_finite_and_replay);
    RUN(balls_sleep_at_their_draught);
}
