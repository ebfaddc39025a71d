/* What an observer looks at: its selector, anchors, targets, slack and predicate, and refused input. */
#include "observer_log.h"

static void the_query_filter_follows_sensors_groups_and_body_types(void) {
    World *world = weightless_world();
    Log log = {0};
    Body body = add_cube(world, 0, 0);
    Collider collider = collider_of(body);
    Selector selector = everything();
    selector.options.filter.flags = RX(QUERY_EXCLUDE_SENSORS) | RX(QUERY_EXCLUDE_FIXED);
    selector.options.filter.use_groups = 1;
    selector.options.filter.groups.filter = 1;
    observe(world, &log, 'a', selector);
    CHECK_LOG(log, "a+0");
    rx(Collider_SetSensor)(collider, 1);
    rx(Collider_SetSensor)(collider, 0);
    CHECK_LOG(log, "a-0 a+0");
    rx(Collider_SetCollisionGroups)(collider, groups(2, ~0u, 0));
    rx(Collider_SetCollisionGroups)(collider, groups(3, ~0u, 0));
    CHECK_LOG(log, "a-0 a+0");
    rx(RigidBody_SetBodyType)(body, RX(FIXED), 1);
    rx(RigidBody_SetBodyType)(body, RX(DYNAMIC), 1);
    CHECK_LOG(log, "a-0 a+0");
    rx(FreeWorld)(world);
}

static void the_selector_is_copied_and_its_shapes_are_retained(void) {
    World *world = weightless_world();
    Log log = {0};
    Collider collider = add_marker(world, 9);
    Rx(SharedShape) *shape = rx(BallSharedShape)(2);
    Rx(Plane) left_half = {vec(1, 0, 0), 0};
    Region regions[] = {rx(ShapeRegion)(shape, at(0, 0, 0)),
                        rx(FrustumRegion)((Rx(PlaneView)){&left_half, 1})};
    Rx(Range) zero = {RX(FIELD_USER_DATA), 0, 0};
    Collider target = collider;
    ObserverDesc desc = logged(&log, 'a', ranging(&zero));
    desc.selector.regions = (Rx(RegionView)){regions, 2};
    desc.targets = (Rx(ColliderHandleView)){&target, 1};
    rx(InsertObserver)(world, &desc);

    rx(FreeSharedShape)(shape);
    memset(regions, 0xff, sizeof regions);
    memset(&left_half, 0xff, sizeof left_half);
    memset(&zero, 0xff, sizeof zero);
    memset(&target, 0xff, sizeof target);
    put(collider, -2);
    put(collider, 1);
    put(collider, -3);
    CHECK_LOG(log, "a+0 a-0");
    rx(FreeWorld)(world);
}

static void a_new_selector_reports_only_the_difference(void) {
    World *world = weightless_world();
    Log log = {0};
    Collider first = add_marker(world, 0);
    add_marker(world, 5);
    add_marker(world, 10);
    Region zone = rx(BallRegion)(vec(7.5, 0, 0), 3);
    Selector selector = within(&zone);
    Observer observer = observe(world, &log, 'a', selector);
    CHECK_LOG(log, "a+1 a+2");
    rx(Observer_SetSelector)(observer, &selector);
    CHECK_LOG(log, "");
    zone.a.x = 2.5;
    rx(Observer_SetSelector)(observer, &selector);
    CHECK_LOG(log, "a-2 a+0");
    put(first, 10);
    put(first, 0);
    CHECK_LOG(log, "a-0 a+0");
    rx(Observer_SetSelector)(observer, NULL);
    CHECK_LOG(log, "a+2");
    rx(FreeWorld)(world);
}

static void an_anchored_region_follows_its_body(void) {
    World *world = weightless_world();
    Log log = {0};
    add_marker(world, 5);
    add_marker(world, -5);
    BodyDesc desc = rx(KinematicVelocityBasedRigidBodyDesc)();
    Region ahead = rx(BallRegion)(vec(5, 0, 0), 1);
    ahead.anchor = rx(InsertRigidBody)(world, &desc);
    observe(world, &log, 'a', within(&ahead));
    ahead.anchorRotates = 0;
    observe(world, &log, 'b', within(&ahead));
    CHECK_LOG(log, "a+0 b+0");
    rx(RigidBody_SetRotation)(ahead.anchor, rotation_z(3.14), 1);
    CHECK_LOG(log, "a-0 a+1");
    rx(RigidBody_SetLinvel)(ahead.anchor, vec(-10, 0, 0), 1);
    run(world, 60);
    CHECK_LOG(log, "a-1 b-0 b+1");
    rx(FreeWorld)(world);
}

