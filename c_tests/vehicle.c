/* The ray-cast vehicle, held to the physics of springs and tyres. */
#include "stage.h"

#define vehicle(name) r3DynamicRayCastVehicleController_##name

#define MASS 1000.0
#define WHEELBASE 3.0
#define TRACK 1.6
#define REST 0.5
#define RADIUS 0.3
#define STIFFNESS 20.0
/* Four springs share the weight. */
#define SAG (GRAVITY / (4 * STIFFNESS))
#define RIDE_HEIGHT (RADIUS + REST - SAG)

typedef struct Car {
    World *world;
    Collider floor;
    Body body;
    R3DynamicRayCastVehicleController *controller;
    const R3QueryOptions *options;
} Car;

static R3WheelTuning tyres(double grip) {
    R3WheelTuning tuning = r3DefaultWheelTuning();
    tuning.suspension_stiffness = STIFFNESS;
    tuning.suspension_compression = tuning.suspension_damping = 3;
    tuning.friction_slip = (Real)grip;
    return tuning;
}

/* It faces along X, at its ride height. Wheels 0 and 1 are in front, and 0 and 2 on the left. */
static Car new_car(R3WheelTuning tuning) {
    Car car = {.world = r3NewWorld()};
    car.floor = add_parentless(car.world, 0, -0.5, r3CuboidColliderDesc(vec(300, 0.5, 300)));
    ColliderDesc box = r3CuboidColliderDesc(vec(2, 0.125, 1));
    box.density = MASS / 2;
    BodyDesc desc = r3DynamicRigidBodyDesc();
    car.body = add_body(car.world, desc, vec(0, RIDE_HEIGHT, 0), box);
    car.controller = r3NewDynamicRayCastVehicleController(car.body);
    for (size_t i = 0; i < 4; i++) {
        Vector top = vec(i < 2 ? WHEELBASE / 2 : -WHEELBASE / 2, 0, i % 2 ? TRACK / 2 : -TRACK / 2);
        CHECK(vehicle(AddWheel)(car.controller, top, vec(0, -2, 0), vec(0, 0, 3), REST, RADIUS, &tuning) ==
              i);
    }
    return car;
}

static void scrap(Car car) {
    r3FreeDynamicRayCastVehicleController(car.controller);
    r3FreeWorld(car.world);
}

/* The forces are for the whole car. */
static void control(Car car, double steering, double engine, double braking) {
    for (size_t i = 0; i < 4; i++)
        vehicle(SetWheelControls)(car.controller, i, i < 2 ? steering : 0, engine / 4, braking * DT / 4);
}

static void update(Car car) {
    vehicle(UpdateVehicle)(car.controller, DT, car.options);
}

static void drive(Car car, int steps) {
    for (int step = 0; step < steps; step++) {
        update(car);
        run(car.world, 1);
    }
}

static void launch(Car car, Vector velocity) {
    r3RigidBody_SetLinvel(car.body, velocity, 1);
}

static R3WheelState wheel(Car car, size_t index) {
    R3WheelState wheels[4];
    CHECK(vehicle(Wheels)(car.controller, wheels, 4) == 4);
    return wheels[index];
}

static void it_settles_where_the_springs_bear_its_weight(void) {
    Car car = new_car(tyres(1));
    r3RigidBody_SetTranslation(car.body, vec(0, 1, 0), 1);
    update(car);
    R3WheelState w = wheel(car, 1);
    CHECK(!w.is_in_contact && SAME_HANDLE(w.ground_object, R3_INVALID_COLLIDER_HANDLE));
    CHECK(w.suspension_force == 0 && w.suspension_length == REST && velocity_of(car.body).y == 0);
    drive(car, 180);
    CHECK_VECTOR_NEAR(place_of(car.body), vec(0, RIDE_HEIGHT, 0), 1e-3);
    w = wheel(car, 1);
    CHECK(w.is_in_contact && SAME_HANDLE(w.ground_object, car.floor));
    CHECK_NEAR(w.suspension_force, MASS * GRAVITY / 4, 10);
    CHECK_NEAR(w.suspension_length, REST - SAG, 1e-3);
    CHECK_VECTOR_NEAR(w.center, vec(WHEELBASE / 2, RADIUS, TRACK / 2), 1e-3);
    CHECK_VECTOR_NEAR(w.contact_point, vec(WHEELBASE / 2, 0, TRACK / 2), 1e-3);
    CHECK_VECTOR_NEAR(w.contact_normal, vec(0, 1, 0), 1e-6);
    CHECK_VECTOR_NEAR(w.suspension, vec(0, -1, 0), 1e-3);
    CHECK_VECTOR_NEAR(w.axle, vec(0, 0, 1), 1e-3);
    scrap(car);
}

