//! The system's file dialogs, clipboard and browser.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rubricator_core::error::refuse;
use rubricator_core::jobs::is_web_link;
use rubricator_core::library::typed_path;
use serde::Deserialize;
use tauri_plugin_dialog::DialogExt;
use ts_rs::TS;

use super::state::Shell;

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PathKind {
    Folder,
    File,
    NewFile,
}

/// `None` if the dialog is dismissed.
pub fn choose_path(shell: &Shell, kind: PathKind, current: &str) -> Result<Option<PathBuf>> {
    let app = shell.app.get().context("the window is not open yet")?;
    let current = typed_path(current);
    let mut dialog = app.dialog().file();
    if let Some(folder) = current.ancestors().find(|folder| folder.is_dir()) {
        dialog = dialog.set_directory(folder);
    }
    let chosen = match kind {
        PathKind::Folder => dialog.blocking_pick_folder(),
        PathKind::File => dialog.blocking_pick_file(),
        PathKind::NewFile => {
            dialog.set_file_name(current.file_name().unwrap_or_default().to_string_lossy()).blocking_save_file()
        }
    };
    let Some(path) = chosen.and_then(|chosen| chosen.into_path().ok()) else { return Ok(None) };
    if path.to_str().is_none() {
        let cause = format!("the path {} is not valid Unicode", path.display());
        return Err(refuse(cause, "Rename that file or folder, or choose another."));
    }
    Ok(Some(path))
}

pub fn copy(shell: &Shell, text: String) -> Result<()> {
    let mut kept = shell.clipboard.lock();
    let copied = kept
        .take()
        .map_or_else(arboard::Clipboard::new, Ok)
        .and_then(|clipboard| kept.insert(clipboard).set_text(text));
    copied.map_err(|error| refuse(format!("cannot use the clipboard: {error}"), "Save to a file instead."))
}

pub fn open_link(url: &str) -> Result<()> {
    ensure!(is_web_link(url), "only http and https links are opened");
    open::that_detached(url).context("cannot start the browser")
}
