/// @file
/// Riposte for C++17: owners, exceptions, operators and lambdas on top of the C functions.
///
/// `riposte::dim2` and `riposte::dim3` have the same names. Those of 3D, or of 2D if RAPIER_DIM2 is defined,
/// are in `riposte` as well.
#ifndef RIPOSTE_HPP
#define RIPOSTE_HPP

#include "riposte.h"
#include "riposte_detail/callbacks.hpp"
#include "riposte_detail/owners2d.hpp"
#include "riposte_detail/owners3d.hpp"

#include <stdexcept>
#include <vector>

namespace riposte {

/// A call that failed. `what()` names the function and the cause.
class Error : public std::runtime_error {
  public:
    Error(uint32_t status, const char *message) : std::runtime_error(message), status_(status) {}

    /// One of the statuses of the C interface, such as R3_INVALID_ARGUMENT.
    uint32_t status() const noexcept {
        return status_;
    }

  private:
    uint32_t status_;
};

}

#define RIPOSTE_DIMENSION 2
#include "riposte_detail/calls.hpp"
#include "riposte_detail/operators.hpp"
#undef RIPOSTE_DIMENSION

#define RIPOSTE_DIMENSION 3
#include "riposte_detail/calls.hpp"
#include "riposte_detail/operators.hpp"
#undef RIPOSTE_DIMENSION

namespace riposte {
#ifdef RAPIER_DIM2
using namespace dim2;
#else
using namespace dim3;
#endif
}

#endif
