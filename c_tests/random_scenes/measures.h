/* Physical quantities of a running scene, worked out from its bodies' poses and velocities alone. */
#ifndef RANDOM_SCENES_MEASURES_H
#define RANDOM_SCENES_MEASURES_H

#include "simulation.h"

static inline Pose frame_of(const Simulation *simulation, int body, Pose local) {
    return composed(rx(RigidBody_Position)(simulation->bodies[body]), local);
}

typedef struct Energy {
    /* Gravity's part is zero at the start. */
    double kinetic, gravitational, elastic;
    /* Symplectic Euler keeps velocities half a substep apart from positions, so the sum of the three is only
     * known to within the work of half a substep. */
    double uncertainty;
} Energy;

static inline double total_of(Energy energy) {
    return energy.kinetic + energy.gravitational + energy.elastic;
}

static inline double starting_height(const SceneBody *body) {
    return rx(PoseTransformPoint)(body->desc.position, body->mass.local_com).y;
}

static inline Energy energy_of(const Simulation *simulation) {
    const Scene *scene = simulation->scene;
    double substep = simulation->dt / (double)rx(NumSolverIterations)(simulation->world);
    Energy energy = {0};
    for (int i = 0; i < scene->body_count; i++) {
        if (!is_dynamic(&scene->bodies[i]))
            continue;
        Body body = simulation->bodies[i];
        double weight = scene->bodies[i].mass.mass * scene->gravity;
        energy.kinetic += rx(RigidBody_KineticEnergy)(body);
        energy.gravitational +=
            weight * (rx(RigidBody_CenterOfMass)(body).y - starting_height(&scene->bodies[i]));
        energy.uncertainty += weight * (fabs(velocity_of(body).y) + scene->gravity * substep) * substep / 2;
    }
    for (int i = 0; i < scene->joint_count; i++) {
        const SceneJoint *joint = &scene->joints[i];
        if (!(joint->desc.coupledAxes & joint->desc.motorAxes & (1 << LIN_X)))
            continue;
        Vector end1 = frame_of(simulation, joint->body1, joint->desc.localFrame1).translation;
        Vector end2 = frame_of(simulation, joint->body2, joint->desc.localFrame2).translation;
        double speed = length(minus(rx(RigidBody_VelocityAtPoint)(simulation->bodies[joint->body1], end1),
                                    rx(RigidBody_VelocityAtPoint)(simulation->bodies[joint->body2], end2)));
        Rx(JointMotor) spring = joint->desc.motors[LIN_X];
        double stretch = length(minus(end2, end1)) - spring.targetPos;
        energy.elastic += spring.stiffness * stretch * stretch / 2;
        energy.uncertainty += spring.stiffness * fabs(stretch) * speed * substep / 2;
    }
    return energy;
}

typedef struct Momentum {
    /* The angular one is about the scene's centre of mass. */
    Triple linear, angular;
    /* The sums of the sizes of their terms. */
    double linear_scale, angular_scale;
} Momentum;

static inline Triple spin_momentum(Body body, const Rx(MassProperties) * mass) {
    Angular spin = rx(RigidBody_Angvel)(body), inertia = mass->principal_inertia;
#if DIM == 2
    return (Triple){0, 0, (double)inertia * spin};
#else
    Rotation axes = r3RotationMul(r3RigidBody_Rotation(body), mass->principal_inertia_local_frame);
    spin = rotated(r3RotationInverse(axes), spin);
    return widened(rotated(axes, vec(inertia.x * spin.x, inertia.y * spin.y, inertia.z * spin.z)));
#endif
}

