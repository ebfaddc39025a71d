/* An index from a game's entity ids to colliders. The game only ever edits the world; one observer keeps the
 * index right through insertions, renumbering, disabling and removal. */
#include <riposte.h>
#include <riposte_recorder.h>
#include <stdio.h>

enum { ENTITY = 1, MOST_IDS = 8 };

typedef struct Index {
    R3ColliderHandle colliders[MOST_IDS];
    int present[MOST_IDS];
} Index;

/* A stop carries the id that its start had, so the index needs no reverse lookup. */
static void RAPIER_CALL keep_index(void *data, const R3ReadContext *read, const R3ObserverEvent *event) {
    (void)read;
    Index *index = data;
    index->colliders[event->userData.low] = event->collider;
    index->present[event->userData.low] = event->kind == R3_OBSERVER_START;
}

static R3ColliderHandle spawn(R3World *world, uint64_t id, R3Real x) {
    R3ColliderDesc desc = r3BallColliderDesc(0.5);
    desc.position.translation.x = x;
    desc.userData.low = id;
    R3ColliderHandle collider = r3InsertColliderWithoutParent(world, &desc);
    r3Collider_SetTags(collider, ENTITY);
    return collider;
}

/* In a batch both stops come before either start, so the two never share an id in the index. */
static void RAPIER_CALL swap_ids(void *data, R3World *world) {
    (void)world;
    const R3ColliderHandle *pair = data;
    R3UserData first = r3Collider_UserData(pair[0]);
    r3Collider_SetUserData(pair[0], r3Collider_UserData(pair[1]));
    r3Collider_SetUserData(pair[1], first);
}

static R3Recorder *page;

/* Returns whether it has that many entries, each under its collider's id. */
static int show(const R3World *world, const Index *index, const char *when, int entries) {
    int right = 1;
    printf("%-20s", when);
    for (uint64_t id = 0; id < MOST_IDS; id++) {
        if (!index->present[id])
            continue;
        R3Vector place = r3Collider_Translation(index->colliders[id]);
        printf("  id %d at x = %.0f", (int)id, place.x);
        r3Recorder_Label(page, place, (char[]){(char)('0' + id), 0});
        right &= r3Collider_UserData(index->colliders[id]).low == id;
        entries--;
    }
    printf("\n");
    static int turn;
    r3Recorder_Caption(page, when);
    r3Recorder_Frame(page, world, turn++);
    return right && entries == 0;
}

int main(void) {
    R3World *world = r3NewWorld();
    page = r3NewRecorder("user_data_index.html", "An index by user data");
    R3ColliderHandle early = spawn(world, 1, 10);

    Index index = {0};
    R3ObserverDesc desc = r3DefaultObserverDesc();
    desc.selector.allTags = ENTITY;
    desc.selector.ranges = (R3RangeView){&(R3Range){R3_FIELD_USER_DATA, 0, MOST_IDS - 1}, 1};
    desc.flags = R3_OBSERVE_USER_DATA;
    desc.callback = keep_index;
    desc.userData = &index;
    r3InsertObserver(world, &desc);
    int ok = show(world, &index, "there already", 1);

    R3ColliderHandle pair[] = {spawn(world, 2, 20), spawn(world, 3, 30)};
    ok &= show(world, &index, "two more", 3);
    r3Collider_SetUserData(early, (R3UserData){.low = 7});
    ok &= show(world, &index, "1 becomes 7", 3);
    r3Batch(world, swap_ids, pair);
    ok &= show(world, &index, "2 and 3 swap", 3);
    r3Collider_SetEnabled(index.colliders[2], 0);
    ok &= show(world, &index, "2 is disabled", 2);
    r3RemoveCollider(index.colliders[7], 1);
    ok &= show(world, &index, "7 is removed", 1);

    r3FreeRecorder(page);
    r3FreeWorld(world);
    return !ok;
}
