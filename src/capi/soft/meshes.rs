//! The meshes that follow a soft body, and deformable colliders.

use super::body::{list, view};
use crate::arena::NO_SLOT;
use crate::capi::collider::RxColliderDesc;
use crate::capi::handle::RxSoftBodyHandle;
use crate::capi::prelude::*;
use crate::soft::{BindingRule, SoftBody, SoftMesh};

/// Binding: each vertex keeps its barycentric weights in the nearest cell that lies wholly in the cluster.
pub const RX_SOFT_BINDING_SKINNED: u32 = 0;
/// Binding: each vertex follows the particle that is listed for it.
pub const RX_SOFT_BINDING_DIRECT: u32 = 1;
/// Binding: each vertex follows the cluster's nearest particle.
pub const RX_SOFT_BINDING_DIRECT_BY_POSITION: u32 = 2;

/// How a deformable collider follows a cluster. Start from rxDefaultSoftMeshBindingDesc.
#[derive(Clone, Copy)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxSoftMeshBindingDesc {
    /// One of RX_SOFT_BINDING_*.
    pub kind: u32,
    /// For RX_SOFT_BINDING_DIRECT: one of the cluster's particles for each vertex.
    pub particles: RxIndexView,
    /// For RX_SOFT_BINDING_DIRECT_BY_POSITION: how far a vertex may be from its particle.
    pub epsilon: RxReal,
    /// Whether the mesh collides with itself.
    pub selfContacts: RxBool,
}

/// Names one of a soft body's meshes. Neither index is ever reused.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxSoftMeshId {
    pub cluster: u32,
    /// Its index in the cluster.
    pub mesh: u32,
}

/// One of a soft body's meshes.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxSoftMeshInfo {
    pub id: RxSoftMeshId,
    /// The invalid handle if the mesh is only for drawing.
    pub collider: RxColliderHandle,
    /// 2 for segments, 3 for triangles.
    pub arity: usize,
    /// Whether its vertices follow cells rather than particles.
    pub is_skinned: RxBool,
    /// Whether it has a collider.
    pub collision_enabled: RxBool,
}

impl RxSoftMeshBindingDesc {
    /// The rule, and whether the mesh collides with itself.
    ///
    /// # Safety
    /// As `slice`, for `particles`.
    unsafe fn checked(&self) -> Result<(BindingRule<'_>, bool)> {
        // SAFETY: the caller's promise.
        let particles = unsafe { slice("particles", self.particles.data, self.particles.count) }?;
        let epsilon = error::non_negative("epsilon", self.epsilon)?;
        let rules = [BindingRule::Skinned, BindingRule::Direct(particles), BindingRule::ByPosition(epsilon)];
        Ok((choice("kind", self.kind, &rules)?, self.selfContacts.checked("selfContacts")?))
    }
}

fn mesh_by_id(body: &SoftBody, RxSoftMeshId { cluster, mesh }: RxSoftMeshId) -> Result<&SoftMesh> {
    let found = body.cluster(cluster).ok().and_then(|cluster| cluster.meshes.get(mesh as usize)?.as_ref());
    found.ok_or_else(|| {
        let problem = format_args!("(cluster {cluster}, mesh {mesh}) names no mesh of this soft body");
        Error::new(ErrorKind::InvalidHandle, "id", problem)
    })
}

/// `None` for a collider of this world, live or not, that is not one of the body's meshes.
fn find_mesh<'a>(
    scope: Scope,
    body: &'a SoftBody,
    collider: RxColliderHandle,
) -> Result<Option<&'a SoftMesh>> {
    if collider.is_invalid() {
        return Err(Error::invalid("collider", "is the invalid handle: a mesh that has none goes by its id"));
    }
    let handle = collider.within("collider", scope.world)?;
    Ok(body.meshes().find(|mesh| mesh.collider == handle.slot && scope.objects.colliders.contains(handle)))
}

fn mesh_of<'a>(scope: Scope, body: &'a SoftBody, collider: RxColliderHandle) -> Result<&'a SoftMesh> {
    find_mesh(scope, body, collider)?
        .ok_or_else(|| Error::new(ErrorKind::InvalidHandle, "collider", "is not a mesh of this soft body"))
}

fn fill_vertices(body: &SoftBody, mesh: &SoftMesh, output: Output<RxVector>) -> Listed {
    output.fill_counted(mesh.vertices.len(), mesh.positions(&body.particles).map(RxVector::from))
}

fn infos<'a>(scope: Scope<'a>, body: &'a SoftBody) -> impl Iterator<Item = RxSoftMeshInfo> + Clone + 'a {
    body.live_clusters().flat_map(move |(cluster, members)| {
        (0..).zip(&members.meshes).filter_map(move |(index, mesh)| {
            let mesh = mesh.as_ref()?;
            let collides = mesh.collider != NO_SLOT;
            Some(RxSoftMeshInfo {
                id: RxSoftMeshId { cluster, mesh: index },
                collider: if collides { scope.collider_handle(mesh.collider) } else { Default::default() },
                arity: mesh.arity,
                is_skinned: mesh.is_skinned.into(),
                collision_enabled: collides.into(),
            })
        })
    })
}

