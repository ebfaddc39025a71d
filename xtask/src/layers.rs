//! Checks that no module of `src` names one in a higher layer. The layers are the table in `docs/architecture.md`.

use std::fs;
use std::path::Path;

use crate::shell::{Result, find_files};

pub fn check() -> Result {
    let page = fs::read_to_string("docs/architecture.md")?;
    let rows = page.lines().skip_while(|line| !line.starts_with("| Layer")).skip(2);
    let layers: Vec<_> = rows.map_while(|row| row.split('|').nth(2)).collect();
    let depth = |module: &str| layers.iter().position(|layer| layer.contains(&format!("`{module}`")));
    let mut files = Vec::new();
    find_files(Path::new("src"), &["rs"], &mut files)?;
    for file in
        files.iter().filter(|file| !file.ends_with("lib.rs") && !file.to_string_lossy().contains("tests"))
    {
        let module = file.iter().nth(1).unwrap_or_default().to_string_lossy().replace(".rs", "");
        let own = depth(&module).ok_or_else(|| format!("docs/architecture.md gives {module} no layer"))?;
        let text = fs::read_to_string(file)?;
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap_or_default();
        let mut named = code
            .split("crate::")
            .skip(1)
            .filter_map(|rest| rest.split(|letter: char| !letter.is_alphabetic() && letter != '_').next());
        if let Some(higher) = named.find(|other| depth(other).is_some_and(|other| other < own)) {
            return Err(format!("{} names {higher}, which is in a higher layer", file.display()).into());
        }
    }
    Ok(())
}
