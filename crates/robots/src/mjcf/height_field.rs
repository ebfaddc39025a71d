//! `<hfield>`: inline, empty, or from a PNG or MuJoCo's binary file.

use std::io::Cursor;

use crate::files::{Cause, File, extension_of};
use crate::limits::{MAX_LENGTH, MAX_MESH_SIZE, MAX_NUMBER};
use crate::math::{TINY, max, min};
use crate::xml::Element;
use crate::{HeightField, Result};

/// Rows, columns, and the samples from the row at the negative end of Y.
type Grid = (usize, usize, Vec<f64>);

/// Also gives the half height of the box that stands for it in a body's mass.
pub fn read(asset: Element, file: Option<File>) -> Result<(HeightField, f64)> {
    let [x, y, height, base] = asset.array("size", MAX_LENGTH)?.ok_or_else(|| asset.missing("size"))?;
    if x <= 0.0 || y <= 0.0 || height < 0.0 || base < 0.0 {
        return Err(asset.attribute_error("size", "must be positive"));
    }
    let (rows, columns, mut heights) = match file {
        Some(file) => {
            let grid = if extension_of(&file.path) == "png" {
                read_png(&file.bytes)
            } else {
                read_binary(&file.bytes)
            };
            grid.map_err(|cause| asset.error(format!("{}: {cause}", file.path.display())))?
        }
        None => read_inline(asset)?,
    };
    let low = heights.iter().copied().fold(f64::INFINITY, min);
    let span = heights.iter().copied().fold(low, max) - low;
    heights.iter_mut().for_each(|sample| *sample = (*sample - low) / max(span, TINY) * height);
    Ok((HeightField { rows, columns, heights, half_extents: [x, y] }, height / 4.0 + base / 2.0))
}

fn sample_count(rows: usize, columns: usize) -> Cause<usize> {
    let count =
        rows.checked_mul(columns).filter(|&count| rows >= 2 && columns >= 2 && count <= MAX_MESH_SIZE);
    count.ok_or_else(|| {
        format!("it has {rows} by {columns} samples, and needs from 2 by 2 to {MAX_MESH_SIZE} in all")
    })
}

/// Text and images have the row at the positive end of Y first.
fn flipped(samples: &[f64], columns: usize) -> Vec<f64> {
    samples.rchunks(columns).flatten().copied().collect()
}

fn read_inline(asset: Element) -> Result<Grid> {
    let size = |name| asset.count(name, MAX_MESH_SIZE)?.ok_or_else(|| asset.missing(name));
    let (rows, columns) = (size("nrow")?, size("ncol")?);
    let count = sample_count(rows, columns).map_err(|cause| asset.error(cause))?;
    let mut samples = flipped(&asset.list("elevation", count..=count, MAX_NUMBER)?, columns);
    samples.resize(count, 0.0);
    Ok((rows, columns, samples))
}

fn read_binary(bytes: &[u8]) -> Cause<Grid> {
    let malformed = "the counts in its header do not match its length";
    let (header, words) = bytes.as_chunks::<4>().0.split_first_chunk::<2>().ok_or(malformed)?;
    let [rows, columns] = header.map(|word| u32::from_le_bytes(word) as usize);
    if sample_count(rows, columns)? != words.len() {
        return Err(malformed.to_owned());
    }
    let samples: Vec<f64> = words.iter().map(|&word| f32::from_le_bytes(word).into()).collect();
    if !samples.iter().all(|sample| sample.is_finite()) {
        return Err("a height is not finite".to_owned());
    }
    Ok((rows, columns, samples))
}

fn read_png(bytes: &[u8]) -> Cause<Grid> {
    let malformed = |error: png::DecodingError| format!("malformed PNG: {error}");
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(malformed)?.size();
    let (rows, columns) = (height as usize, width as usize);
    let count = sample_count(rows, columns)?;
    let mut reader = decoder.read_info().map_err(malformed)?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut pixels).map_err(malformed)?;
    // MuJoCo takes a colour image's red channel.
    let samples: Vec<f64> =
        pixels.iter().step_by(frame.color_type.samples()).map(|&value| value.into()).collect();
    if samples.len() != count {
        return Err("malformed PNG: the pixels do not fill the image".to_owned());
    }
    Ok((rows, columns, flipped(&samples, columns)))
}
