//! Compiles the manual's snippets, follows its links, and builds the reference.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use crate::cmake::{c_compiler, cpp_compiler};
use crate::headers::DIMENSIONS;
use crate::shell::{Result, find_files, run};
use crate::tools;

fn pages() -> Result<Vec<PathBuf>> {
    let mut pages = ["README.md", "bench/README.md", "fuzz/README.md"].map(PathBuf::from).to_vec();
    find_files(Path::new("docs"), &["md"], &mut pages)?;
    Ok(pages)
}

/// A snippet with a `main` is linked with `library` and run. Any other is compiled inside a function, where it
/// may use the names in `c_tests/manual/context.h`.
pub fn check_snippets(library: &Path) -> Result {
    if c_compiler()?.is_like_msvc() {
        println!("The manual's snippets are not compiled with MSVC.");
        return Ok(());
    }
    let folder = path::absolute("build/manual")?;
    fs::create_dir_all(&folder)?;
    for page in pages()? {
        let (text, mut line) = (fs::read_to_string(&page)?, 1);
        for block in text.split("```") {
            if let Some((language @ ("c" | "cpp"), code)) = block.split_once('\n') {
                let (source, program) = (folder.join(format!("snippet.{language}")), folder.join("snippet"));
                let is_whole = code.contains("int main(");
                let place = |offset: usize| format!("#line {} {page:?}\n", line + 1 + offset);
                fs::write(&source, if is_whole { place(0) + code } else { wrapped(code, place) })?;
                let (tool, standard) = if language == "c" {
                    (c_compiler()?, "-std=c11")
                } else {
                    (cpp_compiler()?, "-std=c++17")
                };
                let mut compiler = tool.to_command();
                compiler
                    .args([standard, "-Wall", "-Wextra", "-Werror", "-Iinclude", "-Ic_tests/manual"])
                    .arg(&source);
                if is_whole {
                    compiler.arg(library).arg(format!("-Wl,-rpath,{}", library.with_file_name("").display()));
                    run(compiler.args(["-lm", "-o"]).arg(&program))?;
                    run(Command::new(&program).current_dir(&folder))?;
                } else {
                    run(compiler.args(["-fsyntax-only", "-Wno-unused"]))?;
                }
            }
            line += block.matches('\n').count();
        }
    }
    Ok(())
}

/// The functions that a snippet starts with stay outside.
fn wrapped(code: &str, place: impl Fn(usize) -> String) -> String {
    let defines = code.starts_with("static ");
    let (functions, statements) =
        code.split_at(code.rfind("\n}\n").filter(|_| defines).map_or(0, |end| end + 3));
    let (first, second) = (place(0), place(functions.matches('\n').count()));
    format!("#include \"context.h\"\n{first}{functions}void snippet(void) {{\n{second}{statements}}}\n")
}

pub fn check_links() -> Result {
    for page in pages()? {
        let text = fs::read_to_string(&page)?;
        let prose: String = text.split("```").step_by(2).collect();
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let anchor = |line: &str| line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
            let has_heading =
                |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            if !target.exists() || !(heading.is_empty() || has_heading(fs::read_to_string(&target)?)) {
                return Err(format!("{} links to {link}, which does not exist", page.display()).into());
            }
        }
    }
    Ok(())
}

pub fn build_reference() -> Result {
    let Some(doxygen) = tools::optional(&["doxygen"], "the reference")? else { return Ok(()) };
    // Doxygen reads no file twice, so it gets the headers that serve both dimensions spelled out.
    fs::create_dir_all("build/spelled")?;
    for file in ["recorder.h", "calls.hpp", "operators.hpp"] {
        let text = fs::read_to_string(format!("include/riposte_detail/{file}"))?;
        for dimension in DIMENSIONS {
            fs::write(format!("build/spelled/{dimension}d_{file}"), spelled(&text, dimension))?;
        }
    }
    run(Command::new(doxygen).arg("docs/Doxyfile"))?;
    println!("The reference starts at {}", path::absolute("build/reference/index.html")?.display());
    Ok(())
}

/// Mirrors `include/riposte_detail/spelling.h`.
fn spelled(text: &str, dimension: u32) -> String {
    let prefixes = [("FN", "r#"), ("TYPE", "R#"), ("CONST", "R#_"), ("OWN", "riposte_#d_")];
    let text = prefixes.iter().fold(text.to_owned(), |text, (kind, prefix)| {
        let (call, prefix) = (format!("RIPOSTE_{kind}("), prefix.replace('#', &dimension.to_string()));
        let mut pieces = text.split(&call);
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(start, |text, piece| text + &prefix + &piece.replacen(')', "", 1))
    });
    let text = text.replace("RIPOSTE_NAMESPACE", &format!("dim{dimension}"));
    text.replace("RIPOSTE_DIMENSION", &dimension.to_string()).replace("#include", "//")
}
