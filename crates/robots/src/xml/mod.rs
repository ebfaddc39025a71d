//! An XML tree that can span several files, and that records which elements and attributes were read.
//!
//! The nodes are in one flat list, so that nothing recurses, not even dropping them.

mod parse;
mod values;

use std::cell::Cell;
use std::fmt::Display;
use std::path::{Path, PathBuf};

pub use values::parse_number;

use crate::ignored::Ignored;
use crate::limits::MAX_EXPANDED_BYTES;
use crate::{Error, Result};

/// What a look at an element counts towards `MAX_EXPANDED_BYTES`, beside the text that it finds.
const VISIT_BYTES: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// Reported as a whole.
    Unread,
    /// Its unread attributes and children are reported.
    Read,
    /// Has no effect, or was reported in other words.
    Dismissed,
}

struct Attribute {
    name: Box<str>,
    value: Box<str>,
    is_read: Cell<bool>,
}

struct Node {
    tag: Box<str>,
    attributes: Vec<Attribute>,
    text: String,
    parent: Option<usize>,
    children: Vec<usize>,
    file: usize,
    line: usize,
    state: Cell<State>,
}

#[derive(Default)]
pub struct Document {
    nodes: Vec<Node>,
    paths: Vec<PathBuf>,
    tag_count: usize,
    attribute_count: usize,
    expanded_bytes: Cell<usize>,
    /// Whether commas may separate the numbers of a vector.
    pub allows_commas: bool,
}

impl Document {
    pub fn element(&self, index: usize) -> Element<'_> {
        Element { document: self, index, defaults: &[] }
    }

    pub fn expanded_bytes(&self) -> usize {
        self.expanded_bytes.get()
    }

    /// Takes the children from an element, for the caller to give back with `adopt`.
    pub fn take_children(&mut self, index: usize) -> Vec<usize> {
        std::mem::take(&mut self.nodes[index].children)
    }

    pub fn adopt(&mut self, parent: usize, child: usize) {
        self.nodes[parent].children.push(child);
        self.nodes[child].parent = Some(parent);
    }
}

/// An element, with the elements whose attributes it inherits.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    document: &'a Document,
    pub index: usize,
    /// The most general first.
    defaults: &'a [usize],
}

