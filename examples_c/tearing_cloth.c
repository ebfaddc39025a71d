/* A heavy ball falls through a sheet that is pinned all round, and the tears are reported as events. */
#include <riposte.h>
#include <riposte_recorder.h>
#include <stdio.h>

enum { SIDE = 25 };

static size_t count_torn_edges(R3EventCollector *events) {
    size_t edges = 0;
    for (size_t i = 0; i < r3EventCollector_TearEventCount(events); i++) {
        R3SoftBodyTearEvent *tear = r3EventCollector_TearEvent(events, i);
        edges += r3SoftBodyTearEvent_TornEdges(tear, NULL, 0) / 2;
        r3FreeSoftBodyTearEvent(tear);
    }
    return edges;
}

int main(void) {
    R3World *world = r3NewWorld();
    R3ColliderDesc ground = r3CuboidColliderDesc(r3Vector(5, 0.1f, 5));
    ground.position.translation.y = -0.1f;
    r3InsertColliderWithoutParent(world, &ground);

    R3SoftBodyDesc cloth = r3ClothSoftBodyDesc(r3Vector(-0.96f, 1.4f, -0.96f), r3Vector(0.08f, 0, 0),
                                               r3Vector(0, 0, 0.08f), SIDE, SIDE);
    uint32_t rim[4 * (SIDE - 1)], pins = 0;
    for (uint32_t i = 0; i < SIDE * SIDE; i++)
        if (i / SIDE % (SIDE - 1) == 0 || i % SIDE % (SIDE - 1) == 0)
            rim[pins++] = i;
    cloth.pinned = (R3IndexView){rim, pins};
    cloth.totalMass = (R3OptionalReal){1, 1};
    cloth.particleRadius = (R3OptionalReal){1, 0.01f};
    cloth.material.edgeSoftness.natural_frequency = 200;
    cloth.material.bendSoftness.natural_frequency = 2;
    /* An edge gives way once it is a fifth longer than at rest. */
    cloth.material.tearStrain = (R3OptionalReal){1, 0.2f};
    r3InsertSoftBody(world, &cloth);

    R3RigidBodyDesc body = r3DynamicRigidBodyDesc();
    body.position.translation = r3Vector(0.05f, 2.5f, 0.03f);
    R3RigidBodyHandle ball = r3InsertRigidBody(world, &body);
    R3ColliderDesc stone = r3BallColliderDesc(0.25f);
    stone.density = 2500;
    r3InsertCollider(ball, &stone);

    R3EventCollector *events = r3NewEventCollector();
    R3Recorder *page = r3NewRecorder("tearing_cloth.html", "A cloth that tears");
    r3Recorder_Focus(page, (R3Aabb){r3Vector(-1, 0, -1), r3Vector(1, 2, 1)});
    for (int step = 1; step <= 120; step++) {
        r3Step(world, NULL, events);
        r3Recorder_Frame(page, world, step * r3TimeStep(world));
    }
    printf("%zu edges tore, and the ball is at height %.2f\n", count_torn_edges(events),
           r3RigidBody_Translation(ball).y);

    r3FreeRecorder(page);
    r3FreeEventCollector(events);
    r3FreeWorld(world);
    return 0;
}
