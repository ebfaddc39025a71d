/* Runs a scene and holds it to the physical invariants. To add one, name it in faults.h and call its check
 * from judge_step(). */
#ifndef RANDOM_SCENES_INVARIANTS_H
#define RANDOM_SCENES_INVARIANTS_H

#include "contact_log.h"
#include "faults.h"
#include "measures.h"

#define MAX_ENERGY_GAIN 0.05
#define MAX_LINEAR_DRIFT 0.001
/* In joint coordinates, momentum is kept only to first order in the step. */
#define MAX_MULTIBODY_DRIFT 0.02
#define MAX_ANGULAR_DRIFT 0.05
/* In length units. */
#define MAX_GAP 0.1
#define MAX_LASTING_GAP 0.02
/* In seconds: how long an open joint must last to count, and a body be outside. */
#define LASTING 0.5
#define OUTSIDE 0.2

typedef struct Trial {
    Simulation simulation;
    ContactLog log;
    Fault faults[INVARIANT_COUNT];
    Energy first_energy;
    Momentum first_momentum;
    /* The farthest that each body has dropped. */
    double drops[MAX_BODIES];
    /* When each body was last inside the container, and each joint last shut. */
    double last_inside[MAX_BODIES], last_shut[MAX_JOINTS];
    /* Over the last quarter of the time to sleep: the energy at its start, and what damping has taken since.
     */
    double late_energy, damped;
    /* Of the last step. */
    double energy_gain, widest_gap;
    int widest_joint;
} Trial;

/* Only an invariant's first fault is kept. */
static inline void report(Trial *trial, Invariant invariant, double figure) {
    if (!trial->faults[invariant].step)
        trial->faults[invariant] = (Fault){trial->simulation.steps, figure};
}

/* A gain is measured against all that the scene has had to release: its first motion and springs, and each
 * body's farthest drop. A quarter of its radius is added to that, so that a scene at rest has a scale too. */
static inline void check_energy(Trial *trial) {
    const Simulation *simulation = &trial->simulation;
    const Scene *scene = simulation->scene;
    Energy first = trial->first_energy, now = energy_of(simulation);
    double released = first.kinetic + first.elastic;
    for (int i = 0; i < scene->body_count; i++) {
        const SceneBody *body = &scene->bodies[i];
        double height = rx(RigidBody_CenterOfMass)(simulation->bodies[i]).y,
               weight = body->mass.mass * scene->gravity;
        trial->drops[i] =
            fmax(trial->drops[i],
                 starting_height(body) - (scene->is_enclosed ? fmax(height, scene->low.y) : height));
        released += weight * (trial->drops[i] + body->form.radius / 4);
    }
    double gain = total_of(now) - total_of(first) - now.uncertainty - first.uncertainty;
    trial->energy_gain = gain / released;
    if (!scene->has_source && !(trial->energy_gain <= MAX_ENERGY_GAIN))
        report(trial, ENERGY, trial->energy_gain);
}

static inline void check_momentum(Trial *trial) {
    const Simulation *simulation = &trial->simulation;
    Momentum *first = &trial->first_momentum, now = momentum_of(simulation);
    /* Motors may set a scene moving, so the scales are the largest so far. */
    first->linear_scale = fmax(first->linear_scale, now.linear_scale);
    first->angular_scale = fmax(first->angular_scale, now.angular_scale);
    double linear = norm(plus_scaled(now.linear, first->linear, -1)) / first->linear_scale;
    double angular = norm(plus_scaled(now.angular, first->angular, -1)) / first->angular_scale;
    if (linear > (has_multibody(simulation->scene) ? MAX_MULTIBODY_DRIFT : MAX_LINEAR_DRIFT))
        report(trial, LINEAR_MOMENTUM, linear);
    if (angular > MAX_ANGULAR_DRIFT)
        report(trial, ANGULAR_MOMENTUM, angular);
}

/* A body has escaped if it stays wholly outside, or is quarantined. */
static inline void check_escapes(Trial *trial) {
    const Simulation *simulation = &trial->simulation;
    const Scene *scene = simulation->scene;
    for (int i = 0; i < scene->body_count; i++) {
        const SceneBody *body = &scene->bodies[i];
        double radii = is_dynamic(body) ? distance_outside(simulation, i) / body->form.radius : 0;
        if (!rx(RigidBody_IsEnabled)(simulation->bodies[i]))
            report(trial, ESCAPE, INFINITY);
        if (radii == 0)
            trial->last_inside[i] = simulation->time;
        if (radii > 1 && simulation->time - trial->last_inside[i] > OUTSIDE)
            report(trial, ESCAPE, radii);
    }
}

