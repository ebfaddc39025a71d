//! `cargo xtask`: everything that takes more than one cargo command, with its set-up.

mod bindings;
mod browser;
mod checks;
mod cmake;
mod contract;
mod coverage;
mod cross;
mod csharp;
mod determinism;
mod fuzz;
mod headers;
mod layers;
mod manual;
mod quantities;
mod sanitizers;
mod sdk;
mod shell;
mod signatures;
mod specialise;
mod toolchains;
mod tools;
mod wasm;
mod windows;

use std::env;
use std::path::{self, Path};
use std::process::{Command, ExitCode};

use cmake::{Build, Flavour};
use shell::{Result, cargo, run};

const USAGE: &str = "usage: cargo xtask <command>

  demo [THREADS]         build and run the demo
  install [FOLDER]       build the SDK, and put it in FOLDER or else in build/sdk
  reference              build the reference with Doxygen
  test                   run the linters and all the tests, in both precisions
  ctest [--f64] [NAME]   run the C tests and examples whose names contain NAME
  quick [2|3] [NAME]     the same in one dimension, 3 unless given, on an optimised build that is soon rebuilt
  scenes [COUNT] [FIRST] hold random scenes to the invariants, 5,000 in each dimension unless given
  sanitize [CHECK...]    run the slow checks of memory and threads: address, thread and miri
  aarch64 [f32|f64]      check the pinned hashes on 64-bit Arm, under emulation
  wasm [--f64] [NAME]    run the pinned hashes and some C tests, or those named, as WebAssembly under Node
  windows [NAME]         build with MinGW, and run the C tests, or those whose names contain NAME, under Wine
  cross [PLATFORM...]    compile, without linking, for msvc, macos, ios and android
  sdk                    build outside programs on the library in each way, and run the bindings' examples
  csharp [SDK]           test the C# binding on .NET and Mono, on a single-precision SDK or else a new one
  coverage               check that the C tests call every function, without building the library
  headers [--check]      regenerate the headers in include/, or only check that they are up to date
  fmt                    format all the sources
  fuzz [TARGET] [--seconds N]
                         run the fuzz targets, or one of them, for a minute each or as long as given
  robots compare PATH... hold robot files to MuJoCo's motion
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
    let caller = env::current_dir()?;
    env::set_current_dir(Path::new(&this_crate).join(".."))?;
    match arguments {
        ["demo"] => demo("1"),
        ["demo", threads] => demo(threads),
        ["install"] => install(&path::absolute("build/sdk")?),
        ["install", prefix] => install(&caller.join(prefix)),
        ["reference"] => manual::build_reference().map(|()| tools::report_skips()),
        ["test"] => checks::run_all(),
        ["ctest", "--f64", name @ ..] if name.len() <= 1 => {
            Build::configure(Flavour::DOUBLE)?.test(name.first())
        }
        ["ctest", name @ ..] if name.len() <= 1 => Build::configure(Flavour::DEV)?.test(name.first()),
        ["quick", "2", name @ ..] if name.len() <= 1 => quick(2, name),
        ["quick", "3", name @ ..] | ["quick", name @ ..] if name.len() <= 1 => quick(3, name),
        ["scenes"] => scenes("5000", "0"),
        ["scenes", count] => scenes(count, "0"),
        ["scenes", count, first] => scenes(count, first),
        ["sanitize", names @ ..] => sanitizers::check(names),
        ["sdk"] => sdk::check(&Build::configure(Flavour::RELEASE)?),
        ["aarch64"] => determinism::check_aarch64(&["f32", "f64"]),
        ["aarch64", precision @ ("f32" | "f64")] => determinism::check_aarch64(&[precision]),
        ["wasm", "--f64", name @ ..] if name.len() <= 1 => wasm::check(true, name.first().copied()),
        ["wasm", name @ ..] if name.len() <= 1 => wasm::check(false, name.first().copied()),
        ["windows", name @ ..] if name.len() <= 1 => windows::check(name.first()),
        ["cross", names @ ..] => cross::compile(names),
        ["headers"] => headers::write(),
        ["headers", "--check"] => headers::check_fresh(),
        ["csharp"] => {
            let sdk = path::absolute("build/sdk")?;
            install(&sdk).and_then(|()| csharp::check_all(&sdk))
        }
        ["csharp", sdk] => csharp::check_all(&caller.join(sdk)),
        ["coverage"] => coverage::check(),
        ["fmt"] => checks::format(false).and_then(|()| bindings::format()),
        ["fuzz", rest @ ..] => fuzz::fuzz(rest),
        ["robots", "compare", paths @ ..] if !paths.is_empty() => {
            install(&path::absolute("build/sdk")?)?;
            let mut python = Command::new(bindings::python_with_mujoco()?);
            python.env("PYTHONPATH", bindings::package_for_robots()?).arg("bench/robots/compare.py");
            run(python.args(paths.iter().map(|path| caller.join(path))))
        }
        ["bench", "serial", rest @ ..] => bench_serial(rest),
        ["bench", rest @ ..] => bench(rest, &caller),
        _ => Err(USAGE.into()),
    }
}

fn demo(threads: &str) -> Result {
    let program = Build::configure(Flavour::RELEASE)?.program("example_demo_3d")?;
    run(Command::new(program).arg(threads).arg(path::absolute("build/demo.html")?))
}

fn quick(dimension: u32, name: &[&str]) -> Result {
    // Without a pattern, the programs of the other dimension would be built too.
    Build::configure(Flavour::quick(dimension))?.test(name.first().or(Some(&".")))
}

fn scenes(count: &str, first: &str) -> Result {
    let build = Build::configure(Flavour::RELEASE)?;
    let programs = [build.program("test_random_scenes_2d")?, build.program("test_random_scenes_3d")?];
    // The second runs even if the first fails.
    programs.map(|program| run(Command::new(program).args([first, count]))).into_iter().collect()
}

fn install(prefix: &Path) -> Result {
    Build::configure(Flavour::RELEASE)?.install(prefix)?;
    println!("The SDK is in {}", prefix.display());
    Ok(())
}

/// The library that times its blocks never uses a second thread, so it gets a folder of its own.
fn bench_serial(arguments: &[&str]) -> Result {
    let folder = shell::target_dir()?.join("block-timing");
    let features = "--no-default-features --features riposte3d/f32,riposte3d/block-timing";
    run(cargo(&format!("build --release {features} --target-dir")).arg(&folder))?;
    run(cargo("run --release --manifest-path bench/Cargo.toml -- serial --library")
        .arg(folder.join("release/libriposte.so"))
        .args(arguments))
}

fn bench(arguments: &[&str], caller: &Path) -> Result {
    run(cargo("build --release --target-dir").arg(shell::target_dir()?))?;
    let mut harness = cargo("run --release --manifest-path bench/Cargo.toml -- --library");
    harness.arg(Flavour::RELEASE.shared_library()?);
    let mut arguments = arguments.iter().copied();
    while let Some(argument) = arguments.next() {
        let models =
            if argument == "--robots" { arguments.next() } else { argument.strip_prefix("--robots=") };
        let Some(models) = models else {
            harness.arg(argument);
            continue;
        };
        harness.arg("--robots").arg(caller.join(models));
        match bindings::python_with_mujoco() {
            Ok(python) => {
                install(&path::absolute("build/sdk")?)?;
                harness.env("PYTHONPATH", bindings::package_for_robots()?).arg("--python").arg(python);
            }
            Err(error) => eprintln!("MuJoCo could not be installed: {error}"),
        }
    }
    run(&mut harness)
}
