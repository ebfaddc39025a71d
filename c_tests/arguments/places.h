/* Each kind of callback, and how to have the fixture run it. */
#ifndef ARGUMENTS_PLACES_H
#define ARGUMENTS_PLACES_H

#include "fixture.h"

/* What a callback may do with its world. */
typedef enum { NO_ACCESS, MAY_READ, MAY_WRITE, MAY_STEP } Access;

typedef struct {
    const char *name;
    void (*enter)(void);
    Access access;
} Place;

static const Place *awaited;
static void (*errand)(void);

/* Runs the errand, if this is the first time in the awaited place. */
static void arrive(const char *name, const Rx(ReadContext) * read, Rx(ContactModificationContext) * contact) {
    if (!awaited || strcmp(awaited->name, name))
        return;
    awaited = NULL;
    read_context = read, contact_context = contact;
    errand();
    read_context = NULL, contact_context = NULL;
}

static void visit(const Place *place, void (*work)(void)) {
    awaited = place, errand = work;
    place->enter();
    if (awaited)
        FAIL("the %s was never called", place->name);
}

typedef const Rx(ReadContext) * Read;
typedef const Rx(FilterObject) * Side;

/* The callbacks that serve several places are given the place's name as their data. */
static int32_t RAPIER_CALL on_pair(void *name, Read read, Collider a, Collider b, Body c, Body d) {
    (void)a, (void)b, (void)c, (void)d;
    arrive(name, read, NULL);
    return 1;
}

static void RAPIER_CALL on_contact(void *name, Read read, Collider a, Collider b,
                                   Rx(ContactModification) * c) {
    (void)a, (void)b, (void)c;
    arrive(name, read, NULL);
}

static void RAPIER_CALL on_manifold(void *name, Read read, Collider a, Collider b,
                                    Rx(ContactModificationContext) * contact) {
    (void)name, (void)a, (void)b;
    arrive("context hook", read, contact);
}

static void RAPIER_CALL on_collision(void *data, Read read, const Rx(CollisionEvent) * event,
                                     const Rx(ContactPoint) * points, size_t count) {
    (void)data, (void)event, (void)points, (void)count;
    arrive("collision event", read, NULL);
}

static void RAPIER_CALL on_force(void *data, Read read, const Rx(ContactForceEvent) * event) {
    (void)data, (void)event;
    arrive("force event", read, NULL);
}

static uint32_t RAPIER_CALL on_shade(void *data, Side a, Side b, uint32_t *actions) {
    (void)data, (void)a, (void)b, (void)actions;
    arrive("pair shader", NULL, NULL);
    return RX(PAIR_NOTIFY);
}

static uint32_t RAPIER_CALL on_found(void *data, Read read, uint64_t pair, Side a, Side b,
                                     uint32_t *actions) {
    (void)data, (void)pair, (void)a, (void)b, (void)actions;
    arrive("pairFound", read, NULL);
    return RX(PAIR_NOTIFY);
}

static void RAPIER_CALL on_lost(void *data, Read read, uint64_t pair, Side a, Side b, Rx(Bool) removed) {
    (void)data, (void)pair, (void)a, (void)b, (void)removed;
    arrive("pairLost", read, NULL);
}

static Rx(Bool) RAPIER_CALL on_poll(void *data, uint64_t *pair, uint32_t *verdict, uint32_t *actions) {
    (void)data, (void)pair, (void)verdict, (void)actions;
    arrive("statusChange", NULL, NULL);
    return 0;
}

static Rx(Bool) RAPIER_CALL on_candidate(void *name, Read read, Collider collider) {
    (void)collider;
    if (name)
        arrive(name, read, NULL);
    return 1;
}

static void RAPIER_CALL on_observed(void *data, Read read, const Rx(ObserverEvent) * event) {
    (void)data, (void)event;
    arrive("observer callback", read, NULL);
}

static Rx(Bool) RAPIER_CALL on_link(void *data, Body body) {
    (void)data, (void)body;
    arrive("can_move", NULL, NULL);
    return 1;
}

static void RAPIER_CALL on_command(void *name, World *world) {
    (void)world;
    if (name)
        arrive(name, NULL, NULL);
}

static Rx(Bool) RAPIER_CALL on_enqueue(void *data, Rx(Job) job, void *job_data) {
    (void)data;
    arrive("enqueue", NULL, NULL);
    job(job_data);
    return 1;
}

static void RAPIER_CALL on_error(Rx(Status) status, const char *message, void *data) {
    (void)status, (void)message, (void)data;
    arrive("error handler", NULL, NULL);
}

static void step_with_hooks(void) {
    Rx(PhysicsHooks) hooks = {"pair hook", on_pair, NULL, NULL, on_manifold};
    rx(DetectCollisions)(own.world, &hooks, NULL);
}

