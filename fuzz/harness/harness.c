/* The three targets, as a user of the C interface would write them. Compiled once for each dimension. */
#include <riposte.h>

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define rx(name) RAPIER_FN(name)
#define Rx(name) RAPIER_TYPE(name)
#define RX(name) RAPIER_CONST(name)
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#ifdef RAPIER_DIM2
#define DIM 2
#else
#define DIM 3
#endif

/* These keep one run short. */
enum { MOST_OBJECTS = 64, MOST_CALLS = 200, MOST_ITERATIONS = 8 };

typedef const char *Name;
typedef enum Kind { CHANGES, QUERIES, MAKES_SHAPE, MAKES_SHAPE_SLOWLY, READS, MODIFIES, OTHER } Kind;
typedef struct Function {
    Name name;
    void (*call)(void);
    Kind kind;
} Function;

#include "declared.h"

#include "input.h"
#include "owned.h"
#include "values.h"

static Frame enter(Name callback);
static void act_inside(Frame outer);

#include "generated.h"

/* In src/lib.rs. */
void rx(FuzzValidate)(World *world, Bool is_just_stepped);

static size_t calls_left;
static int has_run_command;

static void fail(Name problem) {
    fprintf(stderr, "\nfinding: %s: %s\n", problem, rx(LastError)());
    abort();
}

static void call(Name name, void (*function)(void)) {
    calls_left -= calls_left > 0;
    trace("\n%*s%s", 4 * frame.depth, "", name);
    function();
    if (rx(LastStatus)() == RX(PANIC))
        fail("a panic");
    if (rx(LastStatus)() != RX(OK))
        trace(" REFUSED %s", rx(LastError)());
}

#define CALL(name) call(#name, call_##name)

static void call_any(Kind kind) {
    size_t count = 0;
    for (size_t i = 0; i < COUNT(FUNCTIONS); i++)
        count += FUNCTIONS[i].kind == kind;
    size_t chosen = below(count);
    for (size_t i = 0; i < COUNT(FUNCTIONS); i++)
        if (FUNCTIONS[i].kind == kind && chosen-- == 0)
            call(FUNCTIONS[i].name, FUNCTIONS[i].call);
}

#define LIST(Type)                                                                                           \
    Type##_count = rx(Type##s)(world, Type##s, MOST_OBJECTS);                                                \
    if (rx(LastStatus)() != RX(OK))                                                                          \
    Type##_count = 0

static void list_handles(void) {
    LIST(RigidBodyHandle);
    LIST(ColliderHandle);
    LIST(ImpulseJointHandle);
    LIST(MultibodyJointHandle);
    LIST(ObserverHandle);
    LIST(SoftBodyHandle);
    LIST(TendonHandle);
    LIST(CouplingHandle);
    LIST(ActuatorHandle);
}

static void check(Bool is_just_stepped) {
    if (frame.depth == 0) {
        rx(FuzzValidate)(world, is_just_stepped);
        free_rooms();
    }
    list_handles();
}

static void step(void) {
    PhysicsHooks hooks = below(4) == 3 ? make_PhysicsHooks("hooks") : (PhysicsHooks){0};
    size_t count = below(8);
    if (count == 7) {
        trace("\nDetectCollisions");
        rx(DetectCollisions)(world, &hooks, pick_EventCollector());
        return;
    }
    for (count = count == 6 ? 6 : count / 2 + 1; count-- && calls_left; calls_left--) {
        trace("\nStep");
        has_run_command = 0;
        rx(Step)(world, &hooks, pick_EventCollector());
        check(!has_run_command);
    }
}

static void spawn(void) {
    RigidBodyDesc desc = make_RigidBodyDesc("body");
    RigidBodyHandle body = rx(InsertRigidBody)(world, &desc);
    ColliderDesc collider = make_ColliderDesc("collider");
    rx(InsertCollider)(body, &collider);
}

