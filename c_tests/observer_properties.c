/* After every one of thousands of random edits, batches and steps, each observer's members are what rxSelect
 * gives, and its events add up to them. */
#include "stage.h"

enum { SLOTS = 64, MOST_BODIES = 24, MOST_COLLIDERS = 48, WATCHES = 10, PARTS = 3, EDITS = 2500 };

typedef Rx(ObserverHandle) Observer;
typedef Rx(ObserverEvent) Event;

typedef struct Subject {
    int present;
    uint32_t generation;
    uint64_t tags, data;
} Subject;

typedef struct Watch {
    int live;
    Observer handle;
    Rx(ObserverDesc) desc;
    Rx(Region) regions[PARTS];
    Rx(Range) range;
    Rx(Plane) plane;
    Collider targets[8];
    /* By slot: the sum of the events, and the members at the last check. */
    Subject told[SLOTS], before[SLOTS];
} Watch;

static World *world;
static Rx(SharedShape) * shapes[2];
static Watch watches[WATCHES];
static uint64_t seed;
static int in_batch;
/* Of the last event in this call, for the callbacks and for the queue. */
static uint64_t last_rank[2];
static long starts, stops, removals, kept_by_slack;

static uint32_t below(size_t limit) {
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)((seed >> 33) % limit);
}

static Real up_to(double most) {
    return (Real)(most * (1 + below(1000)) / 1000);
}

static Vector somewhere(double spread) {
    double x = up_to(2) - 1, y = up_to(2) - 1, z = up_to(2) - 1;
    return vec(x * spread, y * spread, z * spread / 4);
}

static Rx(UserData) some_data(void) {
    Rx(UserData) data = {below(4), 0};
    return data;
}

static Body some_body(void) {
    Body bodies[SLOTS];
    size_t count = rx(RigidBodyHandles)(world, bodies, SLOTS);
    return count ? bodies[below(count)] : RX(INVALID_RIGID_BODY_HANDLE);
}

static Collider some_collider(void) {
    Collider colliders[SLOTS];
    size_t count = rx(ColliderHandles)(world, colliders, SLOTS);
    return count ? colliders[below(count)] : RX(INVALID_COLLIDER_HANDLE);
}

static int of_bodies(const Watch *watch) {
    return (watch->desc.flags & RX(OBSERVE_BODIES)) != 0;
}

static void hear(const Event *event, int queued) {
    Watch *watch = &watches[event->key];
    uint32_t slot = of_bodies(watch) ? event->body.index : event->collider.index;
    uint32_t generation = of_bodies(watch) ? event->body.generation : event->collider.generation;
    int start = event->kind == RX(OBSERVER_START);
    Subject *told = &watch->told[slot];
    CHECK(told->present != start);
    if (!start)
        CHECK(told->generation == generation && told->tags == event->tags &&
              told->data == event->userData.low);
    Subject now = {start, generation, event->tags, event->userData.low};
    *told = now;

    uint64_t stage = event->removed ? 1 : start ? 3 : 2;
    uint64_t rank = stage << 32 | event->observer.index << 16 | slot;
    CHECK(in_batch || rank > last_rank[queued]);
    last_rank[queued] = rank;
    ++*(start ? &starts : event->removed ? &removals : &stops);
}

static void RAPIER_CALL on_event(void *data, const Read *read, const Event *event) {
    CHECK(data == &watches[event->key]);
    CHECK(of_bodies(data) ? rx(ReadRigidBody_Contains)(read, event->body)
                          : rx(ReadCollider_Contains)(read, event->collider));
    hear(event, 0);
}

/* Depends on what no other condition can see, in the collider, in its parent and in their motion. */
static Rx(Bool) RAPIER_CALL whim(void *data, const Read *read, Collider collider) {
    (void)data;
    Body parent = rx(ReadCollider_Parent)(read, collider);
    int odd = rx(ReadCollider_Friction)(read, collider) > 0.6;
    odd ^= rx(ReadCollider_Translation)(read, collider).y > 0;
    if (parent.world)
        odd ^=
            (rx(ReadRigidBody_GravityScale)(read, parent) < 0.5) ^ rx(ReadRigidBody_IsSleeping)(read, parent);
    return (Rx(Bool))odd;
}

