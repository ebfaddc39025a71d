/** @file
 * Inline arithmetic in 3D, by the rules of riposte_math.h. Include riposte.h or rapier_math.h, not this. */
#ifndef RIPOSTE_MATH3D_H
#define RIPOSTE_MATH3D_H

#include <math.h>

#include "../riposte3d.h"

#define R3_PI ((R3Real)3.14159265358979323846)

/** From its coordinates. */
static inline R3Vector r3Vector(R3Real x, R3Real y, R3Real z) {
    R3Vector result = {x, y, z};
    return result;
}

/** `a` plus `b`. */
static inline R3Vector r3VectorAdd(R3Vector a, R3Vector b) {
    return r3Vector(a.x + b.x, a.y + b.y, a.z + b.z);
}

/** `a` minus `b`. */
static inline R3Vector r3VectorSub(R3Vector a, R3Vector b) {
    return r3Vector(a.x - b.x, a.y - b.y, a.z - b.z);
}

/** Each coordinate times `scale`. */
static inline R3Vector r3VectorScale(R3Vector vector, R3Real scale) {
    return r3Vector(vector.x * scale, vector.y * scale, vector.z * scale);
}

/** The scalar product. */
static inline R3Real r3VectorDot(R3Vector a, R3Vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/** The Euclidean length. */
static inline R3Real r3VectorLength(R3Vector vector) {
    return (R3Real)sqrt((double)r3VectorDot(vector, vector));
}

/** Scaled to unit length. The zero vector stays zero. */
static inline R3Vector r3VectorNormalize(R3Vector vector) {
    R3Real length = r3VectorLength(vector);
    return r3VectorScale(vector, length > 0 ? 1 / length : 0);
}

/** The right-handed vector product. */
static inline R3Vector r3VectorCross(R3Vector a, R3Vector b) {
    return r3Vector(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/** By `angle` radians about an axis of any length. A zero axis gives no rotation. */
static inline R3Rotation r3RotationFromAxisAngle(R3Vector axis, R3Real angle) {
    R3Real half = r3VectorLength(axis) > 0 ? angle / 2 : 0;
    R3Vector part = r3VectorScale(r3VectorNormalize(axis), r3Sin(half));
    R3Rotation result = {part.x, part.y, part.z, r3Cos(half)};
    return result;
}

/** `b`, and then `a`. */
static inline R3Rotation r3RotationMul(R3Rotation a, R3Rotation b) {
    R3Rotation result = {
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
        a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    };
    return result;
}

/** The rotation that undoes this one. */
static inline R3Rotation r3RotationInverse(R3Rotation rotation) {
    R3Rotation result = {-rotation.x, -rotation.y, -rotation.z, rotation.w};
    return result;
}

/** The vector, turned. */
static inline R3Vector r3RotationTransformVector(R3Rotation rotation, R3Vector vector) {
    R3Vector part = r3Vector(rotation.x, rotation.y, rotation.z);
    R3Vector swing = r3VectorScale(r3VectorCross(part, vector), 2);
    return r3VectorAdd(vector, r3VectorAdd(r3VectorScale(swing, rotation.w), r3VectorCross(part, swing)));
}

/** The rotation, and then the translation. */
static inline R3Pose r3Pose(R3Vector translation, R3Rotation rotation) {
    R3Pose result = {translation, rotation};
    return result;
}

/** A pose that does not turn. */
static inline R3Pose r3TranslationPose(R3Vector translation) {
    R3Pose result = {translation, {0, 0, 0, 1}};
    return result;
}

/** Takes a point from the pose's own frame to the outer one. */
static inline R3Vector r3PoseTransformPoint(R3Pose pose, R3Vector point) {
    return r3VectorAdd(r3RotationTransformVector(pose.rotation, point), pose.translation);
}

/** The pose that undoes this one. */
static inline R3Pose r3PoseInverse(R3Pose pose) {
    R3Rotation back = r3RotationInverse(pose.rotation);
    return r3Pose(r3RotationTransformVector(back, r3VectorScale(pose.translation, -1)), back);
}

/** A centre in metres, a mass in kilograms, and the inertia about X, Y and Z through that centre. */
static inline R3MassProperties r3MassProperties(R3Vector local_com, R3Real mass,
                                                R3AngVector principal_inertia) {
    R3MassProperties result = {local_com, mass, principal_inertia, {0, 0, 0, 1}};
    return result;
}

#endif