static void without_dampers_it_bounces_at_the_springs_frequency(void) {
    R3WheelTuning tuning = tyres(1);
    tuning.suspension_compression = tuning.suspension_damping = 0;
    Car car = new_car(tuning);
    launch(car, vec(0, -0.6, 0));
    int steps = 0;
    for (int crossings = 0, is_low = 1; crossings < 6; steps++) {
        CHECK(steps < 600);
        drive(car, 1);
        if ((place_of(car.body).y < RIDE_HEIGHT) != is_low) {
            is_low = !is_low;
            crossings++;
        }
    }
    CHECK_NEAR(steps * DT, 3 * 2 * acos(-1) / sqrt(4 * STIFFNESS), 1.5 * DT);
    scrap(car);
}

static double first_force(R3WheelTuning tuning, double climb) {
    Car car = new_car(tuning);
    launch(car, vec(0, climb, 0));
    vehicle(UpdateVehicle)(car.controller, 1e-5, NULL);
    double force = wheel(car, 0).suspension_force;
    scrap(car);
    return force;
}

static void the_tuning_shapes_the_suspensions_force(void) {
    R3WheelTuning tuning = tyres(1);
    tuning.suspension_compression = 2;
    tuning.suspension_damping = 1;
    double weight = MASS * GRAVITY / 4;
    CHECK_NEAR(first_force(tuning, -0.5), weight + MASS * 2 * 0.5, 2);
    CHECK_NEAR(first_force(tuning, 0.5), weight - MASS * 1 * 0.5, 2);
    CHECK(first_force(tuning, 5) == 0);
    CHECK_NEAR(first_force(tuning, -5), tuning.max_suspension_force, 0.01);
    tuning.max_suspension_travel = 0.05;
    CHECK_NEAR(first_force(tuning, 0), MASS * STIFFNESS * 0.05, 2);
}

static void no_spring_or_damper_is_too_stiff(void) {
    R3WheelTuning tuning = tyres(1);
    tuning.suspension_stiffness = 1e4;
    tuning.suspension_compression = tuning.suspension_damping = 500;
    tuning.max_suspension_force = 1e9;
    Car car = new_car(tuning);
    r3RigidBody_SetTranslation(car.body, vec(0, 1, 0), 1);
    r3RigidBody_SetRotation(car.body, rotation_z(0.1), 1);
    drive(car, 120);
    CHECK_NEAR(place_of(car.body).y, RADIUS + REST - GRAVITY / 4e4, 1e-3);
    CHECK(r3RigidBody_IsSleeping(car.body));
    scrap(car);
}

static void the_engine_accelerates_it_and_the_wheels_roll(void) {
    for (int sign = -1; sign <= 1; sign += 2) {
        Car car = new_car(tyres(1));
        control(car, 0, sign * 3 * MASS, 0);
        drive(car, 120);
        CHECK_NEAR(velocity_of(car.body).x, sign * 6, 0.01);
        CHECK_NEAR(place_of(car.body).z, 0, 1e-3);
        CHECK_NEAR(wheel(car, 2).rotation * RADIUS, place_of(car.body).x, 0.03);
        /* The load moves to the trailing axle, until its moment balances that of the drive. */
        double shift = wheel(car, 2).suspension_force - wheel(car, 0).suspension_force;
        CHECK_NEAR(shift * WHEELBASE, sign * 3 * MASS * RIDE_HEIGHT, 0.1 * 3 * MASS * RIDE_HEIGHT);
        update(car);
        CHECK_NEAR(vehicle(CurrentVehicleSpeed)(car.controller), sign * 6, 0.02);
        scrap(car);
    }
}

static void grip_limits_the_engine(void) {
    Car car = new_car(tyres(0.3));
    control(car, 0, 1e30, 0);
    drive(car, 120);
    CHECK_NEAR(velocity_of(car.body).x, 0.3 * GRAVITY * 2, 0.03);
    scrap(car);
}

static void braking_distance_follows_the_brakes_or_the_grip(void) {
    for (int skids = 0; skids <= 1; skids++) {
        double deceleration = skids ? 0.6 * GRAVITY : 4;
        Car car = new_car(tyres(skids ? 0.6 : 2));
        launch(car, vec(15, 0, 0));
        control(car, 0, 0, skids ? 100 * MASS : 4 * MASS);
        drive(car, 330);
        /* Each impulse comes at the start of its step, which saves half a step's travel. */
        double distance = 15 * 15 / (2 * deceleration) - 15 * DT / 2;
        CHECK_VECTOR_NEAR(place_of(car.body), vec(distance, RIDE_HEIGHT, 0), 0.08);
        CHECK_NEAR(wheel(car, 0).rotation * RADIUS, skids ? 0 : distance, 0.08);
        CHECK(r3RigidBody_IsSleeping(car.body));
        scrap(car);
    }
}

