//! The engines, and the calls of `backend.h` into a back end loaded at run time.

use std::ffi::c_void;
use std::path::Path;
use std::ptr::NonNull;

use anyhow::{Result, bail};
use libloading::Library;

use crate::measure::PHASES;
use crate::records::{self, BodyState, Observed, Observer, Probe, SoftBody, Tally};
use crate::scene::{Dim, Scene};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Engine {
    Riposte,
    Rapier,
    Box,
    Jolt,
    PhysX,
}

impl Engine {
    pub const ALL: [Self; 5] = [Self::Riposte, Self::Rapier, Self::Box, Self::Jolt, Self::PhysX];

    /// Jolt and PhysX take each step whole, so their joints and stacks are softer.
    pub fn has_substeps(self) -> bool {
        !matches!(self, Self::Jolt | Self::PhysX)
    }

    pub fn name(self, dim: Dim) -> &'static str {
        match (self, dim) {
            (Self::Riposte, _) => "Riposte",
            (Self::Rapier, _) => "Rapier",
            (Self::Box, Dim::Two) => "Box2D",
            (Self::Box, Dim::Three) => "Box3D",
            (Self::Jolt, _) => "Jolt",
            (Self::PhysX, _) => "PhysX",
        }
    }
}

impl std::str::FromStr for Engine {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        Ok(match name {
            "riposte" => Self::Riposte,
            "rapier" => Self::Rapier,
            "box" => Self::Box,
            "jolt" => Self::Jolt,
            "physx" => Self::PhysX,
            _ => bail!("no engine is called `{name}`; there are riposte, rapier, box, jolt and physx"),
        })
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub enum Edit {
    Insert,
    Teleport,
    Remove,
}

type Create = unsafe extern "C" fn(&records::Scene) -> *mut c_void;
type Step = unsafe extern "C" fn(NonNull<c_void>);
type Kick = unsafe extern "C" fn(NonNull<c_void>, u32, &[f32; 3]);
type ReadBodies = unsafe extern "C" fn(NonNull<c_void>, *mut BodyState);
type QueryBatch = unsafe extern "C" fn(NonNull<c_void>, *const Probe, usize, f32) -> Tally;

/// Never unloaded, since the engines' worker threads outlive the measurement.
#[derive(Clone, Copy)]
pub struct Backend(&'static Library);

impl Backend {
    pub fn load(path: &Path) -> Result<Self> {
        // SAFETY: the harness built this library, which runs nothing as it loads.
        Ok(Self(Box::leak(Box::new(unsafe { Library::new(path) }?))))
    }

    /// `None` if the engine lacks something that the scene needs.
    pub fn create(self, scene: &Scene, threads: u32) -> Result<Option<World>> {
        // SAFETY: the types are those that `backend.h` declares.
        let (create, step, kick, read_bodies) = unsafe {
            let create = *self.0.get::<Create>(b"bench_create")?;
            (
                create,
                *self.0.get(b"bench_step")?,
                *self.0.get(b"bench_kick")?,
                *self.0.get(b"bench_read_bodies")?,
            )
        };
        // SAFETY: the record's slices point into `scene`.
        let raw = scene.with_record(threads, |record| unsafe { create(record) });
        let (body_count, collider_count) = (scene.bodies.len(), scene.collider_count());
        Ok(NonNull::new(raw).map(|raw| World {
            backend: self,
            raw,
            body_count,
            collider_count,
            soft_body_count: 0,
            step,
            kick,
            read_bodies,
        }))
    }

    /// The batched query exported as `symbol`, if this engine has it.
    pub fn query(self, symbol: &str) -> Option<Query> {
        // SAFETY: every batched query has this type.
        unsafe { self.0.get(symbol.as_bytes()) }.ok().map(|function| Query(*function))
    }
}

#[derive(Clone, Copy)]
pub struct Query(QueryBatch);

pub struct World {
    pub backend: Backend,
    raw: NonNull<c_void>,
    body_count: usize,
    collider_count: usize,
    soft_body_count: usize,
    step: Step,
    kick: Kick,
    read_bodies: ReadBodies,
}

// SAFETY: the methods that take `&self` only read the world, which every engine lets threads do.
unsafe impl Sync for World {}

impl World {
    pub fn step(&mut self) {
        // SAFETY: the world is this back end's, and borrowed exclusively.
        unsafe { (self.step)(self.raw) }
    }

    /// Sets a body's linear velocity.
    pub fn kick(&mut self, body: u32, velocity: [f32; 3]) {
        assert!((body as usize) < self.body_count);
        // SAFETY: as for a step, and the body is one of the scene's.
        unsafe { (self.kick)(self.raw, body, &velocity) }
    }

    pub fn bodies(&self) -> Vec<BodyState> {
        let mut states = vec![BodyState::default(); self.body_count];
        // SAFETY: there is a state for each body.
        unsafe { (self.read_bodies)(self.raw, states.as_mut_ptr()) };
        states
    }

    pub fn query(&self, query: Query, probes: &[Probe], reach: f32) -> Tally {
        // SAFETY: a process loads one back end, so the query and the world are the same engine's.
        unsafe { query.0(self.raw, probes.as_ptr(), probes.len(), reach) }
    }
}

/// Calls a function of `backend.h` that only some back ends have, given its types after the world.
macro_rules! call {
    ($world:expr, $symbol:literal, fn($($parameter:ty),*) -> $output:ty $(, $argument:expr)*) => {{
        type Function = unsafe extern "C" fn(NonNull<c_void>, $($parameter),*) -> $output;
        let function = $world.backend.0.get::<Function>($symbol.as_bytes())?;
        Ok(function($world.raw, $($argument),*))
    }};
}

/// Asks `read` for the number of items, then for the items.
fn read_list<T: Clone + Default>(read: impl Fn(*mut T, usize) -> Result<usize>) -> Result<Vec<T>> {
    let mut items = vec![T::default(); read(NonNull::dangling().as_ptr(), 0)?];
    read(items.as_mut_ptr(), items.len())?;
    Ok(items)
}

/// What only some engines can do; the others give an error. Each call looks its function up, so one that
/// is timed must be long.
impl World {
    /// Returns the seconds spent on the spatial index.
    pub fn move_bodies(&mut self, positions: &[[f32; 3]]) -> Result<f64> {
        assert_eq!(positions.len(), self.body_count);
        // SAFETY: the type is the declared one, and there is a position for each body.
        unsafe { call!(self, "bench_move_bodies", fn(*const [f32; 3]) -> f64, positions.as_ptr()) }
    }

    pub fn add_soft_bodies(&mut self, bodies: &[SoftBody]) -> Result<()> {
        assert_eq!(std::mem::replace(&mut self.soft_body_count, bodies.len()), 0);
        let (data, count) = (bodies.as_ptr(), bodies.len());
        // SAFETY: the type is the declared one.
        unsafe { call!(self, "bench_add_soft_bodies", fn(*const SoftBody, usize) -> (), data, count) }
    }

    pub fn kick_particles(&mut self, body: u32, velocities: &[[f32; 3]]) -> Result<()> {
        assert!((body as usize) < self.soft_body_count);
        let (data, count) = (velocities.as_ptr(), velocities.len());
        // SAFETY: the type is the declared one, and the body exists. The engines check the particles.
        unsafe {
            call!(self, "bench_kick_particles", fn(u32, *const [f32; 3], usize) -> (), body, data, count)
        }
    }

    pub fn particles(&self, body: u32) -> Result<Vec<[f32; 3]>> {
        assert!((body as usize) < self.soft_body_count);
        // SAFETY: the type is the declared one, the body exists, and the buffer has that room.
        read_list(|out, room| unsafe {
            call!(self, "bench_read_particles", fn(u32, *mut [f32; 3], usize) -> usize, body, out, room)
        })
    }

    pub fn boundary(&self, body: u32) -> Result<Vec<u32>> {
        assert!((body as usize) < self.soft_body_count);
        // SAFETY: as for the particles.
        read_list(|out, room| unsafe {
            call!(self, "bench_read_boundary", fn(u32, *mut u32, usize) -> usize, body, out, room)
        })
    }

    pub fn start_phases(&mut self) -> Result<()> {
        // SAFETY: the type is the declared one.
        unsafe { call!(self, "bench_start_phases", fn() -> ()) }
    }

    /// The seconds spent in each phase since `start_phases`.
    pub fn finish_phases(&mut self) -> Result<[f64; PHASES.len()]> {
        let mut seconds = [0.0; PHASES.len()];
        // SAFETY: the type is the declared one, and there is room for each phase.
        let done: Result<()> =
            unsafe { call!(self, "bench_finish_phases", fn(*mut f64) -> (), seconds.as_mut_ptr()) };
        done.map(|()| seconds)
    }

    /// Returns the seconds that the engine's call took.
    pub fn edit(&mut self, edit: Edit, collider: u32, probe: &Probe) -> Result<f64> {
        assert!((collider as usize) < self.collider_count);
        // SAFETY: the type is the declared one, and the collider is one of the scene's.
        unsafe { call!(self, "bench_edit", fn(Edit, u32, *const Probe) -> f64, edit, collider, probe) }
    }

    pub fn sum_heights(&self, rounds: u32) -> Result<f64> {
        // SAFETY: the type is the declared one.
        unsafe { call!(self, "bench_sum_heights", fn(u32) -> f64, rounds) }
    }

    pub fn set_tags(&mut self, tags: &[u64]) -> Result<()> {
        assert_eq!(tags.len(), self.collider_count);
        // SAFETY: the type is the declared one, and there are tags for each collider.
        unsafe { call!(self, "bench_set_tags", fn(*const u64) -> (), tags.as_ptr()) }
    }

    /// Asks `repeats` times, and returns the sum.
    pub fn count_tagged(&self, tags: u64, repeats: u32) -> Result<u64> {
        // SAFETY: the type is the declared one.
        unsafe { call!(self, "bench_count_tagged", fn(u64, u32) -> u64, tags, repeats) }
    }

    pub fn add_observers(&mut self, observers: &[Observer]) -> Result<()> {
        assert!(
            observers.iter().all(|o| o.anchor == records::NO_BODY || (o.anchor as usize) < self.body_count)
        );
        let (data, count) = (observers.as_ptr(), observers.len());
        // SAFETY: the type is the declared one, and each anchor is a body of this world.
        unsafe { call!(self, "bench_add_observers", fn(*const Observer, usize) -> (), data, count) }
    }

    pub fn observed(&self) -> Result<Observed> {
        // SAFETY: the type is the declared one.
        unsafe { call!(self, "bench_observed", fn() -> Observed) }
    }

    pub fn install_shader(&mut self) -> Result<()> {
        // SAFETY: the type is the declared one.
        unsafe { call!(self, "bench_install_shader", fn() -> ()) }
    }

    pub fn shader_calls(&self) -> Result<u64> {
        // SAFETY: the type is the declared one.
        unsafe { call!(self, "bench_shader_calls", fn() -> u64) }
    }

    pub fn keep_history(&mut self, ticks: u32) -> Result<()> {
        // SAFETY: the type is the declared one.
        unsafe { call!(self, "bench_keep_history", fn(u32) -> (), ticks) }
    }

    pub fn add_height_field(&mut self, cells: u32, boxes: u32) -> Result<()> {
        // SAFETY: the type is the declared one.
        unsafe { call!(self, "bench_add_height_field", fn(u32, u32) -> (), cells, boxes) }
    }

    /// Returns the seconds that the engine's call took.
    pub fn edit_heights(&mut self, height: f32) -> Result<f64> {
        // SAFETY: the type is the declared one.
        unsafe { call!(self, "bench_edit_heights", fn(f32) -> f64, height) }
    }

    pub fn awake_count(&self) -> Result<u64> {
        // SAFETY: the type is the declared one.
        unsafe { call!(self, "bench_awake_count", fn() -> u64) }
    }

    /// Returns the seconds that the engine's call took, or -1 if it gave another shape.
    pub fn remake_mesh(&self, from_bytes: bool) -> Result<f64> {
        // SAFETY: the type is the declared one.
        unsafe { call!(self, "bench_remake_mesh", fn(bool) -> f64, from_bytes) }
    }

    pub fn save(&mut self) -> Result<()> {
        // SAFETY: the type is the declared one.
        unsafe { call!(self, "bench_save", fn() -> ()) }
    }

    pub fn restore(&mut self) -> Result<()> {
        // SAFETY: the type is the declared one.
        unsafe { call!(self, "bench_restore", fn() -> ()) }
    }

    pub fn state_hash(&self) -> Result<u64> {
        // SAFETY: the type is the declared one.
        unsafe { call!(self, "bench_state_hash", fn() -> u64) }
    }
}
