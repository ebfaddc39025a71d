//! Resolves names. Each copy that `<replicate>` or `<attach>` makes is a scope, which decorates the names within it.

use std::collections::BTreeMap;

use crate::limits::{MAX_INCLUDE_DEPTH, MAX_NAME_BYTES, MAX_REPLICAS};
use crate::xml::Element;
use crate::{Result, WORLD};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Body,
    Joint,
    Geom,
    Site,
    Tendon,
    Actuator,
}

impl Kind {
    const ALL: [Self; 6] = [Self::Body, Self::Joint, Self::Geom, Self::Site, Self::Tendon, Self::Actuator];

    fn word(self) -> &'static str {
        ["body", "joint", "geom", "site", "tendon", "actuator"][self as usize]
    }

    /// What an attribute refers to, if anything.
    pub fn of_attribute(element: Element, attribute: &str) -> Option<Self> {
        let word = match attribute.trim_end_matches(['1', '2']) {
            "objname" => element.text("objtype")?.trim_start_matches('x'),
            "refname" => element.text("reftype")?.trim_start_matches('x'),
            "jointinparent" => "joint",
            "sidesite" | "refsite" | "cranksite" | "slidersite" => "site",
            word => word,
        };
        Self::ALL.into_iter().find(|kind| kind.word() == word)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Scope(usize);

impl Scope {
    pub const MAIN: Self = Self(0);
}

#[derive(Clone, Default)]
struct Decoration {
    spec: usize,
    prefix: String,
    suffix: String,
    /// Where to look for a name that is not in this scope. `None` at the top of a model.
    outer: Option<Scope>,
    /// The elements that made it and the scopes around it, each with the number of the copy.
    place: Vec<[usize; 2]>,
}

pub struct Names {
    scopes: Vec<Decoration>,
    /// For each kind.
    indices: [BTreeMap<String, usize>; 6],
}

impl Names {
    pub fn new() -> Self {
        Self { scopes: vec![Decoration::default()], indices: Default::default() }
    }

    pub fn spec_of(&self, scope: Scope) -> usize {
        self.scopes[scope.0].spec
    }

    pub fn add_replica(
        &mut self,
        element: Element,
        outer: Scope,
        number: usize,
        suffix: &str,
    ) -> Result<Scope> {
        let mut scope = Decoration { outer: Some(outer), ..self.scopes[outer.0].clone() };
        scope.suffix.insert_str(0, suffix);
        self.add_scope(element, scope, number)
    }

    /// Without `spec`, a model attaches a part of itself.
    pub fn add_attachment(&mut self, element: Element, outer: Scope, spec: Option<usize>) -> Result<Scope> {
        let mut scope = self.scopes[outer.0].clone();
        scope.prefix += element.name("prefix")?.unwrap_or_default();
        (scope.spec, scope.outer) = spec.map_or((scope.spec, Some(outer)), |spec| (spec, None));
        self.add_scope(element, scope, 0)
    }

    fn add_scope(&mut self, element: Element, mut scope: Decoration, number: usize) -> Result<Scope> {
        element.check_room(self.scopes.len() - 1, MAX_REPLICAS, "replicas and attachments")?;
        element.check_room(scope.place.len(), MAX_INCLUDE_DEPTH, "levels of <replicate> and <attach>")?;
        element.check_room(scope.prefix.len() + scope.suffix.len(), MAX_NAME_BYTES, "bytes in a name")?;
        scope.place.push([element.index, number]);
        self.scopes.push(scope);
        Ok(Scope(self.scopes.len() - 1))
    }

    pub fn scopes_in_file_order(&self) -> Vec<Scope> {
        let mut scopes: Vec<_> = (0..self.scopes.len()).map(Scope).collect();
        scopes.sort_by_key(|scope| &self.scopes[scope.0].place);
        scopes
    }

    fn decorate(&self, element: Element, name: &str, scope: Scope) -> String {
        let Decoration { prefix, suffix, .. } = &self.scopes[scope.0];
        let full = [prefix, name, suffix].concat();
        element.count_bytes(full.len());
        full
    }

    /// Empty for an element without a name.
    pub fn name_of(&self, element: Element, scope: Scope) -> Result<String> {
        Ok(element.name("name")?.map(|name| self.decorate(element, name, scope)).unwrap_or_default())
    }

    /// Records an element's name for references, and returns it.
    pub fn define(&mut self, kind: Kind, element: Element, scope: Scope, index: usize) -> Result<String> {
        let name = self.name_of(element, scope)?;
        if !name.is_empty() && self.indices[kind as usize].insert(name.clone(), index).is_some() {
            return Err(element.attribute_error("name", format!("is the name of another {}", kind.word())));
        }
        Ok(name)
    }

    /// The index, and the scope in which the name was found.
    fn look_up(
        &self,
        kind: Kind,
        element: Element,
        name: &str,
        scope: Scope,
    ) -> Option<(usize, Option<Scope>)> {
        if kind == Kind::Body && name == "world" {
            return Some((WORLD, None));
        }
        std::iter::successors(Some(scope), |scope| self.scopes[scope.0].outer).find_map(|scope| {
            Some((*self.indices[kind as usize].get(&self.decorate(element, name, scope))?, Some(scope)))
        })
    }

    /// The index of what an attribute refers to. `None` if the attribute is absent.
    pub fn find(&self, element: Element, attribute: &str, scope: Scope) -> Result<Option<usize>> {
        let Some((name, kind)) = element.name(attribute)?.zip(Kind::of_attribute(element, attribute)) else {
            return Ok(None);
        };
        match self.look_up(kind, element, name, scope) {
            Some((index, _)) => Ok(Some(index)),
            None => Err(element.attribute_error(attribute, format!("names no {}", kind.word()))),
        }
    }

    pub fn require(&self, element: Element, attribute: &str, scope: Scope) -> Result<usize> {
        self.find(element, attribute, scope)?.ok_or_else(|| element.missing(attribute))
    }

    /// Whether a scope has a copy of an element: all its references resolve, and in a replica some to the replica.
    pub fn belongs(&self, element: Element, scope: Scope) -> Result<bool> {
        let mut is_own = self.scopes[scope.0].outer.is_none();
        for part in [element].into_iter().chain(element.children()) {
            part.check_expansion()?;
            for (attribute, name) in part.attributes().filter(|(_, name)| !name.is_empty()) {
                let Some(kind) = Kind::of_attribute(part, attribute) else { continue };
                let Some((_, found_in)) = self.look_up(kind, part, name, scope) else { return Ok(false) };
                is_own |= found_in == Some(scope);
            }
        }
        Ok(is_own)
    }

    /// Fails at the first reference that does not resolve.
    pub fn check_references(&self, element: Element, scope: Scope) -> Result<()> {
        for part in [element].into_iter().chain(element.children()) {
            for (attribute, _) in
                part.attributes().filter(|(name, _)| Kind::of_attribute(part, name).is_some())
            {
                self.find(part, attribute, scope)?;
            }
        }
        Ok(())
    }
}