static void it_turns_on_the_circle_that_its_steering_gives(void) {
    for (int sign = -1; sign <= 1; sign += 2) {
        double radius = sign * 10.0;
        Car car = new_car(tyres(2));
        /* Each front wheel is square to its line to the centre, which lies beside the rear axle. */
        vehicle(SetWheelControls)(car.controller, 0, atan(WHEELBASE / (radius - TRACK / 2)), 0, 0);
        vehicle(SetWheelControls)(car.controller, 1, atan(WHEELBASE / (radius + TRACK / 2)), 0, 0);
        launch(car, vec(3, 0, 0));
        for (int second = 0; second < 8; second++) {
            drive(car, 60);
            Vector place = place_of(car.body);
            CHECK_NEAR(hypot(place.x + WHEELBASE / 2, place.z + radius), hypot(radius, WHEELBASE / 2), 0.15);
        }
        CHECK(place_of(car.body).z / radius < -1);
        scrap(car);
    }
}

static double sideways_speed_after_a_second(R3WheelTuning tuning) {
    Car car = new_car(tuning);
    drive(car, 20);
    launch(car, vec(0, velocity_of(car.body).y, 10));
    drive(car, 60);
    double speed = velocity_of(car.body).z;
    scrap(car);
    return speed;
}

static void a_sideways_slide_slows_by_the_grip(void) {
    R3WheelTuning tuning = tyres(0.5);
    CHECK_NEAR(sideways_speed_after_a_second(tuning), 10 - 0.5 * GRAVITY, 0.03);
    tuning.side_friction_stiffness = 0;
    CHECK_NEAR(sideways_speed_after_a_second(tuning), 10, 1e-3);
    CHECK_NEAR(sideways_speed_after_a_second(tyres(5)), 0, 0.02);
}

static void braking_and_cornering_share_the_grip(void) {
    Car car = new_car(tyres(0.5));
    launch(car, vec(10, 0, 10));
    control(car, 0, 0, 1e9);
    update(car);
    Vector v = velocity_of(car.body);
    double loss = hypot(v.x - 10, v.z - 10), load = 0;
    for (size_t i = 0; i < 4; i++)
        load += wheel(car, i).suspension_force;
    CHECK(v.x < 10 && v.z < 10);
    CHECK_NEAR(loss, 0.5 * load / MASS * DT, 1e-3);
    scrap(car);
}

static void brakes_hold_it_on_a_slope_without_creep(void) {
    Car car = new_car(tyres(1));
    r3SetGravity(car.world, vec(2, -GRAVITY, 2));
    control(car, 0, 0, 20 * MASS);
    double x[2], z[2];
    for (int look = 0; look < 2; look++) {
        for (int step = 0; step < 180; step++) {
            r3RigidBody_WakeUp(car.body, 1);
            drive(car, 1);
        }
        x[look] = place_of(car.body).x;
        z[look] = place_of(car.body).z;
    }
    CHECK_NEAR(hypot(x[1] - x[0], z[1] - z[0]), 0, 1e-3);
    control(car, 0, 0, 0);
    drive(car, 60);
    CHECK_NEAR(velocity_of(car.body).x, 2, 0.05);
    scrap(car);
}

static void it_sleeps_until_its_controls_or_its_ground_change(void) {
    Car car = new_car(tyres(1));
    drive(car, 60);
    control(car, 0, 0, 0);
    drive(car, 10);
    CHECK(r3RigidBody_IsSleeping(car.body));
    CHECK_VECTOR_NEAR(velocity_of(car.body), ZERO, 0);
    control(car, 0, 0.02 * MASS, 0);
    drive(car, 60);
    CHECK_NEAR(velocity_of(car.body).x, 0.02, 1e-3);
    control(car, 0, 0, MASS);
    drive(car, 60);
    CHECK(r3RigidBody_IsSleeping(car.body));
    r3Collider_SetTranslation(car.floor, vec(0, -0.6, 0));
    drive(car, 120);
    CHECK_NEAR(place_of(car.body).y, RIDE_HEIGHT - 0.1, 3e-3);
    scrap(car);
}

