/* Setting, reading and saving the joints' dynamics and unwrapped angles. */
#include "jointed.h"
#include "snapshot_bytes.h"

#define EACH_ANGLE for (uint32_t axis = DIM; axis < AXES; axis++)

typedef Rx(MultibodyJointHandle) Link;
typedef Rx(JointDynamics) Dynamics;

static const Dynamics SOME = {1, 2, 3, -4, 5}, NONE = {0, 0, 0, 0, 0};

/* After a first step, which takes the mount's degrees of freedom away. */
static Link new_link(JointDesc desc) {
    World *world = weightless_world();
    Body mount = add_mount(world);
    Link link = rx(InsertMultibodyJoint)(mount, add_weight(world, ZERO, 1, 1), &desc);
    run(world, 1);
    return link;
}

static Link link_in(World *world, Link link) {
    link.world = world;
    return link;
}

static void displace(Link link, double by) {
    rx(MultibodyJoint_ApplyDisplacements)(link, &(Real){(Real)by}, 1);
}

static JointDesc limited_hinge(double min, double max) {
    JointDesc desc = hinge_about_z();
    rx(JointDesc_SetLimits)(&desc, DIM, (Real)min, (Real)max);
    return desc;
}

static void each_free_axis_keeps_its_dynamics_and_its_force(void) {
    for (uint32_t axis = 0; axis < AXES; axis++) {
        Link link = new_link(rx(DefaultJointDesc)());
        rx(MultibodyJoint_SetForce)(link, axis, -6, 1);
        rx(MultibodyJoint_SetDynamics)(link, axis, SOME, 1);
        CHECK(rx(MultibodyJoint_Force)(link, axis) == -6);
        rx(MultibodyJoint_SetForce)(link, axis, 7, 1);
        JointDesc desc = rx(MultibodyJoint_Desc)(link);
        rx(JointDesc_SetLimits)(&desc, axis, -1, 1);
        desc.localFrame1.translation.x = 1, desc.enabled = 0;
        rx(MultibodyJoint_SetDesc)(link, &desc, 1);
        for (uint32_t other = 0; other < AXES; other++) {
            CHECK_SAME_BITS(Dynamics, rx(MultibodyJoint_Dynamics)(link, other), other == axis ? SOME : NONE);
            CHECK(rx(MultibodyJoint_Force)(link, other) == (other == axis ? 7 : 0));
        }
        rx(FreeWorld)(link.world);
    }
}

static void locked_axes_and_bad_values_are_refused(void) {
    Link link = new_link(hinge_about_z());
    const char *locked = "joint_axis must be a free axis, but 1 is locked";
    CHECK_FAILS(rx(MultibodyJoint_SetDynamics)(link, 1, SOME, 1), RX(INVALID_ARGUMENT), locked);
    CHECK_FAILS(rx(MultibodyJoint_SetForce)(link, 1, 1, 1), RX(INVALID_ARGUMENT), locked);
    CHECK_FAILS(rx(MultibodyJoint_Dynamics)(link, 1), RX(INVALID_ARGUMENT), locked);
    CHECK_FAILS(rx(MultibodyJoint_Force)(link, AXES), RX(INVALID_ARGUMENT), "joint_axis");
    CHECK_FAILS(rx(MultibodyJoint_SetForce)(link, DIM, INFINITY, 1), RX(INVALID_ARGUMENT), "value");
    Dynamics bad = SOME;
    bad.friction = -1;
    CHECK_FAILS(rx(MultibodyJoint_SetDynamics)(link, DIM, bad, 1), RX(INVALID_ARGUMENT), "value.friction");
    CHECK_SAME_BITS(Dynamics, rx(MultibodyJoint_Dynamics)(link, DIM), NONE);
    rx(FreeWorld)(link.world);
}

static void only_a_change_wakes_and_only_when_asked(void) {
    World *world = weightless_world();
    Body cube = add_cube(world, 0, 0);
    JointDesc desc = hinge_about_z();
    Link link = rx(InsertMultibodyJoint)(add_mount(world), cube, &desc);
    run_until_asleep(cube, NULL, NULL);
    rx(MultibodyJoint_SetDynamics)(link, DIM, SOME, 0);
    rx(MultibodyJoint_SetDynamics)(link, DIM, SOME, 1);
    rx(MultibodyJoint_SetForce)(link, DIM, 0, 1);
    CHECK(rx(RigidBody_IsSleeping)(cube));
    rx(MultibodyJoint_SetForce)(link, DIM, 1, 1);
    CHECK(!rx(RigidBody_IsSleeping)(cube));
    rx(FreeWorld)(world);
}

