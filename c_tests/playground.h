/* A small, busy game for the rollback and snapshot tests. Its edits depend only on the step's number and on
 * the world, so any copy of the world can go on playing it. All that the player hears goes into a trace. */
#ifndef PLAYGROUND_H
#define PLAYGROUND_H

#include "stage.h"

#define MOST 256
#define SPAWNED 1u

typedef Rx(ObserverHandle) Observer;

/* The first slots of the bodies, and of the observers. */
enum { PUSHER, TERRAIN, PIVOT, SLEEPER, DIVER, FIRST_CRATE };
enum { QUEUED, CALLED };

/* Plain data, which a test saves and restores beside the world. */
typedef struct Trace {
    uint64_t hash, last_pair;
    int starts, stops, forces, found, lost, observed, swept;
    /* By collider slots: whether a start has had no stop yet. */
    uint64_t open[64];
} Trace;

static inline void mix(Trace *trace, uint64_t word) {
    trace->hash = (trace->hash ^ word) * 0x100000001b3u + (trace->hash >> 40);
}

#define MIX_HANDLE(trace, handle) mix(trace, (uint64_t)(handle).index << 32 | (handle).generation)

/* The handle, for a world that came from a snapshot of its own. */
static inline Body body_in(World *world, uint32_t index) {
    Body body = {world, index, 0};
    return body;
}

static inline Observer observer_in(World *world, uint32_t index) {
    Observer observer = {world, index, 0};
    return observer;
}

static inline uint32_t RAPIER_CALL track_pair(void *data, const Read *read, uint64_t pair,
                                              const Rx(FilterObject) * first, const Rx(FilterObject) * second,
                                              uint32_t *actions) {
    Trace *trace = data;
    (void)read, (void)actions;
    mix(trace, pair), MIX_HANDLE(trace, first->collider), MIX_HANDLE(trace, second->collider);
    trace->found++;
    if (first->data.word0 & second->data.word0)
        return RX(PAIR_KILL);
    trace->last_pair = pair;
    return RX(PAIR_NOTIFY);
}

static inline void RAPIER_CALL lose_pair(void *data, const Read *read, uint64_t pair,
                                         const Rx(FilterObject) * first, const Rx(FilterObject) * second,
                                         Rx(Bool) removed) {
    Trace *trace = data;
    (void)read;
    mix(trace, pair + removed), MIX_HANDLE(trace, first->collider), MIX_HANDLE(trace, second->collider);
    trace->lost++;
    if (trace->last_pair == pair)
        trace->last_pair = 0;
}

static inline void RAPIER_CALL observe(void *data, const Read *read, const Rx(ObserverEvent) * event) {
    Trace *trace = data;
    (void)read;
    mix(trace, event->key + event->kind + event->tags), MIX_HANDLE(trace, event->collider);
    MIX_HANDLE(trace, event->body);
    trace->observed++;
}

/* Gives a world the callbacks that no snapshot holds. */
static inline void connect_playground(World *world, Trace *trace) {
    Rx(PairFiltering) filtering = {trace, NULL, track_pair, lose_pair, NULL};
    rx(SetPairFiltering)(world, &filtering);
    rx(Observer_SetCallbacks)(observer_in(world, CALLED), observe, trace, NULL, NULL);
}

static inline ColliderDesc noisy(ColliderDesc desc) {
    desc.activeEvents = RX(COLLISION_EVENTS) | RX(CONTACT_FORCE_EVENTS);
    desc.contactForceEventThreshold = 15;
    return desc;
}

static inline ColliderDesc desc_of(const Rx(SharedShape) * shape) {
    ColliderDesc desc = unit_cube();
    desc.shape.kind = RX(SHAPE_DESC_SHARED);
    desc.shape.sharedShape = shape;
    return desc;
}

static inline Rx(JointDesc) hinge(double length) {
#ifdef RAPIER_DIM2
    Rx(JointDesc) desc = rx(RevoluteJointDesc)();
#else
    Rx(JointDesc) desc = rx(RevoluteJointDesc)(vec(0, 0, 1));
#endif
    desc.localFrame2.translation = vec(-length, 0, 0);
    return desc;
}

