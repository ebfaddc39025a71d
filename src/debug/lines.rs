//! The lines that picture a world. Each says what it shows, and the caller chooses its colour.

use bitflags::bitflags;

use super::{Fineness, dim, normals};
use crate::arena::Arena;
use crate::body::{Body, BodyType};
use crate::collider::Collider;
use crate::island::Islands;
use crate::joint::Joint;
use crate::math::{Aabb, BoundingVolume, DIM, Real, Vector};
use crate::narrow_phase::{PairView, Pairs};
use crate::objects::Objects;

bitflags! {
    #[derive(Clone, Copy)]
    pub struct Layers: u32 {
        const SHAPES = 1;
        const BODY_AXES = 2;
        const MULTIBODY_JOINTS = 4;
        const IMPULSE_JOINTS = 8;
        const SOLVER_CONTACTS = 16;
        const CONTACTS = 32;
        const BOUNDS = 64;
        const PSEUDO_NORMALS = 256;
        /// No world has any, so these draw nothing.
        const SOFT_BODIES = 128 | 512 | 1024;
    }
}

#[derive(Clone, Copy)]
pub enum Role {
    /// With its parent's type.
    Shape(Option<BodyType>),
    Axis(usize),
    JointAnchor {
        multibody: bool,
    },
    JointSeparation {
        multibody: bool,
    },
    ContactDepth,
    ContactNormal,
    Bounds,
    VertexNormal,
    EdgeNormal,
}

/// The state of what a line belongs to, liveliest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shade {
    Plain,
    ReadyToSleep,
    Asleep,
    Disabled,
}

#[derive(Clone, Copy)]
pub struct Line {
    /// In the world's frame.
    pub ends: [Vector; 2],
    pub role: Role,
    pub shade: Shade,
}

pub struct Sizes {
    pub fineness: Fineness,
    pub axis_length: Real,
    pub contact_normal_length: Real,
    pub pseudo_normal_length: Real,
}

type Canvas<'a> = &'a mut dyn FnMut(Line);

/// Draws the layers that are asked for, of whatever it is shown.
pub struct Picture<'a> {
    pub layers: Layers,
    pub sizes: Sizes,
    pub canvas: Canvas<'a>,
}

impl Picture<'_> {
    pub(crate) fn colliders(&mut self, objects: &Objects, islands: &Islands) {
        for (_, collider) in objects.colliders.iter() {
            Bodies { bodies: &objects.bodies, islands }.draw_collider(
                collider,
                self.layers,
                &self.sizes,
                self.canvas,
            );
        }
    }

    pub(crate) fn body_axes(&mut self, bodies: &Arena<Body>, islands: &Islands) {
        if self.layers.contains(Layers::BODY_AXES) {
            Bodies { bodies, islands }.draw_axes(self.sizes.axis_length, self.canvas);
        }
    }

    pub(crate) fn joints(&mut self, objects: &Objects, islands: &Islands) {
        let bodies = Bodies { bodies: &objects.bodies, islands };
        if self.layers.contains(Layers::IMPULSE_JOINTS) {
            objects.joints.impulse.iter().for_each(|(_, joint)| bodies.draw_joint(joint, false, self.canvas));
        }
        if self.layers.contains(Layers::MULTIBODY_JOINTS) {
            objects.joints.links().for_each(|link| bodies.draw_joint(&link.joint, true, self.canvas));
        }
    }

    pub(crate) fn contacts(&mut self, objects: &Objects, pairs: &Pairs) {
        if self.layers.intersects(Layers::CONTACTS | Layers::SOLVER_CONTACTS) {
            for pair in pairs.all(objects).filter(|pair| !pair.is_sensor()) {
                draw_contacts(objects, pair, self.layers, self.sizes.contact_normal_length, self.canvas);
            }
        }
    }
}

/// The bodies, with what tells their shade.
struct Bodies<'a> {
    bodies: &'a Arena<Body>,
    islands: &'a Islands,
}

