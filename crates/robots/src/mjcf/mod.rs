//! MJCF. `spec` loads the files and their settings, `bodies` walks the tree, and the other sections then refer to what
//! it has named.

mod actuators;
mod assets;
mod bodies;
mod compiler;
mod constraints;
mod geoms;
mod height_field;
mod joints;
mod keyframes;
mod names;
mod options;
mod sensors;
mod spec;
mod tendons;

use std::collections::BTreeMap;

use glamx::DPose3;

use self::assets::Assets;
use self::names::{Names, Scope};
use self::options::Options;
use self::spec::Spec;
use crate::builder::Builder;
use crate::files::Files;
use crate::ignored::Ignored;
use crate::limits::{MAX_ITEMS, MAX_NUMBER, MAX_PARTS};
use crate::softness::SolverParameters;
use crate::xml::{Document, Element};
use crate::{Hull, Model, Range, Result, Source};

struct Reader<'a, 'f> {
    /// The main model and then its sub-models.
    specs: &'a [Spec<'a>],
    options: Options,
    assets: Assets<'a, 'f>,
    names: Names,
    builder: Builder,
    ignored: Ignored,
    /// Each body's pose in the world, with the joints at their references.
    world_poses: Vec<DPose3>,
    /// The ranges as the file gives them, before margins and flags, for `inheritrange`.
    joint_ranges: Vec<Range>,
    tendon_ranges: Vec<Range>,
    /// For each geom, whether `discardvisual` removes it at the end.
    is_discarded: Vec<bool>,
    /// The bodies and frames that were attached from within a tree, by their indices.
    attached: BTreeMap<usize, Element<'a>>,
    term_count: usize,
    /// Whether something that makes bodies, joints or controls was left out.
    is_incomplete: bool,
}

pub fn read_mjcf(source: Source, hull: Hull) -> Result<Model> {
    let (mut files, file) = Files::open(source)?;
    let mut document = Document::default();
    let roots = spec::load(&mut document, &mut files, file)?;
    let specs = roots.iter().map(|root| Spec::new(&document, root)).collect::<Result<Vec<_>>>()?;
    let mut builder = Builder::new();
    let options = Options::read(specs[0].root, &mut builder.model)?;
    let mut reader = Reader {
        specs: &specs,
        options,
        assets: Assets::new(files, hull),
        names: Names::new(),
        builder,
        ignored: Ignored::default(),
        world_poses: vec![DPose3::IDENTITY],
        joint_ranges: Vec::new(),
        tendon_ranges: Vec::new(),
        is_discarded: Vec::new(),
        attached: BTreeMap::new(),
        term_count: 0,
        is_incomplete: false,
    };
    reader.read_bodies()?;
    reader.read_sections("contact", 2 * MAX_PARTS, Reader::read_contact)?;
    reader.read_sections("tendon", MAX_ITEMS, Reader::read_tendon)?;
    reader.read_sections("equality", MAX_ITEMS, Reader::read_equality)?;
    reader.read_sections("actuator", MAX_ITEMS, Reader::read_actuator)?;
    reader.read_sections("sensor", MAX_ITEMS, Reader::read_sensor)?;
    reader.read_keyframes()?;
    reader.finish_geoms();
    let Reader { builder: Builder { mut model, .. }, mut ignored, options, attached, .. } = reader;
    options.apply(&mut model);
    specs.iter().for_each(|spec| spec.root.report_unread(&mut ignored));
    // The report has not reached these if the rest of their tree was not attached.
    let is_hidden =
        |part: &Element| !std::iter::successors(part.parent(), |outer| outer.parent()).all(Element::is_read);
    attached.into_values().filter(is_hidden).for_each(|part| part.report_unread(&mut ignored));
    model.ignored = ignored.into_lines();
    Ok(model)
}

impl<'a> Reader<'a, '_> {
    fn spec(&self, scope: Scope) -> &'a Spec<'a> {
        &self.specs[self.names.spec_of(scope)]
    }

    /// Reads each element of the sections with this tag, once for each copy of what it refers to.
    fn read_sections(
        &mut self,
        tag: &str,
        limit: usize,
        read: fn(&mut Self, Element<'a>, Scope) -> Result<()>,
    ) -> Result<()> {
        let mut left_over = BTreeMap::new();
        let mut count = 0;
        for scope in self.names.scopes_in_file_order() {
            self.spec(scope).root.check_expansion()?;
            for element in self.spec(scope).entries(tag) {
                if self.names.belongs(element, scope)? {
                    element.check_room(count, limit, &format!("entries of <{tag}>"))?;
                    read(self, element, scope)?;
                    count += 1;
                    left_over.insert(element.index, None);
                } else {
                    left_over.entry(element.index).or_insert(Some((element, scope)));
                }
            }
        }
        for (element, scope) in left_over.into_values().flatten() {
            if scope == Scope::MAIN && !self.is_incomplete {
                self.names.check_references(element, scope)?;
            }
            element.dismiss();
            self.ignored
                .add(element, &format!("an entry of <{tag}> that refers to something left out is ignored"));
        }
        Ok(())
    }

    /// The linear coefficient of a stiffness or a damping.
    fn linear_part(&mut self, element: Element, name: &str) -> Result<f64> {
        let [linear, higher @ ..] = element.partial(name, [0.0; 3], MAX_NUMBER)?;
        if higher != [0.0; 2] {
            self.ignored.add(element, &format!("the nonlinear terms of {name} are ignored"));
        }
        Ok(linear)
    }
}

/// `solref` and `solimp`, with a suffix such as `limit`.
fn read_solver_parameters(element: Element, suffix: &str) -> Result<SolverParameters> {
    let default = SolverParameters::DEFAULT;
    Ok(SolverParameters {
        solref: element.partial(&format!("solref{suffix}"), default.solref, MAX_NUMBER)?,
        solimp: element.partial(&format!("solimp{suffix}"), default.solimp, MAX_NUMBER)?,
    })
}
