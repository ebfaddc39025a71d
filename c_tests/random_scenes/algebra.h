/* Short names for vector algebra, alike in both dimensions. */
#ifndef RANDOM_SCENES_ALGEBRA_H
#define RANDOM_SCENES_ALGEBRA_H

#include "../stage.h"

typedef Rx(Rotation) Rotation;
typedef Rx(AngVector) Angular;

static inline Vector plus(Vector a, Vector b) {
    return rx(VectorAdd)(a, b);
}

static inline Vector minus(Vector a, Vector b) {
    return rx(VectorSub)(a, b);
}

static inline Vector scaled(Vector vector, double factor) {
    return rx(VectorScale)(vector, (Real)factor);
}

static inline double length(Vector vector) {
    return rx(VectorLength)(vector);
}

static inline Vector rotated(Rotation rotation, Vector vector) {
    return rx(RotationTransformVector)(rotation, vector);
}

static inline Pose composed(Pose outer, Pose inner) {
    return rx(Pose)(rx(PoseTransformPoint)(outer, inner.translation),
                    rx(RotationMul)(outer.rotation, inner.rotation));
}

static inline Pose relative_to(Pose frame, Pose pose) {
    return composed(rx(PoseInverse)(frame), pose);
}

static inline Vector along(int axis, double distance) {
    return vec(axis == 0 ? distance : 0, axis == 1 ? distance : 0, axis == 2 ? distance : 0);
}

static inline double component(Vector vector, int axis) {
    return rx(VectorDot)(vector, along(axis, 1));
}

/* The velocity of a point at `offset` from the centre of a spin. */
static inline Vector swirl(Angular spin, Vector offset) {
#if DIM == 2
    return vec(-spin * offset.y, spin * offset.x, 0);
#else
    return r3VectorCross(spin, offset);
#endif
}

/* Three dimensions in double precision, for sums over bodies. */
typedef struct Triple {
    double x, y, z;
} Triple;

static inline Triple widened(Vector vector) {
    return (Triple){component(vector, 0), component(vector, 1), component(vector, 2)};
}

static inline Triple plus_scaled(Triple a, Triple b, double factor) {
    return (Triple){a.x + factor * b.x, a.y + factor * b.y, a.z + factor * b.z};
}

static inline Triple cross(Triple a, Triple b) {
    return (Triple){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double norm(Triple a) {
    return sqrt(a.x * a.x + a.y * a.y + a.z * a.z);
}

#endif
