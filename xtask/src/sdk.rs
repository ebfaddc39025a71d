//! Uses the installed library as an outside project would: `c_tests/consumer`, built in a temporary folder.

use std::env::consts::DLL_EXTENSION;
use std::path::Path;
use std::process::{self, Command};
use std::{env, fs};

use crate::cmake::Build;
use crate::headers::check_exports;
use crate::shell::{Result, find_files, run};

const CONSUMER: &str = "c_tests/consumer";

/// The folder stays after a failure, to be looked at.
pub fn check(library: &Build) -> Result {
    let folder = env::temp_dir().join(format!("riposte-sdk-{}", process::id()));
    _ = fs::remove_dir_all(&folder);
    fs::create_dir(&folder)?;
    let (first_home, sdk) = (folder.join("installed"), folder.join("moved elsewhere"));
    library.install(&first_home)?;
    fs::rename(first_home, &sdk)?;
    check_files(&sdk)?;

    let consumer = Build::in_folder(folder.join("build"), library.flavour)?;
    let mut generator = consumer.generator(Path::new(CONSUMER))?;
    generator.arg(format!("-DCMAKE_PREFIX_PATH={}", sdk.display()));
    if cfg!(target_os = "linux") {
        let neighbour = folder.join("libneighbour.a");
        run(Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
            .args(["--edition=2024", "--crate-type=staticlib", "-Clto", "-Copt-level=1", "-o"])
            .args([&neighbour, &Path::new(CONSUMER).join("neighbour.rs")]))?;
        generator.arg(format!("-DNEIGHBOUR={}", neighbour.display()));
    }
    run(&mut generator)?;
    consumer.test(None)?;
    Ok(fs::remove_dir_all(folder)?)
}

fn check_files(sdk: &Path) -> Result {
    // CMake seals only ELF archives.
    let kinds: &[&str] = if cfg!(target_os = "linux") { &[DLL_EXTENSION, "a"] } else { &[DLL_EXTENSION] };
    let (mut libraries, mut scripts) = (Vec::new(), Vec::new());
    find_files(sdk, kinds, &mut libraries)?;
    if libraries.len() != kinds.len() {
        return Err(format!("expected one library of each of {kinds:?}, found {libraries:?}").into());
    }
    libraries.iter().try_for_each(|library| check_exports(library))?;

    let repository = env::current_dir()?.display().to_string();
    find_files(sdk, &["cmake"], &mut scripts)?;
    for script in scripts {
        if fs::read_to_string(&script)?.contains(&repository) {
            return Err(format!("{} refers to the repository", script.display()).into());
        }
    }
    Ok(())
}
