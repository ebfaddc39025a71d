/* Random selectors over a randomly edited world equal a scan. The scan takes conditions from the record of
 * edits, and geometry from closed forms or from plain queries in a world that holds just one collider. */
#include "model_world.h"

enum { SEEDS = 4, ROUNDS = 250, MAX_REGIONS = 9, MAX_PLANES = 4, MAX_NEAREST = 12 };

/* A collider may be judged either way if a move this small changes the scan's verdict. */
#define NUDGE 1e-4
#define TOLERANCE 2e-3

static Model model;
/* The only collider of its world. */
static Collider specimen;
static size_t total_matches, close_calls;

typedef struct Question {
    Selector selector;
    Region regions[MAX_REGIONS];
    Plane planes[MAX_REGIONS][MAX_PLANES];
    Range ranges[2];
    /* The predicate refuses the slots that this divides, and notes which it was asked about. */
    uint32_t divisor;
    char asked[SLOTS];
    /* By slot: whether all but the predicate holds, and whether all does. */
    char candidate[SLOTS], matches[SLOTS];
} Question;

static Rx(Bool) RAPIER_CALL predicate(void *data, const Read *read, Collider collider) {
    (void)read;
    Question *question = data;
    CHECK(question->candidate[collider.index] && !question->asked[collider.index]);
    question->asked[collider.index] = 1;
    return collider.index % question->divisor != 0;
}

/* The selector, for one more call. */
static const Selector *afresh(Question *question) {
    memset(question->asked, 0, sizeof question->asked);
    return &question->selector;
}

static Region random_region(Plane *planes) {
    const ModelBody *anchor = &model.bodies[below(BODY_SLOTS)];
    int anchored = anchor->alive && one_in(3);
    Pose pose = random_pose(anchored ? 3 : ROOM);
    Vector place = pose.translation, half = random_vector(0, ROOM);
    uint32_t kind = below(5);
    Region region;
    if (kind == RX(REGION_AABB)) {
        half.y = one_in(6) ? 0 : half.y;
        region = rx(AabbRegion)(rx(VectorSub)(place, half), rx(VectorAdd)(place, half));
    } else if (kind == RX(REGION_BALL)) {
        region = rx(BallRegion)(place, one_in(10) ? 0 : half.x);
    } else if (kind == RX(REGION_RAY)) {
        Vector direction = one_in(6) ? vec(0, -2, 0) : random_vector(-2, 2);
        region = rx(RayRegion)(place, direction, one_in(4) ? INFINITY : half.x);
    } else if (kind == RX(REGION_SHAPE)) {
        region = rx(ShapeRegion)(any_figure(&model)->shape, pose);
    } else {
        region = frustum(planes, 1 + below(MAX_PLANES));
        for (size_t i = 0; i < region.planes.count; i++) {
            planes[i].normal = random_vector(-2, 2);
            planes[i].offset = rx(VectorDot)(planes[i].normal, place) + between(0, 4);
        }
    }
    region.boundsOnly = one_in(3);
    region.anchorRotates = !one_in(3);
    if (anchored)
        region.anchor = anchor->handle;
    return region;
}

static Range random_range(void) {
    Range range = {below(4), 0, 0};
    range.min = below(range.field == RX(FIELD_SLEEPING) ? 2 : 4);
    range.max = range.min + below(range.field == RX(FIELD_SLEEPING) ? 2 : 8);
    if (one_in(5))
        range.min = -INFINITY;
    if (one_in(5))
        range.max = INFINITY;
    return range;
}

