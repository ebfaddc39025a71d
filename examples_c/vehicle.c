/* A car on four ray-cast wheels speeds up, takes a bend and brakes to a stop. */
#include <riposte.h>
#include <riposte_recorder.h>
#include <stdio.h>

int main(void) {
    R3World *world = r3NewWorld();
    R3ColliderDesc ground = r3CuboidColliderDesc(r3Vector(200, 0.5, 200));
    ground.position.translation.y = -0.5;
    r3InsertColliderWithoutParent(world, &ground);

    R3RigidBodyDesc body = r3DynamicRigidBodyDesc();
    body.position.translation.y = 0.8;
    R3RigidBodyHandle chassis = r3InsertRigidBody(world, &body);
    R3ColliderDesc box = r3CuboidColliderDesc(r3Vector(2, 0.25, 0.9));
    box.density = 300;
    r3InsertCollider(chassis, &box);

    R3DynamicRayCastVehicleController *car = r3NewDynamicRayCastVehicleController(chassis);
    R3WheelTuning tuning = r3DefaultWheelTuning();
    tuning.suspension_stiffness = 25;
    tuning.suspension_compression = tuning.suspension_damping = 2.5;
    tuning.friction_slip = 1.1;
    for (int wheel = 0; wheel < 4; wheel++) {
        R3Vector top = r3Vector(wheel < 2 ? 1.4 : -1.4, -0.1, wheel % 2 ? 0.8 : -0.8);
        r3DynamicRayCastVehicleController_AddWheel(car, top, r3Vector(0, -1, 0), r3Vector(0, 0, 1), 0.4, 0.35,
                                                   &tuning);
    }

    R3Recorder *page = r3NewRecorder("vehicle.html", "A vehicle");
    R3Real dt = r3TimeStep(world);
    for (int second = 0; second < 9; second++) {
        R3Real engine = second < 3 ? 2000 : 0;
        R3Real steering = second >= 3 && second < 6 ? 0.15 : 0;
        /* A brake is given as an impulse. */
        R3Real brake = second >= 6 ? 1500 * dt : 0;
        for (size_t wheel = 0; wheel < 4; wheel++) {
            int is_front = wheel < 2;
            r3DynamicRayCastVehicleController_SetWheelControls(car, wheel, is_front ? steering : 0,
                                                               is_front ? 0 : engine, brake);
        }
        for (int step = 0; step < 60; step++) {
            r3DynamicRayCastVehicleController_UpdateVehicle(car, dt, NULL);
            r3Step(world, NULL, NULL);
            R3WheelState wheels[4];
            for (size_t i = r3DynamicRayCastVehicleController_Wheels(car, wheels, 4); i--;) {
                R3Region tyre = r3BallRegion(wheels[i].center, 0.35);
                r3Recorder_Regions(page, (R3RegionView){&tyre, 1}, 0x1d2733);
            }
            r3Recorder_Frame(page, world, second + step * dt);
        }
        R3Vector place = r3RigidBody_Translation(chassis);
        printf("%d s: at (%.1f, %.1f), %.1f m/s\n", second + 1, place.x, place.z,
               r3DynamicRayCastVehicleController_CurrentVehicleSpeed(car));
    }

    r3FreeDynamicRayCastVehicleController(car);
    r3FreeRecorder(page);
    r3FreeWorld(world);
    return 0;
}
