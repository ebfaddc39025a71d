/* The engine's own elementary functions, against the C library's. */
#include "harness.h"

static void elementary_functions_are_accurate(void) {
    double tolerance = sizeof(Real) == 4 ? 1e-6 : 1e-14;
    for (Real x = -0.96875; x < 1; x += 0.0625) {
        CHECK_NEAR(rx(Sin)(8 * x), sin(8 * x), tolerance);
        CHECK_NEAR(rx(Cos)(8 * x), cos(8 * x), tolerance);
        CHECK_NEAR(rx(Tan)(x), tan(x), tolerance);
        CHECK_NEAR(rx(Asin)(x), asin(x), tolerance);
        CHECK_NEAR(rx(Acos)(x), acos(x), tolerance);
        CHECK_NEAR(rx(Atan2)(x, -0.5), atan2(x, -0.5), tolerance);
        CHECK_NEAR(rx(Exp)(x), exp(x), tolerance);
        CHECK_NEAR(rx(Ln)(x + 1), log(x + 1), tolerance);
        CHECK_NEAR(rx(Powf)(3, x), pow(3, x), tolerance);
    }
}

int main(void) {
    RUN(elementary_functions_are_accurate);
    return 0;
}