static inline void add_scenery(World *world) {
    Real heights[DIM == 2 ? 9 : 27];
    for (size_t i = 0; i < COUNT(heights); i++)
        heights[i] = (Real)(i % 2) / 8;
    Rx(RealView) view = {heights, COUNT(heights)};
    Rx(SharedShape) *ground =
        rx(HeightfieldSharedShape)(view, DIM == 2 ? 9 : 3, DIM == 2 ? 1 : 9, vec(6, 1, 4));
    add_body(world, rx(FixedRigidBodyDesc)(), vec(9, 0.1, 0), desc_of(ground));
    rx(FreeSharedShape)(ground);
    add_body(world, rx(FixedRigidBodyDesc)(), vec(-12, 3, 0), rx(BallColliderDesc)(0.1f));
    add_dynamic(world, -20, 0.5, noisy(unit_cube()));

    BodyDesc diver = rx(DynamicRigidBodyDesc)();
    diver.linvel = vec(0, 7, 0);
    add_body(world, diver, vec(-16, 0.8, 0), noisy(unit_cube()));
    Rx(OneWay) up = {vec(0, 1, 0), 0.5};
    rx(Collider_SetOneWay)(add_parentless(world, -16, 2, rx(CuboidColliderDesc)(vec(1, 0.2, 1))), up);

    add_floor(world);
    ColliderDesc gate = noisy(rx(CuboidColliderDesc)(vec(3, 0.2, 2)));
    gate.isSensor = 1;
    add_parentless(world, 9, 1.2, gate);
}

static inline void add_machines(World *world) {
    Rx(JointDesc) joint = hinge(1);
    joint.contactsEnabled = 0;
    Body previous = body_in(world, PIVOT);
    for (int link = 1; link <= 3; link++) {
        Body next = add_dynamic(world, -12 + link, 3, rx(BallColliderDesc)(0.3f));
        rx(InsertImpulseJoint)(previous, next, &joint);
        previous = next;
    }
    previous = body_in(world, PIVOT);
    joint.localFrame2.translation.x = 1;
    for (int link = 1; link <= 2; link++) {
        Body next = add_dynamic(world, -12 - link, 3, rx(BallColliderDesc)(0.3f));
        rx(InsertMultibodyJoint)(previous, next, &joint);
        previous = next;
    }
}

static inline World *new_playground(Trace *trace) {
    memset(trace, 0, sizeof *trace);
    World *world = rx(NewWorld)();
    add_body(world, rx(KinematicPositionBasedRigidBodyDesc)(), vec(-3, 0.6, 0), unit_cube());
    add_scenery(world);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3 - row; column++)
            add_dynamic(world, 1.05 * column + 0.5 * row, 0.5 + row, noisy(unit_cube()));
    add_machines(world);

    Rx(Region) near = rx(BallRegion)(ZERO, 2);
    near.anchor = body_in(world, PUSHER);
    Rx(ObserverDesc) desc = rx(DefaultObserverDesc)();
    desc.selector.regions = (Rx(RegionView)){&near, 1};
    desc.flags = RX(OBSERVE_BODIES);
    desc.slack = 0.25;
    rx(InsertObserver)(world, &desc);
    desc = rx(DefaultObserverDesc)();
    desc.selector.allTags = SPAWNED;
    desc.key = 100;
    rx(InsertObserver)(world, &desc);
    connect_playground(world, trace);
    return world;
}

static inline void spawn(World *world, int step, Trace *trace) {
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.linvel = vec(step % 3 - 1, step % 4 ? -3 : -90, 0);
    desc.angvel = about_z(step % 5);
    desc.ccdEnabled = step % 2;
    desc.softCcdPrediction = step % 3 == 1 ? 0.5 : 0;
    ColliderDesc shape = noisy(step % 2 ? rx(BallColliderDesc)(0.4f) : unit_cube());
    Body body = add_body(world, desc, vec(8 + step % 3, 2, 0.1), shape);
    rx(RigidBody_SetTags)(body, SPAWNED);
    rx(Collider_SetFilterData)(collider_of(body), (Rx(FilterData)){step % 3 != 0, 0, 0, 0});
    MIX_HANDLE(trace, body), MIX_HANDLE(trace, collider_of(body));
}

static inline void remove_spawned(World *world, int step) {
    Body bodies[MOST];
    size_t count = rx(RigidBodyHandles)(world, bodies, MOST), spawned = 0;
    for (size_t i = 0; i < count; i++)
        if (rx(RigidBody_Tags)(bodies[i]) == SPAWNED)
            bodies[spawned++] = bodies[i];
    if (spawned > 1)
        rx(RemoveRigidBody)(bodies[step % spawned], 1);
}

