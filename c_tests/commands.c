/* Deferred commands and batches. */
#include "observer_log.h"
#include "pair_filter.h"
#include "system_threads.h"

/* A command's place in line, which it checks when it runs. */
typedef struct Ticket {
    struct Line *line;
    int place;
} Ticket;

typedef struct Line {
    Ticket tickets[64];
    int deferred, ran;
} Line;

static void RAPIER_CALL take_turn(void *data, World *world) {
    Ticket *ticket = data;
    CHECK(ticket->line->ran++ == ticket->place);
    CHECK(rx(SetGravity)(world, rx(Gravity)(world)) == RX(OK));
}

static void join(Line *line, const Read *read) {
    CHECK(line->deferred < (int)COUNT(line->tickets));
    Ticket *ticket = &line->tickets[line->deferred];
    *ticket = (Ticket){line, line->deferred++};
    int ran = line->ran;
    CHECK(rx(Defer)(read, take_turn, ticket) == RX(OK) && line->ran == ran);
}

#define CHECK_RAN(line, count) CHECK((line).deferred == (count) && (line).ran == (count))

static int32_t RAPIER_CALL join_from_filter(void *line, const Read *read, Collider a, Collider b, Body body_a,
                                            Body body_b) {
    (void)a, (void)b, (void)body_a, (void)body_b;
    join(line, read);
    return 1;
}

static void RAPIER_CALL join_from_properties(void *line, const Read *read, Collider a, Collider b,
                                             Rx(ContactModification) * contact) {
    (void)a, (void)b, (void)contact;
    join(line, read);
}

static void RAPIER_CALL join_from_contacts(void *line, const Read *read, Collider a, Collider b,
                                           Context *context) {
    (void)a, (void)b, (void)context;
    join(line, read);
}

static void each_hook_can_defer(void) {
    Line line;
    const Hooks hooks[] = {{.user_data = &line, .filter_contact_pair = join_from_filter},
                           {.user_data = &line, .filter_intersection_pair = join_from_filter},
                           {.user_data = &line, .modify_solver_contacts = join_from_properties},
                           {.user_data = &line, .modify_solver_contacts_context = join_from_contacts}};
    for (size_t i = 0; i < COUNT(hooks); i++) {
        Resting scene = cube_on_floor();
        add_parentless(scene.world, 0, 1, marker());
        rx(Collider_SetActiveHooks)(scene.cube, RX(FILTER_CONTACT_PAIRS) | RX(FILTER_INTERSECTION_PAIR) |
                                                    RX(MODIFY_SOLVER_CONTACTS));
        line = (Line){0};
        rx(DetectCollisions)(scene.world, &hooks[i], NULL);
        CHECK_RAN(line, 1);
        rx(Step)(scene.world, &hooks[i], NULL);
        CHECK_RAN(line, 2);
        run(scene.world, 1);
        CHECK_RAN(line, 2);
        rx(FreeWorld)(scene.world);
    }
}

static void RAPIER_CALL join_from_collision(void *line, const Read *read, const Rx(CollisionEvent) * event,
                                            const Rx(ContactPoint) * contacts, size_t count) {
    (void)event, (void)contacts, (void)count;
    join(line, read);
}

static void RAPIER_CALL join_from_force(void *line, const Read *read, const Rx(ContactForceEvent) * event) {
    (void)event;
    join(line, read);
}

static void event_callbacks_can_defer(void) {
    Resting scene = cube_on_floor();
    rx(Collider_SetActiveEvents)(scene.cube, RX(COLLISION_EVENTS) | RX(CONTACT_FORCE_EVENTS));
    Line line = {0};
    Events *events = rx(NewEventCollector)();
    rx(EventCollector_SetCallbacks)(events,
                                    &(Rx(EventCallbacks)){&line, join_from_collision, join_from_force});
    rx(Step)(scene.world, NULL, events);
    CHECK_RAN(line, 2);
    rx(FreeEventCollector)(events);
    rx(FreeWorld)(scene.world);
}

static uint32_t RAPIER_CALL always_call_back(void *line, const Object *a, const Object *b,
                                             uint32_t *actions) {
    (void)line, (void)a, (void)b, (void)actions;
    return RX(PAIR_CALLBACK);
}

