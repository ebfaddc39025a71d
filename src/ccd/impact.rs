//! The time of impact of two moving colliders.
//!
//! The gap between two convex parts is followed down to a target distance, the *level*. Levels lie below zero, so that
//! only a path that goes into a part hits it: one that skims a floor, or an internal edge in it, does not. The step is
//! cut into slices in which every point moves nearly straight.

use std::ops::ControlFlow::{Break, Continue};

use super::path::ColliderMotion;
use super::sweeps::sweep_threshold;
use crate::contact;
use crate::geometry::{self, Separation, Sweep};
use crate::math::{Aabb, BoundingVolume, DIM, Extremes, Pose, Real, Vector};
use crate::settings::Settings;
use crate::shape::{Convex, Core, Part, Primitive, Shape, transformed_aabb};

/// Any path is stopped that would go this share of its collider's thickness into a part.
const DEEP: Real = 0.5;
/// A part is pointed if its middle is within this share of its thickness from a side.
const POINTED: Real = 0.75;
/// A steep path is stopped if it would go in by this share, or by `MAX_SHALLOW` length units.
const SHALLOW: Real = 0.25;
const MAX_SHALLOW: Real = 0.01;
/// A path is steep if it closes by this share of the thickness in a step.
const STEEP: Real = 0.5;
/// A level is met to within this share of the shallow depth.
const TOLERANCE: Real = 0.02;
const MAX_SLICES: Real = 256.0;
/// A speculative contact costs no travel, so its levels are as fine as if the thickness were this share of the travel.
const SPECULATIVE_THICKNESS: Real = 0.1;
/// Up to this many parts of a target are gathered into one AABB, which culls most of a composite mover's parts.
const MAX_BOXED_PARTS: usize = 256;

/// A collider's contact state as its sweep begins.
#[derive(Clone, Copy)]
pub(super) struct InitialContact<'a> {
    /// Whether the two colliders were in solid contact.
    pub pushes: bool,
    /// Whether that contact pushed the mover along a unit direction in the world.
    pub pushes_along: &'a dyn Fn(Vector) -> bool,
    /// How deep the mover lies in the ground, which the target may continue.
    pub ground_depth: Real,
    /// Whether the hit is to become a speculative contact rather than a stop.
    pub is_speculative: bool,
}

#[derive(Default)]
pub(super) struct Scratch {
    geometry: contact::Scratch,
    /// The end time of each slice, with the first collider's pose at that time in the frame of the second.
    knots: Vec<(Real, Pose)>,
}

/// When the first collider hits the second.
pub(super) fn first_hit(
    motions: &[ColliderMotion; 2],
    start: InitialContact,
    settings: &Settings,
    scratch: &mut Scratch,
) -> Option<Real> {
    let [mover, target] = motions;
    let (skin, mut thickness) = (
        mover.collider.contact_skin + target.collider.contact_skin,
        sweep_threshold(mover.collider, settings),
    );
    if start.is_speculative {
        let travel = mover.velocity().distance(target.velocity()) + mover.swing();
        thickness = thickness.lesser(SPECULATIVE_THICKNESS * travel.greater(settings.prediction_distance()));
        // No floor is made of balls, so even the slightest graze of two balls counts as a hit.
        if motions.iter().all(|motion| matches!(motion.collider.primitive, Primitive::Ball(_))) {
            thickness *= SPECULATIVE_THICKNESS;
        }
    }
    earliest(motions, [skin, thickness], settings, scratch, |sweep| {
        let first = sweep.first_sample();
        let hits = [
            sweep.hit(first, start),
            (!start.is_speculative).then(|| sweep.core_hit(first, start)).flatten(),
        ];
        let hit = hits.into_iter().flatten().min_by(|a, b| a.time.total_cmp(&b.time))?;
        sweep.is_solid(&first, &hit, start.pushes).then_some(hit.time)
    })
}