static void an_observer_whose_anchor_is_removed_matches_nothing(void) {
    const uint32_t roles[] = {RX(ROLE_ALL), RX(ROLE_ANY), RX(ROLE_NONE)};
    for (size_t i = 0; i < COUNT(roles); i++) {
        World *world = weightless_world();
        Log log = {0};
        double x = roles[i] == RX(ROLE_NONE) ? 9 : 0;
        add_marker(world, x);
        Region zone = rx(BallRegion)(ZERO, 2);
        zone.anchor = add_mover(world, 0);
        zone.role = roles[i];
        Observer observer = observe(world, &log, 'a', within(&zone));
        CHECK_LOG(log, x ? "a+0" : "a+0 a+1");
        rx(RemoveRigidBody)(zone.anchor, 1);
        CHECK_LOG(log, x ? "a-0" : "a!1 a-0");
        CHECK(add_mover(world, 0).index == zone.anchor.index);
        add_marker(world, x);
        run(world, 1);
        rx(Observer_Refresh)(observer);
        CHECK_LOG(log, "");
        rx(Observer_SetSelector)(observer, NULL);
        CHECK_LOG(log, "a+0 a+1 a+2");
        rx(FreeWorld)(world);
    }
}

static void only_targets_can_match_and_removed_ones_are_ignored(void) {
    World *world = weightless_world();
    Log log = {0};
    Collider a = add_marker(world, 0), b = add_marker(world, 0), c = add_marker(world, 0);
    Collider targets[] = {c, a, c};
    ObserverDesc desc = logged(&log, 'a', not_tagged(1));
    desc.targets = (Rx(ColliderHandleView)){targets, COUNT(targets)};
    Observer observer = rx(InsertObserver)(world, &desc);
    CHECK_LOG(log, "a+0 a+2");
    rx(RemoveCollider)(a, 1);
    CHECK(add_marker(world, 0).index == a.index);
    CHECK_LOG(log, "a!0");
    rx(Collider_SetTags)(b, 2);
    rx(Collider_SetTags)(c, 1);
    CHECK_LOG(log, "a-2");
    rx(Observer_SetSelector)(observer, NULL);
    CHECK_LOG(log, "a+2");
    /* With no target left, it does not turn to all colliders. */
    rx(RemoveCollider)(c, 1);
    add_marker(world, 0);
    rx(Observer_Refresh)(observer);
    CHECK_LOG(log, "a!2");
    /* Nor does one whose targets were gone before it came. */
    CHECK(member_count(rx(InsertObserver)(world, &desc)) == 0);
    rx(FreeWorld)(world);
}

static void removed_exclusions_are_ignored(void) {
    World *world = weightless_world();
    Log log = {0};
    Selector selector = everything();
    Collider collider = selector.options.filter.exclude_collider = add_marker(world, 0);
    Body body = selector.options.filter.exclude_rigid_body = add_mover(world, 0);
    add_marker(world, 0);
    observe(world, &log, 'a', selector);
    CHECK_LOG(log, "a+2");
    rx(RemoveCollider)(collider, 1);
    CHECK_LOG(log, "");
    CHECK(add_marker(world, 0).index == collider.index);
    CHECK_LOG(log, "a+0");
    rx(RemoveRigidBody)(body, 0);
    CHECK_LOG(log, "a+1");
    CHECK(add_mover(world, 0).index == body.index);
    CHECK_LOG(log, "a+3");
    observe(world, &log, 'b', selector);
    CHECK_LOG(log, "b+0 b+1 b+2 b+3");
    rx(FreeWorld)(world);
}

static Observer observe_with_slack(World *world, Log *log, Region region, uint32_t flags) {
    ObserverDesc desc = logged(log, 'a', within(&region));
    desc.slack = 1;
    desc.flags = flags;
    return rx(InsertObserver)(world, &desc);
}

