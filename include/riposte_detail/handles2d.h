/** @file
 * The 2D handles that name nothing. A handle filled with zeros is not one of these.
 * Include riposte.h or rapier_helpers.h, not this. */
#ifndef RIPOSTE_HANDLES2D_H
#define RIPOSTE_HANDLES2D_H

#include "../riposte2d.h"

static const R2RigidBodyHandle R2_INVALID_RIGID_BODY_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R2ColliderHandle R2_INVALID_COLLIDER_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R2ImpulseJointHandle R2_INVALID_IMPULSE_JOINT_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R2MultibodyJointHandle R2_INVALID_MULTIBODY_JOINT_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R2SoftBodyHandle R2_INVALID_SOFT_BODY_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R2ObserverHandle R2_INVALID_OBSERVER_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R2TendonHandle R2_INVALID_TENDON_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R2CouplingHandle R2_INVALID_COUPLING_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};
static const R2ActuatorHandle R2_INVALID_ACTUATOR_HANDLE = {NULL, UINT32_MAX, UINT32_MAX};

#endif
