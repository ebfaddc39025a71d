//! A world's debug lines. Each says what it shows, and the caller chooses its colour.

use bitflags::bitflags;

use super::{Subdivisions, dim, normals, soft};
use crate::arena::Arena;
use crate::body::{Body, BodyType};
use crate::collider::Collider;
use crate::island::Islands;
use crate::joint::Joint;
use crate::math::{Aabb, BoundingVolume, DIM, Extremes, Real, Vector};
use crate::narrow_phase::{PairView, Pairs};
use crate::objects::Objects;
use crate::robotics::Term;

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
        const SOFT_BODIES = 128;
        /// Overlaps are not resolved by volume, so this draws nothing.
        const SOFT_VOLUME_CONTACTS = 512;
        const SOFT_STRESS = 1024;
    }
}

#[derive(Clone, Copy)]
pub enum LineKind {
    /// A collider's outline, with its parent's body type.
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
    SoftEdge,
    /// A soft body's edge with its tear load, from 0 to 1.
    StressedEdge(Real),
    ClusterFrame,
}

/// The state of the object that a line belongs to, most active first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    Plain,
    ReadyToSleep,
    Asleep,
    Disabled,
}

#[derive(Clone, Copy)]
pub struct Line {
    /// In the world's frame.
    pub ends: [Vector; 2],
    pub role: LineKind,
    pub activity: Activity,
}

pub struct DrawSizes {
    pub fineness: Subdivisions,
    pub axis_length: Real,
    pub contact_normal_length: Real,
    pub pseudo_normal_length: Real,
}

type LineSink<'a> = &'a mut dyn FnMut(Line);

/// Draws the requested layers of whatever is passed to its methods.
pub struct DebugDraw<'a> {
    pub layers: Layers,
    pub sizes: DrawSizes,
    pub canvas: LineSink<'a>,
}

impl DebugDraw<'_> {
    pub(crate) fn colliders(&mut self, objects: &Objects, islands: &Islands) {
        for (_, collider) in objects.colliders.iter() {
            BodyDrawer { bodies: &objects.bodies, islands }.draw_collider(
                collider,
                self.layers,
                &self.sizes,
                self.canvas,
            );
        }
    }

    pub(crate) fn body_axes(&mut self, bodies: &Arena<Body>, islands: &Islands) {
        if self.layers.contains(Layers::BODY_AXES) {
            BodyDrawer { bodies, islands }.draw_axes(self.sizes.axis_length, self.canvas);
        }
    }

    pub(crate) fn joints(&mut self, objects: &Objects, islands: &Islands) {
        let bodies = BodyDrawer { bodies: &objects.bodies, islands };
        if self.layers.contains(Layers::IMPULSE_JOINTS) {
            objects.joints.impulse.iter().for_each(|(_, joint)| bodies.draw_joint(joint, false, self.canvas));
        }
        if self.layers.contains(Layers::MULTIBODY_JOINTS) {
            objects.joints.links().for_each(|link| bodies.draw_joint(&link.joint, true, self.canvas));
        }
    }

    /// Draws each span as the straight line between its ends, with the impulse joints.
    pub(crate) fn tendons(&mut self, objects: &Objects, islands: &Islands) {
        let bodies = BodyDrawer { bodies: &objects.bodies, islands };
        for (_, device) in
            objects.robotics.devices.iter().filter(|_| self.layers.contains(Layers::IMPULSE_JOINTS))
        {
            let movable = device.bodies.iter().filter(|&&slot| !objects.bodies[slot].body_type.is_fixed());
            let activity = movable.map(|&slot| bodies.activity(slot)).min().unwrap_or(Activity::Asleep);
            for term in device.tendon().iter().flat_map(|tendon| &tendon.terms) {
                let Term::Span { ends, .. } = term else { continue };
                let ends = ends
                    .map(|end| objects.bodies.at(end.body).map_or(end.point, |body| body.pose * end.point));
                (self.canvas)(Line { ends, role: LineKind::JointAnchor { multibody: false }, activity });
            }
        }
    }

    pub(crate) fn soft_bodies(&mut self, objects: &Objects, islands: &Islands) {
        if !self.layers.intersects(Layers::SOFT_BODIES | Layers::SOFT_STRESS) {
            return;
        }
        let shows_stress = self.layers.contains(Layers::SOFT_STRESS);
        for (_, body) in objects.soft_bodies.iter() {
            let activity = BodyDrawer { bodies: &objects.bodies, islands }.activity(body.root());
            soft::edges(body, |ends, load| {
                let role =
                    if shows_stress { LineKind::StressedEdge(load.lesser(1.0)) } else { LineKind::SoftEdge };
                (self.canvas)(Line { ends, role, activity });
            });
            // Cluster 0 is the whole body, whose edges already show where it is.
            for (_, cluster) in body.live_clusters().filter(|&(index, _)| index > 0) {
                let pose = objects.bodies[cluster.proxy].pose;
                for direction in Vector::AXES {
                    let ends = [pose.translation, pose * (direction * self.sizes.axis_length)];
                    (self.canvas)(Line { ends, role: LineKind::ClusterFrame, activity });
                }
            }
        }
    }

    pub(crate) fn contacts(&mut self, objects: &Objects, pairs: &Pairs) {
        if self.layers.intersects(Layers::CONTACTS | Layers::SOLVER_CONTACTS | Layers::SOFT_BODIES) {
            for pair in pairs.all(objects).filter(|pair| !pair.is_sensor()) {
                draw_contacts(objects, pair, self.layers, self.sizes.contact_normal_length, self.canvas);
            }
        }
    }
}

