// riposte.hpp without exceptions or RTTI: lambdas work, and a failure is a result.
#include <riposte.hpp>

#include "stage.h"

#include <string>

static_assert(!RIPOSTE_EXCEPTIONS);

static void lambdas_are_called() {
    riposte::World world = riposte::make_world();
    int members = 0, contacts = 0;
    riposte::Observer observer(world.get(), rx(DefaultObserverDesc)(), [&](auto, auto) { members++; });
    CHECK(riposte::batch(world.get(), [](World *inside) {
        rx(Collider_SetActiveHooks)(collider_of(add_cube(inside, 0, 0)), RX(FILTER_CONTACT_PAIRS));
        add_cube(inside, 0.9, 0);
    }));
    riposte::Hooks hooks;
    hooks.filter_contact_pair = [&](auto...) { return ++contacts; };
    CHECK(riposte::step(world.get(), hooks) && contacts == 1 && members == 2);
    CHECK(riposte::list<Collider>(rx(ColliderHandles), world.get()).size() == 2);
    CHECK(observer.remove());
}

static void a_failure_is_a_result_and_keeps_its_cause() {
    rx(SetErrorHandler)({});
    World *none = nullptr;
    CHECK(!riposte::step(none) && !riposte::check() && rx(LastStatus)() == RX(NULL_POINTER));
    CHECK(riposte::list<Collider>(rx(ColliderHandles), none).empty() && !riposte::check());
    riposte::Observer observer(none, rx(DefaultObserverDesc)(), [](auto, auto) {});
    CHECK(!observer.handle().world &&
          std::string(rx(LastError)()).find("InsertObserver") != std::string::npos);
}

int main() {
    RUN(lambdas_are_called);
    RUN(a_failure_is_a_result_and_keeps_its_cause);
}
