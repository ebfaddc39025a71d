/** @file
 * Riposte, a physics engine: r2* functions for 2D and r3* for 3D. This header gives all of it.
 * docs/c-conventions.md explains errors, handles, buffers and threads. */
#ifndef RIPOSTE_H
#define RIPOSTE_H

#include "riposte2d.h"
#include "riposte3d.h"
#include "riposte_math.h"

/* Handles that name nothing. A handle filled with zeros is not one of these. */
static const R2RigidBodyHandle R2_INVALID_RIGID_BODY_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R3RigidBodyHandle R3_INVALID_RIGID_BODY_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R2ColliderHandle R2_INVALID_COLLIDER_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R3ColliderHandle R3_INVALID_COLLIDER_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R2ImpulseJointHandle R2_INVALID_IMPULSE_JOINT_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R3ImpulseJointHandle R3_INVALID_IMPULSE_JOINT_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R2MultibodyJointHandle R2_INVALID_MULTIBODY_JOINT_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R3MultibodyJointHandle R3_INVALID_MULTIBODY_JOINT_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R2SoftBodyHandle R2_INVALID_SOFT_BODY_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R3SoftBodyHandle R3_INVALID_SOFT_BODY_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R2ObserverHandle R2_INVALID_OBSERVER_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R3ObserverHandle R3_INVALID_OBSERVER_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R2TendonHandle R2_INVALID_TENDON_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R3TendonHandle R3_INVALID_TENDON_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R2CouplingHandle R2_INVALID_COUPLING_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R3CouplingHandle R3_INVALID_COUPLING_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R2ActuatorHandle R2_INVALID_ACTUATOR_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R3ActuatorHandle R3_INVALID_ACTUATOR_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};

#endif
