/* A flag on a pole, in a gusting wind that pushes on each of its triangles. */
#include <riposte.h>
#include <riposte_recorder.h>
#include <stdio.h>

/* Particle i * ROWS + j is in column i, counted from the pole. */
enum { COLUMNS = 25, ROWS = 16, PARTICLES = COLUMNS * ROWS, CORNERS = 6 * (COLUMNS - 1) * (ROWS - 1) };

/* Air presses on a triangle with the square of its speed along the normal, and drags a little along it. */
static void blow(R3SoftBodyHandle flag, const uint32_t *corners, R3Vector wind) {
    R3Vector places[PARTICLES], velocities[PARTICLES];
    r3SoftBody_ParticlePositions(flag, places, PARTICLES);
    r3SoftBody_ParticleVelocities(flag, velocities, PARTICLES);
    r3SoftBody_ResetForces(flag, 1);
    for (const uint32_t *triangle = corners; triangle < corners + CORNERS; triangle += 3) {
        R3Vector first = places[triangle[0]];
        R3Vector across =
            r3VectorCross(r3VectorSub(places[triangle[1]], first), r3VectorSub(places[triangle[2]], first));
        R3Vector normal = r3VectorNormalize(across);
        R3Real area = r3VectorLength(across) / 2;
        for (int k = 0; k < 3; k++) {
            R3Vector air = r3VectorSub(wind, velocities[triangle[k]]);
            R3Real speed = r3VectorDot(air, normal);
            R3Vector pressure = r3VectorScale(normal, 0.6f * speed * (speed < 0 ? -speed : speed));
            R3Vector drag = r3VectorScale(air, 0.08f * r3VectorLength(air));
            R3Vector force = r3VectorScale(r3VectorAdd(pressure, drag), area / 3);
            r3SoftBody_AddParticleForce(flag, triangle[k], force, 1);
        }
    }
}

int main(void) {
    R3World *world = r3NewWorld();
    R3ColliderDesc ground = r3CuboidColliderDesc(r3Vector(6, 0.1f, 6));
    ground.position.translation.y = -0.1f;
    r3InsertColliderWithoutParent(world, &ground);
    R3ColliderDesc pole = r3CylinderColliderDesc(1.3f, 0.03f);
    pole.position.translation = r3Vector(-0.05f, 1.3f, 0);
    r3InsertColliderWithoutParent(world, &pole);

    R3SoftBodyDesc cloth = r3ClothSoftBodyDesc(r3Vector(0, 1.6f, 0), r3Vector(0.06f, 0, 0),
                                               r3Vector(0, 0.06f, 0), COLUMNS, ROWS);
    uint32_t hoist[ROWS];
    for (uint32_t row = 0; row < ROWS; row++)
        hoist[row] = row;
    cloth.pinned = (R3IndexView){hoist, ROWS};
    cloth.totalMass = (R3OptionalReal){1, 0.4f};
    cloth.particleRadius = (R3OptionalReal){1, 0.01f};
    /* Cloth hardly stretches, and folds easily. */
    cloth.material.edgeSoftness.natural_frequency = 200;
    cloth.material.bendSoftness.natural_frequency = 2;
    R3SoftBodyHandle flag = r3InsertSoftBody(world, &cloth);
    uint32_t corners[CORNERS];
    r3SoftBody_Boundary(flag, corners, CORNERS);

    R3Recorder *page = r3NewRecorder("flag.html", "A flag in the wind");
    r3Recorder_Focus(page, (R3Aabb){r3Vector(-0.3f, 0.6f, -0.5f), r3Vector(1.7f, 2.7f, 0.5f)});
    for (int step = 1; step <= 240; step++) {
        R3Real time = step * r3TimeStep(world);
        blow(flag, corners, r3Vector(8 + r3Sin(2 * time), 0, 2.5f * r3Sin(7 * time)));
        r3Step(world, NULL, NULL);
        if (step % 2 == 0)
            r3Recorder_Frame(page, world, time);
        if (step % 60 == 0)
            printf("%.0f s: the top corner flies %.2f m from the pole\n", time,
                   r3SoftBody_ParticlePosition(flag, PARTICLES - 1).x);
    }

    r3FreeRecorder(page);
    r3FreeWorld(world);
    return 0;
}
