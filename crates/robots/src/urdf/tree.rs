//! Orders the links, and decides which of them are squeezed away.

use std::collections::BTreeMap;

use glamx::DPose3;

use super::{joints, read_inertial, read_origin};
use crate::ignored::Ignored;
use crate::limits::MAX_BODIES;
use crate::mass::MassProperties;
use crate::math::compose;
use crate::xml::Element;
use crate::{JointKind, Result};

#[derive(Clone, Copy)]
pub enum Fate {
    /// Its joint carries the body of `heir`, which is at `offset` in its frame. Usually that is the link itself.
    Moves { heir: usize, offset: DPose3 },
    /// It is the heir of an empty ancestor.
    Inherits,
    /// It becomes a site on whatever carries its parent.
    Vanishes,
}

#[derive(Clone)]
pub struct Link<'a> {
    pub element: Element<'a>,
    pub name: &'a str,
    pub file_order: usize,
    pub mass: MassProperties,
    pub parent: Option<usize>,
    children: Vec<usize>,
    /// The joint to its parent.
    pub joint: Option<Element<'a>>,
    /// `None` for a root and for a fixed joint.
    pub kind: Option<JointKind>,
    pub origin: DPose3,
    pub fate: Fate,
}

/// Depth first.
pub fn read_links<'a>(robot: Element<'a>, squeezes: bool, ignored: &mut Ignored) -> Result<Vec<Link<'a>>> {
    let (mut links, mut names) = (Vec::new(), BTreeMap::new());
    for element in robot.children_named("link") {
        element.check_room(links.len(), MAX_BODIES, "links")?;
        let name = element.required_name("name")?;
        if names.insert(name, links.len()).is_some() {
            return Err(element.attribute_error("name", "is the name of another link"));
        }
        links.push(Link {
            element,
            name,
            file_order: links.len() + 1,
            mass: read_inertial(element, ignored)?,
            parent: None,
            children: Vec::new(),
            joint: None,
            kind: None,
            origin: DPose3::IDENTITY,
            fate: Fate::Vanishes,
        });
    }
    if links.is_empty() {
        return Err(robot.error("there is no <link>. If this is a xacro file, run xacro first"));
    }
    for joint in robot.children_named("joint") {
        let find = |tag| {
            let end = joint.required_child(tag)?;
            let link = names.get(end.required_name("link")?).copied();
            link.ok_or_else(|| end.attribute_error("link", "names no link"))
        };
        let (parent, child) = (find("parent")?, find("child")?);
        let link = &mut links[child];
        if link.parent.replace(parent).is_some() {
            return Err(joint.error(format!("the link \"{}\" is the child of two joints", link.name)));
        }
        (link.joint, link.kind, link.origin) = (Some(joint), joints::read_kind(joint)?, read_origin(joint)?);
        links[parent].children.push(child);
    }
    let mut links = sort_depth_first(&links)?;
    decide_fates(&mut links, squeezes);
    Ok(links)
}

fn sort_depth_first<'a>(links: &[Link<'a>]) -> Result<Vec<Link<'a>>> {
    let mut stack: Vec<_> = (0..links.len()).rev().filter(|&index| links[index].parent.is_none()).collect();
    let (mut sorted, mut places) = (Vec::<Link>::new(), vec![None; links.len()]);
    while let Some(index) = stack.pop() {
        let (link, place) = (&links[index], sorted.len());
        let parent = link.parent.and_then(|parent| places[parent]);
        places[index] = Some(place);
        sorted.push(Link { parent, children: Vec::new(), ..link.clone() });
        if let Some(parent) = parent {
            sorted[parent].children.push(place);
        }
        stack.extend(link.children.iter().rev());
    }
    match places.iter().position(Option::is_none).map(|index| &links[index]) {
        Some(link) => Err(link.element.attribute_error("name", "hangs from a loop of joints")),
        None => Ok(sorted),
    }
}

fn decide_fates(links: &mut [Link], squeezes: bool) {
    let is_drawn =
        |link: &Link| link.element.children().any(|child| matches!(child.tag(), "visual" | "collision"));
    let is_empty: Vec<_> =
        links.iter().map(|link| squeezes && link.mass.mass == 0.0 && !is_drawn(link)).collect();
    // Whether the link and all below it are empty.
    let mut is_bare = is_empty.clone();
    for (index, link) in links.iter().enumerate().rev() {
        if let Some(parent) = link.parent {
            is_bare[parent] &= is_bare[index];
        }
    }
    for index in 0..links.len() {
        let link = &links[index];
        let stays = Fate::Moves { heir: index, offset: DPose3::IDENTITY };
        let next = || next_links(links, index, &is_empty, &is_bare).into_iter();
        let fate = match link.fate {
            Fate::Inherits => continue,
            _ if !is_empty[index] => stays,
            _ if link.parent.is_none() && next().any(|(next, _)| links[next].kind.is_some()) => stays,
            _ if is_bare[index] || link.kind.is_none() => Fate::Vanishes,
            _ => next()
                .find(|&(next, _)| links[next].kind.is_none())
                .map_or(stays, |(heir, offset)| Fate::Moves { heir, offset }),
        };
        if let Fate::Moves { heir, .. } = fate {
            links[heir].fate = Fate::Inherits;
        }
        links[index].fate = fate;
    }
}

/// The children that a link has once the empty links below it have vanished, with their poses in its frame.
fn next_links(links: &[Link], start: usize, is_empty: &[bool], is_bare: &[bool]) -> Vec<(usize, DPose3)> {
    let (mut found, mut stack) = (Vec::new(), vec![(start, DPose3::IDENTITY)]);
    while let Some((index, pose)) = stack.pop() {
        if index == start || (is_empty[index] && links[index].kind.is_none()) {
            let children = links[index].children.iter().rev().filter(|&&child| !is_bare[child]);
            stack.extend(children.map(|&child| (child, compose(pose, links[child].origin))));
        } else {
            found.push((index, pose));
        }
    }
    found
}
