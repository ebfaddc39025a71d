/* A scripted pair filter that records what it is asked. */
#ifndef PAIR_FILTER_H
#define PAIR_FILTER_H

#include "stage.h"

#define ALL_ACTIONS 31u

typedef Rx(FilterObject) Object;

typedef struct Status {
    uint64_t pair;
    uint32_t verdict, actions;
} Status;

typedef struct Script {
    /* What the callbacks answer, and the action bits that they flip. */
    uint32_t shader_verdict, shader_flips, found_verdict, found_flips;
    Status statuses[4];
    int status_count;

    /* The calls so far: s for the shader, f for pairFound, l for pairLost. */
    char calls[64];
    int polls;
    uint32_t shader_actions, found_actions;
    uint64_t found_id, lost_id;
    Object shown[2], lost[2];
    Rx(Bool) removed;
} Script;

static inline void note(Script *script, char call) {
    size_t length = strlen(script->calls);
    CHECK(length + 1 < sizeof script->calls);
    script->calls[length] = call;
}

/* The calls since the last check. */
#define CHECK_CALLS(script, expected)                                                                        \
    do {                                                                                                     \
        if (strcmp((script).calls, expected) != 0)                                                           \
            FAIL("the calls were \"%s\", not \"%s\"", (script).calls, expected);                             \
        memset((script).calls, 0, sizeof(script).calls);                                                     \
    } while (0)

static inline uint32_t RAPIER_CALL shader(void *data, const Object *first, const Object *second,
                                          uint32_t *actions) {
    Script *script = data;
    note(script, 's');
    CHECK(first->collider.index < second->collider.index);
    script->shown[0] = *first;
    script->shown[1] = *second;
    script->shader_actions = *actions;
    *actions ^= script->shader_flips;
    return script->shader_verdict;
}

static inline uint32_t RAPIER_CALL pair_found(void *data, const Read *read, uint64_t pair,
                                              const Object *first, const Object *second, uint32_t *actions) {
    Script *script = data;
    note(script, 'f');
    CHECK(pair > script->found_id);
    CHECK(rx(ReadCollider_FilterData)(read, second->collider).word0 == second->data.word0);
    CHECK(rx(Collider_SetFriction)(first->collider, 1) == RX(WORLD_BUSY));
    script->found_id = pair;
    script->found_actions = *actions;
    *actions ^= script->found_flips;
    return script->found_verdict;
}

static inline void RAPIER_CALL pair_lost(void *data, const Read *read, uint64_t pair, const Object *first,
                                         const Object *second, Rx(Bool) removed) {
    Script *script = data;
    note(script, 'l');
    CHECK(rx(ReadColliderCount)(read) > 0);
    script->lost_id = pair;
    script->lost[0] = *first;
    script->lost[1] = *second;
    script->removed = removed;
}

static inline Rx(Bool) RAPIER_CALL
    status_change(void *data, uint64_t *pair, uint32_t *verdict, uint32_t *actions) {
    Script *script = data;
    script->polls++;
    if (script->status_count == 0)
        return 0;
    Status status = script->statuses[--script->status_count];
    *pair = status.pair;
    *verdict = status.verdict;
    *actions = status.actions;
    return 1;
}

static inline void install(World *world, Script *script) {
    Rx(PairFiltering) filtering = {script, shader, pair_found, pair_lost, status_change};
    rx(SetPairFiltering)(world, &filtering);
}

static inline Resting filtered_cube(Script *script) {
    Resting scene = cube_on_floor();
    install(scene.world, script);
    return scene;
}

static inline Rx(FilterData) word(uint32_t value) {
    Rx(FilterData) data = {value, 0, 0, 0};
    return data;
}

/* Steps, and returns the collision events: + for a start, - for a stop. */
static inline const char *events_of(World *world, int steps) {
    static char signs[8];
    Rx(CollisionEvent) list[7];
    Events *events = rx(NewEventCollector)();
    run_with(world, steps, NULL, events);
    size_t count = rx(EventCollector_CollisionEvents)(events, list, COUNT(list));
    for (size_t i = 0; i < count; i++)
        signs[i] = list[i].started ? '+' : '-';
    signs[count] = 0;
    rx(FreeEventCollector)(events);
    return signs;
}

#define CHECK_EVENTS(world, steps, expected) CHECK(strcmp(events_of(world, steps), expected) == 0)

#endif
