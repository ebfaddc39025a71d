/* The recorder in one dimension. Include riposte_recorder.h, not this. */
#include "spelling.h"

/* What the page was last told of the collider with some index. */
typedef struct RIPOSTE_OWN(Shown) {
    /* Held, so that no other shape can take over its identity. NULL if the collider is not shown. */
    RIPOSTE_TYPE(SharedShape) * shape;
    size_t identity, mesh, last_frame;
    int kind, has_changed;
    RIPOSTE_TYPE(Pose) pose;
} RIPOSTE_OWN(Shown);

/** A page that is being written. */
typedef struct RIPOSTE_TYPE(Recorder) {
    /** The DEBUG_* bits of the lines that each frame gets, contacts and joints at first. The rest is private.
     */
    uint32_t debugMode;
    RipostePage page;
    RIPOSTE_OWN(Shown) * shown;
    void *scratch;
    size_t shown_room, scratch_room, frames;
} RIPOSTE_TYPE(Recorder);

#include "recorder_parts.h"
#include "recorder_soft.h"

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
    free(recorder->scratch);
    free(recorder);
    return is_whole ? 1 : 0;
}

/** Adds a frame of the world's enabled colliders, soft bodies and debug lines, with the marks since the last.
 * `time` is in seconds, and should rise from frame to frame. Call it outside callbacks. */
static inline void RIPOSTE_FN(Recorder_Frame)(RIPOSTE_TYPE(Recorder) * recorder,
                                              const RIPOSTE_TYPE(World) * world, double time) {
    if (!recorder)
        return;
    RipostePage *page = &recorder->page;
    RIPOSTE_OWN(write_debug_lines)(recorder, world);
    RIPOSTE_OWN(write_soft_bodies)(recorder, world);
    RIPOSTE_OWN(note_colliders)(recorder, world);
    riposte_page_call(page, "frame");
    riposte_page_begin_floats(page);
    riposte_page_float(page, time);
    riposte_page_end_floats(page);
    RIPOSTE_OWN(write_changes)(recorder);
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

/** Marks a line from `a` to `b`. */
static inline void RIPOSTE_FN(Recorder_Line)(RIPOSTE_TYPE(Recorder) * recorder, RIPOSTE_TYPE(Vector) a,
                                             RIPOSTE_TYPE(Vector) b, uint32_t color) {
    RIPOSTE_TYPE(Vector) ends[2] = {a, b};
    RIPOSTE_OWN(mark)(recorder, "line", color, ends, 2);
}

/** Marks a point with a dot. */
static inline void RIPOSTE_FN(Recorder_Point)(RIPOSTE_TYPE(Recorder) * recorder, RIPOSTE_TYPE(Vector) point,
                                              uint32_t color) {
    RIPOSTE_OWN(mark)(recorder, "dot", color, &point, 1);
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