/* Each region ends at x = 2, so a marker touches it up to 2.5, and with the slack up to 3.5. */
static void slack_keeps_a_member_of_a_box_or_ball_for_longer(void) {
    const Region regions[] = {rx(BallRegion)(ZERO, 2), rx(AabbRegion)(vec(-2, -2, -2), vec(2, 2, 2))};
    for (unsigned variant = 0; variant < 8; variant++) {
        World *world = weightless_world();
        Log log = {0};
        Body body = add_mover(world, 2.6);
        Region region = regions[variant & 1];
        region.role = variant & 2 ? RX(ROLE_ANY) : RX(ROLE_ALL);
        Observer observer = observe_with_slack(world, &log, region, variant & 4 ? RX(OBSERVE_BODIES) : 0);
        const struct {
            double x;
            const char *events;
        } path[] = {{2.6, ""}, {2.4, "a+0"}, {3.4, ""}, {-3.4, ""}, {3.6, "a-0"}, {2.6, ""}};
        for (size_t i = 0; i < COUNT(path); i++) {
            put_body(body, path[i].x);
            run(world, 1);
            rx(Observer_Refresh)(observer);
            CHECK_LOG(log, path[i].events);
        }
        rx(FreeWorld)(world);
    }
}

static void slack_leaves_other_regions_alone(void) {
    Rx(SharedShape) *shape = rx(BallSharedShape)(2);
    Rx(Plane) plane = {vec(1, 0, 0), 2};
    Region regions[] = {rx(ShapeRegion)(shape, at(0, 0, 0)), rx(RayRegion)(ZERO, vec(1, 0, 0), 2),
                        rx(FrustumRegion)((Rx(PlaneView)){&plane, 1}), rx(BallRegion)(vec(5, 0, 0), 2)};
    regions[3].role = RX(ROLE_NONE);
    for (size_t i = 0; i < COUNT(regions); i++) {
        World *world = weightless_world();
        Log log = {0};
        Collider collider = add_marker(world, 0);
        observe_with_slack(world, &log, regions[i], 0);
        put(collider, 2.4);
        CHECK_LOG(log, "a+0");
        put(collider, 2.6);
        CHECK_LOG(log, "a-0");
        rx(FreeWorld)(world);
    }
    rx(FreeSharedShape)(shape);
}

typedef struct Judge {
    Rx(Bool) answer;
    int calls;
} Judge;

static Rx(Bool) RAPIER_CALL ask(void *data, const Read *read, Collider collider) {
    Judge *judge = data;
    CHECK(rx(ReadCollider_Contains)(read, collider) && rx(Collider_Contains)(collider));
    CHECK(rx(Collider_SetTags)(collider, 1) == RX(WORLD_BUSY));
    judge->calls++;
    return judge->answer;
}

static Selector judged(Selector selector, Judge *judge) {
    selector.options.predicate = ask;
    selector.options.userData = judge;
    return selector;
}

static void a_predicate_runs_again_when_its_collider_or_parent_changes(void) {
    World *world = weightless_world();
    Log log = {0};
    Judge judge = {0, 0};
    Body body = add_cube(world, 0, 0);
    Collider collider = collider_of(body);
    observe(world, &log, 'a', judged(everything(), &judge));
#define CHECK_ASKS_AGAIN(call)                                                                               \
    judge.answer = !judge.answer;                                                                            \
    call;                                                                                                    \
    CHECK_LOG(log, judge.answer ? "a+0" : "a-0")
    CHECK_ASKS_AGAIN(rx(Collider_SetFriction)(collider, 2));
    CHECK_ASKS_AGAIN(rx(Collider_SetRestitution)(collider, 1));
    CHECK_ASKS_AGAIN(rx(Collider_SetDensity)(collider, 2));
    CHECK_ASKS_AGAIN(rx(Collider_SetUserData)(collider, number(1)));
    CHECK_ASKS_AGAIN(rx(Collider_SetFilterData)(collider, (Rx(FilterData)){1, 0, 0, 0}));
    CHECK_ASKS_AGAIN(rx(Collider_SetSurfaceVelocity)(collider, vec(1, 0, 0)));
    CHECK_ASKS_AGAIN(rx(Collider_SetActiveEvents)(collider, RX(COLLISION_EVENTS)));
    CHECK_ASKS_AGAIN(rx(RigidBody_SetGravityScale)(body, 2, 0));
    CHECK_ASKS_AGAIN(rx(RigidBody_SetLinearDamping)(body, 1));
    CHECK_ASKS_AGAIN(rx(RigidBody_SetDominanceGroup)(body, 1));
    CHECK_ASKS_AGAIN(rx(RigidBody_AddForce)(body, vec(1, 0, 0), 1));
    CHECK_ASKS_AGAIN(rx(RigidBody_SetLinvel)(body, vec(5, 0, 0), 1));
    CHECK_ASKS_AGAIN(put_body(body, 1));
    CHECK_ASKS_AGAIN(run(world, 1));
    CHECK_ASKS_AGAIN(run(world, 1));
#undef CHECK_ASKS_AGAIN
    rx(FreeWorld)(world);
}

