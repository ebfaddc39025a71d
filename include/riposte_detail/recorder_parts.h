/* How the recorder reads a world and puts it on the page, in one dimension. */

/* NULL if memory has run out. */
static inline void *RIPOSTE_OWN(room)(RIPOSTE_TYPE(Recorder) * recorder, size_t bytes) {
    return recorder->scratch =
               riposte_page_grow(&recorder->page, recorder->scratch, &recorder->scratch_room, bytes + 1, 1);
}

static inline void RIPOSTE_OWN(write_vector)(RipostePage *page, RIPOSTE_TYPE(Vector) vector) {
    riposte_page_float(page, vector.x);
    riposte_page_float(page, vector.y);
#if RIPOSTE_DIMENSION == 2
    riposte_page_float(page, 0);
#else
    riposte_page_float(page, vector.z);
#endif
}

static inline void RIPOSTE_OWN(write_pose)(RipostePage *page, RIPOSTE_TYPE(Pose) pose) {
#if RIPOSTE_DIMENSION == 2
    double turn[4] = {0, 0, r2Sin(pose.rotation.angle / 2), r2Cos(pose.rotation.angle / 2)};
#else
    double turn[4] = {pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w};
#endif
    RIPOSTE_OWN(write_vector)(page, pose.translation);
    for (int i = 0; i < 4; i++)
        riposte_page_float(page, turn[i]);
}

static inline void RIPOSTE_OWN(write_points)(RipostePage *page, const RIPOSTE_TYPE(Vector) * points,
                                             size_t count) {
    riposte_page_begin_floats(page);
    for (size_t i = 0; i < count; i++)
        RIPOSTE_OWN(write_vector)(page, points[i]);
    riposte_page_end_floats(page);
}

static inline void RIPOSTE_OWN(begin_mark)(RIPOSTE_TYPE(Recorder) * recorder, const char *kind,
                                           uint32_t color) {
    riposte_page_call(&recorder->page, kind);
    riposte_page_integer(&recorder->page, color);
}

static inline void RIPOSTE_OWN(mark)(RIPOSTE_TYPE(Recorder) * recorder, const char *kind, uint32_t color,
                                     const RIPOSTE_TYPE(Vector) * points, size_t count) {
    if (!recorder)
        return;
    RIPOSTE_OWN(begin_mark)(recorder, kind, color);
    RIPOSTE_OWN(write_points)(&recorder->page, points, count);
    riposte_page_end_call(&recorder->page);
}

/* The number of the shape's mesh, which is written unless the page has one like it. */
static inline size_t RIPOSTE_OWN(mesh_of)(RipostePage *page, const RIPOSTE_TYPE(SharedShape) * shape) {
    RIPOSTE_TYPE(ShapeMesh) *mesh =
        RIPOSTE_FN(SharedShape_Tessellate)(shape, RIPOSTE_DIMENSION == 2 ? 32 : 12);
    size_t corners = RIPOSTE_FN(ShapeMesh_Triangles)(mesh, NULL, 0),
           ends = RIPOSTE_FN(ShapeMesh_Lines)(mesh, NULL, 0);
    size_t room = 0, known = page->mesh_count, number = 0;
    RIPOSTE_TYPE(Vector) *points =
        (RIPOSTE_TYPE(Vector) *)riposte_page_grow(page, NULL, &room, corners + ends + 1, sizeof *points);
    if (points) {
        RIPOSTE_FN(ShapeMesh_Triangles)(mesh, points, corners);
        RIPOSTE_FN(ShapeMesh_Lines)(mesh, points + corners, ends);
        number = riposte_page_find_mesh(
            page, riposte_page_hash(corners + 1, points, (corners + ends) * sizeof *points));
    }
    if (points && number == known) {
        riposte_page_call(page, "mesh");
        RIPOSTE_OWN(write_points)(page, points, corners);
        RIPOSTE_OWN(write_points)(page, points + corners, ends);
        riposte_page_end_call(page);
    }
    free(points);
    RIPOSTE_FN(FreeShapeMesh)(mesh);
    return number;
}

