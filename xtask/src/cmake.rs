//! Drives CMake. Our own project has a folder of `build/` for each cargo profile.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};

use crate::shell::{Result, output, run, target_dir};
use crate::tools::{CMAKE, NINJA};

const SANITIZERS: &str = "-fsanitize=address,undefined -fno-sanitize-recover=all";

/// A way to build the library. Libraries of both precisions have one name, so no profile serves both.
#[derive(Clone, Copy)]
pub struct Flavour {
    pub profile: &'static str,
    /// The cargo feature.
    pub precision: &'static str,
    /// Whether the engine and the programs are built for the sanitizers.
    pub is_sanitized: bool,
    /// Whether the tests run on four lanes where there could be eight.
    pub has_four_lanes: bool,
    /// The library's one dimension, if it does not have both.
    pub only_dimension: Option<u32>,
}

impl Flavour {
    pub const DEV: Self = Self {
        profile: "dev",
        precision: "f32",
        is_sanitized: false,
        has_four_lanes: false,
        only_dimension: None,
    };
    pub const RELEASE: Self = Self { profile: "release", ..Self::DEV };
    pub const DOUBLE: Self =
        Self { profile: "checked", precision: "f64", is_sanitized: cfg!(target_os = "linux"), ..Self::DEV };

    pub const SANITIZED_SINGLE: Self = Self { profile: "sanitized", is_sanitized: true, ..Self::DEV };

    pub fn quick(dimension: u32) -> Self {
        Self { profile: "quick", only_dimension: Some(dimension), ..Self::DEV }
    }

    /// What cargo and the tests need in their environment.
    pub fn environment(self) -> Result<Vec<(OsString, OsString)>> {
        let wrapper = ("RUSTC_WORKSPACE_WRAPPER".into(), path::absolute("xtask/sanitize.sh")?.into());
        let smaller_crowds = ("RIPOSTE_CROWD_PERCENT".into(), "20".into());
        let mut variables = if self.is_sanitized { vec![wrapper, smaller_crowds] } else { Vec::new() };
        variables.extend(self.has_four_lanes.then(|| ("RIPOSTE_SIMD_LANES".into(), "4".into())));
        Ok(variables)
    }

    pub fn shared_library(self) -> Result<PathBuf> {
        Ok(self.shared_library_in(&target_dir()?))
    }

    pub fn shared_library_in(self, target_dir: &Path) -> PathBuf {
        let folder = if self.profile == "dev" { "debug" } else { self.profile };
        target_dir.join(folder).join(format!("{DLL_PREFIX}riposte{DLL_SUFFIX}"))
    }
}

fn compiler(is_cpp: bool) -> Result<cc::Tool> {
    let (triple, mut build) = (env!("HOST_TRIPLE"), cc::Build::new());
    Ok(build.cpp(is_cpp).target(triple).host(triple).opt_level(0).cargo_metadata(false).try_get_compiler()?)
}

pub fn c_compiler() -> Result<cc::Tool> {
    compiler(false)
}

pub fn cpp_compiler() -> Result<cc::Tool> {
    compiler(true)
}

pub struct Build {
    cmake: PathBuf,
    pub folder: PathBuf,
    /// What CMake needs in its environment to use the compiler; only MSVC has any.
    compiler: cc::Tool,
    pub flavour: Flavour,
    pub environment: Vec<(OsString, OsString)>,
}

impl Build {
    pub fn in_folder(folder: PathBuf, flavour: Flavour) -> Result<Self> {
        Ok(Self {
            cmake: CMAKE.locate()?,
            folder,
            compiler: c_compiler()?,
            flavour,
            environment: flavour.environment()?,
        })
    }

    /// The command that sets this folder up to build the project in `source`.
    pub fn generator(&self, source: &Path) -> Result<Command> {
        let mut command = self.command(&self.cmake);
        command.arg("-S").arg(source).arg("-B").arg(&self.folder).stdout(Stdio::null());
        if !self.folder.join("CMakeCache.txt").exists() {
            command.arg(format!("-DCMAKE_C_COMPILER={}", self.compiler.path().display()));
            command.args(["-G", "Ninja"]).arg(format!("-DCMAKE_MAKE_PROGRAM={}", NINJA.locate()?.display()));
        }
        if self.flavour.is_sanitized {
            command.args(["C", "CXX"].map(|language| format!("-DCMAKE_{language}_FLAGS={SANITIZERS}")));
        }
        Ok(command)
    }