static uint32_t RAPIER_CALL join_from_found(void *line, const Read *read, uint64_t pair, const Object *a,
                                            const Object *b, uint32_t *actions) {
    (void)pair, (void)a, (void)b, (void)actions;
    join(line, read);
    return RX(PAIR_NOTIFY);
}

static void RAPIER_CALL join_from_lost(void *line, const Read *read, uint64_t pair, const Object *a,
                                       const Object *b, Rx(Bool) removed) {
    (void)pair, (void)a, (void)b, (void)removed;
    join(line, read);
}

static void pair_callbacks_can_defer(void) {
    Resting scene = cube_on_floor();
    Line line = {0};
    Rx(PairFiltering) filtering = {&line, always_call_back, join_from_found, join_from_lost, NULL};
    rx(SetPairFiltering)(scene.world, &filtering);
    run(scene.world, 1);
    CHECK_RAN(line, 1);
    rx(RemoveRigidBody)(scene.body, 1);
    run(scene.world, 1);
    CHECK_RAN(line, 2);
    rx(FreeWorld)(scene.world);
}

static Observer listen(World *world, Selector selector, Rx(ObserverCallback) callback, void *data) {
    ObserverDesc desc = logged(NULL, 'a', selector);
    desc.callback = callback;
    desc.userData = data;
    return rx(InsertObserver)(world, &desc);
}

static void RAPIER_CALL join_from_observer(void *line, const Read *read, const Event *event) {
    (void)event;
    join(line, read);
}

static void observer_callbacks_can_defer_from_any_call(void) {
    World *world = weightless_world();
    Line line = {0};
    Body body = add_mover(world, 0);
    Region zone = rx(BallRegion)(ZERO, 2);
    Observer observer = listen(world, within(&zone), join_from_observer, &line);
    CHECK_RAN(line, 1);
    rx(RigidBody_SetLinvel)(body, vec(180, 0, 0), 1);
    run(world, 1);
    CHECK_RAN(line, 2);
    put_body(body, 0);
    CHECK_RAN(line, 3);
    rx(RemoveRigidBody)(body, 1);
    CHECK_RAN(line, 4);
    add_marker(world, 0);
    CHECK_RAN(line, 5);
    rx(RemoveObserver)(observer);
    CHECK_RAN(line, 6);
    rx(FreeWorld)(world);
}

static void RAPIER_CALL add_one(void *line, World *world) {
    int deferred = ((Line *)line)->deferred;
    add_marker(world, 0);
    /* The observer has heard already, but its command waits behind the earlier ones. */
    CHECK(((Line *)line)->deferred == deferred + 1 && ((Line *)line)->ran == 0);
}

static void RAPIER_CALL add_one_then_join(void *line, const Read *read, const Event *event) {
    if (event->collider.index == 0)
        CHECK(rx(Defer)(read, add_one, line) == RX(OK));
    join(line, read);
}

static void commands_caused_by_commands_go_to_the_back_of_the_line(void) {
    World *world = weightless_world();
    Line line = {0};
    for (int i = 0; i < 3; i++)
        add_marker(world, 0);
    listen(world, everything(), add_one_then_join, &line);
    CHECK_RAN(line, 4);
    rx(FreeWorld)(world);
}

/* A command to defer at the next event. */
typedef struct Errand {
    Rx(Command) command;
    void *data;
} Errand;

static void RAPIER_CALL send_errand(void *data, const Read *read, const Event *event) {
    (void)event;
    Errand *errand = data;
    if (errand->command)
        CHECK(rx(Defer)(read, errand->command, errand->data) == RX(OK));
    errand->command = NULL;
}

static void RAPIER_CALL remove_the_observer(void *unused, World *world) {
    (void)unused;
    Observer observer;
    CHECK(rx(ObserverHandles)(world, &observer, 1) == 1 && rx(RemoveObserver)(observer) == RX(OK));
}

static void an_observer_can_have_itself_removed(void) {
    World *world = weightless_world();
    add_marker(world, 0);
    Errand errand = {remove_the_observer, NULL};
    listen(world, everything(), send_errand, &errand);
    CHECK(rx(ObserverHandles)(world, NULL, 0) == 0);
    rx(FreeWorld)(world);
}

static void *read_from_outside(void *world) {
    rx(ColliderCount)(world);
    CHECK(rx(LastStatus)() == RX(WORLD_BUSY));
    return NULL;
}

