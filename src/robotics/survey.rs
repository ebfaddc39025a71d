//! Measuring coordinates between steps.

use glamx::DVec3;

use super::{Coordinate, Gradient, Measurer, Parts, Tendon, Transmission};
use crate::articulation::{Tree, WORLD_NODE};
use crate::joint::{Joint, JointId};
use crate::objects::Objects;

/// The parts of a world, on a tree whose nodes are found by search.
pub struct WorldParts<'a> {
    pub objects: &'a Objects,
    /// Body slots with their nodes, sorted.
    pub nodes: Vec<(u32, u32)>,
}

impl Parts for WorldParts<'_> {
    fn node(&self, body: u32) -> u32 {
        self.nodes
            .binary_search_by_key(&body, |entry| entry.0)
            .map_or(WORLD_NODE, |place| self.nodes[place].1)
    }

    fn joint(&self, id: JointId) -> &Joint {
        &self.objects.joints[id]
    }

    fn tendon(&self, slot: u32) -> &Tendon {
        self.objects.robotics.devices.tendon(slot)
    }
}

impl Objects {
    /// A tendon's or an actuator's length, and its rate.
    pub fn measure_device(&self, slot: u32) -> [f64; 2] {
        let device = &self.robotics.devices[slot];
        let own = Transmission::Coordinate { coordinate: Coordinate::Tendon(slot), gear: 1.0, offset: 0.0 };
        let transmission = device.actuator().map_or(own, |actuator| actuator.transmission);
        self.survey(&device.bodies, |measurer, gradient| {
            [measurer.transmission(&transmission, gradient), gradient.rate(measurer.tree, &[])]
        })
    }

    /// Measures something on these bodies, whose slots are sorted, at their present poses.
    pub fn survey<T>(
        &self,
        bodies: &[u32],
        measure: impl FnOnce(&Measurer<WorldParts>, &mut Gradient) -> T,
    ) -> T {
        let mut tree = Tree::default();
        tree.begin(DVec3::ZERO);
        let nodes = bodies.iter().map(|&body| (body, tree.add_anchor(body, &self.bodies[body]))).collect();
        measure(
            &Measurer { tree: &tree, parts: &WorldParts { objects: self, nodes } },
            &mut Gradient::default(),
        )
    }
}
