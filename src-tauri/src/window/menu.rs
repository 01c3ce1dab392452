//! The menu bar on macOS.

use anyhow::{Context, Result};
use tauri::menu::{Menu, MenuItem};
use tauri::{AppHandle, Manager};

const QUIT: &str = "quit";

/// The system's own Quit ends the process at once. This one closes the window, which first stores every edit.
pub fn guard_quit(app: &AppHandle) -> Result<()> {
    let menu = Menu::default(app)?;
    let submenus = menu.items()?;
    // In Tauri's default menu, Quit is the last item of the first submenu.
    let first = submenus.first().and_then(|item| item.as_submenu()).context("the menu bar is empty")?;
    first.remove_at(first.items()?.len() - 1)?;
    first.append(&MenuItem::with_id(app, QUIT, "Quit Rubricator", true, Some("Cmd+Q"))?)?;
    app.set_menu(menu)?;
    app.on_menu_event(|app, event| {
        if event.id() == QUIT {
            for window in app.webview_windows().values() {
                let _ = window.close();
            }
        }
    });
    Ok(())
}
