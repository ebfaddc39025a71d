//! Adds a file to a document, after tidying what robot tools accept although XML does not.

use std::cell::Cell;
use std::collections::BTreeSet;

use roxmltree::ParsingOptions;

use super::{Attribute, Document, Node, State, excerpt};
use crate::files::{File, decode};
use crate::limits::*;
use crate::{Error, Result};

/// A line and a cause.
type Failure = (usize, String);

/// Each costs another parse.
const MAX_UNDECLARED_PREFIXES: usize = 8;

impl Document {
    /// Returns the index of the file's root element.
    pub fn parse(&mut self, file: &File) -> Result<usize> {
        self.paths.push(file.path.clone());
        self.parse_text(tidy(&decode(&file.bytes)))
            .map_err(|(line, cause)| Error(format!("{}:{line}: {cause}", file.path.display())))
    }

    fn parse_text(&mut self, mut text: String) -> std::result::Result<usize, Failure> {
        self.check_size(&text)?;
        let mut declared = 0;
        loop {
            let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
            let error = match roxmltree::Document::parse_with_options(&text, options) {
                Ok(parsed) => return self.append(&parsed),
                Err(error) => error,
            };
            // Gazebo's and Drake's extensions often use a prefix that the file does not declare.
            if let roxmltree::Error::UnknownNamespace(prefix, _) = &error
                && declared < MAX_UNDECLARED_PREFIXES
                && let Some(place) = end_of_root_name(&text)
            {
                text.insert_str(place, &format!(" xmlns:{prefix}=\"undeclared\""));
                declared += 1;
                continue;
            }
            let line = match error {
                roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
                    line_at(&text, text.len())
                }
                _ => error.pos().row as usize,
            };
            return Err((line, format!("malformed XML: {}", excerpt(&error.to_string()))));
        }
    }

    /// The parser reserves memory for each `<` and `=`, and is quadratic in an element's attributes and namespaces.
    fn check_size(&mut self, text: &str) -> std::result::Result<(), Failure> {
        let refuse =
            |offset, limit, things| Err((line_at(text, offset), format!("more than {limit} {things}")));
        if let Some(offset) = text.find("<!ENTITY") {
            return Err((line_at(text, offset), "<!ENTITY> declarations are not accepted".to_owned()));
        }
        let mut in_element = 0;
        for (offset, byte) in text.bytes().enumerate().filter(|(_, byte)| matches!(byte, b'<' | b'=')) {
            if byte == b'<' {
                self.tag_count += 1;
                in_element = 0;
            } else {
                self.attribute_count += 1;
                in_element += 1;
            }
            if self.tag_count > MAX_XML_TAGS {
                return refuse(offset, MAX_XML_TAGS, "XML tags");
            } else if self.attribute_count > MAX_XML_ATTRIBUTES {
                return refuse(offset, MAX_XML_ATTRIBUTES, "XML attributes");
            } else if in_element > MAX_ELEMENT_ATTRIBUTES {
                return refuse(offset, MAX_ELEMENT_ATTRIBUTES, "attributes in one element");
            }
        }
        let mut prefixes = BTreeSet::new();
        for (count, (offset, _)) in text.match_indices("xmlns").enumerate() {
            let name =
                text.as_bytes()[offset..].iter().take(MAX_NAME_BYTES).take_while(|&&byte| byte != b'=');
            prefixes.insert(name.copied().collect::<Vec<u8>>());
            if count >= MAX_NAMESPACE_DECLARATIONS {
                return refuse(offset, MAX_NAMESPACE_DECLARATIONS, "namespace declarations");
            } else if prefixes.len() > MAX_NAMESPACES {
                return refuse(offset, MAX_NAMESPACES, "namespaces");
            }
        }
        Ok(())
    }

    fn append(&mut self, parsed: &roxmltree::Document) -> std::result::Result<usize, Failure> {
        let text = parsed.input_text().as_bytes();
        let root = self.nodes.len();
        let (mut offset, mut line) = (0, 1);
        let mut open: Vec<(roxmltree::NodeId, usize)> = Vec::new();
        for node in parsed.descendants().filter(roxmltree::Node::is_element) {
            line += count_lines(&text[offset..node.range().start]);
            offset = node.range().start;
            let parent = node.parent().map(|parent| parent.id());
            while open.pop_if(|(id, _)| Some(*id) != parent).is_some() {}
            if open.len() >= MAX_XML_DEPTH {
                return Err((line, format!("elements nest more than {MAX_XML_DEPTH} deep")));
            }
            let attributes = node.attributes().filter(|attribute| attribute.namespace().is_none());
            let attributes = attributes.map(|attribute| Attribute {
                name: attribute.name().into(),
                value: attribute.value().into(),
                is_read: Cell::new(false),
            });
            // With its prefix, so that <xacro:include> is not taken for <include>.
            let tag = parsed.input_text()[offset + 1..].split(ends_name).next().unwrap_or_default();
            let index = self.nodes.len();
            self.nodes.push(Node {
                tag: tag.into(),
                attributes: attributes.collect(),
                text: node.text().unwrap_or_default().trim().to_owned(),
                parent: None,
                children: Vec::new(),
                file: self.paths.len() - 1,
                line,
                state: Cell::new(if open.is_empty() { State::Read } else { State::Unread }),
            });
            if let Some(&(_, parent)) = open.last() {
                self.adopt(parent, index);
            }
            open.push((node.id(), index));
        }
        Ok(root)
    }
}

fn ends_name(character: char) -> bool {
    character.is_ascii_whitespace() || matches!(character, '/' | '>')
}

fn end_of_root_name(text: &str) -> Option<usize> {
    let (start, _) = text.match_indices('<').find(|&(offset, _)| !text[offset..].starts_with("<!"))?;
    Some(start + text[start..].find(ends_name)?)
}

fn count_lines(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte == b'\n').count()
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + count_lines(&text.as_bytes()[..offset])
}

/// Removes leading text, trailing NULs, declarations (which may be misplaced) and comments (which may hold `--`).
/// Line breaks stay, for the line numbers.
fn tidy(text: &str) -> String {
    let text = text.trim_end_matches(|character: char| character.is_control() || character.is_whitespace());
    let mut result = String::with_capacity(text.len());
    let blank = |result: &mut String, part: &str| result.extend(part.matches('\n'));
    let (before, mut rest) = text.split_at(text.find('<').unwrap_or(0));
    blank(&mut result, before);
    while let Some(start) = rest.find('<') {
        result.push_str(&rest[..start]);
        rest = &rest[start..];
        let (opening, closing, is_kept) =
            [("<!--", "-->", false), ("<?", "?>", false), ("<![CDATA[", "]]>", true)]
                .into_iter()
                .find(|(opening, ..)| rest.starts_with(opening))
                .unwrap_or(("<", "", true));
        let Some(len) = rest[opening.len()..].find(closing) else { break };
        let (part, after) = rest.split_at(opening.len() + len + closing.len());
        if is_kept {
            result.push_str(part)
        } else {
            blank(&mut result, part)
        }
        rest = after;
    }
    result + rest
}