/// Draws what depends on a body's sleep state.
struct BodyDrawer<'a> {
    bodies: &'a Arena<Body>,
    islands: &'a Islands,
}

impl BodyDrawer<'_> {
    fn activity(&self, slot: u32) -> Activity {
        match &self.bodies[slot] {
            body if !body.enabled => Activity::Disabled,
            body if body.sleeping => Activity::Asleep,
            body if body.is_awake() && self.islands.is_ready(slot) => Activity::ReadyToSleep,
            _ => Activity::Plain,
        }
    }

    fn draw_collider(&self, collider: &Collider, layers: Layers, sizes: &DrawSizes, canvas: LineSink) {
        if layers.contains(Layers::SHAPES) {
            let parent = collider.parent_slot();
            let role = LineKind::Shape(parent.map(|_| collider.body_type));
            let own = if collider.enabled { Activity::Plain } else { Activity::Disabled };
            let activity = parent.map_or(own, |slot| own.max(self.activity(slot)));
            collider.shape.for_all_parts(|part| {
                let pose = part.posed(&collider.pose);
                let mut emit = |a, b| canvas(Line { ends: [pose * a, pose * b], role, activity });
                dim::outline(&part, sizes.fineness, &mut emit);
            });
        }
        if layers.contains(Layers::BOUNDS) {
            draw_bounds(collider.shape.aabb(&collider.pose).loosened(collider.contact_skin), canvas);
        }
        if layers.contains(Layers::PSEUDO_NORMALS) {
            normals::pseudo_normals(&collider.shape, |role, place, normal| {
                let ends = [place, place + normal * sizes.pseudo_normal_length];
                canvas(Line { ends: ends.map(|end| collider.pose * end), role, activity: Activity::Plain });
            });
        }
    }

    fn draw_axes(&self, length: Real, canvas: LineSink) {
        for (handle, body) in self.bodies.iter().filter(|(_, body)| body.body_type.is_dynamic()) {
            for (axis, direction) in Vector::AXES.into_iter().enumerate() {
                let ends =
                    [0.0, length].map(|far| body.center_of_mass + body.pose.rotation * direction * far);
                canvas(Line { ends, role: LineKind::Axis(axis), activity: self.activity(handle.slot) });
            }
        }
    }

    fn draw_joint(&self, joint: &Joint, multibody: bool, canvas: LineSink) {
        let bodies = joint.bodies.map(|slot| self.bodies.at(slot));
        let activity = if !joint.desc.enabled || bodies.iter().flatten().any(|body| !body.enabled) {
            Activity::Disabled
        } else {
            let movable = joint.ends().filter(|&slot| !self.bodies[slot].body_type.is_fixed());
            movable.map(|slot| self.activity(slot)).min().unwrap_or(Activity::Asleep)
        };
        let anchors = [0, 1].map(|side| joint.frame(self.bodies, side).translation);
        for (body, anchor) in
            bodies.into_iter().zip(anchors).filter_map(|(body, anchor)| Some((body?, anchor)))
        {
            canvas(Line {
                ends: [body.center_of_mass, anchor],
                role: LineKind::JointAnchor { multibody },
                activity,
            });
        }
        canvas(Line { ends: anchors, role: LineKind::JointSeparation { multibody }, activity });
    }
}

fn draw_contacts(objects: &Objects, pair: PairView, layers: Layers, length: Real, canvas: LineSink) {
    let mut draw = |ends, role| canvas(Line { ends, role, activity: Activity::Plain });
    let rigid = pair.contacts().filter(|_| layers.contains(Layers::CONTACTS));
    for contact in rigid.chain(pair.contact_of_soft_meshes().filter(|_| layers.contains(Layers::SOFT_BODIES)))
    {
        let poses = pair.contact_pair().colliders.map(|handle| objects.colliders[handle.slot].pose);
        let points = [0, 1].map(|side| poses[side] * contact.local_points[side]);
        draw(points, LineKind::ContactDepth);
        draw([points[0], points[0] + contact.normal * length], LineKind::ContactNormal);
    }
    if layers.contains(Layers::SOLVER_CONTACTS) {
        for (index, manifold) in pair.manifolds().enumerate() {
            for contact in pair.solver_contacts(index).into_iter().flatten() {
                let point = contact.point1.midpoint(contact.point2);
                draw([point, point + manifold.normal * length], LineKind::ContactNormal);
            }
        }
    }
}

fn draw_bounds(bounds: Aabb, canvas: LineSink) {
    // Bit `axis` of a corner's number is set at the far end of that axis.
    let corner = |number: usize| {
        Vector::from_array(std::array::from_fn(|axis| [bounds.mins, bounds.maxs][number >> axis & 1][axis]))
    };
    for from in 0..1 << DIM {
        for to in (0..DIM).map(|axis| from | 1 << axis).filter(|&to| to != from) {
            canvas(Line {
                ends: [corner(from), corner(to)],
                role: LineKind::Bounds,
                activity: Activity::Plain,
            });
        }
    }
}
