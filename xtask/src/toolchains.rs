//! Finds a Rust compiler for another platform, or fetches one into `build/tools`.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::shell::{Result, output, run};

/// A version for which conda-forge has the standard libraries of the platforms that we build for.
const CONDA_RUST: &str = "1.93.1";
/// conda-forge has no standard library for this one, so cargo builds it from source.
pub const MINGW: &str = "x86_64-pc-windows-gnu";

pub struct Rust {
    pub target: &'static str,
    pub rustc: PathBuf,
    pub cargo: PathBuf,
    builds_std: bool,
}

impl Rust {
    /// The usual compiler if it has the target's standard library; else conda-forge's, or what rustup can add.
    pub fn for_target(target: &'static str) -> Result<Self> {
        let program = |variable, name: &str| PathBuf::from(env::var_os(variable).unwrap_or(name.into()));
        let (rustc, cargo) = (program("RUSTC", "rustc"), program("CARGO", "cargo"));
        let usual = Self { target, rustc, cargo, builds_std: false };
        if usual.is_ready() {
            return Ok(usual);
        }
        let home = path::absolute(format!("build/tools/rust-{CONDA_RUST}"))?;
        let (rustc, cargo) = (home.join("bin/rustc"), home.join("bin/cargo"));
        let fetched = Self { target, rustc, cargo, builds_std: target == MINGW };
        if !fetched.is_ready() {
            if output(Command::new("micromamba").arg("--version")).is_none() {
                run(Command::new("rustup").args(["target", "add", target]))?;
                return Ok(usual);
            }
            fetched.fetch(&home)?;
        }
        Ok(fetched)
    }

    fn is_ready(&self) -> bool {
        let (question, below) =
            if self.builds_std { ("sysroot", "lib/rustlib/src") } else { ("target-libdir", "") };
        let folder = output(Command::new(&self.rustc).args(["--print", question, "--target", self.target]));
        folder.is_some_and(|folder| fs::exists(Path::new(folder.trim()).join(below)).unwrap_or(false))
    }

    fn fetch(&self, home: &Path) -> Result {
        let library = if self.builds_std { "rust-src".into() } else { format!("rust-std-{}", self.target) };
        let packages = ["rust".into(), format!("rust-std-{}", env!("HOST_TRIPLE")), library];
        let mut micromamba = Command::new("micromamba");
        micromamba.arg(if home.join("conda-meta").exists() { "install" } else { "create" });
        micromamba.args(["--yes", "--quiet", "--no-deps", "--channel", "conda-forge", "--prefix"]).arg(home);
        run(micromamba.args(packages.map(|package: String| format!("{package}={CONDA_RUST}"))))
    }

    fn flags(&self) -> Vec<&'static str> {
        ["--ignore-rust-version"].into_iter().chain(self.builds_std.then_some("-Zbuild-std")).collect()
    }

    /// What cargo needs in its environment, also when CMake runs it.
    pub fn environment(&self) -> Vec<(std::ffi::OsString, std::ffi::OsString)> {
        let mut variables = vec![("RUSTC".into(), self.rustc.clone().into())];
        variables.extend(self.builds_std.then(|| ("RUSTC_BOOTSTRAP".into(), "1".into())));
        variables
    }

    /// A cargo command, such as `build --release`, for the target.
    pub fn cargo(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.cargo);
        command.args(arguments.split_whitespace()).args(["--target", self.target]).args(self.flags());
        command.envs(self.environment());
        command
    }

    /// What makes our CMake project use this compiler. The project derives the target itself.
    pub fn cmake_options(&self) -> [String; 3] {
        // CMake would take a bare name for a file in the present folder, so it is left to search.
        let program = |option, path: &Path| match path.is_absolute() {
            true => format!("-D{option}={}", path.display()),
            false => format!("-U{option}"),
        };
        [
            program("RIPOSTE_CARGO", &self.cargo),
            program("RIPOSTE_RUSTC", &self.rustc),
            format!("-DRIPOSTE_CARGO_FLAGS={}", self.flags().join(" ")),
        ]
    }
}
