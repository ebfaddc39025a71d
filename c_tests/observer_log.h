/* Observers whose events are written down as text. An event is the observer's key, which is a letter, then
 * + for a start, - for a stop or ! for the stop of a removal, then the subject's slot: "a+0 b-2". */
#ifndef OBSERVER_LOG_H
#define OBSERVER_LOG_H

#include "stage.h"

typedef Rx(ObserverHandle) Observer;
typedef Rx(ObserverDesc) ObserverDesc;
typedef Rx(ObserverEvent) Event;
typedef Rx(Selector) Selector;
typedef Rx(Region) Region;

typedef struct Log {
    char text[256];
    /* These outlast CHECK_LOG, until the next event. */
    Event events[32];
    size_t count;
} Log;

static inline int is_about_a_body(const Event *event) {
    return SAME_HANDLE(event->collider, RX(INVALID_COLLIDER_HANDLE));
}

static inline uint32_t subject_of(const Event *event) {
    return is_about_a_body(event) ? event->body.index : event->collider.index;
}

static inline void RAPIER_CALL write_down(void *data, const Read *read, const Event *event) {
    (void)read;
    Log *log = data;
    int starts = event->kind == RX(OBSERVER_START);
    CHECK(starts ? !event->removed : event->kind == RX(OBSERVER_STOP));
    CHECK(log->count < COUNT(log->events));
    size_t length = strlen(log->text);
    snprintf(log->text + length, sizeof log->text - length, "%s%c%c%u", length ? " " : "", (char)event->key,
             starts ? '+' : "-!"[event->removed], (unsigned)subject_of(event));
    log->events[log->count++] = *event;
}

/* The events since the last check. */
#define CHECK_LOG(log, expected)                                                                             \
    do {                                                                                                     \
        if (strcmp((log).text, expected) != 0)                                                               \
            FAIL("the events were \"%s\", not \"%s\"", (log).text, expected);                                \
        (log).text[0] = 0;                                                                                   \
        (log).count = 0;                                                                                     \
    } while (0)

/* With no log, the events go to the queue. */
static inline ObserverDesc logged(Log *log, char key, Selector selector) {
    ObserverDesc desc = rx(DefaultObserverDesc)();
    desc.selector = selector;
    desc.key = (uint64_t)key;
    desc.callback = log ? write_down : NULL;
    desc.userData = log;
    return desc;
}

static inline Observer observe_with(World *world, Log *log, char key, Selector selector, uint32_t flags) {
    ObserverDesc desc = logged(log, key, selector);
    desc.flags = flags;
    return rx(InsertObserver)(world, &desc);
}

static inline Observer observe(World *world, Log *log, char key, Selector selector) {
    return observe_with(world, log, key, selector, 0);
}

static inline Selector everything(void) {
    return rx(DefaultSelector)();
}

static inline Selector tagged(uint64_t tags) {
    Selector selector = everything();
    selector.allTags = tags;
    return selector;
}

static inline Selector not_tagged(uint64_t tags) {
    Selector selector = everything();
    selector.noTags = tags;
    return selector;
}

static inline Selector within(const Region *region) {
    Selector selector = everything();
    selector.regions = (Rx(RegionView)){region, 1};
    return selector;
}

static inline Selector ranging(const Rx(Range) * range) {
    Selector selector = everything();
    selector.ranges = (Rx(RangeView)){range, 1};
    return selector;
}

static inline Rx(UserData) number(uint64_t value) {
    return (Rx(UserData)){.low = value};
}

/* A ball of radius 0.5 that pushes nothing. */
static inline ColliderDesc marker(void) {
    ColliderDesc desc = rx(BallColliderDesc)(0.5);
    desc.isSensor = 1;
    return desc;
}

static inline Collider add_marker(World *world, double x) {
    return add_parentless(world, x, 0, marker());
}

static inline Body add_mover(World *world, double x) {
    return add_dynamic(world, x, 0, marker());
}

static inline Collider attach_marker(Body body, double x) {
    ColliderDesc desc = marker();
    desc.position = at(x, 0, 0);
    return rx(InsertCollider)(body, &desc);
}

static inline void put(Collider collider, double x) {
    CHECK(rx(Collider_SetTranslation)(collider, vec(x, 0, 0)) == RX(OK));
}

static inline void put_body(Body body, double x) {
    CHECK(rx(RigidBody_SetTranslation)(body, vec(x, 0, 0), 1) == RX(OK));
}

static inline size_t member_count(Observer observer) {
    return rx(Observer_Colliders)(observer, NULL, 0);
}

#endif
