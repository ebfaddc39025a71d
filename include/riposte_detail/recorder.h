/* The recorder in one dimension. Include riposte_recorder.h, not this. */
#include "spelling.h"

/* What the page was last told of the collider with some index. */
typedef struct RIPOSTE_OWN(Shown) {
    /* Held, so that no other shape can take over its identity. */
    RIPOSTE_TYPE(SharedShape) * shape;
    /* The mesh counts from 1. The frame is 0 while the collider is not shown. */
    size_t mesh, last_frame;
    /* Its user data, generation, parent, whether it is a sensor, and its shape's identity. */
    uint64_t traits[6];
    double pose[7];
} RIPOSTE_OWN(Shown);

/** A page that is being written. */
typedef struct RIPOSTE_TYPE(Recorder) {
    /** The DEBUG_* bits of the lines that each frame gets, contacts and joints at first. */
    uint32_t debugMode;
    /** How finely bodies' motion is recorded, in length units and radians: 0.00002 at first. Velocities are
     * ten times coarser. Set it before the first frame. The rest is private. */
    double resolution;
    RipostePage page;
    /* Of a position, a quaternion's part, a velocity and a spin. */
    double quanta[4];
    RIPOSTE_OWN(Shown) * shown;
    RiposteShownBody *bodies;
    RiposteTouch *touches;
    void *scratch;
    size_t shown_room, body_room, touch_count, scratch_room, frames;
} RIPOSTE_TYPE(Recorder);

#include "recorder_parts.h"
#include "recorder_soft.h"

/* It needs those. */
#include "recorder_objects.h"

/* The page gets the very numbers that are used here. */
static inline void RIPOSTE_OWN(begin_run)(RIPOSTE_TYPE(Recorder) * recorder,
                                          const RIPOSTE_TYPE(World) * world) {
    double unit = RIPOSTE_FN(LengthUnit)(world),
           step = recorder->resolution > 1e-12 ? recorder->resolution : 1e-12;
    step = step < 0.1 ? step : 0.1;
    const double quanta[4] = {step * unit, step / 2, 10 * step * unit, 10 * step};
    for (int i = 0; i < 4; i++)
        recorder->quanta[i] = (float)quanta[i];
    riposte_page_call(&recorder->page, "quanta");
    riposte_page_floats(&recorder->page, recorder->quanta, 4);
    riposte_page_end_call(&recorder->page);
    RIPOSTE_FN(SetCountersEnabled)((RIPOSTE_TYPE(World) *)(uintptr_t)world, 1);
}

/** Starts the page at `path`, which it replaces. NULL if `path` is NULL or cannot be written. The caller owns
 * the result, and ends it with the Free function. */
static inline RIPOSTE_TYPE(Recorder) * RIPOSTE_FN(NewRecorder)(const char *path, const char *title) {
    RIPOSTE_TYPE(Recorder) *recorder = (RIPOSTE_TYPE(Recorder) *)calloc(1, sizeof *recorder);
    if (!recorder || !path || !riposte_page_open(&recorder->page, path, title, RIPOSTE_DIMENSION)) {
        free(recorder);
        return NULL;
    }
    recorder->debugMode = RIPOSTE_CONST(DEBUG_CONTACTS) | RIPOSTE_CONST(DEBUG_IMPULSE_JOINTS) |
                          RIPOSTE_CONST(DEBUG_MULTIBODY_JOINTS);
    recorder->resolution = 2e-5;
    return recorder;
}

/** Ends the page and the recorder. Returns 1 if the whole page was written, and 0 otherwise or for NULL. */
static inline RIPOSTE_TYPE(Bool) RIPOSTE_FN(FreeRecorder)(RIPOSTE_TYPE(Recorder) * recorder) {
    if (!recorder)
        return 0;
    int is_whole = riposte_page_close(&recorder->page);
    for (size_t i = 0; i < recorder->shown_room; i++)
        RIPOSTE_FN(FreeSharedShape)(recorder->shown[i].shape);
    free(recorder->shown);
    free(recorder->bodies);
    free(recorder->touches);
    free(recorder->scratch);
    free(recorder);
    return is_whole ? 1 : 0;
}

/** Adds a frame of the world's bodies, enabled colliders, contacts and debug lines, with the marks since the
 * last. `time` is in seconds, and should rise from frame to frame. Call it outside callbacks. The first frame
 * switches on the world's counters, which time its steps. */
