/* A steel plate lands on a block of jelly, which gives as its Young's modulus says. */
#include <riposte.h>
#include <riposte_recorder.h>
#include <stdio.h>

int main(void) {
    const R3Real width = 1, height = 0.6f, modulus = 3e4f, load = 400, radius = 0.01f;
    R3World *world = r3NewWorld();
    R3ColliderDesc ground = r3CuboidColliderDesc(r3Vector(4, 0.1f, 4));
    ground.position.translation.y = -0.1f;
    r3InsertColliderWithoutParent(world, &ground);

    R3SoftBodyDesc block = r3CuboidSoftBodyDesc(r3Vector(0, height / 2 + radius, 0),
                                                r3Vector(width / 2, height / 2, width / 2), 7, 5, 7);
    block.cellModel = R3_SOFT_CELL_NEO_HOOKEAN;
    block.material.youngModulus = modulus;
    block.material.poissonRatio = 0.35f;
    block.totalMass = (R3OptionalReal){1, 100};
    block.particleRadius = (R3OptionalReal){1, radius};
    r3InsertSoftBody(world, &block);

    R3RigidBodyDesc body = r3DynamicRigidBodyDesc();
    body.position.translation.y = 1.1f;
    body.linearDamping = 1.5f;
    R3RigidBodyHandle plate = r3InsertRigidBody(world, &body);
    R3ColliderDesc steel = r3CuboidColliderDesc(r3Vector(0.55f, 0.02f, 0.55f));
    steel.massMode = R3_MASS_TOTAL;
    steel.mass = load;
    r3InsertCollider(plate, &steel);

    R3Recorder *page = r3NewRecorder("jelly.html", "Jelly under a load");
    for (int step = 1; step <= 240; step++) {
        r3Step(world, NULL, NULL);
        if (step % 2 == 0)
            r3Recorder_Frame(page, world, step * r3TimeStep(world));
    }
    /* On average, the block bears half of its own weight too. Friction keeps its ends from spreading, so it
     * gives less than a free block would. */
    R3Real stress = (load + block.totalMass.value / 2) * 9.81f / (width * width);
    R3Real left = r3RigidBody_Translation(plate).y - 0.02f - 2 * radius;
    printf("The jelly is %.0f mm shorter. A free block would lose %.0f mm.\n", 1000 * (height - left),
           1000 * height * stress / modulus);

    r3FreeRecorder(page);
    r3FreeWorld(world);
    return 0;
}
