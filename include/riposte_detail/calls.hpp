// What riposte.hpp offers in one dimension.
#include "spelling.h"

namespace riposte::RIPOSTE_NAMESPACE {

/// Throws what has left a callback since the last check, or else an Error unless `status` is OK. Without
/// exceptions, it only tells whether it is.
inline bool check(RIPOSTE_TYPE(Status) status = RIPOSTE_FN(LastStatus)()) {
#if RIPOSTE_EXCEPTIONS
    detail::rethrow_caught();
    if (status != RIPOSTE_CONST(OK))
        throw Error(status, RIPOSTE_FN(LastError)());
#endif
    return status == RIPOSTE_CONST(OK);
}

/// Checks the call that gave `result`, for the functions that return no status.
template <class Result> Result checked(Result result) {
    check();
    return result;
}

/// Fails if the library does not match this header.
inline World make_world() {
    bool matches = check(RIPOSTE_FN(CheckAbi)(RIPOSTE_CONST(ABI_VERSION), RIPOSTE_DIMENSION,
                                              sizeof(RIPOSTE_TYPE(Real)), sizeof(RIPOSTE_TYPE(Vector)),
                                              sizeof(RIPOSTE_TYPE(Pose)), RIPOSTE_CONST(ABI_FEATURES)));
    return World(matches ? checked(RIPOSTE_FN(NewWorld)()) : nullptr);
}

/// All the results of a function that ends in a buffer and its capacity. It is called twice, first for the
/// count.
template <class Item, class Lister, class... Arguments>
std::vector<Item> list(Lister lister, Arguments... arguments) {
    std::vector<Item> items(checked(lister(arguments..., nullptr, 0)));
    size_t count = checked(lister(arguments..., items.data(), items.size()));
    items.resize(check() ? count : 0);
    return items;
}

/// The options with a predicate, which they borrow. A collider for which it throws is left out.
template <class Predicate>
RIPOSTE_TYPE(QueryOptions)
where(Predicate &predicate, RIPOSTE_TYPE(QueryOptions) options = RIPOSTE_FN(DefaultQueryOptions)()) {
    auto bound = callback<RIPOSTE_TYPE(QueryPredicate)>(predicate);
    options.predicate = bound.first;
    options.userData = bound.second;
    return options;
}

/// Calls `visitor(read, collider)` for each match, until it returns false or throws. It may return nothing.
template <class Visitor>
bool select_each(const RIPOSTE_TYPE(World) * world, const RIPOSTE_TYPE(Selector) & selector,
                 Visitor &&visitor) {
    auto goes_on = [&](auto... arguments) {
        if constexpr (std::is_void_v<decltype(visitor(arguments...))>)
            return visitor(arguments...), true;
        else
            return static_cast<bool>(visitor(arguments...));
    };
    auto bound = callback<RIPOSTE_TYPE(SelectVisitor)>(goes_on);
    return check(RIPOSTE_FN(SelectEach)(world, &selector, bound.first, bound.second));
}

/// Runs `command(world)` at once, and holds observers back until it is over.
template <class Command> bool batch(RIPOSTE_TYPE(World) * world, Command &&command) {
    auto bound = callback<RIPOSTE_TYPE(Command)>(command);
    return check(RIPOSTE_FN(Batch)(world, bound.first, bound.second));
}

/// From a callback, has a copy of `command` run with the world before the outer call returns.
template <class Command> bool defer(const RIPOSTE_TYPE(ReadContext) * read, Command command) {
    struct Once {
        Command command;
        void operator()(RIPOSTE_TYPE(World) * world) {
            std::unique_ptr<Once>(this)->command(world);
        }
    };
    std::unique_ptr<Once> once(new Once{std::move(command)});
    auto bound = callback<RIPOSTE_TYPE(Command)>(*once);
    RIPOSTE_TYPE(Status) status = RIPOSTE_FN(Defer)(read, bound.first, bound.second);
    if (status == RIPOSTE_CONST(OK))
        static_cast<void>(once.release());
    return check(status);
}

/// The hooks of a step. Any may be empty. A filter that throws keeps its pair.
struct Hooks {
    Function<RIPOSTE_TYPE(PairFilter)> filter_contact_pair, filter_intersection_pair;
    Function<RIPOSTE_TYPE(ModifyContacts)> modify_solver_contacts;
    Function<RIPOSTE_TYPE(ModifyContactContext)> modify_solver_contacts_context;