/// When the shapes begin to overlap. An overlap from before a deflection is not new.
pub(super) fn first_overlap(
    motions: &[ColliderMotion; 2],
    settings: &Settings,
    scratch: &mut Scratch,
) -> Option<Real> {
    let time = earliest(
        motions,
        [0.0, sweep_threshold(motions[0].collider, settings)],
        settings,
        scratch,
        |sweep| {
            let first = sweep.first_sample();
            sweep.advance(first, -2.0 * sweep.path.tolerance()).map(|overlap| overlap.time)
        },
    )?;
    (time == 0.0 || time > span(motions)[0]).then_some(time)
}

/// The time span that both paths cover.
fn span([mover, target]: &[ColliderMotion; 2]) -> [Real; 2] {
    [mover.own.span[0].greater(target.own.span[0]), mover.own.span[1].lesser(target.own.span[1])]
}

/// The earliest time that `time_of` returns for the pairs of parts that may come together.
fn earliest(
    motions: &[ColliderMotion; 2],
    [skin, thickness]: [Real; 2],
    settings: &Settings,
    Scratch { geometry, knots }: &mut Scratch,
    time_of: impl Fn(&mut PartSweep) -> Option<Real>,
) -> Option<Real> {
    if span(motions)[0] >= span(motions)[1] {
        return None;
    }
    let shallow = (SHALLOW * thickness).lesser(MAX_SHALLOW * settings.length_unit);
    slice(motions, 0.5 * shallow, knots);
    let path = &RelativePath { motions, knots, settings, skin, thickness, shallow };
    let mut first: Option<Real> = None;
    let mut try_parts = |mover: &Part, target: &Part| {
        let end = first.unwrap_or(Real::MAX);
        // A path that overflows has no time of impact.
        let time = time_of(&mut PartSweep { path, mover, target, geometry });
        if let Some(time) = time.filter(|time| time.is_finite()) {
            first = Some(time.lesser(end));
        }
        first.map_or(1.0, |time| path.share_at(time))
    };
    let [mover, target] = motions.each_ref().map(|motion| motion.collider.shape_ref());
    let mut sweep = |mover: Part| match target.as_convex() {
        Some(convex) => _ = try_parts(&mover, &Part::whole(convex)),
        None => {
            let (bounds, shift) = path.swept_bounds(|pose| mover.convex.aabb(&mover.posed(pose)));
            target.shape.for_each_part_along(&bounds, shift, 1.0, |part, _| try_parts(&mover, &part));
        }
    };
    match mover.as_convex() {
        Some(convex) => sweep(Part::whole(convex)),
        None => {
            _ = mover.shape.for_each_part(&path.exposed_region([mover.shape, target.shape])?, |part| {
                sweep(part);
                Continue(())
            });
        }
    }
    first
}

fn relative_pose([mover, target]: &[ColliderMotion; 2], time: Real) -> Pose {
    target.own.pose_at(time).inv_mul(&mover.own.pose_at(time))
}

/// Cuts the step so that no point strays more than `sag` from a straight line within a slice.
fn slice(motions: &[ColliderMotion; 2], sag: Real, knots: &mut Vec<(Real, Pose)>) {
    let [mover, target] = motions;
    let turn = mover.turn() + target.turn();
    let (travel, [start, end]) = (mover.velocity().length() + target.velocity().length(), span(motions));
    let [from, to] = [mover, target].map(|motion| motion.own.motion.start * motion.own.motion.local_center);
    // A bound on a point's acceleration in the target's frame: its own swing, Coriolis and centrifugal.
    let bend = turn * turn * mover.arm
        + target.turn() * (2.0 * travel + target.turn() * (from.distance(to) + travel));
    let slices = ((bend / (8.0 * sag)).sqrt() * (end - start)).ceil().clamp(1.0, MAX_SLICES);
    let even = (0..=slices as usize).map(|knot| start + (end - start) * (knot as Real / slices));
    let stops = [mover.own.stop, target.own.stop].into_iter().filter(|&stop| start < stop && stop < end);
    knots.clear();
    knots.extend(even.chain(stops).map(|time| (time, relative_pose(motions, time))));
    knots.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
}

