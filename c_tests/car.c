/* The car, held to the closed forms of vehicle dynamics. */
#include "cars.h"

static const double RATES[] = {30, 60, 240};
static const Real FLAT[] = {1};
#define RPM (acos(-1) / 30)

static Car new_car(R3CarDesc desc, double friction, double rate) {
    return car_in(r3NewWorld(), &desc, friction, rate);
}

/* No losses, no driver's aids, a flat torque curve and a manual gearbox. */
static R3CarDesc ideal(void) {
    R3CarDesc desc = r3DefaultCarDesc();
    desc.drag = desc.rolling_coefficient = desc.engine_brake_torque = 0;
    desc.antilock_brakes = desc.traction_control = desc.automatic = 0;
    desc.torque_curve = (R3RealView){FLAT, 1};
    return desc;
}

static void input(Car car, double throttle, double brake, double handbrake, double steering) {
    vehicle(SetDriverInput)(car.controller, (Real)throttle, (Real)brake, (Real)handbrake, (Real)steering);
}

static void launch(Car car, int gear, double speed) {
    vehicle(SetGear)(car.controller, gear);
    r3RigidBody_SetLinvel(car.body, vec(speed, 0, 0), 1);
}

static double speed_of(Car car) {
    return hypot(velocity_of(car.body).x, velocity_of(car.body).z);
}

static double ratio_of(R3CarDesc desc, int gear) {
    return desc.final_drive_ratio * (gear < 0 ? -desc.reverse_ratio : desc.gear_ratios.data[gear - 1]);
}

static void torque_accelerates_the_car_and_all_that_turns(void) {
    for (size_t i = 0; i < COUNT(RATES); i++) {
        for (int drive_type = 0; drive_type < 3; drive_type++) {
            R3CarDesc desc = ideal();
            desc.front_torque_share = (Real)(drive_type / 2.0);
            Car car = new_car(desc, 1.5, RATES[i]);
            launch(car, 3, 18);
            input(car, 1, 0, 0, 0);
            drive(car, 1);
            double before = speed_of(car), ratio = ratio_of(desc, 3);
            drive(car, 2);
            double inertia = 4 * desc.wheel_inertia + desc.engine_inertia * ratio * ratio;
            double acceleration = desc.max_torque * ratio / RADIUS / (MASS + inertia / (RADIUS * RADIUS));
            CHECK_NEAR((speed_of(car) - before) / 2, acceleration, 0.005 * acceleration);
            scrap(car);
        }
    }
}

static void top_speed_is_where_drag_takes_all_the_drive(void) {
    for (size_t i = 0; i < COUNT(RATES); i++) {
        R3CarDesc desc = ideal();
        desc.drag = 2, desc.rolling_coefficient = (Real)0.015;
        Car car = new_car(desc, 1, RATES[i]);
        launch(car, 4, 41);
        input(car, 1, 0, 0, 0);
        drive(car, 20);
        double force = desc.max_torque * ratio_of(desc, 4) / RADIUS - 0.015 * MASS * GRAVITY;
        CHECK_NEAR(speed_of(car), sqrt(force / desc.drag), 0.15);
        scrap(car);
    }
}

static void the_rev_limit_bounds_each_gear(void) {
    for (size_t i = 0; i < COUNT(RATES); i++) {
        for (int gear = -1; gear <= 1; gear += 2) {
            R3CarDesc desc = ideal();
            Car car = new_car(desc, 1, RATES[i]);
            launch(car, gear, 0);
            input(car, 1, 0, 0, 0);
            drive(car, 6);
            CHECK_NEAR(velocity_of(car.body).x, desc.max_rpm * RPM / ratio_of(desc, gear) * RADIUS, 0.05);
            CHECK_NEAR(vehicle(Drivetrain)(car.controller).engine_rpm, desc.max_rpm, 10);
            scrap(car);
        }
    }
}

static void in_neutral_the_engine_follows_its_torque_curve(void) {
    R3CarDesc desc = ideal();
    desc.torque_curve = (R3RealView){(Real[]){1, 0}, 2};
    Car car = new_car(desc, 1, 240);
    launch(car, 0, 0);
    input(car, 1, 0, 0, 0);
    drive(car, 0.5);
    double range = desc.max_rpm - desc.idle_rpm, rate = desc.max_torque / desc.engine_inertia / (range * RPM);
    CHECK_NEAR(vehicle(Drivetrain)(car.controller).engine_rpm, desc.max_rpm - range * exp(-rate * 0.5), 20);
    CHECK(speed_of(car) < 1e-4);
    scrap(car);
}

