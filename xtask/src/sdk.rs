//! Uses the library as outside projects would: `c_tests/consumer`, built in each way in a temporary folder.

use std::env::consts::DLL_EXTENSION;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::{env, fs};

use crate::cmake::{Build, Flavour, c_compiler};
use crate::headers::check_exports;
use crate::shell::{Result, find_files, output, run, target_dir};
use crate::{bindings, csharp, determinism, tools};

const CONSUMER: &str = "c_tests/consumer";

/// The folder stays after a failure, to be looked at. A sanitized library is tried only as an installed package.
pub fn check(library: &Build) -> Result {
    let folder = env::temp_dir().join(format!("riposte-sdk-{}-{}", library.flavour.profile, process::id()));
    _ = fs::remove_dir_all(&folder);
    fs::create_dir(&folder)?;
    let (first_home, sdk) = (folder.join("installed"), folder.join("moved elsewhere"));
    library.install(&first_home)?;
    fs::rename(first_home, &sdk)?;
    check_files(&sdk)?;
    let neighbour = neighbour(&folder)?;
    consume(library, &folder.join("found"), &[define("CMAKE_PREFIX_PATH", &sdk), neighbour.clone()])?;
    check_as_rapier(library, &sdk, &folder)?;
    if !library.flavour.is_sanitized {
        let unpacked = library.unpacked_archive(&folder.join("archive"))?;
        consume(library, &folder.join("unpacked"), &[define("CMAKE_PREFIX_PATH", &unpacked)])?;
        check_pkg_config(&unpacked, &folder)?;
        // This shares our build of the engine.
        let source =
            [define("SOURCE_FOLDER", env::current_dir()?), define("RIPOSTE_CARGO_TARGET_DIR", target_dir()?)];
        consume(library, &folder.join("included"), &source)?;
        check_fetch_content(library, &folder)?;
        bindings::check(&sdk, &folder)?;
        csharp::check(&sdk, &folder)?;
    }
    Ok(fs::remove_dir_all(folder)?)
}

fn define(name: &str, value: impl AsRef<Path>) -> String {
    format!("-D{name}={}", value.as_ref().display())
}

fn consume(library: &Build, folder: &Path, options: &[String]) -> Result {
    let consumer = Build::in_folder(folder.into(), library.flavour)?;
    run(consumer.generator(Path::new(CONSUMER))?.args(options))?;
    consumer.test(None)
}

/// A project that knows only Rapier's names gets the dimension, the kind of library and the precision that it asks for.
fn check_as_rapier(library: &Build, sdk: &Path, folder: &Path) -> Result {
    let project = Path::new(CONSUMER).join("rapier");
    let configure = |name: &str, options: &str| -> Result<(Build, Command)> {
        let consumer = Build::in_folder(folder.join(name), library.flavour)?;
        let mut command = consumer.generator(&project)?;
        command.args(options.split(' ').map(|option| format!("-D{option}")));
        Ok((consumer, command))
    };
    let (ours, other) = if library.flavour.precision == "f64" { (64, 32) } else { (32, 64) };
    let found = [define("CMAKE_PREFIX_PATH", sdk)];
    // This shares our build of the engine.
    let included =
        [define("SOURCE_FOLDER", env::current_dir()?), define("RAPIER_CARGO_TARGET_DIR", target_dir()?)];
    let flat = format!("RAPIER_DIMENSION=2 EXPECTED_DIMENSION=2 RAPIER_PRECISION={ours}");
    let mut cases =
        vec![("rapier", "EXPECTED_DIMENSION=3 EXPECTED_TYPE=SHARED_LIBRARY".to_owned(), &found[..])];
    if !library.flavour.is_sanitized {
        cases.push(("rapier", format!("{flat} RAPIER_SHARED=OFF EXPECTED_TYPE=STATIC_LIBRARY"), &found));
        cases.push(("rapier included", format!("{flat} EXPECTED_TYPE=SHARED_LIBRARY"), &included));
    }
    for (name, options, source) in cases {
        let (consumer, mut command) = configure(name, &options)?;
        run(command.args(source))?;
        consumer.test(None)?;
    }
    let refusal = configure("rapier", &format!("RAPIER_PRECISION={other}"))?.1.output()?;
    let reason = format!("RAPIER_PRECISION={ours}");
    if refusal.status.success() || !String::from_utf8_lossy(&refusal.stderr).contains(&reason) {
        return Err("find_package(Rapier) does not refuse an SDK of the other precision, and say why".into());
    }
    Ok(())
}

