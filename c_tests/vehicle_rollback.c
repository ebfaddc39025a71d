/* Random vehicles stay sane, and give the same bits after a rollback and for a peer that joins late. */
#include "random_scenes/vehicles.h"
#include "snapshot_bytes.h"

enum { SEEDS = 12, FRAMES = 300, DELAY = 5 };

static void check_sanity(const Outing *outing, Car car) {
    /* No tyre grips by more than 1.5, and none of these drives takes longer than 10 s. */
    CHECK(length(velocity_of(car.body)) < 1.5 * GRAVITY * 10);
    CHECK(place_of(car.body).y > 0 && place_of(car.body).y < 5 * outing->scale + 3);
    for (size_t i = 0; i < 4; i++) {
        double grip = 1.5 * 1.001 * wheel(car, i).suspension_force;
        CHECK(wheel(car, i).suspension_length >= 0);
        CHECK(hypot(tyre(car, i).forward_force, tyre(car, i).side_force) <= grip);
    }
}

static void record_outing(const Outing *outing, uint64_t *hashes) {
    Car car = begin_outing(outing, r3NewWorld());
    for (int frame = 0; frame < FRAMES; frame++) {
        play_frame(outing, car, frame);
        check_sanity(outing, car);
        hashes[frame] = r3StateHash(car.world);
    }
    scrap(car);
}

static void join_late(const Outing *outing, Car host, int first, const uint64_t *hashes) {
    Blob blob = snapshot_of(host.world);
    Car car = {.world = world_of(blob), .body = host.body};
    car.body.world = car.world;
    car.controller = controller_for(outing, car.body);
    CHECK(wheel(car, 3).rotation == wheel(host, 3).rotation);
    for (int frame = first; frame < first + 4 * DELAY && frame < FRAMES; frame++) {
        play_frame(outing, car, frame);
        CHECK(r3StateHash(car.world) == hashes[frame]);
    }
    free(blob.data);
    scrap(car);
}

static void rollbacks_and_late_joiners_give_the_same_bits(void) {
    R3Checkpoint *checkpoint = r3NewCheckpoint();
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        Outing outing = random_outing(seed), guess = outing;
        guess.seed += SEEDS;
        uint64_t hashes[FRAMES];
        record_outing(&outing, hashes);
        Car car = begin_outing(&outing, r3NewWorld());
        for (int first = 0; first < FRAMES; first += DELAY) {
            r3SaveCheckpoint(car.world, checkpoint);
            for (int frame = first; frame < first + DELAY; frame++)
                play_frame(&guess, car, frame);
            r3RestoreCheckpoint(car.world, checkpoint);
            for (int frame = first; frame < first + DELAY; frame++) {
                play_frame(&outing, car, frame);
                CHECK(r3StateHash(car.world) == hashes[frame]);
            }
            if (first % 50 == 0)
                join_late(&outing, car, first + DELAY, hashes);
        }
        scrap(car);
    }
    r3FreeCheckpoint(checkpoint);
}

static void the_state_moves_with_the_origin_and_goes_with_the_chassis(void) {
    R3CarDesc desc = r3DefaultCarDesc();
    Car car = car_in(r3NewWorld(), &desc, 1, 60);
    drive(car, 1);
    r3ShiftOrigin(car.world, vec(8, 0, 0));
    drive(car, 0.1);
    CHECK(r3RigidBody_IsSleeping(car.body));
    CHECK_VECTOR_NEAR(wheel(car, 1).contact_point, vec(WHEELBASE / 2 - 8, 0, TRACK / 2), 1e-3);
    r3RemoveRigidBody(car.body, 1);
    CHECK(wheel(car, 1).is_in_contact);
    r3FreeDynamicRayCastVehicleController(car.controller);
    car.controller = new_controller(add_chassis(car.world, vec(0, 1, 0), MASS, 1), &desc, 1);
    CHECK(!wheel(car, 1).is_in_contact && vehicle(Drivetrain)(car.controller).engine_rpm == 0);
    scrap(car);
}

static void two_controllers_can_share_a_chassis(void) {
    World *world = r3NewWorld();
    add_floor(world);
    Body body = add_chassis(world, vec(0, RIDE_HEIGHT, 0), MASS, 1);
    Car cars[2] = {{.world = world, .controller = new_controller(body, NULL, 1)},
                   {.world = world, .controller = new_controller(body, NULL, 0.95)}};
    for (int step = 0; step < 180; step++) {
        vehicle(UpdateVehicle)(cars[0].controller, DT, NULL);
        tick(cars[1]);
    }
    CHECK(r3RigidBody_IsSleeping(body));
    CHECK_NEAR(wheel(cars[1], 0).center.x, 0.95 * wheel(cars[0], 0).center.x, 0.01);
    r3FreeDynamicRayCastVehicleController(cars[0].controller);
    scrap(cars[1]);
}

int main(void) {
    RUN(rollbacks_and_late_joiners_give_the_same_bits);
    RUN(the_state_moves_with_the_origin_and_goes_with_the_chassis);
    RUN(two_controllers_can_share_a_chassis);
    return 0;
}
