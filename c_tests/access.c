/* Who may use a world, and when: callbacks, their contexts, and threads. */
#include "boundary.h"
#include "system_threads.h"

typedef struct Kept {
    World *world;
    const Rx(ReadContext) * read;
    Rx(ContactModificationContext) * contacts;
    int calls;
} Kept;

static void RAPIER_CALL try_everything(void *data, const Rx(ReadContext) * read, Collider first,
                                       Collider second, Rx(ContactModificationContext) * contacts) {
    Kept *kept = data;
    CHECK(rx(ReadCollider_Friction)(read, first) == 0.5 && rx(ReadRigidBodyCount)(read) == 2);
    CHECK(rx(ContactModificationContext_SolverContactCount)(contacts) == 1);
    /* Not inside CHECK_FAILS: a failure in a callback must not reach the handler. */
    CHECK(rx(Collider_SetFriction)(second, 1) == RX(WORLD_BUSY));
    CHECK_FAILS(rx(Collider_Friction)(first), RX(WORLD_BUSY), "Read");
    CHECK_FAILS(rx(Step)(kept->world, NULL, NULL), RX(WORLD_BUSY), "busy");
    CHECK_FAILS(rx(FreeWorld)(kept->world), RX(WORLD_BUSY), "busy");
    if (kept->calls++)
        CHECK_FAILS(rx(ReadRigidBodyCount)(kept->read), RX(INVALID_HANDLE), "during its callback");

    World *other = rx(NewWorld)();
    CHECK_FAILS(rx(ReadCollider_Friction)(read, new_ball(other)), RX(INVALID_HANDLE), "another world");
    CHECK(rx(Step)(other, NULL, NULL) == RX(OK) && rx(FreeWorld)(other) == RX(OK));
    kept->read = read;
    kept->contacts = contacts;
}

static void a_hook_reaches_its_world_only_through_contexts_that_end_with_it(void) {
    Kept kept = {two_balls(), NULL, NULL, 0};
    Rx(PhysicsHooks) hooks = {.user_data = &kept, .modify_solver_contacts_context = try_everything};
    rx(Step)(kept.world, &hooks, NULL);
    rx(Step)(kept.world, &hooks, NULL);
    CHECK(kept.calls == 2 && rx(LastStatus)() == RX(OK));
    CHECK_FAILS(rx(ReadRigidBodyCount)(kept.read), RX(INVALID_HANDLE), "during its callback");
    CHECK_FAILS(rx(ContactModificationContext_RemoveSolverContact)(kept.contacts, 0), RX(INVALID_HANDLE),
                "during its callback");
    CHECK_FAILS(rx(ReadRigidBodyCount)(NULL), RX(NULL_POINTER), "context is null");
    rx(FreeWorld)(kept.world);
}

static void RAPIER_CALL free_the_collector(void *events, const Rx(ReadContext) * read,
                                           const Rx(CollisionEvent) * event,
                                           const Rx(ContactPoint) * contacts, size_t count) {
    CHECK(rx(ReadCollider_Contains)(read, event->collider1) && count == 1 && contacts[0].distance < 0);
    CHECK(rx(EventCollector_CollisionEvents)(events, NULL, 0) == 1);
    CHECK(rx(FreeEventCollector)(events) == RX(OK));
}

static void an_event_callback_may_read_and_even_free_its_collector(void) {
    World *world = two_balls();
    Rx(EventCollector) *events = rx(NewEventCollector)();
    Rx(EventCallbacks) callbacks = {events, free_the_collector, NULL};
    rx(EventCollector_SetCallbacks)(events, &callbacks);
    rx(Step)(world, NULL, events);
    CHECK_FAILS(rx(EventCollector_Clear)(events), RX(INVALID_HANDLE), "freed");
    rx(FreeWorld)(world);
}

enum { THREADS = 6, ROUNDS = 20000 };

static void on_threads(void *(*work)(void *), void *data) {
    Thread threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        threads[i] = start_thread(work, data);
    for (int i = 0; i < THREADS; i++)
        join_thread(threads[i]);
}

static void *only_read(void *body) {
    CHECK(rx(LastStatus)() == RX(OK));
    for (int i = 0; i < ROUNDS; i++)
        CHECK(rx(RigidBody_GravityScale)(*(Body *)body) == 1);
    return NULL;
}

static void readers_never_hinder_each_other_and_each_has_its_own_status(void) {
    World *world = rx(NewWorld)();
    Body body = new_body(world);
    CHECK_FAILS(rx(TimeStep)(NULL), RX(NULL_POINTER), "null");
    on_threads(only_read, &body);
    CHECK(rx(LastStatus)() == RX(NULL_POINTER));
    rx(FreeWorld)(world);
}

static void *push_and_look(void *data) {
    Body body = *(Body *)data;
    for (int pushes = 0; pushes < ROUNDS;) {
        Rx(Status) status = rx(RigidBody_AddForce)(body, vec(1, 1, 0), 0);
        CHECK(status == RX(OK) || status == RX(WORLD_BUSY));
        pushes += status == RX(OK);
        Vector force = rx(RigidBody_UserForce)(body);
        CHECK(force.x == force.y);
    }
    return NULL;
}

static void a_write_happens_whole_or_is_busy(void) {
    World *world = rx(NewWorld)();
    Body body = new_body(world);
    on_threads(push_and_look, &body);
    CHECK(rx(RigidBody_UserForce)(body).x == THREADS * ROUNDS);
    rx(FreeWorld)(world);
}

static void *make_and_free_worlds(void *unused) {
    for (int i = 0; i < 300; i++) {
        World *world = two_balls();
        CHECK(rx(Step)(world, NULL, NULL) == RX(OK) && rx(RigidBodyCount)(world) == 2);
        CHECK(rx(FreeWorld)(world) == RX(OK));
        CHECK(rx(Step)(world, NULL, NULL) == RX(INVALID_HANDLE));
    }
    return unused;
}

static void threads_keep_worlds_of_their_own_without_meeting(void) {
    on_threads(make_and_free_worlds, NULL);
}

int main(void) {
    RUN(a_hook_reaches_its_world_only_through_contexts_that_end_with_it);
    RUN(an_event_callback_may_read_and_even_free_its_collector);
    RUN(readers_never_hinder_each_other_and_each_has_its_own_status);
    RUN(a_write_happens_whole_or_is_busy);
    RUN(threads_keep_worlds_of_their_own_without_meeting);
    return 0;
}