static void refreshing_notices_what_else_a_predicate_depends_on(void) {
    World *world = weightless_world();
    Log log = {0};
    Judge judge = {1, 0};
    add_marker(world, 0);
    Observer observer = observe(world, &log, 'a', judged(everything(), &judge));
    CHECK_LOG(log, "a+0");
    for (int round = 0; round < 2; round++) {
        judge.answer = !judge.answer;
        run(world, 2);
        CHECK_LOG(log, "");
        rx(Observer_Refresh)(observer);
        CHECK_LOG(log, judge.answer ? "a+0" : "a-0");
    }
    rx(FreeWorld)(world);
}

static void new_callbacks_hear_the_difference(void) {
    World *world = weightless_world();
    Log old_log = {0}, new_log = {0};
    Judge refusing = {0, 0};
    add_marker(world, 0);
    Observer observer = observe(world, &old_log, 'a', everything());
    rx(Observer_SetCallbacks)(observer, write_down, &new_log, NULL, NULL);
    CHECK_LOG(new_log, "");
    rx(Observer_SetCallbacks)(observer, write_down, &new_log, ask, &refusing);
    CHECK_LOG(new_log, "a-0");
    rx(Observer_SetCallbacks)(observer, NULL, NULL, NULL, NULL);
    CHECK(rx(ObserverEvents)(world, NULL, 0) == 1 && member_count(observer) == 1);
    CHECK_LOG(new_log, "");
    CHECK_LOG(old_log, "a+0");
    rx(FreeWorld)(world);
}

/* Every observer has a member, so one that looked again would call its predicate. */
static void a_change_tests_only_the_observers_that_it_can_affect(void) {
    enum { ZONES = 20 };
    World *world = weightless_world();
    Judge judges[ZONES + 1];
    for (int i = 0; i <= ZONES; i++) {
        Region zone = rx(BallRegion)(vec(10 * i, 0, 0), 2);
        rx(Collider_SetTags)(add_marker(world, 10 * i), 1);
        judges[i] = (Judge){1, 0};
        observe(world, NULL, 'a', judged(i < ZONES ? within(&zone) : tagged(1), &judges[i]));
        CHECK(judges[i].calls == (i < ZONES ? 1 : ZONES + 1));
        judges[i].calls = 0;
    }
    Body body = add_mover(world, 30);
    rx(RigidBody_SetTags)(body, 2);
    rx(RigidBody_SetLinvel)(body, vec(1, 0, 0), 1);
    run(world, 3);
    rx(RemoveRigidBody)(body, 1);
    for (int i = 0; i <= ZONES; i++)
        CHECK((judges[i].calls > 0) == (i == 3));
    rx(FreeWorld)(world);
}

static void a_world_without_observers_keeps_no_record_of_changes(void) {
    World *world = weightless_world();
    Log log = {0};
    Judge judge = {1, 0};
    rx(RemoveObserver)(observe(world, NULL, 'a', judged(everything(), &judge)));
    Body body = add_mover(world, 0);
    rx(RemoveCollider)(attach_marker(body, 1), 1);
    rx(Collider_SetUserData)(collider_of(body), number(1));
    run(world, 2);
    CHECK(judge.calls == 0 && rx(ObserverEvents)(world, NULL, 0) == 0);
    observe_with(world, &log, 'b', judged(everything(), &judge), RX(OBSERVE_USER_DATA));
    CHECK_LOG(log, "b+0");
    CHECK(judge.calls == 1);
    rx(FreeWorld)(world);
}

