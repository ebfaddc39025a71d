//! The sections of rolling resistance and of the materials of parts, each by collider slot.

use std::sync::Arc;

use crate::codec::{record, unknown};
use crate::collider::{Collider, PartMaterial, PartMaterials, SurfaceRules};
use crate::error::{self, Result};
use crate::math::Real;
use crate::objects::Objects;

record!(PartMaterial { friction, restitution });

pub(super) struct MaterialsRecord {
    collider: u32,
    materials: Vec<PartMaterial>,
    indices: Vec<u16>,
}

record!(MaterialsRecord { collider, materials, indices });

fn rules(objects: &Objects) -> impl Iterator<Item = (u32, &SurfaceRules)> {
    objects.colliders.iter().map(|(handle, collider)| (handle.slot, collider.surface_rules()))
}

pub(super) fn rolling_records(objects: &Objects) -> Vec<(u32, Real)> {
    rules(objects)
        .map(|(slot, rules)| (slot, rules.rolling_resistance))
        .filter(|entry| entry.1 > 0.0)
        .collect()
}

pub(super) fn material_records(objects: &Objects) -> Vec<MaterialsRecord> {
    let describe = |(collider, rules): (u32, &SurfaceRules)| {
        let table = rules.part_materials.as_ref()?;
        Some(MaterialsRecord {
            collider,
            materials: table.materials().into(),
            indices: table.indices().into(),
        })
    };
    rules(objects).filter_map(describe).collect()
}

fn collider_at(objects: &mut Objects, slot: u32) -> Result<&mut Collider> {
    objects.colliders.at(slot).ok_or_else(|| unknown("a surface's collider", slot))?;
    Ok(&mut objects.colliders[slot])
}

pub(super) fn apply(
    objects: &mut Objects,
    rolling: Vec<(u32, Real)>,
    materials: Vec<MaterialsRecord>,
) -> Result<()> {
    for (slot, length) in rolling {
        collider_at(objects, slot)?.surface.get_or_insert_default().rolling_resistance =
            error::non_negative("a rolling resistance", length)?;
    }
    for MaterialsRecord { collider, materials, indices } in materials {
        let collider = collider_at(objects, collider)?;
        let table = PartMaterials::new(&collider.shape, materials, indices)?;
        collider.surface.get_or_insert_default().part_materials = Some(Arc::new(table));
    }
    Ok(())
}
