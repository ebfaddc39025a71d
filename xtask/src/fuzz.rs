//! Runs the targets in `fuzz/`, with a pinned cargo-fuzz that is installed into `build/tools`.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use crate::shell::{Result, cargo, find_files, run, target_dir};

const CARGO_FUZZ_VERSION: &str = "0.13.2";
/// Each with the most bytes in an input. The snapshot target comes last, since `calls` gives it seeds.
const TARGETS: [(&str, u32); 4] = [("calls", 1024), ("robots", 8192), ("shapes", 1024), ("snapshot", 12_000)];

pub fn fuzz(arguments: &[&str]) -> Result {
    let (names, seconds) = match arguments {
        [names @ .., "--seconds", seconds] => {
            (names, seconds.parse().map_err(|_| "--seconds takes a number")?)
        }
        names => (names, 60_u32),
    };
    if let Some(name) = names.iter().find(|name| TARGETS.iter().all(|target| target.0 != **name)) {
        return Err(format!("there is no target {name}: choose calls, robots, shapes or snapshot").into());
    }
    let program = install()?;
    let start = |target: &str| {
        let mut command = Command::new(&program);
        // Under `cfg(fuzzing)`, spade checks its own hull after each vertex, which makes meshing quadratic.
        command.args([
            "run",
            "--dev",
            "--sanitizer=none",
            "--no-trace-compares",
            "--no-cfg-fuzzing",
            target,
            "--",
        ]);
        // With so many edges, counting them would take more time than the engine. Quick inputs are tried more often.
        command.args(["-timeout=20", "-len_control=0", "-use_counters=0", "-entropic_scale_per_exec_time=1"]);
        command
    };
    for (target, length) in TARGETS.into_iter().filter(|target| names.is_empty() || names.contains(&target.0))
    {
        let seeds = Path::new("fuzz/corpus/snapshot");
        if target == "snapshot" && !seeds.exists() {
            copy_released_snapshots(seeds)?;
            let mut calls = start("calls");
            run(calls
                .args(["-runs=2000", "-max_len=512"])
                .env("RIPOSTE_FUZZ_SEEDS", path::absolute(seeds)?))?;
        }
        if target == "robots" {
            copy_robot_seeds(Path::new("fuzz/corpus/robots"))?;
        }
        run(start(target)
            .arg(format!("-max_len={length}"))
            .arg(format!("-max_total_time={}", seconds.max(1))))?;
    }
    Ok(())
}

/// In the root workspace's folder and with its profile, so that the dependencies are not checked again.
pub fn lint() -> Result {
    let mut clippy = cargo("clippy --manifest-path fuzz/Cargo.toml --no-default-features");
    clippy.args(["--config", "profile.dev.debug='line-tables-only'", "--target-dir"]).arg(target_dir()?);
    run(clippy.args(["--", "-D", "warnings"]))
}

fn install() -> Result<PathBuf> {
    let home = path::absolute(format!("build/tools/cargo-fuzz-{CARGO_FUZZ_VERSION}"))?;
    let program = home.join(format!("bin/cargo-fuzz{EXE_SUFFIX}"));
    if !program.exists() {
        run(cargo(&format!("install cargo-fuzz@{CARGO_FUZZ_VERSION} --locked --debug --root")).arg(&home))?;
    }
    Ok(program)
}

fn copy_robot_seeds(folder: &Path) -> Result {
    fs::create_dir_all(folder)?;
    for entry in fs::read_dir("fuzz/seeds/robots")? {
        let entry = entry?;
        fs::copy(entry.path(), folder.join(entry.file_name()))?;
    }
    Ok(())
}

fn copy_released_snapshots(folder: &Path) -> Result {
    let mut files = Vec::new();
    find_files(Path::new("c_tests/snapshots"), &["bin"], &mut files)?;
    fs::create_dir_all(folder)?;
    for file in files.iter().filter(|file| file.to_string_lossy().contains("f32")) {
        fs::copy(file, folder.join(file.file_name().ok_or("a file has a name")?))?;
    }
    Ok(())
}
