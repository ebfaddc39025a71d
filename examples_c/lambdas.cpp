// In C++: an observer counts the balls in a basket, and a hook makes the floor bounce only the odd ones.
#include <riposte.hpp>
#include <riposte_recorder.h>

#include <iostream>

int main() try {
    riposte::World world = riposte::make_world();
    R3ColliderDesc floor = r3CuboidColliderDesc({6, 0.25, 2}), ball = r3BallColliderDesc(0.25);
    floor.activeHooks = R3_MODIFY_SOLVER_CONTACTS;
    riposte::checked(r3InsertColliderWithoutParent(world.get(), &floor));
    for (int i = 0; i < 8; i++) {
        R3RigidBodyDesc body = r3DynamicRigidBodyDesc();
        body.position.translation = R3Vector{-3.5, 4, 0} + R3Real(i) * R3Vector{1, 0.125, 0};
        ball.userData.low = i;
        riposte::checked(r3InsertCollider(r3InsertRigidBody(world.get(), &body), &ball));
    }

    riposte::Hooks hooks;
    hooks.modify_solver_contacts = [](auto read, auto, R3ColliderHandle other,
                                      R3ContactModification *contact) {
        contact->restitution = r3ReadCollider_UserData(read, other).low % 2 ? 0.875 : 0;
    };

    int inside = 0;
    R3Region basket = r3AabbRegion({-4.5, 0.375, -1}, {4.5, 1, 1});
    R3ObserverDesc desc = r3DefaultObserverDesc();
    desc.selector.regions = {&basket, 1};
    riposte::Observer watch(world.get(), desc, [&](auto, const R3ObserverEvent *event) {
        inside += event->kind == R3_OBSERVER_START ? 1 : -1;
    });

    R3Recorder *page = r3NewRecorder("lambdas.html", "Lambdas as hooks and observers");
    for (int step = 1; step <= 180; step++) {
        riposte::step(world.get(), hooks);
        r3Recorder_Observer(page, watch.handle(), &desc, 0x2f9e5b);
        r3Recorder_Frame(page, world.get(), step / 60.0);
        if (step % 30 == 0)
            std::cout << step / 60.0 << " s: " << inside << " in the basket\n";
    }
    r3FreeRecorder(page);
} catch (const riposte::Error &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
