//! Finds the C tools, or fetches pinned builds of them into `build/tools`.
//!
//! They come as wheels from PyPI, which are zip files of native programs and need no Python to run. pip
//! downloads them where there is one, since it knows the machine's mirror; otherwise curl does.

use std::collections::BTreeSet;
use std::env;
use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use crate::shell::{Result, find_files, output, run};

static SKIPPED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

/// The first of these system programs that is installed. Without one, the check of `subject` is skipped, unless
/// RIPOSTE_NO_SKIPS is set.
pub fn optional(names: &[&'static str], subject: &str) -> Result<Option<&'static str>> {
    let found = names.iter().copied().find(|name| output(Command::new(name).arg("--version")).is_some());
    if found.is_none() {
        let notice = format!("{subject}, for want of {}", names[0]);
        if env::var_os("RIPOSTE_NO_SKIPS").is_some() {
            return Err(format!("cannot check {notice}").into());
        }
        SKIPPED.lock()?.insert(notice);
    }
    Ok(found)
}

pub fn report_skips() {
    SKIPPED
        .lock()
        .iter()
        .flat_map(|skipped| skipped.iter())
        .for_each(|notice| println!("Skipped: {notice}."));
}

pub struct Tool {
    /// Of the program, and of its package.
    name: &'static str,
    version: &'static str,
    /// Whether an installed one with this major and minor version will do.
    accepts: fn(u32, u32) -> bool,
    folder_in_wheel: &'static str,
}

pub const CMAKE: Tool = Tool {
    name: "cmake",
    version: "3.31.6",
    accepts: |major, minor| (major, minor) >= (3, 20),
    folder_in_wheel: "cmake/data/bin",
};

pub const NINJA: Tool = Tool {
    name: "ninja",
    version: "1.11.1.4",
    accepts: |major, minor| (major, minor) >= (1, 10),
    folder_in_wheel: "ninja-1.11.1.4.data/scripts",
};

/// Other major versions lay code out differently.
pub const CLANG_FORMAT: Tool = Tool {
    name: "clang-format",
    version: "19.1.7",
    accepts: |major, _| major == 19,
    folder_in_wheel: "clang_format/data/bin",
};

impl Tool {
    pub fn locate(&self) -> Result<PathBuf> {
        let home = path::absolute(format!("build/tools/{}-{}", self.name, self.version))?;
        let program = home.join(self.folder_in_wheel).join(format!("{}{EXE_SUFFIX}", self.name));
        if !program.exists() {
            if self.installed_version().is_some_and(|(major, minor)| (self.accepts)(major, minor)) {
                return Ok(self.name.into());
            }
            self.fetch(&home, &program).map_err(|error| {
                format!("could not fetch {} {}; please install it: {error}", self.name, self.version)
            })?;
        }
        Ok(program)
    }

    fn installed_version(&self) -> Option<(u32, u32)> {
        output(Command::new(self.name).arg("--version"))?.split_whitespace().find_map(|word| {
            let mut numbers = word.split('.').map(|number| number.parse().ok());
            Some((numbers.next()??, numbers.next()??))
        })
    }

    fn fetch(&self, home: &Path, program: &Path) -> Result {
        eprintln!("Fetching {} {}", self.name, self.version);
        // Unpacked to one side, so that an interrupted fetch leaves nothing that looks complete.
        let staging = home.with_added_extension("partial");
        _ = fs::remove_dir_all(&staging);
        fs::create_dir_all(&staging)?;
        if !self.download_with_pip(&staging) {
            self.download_with_curl(&staging)?;
        }
        let mut wheels = Vec::new();
        find_files(&staging, &["whl"], &mut wheels)?;
        let wheel = wheels.first().ok_or("no wheel arrived")?;
        zip::ZipArchive::new(File::open(wheel)?)?.extract(&staging)?;
        fs::remove_file(wheel)?;
        fs::rename(staging, home)?;
        output(Command::new(program).arg("--version")).ok_or("it does not run on this machine")?;
        Ok(())
    }

    fn download_with_pip(&self, folder: &Path) -> bool {
        ["python3", "python"].iter().any(|python| {
            let mut pip = Command::new(python);
            pip.args(["-m", "pip", "download", "--no-deps", "--only-binary=:all:", "--dest"]).arg(folder);
            output(pip.arg(format!("{}=={}", self.name, self.version))).is_some()
        })
    }

    fn download_with_curl(&self, folder: &Path) -> Result {
        const SITE: &str = "https://pypi.org";
        let curl = |url: &str| {
            let mut command = Command::new("curl");
            command.args(["--fail", "--silent", "--show-error", "--location", url]);
            command
        };
        let page = format!("{SITE}/simple/{}/", self.name);
        let listing = output(&mut curl(&page)).ok_or("neither pip nor curl could reach the package index")?;
        let mut links = listing.split("href=\"").filter_map(|rest| rest.split(['"', '#']).next());
        let link =
            links.find(|link| self.is_wheel_for_this_machine(link)).ok_or("no build for this machine")?;
        let url = match link {
            _ if link.starts_with("https://") => link.to_owned(),
            _ if link.starts_with('/') => format!("{SITE}{link}"),
            _ => format!("{page}{link}"),
        };
        run(curl(&url).arg("--output").arg(folder.join("tool.whl")))
    }

    fn is_wheel_for_this_machine(&self, link: &str) -> bool {
        let (system, processor) = match (OS, ARCH) {
            ("macos", "aarch64") => ("macosx", "arm64"),
            ("macos", _) => ("macosx", ARCH),
            ("windows", "aarch64") => ("win", "arm64"),
            ("windows", _) => ("win", "amd64"),
            _ if cfg!(target_env = "musl") => ("musllinux", ARCH),
            _ => ("manylinux", ARCH),
        };
        let file = link.rsplit('/').next().unwrap_or(link);
        file.contains(&format!("-{}-", self.version))
            && file.contains(system)
            && [processor, "universal2"].iter().any(|ending| file.ends_with(&format!("{ending}.whl")))
    }
}
