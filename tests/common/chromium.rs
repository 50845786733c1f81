//! Headless Chromium.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde::de::DeserializeOwned;

fn chromium() -> PathBuf {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let names = ["chromium", "chromium-browser", "google-chrome", "chrome", "chrome.exe"];
    let mut places = std::env::split_paths(&path).flat_map(|dir| names.map(|name| dir.join(name)));
    places.find(|place| place.is_file()).expect("Chromium is not on PATH; tests/run installs it")
}

/// Chromium refuses to start as root with its sandbox. A new folder belongs to whoever we are.
fn is_root(new_folder: &Path) -> bool {
    cfg_select! {
        unix => std::os::unix::fs::MetadataExt::uid(&new_folder.metadata().unwrap()) == 0,
        _ => false,
    }
}

/// Opens `inspector` with `pages` in place of the word `PAGES`, and reads the JSON that it puts in
/// an `<xmp>`.
pub fn inspect<T: DeserializeOwned>(inspector: &str, pages: &[String], flags: &[&str]) -> T {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("inspector.html");
    let pages = serde_json::to_string(pages).unwrap().replace('<', "\\u003c");
    std::fs::write(&file, inspector.replace("PAGES", &pages)).unwrap();
    let output = Command::new(chromium())
        .args(["--headless", "--disable-quic", "--no-first-run", "--disable-sync"])
        .args(["--disable-background-networking", "--disable-component-update", "--dump-dom"])
        .args(flags)
        .args(is_root(folder.path()).then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
        .arg(&file)
        .output()
        .unwrap();
    let dom = String::from_utf8_lossy(&output.stdout);
    let seen = dom.split_once("<xmp>").and_then(|(_, rest)| rest.split_once("</xmp>"));
    let (seen, _) = seen.unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    serde_json::from_str(seen).unwrap()
}
