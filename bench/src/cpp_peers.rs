//! Builds Jolt and PhysX from the sources in their crates, and links each into its back end.
//!
//! Sources are compiled many at a time, in unity files. That is several times quicker, and lets the compiler
//! inline across files. Nothing in the peers' own commands depends on the checkout's path.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::compile::{files_in, in_bench, link, make, output_path, package_folder};

/// Under `source/`. Each becomes one unity file.
const PHYSX_FOLDERS: &str = "common/src foundation foundation/unix geomutils/src geomutils/src/ccd \
    geomutils/src/common geomutils/src/contact geomutils/src/convex geomutils/src/cooking \
    geomutils/src/distance geomutils/src/gjk geomutils/src/hf geomutils/src/intersection geomutils/src/mesh \
    geomutils/src/pcm geomutils/src/sweep lowlevel/api/src lowlevel/common/src/pipeline lowlevel/software/src \
    lowlevelaabb/src lowleveldynamics/src physx/src physxcooking/src scenequery/src simulationcontroller/src \
    task/src physxextensions/src";

/// The only extensions that the back end needs.
const PHYSX_EXTENSIONS: &str = "ExtCpuWorkerThread ExtDefaultCpuDispatcher ExtDefaultErrorCallback \
    ExtDefaultStreams ExtJoint ExtRevoluteJoint ExtRigidBodyExt ExtSphericalJoint ExtD6Joint.";

/// How the names start of files whose private names clash with their neighbours'. Each is compiled alone.
const PHYSX_CLASHING: &str = "BpBroadPhaseABP BpBroadPhaseMBP. DyTGSContactPrepBlock DyTGSDynamics \
    GuAdjacencies GuBV4_ GuBV4Build GuBounds GuContactCapsuleMesh GuContactSphereMesh GuCookingConvex \
    GuCookingQuickHull GuCookingTriangleMesh GuEdgeList GuFeatureCode GuGeometryQuery GuMeshFactory \
    GuMidphaseRTree GuSecondaryPruner GuSweepBoxSphere GuSweepBoxTriangle_Feature GuSweepMTD NpAggregate \
    NpConstraint NpRigidDynamic NpScene NpShape. ScNPhaseCore ScScene. SqQuery";

pub fn jolt() -> Result<PathBuf> {
    let root = package_folder("joltc-sys")?.join("JoltC/JoltPhysics");
    let mut sources = files_under(&root.join("Jolt"))?;
    // The characters are not needed, and their private names clash with the ragdolls'.
    sources.retain(|path| has_extension(path, "cpp") && !is_in(path, "Character"));
    // Without defines Jolt has no asserts, profiler or debug renderer, as in its Distribution build.
    let flags = ["-isystem".into(), root.display().to_string()];
    backend("jolt", &flags, &[object("jolt/all", &flags, &sources)?])
}

pub fn physx() -> Result<PathBuf> {
    let root = package_folder("physx-sys")?.join("physx/physx");
    let source = root.join("source");
    let mut flags: Vec<_> = ["-DPX_PHYSX_STATIC_LIB", "-DDISABLE_CUDA_PHYSX", "-DPX_SUPPORT_PVD=0"]
        .into_iter()
        .chain(["-fno-strict-aliasing", "-isystem"])
        .map(String::from)
        .chain([root.join("include").display().to_string()])
        .collect();
    let public_flags = flags.clone();
    let headers = files_under(&source)?.into_iter().filter(|path| has_extension(path, "h"));
    let headers = headers.filter(|path| !is_in(path, "windows"));
    let mut folders: Vec<_> =
        headers.filter_map(|path| Some(format!("-I{}", path.parent()?.display()))).collect();
    folders.sort();
    folders.dedup();
    flags.extend(folders);

    let mut objects = Vec::new();
    for folder in PHYSX_FOLDERS.split(' ') {
        let mut sources = files_in(&source.join(folder))?;
        sources.retain(|path| has_extension(path, "cpp"));
        if folder == "physxextensions/src" {
            sources.retain(|path| is_listed(path, PHYSX_EXTENSIONS));
        }
        let (alone, together): (Vec<_>, Vec<_>) =
            sources.into_iter().partition(|path| is_listed(path, PHYSX_CLASHING));
        objects.push(object(&format!("physx/{}", folder.replace('/', "_")), &flags, &together)?);
        for path in alone {
            let name = format!("physx/{}", path.file_stem().unwrap_or_default().display());
            objects.push(object(&name, &flags, &[path])?);
        }
    }
    backend("physx", &public_flags, &objects)
}

/// Compiles some of a peer's sources as one unity file.
fn object(name: &str, flags: &[String], sources: &[PathBuf]) -> Result<PathBuf> {
    let unity = output_path(&format!("{name}.cpp"))?;
    let text: String = sources.iter().map(|path| format!("#include \"{}\"\n", path.display())).collect();
    if fs::read_to_string(&unity).ok().as_ref() != Some(&text) {
        fs::write(&unity, text)?;
    }
    let mut command = compiler(flags);
    command.args(["-w", "-c"]).arg(&unity);
    make(command, &format!("{name}.o"), &[unity])
}

fn backend(name: &str, flags: &[String], objects: &[PathBuf]) -> Result<PathBuf> {
    let mut command = compiler(flags);
    command.args(["-Wall", "-Wextra", "-Werror", "-shared", "-Wl,--gc-sections"]);
    command.arg(format!("-Wl,--version-script={}", in_bench("backends/exports.map").display()));
    command.arg(in_bench(&format!("backends/{name}.cpp"))).args(objects);
    link(command, &format!("{name}_backend.so"), &[&files_in(&in_bench("backends"))?, objects].concat())
}

/// Clang by default, since it is the compiler that PhysX supports on Linux.
fn compiler(flags: &[String]) -> Command {
    let mut command = Command::new(std::env::var_os("CXX").unwrap_or("clang++".into()));
    command.args([
        "-std=c++17",
        "-O3",
        "-march=native",
        "-DNDEBUG",
        "-fPIC",
        "-pthread",
        "-fvisibility=hidden",
    ]);
    command.args(["-fno-exceptions", "-fno-rtti", "-ffunction-sections", "-fdata-sections"]).args(flags);
    command
}

fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in files_in(folder)? {
        if path.is_dir() { files.extend(files_under(&path)?) } else { files.push(path) }
    }
    Ok(files)
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own == extension)
}

fn is_in(path: &Path, folder: &str) -> bool {
    path.parent().is_some_and(|parent| parent.ends_with(folder))
}

fn is_listed(path: &Path, starts: &str) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    starts.split(' ').any(|start| name.starts_with(start))
}
