/* How the recorder puts shapes, lines and marks on the page, in one dimension. */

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

static inline void RIPOSTE_OWN(numbers_of)(RIPOSTE_TYPE(Pose) pose, double *numbers) {
#if RIPOSTE_DIMENSION == 2
    const double all[7] = {pose.translation.x,
                           pose.translation.y,
                           0,
                           0,
                           0,
                           r2Sin(pose.rotation.angle / 2),
                           r2Cos(pose.rotation.angle / 2)};
#else
    const double all[7] = {pose.translation.x, pose.translation.y, pose.translation.z, pose.rotation.x,
                           pose.rotation.y,    pose.rotation.z,    pose.rotation.w};
#endif
    memcpy(numbers, all, sizeof all);
}

static inline void RIPOSTE_OWN(write_pose)(RipostePage *page, RIPOSTE_TYPE(Pose) pose) {
    double numbers[7];
    RIPOSTE_OWN(numbers_of)(pose, numbers);
    for (int i = 0; i < 7; i++)
        riposte_page_float(page, numbers[i]);
}

static inline void RIPOSTE_OWN(write_points)(RipostePage *page, const RIPOSTE_TYPE(Vector) * points,
                                             size_t count) {
    riposte_page_begin_bits(page);
    for (size_t i = 0; i < count; i++)
        RIPOSTE_OWN(write_vector)(page, points[i]);
    riposte_page_end_bits(page);
}

static inline void RIPOSTE_OWN(begin_mark)(RIPOSTE_TYPE(Recorder) * recorder, const char *kind,
                                           uint32_t color) {
    riposte_page_call(&recorder->page, kind);
    riposte_page_integer(&recorder->page, color);
}

/* The number of the shape's mesh, which is written unless the page has one like it. */
static inline size_t RIPOSTE_OWN(mesh_of)(RipostePage *page, const RIPOSTE_TYPE(SharedShape) * shape) {
    RIPOSTE_TYPE(ShapeMesh) *mesh =
        RIPOSTE_FN(SharedShape_TessellateWithBorder)(shape, RIPOSTE_DIMENSION == 2 ? 32 : 16);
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

static inline uint32_t RIPOSTE_OWN(contact_lines)(void) {
    return RIPOSTE_CONST(DEBUG_CONTACTS) | RIPOSTE_CONST(DEBUG_SOLVER_CONTACTS) |
           RIPOSTE_CONST(DEBUG_SOFT_VOLUME_CONTACTS);
}

/* `kind` names the page's switch for them. */
static inline void RIPOSTE_OWN(write_debug_lines)(RIPOSTE_TYPE(Recorder) * recorder,
                                                  const RIPOSTE_TYPE(World) * world, const char *kind,
                                                  uint32_t mode) {
    RipostePage *page = &recorder->page;
    size_t count = RIPOSTE_FN(DebugRender)(world, mode, NULL, 0);
    RIPOSTE_TYPE(DebugLine) *lines =
        (RIPOSTE_TYPE(DebugLine) *)RIPOSTE_OWN(room)(recorder, count * sizeof *lines);
    count = lines ? RIPOSTE_FN(DebugRender)(world, mode, lines, count) : 0;
    riposte_page_call(page, "debug");
    riposte_page_text(page, kind);
    riposte_page_begin_bits(page);
    for (size_t i = 0; i < count; i++) {
        RIPOSTE_OWN(write_vector)(page, lines[i].a);
        RIPOSTE_OWN(write_vector)(page, lines[i].b);
        for (int part = 0; part < 3; part++)
            riposte_page_float(page, lines[i].color[part]);
    }
    riposte_page_end_bits(page);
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
    riposte_page_begin_bits(page);
    RIPOSTE_OWN(write_pose)(page, frame);
    RIPOSTE_OWN(write_vector)(page, region->a);
    RIPOSTE_OWN(write_vector)(page, region->b);
    riposte_page_float(page, region->extent);
    for (size_t i = 0; region->kind == RIPOSTE_CONST(REGION_FRUSTUM) && i < region->planes.count; i++) {
        RIPOSTE_OWN(write_vector)(page, region->planes.data[i].normal);
        riposte_page_float(page, region->planes.data[i].offset);
    }
    riposte_page_end_bits(page);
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