/* Dynamic, sleeping, kinematic, fixed or a sensor. */
static inline int RIPOSTE_OWN(kind_of)(RIPOSTE_TYPE(ColliderHandle) collider) {
    RIPOSTE_TYPE(RigidBodyHandle) body = RIPOSTE_FN(Collider_Parent)(collider);
    if (RIPOSTE_FN(Collider_IsSensor)(collider))
        return 4;
    if (!body.world || RIPOSTE_FN(RigidBody_IsFixed)(body))
        return 3;
    return RIPOSTE_FN(RigidBody_IsKinematic)(body) ? 2 : (int)RIPOSTE_FN(RigidBody_IsSleeping)(body);
}

/* Gives each enabled rigid collider the present frame's number, and marks those that have changed. */
static inline void RIPOSTE_OWN(note_colliders)(RIPOSTE_TYPE(Recorder) * recorder,
                                               const RIPOSTE_TYPE(World) * world) {
    size_t count = RIPOSTE_FN(ColliderCount)(world);
    RIPOSTE_TYPE(ColliderHandle) *handles =
        (RIPOSTE_TYPE(ColliderHandle) *)RIPOSTE_OWN(room)(recorder, count * sizeof *handles);
    count = handles ? RIPOSTE_FN(ColliderHandles)(world, handles, count) : 0;
    recorder->frames++;
    recorder->shown = (RIPOSTE_OWN(Shown) *)riposte_page_grow(
        &recorder->page, recorder->shown, &recorder->shown_room,
        count ? handles[count - 1].index + (size_t)1 : 0, sizeof *recorder->shown);
    for (size_t i = 0; recorder->shown && i < count; i++) {
        if (!RIPOSTE_FN(Collider_IsEnabled)(handles[i]) || RIPOSTE_FN(Collider_SoftBody)(handles[i]).world)
            continue;
        RIPOSTE_OWN(Shown) *shown = &recorder->shown[handles[i].index];
        size_t identity = RIPOSTE_FN(Collider_ShapeIdentity)(handles[i]);
        RIPOSTE_TYPE(Pose) pose = RIPOSTE_FN(Collider_Position)(handles[i]);
        int kind = RIPOSTE_OWN(kind_of)(handles[i]),
            is_reshaped = !shown->shape || identity != shown->identity;
        if (is_reshaped) {
            RIPOSTE_FN(FreeSharedShape)(shown->shape);
            shown->shape = RIPOSTE_FN(Collider_CloneShape)(handles[i]);
            shown->mesh = RIPOSTE_OWN(mesh_of)(&recorder->page, shown->shape);
        }
        shown->has_changed =
            is_reshaped || kind != shown->kind || memcmp(&pose, &shown->pose, sizeof pose) != 0;
        shown->identity = identity;
        shown->kind = kind;
        shown->pose = pose;
        shown->last_frame = recorder->frames;
    }
}

static inline void RIPOSTE_OWN(write_changes)(RIPOSTE_TYPE(Recorder) * recorder) {
    RipostePage *page = &recorder->page;
    riposte_page_begin_floats(page);
    for (size_t i = 0; i < recorder->shown_room; i++) {
        RIPOSTE_OWN(Shown) *shown = &recorder->shown[i];
        int is_gone = shown->last_frame != recorder->frames;
        if (!shown->shape || !(is_gone || shown->has_changed))
            continue;
        riposte_page_float(page, (double)i);
        riposte_page_float(page, is_gone ? -1 : (double)shown->mesh);
        riposte_page_float(page, shown->kind);
        RIPOSTE_OWN(write_pose)(page, shown->pose);
        if (is_gone) {
            RIPOSTE_FN(FreeSharedShape)(shown->shape);
            shown->shape = NULL;
        }
    }
    riposte_page_end_floats(page);
}

