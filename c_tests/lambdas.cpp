// riposte.hpp: operators, checks, and lambdas whose exceptions cross the library.
#include <rapier.hpp>
#include <riposte.hpp>

#include "stage.h"

#include <string>

static_assert(std::is_same_v<rapier::World, riposte::World>);
static_assert(std::is_same_v<riposte::dim2::World::element_type, R2World>);
static_assert(std::is_same_v<riposte::dim3::World::element_type, R3World>);

struct Surprise {
    int number;
};

template <class Thrown, class Call> static Thrown thrown_by(Call call) {
    try {
        call();
    } catch (const Thrown &thrown) {
        return thrown;
    }
    FAIL("nothing was thrown");
}

// Unit cubes in a row along X, the first at the origin.
static riposte::World row_of(int count) {
    auto world = riposte::make_world();
    for (int i = 0; i < count; i++)
        rx(RigidBody_SetTags)(add_cube(world.get(), 2 * i, 0), 1);
    return world;
}

static void operators_do_the_arithmetic() {
    Vector a = vec(1, 2, 3), b = vec(4, 6, 8);
    CHECK(a + b == vec(5, 8, 11) && b - a == vec(3, 4, 5) && -a == vec(-1, -2, -3) && a != b);
    CHECK(2 * a == vec(2, 4, 6) && a * 2 == 2 * a && b / 2 == vec(2, 3, 4));
    CHECK(((((a += b) -= vec(1, 0, 3)) *= 3) /= 4) == vec(3, 6, 6));
    Pose quarter = {vec(1, 0, 0), rotation_z(RX(PI) / 2)};
    CHECK_VECTOR_NEAR(quarter.rotation * vec(1, 0, 0), vec(0, 1, 0), 1e-6);
    CHECK_VECTOR_NEAR(quarter * vec(1, 0, 0), vec(1, 1, 0), 1e-6);
    CHECK_VECTOR_NEAR(quarter * quarter * vec(2, 0, 0), vec(-1, 1, 0), 1e-6);
}

static void a_failure_becomes_an_error_with_its_status() {
    rx(SetErrorHandler)({});
    auto world = row_of(0);
    auto error = thrown_by<riposte::Error>([&] { riposte::check(rx(SetTimeStep)(world.get(), -1)); });
    CHECK(error.status() == RX(INVALID_ARGUMENT) && strstr(error.what(), "SetTimeStep"));
    error = thrown_by<riposte::Error>([] { riposte::checked(rx(TimeStep)(nullptr)); });
    CHECK(error.status() == RX(NULL_POINTER));
    CHECK(riposte::checked(rx(TimeStep)(world.get())) == (Real)DT);
}

static void predicates_and_visitors_may_capture_and_throw() {
    auto world = row_of(4);
    uint32_t least = 2;
    const auto is_late = [&](const Read *, Collider collider) { return collider.index >= least; };
    auto options = riposte::where(is_late);
    CHECK_NEAR(rx(CastRay)(world.get(), &options, vec(-1, 0, 0), vec(1, 0, 0), 99, 1).time_of_impact, 4.5,
               1e-5);
    auto selector = rx(DefaultSelector)();
    selector.options = options;
    CHECK(riposte::list<Collider>(rx(Select), world.get(), &selector).size() == 2);

    int visits = 0;
    riposte::select_each(world.get(), selector, [&](const Read *, Collider) { visits++; });
    riposte::select_each(world.get(), selector, [&](const Read *, Collider) { return ++visits < 0; });
    CHECK(visits == 3);
    auto fails = [&](const Read *, Collider) -> bool { throw Surprise{++visits}; };
    CHECK(thrown_by<Surprise>([&] { riposte::select_each(world.get(), selector, fails); }).number == 4 &&
          visits == 4);
    options = riposte::where(fails);
    auto cast = [&] {
        riposte::checked(rx(TryCastRay)(world.get(), &options, vec(-1, 0, 0), vec(1, 0, 0), 99, 1));
    };
    CHECK(thrown_by<Surprise>(cast).number == 5 && visits == 8);
    riposte::step(world.get());
}