static void an_automatic_shifts_up_and_down_in_order(void) {
    double speeds[COUNT(RATES)];
    for (size_t i = 0; i < COUNT(RATES); i++) {
        Car car = new_car(r3DefaultCarDesc(), 1, RATES[i]);
        int gear = 1, highest = 1;
        for (int way = 1; way >= -1; way -= 2) {
            input(car, way > 0, way < 0 ? 0.5 : 0, 0, 0);
            for (int step = 0; step < 13 * RATES[i]; step++) {
                tick(car);
                R3DrivetrainState state = vehicle(Drivetrain)(car.controller);
                /* Closing the throttle brings a higher gear at once. */
                CHECK(state.gear == gear || state.gear == gear + way || step == 0);
                CHECK(state.engine_rpm > 799 && state.engine_rpm < 6510);
                gear = state.gear;
            }
            if (way > 0)
                speeds[i] = speed_of(car), highest = gear;
        }
        CHECK(highest >= 4 && gear == 1 && r3RigidBody_IsSleeping(car.body));
        CHECK_NEAR(speeds[i], speeds[0], 0.01 * speeds[0]);
        scrap(car);
    }
}

static void braking_distance_follows_the_grip(void) {
    static const double frictions[] = {0.1, 0.9};
    for (size_t i = 0; i < COUNT(RATES) * 4; i++) {
        R3CarDesc desc = ideal();
        double friction = frictions[i % 2], rate = RATES[i / 4];
        desc.antilock_brakes = i / 2 % 2;
        desc.front_brake_torque = desc.rear_brake_torque = 20000;
        Car car = new_car(desc, friction, rate);
        double speed = 25 * sqrt(friction);
        launch(car, 0, speed);
        input(car, 0, 1, 0, 0);
        drive(car, 1);
        CHECK_NEAR(tyre(car, 0).slip_ratio, desc.antilock_brakes ? -desc.peak_slip_ratio : -1, 0.01);
        drive(car, 3.5 / sqrt(friction) + 2);
        double grip = friction * (desc.antilock_brakes ? 1 : desc.sliding_grip);
        /* Each impulse comes at the start of its step, which saves half a step's travel. */
        double distance = speed * speed / (2 * grip * GRAVITY) - speed / rate / 2;
        CHECK_NEAR(place_of(car.body).x, distance, 0.01 * distance);
        CHECK(fabs(place_of(car.body).z) < 0.05 && r3RigidBody_IsSleeping(car.body));
        scrap(car);
    }
}

static void light_braking_follows_the_torque_and_the_slip_curve(void) {
    for (size_t i = 0; i < COUNT(RATES); i++) {
        R3CarDesc desc = ideal();
        desc.front_brake_torque = desc.rear_brake_torque = 1000;
        Car car = new_car(desc, 1, RATES[i]);
        launch(car, 0, 30);
        input(car, 0, 0.5, 0, 0);
        drive(car, 3);
        double slowing = 4 * 500 / RADIUS / (MASS + 4 * desc.wheel_inertia / (RADIUS * RADIUS));
        CHECK_NEAR(speed_of(car), 30 - 3 * slowing, 0.06);
        for (size_t index = 0; index < 4; index++) {
            double slip = -tyre(car, index).slip_ratio / desc.peak_slip_ratio;
            CHECK_NEAR(-tyre(car, index).forward_force / wheel(car, index).suspension_force,
                       slip * (2 - slip), 0.005);
        }
        scrap(car);
    }
}

/* It steers ever harder at a steady speed. */
static void the_limit_in_a_corner_is_the_grip(void) {
    static const double frictions[] = {0.15, 0.9};
    for (size_t i = 0; i < COUNT(RATES) * 2; i++) {
        double friction = frictions[i % 2], rate = RATES[i / 2], most = 0;
        Car car = new_car(ideal(), friction, rate);
        launch(car, 0, 20);
        for (int step = 0; step < 10 * rate; step++) {
            input(car, 0, 0, 0, 0.08 * friction * step / (5 * rate));
            Vector before = r3VectorScale(velocity_of(car.body), 20 / speed_of(car));
            before.y = velocity_of(car.body).y;
            r3RigidBody_SetLinvel(car.body, before, 1);
            tick(car);
            Vector after = velocity_of(car.body);
            most = fmax(most, (before.z * after.x - before.x * after.z) / 20 * rate);
        }
        CHECK(most > 0.95 * friction * GRAVITY && most < 1.01 * friction * GRAVITY);
        scrap(car);
    }
}