static void pose_question(Question *question) {
    Selector *selector = &question->selector;
    size_t count = one_in(10) ? MAX_REGIONS : below(4);
    *selector = within(question->regions, count);
    for (size_t i = 0; i < count; i++) {
        question->regions[i] = random_region(question->planes[i]);
        question->regions[i].role = one_in((uint32_t)count) ? below(3) : RX(ROLE_ANY) + one_in(4);
    }
    selector->allTags = random_tags(12);
    selector->anyTags = one_in(4) ? random_tags(2) : 0;
    selector->noTags = random_tags(16);
    selector->ranges = (Rx(RangeView)){question->ranges, one_in(3) ? 1 + below(2) : 0};
    for (size_t i = 0; i < selector->ranges.count; i++)
        question->ranges[i] = random_range();
    selector->includeDisabled = one_in(3);

    Rx(QueryFilter) *filter = &selector->options.filter;
    filter->flags = one_in(3) ? 1u << below(5) : 0;
    filter->use_groups = one_in(6);
    filter->groups = random_groups();
    /* These may be stale or all zero. */
    filter->exclude_collider = model.colliders[below(SLOTS)].handle;
    filter->exclude_rigid_body = model.bodies[below(BODY_SLOTS)].handle;
    question->divisor = 2 + below(4);
    selector->options.predicate = one_in(3) ? predicate : NULL;
    selector->options.userData = question;
}

static const ModelBody *parent_of(const ModelCollider *collider) {
    return collider->parent == NO_PARENT ? NULL : &model.bodies[collider->parent];
}

static double value_of(const ModelCollider *collider, uint32_t field) {
    const ModelBody *body = parent_of(collider);
    if (field == RX(FIELD_USER_DATA))
        return (double)collider->user_data;
    if (!body)
        return 0;
    if (field == RX(FIELD_BODY_USER_DATA))
        return (double)body->user_data;
    if (field == RX(FIELD_SPEED))
        return rx(VectorLength)(velocity_of(body->handle));
    return body->type != RX(FIXED) && rx(RigidBody_IsSleeping)(body->handle);
}

static int passes_filter(const ModelCollider *collider, const Rx(QueryFilter) * filter) {
    const ModelBody *body = parent_of(collider);
    uint32_t kinds = !body || body->type == RX(FIXED) ? RX(QUERY_EXCLUDE_FIXED)
                     : body->type == RX(DYNAMIC)      ? RX(QUERY_EXCLUDE_DYNAMIC)
                                                      : RX(QUERY_EXCLUDE_KINEMATIC);
    kinds |= collider->sensor ? RX(QUERY_EXCLUDE_SENSORS) : RX(QUERY_EXCLUDE_SOLIDS);
    Rx(InteractionGroups) a = filter->groups, b = collider->groups;
    int welcomes = !!(a.memberships & b.filter) + !!(b.memberships & a.filter);
    int needed = a.test_mode == RX(GROUPS_OR) && b.test_mode == RX(GROUPS_OR) ? 1 : 2;
    return !(filter->flags & kinds) && (!filter->use_groups || welcomes >= needed) &&
           !SAME_HANDLE(collider->handle, filter->exclude_collider) &&
           !(body && SAME_HANDLE(body->handle, filter->exclude_rigid_body));
}

static int meets_conditions(const ModelCollider *collider, const Selector *selector) {
    const ModelBody *body = parent_of(collider);
    for (size_t i = 0; i < selector->ranges.count; i++) {
        Range range = selector->ranges.data[i];
        double value = value_of(collider, range.field);
        if (value < range.min || value > range.max)
            return 0;
    }
    uint64_t tags = collider->tags | (body ? body->tags : 0);
    return (selector->includeDisabled || (collider->enabled && (!body || body->enabled))) &&
           !(selector->allTags & ~tags) && (!selector->anyTags || selector->anyTags & tags) &&
           !(selector->noTags & tags) && passes_filter(collider, &selector->options.filter);
}

static const World *alone(const Shape *shape, Pose pose) {
    rx(Collider_SetShape)(specimen, shape);
    rx(Collider_SetPosition)(specimen, pose);
    return specimen.world;
}

static const World *isolated(int slot) {
    return alone(model.colliders[slot].figure->shape, rx(Collider_Position)(model.colliders[slot].handle));
}

static Pose compose(Pose outer, Pose inner) {
    return rx(Pose)(rx(PoseTransformPoint)(outer, inner.translation),
                    rx(RotationMul)(outer.rotation, inner.rotation));
}