/// The motion of one collider in the frame of another.
struct RelativePath<'a> {
    motions: &'a [ColliderMotion<'a>; 2],
    knots: &'a [(Real, Pose)],
    settings: &'a Settings,
    skin: Real,
    thickness: Real,
    shallow: Real,
}

impl RelativePath<'_> {
    fn tolerance(&self) -> Real {
        TOLERANCE * self.shallow
    }

    fn end(&self) -> Real {
        self.knots[self.knots.len() - 1].0
    }

    /// The share of the path that is over at `time`.
    fn share_at(&self, time: Real) -> Real {
        (time - self.knots[0].0) / (self.end() - self.knots[0].0)
    }

    fn pose_at(&self, time: Real) -> Pose {
        let knot = self.knots.binary_search_by(|knot| knot.0.total_cmp(&time));
        knot.map_or_else(|_| relative_pose(self.motions, time), |place| self.knots[place].1)
    }

    /// An AABB and a shift, such that the AABB swept along the shift contains `bounds_at` of every pose on the path.
    fn swept_bounds(&self, bounds_at: impl Fn(&Pose) -> Aabb) -> (Aabb, Vector) {
        let first = bounds_at(&self.knots[0].1);
        let shift = bounds_at(&self.knots[self.knots.len() - 1].1).center() - first.center();
        let bounds = self.knots[1..].iter().fold(first, |bounds, knot| {
            let (there, back) = (bounds_at(&knot.1), shift * self.share_at(knot.0));
            bounds.merged(&Aabb::new(there.mins - back, there.maxs - back))
        });
        (bounds.loosened(self.skin + self.shallow), shift)
    }

    /// An AABB, in the mover's frame, around those of its parts that the target can reach.
    fn exposed_region(&self, [mover, target]: [&Shape; 2]) -> Option<Aabb> {
        let (bounds, shift) = self.swept_bounds(|pose| mover.aabb(pose));
        let (swept, mut near, mut count) = (bounds.merged(&bounds.translated(shift)), Aabb::new_invalid(), 0);
        let are_many = target.for_each_part(&swept, |part| {
            (near, count) = (near.merged(&part.convex.aabb(&part.frame())), count + 1);
            if count > MAX_BOXED_PARTS { Break(()) } else { Continue(()) }
        });
        let near = if are_many.is_break() { swept } else { near.intersection(&swept)? };
        let seen = self.knots.iter().map(|knot| transformed_aabb(&near, &knot.1.inverse()));
        seen.reduce(|all, bounds| all.merged(&bounds)).map(|all| all.loosened(self.skin + 2.0 * self.shallow))
    }
}

/// The separation of two parts at one time.
#[derive(Clone, Copy)]
struct GapSample {
    time: Real,
    /// Out of the target part, in its frame.
    normal: Vector,
    /// Net of skins.
    gap: Real,
}

/// The sweep of one convex part against another.
struct PartSweep<'a> {
    path: &'a RelativePath<'a>,
    mover: &'a Part<'a>,
    target: &'a Part<'a>,
    geometry: &'a mut contact::Scratch,
}

