/* Threads change neither the results nor where, and in what order, callbacks run. */
#include "stage.h"

enum { SIDE = DIM == 3 ? 15 : 225, LAYERS = 5, BODIES = 225 * LAYERS };

/* Only the thread that steps sets this. */
static _Thread_local int is_caller;
static uint64_t digest;
static size_t calls[4];

static void absorb(const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        digest = (digest ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3;
}

static void note_call(int kind, Collider a, Collider b) {
    CHECK(is_caller);
    uint32_t call[] = {(uint32_t)kind, a.index, b.index};
    absorb(call, sizeof call);
    calls[kind]++;
}

static int32_t RAPIER_CALL filter(void *data, const Read *read, Collider a, Collider b, Body p, Body q) {
    (void)data, (void)read, (void)p, (void)q;
    note_call(0, a, b);
    return 1;
}

static void RAPIER_CALL modify(void *data, const Read *read, Collider a, Collider b, Context *context) {
    (void)data, (void)read;
    note_call(1, a, b);
    rx(ContactModificationContext_SetTangentVelocity)(context, vec(1, 0, 0));
}

static void RAPIER_CALL collision(void *data, const Read *read, const Rx(CollisionEvent) * event,
                                  const Rx(ContactPoint) * contacts, size_t count) {
    (void)data, (void)read, (void)contacts;
    note_call(2, event->collider1, event->collider2);
    absorb(&count, sizeof count);
}

static void RAPIER_CALL force(void *data, const Read *read, const Rx(ContactForceEvent) * event) {
    (void)data, (void)read;
    note_call(3, event->collider1, event->collider2);
    absorb(&event->total_force, sizeof(Vector));
}

/* A heap that is one island, large enough to be shared among threads. */
static uint64_t digest_of_heap(size_t threads_at_first, size_t threads_later) {
    World *world = rx(NewWorld)();
    add_parentless(world, 0, 0, rx(HalfspaceColliderDesc)(vec(0, 1, 0)));
    static Body bodies[BODIES];
    for (int i = 0; i < BODIES; i++) {
        int layer = i / 225;
        ColliderDesc desc = i % 7 ? unit_cube() : rx(BallColliderDesc)(0.5);
        desc.activeHooks = i % 11 ? 0 : RX(FILTER_CONTACT_PAIRS) | RX(MODIFY_SOLVER_CONTACTS);
        desc.activeEvents = i % 5 ? 0 : RX(COLLISION_EVENTS) | RX(CONTACT_FORCE_EVENTS);
        Vector place =
            vec(1.05 * (i % SIDE) + 0.3 * layer, 0.5 + 1.01 * layer, 1.05 * (i % 225 / SIDE) + 0.3 * layer);
        bodies[i] = add_body(world, rx(DynamicRigidBodyDesc)(), place, desc);
    }
    Hooks hooks = {.filter_contact_pair = filter, .modify_solver_contacts_context = modify};
    Events *events = rx(NewEventCollector)();
    Rx(EventCallbacks) callbacks = {NULL, collision, force};
    rx(EventCollector_SetCallbacks)(events, &callbacks);

    digest = 0;
    rx(SetNumThreads)(world, threads_at_first);
    run_with(world, 15, &hooks, events);
    rx(SetNumThreads)(world, threads_later);
    run_with(world, 15, &hooks, events);
    for (int i = 0; i < BODIES; i++) {
        Pose pose = rx(RigidBody_Position)(bodies[i]);
        Vector velocity = velocity_of(bodies[i]);
        absorb(&pose, sizeof pose);
        absorb(&velocity, sizeof velocity);
    }
    rx(FreeEventCollector)(events);
    rx(FreeWorld)(world);
    return digest;
}

static void any_thread_count_gives_the_same_bits_and_callbacks(void) {
    is_caller = 1;
    uint64_t alone = digest_of_heap(1, 1);
    CHECK(calls[0] && calls[1] && calls[2] && calls[3]);
    CHECK(digest_of_heap(2, 2) == alone);
    CHECK(digest_of_heap(4, 4) == alone);
    CHECK(digest_of_heap(3, 1) == alone);
}

static void a_world_has_threads_only_on_request(void) {
    Resting scene = cube_on_floor();
    rx(SetNumThreads)(scene.world, 3);
    CHECK(rx(NumThreads)(scene.world) == THREADS_GIVEN(3));
    rx(SetNumThreads)(scene.world, 0);
    CHECK(rx(NumThreads)(scene.world) >= 1);
    rx(ClearThreadPool)(scene.world);
    CHECK(rx(NumThreads)(scene.world) == 0);
    run_until_asleep(scene.body, NULL, NULL);
    rx(FreeWorld)(scene.world);
}

int main(void) {
    RUN(any_thread_count_gives_the_same_bits_and_callbacks);
    RUN(a_world_has_threads_only_on_request);
    return 0;
}
