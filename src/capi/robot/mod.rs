//! Robots and meshes from files, in C.
//!
//! All the objects of this group share one table of tokens. So the model of a loaded robot, and the robot of a set of
//! handles, are the same tokens under other types, and die with them.

mod instance;
mod meshes;
mod mjcf;
mod model;
mod source;
mod urdf;
mod visuals;

use std::collections::BTreeMap;
use std::ffi::c_char;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use mjcf::RxMjcfLoaderOptions;
pub use urdf::RxUrdfLoaderOptions;

use super::prelude::*;
use crate::math::Pose;
use crate::robot::{Format, InsertOptions, Instance, Robot, Visual};
use crate::shape::SharedShape;

struct Loaded {
    /// An edit copies it, if an inserted robot still has it.
    robot: Arc<Robot>,
    /// The tokens that were lent out for its visuals, by link and place.
    visuals: BTreeMap<(usize, usize), usize>,
}

impl Drop for Loaded {
    fn drop(&mut self) {
        self.visuals
            .values()
            .for_each(|&token| _ = OBJECTS.free("visual", std::ptr::without_provenance_mut(token)));
    }
}

struct Inserted {
    /// The token's address.
    world: usize,
    instance: Instance,
}

impl Inserted {
    fn world(&self) -> *mut RxWorld {
        std::ptr::without_provenance_mut(self.world)
    }

    /// For reaching its world, with errors that name `argument`.
    fn entry(&self, argument: &'static str) -> (&'static str, *mut RxWorld) {
        (argument, self.world())
    }

    fn handle<H: ObjectHandle>(&self, handle: Option<crate::arena::Handle<H::Object>>) -> H {
        handle.map(|handle| H::new(self.world(), handle)).unwrap_or_default()
    }
}

/// For each mesh of a file: its shape and pose, or why it has none.
type Meshes = Arc<[Result<(SharedShape, Pose)>]>;

/// Cloned out of the table for each call, so that a callback may free the token.
#[derive(Clone)]
enum Object {
    Loaded(Format, Arc<Mutex<Loaded>>),
    Inserted(Arc<Inserted>),
    Visual(Arc<Visual>),
    Hooks,
    Meshes(Meshes),
}

static OBJECTS: Owned<c_void, Object> = Owned::new(TokenKind::Robotics);

fn create<T>(object: Object) -> Result<*mut T> {
    OBJECTS.create(object).map(<*mut c_void>::cast)
}

/// The object of a token, if `pick` takes it. `noun` is what it should have been.
fn find<T, R>(
    argument: &'static str,
    token: *const T,
    noun: &str,
    pick: impl FnOnce(&Object) -> Option<R>,
) -> Result<R> {
    // SAFETY: no callback runs, and C does not free an object that is in use.
    pick(unsafe { OBJECTS.get(argument, token.cast()) }?)
        .ok_or_else(|| Error::new(ErrorKind::InvalidHandle, argument, format_args!("refers to no {noun}")))
}

/// Frees a token that `check` accepts. NULL is allowed.
fn free<T, R>(argument: &'static str, token: *mut T, check: impl FnOnce() -> Result<R>) -> Result<()> {
    if token.is_null() { Ok(()) } else { check().and_then(|_| OBJECTS.free(argument, token.cast())) }
}

fn loaded<T>(argument: &'static str, token: *const T, format: Option<Format>) -> Result<Arc<Mutex<Loaded>>> {
    let pick = |object: &Object| match object {
        Object::Loaded(own, loaded) if format.is_none_or(|format| format == *own) => Some(loaded.clone()),
        _ => None,
    };
    find(
        argument,
        token,
        ["loaded robot", "URDF robot", "MJCF robot"][format.map_or(0, |format| 1 + format as usize)],
        pick,
    )
}

fn lock(loaded: &Mutex<Loaded>) -> MutexGuard<'_, Loaded> {
    loaded.lock().unwrap_or_else(PoisonError::into_inner)
}

fn robot_of<T>(argument: &'static str, token: *const T, format: Option<Format>) -> Result<Arc<Robot>> {
    Ok(lock(&*loaded(argument, token, format)?).robot.clone())
}

/// `change` must fail before it changes anything.
fn edit<T>(token: *mut T, format: Format, change: impl FnOnce(&mut Robot) -> Result<()>) -> Result<()> {
    change(Arc::make_mut(&mut lock(&*loaded("robot", token, Some(format))?).robot))
}

fn inserted<T>(argument: &'static str, token: *const T, format: Option<Format>) -> Result<Arc<Inserted>> {
    let pick = |object: &Object| match object {
        Object::Inserted(own) if format.is_none_or(|format| format == own.instance.robot.format) => {
            Some(own.clone())
        }
        _ => None,
    };
    find(
        argument,
        token,
        ["inserted robot", "handles of a URDF robot", "handles of an MJCF robot"]
            [format.map_or(0, |format| 1 + format as usize)],
        pick,
    )
}

fn share<T>(robot: Robot) -> Result<*mut T> {
    create(Object::Loaded(
        robot.format,
        Arc::new(Mutex::new(Loaded { robot: Arc::new(robot), visuals: BTreeMap::new() })),
    ))
}

/// Without options, it uses impulse joints.
fn insert<T, H>(world: *mut RxWorld, robot: *const T, format: Format, options: Option<u8>) -> Result<*mut H> {
    write(world, |engine| {
        let robot = robot_of("robot", robot, Some(format))?;
        let options = options.map(|bits| flags::<InsertOptions>("options", bits)).transpose()?;
        let instance = robot.insert(engine, options)?;
        let bodies = instance.bodies.clone();
        create(Object::Inserted(Arc::new(Inserted { world: world.addr(), instance }))).inspect_err(|_| {
            bodies.iter().flatten().for_each(|&body| _ = engine.remove_body(body, true));
        })
    })
}

fn item<'a, T>(argument: &'static str, list: &'a [T], index: usize) -> Result<&'a T> {
    list.get(index)
        .ok_or_else(|| Error::invalid(argument, format_args!("must be below {}, got {index}", list.len())))
}

/// # Safety
/// `buffer` has this capacity.
unsafe fn fill<T>(buffer: *mut T, capacity: usize, items: impl Iterator<Item = T> + Clone) -> Result<Listed> {
    // SAFETY: passed on to the caller.
    Ok(unsafe { Output::new("buffer", buffer, capacity) }?.fill(items))
}

/// Copies text with its terminator.
///
/// # Safety
/// As for `fill`.
unsafe fn fill_text(buffer: *mut c_char, capacity: usize, text: &str) -> Result<Listed> {
    // SAFETY: passed on to the caller.
    unsafe { fill(buffer, capacity, text.bytes().chain([0]).map(|byte| byte as c_char)) }
}
