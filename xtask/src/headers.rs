//! Generates the header of each dimension, and checks the committed ones against source and library.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::quantities::Quantities;
use crate::shell::{Result, output, target_dir};
use crate::specialise::{CALL_MARKER, Interface, STRUCT_MARKER};
use crate::{contract, signatures};

pub const DIMENSIONS: [u32; 2] = [2, 3];
const PAGE_HEADER: &str = "include/riposte_detail/page.h";

/// The header, and the list of its contents from which the test of arguments is made.
fn paths(dimension: u32) -> [PathBuf; 2] {
    [format!("include/riposte{dimension}d.h"), format!("c_tests/arguments/interface{dimension}d.h")]
        .map(PathBuf::from)
}

/// Every generated file, with what it should hold.
fn files() -> Result<Vec<(PathBuf, String)>> {
    let (mut files, mut quantities) = (vec![(PAGE_HEADER.into(), page_header()?)], Quantities::load()?);
    for dimension in DIMENSIONS {
        let mut interface = Interface::of_dimension(dimension)?;
        let list = spell_prefixes(&signatures::generate(&interface)?, dimension);
        interface.source = contract::documented(&interface, &mut quantities)?;
        files.extend(paths(dimension).into_iter().zip([generate(interface, dimension)?, list]));
    }
    quantities.check_complete()?;
    Ok(files)
}

/// The recorder's page as lines of C, each well within the length that compilers allow a string.
fn page_header() -> Result<String> {
    let mut page = fs::read_to_string("viewer/page.html")?;
    for script in ["geometry", "motion", "recording", "scene", "renderer", "camera", "panels", "player"] {
        page += &format!("<script>\n{}</script>\n", fs::read_to_string(format!("viewer/{script}.js"))?);
    }
    let quoted = |line: &str| {
        format!("    \"{}\",\n", line.trim().replace('\\', "\\\\").replace('"', "\\\"").replace("??", "?\\?"))
    };
    let lines: String = page.lines().filter(|line| !line.is_empty()).map(quoted).collect();
    let warning = "/* Made from viewer/ by `cargo xtask headers`. Do not edit. */";
    Ok(format!("{warning}\nstatic const char *const riposte_page_lines[] = {{\n{lines}}};\n"))
}

pub fn is_generated(file: &Path) -> bool {
    file == Path::new(PAGE_HEADER) || DIMENSIONS.into_iter().flat_map(paths).any(|path| path == file)
}

pub fn write() -> Result {
    Ok(files()?.into_iter().try_for_each(|(path, text)| fs::write(path, text))?)
}

pub fn check_fresh() -> Result {
    for (path, text) in files()? {
        if !fs::read_to_string(&path)?.lines().eq(text.lines()) {
            return Err(format!("{} is stale: run `cargo xtask headers`", path.display()).into());
        }
    }
    Ok(())
}

/// A shared or static library has to export the functions that the headers declare, and nothing else.
pub fn check_exports(library: &Path) -> Result {
    if cfg!(windows) {
        println!("The exported symbols are not checked on Windows, which has no nm.");
        return Ok(());
    }
    let mut declared = BTreeSet::new();
    for dimension in DIMENSIONS {
        let functions = Interface::of_dimension(dimension)?.functions;
        declared.extend(functions.iter().map(|name| format!("r{dimension}{name}")));
    }
    let table = if library.extension() == Some("so".as_ref()) { "-D" } else { "-g" };
    let options = ["-A", table, if cfg!(target_os = "macos") { "-U" } else { "--defined-only" }];
    let listing =
        output(Command::new("nm").args(options).arg(library)).ok_or("nm could not read the library")?;
    let symbols = listing.lines().filter_map(|line| line.split_whitespace().last());
    let mut exported: BTreeSet<_> = symbols.map(|name| name.trim_start_matches('_').to_owned()).collect();
    // In a sanitized build, all of a program's objects share this flag.
    exported.remove("asan_globals_registered");
    if declared != exported {
        let (missing, extra) = (&declared - &exported, &exported - &declared);
        let library = library.display();
        return Err(format!("{library} lacks {missing:?}\nand exports the undeclared {extra:?}").into());
    }
    Ok(())
}

fn generate(interface: Interface, dimension: u32) -> Result<String> {
    let source = target_dir()?.join(format!("capi{dimension}d.rs"));
    fs::create_dir_all(target_dir()?)?;
    fs::write(&source, interface.source)?;

    let mut config = cbindgen::Config::from_file("cbindgen.toml")?;
    config.include_guard = Some(format!("RIPOSTE{dimension}D_H"));
    config.export.include = interface.types;
    let mut header = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(source).generate()?.write(&mut header);
    let header =
        String::from_utf8(header)?.replace(CALL_MARKER, "RAPIER_CALL ").replace("(*", "(RAPIER_CALL *");
    let header = header.replace(&format!("{STRUCT_MARKER}Rx"), "struct Rx");
    Ok(spell_prefixes(&header, dimension))
}

/// Turns `Rx`, `rx` and `RX_` at the start of a word into `R3`, `r3` and `R3_`, or their 2D forms.
fn spell_prefixes(text: &str, dimension: u32) -> String {
    let spell = |word: &str| match word.as_bytes() {
        [b'R' | b'r', b'x', b'A'..=b'Z', ..] | [b'R', b'X', b'_', ..] => {
            format!("{}{dimension}{}", &word[..1], &word[2..])
        }
        _ => word.to_owned(),
    };
    text.split_inclusive(|letter: char| !letter.is_alphanumeric() && letter != '_').map(spell).collect()
}
