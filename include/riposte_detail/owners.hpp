/// @file
/// A `std::unique_ptr` for each type that the caller frees. Include riposte.hpp or rapier.hpp, not this.
#ifndef RIPOSTE_OWNERS_HPP
#define RIPOSTE_OWNERS_HPP

#include "../riposte.h"

#include <memory>

namespace riposte {

/// Calls a Free function, and ignores its status.
template <class T, uint32_t(RAPIER_CALL *Free)(T *)> struct Deleter {
    void operator()(T *value) const noexcept {
        Free(value);
    }
};

template <class T, uint32_t(RAPIER_CALL *Free)(T *)> using Owner = std::unique_ptr<T, Deleter<T, Free>>;

namespace dim2 {
inline namespace owners {
using World = Owner<R2World, r2FreeWorld>;
using Shape = Owner<R2SharedShape, r2FreeSharedShape>;
using ShapeMesh = Owner<R2ShapeMesh, r2FreeShapeMesh>;
using EventCollector = Owner<R2EventCollector, r2FreeEventCollector>;
using SoftBodyTearEvent = Owner<R2SoftBodyTearEvent, r2FreeSoftBodyTearEvent>;
using Snapshot = Owner<R2Bytes, r2FreeBytes>;
using Checkpoint = Owner<R2Checkpoint, r2FreeCheckpoint>;
using PidController = Owner<R2PidController, r2FreePidController>;
using KinematicCharacterController =
    Owner<R2KinematicCharacterController, r2FreeKinematicCharacterController>;
}
}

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