/* A cuboid for the caller to free, and its place. A flat box gets a thickness far below the nudge. */
static Shape *cuboid_between(Vector mins, Vector maxs, Pose *pose) {
    *pose = rx(TranslationPose)(rx(VectorScale)(rx(VectorAdd)(mins, maxs), 0.5));
    Vector half = rx(VectorScale)(rx(VectorSub)(maxs, mins), 0.5);
    return rx(CuboidSharedShape)(rx(VectorAdd)(half, vec(1e-6, 1e-6, 1e-6)));
}

/* `pose` is in the frustum's frame. No random plane faces a half-space squarely. */
static int reaches_inside_each(Rx(PlaneView) planes, const Figure *figure, Pose pose) {
    for (const Plane *plane = planes.data; plane < planes.data + planes.count; plane++) {
        double lowest = figure->count > 0 ? INFINITY : -INFINITY;
        for (size_t i = 0; i < figure->count; i++)
            lowest =
                fmin(lowest, rx(VectorDot)(plane->normal, rx(PoseTransformPoint)(pose, figure->points[i])));
        if (lowest - figure->radius * rx(VectorLength)(plane->normal) > plane->offset)
            return 0;
    }
    return 1;
}

/* `pose` is in the region's frame. */
static int figure_touches(const Region *region, const Figure *figure, Pose pose) {
    if (region->kind == RX(REGION_FRUSTUM))
        return reaches_inside_each(region->planes, figure, pose);
    const World *world = alone(figure->shape, pose);
    if (region->kind == RX(REGION_BALL))
        return (int)rx(TryProjectPoint)(world, NULL, region->a, region->extent, 1).found;
    if (region->kind == RX(REGION_RAY))
        return (int)rx(TryCastRay)(world, NULL, region->a, region->b, region->extent, 1).found;
    if (region->kind == RX(REGION_SHAPE))
        return rx(IntersectShape)(world, NULL, region->pose, region->shape, NULL, 0) > 0;
    Shape *box = cuboid_between(region->a, region->b, &pose);
    size_t count = rx(IntersectShape)(world, NULL, pose, box, NULL, 0);
    rx(FreeSharedShape)(box);
    return count > 0;
}

static int touches(const Region *region, const ModelCollider *collider, Vector nudge) {
    Pose frame = region->anchor.world ? rx(RigidBody_Position)(region->anchor) : at(0, 0, 0);
    if (!region->anchorRotates)
        frame = rx(TranslationPose)(frame.translation);
    Pose into = compose(rx(PoseInverse)(frame), rx(TranslationPose)(nudge));
    if (!region->boundsOnly)
        return figure_touches(region, collider->figure,
                              compose(into, rx(Collider_Position)(collider->handle)));
    /* The box of a tilted half-space is all of space. */
    if (collider->figure->count == 0)
        return 1;
    Rx(Aabb) bounds = rx(Collider_ComputeAabb)(collider->handle);
    Pose center;
    Shape *shape = cuboid_between(bounds.mins, bounds.maxs, &center);
    Figure box = box_figure(rx(VectorSub)(bounds.mins, center.translation),
                            rx(VectorSub)(bounds.maxs, center.translation));
    box.shape = shape;
    int touched = figure_touches(region, &box, compose(into, center));
    rx(FreeSharedShape)(shape);
    return touched;
}

static int lies_right(const ModelCollider *collider, Rx(RegionView) regions, Vector nudge) {
    int given[3] = {0}, touched[3] = {0};
    for (const Region *region = regions.data; region < regions.data + regions.count; region++) {
        given[region->role]++;
        touched[region->role] += touches(region, collider, nudge);
    }
    return touched[RX(ROLE_ALL)] == given[RX(ROLE_ALL)] && (touched[RX(ROLE_ANY)] || !given[RX(ROLE_ANY)]) &&
           !touched[RX(ROLE_NONE)];
}

static int a_nudge_gives(int verdict, const ModelCollider *collider, Rx(RegionView) regions) {
    for (int corner = 0; corner < 1 << DIM; corner++) {
        Vector nudge =
            vec(corner & 1 ? NUDGE : -NUDGE, corner & 2 ? NUDGE : -NUDGE, corner & 4 ? NUDGE : -NUDGE);
        if (lies_right(collider, regions, nudge) == verdict)
            return 1;
    }
    return 0;
}

