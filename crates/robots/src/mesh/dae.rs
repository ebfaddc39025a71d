//! The geometry of a COLLADA file: a mesh for each instance in its scene. The up axis is ignored, as in ROS viewers.

use std::collections::BTreeMap;

use glamx::{DMat4, DVec3};

use super::{check_size, error, size, transform};
use crate::files::{Cause, File, Files};
use crate::limits::*;
use crate::math::{rotation_about, unit};
use crate::xml::{Document, Element, excerpt, parse_number};
use crate::{Mesh, Result};

const PRIMITIVES: [&str; 5] = ["triangles", "polylist", "polygons", "trifans", "tristrips"];

/// Elements by their tag and id, since some exporters reuse an id for things of different kinds.
struct Ids<'a>(BTreeMap<(&'a str, &'a str), Element<'a>>);

impl<'a> Ids<'a> {
    fn new(root: Element<'a>) -> Self {
        let (mut ids, mut stack) = (BTreeMap::new(), vec![root]);
        while let Some(element) = stack.pop() {
            if let Some(id) = element.text("id") {
                ids.entry((element.tag(), id)).or_insert(element);
            }
            stack.extend(element.children().rev());
        }
        Self(ids)
    }

    fn follow(&self, element: Element<'a>, attribute: &str, tag: &'a str) -> Result<Element<'a>> {
        let id = element.required_name(attribute)?.trim_start_matches('#');
        let target = self.0.get(&(tag, id)).copied();
        target.ok_or_else(|| element.attribute_error(attribute, format!("names no <{tag}>")))
    }
}

/// What a node or a triangle counts towards the limits on bytes, since instances can make many from little text.
const EXPANDED_ITEM_BYTES: usize = 32;

pub fn parse(file: &File, files: &mut Files) -> Result<Vec<Mesh>> {
    let mut document = Document::default();
    let meshes = read_scene(file, &mut document);
    files.count_total_bytes(document.expanded_bytes()).map_err(|cause| error(file, cause))?;
    meshes
}

fn read_scene(file: &File, document: &mut Document) -> Result<Vec<Mesh>> {
    let root = document.parse(file)?;
    let root = document.element(root);
    if root.tag() != "COLLADA" {
        return Err(root.error("the root element is not <COLLADA>"));
    }
    let ids = Ids::new(root);
    let unit = root.child("asset").and_then(|asset| asset.child("unit"));
    let metres = unit.map_or(Ok(None), |unit| unit.length("meter"))?.unwrap_or(1.0);
    let (mut meshes, mut total) = (Vec::new(), 0);
    for (geometry, matrix) in instances(root, &ids, DMat4::from_scale(DVec3::splat(metres)))? {
        let Some(element) = geometry.child("mesh") else { continue };
        let mut mesh = read_mesh(element, &ids)?;
        total += size(&mesh);
        check_size(total).map_err(|cause| geometry.error(cause))?;
        transform(&mut mesh, matrix.determinant() < 0.0, |vertex| matrix.transform_point3(vertex));
        meshes.push(mesh);
    }
    Ok(meshes)
}

