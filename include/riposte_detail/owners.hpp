/// @file
/// A `std::unique_ptr` that calls a Free function. Include riposte.hpp or rapier.hpp, not this.
#ifndef RIPOSTE_OWNERS_HPP
#define RIPOSTE_OWNERS_HPP

#include "../riposte_config.h"

#include <memory>

namespace riposte {

/// Calls a Free function, and ignores its status.
template <class T, uint32_t(RAPIER_CALL *Free)(T *)> struct Deleter {
    void operator()(T *value) const noexcept {
        Free(value);
    }
};

template <class T, uint32_t(RAPIER_CALL *Free)(T *)> using Owner = std::unique_ptr<T, Deleter<T, Free>>;

}

#endif