static inline void check_joints(Trial *trial) {
    const Simulation *simulation = &trial->simulation;
    const Scene *scene = simulation->scene;
    trial->widest_gap = 0;
    trial->widest_joint = NONE;
    for (int i = 0; i < scene->joint_count; i++) {
        const SceneJoint *joint = &scene->joints[i];
        double gap = gap_of(simulation, joint) / scene->unit;
        if (gap > trial->widest_gap)
            trial->widest_gap = gap, trial->widest_joint = i;
        if (gap <= MAX_LASTING_GAP)
            trial->last_shut[i] = simulation->time;
        if (gap > MAX_GAP)
            report(trial, JOINT_TORN, gap);
        if (simulation->time - trial->last_shut[i] > LASTING)
            report(trial, JOINT_OPEN, gap);
    }
}

/* Friction stops what has flat sides, and with damping anything. */
static inline int must_sleep(const Scene *scene) {
    if (!scene->is_enclosed || scene->has_source)
        return 0;
    int can_go_on = scene->joint_count > 0;
    for (int i = 0; i < scene->body_count; i++)
        can_go_on |= scene->bodies[i].form.can_roll;
    return scene->friction > 0 && (scene->damping > 0 || !can_go_on);
}

static inline double time_limit(const Scene *scene) {
    return must_sleep(scene) ? 10 + 60 / scene->rate : scene->duration;
}

/* What is still creeping downhill has not failed to sleep. Its energy falls as fast as damping takes it,
 * where that of a body which is kept going does not. */
static inline void check_sleep(Trial *trial) {
    const Simulation *simulation = &trial->simulation;
    const Scene *scene = simulation->scene;
    Energy energy = energy_of(simulation);
    if (simulation->time < 0.75 * time_limit(scene))
        trial->late_energy = total_of(energy);
    else
        trial->damped += 2 * scene->damping * energy.kinetic * simulation->dt;
    double speed;
    int is_sinking = trial->damped > 0 && trial->late_energy - total_of(energy) > trial->damped / 2;
    if (fastest_body(simulation, &speed) != NONE && simulation->time >= time_limit(scene) && !is_sinking)
        report(trial, SLEEP, speed / scene->unit);
}

/* Free it with end_trial(). */
static inline Trial *begin_trial(const Scene *scene) {
    Trial *trial = calloc(1, sizeof *trial);
    CHECK(trial);
    trial->simulation = new_simulation(scene);
    insert_scene(&trial->simulation);
    trial->first_energy = energy_of(&trial->simulation);
    trial->first_momentum = momentum_of(&trial->simulation);
    check_joints(trial);
    CHECK(trial->widest_gap < MAX_LASTING_GAP / 4);
    return trial;
}

/* Takes a step and judges it. Returns whether the trial goes on: after an escape, nothing else is meaningful.
 */
static inline int judge_step(Trial *trial) {
    Simulation *simulation = &trial->simulation;
    const Scene *scene = simulation->scene;
    advance(simulation);
    int errors = log_step(&trial->log, simulation);
    /* A quarantined body's contacts stop in the next step. */
    if (errors && !rx(QuarantinedRigidBodies)(simulation->world, NULL, 0))
        report(trial, EVENTS, errors);
    check_energy(trial);
    check_escapes(trial);
    check_joints(trial);
    if (scene->gravity == 0)
        check_momentum(trial);
    if (must_sleep(scene))
        check_sleep(trial);
    double speed;
    int is_active = scene->has_source || fastest_body(simulation, &speed) != NONE;
    return is_active && !trial->faults[ESCAPE].step && simulation->time < time_limit(scene);
}

static inline void end_trial(Trial *trial, Fault *faults) {
    int errors = close_log(&trial->log, &trial->simulation);
    if (errors)
        report(trial, EVENTS, errors);
    memcpy(faults, trial->faults, sizeof trial->faults);
    free_simulation(&trial->simulation);
    free(trial);
}

#endif