c_infallible!(
    /// Describes a binding of kind RX_SOFT_BINDING_SKINNED, without self contacts.
    fn DefaultSoftMeshBindingDesc() -> RxSoftMeshBindingDesc {
        RxSoftMeshBindingDesc {
            kind: RX_SOFT_BINDING_SKINNED,
            particles: RxIndexView { data: std::ptr::null(), count: 0 },
            epsilon: 0.0,
            selfContacts: false.into(),
        }
    }
);

c_functions!(
    /// Adds a mesh that collides to the cluster whose proxy is `parent`. The shape is a polyline in 2D and a triangle
    /// mesh in 3D, with the DEFORMABLE flag, and is placed in the proxy's present frame. It is solid if it is closed and
    /// ORIENTED. A contact skin of 0 becomes the particles' radius. Removing the collider removes the mesh.
    fn InsertDeformableCollider(
        collider: *const RxColliderDesc,
        binding: *const RxSoftMeshBindingDesc,
        parent: RxRigidBodyHandle,
    ) -> RxColliderHandle {
        if parent.is_invalid() {
            return Err(Error::new(ErrorKind::InvalidHandle, "parent", "is the invalid handle"));
        }
        write(("parent", parent), |world| {
            // SAFETY: the caller gives readable descriptions.
            let (desc, (rule, has_self_contacts)) = unsafe {
                (
                    required("collider", collider)?.build().map_err(|error| error.within("collider"))?,
                    required("binding", binding)?.checked().map_err(|error| error.within("binding"))?,
                )
            };
            let handle = world.insert_deformable_collider(&desc, rule, has_self_contacts, parent.local())?;
            Ok(RxColliderHandle::new(parent.world, handle))
        })
    }

    /// Lists its meshes, cluster by cluster. Cluster 0 starts with the skin, if there is one, and then has the wire or
    /// the boundary, unless the skin collides.
    fn SoftBody_Meshes(handle: RxSoftBodyHandle, buffer: *mut RxSoftMeshInfo, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe { list(handle, buffer, capacity, |scope, body, output| Ok(output.fill(infos(scope, body)))) }
    }

    /// Lists the colliders of its meshes, in the same order. Their shapes, poses and masses cannot be set.
    fn SoftBody_MeshColliders(
        handle: RxSoftBodyHandle,
        buffer: *mut RxColliderHandle,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe {
            list(handle, buffer, capacity, |scope, body, output| {
                Ok(output.fill(
                    infos(scope, body).map(|info| info.collider).filter(|collider| !collider.is_invalid()),
                ))
            })
        }
    }

    /// Lists where a mesh's vertices are now. Those of a wire or a boundary are the particles that it uses.
    /// RX_INVALID_HANDLE if the body has no such mesh.
    fn SoftBody_MeshVerticesById(
        handle: RxSoftBodyHandle,
        id: RxSoftMeshId,
        buffer: *mut RxVector,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe {
            list(handle, buffer, capacity, |_, body, output| {
                Ok(fill_vertices(body, mesh_by_id(body, id)?, output))
            })
        }
    }

    /// Lists the vertices of each of a mesh's elements. It counts integers.
    fn SoftBody_MeshIndicesById(
        handle: RxSoftBodyHandle,
        id: RxSoftMeshId,
        buffer: *mut u32,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe {
            list(handle, buffer, capacity, |_, body, output| {
                Ok(output.fill(mesh_by_id(body, id)?.indices.iter().copied()))
            })
        }
    }

    /// As rxSoftBody_MeshVerticesById, for the mesh of a collider.
    fn SoftBody_MeshVertices(
        handle: RxSoftBodyHandle,
        collider: RxColliderHandle,
        buffer: *mut RxVector,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe {
            list(handle, buffer, capacity, |scope, body, output| {
                Ok(fill_vertices(body, mesh_of(scope, body, collider)?, output))
            })
        }
    }

    /// As rxSoftBody_MeshIndicesById, for the mesh of a collider.
    fn SoftBody_MeshIndices(
        handle: RxSoftBodyHandle,
        collider: RxColliderHandle,
        buffer: *mut u32,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe {
            list(handle, buffer, capacity, |scope, body, output| {
                Ok(output.fill(mesh_of(scope, body, collider)?.indices.iter().copied()))
            })
        }
    }

    /// 2 if the collider's mesh is made of segments, and 3 if of triangles.
    fn SoftBody_MeshArity(handle: RxSoftBodyHandle, collider: RxColliderHandle) -> usize {
        view(handle, |scope, body| Ok(mesh_of(scope, body, collider)?.arity))
    }

    /// Starts at 0, and changes when the vertices or the indices of the collider's mesh are no longer the same ones.
    fn SoftBody_MeshTopologyVersion(handle: RxSoftBodyHandle, collider: RxColliderHandle) -> u32 {
        view(handle, |scope, body| Ok(mesh_of(scope, body, collider)?.topology_version))
    }

    /// Whether the collider's mesh encloses something. 0 for a collider that is not one of the body's meshes.
    fn SoftBody_MeshIsClosed(handle: RxSoftBodyHandle, collider: RxColliderHandle) -> RxBool {
        view(handle, |scope, body| {
            Ok(find_mesh(scope, body, collider)?.is_some_and(|mesh| mesh.is_closed).into())
        })
    }
);