/// Each geometry that the scene shows, with its transform. Without a scene, every geometry.
fn instances<'a>(root: Element<'a>, ids: &Ids<'a>, base: DMat4) -> Result<Vec<(Element<'a>, DMat4)>> {
    let scene = match root.child("scene").and_then(|scene| scene.child("instance_visual_scene")) {
        Some(instance) => ids.follow(instance, "url", "visual_scene").ok(),
        None => None,
    };
    let scene = scene.or_else(|| root.child("library_visual_scenes")?.child("visual_scene"));
    let mut stack: Vec<_> =
        scene.or(root.child("library_geometries")).map(|top| (top, base, 0)).into_iter().collect();
    let (mut found, mut visits) = (Vec::new(), 0);
    while let Some((element, mut matrix, depth)) = stack.pop() {
        element.check_room(visits, MAX_XML_TAGS, "nodes once instances are expanded")?;
        element.check_room(found.len(), MAX_PARTS, "meshes")?;
        if depth > MAX_XML_DEPTH {
            return Err(
                element.error(format!("nodes instance themselves, or nest more than {MAX_XML_DEPTH} deep"))
            );
        }
        match element.tag() {
            "geometry" => found.push((element, matrix)),
            "instance_geometry" => found.push((ids.follow(element, "url", "geometry")?, matrix)),
            "instance_node" => stack.push((ids.follow(element, "url", "node")?, matrix, depth + 1)),
            "instance_controller" => {
                let skin = ids.follow(element, "url", "controller")?.required_child("skin")?;
                let bind = skin.child("bind_shape_matrix").map_or(Ok(DMat4::IDENTITY), read_matrix)?;
                found.push((ids.follow(skin, "source", "geometry")?, matrix * bind));
            }
            "library_geometries" | "visual_scene" | "node" => {
                for child in element.children() {
                    matrix = read_transform(child)?.map_or(matrix, |own| matrix * own);
                    child.count_bytes(EXPANDED_ITEM_BYTES);
                    visits += 1;
                }
                stack.extend(element.children().rev().map(|child| (child, matrix, depth + 1)));
            }
            _ => {}
        }
    }
    Ok(found)
}

fn read_transform(element: Element) -> Result<Option<DMat4>> {
    Ok(Some(match element.tag() {
        "matrix" => read_matrix(element)?,
        "translate" => DMat4::from_translation(DVec3::from_array(array(element)?)),
        "scale" => DMat4::from_diagonal(DVec3::from_array(array(element)?).extend(1.0)),
        "rotate" => {
            let [x, y, z, degrees] = array(element)?;
            let Some(axis) = unit(DVec3::new(x, y, z)) else { return Ok(None) };
            DMat4::from_quat(rotation_about(axis, degrees.to_radians()))
        }
        "lookat" | "skew"
            if element.parent().is_some_and(|node| node.child("instance_geometry").is_some()) =>
        {
            return Err(element.error("this transform is not supported"));
        }
        _ => return Ok(None),
    }))
}

fn read_matrix(element: Element) -> Result<DMat4> {
    Ok(DMat4::from_cols_array(&array(element)?).transpose())
}

fn array<const N: usize>(element: Element) -> Result<[f64; N]> {
    numbers(element)?.try_into().map_err(|_| element.error(format!("{N} numbers are needed")))
}

/// Some exporters write decimal commas. Only white space separates numbers here, so they are not ambiguous.
fn numbers(element: Element) -> Result<Vec<f64>> {
    words(element, 3 * MAX_MESH_SIZE, |word| {
        parse_number(word, MAX_NUMBER)
            .or_else(|cause| parse_number(&word.replace(',', "."), MAX_NUMBER).or(Err(cause)))
    })
}

fn indices(element: Element) -> Result<Vec<u32>> {
    words(element, 8 * MAX_MESH_SIZE, |word| {
        // Unused inputs are sometimes given -1. As a vertex it is refused later.
        let index = if word == "-1" { Ok(u32::MAX) } else { word.parse() };
        index.map_err(|_| format!("has \"{}\", which is not an index", excerpt(word)))
    })
}

fn words<T>(element: Element, limit: usize, parse: impl Fn(&str) -> Cause<T>) -> Result<Vec<T>> {
    element.check_expansion()?;
    let words = element.content().split_ascii_whitespace();
    if words.clone().nth(limit).is_some() {
        return Err(element.error(format!("there are more than {limit} numbers")));
    }
    words.map(parse).collect::<Cause<_>>().map_err(|cause| element.error(format!("the text {cause}")))
}

fn input<'a>(parent: Element<'a>, semantic: &str) -> Option<Element<'a>> {
    parent.children_named("input").find(|input| input.text("semantic") == Some(semantic))
}

/// The first `N` numbers of each entry of the source that an input names.
fn read_source<'a, const N: usize>(input: Element<'a>, ids: &Ids<'a>) -> Result<Vec<[f64; N]>> {
    let source = ids.follow(input, "source", "source")?;
    let accessor = source.child("technique_common").and_then(|technique| technique.child("accessor"));
    let setting = |name| accessor.map_or(Ok(None), |accessor| accessor.count(name, MAX_MESH_SIZE));
    let (stride, offset) = (setting("stride")?.unwrap_or(N).max(N), setting("offset")?.unwrap_or(0));
    let values = numbers(source.required_child("float_array")?)?;
    let entries = values.get(offset..).unwrap_or_default().chunks(stride);
    Ok(entries.filter_map(|entry| entry.first_chunk().copied()).collect())
}

