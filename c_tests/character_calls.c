/* The character controller's settings, its list of collisions, its filters and its errors. */
#include "walker.h"

typedef Rx(CharacterLength) Length;

#define CHECK_LENGTH(length, expected, is_relative)                                                          \
    CHECK((length).value == (Real)(expected) && (length).relative == (is_relative))

static void settings_start_at_their_defaults_and_read_back(void) {
    Controller *controller = rx(NewKinematicCharacterController)();
    CHECK_VECTOR_NEAR(kcc(Up)(controller), vec(0, 1, 0), 0);
    CHECK_LENGTH(kcc(Offset)(controller), 0.01, 1);
    CHECK(kcc(NormalNudgeFactor)(controller) == (Real)1e-4 && kcc(Collisions)(controller, NULL, 0) == 0);
    Rx(CharacterControllerSettings) settings = kcc(Settings)(controller);
    CHECK(settings.slide && settings.snap_to_ground);
    CHECK_NEAR(settings.max_slope_climb_angle, 45 * DEGREES, 1e-7);
    CHECK_NEAR(settings.min_slope_slide_angle, 45 * DEGREES, 1e-7);
    CHECK_LENGTH(settings.snap_distance, 0.2, 1);

    for (int pass = 0; pass < 2; pass++) {
        Rx(CharacterAutostep) step = kcc(Autostep)(controller);
        CHECK(!step.enabled && step.include_dynamic_bodies);
        CHECK_LENGTH(step.max_height, 0.25, 1);
        CHECK_LENGTH(step.min_width, 0.5, 1);
        kcc(SetAutostep)(controller, 1, absolute(1), absolute(2), 0);
        step = kcc(Autostep)(controller);
        CHECK(step.enabled && !step.include_dynamic_bodies);
        CHECK_LENGTH(step.max_height, 1, 0);
        CHECK_LENGTH(step.min_width, 2, 0);
        kcc(SetAutostep)(controller, 0, absolute(1), absolute(2), 0);
    }

    kcc(SetUp)(controller, vec(3e-30, 4e-30, 0));
    kcc(SetOffset)(controller, absolute(0.5));
    kcc(SetNormalNudgeFactor)(controller, 2);
    kcc(SetSlide)(controller, 0);
    kcc(SetSlopes)(controller, 1, 0.25);
    kcc(SetSnapToGround)(controller, 0, absolute(3));
    CHECK_VECTOR_NEAR(kcc(Up)(controller), vec(0.6, 0.8, 0), 1e-6);
    CHECK_LENGTH(kcc(Offset)(controller), 0.5, 0);
    CHECK(kcc(NormalNudgeFactor)(controller) == 2);
    settings = kcc(Settings)(controller);
    CHECK(!settings.slide && !settings.snap_to_ground);
    CHECK(settings.max_slope_climb_angle == 1 && settings.min_slope_slide_angle == 0.25);
    CHECK_LENGTH(settings.snap_distance, 0.1, 1);
    rx(FreeKinematicCharacterController)(controller);
}

static void up_may_point_anywhere(Walker *walker) {
    double angle = 2;
    add_slope(walker, 0, angle);
    Vector up = vec(-sin(angle), cos(angle), 0), along = vec(cos(angle), sin(angle), 0);
    kcc(SetUp)(walker->controller, up);
    walker->pose = (Pose){rx(VectorScale)(up, (Real)(2 * walker->scale)), rotation_z(angle)};
    CHECK(move_by(walker, -3 * up.x, -3 * up.y, 0).grounded);
    for (int step = 0; step < 20; step++) {
        CHECK(move_by(walker, 0.2 * along.x - 0.01 * up.x, 0.2 * along.y - 0.01 * up.y, 0).grounded);
        CHECK_NEAR(rx(VectorDot)(walker->pose.translation, up) / walker->scale, HEIGHT / 2 + OFFSET, 1e-4);
    }
    CHECK_NEAR(rx(VectorDot)(walker->pose.translation, along) / walker->scale, 4, 1e-3);
}

static void without_sliding_a_move_ends_at_its_first_hit(Walker *walker) {
    add_ground(walker);
    kcc(SetSlide)(walker->controller, 0);
    put(walker, 0, 1 + OFFSET);
    CHECK(move_by(walker, 4, -2, 0).grounded);
    CHECK_VECTOR_NEAR(walker->last.translation, scaled(walker, 2, -1, 0), 1e-4 * walker->scale);
    CHECK_VECTOR_NEAR(move_by(walker, 1, 0, 0).translation, scaled(walker, 1, 0, 0), 1e-4 * walker->scale);
}

static void the_nudge_widens_the_gap_to_a_wall_without_shaking(Walker *walker) {
    add_ground(walker);
    add_block(walker, 1, 2, 0, 3);
    kcc(SetNormalNudgeFactor)(walker->controller, (Real)(0.05 * walker->scale));
    for (int step = 0; step < 4; step++) {
        move_by(walker, 1, -0.01, 0);
        CHECK_NEAR(x_of(walker), 1 - RADIUS - OFFSET - 0.05, 1e-4);
    }
    for (int step = 0; step < 6; step++)
        CHECK(move_by(walker, 0.02, -0.01, 0).translation.x > -1e-5 * walker->scale);
}

