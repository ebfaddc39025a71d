/* What the tests of tearing, cutting and plasticity share. */
#ifndef SOFT_TEAR_STAGE_H
#define SOFT_TEAR_STAGE_H

#include "soft_stage.h"

typedef Rx(SoftBodyTearEvent) Tear;

typedef struct List {
    uint32_t at[4096];
    size_t count;
} List;

/* Reads one of the lists of indices that a body or an event has. */
#define READ_LIST(list, getter, ...)                                                                         \
    List list;                                                                                               \
    list.count = rx(getter)(__VA_ARGS__, list.at, COUNT(list.at))

#define CHECK_LIST(getter, owner, ...)                                                                       \
    do {                                                                                                     \
        const uint32_t wanted_[] = {__VA_ARGS__};                                                            \
        READ_LIST(listed_, getter, owner);                                                                   \
        CHECK_NEAR(listed_.count, COUNT(wanted_), 0);                                                        \
        for (size_t i_ = 0; i_ < listed_.count; i_++)                                                        \
            if (listed_.at[i_] != wanted_[i_])                                                               \
                FAIL("%s[%u] is %u, not %u", #getter, (unsigned)i_, listed_.at[i_], wanted_[i_]);            \
    } while (0)

/* Its springs are off, so that its particles stay where they are put. */
static inline SoftDesc inert(SoftDesc desc) {
    desc.material.edgeSoftness = desc.material.bendSoftness = desc.material.volumeSoftness = spring(0, 1);
    desc.material.youngModulus = (Real)1e-6;
    desc.collisionEnabled = 0;
    return desc;
}

/* Particle i is at x = i and weighs 1 kg. */
static inline SoftDesc unit_rope(size_t particles) {
    return rx(RopeSoftBodyDesc)(ZERO, vec((double)particles - 1, 0, 0), particles);
}

/* Of unit cubes, from the origin along X, and `width` particles across. */
static inline SoftDesc unit_bar(size_t length, size_t width) {
    Vector half = vec(((double)length - 1) / 2, ((double)width - 1) / 2, ((double)width - 1) / 2);
    return block(half, half, length, width, width, 1e4);
}

static inline Tear *tear_edge(Soft soft, uint32_t edge) {
    return rx(SoftBody_Tear)(soft, &edge, 1, NULL, 0);
}

/* With a blade in the plane at `x`, which reaches from far below up to about `top`. */
static inline Tear *cut_up_to(Soft soft, double x, double top) {
    Vector blade[] = {vec(x, top, -50), vec(x, -100, 0), vec(x, top, 50)};
    return rx(CutSoftBody)(soft, blade);
}

static inline Tear *cut_at(Soft soft, double x) {
    return cut_up_to(soft, x, 50);
}

static inline Soft piece_of(const Tear *tear, size_t index) {
    Soft pieces[64];
    CHECK(index < rx(SoftBodyTearEvent_Bodies)(tear, pieces, COUNT(pieces)));
    return pieces[index];
}

/* Frees the event. 0 for NULL. */
static inline size_t pieces_after(Tear *tear) {
    size_t count = tear ? rx(SoftBodyTearEvent_PieceCount)(tear) : 0;
    rx(FreeSoftBodyTearEvent)(tear);
    return count;
}

static inline uint32_t edge_between(Soft soft, uint32_t a, uint32_t b) {
    READ_LIST(edges, SoftBody_Edges, soft);
    for (uint32_t i = 0; i < edges.count; i += 2)
        if ((edges.at[i] == a && edges.at[i + 1] == b) || (edges.at[i] == b && edges.at[i + 1] == a))
            return i / 2;
    return UINT32_MAX;
}

/* Over all the soft bodies of a world. */
static inline double total(World *world, Real(RAPIER_CALL *of)(Soft)) {
    Soft bodies[512];
    double sum = 0;
    for (size_t i = rx(SoftBodyHandles)(world, bodies, COUNT(bodies)); i-- > 0;)
        sum += of(bodies[i]);
    return sum;
}

/* Multiplies the particles' coordinates. */
static inline void deform(Soft soft, double x, double y) {
    for (size_t i = 0; i < size_of(soft); i++) {
        Point place = particle(soft, i);
        move_particle(soft, i, (Point){place.x * x, place.y * y, place.z});
    }
}

/* Loading a snapshot checks every index and cross-link. */
static inline void check_consistent(World *world) {
    Rx(Bytes) *bytes = rx(SerializeWorld)(world);
    Rx(ByteView) view = rx(Bytes_Data)(bytes);
    rx(FreeWorld)(rx(DeserializeWorld)(view.data, view.count));
    rx(FreeBytes)(bytes);
}

#endif
