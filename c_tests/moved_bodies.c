/* The list of the bodies that a step moved. */
#include "bullets.h"
#include "snapshot_bytes.h"

typedef Rx(MovedRigidBody) Moved;

enum { MOST = 40 };

/* A host's copy of the poses, which it updates from the list alone. A body's user data is its place. */
typedef struct Mirror {
    Body bodies[MOST];
    Pose poses[MOST];
    int count, naps;
} Mirror;

static Body mirrored(Mirror *mirror, Body body) {
    rx(RigidBody_SetUserData)(body, (Rx(UserData)){(uint64_t)mirror->count, 9});
    mirror->poses[mirror->count] = rx(RigidBody_Position)(body);
    return mirror->bodies[mirror->count++] = body;
}

static size_t step_and_mirror(World *world, Mirror *mirror) {
    run(world, 1);
    Moved moved[MOST];
    int seen[MOST] = {0};
    size_t count = rx(MovedRigidBodies)(world, moved, MOST);
    for (size_t i = 0; i < count; i++) {
        uint64_t place = moved[i].user_data.low;
        CHECK(moved[i].user_data.high == 9 && SAME_HANDLE(moved[i].body, mirror->bodies[place]));
        CHECK(!seen[place]++ && moved[i].sleeping == rx(RigidBody_IsSleeping)(moved[i].body));
        mirror->poses[place] = moved[i].position;
        mirror->naps += (int)moved[i].sleeping;
    }
    for (int i = 0; i < mirror->count; i++)
        CHECK_SAME_BITS(Pose, mirror->poses[i], rx(RigidBody_Position)(mirror->bodies[i]));
    return count;
}

static void the_list_keeps_a_copy_of_the_poses_exact_until_all_sleep(void) {
    for (int boxes = 1; boxes < MOST; boxes *= 6) {
        World *world = rx(NewWorld)();
        Mirror mirror = {0};
        mirrored(&mirror, add_body(world, rx(FixedRigidBodyDesc)(), vec(0, -0.5, 0),
                                   rx(CuboidColliderDesc)(vec(50, 0.5, 50))));
        for (int i = 0; i < boxes; i++)
            mirrored(&mirror, add_cube(world, 2 * i - 40, 0.6 + 0.1 * i));
        CHECK(rx(MovedRigidBodies)(world, NULL, 0) == 0);
        for (int step = 0; mirror.naps < boxes; step++) {
            size_t awake = (size_t)(boxes - mirror.naps);
            CHECK(step < 300 && step_and_mirror(world, &mirror) == awake);
        }
        CHECK(step_and_mirror(world, &mirror) == 0);
        rx(FreeWorld)(world);
    }
}

static void a_sleeper_that_a_paddle_sweeps_along_is_listed(void) {
    for (int speed = 2; speed < 300; speed *= 5) {
        World *world = weightless_world();
        Mirror mirror = {0};
        BodyDesc paddle = rx(KinematicVelocityBasedRigidBodyDesc)();
        paddle.linvel = vec(speed, 0, 0);
        mirrored(&mirror, add_body(world, paddle, ZERO, pane()));
        Body ball = mirrored(&mirror, shoot_bullet(world, 0.5, 0, pellet(0)));
        rx(RigidBody_Sleep)(ball);
        for (int step = 0; step < 30; step++)
            step_and_mirror(world, &mirror);
        CHECK(place_of(ball).x > speed / 2.0);
        rx(FreeWorld)(world);
    }
}

static void a_removed_body_leaves_the_list_and_a_saved_world_keeps_it(void) {
    World *world = rx(NewWorld)();
    Body gone = add_cube(world, 0, 0), kept = add_cube(world, 5, 0);
    run(world, 1);
    Moved moved;
    CHECK_FAILS(rx(MovedRigidBodies)(world, &moved, 1), RX(BUFFER_TOO_SMALL), "capacity");
    rx(RemoveRigidBody)(gone, 1);
    add_cube(world, 0, 0);
    Rx(Checkpoint) *checkpoint = rx(NewCheckpoint)();
    rx(SaveCheckpoint)(world, checkpoint);
    Blob blob = snapshot_of(world);
    run(world, 1);
    rx(RestoreCheckpoint)(world, checkpoint);
    World *worlds[] = {world, world_of(blob)};
    for (size_t i = 0; i < COUNT(worlds); i++) {
        kept.world = worlds[i];
        CHECK(rx(MovedRigidBodies)(worlds[i], &moved, 1) == 1 && SAME_HANDLE(moved.body, kept));
        rx(FreeWorld)(worlds[i]);
    }
    free(blob.data), rx(FreeCheckpoint)(checkpoint);
}

int main(void) {
    RUN(the_list_keeps_a_copy_of_the_poses_exact_until_all_sleep);
    RUN(a_sleeper_that_a_paddle_sweeps_along_is_listed);
    RUN(a_removed_body_leaves_the_list_and_a_saved_world_keeps_it);
    return 0;
}