static void RAPIER_CALL try_the_limits(void *runs, World *world) {
    Collider collider = add_marker(world, 50);
    CHECK(rx(Collider_Translation)(collider).x == 50);
    CHECK(rx(CastRayToi)(world, NULL, vec(45, 0, 0), vec(1, 0, 0), 10, 1).found);
    CHECK(rx(RemoveCollider)(collider, 1) == RX(OK));
    join_thread(start_thread(read_from_outside, world));
    CHECK(rx(Step)(world, NULL, NULL) == RX(WORLD_BUSY));
    CHECK(rx(DetectCollisions)(world, NULL, NULL) == RX(WORLD_BUSY));
    CHECK(rx(FreeWorld)(world) == RX(WORLD_BUSY));
    ++*(int *)runs;
}

static void a_command_may_write_but_not_step_and_leaves_the_status_alone(void) {
    World *world = rx(NewWorld)();
    Body body = add_mover(world, 0);
    int runs = 0;
    CHECK(rx(Batch)(world, try_the_limits, &runs) == RX(OK) && runs == 1);
    CHECK(rx(LastStatus)() == RX(OK) && !*rx(LastError)());
    Errand errand = {try_the_limits, &runs};
    listen(world, tagged(1), send_errand, &errand);
    CHECK(rx(RigidBody_SetTags)(body, 1) == RX(OK) && runs == 2);
    CHECK(rx(LastStatus)() == RX(OK) && !*rx(LastError)());
    CHECK(place_of(body).y == 0);
    run(world, 1);
    rx(FreeWorld)(world);
}

/* Each event defers `idlers` commands that do nothing, and one that causes another event. */
typedef struct Runaway {
    Collider collider;
    long idlers, accepted, ran, refused;
} Runaway;

static void RAPIER_CALL idle(void *data, World *world) {
    (void)world;
    ((Runaway *)data)->ran++;
}

static void RAPIER_CALL toggle(void *data, World *world) {
    Runaway *runaway = data;
    idle(data, world);
    CHECK(rx(Collider_SetTags)(runaway->collider, !rx(Collider_Tags)(runaway->collider)) == RX(OK));
}

static void RAPIER_CALL run_away(void *data, const Read *read, const Event *event) {
    (void)event;
    Runaway *runaway = data;
    for (long i = 0; i <= runaway->idlers; i++) {
        Rx(Status) status = rx(Defer)(read, i < runaway->idlers ? idle : toggle, data);
        CHECK(status == RX(OK) || status == RX(INVALID_ARGUMENT));
        ++*(status == RX(OK) ? &runaway->accepted : &runaway->refused);
    }
}

static void commands_may_cause_a_million_more_in_each_outer_call(void) {
    World *world = weightless_world();
    Runaway runaway = {.collider = add_marker(world, 0)};
    listen(world, tagged(1), run_away, &runaway);
    for (int call = 0; call < 2; call++) {
        runaway = (Runaway){.collider = runaway.collider, .idlers = 999};
        CHECK(rx(Collider_SetTags)(runaway.collider, !rx(Collider_Tags)(runaway.collider)) == RX(OK));
        /* The first thousand come from the outer call itself. */
        CHECK(runaway.accepted == 1000 + 1000000 && runaway.ran == runaway.accepted);
        CHECK(runaway.refused == 1000);
    }
    rx(FreeWorld)(world);
}

static void RAPIER_CALL never(void *unused, World *world) {
    (void)unused, (void)world;
    FAIL("a refused command ran");
}

static Rx(Bool) RAPIER_CALL fail_to_defer(void *calls, const Read *read, Collider collider) {
    CHECK(rx(Defer)(read, never, NULL) == RX(UNSUPPORTED));
    CHECK(rx(Batch)(collider.world, never, NULL) == RX(WORLD_BUSY));
    ++*(int *)calls;
    return 1;
}

static void RAPIER_CALL query_with_deferring_callbacks(void *calls, World *world) {
    Selector selector = everything();
    selector.options.predicate = fail_to_defer;
    selector.options.userData = calls;
    CHECK(rx(SelectEach)(world, &selector, fail_to_defer, calls) == RX(OK));
    CHECK(rx(CastRayToi)(world, &selector.options, vec(-5, 0, 0), vec(1, 0, 0), 10, 1).found);
}

