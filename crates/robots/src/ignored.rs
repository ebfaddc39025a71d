//! Collects the lines of `Model::ignored`, one for each kind of thing that was left out.

use std::collections::BTreeMap;

use crate::limits::MAX_IGNORED_LINES;
use crate::xml::Element;

#[derive(Default)]
pub struct Ignored {
    /// The first report of each kind, and how many there were.
    lines: Vec<(String, usize)>,
    kinds: BTreeMap<String, usize>,
    overflow: usize,
}

impl Ignored {
    pub fn add(&mut self, element: Element, kind: &str) {
        self.add_line(kind, || format!("{}: {kind}", element.origin()));
    }

    /// For a kind whose reports differ in their details.
    pub fn add_line(&mut self, kind: &str, line: impl FnOnce() -> String) {
        if let Some(&index) = self.kinds.get(kind) {
            self.lines[index].1 += 1;
        } else if self.lines.len() < MAX_IGNORED_LINES {
            self.kinds.insert(kind.to_owned(), self.lines.len());
            self.lines.push((line(), 1));
        } else {
            self.overflow += 1;
        }
    }

    pub fn into_lines(self) -> Vec<String> {
        let counted = |(line, count)| if count == 1 { line } else { format!("{line} ({count} times)") };
        let rest = (self.overflow > 0).then(|| format!("{} more things are ignored", self.overflow));
        self.lines.into_iter().map(counted).chain(rest).collect()
    }
}
