//! The window: a Tauri shell around the library.

mod calls;
mod declare;
mod desktop;
mod frame;
#[cfg(target_os = "linux")]
mod input_order;
mod menu;
mod platform;
mod state;

use std::sync::Arc;

use anyhow::Result;
use rubricator_core::library::{OpenRequest, Target};
use tauri::{AppHandle, Url, WebviewWindowBuilder};

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// What to open in the window: a clone's folder, an https address, a card, or a portable audit
    #[arg(value_name = "DIR | URL | CARD")]
    target: Option<String>,
    /// The clone that a card is about
    #[arg(long, value_name = "DIR", requires = "target")]
    repo: Option<String>,
    /// The commit, branch or tag to audit [default: HEAD]; for a card, the one to check it at
    #[arg(long, value_name = "REV", requires = "target")]
    commit: Option<String>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    // A mistyped subcommand or path is better told at once, in the terminal.
    arguments.target.as_deref().map(Target::parse).transpose()?;
    platform::prepare()?;
    let request = arguments.target.map(|target| OpenRequest { target, repo: arguments.repo, commit: arguments.commit });
    let shell = state::Shell::start(request);
    tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .manage(shell.clone())
        .invoke_handler(calls::handler())
        .setup(move |app| {
            shell.app.get_or_init(|| app.handle().clone());
            Ok(open(app.handle(), &shell)?)
        })
        .run(context())?;
    Ok(())
}

fn open(app: &AppHandle, shell: &Arc<state::Shell>) -> Result<()> {
    if cfg!(target_os = "macos") {
        menu::guard_quit(app)?;
    }
    for mut config in app.config().app.windows.clone() {
        shell.frame.lock().shape(&mut config, &app.available_monitors()?);
        let window = WebviewWindowBuilder::from_config(app, &config)?.on_navigation(is_own_page).build()?;
        frame::follow(shell.clone(), &window)?;
        #[cfg(target_os = "linux")]
        window.with_webview(|view| input_order::keep(&view.inner()))?;
    }
    Ok(())
}

#[cfg(not(test))]
fn context() -> tauri::Context {
    tauri::generate_context!()
}

/// Cargo compiles the binary and its unit tests at once. If both embedded the UI, one could take a half-written file
/// from Tauri's cache, and its window would be blank.
#[cfg(test)]
fn context() -> tauri::Context {
    unreachable!("unit tests open no window")
}

/// Nothing in a repository or a card may take the window anywhere else.
fn is_own_page(url: &Url) -> bool {
    url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost")
}
