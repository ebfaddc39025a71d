/* Every function with the bad values of every argument and field, and from inside every kind of callback.
 * It works from a generated list of the interface, so what is new is tested at once. An argument on the
 * command line is a pattern for the functions to test, and has each call printed before it is made. */
#include "arguments/bad.h"

static const Function *function;
static const Part *part;
static int number;
static Trial trial;

static Block arguments, reply;
static Rx(Status) status;
static char message[512];
static uint64_t digest;

static const char *chosen;
static long calls, faults;

#define FAULT(...) (faults++, printf(__VA_ARGS__), putchar('\n'), fflush(stdout))
#define PART_FAULT(problem) FAULT("%s = %s: %s (%u, %s)", part->path, trial.name, problem, status, message)

static bool takes(const char *type_names) {
    for (size_t i = 0; i < function->arguments.count; i++)
        if (fits(type_names, function->arguments.members[i].type->name))
            return true;
    return false;
}

/* Leaves out pointers and padding, which differ between calls that did the same. */
static void add_to_digest(const Type *type, const char *value, size_t size) {
    for (size_t at = 0; type->kind == REAL && at < size; at++)
        digest = digest * 31 + (unsigned char)value[at];
    for (const Member *m = type->members; type->kind == RECORD && m < type->members + type->count; m++)
        if (m->form == VALUE)
            add_to_digest(m->type, value + m->offset, m->size);
}

static void call(void) {
    fill_arguments(function, &arguments);
    trial = part ? spoil(part, number) : (Trial){"good", RX(OK)};
    if (!trial.name)
        return;
    if (chosen)
        printf("%s = %s\n", part ? part->path : function->arguments.name, trial.name), fflush(stdout);
    calls++;
    function->call(&arguments, &reply);
    status = function->can_fail ? rx(LastStatus)() : RX(OK);
    snprintf(message, sizeof message, "%s", function->can_fail ? rx(LastError)() : "");
    digest = 0;
    if (function->reply.form == VALUE)
        add_to_digest(function->reply.type, reply.bytes, function->reply.size);
    if (status == RX(OK) && fits("JointDesc_*", function->arguments.name))
        add_to_digest(type_named("JointDesc"), arguments.pointer, 0);
}

static void free_reply(void) {
    Block ignored;
    if (function->reply.type->kind == TOKEN && function->reply.form == WRITTEN)
        function_named("Free", function->reply.type->name)->call(&reply, &ignored);
}

static bool succeeded(void) {
    return status == RX(OK) || status == RX(NOT_FOUND);
}

static void check_no_panic(void) {
    if (rx(LastStatus)() == RX(PANIC) && status != RX(PANIC)) {
        status = RX(PANIC);
        FAULT("%s = %s: later, %s", part ? part->path : function->arguments.name, trial.name,
              rx(LastError)());
    }
}

/* Whatever was accepted must leave a world that can be stepped, searched, drawn and saved. */
static void exercise(void) {
    if (is(function->reply.type, "SharedShape")) {
        Rx(ColliderDesc) desc = collider_of(reply.pointer);
        rx(InsertCollider)(own.other_body, &desc), check_no_panic();
        rx(InsertColliderWithoutParent)(own.world, &desc), check_no_panic();
    }
    for (int i = 0; i < 2; i++)
        rx(Step)(own.world, NULL, own.events), check_no_panic();
    rx(TryCastRay)(own.world, NULL, vec(0.1, 5, 0), vec(0, -1, 0), 100, 1), check_no_panic();
    rx(TryProjectPoint)(own.world, NULL, vec(1, 2, 0), 100, 0), check_no_panic();
    rx(OverlapShape)(own.world, NULL, at(0.5, 0.5, 0), own.shape, NULL, 0), check_no_panic();
    move_character(&own), check_no_panic();
#ifdef RAPIER_DIM3
    r3DynamicRayCastVehicleController_UpdateVehicle(own.vehicle, (Real)0.02, NULL), check_no_panic();
#endif
    rx(DebugRender)(own.world, RX(DEBUG_COLLIDER_SHAPES) | RX(DEBUG_SOFT_BODIES), NULL, 0), check_no_panic();
    Rx(Bytes) *bytes = rx(SerializeWorld)(own.world);
    check_no_panic();
    rx(FreeBytes)(bytes);
}

