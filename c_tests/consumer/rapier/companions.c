/* Neither companion of rapier.h brings in the other. HELPERS chooses the one to include. */
#ifdef HELPERS
#include <rapier_helpers.h>
enum { RAPIER_FN(VectorAdd) };
#else
#include <rapier_math.h>
enum { RAPIER_CONST(INVALID_COLLIDER_HANDLE) };
#endif

#if defined(HELPERS) == defined(HUGE_VAL)
#error "Only rapier_math.h has to bring in <math.h>"
#endif
#if defined(R2_OK) && defined(R3_OK)
#error "A companion of rapier.h has to declare one dimension"
#endif

RAPIER_TYPE(Real) uses_what_it_included(void) {
#ifdef HELPERS
    return RAPIER_CONST(INVALID_COLLIDER_HANDLE).world == NULL;
#else
    return RAPIER_CONST(PI);
#endif
}