static void slowly_it_turns_on_ackermanns_circle(void) {
    for (int sign = -1; sign <= 1; sign += 2) {
        Car car = new_car(ideal(), 1, 60);
        double radius = sign * 6.0;
        launch(car, 0, 1.5);
        input(car, 0, 0, 0, atan(WHEELBASE / radius));
        for (int second = 0; second < 10; second++) {
            drive(car, 1);
            Vector place = place_of(car.body);
            CHECK_NEAR(hypot(place.x + WHEELBASE / 2, place.z + radius), hypot(radius, WHEELBASE / 2), 0.1);
        }
        CHECK_NEAR(tyre(car, 0).steering, atan(WHEELBASE / (radius - TRACK / 2)), 1e-5);
        CHECK(place_of(car.body).z / radius < -1);
        scrap(car);
    }
}

/* Ice under the left wheels, which is part 0, and asphalt under the right. */
static Car on_split_grip(R3CarDesc desc, double rate) {
    Car car = new_car(desc, 1, rate);
    r3RemoveCollider(car.floor, 1);
    Vector corners[] = {vec(-99, 0, 0), vec(99, 0, 0), vec(0, 0, -99), vec(0, 0, 99)};
    R3Triangle triangles[] = {{0, 1, 2}, {0, 3, 1}};
    ColliderDesc road = r3DefaultColliderDesc();
    r3ShapeDesc_SetTrimesh(&road.shape, (R3VectorView){corners, 4}, (R3TriangleView){triangles, 2}, 0);
    car.floor = add_parentless(car.world, 0, 0, road);
    R3PartMaterial materials[] = {{.friction = (Real)0.05}, {.friction = 1}};
    r3Collider_SetPartMaterials(car.floor, materials, 2, (uint16_t[]){0, 1}, 2);
    return car;
}

static void a_differential_passes_torque_to_the_wheel_that_grips(void) {
    for (size_t i = 0; i < COUNT(RATES) * 3; i++) {
        R3CarDesc desc = ideal();
        double locking = 0.25 * (i % 3);
        desc.front_torque_share = 0, desc.axle_locking = (Real)locking, desc.max_torque = 100;
        Car car = on_split_grip(desc, RATES[i / 3]);
        input(car, 1, 0, 0, 0);
        drive(car, 4);
        R3TireState left = tyre(car, 2), right = tyre(car, 3);
        CHECK(left.part == 0 && right.part == 1 && left.spin > 5 * right.spin);
        CHECK_NEAR(left.forward_force, 0.05 * desc.sliding_grip * wheel(car, 2).suspension_force, 1);
        /* At the rev limit one wheel loses the spin that the other gains. */
        double spinning_up = desc.wheel_inertia * right.forward_force / MASS * 2 / (RADIUS * RADIUS);
        double bias = (right.forward_force + spinning_up) / (left.forward_force - spinning_up);
        CHECK_NEAR(bias, (1 + locking) / (1 - locking), 0.05 * bias);
        scrap(car);
    }
    R3CarDesc desc = ideal();
    desc.differential_preload = 1e5, desc.max_torque = 100;
    Car car = on_split_grip(desc, 60);
    input(car, 1, 0, 0, 0);
    drive(car, 1);
    for (size_t index = 1; index < 4; index++)
        CHECK_NEAR(tyre(car, index).spin, tyre(car, 0).spin, 0.02 * tyre(car, 0).spin);
    scrap(car);
}

static void on_ice_the_grip_limits_the_drive(void) {
    for (size_t i = 0; i < COUNT(RATES) * 2; i++) {
        R3CarDesc desc = ideal();
        desc.traction_control = i % 2;
        Car car = new_car(desc, 0.1, RATES[i / 2]);
        input(car, 1, 0, 0, 0);
        drive(car, 1);
        double speed = speed_of(car);
        drive(car, 4);
        double gain = 4 * 0.1 * GRAVITY * (desc.traction_control ? 1 : desc.sliding_grip);
        CHECK_NEAR(speed_of(car) - speed, gain, 0.01 * gain);
        CHECK(desc.traction_control ? tyre(car, 2).slip_ratio < 0.13 : tyre(car, 2).slip_ratio > 1);
        scrap(car);
    }
}

