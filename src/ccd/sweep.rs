//! When two moving colliders first meet.
//!
//! Two convex parts advance until the gap along their separating axis falls to some level, and the axis is
//! then found again (Erin Catto, "Continuous Collision", 2013). Levels lie below zero, so that only a path
//! that goes into a part hits it: one that skims a floor, or a seam in it, does not. The step is cut into
//! slices in which every point moves nearly straight. The gap along an axis is then concave within a slice,
//! and its two ends tell whether it crosses the level.

use super::path::Track;
use super::trail::leeway;
use crate::contact;
use crate::math::{Aabb, BoundingVolume, DIM, Extremes, Pose, Real, Vector};
use crate::settings::Settings;
use crate::shape::Part;

/// Any path is stopped that would go this share of its collider's thickness into a part.
const DEEP: Real = 0.5;
/// A steep one is stopped if it would go this share in, or this many length units.
const SHALLOW: Real = 0.25;
const MOST_SHALLOW: Real = 0.01;
/// A path is steep if it closes by this share of the thickness in a step.
const STEEP: Real = 0.5;
/// A level is met to within this share of the shallow depth.
const TOLERANCE: Real = 0.02;
const MOST_SLICES: Real = 256.0;
const MOST_ADVANCES: usize = 32;
const MOST_ROOT_STEPS: usize = 32;

#[derive(Default)]
pub(super) struct Scratch {
    geometry: contact::Scratch,
    /// The end of each slice, with the first collider's pose then in the frame of the second.
    knots: Vec<(Real, Pose)>,
}

/// When the first collider must stop for the second. `pushing` says that they were in solid contact, and
/// `sunk` how deep the first lies in the ground, of which the second may be the next piece.
pub(super) fn first_hit(
    tracks: &[Track; 2],
    pushing: bool,
    sunk: Real,
    settings: &Settings,
    scratch: &mut Scratch,
) -> Option<Real> {
    let skin = tracks[0].collider.contact_skin + tracks[1].collider.contact_skin;
    earliest(tracks, skin, settings, scratch, |approach| {
        let start = approach.measure(0.0, Vector::ZERO);
        let hit = approach.hit(start, sunk)?;
        approach.is_solid(&start, &hit, pushing).then_some(hit.time)
    })
}

/// When the shapes begin to overlap.
pub(super) fn first_overlap(tracks: &[Track; 2], settings: &Settings, scratch: &mut Scratch) -> Option<Real> {
    earliest(tracks, 0.0, settings, scratch, |approach| {
        let start = approach.measure(0.0, Vector::ZERO);
        approach.advance(start, -2.0 * approach.course.tolerance()).map(|overlap| overlap.time)
    })
}

/// The least of what `meet` says of the pairs of parts that may come together.
fn earliest(
    tracks: &[Track; 2],
    skin: Real,
    settings: &Settings,
    Scratch { geometry, knots }: &mut Scratch,
    meet: impl Fn(&mut Approach) -> Option<Real>,
) -> Option<Real> {
    let thickness = leeway(tracks[0].collider, settings);
    let shallow = (SHALLOW * thickness).lesser(MOST_SHALLOW * settings.length_unit);
    slice(tracks, 0.5 * shallow, knots);
    let course = &Course { tracks, knots, settings, skin, thickness, shallow };
    let mut first: Option<Real> = None;
    let mut try_parts = |mover: &Part, target: &Part| {
        if let Some(time) = meet(&mut Approach { course, mover, target, geometry }) {
            first = Some(first.map_or(time, |first| first.lesser(time)));
        }
        first.unwrap_or(1.0)
    };
    let [mover, target] = tracks.each_ref().map(|track| track.collider.shape_ref());
    let mut sweep = |mover: Part| match target.as_convex() {
        Some(convex) => _ = try_parts(&mover, &Part::whole(convex)),
        None => {
            let (bounds, shift) = course.corridor(&mover);
            target.shape.for_each_part_along(&bounds, shift, 1.0, |part, _| try_parts(&mover, &part));
        }
    };
    match mover.as_convex() {
        Some(convex) => sweep(Part::whole(convex)),
        None => mover.shape.for_all_parts(sweep),
    }
    first
}

fn relative_pose([mover, target]: &[Track; 2], time: Real) -> Pose {
    target.own.pose_at(time).inv_mul(&mover.own.pose_at(time))
}