static void keep_contexts(void) {
    kept_read_context = read_context, kept_contact_context = contact_context;
}

static const Place *const lender = &places[0], *const reader = &places[1];

/* The snapshot of the fixture after a visit to the lender in which nothing is called. */
static Rx(Bytes) * after_lending;

/* Makes the call, in a callback if it needs one. Tells whether the world is as it would have been without. */
static bool attempt(void) {
    if (takes("ContactModificationContext") || is(&function->arguments, "Defer")) {
        visit(lender, call);
        return has_snapshot(own.world, after_lending);
    }
    takes("ReadContext") ? visit(reader, call) : call();
    return !trial.name || !function->can_fail || has_snapshot(own.world, own.bytes);
}

static void clean_up(bool unchanged) {
    bool is_stateful = takes("MjcfRobot UrdfRobot *Controller EventCollector Checkpoint Contact*Context "
                             "Command EnqueueJob JobSystem") ||
                       fits("Free* Set*", function->arguments.name);
    bool is_used = succeeded() && (!unchanged || is_stateful || is(function->reply.type, "SharedShape"));
    if (is_used)
        exercise();
    free_reply();
    if (is_used || !unchanged || status == RX(PANIC) || takes("Contact*Context Command"))
        rebuild();
}

static bool is_allowed(void) {
    for (size_t i = 0; i < COUNT(allowed); i++)
        if (fits(allowed[i].values, trial.name) && fits(allowed[i].paths, part->path) &&
            !fits(sizes, part->path))
            return true;
    return part->ignored || !function->can_fail;
}

static Rx(Status) expected_status(void) {
    for (size_t i = 0; i < COUNT(other_statuses); i++)
        if (fits(other_statuses[i].values, trial.name) && fits(other_statuses[i].paths, part->path))
            return other_statuses[i].status;
    return trial.expected;
}

static void judge(bool unchanged, uint64_t good_digest, const Rx(Bytes) * good_snapshot) {
    const char *text = strchr(message, ':');
    if (status == RX(PANIC)) {
        PART_FAULT("panicked");
    } else if (!succeeded() && !unchanged) {
        PART_FAULT("refused, but changed the world");
    } else if (trial.expected == AS_GOOD && !part->ignored) {
        if (!succeeded() || digest != good_digest || !has_snapshot(own.world, good_snapshot))
            PART_FAULT("differs from the normalised value");
    } else if (trial.expected >= HARMLESS ||
               ((succeeded() || status == RX(BUFFER_TOO_SMALL)) && is_allowed())) {
        return;
    } else if (status != expected_status()) {
        PART_FAULT(succeeded() ? "accepted" : "wrong status");
    } else if (!text || !strstr(text, part->field) || !strstr(text, part->argument)) {
        PART_FAULT("not named");
    }
}

static unsigned needed_extras(void) {
    const char *name = function->arguments.name;
    bool is_soft = takes("SoftBodyHandle SoftBodyTearEvent") || fits(also_soft, name);
    return (is_soft ? SOFT_BODIES : 0) | (fits(robotic, name) ? ROBOTICS : 0);
}

static void try_values(void) {
    choose_fixture(needed_extras());
    part = NULL;
    bool unchanged = attempt();
    if (!succeeded()) {
        FAULT("%s: the good call failed: %s", function->arguments.name, message);
        rebuild();
        return;
    }
    uint64_t good_digest = digest;
    Rx(Bytes) *good_snapshot = rx(SerializeWorld)(own.world);
    clean_up(unchanged);

    Part whole = {0};
    strcpy(whole.path, function->arguments.name);
    part_count = 0, world_is_settled = false;
    fill_arguments(function, &arguments);
    take_apart(&function->arguments, arguments.bytes, &whole);
    for (part = parts; part < parts + part_count; part++) {
        /* What all kinds of a description share needs trying only once. */
        if ((variant > 0 && !fits(varying, part->path)) || fits(too_slow, part->path))
            continue;
        for (number = 0; unchanged = attempt(), trial.name; number++) {
            judge(unchanged, good_digest, good_snapshot);
            clean_up(unchanged);
        }
        if (takes("Contact*Context Command"))
            rebuild();
    }
    part = NULL;
    rx(FreeBytes)(good_snapshot);
}