/* Goes on in the copy. */
static void reopen(void) {
    Bytes *bytes = rx(SerializeWorld)(world);
    if (!bytes)
        fail("a world cannot be saved");
    ByteView view = rx(Bytes_Data)(bytes);
    World *copy = rx(DeserializeWorld)(view.data, view.count);
    if (!copy)
        fail("a saved world does not open");
    if (rx(StateHash)(copy) != rx(StateHash)(world))
        fail("a saved world opens as another");
    rx(FreeBytes)(bytes);
    rx(FreeWorld)(world);
    world = copy;
}

static void act(void) {
    size_t choice = below(32);
    if (choice < 5 && frame.depth == 0)
        step();
    else if (choice < 10 && ColliderHandle_count < 12)
        choice == 9 ? CALL(InsertSoftBody) : call("Spawn", spawn);
    else if (choice < 19)
        call_any(CHANGES);
    else if (choice < 22)
        call_any(OTHER);
    else if (choice < 24)
        call_any(QUERIES);
    else if (choice == 24 && below(2))
        below(2) ? CALL(InsertTendon) : below(2) ? CALL(InsertCoupling) : CALL(InsertActuator);
    else if (choice < 26)
        CALL(InsertImpulseJoint);
    else if (choice < 28)
        CALL(InsertMultibodyJoint);
    else if (choice == 28)
        call_any(MAKES_SHAPE);
    else if (choice == 29)
        below(2) ? CALL(InsertCollider) : CALL(InsertColliderWithoutParent);
    else if (choice == 30)
        below(2) ? CALL(InsertObserver) : below(2) ? CALL(SetPairFiltering) : CALL(Batch);
    else if (below(2) && frame.depth == 0)
        call("Reopen", reopen);
    else
        below(2) ? CALL(SaveCheckpoint) : CALL(RestoreCheckpoint);
    if (frame.depth == 0 || frame.is_command)
        check(0);
}

static Frame enter(Name callback) {
    Frame outer = frame;
    frame = (Frame){.depth = outer.depth + 1};
    trace("\n%*s[%s]", 4 * frame.depth, "", callback);
    return outer;
}

static void act_inside(Frame outer) {
    has_run_command |= frame.is_command;
    for (size_t count = below(4); count-- && calls_left && frame.depth < 4;) {
        size_t choice = below(4);
        if (frame.is_command || choice == 3)
            act();
        else if (frame.contact)
            call_any(MODIFIES);
        else if (choice == 2)
            call_any(READS);
        else
            CALL(Defer);
    }
    frame = outer;
}

static void begin(World *first, const uint8_t *data, size_t size) {
    world = first, input = data, input_end = data + size;
    is_traced = getenv("RIPOSTE_FUZZ_TRACE") != NULL;
    calls_left = MOST_CALLS, wildness = (byte() + 2) % 4, odd_share = 8 << below(4);
    last_number = 1, magnitude = below(4) == 3 ? fabsf(odd_number()) : 1;
    last_number = 0, rows = columns = vertex_count = 0;
    trace("%dD", DIM);
    keep_SharedShape(rx(BallSharedShape)(0.5));
    keep_Checkpoint(rx(NewCheckpoint)());
    keep_EventCollector(rx(NewEventCollector)());
    keep_KinematicCharacterController(rx(NewKinematicCharacterController)());
    keep_PidController(rx(NewPidController)());
    check(0);
}

static void leave_seed(const char *folder) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%016llx", folder, (unsigned long long)rx(StateHash)(world));
    keep_Bytes(rx(SerializeWorld)(world));
    ByteView view = rx(Bytes_Data)(pick_Bytes());
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(view.data, 1, view.count, file) != view.count || fclose(file))
        fail("a seed cannot be written");
}

#define DRAIN(Type, size) drain_##Type();

static void end(void) {
    if (getenv("RIPOSTE_FUZZ_SEEDS") && ColliderHandle_count > 1)
        leave_seed(getenv("RIPOSTE_FUZZ_SEEDS"));
    trace("\n");
    rx(FreeWorld)(world);
    POOLS(DRAIN)
    free_rooms();
}

void rx(FuzzCalls)(const uint8_t *data, size_t size) {
    begin(rx(NewWorld)(), data, size);
    for (size_t count = below(6); count--; check(0))
        call("Spawn", spawn);
    while (input < input_end && calls_left)
        act();
    step();
    call("Reopen", reopen);
    end();
}

