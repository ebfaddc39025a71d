/* The world's settings: how they are stored, and what they do. */
#include "stage.h"

#define ROUND_TRIP(Name, field, value)                                                                       \
    do {                                                                                                     \
        rx(Set##Name)(world, value);                                                                         \
        CHECK(rx(Name)(world) == (value) && rx(IntegrationParameters)(world).field == (value));              \
        all.field = (value);                                                                                 \
        rx(SetIntegrationParameters)(copy, &all);                                                            \
        CHECK(rx(Name)(copy) == (value));                                                                    \
    } while (0)

static void each_accessor_reaches_its_own_field(void) {
    World *world = rx(NewWorld)(), *copy = rx(NewWorld)();
    Rx(IntegrationParameters) all = rx(DefaultIntegrationParameters)();
    ROUND_TRIP(TimeStep, dt, 0.125);
    ROUND_TRIP(MinCcdDt, minCcdDt, 0.0625);
    ROUND_TRIP(LengthUnit, lengthUnit, 2);
    ROUND_TRIP(WarmstartCoefficient, warmstartCoefficient, 0.5);
    ROUND_TRIP(NormalizedAllowedLinearError, normalizedAllowedLinearError, 0.25);
    ROUND_TRIP(NormalizedMaxCorrectiveVelocity, normalizedMaxCorrectiveVelocity, 5);
    ROUND_TRIP(NormalizedPredictionDistance, normalizedPredictionDistance, 6);
    ROUND_TRIP(NormalizedMaxLinearVelocity, normalizedMaxLinearVelocity, 7);
    ROUND_TRIP(NormalizedContactRecycleDistance, normalizedContactRecycleDistance, 8);
    ROUND_TRIP(NumSolverIterations, numSolverIterations, 9);
    ROUND_TRIP(NumInternalPgsIterations, numInternalPgsIterations, 10);
    ROUND_TRIP(NumInternalStabilizationIterations, numInternalStabilizationIterations, 11);
    ROUND_TRIP(MaxCcdSubsteps, maxCcdSubsteps, 12);
    ROUND_TRIP(ContactClustering, contactClustering, 0);
    ROUND_TRIP(ContactRecycling, contactRecycling, 0);
    ROUND_TRIP(FrictionInBiasPass, frictionInBiasPass, 1);
    ROUND_TRIP(WarmstartJoints, warmstartJoints, 1);
#if DIM == 3
    ROUND_TRIP(FrictionModel, frictionModel, R3_FRICTION_MODEL_COULOMB);
#endif
    Rx(SpringCoefficients) soft = {13, 14}, stiff = {15, 16};
    rx(SetContactSoftness)(world, soft);
    rx(SetStaticContactSoftness)(world, stiff);
    CHECK_SAME_BITS(Rx(SpringCoefficients), rx(ContactSoftness)(world), soft);
    CHECK_SAME_BITS(Rx(SpringCoefficients), rx(StaticContactSoftness)(world), stiff);

    all.softBodies.recovery.overlapPatience = 17;
    all.softBodies.contactStiffening = 18;
    rx(SetIntegrationParameters)(world, &all);
    all = rx(IntegrationParameters)(world);
    CHECK(all.softBodies.recovery.overlapPatience == 17 && all.softBodies.contactStiffening == 18);
    rx(FreeWorld)(copy);
    rx(FreeWorld)(world);
}

static void the_time_step_is_cut_into_substeps(void) {
    for (size_t substeps = 1; substeps <= 8; substeps *= 2) {
        World *world = rx(NewWorld)();
        Body body = add_cube(world, 0, 0);
        rx(SetTimeStep)(world, 0.25);
        rx(SetNumSolverIterations)(world, substeps);
        run(world, 1);
        CHECK_NEAR(velocity_of(body).y, -GRAVITY / 4, 1e-5);
        CHECK_NEAR(place_of(body).y, -GRAVITY / 16 * (substeps + 1.0) / (2.0 * substeps), 1e-5);
        rx(FreeWorld)(world);
    }
}

static void a_scene_scaled_with_the_length_unit_behaves_the_same(void) {
    for (double unit = 0.01; unit < 200; unit *= 100) {
        World *world = rx(NewWorld)();
        rx(SetLengthUnit)(world, (Real)unit);
        rx(SetGravity)(world, vec(0, -GRAVITY * unit, 0));
        add_parentless(world, 0, 0, rx(HalfspaceColliderDesc)(vec(0, 1, 0)));
        ColliderDesc cube = rx(CuboidColliderDesc)(vec(unit / 2, unit / 2, unit / 2));
        add_dynamic(world, 0, 0.55 * unit, cube);
        Body top = add_dynamic(world, 0, 1.6 * unit, cube);
        CHECK_NEAR(run_until_asleep(top, NULL, NULL), 45, 15);
        CHECK_NEAR(place_of(top).y / unit, 1.5, 2 * SLOP);
        rx(FreeWorld)(world);
    }
}

static void limits_are_in_length_units(void) {
    Resting scene = cube_on_floor();
    Body dart = add_cube(scene.world, 0, 10), hovering = add_cube(scene.world, 5, 0.9);
    rx(SetGravity)(scene.world, ZERO);
    rx(SetLengthUnit)(scene.world, 2);
    rx(SetNormalizedMaxLinearVelocity)(scene.world, 5);
    rx(SetNormalizedMaxCorrectiveVelocity)(scene.world, (Real)0.1);
    rx(SetNormalizedPredictionDistance)(scene.world, 0.25);
    rx(RigidBody_SetLinvel)(dart, vec(50, 0, 0), 1);
    Body sunk = add_dynamic(scene.world, -5, 0.2, rx(BallColliderDesc)(0.5));
    run(scene.world, 15);
    CHECK_NEAR(velocity_of(dart).x, 10, 1e-4);
    CHECK(in_contact(scene.floor, collider_of(hovering)));
    CHECK_NEAR(place_of(sunk).y, 0.2 + 0.2 / 4, 1e-3);
    /* Being pushed out of the floor leaves no speed behind. */
    CHECK_NEAR(velocity_of(sunk).y, 0, 1e-3);
    rx(FreeWorld)(scene.world);
}

static double sag(double frequency, int against_fixed) {
    Resting scene = cube_on_floor();
    Body body = against_fixed ? scene.body : add_cube(scene.world, 0, 1.5);
    Rx(SpringCoefficients) spring = {(Real)frequency, 1};
    (against_fixed ? rx(SetStaticContactSoftness) : rx(SetContactSoftness))(scene.world, spring);
    /* It sinks slowly enough to fall asleep on the way. */
    for (int step = 0; step < 1200; step++) {
        rx(RigidBody_WakeUp)(body, 1);
        run(scene.world, 1);
    }
    double depth = against_fixed ? 0.5 - place_of(body).y : 1 - (place_of(body).y - place_of(scene.body).y);
    rx(FreeWorld)(scene.world);
    return depth;
}

/* A spring sags by g / omega^2, so each halving of the frequency adds four times what the last one did. */
static void softer_contacts_sag_as_springs_do(void) {
    for (int against_fixed = 0; against_fixed <= 1; against_fixed++) {
        double firm = sag(8, against_fixed), soft = sag(4, against_fixed), softer = sag(2, against_fixed);
        CHECK_NEAR((softer - soft) / (soft - firm), 4, 0.5);
    }
}

static void a_slide_and_a_stack_hold_under_every_solver_option(void) {
    for (int option = 0; option < 4 + DIM; option++) {
        Resting scene = cube_on_floor();
        Rx(IntegrationParameters) p = rx(DefaultIntegrationParameters)();
        p.contactRecycling = option != 0;
        p.contactClustering = option != 1;
        p.frictionInBiasPass = option == 2;
        p.numInternalPgsIterations = option == 3 ? 3 : 1;
        p.numInternalStabilizationIterations = option == 4 ? 3 : 1;
        p.warmstartCoefficient = option == 5 ? 0.5 : 1;
#if DIM == 3
        p.frictionModel = option == 6 ? R3_FRICTION_MODEL_COULOMB : R3_FRICTION_MODEL_SIMPLIFIED;
#endif
        rx(SetIntegrationParameters)(scene.world, &p);
        Body top = add_cube(scene.world, 0, 1.5), slider = add_cube(scene.world, 5, 0.5);
        rx(RigidBody_SetLinvel)(slider, vec(4, 0, 0), 1);
        run(scene.world, 120);
        CHECK_NEAR(place_of(slider).x, 5 + 16 / GRAVITY, 0.03);
        CHECK_VECTOR_NEAR(place_of(top), vec(0, 1.5, 0), 3 * SLOP);
        rx(FreeWorld)(scene.world);
    }
}

static void the_step_is_timed_only_on_request(void) {
    Resting scene = cube_on_floor();
    run(scene.world, 1);
    CHECK(rx(StepTimeMs)(scene.world) == 0);
    rx(SetCountersEnabled)(scene.world, 1);
    run(scene.world, 1);
    CHECK(rx(StepTimeMs)(scene.world) > 0);
    rx(FreeWorld)(scene.world);
}

int main(void) {
    RUN(each_accessor_reaches_its_own_field);
    RUN(the_time_step_is_cut_into_substeps);
    RUN(a_scene_scaled_with_the_length_unit_behaves_the_same);
    RUN(limits_are_in_length_units);
    RUN(softer_contacts_sag_as_springs_do);
    RUN(a_slide_and_a_stack_hold_under_every_solver_option);
    RUN(the_step_is_timed_only_on_request);
    return 0;
}