static Rx(Region) some_region(const Watch *watch) {
    Vector place = somewhere(2), way = rx(VectorAdd)(somewhere(1), vec(1.5, 0, 0));
    Rx(PlaneView) planes = {&watch->plane, 1};
    Rx(Region) kinds[] = {rx(BallRegion)(place, 2), rx(AabbRegion)(place, rx(VectorAdd)(place, vec(3, 2, 2))),
                          rx(RayRegion)(place, way, 4),
                          rx(ShapeRegion)(shapes[1], rx(TranslationPose)(place)), rx(FrustumRegion)(planes)};
    Rx(Region) region = kinds[below(2) ? below(2) : below(COUNT(kinds))];
    region.role = below(2) ? RX(ROLE_ALL) : below(3);
    region.boundsOnly = below(4) == 0;
    region.anchorRotates = below(2);
    if (below(2))
        region.anchor = some_body();
    return region;
}

static void choose_selector(Watch *watch) {
    Rx(Selector) selector = rx(DefaultSelector)();
    Rx(Plane) plane = {vec(1, 1, 0), 1};
    watch->plane = plane;
    selector.regions.data = watch->regions;
    selector.regions.count = below(2) ? 1 : below(PARTS + 1);
    for (size_t i = 0; i < selector.regions.count; i++)
        watch->regions[i] = some_region(watch);
    uint64_t *conditions[] = {&selector.allTags, &selector.anyTags, &selector.noTags};
    for (size_t i = 0; i < COUNT(conditions); i++)
        *conditions[i] = below(5) ? 0 : 1 + below(3);
    Rx(Range) range = {below(4), 0, 0.5};
    if (below(2))
        range.min = 0.5, range.max = 2;
    watch->range = range;
    selector.ranges.data = &watch->range;
    selector.ranges.count = below(3) == 0;
    selector.includeDisabled = below(3) == 0;
    selector.options.filter.flags = below(4) ? 0 : 1u << below(5);
    selector.options.filter.use_groups = below(5) == 0;
    selector.options.filter.groups = groups(1, 1, 0);
    if (below(5) == 0)
        selector.options.filter.exclude_rigid_body = some_body();
    if (below(5) == 0)
        selector.options.filter.exclude_collider = some_collider();
    selector.options.predicate = below(4) ? NULL : whim;
    watch->desc.selector = selector;
}

static void insert_watch(Watch *watch) {
    memset(watch, 0, sizeof *watch);
    watch->desc = rx(DefaultObserverDesc)();
    choose_selector(watch);
    watch->desc.flags = below(4);
    watch->desc.slack = below(3) ? 0 : (Real)0.75;
    watch->desc.key = (uint64_t)(watch - watches);
    watch->desc.callback = below(2) ? on_event : NULL;
    watch->desc.userData = watch;
    if (below(5) == 0 && rx(ColliderCount)(world) > 0) {
        for (size_t i = 0; i < COUNT(watch->targets); i++)
            watch->targets[i] = some_collider();
        watch->desc.targets.data = watch->targets;
        watch->desc.targets.count = COUNT(watch->targets);
    }
    watch->handle = rx(InsertObserver)(world, &watch->desc);
    watch->live = 1;
}

static void drain_queue(void) {
    static Event events[WATCHES * SLOTS * 4];
    size_t count = rx(ObserverEvents)(world, events, COUNT(events));
    for (size_t i = 0; i < count; i++)
        hear(&events[i], 1);
    rx(ClearObserverEvents)(world);
}

static void edit_watch(Watch *watch) {
    if (!watch->live) {
        insert_watch(watch);
    } else if (below(2)) {
        choose_selector(watch);
        rx(Observer_SetSelector)(watch->handle, &watch->desc.selector);
    } else if (below(4) == 0) {
        rx(Observer_Refresh)(watch->handle);
    } else {
        rx(RemoveObserver)(watch->handle);
        drain_queue();
        for (int slot = 0; slot < SLOTS; slot++)
            CHECK(!watch->told[slot].present);
        watch->live = 0;
    }
}