/* Fills in the expected answer, and checks rxCollider_Matches, which settles the close calls. */
static void scan(Question *question) {
    const Selector *selector = &question->selector;
    Selector plain = *selector;
    plain.options.predicate = NULL;
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        const ModelCollider *collider = &model.colliders[slot];
        question->candidate[slot] = question->matches[slot] = 0;
        if (!collider->alive)
            continue;
        int verdict = (int)rx(Collider_Matches)(collider->handle, &plain);
        if (!meets_conditions(collider, selector)) {
            CHECK(!verdict);
        } else if (verdict != lies_right(collider, selector->regions, ZERO)) {
            CHECK(a_nudge_gives(verdict, collider, selector->regions));
            close_calls++;
        }
        int matches = verdict && (!selector->options.predicate || slot % question->divisor != 0);
        question->candidate[slot] = (char)verdict;
        question->matches[slot] = (char)matches;
        CHECK((int)rx(Collider_Matches)(collider->handle, afresh(question)) == matches);
    }
}

static void check_is_match(const Question *question, Collider collider) {
    CHECK(question->matches[collider.index] && SAME_HANDLE(collider, model.colliders[collider.index].handle));
}

static Rx(Bool) RAPIER_CALL expect_next(void *data, const Read *read, Collider collider) {
    (void)read;
    const Collider **next = data;
    CHECK(SAME_HANDLE(**next, collider));
    ++*next;
    return 1;
}

static void check_lists(Question *question) {
    Collider list[SLOTS + 1] = {{0}};
    char listed[SLOTS] = {0}, parents[BODY_SLOTS] = {0}, listed_bodies[BODY_SLOTS] = {0};
    size_t count = rx(Select)(model.world, afresh(question), list, SLOTS);
    for (size_t i = 0; i < count; i++) {
        check_is_match(question, list[i]);
        listed[list[i].index]++;
        if (model.colliders[list[i].index].parent != NO_PARENT)
            parents[model.colliders[list[i].index].parent] = 1;
    }
    CHECK(memcmp(listed, question->matches, SLOTS) == 0);
    total_matches += count;
    CHECK(rx(Select)(model.world, afresh(question), NULL, 0) == count);
    CHECK(rx(SelectAny)(model.world, afresh(question)) == (count > 0));
    const Collider *next = list;
    rx(SelectEach)(model.world, afresh(question), expect_next, &next);
    CHECK(next == list + count);

    Body bodies[BODY_SLOTS];
    count = rx(SelectRigidBodies)(model.world, afresh(question), bodies, BODY_SLOTS);
    for (size_t i = 0; i < count; i++) {
        CHECK(SAME_HANDLE(bodies[i], model.bodies[bodies[i].index].handle));
        listed_bodies[bodies[i].index]++;
    }
    CHECK(memcmp(listed_bodies, parents, BODY_SLOTS) == 0);
}

/* Checks that `slot` is as close as any, and takes it out. `distances` is NaN for what is out of the running.
 * Only the ties at 0 are free of rounding. */
static void take_closest(double *distances, uint32_t slot, double distance) {
    /* A hit far beyond the room grazes a half-space, and magnifies the rounding of the specimen's pose. */
    double tolerance = TOLERANCE * fmax(1, distance / (2 * ROOM));
    CHECK_NEAR(distance, distances[slot], tolerance);
    for (uint32_t other = 0; other < SLOTS; other++)
        CHECK(!(distances[other] < distance - tolerance) && !(distances[other] == 0 && distance > 0) &&
              !(distances[other] == 0 && other < slot));
    distances[slot] = NAN;
}

static void check_none_left(const double *distances) {
    for (int slot = 0; slot < SLOTS; slot++)
        CHECK(isnan(distances[slot]));
}

