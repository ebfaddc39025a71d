//! Records of plain numbers, and moving several at once between memory and lanes by transposing.

use std::mem::MaybeUninit;

use crate::body::Body;
use crate::contact::{FrictionState, PatchPoint, Surface};
use crate::math::coords::{Angular, Coords, Linear, TURN_LEN, Turn, compose, quad_padding, turn_by, turn_of};
use crate::math::gather::{MAX_WIDTH, gather_numbers};
use crate::math::lanes::{Lanes, Quad};
use crate::math::{self, ANG_DIM, ANG_MATRIX_LEN, AngVector, DIM, Pose, Real, Vector};

/// A velocity, or a displacement with its rotation as an axis times an angle.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Twist<T> {
    pub linear: Linear<T>,
    pub angular: Angular<T>,
    spare: Coords<T, { quad_padding(DIM + ANG_DIM) }>,
}

impl Twist<Real> {
    pub const ZERO: Self =
        Self { linear: Coords([0.0; _]), angular: Coords([0.0; _]), spare: Coords([0.0; _]) };

    #[inline]
    pub fn new(linear: Vector, angular: AngVector) -> Self {
        Self { linear: linear.into(), angular: Coords(math::ang_to_array(angular)), ..Self::ZERO }
    }

    #[inline]
    pub fn parts(&self) -> (Vector, AngVector) {
        (self.linear.vector(), math::ang_from_array(self.angular.0))
    }

    /// The numbers of several twists, for arithmetic that treats them all alike.
    #[inline(always)]
    pub fn flatten(twists: &mut [Self]) -> &mut [Real] {
        // SAFETY: a twist is nothing but `Real`s.
        unsafe {
            std::slice::from_raw_parts_mut(
                twists.as_mut_ptr().cast(),
                size_of_val(twists) / size_of::<Real>(),
            )
        }
    }
}

impl<L: Lanes> Twist<L> {
    #[inline(always)]
    pub fn zero() -> Self {
        Self { linear: Coords::zero(), angular: Coords::zero(), spare: Coords::zero() }
    }

    /// Adds `other` times `factor`.
    #[inline(always)]
    pub fn add(&mut self, other: &Self, factor: L) {
        self.linear += other.linear * factor;
        self.angular += other.angular * factor;
    }
}

/// A body's centre of mass, inverse mass and inverse inertia, in the world's frame.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Inertia<T> {
    pub center: Linear<T>,
    pub inverse_mass: Linear<T>,
    pub inverse_inertia: Coords<T, ANG_MATRIX_LEN>,
    spare: Coords<T, { quad_padding(2 * DIM + ANG_MATRIX_LEN) }>,
}

impl Inertia<Real> {
    #[inline]
    pub fn new(center: Vector, inverse_mass: Vector, inverse_inertia: math::AngMatrix) -> Self {
        Self {
            center: center.into(),
            inverse_mass: inverse_mass.into(),
            inverse_inertia: Coords(inverse_inertia.0),
            spare: Coords::default(),
        }
    }

    pub fn immovable(center: Vector) -> Self {
        Self::new(center, Vector::ZERO, math::AngMatrix::default())
    }
}

/// A pose, or a body's rotation and translation so far in this step.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Frame<T> {
    pub turn: Turn<T>,
    pub origin: Linear<T>,
    spare: Coords<T, { quad_padding(TURN_LEN + DIM) }>,
}

impl Frame<Real> {
    #[inline(always)]
    pub fn new(pose: &Pose) -> Self {
        Self { turn: turn_of(pose.rotation), origin: pose.translation.into(), spare: Coords::default() }
    }
}

impl<L: Lanes> Frame<L> {
    /// This delta pose, integrated further at `velocity` for `time`.
    #[inline(always)]
    pub fn advanced(&self, velocity: &Twist<L>, time: L) -> Self {
        let turn = compose(turn_by(velocity.angular * time), self.turn);
        Self { turn, origin: self.origin + velocity.linear * time, ..*self }
    }

