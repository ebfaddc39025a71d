/** @file
 * The 3D handles that name nothing. A handle filled with zeros is not one of these.
 * Include riposte.h or rapier_helpers.h, not this. */
#ifndef RIPOSTE_HANDLES3D_H
#define RIPOSTE_HANDLES3D_H

#include "../riposte3d.h"

static const R3RigidBodyHandle R3_INVALID_RIGID_BODY_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R3ColliderHandle R3_INVALID_COLLIDER_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R3ImpulseJointHandle R3_INVALID_IMPULSE_JOINT_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R3MultibodyJointHandle R3_INVALID_MULTIBODY_JOINT_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R3SoftBodyHandle R3_INVALID_SOFT_BODY_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R3ObserverHandle R3_INVALID_OBSERVER_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R3TendonHandle R3_INVALID_TENDON_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R3CouplingHandle R3_INVALID_COUPLING_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R3ActuatorHandle R3_INVALID_ACTUATOR_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};

#endif
