/* The times of a step's phases, and the counts of its work. */
#include "stage.h"

#define VALUE(world, name) rx(CounterValue)(world, RX(COUNTER_##name))

static double all_phases(const World *world) {
    double sum = 0;
    for (uint32_t phase = 0; phase <= RX(PHASE_OTHER); phase++) {
        CHECK(rx(PhaseTimeMs)(world, phase) >= 0);
        sum += rx(PhaseTimeMs)(world, phase);
    }
    return sum;
}

static void the_phases_add_up_to_the_step(void) {
    for (size_t pieces = 1; pieces <= 4; pieces += 3) {
        Resting scene = cube_on_floor();
        rx(SetMaxCcdSubsteps)(scene.world, pieces);
        for (int cube = 1; cube <= 40; cube++)
            add_cube(scene.world, 1.1 * cube, 0.5);
        rx(RigidBody_SetLinvel)(add_cube(scene.world, -5, 4), vec(0, -100, 0), 1);
        run(scene.world, 1);
        CHECK(all_phases(scene.world) == 0);

        rx(SetCountersEnabled)(scene.world, 1);
        for (int step = 0; step < 3; step++) {
            run(scene.world, 1);
            CHECK(rx(PhaseTimeMs)(scene.world, RX(PHASE_SOLVER)) > 0);
            CHECK_NEAR(all_phases(scene.world), rx(StepTimeMs)(scene.world), 1e-9);
        }
        double last_step = all_phases(scene.world);
        rx(DetectCollisions)(scene.world, NULL, NULL);
        CHECK(all_phases(scene.world) == last_step);

        rx(SetCountersEnabled)(scene.world, 0);
        run(scene.world, 1);
        CHECK(all_phases(scene.world) == 0);
        rx(FreeWorld)(scene.world);
    }
}

static void bodies_pairs_and_points_are_counted_at_any_time(void) {
    Resting scene = cube_on_floor();
    ColliderDesc sensor = rx(BallColliderDesc)(0.2);
    sensor.isSensor = 1;
    add_parentless(scene.world, 0, 0.5, sensor);
    /* Its box overlaps the cube's corner, but it does not. */
    add_parentless(scene.world, 1.3, 1.8, rx(BallColliderDesc)(1));
    run(scene.world, 1);
    CHECK(VALUE(scene.world, AWAKE_BODIES) == 1);
    run_until_asleep(scene.body, NULL, NULL);
    CHECK(VALUE(scene.world, AWAKE_BODIES) == 0);
    CHECK(VALUE(scene.world, PAIRS) == 3);
    CHECK(VALUE(scene.world, TOUCHING_PAIRS) == 2);
    CHECK(VALUE(scene.world, CONTACT_POINTS) == (DIM == 2 ? 2 : 4));
    rx(FreeWorld)(scene.world);
}

static void the_work_of_the_last_step_is_counted_on_request(void) {
    World *world = weightless_world();
    Body a = add_cube(world, 0, 0), b = add_cube(world, 2, 0), bullet = add_cube(world, 0, 10);
    Rx(JointDesc) joint = rx(RopeJointDesc)(3);
    rx(InsertImpulseJoint)(a, b, &joint);
    rx(RigidBody_SetLinvel)(bullet, vec(100, 0, 0), 1);
    run(world, 2);
    CHECK(VALUE(world, SOLVED_JOINTS) + VALUE(world, SWEPT_COLLIDERS) + VALUE(world, RELISTED_COLLIDERS) ==
          0);

    rx(SetCountersEnabled)(world, 1);
    run(world, 2);
    CHECK(VALUE(world, SOLVED_JOINTS) == 1);
    CHECK(VALUE(world, SWEPT_COLLIDERS) == 1);
    CHECK(VALUE(world, RELISTED_COLLIDERS) == 1);
    rx(FreeWorld)(world);
}

static void unknown_constants_are_refused(void) {
    World *world = rx(NewWorld)();
    CHECK_FAILS(rx(PhaseTimeMs)(world, 1000), RX(INVALID_ARGUMENT), "phase");
    CHECK_FAILS(rx(CounterValue)(world, 1000), RX(INVALID_ARGUMENT), "counter");
    rx(FreeWorld)(world);
}

typedef struct Zones {
    const char *open[2];
    uint64_t count, ids[2];
    int depth, steps, solves;
} Zones;

static uint64_t RAPIER_CALL begin_zone(void *data, const char *name) {
    Zones *zones = data;
    CHECK(zones->depth < 2 && (zones->depth == 0) == (strcmp(name, "Step") == 0));
    zones->steps += zones->depth == 0, zones->solves += strcmp(name, "Solver") == 0;
    zones->open[zones->depth] = name;
    return zones->ids[zones->depth++] = ++zones->count << 32;
}

static void RAPIER_CALL end_zone(void *data, const char *name, uint64_t id) {
    Zones *zones = data;
    CHECK(zones->depth-- > 0 && zones->open[zones->depth] == name && zones->ids[zones->depth] == id);
}

static void a_profiler_hears_of_nested_zones_until_it_is_removed(void) {
    Resting scene = cube_on_floor();
    Zones zones = {0};
    rx(SetProfiler)(scene.world, &(Rx(Profiler)){&zones, begin_zone, end_zone});
    run(scene.world, 2);
    CHECK(rx(StepTimeMs)(scene.world) == 0);
    rx(SetCountersEnabled)(scene.world, 1);
    run(scene.world, 1);
    rx(SetMemoryBudget)(scene.world, 0);
    CHECK_FAILS(run(scene.world, 1), RX(OUT_OF_MEMORY), "memory");
    rx(SetMemoryBudget)(scene.world, SIZE_MAX);
    rx(SetProfiler)(scene.world, NULL);
    run(scene.world, 1);
    CHECK(zones.depth == 0 && zones.steps == 4 && zones.solves >= 3);
    rx(FreeWorld)(scene.world);
}

int main(void) {
    RUN(a_profiler_hears_of_nested_zones_until_it_is_removed);
    RUN(the_phases_add_up_to_the_step);
    RUN(bodies_pairs_and_points_are_counted_at_any_time);
    RUN(the_work_of_the_last_step_is_counted_on_request);
    RUN(unknown_constants_are_refused);
    return 0;
}