    pub fn configure(flavour @ Flavour { profile, precision, .. }: Flavour) -> Result<Self> {
        let build = Self::in_folder(Path::new("build").join(profile), flavour)?;
        let dimension = flavour.only_dimension.map(|only| format!("-DRIPOSTE_ONLY_DIMENSION={only}"));
        run(build.generator(Path::new("."))?.args(dimension).args([
            format!("-DCMAKE_BUILD_TYPE={}", if profile == "release" { "Release" } else { "Debug" }),
            format!("-DRIPOSTE_CARGO_PROFILE={profile}"),
            format!("-DRIPOSTE_CARGO_TARGET_DIR={}", target_dir()?.display()),
            format!("-DRIPOSTE_F64={}", precision == "f64"),
        ]))?;
        Ok(build)
    }

    fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.envs(self.compiler.get_envs()).envs(self.environment.iter().cloned());
        command
    }

    fn build(&self, targets: &[&str]) -> Result {
        run(self.command(&self.cmake).arg("--build").arg(&self.folder).arg("--target").args(targets))
    }

    pub fn install(&self, prefix: &Path) -> Result {
        self.build(&["riposte_archive"])?;
        let mut command = self.command(&self.cmake);
        run(command.arg("--install").arg(&self.folder).arg("--prefix").arg(prefix).stdout(Stdio::null()))
    }

    /// Has CPack make its archive, unpacks that in `folder`, and returns the SDK's place.
    pub fn unpacked_archive(&self, folder: &Path) -> Result<PathBuf> {
        let mut cpack = self.command(&self.cmake.with_file_name("cpack"));
        run(cpack.current_dir(&self.folder).args(["-G", "TGZ", "-B"]).arg(folder).stdout(Stdio::null()))?;
        let mut entries = fs::read_dir(folder)?.filter_map(|entry| Some(entry.ok()?.path()));
        let archive =
            entries.find(|path| path.extension() == Some("gz".as_ref())).ok_or("CPack made no archive")?;
        run(self.command(&self.cmake).current_dir(folder).args(["-E", "tar", "xf"]).arg(&archive))?;
        Ok(archive.with_extension("").with_extension(""))
    }

    /// Builds one program and returns its path.
    pub fn program(&self, target: &str) -> Result<PathBuf> {
        self.build(&[target])?;
        Ok(self.folder.join("bin").join(format!("{target}{EXE_SUFFIX}")))
    }

    /// Builds and runs the tests whose names match, or all of them. Each has its target's name.
    pub fn test(&self, pattern: Option<&&str>) -> Result {
        let ctest = || {
            let mut command = self.command(&self.cmake.with_file_name("ctest"));
            command.arg("--test-dir").arg(&self.folder);
            command.args(pattern.iter().flat_map(|pattern| ["--tests-regex", pattern]));
            if let Some(dimension) = self.flavour.only_dimension {
                command.args(["--exclude-regex", if dimension == 2 { "_3d" } else { "_2d" }]);
                command.args(["--label-exclude", "both_dimensions"]);
            }
            command
        };
        if let Some(pattern) = pattern {
            let listing = output(ctest().arg("--show-only")).ok_or("ctest could not list the tests")?;
            let tests =
                listing.lines().filter(|line| line.trim_start().starts_with("Test ") && line.contains('#'));
            let names: Vec<_> = tests.filter_map(|line| line.split_whitespace().nth(2)).collect();
            if names.is_empty() {
                return Err(format!("no C test or example has `{pattern}` in its name").into());
            }
            self.build(&names)?;
        } else {
            self.build(&["all"])?;
        }
        let jobs = std::thread::available_parallelism()?.to_string();
        run(ctest().args([
            "--output-on-failure",
            "--no-tests=error",
            "--timeout",
            "600",
            "--parallel",
            &jobs,
        ]))
    }
}
