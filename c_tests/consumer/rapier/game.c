/* Holds the target's macros against the library, and each header against what it may bring in. */
#if !defined(RAPIER_F32) && !defined(RAPIER_F64)
#error "The target names no precision"
#endif

#define RAPIER_API extern
#include <rapier.h>

#if !defined(va_start) || defined(HUGE_VAL) || defined(R2_PI) || defined(R3_PI)
#error "rapier.h has to bring in <stdarg.h>, and no arithmetic"
#endif
#if defined(R2_OK) && defined(R3_OK)
#error "rapier.h has to declare one dimension"
#endif

/* These names are the program's, for as long as it does not include the header that has them. */
enum { RAPIER_CONST(INVALID_COLLIDER_HANDLE), RAPIER_FN(VectorAdd) };

#ifdef RAPIER_PARALLEL
static const bool expects_threads = true;
#else
static const bool expects_threads = false;
#endif
#ifdef RAPIER_ROBOTICS
static const bool expects_robots = true;
#else
static const bool expects_robots = false;
#endif

int main(void) {
    RAPIER_TYPE(BuildInfo) info = RAPIER_FN(BuildInfo)();
    bool has_threads = RAPIER_FN(BuildFeatures)().parallel;
    bool has_robots = RAPIER_FN(PodLayout)().urdfLoaderOptions != 0;
    bool agrees = info.dimension == EXPECTED_DIMENSION && info.real_size == sizeof(RAPIER_TYPE(Real)) &&
                  has_threads == expects_threads && has_robots == expects_robots;
    return agrees ? 0 : 1;
}
