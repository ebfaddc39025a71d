/* A catamaran motors through a swell, turns, and comes to rest when the sea calms. */
#include <math.h>
#include <riposte.h>
#include <riposte_recorder.h>
#include <stdio.h>

/* The plane that touches a travelling wave under the boat. */
static R3Plane sea_at(R3Vector place, double time, double height) {
    double phase = 0.25 * place.x + 1.5 * time, slope = 0.25 * height * cos(phase);
    return (R3Plane){r3Vector((R3Real)-slope, 1, 0), (R3Real)(height * sin(phase) - slope * place.x)};
}

int main(void) {
    R3World *world = r3NewWorld();
    R3RigidBodyDesc desc = r3DynamicRigidBodyDesc();
    R3RigidBodyHandle boat = r3InsertRigidBody(world, &desc);

    /* A hull is a solid, with the mean density of all that is in it. */
    R3ColliderDesc hull = r3CapsuleXColliderDesc(2, 0.4),
                   deck = r3CuboidColliderDesc(r3Vector(1.5, 0.05, 1.2));
    hull.density = 150, deck.density = 500;
    for (int side = -1; side <= 1; side += 2) {
        hull.position.translation.z = (R3Real)side;
        r3InsertCollider(boat, &hull);
    }
    deck.position.translation.y = 0.45;
    r3InsertCollider(boat, &deck);

    R3Fluid sea = r3DefaultFluid();
    R3Recorder *page = r3NewRecorder("boat.html", "A boat");
    for (int step = 1; step <= 1200; step++) {
        double time = step * r3TimeStep(world), swell = 0.3 * fmax(0, 1 - time / 12);
        R3Pose pose = r3RigidBody_Position(boat);
        if (time < 10) {
            /* An outboard motor steers by pushing the stern sideways. */
            R3Vector thrust = r3RotationTransformVector(pose.rotation, r3Vector(2000, 0, time > 5 ? 300 : 0));
            R3Vector stern = r3RotationTransformVector(pose.rotation, r3Vector(-2, -0.2, 0));
            r3RigidBody_AddStepForceAtPoint(boat, thrust, r3VectorAdd(pose.translation, stern), 1);
        }
        sea.surface = sea_at(pose.translation, time, swell);
        r3RigidBody_ApplyBuoyancy(boat, &sea, swell > 0);
        r3Step(world, NULL, NULL);
        r3Recorder_Frame(page, world, time);
        if (step % 120 == 0)
            printf("%4.1f s: %.2f m/s, displacing %.0f kg of its %.0f\n", time,
                   r3VectorLength(r3RigidBody_Linvel(boat)),
                   sea.density * r3RigidBody_SubmergedVolume(boat, sea.surface).volume,
                   r3RigidBody_Mass(boat));
    }

    r3FreeRecorder(page);
    r3FreeWorld(world);
    return 0;
}
