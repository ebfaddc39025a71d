/* One shot down a corridor, filtered a little more each time. */
#include <riposte.h>
#include <riposte_recorder.h>

#include <stdio.h>

enum { PLAYER, TRIGGER, WINDOW, ALLY, ENEMY };
static const char *const NAMES[] = {"player", "trigger", "window", "ally", "enemy"};

enum { GROUP_SOLID = 1, GROUP_GLASS = 2 };

static R3RigidBodyHandle add(R3World *world, int what) {
    R3RigidBodyDesc body = r3FixedRigidBodyDesc();
    body.position.translation = r3Vector((R3Real)(5 * what), 0, 0);
    R3ColliderDesc collider = r3BallColliderDesc(1);
    collider.isSensor = what == TRIGGER;
    collider.collisionGroups.memberships = what == WINDOW ? GROUP_GLASS : GROUP_SOLID;
    collider.userData.low = (uint64_t)what;
    R3RigidBodyHandle handle = r3InsertRigidBody(world, &body);
    r3InsertCollider(handle, &collider);
    return handle;
}

static R3Bool RAPIER_CALL is_no_ally(void *user_data, const R3ReadContext *read, R3ColliderHandle collider) {
    (void)user_data;
    return r3ReadCollider_UserData(read, collider).low != ALLY;
}

static R3Recorder *page;

/* Returns whether the shot hit what was expected. */
static int shoot(const R3World *world, const R3QueryOptions *options, const char *how, int expected) {
    R3Vector muzzle = r3Vector(0, 0, 0), aim = r3Vector(1, 0, 0);
    R3OptionalRayHit shot = r3TryCastRay(world, options, muzzle, aim, 100, 1);
    for (int what = PLAYER; what <= ENEMY; what++)
        r3Recorder_Label(page, r3Vector((R3Real)(5 * what), 1, 0), NAMES[what]);
    r3Recorder_Ray(page, muzzle, aim, 100, shot);
    r3Recorder_Caption(page, how);
    r3Recorder_Frame(page, world, expected);
    if (!shot.found)
        return 0;
    int what = (int)r3Collider_UserData(shot.hit.collider).low;
    printf("%-20s hits the %s at %.0f m\n", how, NAMES[what], (double)shot.hit.time_of_impact);
    return what == expected;
}

int main(void) {
    R3World *world = r3NewWorld();
    page = r3NewRecorder("query_filters.html", "Query filters");
    R3RigidBodyHandle player = add(world, PLAYER);
    for (int what = TRIGGER; what <= ENEMY; what++)
        add(world, what);

    R3QueryOptions options = r3DefaultQueryOptions();
    int ok = shoot(world, &options, "unfiltered", PLAYER);

    options.filter.exclude_rigid_body = player;
    ok &= shoot(world, &options, "without the shooter", TRIGGER);

    options.filter.flags = R3_QUERY_EXCLUDE_SENSORS;
    ok &= shoot(world, &options, "without sensors", WINDOW);

    options.filter.use_groups = 1;
    options.filter.groups.filter = GROUP_SOLID;
    ok &= shoot(world, &options, "without glass", ALLY);

    options.predicate = is_no_ally;
    ok &= shoot(world, &options, "without allies", ENEMY);

    r3FreeRecorder(page);
    r3FreeWorld(world);
    return !ok;
}
