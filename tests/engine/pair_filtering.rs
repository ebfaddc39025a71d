//! A random pair filter under random edits: every tracked pair is lost exactly once.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use crate::engine::math::BoundingVolume;
use crate::engine::narrow_phase::{Actions, Answer, FilterObject, LostPair, PairFilter, Verdict};
use crate::engine::objects::Objects;
use crate::random_edits::{Started, edit, key, pick};
use crate::scene::*;

struct Model {
    random: Random,
    tracked: BTreeMap<u64, [FilterObject; 2]>,
    last_id: u64,
    losses: usize,
}

impl Model {
    fn answer(&mut self) -> Answer {
        let ignoring =
            [Verdict::empty(), Verdict::empty(), Verdict::KILL, Verdict::SUPPRESS][self.random.below(4)];
        let tracking = if self.random.below(4) > 0 { Verdict::NOTIFY } else { Verdict::empty() };
        Answer {
            verdict: ignoring | tracking,
            actions: Actions::from_bits_truncate(self.random.below(32) as u8),
        }
    }
}

struct Filter(Arc<Mutex<Model>>);

impl PairFilter for Filter {
    fn shade(&mut self, _: &[FilterObject; 2], _: Actions) -> Answer {
        self.0.lock().unwrap().answer()
    }

    fn pair_found(&mut self, _: &Objects, id: u64, pair: &[FilterObject; 2], _: Actions) -> Option<Answer> {
        let mut model = self.0.lock().unwrap();
        assert!(id > std::mem::replace(&mut model.last_id, id), "ids are never reused");
        let colliders = |pair: &[FilterObject; 2]| key(pair.map(|object| object.collider));
        assert!(model.tracked.values().all(|other| colliders(other) != colliders(pair)), "it is lost first");
        let answer = model.answer();
        if answer.verdict.contains(Verdict::NOTIFY) {
            model.tracked.insert(id, *pair);
        }
        Some(answer)
    }

    fn pair_lost(&mut self, _: &Objects, lost: &LostPair) {
        let mut model = self.0.lock().unwrap();
        assert_eq!(model.tracked.remove(&lost.id), Some(lost.objects));
        model.losses += 1;
    }

    fn status_change(&mut self) -> Option<(u64, Answer)> {
        let model = &mut *self.0.lock().unwrap();
        let id = pick(&mut model.random, model.tracked.keys().copied())?;
        (model.random.below(3) == 0).then(|| (id, model.answer()))
    }
}

fn edit_filtering(world: &mut World, random: &mut Random) {
    let Some(handle) = pick(random, world.objects().colliders.iter().map(|(handle, _)| handle)) else {
        return;
    };
    match random.below(20) {
        0 => world.reset_filtering(),
        1..6 => world.reset_collider_filtering(handle).unwrap(),
        _ => world.collider_mut(handle).unwrap().set_filter_data([random.below(2) as u32; 4]),
    }
}

#[test]
fn every_tracked_pair_is_lost_exactly_once_and_events_still_balance() {
    for seed in 0..4 {
        let model = Arc::new(Mutex::new(Model {
            random: Random(!seed),
            tracked: BTreeMap::new(),
            last_id: 0,
            losses: 0,
        }));
        let (mut world, mut random, mut started) = (weightless_world(), Random(seed), Started::default());
        world.set_pair_filter(Some(Box::new(Filter(model.clone()))));
        for _ in 0..1000 {
            (0..random.below(3)).for_each(|_| edit(&mut world, &mut random));
            edit_filtering(&mut world, &mut random);
            world.step(&mut (), &mut started);
            world.validate();
            world.detect_collisions(&mut (), &mut started).unwrap();
            for pair in model.lock().unwrap().tracked.values() {
                let [a, b] = pair.map(|object| world.objects().collider(object.collider).unwrap());
                assert!(a.active && b.active);
                assert!(a.aabb().loosened(0.5 + a.contact_skin + b.contact_skin).intersects(&b.aabb()));
            }
        }
        while let Some(handle) = pick(&mut random, world.objects().colliders.iter().map(|(handle, _)| handle))
        {
            world.remove_collider(handle, true).unwrap();
        }
        world.step(&mut (), &mut started);
        let model = model.lock().unwrap();
        assert!(model.tracked.is_empty() && started.0.is_empty());
        assert!(model.losses > 300, "only {} pairs were tracked", model.losses);
    }
}