static void check_nearest(Question *question) {
    Vector point = random_vector(-ROOM, ROOM), closest[SLOTS];
    Real limit = one_in(2) ? INFINITY : between(0, ROOM);
    double distances[SLOTS];
    for (int slot = 0; slot < SLOTS; slot++) {
        Rx(OptionalPointProjection) found = {0};
        if (question->matches[slot])
            found = rx(TryProjectPoint)(isolated(slot), NULL, point, limit, 1);
        closest[slot] = found.projection.point;
        distances[slot] = found.found ? rx(VectorLength)(rx(VectorSub)(closest[slot], point)) : NAN;
    }
    Nearest nearest[MAX_NEAREST];
    size_t k = 1 + below(MAX_NEAREST);
    size_t count = rx(SelectNearest)(model.world, afresh(question), point, limit, nearest, k);
    CHECK(count <= k);
    for (size_t i = 0; i < count; i++) {
        check_is_match(question, nearest[i].collider);
        take_closest(distances, nearest[i].collider.index, nearest[i].distance);
        CHECK_VECTOR_NEAR(nearest[i].point, closest[nearest[i].collider.index], TOLERANCE);
        CHECK(i == 0 || nearest[i - 1].distance <= nearest[i].distance);
    }
    if (count < k)
        check_none_left(distances);
}

static void check_first_hit(const Question *question, double *times, Rx(Bool) found, Collider hit,
                            Real time) {
    if (found) {
        check_is_match(question, hit);
        take_closest(times, hit.index, time);
    } else {
        check_none_left(times);
    }
}

static void check_casts(Question *question) {
    Pose pose = random_pose(ROOM);
    Vector origin = pose.translation,
           along = rx(VectorNormalize)(rx(VectorSub)(random_vector(-3, 3), origin));
    Rx(Bool) solid = one_in(2);
    const Shape *shape = model.figures[below(4 * HALF_SPACE)].shape;
    Rx(ShapeCastOptions) how = rx(DefaultShapeCastOptions)();
    Real limit = how.max_time_of_impact = one_in(2) ? INFINITY : between(0, 2 * ROOM);
    how.target_distance = one_in(2) ? 0 : between(0, 1);

    double ray_times[SLOTS], cast_times[SLOTS];
    Rx(OptionalRayHit) ray;
    Rx(OptionalShapeCastHit) cast;
    for (int slot = 0; slot < SLOTS; slot++) {
        ray_times[slot] = cast_times[slot] = NAN;
        if (!question->matches[slot])
            continue;
        const World *world = isolated(slot);
        if ((ray = rx(TryCastRay)(world, NULL, origin, along, limit, solid)).found)
            ray_times[slot] = ray.hit.time_of_impact;
        if ((cast = rx(TryCastShape)(world, NULL, pose, along, shape, how)).found)
            cast_times[slot] = cast.hit.time_of_impact;
    }
    ray = rx(SelectByRay)(model.world, afresh(question), origin, along, limit, solid);
    check_first_hit(question, ray_times, ray.found, ray.hit.collider, ray.hit.time_of_impact);
    cast = rx(SelectByShapeCast)(model.world, afresh(question), pose, along, shape, how);
    check_first_hit(question, cast_times, cast.found, cast.hit.collider, cast.hit.time_of_impact);
}

static void selectors_equal_a_scan(void) {
    specimen = add_ball(rx(NewWorld)(), 0, 0);
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        printf("seed %d\n", (int)seed);
        fflush(stdout);
        start_model(&model, seed);
        for (int round = 0; round < ROUNDS; round++) {
            for (uint32_t edits = below(20); edits > 0; edits--)
                edit_at_random(&model);
            if (one_in(8))
                run(model.world, 1 + (int)below(3));
            Question question;
            pose_question(&question);
            scan(&question);
            check_lists(&question);
            check_nearest(&question);
            check_casts(&question);
        }
        free_model(&model);
    }
    rx(FreeWorld)(specimen.world);
    printf("%zu matches, %zu close calls\n", total_matches, close_calls);
    CHECK(total_matches > 5 * SEEDS * ROUNDS && close_calls * 1000 < total_matches);
}

int main(void) {
    RUN(selectors_equal_a_scan);
    return 0;
}
