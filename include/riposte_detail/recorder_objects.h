/* How the recorder puts bodies, colliders and contacts on the page, in one dimension. Each is written only
 * when it changes. */

static inline int RIPOSTE_OWN(state_of)(RIPOSTE_TYPE(RigidBodyHandle) body,
                                        const RIPOSTE_TYPE(RigidBodyState) * state) {
    if (!state->enabled)
        return RIPOSTE_DISABLED;
    if (RIPOSTE_FN(RigidBody_IsDynamic)(body))
        return state->sleeping ? RIPOSTE_ASLEEP : RIPOSTE_AWAKE;
    return RIPOSTE_FN(RigidBody_IsFixed)(body) ? RIPOSTE_FIXED : RIPOSTE_KINEMATIC;
}

/* Fills a body's channels, and tells the page if it is new or has new user data. Returns its kinetic energy.
 */
static inline double RIPOSTE_OWN(read_body)(RIPOSTE_TYPE(Recorder) * recorder,
                                            RIPOSTE_TYPE(RigidBodyHandle) body, int64_t *values) {
    RiposteShownBody *shown = &recorder->bodies[body.index];
    RIPOSTE_TYPE(RigidBodyState) state;
    if (RIPOSTE_FN(RigidBodyReadStates)(body.world, &body, 1, &state, 1) != 1)
        return 0;
#if RIPOSTE_DIMENSION == 2
    const double motion[6] = {state.linvel.x, state.linvel.y, 0, 0, 0, state.angvel};
#else
    const double motion[6] = {state.linvel.x, state.linvel.y, state.linvel.z,
                              state.angvel.x, state.angvel.y, state.angvel.z};
#endif
    RIPOSTE_OWN(numbers_of)(state.position, shown->pose);
    for (int i = 0; i < RIPOSTE_STATE_CHANNEL; i++)
        values[i] = riposte_quantize(i < 7 ? shown->pose[i] : motion[i - 7],
                                     recorder->quanta[i < 7 ? i >= 3 : 2 + (i >= 10)]);
    values[RIPOSTE_STATE_CHANNEL] = RIPOSTE_OWN(state_of)(body, &state);
    const uint64_t user_data[2] = {state.userData.low, state.userData.high};
    if (shown->generation != body.generation || memcmp(user_data, shown->user_data, sizeof user_data) != 0) {
        shown->generation = body.generation;
        memcpy(shown->user_data, user_data, sizeof user_data);
        riposte_page_call(&recorder->page, "body");
        riposte_page_integer(&recorder->page, body.index);
        riposte_page_identity(&recorder->page, body.generation, user_data);
        riposte_page_end_call(&recorder->page);
    }
    /* A soft body counts once, by its motion as a whole. */
    RIPOSTE_TYPE(SoftBodyHandle) soft = RIPOSTE_FN(RigidBody_SoftBody)(body);
    int is_counted = !soft.world || RIPOSTE_FN(SoftBody_RootBody)(soft).index == body.index;
    return values[RIPOSTE_STATE_CHANNEL] == RIPOSTE_AWAKE && is_counted
               ? RIPOSTE_FN(RigidBody_KineticEnergy)(body)
               : 0;
}

/* Returns their kinetic energy. */
static inline double RIPOSTE_OWN(write_bodies)(RIPOSTE_TYPE(Recorder) * recorder,
                                               const RIPOSTE_TYPE(World) * world) {
    RipostePage *page = &recorder->page;
    size_t count = RIPOSTE_FN(RigidBodyCount)(world), row = RIPOSTE_CHANNELS * sizeof(int64_t), next = 0;
    int64_t *values =
        (int64_t *)RIPOSTE_OWN(room)(recorder, count * (row + sizeof(RIPOSTE_TYPE(RigidBodyHandle))));
    if (!values)
        return 0;
    RIPOSTE_TYPE(RigidBodyHandle) *handles =
        (RIPOSTE_TYPE(RigidBodyHandle) *)(void *)(values + count * RIPOSTE_CHANNELS);
    count = RIPOSTE_FN(RigidBodyHandles)(world, handles, count);
    recorder->bodies = (RiposteShownBody *)riposte_page_grow(page, recorder->bodies, &recorder->body_room,
                                                             count ? handles[count - 1].index + (size_t)1 : 0,
                                                             sizeof *recorder->bodies);
    double energy = 0;
    for (size_t i = 0; recorder->bodies && i < count; i++)
        energy += RIPOSTE_OWN(read_body)(recorder, handles[i], values + i * RIPOSTE_CHANNELS);
    riposte_page_call(page, "motion");
    riposte_page_begin_bits(page);
    for (size_t index = 0, i = 0; index < recorder->body_room; index++) {
        int64_t gone[RIPOSTE_CHANNELS] = {0};
        int is_there = i < count && handles[i].index == index;
        riposte_page_body(page, &recorder->bodies[index], is_there ? values + i++ * RIPOSTE_CHANNELS : gone,
                          index, &next);
    }
    riposte_page_natural(page, 0, 1);
    riposte_page_end_bits(page);
    riposte_page_end_call(page);
    return energy;
}

/* Its pose is in its parent's frame, so that it seldom changes. A soft body's collider has no mesh of its
 * own. */
