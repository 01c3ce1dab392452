//! How a call from the UI is declared once, for both sides.

use std::sync::Arc;

use anyhow::{Context, Result};
use rubricator_core::cancel::Cancel;
use rubricator_core::library::{Failure, Library};
use tauri::Runtime;
use tauri::ipc::{Channel, CommandArg, CommandItem, InvokeError, IpcResponse};
use ts_rs::TS;

use super::state::{Shell, Task};

/// What the body of a call has besides its arguments.
pub struct Call {
    pub shell: Arc<Shell>,
    /// The UI numbers its calls, since they can arrive in any order.
    turn: u64,
}

impl Call {
    /// Runs on tokio's blocking pool, so that the window never waits.
    pub async fn run<T: Send + 'static>(
        shell: Arc<Shell>,
        turn: Option<u64>,
        work: impl FnOnce(&Library, &Call) -> Result<T> + Send + 'static,
    ) -> Result<T, Failure> {
        let call = Self { turn: turn.unwrap_or_else(|| shell.latest_turn()), shell };
        let done = tokio::task::spawn_blocking(move || work(&*call.shell.library()?, &call)).await;
        Ok(done.context("Rubricator met a bug; the audit is as it was before this step")??)
    }

    /// Cancels the earlier work of this kind. The result is cancelled in its turn by later work.
    pub fn replacing(&self, task: Task) -> Cancel {
        self.shell.replace_task(task, self.turn)
    }
}

/// An argument through which a call reports before it returns. The UI passes a function.
#[derive(TS)]
#[ts(type = "(progress: T) => void")]
pub struct Progress<T: TS>(Channel<T>);

impl<T: TS + IpcResponse> Progress<T> {
    /// Progress that arrives after the page has gone is of no use to anyone.
    pub fn tell(&self, progress: T) {
        let _ = self.0.send(progress);
    }
}

impl<'de, R: Runtime, T: TS> CommandArg<'de, R> for Progress<T> {
    fn from_command(command: CommandItem<'de, R>) -> Result<Self, InvokeError> {
        Channel::from_command(command).map(Self)
    }
}

/// Makes a Tauri command of each line, and their TypeScript types, which `cargo test` writes into `ui/bindings`.
/// In each body, the two names given first stand for the library and the [`Call`].
macro_rules! calls {
    (|$library:ident, $call:ident| $(fn $name:ident($($argument:ident: $type:ty),*) -> $output:ty = $body:expr;)*) => {
        $(
            #[tauri::command]
            #[allow(unused_variables, reason = "few calls need both the library and the call")]
            async fn $name(
                shell: tauri::State<'_, std::sync::Arc<super::state::Shell>>,
                turn: Option<u64>,
                $($argument: $type),*
            ) -> Result<$output, Failure> {
                super::declare::Call::run(shell.inner().clone(), turn, move |$library, $call| $body).await
            }
        )*

        pub fn handler() -> impl Fn(tauri::ipc::Invoke) -> bool + Send + Sync + 'static {
            tauri::generate_handler![$($name),*]
        }

        #[cfg(test)]
        #[allow(dead_code, non_camel_case_types, reason = "these exist only to be written as TypeScript")]
        mod typescript {
            use super::*;

            $(
                #[derive(ts_rs::TS)]
                struct $name { $($argument: $type),* }
            )*

            #[derive(ts_rs::TS)]
            #[ts(export)]
            struct CallArguments { $(#[ts(inline)] $name: $name),* }

            #[derive(ts_rs::TS)]
            #[ts(export)]
            struct CallResults { $($name: $output),* }
        }
    };
}
pub(super) use calls;
