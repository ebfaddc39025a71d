/* Statuses, messages and the error handler. */
#include "boundary.h"

static void a_message_names_the_function_the_argument_and_the_cause(void) {
    World *world = rx(NewWorld)();
    Collider ball = new_ball(world);
    CHECK_FAILS(rx(Collider_SetFriction)(ball, -1), RX(INVALID_ARGUMENT),
                "Collider_SetFriction: value must be");
    CHECK(rx(LastError)()[0] == 'r' && rx(LastError)()[1] == '0' + DIM);
    CHECK_FAILS(rx(Collider_SetSensor)(ball, 2), RX(INVALID_ARGUMENT), "value must be 0 or 1, got 2");
    CHECK_FAILS(rx(Collider_SetActiveHooks)(ball, 0x109), RX(INVALID_ARGUMENT), "unknown bits 0x108");
    CHECK_FAILS(rx(Collider_SetFrictionCombineRule)(ball, 6), RX(INVALID_ARGUMENT), "from 0 to 5, got 6");
    CHECK_FAILS(rx(Step)(NULL, NULL, NULL), RX(NULL_POINTER), "world is null");
    CHECK_FAILS(rx(InsertRigidBody)(world, NULL), RX(NULL_POINTER), "desc is null");
    Rx(ColliderDesc) desc = rx(BallColliderDesc)(0);
    CHECK_FAILS(rx(InsertColliderWithoutParent)(world, &desc), RX(INVALID_ARGUMENT), "desc.shape.radius");
    rx(FreeWorld)(world);
}

static void a_refused_call_changes_nothing(void) {
    World *world = rx(NewWorld)();
    Body body = new_body(world);
    CHECK_FAILS(rx(RigidBody_SetLinvel)(body, vec(1, 0, 0), 2), RX(INVALID_ARGUMENT), "wake_up");
    CHECK_FAILS(rx(RigidBody_SetLinvel)(body, vec(1, NAN, 0), 1), RX(INVALID_ARGUMENT), "finite");
    CHECK(!rx(RigidBody_IsMoving)(body));

    Rx(IntegrationParameters) settings = rx(DefaultIntegrationParameters)();
    settings.lengthUnit = 100;
    settings.numSolverIterations = 0;
    CHECK_FAILS(rx(SetIntegrationParameters)(world, &settings), RX(INVALID_ARGUMENT),
                "data.numSolverIterations");
    CHECK(rx(LengthUnit)(world) == 1);
    settings.numSolverIterations = 2;
    settings.softBodies.recovery.overlapSplit = 9;
    rx(SetIntegrationParameters)(world, &settings);
    CHECK(rx(LengthUnit)(world) == 100);
    CHECK(rx(IntegrationParameters)(world).softBodies.recovery.overlapSplit == 9);
    CHECK(rx(IntegrationParameters)(world).softBodies.recovery.overlapPatience == 240);
    rx(FreeWorld)(world);
}

static void only_a_call_that_can_fail_overwrites_the_status(void) {
    CHECK_FAILS(rx(TimeStep)(NULL), RX(NULL_POINTER), "null");
    rx(BallColliderDesc)(-1);
    rx(Sin)(1);
    CHECK(rx(LastStatus)() == RX(NULL_POINTER) && strstr(rx(LastError)(), "TimeStep"));
    CHECK(rx(FreeWorld)(NULL) == RX(OK));
    CHECK(rx(LastStatus)() == RX(OK) && rx(LastError)()[0] == 0);
}

static void a_failed_call_returns_a_harmless_value(void) {
    Pose pose, identity = at(0, 0, 0);
    Body body;
    CHECK_FAILS(pose = rx(RigidBody_Position)(RX(INVALID_RIGID_BODY_HANDLE)), RX(NULL_POINTER), "handle");
    CHECK(memcmp(&pose, &identity, sizeof pose) == 0);
    CHECK_FAILS(body = new_body(NULL), RX(NULL_POINTER), "world");
    CHECK(SAME_HANDLE(body, RX(INVALID_RIGID_BODY_HANDLE)));
}

typedef struct Heard {
    World *world;
    int count;
} Heard;

static void RAPIER_CALL meddle(Rx(Status) status, const char *message, void *data) {
    Heard *heard = data;
    heard->count++;
    CHECK(status == RX(INVALID_ARGUMENT) && rx(LastStatus)() == status);
    CHECK(rx(SetTimeStep)(heard->world, 0.25) == RX(OK));
    CHECK(rx(SetTimeStep)(NULL, 1) == RX(NULL_POINTER));
    CHECK(strstr(message, "SetLengthUnit"));
}

static void the_handler_runs_once_with_the_world_free_and_leaves_the_status_alone(void) {
    Heard heard = {rx(NewWorld)(), 0};
    Rx(ErrorHandler) handler = {meddle, &heard};
    Rx(ErrorHandler) before = rx(SetErrorHandler)(handler);
    CHECK(before.callback == abort_on_error);
    CHECK(rx(SetLengthUnit)(heard.world, 0) == RX(INVALID_ARGUMENT));
    CHECK(heard.count == 1);
    CHECK(rx(LastStatus)() == RX(INVALID_ARGUMENT) && strstr(rx(LastError)(), "SetLengthUnit"));
    rx(SetErrorHandler)(before);
    CHECK(rx(TimeStep)(heard.world) == 0.25);
    rx(FreeWorld)(heard.world);
}

static void a_header_of_another_precision_is_noticed(void) {
    rx(CheckAbi)(RX(ABI_VERSION), DIM, sizeof(Real), sizeof(Vector), sizeof(Pose), RX(ABI_FEATURES));
    CHECK_FAILS(rx(CheckAbi)(RX(ABI_VERSION), DIM, 12 - sizeof(Real), sizeof(Vector), sizeof(Pose), 0),
                RX(INVALID_ARGUMENT), "real_size");
    CHECK(strstr(rx(Version)(), "+c.1"));
    CHECK(rx(PodLayout)().queryOptions == sizeof(Rx(QueryOptions)));
    CHECK(rx(PodLayout)().colliderDesc == sizeof(Rx(ColliderDesc)));
    CHECK(rx(PodLayout)().jointDesc == sizeof(Rx(JointDesc)));
}

int main(void) {
    RUN(a_message_names_the_function_the_argument_and_the_cause);
    RUN(a_refused_call_changes_nothing);
    RUN(only_a_call_that_can_fail_overwrites_the_status);
    RUN(a_failed_call_returns_a_harmless_value);
    RUN(the_handler_runs_once_with_the_world_free_and_leaves_the_status_alone);
    RUN(a_header_of_another_precision_is_noticed);
    return 0;
}