/// Cuts the step so that no point strays more than `sag` from a straight line within a slice.
fn slice(tracks: &[Track; 2], sag: Real, knots: &mut Vec<(Real, Pose)>) {
    let [mover, target] = tracks;
    let turn = mover.turn() + target.turn();
    let travel = mover.shift().length() + target.shift().length();
    let [from, to] = [mover, target].map(|track| track.own.motion.start * track.own.motion.local_center);
    // A bound on a point's acceleration in the target's frame: its own swing, Coriolis and centrifugal.
    let bend = turn * turn * mover.arm
        + target.turn() * (2.0 * travel + target.turn() * (from.distance(to) + travel));
    let slices = (bend / (8.0 * sag)).sqrt().ceil().clamp(1.0, MOST_SLICES);
    let even = (0..=slices as usize).map(|knot| knot as Real / slices);
    let stops = [mover.own.stop, target.own.stop].into_iter().filter(|&stop| stop < 1.0);
    knots.clear();
    knots.extend(even.chain(stops).map(|time| (time, relative_pose(tracks, time))));
    knots.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
}

/// The motion of one collider in the frame of another.
struct Course<'a> {
    tracks: &'a [Track<'a>; 2],
    knots: &'a [(Real, Pose)],
    settings: &'a Settings,
    skin: Real,
    thickness: Real,
    shallow: Real,
}

impl Course<'_> {
    fn tolerance(&self) -> Real {
        TOLERANCE * self.shallow
    }

    /// A box, and a shift along which it holds the part all the way.
    fn corridor(&self, part: &Part) -> (Aabb, Vector) {
        let bounds_at = |knot: &(Real, Pose)| part.convex.aabb(&part.posed(&knot.1));
        let first = bounds_at(&self.knots[0]);
        let shift = bounds_at(&self.knots[self.knots.len() - 1]).center() - first.center();
        let bounds = self.knots[1..].iter().fold(first, |bounds, knot| {
            let (there, back) = (bounds_at(knot), shift * knot.0);
            bounds.merged(&Aabb::new(there.mins - back, there.maxs - back))
        });
        (bounds.loosened(self.skin + self.shallow), shift)
    }
}

/// Two parts at one time.
#[derive(Clone, Copy)]
struct Moment {
    time: Real,
    /// The mover's collider in the frame of the target's.
    pose: Pose,
    /// Out of the target part, in its frame.
    normal: Vector,
    /// Net of skins.
    gap: Real,
}

/// One part on its way past another.
struct Approach<'a> {
    course: &'a Course<'a>,
    mover: &'a Part<'a>,
    target: &'a Part<'a>,
    geometry: &'a mut contact::Scratch,
}

