//! The checks of memory and threads that take too long for the test command. They need Linux on x86-64, and rustup's
//! nightly compiler.

use std::path::Path;
use std::process::Command;

use crate::cmake::{Build, Flavour, c_compiler};
use crate::headers::DIMENSIONS;
use crate::shell::{Result, output, run, target_dir};

const TARGET: &str = "x86_64-unknown-linux-gnu";
/// The C tests that use threads.
const THREADED_TESTS: [&str; 5] = ["races", "threads", "job_systems", "many_worlds", "determinism"];
/// The C tests that take every kernel through its lanes.
const KERNEL_TESTS: &str = "determinism|random_scenes|crowds|queries|query_terrain|joint_|mass_ratios|soft_";

pub fn check(names: &[&str]) -> Result {
    let all = [("address", address as fn() -> Result), ("thread", thread), ("miri", miri)];
    if let Some(name) = names.iter().find(|name| all.iter().all(|check| check.0 != **name)) {
        return Err(format!("there is no check {name}: choose address, thread or miri").into());
    }
    all.iter().filter(|check| names.is_empty() || names.contains(&check.0)).try_for_each(|check| check.1())
}

fn nightly_cargo(arguments: &str) -> Result<Command> {
    let mut install = Command::new("rustup");
    run(install.args(["--quiet", "component", "add", "--toolchain", "nightly", "miri", "rust-src"]))?;
    let mut command = Command::new("rustup");
    command.args(["run", "nightly", "cargo"]).args(arguments.split_whitespace()).env_remove("RUSTC");
    command.env("CARGO_TARGET_DIR", target_dir()?.join("nightly"));
    Ok(command)
}

/// The single-precision library, with AVX2 where there is that, and then with SSE2.
fn address() -> Result {
    Build::configure(Flavour::SANITIZED_SINGLE)?.test(Some(&KERNEL_TESTS))?;
    Build::configure(Flavour { has_four_lanes: true, ..Flavour::SANITIZED_SINGLE })?.test(Some(&KERNEL_TESTS))
}

/// The standard library is instrumented too, or its locks would look like races.
fn thread() -> Result {
    let mut build =
        nightly_cargo("rustc -Zbuild-std --package riposte --profile checked --crate-type cdylib")?;
    run(build.args(["--target", TARGET]).env("RUSTFLAGS", "-Zsanitizer=thread"))?;
    let folder = target_dir()?.join("nightly").join(TARGET).join("checked");
    let libraries =
        output(Command::new("rustup").args(["run", "nightly", "rustc", "--print", "target-libdir"]));
    let runtime =
        Path::new(libraries.ok_or("there is no nightly compiler")?.trim()).join("librustc-nightly_rt.tsan.a");
    for (test, dimension) in
        THREADED_TESTS.into_iter().flat_map(|test| DIMENSIONS.map(|dimension| (test, dimension)))
    {
        let (object, program) = (folder.join("test.o"), folder.join(format!("{test}_{dimension}d")));
        let mut compile = c_compiler()?.to_command();
        compile.args(["-std=c11", "-O1", "-g", "-ffp-contract=off", "-fsanitize=thread", "-Iinclude", "-c"]);
        run(compile
            .arg(format!("-DRAPIER_DIM{dimension}"))
            .arg(format!("c_tests/{test}.c"))
            .arg("-o")
            .arg(&object))?;
        let mut link = c_compiler()?.to_command();
        link.arg(&object).arg("-Wl,--whole-archive").arg(&runtime).arg("-Wl,--no-whole-archive");
        run(link.arg(folder.join("libriposte.so")).args(["-rdynamic", "-lm", "-o"]).arg(&program))?;
        run(Command::new(program).env("TSAN_OPTIONS", "halt_on_error=1 die_after_fork=0"))?;
    }
    Ok(())
}

/// Miri checks the rules of borrowing, and tries orders of memory that this processor never shows.
fn miri() -> Result {
    for selection in
        ["-p riposte2d --lib -- capi::base tasks aligned", "-p riposte2d -p riposte3d --test * -- aliasing"]
    {
        let flags = "-Zmiri-disable-isolation -Zmiri-deterministic-floats";
        run(nightly_cargo(&format!("miri test --features libm/force-soft-floats {selection}"))?
            .envs([("MIRIFLAGS", flags), ("RUST_BACKTRACE", "0")]))?;
    }
    Ok(())
}
