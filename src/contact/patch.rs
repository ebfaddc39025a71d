//! A manifold as a pair keeps it between steps: anchored to the colliders, with the forces it last carried.
//!
//! The narrow phase writes patches and the solver reads them. Anchors are fixed in the colliders' frames, so
//! the solver can measure a patch's gaps at any nearby poses, and a pair that has hardly moved needs no work.
//! The records are generic so that the solver can load several patches into lanes.

use smallvec::SmallVec;

use super::{ContactPoint, MAX_POINTS, Manifold};
use crate::arena::NO_SLOT;
use crate::body::BodyType;
use crate::math::arrays::array_of;
use crate::math::coords::{Coords, Linear, TWISTS, quad_padding};
use crate::math::{DIM, Real, Rotation, Vector};
use crate::reuse::reusing_clone;

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Surface<T> {
    /// In the world's frame, from collider 1 to collider 2.
    pub normal: Linear<T>,
    pub friction: T,
    pub restitution: T,
    /// How far each collider's surface lies beyond its anchors.
    pub rounding: [T; 2],
    /// Half the thinnest extent of a collider that yields. The solver judges overlaps by it.
    pub thickness: T,
    pub(super) spare: Coords<T, { quad_padding(DIM + 5) }>,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct PatchPoint<T> {
    /// In each collider's frame.
    pub anchors: [Linear<T>; 2],
    /// Added to the anchors' gap along the normal, it gives the gap that the solver keeps from closing.
    pub offset: T,
    /// Along the normal, in the last substep.
    pub force: T,
    pub(super) spare: Coords<T, { quad_padding(2 * DIM + 2) }>,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FrictionState<T> {
    /// In the world's frame: friction drives (velocity 2 - velocity 1) towards it.
    pub tangent_velocity: Linear<T>,
    /// Friction on collider 2 in the last substep, in the world's frame.
    pub force: Linear<T>,
    /// The friction torque about the normal, in the last substep.
    pub torque: Coords<T, TWISTS>,
    pub(super) spare: Coords<T, { quad_padding(2 * DIM + TWISTS) }>,
}

/// Friction at one place.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Friction {
    pub grip: FrictionState<Real>,
    /// On collider 2, over the whole last step.
    pub impulse: Vector,
    /// The normal force that its points have lately carried together, which sets how stiff they are. It is negated
    /// if the last step solved them directly.
    pub load: Real,
}

impl Friction {
    pub const NONE: Self = Self {
        grip: FrictionState {
            tangent_velocity: Coords([0.0; _]),
            force: Coords([0.0; _]),
            torque: Coords([0.0; _]),
            spare: Coords([0.0; _]),
        },
        impulse: Vector::ZERO,
        load: 0.0,
    };
}

/// Whether a one-way surface blocks a patch or lets it pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OneWayState {
    Undecided,
    Solid,
    Passing,
}

#[derive(Debug)]
#[repr(C)]
pub struct Patch {
    pub count: u8,
    /// The first `solver_count` points reach the solver; a hook removed the others.
    pub solver_count: u8,
    /// For each side: whether its points slide over a curved surface instead of turning with it.
    pub slides: [bool; 2],
    /// For the hooks' own use, kept from step to step.
    pub user_data: u32,
    /// Takes the place of `friction` when each point needs its own.
    pub point_friction: Option<Box<[Friction; MAX_POINTS]>>,
    /// Each point's impulse along the normal, over the whole last step.
    pub impulses: [Real; MAX_POINTS],
    pub surface: Surface<Real>,
    pub points: [PatchPoint<Real>; MAX_POINTS],
    /// Acts at the centre of the points.
    pub friction: Friction,
    /// Each point's gap net of skins, at the last update.
    pub gaps: [Real; MAX_POINTS],
    pub ids: [u32; MAX_POINTS],
    pub subshapes: [u32; 2],
    pub one_way: OneWayState,
}

reusing_clone!(Patch {
    count,
    solver_count,
    slides,
    user_data,
    point_friction,
    impulses,
    surface,
    points,
    friction,
    gaps,
    ids,
    subshapes,
    one_way,
});

/// Most pairs have one.
pub type Patches = SmallVec<[Patch; 1]>;

