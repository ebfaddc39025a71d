/* A character among things that stand still: floors, seams, walls, slopes, stairs and ledges. */
#include "walker.h"

/* Walks to and fro, checking that each step is whole and level. */
static void check_level_walk(Walker *walker, double stride, int steps_each_way, int turns) {
    double sideways = DIM == 3 ? stride / 8 : 0;
    for (int step = 0; step < steps_each_way * turns; step++) {
        double sign = step / steps_each_way % 2 ? -1 : 1;
        Movement moved =
            move_by(walker, sign * stride, -walker->gravity * walker->dt * walker->dt, sign * sideways);
        CHECK_VECTOR_NEAR(moved.translation, scaled(walker, sign * stride, 0, sign * sideways),
                          5e-5 * walker->scale);
        CHECK_NEAR(feet_of(walker), OFFSET, 5e-5);
        CHECK(moved.grounded && !moved.is_sliding_down_slope);
    }
}

static void it_neither_hops_nor_sticks_on_a_flat_floor_whatever_the_tuning(void) {
    for (int tuning = 0; tuning < 16; tuning++) {
        Walker walker = new_walker((Variant){CAPSULE, 1, 30});
        rx(FreeSharedShape)(walker.shape);
        walker.shape = capsule(0.35, HEIGHT);
        walker.gravity = 30;
        BodyDesc floor = tuning & 1 ? rx(KinematicPositionBasedRigidBodyDesc)() : rx(FixedRigidBodyDesc)();
        add_body(walker.world, floor, vec(0, -0.5, 0), rx(CuboidColliderDesc)(vec(15, 0.5, 15)));
        kcc(SetSnapToGround)(walker.controller, tuning >> 1 & 1, absolute(0.3));
        kcc(SetAutostep)(walker.controller, tuning >> 2 & 1, absolute(0.3), absolute(0.2), 1);
        kcc(SetNormalNudgeFactor)(walker.controller, tuning & 8 ? (Real)0.05 : 0);
        put(&walker, -12, OFFSET);
        check_level_walk(&walker, 0.3, 80, 3);
        free_walker(&walker);
    }
}

static void a_floor_of_any_width_is_level(Walker *walker) {
    for (double half = 5; half <= 5000; half *= 10) {
        Collider floor = add_block(walker, -half, half, -1, 0);
        put(walker, 0.7 * half, OFFSET);
        check_level_walk(walker, 0.125, 8, 2);
        rx(RemoveCollider)(floor, 0);
    }
}

static void seams_between_flush_colliders_are_not_felt(Walker *walker) {
    for (int x = -2; x < 12; x++)
        add_block(walker, x, x + 1, -1, 0);
    set_autostep(walker, 0.3, 0.2, 1);
    check_level_walk(walker, 0.1, 30, 2);
    check_level_walk(walker, 3.3, 3, 2);
    kcc(SetSnapToGround)(walker->controller, 0, absolute(0));
    check_level_walk(walker, 0.37, 25, 2);
    put(walker, 0.68, OFFSET);
    check_level_walk(walker, 0.001, 30, 1);
}

static void seams_within_every_kind_of_ground_are_not_felt(void) {
    Sample grounds[8];
    for (size_t count = make_grounds(grounds); count-- > 0;) {
        for (Figure figure = CAPSULE; figure <= CYLINDER; figure++) {
            Walker walker = new_walker((Variant){figure, 1, 60});
            add_parentless(walker.world, 0, grounds[count].height, collider_for(grounds[count].shape));
            put(&walker, -2, OFFSET);
            check_level_walk(&walker, 0.25, 16, 2);
            free_walker(&walker);
        }
        rx(FreeSharedShape)(grounds[count].shape);
    }
}

static void a_fall_of_any_length_ends_at_the_offset_and_stays_there(Walker *walker) {
    add_block(walker, -5, 5, -0.01, 0);
    for (double height = 0.1; height < 200; height *= 10) {
        put(walker, 0, height);
        CHECK(!move_by(walker, 0, -height / 2, 0).grounded);
        CHECK(move_by(walker, 0, -1000, 0).grounded);
        CHECK_NEAR(feet_of(walker), OFFSET, 1e-4);
        walk(walker, 0);
        CHECK_VECTOR_NEAR(walk(walker, 0).translation, ZERO, 0);
    }
}

