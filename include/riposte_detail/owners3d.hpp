/// @file
/// An owner for each 3D type that the caller frees. Include riposte.hpp or rapier.hpp, not this.
#ifndef RIPOSTE_OWNERS3D_HPP
#define RIPOSTE_OWNERS3D_HPP

#include "../riposte3d.h"
#include "owners.hpp"

namespace riposte {
namespace dim3 {
inline namespace owners {
using World = Owner<R3World, r3FreeWorld>;
using Shape = Owner<R3SharedShape, r3FreeSharedShape>;
using ShapeMesh = Owner<R3ShapeMesh, r3FreeShapeMesh>;
using TriMeshData = Owner<R3TriMeshData, r3FreeTriMeshData>;
using EventCollector = Owner<R3EventCollector, r3FreeEventCollector>;
using SoftBodyTearEvent = Owner<R3SoftBodyTearEvent, r3FreeSoftBodyTearEvent>;
using Snapshot = Owner<R3Bytes, r3FreeBytes>;
using Checkpoint = Owner<R3Checkpoint, r3FreeCheckpoint>;
using PidController = Owner<R3PidController, r3FreePidController>;
using KinematicCharacterController =
    Owner<R3KinematicCharacterController, r3FreeKinematicCharacterController>;
using DynamicRayCastVehicleController =
    Owner<R3DynamicRayCastVehicleController, r3FreeDynamicRayCastVehicleController>;
using UrdfRobot = Owner<R3UrdfRobot, r3FreeUrdfRobot>;
using UrdfRobotHandles = Owner<R3UrdfRobotHandles, r3FreeUrdfRobotHandles>;
using MjcfRobot = Owner<R3MjcfRobot, r3FreeMjcfRobot>;
using MjcfRobotHandles = Owner<R3MjcfRobotHandles, r3FreeMjcfRobotHandles>;
using MjcfContactHooks = Owner<R3MjcfContactHooks, r3FreeMjcfContactHooks>;
using LoadedMeshes = Owner<R3LoadedMeshes, r3FreeLoadedMeshes>;
}
}
}

#endif
