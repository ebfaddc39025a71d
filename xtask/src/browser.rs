//! Works the pages that the test `recorder` wrote in headless Chromium, with `viewer/test_page.py`.

use std::path::{self, Path};
use std::process::Command;

use crate::shell::{Result, run};
use crate::{bindings, tools};

/// `folder` has the test's pages, and gets screenshots of them.
pub fn check_pages(folder: &Path) -> Result {
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let Some(browser) = tools::optional(&names, "the recorder's page")? else { return Ok(()) };
    let Some(python) = bindings::environment("browser", "viewer/requirements.txt")? else { return Ok(()) };
    run(Command::new(python)
        .env("RIPOSTE_BROWSER", browser)
        .env("RIPOSTE_PAGES", path::absolute(folder)?)
        .arg("viewer/test_page.py"))
}
