//! The window's size, maximised state and zoom, kept from one launch to the next.
//!
//! tauri-plugin-window-state resizes a window that is already open, and does not fit it to the screen. Here the size
//! is known beforehand, so Tauri centres and fits the window, and the page is laid out once.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use parking_lot::Mutex;
use rubricator_core::files::write_atomically;
use rubricator_core::library::default_home;
use serde::{Deserialize, Serialize};
use tauri::utils::config::WindowConfig;
use tauri::{LogicalSize, Manager, Monitor, WebviewWindow, WindowEvent};
use ts_rs::TS;

use super::state::Shell;

const ZOOM_PERCENTAGES: [u16; 10] = [67, 80, 90, 100, 110, 125, 150, 175, 200, 250];
const USUAL_ZOOM: u16 = 100;

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ZoomChange {
    In,
    Out,
    Reset,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Frame {
    /// While it is not maximised.
    size: Option<LogicalSize<u32>>,
    maximised: bool,
    zoom_percent: u16,
}

impl Default for Frame {
    fn default() -> Self {
        Self { size: None, maximised: false, zoom_percent: USUAL_ZOOM }
    }
}

impl Frame {
    /// A file that is missing or damaged gives the usual window.
    pub fn load() -> Self {
        let text = path().ok().and_then(|path| std::fs::read_to_string(path).ok());
        text.and_then(|text| Self::parse(&text)).unwrap_or_default()
    }

    fn parse(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok().filter(|frame: &Self| ZOOM_PERCENTAGES.contains(&frame.zoom_percent))
    }

    /// Tauri fits a window to the primary screen. Wayland names none, so the size is also bounded by the largest.
    pub fn shape(&self, config: &mut WindowConfig, screens: &[Monitor]) {
        if let Some(size) = self.size {
            (config.width, config.height) = (size.width.into(), size.height.into());
        }
        let areas = screens.iter().map(|screen| screen.work_area().size.to_logical::<u32>(screen.scale_factor()));
        if let Some(largest) = areas.max_by_key(|area| area.width) {
            config.width = config.width.min(largest.width.into());
            config.height = config.height.min(largest.height.into());
        }
        config.maximized = self.maximised;
    }

    fn zoomed(self, change: ZoomChange) -> Self {
        let mut steps = ZOOM_PERCENTAGES.into_iter();
        let next = match change {
            ZoomChange::In => steps.find(|step| *step > self.zoom_percent),
            ZoomChange::Out => steps.rfind(|step| *step < self.zoom_percent),
            ZoomChange::Reset => Some(USUAL_ZOOM),
        };
        Self { zoom_percent: next.unwrap_or(self.zoom_percent), ..self }
    }

    fn apply_zoom(&self, window: &WebviewWindow) -> tauri::Result<()> {
        window.set_zoom(f64::from(self.zoom_percent) / 100.0)
    }

    fn store(&self) -> Result<()> {
        write_atomically(&path()?, &serde_json::to_string_pretty(self)?)
    }
}

/// Zooms a new window, and from then on stores its size.
pub fn follow(shell: Arc<Shell>, window: &WebviewWindow) -> Result<()> {
    let frame = *shell.frame.lock();
    if frame.zoom_percent != USUAL_ZOOM {
        frame.apply_zoom(window)?;
    }
    let measured = window.clone();
    // Not at each resize: a window that is being maximised has its new size before it has that state.
    window.on_window_event(move |event| {
        if matches!(event, WindowEvent::CloseRequested { .. } | WindowEvent::Focused(false)) {
            // A folder that cannot be written is reported when an edit fails. The size is not worth a message.
            let _ = store_size(&shell.frame, &measured);
        }
    });
    Ok(())
}

pub fn zoom(shell: &Shell, change: ZoomChange) -> Result<()> {
    let app = shell.app.get().context("the window is not open yet")?;
    let mut frame = shell.frame.lock();
    *frame = frame.zoomed(change);
    for window in app.webview_windows().values() {
        frame.apply_zoom(window)?;
    }
    frame.store()
}

fn path() -> Result<PathBuf> {
    Ok(default_home()?.join("window.json"))
}

fn store_size(kept: &Mutex<Frame>, window: &WebviewWindow) -> Result<()> {
    if window.is_minimized()? || window.is_fullscreen()? {
        return Ok(());
    }
    let maximised = window.is_maximized()?;
    let size = if maximised { None } else { Some(super::platform::content_size(window)?) };
    let mut frame = kept.lock();
    let before = *frame;
    *frame = Frame { size: size.or(before.size), maximised, ..before };
    if *frame == before { Ok(()) } else { frame.store() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_stops_at_both_ends() {
        let after = |change| (0..20).fold(Frame::default(), |frame, _| frame.zoomed(change)).zoom_percent;
        assert_eq!([ZoomChange::In, ZoomChange::Out, ZoomChange::Reset].map(after), [250, 67, 100]);
    }

    #[test]
    fn a_damaged_file_is_not_used() {
        assert_eq!(["", "{\"size\":", "{\"zoom_percent\":0}"].map(Frame::parse), [None; 3]);
    }
}
