//! A warm step allocates nothing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use crate::engine::observer::ObserverDesc;
use crate::engine::world::Checkpoint;
use crate::scene::*;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call is passed on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are the ones that the system needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Of this thread.
pub fn allocations_in(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

#[test]
fn a_settled_awake_pile_steps_without_allocating() {
    let mut world = pile(4, false);
    let mut steps = |count| allocations_in(|| (0..count).for_each(|_| world.step(&mut (), &mut ())));
    assert!(steps(400) > 0, "the counter works");
    assert_eq!(steps(60), 0);
}

#[test]
fn warm_checkpoints_do_not_allocate_across_spawns_and_removals() {
    let mut world = pile(3, false);
    let observer = ObserverDesc { targets: vec![world.objects().colliders.handle(1)], ..Default::default() };
    world.insert_observer(observer).unwrap();
    world.run(30);
    let mut checkpoint = Checkpoint::default();
    let mut round = || {
        let saving = allocations_in(|| world.save(&mut checkpoint));
        world.remove_body(world.objects().bodies.handle(2), true).unwrap();
        for x in [0.0, 1.0] {
            world.add(&dynamic_at(x, 0.5), &cuboid(0.5, 0.5, 0.5));
        }
        world.run(8);
        saving + allocations_in(|| world.restore(&checkpoint))
    };
    assert!(round() > 0, "the first round fills the checkpoint");
    // The world's tables grew in that round, and the checkpoint follows in this one.
    round();
    assert_eq!([round(), round(), round()], [0; 3]);
}