static void platforms_and_belts_carry_it(void) {
    for (int is_belt = 0; is_belt <= 1; is_belt++) {
        Car car = new_car(tyres(1));
        control(car, 0, 0, 20 * MASS);
        if (is_belt) {
            r3Collider_SetSurfaceVelocity(car.floor, vec(1, 0, 0.5));
        } else {
            r3RemoveCollider(car.floor, 1);
            BodyDesc platform = r3KinematicVelocityBasedRigidBodyDesc();
            platform.linvel = vec(1, 0, 0.5);
            add_body(car.world, platform, vec(0, -0.5, 0), r3CuboidColliderDesc(vec(9, 0.5, 9)));
        }
        drive(car, 120);
        CHECK_NEAR(hypot(velocity_of(car.body).x - 1, velocity_of(car.body).z - 0.5), 0, 1e-3);
        scrap(car);
    }
}

static void a_raft_takes_the_opposite_impulse(void) {
    Car car = new_car(tyres(1));
    r3RemoveCollider(car.floor, 1);
    ColliderDesc deck = r3CuboidColliderDesc(vec(10, 0.5, 10));
    deck.density = 2 * MASS / 400;
    Body raft = add_dynamic(car.world, 0, -0.5, deck);
    control(car, 0, MASS, 0);
    update(car);
    CHECK_NEAR(velocity_of(car.body).x, DT, 1e-5);
    CHECK(velocity_of(raft).y < -0.05);
    CHECK_VECTOR_NEAR(velocity_of(car.body), r3VectorScale(velocity_of(raft), -2), 1e-5);
    /* Afloat, it shares the momentum of a car that brakes on it. */
    r3RigidBody_SetLockedAxes(
        raft, R3_LOCK_ROTATION_X | R3_LOCK_ROTATION_Y | R3_LOCK_ROTATION_Z | R3_LOCK_TRANSLATION_Y, 1);
    r3RigidBody_SetLinvel(raft, ZERO, 1);
    r3RigidBody_SetAngvel(raft, ZERO, 1);
    launch(car, vec(3, 0, 0));
    control(car, 0, 0, 20 * MASS);
    drive(car, 120);
    CHECK_NEAR(velocity_of(car.body).x, 1, 0.01);
    CHECK_NEAR(velocity_of(raft).x, 1, 0.01);
    scrap(car);
}

static void a_light_plank_bears_it_and_is_not_flung_away(void) {
    Car car = new_car(tyres(1));
    Body plank = add_dynamic(car.world, WHEELBASE / 2, 0.025, r3CuboidColliderDesc(vec(0.5, 0.025, 1.5)));
    control(car, 0, 0, 20 * MASS);
    drive(car, 180);
    CHECK(SAME_HANDLE(wheel(car, 0).ground_object, collider_of(plank)));
    CHECK_VECTOR_NEAR(place_of(plank), vec(WHEELBASE / 2, 0.025, 0), 0.01);
    CHECK_NEAR(place_of(car.body).y, RIDE_HEIGHT + 0.025, 1e-3);
    scrap(car);
}

static void other_axes_can_be_up_and_forward(void) {
    double roll[2];
    for (size_t up = 0; up < 2; up++) {
        Car car = new_car(tyres(0.5));
        vehicle(SetAxes)(car.controller, up, 2);
        launch(car, vec(3, 0, -7));
        drive(car, 1);
        CHECK(vehicle(CurrentVehicleSpeed)(car.controller) == -7);
        roll[up] = r3RigidBody_Angvel(car.body).x;
        scrap(car);
    }
    /* Side forces lose nine tenths of their leverage along the up axis alone. */
    CHECK_NEAR(roll[1] / roll[0], 0.1, 0.01);
}

typedef struct Asked {
    Car *car;
    int count;
    R3Status write, reentry;
} Asked;

static R3Bool RAPIER_CALL skip_sensors(void *data, const Read *read, Collider collider) {
    Asked *asked = data;
    asked->count++;
    asked->write = r3SetGravity(asked->car->world, ZERO);
    asked->reentry = vehicle(SetAxes)(asked->car->controller, 1, 0);
    return !r3ReadCollider_IsSensor(read, collider);
}

static void options_choose_the_ground(void) {
    Car car = new_car(tyres(1));
    ColliderDesc water = r3CuboidColliderDesc(vec(9, 0.1, 9));
    water.isSensor = 1;
    Collider sensor = add_parentless(car.world, 0, 0, water);
    update(car);
    CHECK(SAME_HANDLE(wheel(car, 0).ground_object, sensor));

    Asked asked = {.car = &car};
    R3QueryOptions options = r3DefaultQueryOptions();
    car.options = &options;
    options.filter.exclude_rigid_body = add_cube(car.world, WHEELBASE / 2, 0);
    r3RigidBody_SetTranslation(options.filter.exclude_rigid_body, vec(WHEELBASE / 2, 0, -TRACK / 2), 1);
    options.predicate = skip_sensors;
    options.userData = &asked;
    update(car);
    CHECK(SAME_HANDLE(wheel(car, 0).ground_object, car.floor));
    CHECK(asked.count == 2 && asked.write == R3_WORLD_BUSY && asked.reentry == R3_WORLD_BUSY);
    options.filter.flags = R3_QUERY_EXCLUDE_FIXED;
    update(car);
    CHECK(!wheel(car, 0).is_in_contact);
    scrap(car);
}