/// How many points the solver gets from a list that is one inline patch with one friction; else 0.
#[inline]
pub fn plain_points(patches: &Patches) -> u8 {
    match patches.as_slice() {
        [patch] if !patches.spilled() && patch.point_friction.is_none() => patch.solver_count,
        _ => 0,
    }
}

/// The address of the inline patch of a list whose [`plain_points`] is nonzero, found without loading the list.
#[inline(always)]
pub fn plain_patch(patches: *mut Patches) -> *mut Patch {
    let empty = Patches::new();
    patches.wrapping_byte_add(empty.as_ptr().addr() - (&raw const empty).addr()).cast()
}

impl Patch {
    pub const EMPTY: Self = Self {
        count: 0,
        solver_count: 0,
        slides: [false; 2],
        user_data: 0,
        point_friction: None,
        surface: Surface {
            normal: Coords([0.0; _]),
            friction: 0.0,
            restitution: 0.0,
            rounding: [0.0; 2],
            thickness: 0.0,
            spare: Coords([0.0; _]),
        },
        points: [PatchPoint {
            anchors: [Coords([0.0; _]); 2],
            offset: 0.0,
            force: 0.0,
            spare: Coords([0.0; _]),
        }; MAX_POINTS],
        friction: Friction::NONE,
        gaps: [0.0; MAX_POINTS],
        impulses: [0.0; MAX_POINTS],
        ids: [0; MAX_POINTS],
        subshapes: [0; 2],
        one_way: OneWayState::Undecided,
    };

    /// Replaces the geometry with that of `manifold`, between colliders with these rotations and this much
    /// skin together. Points that continue old ones keep their forces.
    #[inline]
    pub fn update_from(&mut self, manifold: &Manifold, rotations: [Rotation; 2], skin: Real) {
        let normal = rotations[0] * manifold.local_n1;
        let continues = normal.dot(self.normal()) > 0.9;
        let origins = if continues { self.match_points(manifold) } else { [None; MAX_POINTS] };
        let (old_forces, old_impulses): ([_; MAX_POINTS], _) =
            (array_of(|i| self.points[i].force), self.impulses);

        let rounding = manifold.rounding.map(|rounding| rounding.unwrap_or(0.0));
        let inward1 = manifold.local_n1 * -rounding[0];
        let inward2 =
            if rounding[1] > 0.0 { rotations[1].inverse() * normal * rounding[1] } else { Vector::ZERO };
        for (i, point) in manifold.points.iter().enumerate() {
            self.points[i].anchors = [(point.local_p1 + inward1).into(), (point.local_p2 + inward2).into()];
            self.points[i].offset = -(rounding[0] + rounding[1] + skin);
            self.points[i].force = origins[i].map_or(0.0, |old| old_forces[old]);
            self.impulses[i] = origins[i].map_or(0.0, |old| old_impulses[old]);
            self.gaps[i] = point.distance - skin;
            self.ids[i] = point.id;
        }
        if !continues {
            self.friction = Friction::NONE;
        }
        if let Some(frictions) = &mut self.point_friction {
            **frictions = origins.map(|origin| origin.map_or(Friction::NONE, |old| frictions[old]));
        }
        self.set_tangent_velocity(Vector::ZERO);
        self.count = manifold.points.len() as u8;
        self.solver_count = self.count;
        self.slides = manifold.rounding.map(|rounding| rounding.is_none());
        self.surface.normal = normal.into();
        self.surface.rounding = rounding;
        self.subshapes = manifold.subshapes;
    }

