/* The invariants, and the record of a broken one. */
#ifndef RANDOM_SCENES_FAULTS_H
#define RANDOM_SCENES_FAULTS_H

typedef enum Invariant {
    ENERGY,
    LINEAR_MOMENTUM,
    ANGULAR_MOMENTUM,
    ESCAPE,
    JOINT_TORN,
    JOINT_OPEN,
    SLEEP,
    EVENTS,
    COMPANY,
    THREADS,
    INVARIANT_COUNT
} Invariant;

static const struct {
    const char *name;
    /* What a fault's figure is. */
    const char *figure;
} INVARIANTS[INVARIANT_COUNT] = {
    {"energy", "of the energy released"}, {"linear momentum", "of its scale"},
    {"angular momentum", "of its scale"}, {"escape", "body radii outside"},
    {"joint torn", "length units"},       {"joint stays open", "length units"},
    {"sleep", "length units a second"},   {"events", "unbalanced"},
    {"bits in company", "thread"},        {"bits on threads", "threads"},
};

typedef struct Fault {
    /* The first step that broke the invariant, counted from 1. Zero if it held. */
    int step;
    double figure;
} Fault;

#endif