static void a_step_whose_hook_throws_is_finished_first() {
    Resting scene = cube_on_floor(), plain = cube_on_floor();
    riposte::World world(scene.world), other(plain.world);
    rx(Collider_SetActiveHooks)(scene.cube, RX(FILTER_CONTACT_PAIRS) | RX(MODIFY_SOLVER_CONTACTS));
    int edits = 0;
    riposte::Hooks hooks;
    hooks.filter_contact_pair = [](auto...) -> int { throw Surprise{7}; };
    hooks.modify_solver_contacts = [&](const Read *read, Collider first, auto...) {
        riposte::checked(rx(ReadCollider_Mass)(read, first));
        edits++;
    };
    CHECK(thrown_by<Surprise>([&] { riposte::step(world.get(), hooks); }).number == 7 && edits == 1);
    riposte::step(other.get());
    CHECK_VECTOR_NEAR(velocity_of(scene.body), velocity_of(plain.body), 1e-6);
    hooks.filter_contact_pair = [](auto...) { return -1; };
    riposte::step(world.get(), hooks);
    CHECK(!in_contact(scene.floor, scene.cube));
}

static void events_filters_and_commands_take_lambdas() {
    Resting scene = cube_on_floor();
    riposte::World world(scene.world);
    riposte::EventCollector events(rx(NewEventCollector)());
    std::string story;
    riposte::PairFiltering filtering;
    filtering.shader = [](auto...) { return RX(PAIR_CALLBACK); };
    filtering.pair_found = [&](auto, auto, auto, auto, uint32_t *actions) {
        story += "found ";
        *actions |= RX(PAIR_ACTION_COLLISION_EVENTS);
        return RX(PAIR_NOTIFY);
    };
    filtering.pair_lost = [&](auto...) { story += "lost"; };
    filtering.install(world.get());
    riposte::EventCallbacks callbacks;
    callbacks.collision_event = [&](const Read *read, const Rx(CollisionEvent) * event, auto...) {
        if (event->started)
            riposte::defer(read, [&, word = std::make_unique<std::string>("removed ")](World *) {
                rx(RemoveRigidBody)(scene.body, 1);
                story += *word;
                throw Surprise{1};
            });
    };
    callbacks.install(events.get());
    thrown_by<Surprise>([&] { riposte::step(world.get(), {}, events.get()); });
    riposte::step(world.get(), {}, events.get());
    CHECK(story == "found removed lost");
}

static void an_observer_lasts_as_long_as_its_owner() {
    auto world = row_of(3);
    auto desc = rx(DefaultObserverDesc)();
    desc.selector.allTags = 1;
    int members = 0;
    auto count = [&](const Read *, const Rx(ObserverEvent) * event) {
        members += event->kind == RX(OBSERVER_START) ? 1 : -1;
    };
    riposte::Observer first(world.get(), desc, count), moved = std::move(first);
    riposte::batch(world.get(), [&](World *same) {
        rx(RigidBody_SetTags)(add_cube(same, 9, 9), 1);
        CHECK(members == 3);
    });
    CHECK(members == 4 && rx(Observer_Colliders)(moved.handle(), nullptr, 0) == 4);
    moved.remove();
    CHECK(members == 0);

    thrown_by<Surprise>([&] { riposte::Observer(world.get(), desc, [](auto...) { throw Surprise{}; }); });
    riposte::Observer(world.get(), desc, count);
    CHECK(members == 4 && rx(ObserverHandles)(world.get(), nullptr, 0) == 0);
    riposte::Observer survivor(world.get(), desc, count);
    world.reset();
}

int main() {
    RUN(operators_do_the_arithmetic);
    RUN(a_failure_becomes_an_error_with_its_status);
    RUN(predicates_and_visitors_may_capture_and_throw);
    RUN(a_step_whose_hook_throws_is_finished_first);
    RUN(events_filters_and_commands_take_lambdas);
    RUN(an_observer_lasts_as_long_as_its_owner);
}
