//! What the window's calls share.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;

use anyhow::Result;
use parking_lot::Mutex;
use rubricator_core::assistant::Assistant;
use rubricator_core::cancel::Cancel;
use rubricator_core::library::{Launch, Library, OpenRequest, default_home};
use serde::Deserialize;
use tauri::AppHandle;
use ts_rs::TS;

use super::frame::Frame;

#[derive(Default)]
pub struct Shell {
    /// What the command line asked to open.
    request: Option<OpenRequest>,
    /// Made ready while the web view starts.
    launching: Mutex<Option<JoinHandle<Result<Launch>>>>,
    /// Opened on first use, so that a store that fails is reported in the window, and can be tried again.
    library: Mutex<Option<Arc<Library>>>,
    /// The latest work of each kind, with the turn of the call that started it.
    tasks: Mutex<HashMap<Task, (u64, Cancel)>>,
    pub assistant: Assistant,
    pub app: OnceLock<AppHandle>,
    pub frame: Mutex<Frame>,
    /// On X11, copied text lasts only as long as its owner.
    pub clipboard: Mutex<Option<arboard::Clipboard>>,
}

/// Kinds of slow work, of which a window wants only the latest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// All background reading of the open audit's code.
    Analysis,
    Assist,
    /// Work on many audits at once.
    Batch,
    Blame,
    Carry,
    Checks,
    Claims,
    Colours,
    Download,
    Export,
    Highlight,
    History,
    Import,
    ModelTest,
    Preview,
    Ranking,
    Search,
    Watch,
}

impl Shell {
    pub fn start(request: Option<OpenRequest>) -> Arc<Self> {
        let shell = Arc::new(Self { request, frame: Mutex::new(Frame::load()), ..Self::default() });
        let early = shell.clone();
        let launching = std::thread::spawn(move || {
            super::platform::give_way();
            early.library()?.launch(early.request.clone())
        });
        *shell.launching.lock() = Some(launching);
        shell
    }

    pub fn launch(&self) -> Result<Launch> {
        let early = self.launching.lock().take();
        match early.map(JoinHandle::join) {
            Some(Ok(Ok(launch))) => Ok(launch),
            _ => self.library()?.launch(self.request.clone()),
        }
    }

    pub fn library(&self) -> Result<Arc<Library>> {
        let mut library = self.library.lock();
        match &*library {
            Some(open) => Ok(open.clone()),
            None => Ok(library.insert(Arc::new(Library::open(&default_home()?)?)).clone()),
        }
    }

    /// Cancels whichever is older: the running task of this kind, or the one that asks.
    pub fn replace_task(&self, task: Task, turn: u64) -> Cancel {
        let fresh = Cancel::default();
        let mut tasks = self.tasks.lock();
        let running = tasks.entry(task).or_default();
        let (_, older) =
            if turn < running.0 { (turn, fresh.clone()) } else { std::mem::replace(running, (turn, fresh.clone())) };
        older.cancel();
        fresh
    }

    /// For work that goes on beside others of its kind, and ends with them.
    pub fn joining(&self, task: Task) -> Cancel {
        self.tasks.lock().entry(task).or_default().1.clone()
    }

    /// The turn of a call that gives none.
    pub fn latest_turn(&self) -> u64 {
        self.tasks.lock().values().map(|(turn, _)| *turn).max().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_call_survives_in_whatever_order_the_calls_arrive() {
        let shell = Shell::default();
        let [first, third, second] = [1, 3, 2].map(|turn| shell.replace_task(Task::Search, turn));
        assert_eq!([first, second, third].map(|cancel| cancel.check().is_ok()), [false, false, true]);
    }
}
