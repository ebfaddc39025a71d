/* A digest of what every kind of query says of a world, by which a past world is compared with the present
 * that it was. */
#ifndef PAST_ANSWERS_H
#define PAST_ANSWERS_H

#include "stage.h"

enum { MOST_ANSWERS = 512 };

static inline uint64_t digest_of(Collider collider, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits ^= ((uint64_t)collider.index << 32 | collider.generation) * 0x9e3779b97f4a7c15u +
            (uintptr_t)collider.world;
    return (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9u;
}

/* The order of a list is unspecified. */
static inline uint64_t digest_of_list(const Collider *colliders, size_t count) {
    uint64_t sum = count;
    for (size_t i = 0; i < count; i++)
        sum += digest_of(colliders[i], 1);
    return sum;
}

static inline Rx(Bool) RAPIER_CALL is_above(void *height, const Rx(ReadContext) * read, Collider collider) {
    return rx(ReadCollider_Translation)(read, collider).y > *(Real *)height;
}

/* The queries reach `size` around `center`. `anchor` may be the invalid handle. */
static inline uint64_t answers_of(const World *world, Vector center, double size, Body anchor) {
    static Collider found[MOST_ANSWERS];
    Rx(SharedShape) *ball = rx(BallSharedShape)((Real)(size / 4));
    Pose pose = at(center.x, center.y, 0), high = at(center.x, center.y + size, 0);
    Rx(QueryOptions)
        options[3] = {rx(DefaultQueryOptions)(), rx(DefaultQueryOptions)(), rx(DefaultQueryOptions)()};
    options[1].filter.flags = RX(QUERY_ONLY_DYNAMIC), options[1].filter.exclude_rigid_body = anchor;
    options[2].predicate = is_above, options[2].userData = &center.y;
    uint64_t sum = rx(ColliderCount)(world) + 1000 * rx(RigidBodyCount)(world);
    for (const Rx(QueryOptions) *option = options; option < options + 3; option++) {
        for (int i = -8; i <= 8; i++) {
            Vector from = vec(center.x + size * i / 8, center.y + size, 0.01 * size);
            Rx(OptionalRayHit) ray = rx(TryCastRay)(world, option, from, vec(0.1, -1, 0), INFINITY, 1);
            sum = 3 * sum +
                  (ray.found ? digest_of(ray.hit.collider, ray.hit.time_of_impact + ray.hit.normal.x) : 0);
        }
        Rx(OptionalShapeCastHit) cast =
            rx(TryCastShape)(world, option, high, vec(0, -1, 0), ball, rx(DefaultShapeCastOptions)());
        sum = 3 * sum + (cast.found ? digest_of(cast.hit.collider, cast.hit.time_of_impact) : 0);
        Rx(OptionalPointProjection) near = rx(TryProjectPoint)(world, option, high.translation, INFINITY, 1);
        sum = 3 * sum + (near.found ? digest_of(near.projection.collider, near.projection.point.x) : 0);
        sum = 3 * sum +
              digest_of_list(found, rx(IntersectShape)(world, option, pose, ball, found, MOST_ANSWERS));
        Rx(Aabb) box = {vec(center.x - size / 2, center.y, -size),
                        vec(center.x + size / 2, center.y + size, size)};
        sum = 3 * sum +
              digest_of_list(found, rx(IntersectAabbConservative)(world, option, box, found, MOST_ANSWERS));
    }
    Rx(Region) region = rx(BallRegion)(anchor.world ? ZERO : center, (Real)size);
    region.anchor = anchor;
    Rx(Range) moving = {RX(FIELD_SPEED), size / 100, INFINITY};
    Rx(Selector) selectors[3] = {rx(DefaultSelector)(), rx(DefaultSelector)(), rx(DefaultSelector)()};
    selectors[0].regions = (Rx(RegionView)){&region, 1};
    selectors[1].ranges = (Rx(RangeView)){&moving, 1};
    selectors[2].noTags = 2, selectors[2].includeDisabled = 1;
    for (int i = 0; i < 3; i++)
        sum = 3 * sum + digest_of_list(found, rx(Select)(world, &selectors[i], found, MOST_ANSWERS));
    rx(FreeSharedShape)(ball);
    return sum;
}

static inline uint64_t past_answers_of(const World *world, int ticks_ago, Vector center, double size,
                                       Body anchor) {
    World *past = rx(NewPastWorld)(world, (Real)ticks_ago);
    uint64_t answers = answers_of(past, center, size, anchor);
    rx(FreeWorld)(past);
    return answers;
}

#endif
