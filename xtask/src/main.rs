//! `cargo xtask`: everything that takes more than one cargo command, with its set-up.

mod cmake;
mod coverage;
mod determinism;
mod fuzz;
mod headers;
mod sdk;
mod shell;
mod signatures;
mod specialise;
mod tools;

use std::env;
use std::path::Path;
use std::process::{Command, ExitCode};

use cmake::{Build, Flavour};
use shell::{Result, cargo, run};

const USAGE: &str = "usage: cargo xtask <command>

  demo [ARGS]            build and run the demo
  test                   run the linters, the Rust tests and the C suite, in both precisions
  ctest [--f64] [NAME]   run the C tests and examples whose names contain NAME
  aarch64 [f32|f64]      check the pinned hashes on 64-bit Arm, under emulation
  sdk                    install the release library in a temporary folder, and build a program on it
  coverage               check that the C tests call every function, without building the library
  headers [--check]      regenerate the headers in include/, or only check that they are up to date
  fmt                    format the Rust and C sources
  fuzz [TARGET] [--seconds N]
                         run the fuzz targets, or one of them, for a minute each or as long as given
  bench [ARGS]           time the release library beside its peers";

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match dispatch(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn dispatch(arguments: &[&str]) -> Result {
    let this_crate = env::var("CARGO_MANIFEST_DIR").map_err(|_| "run this as `cargo xtask`")?;
    env::set_current_dir(Path::new(&this_crate).join(".."))?;
    match arguments {
        ["demo", rest @ ..] => demo(rest),
        ["test"] => test(),
        ["ctest", "--f64", name @ ..] if name.len() <= 1 => {
            Build::configure(Flavour::DOUBLE)?.test(name.first())
        }
        ["ctest", name @ ..] if name.len() <= 1 => Build::configure(Flavour::DEV)?.test(name.first()),
        ["sdk"] => sdk::check(&Build::configure(Flavour::RELEASE)?),
        ["aarch64"] => determinism::check_aarch64(&["f32", "f64"]),
        ["aarch64", precision @ ("f32" | "f64")] => determinism::check_aarch64(&[precision]),
        ["headers"] => headers::write(),
        ["headers", "--check"] => headers::check_fresh(),
        ["coverage"] => coverage::check(),
        ["fmt"] => format(false),
        ["fuzz", rest @ ..] => fuzz::fuzz(rest),
        ["bench", rest @ ..] => bench(rest),
        _ => Err(USAGE.into()),
    }
}

fn demo(arguments: &[&str]) -> Result {
    let program = Build::configure(Flavour::RELEASE)?.program("example_demo_3d")?;
    run(Command::new(program).args(arguments))
}

fn test() -> Result {
    format(true)?;
    headers::check_fresh()?;
    coverage::check()?;
    run(&mut cargo("clippy --workspace --all-targets -- -D warnings"))?;
    run(&mut cargo(&format!("clippy {} --all-targets -- -D warnings", engines("f64"))))?;
    // The harness links no engine, so this builds no peer.
    run(&mut cargo("clippy --manifest-path bench/Cargo.toml --all-targets -- -D warnings"))?;
    run(&mut cargo("test --quiet --manifest-path bench/Cargo.toml"))?;
    fuzz::lint()?;
    test_flavour(Flavour::RELEASE)?;
    determinism::check_unoptimised()?;
    test_flavour(Flavour::DOUBLE)?;
    println!("All checks passed.");
    Ok(())
}

/// Selects both engines with exactly the features that the library gives them, so that cargo reuses its work.
fn engines(precision: &str) -> String {
    format!(
        "-p riposte2d -p riposte3d --no-default-features --features riposte2d/dim2,riposte3d/dim3,{precision}"
    )
}

/// Optimising the engine takes most of the time, so the C suite and the whole-world tests share one build
/// of it. Unit tests need a build of their own, and are light enough to run unoptimised.
fn test_flavour(flavour: Flavour) -> Result {
    let test = format!("test --quiet {}", engines(flavour.precision));
    let unoptimised =
        [2, 3].map(|dimension| format!("--config=profile.checked.package.riposte{dimension}d.opt-level=0"));
    run(cargo(&format!("{test} --lib --profile checked")).args(unoptimised))?;
    let build = Build::configure(flavour)?;
    build.test(None)?;
    determinism::check_no_system_math(&flavour.shared_library()?)?;
    sdk::check(&build)?;
    run(cargo(&format!("{test} --test * --profile {}", flavour.profile)).envs(flavour.environment()?))
}

fn format(check_only: bool) -> Result {
    let check = if check_only { "--check" } else { "" };
    run(&mut cargo(&format!("fmt --all {check}")))?;
    for workspace in ["bench", "bench/peers"] {
        run(&mut cargo(&format!("fmt --all --manifest-path {workspace}/Cargo.toml {check}")))?;
    }
    run(&mut cargo(&format!("fmt --manifest-path fuzz/Cargo.toml {check}")))?;
    let mut sources = Vec::new();
    for folder in ["include", "c_tests", "examples_c", "bench/backends", "fuzz/harness"] {
        shell::find_files(Path::new(folder), &["c", "h", "cpp", "hpp"], &mut sources)?;
    }
    sources.retain(|path| !headers::is_generated(path));
    let mode: &[&str] = if check_only { &["--dry-run", "--Werror"] } else { &["-i"] };
    run(Command::new(tools::CLANG_FORMAT.locate()?).args(mode).args(sources))
}

fn bench(arguments: &[&str]) -> Result {
    run(cargo("build --release --target-dir").arg(shell::target_dir()?))?;
    run(cargo("run --release --manifest-path bench/Cargo.toml -- --library")
        .arg(Flavour::RELEASE.shared_library()?)
        .args(arguments))
}
