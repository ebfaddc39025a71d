//! Files as people save them load like clean ones.

use std::fs;

use super::*;

const CLEAN: &str = "<?xml version='1.0'?>\n<robot name='r'>\n<link name='a'><collision><origin xyz='1 2 -1.57'/>\n\
                     <geometry><sphere radius='0.5'/></geometry></collision></link>\n</robot>\n";

fn read(bytes: impl AsRef<[u8]>) -> Result<String> {
    let model = with_files(&[("r.urdf", bytes.as_ref())], |source| read_urdf(source, &EVERYTHING))?;
    Ok(format!("{:?}", (model.bodies, model.geoms)))
}

#[test]
fn untidy_text_changes_nothing() {
    let clean = read(CLEAN).unwrap();
    for text in [
        format!("\u{feff}{CLEAN}"),
        format!("saved by hand <!-- a -- b --> {CLEAN}\0"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace("1 2 -1.57", "1,2, -1.57."),
        CLEAN.replace("</robot>", "<gazebo><sensor:camera/><link name='b'/></gazebo></robot>"),
        CLEAN.replace("</link>", "<collision><geometry/></collision></link>"),
    ] {
        assert_eq!(read(&text).unwrap(), clean, "{text}");
    }
    let wide: Vec<u8> = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(wide).unwrap(), clean);
}

#[test]
fn doubtful_numbers_are_refused() {
    assert_refused(read(CLEAN.replace("1 2 -1.57", "1,5 2")), "\"1,5\"");
    assert_refused(read(CLEAN.replace("0.5", "0,5")), "r.urdf:4: <sphere>: radius=\"0,5\"");
    assert_refused(read(CLEAN.replace("0.5", "$(optenv R 1)")), "xacro");
}

#[test]
fn files_on_disk_are_found_in_any_letter_case() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("robots-{}", std::process::id()));
    fs::create_dir_all(folder.join("kit/Meshes/folder.obj")).unwrap();
    fs::write(folder.join("kit/Meshes/Part.obj"), TETRAHEDRON).unwrap();
    let load = |name: &str| {
        let text = CLEAN.replace("sphere radius='0.5'", &format!("mesh filename='{name}'"));
        let (path, package_folders) = (&folder.join("r.urdf"), &[folder.join("kit")]);
        read_urdf(Source { path, text: Some(text.as_bytes()), resolver: None, package_folders }, &EVERYTHING)
    };
    let absolute = format!("file://{}/kit/Meshes/Part.obj", folder.display());
    for name in ["KIT\\meshes\\part.OBJ", "package://kit/meshes/PART.obj", &absolute] {
        assert_eq!(load(name).unwrap().geoms.len(), 1);
    }
    assert_refused(load("kit/Meshes/folder.obj"), "not a regular file");
    let link = CLEAN.replace("sphere radius='0.5'", &format!("mesh filename='{absolute}'"));
    assert_refused(read(link), "not found");
    fs::remove_dir_all(folder).unwrap();
}
