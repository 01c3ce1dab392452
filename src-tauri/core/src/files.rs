//! Reading a file within a limit, and writing one so that a crash leaves the old content or the new, never a part.

use std::io::{Read, Write};
use std::path::Path;

use anyhow::Result;

use crate::error::{in_words, refuse};

/// It stops there even where the input never ends.
pub(crate) fn read_at_most(path: &Path, most: u64) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn write_atomically(path: &Path, content: &str) -> Result<()> {
    replace(path, content).map_err(|error| {
        refuse(
            format!("cannot write {}: {}", path.display(), in_words(&error)),
            "Choose a folder that exists, that you may write to, and that has room.",
        )
    })
}

fn replace(path: &Path, content: &str) -> std::io::Result<()> {
    let existing = std::fs::metadata(path).ok();
    // A device or a pipe, such as /dev/stdout, must not be replaced.
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return std::fs::write(path, content);
    }
    let path = std::fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Created the ordinary way, so that its permissions follow the umask.
    let mut file = tempfile::Builder::new().make_in(folder, |temporary| std::fs::File::create_new(temporary))?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.write_all(content.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
