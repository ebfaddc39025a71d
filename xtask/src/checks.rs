//! The test command: what it runs, and in what order.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::cmake::{Build, Flavour};
use crate::shell::{Result, cargo, find_files, run, side_by_side};
use crate::{bindings, browser, coverage, determinism, fuzz, headers, layers, manual, sdk, tools};

const LOG: &str = "build/checked.log";

pub fn run_all() -> Result {
    format(true)?;
    headers::check_fresh()?;
    // Both halves need these.
    tools::CMAKE.locate()?;
    tools::NINJA.locate()?;
    fs::create_dir_all("build")?;
    println!("Half of the checks print to {LOG} until the others are done.");
    side_by_side(lint_and_test_release, test_with_assertions, Path::new(LOG))?;
    tools::report_skips();
    println!("All checks passed.");
    Ok(())
}

fn lint_and_test_release() -> Result {
    lint()?;
    run(&mut cargo("test --quiet --manifest-path bench/Cargo.toml"))?;
    run(&mut cargo("test --quiet -p riposte-robots"))?;
    let release = test_flavour(Flavour::RELEASE)?;
    manual::check_snippets(&Flavour::RELEASE.shared_library()?)?;
    browser::check_pages(&release.folder.join("c_tests"))
}

/// All that uses the profile `checked`, whose folder cargo locks. Unit tests need a build of their own, and are light
/// enough to run unoptimised.
fn test_with_assertions() -> Result {
    let unoptimised =
        [2, 3].map(|dimension| format!("--config=profile.checked.package.riposte{dimension}d.opt-level=0"));
    for precision in ["f32", "f64"] {
        run(
            cargo(&format!("test --quiet {} --lib --profile checked", engines(precision))).args(&unoptimised)
        )?;
    }
    test_flavour(Flavour::DOUBLE).map(drop)
}

fn lint() -> Result {
    layers::check()?;
    manual::check_links()?;
    manual::build_reference()?;
    bindings::lint()?;
    coverage::check()?;
    run(&mut cargo("clippy --workspace --all-targets -- -D warnings"))?;
    run(&mut cargo(&format!("clippy {} --all-targets -- -D warnings", engines("f64"))))?;
    // The harness links no engine, so this builds no peer.
    run(&mut cargo("clippy --manifest-path bench/Cargo.toml --all-targets -- -D warnings"))?;
    fuzz::lint()
}

/// Selects both engines with exactly the features that the library gives them, so that cargo reuses its work.
fn engines(precision: &str) -> String {
    format!(
        "-p riposte2d -p riposte3d --no-default-features --features riposte2d/dim2,riposte3d/dim3,riposte3d/robots,{precision}"
    )
}

/// Optimising the engine takes most of the time, so the C suite and the whole-world tests share one build
/// of it.
fn test_flavour(flavour: Flavour) -> Result<Build> {
    let build = Build::configure(flavour)?;
    build.test(None)?;
    determinism::check_no_system_math(&flavour.shared_library()?)?;
    sdk::check(&build)?;
    let test = format!("test --quiet {} --test * --profile {}", engines(flavour.precision), flavour.profile);
    run(cargo(&test).envs(flavour.environment()?))?;
    Ok(build)
}

pub fn format(check_only: bool) -> Result {
    let check = if check_only { "--check" } else { "" };
    run(&mut cargo(&format!("fmt --all {check}")))?;
    for workspace in ["bench", "bench/peers"] {
        run(&mut cargo(&format!("fmt --all --manifest-path {workspace}/Cargo.toml {check}")))?;
    }
    run(&mut cargo(&format!("fmt --manifest-path fuzz/Cargo.toml {check}")))?;
    let mut sources = Vec::new();
    for folder in ["include", "c_tests", "examples_c", "bench/backends", "fuzz/harness", "viewer", "bindings"]
    {
        find_files(Path::new(folder), &["c", "h", "cpp", "hpp", "js", "cs"], &mut sources)?;
    }
    sources.retain(|path| !headers::is_generated(path));
    let mode: &[&str] = if check_only { &["--dry-run", "--Werror"] } else { &["-i"] };
    run(Command::new(tools::CLANG_FORMAT.locate()?).args(mode).args(sources))
}