static inline void RIPOSTE_FN(Recorder_Frame)(RIPOSTE_TYPE(Recorder) * recorder,
                                              const RIPOSTE_TYPE(World) * world, double time) {
    if (!recorder)
        return;
    RipostePage *page = &recorder->page;
    if (recorder->frames++ == 0)
        RIPOSTE_OWN(begin_run)(recorder, world);
    RIPOSTE_OWN(write_debug_lines)(recorder, world, "contacts",
                                   recorder->debugMode & RIPOSTE_OWN(contact_lines)());
    RIPOSTE_OWN(write_debug_lines)(recorder, world, "joints",
                                   recorder->debugMode & ~RIPOSTE_OWN(contact_lines)());
    const double figures[] = {time, time - (float)time, RIPOSTE_FN(StepTimeMs)(world),
                              RIPOSTE_OWN(write_bodies)(recorder, world)};
    RIPOSTE_OWN(write_colliders)(recorder, world);
    RIPOSTE_OWN(write_soft_bodies)(recorder, world);
    RIPOSTE_OWN(write_touches)(recorder, world);
    riposte_page_call(page, "frame");
    riposte_page_floats(page, figures, 4);
    riposte_page_end_call(page);
    riposte_page_end_frame(page);
}

/** Has the page open with this box in view. Otherwise it frames the bodies that move, and the labels. */
static inline void RIPOSTE_FN(Recorder_Focus)(RIPOSTE_TYPE(Recorder) * recorder, RIPOSTE_TYPE(Aabb) box) {
    RIPOSTE_TYPE(Vector) corners[2] = {box.mins, box.maxs};
    if (!recorder)
        return;
    riposte_page_call(&recorder->page, "focus");
    RIPOSTE_OWN(write_points)(&recorder->page, corners, 2);
    riposte_page_end_call(&recorder->page);
}

/** From now on, draws a shape on a body, at `pose` in its frame. With `hides_colliders`, it stands for the
 * body's solid colliders. */
static inline void RIPOSTE_FN(Recorder_Visual)(RIPOSTE_TYPE(Recorder) * recorder,
                                               RIPOSTE_TYPE(RigidBodyHandle) body,
                                               const RIPOSTE_TYPE(SharedShape) * shape,
                                               RIPOSTE_TYPE(Pose) pose, uint32_t color,
                                               RIPOSTE_TYPE(Bool) hides_colliders) {
    if (!recorder)
        return;
    double numbers[7];
    size_t mesh = RIPOSTE_OWN(mesh_of)(&recorder->page, shape);
    RIPOSTE_OWN(numbers_of)(pose, numbers);
    RIPOSTE_OWN(begin_mark)(recorder, "visual", color);
    riposte_page_integer(&recorder->page, body.index);
    riposte_page_integer(&recorder->page, body.generation);
    riposte_page_integer(&recorder->page, mesh);
    riposte_page_integer(&recorder->page, hides_colliders);
    riposte_page_floats(&recorder->page, numbers, 7);
    riposte_page_end_call(&recorder->page);
}

#if RIPOSTE_DIMENSION == 3
/** From now on, draws a robot with the visuals and colours of its file. `model` is the one that it was made
 * from. */
static inline void r3Recorder_Robot(R3Recorder *recorder, const R3RobotModel *model, const R3Robot *robot) {
    for (size_t body = 0; recorder && body < r3RobotModel_Count(model, R3_ROBOT_BODIES); body++) {
        R3RigidBodyHandle handle = r3Robot_Body(robot, body);
        for (size_t i = 0; handle.world && i < r3RobotModel_VisualCount(model, body); i++) {
            const R3MjcfVisualMesh *visual = r3RobotModel_Visual(model, body, i);
            R3MjcfVisualMeshInfo info = r3MjcfVisualMesh_Info(visual);
            R3SharedShape *shape = r3MjcfVisualMesh_CloneShape(visual);
            uint32_t color = 0;
            for (int part = 0; part < 3; part++)
                color = color << 8 | (uint32_t)(255 * fmin(fmax(info.rgba[part], 0), 1));
            if (info.rgba[3] > 0)
                r3Recorder_Visual(recorder, handle, shape, info.local_pose, color, info.is_trimesh);
            r3FreeSharedShape(shape);
        }
    }
}
#endif