static inline Momentum momentum_of(const Simulation *simulation) {
    const Scene *scene = simulation->scene;
    Momentum momentum = {0};
    Triple moment = {0};
    double total = 0;
    for (int i = 0; i < scene->body_count; i++) {
        double mass = scene->bodies[i].mass.mass;
        Triple velocity = widened(velocity_of(simulation->bodies[i]));
        total += mass;
        moment = plus_scaled(moment, widened(rx(RigidBody_CenterOfMass)(simulation->bodies[i])), mass);
        momentum.linear = plus_scaled(momentum.linear, velocity, mass);
        momentum.linear_scale += mass * norm(velocity);
    }
    for (int i = 0; i < scene->body_count; i++) {
        Body body = simulation->bodies[i];
        double mass = scene->bodies[i].mass.mass;
        Triple offset = plus_scaled(widened(rx(RigidBody_CenterOfMass)(body)), moment, -1 / total);
        Triple velocity = plus_scaled(widened(velocity_of(body)), momentum.linear, -1 / total);
        Triple spin = spin_momentum(body, &scene->bodies[i].mass);
        momentum.angular = plus_scaled(plus_scaled(momentum.angular, spin, 1), cross(offset, velocity), mass);
        momentum.angular_scale += norm(spin) + mass * norm(offset) * norm(velocity);
    }
    return momentum;
}

static inline double beyond(Rx(JointLimits) limits, double value) {
    return fmax(0, fmax(limits.min - value, value - limits.max));
}

/* The angle by which frame 2 breaks the locks or limits. A ball joint's twist is not judged. */
static inline double angular_error(const JointDesc *desc, Rotation turn) {
    int is_locked = desc->lockedAxes & (1 << ANG_X), is_limited = desc->limitAxes & (1 << ANG_X);
#if DIM == 2
    double swing = 0, twist = angle_z(turn);
#else
    Vector x = rotated(turn, along(0, 1));
    double swing = atan2(hypot(x.y, x.z), x.x), twist = remainder(2 * atan2(turn.x, turn.w), 2 * R3_PI);
    if (!(desc->lockedAxes & (1 << R3_AXIS_ANG_Y)))
        return desc->limitAxes & (1 << R3_AXIS_ANG_Y) ? fmax(0, swing - desc->limits[R3_AXIS_ANG_Y].max) : 0;
#endif
    return hypot(swing, is_locked ? twist : is_limited ? beyond(desc->limits[ANG_X], twist) : 0);
}

/* How far a joint is open. An angle counts at half a body's width, and at no more than half a length unit. */
static inline double gap_of(const Simulation *simulation, const SceneJoint *joint) {
    const JointDesc *desc = &joint->desc;
    Pose offset = relative_to(frame_of(simulation, joint->body1, desc->localFrame1),
                              frame_of(simulation, joint->body2, desc->localFrame2));
    if (desc->coupledAxes & (1 << LIN_X))
        return desc->limitAxes & (1 << LIN_X) ? fmax(0, length(offset.translation) - desc->limits[LIN_X].max)
                                              : 0;
    double gap = 0, lever = fmin(simulation->scene->size, simulation->scene->unit) / 2;
    for (int axis = 0; axis < DIM; axis++) {
        double travel = component(offset.translation, axis);
        if (desc->lockedAxes & (1 << axis))
            gap = hypot(gap, travel);
        else if (desc->limitAxes & (1 << axis))
            gap = hypot(gap, beyond(desc->limits[axis], travel));
    }
    return fmax(gap, lever * angular_error(desc, offset.rotation));
}

/* How far a body's centre of mass is outside the container. */
static inline double distance_outside(const Simulation *simulation, int body) {
    const Scene *scene = simulation->scene;
    Vector centre = rx(RigidBody_CenterOfMass)(simulation->bodies[body]);
    double distance = 0;
    for (int axis = 0; axis < DIM && scene->is_enclosed; axis++)
        distance = fmax(distance, fmax(component(minus(scene->low, centre), axis),
                                       component(minus(centre, scene->high), axis)));
    return distance;
}

/* Returns NONE if all are asleep. */
static inline int fastest_body(const Simulation *simulation, double *speed) {
    int fastest = NONE;
    *speed = 0;
    for (int i = 0; i < simulation->scene->body_count; i++) {
        Body body = simulation->bodies[i];
        if (is_dynamic(&simulation->scene->bodies[i]) && !rx(RigidBody_IsSleeping)(body) &&
            length(velocity_of(body)) >= *speed)
            fastest = i, *speed = length(velocity_of(body));
    }
    return fastest;
}

#endif
