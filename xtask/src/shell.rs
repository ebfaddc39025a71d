//! Running programs and finding files. Relative paths start at the root of the repository.

use std::cell::RefCell;
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::{env, thread};

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// That of the first half of `side_by_side` to fail.
static FAILURE: OnceLock<String> = OnceLock::new();

thread_local! {
    /// Where this thread's programs print, if not to our own output.
    static LOG: RefCell<Option<File>> = const { RefCell::new(None) };
}

/// Does both at once, since each leaves cores idle at times. What the programs of the second print is kept in
/// `log`, and shown last. If one half fails, the other stops before its next program.
pub fn side_by_side(first: fn() -> Result, second: fn() -> Result, log: &Path) -> Result {
    let file = File::create(log)?;
    let attempt = |half: fn() -> Result| half().is_err_and(|error| FAILURE.set(error.to_string()).is_ok());
    let first_failed = thread::scope(|scope| {
        scope.spawn(|| {
            LOG.set(Some(file));
            attempt(second)
        });
        attempt(first)
    });
    if !first_failed {
        print!("{}", String::from_utf8_lossy(&fs::read(log)?));
    }
    FAILURE.get().map_or(Ok(()), |error| Err(error.as_str().into()))
}

pub fn cargo(arguments: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(arguments.split_whitespace());
    command
}

pub fn run(command: &mut Command) -> Result {
    if FAILURE.get().is_some() {
        return Err("stopped".into());
    }
    if let Some(log) = LOG.with_borrow(|log| log.as_ref().map(File::try_clone)).transpose()? {
        command.stdout(log.try_clone()?).stderr(log);
    }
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
