/* Seeded random numbers. C leaves the order of arguments and operands open, so never draw twice in one
 * expression: a seed must give the same scene with every compiler. */
#ifndef RANDOM_SCENES_RANDOM_H
#define RANDOM_SCENES_RANDOM_H

#include "algebra.h"

typedef struct Random {
    uint64_t state;
} Random;

/* SplitMix64 (Steele, Lea and Flood, 2014). */
static inline uint64_t random_bits(Random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

static inline double uniform(Random *random, double low, double high) {
    return low + (high - low) * ldexp((double)(random_bits(random) >> 11), -53);
}

static inline double log_uniform(Random *random, double low, double high) {
    return low * rx(Powf)((Real)(high / low), (Real)uniform(random, 0, 1));
}

/* Both ends are included. */
static inline int between(Random *random, int low, int high) {
    return low + (int)(random_bits(random) % (uint64_t)(high - low + 1));
}

static inline int chance(Random *random, double probability) {
    return uniform(random, 0, 1) < probability;
}

static inline Vector random_vector(Random *random, double low, double high) {
    double x = uniform(random, low, high), y = uniform(random, low, high), z = uniform(random, low, high);
    return vec(x, y, z);
}

static inline Vector random_direction(Random *random) {
    for (;;) {
        Vector vector = random_vector(random, -1, 1);
        if (length(vector) > 0.1 && length(vector) <= 1)
            return rx(VectorNormalize)(vector);
    }
}

static inline Rotation random_rotation(Random *random) {
    double angle = uniform(random, -RX(PI), RX(PI));
#if DIM == 2
    return rotation_z(angle);
#else
    return r3RotationFromAxisAngle(random_direction(random), (Real)angle);
#endif
}

static inline Angular random_spin(Random *random, double max_rate) {
    double rate = uniform(random, -max_rate, max_rate);
#if DIM == 2
    return (Real)rate;
#else
    return scaled(random_direction(random), rate);
#endif
}

#endif
