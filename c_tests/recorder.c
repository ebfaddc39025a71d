/* Records a scene with every kind of mark. viewer/test_page.py opens the page in a browser and checks what it
 * shows. */
#include "stage.h"

#include <riposte_recorder.h>

static const char *const PAGE = DIM == 2 ? "recorder_2d.html" : "recorder_3d.html";

static void mark_regions(Rx(Recorder) * recorder, Body anchor) {
    Rx(SharedShape) *shape = rx(CuboidSharedShape)(vec(0.25, 0.25, 0.25));
    Rx(Plane) planes[] = {{vec(1, 0, 0), -3},  {vec(-1, 0, 0), 4}, {vec(0, 1, 0), 2},
                          {vec(0, -1, 0), -1}, {vec(0, 0, 1), 1},  {vec(0, 0, -1), 1}};
    Rx(Region) regions[] = {rx(AabbRegion)(vec(3, 1, -1), vec(4, 2, 1)), rx(ShapeRegion)(shape, at(0, 1, 0)),
                            rx(FrustumRegion)((Rx(PlaneView)){planes, 2 * DIM}),
                            rx(RayRegion)(vec(0, 4, 0), vec(1, 0, 0), INFINITY)};
    regions[1].anchor = anchor;
    for (uint32_t i = 0; i < COUNT(regions); i++)
        rx(Recorder_Regions)(recorder, (Rx(RegionView)){&regions[i], 1}, 1 + i);
    rx(FreeSharedShape)(shape);
}

/* A round box, off its body's origin, swings from level on a hinge. */
static Body add_pendulum(World *world, Rx(Recorder) * recorder) {
    Rx(ColliderDesc) box = rx(RoundCuboidColliderDesc)(vec(0.2, 0.2, 0.2), (Real)0.2);
    box.position = at(0.25, 0, 0);
    Body bob = add_dynamic(world, 6.5, 3, box);
    Rx(JointDesc) hinge = rx(DefaultJointDesc)();
    hinge.lockedAxes = (1 << DIM) - 1;
    hinge.localFrame1 = at(5, 3, 0), hinge.localFrame2 = at(-1.5, 0, 0);
    rx(InsertImpulseJointToWorld)(bob, &hinge);
    Rx(SharedShape) *ball = rx(BallSharedShape)((Real)0.25);
    rx(Recorder_Visual)(recorder, bob, ball, at(1, 0, 0), 0x202020, 0);
    rx(FreeSharedShape)(ball);
    return bob;
}

/* A cube falls for a second onto a floor, beside a twin that is removed half way. A soft block
 * falls beside them. */
static uint64_t record(Rx(Recorder) * recorder) {
    World *world = rx(NewWorld)();
    add_floor(world);
    Body cube = add_cube(world, 0, 3), twin = add_cube(world, 2, 0.5);
#if DIM == 3
    R3SoftBodyDesc block = r3CuboidSoftBodyDesc(vec(-6, 1, 0), vec(0.5, 0.5, 0.5), 2, 2, 2);
#else
    R2SoftBodyDesc block = r2GridSoftBodyDesc(vec(-6, 1, 0), vec(0.5, 0.5, 0.5), 2, 2);
#endif
    block.particleRadius = (Rx(OptionalReal)){1, (Real)0.01};
    rx(InsertSoftBody)(world, &block);
    rx(RigidBody_SetUserData)(cube, (Rx(UserData)){77, 0});
    Body bob = add_pendulum(world, recorder);
    Rx(Region) around = rx(BallRegion)(ZERO, 0.75);
    around.anchor = cube;
    Rx(ObserverDesc) desc = rx(DefaultObserverDesc)();
    desc.selector.regions = (Rx(RegionView)){&around, 1};
    desc.selector.options.filter.flags = RX(QUERY_ONLY_DYNAMIC);
    desc.flags = DIM == 2 ? RX(OBSERVE_BODIES) : 0;
    Rx(ObserverHandle) observer = rx(InsertObserver)(world, &desc);
    for (int step = 0; step <= 60; step++) {
        if (step == 30)
            rx(RemoveRigidBody)(twin, 1);
        mark_regions(recorder, twin);
        rx(Recorder_Label)(recorder, place_of(bob), "a round box with a ball for a visual");
        rx(Recorder_Label)(recorder, place_of(bob), "another label at the same point");
        Vector origin = vec(-2, 2, 0), down = vec(0, -1, 0);
        rx(Recorder_Ray)(recorder, origin, down, 9, rx(TryCastRay)(world, NULL, origin, down, 9, 1));
        rx(Recorder_Observer)(recorder, observer, &desc, 0x00ff00);
        rx(Recorder_Label)(recorder, place_of(cube), "</script> \"\\\n\xc3\xa9");
        rx(Recorder_Caption)(recorder, step < 30 ? "early" : "late");
        rx(Recorder_Frame)(recorder, world, step * DT);
        run(world, 1);
    }
    uint64_t hash = rx(StateHash)(world);
    rx(FreeWorld)(world);
    return hash;
}

static void recording_changes_nothing_and_null_turns_it_off(void) {
    Rx(Recorder) *recorder = rx(NewRecorder)(PAGE, "A <test>");
    CHECK(record(recorder) == record(NULL));
    CHECK(rx(FreeRecorder)(recorder) == 1 && rx(FreeRecorder)(NULL) == 0);
}

static void a_page_that_cannot_be_written_is_reported(void) {
    CHECK(!rx(NewRecorder)(NULL, "") && !rx(NewRecorder)("no such folder/page.html", ""));
#ifdef __linux__
    CHECK(rx(FreeRecorder)(rx(NewRecorder)("/dev/full", NULL)) == 0);
#endif
}

int main(void) {
    RUN(recording_changes_nothing_and_null_turns_it_off);
    RUN(a_page_that_cannot_be_written_is_reported);
    return 0;
}
