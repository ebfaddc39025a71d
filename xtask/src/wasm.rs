//! Builds our CMake project with Emscripten, as a user would, and runs its tests under Node.

use std::ffi::OsString;
use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::{env, thread};

use crate::shell::{Result, output, run, target_dir};
use crate::toolchains::Rust;
use crate::tools::{CMAKE, NINJA};

const TARGET: &str = "wasm32-unknown-emscripten";
/// Its LLVM is as new as that of the Rust that is fetched.
const EMSCRIPTEN: &str = "4.0.9";
/// Linking is slow, so these stand for the suite: what depends on the width of a pointer, on how structs and
/// callbacks are passed, on the stack and on the clock.
const SELECTION: &str = "web_.*|determinism|build_info|arguments|errors|handles|buffers|limits|memory|nesting|counters|\
    threads|hooks|queries|rollback|snapshot_files|snapshot_damage|shape_files|fuzz_findings|robot_files|lambdas";
/// These start threads or processes of their own, or only repeat another test.
const LEFT_OUT: &str =
    "_(access|commands|job_systems?|many_worlds|races|ray_batches|selector_calls)_[23]d$|_narrow$";

pub fn check(is_double: bool, pattern: Option<&str>) -> Result {
    let (rust, search_path, cmake) = (Rust::for_target(TARGET)?, path_with_emscripten()?, CMAKE.locate()?);
    let name = if is_double { "wasm-f64" } else { "wasm" };
    let folder = Path::new("build").join(name);
    let command = |program: &Path| {
        let mut command = Command::new(program);
        command.env("PATH", &search_path).envs(rust.environment());
        command
    };

    let mut configure = command(Path::new("emcmake"));
    configure.arg(&cmake).args(["-S", ".", "-G", "Ninja", "-B"]).arg(&folder).args(rust.cmake_options());
    // From -O2 on, Emscripten optimises the whole library again for each program.
    configure.args(["-DCMAKE_C_FLAGS=-O1", "-DCMAKE_CXX_FLAGS=-O1"]).args([
        format!("-DCMAKE_MAKE_PROGRAM={}", NINJA.locate()?.display()),
        format!("-DRIPOSTE_CARGO_TARGET_DIR={}", target_dir()?.join(name).display()),
        format!("-DRIPOSTE_F64={is_double}"),
    ]);
    run(configure.stdout(Stdio::null()))?;

    let pattern = pattern.map_or(format!("^test_({SELECTION})_[23]d$"), str::to_owned);
    let ctest = || {
        let mut ctest = command(&cmake.with_file_name("ctest"));
        ctest.arg("--test-dir").arg(&folder).args(["--tests-regex", &pattern, "--exclude-regex", LEFT_OUT]);
        ctest
    };
    let listing = output(ctest().arg("--show-only")).ok_or("ctest could not list the tests")?;
    let tests = listing.lines().filter(|line| line.trim_start().starts_with("Test ") && line.contains('#'));
    let names: Vec<_> = tests.filter_map(|line| line.split_whitespace().last()).collect();
    if names.is_empty() {
        return Err(
            format!("no C test or example that runs without threads has `{pattern}` in its name").into()
        );
    }
    run(command(&cmake).arg("--build").arg(&folder).arg("--target").args(names))?;
    let jobs = thread::available_parallelism()?.to_string();
    run(ctest().args(["--output-on-failure", "--timeout", "600", "--parallel", &jobs]))
}

/// The present `PATH` if Emscripten is on it. Otherwise conda-forge's comes first, which brings Node and Python.
fn path_with_emscripten() -> Result<OsString> {
    let usual = env::var_os("PATH").unwrap_or_default();
    if output(Command::new("emcc").arg("--version")).is_some() {
        return Ok(usual);
    }
    let home = path::absolute(format!("build/tools/emscripten-{EMSCRIPTEN}"))?;
    if !home.join("bin/emcc").exists() {
        if output(Command::new("micromamba").arg("--version")).is_none() {
            return Err(format!(
                "put Emscripten {EMSCRIPTEN} or later on the PATH, or micromamba to fetch it"
            )
            .into());
        }
        let mut create = Command::new("micromamba");
        create.args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]).arg(&home);
        run(create.arg(format!("emscripten={EMSCRIPTEN}")))?;
    }
    Ok(env::join_paths([home.join("bin")].into_iter().chain(env::split_paths(&usual)))?)
}