static void lists_fit_the_kind_of_subject_and_the_buffer(void) {
    World *world = weightless_world();
    Body first = add_mover(world, 0), body = RX(INVALID_RIGID_BODY_HANDLE);
    add_mover(world, 5);
    Observer of_colliders = observe(world, NULL, 'a', everything()), observer = RX(INVALID_OBSERVER_HANDLE);
    Observer of_bodies = observe_with(world, NULL, 'b', everything(), RX(OBSERVE_BODIES));
    CHECK_FAILS(rx(Observer_RigidBodies)(of_colliders, NULL, 0), RX(INVALID_ARGUMENT), "handle");
    CHECK_FAILS(rx(Observer_Colliders)(of_bodies, NULL, 0), RX(INVALID_ARGUMENT), "handle");

    Collider collider = RX(INVALID_COLLIDER_HANDLE);
    Event event = {.key = 9};
    CHECK_FAILS(CHECK(rx(Observer_Colliders)(of_colliders, &collider, 1) == 2), RX(BUFFER_TOO_SMALL), "");
    CHECK_FAILS(CHECK(rx(Observer_RigidBodies)(of_bodies, &body, 1) == 2), RX(BUFFER_TOO_SMALL), "");
    CHECK_FAILS(CHECK(rx(ObserverHandles)(world, &observer, 1) == 2), RX(BUFFER_TOO_SMALL), "");
    CHECK_FAILS(CHECK(rx(ObserverEvents)(world, &event, 1) == 4), RX(BUFFER_TOO_SMALL), "");
    CHECK(!collider.world && !body.world && !observer.world && event.key == 9);
    rx(RemoveRigidBody)(first, 1);
    CHECK(rx(Observer_Colliders)(of_colliders, &collider, 1) == 1 && collider.index == 1);
    rx(FreeWorld)(world);
}

static void a_bad_description_inserts_nothing(void) {
    World *world = weightless_world(), *other = weightless_world();
    Log log = {0};
    Collider foreign = add_marker(other, 0);
    add_marker(world, 0);
    const ObserverDesc good = logged(&log, 'a', everything());
    ObserverDesc desc;
    Observer result;
#define CHECK_REFUSED(change, status, part)                                                                  \
    desc = good;                                                                                             \
    desc.change;                                                                                             \
    CHECK_FAILS(result = rx(InsertObserver)(world, &desc), status, part);                                    \
    CHECK(SAME_HANDLE(result, RX(INVALID_OBSERVER_HANDLE)))
    CHECK_REFUSED(slack = -1, RX(INVALID_ARGUMENT), "slack");
    CHECK_REFUSED(slack = NAN, RX(INVALID_ARGUMENT), "slack");
    CHECK_REFUSED(flags = 4, RX(INVALID_ARGUMENT), "flags");
    CHECK_REFUSED(targets.count = 1, RX(NULL_POINTER), "targets");
    CHECK_REFUSED(targets = ((Rx(ColliderHandleView)){&foreign, 1}), RX(INVALID_HANDLE), "targets");
    CHECK_REFUSED(selector.regions.count = 1, RX(NULL_POINTER), "regions");
    CHECK_REFUSED(selector.includeDisabled = 2, RX(INVALID_ARGUMENT), "includeDisabled");
#undef CHECK_REFUSED
    CHECK_FAILS(rx(InsertObserver)(world, NULL), RX(NULL_POINTER), "desc");
    CHECK_FAILS(rx(InsertObserver)(NULL, &good), RX(NULL_POINTER), "world");
    CHECK(rx(ObserverHandles)(world, NULL, 0) == 0);
    CHECK_LOG(log, "");
    rx(FreeWorld)(other);
    rx(FreeWorld)(world);
}