impl Bodies<'_> {
    fn shade(&self, slot: u32) -> Shade {
        match &self.bodies[slot] {
            body if !body.enabled => Shade::Disabled,
            body if body.sleeping => Shade::Asleep,
            body if body.is_awake() && self.islands.is_ready(slot) => Shade::ReadyToSleep,
            _ => Shade::Plain,
        }
    }

    fn draw_collider(&self, collider: &Collider, layers: Layers, sizes: &Sizes, canvas: Canvas) {
        if layers.contains(Layers::SHAPES) {
            let parent = collider.parent_slot();
            let role = Role::Shape(parent.map(|_| collider.body_type));
            let own = if collider.enabled { Shade::Plain } else { Shade::Disabled };
            let shade = parent.map_or(own, |slot| own.max(self.shade(slot)));
            collider.shape.for_all_parts(|part| {
                let pose = part.posed(&collider.pose);
                let mut pen = |a, b| canvas(Line { ends: [pose * a, pose * b], role, shade });
                dim::outline(&part, sizes.fineness, &mut pen);
            });
        }
        if layers.contains(Layers::BOUNDS) {
            draw_bounds(collider.shape.aabb(&collider.pose).loosened(collider.contact_skin), canvas);
        }
        if layers.contains(Layers::PSEUDO_NORMALS) {
            normals::pseudo_normals(&collider.shape, |role, place, normal| {
                let ends = [place, place + normal * sizes.pseudo_normal_length];
                canvas(Line { ends: ends.map(|end| collider.pose * end), role, shade: Shade::Plain });
            });
        }
    }

    fn draw_axes(&self, length: Real, canvas: Canvas) {
        for (handle, body) in self.bodies.iter().filter(|(_, body)| body.body_type.is_dynamic()) {
            for (axis, direction) in Vector::AXES.into_iter().enumerate() {
                let ends =
                    [0.0, length].map(|far| body.center_of_mass + body.pose.rotation * direction * far);
                canvas(Line { ends, role: Role::Axis(axis), shade: self.shade(handle.slot) });
            }
        }
    }

    fn draw_joint(&self, joint: &Joint, multibody: bool, canvas: Canvas) {
        let bodies = joint.bodies.map(|slot| self.bodies.at(slot));
        let shade = if !joint.desc.enabled || bodies.iter().flatten().any(|body| !body.enabled) {
            Shade::Disabled
        } else {
            let movable = joint.ends().filter(|&slot| !self.bodies[slot].body_type.is_fixed());
            movable.map(|slot| self.shade(slot)).min().unwrap_or(Shade::Asleep)
        };
        let anchors = [0, 1].map(|side| joint.frame(self.bodies, side).translation);
        for (body, anchor) in
            bodies.into_iter().zip(anchors).filter_map(|(body, anchor)| Some((body?, anchor)))
        {
            canvas(Line {
                ends: [body.center_of_mass, anchor],
                role: Role::JointAnchor { multibody },
                shade,
            });
        }
        canvas(Line { ends: anchors, role: Role::JointSeparation { multibody }, shade });
    }
}

fn draw_contacts(objects: &Objects, pair: PairView, layers: Layers, length: Real, canvas: Canvas) {
    let mut draw = |ends, role| canvas(Line { ends, role, shade: Shade::Plain });
    if layers.contains(Layers::CONTACTS) {
        let poses = pair.contact_pair().colliders.map(|handle| objects.colliders[handle.slot].pose);
        for contact in pair.contacts() {
            let points = [0, 1].map(|side| poses[side] * contact.local_points[side]);
            draw(points, Role::ContactDepth);
            draw([points[0], points[0] + contact.normal * length], Role::ContactNormal);
        }
    }
    if layers.contains(Layers::SOLVER_CONTACTS) {
        for (index, manifold) in pair.manifolds().enumerate() {
            for contact in pair.solver_contacts(index).into_iter().flatten() {
                let point = contact.point1.midpoint(contact.point2);
                draw([point, point + manifold.normal * length], Role::ContactNormal);
            }
        }
    }
}

fn draw_bounds(bounds: Aabb, canvas: Canvas) {
    // Bit `axis` of a corner's number is set at the far end of that axis.
    let corner = |number: usize| {
        Vector::from_array(std::array::from_fn(|axis| [bounds.mins, bounds.maxs][number >> axis & 1][axis]))
    };
    for from in 0..1 << DIM {
        for to in (0..DIM).map(|axis| from | 1 << axis).filter(|&to| to != from) {
            canvas(Line { ends: [corner(from), corner(to)], role: Role::Bounds, shade: Shade::Plain });
        }
    }
}
