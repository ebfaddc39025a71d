/* Writes motion and contacts compactly, as whole numbers of which viewer/motion.js reads back the changes.
 * A pose here is seven numbers in either dimension: a translation and a quaternion. */
#ifndef RIPOSTE_PAGE_MOTION_H
#define RIPOSTE_PAGE_MOTION_H

#include <math.h>

#include "page_writer.h"

/* A body's channels are its pose, its linear and angular velocities, and its state. */
enum { RIPOSTE_POSE_CHANNELS = 7, RIPOSTE_STATE_CHANNEL = 13, RIPOSTE_CHANNELS };
enum { RIPOSTE_GONE, RIPOSTE_AWAKE, RIPOSTE_ASLEEP, RIPOSTE_KINEMATIC, RIPOSTE_FIXED, RIPOSTE_DISABLED };

/* What the page was last told of the body with some index. */
typedef struct RiposteShownBody {
    int64_t values[RIPOSTE_CHANNELS], steps[RIPOSTE_POSE_CHANNELS];
    /* Four times the usual count of bits in each channel's surprise. */
    uint8_t levels[RIPOSTE_CHANNELS];
    uint32_t generation;
    uint64_t user_data[2];
    double pose[7];
} RiposteShownBody;

/* Two colliders' indices, the lower first, and 0 if they do not touch, or else their impulse's level. */
typedef struct RiposteTouch {
    uint32_t first, second;
    int level;
} RiposteTouch;

static inline int riposte_bit_count(uint64_t value) {
    int count = 0;
    for (; value; value >>= 1)
        count++;
    return count;
}

/* An exponential Golomb code, in which values below 2 to the `order` are the shortest. */
static inline void riposte_page_natural(RipostePage *page, uint64_t value, int order) {
    value += (uint64_t)1 << order;
    int count = riposte_bit_count(value);
    riposte_page_bits(page, 0, count - 1 - order);
    riposte_page_bits(page, value, count);
}

/* Adapts `level` to the sizes that it meets. */
static inline void riposte_page_signed(RipostePage *page, int64_t value, uint8_t *level) {
    uint64_t folded = value > 0 ? 2 * (uint64_t)value - 1 : 2 * (uint64_t)-value;
    riposte_page_natural(page, folded, *level / 4);
    *level = (uint8_t)((*level + 4 * riposte_bit_count(folded >> 1)) / 2);
}

/* Small enough that a script's numbers hold any code exactly. */
static inline int64_t riposte_quantize(double value, double quantum) {
    double count = floor(value / quantum + 0.5);
    return (int64_t)(count > 1e14 ? 1e14 : count < -1e14 ? -1e14 : count == count ? count : 0);
}

/* Writes nothing for a body that is as it was. `next` is one above the last index in the list, which it
 * advances. */
static inline void riposte_page_body(RipostePage *page, RiposteShownBody *shown, int64_t *values,
                                     size_t index, size_t *next) {
    /* A quaternion and its negative are one rotation, and the nearer one is cheaper. */
    double likeness = 0;
    for (int i = 3; i < 7; i++)
        likeness += (double)values[i] * (double)shown->values[i];
    for (int i = 3; likeness < 0 && i < 7; i++)
        values[i] = -values[i];
    if (memcmp(values, shown->values, sizeof shown->values) == 0)
        return;
    riposte_page_natural(page, index - *next + 1, 1);
    *next = index + 1;
    for (int i = 0; i < RIPOSTE_CHANNELS; i++) {
        int64_t step = values[i] - shown->values[i];
        riposte_page_signed(page, step - (i < RIPOSTE_POSE_CHANNELS ? shown->steps[i] : 0),
                            &shown->levels[i]);
        if (i < RIPOSTE_POSE_CHANNELS)
            shown->steps[i] = shown->values[RIPOSTE_STATE_CHANNEL] == RIPOSTE_GONE ? 0 : step;
        shown->values[i] = values[i];
    }
}

/* In 32nds of an octave. 1 stands for no impulse. */
static inline int riposte_impulse_level(double impulse) {
    return impulse > 1e-18 && impulse < 1e30 ? (int)floor(32 * (log2(impulse) + 64) + 0.5) : 1;
}

static inline int riposte_compare_touches(const void *a, const void *b) {
    const RiposteTouch *x = (const RiposteTouch *)a, *y = (const RiposteTouch *)b;
    if (x->first != y->first)
        return x->first < y->first ? -1 : 1;
    return x->second < y->second ? -1 : x->second > y->second;
}

/* Writes the pairs whose levels differ between two sorted lists. */
static inline void riposte_page_touches(RipostePage *page, const RiposteTouch *old, size_t old_count,
                                        const RiposteTouch *now, size_t count) {
    uint32_t first = 0;
    uint8_t levels[2] = {0, 0};
    riposte_page_begin_bits(page);
    for (size_t i = 0, j = 0; i < old_count || j < count;) {
        int order = i == old_count ? 1 : j == count ? -1 : riposte_compare_touches(&old[i], &now[j]);
        RiposteTouch pair = order < 0 ? old[i] : now[j];
        int before = order <= 0 ? old[i++].level : 0, after = order >= 0 ? now[j++].level : 0;
        if (after == before)
            continue;
        riposte_page_natural(page, pair.first - first + (uint64_t)1, 2);
        riposte_page_signed(page, (int64_t)pair.second - pair.first, &levels[0]);
        riposte_page_signed(page, after - before, &levels[1]);
        first = pair.first;
    }
    riposte_page_natural(page, 0, 2);
    riposte_page_end_bits(page);
}

/* The pose `b` in the frame of `a`. */
static inline void riposte_relative_pose(const double *a, const double *b, double *result) {
    const double x = -a[3], y = -a[4], z = -a[5], w = a[6], v[3] = {b[0] - a[0], b[1] - a[1], b[2] - a[2]};
    const double t[3] = {2 * (y * v[2] - z * v[1]), 2 * (z * v[0] - x * v[2]), 2 * (x * v[1] - y * v[0])};
    result[0] = v[0] + w * t[0] + y * t[2] - z * t[1];
    result[1] = v[1] + w * t[1] + z * t[0] - x * t[2];
    result[2] = v[2] + w * t[2] + x * t[1] - y * t[0];
    result[3] = w * b[3] + x * b[6] + y * b[5] - z * b[4];
    result[4] = w * b[4] + y * b[6] + z * b[3] - x * b[5];
    result[5] = w * b[5] + z * b[6] + x * b[4] - y * b[3];
    result[6] = w * b[6] - x * b[3] - y * b[4] - z * b[5];
}

#endif
