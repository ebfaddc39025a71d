/* A server judges a shot against the world as the shooter saw it, a tenth of a second ago. */
#include <riposte.h>
#include <riposte_recorder.h>

#include <stdio.h>

#define TICK (1.0f / 60)
/* The shooter's round trip and interpolation delay, in seconds. */
#define LAG 0.11f
#define RUNNING_SPEED 7.0f

static R3Vector runner_at(R3Real time) {
    return r3Vector(RUNNING_SPEED * time - 5, 1, 0);
}

int main(void) {
    R3World *world = r3NewWorld();
    R3Recorder *page = r3NewRecorder("lag_compensation.html", "Lag compensation");
    R3ColliderDesc ground = r3CuboidColliderDesc(r3Vector(8, 0.1f, 8)),
                   capsule = r3CapsuleYColliderDesc(0.6f, 0.3f);
    r3InsertColliderWithoutParent(world, &ground);
    R3RigidBodyDesc desc = r3KinematicPositionBasedRigidBodyDesc();
    desc.position.translation = runner_at(0);
    R3RigidBodyHandle runner = r3InsertRigidBody(world, &desc);
    R3ColliderHandle hitbox = r3InsertCollider(runner, &capsule);
    r3SetHistoryLength(world, 30);

    int shots = 0, present_hits = 0, past_hits = 0;
    for (int tick = 1; tick <= 90; tick++) {
        R3Real now = (R3Real)tick * TICK;
        r3RigidBody_SetNextKinematicTranslation(runner, runner_at(now));
        r3Step(world, NULL, NULL);
        if (tick % 15 == 0) {
            /* The shooter aimed well at what was on the screen. */
            R3Vector muzzle = r3Vector(0, 1, 7), seen = runner_at(now - LAG);
            R3Vector aim = r3Vector(seen.x - muzzle.x, 0, seen.z - muzzle.z);
            R3World *past = r3NewPastWorld(world, LAG / TICK);
            R3OptionalRayHit shot = r3TryCastRay(past, NULL, muzzle, aim, 2, 1);
            r3FreeWorld(past);

            shots++;
            present_hits += (int)r3TryCastRay(world, NULL, muzzle, aim, 2, 1).found;
            if (shot.found && shot.hit.collider.index == hitbox.index) {
                past_hits++;
                r3Recorder_Highlight(page, shot.hit.collider, 0xe0353f);
            }
            r3Recorder_Line(page, muzzle, seen, 0xe0353f);
        }
        r3Recorder_Frame(page, world, now);
    }
    printf("Of %d shots, %d hit in the present and %d in the past.\n", shots, present_hits, past_hits);
    r3FreeRecorder(page);
    r3FreeWorld(world);
    return past_hits == shots && present_hits == 0 ? 0 : 1;
}