static void bad_input_changes_nothing(void) {
    Car car = new_car(tyres(1));
    R3DynamicRayCastVehicleController *c = car.controller;
    R3WheelTuning good = tyres(1), bad = tyres(-1);
    Vector down = vec(0, -1, 0), axle = vec(0, 0, 1);
    R3Status invalid = R3_INVALID_ARGUMENT;
    CHECK_FAILS(vehicle(AddWheel)(c, ZERO, down, axle, 1, 1, &bad), invalid, "tuning.friction_slip");
    CHECK_FAILS(vehicle(AddWheel)(c, ZERO, down, axle, 1, 1, NULL), R3_NULL_POINTER, "tuning");
    CHECK_FAILS(vehicle(AddWheel)(c, ZERO, ZERO, axle, 1, 1, &good), invalid, "direction");
    CHECK_FAILS(vehicle(AddWheel)(c, ZERO, down, down, 1, 1, &good), invalid, "axle");
    CHECK_FAILS(vehicle(AddWheel)(c, ZERO, down, axle, -1, 1, &good), invalid, "rest_length");
    CHECK_FAILS(vehicle(AddWheel)(c, ZERO, down, axle, 1, 0, &good), invalid, "radius");
    CHECK_FAILS(vehicle(SetAxes)(c, 3, 0), invalid, "up");
    CHECK_FAILS(vehicle(SetAxes)(c, 1, 1), invalid, "forward");
    CHECK_FAILS(vehicle(SetWheelControls)(c, 4, 0, 0, 0), invalid, "index");
    CHECK_FAILS(vehicle(SetWheelControls)(c, 0, NAN, 0, 0), invalid, "steering");
    CHECK_FAILS(vehicle(SetWheelControls)(c, 0, 0, 1000, -1), invalid, "brake");
    CHECK_FAILS(vehicle(UpdateVehicle)(c, 0, NULL), invalid, "dt");
    R3WheelState few[3];
    CHECK_FAILS(vehicle(Wheels)(c, few, 3), R3_BUFFER_TOO_SMALL, "capacity");
    CHECK(vehicle(Wheels)(c, NULL, 0) == 4);
    drive(car, 10);
    CHECK_VECTOR_NEAR(place_of(car.body), vec(0, RIDE_HEIGHT, 0), 5e-3);

    r3RemoveRigidBody(car.body, 1);
    CHECK_FAILS(update(car), R3_INVALID_HANDLE, "chassis");
    CHECK_FAILS(r3NewDynamicRayCastVehicleController(car.body), R3_INVALID_HANDLE, "chassis");
    r3FreeWorld(car.world);
    CHECK_FAILS(update(car), R3_INVALID_HANDLE, "freed");
    r3FreeDynamicRayCastVehicleController(c);
    r3FreeDynamicRayCastVehicleController(NULL);
    CHECK_FAILS(vehicle(CurrentVehicleSpeed)(c), R3_INVALID_HANDLE, "freed");
}

int main(void) {
    RUN(it_settles_where_the_springs_bear_its_weight);
    RUN(without_dampers_it_bounces_at_the_springs_frequency);
    RUN(the_tuning_shapes_the_suspensions_force);
    RUN(no_spring_or_damper_is_too_stiff);
    RUN(the_engine_accelerates_it_and_the_wheels_roll);
    RUN(grip_limits_the_engine);
    RUN(braking_distance_follows_the_brakes_or_the_grip);
    RUN(it_turns_on_the_circle_that_its_steering_gives);
    RUN(a_sideways_slide_slows_by_the_grip);
    RUN(braking_and_cornering_share_the_grip);
    RUN(brakes_hold_it_on_a_slope_without_creep);
    RUN(it_sleeps_until_its_controls_or_its_ground_change);
    RUN(platforms_and_belts_carry_it);
    RUN(a_raft_takes_the_opposite_impulse);
    RUN(a_light_plank_bears_it_and_is_not_flung_away);
    RUN(other_axes_can_be_up_and_forward);
    RUN(options_choose_the_ground);
    RUN(bad_input_changes_nothing);
    return 0;
}
