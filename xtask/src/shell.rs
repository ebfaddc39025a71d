//! Running programs and finding files. Relative paths start at the root of the repository.

use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

pub fn cargo(arguments: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(arguments.split_whitespace());
    command
}

pub fn run(command: &mut Command) -> Result {
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("{command:?} failed ({status})").into()),
        Err(error) => Err(format!("{command:?} did not start: {error}").into()),
    }
}

/// What the command prints, if it runs and succeeds.
pub fn output(command: &mut Command) -> Option<String> {
    let output = command.stderr(Stdio::null()).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).into_owned())
}

pub fn target_dir() -> Result<PathBuf> {
    Ok(path::absolute(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))?)
}

/// Adds the files below `folder` that have one of these extensions.
pub fn find_files(folder: &Path, extensions: &[&str], found: &mut Vec<PathBuf>) -> Result {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            find_files(&path, extensions, found)?;
        } else if extensions.iter().any(|wanted| path.extension() == Some(wanted.as_ref())) {
            found.push(path);
        }
    }
    Ok(())
}
