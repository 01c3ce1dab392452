//! What the window's commands share.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use rubricator_core::cancel::Cancel;
use rubricator_core::workbench::{OpenRequest, Workbench, default_home};

pub struct Shell {
    /// What the command line asked to open.
    pub request: Option<OpenRequest>,
    /// Opened on first use, so that a store that fails is reported in the window, and can be tried again.
    workbench: Mutex<Option<Arc<Workbench>>>,
    tasks: Mutex<HashMap<String, Cancel>>,
    /// On X11, copied text lasts only as long as its owner.
    pub clipboard: Mutex<Option<arboard::Clipboard>>,
}

impl Shell {
    pub fn new(request: Option<OpenRequest>) -> Self {
        let (workbench, tasks, clipboard) = Default::default();
        Self { request, workbench, tasks, clipboard }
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
