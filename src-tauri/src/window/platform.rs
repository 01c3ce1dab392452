//! What differs between systems.

use anyhow::Result;
use rubricator_core::error::refuse;
use tauri::{LogicalSize, WebviewWindow};

const NO_DMABUF: &str = "WEBKIT_DISABLE_DMABUF_RENDERER";

/// Call it while the process still has one thread.
pub fn prepare() -> Result<()> {
    #[cfg(windows)]
    close_own_console();
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") {
        return Err(no_display("there is no display to open the window on"));
    }
    if needs_nvidia_workaround(
        std::path::Path::new("/sys/module/nvidia").exists(),
        std::env::var_os(NO_DMABUF).is_some(),
    ) {
        // SAFETY: no other thread exists yet.
        unsafe { std::env::set_var(NO_DMABUF, "1") };
    }
    #[cfg(target_os = "linux")]
    rayon::ThreadPoolBuilder::new().start_handler(|_| give_way()).build_global()?;
    // Tauri would panic on a display that is named but gone, as in an old terminal session.
    #[cfg(target_os = "linux")]
    gtk::init().map_err(|_| no_display("the display that DISPLAY or WAYLAND_DISPLAY names cannot be opened"))?;
    Ok(())
}

/// The binary is a console program, since a shell does not wait for any other kind, and so loses its output and exit
/// status. Started from Explorer, it gets a console that nobody needs. One that is shared with a shell stays.
#[cfg(windows)]
fn close_own_console() {
    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
    let mut first_process = 0;
    // SAFETY: there is room for the one id that is asked for. The result counts all of the console's processes.
    unsafe {
        if GetConsoleProcessList(&raw mut first_process, 1) == 1 {
            FreeConsole();
        }
    }
}

/// On Wayland, Tauri's size includes the title bar and the shadow, so a restored window would grow at each launch.
#[cfg(target_os = "linux")]
pub fn content_size(window: &WebviewWindow) -> Result<LogicalSize<u32>> {
    let (width, height) = gtk::prelude::GtkWindowExt::size(&window.gtk_window()?);
    Ok(LogicalSize::new(width.try_into()?, height.try_into()?))
}

#[cfg(not(target_os = "linux"))]
pub fn content_size(window: &WebviewWindow) -> Result<LogicalSize<u32>> {
    Ok(window.inner_size()?.to_logical(window.scale_factor()?))
}

/// Long work must not take the processor from drawing. On Linux, each thread has a priority of its own.
pub fn give_way() {
    #[cfg(target_os = "linux")]
    // SAFETY: it takes no pointer.
    unsafe {
        libc::nice(10);
    }
}

/// On a thread of its own, since a priority that was lowered cannot be raised again.
pub fn at_low_priority<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let lowered = || {
        give_way();
        work()
    };
    std::thread::scope(|scope| scope.spawn(lowered).join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Parsing a whole repository leaves much freed memory behind, which glibc keeps unless it is asked not to.
pub fn release_free_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, and may be called from any thread.
    unsafe {
        libc::malloc_trim(0);
    }
}

fn no_display(cause: &str) -> anyhow::Error {
    refuse(
        cause,
        "The subcommands need none: verify, export, suggest, reaudit, diff, list and more. See `rubricator --help`.",
    )
}

/// With NVIDIA's own driver, WebKitGTK's DMA-BUF renderer leaves the window blank. Elsewhere it is the faster one.
fn needs_nvidia_workaround(has_nvidia_driver: bool, user_has_chosen: bool) -> bool {
    has_nvidia_driver && !user_has_chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_workaround_is_only_for_nvidia_and_never_overrules_the_user() {
        assert!(needs_nvidia_workaround(true, false));
        assert!(!needs_nvidia_workaround(true, true));
        assert!(!needs_nvidia_workaround(false, false));
    }
}
