// The arithmetic of riposte_math.h as operators, in one dimension. They are global, as the C types are.
// Being static, they may call the static functions of that header.
#include "spelling.h"

static inline RIPOSTE_TYPE(Vector) operator+(RIPOSTE_TYPE(Vector) a, RIPOSTE_TYPE(Vector) b) {
    return RIPOSTE_FN(VectorAdd)(a, b);
}

static inline RIPOSTE_TYPE(Vector) operator-(RIPOSTE_TYPE(Vector) a, RIPOSTE_TYPE(Vector) b) {
    return RIPOSTE_FN(VectorSub)(a, b);
}

static inline RIPOSTE_TYPE(Vector) operator*(RIPOSTE_TYPE(Vector) vector, RIPOSTE_TYPE(Real) factor) {
    return RIPOSTE_FN(VectorScale)(vector, factor);
}

static inline RIPOSTE_TYPE(Vector) operator*(RIPOSTE_TYPE(Real) factor, RIPOSTE_TYPE(Vector) vector) {
    return vector * factor;
}

/// Multiplies by the reciprocal.
static inline RIPOSTE_TYPE(Vector) operator/(RIPOSTE_TYPE(Vector) vector, RIPOSTE_TYPE(Real) divisor) {
    return vector * (1 / divisor);
}

static inline RIPOSTE_TYPE(Vector) operator-(RIPOSTE_TYPE(Vector) vector) {
    return vector * -1;
}

static inline RIPOSTE_TYPE(Vector) &operator+=(RIPOSTE_TYPE(Vector) & a, RIPOSTE_TYPE(Vector) b) {
    return a = a + b;
}

static inline RIPOSTE_TYPE(Vector) &operator-=(RIPOSTE_TYPE(Vector) & a, RIPOSTE_TYPE(Vector) b) {
    return a = a - b;
}

static inline RIPOSTE_TYPE(Vector) &operator*=(RIPOSTE_TYPE(Vector) & vector, RIPOSTE_TYPE(Real) factor) {
    return vector = vector * factor;
}

static inline RIPOSTE_TYPE(Vector) &operator/=(RIPOSTE_TYPE(Vector) & vector, RIPOSTE_TYPE(Real) divisor) {
    return vector = vector / divisor;
}

static inline bool operator==(RIPOSTE_TYPE(Vector) a, RIPOSTE_TYPE(Vector) b) {
#if RIPOSTE_DIMENSION == 2
    return a.x == b.x && a.y == b.y;
#else
    return a.x == b.x && a.y == b.y && a.z == b.z;
#endif
}

static inline bool operator!=(RIPOSTE_TYPE(Vector) a, RIPOSTE_TYPE(Vector) b) {
    return !(a == b);
}

static inline RIPOSTE_TYPE(Vector) operator*(RIPOSTE_TYPE(Rotation) rotation, RIPOSTE_TYPE(Vector) vector) {
    return RIPOSTE_FN(RotationTransformVector)(rotation, vector);
}

/// `b`, and then `a`.
static inline RIPOSTE_TYPE(Rotation) operator*(RIPOSTE_TYPE(Rotation) a, RIPOSTE_TYPE(Rotation) b) {
    return RIPOSTE_FN(RotationMul)(a, b);
}

static inline RIPOSTE_TYPE(Vector) operator*(RIPOSTE_TYPE(Pose) pose, RIPOSTE_TYPE(Vector) point) {
    return RIPOSTE_FN(PoseTransformPoint)(pose, point);
}

/// `b`, and then `a`.
static inline RIPOSTE_TYPE(Pose) operator*(RIPOSTE_TYPE(Pose) a, RIPOSTE_TYPE(Pose) b) {
    return {a * b.translation, a.rotation * b.rotation};
}