static void RAPIER_CALL query_from_observer(void *calls, const Read *read, const Event *event) {
    (void)read;
    query_with_deferring_callbacks(calls, event->observer.world);
}

static void predicates_and_visitors_cannot_defer(void) {
    World *world = weightless_world();
    add_marker(world, 0);
    int calls = 0;
    query_with_deferring_callbacks(&calls, world);
    CHECK(calls == 3);
    rx(Batch)(world, query_with_deferring_callbacks, &calls);
    CHECK(calls == 6);
    Observer observer = listen(world, everything(), query_from_observer, &calls);
    CHECK(calls == 9);
    rx(Observer_SetCallbacks)(observer, NULL, NULL, fail_to_defer, &calls);
    CHECK(calls == 10);
    rx(FreeWorld)(world);
}

static void RAPIER_CALL misuse_the_context(void *kept, const Read *read, const Event *event) {
    CHECK(rx(Defer)(read, NULL, NULL) == RX(NULL_POINTER) && strstr(rx(LastError)(), "command"));
    CHECK(rx(Batch)(event->observer.world, never, NULL) == RX(WORLD_BUSY));
    *(const Read **)kept = read;
}

static void bad_arguments_run_nothing(void) {
    World *world = weightless_world();
    add_marker(world, 0);
    const Read *expired = NULL;
    listen(world, everything(), misuse_the_context, &expired);
    CHECK_FAILS(rx(Defer)(expired, never, NULL), RX(INVALID_HANDLE), "context");
    CHECK_FAILS(rx(Defer)(NULL, never, NULL), RX(NULL_POINTER), "context");
    CHECK_FAILS(rx(Batch)(world, NULL, NULL), RX(NULL_POINTER), "command");
    CHECK_FAILS(rx(Batch)(NULL, never, NULL), RX(NULL_POINTER), "world");
    run(world, 1);
    rx(FreeWorld)(world);
    CHECK_FAILS(rx(Batch)(world, never, NULL), RX(INVALID_HANDLE), "world");
}

/* Observer a watches tag 1 and user data. Colliders 0 and 1 begin as its members, and 2 and 3 do not. */
typedef struct Watched {
    World *world;
    Collider colliders[4];
    Observer observer;
    Log log;
} Watched;

static void watch(Watched *scene) {
    *scene = (Watched){.world = weightless_world()};
    for (int i = 0; i < 4; i++) {
        scene->colliders[i] = add_marker(scene->world, 5 * i);
        rx(Collider_SetTags)(scene->colliders[i], i < 2);
    }
    scene->observer = observe_with(scene->world, &scene->log, 'a', tagged(1), RX(OBSERVE_USER_DATA));
    CHECK_LOG(scene->log, "a+0 a+1");
}

static void check_batch(Rx(Command) command, const char *events) {
    Watched scene;
    watch(&scene);
    rx(Batch)(scene.world, command, &scene);
    CHECK_LOG(scene.log, events);
    rx(FreeWorld)(scene.world);
}

static void RAPIER_CALL change_and_change_back(void *data, World *world) {
    Watched *scene = data;
    rx(Collider_SetTags)(scene->colliders[0], 0);
    rx(Collider_SetTags)(scene->colliders[0], 1);
    rx(Collider_SetUserData)(scene->colliders[1], number(5));
    rx(Collider_SetUserData)(scene->colliders[1], number(0));
    rx(Collider_SetTags)(scene->colliders[2], 1);
    rx(Collider_SetTags)(scene->colliders[2], 0);
    Collider passing = add_marker(world, 0);
    rx(Collider_SetTags)(passing, 1);
    CHECK(rx(RemoveCollider)(passing, 1) == RX(OK));
}

static void RAPIER_CALL swap_members(void *data, World *world) {
    Watched *scene = data;
    for (int i = 3; i >= 0; i--)
        rx(Collider_SetTags)(scene->colliders[i], i >= 2);
    /* A refused call loses none of the changes before it. */
    CHECK(rx(Collider_SetFriction)(scene->colliders[0], -1) == RX(INVALID_ARGUMENT));
    Selector selector = tagged(1);
    CHECK(rx(Collider_Matches)(scene->colliders[3], &selector) && rx(Select)(world, &selector, NULL, 0) == 2);
    CHECK_LOG(scene->log, "");
}

