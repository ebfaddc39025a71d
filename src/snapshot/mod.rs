//! A world as bytes, in the format of `docs/snapshots.md`.
//!
//! The logical part is a promise to users: **no record that this module writes into it may ever change.**
//! New state goes into a new section. The caches may change freely, with a new `ENGINE_REVISION`.

mod axes;
mod envelope;
mod joints;
mod objects;
mod observers;
mod pairs;
mod robotics;
mod rotation_drives;
mod settings;
mod shape_file;
mod shapes;
mod soft;
mod surfaces;
mod vehicles;
mod writer;

use crate::codec::{Reader, record};
use crate::error::{Error, ErrorKind, Result};
use crate::island::{Islands, IslandsCache};
use crate::memory::{self, Kind};
use crate::narrow_phase::{Pairs, PairsCache};
use crate::ordered_set::OrderedSet;
use crate::settings::Environment;
use crate::world::{State, StepLists, World};
use envelope::{Format, Sections, Tag, damaged};
use objects::ObjectsCache;
pub use shape_file::{read_shape, write_shape};
use soft::SoftCache;
pub(crate) use writer::Writer;

/// Raise it whenever the caches change in layout or in meaning. Caches of another revision are dropped.
const ENGINE_REVISION: u16 = 10;

const FORMAT: Format = Format { magic: *b"RIPOSNAP", noun: "snapshot", revision: ENGINE_REVISION };

/// The memory needed to open a snapshot of an ordinary world, as a multiple of the snapshot's size.
const MAX_EXPANSION: usize = 8;

const SETTINGS: Tag = *b"SETT";
const SHAPES: Tag = *b"SHAP";
const INSTANCES: Tag = *b"SCAL";
const HOLES: Tag = *b"HOLE";
const ROLLING: Tag = *b"ROLL";
const PART_MATERIALS: Tag = *b"PMAT";
const BODIES: Tag = *b"BODY";
const COLLIDERS: Tag = *b"COLL";
const DISPLACED_COLLIDERS: Tag = *b"STRA";
const QUARANTINE: Tag = *b"QUAR";
const JOINTS: Tag = *b"JOIN";
const STRENGTHS: Tag = *b"BRKS";
const DYNAMICS: Tag = *b"DYNA";
const TURNS: Tag = *b"TURN";
const PAIRS: Tag = *b"PAIR";
const OBSERVERS: Tag = *b"OBSV";
const STEP_LOADS: Tag = *b"LOAD";
const STOP_DATA: Tag = *b"STOP";
const HISTORY: Tag = *b"HIST";
const MOVED: Tag = *b"MOVE";
const SOFT_BODIES: Tag = *b"SOFT";
const SOFT_QUARANTINE: Tag = *b"SQUA";
const FEM: Tag = *b"SFEM";
const ROBOTICS: Tag = *b"ROBO";
const ROTATION_DRIVES: Tag = *b"RDRV";
const VEHICLES: Tag = *b"VEHI";
const ADDED_MASSES: Tag = *b"ADDM";
/// In the order of the file.
const TAGS: &[Tag] = &[
    SETTINGS,
    SHAPES,
    BODIES,
    COLLIDERS,
    DISPLACED_COLLIDERS,
    QUARANTINE,
    JOINTS,
    STRENGTHS,
    PAIRS,
    OBSERVERS,
    STEP_LOADS,
    STOP_DATA,
    MOVED,
    INSTANCES,
    HOLES,
    ROLLING,
    PART_MATERIALS,
    DYNAMICS,
    TURNS,
    SOFT_BODIES,
    SOFT_QUARANTINE,
    FEM,
    HISTORY,
    ROBOTICS,
    ROTATION_DRIVES,
    VEHICLES,
    ADDED_MASSES,
];

/// What only a bit-for-bit continuation needs. BVHs and masses are not here, since building them again changes no
/// result.
struct Caches {
    objects: ObjectsCache,
    loads: Vec<joints::LoadRecord>,
    pairs: PairsCache,
    islands: IslandsCache,
    soft: SoftCache,
}

record!(Caches { objects, loads, pairs, islands, soft });