/* The edits before a step. Several leave work for that step, which a save in between has to keep. */
static inline void edit_playground(World *world, int step, Trace *trace) {
    Body crate = body_in(world, FIRST_CRATE + step % 6);
    rx(RigidBody_SetNextKinematicTranslation)(body_in(world, PUSHER), vec(-3 + 0.05 * step, 0.6, 0));
    if (step % 13 == 5 && trace->last_pair)
        rx(SetPairStatus)(world, trace->last_pair, RX(PAIR_NOTIFY), RX(PAIR_ACTION_SOLVE));
    if (step % 7 == 0)
        spawn(world, step, trace);
    if (step % 9 == 8)
        remove_spawned(world, step);
    if (step % 17 == 3)
        rx(RigidBody_ResetFiltering)(crate);
    if (step % 19 == 11)
        rx(Collider_SetTranslation)(collider_of(crate), vec(0, 9, 0));
    if (step % 23 == 20)
        rx(RigidBody_SetDominanceGroup)(crate, (int8_t)(step % 2));
    if (step % 29 == 14)
        rx(RigidBody_SetLinvel)(body_in(world, SLEEPER), vec(0.01, 0, 0), 0);
    if (step == 50)
        rx(SetMaxCcdSubsteps)(world, 3);
    if (step == 60)
        rx(RigidBody_SetAdditionalSolverIterations)(crate, 1);
    if (step % 30 == 16) {
        Rx(JointDesc) rope = rx(RopeJointDesc)(1.5);
        rope.contactsEnabled = 0;
        Rx(ImpulseJointHandle) joint = rx(InsertImpulseJoint)(crate, body_in(world, FIRST_CRATE), &rope);
        MIX_HANDLE(trace, joint);
    }
    if (step % 30 == 25) {
        Rx(ImpulseJointHandle) joints[MOST];
        rx(RemoveImpulseJoint)(joints[rx(ImpulseJointHandles)(world, joints, MOST) - 1], 1);
    }
#ifdef RAPIER_DIM3
    if (step == 75)
        rx(SetFrictionModel)(world, RX(FRICTION_MODEL_COULOMB));
#endif
}

/* Fails unless each pair's starts and stops alternate. */
static inline void hear_collision(Trace *trace, Rx(CollisionEvent) event) {
    CHECK(event.collider1.index < 64 && event.collider2.index < 64);
    uint64_t *open = &trace->open[event.collider1.index], bit = (uint64_t)1 << event.collider2.index;
    CHECK(((*open & bit) == 0) == event.started);
    *open ^= bit;
    MIX_HANDLE(trace, event.collider1), MIX_HANDLE(trace, event.collider2), mix(trace, event.flags);
    *(event.started ? &trace->starts : &trace->stops) += 1;
}

static inline void step_playground(World *world, Trace *trace) {
    Events *events = rx(NewEventCollector)();
    rx(Step)(world, NULL, events);
    Rx(CollisionEvent) collisions[MOST];
    for (size_t i = 0, count = rx(EventCollector_CollisionEvents)(events, collisions, MOST); i < count; i++)
        hear_collision(trace, collisions[i]);
    Rx(ContactForceEvent) forces[MOST];
    for (size_t i = 0, count = rx(EventCollector_ContactForceEvents)(events, forces, MOST); i < count; i++) {
        MIX_HANDLE(trace, forces[i].collider2);
        mix(trace, (uint64_t)(forces[i].total_force_magnitude * 1024) + forces[i].started);
        trace->forces++;
    }
    rx(FreeEventCollector)(events);
    Rx(ObserverEvent) queue[MOST];
    size_t queued = rx(ObserverEvents)(world, queue, MOST);
    /* Some are left to wait in the queue. */
    if (queued > 2) {
        for (size_t i = 0; i < queued; i++)
            observe(trace, NULL, &queue[i]);
        rx(ClearObserverEvents)(world);
    }
    Body bodies[MOST];
    for (size_t count = rx(RigidBodyHandles)(world, bodies, MOST); count--;)
        trace->swept += (int)rx(RigidBody_IsCcdActive)(bodies[count]);
    mix(trace, rx(StateHash)(world) + (uint64_t)trace->swept);
}

static inline void play(World *world, int from, int to, Trace *trace) {
    for (int step = from; step < to; step++) {
        edit_playground(world, step, trace);
        step_playground(world, trace);
    }
}

/* That a game was worth comparing. */
static inline void check_eventful(const Trace *trace) {
    CHECK(trace->starts > 10 && trace->stops > 10 && trace->forces > 10);
    CHECK(trace->found > 10 && trace->lost > 10 && trace->observed > 10 && trace->swept > 0);
}

#endif
