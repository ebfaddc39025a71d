"""Saves a picture of a recorder's page: screenshot.py PAGE SECONDS PICTURE."""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

# No network, and WebGL without a graphics card.
OPTIONS = ["--disable-background-networking", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"]

path, seconds, picture = sys.argv[1:]
with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OPTIONS)
    page = browser.new_page(viewport={"width": 1280, "height": 760})
    page.goto(f"{Path(path).resolve().as_uri()}#{seconds}")
    page.wait_for_timeout(2000)
    page.screenshot(path=picture)
    browser.close()