static void it_parks_on_a_slope_without_creep_and_drives_off(void) {
    for (size_t i = 0; i < COUNT(RATES) * 2; i++) {
        double rate = RATES[i / 2];
        Car car = new_car(r3DefaultCarDesc(), 1, rate);
        r3SetGravity(car.world, vec(-2.5, -GRAVITY, 2));
        input(car, 0, i % 2, 1 - i % 2, 0);
        Vector places[2];
        for (int look = 0; look < 2; look++) {
            for (int step = 0; step < 5 * rate; step++) {
                r3RigidBody_WakeUp(car.body, 1);
                tick(car);
            }
            places[look] = place_of(car.body);
        }
        CHECK_VECTOR_NEAR(places[1], places[0], 2e-4);
        drive(car, 1);
        CHECK(r3RigidBody_IsSleeping(car.body));
        input(car, 1, 0, 0, 0);
        drive(car, 2);
        CHECK(place_of(car.body).x > 3);
        scrap(car);
    }
}

static void cargo_does_not_make_it_creep(void) {
    for (size_t i = 0; i < COUNT(RATES); i++) {
        Car car = new_car(r3DefaultCarDesc(), 1, RATES[i]);
        ColliderDesc crate = r3CuboidColliderDesc(vec(0.5, 0.25, 0.5));
        crate.density = 1400;
        Body cargo = add_dynamic(car.world, 0, RIDE_HEIGHT + 0.5, crate);
        R3JointDesc strap = r3FixedJointDesc();
        strap.localFrame1.translation.y = (Real)0.5;
        r3InsertImpulseJoint(car.body, cargo, &strap);
        r3SetGravity(car.world, vec(-2, -GRAVITY, 1));
        input(car, 0, 1, 0, 0);
        drive(car, 4);
        Vector place = place_of(car.body);
        for (int step = 0; step < 5 * RATES[i]; step++) {
            r3RigidBody_WakeUp(cargo, 1);
            tick(car);
        }
        CHECK_VECTOR_NEAR(place_of(car.body), place, 1e-3);
        scrap(car);
    }
}

static void the_handbrake_locks_the_rear_wheels(void) {
    Car car = new_car(r3DefaultCarDesc(), 1, 60);
    launch(car, 0, 20);
    input(car, 0, 0, 1, 0);
    drive(car, 1);
    CHECK(fabs(tyre(car, 2).spin) < 1e-3 && tyre(car, 0).spin * RADIUS > 0.8 * speed_of(car));
    scrap(car);
}

static void a_scaled_car_drives_alike(void) {
    static const double masses[] = {MASS, 3, 30000}, scales[] = {1, 0.6, 2};
    double speeds[3];
    for (size_t i = 0; i < 3; i++) {
        Car car = new_car(ideal(), 1, 60);
        r3FreeDynamicRayCastVehicleController(car.controller);
        r3RemoveRigidBody(car.body, 1);
        R3CarDesc desc = r3ScaledCarDesc((Real)masses[i], (Real)(RADIUS * scales[i]));
        car.body = add_chassis(car.world, vec(0, (REST + RADIUS) * scales[i] - 0.1, 0), masses[i], scales[i]);
        car.controller = new_controller(car.body, &desc, scales[i]);
        input(car, 1, 0, 0, 0);
        drive(car, 8);
        speeds[i] = speed_of(car);
        CHECK_NEAR(speeds[i], speeds[0], 0.02 * speeds[0]);
        scrap(car);
    }
}

static void a_bottomed_suspension_carries_the_load(void) {
    for (size_t i = 0; i < COUNT(RATES) * 2; i++) {
        R3CarDesc desc = r3DefaultCarDesc();
        Car car = car_in(r3NewWorld(), i % 2 ? &desc : NULL, 1, RATES[i / 2]);
        r3SetGravity(car.world, vec(0, -5 * GRAVITY, 0));
        r3RigidBody_SetTranslation(car.body, vec(0, 1, 0), 1);
        for (int step = 0; step < 3 * RATES[i / 2]; step++) {
            tick(car);
            CHECK(wheel(car, step % 4).suspension_length >= 0);
        }
        double load = 0;
        for (size_t index = 0; index < 4; index++)
            load += wheel(car, index).suspension_force;
        CHECK_NEAR(load, 5 * MASS * GRAVITY, 0.005 * 5 * MASS * GRAVITY);
        CHECK_NEAR(place_of(car.body).y, RADIUS, 1e-3);
        CHECK(r3RigidBody_IsSleeping(car.body));
        scrap(car);
    }
}

