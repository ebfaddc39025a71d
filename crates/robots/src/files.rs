//! Finds and reads files, from the disk or through the resolver, and keeps the totals of one load.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::limits::*;
use crate::{Error, Resolver, Result, Source};

/// A failure whose place is for the caller to add.
pub type Cause<T> = std::result::Result<T, String>;

/// UTF-8, or what a byte order mark says.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

pub struct File {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

pub struct Files<'a> {
    resolver: Option<Resolver<'a>>,
    package_folders: &'a [PathBuf],
    /// The entries of each folder that was listed, by their names in lower case.
    listings: BTreeMap<PathBuf, BTreeMap<String, OsString>>,
    probes: usize,
    bytes: usize,
    mesh_size: usize,
}

impl<'a> Files<'a> {
    /// Also gives the main file.
    pub fn open(source: Source<'a>) -> Result<(Self, File)> {
        let Source { path, text, resolver, package_folders } = source;
        let mut files =
            Self { resolver, package_folders, listings: BTreeMap::new(), probes: 0, bytes: 0, mesh_size: 0 };
        let bytes = match text {
            Some(text) => files.count_bytes(path, text.len()).map(|()| text.to_vec()),
            None => files.read_first(&[path.to_owned()]).and_then(|file| {
                file.map(|file| file.bytes).ok_or_else(|| "the file was not found".to_owned())
            }),
        };
        let bytes = bytes.map_err(|cause| Error(format!("{}: {cause}", path.display())))?;
        Ok((files, File { path: path.to_owned(), bytes }))
    }

    /// The file that a model in the file `from` calls `name`. A relative name is tried in each of `folders`.
    pub fn read(&mut self, name: &str, from: &Path, folders: &[PathBuf]) -> Cause<File> {
        let candidates = self.candidates(name, from, folders)?;
        self.read_first(&candidates)?.ok_or_else(|| match candidates.first() {
            Some(path) if !name.contains("://") => format!("\"{name}\" was not found at {}", path.display()),
            _ => format!("\"{name}\" was not found"),
        })
    }

    /// Where `read` would find a file, or else look first. Opens nothing, and does not call the resolver.
    pub fn locate(&mut self, name: &str, from: &Path, folders: &[PathBuf]) -> Cause<String> {
        let candidates = self.candidates(name, from, folders)?;
        let found = if self.resolver.is_none() { self.find_on_disk(&candidates)? } else { None };
        let path = found.or_else(|| candidates.first().map(|path| normalize(path)));
        Ok(path.unwrap_or_default().to_string_lossy().into_owned())
    }

    /// Counts vertices, triangles or height samples.
    pub fn count_mesh(&mut self, size: usize) -> Cause<()> {
        self.mesh_size = self.mesh_size.saturating_add(size);
        if self.mesh_size > MAX_TOTAL_MESH_SIZE {
            return Err(format!(
                "the model has more than {MAX_TOTAL_MESH_SIZE} vertices, triangles and heights"
            ));
        }
        Ok(())
    }

    /// Whether a total is used up. That stops a load even if the file at hand could be done without.
    pub fn is_exhausted(&self) -> bool {
        self.probes > MAX_PROBES || self.bytes > MAX_TOTAL_BYTES || self.mesh_size > MAX_TOTAL_MESH_SIZE
    }

    fn candidates(&self, name: &str, from: &Path, folders: &[PathBuf]) -> Cause<Vec<PathBuf>> {
        if name.len() > MAX_NAME_BYTES {
            return Err(format!("a file name is longer than {MAX_NAME_BYTES} bytes"));
        }
        let name = name.trim().replace('\\', "/");
        let Some(within) = name.strip_prefix("package://").or_else(|| name.strip_prefix("model://")) else {
            let path = name.strip_prefix("file://").unwrap_or(&name);
            // The slash before a Windows drive belongs to the URL.
            let path = path.strip_prefix('/').filter(|rest| rest.get(1..3) == Some(":/")).unwrap_or(path);
            let mut paths: Vec<_> = folders.iter().map(|folder| folder.join(path)).collect();
            paths.dedup();
            return Ok(paths);
        };
        let (package, rest) = within.trim_start_matches('/').split_once('/').unwrap_or(("", within));
        let rest = rest.trim_start_matches('/');
        let absolute = self.resolver.is_none().then(|| std::path::absolute(from).ok()).flatten();
        let from = normalize(absolute.as_deref().unwrap_or(from));
        let mut paths = Vec::new();
        for folder in self.package_folders.iter().map(PathBuf::as_path).chain(from.ancestors().skip(1)) {
            if folder.file_name().is_some_and(|own| own.eq_ignore_ascii_case(package)) {
                paths.push(folder.join(rest));
            }
            paths.push(folder.join(package).join(rest));
        }
        paths.extend(from.ancestors().skip(1).map(|folder| folder.join(rest)));
        Ok(paths)
    }

