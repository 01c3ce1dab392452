//! What the window's commands share.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use anyhow::Result;
use rubricator_core::cancel::Cancel;
use rubricator_core::workbench::{Launch, OpenRequest, Workbench, default_home};

pub struct Shell {
    /// What the command line asked to open.
    request: Option<OpenRequest>,
    /// Made ready while the web view starts.
    launching: Mutex<Option<JoinHandle<Result<Launch>>>>,
    /// Opened on first use, so that a store that fails is reported in the window, and can be tried again.
    workbench: Mutex<Option<Arc<Workbench>>>,
    tasks: Mutex<HashMap<String, Cancel>>,
    /// On X11, copied text lasts only as long as its owner.
    pub clipboard: Mutex<Option<arboard::Clipboard>>,
}

impl Shell {
    pub fn start(request: Option<OpenRequest>) -> Arc<Self> {
        let (launching, workbench, tasks, clipboard) = Default::default();
        let shell = Arc::new(Self { request, launching, workbench, tasks, clipboard });
        let early = shell.clone();
        let launching = std::thread::spawn(move || {
            super::platform::give_way();
            early.workbench()?.launch(early.request.clone())
        });
        *shell.launching.lock().unwrap_or_else(PoisonError::into_inner) = Some(launching);
        shell
    }

    pub fn launch(&self) -> Result<Launch> {
        let early = self.launching.lock().unwrap_or_else(PoisonError::into_inner).take();
        match early.map(JoinHandle::join) {
            Some(Ok(Ok(launch))) => Ok(launch),
            _ => self.workbench()?.launch(self.request.clone()),
        }
    }

    pub fn workbench(&self) -> Result<Arc<Workbench>> {
        let mut workbench = self.workbench.lock().unwrap_or_else(PoisonError::into_inner);
        match &*workbench {
            Some(open) => Ok(open.clone()),
            None => Ok(workbench.insert(Arc::new(Workbench::open(&default_home()?)?)).clone()),
        }
    }

    /// Cancels the running task of this name, and gives the handle for the next one.
    pub fn restart(&self, task: &str) -> Cancel {
        let fresh = Cancel::default();
        let mut tasks = self.tasks.lock().unwrap_or_else(PoisonError::into_inner);
        tasks.insert(task.to_owned(), fresh.clone()).inspect(Cancel::cancel);
        fresh
    }
}
