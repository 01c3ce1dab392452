//! The system's file dialogs, clipboard and browser.

use std::path::PathBuf;
use std::sync::PoisonError;

use anyhow::{Context, Result, ensure};
use rubricator_core::error::refuse;
use rubricator_core::workbench::{is_web_link, typed_path};
use serde::Deserialize;
use tauri::AppHandle;
use tauri_plugin_dialog::DialogExt;

use super::state::Shell;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PathKind {
    Folder,
    File,
    NewFile,
}

/// `None` if the dialog is dismissed.
pub fn choose_path(app: &AppHandle, kind: PathKind, current: &str) -> Option<PathBuf> {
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
    chosen?.into_path().ok()
}

pub fn copy(shell: &Shell, text: String) -> Result<()> {
    let mut kept = shell.clipboard.lock().unwrap_or_else(PoisonError::into_inner);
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