static void each_wheel_names_its_part_and_skips_sensors(void) {
    Car car = new_car(r3DefaultCarDesc(), 1, 60);
    r3RemoveCollider(car.floor, 1);
    R3CompoundShapeDesc slabs[4];
    for (int i = 0; i < 4; i++) {
        slabs[3 - i].pose = at(i < 2 ? 2 : -2, -0.5, i % 2 ? 2 : -2);
        slabs[3 - i].shape = r3CuboidColliderDesc(vec(2, 0.5, 2)).shape;
    }
    ColliderDesc ground = r3DefaultColliderDesc(), trigger = r3CuboidColliderDesc(vec(9, 9, 9));
    ground.shape.kind = R3_SHAPE_DESC_COMPOUND;
    ground.shape.children.data = slabs, ground.shape.children.count = 4;
    car.floor = add_parentless(car.world, 0, 0, ground);
    trigger.isSensor = 1;
    add_parentless(car.world, 0, 0, trigger);
    tick(car);
    for (size_t i = 0; i < 4; i++)
        CHECK(SAME_HANDLE(wheel(car, i).ground_object, car.floor) && tyre(car, i).part == 3 - i);
    scrap(car);
}

static void bad_input_is_refused(void) {
    Car car = car_in(r3NewWorld(), NULL, 1, 60);
    R3DynamicRayCastVehicleController *c = car.controller;
    R3Status invalid = R3_INVALID_ARGUMENT;
    R3CarDesc good = r3DefaultCarDesc(), bad = good;
    bad.max_rpm = 500;
    CHECK_FAILS(vehicle(SetCar)(c, &bad), invalid, "desc.max_rpm");
    bad = good, bad.gear_ratios = (R3RealView){(Real[]){1, 2}, 2};
    CHECK_FAILS(vehicle(SetCar)(c, &bad), invalid, "desc.gear_ratios");
    bad = good, bad.torque_curve.count = 0;
    CHECK_FAILS(vehicle(SetCar)(c, &bad), invalid, "desc.torque_curve");
    CHECK_FAILS(vehicle(SetDriverInput)(c, 1, 0, 0, 0), R3_UNSUPPORTED, "SetCar");
    CHECK_FAILS(vehicle(Drivetrain)(c), R3_UNSUPPORTED, "SetCar");
    vehicle(SetCar)(c, &good);
    CHECK_FAILS(vehicle(SetDriverInput)(c, 2, 0, 0, 0), invalid, "throttle");
    CHECK_FAILS(vehicle(SetDriverInput)(c, 1, 0, 0, 30), invalid, "steering");
    CHECK_FAILS(vehicle(SetGear)(c, 7), invalid, "gear");
    drive(car, 1);
    CHECK(r3RigidBody_IsSleeping(car.body));
    scrap(car);
}

int main(void) {
    RUN(torque_accelerates_the_car_and_all_that_turns);
    RUN(top_speed_is_where_drag_takes_all_the_drive);
    RUN(the_rev_limit_bounds_each_gear);
    RUN(in_neutral_the_engine_follows_its_torque_curve);
    RUN(an_automatic_shifts_up_and_down_in_order);
    RUN(braking_distance_follows_the_grip);
    RUN(light_braking_follows_the_torque_and_the_slip_curve);
    RUN(the_limit_in_a_corner_is_the_grip);
    RUN(slowly_it_turns_on_ackermanns_circle);
    RUN(a_differential_passes_torque_to_the_wheel_that_grips);
    RUN(on_ice_the_grip_limits_the_drive);
    RUN(it_parks_on_a_slope_without_creep_and_drives_off);
    RUN(cargo_does_not_make_it_creep);
    RUN(the_handbrake_locks_the_rear_wheels);
    RUN(a_scaled_car_drives_alike);
    RUN(a_bottomed_suspension_carries_the_load);
    RUN(each_wheel_names_its_part_and_skips_sensors);
    RUN(bad_input_is_refused);
    return 0;
}