static void a_character_that_starts_in_the_floor_comes_straight_out(Walker *walker) {
    add_block(walker, -5, 0.1, -1, 0);
    add_block(walker, 0.1, 5, -1, 0);
    for (double depth = 0; depth < 0.2; depth += 0.06) {
        put(walker, 0, -depth);
        CHECK(walk(walker, 0).grounded);
        CHECK_VECTOR_NEAR(walker->last.translation, scaled(walker, 0, depth + OFFSET, 0),
                          1e-4 * walker->scale);
    }
}

static void a_jump_leaves_the_ground_and_slides_along_a_ceiling(Walker *walker) {
    add_ground(walker);
    add_block(walker, -5, 5, 2.5, 3);
    CHECK(!move_by(walker, 0, 0.02, 0).grounded);
    CHECK_NEAR(feet_of(walker), OFFSET + 0.02, 1e-5);
    CHECK(!move_by(walker, 1, 2, 0).grounded);
    CHECK_NEAR(x_of(walker), 1, 1e-4);
    CHECK_NEAR(feet_of(walker), 2.5 - HEIGHT - OFFSET, 1e-4);
}

static void it_slides_along_a_wall_of_flush_blocks(Walker *walker) {
    add_ground(walker);
    for (int y = 0; y < 8; y++)
        add_block(walker, 1, 1.05, y, y + 1);
    put(walker, 0, 6);
    while (!walker->last.grounded) {
        double before = feet_of(walker);
        move_by(walker, 5, -0.25, 0.125);
        CHECK_NEAR(x_of(walker), 1 - RADIUS - OFFSET, 1e-4);
        CHECK_NEAR(feet_of(walker), fmax(before - 0.25, OFFSET), 1e-4);
    }
    for (int step = 0; step < 10; step++)
        CHECK_VECTOR_NEAR(move_by(walker, 0.1, -0.1, 0.2).translation, scaled(walker, 0, 0, 0.2),
                          1e-4 * walker->scale);
}

static void it_comes_to_rest_in_a_narrowing_gap(Walker *walker) {
    add_ground(walker);
    add_slope(walker, 8, 160 * DEGREES);
    walk_for(walker, 4, 2);
    CHECK(x_of(walker) > 2 && x_of(walker) < 8 - HEIGHT / tan(20 * DEGREES));
    CHECK_VECTOR_NEAR(walk(walker, 4).translation, ZERO, 1e-4 * walker->scale);
    CHECK_NEAR(feet_of(walker), OFFSET, 1e-4);
    CHECK_NEAR(walk(walker, -4).translation.x / walker->scale, -4 * walker->dt, 1e-4);
}

static void it_keeps_its_speed_and_its_footing_up_and_down_a_slope(Walker *walker) {
    add_ground(walker);
    add_slope(walker, 1, 40 * DEGREES);
    for (double stride = 0.05; stride < 5; stride *= 4) {
        int steps = (int)ceil(3 / stride);
        for (int step = 0; step < 2 * steps; step++) {
            Movement moved = move_by(walker, step < steps ? stride : -stride, -0.003, 0);
            CHECK(moved.grounded && !moved.is_sliding_down_slope);
            CHECK_NEAR(fabs(moved.translation.x) / walker->scale, stride, 1e-4);
            CHECK(clearance_of(walker) < OFFSET / cos(40 * DEGREES) + 2e-4 &&
                  clearance_of(walker) > OFFSET - 2e-4);
            CHECK(step != steps - 1 || feet_of(walker) > 2 * tan(40 * DEGREES));
        }
        CHECK_NEAR(feet_of(walker), OFFSET, 1e-4);
    }
}

static void it_stands_still_on_a_gentle_slope_and_slips_on_a_slippery_one(Walker *walker) {
    double angle = 30 * DEGREES;
    add_slope(walker, 0, angle);
    put(walker, 0, 1);
    walk_for(walker, 0, 1);
    CHECK_NEAR(x_of(walker), 0, 0);
    CHECK(walker->last.grounded && !walker->last.is_sliding_down_slope);

    kcc(SetSlopes)(walker->controller, (Real)(45 * DEGREES), (Real)(20 * DEGREES));
    Movement moved = move_by(walker, 0, -0.2, 0);
    Vector downhill = scaled(walker, -0.2 * sin(angle) * cos(angle), -0.2 * sin(angle) * sin(angle), 0);
    CHECK_VECTOR_NEAR(moved.translation, downhill, 1e-4 * walker->scale);
    CHECK(moved.grounded && moved.is_sliding_down_slope);
}

