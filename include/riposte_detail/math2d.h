/** @file
 * Inline arithmetic in 2D, by the rules of riposte_math.h. Include riposte.h or rapier_math.h, not this. */
#ifndef RIPOSTE_MATH2D_H
#define RIPOSTE_MATH2D_H

#include <math.h>

#include "../riposte2d.h"

#define R2_PI ((R2Real)3.14159265358979323846)

/** From its coordinates. */
static inline R2Vector r2Vector(R2Real x, R2Real y) {
    R2Vector result = {x, y};
    return result;
}

/** `a` plus `b`. */
static inline R2Vector r2VectorAdd(R2Vector a, R2Vector b) {
    return r2Vector(a.x + b.x, a.y + b.y);
}

/** `a` minus `b`. */
static inline R2Vector r2VectorSub(R2Vector a, R2Vector b) {
    return r2Vector(a.x - b.x, a.y - b.y);
}

/** Each coordinate times `scale`. */
static inline R2Vector r2VectorScale(R2Vector vector, R2Real scale) {
    return r2Vector(vector.x * scale, vector.y * scale);
}

/** The scalar product. */
static inline R2Real r2VectorDot(R2Vector a, R2Vector b) {
    return a.x * b.x + a.y * b.y;
}

/** The Euclidean length. */
static inline R2Real r2VectorLength(R2Vector vector) {
    return (R2Real)sqrt((double)r2VectorDot(vector, vector));
}

/** Scaled to unit length. The zero vector stays zero. */
static inline R2Vector r2VectorNormalize(R2Vector vector) {
    R2Real length = r2VectorLength(vector);
    return r2VectorScale(vector, length > 0 ? 1 / length : 0);
}

/** By `angle` radians, counter-clockwise. */
static inline R2Rotation r2Rotation(R2Real angle) {
    R2Rotation result = {angle};
    return result;
}

/** `b`, and then `a`. */
static inline R2Rotation r2RotationMul(R2Rotation a, R2Rotation b) {
    return r2Rotation(a.angle + b.angle);
}

/** The rotation that undoes this one. */
static inline R2Rotation r2RotationInverse(R2Rotation rotation) {
    return r2Rotation(-rotation.angle);
}

/** The vector, turned. */
static inline R2Vector r2RotationTransformVector(R2Rotation rotation, R2Vector vector) {
    R2Real sine = r2Sin(rotation.angle), cosine = r2Cos(rotation.angle);
    return r2Vector(cosine * vector.x - sine * vector.y, sine * vector.x + cosine * vector.y);
}

/** The rotation, and then the translation. */
static inline R2Pose r2Pose(R2Vector translation, R2Rotation rotation) {
    R2Pose result = {translation, rotation};
    return result;
}

/** A pose that does not turn. */
static inline R2Pose r2TranslationPose(R2Vector translation) {
    R2Pose result = {translation, {0}};
    return result;
}

/** Takes a point from the pose's own frame to the outer one. */
static inline R2Vector r2PoseTransformPoint(R2Pose pose, R2Vector point) {
    return r2VectorAdd(r2RotationTransformVector(pose.rotation, point), pose.translation);
}

/** The pose that undoes this one. */
static inline R2Pose r2PoseInverse(R2Pose pose) {
    R2Rotation back = r2RotationInverse(pose.rotation);
    return r2Pose(r2RotationTransformVector(back, r2VectorScale(pose.translation, -1)), back);
}

/** A centre in metres, a mass in kilograms, and the inertia about that centre. */
static inline R2MassProperties r2MassProperties(R2Vector local_com, R2Real mass,
                                                R2AngVector principal_inertia) {
    R2MassProperties result = {local_com, mass, principal_inertia};
    return result;
}

#endif