/// Builds another Rust static library, where ours can be linked beside one, and gives the option that names it.
fn neighbour(folder: &Path) -> Result<String> {
    if !cfg!(target_os = "linux") {
        return Ok(define("NEIGHBOUR", ""));
    }
    let archive = folder.join("libneighbour.a");
    run(Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args(["--edition=2024", "--crate-type=staticlib", "-Clto", "-Copt-level=1", "-o"])
        .args([&archive, &Path::new(CONSUMER).join("neighbour.rs")]))?;
    Ok(define("NEIGHBOUR", archive))
}

fn only_file(sdk: &Path, extension: &str) -> Result<PathBuf> {
    let mut files = Vec::new();
    find_files(sdk, &[extension], &mut files)?;
    files.retain(|file| file.file_name().is_some_and(|name| name.to_string_lossy().contains("riposte")));
    files.retain(|file| file.file_stem().is_some_and(|stem| !stem.to_string_lossy().contains('.')));
    match &files[..] {
        [file] => Ok(file.clone()),
        _ => Err(format!("expected one .{extension} file, found {files:?}").into()),
    }
}

fn check_files(sdk: &Path) -> Result {
    let shared = only_file(sdk, DLL_EXTENSION)?;
    check_exports(&shared)?;
    // CMake seals only ELF archives.
    if cfg!(target_os = "linux") {
        check_exports(&only_file(sdk, "a")?)?;
        let dynamic = output(Command::new("readelf").arg("-d").arg(&shared))
            .ok_or("readelf could not read the library")?;
        if !dynamic.contains("[libriposte.so.0]") {
            return Err("the shared library lacks its SONAME".into());
        }
    }
    let (repository, mut scripts) = (env::current_dir()?.display().to_string(), Vec::new());
    find_files(sdk, &["cmake", "pc"], &mut scripts)?;
    for script in scripts {
        if fs::read_to_string(&script)?.contains(&repository) {
            return Err(format!("{} refers to the repository", script.display()).into());
        }
    }
    Ok(())
}

fn check_pkg_config(sdk: &Path, folder: &Path) -> Result {
    if cfg!(windows) {
        return Ok(());
    }
    let Some(program) = tools::optional(&["pkg-config"], "the pkg-config file")? else { return Ok(()) };
    let (archive, game) = (only_file(sdk, "a")?, folder.join("game"));
    let libraries = archive.with_file_name("");
    for is_static in [false, true] {
        let mut query = Command::new(program);
        query.env("PKG_CONFIG_PATH", libraries.join("pkgconfig")).args(["--cflags", "--libs", "riposte"]);
        let flags =
            output(query.args(is_static.then_some("--static"))).ok_or("pkg-config does not find riposte")?;
        let flags = flags.split_whitespace().map(|flag| match flag {
            "-lriposte" if is_static => archive.as_os_str(),
            _ => OsStr::new(flag),
        });
        let mut compiler = c_compiler()?.to_command();
        compiler.arg(Path::new(CONSUMER).join("game.c")).args(flags);
        run(compiler.arg(format!("-Wl,-rpath,{}", libraries.display())).arg("-o").arg(&game))?;
        run(&mut Command::new(&game))?;
    }
    Ok(())
}

/// From a new repository, which has the uncommitted changes too. The engine is built afresh and without optimising,
/// so this is also where such a build is held to the pinned hashes.
fn check_fetch_content(library: &Build, folder: &Path) -> Result {
    let Some(git) = tools::optional(&["git"], "FetchContent and the hashes of an unoptimised build")? else {
        return Ok(());
    };
    let repository = folder.join("riposte.git");
    let git = |arguments: &str| {
        let mut command = Command::new(git);
        command.arg("--git-dir").arg(&repository).args([
            "--work-tree=.",
            "-c",
            "user.name=test",
            "-c",
            "user.email=test",
        ]);
        run(command.args(arguments.split(' ')))
    };
    git("init --quiet --initial-branch=main")?;
    git("add .")?;
    git("commit --quiet --no-gpg-sign --no-verify --message=test")?;
    fs::create_dir_all(folder.join("fetched/.cargo"))?;
    fs::write(
        folder.join("fetched/.cargo/config.toml"),
        "[profile.dev]\nopt-level = 0\ndebug = false\nincremental = false\n",
    )?;
    let url = format!("-DGIT_URL=file://{}", repository.display());
    let built = folder.join("fetched/cargo");
    let options = [url, define("RIPOSTE_CARGO_PROFILE", "dev"), define("RIPOSTE_CARGO_TARGET_DIR", &built)];
    consume(library, &folder.join("fetched"), &options)?;
    determinism::check_library(&Flavour::DEV.shared_library_in(&built))
}
