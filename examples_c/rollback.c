/* Rollback: a peer guesses that a remote player does not jump. When the real input arrives, some steps late,
 * it goes back to that step and plays forward again. It ends with the very bits of the server's world. */
#include <riposte.h>
#include <riposte_recorder.h>
#include <stdio.h>

#define STEPS 120
#define JOINS 20
#define DELAY 6
#define RING (DELAY + 1)

typedef struct Game {
    R3World *world;
    R3RigidBodyHandle player, drone;
    R3SharedShape *shape;
    R3KinematicCharacterController *walker;
    R3PidController *pilot;
    R3Real rise_speed;
} Game;

/* What a game has beside its world. It holds no pointers, so it can be sent as it is. */
typedef struct Extras {
    R3CharacterState walker;
    R3PidState pilot;
    R3Real rise_speed;
} Extras;

static Extras save_extras(const Game *game) {
    return (Extras){r3KinematicCharacterController_State(game->walker), r3PidController_State(game->pilot),
                    game->rise_speed};
}

static void restore_extras(Game *game, Extras extras) {
    r3KinematicCharacterController_SetState(game->walker, game->world, extras.walker);
    r3PidController_SetState(game->pilot, extras.pilot);
    game->rise_speed = extras.rise_speed;
}

static Game new_game(void) {
    Game game = {.world = r3NewWorld()};
    R3ColliderDesc ground = r3CuboidColliderDesc(r3Vector(50, 0.5, 50));
    ground.position.translation.y = -0.5;
    r3InsertColliderWithoutParent(game.world, &ground);

    R3RigidBodyDesc body = r3DynamicRigidBodyDesc();
    R3ColliderDesc crate = r3CuboidColliderDesc(r3Vector(0.5, 0.5, 0.5)), ball = r3BallColliderDesc(0.5);
    for (int level = 0; level < 4; level++) {
        body.position.translation = r3Vector(3, 0.5f + level, 0);
        r3InsertCollider(r3InsertRigidBody(game.world, &body), &crate);
    }
    body.position.translation = r3Vector(0, 3, 2);
    game.drone = r3InsertRigidBody(game.world, &body);
    r3InsertCollider(game.drone, &ball);
    game.pilot = r3NewPidController();

    body = r3KinematicPositionBasedRigidBodyDesc();
    body.position.translation = r3Vector(1, 0.92f, 0);
    game.player = r3InsertRigidBody(game.world, &body);
    R3ColliderDesc capsule = r3CapsuleYColliderDesc(0.6f, 0.3f);
    game.shape = r3Collider_CloneShape(r3InsertCollider(game.player, &capsule));
    game.walker = r3NewKinematicCharacterController();
    return game;
}

static void free_game(Game *game) {
    r3FreePidController(game->pilot);
    r3FreeKinematicCharacterController(game->walker);
    r3FreeSharedShape(game->shape);
    r3FreeWorld(game->world);
}

static int remote_jumps(int step) {
    return step % 50 == 40;
}

/* The player walks into the crates, and the drone follows overhead. */
static void advance(Game *game, int jumps) {
    R3Real dt = r3TimeStep(game->world);
    if (jumps && r3KinematicCharacterController_Ground(game->walker).found)
        game->rise_speed = 3;
    game->rise_speed += r3Gravity(game->world).y * dt;
    R3QueryOptions options = r3DefaultQueryOptions();
    options.filter.exclude_rigid_body = game->player;
    R3Pose pose = r3RigidBody_Position(game->player);
    R3CharacterMovement moved =
        r3KinematicCharacterController_MoveShape(game->world, &options, game->walker, dt, game->shape, pose,
                                                 r3Vector(2 * dt, game->rise_speed * dt, 0));
    if (moved.grounded && !moved.is_sliding_down_slope)
        game->rise_speed = 0;
    r3KinematicCharacterController_SolveCharacterCollisionImpulses(game->walker, game->shape, dt, 70,
                                                                   &options);
    r3RigidBody_SetNextKinematicTranslation(game->player, r3VectorAdd(pose.translation, moved.translation));

    R3Vector zero = r3Vector(0, 0, 0);
    R3Pose overhead = r3TranslationPose(r3Vector(pose.translation.x, 3, 2));
    R3VelocityCorrection change =
        r3PidController_RigidBodyCorrection(game->pilot, dt, game->drone, overhead, zero, zero);
    r3RigidBody_SetLinvel(game->drone, r3VectorAdd(r3RigidBody_Linvel(game->drone), change.linear), 1);
    r3Step(game->world, NULL, NULL);
}

int main(void) {
    Game server = new_game();
    for (int step = 0; step < JOINS; step++)
        advance(&server, remote_jumps(step));

    /* The peer joins late, from a snapshot and the extras. A handle stays good once it names the new world.
     */
    Game peer = new_game();
    R3Bytes *snapshot = r3SerializeWorld(server.world);
    R3ByteView bytes = r3Bytes_Data(snapshot);
    r3FreeWorld(peer.world);
    peer.world = peer.player.world = peer.drone.world = r3DeserializeWorld(bytes.data, bytes.count);
    restore_extras(&peer, save_extras(&server));
    r3FreeBytes(snapshot);

    for (int step = JOINS; step < STEPS; step++)
        advance(&server, remote_jumps(step));

    Extras extras[RING];
    R3Checkpoint *before[RING];
    for (int i = 0; i < RING; i++)
        before[i] = r3NewCheckpoint();
    R3Recorder *page = r3NewRecorder("rollback.html", "Rollback, as the peer sees it");
    for (int now = JOINS; now < STEPS; now++) {
        int heard = now - DELAY, step = now;
        if (heard >= JOINS && remote_jumps(heard)) {
            printf("Step %d: the guess for step %d was wrong.\n", now, heard);
            r3RestoreCheckpoint(peer.world, before[heard % RING]);
            restore_extras(&peer, extras[heard % RING]);
            step = heard;
        }
        for (; step <= now; step++) {
            r3SaveCheckpoint(peer.world, before[step % RING]);
            extras[step % RING] = save_extras(&peer);
            advance(&peer, step <= heard && remote_jumps(step));
        }
        r3Recorder_Frame(page, peer.world, now * r3TimeStep(peer.world));
    }

    int agree = r3StateHash(peer.world) == r3StateHash(server.world);
    printf("The peer and the server %s.\n", agree ? "agree" : "have parted");
    for (int i = 0; i < RING; i++)
        r3FreeCheckpoint(before[i]);
    r3FreeRecorder(page);
    free_game(&peer);
    free_game(&server);
    return !agree;
}
