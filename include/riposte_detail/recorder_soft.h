/* How the recorder puts soft bodies on the page, in one dimension. */

/* The number of the list of elements, which is written unless the page has one like it. */
static inline size_t RIPOSTE_OWN(elements_of)(RipostePage *page, const uint32_t *indices, size_t count,
                                              size_t arity) {
    size_t known = page->mesh_count;
    size_t number =
        riposte_page_find_mesh(page, riposte_page_hash(~(uint64_t)arity, indices, count * sizeof *indices));
    if (number == known) {
        riposte_page_call(page, "elements");
        riposte_page_integer(page, arity);
        riposte_page_begin_bits(page);
        for (size_t i = 0; i < count; i++)
            riposte_page_float(page, indices[i]);
        riposte_page_end_bits(page);
        riposte_page_end_call(page);
    }
    return number;
}

/* With `as_cells`, the body's cells stand in for the mesh. */
static inline void RIPOSTE_OWN(write_soft_mesh)(RIPOSTE_TYPE(Recorder) * recorder,
                                                RIPOSTE_TYPE(SoftBodyHandle) body,
                                                const RIPOSTE_TYPE(SoftMeshInfo) * mesh, int as_cells) {
    RipostePage *page = &recorder->page;
    size_t vertex_count = as_cells ? RIPOSTE_FN(SoftBody_NumParticles)(body)
                                   : RIPOSTE_FN(SoftBody_MeshVerticesById)(body, mesh->id, NULL, 0);
    size_t index_count = as_cells ? RIPOSTE_FN(SoftBody_Cells)(body, NULL, 0)
                                  : RIPOSTE_FN(SoftBody_MeshIndicesById)(body, mesh->id, NULL, 0);
    RIPOSTE_TYPE(Vector) *vertices = (RIPOSTE_TYPE(Vector) *)RIPOSTE_OWN(room)(
        recorder, vertex_count * sizeof *vertices + index_count * sizeof(uint32_t));
    if (!vertices || !index_count)
        return;
    uint32_t *indices = (uint32_t *)(void *)(vertices + vertex_count);
    if (as_cells) {
        RIPOSTE_FN(SoftBody_ParticlePositions)(body, vertices, vertex_count);
        RIPOSTE_FN(SoftBody_Cells)(body, indices, index_count);
    } else {
        RIPOSTE_FN(SoftBody_MeshVerticesById)(body, mesh->id, vertices, vertex_count);
        RIPOSTE_FN(SoftBody_MeshIndicesById)(body, mesh->id, indices, index_count);
    }
    size_t elements = RIPOSTE_OWN(elements_of)(page, indices, index_count, as_cells ? 3 : mesh->arity);
    riposte_page_call(page, "soft");
    riposte_page_integer(page, elements);
    riposte_page_integer(page, RIPOSTE_FN(SoftBody_RootBody)(body).index);
    riposte_page_integer(page, mesh->collider.index);
    RIPOSTE_OWN(write_points)(page, vertices, vertex_count);
    riposte_page_end_call(page);
}

/* A skin hides the boundary that it stands for. In 2D a boundary is filled with its cells. */
static inline void RIPOSTE_OWN(write_soft_body)(RIPOSTE_TYPE(Recorder) * recorder,
                                                RIPOSTE_TYPE(SoftBodyHandle) body) {
    size_t room = 0, count = RIPOSTE_FN(SoftBody_Meshes)(body, NULL, 0);
    RIPOSTE_TYPE(SoftMeshInfo) *meshes =
        (RIPOSTE_TYPE(SoftMeshInfo) *)riposte_page_grow(&recorder->page, NULL, &room, count, sizeof *meshes);
    count = meshes ? RIPOSTE_FN(SoftBody_Meshes)(body, meshes, count) : 0;
    int has_skin = count && meshes[0].is_skinned && !meshes[0].collider.world;
    for (size_t i = 0; i < count; i++) {
        int is_boundary =
            !meshes[i].is_skinned && meshes[i].id.cluster == 0 && meshes[i].id.mesh == (uint32_t)has_skin;
        int as_cells = RIPOSTE_DIMENSION == 2 && is_boundary && RIPOSTE_FN(SoftBody_Cells)(body, NULL, 0);
        int is_disabled = meshes[i].collider.world && !RIPOSTE_FN(Collider_IsEnabled)(meshes[i].collider);
        if (!is_disabled && !(is_boundary && has_skin))
            RIPOSTE_OWN(write_soft_mesh)(recorder, body, &meshes[i], as_cells);
    }
    free(meshes);
}

static inline void RIPOSTE_OWN(write_soft_bodies)(RIPOSTE_TYPE(Recorder) * recorder,
                                                  const RIPOSTE_TYPE(World) * world) {
    size_t room = 0, count = RIPOSTE_FN(SoftBodyCount)(world);
    RIPOSTE_TYPE(SoftBodyHandle) *bodies = (RIPOSTE_TYPE(SoftBodyHandle) *)riposte_page_grow(
        &recorder->page, NULL, &room, count, sizeof *bodies);
    count = bodies ? RIPOSTE_FN(SoftBodyHandles)(world, bodies, count) : 0;
    for (size_t i = 0; i < count; i++)
        if (RIPOSTE_FN(SoftBody_IsEnabled)(bodies[i]))
            RIPOSTE_OWN(write_soft_body)(recorder, bodies[i]);
    free(bodies);
}
