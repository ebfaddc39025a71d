//! `<contact>` and `<equality>`.

use glamx::{DPose3, DVec3};

use super::names::Scope;
use super::spec::MAIN_CLASS;
use super::{Reader, read_solver_parameters};
use crate::Result;
use crate::builder::has_one_axis;
use crate::limits::{MAX_LENGTH, MAX_NUMBER, MAX_PARTS};
use crate::math::{compose, max, quaternion};
use crate::model::*;
use crate::xml::Element;

impl<'a> Reader<'a, '_> {
    pub(super) fn read_contact(&mut self, element: Element<'a>, scope: Scope) -> Result<()> {
        element.dismiss_attributes(&["name"]);
        match element.tag() {
            "exclude" => {
                element.mark_read();
                element.check_room(self.builder.model.exclusions.len(), MAX_PARTS, "exclusions")?;
                let mut bodies = self.require_both(element, "body", scope)?;
                bodies.sort();
                self.builder.model.exclusions.push(bodies);
            }
            "pair" => {
                let element = self.spec(scope).with_defaults(element, "pair", MAIN_CLASS)?;
                element.check_room(self.builder.model.pairs.len(), MAX_PARTS, "pairs")?;
                let mut geoms = self.require_both(element, "geom", scope)?;
                geoms.sort();
                let [sliding, across, ..] =
                    element.partial("friction", [1.0, -1.0, 0.0, 0.0, 0.0], MAX_NUMBER)?;
                if across >= 0.0 && across != sliding {
                    self.ignored.add(element, "a pair's second sliding friction is ignored");
                }
                let friction = if self.is_frictionless(element)? { 0.0 } else { max(sliding, 0.0) };
                let model = &mut self.builder.model;
                if model.geoms[geoms[0]].body == model.geoms[geoms[1]].body {
                    self.ignored.add(element, "a <pair> within one body is ignored");
                } else {
                    geoms.iter().for_each(|&geom| self.is_discarded[geom] = false);
                    model.pairs.push(Pair { geoms, friction });
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// What two attributes such as `geom1` and `geom2` refer to.
    fn require_both(&self, element: Element, stem: &str, scope: Scope) -> Result<[usize; 2]> {
        let require = |number| self.names.require(element, &format!("{stem}{number}"), scope);
        Ok([require(1)?, require(2)?])
    }

    /// The joint or the tendon that an attribute names. A joint must have one coordinate.
    pub(super) fn coordinate(&self, element: Element, attribute: &str, scope: Scope) -> Result<Coordinate> {
        let index = self.names.require(element, attribute, scope)?;
        if attribute.starts_with("tendon") {
            Ok(Coordinate::Tendon(index))
        } else if has_one_axis(self.builder.model.joints[index].kind) {
            Ok(Coordinate::Joint(index))
        } else {
            Err(element.attribute_error(attribute, "is not a hinge or a slide"))
        }
    }

    pub(super) fn read_equality(&mut self, element: Element<'a>, scope: Scope) -> Result<()> {
        let tag = element.tag();
        if !matches!(tag, "connect" | "weld" | "joint" | "tendon") {
            return Ok(());
        }
        let element = self.spec(scope).with_defaults(element, "equality", MAIN_CLASS)?;
        let kind = if matches!(tag, "joint" | "tendon") {
            let second = format!("{tag}2");
            EqualityKind::Coupling {
                follower: self.coordinate(element, &format!("{tag}1"), scope)?,
                leader: element
                    .name(&second)?
                    .map(|_| self.coordinate(element, &second, scope))
                    .transpose()?,
                polynomial: element.partial("polycoef", [0.0, 1.0, 0.0, 0.0, 0.0], MAX_NUMBER)?,
            }
        } else {
            self.read_closure(element, scope)?
        };
        if matches!(kind, EqualityKind::Coupling { follower, leader, .. } if Some(follower) == leader) {
            return Err(element.error(format!("a {tag} cannot follow itself")));
        }
        self.builder.model.equalities.push(Equality {
            name: self.names.name_of(element, scope)?,
            kind,
            is_active: element.boolean("active", true)?,
            softness: read_solver_parameters(element, "")?.constraint(self.options.min_time_constant),
        });
        Ok(())
    }

    /// A `<connect>` or a `<weld>`.
    fn read_closure(&mut self, element: Element, scope: Scope) -> Result<EqualityKind> {
        let is_weld = element.tag() == "weld";
        let (bodies, frames) = if element.has("site1") || element.has("site2") {
            let sites =
                self.require_both(element, "site", scope)?.map(|site| &self.builder.model.sites[site]);
            (sites.map(|site| site.body), sites.map(|site| site.pose))
        } else {
            let first = self.names.require(element, "body1", scope)?;
            let second = self.names.find(element, "body2", scope)?.unwrap_or(WORLD);
            let second_in_first = self.world_poses[first].inv_mul(&self.world_poses[second]);
            let anchor = element.vector("anchor")?.map(DPose3::from_translation);
            let frames = if is_weld {
                let anchor = anchor.unwrap_or(DPose3::IDENTITY);
                let [x, y, z, rotation @ ..] = element.array::<7>("relpose", MAX_LENGTH)?.unwrap_or_default();
                let given =
                    quaternion(rotation).map(|rotation| DPose3::from_parts(DVec3::new(x, y, z), rotation));
                [given.unwrap_or_else(|| compose(second_in_first, anchor)), anchor]
            } else {
                let anchor = anchor.ok_or_else(|| element.missing("anchor"))?;
                [anchor, compose(second_in_first.inverse(), anchor)]
            };
            ([first, second], frames)
        };
        if bodies[0] == bodies[1] {
            return Err(element.error("both ends are on the same body"));
        }
        let torque_scale = if is_weld { element.number("torquescale")?.unwrap_or(1.0) } else { 0.0 };
        if torque_scale == 0.0 {
            return Ok(EqualityKind::Connect { bodies, frames });
        } else if torque_scale != 1.0 {
            self.ignored.add(element, "a torquescale other than 0 counts as 1");
        }
        Ok(EqualityKind::Weld { bodies, frames })
    }
}
