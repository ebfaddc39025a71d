/* What the C tests share. Each test file is compiled once for each dimension, so it spells names as
 * rx(Step), Rx(World) and RX(OK). Its main() calls RUN for each test, and any library error that is not
 * inside CHECK_FAILS ends the program. */
#ifndef HARNESS_H
#define HARNESS_H

#include <riposte.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define rx(name) RAPIER_FN(name)
#define Rx(name) RAPIER_TYPE(name)
#define RX(name) RAPIER_CONST(name)

/* What rx(NumThreads) answers once so many have been asked for. */
#ifdef __EMSCRIPTEN__
#define THREADS_GIVEN(asked) 1
#else
#define THREADS_GIVEN(asked) (asked)
#endif

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef Rx(Real) Real;
typedef Rx(Vector) Vector;
typedef Rx(Pose) Pose;
typedef Rx(World) World;
typedef Rx(RigidBodyHandle) Body;
typedef Rx(ColliderHandle) Collider;

#ifdef RAPIER_DIM2
#define DIM 2
/* 2D ignores z. */
static inline Vector vec(double x, double y, double z) {
    (void)z;
    return r2Vector((Real)x, (Real)y);
}

/* An angular quantity or a rotation about Z, the axis that both dimensions have. */
static inline R2AngVector about_z(double value) {
    return (Real)value;
}

static inline double z_part(R2AngVector value) {
    return value;
}

static inline R2Rotation rotation_z(double angle) {
    return r2Rotation((Real)angle);
}
#else
#define DIM 3
static inline Vector vec(double x, double y, double z) {
    return r3Vector((Real)x, (Real)y, (Real)z);
}

static inline R3AngVector about_z(double value) {
    return vec(0, 0, value);
}

static inline double z_part(R3AngVector value) {
    return value.z;
}

static inline R3Rotation rotation_z(double angle) {
    return r3RotationFromAxisAngle(vec(0, 0, 1), (Real)angle);
}
#endif

static inline Pose at(double x, double y, double z) {
    return rx(TranslationPose)(vec(x, y, z));
}

/* Whether two handles of any one kind are equal. */
#define SAME_HANDLE(a, b)                                                                                    \
    ((a).world == (b).world && (a).index == (b).index && (a).generation == (b).generation)

#define FAIL(...)                                                                                            \
    (fprintf(stderr, "%s:%d: ", __FILE__, __LINE__), fprintf(stderr, __VA_ARGS__), fputc('\n', stderr),      \
     abort())

#define CHECK(condition) ((condition) ? (void)0 : FAIL("not true: %s", #condition))

#define CHECK_NEAR(actual, expected, tolerance)                                                              \
    do {                                                                                                     \
        double actual_ = (double)(actual), expected_ = (double)(expected);                                   \
        if (!(fabs(actual_ - expected_) <= (tolerance)))                                                     \
            FAIL("%s is %.9g, not %.9g", #actual, actual_, expected_);                                       \
    } while (0)

#define CHECK_VECTOR_NEAR(actual, expected, tolerance)                                                       \
    CHECK_NEAR(rx(VectorLength)(rx(VectorSub)(actual, expected)), 0, tolerance)

/* `call` has to fail with `status`, and with a message that contains `part`. */
#define CHECK_FAILS(call, status, part)                                                                      \
    do {                                                                                                     \
        Rx(ErrorHandler) none_ = {NULL, NULL};                                                               \
        Rx(ErrorHandler) handler_ = rx(SetErrorHandler)(none_);                                              \
        (void)(call);                                                                                        \
        rx(SetErrorHandler)(handler_);                                                                       \
        if (rx(LastStatus)() != (status) || !strstr(rx(LastError)(), part))                                  \
            FAIL("%s gave status %u, \"%s\"; expected %s, \"%s\"", #call, (unsigned)rx(LastStatus)(),        \
                 rx(LastError)(), #status, part);                                                            \
    } while (0)

static inline void write_text(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static inline void RAPIER_CALL abort_on_error(Rx(Status) status, const char *message, void *test) {
    fprintf(stderr, "%s: unexpected status %u: %s\n", (const char *)test, (unsigned)status, message);
    abort();
}

/* The handler belongs to this thread, and does not hear of calls made inside callbacks. */
static inline void run_test(const char *name, void (*test)(void)) {
    Rx(ErrorHandler) handler = {abort_on_error, (void *)name};
    rx(SetErrorHandler)(handler);
    printf("%s\n", name);
    fflush(stdout);
    test();
}

#define RUN(test) run_test(#test, test)

#endif
