//! Opens the pages that the test `recorder` wrote in headless Chromium, with `viewer/test.js` added.

use std::fs;
use std::path::{self, Path};
use std::process::Command;

use crate::headers::DIMENSIONS;
use crate::shell::{Result, output};
use crate::tools;

/// No network, and WebGL without a graphics card.
const OPTIONS: &str = "--headless --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --use-angle=swiftshader --enable-unsafe-swiftshader \
    --window-size=900,600 --virtual-time-budget=10000 --dump-dom";

pub fn check_pages(folder: &Path) -> Result {
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let Some(browser) = tools::optional(&names, "the recorder's page")? else { return Ok(()) };
    let (page, profile) =
        (path::absolute(folder.join("tested.html"))?, path::absolute(folder.join("browser"))?);
    // Chromium does not start as root otherwise.
    let is_root = output(Command::new("id").arg("-u")).is_some_and(|id| id.trim() == "0");
    for dimension in DIMENSIONS {
        let recorded = fs::read_to_string(folder.join(format!("recorder_{dimension}d.html")))?;
        fs::write(&page, format!("{recorded}<script>{}</script>", fs::read_to_string("viewer/test.js")?))?;
        _ = fs::remove_dir_all(&profile);
        let mut command = Command::new(browser);
        command.args(OPTIONS.split_whitespace()).args(is_root.then_some("--no-sandbox"));
        let document = output(command.arg(format!("--user-data-dir={}", profile.display())).arg(&page));
        let document = document.ok_or("the browser did not run")?;
        let title = document.split_once("<title>").and_then(|(_, rest)| rest.split('<').next());
        if title != Some("passed") {
            return Err(format!("in {dimension}D, viewer/test.js left the title {title:?}").into());
        }
    }
    Ok(())
}