static void a_bad_selector_or_edit_leaves_the_observer_as_it_was(void) {
    World *world = weightless_world();
    Log log = {0};
    Judge judge = {1, 0}, refusing = {0, 0};
    Region zone = rx(BallRegion)(ZERO, 2), negative = rx(BallRegion)(ZERO, -1), adrift = zone;
    adrift.anchor = add_mover(world, 0);
    rx(RemoveRigidBody)(adrift.anchor, 1);
    Collider collider = add_marker(world, 0);
    Observer observer = observe(world, &log, 'a', judged(within(&zone), &judge));
    CHECK_LOG(log, "a+0");
    Rx(Range) backwards = {RX(FIELD_SPEED), 2, 1};
    const struct {
        Selector selector;
        Rx(Status) status;
        const char *part;
    } cases[] = {{within(&negative), RX(INVALID_ARGUMENT), "extent"},
                 {within(&adrift), RX(INVALID_HANDLE), "anchor"},
                 {ranging(&backwards), RX(INVALID_ARGUMENT), "ranges"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        Selector bad = judged(cases[i].selector, &refusing);
        CHECK_FAILS(rx(Observer_SetSelector)(observer, &bad), cases[i].status, cases[i].part);
        CHECK_FAILS(observe(world, &log, 'b', bad), cases[i].status, cases[i].part);
    }
    CHECK_FAILS(rx(Collider_SetFriction)(collider, -1), RX(INVALID_ARGUMENT), "value");
    run(world, 1);
    CHECK(judge.calls == 1 && rx(ObserverHandles)(world, NULL, 0) == 1);
    put(collider, 9);
    put(collider, 0);
    CHECK_LOG(log, "a-0 a+0");
    CHECK(refusing.calls == 0);
    rx(FreeWorld)(world);
}

static void check_unusable(Observer observer) {
    CHECK_FAILS(rx(RemoveObserver)(observer), RX(INVALID_HANDLE), "handle");
    CHECK_FAILS(rx(Observer_SetSelector)(observer, NULL), RX(INVALID_HANDLE), "handle");
    CHECK_FAILS(rx(Observer_SetCallbacks)(observer, NULL, NULL, NULL, NULL), RX(INVALID_HANDLE), "handle");
    CHECK_FAILS(rx(Observer_Refresh)(observer), RX(INVALID_HANDLE), "handle");
    CHECK_FAILS(rx(Observer_Colliders)(observer, NULL, 0), RX(INVALID_HANDLE), "handle");
    CHECK_FAILS(rx(Observer_RigidBodies)(observer, NULL, 0), RX(INVALID_HANDLE), "handle");
}

static void a_stale_handle_never_names_a_newer_observer(void) {
    World *world = weightless_world();
    Log log = {0};
    Collider collider = add_marker(world, 0);
    Observer stale = observe(world, &log, 'a', tagged(1));
    rx(RemoveObserver)(stale);
    Observer fresh = observe(world, &log, 'b', tagged(1));
    CHECK(fresh.index == stale.index);
    check_unusable(stale);
    CHECK_FAILS(rx(Observer_Refresh)(RX(INVALID_OBSERVER_HANDLE)), RX(NULL_POINTER), "");
    rx(Collider_SetTags)(collider, 1);
    CHECK_LOG(log, "b+0");
    rx(FreeWorld)(world);
    CHECK_FAILS(rx(Observer_Refresh)(fresh), RX(INVALID_HANDLE), "");
}

int main(void) {
    RUN(the_query_filter_follows_sensors_groups_and_body_types);
    RUN(the_selector_is_copied_and_its_shapes_are_retained);
    RUN(a_new_selector_reports_only_the_difference);
    RUN(an_anchored_region_follows_its_body);
    RUN(an_observer_whose_anchor_is_removed_matches_nothing);
    RUN(only_targets_can_match_and_removed_ones_are_ignored);
    RUN(removed_exclusions_are_ignored);
    RUN(slack_keeps_a_member_of_a_box_or_ball_for_longer);
    RUN(slack_leaves_other_regions_alone);
    RUN(a_predicate_runs_again_when_its_collider_or_parent_changes);
    RUN(refreshing_notices_what_else_a_predicate_depends_on);
    RUN(new_callbacks_hear_the_difference);
    RUN(a_change_tests_only_the_observers_that_it_can_affect);
    RUN(a_world_without_observers_keeps_no_record_of_changes);
    RUN(lists_fit_the_kind_of_subject_and_the_buffer);
    RUN(a_bad_description_inserts_nothing);
    RUN(a_bad_selector_or_edit_leaves_the_observer_as_it_was);
    RUN(a_stale_handle_never_names_a_newer_observer);
    return 0;
}
