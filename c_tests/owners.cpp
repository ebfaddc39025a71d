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

int main() {
    RUN(an_owner_frees_its_world);
    RUN(check_throws_the_last_error);
}