static void insert_something(void) {
    ColliderDesc desc = below(2) ? unit_cube() : rx(BallColliderDesc)((Real)0.4);
    Body parent = some_body();
    if (below(3) == 0 && rx(RigidBodyCount)(world) < MOST_BODIES) {
        BodyDesc body = rx(DynamicRigidBodyDesc)();
        body.position.translation = somewhere(4);
        body.linearDamping = body.angularDamping = 6;
        rx(InsertRigidBody)(world, &body);
    } else if (rx(ColliderCount)(world) < MOST_COLLIDERS) {
        int attached = parent.world && below(8);
        desc.position.translation = somewhere(attached ? 0.5 : 4);
        attached ? rx(InsertCollider)(parent, &desc) : rx(InsertColliderWithoutParent)(world, &desc);
    }
}

static void edit_body(Body body) {
    Rx(Bool) flag = below(4) > 0;
    switch (below(12)) {
    case 0:
        rx(RigidBody_SetEnabled)(body, flag);
        break;
    case 1:
        rx(RigidBody_SetBodyType)(body, below(2) ? RX(DYNAMIC) : below(4), flag);
        break;
    case 2:
        rx(RigidBody_SetTranslation)(body, somewhere(4), flag);
        break;
    case 3:
        rx(RigidBody_SetRotation)(body, rotation_z(up_to(6)), flag);
        break;
    case 4:
        rx(RigidBody_SetLinvel)(body, somewhere(4), flag);
        break;
    case 5:
        rx(RigidBody_SetNextKinematicTranslation)(body, somewhere(4));
        break;
    case 6:
        rx(RigidBody_Sleep)(body);
        break;
    case 7:
        rx(RigidBody_WakeUp)(body, flag);
        break;
    case 8:
        rx(RigidBody_SetTags)(body, below(4));
        break;
    case 9:
        rx(RigidBody_SetUserData)(body, some_data());
        break;
    case 10:
        rx(RigidBody_SetGravityScale)(body, up_to(1), flag);
        break;
    default:
        rx(RemoveRigidBody)(body, flag);
    }
}

static void edit_collider(Collider collider) {
    Rx(Bool) flag = below(4) > 0;
    switch (below(11)) {
    case 0:
        rx(Collider_SetEnabled)(collider, flag);
        break;
    case 1:
        rx(Collider_SetSensor)(collider, !flag);
        break;
    case 2:
        rx(Collider_SetTranslation)(collider, somewhere(4));
        break;
    case 3:
        rx(Collider_SetPositionWrtParent)(collider, rx(TranslationPose)(somewhere(1)));
        break;
    case 4:
        rx(Collider_SetShape)(collider, shapes[below(2)]);
        break;
    case 5:
        rx(Collider_SetCollisionGroups)(collider, groups(1 + below(3), 3, 0));
        break;
    case 6:
        rx(Collider_SetTags)(collider, below(4));
        break;
    case 7:
        rx(Collider_SetUserData)(collider, some_data());
        break;
    case 8:
        rx(Collider_SetFriction)(collider, up_to(1));
        break;
    default:
        rx(RemoveCollider)(collider, flag);
    }
}

/* Makes one call that writes, if any. */
static void edit(void) {
    Body body = some_body();
    Collider collider = some_collider();
    uint32_t choice = below(20);
    if (choice < 2)
        edit_watch(&watches[below(WATCHES)]);
    else if (choice < 6)
        insert_something();
    else if (choice < 13 && body.world)
        edit_body(body);
    else if (collider.world)
        edit_collider(collider);
}

static void RAPIER_CALL edit_several(void *data, World *same) {
    (void)data, (void)same;
    for (uint32_t left = below(12); left > 0; left--) {
        edit();
        CHECK(rx(LastStatus)() == RX(OK));
    }
}

static int is_target(const Watch *watch, Collider collider) {
    int found = watch->desc.targets.count == 0;
    for (size_t i = 0; i < watch->desc.targets.count; i++)
        found |= SAME_HANDLE(watch->targets[i], collider);
    return found;
}

