/// @file
/// What Rapier offers C++, in the dimension that RAPIER_DIM2 or RAPIER_DIM3 selects.
#ifndef RAPIER_HPP
#define RAPIER_HPP

#include "rapier_helpers.h"

#ifdef RAPIER_DIM2
#include "riposte_detail/owners2d.hpp"
#else
#include "riposte_detail/owners3d.hpp"
#endif

#include <memory>
#include <stdexcept>
#include <string>

namespace rapier {

// Keeps apart the definitions in translation units that select different dimensions.
inline namespace RAPIER_FN(d) {

/// Throws the thread's last error unless `status` is OK.
inline void check(RAPIER_TYPE(Status) status) {
    if (status != RAPIER_CONST(OK)) {
        throw std::runtime_error(RAPIER_FN(LastError)());
    }
}

using riposte::Deleter;
using riposte::Owner;
#ifdef RAPIER_DIM2
using namespace riposte::dim2::owners;
#else
using namespace riposte::dim3::owners;
#endif

/// Throws if the library does not match this header.
inline World make_world() {
    check(RAPIER_FN(CheckAbi)(RAPIER_CONST(ABI_VERSION), RAPIER_CONST(DIMENSION), sizeof(RAPIER_TYPE(Real)),
                              sizeof(RAPIER_TYPE(Vector)), sizeof(RAPIER_TYPE(Pose)),
                              RAPIER_CONST(ABI_FEATURES)));
    World world(RAPIER_FN(NewWorld)());
    check(RAPIER_FN(LastStatus)());
    return world;
}

inline RAPIER_TYPE(RigidBodyDesc) rigid_body(uint32_t kind = RAPIER_CONST(DYNAMIC)) {
    auto desc = RAPIER_FN(DynamicRigidBodyDesc)();
    desc.bodyType = kind;
    return desc;
}

inline RAPIER_TYPE(JointDesc) joint(uint8_t locked_axes = 0) {
    auto desc = RAPIER_FN(DefaultJointDesc)();
    desc.lockedAxes = locked_axes;
    return desc;
}

inline RAPIER_TYPE(SoftBodyDesc) soft_body() {
    return RAPIER_FN(DefaultSoftBodyDesc)();
}

inline RAPIER_TYPE(QueryOptions) queryOptions() {
    return RAPIER_FN(DefaultQueryOptions)();
}

inline RAPIER_TYPE(ColliderDesc) ball(RAPIER_TYPE(Real) radius) {
    return RAPIER_FN(BallColliderDesc)(radius);
}

inline RAPIER_TYPE(ColliderDesc) cuboid(RAPIER_TYPE(Vector) half_extents) {
    return RAPIER_FN(CuboidColliderDesc)(half_extents);
}

} // inline namespace
} // namespace rapier

#endif
