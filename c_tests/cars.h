/* A four-wheeled car, for the tests that drive one. */
#ifndef CARS_H
#define CARS_H

#include "stage.h"

#define vehicle(name) r3DynamicRayCastVehicleController_##name

#define MASS 1400.0
#define WHEELBASE 2.8
#define TRACK 1.6
#define REST 0.3
#define RADIUS 0.33
/* Four springs with a stiffness of 25 share the weight. */
#define RIDE_HEIGHT (RADIUS + REST - GRAVITY / 100)

typedef struct Car {
    World *world;
    Collider floor;
    Body body;
    R3DynamicRayCastVehicleController *controller;
} Car;

/* It faces along X. Wheels 0 and 1 are in front, and 0 and 2 on the left. A NULL `desc` gives no drivetrain.
 */
static inline R3DynamicRayCastVehicleController *new_controller(Body body, const R3CarDesc *desc,
                                                                double scale) {
    R3DynamicRayCastVehicleController *controller = r3NewDynamicRayCastVehicleController(body);
    R3WheelTuning tuning = r3CarWheelTuning();
    if (desc)
        vehicle(SetCar)(controller, desc);
    for (int i = 0; i < 4; i++) {
        Vector top = r3VectorScale(vec(i < 2 ? WHEELBASE : -WHEELBASE, 0, i % 2 ? TRACK : -TRACK), scale / 2);
        vehicle(AddWheel)(controller, top, vec(0, -1, 0), vec(0, 0, 1), REST * scale, RADIUS * scale,
                          &tuning);
    }
    return controller;
}

static inline Body add_chassis(World *world, Vector place, double mass, double scale) {
    ColliderDesc box = r3CuboidColliderDesc(r3VectorScale(vec(2, 0.2, 0.9), scale));
    box.massMode = R3_MASS_TOTAL, box.mass = (Real)mass;
    return add_body(world, r3DynamicRigidBodyDesc(), place, box);
}

static inline Car car_in(World *world, const R3CarDesc *desc, double friction, double rate) {
    Car car = {.world = world};
    r3SetTimeStep(world, (Real)(1 / rate));
    ColliderDesc ground = r3HalfspaceColliderDesc(vec(0, 1, 0));
    ground.friction = (Real)friction;
    car.floor = add_parentless(world, 0, 0, ground);
    car.body = add_chassis(world, vec(0, RIDE_HEIGHT, 0), MASS, 1);
    car.controller = new_controller(car.body, desc, 1);
    return car;
}

static inline void scrap(Car car) {
    r3FreeDynamicRayCastVehicleController(car.controller);
    r3FreeWorld(car.world);
}

static inline void tick(Car car) {
    vehicle(UpdateVehicle)(car.controller, r3TimeStep(car.world), NULL);
    run(car.world, 1);
}

static inline void drive(Car car, double seconds) {
    for (long steps = lround(seconds / r3TimeStep(car.world)); steps > 0; steps--)
        tick(car);
}

static inline R3TireState tyre(Car car, size_t index) {
    R3TireState tyres[4];
    CHECK(vehicle(Tires)(car.controller, tyres, 4) == 4);
    return tyres[index];
}

static inline R3WheelState wheel(Car car, size_t index) {
    R3WheelState wheels[4];
    CHECK(vehicle(Wheels)(car.controller, wheels, 4) == 4);
    return wheels[index];
}

#endif
