/* A car pulls away through its gears, takes a bend, and then brakes as hard as it can on a sheet of ice. */
#include <riposte.h>
#include <riposte_recorder.h>
#include <stdio.h>

static void add_road(R3World *world, R3Real x, R3Real half_length, R3Real friction) {
    R3ColliderDesc road = r3CuboidColliderDesc(r3Vector(half_length, 0.5, 200));
    road.position.translation = r3Vector(x, -0.5, 0);
    road.friction = friction;
    r3InsertColliderWithoutParent(world, &road);
}

int main(void) {
    R3World *world = r3NewWorld();
    add_road(world, 50, 80, 1);
    add_road(world, 150, 20, 0.1);
    add_road(world, 220, 50, 1);

    R3RigidBodyDesc body = r3DynamicRigidBodyDesc();
    body.position.translation.y = 0.6;
    R3RigidBodyHandle chassis = r3InsertRigidBody(world, &body);
    R3ColliderDesc box = r3CuboidColliderDesc(r3Vector(2, 0.25, 0.9));
    box.massMode = R3_MASS_TOTAL;
    box.mass = 1400;
    r3InsertCollider(chassis, &box);

    R3DynamicRayCastVehicleController *car = r3NewDynamicRayCastVehicleController(chassis);
    R3WheelTuning tuning = r3CarWheelTuning();
    for (int wheel = 0; wheel < 4; wheel++) {
        R3Vector top = r3Vector(wheel < 2 ? 1.4 : -1.4, 0, wheel % 2 ? 0.8 : -0.8);
        r3DynamicRayCastVehicleController_AddWheel(car, top, r3Vector(0, -1, 0), r3Vector(0, 0, 1), 0.35,
                                                   0.33, &tuning);
    }
    R3CarDesc desc = r3DefaultCarDesc();
    r3DynamicRayCastVehicleController_SetCar(car, &desc);

    R3Recorder *page = r3NewRecorder("car.html", "A car");
    R3Real dt = r3TimeStep(world);
    for (int second = 0; second < 14; second++) {
        R3Real throttle = second < 8, brake = second >= 8, steering = second == 2 || second == 3 ? 0.04 : 0;
        r3DynamicRayCastVehicleController_SetDriverInput(car, throttle, brake, 0, steering);
        for (int step = 0; step < 60; step++) {
            r3DynamicRayCastVehicleController_UpdateVehicle(car, dt, NULL);
            r3Step(world, NULL, NULL);
            R3WheelState wheels[4];
            for (size_t i = r3DynamicRayCastVehicleController_Wheels(car, wheels, 4); i--;) {
                R3Region tyre = r3BallRegion(wheels[i].center, 0.33);
                r3Recorder_Regions(page, (R3RegionView){&tyre, 1}, 0x1d2733);
            }
            r3Recorder_Frame(page, world, second + step * dt);
        }
        R3DrivetrainState engine = r3DynamicRayCastVehicleController_Drivetrain(car);
        R3Vector place = r3RigidBody_Translation(chassis);
        printf("%2d s: at (%5.1f, %5.1f), %3.0f km/h in gear %d at %4.0f rpm\n", second + 1, place.x, place.z,
               3.6 * r3DynamicRayCastVehicleController_CurrentVehicleSpeed(car), engine.gear,
               engine.engine_rpm);
    }

    r3FreeDynamicRayCastVehicleController(car);
    r3FreeRecorder(page);
    r3FreeWorld(world);
    return 0;
}