    fn read_first(&mut self, candidates: &[PathBuf]) -> Cause<Option<File>> {
        if self.resolver.is_some() {
            return self.resolve(candidates);
        }
        let Some(path) = self.find_on_disk(candidates)? else { return Ok(None) };
        let unreadable = |error: io::Error| format!("{} cannot be read: {error}", path.display());
        // Checked before opening, which would block on a FIFO.
        let metadata = fs::metadata(&path).map_err(unreadable)?;
        if !metadata.is_file() {
            return Err(format!("{} is not a regular file", path.display()));
        }
        let len = usize::try_from(metadata.len()).unwrap_or(usize::MAX);
        self.count_bytes(&path, len)?;
        let mut bytes = Vec::with_capacity(len);
        fs::File::open(&path)
            .and_then(|file| file.take(metadata.len()).read_to_end(&mut bytes))
            .map_err(unreadable)?;
        Ok(Some(File { path, bytes }))
    }

    /// A resolver cannot list a folder, so only the usual spellings of a name are tried.
    fn resolve(&mut self, candidates: &[PathBuf]) -> Cause<Option<File>> {
        let spellings: [fn(&Path) -> PathBuf; 4] = [
            |path| path.to_owned(),
            |path| path.with_extension(path.extension().unwrap_or_default().to_ascii_lowercase()),
            |path| path.with_extension(path.extension().unwrap_or_default().to_ascii_uppercase()),
            |path| path.with_file_name(path.file_name().unwrap_or_default().to_ascii_lowercase()),
        ];
        for (index, spell) in spellings.iter().enumerate() {
            for candidate in candidates.iter().map(|path| normalize(path)) {
                let path = spell(&candidate);
                if spellings[..index].iter().any(|earlier| earlier(&candidate) == path) {
                    continue;
                }
                self.count_probe()?;
                if let Some(bytes) = self.resolver.as_mut().and_then(|resolver| resolver(&path)) {
                    self.count_bytes(&path, bytes.len())?;
                    return Ok(Some(File { path, bytes }));
                }
            }
        }
        Ok(None)
    }

    fn find_on_disk(&mut self, candidates: &[PathBuf]) -> Cause<Option<PathBuf>> {
        for path in candidates {
            self.count_probe()?;
            if path.exists() {
                return Ok(Some(path.clone()));
            }
        }
        for path in candidates {
            if let Some(found) = self.find_in_any_case(&normalize(path))? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn find_in_any_case(&mut self, path: &Path) -> Cause<Option<PathBuf>> {
        let lower = |name: &std::ffi::OsStr| name.to_string_lossy().to_lowercase();
        let mut found = PathBuf::new();
        for component in path.components() {
            self.count_probe()?;
            if !matches!(component, Component::Normal(_)) || found.join(component).exists() {
                found.push(component);
                continue;
            }
            let listing = self.listings.entry(found.clone()).or_insert_with(|| {
                let entries = fs::read_dir(Path::new(".").join(&found)).into_iter().flatten().flatten();
                let mut names: Vec<_> = entries.map(|entry| entry.file_name()).collect();
                // The system's order must not decide between names that differ only in case.
                names.sort();
                names.into_iter().map(|name| (lower(&name), name)).collect()
            });
            let Some(name) = listing.get(&lower(component.as_os_str())) else { return Ok(None) };
            found.push(name);
        }
        Ok(Some(found))
    }

    fn count_probe(&mut self) -> Cause<()> {
        self.probes += 1;
        if self.probes > MAX_PROBES {
            return Err(format!("more than {MAX_PROBES} paths were tried in the search for files"));
        }
        Ok(())
    }

    fn count_bytes(&mut self, path: &Path, len: usize) -> Cause<()> {
        if len > MAX_FILE_BYTES {
            return Err(format!("{} is larger than {MAX_FILE_BYTES} bytes", path.display()));
        }
        self.count_total_bytes(len)
    }

    pub fn count_total_bytes(&mut self, len: usize) -> Cause<()> {
        self.bytes = self.bytes.saturating_add(len);
        if self.bytes > MAX_TOTAL_BYTES {
            return Err(format!("the model's files are larger than {MAX_TOTAL_BYTES} bytes in total"));
        }
        Ok(())
    }
}

pub fn folder_of(path: &Path) -> PathBuf {
    path.parent().unwrap_or(Path::new("")).to_owned()
}

/// In lower case.
pub fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// What follows the last separator of either kind.
pub fn strip_folders(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

/// Removes `.` and `..` without asking the disk.
pub fn normalize(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if result.file_name().is_some() => _ = result.pop(),
            _ => result.push(component),
        }
    }
    result
}