static void displacements_of_any_size_add_up(void) {
    const double displacements[] = {3, 3, TURN, -TURN / 2, 100, -250, 0.25};
    EACH_ANGLE {
        Link link = new_link(free_only_on(axis));
        double sum = 0;
        for (size_t i = 0; i < COUNT(displacements); i++) {
            displace(link, displacements[i]), sum += displacements[i];
            CHECK_NEAR(rx(MultibodyJoint_Position)(link, axis), sum, 1e-4);
        }
        run(link.world, 2);
        CHECK_NEAR(rx(MultibodyJoint_Position)(link, axis), sum, 1e-4);
        rx(FreeWorld)(link.world);
    }
}

static void teleports_and_new_frames_keep_the_nearest_turn(void) {
    Link link = new_link(hinge_about_z());
    displace(link, 20);
    rx(RigidBody_SetRotation)(rx(MultibodyJoint_Bodies)(link).body1, rotation_z(3), 1);
    JointDesc desc = rx(MultibodyJoint_Desc)(link);
    desc.localFrame1.rotation = rotation_z(2);
    rx(MultibodyJoint_SetDesc)(link, &desc, 1);
    CHECK_NEAR(rx(MultibodyJoint_Position)(link, DIM), 20, 1e-4);

    Body a = add_weight(link.world, ZERO, 1, 1), b = add_weight(link.world, ZERO, 1, 1);
    rx(RigidBody_SetRotation)(b, rotation_z(3), 1);
    Joint joint = join(a, b, hinge_about_z());
    rx(RigidBody_SetRotation)(b, rotation_z(3.5), 1);
    CHECK_NEAR(rx(ImpulseJoint_Position)(joint, DIM), 3.5, 1e-4);
    /* Turning both bodies, one after the other, adds no turn. */
    rx(RigidBody_SetRotation)(a, rotation_z(-3), 1), rx(RigidBody_SetRotation)(b, rotation_z(0.5), 1);
    CHECK_NEAR(rx(ImpulseJoint_Position)(joint, DIM), 3.5, 1e-4);
    rx(FreeWorld)(link.world);
}

static void only_a_range_narrower_than_a_turn_shifts_the_angle(void) {
    /* The range, and where an angle of zero goes. */
    const double cases[][3] = {{TURN - 1, TURN + 1, TURN},
                               {-14, -12, -2 * TURN},
                               {4, 5, TURN},
                               {1, 2, 0},
                               {-0.5, 5.5, 0},
                               {5, 12, 0},
                               {5, INFINITY, 0}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        World *world = weightless_world();
        Body mount = add_mount(world), body = add_weight(world, ZERO, 1, 1);
        JointDesc plain = hinge_about_z(), desc = limited_hinge(cases[i][0], cases[i][1]), off = desc;
        off.limitAxes = 0;
        Joint joints[] = {join(mount, body, desc), rx(InsertImpulseJointToWorld)(body, &desc),
                          join(mount, body, plain), join(mount, body, off)};
        CHECK_NEAR(rx(ImpulseJoint_Position)(joints[3], DIM), 0, 1e-5);
        rx(ImpulseJoint_SetLimits)(joints[2], DIM, (Real)cases[i][0], (Real)cases[i][1], 1);
        rx(ImpulseJoint_SetLimitAxes)(joints[3], 1 << DIM, 1);
        for (size_t j = 0; j < COUNT(joints); j++)
            CHECK_NEAR(rx(ImpulseJoint_Position)(joints[j], DIM), cases[i][2], 1e-5);

        Link links[] = {rx(InsertMultibodyJoint)(mount, body, &desc),
                        rx(InsertMultibodyJoint)(mount, add_weight(world, ZERO, 1, 1), &plain)};
        rx(MultibodyJoint_SetDesc)(links[1], &desc, 1);
        for (size_t j = 0; j < COUNT(links); j++)
            CHECK_NEAR(rx(MultibodyJoint_Position)(links[j], DIM), cases[i][2], 1e-5);
        rx(FreeWorld)(world);
    }
}