static bool is_chosen(void) {
    return !chosen || fits(chosen, function->arguments.name);
}

static void bad_values(void) {
    for (function = functions; function < functions + COUNT(functions); function++)
        for (variant = 0, variant_count = 1; is_chosen() && variant < variant_count; variant++)
            try_values();
    variant = 0;
}

static const Place *place;

static void do_nothing(void) {}

static Access access_needed(void) {
    const char *name = function->arguments.name;
    if (fits(stepping, name))
        return MAY_STEP;
    if (fits(also_writing, name))
        return MAY_WRITE;
    if (fits(without_world, name))
        return NO_ACCESS;
    if (!function->can_fail || takes("*Context SoftBodyTearEvent") || !takes("World *Handle Robot"))
        return NO_ACCESS;
    return is(function->reply.type, "Status") && !fits(only_reading, name) ? MAY_WRITE : MAY_READ;
}

static Rx(Status) status_in_place(void) {
    const char *name = function->arguments.name;
    if ((takes("ReadContext") && !read_context) || (takes("ContactModificationContext") && !contact_context))
        return RX(INVALID_HANDLE);
    if (fits("Defer", name) && fits("*predicate visitor", place->name))
        return RX(UNSUPPORTED);
    if (fits(saving, name) && place->access != MAY_STEP && !fits("predicate visitor can_move", place->name))
        return RX(WORLD_BUSY);
    return access_needed() > place->access ? RX(WORLD_BUSY) : RX(OK);
}

static void call_in_place(void) {
    Rx(Status) expected = status_in_place();
    call();
    bool is_named = strstr(message, expected == RX(WORLD_BUSY) ? "world" : "context");
    if (expected == RX(OK) ? !succeeded() : status != expected || !is_named)
        FAULT("%s in the %s: expected %u (%u, %s)", function->arguments.name, place->name, expected, status,
              message);
    free_reply();
}

/* Whether the call is meant to change something here, and so needs a fixture of its own. */
static bool has_effect(void) {
    return status_in_place() == RX(OK) &&
           (access_needed() >= MAY_WRITE || takes("ContactModificationContext") ||
            fits("Free* EventCollector_Clear *Robot_Append* *Robot_SetBody*", function->arguments.name));
}

static bool postponed[COUNT(functions)];

static void call_all_in_place(void) {
    for (function = functions; function < functions + COUNT(functions); function++) {
        postponed[function - functions] = is_chosen() && has_effect();
        if (is_chosen() && !has_effect())
            call_in_place();
    }
}

static void calls_from_callbacks(void) {
    for (place = places; place < places + COUNT(places); place++) {
        choose_fixture(ALL_EXTRAS);
        visit(place, do_nothing);
        Rx(Bytes) *undisturbed = rx(SerializeWorld)(own.world);
        rebuild();
        visit(place, call_all_in_place);
        if (!has_snapshot(own.world, undisturbed))
            FAULT("calls in the %s changed the world", place->name);
        rx(FreeBytes)(undisturbed);
        rebuild();
        for (function = functions; function < functions + COUNT(functions); function++) {
            if (!postponed[function - functions])
                continue;
            choose_fixture(needed_extras());
            visit(place, call_in_place);
            exercise();
            rebuild();
        }
    }
}

int main(int count, char **words) {
    chosen = count > 1 ? words[1] : NULL;
    link_types();
    write_robot_files();
    build(&freed), build(&foreign), build(&own);
    demolish(&freed);
    choose_fixture(0);
    visit(lender, keep_contexts);
    after_lending = rx(SerializeWorld)(own.world);
    rebuild();

    bad_values();
    calls_from_callbacks();

    rx(FreeBytes)(after_lending);
    demolish(&own), demolish(&foreign);
    printf("%zu functions, %ld calls, %ld faults\n", COUNT(functions), calls, faults);
    return faults != 0;
}
