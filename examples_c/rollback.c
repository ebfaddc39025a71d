/* Rollback: a peer guesses that a remote player does nothing. When the real input arrives, some steps late,
 * it goes back to that step and plays forward again. It ends with the very bits of the server's world. */
#include <riposte.h>
#include <riposte_recorder.h>
#include <stdio.h>

#define STEPS 120
#define DELAY 6
#define RING (DELAY + 1)

typedef struct Game {
    R3World *world;
    R3RigidBodyHandle player;
} Game;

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
    body.position.translation = r3Vector(0, 0.5, 0);
    game.player = r3InsertRigidBody(game.world, &body);
    r3InsertCollider(game.player, &ball);
    return game;
}

static int remote_kicks(int step) {
    return step % 25 == 10;
}

static void advance(Game game, int kicks) {
    if (kicks)
        r3RigidBody_ApplyImpulse(game.player, r3Vector(3, 1, 0), 1);
    r3Step(game.world, NULL, NULL);
}

int main(void) {
    Game server = new_game();
    for (int step = 0; step < STEPS; step++)
        advance(server, remote_kicks(step));

    /* The peer joins from a snapshot. A handle stays good once it names the new world. */
    Game peer = new_game();
    R3Bytes *snapshot = r3SerializeWorld(peer.world);
    R3ByteView bytes = r3Bytes_Data(snapshot);
    r3FreeWorld(peer.world);
    peer.world = peer.player.world = r3DeserializeWorld(bytes.data, bytes.count);
    r3FreeBytes(snapshot);

    R3Checkpoint *before[RING];
    for (int i = 0; i < RING; i++)
        before[i] = r3NewCheckpoint();
    R3Recorder *page = r3NewRecorder("rollback.html", "Rollback, as the peer sees it");
    for (int now = 0; now < STEPS; now++) {
        int heard = now - DELAY, step = now;
        if (heard >= 0 && remote_kicks(heard)) {
            printf("Step %d: the guess for step %d was wrong.\n", now, heard);
            r3RestoreCheckpoint(peer.world, before[heard % RING]);
            step = heard;
        }
        for (; step <= now; step++) {
            r3SaveCheckpoint(peer.world, before[step % RING]);
            advance(peer, step <= heard && remote_kicks(step));
        }
        r3Recorder_Frame(page, peer.world, now * r3TimeStep(peer.world));
    }

    int agree = r3StateHash(peer.world) == r3StateHash(server.world);
    printf("The peer and the server %s.\n", agree ? "agree" : "have parted");
    for (int i = 0; i < RING; i++)
        r3FreeCheckpoint(before[i]);
    r3FreeRecorder(page);
    r3FreeWorld(peer.world);
    r3FreeWorld(server.world);
    return !agree;
}
