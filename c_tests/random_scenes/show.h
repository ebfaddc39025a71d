/* Describes a scene and traces its run, for debugging. */
#ifndef RANDOM_SCENES_SHOW_H
#define RANDOM_SCENES_SHOW_H

#include "invariants.h"

static inline void print_vector(const char *label, Vector vector) {
    printf(" %s (", label);
    for (int axis = 0; axis < DIM; axis++)
        printf("%.4g%s", component(vector, axis), axis < DIM - 1 ? ", " : ")");
}

static inline void describe_joint(const SceneJoint *joint) {
    const JointDesc *desc = &joint->desc;
    printf("%s%s, bodies %d and %d%s", joint->is_multibody ? "multibody " : "", joint->name, joint->body1,
           joint->body2, desc->contactsEnabled ? ", which collide" : "");
    for (size_t axis = 0; axis < COUNT(desc->limits); axis++) {
        Rx(JointMotor) motor = desc->motors[axis];
        if (desc->limitAxes & (1 << axis))
            printf("; axis %zu from %.3g to %.3g", axis, desc->limits[axis].min, desc->limits[axis].max);
        if (desc->motorAxes & (1 << axis))
            printf("; axis %zu aims at %.3g and speed %.3g, %s gains %.3g and %.3g, cap %.3g", axis,
                   motor.targetPos, motor.targetVel,
                   motor.model == RX(MOTOR_FORCE_BASED) ? "force" : "acceleration", motor.stiffness,
                   motor.damping, motor.maxForce);
    }
    printf("\n");
}

static inline void describe(const Scene *scene) {
    static const char *const steppings[] = {"fixed", "new at each step", "switching now and then"};
    printf("seed %u: %s in %s, size %.3g, length unit %.3g, gravity %.3g, mass ratio %g\n", scene->seed,
           scene->family, scene->container, scene->size, scene->unit, scene->gravity, scene->mass_ratio);
    printf("friction %.2f, restitution %.2f, damping %.2f; %.1f Hz, %s, for %.1f s%s%s\n", scene->friction,
           scene->restitution, scene->damping, 1 / scene->dt, steppings[scene->stepping], time_limit(scene),
           scene->has_source ? "; has a source" : "", must_sleep(scene) ? "; must sleep" : "");
    if (scene->is_enclosed) {
        print_vector("room from", scene->low);
        print_vector("to", scene->high);
        printf("\n");
    }
    for (int i = 0; i < scene->body_count; i++) {
        const SceneBody *body = &scene->bodies[i];
        const char *type = is_dynamic(body) ? "" : body->desc.bodyType == RX(FIXED) ? "fixed " : "kinematic ";
        printf("body %d: %s%s%s, mass %.4g, radius %.3g,", i, type, body->form.name,
               body->desc.ccdEnabled ? " with CCD" : "", body->mass.mass, body->form.radius);
        print_vector("at", start_of(scene, i));
        print_vector("moving", body->desc.linvel);
        printf("\n");
    }
    for (int i = 0; i < scene->joint_count; i++) {
        printf("joint %d: ", i);
        describe_joint(&scene->joints[i]);
    }
}

static inline void trace(const Scene *scene) {
    Trial *trial = begin_trial(scene);
    const Simulation *simulation = &trial->simulation;
    printf(
        " step    time    Hz      energy     kinetic      gain  widest (joint)   top speed (body) pairs\n");
    for (int goes_on = 1; goes_on;) {
        goes_on = judge_step(trial);
        Energy energy = energy_of(simulation);
        double speed;
        int fastest = fastest_body(simulation, &speed);
        printf("%5d %7.3f %5.0f %11.5g %11.5g %9.3g %10.3g (%2d) %13.4g (%2d) %5d", simulation->steps,
               simulation->time, 1 / simulation->dt, total_of(energy), energy.kinetic, trial->energy_gain,
               trial->widest_gap, trial->widest_joint, speed, fastest, trial->log.open_count);
        for (int i = 0; i < scene->body_count; i++) {
            if (rx(RigidBody_IsCcdActive)(simulation->bodies[i]))
                printf(" swept:%d", i);
        }
        printf("\n");
    }
    Fault faults[INVARIANT_COUNT];
    end_trial(trial, faults);
}

#endif