static void other_edits_leave_an_angle_outside_its_limits(void) {
    Link link = new_link(limited_hinge(-1, 1));
    displace(link, TURN);
    JointDesc desc = rx(MultibodyJoint_Desc)(link);
    rx(JointDesc_SetMotorVelocity)(&desc, DIM, 1, 1);
    rx(MultibodyJoint_SetDesc)(link, &desc, 1);
    CHECK_NEAR(rx(MultibodyJoint_Position)(link, DIM), TURN, 1e-5);
    rx(FreeWorld)(link.world);
}

static void wind_up(Link link) {
    rx(MultibodyJoint_SetDynamics)(link, DIM, SOME, 1);
    rx(MultibodyJoint_SetForce)(link, DIM, 6, 1);
    displace(link, -20);
}

static void check_wound_up(Link link) {
    CHECK_SAME_BITS(Dynamics, rx(MultibodyJoint_Dynamics)(link, DIM), SOME);
    CHECK(rx(MultibodyJoint_Force)(link, DIM) == 6);
    CHECK_NEAR(rx(MultibodyJoint_Position)(link, DIM), -20, 1e-4);
}

static void checkpoints_and_the_hash_have_dynamics_and_turns(void) {
    Link link = new_link(hinge_about_z());
    wind_up(link);
    uint64_t hash = rx(StateHash)(link.world);
    Rx(Checkpoint) *checkpoint = rx(NewCheckpoint)();
    rx(SaveCheckpoint)(link.world, checkpoint);
    JointDesc narrow = limited_hinge(-2, 2);
    for (int edit = 0; edit < 3; edit++) {
        if (edit == 0)
            rx(MultibodyJoint_SetDynamics)(link, DIM, NONE, 0);
        else if (edit == 1)
            rx(MultibodyJoint_SetForce)(link, DIM, 0, 0);
        else /* This changes the turn and no pose. */
            rx(MultibodyJoint_SetDesc)(link, &narrow, 0);
        CHECK(rx(StateHash)(link.world) != hash);
        rx(RestoreCheckpoint)(link.world, checkpoint);
        CHECK(rx(StateHash)(link.world) == hash);
        check_wound_up(link);
    }
    rx(FreeCheckpoint)(checkpoint), rx(FreeWorld)(link.world);
}

static void snapshots_have_them_and_add_no_damping(void) {
    for (int is_wound = 0; is_wound < 2; is_wound++) {
        Link link = new_link(hinge_about_z());
        if (is_wound)
            wind_up(link);
        Blob blob = snapshot_of(link.world);
        World *worlds[] = {world_of(blob), world_without_caches(blob)};
        CHECK(has_bytes(worlds[0], blob));
        for (int i = 0; i < 2; i++) {
            if (is_wound)
                check_wound_up(link_in(worlds[i], link));
            else
                CHECK_SAME_BITS(Dynamics, rx(MultibodyJoint_Dynamics)(link_in(worlds[i], link), DIM), NONE);
            CHECK(rx(StateHash)(worlds[i]) == rx(StateHash)(link.world));
            rx(FreeWorld)(worlds[i]);
        }
        free(blob.data), rx(FreeWorld)(link.world);
    }
}

static void remove_section(Blob *blob, const char *tag) {
    size_t start = section_offset(*blob, tag);
    if (!start)
        return;
    size_t size = 12 + (size_t)number_at(*blob, start - 8, 8), from = start - 12;
    memmove(blob->data + from, blob->data + from + size, blob->count - from - size);
    put_number(*blob, LOGICAL_LENGTH, 8, number_at(*blob, LOGICAL_LENGTH, 8) - size);
    blob->count -= size;
}

/* As version 0.1.0 would have written it, which had neither section. */
static World *through_the_first_release(World *world) {
    Blob blob = snapshot_of(world);
    remove_section(&blob, "DYNA"), remove_section(&blob, "TURN");
    put_number(blob, REVISION, 2, 3);
    mend(blob);
    World *copy = world_of(blob);
    free(blob.data);
    return copy;
}

