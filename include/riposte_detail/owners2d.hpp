/// @file
/// An owner for each 2D type that the caller frees. Include riposte.hpp or rapier.hpp, not this.
#ifndef RIPOSTE_OWNERS2D_HPP
#define RIPOSTE_OWNERS2D_HPP

#include "../riposte2d.h"
#include "owners.hpp"

namespace riposte {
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
}

#endif
