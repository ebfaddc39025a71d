//! Loads a model's files, and gathers what holds throughout each model: compiler settings, defaults and assets.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::compiler::Compiler;
use crate::Result;
use crate::files::{File, Files, folder_of, normalize, strip_folders};
use crate::limits::{MAX_DEFAULT_LAYERS, MAX_INCLUDE_DEPTH, MAX_INCLUDES, MAX_ITEMS};
use crate::xml::{Document, Element};

/// The class that holds at the top of a model.
pub const MAIN_CLASS: usize = 0;

const ACTUATOR_TAGS: [&str; 11] = [
    "general",
    "motor",
    "position",
    "velocity",
    "intvelocity",
    "damper",
    "cylinder",
    "muscle",
    "adhesion",
    "pid",
    "dcmotor",
];
const OTHER_DEFAULT_TAGS: [&str; 8] =
    ["mesh", "material", "joint", "geom", "site", "pair", "equality", "tendon"];

/// A model's file with its includes in place.
pub struct Root {
    element: usize,
    /// Each `<model>` asset, with the root element of its file and the index of that model.
    sub_models: Vec<(usize, usize, usize)>,
    /// The files that led to it, and then its own.
    chain: Vec<PathBuf>,
}

struct Loader<'l, 'f> {
    document: &'l mut Document,
    files: &'l mut Files<'f>,
    count: usize,
}

/// The main model first.
pub fn load(document: &mut Document, files: &mut Files, file: File) -> Result<Vec<Root>> {
    let element = document.parse(&file)?;
    let mut roots = vec![Root { element, sub_models: Vec::new(), chain: vec![normalize(&file.path)] }];
    let mut loader = Loader { document, files, count: 0 };
    let mut next = 0;
    while let Some(Root { element, chain, .. }) = roots.get(next) {
        let (element, chain) = (*element, chain.clone());
        let root = loader.document.element(element);
        if root.tag() != "mujoco" {
            return Err(root.error("the root element of an MJCF file must be <mujoco>"));
        }
        let path = root.path().to_owned();
        loader.expand_includes(element, &path, &chain)?;
        let assets = loader.document.element(element).children_named("asset");
        let models: Vec<_> =
            assets.flat_map(|asset| asset.children_named("model")).map(|model| model.index).collect();
        for model in models {
            let (element, chain) = loader.open(model, &path, &chain)?;
            let index = roots.len();
            roots[next].sub_models.push((model, element, index));
            roots.push(Root { element, sub_models: Vec::new(), chain });
        }
        next += 1;
    }
    Ok(roots)
}

impl Loader<'_, '_> {
    /// Parses the file that an element names. Returns its root, and `chain` with the file added.
    fn open(&mut self, element: usize, main: &Path, chain: &[PathBuf]) -> Result<(usize, Vec<PathBuf>)> {
        let element = self.document.element(element);
        element.check_room(self.count, MAX_INCLUDES, "included files")?;
        element.check_room(chain.len() - 1, MAX_INCLUDE_DEPTH, "levels of included files")?;
        self.count += 1;
        let folders = [folder_of(main), folder_of(element.path())];
        let file = self.files.read(element.required_name("file")?, main, &folders);
        let file = file.map_err(|cause| element.error(cause))?;
        let path = normalize(&file.path);
        if chain.contains(&path) {
            return Err(element.attribute_error("file", "includes itself"));
        }
        Ok((self.document.parse(&file)?, [chain, &[path]].concat()))
    }

    fn expand_includes(&mut self, root: usize, main: &Path, chain: &[PathBuf]) -> Result<()> {
        // Each element goes with the index of its file's chain.
        let mut chains = vec![chain.to_vec()];
        let mut parents = vec![(root, 0)];
        while let Some((parent, chain)) = parents.pop() {
            let mut waiting: Vec<_> = self.take_children(parent, chain).collect();
            while let Some((child, chain)) = waiting.pop() {
                if self.document.element(child).tag() == "include" {
                    let (included, longer) = self.open(child, main, &chains[chain])?;
                    waiting.extend(self.take_children(included, chains.len()));
                    chains.push(longer);
                } else {
                    self.document.adopt(parent, child);
                    parents.push((child, chain));
                }
            }
        }
        Ok(())
    }

    /// The last first, for a stack.
    fn take_children(&mut self, parent: usize, chain: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
        self.document.take_children(parent).into_iter().rev().map(move |child| (child, chain))
    }
}

/// For each kind of element, the defaults that it inherits from, the most general first.
type Class<'a> = BTreeMap<&'a str, Vec<usize>>;

pub struct Spec<'a> {
    pub root: Element<'a>,
    pub compiler: Compiler,
    classes: Vec<Class<'a>>,
    class_names: BTreeMap<&'a str, usize>,
    /// By tag and name.
    assets: BTreeMap<(&'a str, &'a str), Element<'a>>,
    sub_models: BTreeMap<&'a str, usize>,
}

