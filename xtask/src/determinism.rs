//! Runs the scenes of `c_tests/determinism.c` on builds that the C suite does not use.

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::cmake::c_compiler;
use crate::headers::DIMENSIONS;
use crate::shell::{Result, output, run, target_dir};
use crate::toolchains::Rust;

const ARM: &str = "aarch64-unknown-linux-gnu";
const ARM_COMPILER: &str = "aarch64-linux-gnu-gcc";
const EMULATOR: &str = "qemu-aarch64";

/// `library` is shared, of single precision, and lies beside a link with its SONAME.
pub fn check_library(library: &Path) -> Result {
    if OS != "linux" {
        println!("The hashes of an unoptimised build are checked only on Linux.");
        return Ok(());
    }
    for dimension in DIMENSIONS {
        let program = link(c_compiler()?.to_command(), library, dimension, "f32")?;
        run(Command::new(program).env("LD_LIBRARY_PATH", library.with_file_name("")))?;
    }
    Ok(())
}

/// Cross-compiles the release library in each of `precisions`, and runs it under emulation.
pub fn check_aarch64(precisions: &[&str]) -> Result {
    if (OS, ARCH) != ("linux", "x86_64") {
        return Err("this command is for Linux on x86-64; on Arm, the test command checks the hashes".into());
    }
    if [ARM_COMPILER, EMULATOR].iter().any(|tool| output(Command::new(tool).arg("--version")).is_none()) {
        return Err("install Debian's gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user".into());
    }
    let (rust, folder) = (Rust::for_target(ARM)?, target_dir()?.join("aarch64"));
    for precision in precisions {
        let mut build = rust.cargo("build --release --package riposte --no-default-features");
        build.args(["--features", precision, "--target-dir"]).arg(&folder);
        run(build.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", ARM_COMPILER))?;
        let library = folder.join(ARM).join("release/libriposte.so");
        for dimension in DIMENSIONS {
            let program = link(Command::new(ARM_COMPILER), &library, dimension, precision)?;
            run(Command::new(EMULATOR).args(["-L", "/usr/aarch64-linux-gnu"]).arg(program))?;
        }
    }
    println!("The hashes are the same on aarch64.");
    Ok(())
}

fn link(mut compiler: Command, library: &Path, dimension: u32, precision: &str) -> Result<PathBuf> {
    let program = library.with_file_name(format!("determinism_{dimension}d"));
    compiler.args(["-std=c11", "-O1", "-ffp-contract=off", "-Iinclude", "c_tests/determinism.c"]);
    compiler.args([format!("-DRAPIER_DIM{dimension}"), format!("-DRAPIER_{}", precision.to_uppercase())]);
    run(compiler.arg(library).args(["-lm", "-o"]).arg(&program))?;
    Ok(program)
}

/// The last bits of the system's transcendental functions differ by platform, and a dependency may call them.
pub fn check_no_system_math(library: &Path) -> Result {
    const INEXACT: &str = "sin cos tan sincos asin acos atan atan2 sinh cosh tanh exp exp2 expm1 log log2 log10 log1p pow cbrt hypot";
    if OS != "linux" {
        return Ok(());
    }
    let listing =
        output(Command::new("nm").args(["-D", "-u"]).arg(library)).ok_or("nm could not read the library")?;
    let is_inexact = |name: &&str| INEXACT.split(' ').any(|known| known == name.trim_end_matches('f'));
    match listing.split([' ', '@', '\n']).find(is_inexact) {
        Some(name) => Err(format!("{} calls the system's {name}", library.display()).into()),
        None => Ok(()),
    }
}