    /// For the C functions. It borrows this object.
    RIPOSTE_TYPE(PhysicsHooks) view() const & {
        RIPOSTE_TYPE(PhysicsHooks) hooks{};
        hooks.user_data = const_cast<Hooks *>(this);
        detail::connect<&Hooks::filter_contact_pair, 1>(*this, hooks.filter_contact_pair);
        detail::connect<&Hooks::filter_intersection_pair, 1>(*this, hooks.filter_intersection_pair);
        detail::connect<&Hooks::modify_solver_contacts>(*this, hooks.modify_solver_contacts);
        detail::connect<&Hooks::modify_solver_contacts_context>(*this, hooks.modify_solver_contacts_context);
        return hooks;
    }
};

/// If a callback throws, the step is finished first.
inline bool step(RIPOSTE_TYPE(World) * world, const Hooks &hooks = {},
                 RIPOSTE_TYPE(EventCollector) *events = nullptr) {
    RIPOSTE_TYPE(PhysicsHooks) view = hooks.view();
    return check(RIPOSTE_FN(Step)(world, &view, events));
}

/// What a collector calls during a step. Either may be empty.
struct EventCallbacks {
    Function<RIPOSTE_TYPE(CollisionEventCallback)> collision_event;
    Function<RIPOSTE_TYPE(ContactForceEventCallback)> contact_force_event;

    /// The collector borrows this object until it is freed or given other callbacks.
    bool install(RIPOSTE_TYPE(EventCollector) * events) & {
        RIPOSTE_TYPE(EventCallbacks) callbacks{};
        callbacks.user_data = this;
        detail::connect<&EventCallbacks::collision_event>(*this, callbacks.collision_event);
        detail::connect<&EventCallbacks::contact_force_event>(*this, callbacks.contact_force_event);
        return check(RIPOSTE_FN(EventCollector_SetCallbacks)(events, &callbacks));
    }
};

/// A world's pair filter. Any part may be empty. One that throws gives the default verdict.
struct PairFiltering {
    Function<RIPOSTE_TYPE(PairShader)> shader;
    Function<RIPOSTE_TYPE(PairFound)> pair_found;
    Function<RIPOSTE_TYPE(PairLost)> pair_lost;
    Function<RIPOSTE_TYPE(PairStatusChange)> status_change;

    /// The world borrows this object until it is freed or given another filter.
    bool install(RIPOSTE_TYPE(World) * world) & {
        RIPOSTE_TYPE(PairFiltering) filtering{};
        filtering.userData = this;
        detail::connect<&PairFiltering::shader>(*this, filtering.shader);
        detail::connect<&PairFiltering::pair_found>(*this, filtering.pairFound);
        detail::connect<&PairFiltering::pair_lost>(*this, filtering.pairLost);
        detail::connect<&PairFiltering::status_change>(*this, filtering.statusChange);
        return check(RIPOSTE_FN(SetPairFiltering)(world, &filtering));
    }
};

/// Owns an observer and its listener. It can be moved, and may outlive its world.
class Observer {
  public:
    using Listener = Function<RIPOSTE_TYPE(ObserverCallback)>;

    Observer() = default;

    /// `listener(read, event)` hears of what matches already before this returns.
    Observer(RIPOSTE_TYPE(World) * world, RIPOSTE_TYPE(ObserverDesc) desc, Listener listener)
        : state_(new State{{}, std::move(listener)}) {
        auto bound = callback<RIPOSTE_TYPE(ObserverCallback)>(*state_);
        desc.callback = bound.first;
        desc.userData = bound.second;
        state_->handle = RIPOSTE_FN(InsertObserver)(world, &desc);
        if (!check())
            delete state_.release();
    }

    /// For the C functions.
    RIPOSTE_TYPE(ObserverHandle) handle() const noexcept {
        return state_ ? state_->handle : RIPOSTE_CONST(INVALID_OBSERVER_HANDLE);
    }

    /// Removes the observer, and lets the listener hear its members stop. The destructor removes it in
    /// silence.
    bool remove() {
        RIPOSTE_TYPE(Status) status = RIPOSTE_FN(RemoveObserver)(handle());
        if (status == RIPOSTE_CONST(OK))
            delete state_.release();
        return check(status);
    }

  private:
    struct State {
        RIPOSTE_TYPE(ObserverHandle) handle;
        Listener listener;
        bool is_silent = false;

        void operator()(const RIPOSTE_TYPE(ReadContext) * read, const RIPOSTE_TYPE(ObserverEvent) * event) {
            if (!is_silent)
                listener(read, event);
        }
    };

    struct Remover {
        /// A busy world keeps its observer, so the state has to stay too.
        void operator()(State *state) const noexcept {
            state->is_silent = true;
            RIPOSTE_TYPE(ErrorHandler) handler = RIPOSTE_FN(SetErrorHandler)({});
            if (RIPOSTE_FN(RemoveObserver)(state->handle) != RIPOSTE_CONST(WORLD_BUSY))
                delete state;
            RIPOSTE_FN(SetErrorHandler)(handler);
        }
    };

    std::unique_ptr<State, Remover> state_;
};

}