static void a_steep_slope_cannot_be_climbed_and_is_slid_down(Walker *walker) {
    add_ground(walker);
    add_slope(walker, 1, 50 * DEGREES);
    for (int autostep = 0; autostep < 2; autostep++) {
        walk_for(walker, 5, 1);
        CHECK(x_of(walker) < 1 && walker->last.grounded && !walker->last.is_sliding_down_slope);
        CHECK_NEAR(feet_of(walker), OFFSET, 1e-4);
        set_autostep(walker, 0.4, 0.1, 1);
    }
    put(walker, 3, 4);
    CHECK(move_by(walker, 0, -2, 0).is_sliding_down_slope);
    walk_for(walker, 5, 1.5);
    CHECK_NEAR(feet_of(walker), OFFSET, 1e-4);

    kcc(SetSlopes)(walker->controller, (Real)(50 * DEGREES), (Real)(50 * DEGREES));
    walk_for(walker, 2, 1);
    CHECK(feet_of(walker) > 1.5);
}

static void it_climbs_and_descends_stairs_at_any_speed(Walker *walker) {
    add_ground(walker);
    for (int stair = 0; stair < 5; stair++)
        add_block(walker, 1 + 0.3 * stair, 20, 0.2 * stair, 0.2 * (stair + 1));
    walk_for(walker, 2, 1);
    CHECK_NEAR(feet_of(walker), OFFSET, 1e-4);

    set_autostep(walker, 0.25, 0.2, 1);
    const double strides[] = {0.02, 0.13, 0.5, 3};
    for (size_t i = 0; i < COUNT(strides); i++) {
        put(walker, 0.5, OFFSET);
        while (x_of(walker) < 2.6) {
            double before = feet_of(walker);
            Movement moved = move_by(walker, strides[i], -0.05, strides[i] / 4);
            CHECK(moved.grounded && !moved.is_sliding_down_slope);
            CHECK_NEAR(moved.translation.x / walker->scale, strides[i], 2e-4);
            CHECK(feet_of(walker) > before - 1e-4 && feet_of(walker) < 1 + OFFSET + 1e-4);
        }
        CHECK_NEAR(feet_of(walker), 1 + OFFSET, 1e-4);
        while (strides[i] < 0.3 && x_of(walker) > 0.5)
            CHECK(move_by(walker, -strides[i], -0.003, 0).grounded);
        CHECK(strides[i] > 0.3 || fabs(feet_of(walker) - OFFSET) < 1e-4);
    }
}

static int gets_onto(Walker *walker, double height, double stride) {
    Collider step = add_block(walker, 1, 9, 0, height);
    put(walker, 0.5, OFFSET);
    for (double asked = 0; asked < 1; asked += stride)
        move_by(walker, stride, -0.01, 0);
    rx(RemoveCollider)(step, 0);
    int is_up = feet_of(walker) > height / 2;
    CHECK_NEAR(feet_of(walker), OFFSET + is_up * height, 1e-4);
    return is_up;
}

static void a_step_needs_to_be_low_enough_and_to_have_room(Walker *walker) {
    add_ground(walker);
    for (double stride = 0.04; stride < 2; stride *= 5) {
        for (double limit = 0.2; limit < 0.6; limit += 0.3) {
            set_autostep(walker, limit, 0.2, 1);
            CHECK(gets_onto(walker, limit, stride) && !gets_onto(walker, limit + 0.01, stride));
        }
    }
    Collider wall = add_block(walker, 1.7, 9, 0, 3);
    set_autostep(walker, 0.5, 0.75, 1);
    CHECK(!gets_onto(walker, 0.4, 0.1));
    set_autostep(walker, 0.5, 0.65, 1);
    CHECK(gets_onto(walker, 0.4, 0.1));
    rx(RemoveCollider)(wall, 0);

    add_block(walker, -5, 9, HEIGHT + 0.45, 3);
    CHECK(gets_onto(walker, 0.4, 0.1) && !gets_onto(walker, 0.49, 0.1));
}

