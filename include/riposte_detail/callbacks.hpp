/// @file
/// Callables as C callbacks. An exception must not unwind through the library, so it is caught at the edge,
/// and kept until the thread's next `check`. Include riposte.hpp, not this.
#ifndef RIPOSTE_CALLBACKS_HPP
#define RIPOSTE_CALLBACKS_HPP

#include "../riposte_config.h"

#include <exception>
#include <functional>
#include <memory>
#include <type_traits>
#include <utility>

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define RIPOSTE_EXCEPTIONS 1
#else
#define RIPOSTE_EXCEPTIONS 0
#endif

namespace riposte {
namespace detail {

#if RIPOSTE_EXCEPTIONS
/// The first exception that has left a callback on this thread, and has not been thrown again.
inline thread_local std::exception_ptr caught;

inline void rethrow_caught() {
    if (caught)
        std::rethrow_exception(std::exchange(caught, nullptr));
}

/// An earlier exception is set aside meanwhile, so that a `check` within `call` does not take it for its own.
template <class Result, class Call> Result guarded(Call &&call, int if_thrown) noexcept {
    struct Aside {
        std::exception_ptr earlier = std::exchange(caught, nullptr);
        ~Aside() {
            if (earlier)
                caught = earlier;
        }
    } aside;
    // For WebAssembly, Clang turns a handler that names a thread_local with a destructor into a trap.
    std::exception_ptr &slot = caught;
    try {
        return static_cast<Result>(call());
    } catch (...) {
        slot = std::current_exception();
        return static_cast<Result>(if_thrown);
    }
}
#else
template <class Result, class Call> Result guarded(Call &&call, int) noexcept {
    return static_cast<Result>(call());
}
#endif

template <class Pointer> struct Relay;

template <class Result, class... Arguments> struct Relay<Result(RAPIER_CALL *)(void *, Arguments...)> {
    using Function = std::function<Result(Arguments...)>;

    template <class Callable> static Result RAPIER_CALL to(void *callable, Arguments... arguments) noexcept {
        return guarded<Result>([&] { return (*static_cast<Callable *>(callable))(arguments...); }, 0);
    }

    template <class Set, Function Set::*member, int if_thrown>
    static Result RAPIER_CALL to_member(void *set, Arguments... arguments) noexcept {
        return guarded<Result>([&] { return (static_cast<Set *>(set)->*member)(arguments...); }, if_thrown);
    }
};

/// Points a C callback at a member of `set`, if that holds a function.
template <auto member, int if_thrown = 0, class Set, class Pointer>
void connect(const Set &set, Pointer &callback) {
    callback = set.*member ? &Relay<Pointer>::template to_member<Set, member, if_thrown> : nullptr;
}

}

/// A `std::function` with the arguments of a C callback type, less the user data.
template <class Pointer> using Function = typename detail::Relay<Pointer>::Function;

/// A C callback of type `Pointer` and its user data. They borrow `callable`. If it throws, the callback
/// returns 0.
template <class Pointer, class Callable> std::pair<Pointer, void *> callback(Callable &callable) {
    return {&detail::Relay<Pointer>::template to<Callable>,
            const_cast<std::remove_const_t<Callable> *>(std::addressof(callable))};
}

}

#endif
