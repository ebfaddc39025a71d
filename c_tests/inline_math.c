/* The arithmetic that the header defines inline. */
#include "harness.h"

static void vectors_add_scale_and_normalise(void) {
    Vector sum = rx(VectorAdd)(vec(1, 1, 0), rx(VectorScale)(vec(1, 1.5, 0), 2));
    CHECK(rx(VectorLength)(sum) == 5);
    CHECK_VECTOR_NEAR(rx(VectorNormalize)(sum), vec(0.6, 0.8, 0), 1e-6);
    CHECK(rx(VectorLength)(rx(VectorNormalize)(vec(0, 0, 0))) == 0);
}

static void a_pose_rotates_then_translates_and_its_inverse_undoes_it(void) {
    Pose pose = rx(Pose)(vec(10, 0, 3), rx(RotationMul)(rotation_z(RX(PI) / 6), rotation_z(RX(PI) / 3)));
    Vector moved = rx(PoseTransformPoint)(pose, vec(1, 0, 0));
    CHECK_VECTOR_NEAR(moved, vec(10, 1, 3), 1e-5);
    CHECK_VECTOR_NEAR(rx(PoseTransformPoint)(rx(PoseInverse)(pose), moved), vec(1, 0, 0), 1e-5);
}

static void the_right_factor_of_a_rotation_acts_first(void) {
    R3Rotation about_x = r3RotationFromAxisAngle(r3Vector(7, 0, 0), R3_PI / 2);
    R3Rotation about_y = r3RotationFromAxisAngle(r3Vector(0, 1, 0), R3_PI / 2);
    CHECK_NEAR(r3RotationTransformVector(r3RotationMul(about_y, about_x), r3Vector(0, 1, 0)).x, 1, 1e-6);
    CHECK(r3RotationFromAxisAngle(r3Vector(0, 0, 0), 1).w == 1);
}

int main(void) {
    RUN(vectors_add_scale_and_normalise);
    RUN(a_pose_rotates_then_translates_and_its_inverse_undoes_it);
    RUN(the_right_factor_of_a_rotation_acts_first);
    return 0;
}
