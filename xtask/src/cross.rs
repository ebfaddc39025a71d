//! Compiles for the platforms whose programs cannot be linked or run here, for want of their makers' SDKs.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::shell::{Result, output, run, target_dir};
use crate::toolchains::Rust;
use crate::windows::CPP_COMPILER;

const PLATFORMS: [(&str, &str); 4] = [
    ("msvc", "x86_64-pc-windows-msvc"),
    ("macos", "aarch64-apple-darwin"),
    ("ios", "aarch64-apple-ios"),
    ("android", "aarch64-linux-android"),
];

/// Makes an unoptimised static library, which needs no linker, for each platform in `names` or else for all.
pub fn compile(names: &[&str]) -> Result {
    if let Some(unknown) = names.iter().find(|name| PLATFORMS.iter().all(|(known, _)| known != *name)) {
        return Err(format!("`{unknown}` is none of {:?}", PLATFORMS.map(|(name, _)| name)).into());
    }
    for (name, target) in PLATFORMS.into_iter().filter(|(name, _)| names.is_empty() || names.contains(name)) {
        if name == "msvc" {
            compile_headers_as_msvc()?;
        }
        let mut build = Rust::for_target(target)?
            .cargo("rustc --package riposte --crate-type staticlib --profile checked");
        build.args([
            "--config=profile.checked.opt-level=0",
            "--config=profile.checked.debug-assertions=false",
        ]);
        run(build.arg("--target-dir").arg(target_dir()?.join("cross")))?;
        println!("The library compiles for {target}.");
    }
    Ok(())
}

/// With clang in MSVC's dialect and ABI. MinGW's standard headers stand in for Microsoft's.
fn compile_headers_as_msvc() -> Result {
    const MISSING: &str = "install Debian's clang and g++-mingw-w64-x86-64-posix";
    output(Command::new("clang").arg("--version")).ok_or(MISSING)?;
    let search = Command::new(CPP_COMPILER).args(["-xc++", "-E", "-v", "-"]).output().map_err(|_| MISSING)?;
    let search = String::from_utf8(search.stderr)?;
    // Not GCC's folder of intrinsics, which only GCC can read.
    let is_standard =
        |folder: &Path| folder.iter().any(|part| part == "c++") || folder.join("stdio.h").exists();
    let folders =
        search.lines().map(|line| Path::new(line.trim())).filter(|path| path.is_dir() && is_standard(path));
    let folders: Vec<_> = folders.collect();

    for (language, options) in [("c", &["/std:c11"][..]), ("cpp", &["/std:c++17", "/EHsc"])] {
        // MinGW's time.h uses this macro, which its other headers define only outside MSVC.
        let mut text = String::from("#include <_mingw.h>\n#define __MINGW_IMPORT extern\n");
        for entry in fs::read_dir("include")? {
            let name = entry?.file_name().display().to_string();
            if name.ends_with(".h") || (name.ends_with(".hpp") && language == "cpp") {
                text += &format!("#include <{name}>\n");
            }
        }
        fs::create_dir_all("build")?;
        let source = format!("build/all_headers.{language}");
        fs::write(&source, text)?;
        for macros in [["/DRAPIER_DIM3", "/DRAPIER_F32"], ["/DRAPIER_DIM2", "/DRAPIER_F64"]] {
            let mut clang = Command::new("clang");
            clang.args([
                "--driver-mode=cl",
                "--target=x86_64-pc-windows-msvc",
                "/Zs",
                "/W4",
                "/WX",
                "/Iinclude",
            ]);
            // What MinGW's headers expect of a compiler.
            clang.args(["-Xclang", "-fgnuc-version=12", "/D__STRICT_ANSI__"]);
            for folder in
                folders.iter().filter(|folder| language == "cpp" || folder.iter().all(|part| part != "c++"))
            {
                clang.arg("-imsvc").arg(folder);
            }
            run(clang.args(options).args(macros).arg(&source))?;
        }
    }
    println!("The headers compile in clang's MSVC mode.");
    Ok(())
}
