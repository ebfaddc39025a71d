//! Reads the table of units and frames in `src/capi/quantities.txt`.

use std::collections::BTreeSet;
use std::fs;

use crate::shell::Result;

const TABLE: &str = "src/capi/quantities.txt";

struct Rule {
    pattern: String,
    words: String,
    is_used: bool,
}

pub struct Quantities {
    rules: Vec<Rule>,
    unmatched: BTreeSet<String>,
}

impl Quantities {
    pub fn load() -> Result<Self> {
        let (text, mut rules, mut words) = (fs::read_to_string(TABLE)?, Vec::new(), "");
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if line.starts_with(' ') {
                let rule =
                    |pattern: &str| Rule { pattern: pattern.into(), words: words.into(), is_used: false };
                rules.extend(line.split_whitespace().map(rule));
            } else {
                words = line;
            }
        }
        Ok(Self { rules, unmatched: BTreeSet::new() })
    }

    /// `None` for a value whose own documentation says enough.
    pub fn of(&mut self, owner: &str, value: &str) -> Option<String> {
        let name = format!("{owner}.{value}");
        let Some(rule) = self.rules.iter_mut().find(|rule| matches(&rule.pattern, &name)) else {
            self.unmatched.insert(name);
            return None;
        };
        rule.is_used = true;
        (rule.words != "-").then(|| rule.words.clone())
    }

    /// Once every value has been asked about.
    pub fn check_complete(&self) -> Result {
        let idle: Vec<_> = self.rules.iter().filter(|rule| !rule.is_used).map(|rule| &rule.pattern).collect();
        if idle.is_empty() && self.unmatched.is_empty() {
            return Ok(());
        }
        Err(format!("{TABLE} lacks {:?}, and has no use for {idle:?}", self.unmatched).into())
    }
}

fn matches(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == text };
    text.strip_prefix(start).is_some_and(|text| (0..=text.len()).any(|skip| matches(rest, &text[skip..])))
}