impl<'a> Spec<'a> {
    pub fn new(document: &'a Document, root: &Root) -> Result<Self> {
        let element = document.element(root.element);
        element.dismiss_attributes(&["model"]);
        let mut spec = Self {
            root: element,
            compiler: Compiler::read(element)?,
            classes: vec![Class::new()],
            class_names: BTreeMap::from([("main", MAIN_CLASS)]),
            assets: BTreeMap::new(),
            sub_models: BTreeMap::new(),
        };
        spec.read_defaults()?;
        spec.index_assets()?;
        for &(asset, sub_root, index) in &root.sub_models {
            let asset = document.element(asset);
            asset.dismiss_attributes(&["content_type"]);
            let name = asset.name("name")?.or(document.element(sub_root).name("model")?);
            spec.sub_models.insert(name.unwrap_or_default(), index);
        }
        Ok(spec)
    }

    /// The children of all the sections with this tag.
    pub fn entries(&self, tag: &str) -> impl Iterator<Item = Element<'a>> {
        self.root.children_named(tag).flat_map(Element::children)
    }

    /// The class that an attribute names, or else `inherited`.
    pub fn class(&self, element: Element, attribute: &str, inherited: usize) -> Result<usize> {
        let Some(name) = element.name(attribute)? else { return Ok(inherited) };
        self.class_names
            .get(name)
            .copied()
            .ok_or_else(|| element.attribute_error(attribute, "names no class"))
    }

    /// The element with the defaults for `kind` from its own class, or else from `inherited`.
    pub fn with_defaults(
        &'a self,
        element: Element<'a>,
        kind: &str,
        inherited: usize,
    ) -> Result<Element<'a>> {
        let class = &self.classes[self.class(element, "class", inherited)?];
        Ok(element.inheriting(class.get(kind).map_or(&[], Vec::as_slice)))
    }

    /// The asset that an attribute names, which is called like the asset's tag.
    pub fn asset(&'a self, user: Element, tag: &'a str) -> Result<Option<Element<'a>>> {
        let Some(name) = user.name(tag)? else { return Ok(None) };
        let asset = self.assets.get(&(tag, name));
        let asset = asset.ok_or_else(|| user.attribute_error(tag, format!("names no <{tag}>")))?;
        self.with_defaults(*asset, tag, MAIN_CLASS).map(Some)
    }

    pub fn sub_model(&self, attach: Element) -> Result<Option<usize>> {
        let Some(name) = attach.name("model")? else { return Ok(None) };
        let index = self.sub_models.get(name).copied();
        index.map(Some).ok_or_else(|| attach.attribute_error("model", "names no <model>"))
    }

    fn read_defaults(&mut self) -> Result<()> {
        let mut stack: Vec<_> = self.root.children_named("default").map(|top| (top, None::<usize>)).collect();
        stack.reverse();
        while let Some((element, parent)) = stack.pop() {
            element.mark_read();
            let mut class = MAIN_CLASS;
            if let Some(parent) = parent {
                element.check_room(self.classes.len(), MAX_ITEMS, "default classes")?;
                element.required_name("class")?;
                class = self.classes.len();
                self.classes.push(self.classes[parent].clone());
            }
            if let Some(name) = element.name("class")?
                && self.class_names.insert(name, class).is_some_and(|other| other != class)
            {
                return Err(element.attribute_error("class", "is the name of another class"));
            }
            for child in element.children() {
                let kind = if ACTUATOR_TAGS.contains(&child.tag()) { "general" } else { child.tag() };
                if kind == "general" || OTHER_DEFAULT_TAGS.contains(&kind) {
                    let layers = self.classes[class].entry(kind).or_default();
                    child.check_room(layers.len(), MAX_DEFAULT_LAYERS, "defaults for one element")?;
                    layers.push(child.index);
                    // A default that nothing uses loses nothing.
                    child.dismiss();
                }
            }
            let nested = element.children().rev().filter(|child| child.tag() == "default");
            stack.extend(nested.map(|child| (child, Some(class))));
        }
        Ok(())
    }

    /// An asset is read when it is first used.
    fn index_assets(&mut self) -> Result<()> {
        let is_known = |asset: &Element| matches!(asset.tag(), "mesh" | "hfield" | "material" | "texture");
        for asset in self.root.children_named("asset").flat_map(Element::children).filter(is_known) {
            asset.dismiss_attributes(&["content_type"]);
            let file = asset.name("file")?.map(strip_folders);
            let stem = file.map(|file| file.rsplit_once('.').map_or(file, |(stem, _)| stem));
            let Some(name) = asset.name("name")?.or(stem) else { continue };
            if self.assets.insert((asset.tag(), name), asset).is_some() {
                return Err(asset.error(format!("\"{name}\" is the name of another <{}>", asset.tag())));
            }
            asset.dismiss();
        }
        Ok(())
    }
}
