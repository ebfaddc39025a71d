//! MuJoCo's legacy binary meshes: four counts, and then positions, normals, texture coordinates and faces.

use glamx::DVec3;

use super::{check_size, error};
use crate::files::File;
use crate::{Mesh, Result};

pub fn parse(file: &File) -> Result<Vec<Mesh>> {
    let malformed = || error(file, "malformed MSH: the counts in its header do not match its length");
    let (header, words) = file.bytes.as_chunks::<4>().0.split_first_chunk::<4>().ok_or_else(malformed)?;
    let counts = header.map(|word| u64::from(u32::from_le_bytes(word)));
    if 3 * (counts[0] + counts[1] + counts[3]) + 2 * counts[2] != words.len() as u64 {
        return Err(malformed());
    }
    let [vertex_count, normal_count, uv_count, face_count] = counts.map(|count| count as usize);
    check_size(vertex_count + face_count).map_err(|cause| error(file, cause))?;
    let (positions, rest) = words.split_at(3 * vertex_count);
    let (uvs, faces) = rest[3 * normal_count..].split_at(2 * uv_count);
    let uvs = if uv_count == vertex_count { uvs } else { &[] };
    let vertex = |words: &[[u8; 4]; 3]| DVec3::from_array(words.map(|word| f32::from_le_bytes(word).into()));
    Ok(vec![Mesh {
        vertices: positions.as_chunks().0.iter().map(vertex).collect(),
        triangles: faces.as_chunks().0.iter().map(|face| face.map(u32::from_le_bytes)).collect(),
        uvs: uvs.as_chunks().0.iter().map(|uv| uv.map(f32::from_le_bytes)).collect(),
    }])
}
