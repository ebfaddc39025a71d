//! Checks that the C tests leave no function out.
//!
//! The names are read from each test's assembly code. So macros and conditions count as the compiler sees
//! them, and neither a comment nor a shared helper that no test uses counts at all.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, thread};

use crate::cmake::c_compiler;
use crate::headers::DIMENSIONS;
use crate::shell::{Result, find_files, output};
use crate::specialise::Interface;

pub fn check() -> Result {
    let compiler = c_compiler()?;
    if compiler.is_like_msvc() {
        println!("The coverage of the C tests is not checked with MSVC.");
        return Ok(());
    }
    let mut tests = Vec::new();
    find_files(Path::new("c_tests"), &["c"], &mut tests)?;
    // This one calls everything by construction, and says nothing of what a function is for.
    tests.retain(|test| !test.ends_with("arguments.c"));
    // These need the definitions of Rapier's CMake target, or Emscripten.
    tests.retain(|test| !test.starts_with("c_tests/consumer/rapier") && !test.starts_with("c_tests/web"));
    let (compiler, tests) = (&compiler, &tests);
    let results = thread::scope(|scope| {
        let search =
            |dimension| move || uncalled(compiler, tests, dimension).map_err(|error| error.to_string());
        DIMENSIONS.map(|dimension| scope.spawn(search(dimension))).map(|search| search.join())
    });
    let mut missing = Vec::new();
    for result in results {
        missing.extend(result.map_err(|_| "the search for calls panicked")??);
    }
    if !missing.is_empty() {
        return Err(
            format!("no C test calls these {} functions:\n{}", missing.len(), missing.join("\n")).into()
        );
    }
    Ok(())
}

fn uncalled(compiler: &cc::Tool, tests: &[PathBuf], dimension: u32) -> Result<BTreeSet<String>> {
    let functions = Interface::of_dimension(dimension)?.functions;
    let mut names: BTreeSet<_> = functions.iter().map(|name| format!("r{dimension}{name}")).collect();
    for test in tests {
        if !is_built_for(&fs::read_to_string(test)?, dimension) {
            continue;
        }
        let mut command = compiler.to_command();
        command.args(["-std=c11", "-O0", "-g0", "-Iinclude", "-S", "-o", "-"]);
        let assembly = output(command.arg(format!("-DRAPIER_DIM{dimension}")).arg(test))
            .ok_or_else(|| format!("{} does not compile in {dimension}D", test.display()))?;
        // Quoted text is the tests' messages.
        for line in assembly.lines().filter(|line| !line.contains('"')) {
            for word in line.split(|letter: char| !letter.is_alphanumeric() && letter != '_') {
                names.remove(word.trim_start_matches('_'));
            }
        }
    }
    Ok(names)
}

/// Mirrors `cmake/Programs.cmake`.
fn is_built_for(source: &str, dimension: u32) -> bool {
    let makes =
        |prefix: &str| ["", "("].iter().any(|joint| source.contains(&format!("r{prefix}{joint}NewWorld")));
    makes("x") || makes(&dimension.to_string()) || !(makes("2") || makes("3"))
}
