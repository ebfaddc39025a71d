//! Small files that ask for much are refused.

use riposte_robots::limits::*;

use super::meshes::collada;
use super::*;

fn in_world(contents: &str) -> Result<Model> {
    mjcf_with(&format!("<worldbody>{contents}</worldbody>"), &[])
}

#[test]
fn deep_nesting_needs_no_stack() {
    let nested = |depth| in_world(&("<body>".repeat(depth) + &"</body>".repeat(depth)));
    let thread = std::thread::Builder::new().stack_size(256 << 10).spawn(move || {
        assert_eq!(nested(MAX_XML_DEPTH - 2).unwrap().bodies.len(), MAX_XML_DEPTH - 1);
        assert_refused(nested(100_000), "nest more than");
    });
    thread.unwrap().join().unwrap();
}

#[test]
fn includes_cannot_loop_or_fan_out() {
    assert_refused(mjcf_with("<include file='./m.xml'/>", &[]), "includes itself");
    assert_refused(mjcf_with("<asset><model file='m.xml'/></asset>", &[]), "includes itself");
    let fan = |name| format!("<include file='{name}'/>").repeat(100);
    let middle = format!("<mujoco>{}</mujoco>", fan("b.xml"));
    let files: &Folder = &[("a.xml", middle.as_bytes()), ("b.xml", b"<mujoco/>")];
    assert_refused(mjcf_with(&fan("a.xml"), files), "included files");
}

#[test]
fn entities_are_refused() {
    assert_refused(meshes("a.dae", "<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>"), "ENTITY");
}

#[test]
fn counts_are_bounded() {
    let replicate =
        |count: usize, contents: &str| format!("<replicate count='{count}'>{contents}</replicate>");
    let attributes: String = (0..1000).map(|index| format!(" a{index}='1'")).collect();
    for (contents, cause) in [
        (replicate(1 << 30, ""), "whole number"),
        (replicate(1000, &replicate(1000, "")), "replicas"),
        (replicate(MAX_BODIES, "<body/>"), "4096 bodies"),
        (replicate(1000, "<body><freejoint/></body>"), "4096 degrees of freedom"),
        (replicate(10_000, &"<geom size='1'/>".repeat(10)), "geoms"),
        (replicate(10_000, &"<light/>".repeat(10_000)), "elements in one body"),
        ("<body name='a'><attach body='a' prefix='b'/></body>".to_owned(), "levels"),
        (format!("<body{attributes}/>"), "attributes in one element"),
        ("<body pos='1e10 0 0'/>".to_owned(), "exceeds"),
        ("<body pos='nan 0 0'/>".to_owned(), "not a finite number"),
    ] {
        assert_refused(in_world(&contents), cause);
    }
}

#[test]
fn height_fields_are_measured_before_they_are_made() {
    let mut image = Vec::new();
    png::Encoder::new(&mut image, 50_000, 50_000)
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, &[])
        .unwrap();
    for source in ["nrow='50000' ncol='50000'", "file='h.png'"] {
        let sections = format!(
            "<asset><hfield name='h' size='1 1 1 1' {source}/></asset>
             <worldbody><geom type='hfield' hfield='h'/></worldbody>"
        );
        assert_refused(mjcf_with(&sections, &[("h.png", &image)]), "50000 by 50000");
    }
}

#[test]
fn dae_nodes_cannot_loop_or_fan_out() {
    assert_refused(
        meshes("a.dae", collada("<node id='n'><instance_node url='#n'/></node>")),
        "instance themselves",
    );
    let level = |index| {
        format!("<node id='n{index}'>{}</node>", format!("<instance_node url='#n{}'/>", index + 1).repeat(9))
    };
    let nodes = (0..20).map(level).collect::<String>() + "<node id='n20'/>";
    assert_refused(meshes("a.dae", collada(&nodes)), "once instances are expanded");
}
