//! `<fixed>` and `<spatial>` tendons.

use super::joints::without_margin;
use super::names::{Kind, Scope};
use super::spec::MAIN_CLASS;
use super::{Reader, read_solver_parameters};
use crate::Result;
use crate::limits::{MAX_LENGTH, MAX_PARTS};
use crate::math::TINY;
use crate::model::*;
use crate::xml::Element;

impl<'a> Reader<'a, '_> {
    pub(super) fn read_tendon(&mut self, element: Element<'a>, scope: Scope) -> Result<()> {
        let terms = match element.tag() {
            "fixed" => self.read_joint_terms(element, scope)?,
            "spatial" => self.read_spans(element, scope)?,
            _ => return Ok(()),
        };
        if terms.is_empty() {
            return Err(element.error("a tendon needs a joint, or two sites"));
        }
        self.term_count += terms.len();
        element.check_room(self.term_count - 1, MAX_PARTS, "tendon terms")?;
        let spec = self.spec(scope);
        let element = spec.with_defaults(element, "tendon", MAIN_CLASS)?;
        let rest_length = match *element.list("springlength", 1..=2, MAX_LENGTH)? {
            [] | [-1.0] | [-1.0, -1.0] => None,
            [length] => Some(Range { min: length, max: length }),
            [min, max] if min <= max => Some(Range { min, max }),
            _ => return Err(element.attribute_error("springlength", "must not decrease")),
        };
        let (range, min_time_constant) = (spec.compiler.range(element, "")?, self.options.min_time_constant);
        let tendon = Tendon {
            name: self.names.define(Kind::Tendon, element, scope, self.tendon_ranges.len())?,
            terms,
            range: without_margin(range, element.length("margin")?.unwrap_or(0.0)),
            limit_softness: read_solver_parameters(element, "limit")?.constraint(min_time_constant),
            stiffness: self.linear_part(element, "stiffness")?,
            rest_length,
            damping: self.linear_part(element, "damping")?,
            armature: element.non_negative("armature")?.unwrap_or(0.0),
            friction: element.non_negative("frictionloss")?.unwrap_or(0.0),
            friction_softness: read_solver_parameters(element, "friction")?.friction(min_time_constant),
            actuator_range: spec.compiler.range(element, "actuatorfrc")?,
        };
        self.builder.model.tendons.push(tendon);
        self.tendon_ranges.push(range);
        Ok(())
    }

    fn read_joint_terms(&self, tendon: Element, scope: Scope) -> Result<Vec<Term>> {
        let terms = tendon.children_named("joint").map(|element| {
            let (Coordinate::Joint(joint) | Coordinate::Tendon(joint)) =
                self.coordinate(element, "joint", scope)?;
            Ok(Term::Joint {
                joint,
                coefficient: element.number("coef")?.ok_or_else(|| element.missing("coef"))?,
            })
        });
        terms.collect()
    }

    fn read_spans(&mut self, tendon: Element, scope: Scope) -> Result<Vec<Term>> {
        let (mut terms, mut coefficient) = (Vec::new(), 1.0);
        // The last site of the current branch, and a geom after it.
        let (mut last_site, mut obstacle) = (None, None);
        for element in tendon.children() {
            match element.tag() {
                "site" => {
                    let site = self.names.require(element, "site", scope)?;
                    if let Some(previous) = last_site.replace(site) {
                        let wrap = obstacle.take().map_or(Ok(None), |geom| self.read_wrap(geom, scope))?;
                        terms.push(Term::Span { sites: [previous, site], wrap, coefficient });
                    }
                }
                "geom" if last_site.is_some() && obstacle.is_none() => obstacle = Some(element),
                "pulley" if obstacle.is_none() => {
                    let divisor = element.number("divisor")?.filter(|&divisor| divisor > TINY);
                    coefficient = 1.0
                        / divisor.ok_or_else(|| element.attribute_error("divisor", "must be positive"))?;
                    last_site = None;
                }
                "geom" | "pulley" => return Err(element.error("a geom must be between two sites")),
                _ => continue,
            }
            element.mark_read();
        }
        obstacle.map_or(Ok(terms), |geom| Err(geom.error("a geom must be between two sites")))
    }

    fn read_wrap(&mut self, element: Element, scope: Scope) -> Result<Option<Wrap>> {
        let model = &self.builder.model;
        let geom = &model.geoms[self.names.require(element, "geom", scope)?];
        let (radius, is_cylinder) = match geom.shape {
            Shape::Sphere { radius } => (radius, false),
            Shape::Cylinder { radius, .. } => (radius, true),
            _ => return Err(element.attribute_error("geom", "is not a sphere or a cylinder")),
        };
        let side_site = self.names.find(element, "sidesite", scope)?;
        if let Some(site) = side_site.map(|site| &model.sites[site]) {
            let point = self.world_poses[site.body].transform_point(site.pose.translation);
            if (self.world_poses[geom.body] * geom.pose).inverse_transform_point(point).length() < radius {
                self.ignored.add(element, "a wrap whose side site is inside the geom is ignored");
                return Ok(None);
            }
        }
        Ok(Some(Wrap { body: geom.body, pose: geom.pose, radius, is_cylinder, side_site }))
    }
}