    /// For each new point, the old one it continues: the one with its id, else the nearest left over. A
    /// load that moves to another feature is still the same load.
    #[inline]
    fn match_points(&self, manifold: &Manifold) -> [Option<usize>; MAX_POINTS] {
        let mut origins = [None; MAX_POINTS];
        let is_same = |(point, &id): (&ContactPoint, &u32)| point.id == id;
        if manifold.points.len() == self.solver_count as usize
            && manifold.points.iter().zip(&self.ids).all(is_same)
        {
            return std::array::from_fn(|i| (i < manifold.points.len()).then_some(i));
        }
        let mut unclaimed = (1u32 << self.solver_count) - 1;
        let candidates = |unclaimed: u32| (0..MAX_POINTS).filter(move |old| unclaimed >> old & 1 != 0);
        for (origin, point) in origins.iter_mut().zip(&manifold.points) {
            *origin = candidates(unclaimed).find(|&old| self.ids[old] == point.id);
            unclaimed &= !origin.map_or(0, |old| 1 << old);
        }
        for old in candidates(unclaimed) {
            let distance = |&new: &usize| {
                manifold.points[new].local_p1.distance_squared(self.points[old].anchors[0].vector())
            };
            let unmatched = (0..manifold.points.len()).filter(|&new| origins[new].is_none());
            if let Some(new) = unmatched.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
                origins[new] = Some(old);
            }
        }
        origins
    }

    #[inline]
    pub fn normal(&self) -> Vector {
        self.surface.normal.vector()
    }

    pub fn friction_at(&self, point: usize) -> &Friction {
        self.point_friction.as_ref().map_or(&self.friction, |frictions| &frictions[point])
    }

    /// Gives each point a friction constraint of its own, or all one together.
    #[inline]
    pub fn split_friction(&mut self, split: bool) {
        if split != self.point_friction.is_some() {
            self.point_friction = split.then(|| Box::new([Friction::NONE; MAX_POINTS]));
            self.friction = Friction::NONE;
        }
    }

    #[inline]
    pub fn set_tangent_velocity(&mut self, velocity: Vector) {
        self.friction.grip.tangent_velocity = velocity.into();
        if let Some(frictions) = &mut self.point_friction {
            frictions.iter_mut().for_each(|friction| friction.grip.tangent_velocity = velocity.into());
        }
    }

    pub fn swap_points(&mut self, a: usize, b: usize) {
        self.points.swap(a, b);
        self.gaps.swap(a, b);
        self.impulses.swap(a, b);
        self.ids.swap(a, b);
        if let Some(frictions) = &mut self.point_friction {
            frictions.swap(a, b);
        }
    }

    /// Forgets the forces of the points from `first` on, which the solver will not see.
    pub fn unload(&mut self, first: usize) {
        for i in first..MAX_POINTS {
            self.points[i].force = 0.0;
            self.impulses[i] = 0.0;
        }
        let frictions = self.point_friction.iter_mut().flat_map(|frictions| &mut frictions[first..]);
        for friction in frictions.chain((first == 0).then_some(&mut self.friction)) {
            friction.grip.force = Coords::default();
            friction.grip.torque = Coords::default();
            friction.impulse = Vector::ZERO;
        }
    }

    /// The sum of the points' normal impulses.
    pub fn impulse(&self) -> Real {
        self.impulses[..self.solver_count as usize].iter().sum()
    }

    /// Whether the patch has a tangent velocity, and so drags along what it touches.
    pub fn is_driven(&self) -> bool {
        (0..self.solver_count as usize)
            .any(|i| self.friction_at(i).grip.tangent_velocity.vector() != Vector::ZERO)
    }
}

/// A pair whose patches carry forces in this step: all that the islands and the solver know of a pair.
#[derive(Clone, Copy, Debug)]
pub struct ContactEdge {
    /// The pair's slot.
    pub pair: u32,
    pub colliders: [u32; 2],
    /// `NO_SLOT` for a collider without a parent.
    pub bodies: [u32; 2],
    pub body_types: [BodyType; 2],
    /// Whether the contact can move each side: a dynamic body that does not dominate the other.
    pub yields: [bool; 2],
    /// See [`plain_points`]. With it the solver lays out most contacts without loading their patches.
    pub plain_points: u8,
    /// Whether a patch has a tangent velocity.
    pub driven: bool,
    /// Whether one of the colliders has rolling resistance.
    pub resists_rolling: bool,
}

impl ContactEdge {
    pub const NONE: Self = Self {
        pair: NO_SLOT,
        colliders: [NO_SLOT; 2],
        bodies: [NO_SLOT; 2],
        body_types: [BodyType::Fixed; 2],
        yields: [false; 2],
        plain_points: 0,
        driven: false,
        resists_rolling: false,
    };

    /// One of its dynamic bodies; it has at least one.
    #[inline]
    pub fn dynamic_body(&self) -> u32 {
        self.bodies[usize::from(!self.body_types[0].is_dynamic())]
    }

    #[inline]
    pub fn joins_dynamic_bodies(&self) -> bool {
        self.body_types[0].is_dynamic() && self.body_types[1].is_dynamic()
    }
}
