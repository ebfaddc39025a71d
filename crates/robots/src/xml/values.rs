//! Reads attributes as names, keywords and numbers.

use std::ops::RangeInclusive;

use glamx::DVec3;

use super::{Element, excerpt};
use crate::files::Cause;
use crate::limits::{MAX_LENGTH, MAX_NAME_BYTES, MAX_NUMBER};
use crate::{Error, Result};

/// Refuses NaN, and a magnitude above `limit`.
pub fn parse_number(word: &str, limit: f64) -> Cause<f64> {
    // A stray full stop after a number is harmless.
    match word.parse::<f64>().or_else(|error| word.strip_suffix('.').ok_or(error)?.parse()) {
        Ok(number) if number.abs() <= limit => Ok(number),
        Ok(number) if number.is_finite() => Err(format!("has {}, which exceeds {limit:e}", excerpt(word))),
        _ => Err(format!("has \"{}\", which is not a finite number", excerpt(word))),
    }
}

/// Whether spaces separate some numbers and commas join the digits of others, as in "0,5 1".
fn has_decimal_commas(text: &str) -> bool {
    let joins_digits =
        |three: &[u8]| three[0].is_ascii_digit() && three[1] == b',' && three[2].is_ascii_digit();
    text.as_bytes().windows(3).any(joins_digits)
        && text.split(',').any(|part| part.trim().contains(char::is_whitespace))
}

impl<'a> Element<'a> {
    pub fn missing(self, name: &str) -> Error {
        self.error(format!("{name} is missing"))
    }

    /// An attribute that names something. An empty one counts as absent.
    pub fn name(self, name: &str) -> Result<Option<&'a str>> {
        match self.text(name) {
            Some(text) if text.len() > MAX_NAME_BYTES => {
                Err(self.attribute_error(name, format!("is longer than {MAX_NAME_BYTES} bytes")))
            }
            text => Ok(text.filter(|text| !text.is_empty())),
        }
    }

    pub fn required_name(self, name: &str) -> Result<&'a str> {
        self.name(name)?.ok_or_else(|| self.missing(name))
    }

    /// One of `choices`, in any letter case.
    pub fn keyword(self, name: &str, choices: &[&'static str]) -> Result<Option<&'static str>> {
        let Some(text) = self.text(name) else { return Ok(None) };
        let choice = choices.iter().copied().find(|choice| choice.eq_ignore_ascii_case(text.trim()));
        choice
            .map(Some)
            .ok_or_else(|| self.attribute_error(name, format!("is not one of {}", choices.join(", "))))
    }

    pub fn boolean(self, name: &str, default: bool) -> Result<bool> {
        Ok(self.keyword(name, &["false", "true"])?.map_or(default, |word| word == "true"))
    }

    /// `None` for `auto`, which is also the default.
    pub fn boolean_or_auto(self, name: &str) -> Result<Option<bool>> {
        let word = self.keyword(name, &["false", "true", "auto"])?;
        Ok(word.filter(|&word| word != "auto").map(|word| word == "true"))
    }

    /// A number of numbers within `lens`, each no larger than `limit`. Empty if the attribute is absent or blank.
    pub fn list(self, name: &str, lens: RangeInclusive<usize>, limit: f64) -> Result<Vec<f64>> {
        let Some(text) = self.text(name) else { return Ok(Vec::new()) };
        if text.contains("$(") || text.contains("${") {
            return Err(self.attribute_error(name, "has an unexpanded xacro expression: run xacro first"));
        }
        let splits_commas = self.document.allows_commas && *lens.end() > 1 && !has_decimal_commas(text);
        let words =
            text.split(|character: char| character.is_whitespace() || (splits_commas && character == ','));
        let numbers = words.filter(|word| !word.is_empty()).take(lens.end().saturating_add(1));
        let numbers: Cause<Vec<f64>> = numbers.map(|word| parse_number(word, limit)).collect();
        let numbers = numbers.map_err(|cause| self.attribute_error(name, cause))?;
        if numbers.len() > *lens.end() {
            return Err(self.attribute_error(name, format!("has too many numbers: at most {}", lens.end())));
        } else if !numbers.is_empty() && numbers.len() < *lens.start() {
            return Err(
                self.attribute_error(name, format!("has too few numbers: {} are needed", lens.start()))
            );
        }
        Ok(numbers)
    }

    /// Exactly `N` numbers.
    pub fn array<const N: usize>(self, name: &str, limit: f64) -> Result<Option<[f64; N]>> {
        Ok(self.list(name, N..=N, limit)?.try_into().ok())
    }

    /// Up to `N` numbers. Those that an element leaves out come from its defaults, and last from `values`.
    pub fn partial<const N: usize>(self, name: &str, mut values: [f64; N], limit: f64) -> Result<[f64; N]> {
        for layer in self.layers() {
            let given = layer.list(name, 1..=N, limit)?;
            values[..given.len()].copy_from_slice(&given);
        }
        Ok(values)
    }

    pub fn number(self, name: &str) -> Result<Option<f64>> {
        Ok(self.array(name, MAX_NUMBER)?.map(|[number]| number))
    }

    pub fn non_negative(self, name: &str) -> Result<Option<f64>> {
        match self.number(name)? {
            Some(number) if number < 0.0 => Err(self.attribute_error(name, "is negative")),
            number => Ok(number),
        }
    }

    pub fn length(self, name: &str) -> Result<Option<f64>> {
        Ok(self.array(name, MAX_LENGTH)?.map(|[length]| length))
    }

    /// Three numbers, each no larger than a length may be.
    pub fn vector(self, name: &str) -> Result<Option<DVec3>> {
        Ok(self.array(name, MAX_LENGTH)?.map(DVec3::from_array))
    }

    /// Bounds, which may be infinite.
    pub fn bounds<const N: usize>(self, name: &str) -> Result<Option<[f64; N]>> {
        let widen = |bound: f64| if bound.abs() > MAX_NUMBER { bound * f64::INFINITY } else { bound };
        Ok(self.array(name, f64::INFINITY)?.map(|bounds| bounds.map(widen)))
    }

    pub fn integer(self, name: &str, range: RangeInclusive<i64>) -> Result<Option<i64>> {
        match self.number(name)? {
            Some(number) if number as i64 as f64 != number || !range.contains(&(number as i64)) => {
                let cause = format!("is not a whole number from {} to {}", range.start(), range.end());
                Err(self.attribute_error(name, cause))
            }
            number => Ok(number.map(|number| number as i64)),
        }
    }

    pub fn signed(self, name: &str) -> Result<Option<i32>> {
        Ok(self.integer(name, i32::MIN.into()..=i32::MAX.into())?.map(|number| number as i32))
    }

    pub fn count(self, name: &str, limit: usize) -> Result<Option<usize>> {
        Ok(self.integer(name, 0..=limit as i64)?.map(|count| count as usize))
    }

    pub fn color(self, name: &str) -> Result<Option<[f32; 4]>> {
        Ok(self.array(name, MAX_LENGTH)?.map(|color| color.map(|channel| channel as f32)))
    }
}
