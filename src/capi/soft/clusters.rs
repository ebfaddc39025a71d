//! Clusters: sets of particles that the rest of the world sees as rigid bodies.

use super::body::{edit, list, view};
use crate::capi::handle::RxSoftBodyHandle;
use crate::capi::prelude::*;
use crate::capi::world::RxSpringCoefficients;
use crate::settings::Spring;

c_functions!(
    /// Makes a cluster of these particles, and returns its index, which is never reused. Clusters may overlap, and
    /// stay deformable. Each has a proxy: a rigid body that follows it, and takes joints and colliders on its behalf.
    fn SoftBody_AddCluster(handle: RxSoftBodyHandle, particles: *const u32, count: usize) -> u32 {
        write(handle, |world| {
            // SAFETY: the caller gives this many readable indices.
            world.add_cluster(handle.local(), unsafe { slice("particles", particles, count) }?)
        })
    }

    /// Lists the indices of its clusters, in ascending order. A new body has cluster 0, of all its particles.
    fn SoftBody_Clusters(handle: RxSoftBodyHandle, buffer: *mut u32, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe {
            list(handle, buffer, capacity, |_, body, output| {
                Ok(output.fill(body.live_clusters().map(|(index, _)| index)))
            })
        }
    }

    /// The proxy of its first cluster.
    fn SoftBody_RootBody(handle: RxSoftBodyHandle) -> RxRigidBodyHandle {
        view(handle, |scope, body| Ok(scope.body_handle(Some(body.root()))))
    }

    /// A body of type RX_SOFT_FRAME. After each step it has the centre, mass, inertia and velocities of the cluster's
    /// free particles, and the rotation that best fits their rest shape. If all are pinned it follows those, without mass.
    fn SoftBody_ClusterProxy(handle: RxSoftBodyHandle, cluster: u32) -> RxRigidBodyHandle {
        view(handle, |scope, body| Ok(scope.body_handle(Some(body.cluster(cluster)?.proxy))))
    }

    /// Lists a cluster's particles, in ascending order.
    fn SoftBody_ClusterParticles(
        handle: RxSoftBodyHandle,
        cluster: u32,
        buffer: *mut u32,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe {
            list(handle, buffer, capacity, |_, body, output| {
                Ok(output.fill(body.cluster(cluster)?.particles.iter().copied()))
            })
        }
    }

    /// As rxSoftBody_SetParticlePinned, for each of the cluster's particles.
    fn SoftBody_SetClusterPinned(handle: RxSoftBodyHandle, cluster: u32, value: RxBool) -> RxStatus {
        edit(handle, |body| body.set_cluster_pinned(cluster, value.checked("value")?))
    }

    /// Places the cluster's rest shape with its own centre of mass at this pose, and gives each of its pins that place
    /// as a target.
    fn SoftBody_SetClusterKinematicTarget(handle: RxSoftBodyHandle, cluster: u32, value: RxPose) -> RxStatus {
        edit(handle, |body| body.set_cluster_target(cluster, value.checked("value")?))
    }

    /// Shape matching pulls the cluster's free particles towards its rest shape, with the material's
    /// shapeMatchingSoftness.
    fn SoftBody_SetClusterShapeMatchingEnabled(
        handle: RxSoftBodyHandle,
        cluster: u32,
        value: RxBool,
    ) -> RxStatus {
        edit(handle, |body| body.set_cluster_shape_matching(cluster, value.checked("value")?))
    }

    /// Has shape matching place the rest shape with the whole body's centre of mass at `target`. With NULL it goes back
    /// to the place that fits best.
    fn SoftBody_SetClusterShapeMatchingTarget(
        handle: RxSoftBodyHandle,
        cluster: u32,
        target: *const RxPose,
    ) -> RxStatus {
        edit(handle, |body| {
            // SAFETY: the caller gives NULL or a readable value.
            let target = unsafe { optional("target", target) }?;
            body.set_cluster_shape_target(cluster, target.map(|pose| pose.checked("target")).transpose()?)
        })
    }

    /// Sets a factor on Young's modulus for the cells that lie wholly in the cluster. They keep it if the cluster is
    /// removed. Not negative.
    fn SoftBody_SetClusterStiffnessScale(handle: RxSoftBodyHandle, cluster: u32, value: RxReal) -> RxStatus {
        edit(handle, |body| body.set_cluster_stiffness_scale(cluster, value))
    }

    /// Sets the softness of the structural and bend edges that lie wholly in the cluster, or the material's for NULL.
    /// They keep it if the cluster is removed.
    fn SoftBody_SetClusterEdgeSoftness(
        handle: RxSoftBodyHandle,
        cluster: u32,
        softness: *const RxSpringCoefficients,
    ) -> RxStatus {
        edit(handle, |body| {
            // SAFETY: the caller gives NULL or a readable value.
            let softness = unsafe { optional("softness", softness) }?;
            let spring = |&RxSpringCoefficients { natural_frequency, damping_ratio }| Spring {
                natural_frequency,
                damping_ratio,
            };
            body.set_cluster_edge_softness(cluster, softness.map(spring))
        })
    }

    /// Sets a factor on the load that it takes to tear the edges and cells that lie wholly in the cluster. They keep it
    /// if the cluster is removed. Not negative.
    fn SoftBody_SetClusterTearResistance(handle: RxSoftBodyHandle, cluster: u32, value: RxReal) -> RxStatus {
        edit(handle, |body| body.set_cluster_tear_resistance(cluster, value))
    }
);