static void a_compound_shape_is_a_character_too(void) {
    Walker walker = new_walker(VARIANTS[0]);
    add_ground(&walker);
    add_block(&walker, 3, 4, 1, 3);
    Rx(CompoundShapeDesc) parts[] = {{at(0, -0.6, 0), rx(BallColliderDesc)((Real)RADIUS).shape},
                                     {at(0.5, 0.4, 0), unit_cube().shape}};
    rx(FreeSharedShape)(walker.shape);
    walker.shape = rx(CompoundSharedShape)((Rx(CompoundShapeView)){parts, 2});
    put(&walker, 0, 1);
    walk_for(&walker, 3, 1);
    CHECK_NEAR(x_of(&walker), 2 - OFFSET, 1e-4);
    CHECK_NEAR(feet_of(&walker), OFFSET, 1e-4);
    free_walker(&walker);
}

static void collisions_list_each_hit_in_order(void) {
    Walker walker = new_walker(VARIANTS[0]);
    Collider floor = add_ground(&walker), wall = add_block(&walker, 3, 4, 0, 3);
    put(&walker, 0, 1 + OFFSET);
    move_by(&walker, 4, -4, 0);
    Rx(CharacterCollision) hits[8];
    size_t count = kcc(Collisions)(walker.controller, hits, COUNT(hits));
    CHECK(count >= 2 && count == kcc(Collisions)(walker.controller, NULL, 0));
    CHECK(SAME_HANDLE(hits[0].collider, floor) && SAME_HANDLE(hits[0].hit.collider, floor));
    CHECK_VECTOR_NEAR(hits[0].character_pos.translation, vec(1, HEIGHT / 2 + OFFSET, 0), 1e-5);
    CHECK_VECTOR_NEAR(hits[0].translation_applied, vec(1, -1, 0), 1e-5);
    CHECK_VECTOR_NEAR(hits[0].translation_remaining, vec(3, -3, 0), 1e-5);
    CHECK_NEAR(hits[0].hit.time_of_impact, sqrt(2), 1e-5);
    CHECK_VECTOR_NEAR(hits[0].hit.witness1, vec(1, 0, 0), 1e-5);
    CHECK_VECTOR_NEAR(hits[0].hit.witness2, vec(0, -HEIGHT / 2, 0), 1e-5);
    CHECK_VECTOR_NEAR(hits[0].hit.normal1, vec(0, 1, 0), 1e-5);
    CHECK_VECTOR_NEAR(hits[0].hit.normal2, vec(0, -1, 0), 1e-5);
    CHECK(hits[0].hit.status == RX(SHAPE_CAST_CONVERGED) && SAME_HANDLE(hits[1].collider, wall));
    CHECK_VECTOR_NEAR(hits[1].hit.normal1, vec(-1, 0, 0), 1e-5);
    CHECK_FAILS(kcc(Collisions)(walker.controller, hits, 1), RX(BUFFER_TOO_SMALL), "capacity");

    move_by(&walker, -1, 1, 0);
    CHECK(kcc(Collisions)(walker.controller, NULL, 0) == 0);
    free_walker(&walker);
}

typedef struct Veto {
    Walker *walker;
    Collider collider;
    int calls;
    Rx(Status) edit, write;
} Veto;

static Rx(Bool) RAPIER_CALL all_but_one(void *data, const Read *read, Collider collider) {
    Veto *veto = data;
    CHECK(rx(ReadCollider_IsEnabled)(read, collider));
    veto->calls++;
    veto->edit = kcc(SetSlide)(veto->walker->controller, 0);
    veto->write = rx(SetGravity)(collider.world, ZERO);
    return !SAME_HANDLE(collider, veto->collider);
}

static void options_choose_what_blocks_it_and_what_it_pushes(void) {
    Walker walker = new_walker(VARIANTS[0]);
    add_ground(&walker);
    rx(Collider_SetSensor)(add_block(&walker, 1, 2, 0, 3), 1);
    Veto veto = {.walker = &walker, .collider = add_block(&walker, 3, 4, 0, 3)};
    Body crate = add_cube(walker.world, 5.5, 0.5);
    move_by(&walker, 9, 0, 0);
    CHECK_NEAR(x_of(&walker), 1 - RADIUS - OFFSET, 1e-4);

    walker.options.filter.flags = RX(QUERY_EXCLUDE_SENSORS);
    walker.options.predicate = all_but_one;
    walker.options.userData = &veto;
    move_by(&walker, 9, 0, 0);
    CHECK_NEAR(x_of(&walker), 5 - RADIUS - OFFSET, 1e-4);
    CHECK(veto.calls == 3 && veto.edit == RX(WORLD_BUSY) && veto.write == RX(WORLD_BUSY));

    veto.collider = collider_of(crate);
    kcc(SolveCharacterCollisionImpulses)(walker.controller, walker.shape, 1, 1, &walker.options);
    CHECK(velocity_of(crate).x == 0 && veto.calls == 4 && veto.write == RX(WORLD_BUSY));
    kcc(SolveCharacterCollisionImpulses)(walker.controller, walker.shape, 1, 1, NULL);
    CHECK(velocity_of(crate).x > 1);
    rx(RemoveCollider)(collider_of(crate), 0);
    CHECK(kcc(SolveCharacterCollisionImpulses)(walker.controller, walker.shape, 1, 1, NULL) == RX(OK));
    free_walker(&walker);
}

