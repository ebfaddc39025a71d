/* Reads a soft body's lists of indices, to compare them with expected ones. */
#ifndef SOFT_LISTS_H
#define SOFT_LISTS_H

#include "soft_stage.h"

#define VIEW(type, array) ((Rx(type)){array, COUNT(array)})

#if DIM == 3
typedef R3Triangle Element;
typedef R3Tetrahedron Cell;
#else
typedef R2Edge Element;
typedef R2Triangle Cell;
#endif

/* What the last read_list found. */
static uint32_t listed[1 << 18];

#define read_list(what, soft) rx(SoftBody_##what)(soft, listed, COUNT(listed))

static inline void check_listed(int line, size_t first, const uint32_t *expected, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (listed[first + i] != expected[i])
            FAIL("from line %d: entry %zu is %u, not %u", line, first + i, listed[first + i], expected[i]);
}

/* The list has `total` entries, and these from `first` on. */
#define CHECK_PART(what, soft, total, first, ...)                                                            \
    do {                                                                                                     \
        const uint32_t expected_list[] = {__VA_ARGS__};                                                      \
        CHECK_NEAR(read_list(what, soft), total, 0);                                                         \
        check_listed(__LINE__, first, expected_list, COUNT(expected_list));                                  \
    } while (0)

#define CHECK_LIST(what, soft, ...) CHECK_PART(what, soft, COUNT(expected_list), 0, __VA_ARGS__)

#define CHECK_PARTICLE(soft, index, x, y, z)                                                                 \
    CHECK_VECTOR_NEAR(rx(SoftBody_ParticlePosition)(soft, index), vec(x, y, z), 1e-5)

/* Insertion and both previews refuse it, and name the field. */
#define CHECK_REFUSED(world, desc, field)                                                                    \
    do {                                                                                                     \
        SoftDesc refused = (desc);                                                                           \
        size_t bodies = rx(SoftBodyCount)(world);                                                            \
        CHECK_FAILS(rx(InsertSoftBody)(world, &refused), RX(INVALID_ARGUMENT), "desc." field);               \
        CHECK_FAILS(rx(SoftBodyDesc_ParticlePositions)(&refused, NULL, 0), RX(INVALID_ARGUMENT), field);     \
        CHECK_FAILS(rx(SoftBodyDesc_CellIndices)(&refused, NULL, 0), RX(INVALID_ARGUMENT), field);           \
        CHECK(rx(SoftBodyCount)(world) == bodies);                                                           \
    } while (0)

static inline double radius_of(Soft soft) {
    return rx(Collider_ContactSkin)(mesh_of(soft));
}

#endif
