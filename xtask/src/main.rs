//! `cargo xtask`: everything that takes more than one cargo command, with its set-up.

mod cmake;
mod headers;
mod shell;
mod specialise;
mod tools;

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use cmake::Build;
use shell::{Result, cargo, run};

const USAGE: &str = "usage: cargo xtask <command>

  demo [ARGS]            build and run the demo
  test                   run the linters, the Rust tests and the C suite
  ctest [--f64] [NAME]   run the C tests and examples whose names contain NAME, on a dev build
  headers [--check]      regenerate the headers in include/, or only check that they are up to date
  fmt                    format the Rust and C sources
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
        ["ctest", "--f64", name @ ..] if name.len() <= 1 => Build::configure("dev", true)?.test(name.first()),
        ["ctest", name @ ..] if name.len() <= 1 => Build::configure("dev", false)?.test(name.first()),
        ["headers"] => headers::write(),
        ["headers", "--check"] => headers::check_fresh(),
        ["fmt"] => format(false),
        ["bench", rest @ ..] => bench(rest),
        _ => Err(USAGE.into()),
    }
}

fn demo(arguments: &[&str]) -> Result {
    let program = Build::configure("release", false)?.program("example_demo_3d")?;
    run(Command::new(program).args(arguments))
}

fn test() -> Result {
    format(true)?;
    headers::check_fresh()?;
    for precision in ["", "--features f64"] {
        run(&mut cargo(&format!("clippy --workspace --all-targets {precision} -- -D warnings")))?;
        run(&mut cargo(&format!("test --quiet -p riposte2d -p riposte3d {precision}")))?;
    }
    // The harness links no engine, so this builds no peer.
    run(&mut cargo("clippy --manifest-path bench/Cargo.toml --all-targets -- -D warnings"))?;
    run(&mut cargo("test --quiet --manifest-path bench/Cargo.toml"))?;
    Build::configure("release", false)?.test(None)?;
    headers::check_exports(&release_library()?)?;
    println!("All checks passed.");
    Ok(())
}

fn format(check_only: bool) -> Result {
    let check = if check_only { "--check" } else { "" };
    run(&mut cargo(&format!("fmt --all {check}")))?;
    for workspace in ["bench", "bench/peers"] {
        run(&mut cargo(&format!("fmt --all --manifest-path {workspace}/Cargo.toml {check}")))?;
    }
    let mut sources = Vec::new();
    for folder in ["include", "c_tests", "examples_c", "bench/backends"] {
        shell::find_files(Path::new(folder), &["c", "h", "cpp", "hpp"], &mut sources)?;
    }
    sources.retain(|path| !headers::is_generated(path));
    let mode: &[&str] = if check_only { &["--dry-run", "--Werror"] } else { &["-i"] };
    run(Command::new(tools::CLANG_FORMAT.locate()?).args(mode).args(sources))
}

fn bench(arguments: &[&str]) -> Result {
    run(cargo("build --release --target-dir").arg(shell::target_dir()?))?;
    run(cargo("run --release --manifest-path bench/Cargo.toml -- --library")
        .arg(release_library()?)
        .args(arguments))
}

fn release_library() -> Result<PathBuf> {
    let name = format!("{}riposte{}", env::consts::DLL_PREFIX, env::consts::DLL_SUFFIX);
    Ok(shell::target_dir()?.join("release").join(name))
}
