//! The baseline for launch time and memory: Tauri with a blank page.

use tauri::{WebviewUrl, WebviewWindowBuilder};

fn main() -> anyhow::Result<()> {
    let open = |app: &mut tauri::App| {
        WebviewWindowBuilder::new(app, "main", WebviewUrl::External("about:blank".parse()?))
            .inner_size(1440.0, 900.0)
            .build()?;
        Ok(())
    };
    Ok(tauri::Builder::default().setup(open).run(tauri::generate_context!())?)
}
