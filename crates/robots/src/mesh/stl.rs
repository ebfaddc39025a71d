//! STL, binary or ASCII.

use std::io::Cursor;

use glamx::DVec3;

use super::{check_size, error};
use crate::files::{File, decode};
use crate::{Error, Mesh, Result};

const HEADER_LEN: usize = 80;

fn triangle_count(bytes: &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(HEADER_LEN..)?.first_chunk()?))
}

/// How long the file would be if it were binary.
pub fn binary_len(bytes: &[u8]) -> Option<u64> {
    triangle_count(bytes).map(|count| 84 + 50 * u64::from(count))
}

pub fn is_ascii(text: &str) -> bool {
    starts_with(text, "solid")
}

fn starts_with(line: &str, word: &str) -> bool {
    line.trim_start().get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

pub fn parse(file: &File) -> Result<Vec<Mesh>> {
    // Binary files may begin with "solid" too, so the length decides. Read as a count, text asks for gigabytes.
    let mesh = match binary_len(&file.bytes) {
        Some(len) if len <= file.bytes.len() as u64 => parse_binary(file)?,
        _ => parse_ascii(file)?,
    };
    let vertices = mesh.vertices.iter().map(|vertex| DVec3::from_array(vertex.0.map(f64::from))).collect();
    let triangles = mesh.faces.iter().map(|face| face.vertices.map(|index| index as u32)).collect();
    Ok(vec![Mesh { vertices, triangles, uvs: Vec::new() }])
}

fn parse_binary(file: &File) -> Result<stl_io::IndexedMesh> {
    check_size(triangle_count(&file.bytes).unwrap_or(0) as usize).map_err(|cause| error(file, cause))?;
    // The library goes by the header.
    let mut bytes = file.bytes.clone();
    bytes[..HEADER_LEN].fill(b'\n');
    stl_io::read_stl(&mut Cursor::new(bytes)).map_err(|cause| error(file, format!("malformed STL: {cause}")))
}

fn parse_ascii(file: &File) -> Result<stl_io::IndexedMesh> {
    let text = decode(&file.bytes);
    let text = text.trim_end_matches('\0');
    if !is_ascii(text) || text.contains('\0') {
        return Err(error(file, "malformed STL: the file is shorter than its count of triangles requires"));
    }
    // The library reads a single solid in lower case, and refuses the NaN normals of degenerate facets.
    let mut facets = String::from("solid ");
    for (index, line) in text.lines().enumerate() {
        if line.split_whitespace().nth(8).is_some() && !is_ascii(line) && !starts_with(line, "endsolid") {
            return Err(Error(format!(
                "{}:{}: malformed STL: too many words",
                file.path.display(),
                index + 1
            )));
        } else if starts_with(line, "facet") {
            facets.push_str("facet normal 0 0 0");
        } else if !is_ascii(line) && !starts_with(line, "endsolid") {
            facets.push_str(&line.to_ascii_lowercase());
        }
        facets.push('\n');
        check_size(index / 7).map_err(|cause| error(file, cause))?;
    }
    facets.push_str("endsolid\n");
    stl_io::read_stl(&mut Cursor::new(facets))
        .map_err(|cause| error(file, format!("malformed STL: {}", crate::xml::excerpt(&cause.to_string()))))
}
