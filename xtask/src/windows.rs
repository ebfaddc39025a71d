//! Builds for Windows with MinGW, and runs the C suite and an outside project under Wine.

use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};

use crate::cmake::{Build, Flavour};
use crate::shell::{Result, output, run, target_dir};
use crate::toolchains::{MINGW, Rust};

const C_COMPILER: &str = "x86_64-w64-mingw32-gcc-posix";
pub const CPP_COMPILER: &str = "x86_64-w64-mingw32-g++-posix";

/// With a `name`, only the tests whose names contain it.
pub fn check(name: Option<&&str>) -> Result {
    let is_missing = |tool: &&str| output(Command::new(tool).arg("--version")).is_none();
    if [C_COMPILER, CPP_COMPILER, "wine", "wineserver"].iter().any(is_missing) {
        return Err(
            "this command is for Linux, with Debian's g++-mingw-w64-x86-64-posix, wine and wine64".into()
        );
    }
    let (rust, folder) = (Rust::for_target(MINGW)?, path::absolute("build/windows")?);
    let wine = Wine::start(&folder.join("wine"))?;
    let configure = |part: &str, source: &str, options: &[String]| -> Result<Build> {
        let mut build = Build::in_folder(folder.join(part), Flavour::RELEASE)?;
        build.environment.extend(rust.environment().into_iter().chain(wine.environment()));
        run(build.generator(Path::new(source))?.args(options).args([
            "-DCMAKE_SYSTEM_NAME=Windows",
            "-DCMAKE_SYSTEM_PROCESSOR=x86_64",
            &format!("-DCMAKE_C_COMPILER={C_COMPILER}"),
            "-DCMAKE_C_FLAGS=-O1",
            "-DCMAKE_CROSSCOMPILING_EMULATOR=wine",
        ]))?;
        Ok(build)
    };

    let mut options = rust.cmake_options().to_vec();
    options.push(format!("-DCMAKE_CXX_COMPILER={CPP_COMPILER}"));
    options.push(format!("-DRIPOSTE_CARGO_TARGET_DIR={}", target_dir()?.join("windows").display()));
    let library = configure("library", ".", &options)?;
    if name.is_none() {
        let sdk = folder.join("sdk");
        _ = fs::remove_dir_all(&sdk);
        library.install(&sdk)?;
        let options = [format!("-DCMAKE_PREFIX_PATH={}", sdk.display())];
        let consumer = configure("consumer", "c_tests/consumer", &options)?;
        consumer.test(None)?;
    }
    library.test(name)
}

/// A Wine with a folder, and so a server, of its own. The server is stopped when this is dropped.
struct Wine {
    folder: PathBuf,
}

impl Wine {
    fn start(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder)?;
        let wine = Self { folder: folder.into() };
        // Wine's services inherit the output of the program that starts them, and ctest would wait for that to close.
        run(wine.quiet("wineserver").arg("--persistent=600"))?;
        run(wine.quiet("wine").arg("wineboot"))?;
        let supplement = folder.join("drive_c/windows/system32/bcryptprimitives.dll");
        if !supplement.exists() {
            run(Command::new(C_COMPILER).args(["-shared", "xtask/process_prng.c", "-o"]).arg(supplement))?;
        }
        Ok(wine)
    }

    fn environment(&self) -> [(OsString, OsString); 3] {
        [
            ("WINEPREFIX".into(), self.folder.clone().into()),
            ("WINEDEBUG".into(), "-all,err+module".into()),
            // No offer to install .NET or a browser, no entries in the user's menus, and no debugger after a crash.
            ("WINEDLLOVERRIDES".into(), "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=".into()),
        ]
    }

    fn quiet(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.envs(self.environment()).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        _ = self.quiet("wineserver").arg("--kill").status();
    }
}
