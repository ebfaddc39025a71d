use super::*;

pub fn collada(nodes: &str) -> String {
    format!(
        "<COLLADA xmlns='http://www.collada.org/2005/11/COLLADASchema'><asset><unit meter='0.5'/></asset>
        <library_geometries><geometry id='g'><mesh><source id='p'><float_array>0 0 0 1 0 0 1 1 0 0 1 0</float_array>
        </source><vertices id='v'><input semantic='POSITION' source='#p'/></vertices>
        <polylist><input semantic='NORMAL' offset='0'/><input semantic='VERTEX' source='#v' offset='1'/>
        <vcount>4</vcount><p>9 0 9 1 9 2 9 3</p></polylist><lines/></mesh></geometry></library_geometries>
        <library_visual_scenes><visual_scene id='s'>{nodes}</visual_scene></library_visual_scenes></COLLADA>"
    )
}

#[test]
fn a_binary_stl_may_begin_with_solid() {
    let mut bytes = format!("{:80}", "solid part").into_bytes();
    bytes.extend(1_u32.to_le_bytes());
    bytes.extend(
        [0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0].map(|number: u8| f32::from(number).to_le_bytes()).concat(),
    );
    bytes.extend([0, 0]);
    for name in ["a.STL", "a.mesh"] {
        assert_eq!(meshes(name, &bytes).unwrap()[0].vertices, [DVec3::ZERO, DVec3::X, DVec3::Y]);
    }
    assert_refused(meshes("a.stl", &bytes[..120]), "shorter");
}

#[test]
fn an_ascii_stl_may_have_several_solids_in_any_case() {
    let solid = "solid\nfacet normal nan 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\n\
                 endfacet\nendsolid\n";
    let text = format!("\u{feff}{solid}{}", solid.to_uppercase()).replace('\n', "\r\n");
    assert_eq!(meshes("a.stl", text).unwrap()[0].triangles.len(), 2);
}

#[test]
fn an_obj_has_parts_and_polygons() {
    let parts = meshes("a.txt", format!("mtllib a.mtl\no a\n{TETRAHEDRON}o b\nf -1 -2 -3 -4\n")).unwrap();
    assert_eq!(parts.iter().map(|part| part.triangles.len()).collect::<Vec<_>>(), [4, 2]);
    assert_refused(meshes("a.obj", "v 0 0 0\nv 1 x 0\n"), "a.obj:2:");
    for face in ["f 1 2 5", "f 0 1 2", "f -5 1 2", "f 1/-1 2/1 3/1", "f 1 2 -9223372036854775808"] {
        assert_refused(meshes("a.obj", format!("{TETRAHEDRON}{face}")), "a.obj:9: malformed OBJ");
    }
    assert_refused(meshes("a.obj", TETRAHEDRON.replace("v 1", "v inf")), "not finite");
}

#[test]
fn a_dae_applies_its_unit_and_nodes() {
    let nodes =
        "<node><translate>0 0 4</translate><rotate>0 0 1 90</rotate><instance_geometry url='#g'/></node>
        <node><matrix>-1 0 0 6 0 1 0 0 0 0 1 0 0 0 0 1</matrix><instance_geometry url='#g'/></node>";
    let [turned, mirrored] = &meshes("a.dae", collada(nodes)).unwrap()[..] else { panic!() };
    assert_near(turned.vertices[1], [0.0, 0.5, 2.0]);
    assert_near(mirrored.vertices[1], [2.5, 0.0, 0.0]);
    assert_eq!([turned.triangles[1], mirrored.triangles[1]], [[0, 2, 3], [0, 3, 2]]);
}

#[test]
fn a_legacy_msh_is_read() {
    let positions = [0, 0, 0, 1, 0, 0, 0, 1, 0].map(|number: u8| f32::from(number).to_bits());
    let words = [&[3, 0, 0, 1][..], &positions, &[0, 1, 2]].concat();
    let bytes: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
    assert_eq!(meshes("a.msh", &bytes).unwrap()[0].vertices[2], DVec3::Y);
    assert_refused(meshes("a.msh", &bytes[..40]), "malformed MSH");
}
