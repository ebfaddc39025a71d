//! The same bits and the same events for any lane width, thread count and host floating-point mode.

use crate::engine::collider::ActiveEvents;
use crate::engine::math::lanes::Width;
use crate::engine::narrow_phase::{CollisionEvent, ContactForceEvent, ContactReport, EventSink};
use crate::engine::objects::Objects;
use crate::scene::*;

/// Debug output shows every bit of a float, the sign of zero included.
#[derive(Default, PartialEq)]
struct Log(Vec<String>);

impl EventSink for Log {
    fn collision(&mut self, _: &Objects, event: CollisionEvent, contacts: &[ContactReport]) {
        self.0.push(format!("{event:?} {contacts:?}"));
    }

    fn contact_force(&mut self, _: &Objects, event: ContactForceEvent) {
        self.0.push(format!("{event:?}"));
    }
}

/// One island large enough for a team, many small ones, and a kinematic body that several of them touch.
fn history(lanes: Width, threads: usize, model: FrictionModel) -> Log {
    let mut world = pile(14, true);
    let desc =
        BodyDesc { angvel: about_z(0.002), ..body_at(BodyType::KinematicVelocityBased, xyz(0.0, 60.0, 0.0)) };
    world.add(&desc, &cuboid(if DIM == 2 { 19.0 } else { 3.4 }, 0.5, 3.4));
    for index in 0..240 {
        let (tower, level) = ((index / 6) as Real, (index % 6) as Real);
        let place = if DIM == 2 {
            xyz(tower * 0.9 - 18.0, 0.0, 0.0)
        } else {
            xyz(tower % 7.0 - 3.0, 0.0, (tower / 7.0).floor() - 3.0)
        };
        world.add(
            &body_at(BodyType::Dynamic, place + xyz(0.0, 60.7 + 0.4 * level, 0.0)),
            &cuboid(0.3, 0.2, 0.3),
        );
    }
    for slot in (0..world.objects().colliders.len() as u32).step_by(25) {
        let collider = world.objects().colliders.handle(slot);
        world.collider_mut(collider).unwrap().set_active_events(ActiveEvents::all());
    }
    world.tune(|settings| settings.friction_model = model);
    world.set_lanes(lanes);
    world.set_num_threads(threads).unwrap();

    let mut log = Log::default();
    for _ in 0..110 {
        world.step(&mut (), &mut log);
    }
    let touching = world.pairs().filter(|pair| pair.contact_pair().has_any_active_contact).count();
    assert!(touching > 1000, "too few contacts ({touching}) to need a team");
    let bodies = world.objects().bodies.iter();
    log.0.extend(
        bodies.map(|(_, body)| format!("{:?}", (body.pose, body.linvel, body.angvel, body.sleeping))),
    );
    log
}

#[test]
fn lane_width_and_thread_count_change_no_bit_and_no_event() {
    let expected = history(Width::Four, 1, FrictionModel::Simplified);
    for (lanes, threads) in [(Width::Eight, 1), (Width::Eight, 2), (Width::Four, 3), (Width::Eight, 8)] {
        assert!(
            history(lanes, threads, FrictionModel::Simplified) == expected,
            "{lanes:?}, {threads} threads"
        );
    }
}

#[cfg(feature = "dim3")]
#[test]
fn nor_do_they_with_friction_at_every_point() {
    assert!(
        history(Width::Four, 1, FrictionModel::Coulomb) == history(Width::Eight, 2, FrictionModel::Coulomb)
    );
}

#[cfg(target_arch = "x86_64")]
#[test]
fn a_hosts_rounding_mode_changes_no_bit_and_is_given_back() {
    const ROUND_UP_AND_FLUSH: u32 = 0x1f80 | 0x4000 | 0x8040;
    let swap_mode = |mode: u32| {
        let mut old = 0u32;
        // SAFETY: between the two calls this thread does no arithmetic but the step's.
        unsafe {
            std::arch::asm!("stmxcsr [{}]", "ldmxcsr [{}]", in(reg) &raw mut old, in(reg) &raw const mode)
        };
        old
    };
    let [standard, hosted] = [0x1f80, ROUND_UP_AND_FLUSH].map(|mode| {
        let mut world = pile(2, false);
        let saved = swap_mode(mode);
        for _ in 0..60 {
            world.step(&mut (), &mut ());
        }
        assert_eq!(swap_mode(saved) & !0x3f, mode);
        world.objects().bodies.iter().map(|(_, body)| body.pose).collect::<Vec<_>>()
    });
    assert_eq!(standard, hosted);
}