static void step_with_contact_hook(void) {
    Rx(PhysicsHooks) hooks = {"contact hook", NULL, NULL, on_contact, NULL};
    rx(Step)(own.world, &hooks, NULL);
}

static void step_with_sensor(void) {
    Rx(PhysicsHooks) hooks = {"sensor hook", NULL, on_pair, NULL, NULL};
    Rx(ColliderDesc) sensor = rx(BallColliderDesc)(1);
    sensor.isSensor = 1;
    rx(InsertColliderWithoutParent)(own.world, &sensor);
    rx(Step)(own.world, &hooks, NULL);
}

static void step_with_events(void) {
    Rx(EventCollector) *events = rx(NewEventCollector)();
    rx(EventCollector_SetCallbacks)(events, &(Rx(EventCallbacks)){NULL, on_collision, on_force});
    add_body(own.world, at(0, 1.45, 0), rx(BallColliderDesc)(0.5), NULL);
    rx(Step)(own.world, NULL, events);
    rx(FreeEventCollector)(events);
}

static void step_with_filtering(void) {
    rx(SetPairFiltering)(own.world, &(Rx(PairFiltering)){NULL, on_shade, on_found, on_lost, on_poll});
    Body passing = add_body(own.world, at(0, 1.45, 0), rx(BallColliderDesc)(0.5), NULL);
    rx(Step)(own.world, NULL, NULL);
    rx(RemoveRigidBody)(passing, 1);
    rx(Step)(own.world, NULL, NULL);
}

static void step_with_jobs(void) {
    /* Enough for work to be shared. */
    for (int i = 0; i < 1200; i++)
        add_body(own.world, at(20 + 0.99 * (i % 40), 0.99 * (i / 40), 0), rx(BallColliderDesc)(0.5), NULL);
    rx(SetJobSystem)(own.world, &(Rx(JobSystem)){NULL, on_enqueue, 2});
    rx(Step)(own.world, NULL, NULL);
}

static void select_all(void) {
    Rx(Selector) selector = rx(DefaultSelector)();
    selector.options.predicate = on_candidate;
    selector.options.userData = "predicate";
    rx(SelectEach)(own.world, &selector, on_candidate, "visitor");
}

static void observe_all(void) {
    Rx(ObserverDesc) desc = rx(DefaultObserverDesc)();
    desc.selector.options.predicate = on_candidate;
    desc.selector.options.userData = "observer predicate";
    desc.callback = on_observed;
    rx(InsertObserver)(own.world, &desc);
}

static void reach(void) {
    Real displacements[16] = {0};
    size_t count = rx(MultibodyJoint_Ndofs)(own.link);
    rx(MultibodyJoint_InverseKinematics)(own.link, NULL, at(0, 3, 0), on_link, NULL, displacements, count);
}

static void run_batch(void) {
    rx(Batch)(own.world, on_command, "batch");
}

static int32_t RAPIER_CALL defer_command(void *name, Read read, Collider a, Collider b, Body c, Body d) {
    (void)a, (void)b, (void)c, (void)d;
    rx(Defer)(read, on_command, name);
    return 1;
}

static void run_deferred(void) {
    Rx(PhysicsHooks) hooks = {"deferred command", defer_command, NULL, NULL, NULL};
    rx(DetectCollisions)(own.world, &hooks, NULL);
}

static void fail_once(void) {
    Rx(ErrorHandler) before = rx(SetErrorHandler)((Rx(ErrorHandler)){on_error, NULL});
    rx(SetTimeStep)(own.world, -1);
    rx(SetErrorHandler)(before);
}

/* The first lends both kinds of context, and the second changes nothing. */
static const Place places[] = {
    {"context hook", step_with_hooks, NO_ACCESS},
    {"predicate", select_all, MAY_READ},
    {"pair hook", step_with_hooks, NO_ACCESS},
    {"contact hook", step_with_contact_hook, NO_ACCESS},
    {"sensor hook", step_with_sensor, NO_ACCESS},
    {"collision event", step_with_events, NO_ACCESS},
    {"force event", step_with_events, NO_ACCESS},
    {"pair shader", step_with_filtering, NO_ACCESS},
    {"pairFound", step_with_filtering, NO_ACCESS},
    {"pairLost", step_with_filtering, NO_ACCESS},
    {"statusChange", step_with_filtering, NO_ACCESS},
    {"enqueue", step_with_jobs, NO_ACCESS},
    {"visitor", select_all, MAY_READ},
    {"can_move", reach, MAY_READ},
    {"observer predicate", observe_all, MAY_READ},
    {"observer callback", observe_all, MAY_READ},
    {"batch", run_batch, MAY_WRITE},
    {"deferred command", run_deferred, MAY_WRITE},
    {"error handler", fail_once, MAY_STEP},
};

#endif
