//! Makes the C# binding from an installed SDK, and runs its tests and examples on .NET and on Mono.

use std::env::consts::DLL_EXTENSION;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use crate::shell::{Result, find_files, output, run};
use crate::{bindings, tools};

const CONDA_DOTNET: &str = "8.0.408";

/// For the test command. `sdk` is of single precision.
pub fn check(sdk: &Path, scratch: &Path) -> Result {
    let Some(trial) = Trial::new(sdk, scratch)? else { return Ok(()) };
    let folder = trial.generate("f32", &[])?;
    if tools::optional(&["mcs"], "C# on Mono")?.is_some() {
        trial.on_mono(&folder, false)?;
    }
    if tools::optional(&["dotnet", "micromamba"], "C# on .NET")?.is_some() {
        trial.on_dotnet(&folder, false)?;
    }
    Ok(())
}

/// The same with nothing skipped, and then double precision and a library that is part of the program.
pub fn check_all(sdk: &Path) -> Result {
    let scratch = path::absolute("build/csharp")?;
    let trial = Trial::new(sdk, &scratch)?.ok_or("this needs Python")?;
    output(Command::new("mcs").arg("--version")).ok_or("install Debian's mono-mcs and mono-runtime")?;
    let folder = trial.generate("f32", &[])?;
    trial.on_mono(&folder, false)?;
    trial.on_dotnet(&folder, false)?;
    trial.on_dotnet(&trial.generate("f64", &["--precision=f64"])?, true)?;
    if cfg!(target_os = "linux") {
        trial.on_mono(&trial.generate("internal", &["--library=absent"])?, true)?;
    }
    println!("The C# checks passed.");
    Ok(())
}

struct Trial<'a> {
    sdk: &'a Path,
    scratch: &'a Path,
    python: PathBuf,
    library: PathBuf,
}

impl<'a> Trial<'a> {
    fn new(sdk: &'a Path, scratch: &'a Path) -> Result<Option<Self>> {
        let Some(python) = bindings::python()? else { return Ok(None) };
        let mut libraries = Vec::new();
        find_files(sdk, &[DLL_EXTENSION], &mut libraries)?;
        libraries.retain(|file| file.file_stem().is_some_and(|stem| stem == "libriposte"));
        let library = libraries.pop().ok_or("the SDK has no shared library for Linux or macOS")?;
        Ok(Some(Self { sdk, scratch, python, library }))
    }

    /// A new folder with the tests, the examples and the output of the SDK's script, which has to find the SDK unaided.
    fn generate(&self, name: &str, options: &[&str]) -> Result<PathBuf> {
        let folder = self.scratch.join(format!("csharp-{name}"));
        _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder)?;
        let mut sources = Vec::new();
        find_files(Path::new("bindings/examples"), &["cs"], &mut sources)?;
        find_files(Path::new("bindings/dotnet/tests"), &["cs", "csproj", "hpp"], &mut sources)?;
        for source in sources {
            fs::copy(&source, folder.join(source.file_name().ok_or("a file has no name")?))?;
        }
        let mut script = Command::new(&self.python);
        script.arg(self.sdk.join("share/riposte/csharp.py")).args(options).env_remove("RIPOSTE_SDK");
        let printed = script.output()?;
        if !printed.status.success() {
            return Err(format!("csharp.py failed: {}", String::from_utf8_lossy(&printed.stderr)).into());
        }
        fs::write(folder.join("Riposte.cs"), printed.stdout)?;
        Ok(folder)
    }

    fn run_in(&self, folder: &Path, command: &mut Command) -> Result {
        let libraries = self.library.with_file_name("");
        run(command
            .current_dir(folder)
            .env("LD_LIBRARY_PATH", &libraries)
            .env("DYLD_LIBRARY_PATH", &libraries))
    }

    /// Preloading the library stands in for linking it into the program, as iOS does.
    fn on_mono(&self, folder: &Path, is_internal: bool) -> Result {
        let (mut compiler, mut mono) = (Command::new("mcs"), Command::new("mono"));
        if is_internal {
            compiler.arg("-define:UNITY_IOS");
            mono.env("LD_PRELOAD", self.library.file_name().ok_or("the library has no name")?);
        }
        self.run_in(folder, compiler.args(["-unsafe", "-warnaserror", "Stack.cs", "Riposte.cs"]))?;
        self.run_in(folder, mono.arg("Stack.exe"))
    }

    /// In double precision the library does not fit, so this checks only what needs none, and that it is refused.
    fn on_dotnet(&self, folder: &Path, is_double: bool) -> Result {
        let (program, headers) = (find_dotnet()?, self.sdk.join("include/riposte"));
        let dotnet = || {
            let mut command = Command::new(&program);
            command.env("DOTNET_CLI_HOME", self.scratch).envs(QUIET_AND_OFFLINE);
            command
        };
        let build = "build --configuration Release --output out --verbosity quiet -clp:NoSummary --disable-build-servers";
        self.run_in(folder, dotnet().args(build.split(' ')))?;
        fs::write(folder.join("exports.txt"), self.exports()?)?;
        let mut tests = dotnet();
        tests.arg("out/Tests.dll").arg(&headers).arg("exports.txt");
        self.run_in(folder, tests.args(is_double.then_some("--other-precision")))?;

        let mut compiler = Command::new("c++");
        compiler.args(["-std=c++17", "-ffp-contract=off", "mirror.cpp", "-o", "mirror", "-I"]).arg(&headers);
        self.run_in(folder, compiler.args(is_double.then_some("-DRAPIER_F64")).arg(&self.library))?;
        self.run_in(folder, &mut Command::new(folder.join("mirror")))
    }

    fn exports(&self) -> Result<String> {
        let options = if cfg!(target_os = "macos") { ["-g", "-U"] } else { ["-D", "--defined-only"] };
        let listing = output(Command::new("nm").args(options).arg(&self.library))
            .ok_or("nm could not read the library")?;
        let symbols = listing.lines().filter_map(|line| line.split_whitespace().last());
        Ok(symbols.map(|name| name.trim_start_matches('_')).collect::<Vec<_>>().join("\n"))
    }
}

const QUIET_AND_OFFLINE: [(&str, &str); 7] = [
    ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
    ("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1"),
    ("DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK", "1"),
    ("DOTNET_GENERATE_ASPNET_CERTIFICATE", "0"),
    ("DOTNET_ADD_GLOBAL_TOOLS_TO_PATH", "0"),
    ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
    ("DOTNET_NOLOGO", "1"),
];

/// The system's, if it has an SDK of version 8 or later; else conda-forge's.
fn find_dotnet() -> Result<PathBuf> {
    let installed = output(Command::new("dotnet").arg("--list-sdks")).unwrap_or_default();
    if installed.lines().filter_map(|line| line.split('.').next()?.parse().ok()).any(|major: u32| major >= 8)
    {
        return Ok("dotnet".into());
    }
    let home = path::absolute(format!("build/tools/dotnet-{CONDA_DOTNET}"))?;
    let fetched = home.join("lib/dotnet/dotnet");
    if !fetched.exists() {
        output(Command::new("micromamba").arg("--version"))
            .ok_or("install the .NET SDK, version 8 or later, or micromamba to fetch it with")?;
        let mut create = Command::new("micromamba");
        create.args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]).arg(&home);
        run(create.arg(format!("dotnet-sdk={CONDA_DOTNET}")))?;
    }
    Ok(fetched)
}
