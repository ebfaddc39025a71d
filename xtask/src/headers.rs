//! Generates the header of each dimension, and checks the committed ones against source and library.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::shell::{Result, output, target_dir};
use crate::signatures;
use crate::specialise::{CALL_MARKER, Interface, STRUCT_MARKER};

pub const DIMENSIONS: [u32; 2] = [2, 3];

/// The header, and the list of its contents from which the test of arguments is made.
fn paths(dimension: u32) -> [PathBuf; 2] {
    [format!("include/riposte{dimension}d.h"), format!("c_tests/arguments/interface{dimension}d.h")]
        .map(PathBuf::from)
}

fn files(dimension: u32) -> Result<impl Iterator<Item = (PathBuf, String)>> {
    let interface = Interface::of_dimension(dimension)?;
    let list = spell_prefixes(&signatures::generate(&interface)?, dimension);
    Ok(paths(dimension).into_iter().zip([generate(interface, dimension)?, list]))
}

pub fn is_generated(file: &Path) -> bool {
    DIMENSIONS.into_iter().flat_map(paths).any(|path| path == file)
}

pub fn write() -> Result {
    for dimension in DIMENSIONS {
        files(dimension)?.try_for_each(|(path, text)| fs::write(path, text))?;
    }
    Ok(())
}

pub fn check_fresh() -> Result {
    for dimension in DIMENSIONS {
        for (path, text) in files(dimension)? {
            if !fs::read_to_string(&path)?.lines().eq(text.lines()) {
                return Err(format!("{} is stale: run `cargo xtask headers`", path.display()).into());
            }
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
    let exported: BTreeSet<_> = symbols.map(|name| name.trim_start_matches('_').to_owned()).collect();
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