/// The observers must have settled.
pub fn write(world: &World) -> Result<Vec<u8>> {
    memory::admit_all([(1, world.state_bytes()), (3, world.account().used(Kind::Shapes))])?;
    let mut writer = Writer::default();
    world.write_sections(&mut writer);
    writer.finish()
}

/// Safe on arbitrary bytes. Errors name the argument `data`.
pub fn read(bytes: &[u8]) -> Result<World> {
    let (sections, caches) = envelope::open(&FORMAT, bytes, TAGS)?;
    memory::admit_each(bytes.len(), MAX_EXPANSION)?;
    let cause = |error: Error| if error.kind() == ErrorKind::OutOfMemory { error } else { damaged(error) };
    World::charged(|| {
        let caches = caches.map(|bytes| Reader::lenient(bytes).whole());
        caches.transpose().and_then(|caches| assemble(&sections, caches)).map_err(cause)
    })
}

fn assemble(sections: &Sections, caches: Option<Caches>) -> Result<World> {
    let (objects_cache, loads, pairs_cache, islands_cache, soft_cache) = match caches {
        Some(Caches { objects, loads, pairs, islands, soft }) => {
            (Some(objects), Some(loads), Some(pairs), Some(islands), Some(soft))
        }
        None => (None, None, None, None, None),
    };
    let environment = sections.read::<Environment>(SETTINGS)?.checked(sections.read(FEM)?)?;
    let _kind = memory::charge_as(Kind::Shapes);
    let shapes =
        shapes::build(sections.read(SHAPES)?, sections.read(INSTANCES)?, sections.read(HOLES)?, None)?;
    let _kind = memory::charge_as(Kind::SoftBodies);
    let soft_bodies = soft::build(sections.read(SOFT_BODIES)?, soft_cache)?;
    let _kind = memory::charge_as(Kind::Colliders);
    let (bodies, colliders) = (sections.read(BODIES)?, sections.read(COLLIDERS)?);
    let mut objects =
        objects::build(&environment.settings, &shapes, bodies, colliders, soft_bodies, objects_cache)?;
    surfaces::apply(&mut objects, sections.read(ROLLING)?, sections.read(PART_MATERIALS)?)?;
    let _kind = memory::charge_as(Kind::Joints);
    objects.joints = joints::build(&objects.bodies, sections.read(JOINTS)?)?;
    joints::set_strengths(&mut objects.joints, sections.read(STRENGTHS)?)?;
    axes::set_dynamics(&mut objects.joints, sections.read(DYNAMICS)?)?;
    robotics::apply(&mut objects, sections.read(ROBOTICS)?)?;
    rotation_drives::apply(&mut objects.joints, sections.read(ROTATION_DRIVES)?)?;
    axes::set_turns(&mut objects, sections.read(TURNS)?)?;
    loads.map_or(Ok(()), |loads| joints::set_loads(&mut objects.joints, loads))?;
    objects::add_step_loads(&mut objects, sections.read(STEP_LOADS)?, sections.read(ADDED_MASSES)?)?;
    let _kind = memory::charge_as(Kind::Contacts);
    let pairs = pairs::with_stop_data(sections.read(PAIRS)?, sections.read(STOP_DATA)?)?;
    let has_parent =
        |slot| objects.colliders.at(slot).is_some_and(|collider| collider.parent_slot().is_some());
    let displaced = sections.read::<Vec<u32>>(DISPLACED_COLLIDERS)?;
    let mut world = World::from_state(State {
        lists: StepLists {
            displaced_colliders: OrderedSet::checked("the displaced colliders", &displaced, has_parent)?,
            quarantined: sections.read(QUARANTINE)?,
            quarantined_soft_bodies: sections.read(SOFT_QUARANTINE)?,
            moved: sections.read(MOVED)?,
            ..StepLists::default()
        },
        pairs: Pairs::rebuild(&objects, pairs, pairs_cache)?,
        islands: Islands::rebuild(&objects.bodies, islands_cache)?,
        observers: observers::build(&objects, &shapes, sections.read(OBSERVERS)?)?,
        vehicles: vehicles::build(&objects.bodies, sections.read(VEHICLES)?)?,
        objects,
        environment,
    });
    world
        .set_history_length(sections.read::<u32>(HISTORY)? as usize)
        .map_err(|error| error.renamed("the history's length"))?;
    Ok(world)
}