static void the_first_release_damped_each_free_angular_axis(void) {
    for (uint8_t locked = 0; locked <= RX(JOINT_FIXED_AXES); locked++) {
        JointDesc desc = rx(DefaultJointDesc)();
        desc.lockedAxes = locked;
        Link link = new_link(desc), old = link_in(through_the_first_release(link.world), link);
        for (uint32_t axis = 0; axis < AXES; axis++) {
            Dynamics expected = {.damping = axis < DIM ? 0 : (Real)0.1};
            if (!(locked >> axis & 1))
                CHECK_SAME_BITS(Dynamics, rx(MultibodyJoint_Dynamics)(old, axis), expected);
        }
        rx(FreeWorld)(old.world), rx(FreeWorld)(link.world);
    }
}

static void the_first_release_wrapped_angles_about_the_middle_of_narrow_limits(void) {
    /* The range, and what that release gave for an angle of 4. */
    const double cases[][3] = {
        {-1, 5, 4}, {9, 11, 4 + TURN}, {-3, 1, 4 - TURN}, {0, 7, 4 - TURN}, {-INFINITY, INFINITY, 4 - TURN}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        JointDesc desc = limited_hinge(cases[i][0], cases[i][1]);
        World *world = weightless_world();
        Body mount = add_mount(world), body = add_weight(world, ZERO, 1, 1);
        Link link = rx(InsertMultibodyJoint)(mount, body, &desc);
        Real displacements[AXES + 1] = {[AXES] = 4};
        rx(MultibodyJoint_ApplyDisplacements)(link, displacements, AXES + 1);
        Joint joint = join(mount, body, desc);
        joint.world = through_the_first_release(world);
        CHECK_NEAR(rx(ImpulseJoint_Position)(joint, DIM), cases[i][2], 1e-5);
        CHECK_NEAR(rx(MultibodyJoint_Position)(link_in(joint.world, link), DIM), cases[i][2], 1e-5);
        rx(FreeWorld)(joint.world), rx(FreeWorld)(world);
    }
}

static void damaged_dynamics_and_turns_are_refused(void) {
    Link link = new_link(hinge_about_z());
    wind_up(link);
    Blob blob = snapshot_of(link.world);
    size_t dynamics = section_offset(blob, "DYNA") + 4, turns = section_offset(blob, "TURN") + 4;
    const struct {
        size_t offset;
        Real value;
        const char *reason;
    } changes[] = {{dynamics, 9, "are of no multibody joint"},
                   {dynamics + 4, 1, "are of a locked axis"},
                   {dynamics + 4 + DIM * 6 * sizeof(Real), -1, "armature must"},
                   {turns + 1, 9, "are of no joint"},
                   {turns + 5, INFINITY, "an angle must"}};
    for (size_t i = 0; i < COUNT(changes); i++) {
        Blob changed = blob_of(blob.data, blob.count);
        int is_slot = changes[i].offset == dynamics || changes[i].offset == turns + 1;
        if (is_slot)
            put_number(changed, changes[i].offset, 4, (uint64_t)changes[i].value);
        else
            memcpy(changed.data + changes[i].offset, &changes[i].value, sizeof(Real));
        mend(changed);
        CHECK_FAILS(world_of(changed), RX(INVALID_ARGUMENT), changes[i].reason);
        free(changed.data);
    }
    free(blob.data), rx(FreeWorld)(link.world);
}

int main(void) {
    RUN(each_free_axis_keeps_its_dynamics_and_its_force);
    RUN(locked_axes_and_bad_values_are_refused);
    RUN(only_a_change_wakes_and_only_when_asked);
    RUN(displacements_of_any_size_add_up);
    RUN(teleports_and_new_frames_keep_the_nearest_turn);
    RUN(only_a_range_narrower_than_a_turn_shifts_the_angle);
    RUN(other_edits_leave_an_angle_outside_its_limits);
    RUN(checkpoints_and_the_hash_have_dynamics_and_turns);
    RUN(snapshots_have_them_and_add_no_damping);
    RUN(the_first_release_damped_each_free_angular_axis);
    RUN(the_first_release_wrapped_angles_about_the_middle_of_narrow_limits);
    RUN(damaged_dynamics_and_turns_are_refused);
    return 0;
}
