//! Wavefront OBJ. Material libraries are not opened.

use glamx::DVec3;

use super::check_size;
use crate::files::{Cause, File, decode};
use crate::limits::MAX_PARTS;
use crate::xml::excerpt;
use crate::{Error, Mesh, Result};

pub fn parse(file: &File) -> Result<Vec<Mesh>> {
    let text = decode(&file.bytes);
    let text = text.trim_end_matches('\0');
    let error_at = |index: usize, line: &str, cause: String| {
        Error(format!("{}:{}: {cause}, in \"{}\"", file.path.display(), index + 1, excerpt(line)))
    };
    let mut counts = Counts::default();
    for (index, line) in text.lines().enumerate() {
        counts.add(line).map_err(|cause| error_at(index, line, cause))?;
    }
    let options =
        tobj::LoadOptions { single_index: true, triangulate: true, ignore_points: true, ignore_lines: true };
    let mut unread = text.as_bytes();
    let loaded = tobj::load_obj_buf(&mut unread, &options, |_| Ok(Default::default()));
    let (models, _) = loaded.map_err(|cause| {
        let (index, line) = text[..text.len() - unread.len()].lines().enumerate().last().unwrap_or_default();
        error_at(index, line, format!("malformed OBJ: {cause}"))
    })?;
    Ok(models.into_iter().map(|model| convert(model.mesh)).collect())
}

/// Checks sizes before the library allocates, and indices because it overflows on some that are out of range.
#[derive(Default)]
struct Counts {
    /// Positions, texture coordinates and normals, as in the corner of a face.
    entries: [usize; 3],
    triangles: usize,
    parts: usize,
}

impl Counts {
    fn add(&mut self, line: &str) -> Cause<()> {
        let mut words = line.split_whitespace().take_while(|word| !word.starts_with('#'));
        match words.next() {
            Some("v") => self.entries[0] += 1,
            Some("vt") => self.entries[1] += 1,
            Some("vn") => self.entries[2] += 1,
            Some("o" | "g" | "mtllib") => self.parts += 1,
            Some("f" | "l" | "p") => {
                self.triangles += words.clone().count().max(3) - 2;
                words.try_for_each(|corner| self.check_corner(corner))?;
            }
            _ => {}
        }
        if self.parts > MAX_PARTS {
            return Err(format!("there are more than {MAX_PARTS} parts"));
        }
        check_size((self.entries[0] + self.triangles).max(self.entries[1]).max(self.entries[2]))
    }

    fn check_corner(&self, corner: &str) -> Cause<()> {
        for (place, (word, count)) in corner.split('/').zip(self.entries).enumerate() {
            // Some exporters index texture coordinates or normals that they do not write.
            let is_unused = place > 0
                && (word.is_empty() || (count == 0 && word.parse().is_ok_and(|index: u32| index > 0)));
            if !is_unused
                && !word.parse().is_ok_and(|index: isize| (1..=count).contains(&index.unsigned_abs()))
            {
                return Err(format!(
                    "malformed OBJ: \"{}\" is not an index from 1 to {count}",
                    excerpt(word)
                ));
            }
        }
        Ok(())
    }
}

fn convert(mesh: tobj::Mesh) -> Mesh {
    let vertices: Vec<_> = mesh.positions.as_chunks().0.iter().copied().map(DVec3::from_array).collect();
    let uvs: Vec<_> = mesh.texcoords.as_chunks().0.iter().map(|uv| uv.map(|value| value as f32)).collect();
    let has_uvs = uvs.len() == vertices.len() && uvs.iter().flatten().all(|value| value.is_finite());
    Mesh {
        vertices,
        triangles: mesh.indices.as_chunks().0.to_vec(),
        uvs: if has_uvs { uvs } else { Vec::new() },
    }
}
