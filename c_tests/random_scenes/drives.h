/* Gives a scene's joints rotation drives and gears, and hangs its bodies from pulleys. */
#ifndef RANDOM_SCENES_DRIVES_H
#define RANDOM_SCENES_DRIVES_H

#include "simulation.h"

/* Its cap suits the lighter body, as a motor's does. Only a scene with a source gets more than friction. */
static inline void add_drive(const Scene *scene, int index, Rx(Coordinate) handles, Random *random) {
    const SceneBody *body1 = &scene->bodies[scene->joints[index].body1];
    const SceneBody *body2 = &scene->bodies[scene->joints[index].body2];
    double mass = is_dynamic(body1) ? fmin(body1->mass.mass, body2->mass.mass) : body2->mass.mass;
    Rx(RotationDrive) drive = rx(DefaultRotationDrive)();
    drive.target = random_rotation(random);
    drive.frequency = scene->has_source ? (Real)(scene->rate * log_uniform(random, 0.1, 20)) : 0;
    drive.dampingRatio = (Real)uniform(random, 0, 2);
    drive.maxTorque = (Real)(mass * pow(scene->size * scene->rate, 2) * log_uniform(random, 0.02, 2));
    if (scene->joints[index].is_multibody)
        rx(MultibodyJoint_SetRotationDrive)(handles.multibodyJoint, drive, 1);
    else
        rx(ImpulseJoint_SetRotationDrive)(handles.impulseJoint, drive, 1);
}

static inline void add_drives(Simulation *simulation) {
    Random random = {simulation->scene->seed};
    for (int i = 0; i < simulation->scene->joint_count; i++)
        if (chance(&random, 0.8))
            add_drive(simulation->scene, i, simulation->joints[i], &random);
}

/* Meshes hinges with each other and with sliders, in pairs. The pulley is between the last two bodies. */
static inline void add_machines(Simulation *simulation) {
    const Scene *scene = simulation->scene;
    Random random = {scene->seed};
    Rx(Coordinate) pinion = {0};
    for (int i = 0, has_pinion = 0; i < scene->joint_count; i++) {
        Rx(Coordinate) own = simulation->joints[i];
        own = scene->joints[i].is_multibody ? rx(MultibodyJointCoordinate)(own.multibodyJoint, 0)
                                            : rx(ImpulseJointCoordinate)(own.impulseJoint, 0);
        int free_axes = RX(JOINT_FIXED_AXES) & ~scene->joints[i].desc.lockedAxes;
        double ratio = log_uniform(&random, 0.3, 3) * (chance(&random, 0.5) ? 1 : -1);
        own.axis = free_axes == 1 << ANG_X ? ANG_X : LIN_X;
        if (free_axes != 1 << own.axis || (!has_pinion && own.axis == LIN_X))
            continue;
        if (!has_pinion)
            pinion = own;
        else if (own.axis == ANG_X)
            rx(InsertGearJoint)(simulation->world, pinion, own, (Real)ratio);
        else
            rx(InsertRackAndPinionJoint)(simulation->world, pinion, own, (Real)(0.3 * ratio * scene->size));
        has_pinion = !has_pinion;
    }
    int last = scene->body_count - 1;
    if (scene->gravity > 0 && last > 0 && is_dynamic(&scene->bodies[last - 1]) && !scene->has_source) {
        Vector above = along(1, 100 * scene->size);
        rx(InsertPulleyJoint)(simulation->bodies[last - 1], ZERO, plus(start_of(scene, last - 1), above),
                              simulation->bodies[last], ZERO, plus(start_of(scene, last), above),
                              (Real)between(&random, 1, 4));
    }
}

#endif
