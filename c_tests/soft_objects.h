/* What the tests of particles, clusters and meshes share. */
#ifndef SOFT_OBJECTS_H
#define SOFT_OBJECTS_H

#include "stage.h"

#define soft(name) rx(SoftBody_##name)
#define INVALID RX(INVALID_ARGUMENT)
#define STALE RX(INVALID_HANDLE)

/* The block has three particles along each axis. */
#define BLOCK_LEN (DIM == 2 ? 9 : 27)
#define LAYER_LEN (BLOCK_LEN / 3)

typedef Rx(SoftBodyDesc) SoftDesc;
typedef Rx(SoftBodyHandle) Soft;

/* An elastic unit square or cube. Its first LAYER_LEN particles are its face towards -X. */
static inline SoftDesc block(double x, double y) {
#if DIM == 2
    SoftDesc desc = r2GridSoftBodyDesc(vec(x, y, 0), vec(0.5, 0.5, 0.5), 3, 3);
#else
    SoftDesc desc = r3CuboidSoftBodyDesc(vec(x, y, 0), vec(0.5, 0.5, 0.5), 3, 3, 3);
#endif
    desc.cellModel = RX(SOFT_CELL_COROTATIONAL);
    desc.particleRadius = (Rx(OptionalReal)){1, (Real)0.05};
    return desc;
}

static inline Soft add_soft(World *world, SoftDesc desc) {
    return rx(InsertSoftBody)(world, &desc);
}

/* Particles of 2 kg at x = 0, 1, 2 and 3, which nothing joins. */
static inline Soft add_dust(World *world) {
    Vector places[] = {vec(0, 0, 0), vec(1, 0, 0), vec(2, 0, 0), vec(3, 0, 0)};
    SoftDesc desc = rx(DefaultSoftBodyDesc)();
    desc.positions = (Rx(VectorView)){places, COUNT(places)};
    desc.particleMass = 2;
    return add_soft(world, desc);
}

/* Of `count` particles from `first` on. */
static inline uint32_t add_cluster(Soft body, uint32_t first, uint32_t count) {
    uint32_t particles[BLOCK_LEN];
    for (uint32_t i = 0; i < count; i++)
        particles[i] = first + i;
    return soft(AddCluster)(body, particles, count);
}

static inline Collider mesh_of(Soft body) {
    Collider collider;
    CHECK(soft(MeshColliders)(body, &collider, 1) == 1);
    return collider;
}

static inline Pose turned(double x, double y, double angle) {
    Pose pose = at(x, y, 0);
    pose.rotation = rotation_z(angle);
    return pose;
}

static inline Vector transformed(Pose pose, Vector point) {
    return rx(VectorAdd)(pose.translation, rx(RotationTransformVector)(pose.rotation, point));
}

/* Teleports every particle, and has proxies and queries follow. */
static inline void transform_all(Soft body, Pose pose) {
    for (size_t i = 0; i < soft(NumParticles)(body); i++)
        soft(SetParticlePosition)(body, i, transformed(pose, soft(ParticlePosition)(body, i)));
    rx(DetectCollisions)(body.world, NULL, NULL);
}

static inline void fall_asleep(Soft body) {
    run_until_asleep(soft(RootBody)(body), NULL, NULL);
    CHECK(soft(IsSleeping)(body));
}

#endif