static void place_newest_shape(void) {
    RigidBodyDesc body = make_RigidBodyDesc("body");
    ColliderDesc collider = rx(DefaultColliderDesc)();
    collider.shape.kind = RX(SHAPE_DESC_SHARED);
    collider.shape.sharedShape = SharedShape_pool[(SharedShape_kept - 1) % COUNT(SharedShape_pool)];
    rx(InsertCollider)(rx(InsertRigidBody)(world, &body), &collider);
    keep_ShapeMesh(rx(SharedShape_Tessellate)(collider.shape.sharedShape, 4));
}

void rx(FuzzShapes)(const uint8_t *data, size_t size) {
    begin(rx(NewWorld)(), data, size);
    for (int round = 0; round < 6 && input < input_end; round++) {
        size_t kept = SharedShape_kept, choice = byte();
        if (choice == 255 && round == 0)
            call_any(MAKES_SHAPE_SLOWLY);
        else if (choice % 8 < 5)
            call_any(MAKES_SHAPE);
        else
            choice % 8 == 5 ? CALL(ScaledSharedShape) : CALL(ShapeDesc_Build);
        if (SharedShape_kept == kept)
            continue;
        call("Place", place_newest_shape);
        check(0);
        step();
        for (size_t count = below(6); count--;)
            call_any(QUERIES);
        check(0);
    }
    call("Reopen", reopen);
    end();
}

static size_t few(size_t iterations) {
    return iterations < MOST_ITERATIONS ? iterations : MOST_ITERATIONS;
}

/* A snapshot may rightly ask for thousands of iterations. */
static void bound_iterations(void) {
    IntegrationParameters settings = rx(IntegrationParameters)(world);
    settings.numSolverIterations = few(settings.numSolverIterations);
    settings.numInternalPgsIterations = few(settings.numInternalPgsIterations);
    settings.numInternalStabilizationIterations = few(settings.numInternalStabilizationIterations);
    settings.maxCcdSubsteps = few(settings.maxCcdSubsteps);
    rx(SetIntegrationParameters)(world, &settings);
    for (size_t i = 0; i < RigidBodyHandle_count; i++) {
        RigidBodyHandle body = RigidBodyHandles[i];
        if (rx(RigidBody_AdditionalSolverIterations)(body) > MOST_ITERATIONS)
            rx(RigidBody_SetAdditionalSolverIterations)(body, MOST_ITERATIONS);
        if (rx(RigidBody_AdditionalPgsIterations)(body) > MOST_ITERATIONS)
            rx(RigidBody_SetAdditionalPgsIterations)(body, MOST_ITERATIONS);
    }
}

/* `data` chooses the queries. */
void rx(FuzzSnapshot)(const uint8_t *snapshot, size_t length, const uint8_t *data, size_t size) {
    World *opened = rx(DeserializeWorld)(snapshot, length);
    SharedShape *shape = opened ? NULL : rx(DeserializeSharedShape)(snapshot, length);
    if (shape) {
        /* A saved shape, with a body that lies across it. */
        ColliderDesc ground = rx(DefaultColliderDesc)(), ball = rx(BallColliderDesc)(1);
        RigidBodyDesc body = rx(DynamicRigidBodyDesc)();
        ground.shape.kind = RX(SHAPE_DESC_SHARED), ground.shape.sharedShape = shape;
        opened = rx(NewWorld)();
        rx(InsertColliderWithoutParent)(opened, &ground);
        rx(InsertCollider)(rx(InsertRigidBody)(opened, &body), &ball);
        rx(FreeSharedShape)(shape);
    }
    if (!opened)
        return;
    begin(opened, NULL, 0);
    bound_iterations();
    for (int i = 0; i < 3; i++)
        step();
    input = data, input_end = data + size;
    for (int i = 0; i < 4; i++)
        call_any(QUERIES), call_any(OTHER);
    call("Reopen", reopen);
    check(0);
    for (size_t i = 0; i < RigidBodyHandle_count; i++)
        rx(RemoveRigidBody)(RigidBodyHandles[i], i % 2);
    input = input_end;
    step();
    end();
}