fn read_mesh<'a>(element: Element<'a>, ids: &Ids<'a>) -> Result<Mesh> {
    let mut mesh = Mesh::default();
    let Some(positions) = element.child("vertices").and_then(|vertices| input(vertices, "POSITION")) else {
        return Ok(mesh);
    };
    let positions = read_source::<3>(positions, ids)?;
    let mut has_uvs = true;
    // A vertex is a position together with texture coordinates.
    let mut known = BTreeMap::new();
    for primitive in element.children().filter(|child| PRIMITIVES.contains(&child.tag())) {
        let uvs = input(primitive, "TEXCOORD").and_then(|input| read_source::<2>(input, ids).ok());
        for corners in read_triangles(primitive)? {
            let mut triangle = [0; 3];
            for (vertex, [position, uv]) in triangle.iter_mut().zip(corners) {
                let point = positions.get(position as usize);
                let point = point.ok_or_else(|| primitive.error(format!("there is no vertex {position}")))?;
                let uv = uvs.as_ref().and_then(|uvs| uvs.get(uv as usize));
                has_uvs &= uv.is_some();
                let uv = uv.map_or([0.0; 2], |uv| uv.map(|value| value as f32));
                *vertex = *known.entry((position, uv.map(f32::to_bits))).or_insert_with(|| {
                    mesh.vertices.push(DVec3::from_array(*point));
                    mesh.uvs.push(uv);
                    mesh.vertices.len() as u32 - 1
                });
            }
            mesh.triangles.push(triangle);
            primitive.count_bytes(EXPANDED_ITEM_BYTES);
            check_size(size(&mesh)).map_err(|cause| primitive.error(cause))?;
        }
    }
    if !has_uvs {
        mesh.uvs = Vec::new();
    }
    Ok(mesh)
}

/// For each corner, the indices of its position and of its texture coordinates.
fn read_triangles(primitive: Element) -> Result<Vec<[[u32; 2]; 3]>> {
    let offset = |input: Element| Ok(input.count("offset", MAX_ELEMENT_ATTRIBUTES)?.unwrap_or(0));
    let mut stride = 1;
    for input in primitive.children_named("input") {
        stride = stride.max(offset(input)? + 1);
    }
    let position = input(primitive, "VERTEX").map_or(Ok(0), offset)?;
    let uv = input(primitive, "TEXCOORD").map_or(Ok(0), offset)?;
    if primitive.child("ph").is_some() {
        return Err(primitive.error("polygons with holes are not supported"));
    }
    let mut triangles = Vec::new();
    for list in primitive.children_named("p") {
        let indices = indices(list)?;
        let corner = |index: usize| [indices[index * stride + position], indices[index * stride + uv]];
        let corner_count = indices.len() / stride;
        check_size(triangles.len() + corner_count / 3).map_err(|cause| list.error(cause))?;
        let lens = match primitive.tag() {
            "triangles" => vec![3; corner_count.div_ceil(3)],
            "polylist" if corner_count > 0 => self::indices(primitive.required_child("vcount")?)?,
            _ => vec![corner_count as u32],
        };
        let mut first = 0;
        for len in lens.into_iter().map(|len| len as usize) {
            if len > corner_count - first {
                return Err(list.error("there are too few indices"));
            }
            check_size(triangles.len() + len).map_err(|cause| list.error(cause))?;
            triangles.extend((first + 2..first + len).map(|last| match (primitive.tag(), last % 2) {
                ("tristrips", 0) => [last - 2, last - 1, last].map(corner),
                ("tristrips", _) => [last - 1, last - 2, last].map(corner),
                _ => [first, last - 1, last].map(corner),
            }));
            first += len;
        }
    }
    Ok(triangles)
}