impl PartSweep<'_> {
    fn part_pose(&self, pose: &Pose) -> Pose {
        self.target.localize(&self.mover.posed(pose))
    }

    fn measure(&mut self, time: Real, hint: Vector) -> GapSample {
        let RelativePath { settings, skin, shallow, .. } = *self.path;
        let (parts, pose12) =
            ([self.target.convex, self.mover.convex], self.part_pose(&self.path.pose_at(time)));
        let margin = skin + 2.0 * shallow;
        let (normal, gap) =
            contact::separating_axis(parts, &pose12, margin, settings.length_unit, hint, self.geometry);
        GapSample { time, normal, gap: gap - skin }
    }

    fn first_sample(&mut self) -> GapSample {
        self.measure(self.path.knots[0].0, Vector::ZERO)
    }

    /// The least projection of the mover on `normal`.
    fn height_at(&self, pose: &Pose, normal: Vector) -> Real {
        self.mover.convex.lowest(&self.part_pose(pose), normal)
    }

    /// The first moment from `now` on at which the gap is down to `level`.
    fn advance(&mut self, now: GapSample, level: Real) -> Option<GapSample> {
        let separation = Separation { distance: now.gap, normal: now.normal, ..Separation::default() };
        let found =
            geometry::time_of_impact(self, geometry::ToiSample { time: now.time, separation }, level)?.moment;
        Some(GapSample { time: found.time, normal: found.separation.normal, gap: found.separation.distance })
    }

    fn is_steep(&self, now: &GapSample) -> bool {
        const INSTANT: Real = 1.0 / 128.0;
        let closing = self.height(now.time, now.normal) - self.height(now.time + INSTANT, now.normal);
        closing > STEEP * self.path.thickness * INSTANT
    }

    /// Whether the target is buried, or is an inner facet of a surface that the mover only skims. Its edges
    /// then lie within the surface, and nothing can hit them.
    fn is_internal(&self) -> bool {
        let Some(front) = self.target.front() else { return self.target.exposed_faces() == Some(0) };
        if (0..DIM).any(|side| self.target.neighbour(side).is_none()) {
            return false;
        }
        let RelativePath { motions, knots, settings, skin, shallow, .. } = *self.path;
        let (gap, normal) = [front, -front]
            .map(|normal| {
                (self.height_at(&knots[0].1, normal) - self.target.convex.extent(normal) - skin, normal)
            })
            .into_iter()
            .fold((Real::MIN, front), |best, side| if side.0 > best.0 { side } else { best });
        let floor = self.height_at(&knots[0].1, normal) - gap.greater(0.0) - shallow;
        // A mover that reaches across the facet's plane is on neither side of it, and can come down on a ridge.
        gap > -sweep_threshold(motions[0].collider, settings)
            && knots[1..].iter().all(|knot| self.height_at(&knot.1, normal) > floor)
    }

    /// The moment at which to stop, or to make the contact.
    fn hit(
        &mut self,
        start: GapSample,
        InitialContact { ground_depth, is_speculative, .. }: InitialContact,
    ) -> Option<GapSample> {
        let RelativePath { thickness, shallow, settings, .. } = *self.path;
        // A part that is far inside gets more room: a fine level would use up the advances on any turn.
        let room = (0.5 * (-start.gap - DEEP * thickness)).lesser(SHALLOW * thickness).greater(shallow);
        // Counted from an overlap that is there already, so that a stop always lets the body move a little.
        let level = start.gap.lesser(-ground_depth.lesser(DEEP * thickness)) - room;
        let entry = self.advance(start, level).filter(|_| !self.is_internal())?;
        // The edge of a joined part may be an internal edge, which a body that has sunk a little also meets steeply.
        let mut is_steep = self.is_steep(&entry);
        if !is_steep || self.target.has_adjacency() {
            let deep = self.advance(entry, level.lesser(-DEEP * thickness));
            let deepest = deep.unwrap_or_else(|| self.measure(self.path.end(), entry.normal));
            is_steep = deepest.gap <= level + self.path.tolerance() && self.is_steep(&deepest);
            if deep.is_none() && !is_steep {
                return None;
            }
        }
        let stop = if is_speculative {
            self.advance(start, 0.0).filter(|_| start.gap > self.path.tolerance())
        } else if !is_steep {
            self.advance(entry, level.lesser(-SHALLOW * thickness))
        } else if start.gap > shallow {
            // Just short of touching, where a contact is rigid, if the next update will find one there.
            let gap = self.path.tolerance().lesser(settings.prediction_distance() - 0.25 * shallow);
            self.advance(start, gap)
        } else {
            // A path that has already reached a deflection in this step has made enough progress.
            (start.time > 0.0).then_some(start)
        };
        Some(stop.unwrap_or(entry))
    }

    /// When the middle of a part that is deep in the target has gone a quarter of its way there. Each stop lets such a
    /// part go a little deeper, which would in time take it through a surface. A pointed part needs this at any depth,
    /// since its middle is nearer to its sides than its thickness says.
    fn core_hit(&mut self, start: GapSample, contact: InitialContact) -> Option<GapSample> {
        let RelativePath { thickness, shallow, skin, motions, .. } = *self.path;
        let convex = self.mover.convex;
        let clearance = contact::clearance(&convex.core) + convex.radius;
        let is_pointed =
            clearance > 0.0 && clearance + motions[0].collider.contact_skin < POINTED * thickness;
        if start.gap > -shallow && !is_pointed {
            return None;
        }
        let (middle, radius) = (contact::center(&convex.core), DEEP * thickness);
        let radius = if is_pointed { radius.lesser(clearance) } else { radius };
        let mut core = Part::whole(Convex { core: Core::Point, radius });
        core.pose = Some(self.mover.frame() * Pose::from_translation(middle));
        let mut sweep =
            PartSweep { path: self.path, mover: &core, target: self.target, geometry: self.geometry };
        let first = sweep.first_sample();
        let room = first.gap + radius + skin;
        let height = sweep.height(first.time, first.normal);
        let recedes = || self.path.knots.iter().all(|knot| sweep.height_at(&knot.1, first.normal) >= height);
        // A middle that is in the target already is left to the contact. One that has only just come out is at its
        // level, and must be free to go on outwards.
        let hit = (room > 0.0 && !recedes())
            .then(|| sweep.advance(first, first.gap.lesser(0.0) - 0.25 * room.lesser(radius / DEEP)))??;
        // A middle that has passed the surface must be free to come back, or the contact and the stop would hold the
        // body for ever.
        let outwards = motions[1].collider.pose.rotation * (self.target.frame().rotation * first.normal);
        let comes_back = (contact.pushes_along)(-outwards) && !(contact.pushes_along)(outwards);
        (!comes_back && !sweep.is_internal()).then_some(hit)
    }

    /// Whether a contact would hold here, by the rules of one-sided parts and one-way surfaces.
    fn is_solid(&self, start: &GapSample, hit: &GapSample, pushing: bool) -> bool {
        let pose = self.path.pose_at(hit.time);
        if self.target.one_sided
            && let Some(front) = self.target.front()
        {
            let middle = self.mover.convex.aabb(&self.part_pose(&pose)).center();
            if front.dot(middle - self.target.convex.core.vertices()[0]) < 0.0 {
                return false;
            }
        }
        let RelativePath { motions, settings, .. } = *self.path;
        let [mover, target] = motions.each_ref().map(|motion| motion.collider.surface_rules());
        if !mover.is_one_way() && !target.is_one_way() {
            return true;
        }
        if start.gap < -settings.normalized_allowed_linear_error * settings.length_unit {
            return pushing;
        }
        let normal = self.target.frame().rotation * hit.normal;
        target.is_solid_towards(normal) && mover.is_solid_towards(pose.rotation.inverse() * -normal)
    }
}

impl Sweep for PartSweep<'_> {
    fn separation(&mut self, time: Real, last: &geometry::ToiSample, level: Real) -> Separation {
        let (before, found) = (last.separation.normal, self.measure(time, last.separation.normal));
        // Two parts without thickness are as far apart just past each other as just before.
        let (normal, distance) =
            if found.normal.dot(before) < -0.5 { (before, level) } else { (found.normal, found.gap) };
        Separation { distance, normal, ..Separation::default() }
    }

    fn tolerance(&self) -> Real {
        self.path.tolerance()
    }

    fn end(&self) -> Real {
        self.path.end()
    }

    fn height(&self, time: Real, normal: Vector) -> Real {
        self.height_at(&self.path.pose_at(time), normal)
    }

    fn smooth_until(&self, time: Real, _normal: Vector) -> (Real, Real) {
        let knots = self.path.knots;
        (knots.get(knots.partition_point(|knot| knot.0 <= time)).map_or(time, |knot| knot.0), 0.0)
    }
}