static void relative_lengths_follow_the_shape(Walker *walker) {
    add_ground(walker);
    Rx(CharacterLength) quarter = {0.25, 1}, fiftieth = {(Real)0.02, 1};
    kcc(SetAutostep)(walker->controller, 1, quarter, quarter, 1);
    CHECK(gets_onto(walker, HEIGHT / 4 - 0.01, 0.1) && !gets_onto(walker, HEIGHT / 4 + 0.01, 0.1));
    kcc(SetOffset)(walker->controller, fiftieth);
    walk(walker, 0);
    CHECK_NEAR(feet_of(walker), HEIGHT / 50, 1e-4);
}

static void a_bump_does_not_launch_a_fast_character_over_a_fence(Walker *walker) {
    add_ground(walker);
    ColliderDesc bump = block(walker, -0.5, 0.5, -0.5, 0.5);
    bump.position = (Pose){scaled(walker, 1, -0.6, 0), rotation_z(44 * DEGREES)};
    rx(InsertColliderWithoutParent)(walker->world, &bump);
    add_block(walker, 3, 3.1, 0, 0.5);
    CHECK(move_by(walker, 6, -0.01, 0).grounded);
    CHECK_NEAR(x_of(walker), 3 - RADIUS - OFFSET, 1e-4);
    CHECK_NEAR(feet_of(walker), OFFSET, 1e-4);
}

static void it_snaps_down_a_drop_only_within_the_distance(Walker *walker) {
    add_ground(walker);
    add_block(walker, -5, 0.5, 0, 0.3);
    const struct {
        int enabled;
        double distance, rise, feet;
    } cases[] = {{1, 0.31, 0, 0}, {1, 0.29, 0, 0.3}, {0, 0.31, 0, 0.3}, {1, 0.5, 0.01, 0.31}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        kcc(SetSnapToGround)(walker->controller, cases[i].enabled,
                             absolute(cases[i].distance * walker->scale));
        put(walker, 0, 0.3 + OFFSET);
        CHECK(move_by(walker, 1, cases[i].rise, 0).grounded == (cases[i].feet == 0));
        CHECK_NEAR(feet_of(walker), cases[i].feet + OFFSET, 1e-4);
    }
    CHECK(!move_by(walker, 0, -0.01, 0).grounded);
}

static uint32_t seed = 1;

static double random_in(double low, double high) {
    seed = seed * 1664525 + 1013904223;
    return low + (high - low) * (seed >> 8) / (1 << 24);
}

static void random_moves_among_clutter_never_overlap_it(Walker *walker) {
    add_ground(walker);
    for (int i = 0; i < 12; i++) {
        ColliderDesc desc =
            i % 3 ? rx(CuboidColliderDesc)(scaled(walker, random_in(0.05, 1), random_in(0.05, 1), 1))
                  : rx(BallColliderDesc)((Real)(random_in(0.1, 1) * walker->scale));
        Vector place = scaled(walker, random_in(-5, 5), random_in(-0.5, 2), random_in(-2, 2));
        desc.position = (Pose){place, rotation_z(random_in(0, 3))};
        rx(InsertColliderWithoutParent)(walker->world, &desc);
    }
    set_autostep(walker, 0.4, 0.1, 1);
    put(walker, 0, 4);
    for (int step = 0; step < 250; step++) {
        double size = pow(10, random_in(-2, 0.5));
        Vector from_middle = rx(VectorScale)(walker->pose.translation, (Real)(0.1 / walker->scale));
        double z = rx(VectorDot)(from_middle, vec(0, 0, 3));
        move_by(walker, size * (random_in(-1, 1) - from_middle.x), size * random_in(-1, 0.5),
                size * (random_in(-1, 1) - z));
        Rx(ShapeCastOptions) near = {0, (Real)(0.95 * OFFSET * walker->scale), 1, 1};
        CHECK(!rx(TryCastShape)(walker->world, NULL, walker->pose, vec(0, 1, 0), walker->shape, near).found);
    }
}

