//! Searches whose count would be the same whatever the code did.

use super::query::{Filters, Output};
use super::scan::Seen;
use super::select::Selection;
use super::{Found, Query};

/// The cause and its remedy. It reads on from "proves nothing: ".
pub(super) fn why(query: &Query, selection: &Selection, found: &Found, seen: Seen) -> Option<String> {
    if let Some(typo) = query.typo.as_ref().filter(|typo| !typo.may_be_meant || found.count == 0) {
        return Some(typo.description.clone());
    }
    if let Some(flag) = query.silencing_flag() {
        return Some(format!("with {flag}, ripgrep prints nothing. Leave that flag out"));
    }
    // The files that cannot be read are reported as such.
    if !found.unread.is_empty() {
        return None;
    }
    match seen {
        Seen::Content => None,
        Seen::LfsPointer => Some(
            "it reads only Git LFS pointers, whose content is stored outside the repository. Search other files".into(),
        ),
        Seen::SkippedBinary => Some("it covers only binary files, which ripgrep skips. Add -a to read them".into()),
        Seen::Nothing => why_no_file(query, selection),
    }
}

fn why_no_file(query: &Query, selection: &Selection) -> Option<String> {
    if selection.met_files {
        // That no file has a certain name is just what `--files` is run to show.
        if query.printing.output == Output::AllFiles {
            return query.filters.globs.iter().find_map(|glob| why_never_matched(glob, &query.filters));
        }
        let cause = "it reads no file, since its globs, types or other filters leave none in the scope";
        return Some(format!("{cause}. Widen it, or use --files to show that there is no such file"));
    }
    Some(match &selection.submodule {
        Some(path) => format!("its scope holds no file, only the submodule {path}. Audit that repository by itself"),
        None => "it meets no file in its scope, and follows no symbolic link there. Widen it".into(),
    })
}

fn why_never_matched(glob: &str, filters: &Filters) -> Option<String> {
    if glob.starts_with("./") {
        return Some(format!("the glob {glob} matches no path, since it starts with ./. Leave that out"));
    }
    let (folders, _) = glob.rsplit_once('/').filter(|_| !glob.starts_with('!') && !filters.hidden)?;
    let is_in_scope = |name: &str| filters.paths.iter().any(|path| path.split('/').any(|part| part == name));
    let hidden = folders.split('/').find(|name| name.starts_with('.') && !is_in_scope(name))?;
    Some(format!("ripgrep does not enter the hidden folder {hidden}. Add --hidden, or name it in the scope"))
}
