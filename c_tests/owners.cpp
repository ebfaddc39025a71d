// The owning pointers and exceptions of rapier.hpp.
#include <rapier.hpp>

#include "harness.h"

static void an_owner_frees_its_world() {
    auto world = rapier::make_world();
    auto desc = rapier::rigid_body(RX(FIXED));
    auto ball = rapier::ball(2);
    Body body = rx(InsertRigidBody)(world.get(), &desc);
    rapier::Shape shape(rx(Collider_CloneShape)(rx(InsertCollider)(body, &ball)));
    CHECK(rx(RigidBody_IsFixed)(body));
    world.reset();
    CHECK_FAILS(rx(RigidBody_IsFixed)(body), RX(INVALID_HANDLE), "freed");
    CHECK(rx(SharedShape_ComputeAabb)(shape.get(), at(0, 0, 0)).maxs.x == 2);
}

static void owners_free_their_meshes() {
    rapier::Shape shape(rx(BallSharedShape)(1));
    rapier::ShapeMesh mesh(rx(SharedShape_Tessellate)(shape.get(), 8));
    auto *freed = mesh.get();
    mesh.reset();
    CHECK_FAILS(rx(ShapeMesh_Lines)(freed, nullptr, 0), RX(INVALID_HANDLE), "freed");
#ifdef RAPIER_DIM3
    rapier::TriMeshData data(r3SharedShape_ToTrimesh(shape.get(), 8, 4));
    auto *freed_data = data.get();
    data.reset();
    CHECK_FAILS(r3TriMeshData_Indices(freed_data, nullptr, 0), R3_INVALID_HANDLE, "freed");
#endif
}

static void owners_free_their_controllers() {
    rapier::PidController pid(rx(NewPidController)());
    auto *freed_pid = pid.get();
    pid.reset();
    CHECK_FAILS(rx(PidController_Axes)(freed_pid), RX(INVALID_HANDLE), "freed");
    rapier::KinematicCharacterController character(rx(NewKinematicCharacterController)());
    auto *freed_character = character.get();
    character.reset();
    CHECK_FAILS(rx(KinematicCharacterController_Up)(freed_character), RX(INVALID_HANDLE), "freed");
#if DIM == 3
    auto world = rapier::make_world();
    auto desc = rapier::rigid_body();
    rapier::DynamicRayCastVehicleController car(
        r3NewDynamicRayCastVehicleController(r3InsertRigidBody(world.get(), &desc)));
    auto *freed_car = car.get();
    car.reset();
    CHECK_FAILS(r3DynamicRayCastVehicleController_SetAxes(freed_car, 1, 0), RX(INVALID_HANDLE), "freed");
#endif
}

static void owners_hold_snapshots_and_checkpoints() {
    auto world = rapier::make_world();
    rx(SetTimeStep)(world.get(), 0.5);
    rapier::Snapshot snapshot(rx(SerializeWorld)(world.get()));
    rapier::Checkpoint checkpoint(rx(NewCheckpoint)());
    auto view = rx(Bytes_Data)(snapshot.get());
    rapier::World copy(rx(DeserializeWorld)(view.data, view.count));
    CHECK(rx(TimeStep)(copy.get()) == 0.5);
    auto *bytes = snapshot.get();
    auto *saved = checkpoint.get();
    snapshot.reset();
    checkpoint.reset();
    CHECK_FAILS(rx(Bytes_Data)(bytes), RX(INVALID_HANDLE), "freed");
    CHECK_FAILS(rx(SaveCheckpoint)(world.get(), saved), RX(INVALID_HANDLE), "freed");
}

static void an_owner_frees_its_tear_event() {
    auto world = rapier::make_world();
    auto desc = rapier::soft_body();
    desc.kind = RX(SOFT_DESC_ROPE);
    desc.nx = 10;
    uint32_t edge = 4;
    auto rope = rx(InsertSoftBody)(world.get(), &desc);
    rapier::SoftBodyTearEvent event(rx(SoftBody_Tear)(rope, &edge, 1, nullptr, 0));
    CHECK(rx(SoftBodyTearEvent_PieceCount)(event.get()) == 2);
    auto *freed = event.get();
    event.reset();
    CHECK_FAILS(rx(SoftBodyTearEvent_PieceCount)(freed), RX(INVALID_HANDLE), "freed");
    CHECK_FAILS(rx(SoftBody_Mass)(RX(INVALID_SOFT_BODY_HANDLE)), RX(NULL_POINTER), "handle");
}

static void check_throws_the_last_error() {
    std::string message;
    CHECK_FAILS(rx(SetTimeStep)(nullptr, 1), RX(NULL_POINTER), "null");
    try {
        rapier::check(rx(LastStatus)());
    } catch (const std::runtime_error &error) {
        message = error.what();
    }
    CHECK(message.find("SetTimeStep: world is null") != std::string::npos);
}

static void a_joint_has_the_locks_that_it_is_given() {
    CHECK(rapier::joint().lockedAxes == 0 && rapier::joint().enabled);
    CHECK(rapier::joint(RX(JOINT_FIXED_AXES)).lockedAxes == rx(FixedJointDesc)().lockedAxes);
}

int main() {
    RUN(a_joint_has_the_locks_that_it_is_given);
    RUN(an_owner_frees_its_world);
    RUN(owners_free_their_meshes);
    RUN(owners_free_their_controllers);
    RUN(owners_hold_snapshots_and_checkpoints);
    RUN(an_owner_frees_its_tear_event);
    RUN(check_throws_the_last_error);
}
