// What the program that Mirror.cs writes is made of. It is C++ so that it can compare types.
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <type_traits>

#include "riposte.h"

// A type as C# tells it: without const, with void* for what is opaque or a callback, and with bytes for text.
template <class T, class = void> struct Pointee {
    using Type = void;
};
template <class T> struct Seen {
    using Type = T;
};
template <class T> using seen = typename Seen<std::remove_cv_t<T>>::Type;
template <class T> struct Pointee<T, std::enable_if_t<std::is_object_v<T>, std::void_t<T[sizeof(T)]>>> {
    using Type = seen<T>;
};
template <> struct Seen<char> {
    using Type = uint8_t;
};
template <class T> struct Seen<T *> {
    using Type = typename Pointee<T>::Type *;
};
template <class Result, class... Parameters> struct Seen<Result(Parameters...)> {
    using Type = seen<Result>(seen<Parameters>...);
};

#define SAME_TYPE(c, ...) static_assert(std::is_same_v<seen<std::remove_reference_t<c>>, __VA_ARGS__>)

template <class T> T from(const char *bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

template <class T> int differs(const char *name, T value, const char *bytes) {
    return std::memcmp(&value, bytes, sizeof value) != 0 && std::printf("%s differs in C#\n", name);
}