impl Approach<'_> {
    fn part_pose(&self, pose: &Pose) -> Pose {
        self.target.localize(&self.mover.posed(pose))
    }

    fn measure(&mut self, time: Real, hint: Vector) -> Moment {
        let Course { tracks, knots, settings, skin, shallow, .. } = *self.course;
        let pose = if time == 0.0 { knots[0].1 } else { relative_pose(tracks, time) };
        let (parts, pose12) = ([self.target.convex, self.mover.convex], self.part_pose(&pose));
        let margin = skin + 2.0 * shallow;
        let (normal, gap) =
            contact::separating_axis(parts, &pose12, margin, settings.length_unit, hint, self.geometry);
        Moment { time, pose, normal, gap: gap - skin }
    }

    /// How far along `normal` the mover's hindmost point is.
    fn height(&self, pose: &Pose, normal: Vector) -> Real {
        let pose = self.part_pose(pose);
        pose.translation.dot(normal) - self.mover.convex.extent(pose.rotation.inverse() * -normal)
    }

    fn height_at(&self, time: Real, normal: Vector) -> Real {
        self.height(&relative_pose(self.course.tracks, time), normal)
    }

    /// The first moment from `now` on at which the gap is down to `level`.
    fn advance(&mut self, mut now: Moment, level: Real) -> Option<Moment> {
        for _ in 0..MOST_ADVANCES {
            if now.gap <= level + self.course.tolerance() {
                break;
            }
            let time = self.next_crossing(&now, now.gap - level)?;
            if time <= now.time {
                break;
            }
            now = self.measure(time, now.normal);
        }
        Some(now)
    }

    /// When the mover has first come `drop` closer along the present axis.
    fn next_crossing(&self, now: &Moment, drop: Real) -> Option<Real> {
        let floor = self.height(&now.pose, now.normal) - drop;
        let mut above = (now.time, drop);
        let mut below = self.course.knots.iter().filter(|knot| knot.0 > now.time).find_map(|knot| {
            let sample = (knot.0, self.height(&knot.1, now.normal) - floor);
            if sample.1 >= 0.0 {
                above = sample;
            }
            (sample.1 < 0.0).then_some(sample)
        })?;
        for step in 0..MOST_ROOT_STEPS {
            // The secant is exact without a turn, and halving cannot stall.
            let share = if step % 2 == 0 { above.1 / (above.1 - below.1) } else { 0.5 };
            let time = above.0 + (below.0 - above.0) * share;
            let sample = (time, self.height_at(time, now.normal) - floor);
            if sample.1.abs() <= 0.5 * self.course.tolerance() {
                return Some(time);
            }
            *(if sample.1 > 0.0 { &mut above } else { &mut below }) = sample;
        }
        Some(above.0)
    }

    fn is_steep(&self, now: &Moment) -> bool {
        const INSTANT: Real = 1.0 / 128.0;
        let closing = self.height(&now.pose, now.normal) - self.height_at(now.time + INSTANT, now.normal);
        closing > STEEP * self.course.thickness * INSTANT
    }

    /// Whether the target is buried, or is an inner facet of a surface that the mover only skims. Its edges
    /// then lie within the surface, and nothing can hit them.
    fn is_sheltered(&self) -> bool {
        let Some(front) = self.target.front() else { return self.target.exposed_faces() == Some(0) };
        if (0..DIM).any(|side| self.target.neighbour(side).is_none()) {
            return false;
        }
        let Course { knots, skin, shallow, .. } = *self.course;
        let (gap, normal) = [front, -front]
            .map(|normal| {
                (self.height(&knots[0].1, normal) - self.target.convex.extent(normal) - skin, normal)
            })
            .into_iter()
            .fold((Real::MIN, front), |best, side| if side.0 > best.0 { side } else { best });
        let floor = self.height(&knots[0].1, normal) - gap.greater(0.0) - shallow;
        knots[1..].iter().all(|knot| self.height(&knot.1, normal) > floor)
    }

    /// The moment at which to stop.
    fn hit(&mut self, start: Moment, sunk: Real) -> Option<Moment> {
        let Course { thickness, shallow, settings, .. } = *self.course;
        // A part that is far inside gets more room: a fine level would use up the advances on any turn.
        let room = (0.5 * (-start.gap - DEEP * thickness)).lesser(SHALLOW * thickness).greater(shallow);
        // Counted from an overlap that is there already, so that a stop always lets the body move a little.
        let level = start.gap.lesser(-sunk.lesser(DEEP * thickness)) - room;
        let entry = self.advance(start, level).filter(|_| !self.is_sheltered())?;
        // The edge of a joined part may be a seam, which a body that has sunk a little meets steeply too.
        let mut is_steep = self.is_steep(&entry);
        if !is_steep || self.target.is_joined() {
            let deep = self.advance(entry, level.lesser(-DEEP * thickness));
            let deepest = deep.unwrap_or_else(|| self.measure(1.0, entry.normal));
            is_steep = deepest.gap <= level + self.course.tolerance() && self.is_steep(&deepest);
            if deep.is_none() && !is_steep {
                return None;
            }
        }
        let stop = if !is_steep {
            self.advance(entry, level.lesser(-SHALLOW * thickness))
        } else if start.gap > shallow {
            // Just short of touching, where a contact is rigid, if the next update will find one there.
            let gap = self.course.tolerance().lesser(settings.prediction_distance() - 0.25 * shallow);
            self.advance(start, gap)
        } else {
            None
        };
        Some(stop.unwrap_or(entry))
    }

    /// Whether a contact would hold here, by the rules of one-sided parts and one-way surfaces.
    fn is_solid(&self, start: &Moment, hit: &Moment, pushing: bool) -> bool {
        if self.target.one_sided
            && let Some(front) = self.target.front()
        {
            let middle = self.mover.convex.aabb(&self.part_pose(&hit.pose)).center();
            if front.dot(middle - self.target.convex.core.vertices()[0]) < 0.0 {
                return false;
            }
        }
        let Course { tracks, settings, .. } = *self.course;
        let [mover, target] = tracks.each_ref().map(|track| track.collider.surface_rules());
        if !mover.is_one_way() && !target.is_one_way() {
            return true;
        }
        if start.gap < -settings.normalized_allowed_linear_error * settings.length_unit {
            return pushing;
        }
        let normal = self.target.frame().rotation * hit.normal;
        target.is_solid_towards(normal) && mover.is_solid_towards(hit.pose.rotation.inverse() * -normal)
    }
}
