//! Collects the sections that each part of a world's state gives, and puts them in the order of the file.

use super::envelope::{self, Tag};
use super::objects::{self, BodyRecord, ObjectsCache};
use super::shapes::ShapeTable;
use super::*;
use crate::arena::Arena;
use crate::body::{Body, BodyHandle, StepLoads};
use crate::codec::Codec;
use crate::control::vehicle_state::VehicleStates;
use crate::objects::Objects;
use crate::observer::Observers;
use crate::soft::{SoftBody, SoftHandle};

#[derive(Default)]
pub(crate) struct Writer {
    sections: Vec<(Tag, Vec<u8>)>,
    shapes: ShapeTable,
    /// The fields of [`Caches`], encoded.
    caches: [Vec<u8>; 5],
}

impl Writer {
    /// Leaves out a section that holds only the default, so that earlier releases can read any world that uses
    /// nothing new.
    fn add<T: Codec + Default>(&mut self, tag: Tag, contents: &T) {
        let bytes = contents.to_bytes();
        if bytes != T::default().to_bytes() {
            self.sections.push((tag, bytes));
        }
    }

    pub fn environment(&mut self, environment: &Environment) {
        self.sections.push((SETTINGS, environment.to_bytes()));
        self.add(FEM, &settings::FemRecord(environment.fem));
    }

    pub fn bodies(&mut self, bodies: &Arena<Body>) {
        self.add(BODIES, &bodies.map(BodyRecord::of));
    }

    pub fn colliders(&mut self, objects: &Objects) {
        let records = objects::collider_records(objects, &mut self.shapes);
        self.add(COLLIDERS, &records);
        self.add(ROLLING, &surfaces::rolling_records(objects));
        self.add(PART_MATERIALS, &surfaces::material_records(objects));
        self.caches[0] = ObjectsCache::of(objects).to_bytes();
    }

    pub fn joints(&mut self, objects: &Objects) {
        self.add(JOINTS, &joints::records(objects));
        self.add(STRENGTHS, &joints::strengths(&objects.joints));
        self.add(DYNAMICS, &axes::dynamics(&objects.joints));
        self.add(ROTATION_DRIVES, &rotation_drives::records(&objects.joints));
        self.add(TURNS, &axes::turns(objects));
        self.caches[1] = joints::loads(&objects.joints).to_bytes();
    }

    pub fn robotics(&mut self, objects: &Objects) {
        self.add(ROBOTICS, &robotics::record(objects));
    }

    pub fn soft_bodies(&mut self, soft_bodies: &Arena<SoftBody>) {
        self.add(SOFT_BODIES, soft_bodies);
        self.caches[4] = SoftCache::of(soft_bodies).to_bytes();
    }

    pub fn quarantined_soft_bodies(&mut self, handles: Vec<SoftHandle>) {
        self.add(SOFT_QUARANTINE, &handles);
    }

    pub fn history_length(&mut self, length: usize) {
        self.add(HISTORY, &(length as u32));
    }

    pub fn vehicles(&mut self, vehicles: &VehicleStates) {
        self.add(VEHICLES, &vehicles.list);
    }

    pub fn step_loads(&mut self, loads: &StepLoads) {
        self.add(STEP_LOADS, &Vec::from_iter(loads.iter()));
        let added_masses =
            loads.added_masses().map(|(slot, added)| (slot, ((added.linear, added.angular), added.wrench)));
        self.add(ADDED_MASSES, &Vec::from_iter(added_masses));
    }

    pub fn pairs(&mut self, pairs: &Pairs) {
        let (records, cache) = pairs.records_and_cache();
        self.add(PAIRS, &records);
        self.add(STOP_DATA, &pairs::stop_data(&records));
        self.caches[2] = cache.to_bytes();
    }

    pub fn islands(&mut self, islands: &Islands, bodies: &Arena<Body>) {
        self.caches[3] = islands.cache(bodies).to_bytes();
    }

    pub fn observers(&mut self, observers: &Observers) {
        let records = observers::records(observers, &mut self.shapes);
        self.add(OBSERVERS, &records);
    }

    pub fn lists(
        &mut self,
        displaced_colliders: Vec<u32>,
        quarantined: Vec<BodyHandle>,
        moved: Vec<BodyHandle>,
    ) {
        self.add(DISPLACED_COLLIDERS, &displaced_colliders);
        self.add(QUARANTINE, &quarantined);
        self.add(MOVED, &moved);
    }

    pub(super) fn finish(mut self) -> Result<Vec<u8>> {
        let (shapes, instances, holes) = std::mem::take(&mut self.shapes).into_records()?;
        self.add(SHAPES, &shapes);
        self.add(INSTANCES, &instances);
        self.add(HOLES, &holes);
        self.sections.sort_by_key(|(tag, _)| TAGS.iter().position(|known| known == tag));
        Ok(envelope::seal(&FORMAT, &self.sections, &self.caches))
    }
}
