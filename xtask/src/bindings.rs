//! Checks `bindings/`, and builds and tests the Python package on an installed SDK.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::shell::{Result, run};
use crate::tools;

pub fn python() -> Result<Option<PathBuf>> {
    environment("python", "bindings/requirements.txt")
}

/// The Python of an environment with the pinned packages, which is made when they change.
pub fn environment(name: &str, requirements: &str) -> Result<Option<PathBuf>> {
    let Some(system) = tools::optional(&["python3", "python"], "the Python and C# bindings")? else {
        return Ok(None);
    };
    let home = path::absolute("build/tools")?.join(name);
    let python = home.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    let installed = home.join("requirements.txt");
    if fs::read(&installed).ok() != Some(fs::read(requirements)?) {
        run(Command::new(system).args(["-m", "venv", "--clear"]).arg(&home))?;
        run(Command::new(&python).args([
            "-m",
            "pip",
            "install",
            "--quiet",
            "--disable-pip-version-check",
            "-r",
            requirements,
        ]))?;
        fs::copy(requirements, installed)?;
    }
    Ok(Some(python))
}

fn run_modules(modules: &[&str]) -> Result {
    let Some(python) = python()? else { return Ok(()) };
    modules.iter().try_for_each(|module| {
        run(Command::new(&python).current_dir("bindings").arg("-m").args(module.split(' ')))
    })
}

pub fn format() -> Result {
    run_modules(&["ruff format --quiet . ../bench/robots ../viewer --config pyproject.toml"])
}

pub fn lint() -> Result {
    run_modules(&[
        "ruff format --quiet --check . ../bench/robots ../viewer --config pyproject.toml",
        "ruff check --quiet . ../bench/robots ../viewer --config pyproject.toml",
        // mypy checks the package with its generated modules, in this folder.
        "generator.python ../include ../build/python",
        "mypy --no-error-summary",
    ])
}

/// Has pip build the package on an SDK, so that the engine is not built again, and put it in `folder`.
fn install(python: &Path, sdk: &Path, folder: &Path) -> Result {
    _ = fs::remove_dir_all(folder);
    let mut search = Vec::new();
    for tool in [tools::CMAKE, tools::NINJA] {
        search.extend(tool.locate()?.parent().filter(|home| home.is_absolute()).map(Path::to_path_buf));
    }
    search.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    run(Command::new(python)
        .env("PATH", env::join_paths(search)?)
        .env("RIPOSTE_SDK", sdk)
        .args(["-m", "pip", "install", "--quiet", "--disable-pip-version-check"])
        .args(["--no-build-isolation", "--no-deps", "--no-index", ".", "--target"])
        .arg(folder))
}

pub fn check(sdk: &Path, scratch: &Path) -> Result {
    let Some(python) = python()? else { return Ok(()) };
    let package = scratch.join("python");
    install(&python, sdk, &package)?;
    [
        "-m unittest discover --quiet --start-directory=bindings/python/tests",
        "bindings/examples/stack.py",
        "bindings/examples/arm.py",
        "bindings/examples/sweep.py",
    ]
    .iter()
    .try_for_each(|line| run(Command::new(&python).env("PYTHONPATH", &package).args(line.split(' '))))
}

/// The Python that runs the scripts of `bench/robots`.
pub fn python_with_mujoco() -> Result<PathBuf> {
    Ok(environment("mujoco", "bench/robots/requirements.txt")?.ok_or("this needs Python")?)
}

/// Builds the package on the SDK in `build/sdk`, and returns the folder that those scripts need on their path.
pub fn package_for_robots() -> Result<PathBuf> {
    let package = path::absolute("build/robots/python")?;
    install(&python()?.ok_or("this needs Python")?, &path::absolute("build/sdk")?, &package)?;
    Ok(package)
}
