//! Checks `bindings/`, and runs its Python examples on an installed SDK.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use crate::shell::{Result, run};
use crate::tools;

pub fn python() -> Result<Option<PathBuf>> {
    environment("python", "bindings/requirements.txt")
}

/// The Python of an environment with the pinned packages, which is made when they change.
fn environment(name: &str, requirements: &str) -> Result<Option<PathBuf>> {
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
    run_modules(&["ruff format --quiet . ../bench/robots --config pyproject.toml"])
}

pub fn lint() -> Result {
    run_modules(&[
        "ruff format --quiet --check . ../bench/robots --config pyproject.toml",
        "ruff check --quiet . ../bench/robots --config pyproject.toml",
        "mypy --no-error-summary",
    ])
}

/// The modules are those of the SDK, and have to find it unaided.
pub fn check(sdk: &Path) -> Result {
    let Some(python) = python()? else { return Ok(()) };
    let modules = sdk.join("share/riposte");
    let python = || {
        let mut command = Command::new(&python);
        command.env("PYTHONPATH", &modules).env_remove("RIPOSTE_SDK");
        command
    };
    run(python().env("RIPOSTE_SDK", sdk).args([
        "-m",
        "unittest",
        "discover",
        "--quiet",
        "--start-directory=bindings",
    ]))?;
    run(python().arg("bindings/examples/stack.py"))?;
    run(python().arg("bindings/examples/sweep.py"))
}

/// Runs a script of `bench/robots` on the SDK in `build/sdk`.
pub fn run_beside_mujoco(script: &str, paths: impl Iterator<Item = PathBuf>) -> Result {
    let python = environment("mujoco", "bench/robots/requirements.txt")?.ok_or("this needs Python")?;
    run(Command::new(python)
        .env("PYTHONPATH", "bindings")
        .arg(format!("bench/robots/{script}.py"))
        .args(paths))
}