/* What rxSelect says, by subject slot, with the boxes and balls grown by `slack`. */
static void select_subjects(const Watch *watch, Real slack, Subject *subjects) {
    memset(subjects, 0, SLOTS * sizeof *subjects);
    Rx(Selector) selector = watch->desc.selector;
    Rx(Region) regions[PARTS];
    selector.regions.data = regions;
    for (size_t i = 0; i < selector.regions.count; i++) {
        Rx(Region) *region = &regions[i];
        *region = watch->regions[i];
        if (region->anchor.world && !rx(RigidBody_Contains)(region->anchor))
            return;
        if (region->role != RX(ROLE_NONE) && region->kind == RX(REGION_BALL))
            region->extent += slack;
        if (region->role != RX(ROLE_NONE) && region->kind == RX(REGION_AABB)) {
            region->a = rx(VectorSub)(region->a, vec(slack, slack, slack));
            region->b = rx(VectorAdd)(region->b, vec(slack, slack, slack));
        }
    }
    Collider found[SLOTS];
    for (size_t i = rx(Select)(world, &selector, found, SLOTS); i-- > 0;) {
        if (!is_target(watch, found[i]))
            continue;
        Body parent = rx(Collider_Parent)(found[i]);
        uint64_t inherited = parent.world ? rx(RigidBody_Tags)(parent) : 0;
        if (!of_bodies(watch)) {
            Subject subject = {1, found[i].generation, rx(Collider_Tags)(found[i]) | inherited,
                               rx(Collider_UserData)(found[i]).low};
            subjects[found[i].index] = subject;
        } else if (parent.world) {
            Subject subject = {1, parent.generation, inherited, rx(RigidBody_UserData)(parent).low};
            subjects[parent.index] = subject;
        }
    }
}

static void check_watch(Watch *watch) {
    Subject near[SLOTS], far[SLOTS];
    select_subjects(watch, 0, near);
    select_subjects(watch, watch->desc.slack, far);
    size_t count = 0;
    for (int slot = 0; slot < SLOTS; slot++) {
        Subject before = watch->before[slot], *told = &watch->told[slot];
        int stays = before.present && far[slot].present && before.generation == far[slot].generation;
        Subject expected = stays ? far[slot] : near[slot];
        kept_by_slack += stays && !near[slot].present;
        count += (size_t)expected.present;
        CHECK(told->present == expected.present);
        CHECK(!expected.present || told->generation == expected.generation);
        if (expected.present && (!stays || watch->desc.flags & RX(OBSERVE_USER_DATA)))
            CHECK(told->data == expected.data);
        if (expected.present && !stays)
            CHECK(told->tags == expected.tags);
        *told = watch->before[slot] = expected;
    }

    Collider colliders[SLOTS];
    Body bodies[SLOTS];
    CHECK(count == (of_bodies(watch) ? rx(Observer_RigidBodies)(watch->handle, bodies, SLOTS)
                                     : rx(Observer_Colliders)(watch->handle, colliders, SLOTS)));
    for (size_t i = 0; i < count; i++) {
        Subject *member = &far[of_bodies(watch) ? bodies[i].index : colliders[i].index];
        CHECK(member->present && watch->told[member - far].present);
        CHECK(member->generation == (of_bodies(watch) ? bodies[i].generation : colliders[i].generation));
        member->present = 0;
    }
}

static void check_all(void) {
    drain_queue();
    for (int i = 0; i < WATCHES; i++)
        if (watches[i].live)
            check_watch(&watches[i]);
    last_rank[0] = last_rank[1] = 0;
}

static void play(uint64_t first_seed) {
    seed = first_seed;
    memset(watches, 0, sizeof watches);
    world = weightless_world();
    for (int round = 0; round < EDITS; round++) {
        uint32_t choice = below(100);
        in_batch = choice < 8;
        if (in_batch)
            rx(Batch)(world, edit_several, NULL);
        else if (choice < 10)
            rx(DetectCollisions)(world, NULL, NULL);
        else if (choice < 25)
            rx(Step)(world, NULL, NULL);
        else
            edit();
        check_all();
        in_batch = 0;
        /* Long enough for islands to fall asleep by themselves. */
        for (int step = 0; round % 500 == 499 && step < 60; step++) {
            rx(Step)(world, NULL, NULL);
            check_all();
        }
    }
    rx(FreeWorld)(world);
}

static void members_equal_the_selectors_answer(void) {
    shapes[0] = rx(BallSharedShape)((Real)0.3);
    shapes[1] = rx(CuboidSharedShape)(vec(1.5, 0.3, 0.3));
    for (uint64_t first_seed = 1; first_seed <= 3; first_seed++)
        play(first_seed);
    CHECK(starts > 1000 && stops > 1000 && removals > 100 && kept_by_slack > 100);
    rx(FreeSharedShape)(shapes[0]);
    rx(FreeSharedShape)(shapes[1]);
}

int main(void) {
    RUN(members_equal_the_selectors_answer);
    return 0;
}
