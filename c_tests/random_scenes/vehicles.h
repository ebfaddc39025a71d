/* A seed's vehicle, its ground and its driver. 3D only. */
#ifndef RANDOM_SCENES_VEHICLES_H
#define RANDOM_SCENES_VEHICLES_H

#include "../cars.h"
#include "random.h"

typedef struct Outing {
    unsigned seed;
    double mass, scale;
    int is_car;
    R3CarDesc desc;
} Outing;

static inline Outing random_outing(unsigned seed) {
    Random random = {.state = seed};
    Outing outing = {.seed = seed, .is_car = seed % 4 != 0};
    outing.mass = log_uniform(&random, 2, 40000);
    outing.scale = log_uniform(&random, 0.5, 2.5);
    R3CarDesc *desc = &outing.desc;
    *desc = r3ScaledCarDesc((Real)outing.mass, (Real)(RADIUS * outing.scale));
    desc->max_torque *= (Real)log_uniform(&random, 0.3, 3);
    desc->wheel_inertia *= (Real)log_uniform(&random, 0.1, 10);
    desc->engine_inertia *= (Real)log_uniform(&random, 0.1, 10);
    desc->front_torque_share = (Real)(between(&random, 0, 2) / 2.0);
    desc->axle_locking = (Real)uniform(&random, 0, 1);
    desc->differential_preload = chance(&random, 0.2) ? desc->max_torque * 100 : 0;
    desc->automatic = (R3Bool)chance(&random, 0.5);
    desc->antilock_brakes = (R3Bool)chance(&random, 0.5);
    desc->traction_control = (R3Bool)chance(&random, 0.5);
    return outing;
}

static inline R3DynamicRayCastVehicleController *controller_for(const Outing *outing, Body chassis) {
    return new_controller(chassis, outing->is_car ? &outing->desc : NULL, outing->scale);
}

/* The vehicle stands on a loose plank, among bumps. */
static inline Car begin_outing(const Outing *outing, World *world) {
    Random random = {.state = ~(uint64_t)outing->seed};
    double scale = outing->scale;
    Car car = {.world = world};
    r3SetTimeStep(world, (Real)(1 / log_uniform(&random, 30, 240)));
    ColliderDesc ground = r3CuboidColliderDesc(vec(500, 1, 500));
    ground.friction = (Real)log_uniform(&random, 0.05, 1.5);
    car.floor = add_parentless(world, 0, -1, ground);
    for (int i = 0; i < 12; i++) {
        ColliderDesc bump = r3BallColliderDesc((Real)scale);
        bump.position.translation = scaled(random_vector(&random, -9, 9), scale);
        bump.position.translation.y = (Real)(scale * uniform(&random, -1, -0.75));
        r3InsertColliderWithoutParent(world, &bump);
    }
    ColliderDesc plank = r3CuboidColliderDesc(scaled(vec(0.6, 0.04, 1.5), scale));
    plank.massMode = R3_MASS_TOTAL, plank.mass = (Real)(outing->mass * log_uniform(&random, 0.02, 2));
    add_dynamic(world, scale * WHEELBASE / 2, scale * 0.3, plank);
    car.body = add_chassis(world, vec(0, scale, 0), outing->mass, scale);
    car.controller = controller_for(outing, car.body);
    return car;
}

/* The controls follow from the frame and from what the vehicle reports. It is parked a third of the time. */
static inline void play_frame(const Outing *outing, Car car, int frame) {
    double dt = r3TimeStep(car.world);
    Random random = {.state = outing->seed * 1000u + (unsigned)(frame * dt / 1.2)};
    int is_parked = chance(&random, 0.33), gear = between(&random, -1, 2);
    double speed = vehicle(CurrentVehicleSpeed)(car.controller);
    double throttle = is_parked ? 0 : uniform(&random, 0, 1);
    double steering = is_parked ? 0 : uniform(&random, -0.6, 0.6) / (1 + fabs(speed) / 10);
    if (outing->is_car) {
        vehicle(SetGear)(car.controller, gear);
        vehicle(SetDriverInput)(car.controller, (Real)throttle, (Real)is_parked, (Real)chance(&random, 0.15),
                                (Real)steering);
    }
    for (size_t i = 0; i < 4 && !outing->is_car; i++)
        vehicle(SetWheelControls)(car.controller, i, i < 2 ? (Real)steering : 0,
                                  (Real)(throttle * gear * outing->mass),
                                  (Real)(is_parked * 3 * outing->mass * dt));
    tick(car);
}

#endif