    /// # Safety
    /// As for [`gather`].
    #[inline(always)]
    pub unsafe fn of_poses(poses: &[*const Pose; MAX_WIDTH]) -> Self {
        const { assert!(std::mem::offset_of!(Pose, translation) == TURN_LEN * size_of::<Real>()) };
        // SAFETY: a pose begins with these numbers.
        let numbers = unsafe { gather_numbers::<L, _, { TURN_LEN + DIM }>(poses) };
        Self { turn: numbers.resized(), origin: numbers.part(TURN_LEN), spare: Coords::zero() }
    }
}

/// How far the long axis of a slender body has rotated in this step; the identity for any other body. The body's
/// contacts keep their Jacobians in the frame that rotates with that axis. In a fixed frame, an impulse that should
/// spin the body about the axis would soon swing it instead, with far more energy.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Swing<T> {
    pub turn: Turn<T>,
    spare: Coords<T, { quad_padding(TURN_LEN) }>,
}

impl Swing<Real> {
    pub fn none() -> Self {
        Self { turn: turn_of(Pose::IDENTITY.rotation), spare: Coords::default() }
    }
}

/// A jointed body's pose at the start of the step.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct SolverPose<T> {
    pub turn: Turn<T>,
    pub origin: Linear<T>,
    /// Its centre of mass, in its own frame.
    pub local_center: Linear<T>,
    spare: Coords<T, { quad_padding(TURN_LEN + 2 * DIM) }>,
}

impl SolverPose<Real> {
    /// `None` stands for the world.
    #[inline(always)]
    pub fn of(body: Option<&Body>) -> Self {
        let Frame { turn, origin, .. } = Frame::new(body.map_or(&Pose::IDENTITY, |body| &body.pose));
        let local_center = body.map_or(Vector::ZERO, |body| body.mass_properties.local_com).into();
        Self { turn, origin, local_center, spare: Coords::default() }
    }
}

/// # Safety
/// `Self` is `repr(C)` and made of whole quads of `Real`s, and `Wide<L>` is the same with `L` for `Real`.
pub(super) unsafe trait Record: Copy {
    type Wide<L: Lanes>: Copy;
}

macro_rules! records {
    ($($record:ident),+) => {$(
        // SAFETY: each is a `repr(C)` struct of nothing but its parameter, and the size is checked below.
        unsafe impl Record for $record<Real> {
            type Wide<L: Lanes> = $record<L>;
        }
        const _: () = assert!(size_of::<$record<Real>>().is_multiple_of(size_of::<Quad>()));
    )+};
}

records!(Twist, Inertia, Frame, Swing, SolverPose, Surface, PatchPoint, FrictionState);

const _: () = assert!(size_of::<Twist<Real>>() == (DIM - 1) * size_of::<Quad>());

/// Loads one record into each lane.
///
/// # Safety
/// The first `L::WIDTH` pointers are valid, and nothing is writing through them.
#[inline(always)]
pub(super) unsafe fn gather<L: Lanes, R: Record>(records: &[*const R; MAX_WIDTH]) -> R::Wide<L> {
    let mut wide = MaybeUninit::<R::Wide<L>>::uninit();
    for quad in 0..size_of::<R>() / size_of::<Quad>() {
        let columns = L::gather(
            #[inline(always)]
            // SAFETY: the record is valid and holds this quad.
            |lane| unsafe { &*records[lane].cast::<Quad>().add(quad) },
        );
        // SAFETY: the wide record holds four lanes for each quad.
        unsafe { wide.as_mut_ptr().cast::<[L; 4]>().add(quad).write(columns) };
    }
    // SAFETY: every field has been written.
    unsafe { wide.assume_init() }
}

/// Stores each lane as a record.
///
/// # Safety
/// The first `L::WIDTH` pointers are valid, and no other thread is using them.
#[inline(always)]
pub(super) unsafe fn scatter<L: Lanes, R: Record>(wide: &R::Wide<L>, records: &[*mut R; MAX_WIDTH]) {
    for quad in 0..size_of::<R>() / size_of::<Quad>() {
        // SAFETY: the wide record holds four lanes for each quad.
        let columns = unsafe { std::ptr::from_ref(wide).cast::<[L; 4]>().add(quad).read() };
        L::scatter(
            columns,
            #[inline(always)]
            // SAFETY: the record is valid and holds this quad.
            |lane, values| unsafe { records[lane].cast::<Quad>().add(quad).write(values) },
        );
    }
}