static void a_fresh_controller_gives_the_same_bits_on_a_moving_platform(Walker *walker) {
    BodyDesc desc = rx(KinematicVelocityBasedRigidBodyDesc)();
    desc.linvel = scaled(walker, 1, -2, 0);
    add_body(walker->world, desc, ZERO, block(walker, -3, 3, -1, 0));
    for (int step = 0; step < 10; step++) {
        run(walker->world, 1);
        Walker fresh = *walker;
        fresh.controller = rx(NewKinematicCharacterController)();
        kcc(SetOffset)(fresh.controller, kcc(Offset)(walker->controller));
        CHECK_SAME_BITS(Vector, walk(&fresh, 1).translation, walk(walker, 1).translation);
        rx(FreeKinematicCharacterController)(fresh.controller);
    }
}

static void bad_arguments_are_named_and_change_nothing(void) {
    Walker walker = new_walker(VARIANTS[0]);
    Controller *controller = walker.controller;
    Shape *shape = walker.shape, *endless = rx(HalfspaceSharedShape)(vec(0, 1, 0));
    CHECK(kcc(SolveCharacterCollisionImpulses)(controller, shape, 1, 1, NULL) == RX(OK));
    add_ground(&walker);
    walk(&walker, 0);
#define REFUSED(call, part) CHECK_FAILS(call, RX(INVALID_ARGUMENT), part)
    REFUSED(kcc(SetUp)(controller, ZERO), "up");
    REFUSED(kcc(SetUp)(controller, vec(NAN, 1, 0)), "up");
    REFUSED(kcc(SetOffset)(controller, absolute(0)), "offset.value");
    REFUSED(kcc(SetOffset)(controller, (Length){1, 2}), "offset.relative");
    REFUSED(kcc(SetSlide)(controller, 2), "enabled");
    REFUSED(kcc(SetSlopes)(controller, 1, NAN), "min_slide_angle");
    REFUSED(kcc(SetAutostep)(controller, 1, absolute(1), absolute(-1), 1), "min_width.value");
    REFUSED(kcc(SetSnapToGround)(controller, 1, absolute(INFINITY)), "distance.value");
    REFUSED(kcc(SetNormalNudgeFactor)(controller, -1), "value");
    REFUSED(kcc(MoveShape)(walker.world, NULL, controller, 0, shape, walker.pose, ZERO), "dt");
    REFUSED(kcc(MoveShape)(walker.world, NULL, controller, 1, shape, at(NAN, 0, 0), ZERO), "pose");
    REFUSED(kcc(MoveShape)(walker.world, NULL, controller, 1, endless, walker.pose, ZERO), "shape");
    REFUSED(move_by(&walker, 1e30, 0, 0), "desired_translation");
    REFUSED(kcc(SolveCharacterCollisionImpulses)(controller, shape, 1, -1, NULL), "mass");
    walker.options.filter.flags = 64;
    REFUSED(walk(&walker, 0), "options.filter.flags");
    CHECK(kcc(Settings)(controller).max_slope_climb_angle < 1 && !kcc(Autostep)(controller).enabled);
    CHECK(kcc(Collisions)(controller, NULL, 0) == 1);

    rx(FreeWorld)(walker.world);
    CHECK_FAILS(kcc(SolveCharacterCollisionImpulses)(controller, shape, 1, 1, NULL), RX(INVALID_HANDLE),
                "freed");
    walker.world = NULL;
    free_walker(&walker);
    rx(FreeSharedShape)(endless);
    CHECK_FAILS(kcc(Up)(controller), RX(INVALID_HANDLE), "controller");
    CHECK_FAILS(kcc(Up)(NULL), RX(NULL_POINTER), "controller");
    CHECK(rx(FreeKinematicCharacterController)(NULL) == RX(OK));
}

int main(void) {
    RUN(settings_start_at_their_defaults_and_read_back);
    RUN_VARIANTS(up_may_point_anywhere);
    RUN_VARIANTS(without_sliding_a_move_ends_at_its_first_hit);
    RUN_VARIANTS(the_nudge_widens_the_gap_to_a_wall_without_shaking);
    RUN(a_compound_shape_is_a_character_too);
    RUN(collisions_list_each_hit_in_order);
    RUN(options_choose_what_blocks_it_and_what_it_pushes);
    RUN_VARIANTS(a_fresh_controller_gives_the_same_bits_on_a_moving_platform);
    RUN(bad_arguments_are_named_and_change_nothing);
}