/** Marks a line from `a` to `b`. */
static inline void RIPOSTE_FN(Recorder_Line)(RIPOSTE_TYPE(Recorder) * recorder, RIPOSTE_TYPE(Vector) a,
                                             RIPOSTE_TYPE(Vector) b, uint32_t color) {
    if (!recorder)
        return;
    riposte_page_open_lines(&recorder->page, color);
    RIPOSTE_OWN(write_vector)(&recorder->page, a);
    RIPOSTE_OWN(write_vector)(&recorder->page, b);
}

/** Marks a point with a dot. */
static inline void RIPOSTE_FN(Recorder_Point)(RIPOSTE_TYPE(Recorder) * recorder, RIPOSTE_TYPE(Vector) point,
                                              uint32_t color) {
    if (!recorder)
        return;
    RIPOSTE_OWN(begin_mark)(recorder, "dot", color);
    RIPOSTE_OWN(write_points)(&recorder->page, &point, 1);
    riposte_page_end_call(&recorder->page);
}

/** Marks a ray up to its hit, with a dot there. One that found nothing is grey, and `max_toi` directions
 * long. */
static inline void RIPOSTE_FN(Recorder_Ray)(RIPOSTE_TYPE(Recorder) * recorder, RIPOSTE_TYPE(Vector) origin,
                                            RIPOSTE_TYPE(Vector) direction, RIPOSTE_TYPE(Real) max_toi,
                                            RIPOSTE_TYPE(OptionalRayHit) shot) {
    RIPOSTE_TYPE(Real) toi = shot.found ? shot.hit.time_of_impact : max_toi < 1e6f ? max_toi : 1e6f;
    RIPOSTE_TYPE(Vector) end = RIPOSTE_FN(VectorAdd)(origin, RIPOSTE_FN(VectorScale)(direction, toi));
    RIPOSTE_FN(Recorder_Line)(recorder, origin, end, shot.found ? 0xe0353f : 0x98a2b0);
    if (shot.found)
        RIPOSTE_FN(Recorder_Point)(recorder, end, 0xe0353f);
}

/** Puts UTF-8 text above a point. */
static inline void RIPOSTE_FN(Recorder_Label)(RIPOSTE_TYPE(Recorder) * recorder, RIPOSTE_TYPE(Vector) point,
                                              const char *text) {
    if (!recorder)
        return;
    riposte_page_call(&recorder->page, "label");
    RIPOSTE_OWN(write_points)(&recorder->page, &point, 1);
    riposte_page_text(&recorder->page, text);
    riposte_page_end_call(&recorder->page);
}

/** Puts UTF-8 text beside the title. */
static inline void RIPOSTE_FN(Recorder_Caption)(RIPOSTE_TYPE(Recorder) * recorder, const char *text) {
    if (!recorder)
        return;
    riposte_page_call(&recorder->page, "caption");
    riposte_page_text(&recorder->page, text);
    riposte_page_end_call(&recorder->page);
}

/** Paints a collider, such as one that a query found. */
static inline void RIPOSTE_FN(Recorder_Highlight)(RIPOSTE_TYPE(Recorder) * recorder,
                                                  RIPOSTE_TYPE(ColliderHandle) collider, uint32_t color) {
    if (!recorder)
        return;
    RIPOSTE_OWN(begin_mark)(recorder, "highlight", color);
    riposte_page_integer(&recorder->page, collider.index);
    riposte_page_end_call(&recorder->page);
}

/** Outlines a selector's regions, each where its anchor is now. One whose anchor is gone is left out. */
static inline void RIPOSTE_FN(Recorder_Regions)(RIPOSTE_TYPE(Recorder) * recorder,
                                                RIPOSTE_TYPE(RegionView) regions, uint32_t color) {
    for (size_t i = 0; recorder && i < regions.count; i++)
        RIPOSTE_OWN(write_region)(recorder, &regions.data[i], color);
}

/** Outlines an observer's regions and paints its members. `desc` is the one that it was inserted with. */
static inline void RIPOSTE_FN(Recorder_Observer)(RIPOSTE_TYPE(Recorder) * recorder,
                                                 RIPOSTE_TYPE(ObserverHandle) observer,
                                                 const RIPOSTE_TYPE(ObserverDesc) * desc, uint32_t color) {
    if (!recorder)
        return;
    RIPOSTE_FN(Recorder_Regions)(recorder, desc->selector.regions, color);
    RIPOSTE_TYPE(ColliderHandle) * colliders;
    size_t count = RIPOSTE_OWN(list_members)(recorder, observer, desc->flags, &colliders);
    for (size_t i = 0; i < count; i++)
        RIPOSTE_FN(Recorder_Highlight)(recorder, colliders[i], color);
}