static inline void RIPOSTE_OWN(write_debug_lines)(RIPOSTE_TYPE(Recorder) * recorder,
                                                  const RIPOSTE_TYPE(World) * world) {
    RipostePage *page = &recorder->page;
    size_t count = RIPOSTE_FN(DebugRender)(world, recorder->debugMode, NULL, 0);
    RIPOSTE_TYPE(DebugLine) *lines =
        (RIPOSTE_TYPE(DebugLine) *)RIPOSTE_OWN(room)(recorder, count * sizeof *lines);
    count = lines ? RIPOSTE_FN(DebugRender)(world, recorder->debugMode, lines, count) : 0;
    riposte_page_call(page, "debug");
    riposte_page_begin_floats(page);
    for (size_t i = 0; i < count; i++) {
        RIPOSTE_OWN(write_vector)(page, lines[i].a);
        RIPOSTE_OWN(write_vector)(page, lines[i].b);
        for (int part = 0; part < 3; part++)
            riposte_page_float(page, lines[i].color[part]);
    }
    riposte_page_end_floats(page);
    riposte_page_end_call(page);
}

static inline void RIPOSTE_OWN(write_region)(RIPOSTE_TYPE(Recorder) * recorder,
                                             const RIPOSTE_TYPE(Region) * region, uint32_t color) {
    /* By kind. */
    static const char *const calls[] = {"box", "ball", "ray", "outline", "frustum"};
    RipostePage *page = &recorder->page;
    RIPOSTE_TYPE(Pose) frame = RIPOSTE_FN(DefaultColliderDesc)().position;
    if (region->kind > RIPOSTE_CONST(REGION_FRUSTUM) ||
        (region->anchor.world && !RIPOSTE_FN(RigidBody_Contains)(region->anchor)))
        return;
    if (region->anchor.world)
        frame.translation = RIPOSTE_FN(RigidBody_Translation)(region->anchor);
    if (region->anchor.world && region->anchorRotates)
        frame.rotation = RIPOSTE_FN(RigidBody_Rotation)(region->anchor);
    int is_shape = region->kind == RIPOSTE_CONST(REGION_SHAPE);
    size_t mesh = is_shape ? RIPOSTE_OWN(mesh_of)(page, region->shape) : 0;
    if (is_shape)
        frame = RIPOSTE_FN(Pose)(RIPOSTE_FN(PoseTransformPoint)(frame, region->pose.translation),
                                 RIPOSTE_FN(RotationMul)(frame.rotation, region->pose.rotation));
    RIPOSTE_OWN(begin_mark)(recorder, calls[region->kind], color);
    riposte_page_begin_floats(page);
    RIPOSTE_OWN(write_pose)(page, frame);
    RIPOSTE_OWN(write_vector)(page, region->a);
    RIPOSTE_OWN(write_vector)(page, region->b);
    riposte_page_float(page, region->extent);
    for (size_t i = 0; region->kind == RIPOSTE_CONST(REGION_FRUSTUM) && i < region->planes.count; i++) {
        RIPOSTE_OWN(write_vector)(page, region->planes.data[i].normal);
        riposte_page_float(page, region->planes.data[i].offset);
    }
    riposte_page_end_floats(page);
    riposte_page_integer(page, mesh);
    riposte_page_end_call(page);
}

/* The colliders that an observer has as members, or that its members have. They last until the next use of
 * room. */
static inline size_t RIPOSTE_OWN(list_members)(RIPOSTE_TYPE(Recorder) * recorder,
                                               RIPOSTE_TYPE(ObserverHandle) observer, uint32_t flags,
                                               RIPOSTE_TYPE(ColliderHandle) * *colliders) {
    size_t most = RIPOSTE_FN(ColliderCount)(observer.world), count = 0;
    *colliders = (RIPOSTE_TYPE(ColliderHandle) *)RIPOSTE_OWN(room)(
        recorder, most * (sizeof **colliders + sizeof(RIPOSTE_TYPE(RigidBodyHandle))));
    if (!*colliders)
        return 0;
    if (!(flags & RIPOSTE_CONST(OBSERVE_BODIES)))
        return RIPOSTE_FN(Observer_Colliders)(observer, *colliders, most);
    RIPOSTE_TYPE(RigidBodyHandle) *bodies = (RIPOSTE_TYPE(RigidBodyHandle) *)(void *)(*colliders + most);
    for (size_t i = RIPOSTE_FN(Observer_RigidBodies)(observer, bodies, most); i--;)
        count += RIPOSTE_FN(RigidBody_Colliders)(bodies[i], *colliders + count, most - count);
    return count;
}
