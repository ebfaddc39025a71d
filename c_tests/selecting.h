/* What the tests of selectors share. */
#ifndef SELECTING_H
#define SELECTING_H

#include "stage.h"

typedef Rx(Selector) Selector;
typedef Rx(Region) Region;
typedef Rx(Range) Range;
typedef Rx(Plane) Plane;
typedef Rx(Nearest) Nearest;
typedef Rx(SharedShape) Shape;

static inline Selector within(const Region *regions, size_t count) {
    Selector selector = rx(DefaultSelector)();
    selector.regions = (Rx(RegionView)){regions, count};
    return selector;
}

static inline Region frustum(const Plane *planes, size_t count) {
    return rx(FrustumRegion)((Rx(PlaneView)){planes, count});
}

static inline Collider add_ball(World *world, double x, double y) {
    return add_parentless(world, x, y, rx(BallColliderDesc)(1));
}

/* Balls of radius 1 at x = 0, 10, 20 and so on, in slots 0, 1, 2 and so on. */
static inline World *row_of_balls(Collider *balls, size_t count) {
    World *world = weightless_world();
    for (size_t i = 0; i < count; i++)
        balls[i] = add_ball(world, 10.0 * (double)i, 0);
    return world;
}

/* A bit for the slot of each match, in a world of up to 32. The other ways to ask must agree. */
static inline uint32_t selected(const World *world, const Selector *selector) {
    Collider list[32];
    uint32_t slots = 0;
    size_t count = rx(Select)(world, selector, list, COUNT(list));
    for (size_t i = 0; i < count; i++) {
        CHECK(!(slots >> list[i].index & 1));
        slots |= 1u << list[i].index;
    }
    CHECK(rx(Select)(world, selector, NULL, 0) == count);
    CHECK(rx(SelectAny)(world, selector) == (count > 0));
    count = rx(ColliderHandles)(world, list, COUNT(list));
    for (size_t i = 0; i < count; i++)
        CHECK(rx(Collider_Matches)(list[i], selector) == (slots >> list[i].index & 1));
    return slots;
}

static inline uint32_t touching(const World *world, Region region) {
    Selector selector = within(&region, 1);
    return selected(world, &selector);
}

#endif