static inline void RIPOSTE_OWN(write_collider)(RIPOSTE_TYPE(Recorder) * recorder,
                                               RIPOSTE_TYPE(ColliderHandle) collider) {
    RipostePage *page = &recorder->page;
    RIPOSTE_OWN(Shown) *shown = &recorder->shown[collider.index];
    RIPOSTE_TYPE(RigidBodyHandle) body = RIPOSTE_FN(Collider_Parent)(collider);
    RIPOSTE_TYPE(UserData) data = RIPOSTE_FN(Collider_UserData)(collider);
    int is_soft = RIPOSTE_FN(Collider_SoftBody)(collider).world != NULL,
        has_parent = body.world && body.index < recorder->body_room;
    const uint64_t traits[] = {data.low,
                               data.high,
                               collider.generation,
                               has_parent ? body.index + (uint64_t)1 : 0,
                               RIPOSTE_FN(Collider_IsSensor)(collider),
                               is_soft ? 0 : RIPOSTE_FN(Collider_ShapeIdentity)(collider)};
    double pose[7], world_pose[7];
    RIPOSTE_OWN(numbers_of)(RIPOSTE_FN(Collider_Position)(collider), world_pose);
    memcpy(pose, world_pose, sizeof pose);
    if (has_parent)
        riposte_relative_pose(recorder->bodies[body.index].pose, world_pose, pose);
    int has_changed = !shown->last_frame || memcmp(traits, shown->traits, sizeof traits) != 0;
    for (int i = 0; i < 7; i++)
        has_changed |= fabs(pose[i] - shown->pose[i]) > recorder->quanta[i >= 3] / 2;
    if (!shown->last_frame || traits[5] != shown->traits[5]) {
        RIPOSTE_FN(FreeSharedShape)(shown->shape);
        shown->shape = is_soft ? NULL : RIPOSTE_FN(Collider_CloneShape)(collider);
        shown->mesh = is_soft ? 0 : RIPOSTE_OWN(mesh_of)(page, shown->shape) + 1;
    }
    shown->last_frame = recorder->frames;
    if (!has_changed)
        return;
    memcpy(shown->traits, traits, sizeof traits);
    memcpy(shown->pose, pose, sizeof pose);
    riposte_page_call(page, "collider");
    riposte_page_integer(page, collider.index);
    riposte_page_identity(page, collider.generation, traits);
    riposte_page_integer(page, (size_t)traits[3]);
    riposte_page_integer(page, shown->mesh);
    riposte_page_integer(page, (size_t)traits[4]);
    if (fabs(pose[0]) + fabs(pose[1]) + fabs(pose[2]) + fabs(pose[3]) + fabs(pose[4]) + fabs(pose[5]) > 1e-12)
        riposte_page_floats(page, pose, 7);
    riposte_page_end_call(page);
}

/* Call after the bodies. */
static inline void RIPOSTE_OWN(write_colliders)(RIPOSTE_TYPE(Recorder) * recorder,
                                                const RIPOSTE_TYPE(World) * world) {
    size_t count = RIPOSTE_FN(ColliderCount)(world);
    RIPOSTE_TYPE(ColliderHandle) *handles =
        (RIPOSTE_TYPE(ColliderHandle) *)RIPOSTE_OWN(room)(recorder, count * sizeof *handles);
    count = handles ? RIPOSTE_FN(ColliderHandles)(world, handles, count) : 0;
    recorder->shown = (RIPOSTE_OWN(Shown) *)riposte_page_grow(
        &recorder->page, recorder->shown, &recorder->shown_room,
        count ? handles[count - 1].index + (size_t)1 : 0, sizeof *recorder->shown);
    for (size_t i = 0; recorder->shown && i < count; i++)
        if (RIPOSTE_FN(Collider_IsEnabled)(handles[i]))
            RIPOSTE_OWN(write_collider)(recorder, handles[i]);
    for (size_t i = 0; i < recorder->shown_room; i++) {
        RIPOSTE_OWN(Shown) *shown = &recorder->shown[i];
        if (!shown->last_frame || shown->last_frame == recorder->frames)
            continue;
        RIPOSTE_FN(FreeSharedShape)(shown->shape);
        memset(shown, 0, sizeof *shown);
        riposte_page_call(&recorder->page, "gone");
        riposte_page_integer(&recorder->page, i);
        riposte_page_end_call(&recorder->page);
    }
}

/* Impulses change in every frame, so they are recorded only along with the contacts' lines. */
static inline void RIPOSTE_OWN(write_touches)(RIPOSTE_TYPE(Recorder) * recorder,
                                              const RIPOSTE_TYPE(World) * world) {
    RipostePage *page = &recorder->page;
    size_t count = RIPOSTE_FN(ContactPairs)(world, NULL, 0), room = 0, touching = 0;
    RIPOSTE_TYPE(ContactPair) *pairs =
        (RIPOSTE_TYPE(ContactPair) *)RIPOSTE_OWN(room)(recorder, count * sizeof *pairs);
    RiposteTouch *touches = (RiposteTouch *)riposte_page_grow(page, NULL, &room, count + 1, sizeof *touches);
    count = pairs && touches ? RIPOSTE_FN(ContactPairs)(world, pairs, count) : 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t a = pairs[i].collider1.index, b = pairs[i].collider2.index;
        double impulse =
            recorder->debugMode & RIPOSTE_OWN(contact_lines)() ? pairs[i].total_impulse_magnitude : 0;
        RiposteTouch touch = {a < b ? a : b, a < b ? b : a, riposte_impulse_level(impulse)};
        if (pairs[i].has_any_active_contact)
            touches[touching++] = touch;
    }
    if (touching)
        qsort(touches, touching, sizeof *touches, riposte_compare_touches);
    riposte_page_call(page, "touches");
    riposte_page_touches(page, recorder->touches, recorder->touch_count, touches, touching);
    riposte_page_end_call(page);
    free(recorder->touches);
    recorder->touches = touches;
    recorder->touch_count = touching;
}