static void a_batch_reports_net_changes_at_its_end(void) {
    check_batch(change_and_change_back, "");
    check_batch(swap_members, "a-0 a-1 a+2 a+3");
}

static void RAPIER_CALL nest(void *data, World *world) {
    Watched *scene = data;
    CHECK(rx(Batch)(world, swap_members, scene) == RX(OK));
    CHECK_LOG(scene->log, "");
    rx(Collider_SetTags)(scene->colliders[0], 1);
}

static void only_the_outermost_batch_settles(void) {
    check_batch(nest, "a-1 a+2 a+3");
}

static void RAPIER_CALL replace_a_member(void *data, World *world) {
    Watched *scene = data;
    rx(Collider_SetTags)(scene->colliders[0], 0);
    rx(Collider_SetUserData)(scene->colliders[1], number(5));
    rx(RemoveCollider)(scene->colliders[1], 1);
    CHECK_LOG(scene->log, "a!1");
    /* An index has it under the value that it started with. */
    CHECK(scene->log.events[0].userData.low == 0);
    rx(Collider_SetTags)(add_marker(world, 0), 1);
    CHECK_LOG(scene->log, "");
}

static void the_stops_for_a_removal_come_at_once_in_a_batch(void) {
    check_batch(replace_a_member, "a-0 a+1");
}

static void RAPIER_CALL replace_the_observer(void *data, World *world) {
    Watched *scene = data;
    rx(Collider_SetTags)(scene->colliders[2], 1);
    rx(RemoveObserver)(scene->observer);
    CHECK_LOG(scene->log, "a-0 a-1");
    observe(world, &scene->log, 'b', tagged(1));
    rx(Collider_SetTags)(scene->colliders[0], 0);
    CHECK_LOG(scene->log, "");
}

static void an_observer_inserted_in_a_batch_starts_at_its_end(void) {
    check_batch(replace_the_observer, "b+1 b+2");
}

static void RAPIER_CALL swap_in_a_batch(void *data, World *world) {
    Watched *scene = data;
    CHECK(rx(Batch)(world, swap_members, scene) == RX(OK));
    CHECK_LOG(scene->log, "a-0 a-1 a+2 a+3");
    rx(Collider_SetTags)(scene->colliders[0], 1);
}

static void a_deferred_command_can_run_a_batch(void) {
    Watched scene;
    watch(&scene);
    Errand errand = {swap_in_a_batch, &scene};
    listen(scene.world, everything(), send_errand, &errand);
    CHECK_LOG(scene.log, "a+0");
    rx(FreeWorld)(scene.world);
}

static void RAPIER_CALL remove_and_add(void *line, World *world) {
    Collider collider;
    rx(ColliderHandles)(world, &collider, 1);
    rx(RemoveCollider)(collider, 1);
    add_marker(world, 0);
    CHECK(((Line *)line)->deferred == 2 && ((Line *)line)->ran == 1);
}

static void commands_deferred_in_a_batch_wait_for_its_end(void) {
    World *world = weightless_world();
    Line line = {0};
    add_marker(world, 0);
    listen(world, everything(), join_from_observer, &line);
    rx(Batch)(world, remove_and_add, &line);
    CHECK_RAN(line, 3);
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(each_hook_can_defer);
    RUN(event_callbacks_can_defer);
    RUN(pair_callbacks_can_defer);
    RUN(observer_callbacks_can_defer_from_any_call);
    RUN(commands_caused_by_commands_go_to_the_back_of_the_line);
    RUN(an_observer_can_have_itself_removed);
    RUN(a_command_may_write_but_not_step_and_leaves_the_status_alone);
    RUN(commands_may_cause_a_million_more_in_each_outer_call);
    RUN(predicates_and_visitors_cannot_defer);
    RUN(bad_arguments_run_nothing);
    RUN(a_batch_reports_net_changes_at_its_end);
    RUN(only_the_outermost_batch_settles);
    RUN(the_stops_for_a_removal_come_at_once_in_a_batch);
    RUN(an_observer_inserted_in_a_batch_starts_at_its_end);
    RUN(a_deferred_command_can_run_a_batch);
    RUN(commands_deferred_in_a_batch_wait_for_its_end);
    return 0;
}
