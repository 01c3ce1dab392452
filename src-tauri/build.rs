//! Builds the web UI, which Tauri then embeds, so that one cargo command is enough.

use std::path::Path;
use std::process::Command;
use std::time::SystemTime;

fn npm(arguments: &[&str]) {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let status = Command::new(program).args(arguments).current_dir("ui").stdout(std::io::stderr()).status();
    let status = status.expect("npm was not found: install Node.js 20.19 or newer");
    assert!(status.success(), "npm {} failed", arguments.join(" "));
}

fn modified(path: &str) -> Option<SystemTime> {
    Path::new(path).metadata().ok()?.modified().ok()
}

fn main() {
    for input in ["ui/src", "ui/index.html", "ui/package-lock.json", "ui/vite.config.ts"] {
        println!("cargo:rerun-if-changed={input}");
    }
    if modified("ui/node_modules/.package-lock.json") < modified("ui/package-lock.json") {
        npm(&["ci", "--include=dev", "--no-audit", "--no-fund"]);
    }
    npm(&["run", "--silent", "build"]);
    tauri_build::build();
}