impl<'a> Element<'a> {
    fn node(self) -> &'a Node {
        &self.document.nodes[self.index]
    }

    pub fn tag(self) -> &'a str {
        &self.node().tag
    }

    /// The text between its tags.
    pub fn content(self) -> &'a str {
        self.count_bytes(self.node().text.len());
        &self.node().text
    }

    pub fn path(self) -> &'a Path {
        &self.document.paths[self.node().file]
    }

    /// "FILE:LINE".
    pub fn origin(self) -> String {
        format!("{}:{}", self.path().display(), self.node().line)
    }

    pub fn error(self, cause: impl Display) -> Error {
        Error(format!("{}: <{}>: {cause}", self.origin(), excerpt(self.tag())))
    }

    /// Points at the element that gives the attribute, which may be a default.
    pub fn attribute_error(self, name: &str, cause: impl Display) -> Error {
        match self.layers().rev().find_map(|layer| Some((layer, layer.text(name)?))) {
            Some((layer, text)) => layer.error(format!("{name}=\"{}\" {cause}", excerpt(text))),
            None => self.error(format!("{name} {cause}")),
        }
    }

    pub fn parent(self) -> Option<Self> {
        self.node().parent.map(|index| self.document.element(index))
    }

    /// Does not mark them as read.
    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> {
        self.node().children.iter().map(move |&index| {
            self.count_bytes(VISIT_BYTES);
            self.document.element(index)
        })
    }

    /// Marks each as read when it is reached.
    pub fn children_named(self, tag: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.tag() == tag).inspect(|child| child.mark_read())
    }

    pub fn child(self, tag: &str) -> Option<Self> {
        self.children_named(tag).next()
    }

    pub fn required_child(self, tag: &str) -> Result<Self> {
        self.child(tag).ok_or_else(|| self.error(format!("<{tag}> is missing")))
    }

    /// Marks it and its defaults as read.
    pub fn inheriting(self, defaults: &'a [usize]) -> Self {
        let element = Self { defaults, ..self };
        element.layers().for_each(Self::mark_read);
        element
    }

    /// Its defaults and then itself, each without inheritance.
    pub fn layers(self) -> impl DoubleEndedIterator<Item = Self> {
        self.defaults.iter().copied().chain([self.index]).map(move |index| self.document.element(index))
    }

    /// The value of an attribute, which is thereby read.
    pub fn text(self, name: &str) -> Option<&'a str> {
        let mut value = None;
        for layer in self.layers() {
            let attributes = &layer.node().attributes;
            self.count_bytes(VISIT_BYTES + attributes.len());
            if let Some(attribute) = attributes.iter().find(|attribute| *attribute.name == *name) {
                attribute.is_read.set(true);
                value = Some(&*attribute.value);
            }
        }
        self.count_bytes(value.map_or(0, str::len));
        value
    }

    /// Its own attributes, which are not marked as read.
    pub fn attributes(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.node().attributes.iter().map(move |attribute| {
            self.count_bytes(VISIT_BYTES + attribute.value.len());
            (&*attribute.name, &*attribute.value)
        })
    }

    pub fn has(self, name: &str) -> bool {
        self.text(name).is_some()
    }

    /// Keeps attributes that have no effect on this element out of the report.
    pub fn dismiss_attributes(self, names: &[&str]) {
        names.iter().for_each(|name| _ = self.text(name));
    }

    pub fn is_read(self) -> bool {
        self.node().state.get() == State::Read
    }

    pub fn mark_unread(self) {
        self.node().state.set(State::Unread);
    }

    pub fn mark_read(self) {
        self.node().state.set(State::Read);
    }

    /// Keeps it and all within it out of the report, unless it is marked as read later.
    pub fn dismiss(self) {
        self.node().state.set(State::Dismissed);
    }

    pub fn count_bytes(self, bytes: usize) {
        self.document.expanded_bytes.set(self.document.expanded_bytes.get().saturating_add(bytes));
    }

    /// To be called in each loop that a small file could make long.
    pub fn check_expansion(self) -> Result<()> {
        if self.document.expanded_bytes.get() > MAX_EXPANDED_BYTES {
            return Err(self.error(format!("the file expands to more than {MAX_EXPANDED_BYTES} bytes")));
        }
        Ok(())
    }

    /// Refuses to add to a list that has `len` entries if it is full.
    pub fn check_room(self, len: usize, limit: usize, things: &str) -> Result<()> {
        if len >= limit {
            return Err(self.error(format!("there are more than {limit} {things}")));
        }
        self.check_expansion()
    }

    /// Lists all that was not read, of this element and within it.
    pub fn report_unread(self, ignored: &mut Ignored) {
        let mut stack = vec![self];
        while let Some(element) = stack.pop() {
            let tag = excerpt(element.tag());
            match element.node().state.get() {
                State::Dismissed => {}
                State::Unread => {
                    let parent = excerpt(element.parent().map_or("", Self::tag));
                    ignored.add(element, &format!("<{tag}> in <{parent}> is ignored"));
                }
                State::Read => {
                    for attribute in element.node().attributes.iter().filter(|found| !found.is_read.get()) {
                        ignored.add(element, &format!("{} of <{tag}> is ignored", excerpt(&attribute.name)));
                    }
                    stack.extend(element.children().rev());
                }
            }
        }
    }
}

/// As much of a text as a message has room for, on one line.
pub fn excerpt(text: &str) -> String {
    let mut characters = text.chars().map(|character| if character.is_control() { ' ' } else { character });
    let start: String = characters.by_ref().take(100).collect();
    if characters.next().is_some() { start + "..." } else { start }
}
