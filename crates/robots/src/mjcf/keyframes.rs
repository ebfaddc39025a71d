//! `<keyframe>`. Those of sub-models are not read.

use glamx::{DQuat, DVec3};

use super::Reader;
use crate::Result;
use crate::limits::{MAX_DEGREES_OF_FREEDOM, MAX_ITEMS, MAX_LENGTH, MAX_NUMBER};
use crate::math::quaternion;
use crate::model::*;
use crate::xml::Element;

/// Above the length of any list that a model within the limits needs.
const MAX_LIST_LEN: usize = 4 * MAX_DEGREES_OF_FREEDOM;

impl Reader<'_, '_> {
    pub(super) fn read_keyframes(&mut self) -> Result<()> {
        let model = &self.builder.model;
        let position_len = model.joints.iter().map(|joint| joint.kind.position_len()).sum();
        let activations =
            model.actuators.iter().filter(|actuator| actuator.activation != Activation::None).count();
        let mocaps = model.bodies.iter().filter(|body| body.is_mocap).count();
        let (velocity_len, controls) = (self.builder.degrees_of_freedom, model.actuators.len());
        for key in self.specs[0].entries("keyframe").filter(|key| key.tag() == "key") {
            key.mark_read();
            key.check_room(self.builder.model.keyframes.len(), MAX_ITEMS, "keyframes")?;
            let mocap_positions = self.read_values(key, "mpos", 3 * mocaps, MAX_LENGTH)?;
            let mocap_rotations = self.read_values(key, "mquat", 4 * mocaps, MAX_NUMBER)?;
            let mut keyframe = Keyframe {
                name: key.name("name")?.unwrap_or_default().to_owned(),
                positions: self.read_values(key, "qpos", position_len, MAX_LENGTH)?,
                velocities: self.read_values(key, "qvel", velocity_len, MAX_LENGTH)?,
                activations: self.read_values(key, "act", activations, MAX_NUMBER)?,
                controls: self.read_values(key, "ctrl", controls, MAX_NUMBER)?,
                mocap_positions: mocap_positions
                    .as_chunks()
                    .0
                    .iter()
                    .copied()
                    .map(DVec3::from_array)
                    .collect(),
                mocap_rotations: mocap_rotations.as_chunks().0.iter().copied().map(rotation).collect(),
            };
            normalize_rotations(&mut keyframe.positions, &self.builder.model.joints);
            self.builder.model.keyframes.push(keyframe);
        }
        for size in self.specs[0].root.children_named("size") {
            let keyframes = &mut self.builder.model.keyframes;
            let len = size.count("nkey", MAX_ITEMS)?.unwrap_or(0).max(keyframes.len());
            keyframes.resize_with(len, Keyframe::default);
        }
        Ok(())
    }

    fn read_values(&mut self, key: Element, name: &str, len: usize, limit: f64) -> Result<Vec<f64>> {
        let values = key.list(name, 1..=MAX_LIST_LEN, limit)?;
        if values.len() <= len {
            Ok(values)
        } else if self.is_incomplete {
            self.ignored
                .add(key, &format!("a keyframe's {name} is ignored, since it covers what was left out"));
            Ok(Vec::new())
        } else {
            Err(key.attribute_error(name, format!("has {} numbers, but the model has {len}", values.len())))
        }
    }
}

/// As in MuJoCo, zeros stand for no rotation.
fn rotation(numbers: [f64; 4]) -> DQuat {
    quaternion(numbers).unwrap_or(DQuat::IDENTITY)
}

fn normalize_rotations(positions: &mut [f64], joints: &[Joint]) {
    let mut end = 0;
    for joint in joints {
        end += joint.kind.position_len();
        if matches!(joint.kind, JointKind::Free | JointKind::Ball)
            && let Some(numbers) = positions.get_mut(..end).and_then(<[f64]>::last_chunk_mut)
        {
            let unit = rotation(*numbers);
            *numbers = [unit.w, unit.x, unit.y, unit.z];
        }
    }
}
