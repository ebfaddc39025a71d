//! Builds the back ends under `target/`, each only when it is wanted and out of date.
//!
//! Native-CPU flags are passed to the peers' commands alone. Riposte itself is never built here.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::backend::Engine;
use crate::cpp_peers;
use crate::scene::Dim;

const BENCH: &str = env!("CARGO_MANIFEST_DIR");

pub struct Builder {
    library: Option<PathBuf>,
    built: HashMap<(Engine, Dim), Option<PathBuf>>,
}

impl Builder {
    pub fn new(library: Option<PathBuf>) -> Result<Self> {
        fs::create_dir_all(in_bench("target/backends"))?;
        Ok(Self { library, built: HashMap::new() })
    }

    /// The path of an up-to-date back end, or `None` for a peer that cannot be built on this machine.
    pub fn backend(&mut self, engine: Engine, dim: Dim) -> Result<Option<PathBuf>> {
        if let Some(path) = self.built.get(&(engine, dim)) {
            return Ok(path.clone());
        }
        let path = match engine {
            Engine::Riposte => {
                let hint = "Riposte needs --library; `cargo xtask bench` builds it and passes it";
                riposte(dim, self.library.as_deref().context(hint)?)
            }
            Engine::Rapier => rapier(dim),
            Engine::Box => box_engine(dim),
            Engine::Jolt => cpp_peers::jolt(),
            Engine::PhysX => cpp_peers::physx(),
        };
        let path = match path.with_context(|| format!("building the back end for {}", engine.name(dim))) {
            Err(error) if engine != Engine::Riposte => {
                eprintln!("{} is not run: {error:#}", engine.name(dim));
                None
            }
            result => Some(result?),
        };
        self.built.insert((engine, dim), path.clone());
        Ok(path)
    }
}

fn riposte(dim: Dim, library: &Path) -> Result<PathBuf> {
    let library = library.canonicalize().with_context(|| format!("--library {}", library.display()))?;
    c_backend("riposte", dim, &in_bench("../include"), &library)
}

fn rapier(dim: Dim) -> Result<PathBuf> {
    let target = in_bench("target/peers");
    // Both dimensions at once: their long links then run side by side.
    run(peers_cargo("build")
        .args(["--release", "--target-dir"])
        .arg(&target)
        .env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-cpu=native"))?;
    Ok(target.join(format!("release/librapier{}d_backend.so", dim as u8)))
}

fn box_engine(dim: Dim) -> Result<PathBuf> {
    let (package, folder, defines): (_, _, &[_]) = match dim {
        Dim::Two => ("boxdd-sys", "third-party/box2d", &["-Dbox2d_EXPORTS", "-DBOX2D_AVX2"]),
        Dim::Three => ("box3d-sys", "vendor/box3d", &["-Dbox3d_EXPORTS"]),
    };
    let root = package_folder(package)?.join(folder);
    let mut sources = files_in(&root.join("src"))?;
    sources.retain(|path| path.extension().is_some_and(|extension| extension == "c"));
    let mut command = compiler(&root.join("include"));
    // Box's own build turns contraction off, and its results depend on that.
    command.args(["-march=native", "-ffp-contract=off", "-flto=auto", "-fvisibility=hidden"]);
    command.args(["-fno-semantic-interposition", "-w"]).args(defines).args(&sources);
    let library = link(command, &format!("libbox{}d.so", dim as u8), &sources)?;
    c_backend("box", dim, &root.join("include"), &library)
}

fn c_backend(name: &str, dim: Dim, include: &Path, library: &Path) -> Result<PathBuf> {
    let mut command = compiler(include);
    command.args(["-Wall", "-Wextra", "-Werror", "-fno-plt", &format!("-DBENCH_DIM={}", dim as u8)]);
    // Linking by absolute path makes the loader take that very file.
    command.arg(in_bench(&format!("backends/{name}.c"))).arg(library);
    let inputs = [files_in(&in_bench("backends"))?, files_in(include)?, vec![library.into()]].concat();
    link(command, &format!("{name}{}d_backend.so", dim as u8), &inputs)
}

fn compiler(include: &Path) -> Command {
    let mut command = Command::new(std::env::var_os("CC").unwrap_or("cc".into()));
    command.args(["-std=gnu17", "-O3", "-DNDEBUG", "-fPIC", "-shared", "-pthread", "-I"]).arg(include);
    command
}

pub fn link(mut command: Command, name: &str, inputs: &[PathBuf]) -> Result<PathBuf> {
    command.args(["-lm", "-Wl,--no-undefined"]);
    make(command, name, inputs)
}

/// The real path, so that checkouts which link to one folder agree on the stamps.
pub fn output_path(name: &str) -> Result<PathBuf> {
    let path = in_bench("target/backends").canonicalize()?.join(name);
    fs::create_dir_all(path.parent().context("an output needs a name")?)?;
    Ok(path)
}

/// Runs the compiler, unless the same command has already made `name` from the same inputs.
pub fn make(mut command: Command, name: &str, inputs: &[PathBuf]) -> Result<PathBuf> {
    let output = output_path(name)?;
    command.arg("-o").arg(&output);
    let times = inputs.iter().map(|path| path.metadata()?.modified()).collect::<Result<Vec<_>, _>>()?;
    let (stamp, stamp_path) = (format!("{command:?} {times:?}"), output.with_extension("stamp"));
    if !output.exists() || fs::read_to_string(&stamp_path).ok().as_ref() != Some(&stamp) {
        eprintln!("Compiling {name}");
        run(&mut command)?;
        fs::write(stamp_path, stamp)?;
    }
    Ok(output)
}

/// Where cargo has unpacked one of the peers' packages.
pub fn package_folder(name: &str) -> Result<PathBuf> {
    let metadata = run(peers_cargo("metadata").arg("--format-version=1"))?;
    let metadata: serde_json::Value = serde_json::from_slice(&metadata)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let package = packages.find(|package| package["name"] == name);
    let folder = package.and_then(|package| Path::new(package["manifest_path"].as_str()?).parent());
    folder.map(PathBuf::from).with_context(|| format!("cargo metadata does not list {name}"))
}

fn peers_cargo(subcommand: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args([subcommand, "--locked"]).current_dir(in_bench("peers"));
    command
}

/// Returns what the command printed.
pub fn run(command: &mut Command) -> Result<Vec<u8>> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("starting {program}"))?;
    ensure!(output.status.success(), "{program} failed ({})", output.status);
    Ok(output.stdout)
}

pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("reading {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

pub fn in_bench(path: &str) -> PathBuf {
    Path::new(BENCH).join(path)
}
