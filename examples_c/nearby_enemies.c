/* A turret picks its targets: enemies nearby, not dead, nearest three. */
#include <riposte.h>
#include <riposte_recorder.h>

#include <math.h>
#include <stdio.h>

enum { ENEMY = 1, DEAD = 2 };

static const struct {
    const char *name;
    R3Real x, z;
    uint64_t tags;
} CAST[] = {
    {"villager", 2, 0, 0},  {"skeleton", 0, 3, ENEMY | DEAD}, {"goblin", -4, 0, ENEMY}, {"orc", 3, 4, ENEMY},
    {"wolf", 0, -7, ENEMY}, {"troll", 9, 0, ENEMY},           {"dragon", 30, 0, ENEMY},
};
enum { VILLAGER, SKELETON, GOBLIN, ORC, WOLF, TROLL, DRAGON, CAST_SIZE };

static R3Recorder *page;

/* Returns a bit for each target. */
static unsigned aim(const R3World *world, const R3Selector *targets, R3RigidBodyHandle turret) {
    R3Nearest nearest[3];
    size_t count = r3SelectNearest(world, targets, r3RigidBody_Translation(turret), INFINITY, nearest, 3);
    printf("%zu in range:", r3Select(world, targets, NULL, 0));
    unsigned chosen = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t who = r3Collider_UserData(nearest[i].collider).low;
        printf("  %s at %.1f m", CAST[who].name, (double)nearest[i].distance);
        chosen |= 1u << who;
        r3Recorder_Highlight(page, nearest[i].collider, 0xe0353f);
    }
    printf("\n");
    for (int who = 0; who < CAST_SIZE; who++)
        r3Recorder_Label(page, r3Vector(CAST[who].x, 1, CAST[who].z), CAST[who].name);
    r3Recorder_Regions(page, targets->regions, 0x2563c9);
    static int turn;
    r3Recorder_Frame(page, world, turn++);
    return chosen;
}

int main(void) {
    R3World *world = r3NewWorld();
    page = r3NewRecorder("nearby_enemies.html", "Nearby enemies");
    R3RigidBodyDesc desc = r3KinematicPositionBasedRigidBodyDesc();
    R3RigidBodyHandle turret = r3InsertRigidBody(world, &desc), bodies[CAST_SIZE];
    for (int who = 0; who < CAST_SIZE; who++) {
        desc.position.translation = r3Vector(CAST[who].x, 0, CAST[who].z);
        bodies[who] = r3InsertRigidBody(world, &desc);
        R3ColliderDesc collider = r3CapsuleYColliderDesc(0.5, 0.5);
        collider.userData.low = (uint64_t)who;
        r3InsertCollider(bodies[who], &collider);
        r3RigidBody_SetTags(bodies[who], CAST[who].tags);
    }

    /* The ball follows the turret, so the selector is written once. */
    R3Region range = r3BallRegion(r3Vector(0, 0, 0), 10);
    range.anchor = turret;
    R3Selector targets = r3DefaultSelector();
    targets.regions = (R3RegionView){&range, 1};
    targets.allTags = ENEMY;
    targets.noTags = DEAD;
    int ok = aim(world, &targets, turret) == (1 << GOBLIN | 1 << ORC | 1 << WOLF);

    /* Edits show at once, with no step. */
    r3RigidBody_SetTags(bodies[GOBLIN], ENEMY | DEAD);
    ok &= aim(world, &targets, turret) == (1 << ORC | 1 << WOLF | 1 << TROLL);

    r3RigidBody_SetTranslation(turret, r3Vector(25, 0, 0), 1);
    ok &= aim(world, &targets, turret) == 1 << DRAGON;

    r3FreeRecorder(page);
    r3FreeWorld(world);
    return !ok;
}