static void it_crosses_rough_terrain_at_full_speed(Walker *walker) {
    enum { SIDE = 21, COLUMNS = DIM == 3 ? SIDE : 1 };
    Real heights[SIDE * COLUMNS];
    for (size_t i = 0; i < COUNT(heights); i++)
        heights[i] = (Real)random_in(-0.3, 0);
    Shape *terrain = rx(HeightfieldSharedShape)((Rx(RealView)){heights, COUNT(heights)}, SIDE, COLUMNS,
                                                scaled(walker, 12, 1, 12));
    add_parentless(walker->world, 0, 0, collider_for(terrain));
    rx(FreeSharedShape)(terrain);
    for (double stride = 0.1; stride < 2; stride *= 4) {
        put(walker, -4, 1);
        move_by(walker, 0, -2, 0);
        while (x_of(walker) < 0) {
            Movement moved = move_by(walker, stride, -0.003, stride / 3);
            CHECK(moved.grounded && !moved.is_sliding_down_slope);
            moved.translation.y = 0;
            CHECK_VECTOR_NEAR(moved.translation, scaled(walker, stride, 0, stride / 3), 2e-4 * walker->scale);
            CHECK_NEAR(clearance_of(walker), 1.2 * OFFSET, 0.22 * OFFSET);
        }
    }
}

#if DIM == 3
static void it_rests_in_a_corner_of_any_angle_and_can_leave(Walker *walker) {
    add_ground(walker);
    for (double angle = 20 * DEGREES; angle < 80 * DEGREES; angle += 25 * DEGREES) {
        Collider walls[2];
        for (int side = 0; side < 2; side++) {
            ColliderDesc desc = block(walker, -1, 1, -3, 3);
            desc.position.rotation =
                r3RotationFromAxisAngle(vec(0, 1, 0), (Real)((side ? 1 : -1) * (90 * DEGREES - angle)));
            desc.position.translation =
                r3VectorAdd(scaled(walker, 3, 0, 0),
                            r3RotationTransformVector(desc.position.rotation, scaled(walker, 1, 0, 0)));
            walls[side] = rx(InsertColliderWithoutParent)(walker->world, &desc);
        }
        put(walker, 0, OFFSET);
        for (int step = 0; step < 30; step++)
            move_by(walker, 0.2, -0.01, 0.03);
        CHECK_VECTOR_NEAR(move_by(walker, 0.2, -0.01, 0.03).translation, ZERO, 1e-4 * walker->scale);
        CHECK_NEAR(walker->pose.translation.z / walker->scale, 0, 1e-3);
        CHECK_VECTOR_NEAR(move_by(walker, -0.2, -0.01, 0).translation, scaled(walker, -0.2, 0, 0),
                          1e-4 * walker->scale);
        rx(RemoveCollider)(walls[0], 0);
        rx(RemoveCollider)(walls[1], 0);
    }
}
#endif

int main(void) {
#if DIM == 3
    RUN_VARIANTS(it_rests_in_a_corner_of_any_angle_and_can_leave);
#endif
    RUN_VARIANTS(it_crosses_rough_terrain_at_full_speed);
    RUN(it_neither_hops_nor_sticks_on_a_flat_floor_whatever_the_tuning);
    RUN(seams_within_every_kind_of_ground_are_not_felt);
    RUN_VARIANTS(a_floor_of_any_width_is_level);
    RUN_VARIANTS(seams_between_flush_colliders_are_not_felt);
    RUN_VARIANTS(a_fall_of_any_length_ends_at_the_offset_and_stays_there);
    RUN_VARIANTS(a_character_that_starts_in_the_floor_comes_straight_out);
    RUN_VARIANTS(a_jump_leaves_the_ground_and_slides_along_a_ceiling);
    RUN_VARIANTS(it_slides_along_a_wall_of_flush_blocks);
    RUN_VARIANTS(it_comes_to_rest_in_a_narrowing_gap);
    RUN_VARIANTS(it_keeps_its_speed_and_its_footing_up_and_down_a_slope);
    RUN_VARIANTS(it_stands_still_on_a_gentle_slope_and_slips_on_a_slippery_one);
    RUN_VARIANTS(a_steep_slope_cannot_be_climbed_and_is_slid_down);
    RUN_VARIANTS(it_climbs_and_descends_stairs_at_any_speed);
    RUN_VARIANTS(a_step_needs_to_be_low_enough_and_to_have_room);
    RUN_VARIANTS(relative_lengths_follow_the_shape);
    RUN_VARIANTS(a_bump_does_not_launch_a_fast_character_over_a_fence);
    RUN_VARIANTS(it_snaps_down_a_drop_only_within_the_distance);
    RUN_VARIANTS(random_moves_among_clutter_never_overlap_it);
}
