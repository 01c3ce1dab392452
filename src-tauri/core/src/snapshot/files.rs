//! The files of one commit.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use git2::{OdbLookupFlags, Oid};
use parking_lot::Mutex;
use serde::Serialize;
use ts_rs::TS;

use super::index::Index;
use super::search::SearchCache;
use super::search::sieve::{Block, blocks_of};
use super::syntax::FileForm;
use super::text::looks_binary;
use super::{CommitInfo, ParseOnDemand, Repository, Text, is_commit_id};
use crate::cancel::{Cancel, Cancelled};
use crate::error::refuse;
use crate::scorecard::RepoPath;

/// A larger file is neither shown nor searched.
const LARGEST_FILE: usize = 64 << 20;
/// Text is inflated once and kept, up to this much. The rest is read again on each use.
const MEMORY_BUDGET: usize = 1 << 30;
/// A smaller file is quick to search without an index.
const SMALLEST_INDEXED: usize = 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum EntryKind {
    File,
    Symlink,
    Submodule,
}

#[derive(Debug)]
pub struct Entry {
    /// From the repository's root, with forward slashes.
    pub path: String,
    pub kind: EntryKind,
    pub(crate) id: Oid,
    content: OnceLock<Content>,
    /// Set by [`Snapshot::preload`].
    pub(super) blocks: OnceLock<Box<[Block]>>,
    pub(super) parsed: ParseOnDemand,
}

#[derive(Debug, Clone)]
pub(super) enum Content {
    /// UTF-8 with no byte-order mark and no NUL: nearly every source file.
    Plain(Arc<str>),
    /// Text that needs decoding.
    Encoded(Arc<[u8]>),
    /// Its bytes are not kept, since they are seldom needed.
    Binary { size: usize },
}

/// Why a path has no text. Each reads on from the path: "x.png is a binary file".
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("does not exist at this commit")]
    NoSuchFile,
    #[error("is a folder")]
    Folder,
    #[error("belongs to the submodule {0}, which is another repository")]
    Submodule(String),
    #[error("is a symbolic link to {0}, and links are not followed")]
    Symlink(String),
    #[error("is a Git LFS pointer; its content is stored outside the repository")]
    LfsPointer,
    #[error("is not in this clone")]
    NotInClone,
    #[error("is a binary file ({0} bytes)")]
    Binary(usize),
    #[error("is too large to read ({} MiB; the limit is {} MiB)", .0 >> 20, LARGEST_FILE >> 20)]
    TooLarge(usize),
    #[error("cannot be read: {0}")]
    Damaged(String),
}

impl From<git2::Error> for Unreadable {
    fn from(error: git2::Error) -> Self {
        match error.code() {
            git2::ErrorCode::NotFound => Self::NotInClone,
            _ => Self::Damaged(error.message().to_owned()),
        }
    }
}

pub struct Snapshot {
    repository: Repository,
    commit: CommitInfo,
    /// In byte order of path, so that a folder's files are adjacent.
    entries: Vec<Entry>,
    bytes_kept: AtomicUsize,
    budget: usize,
    pub(super) searches: SearchCache,
    /// Locked while it is built, so that callers who come meanwhile wait for the one result.
    pub(super) index: Mutex<Option<Arc<Index>>>,
}

impl Snapshot {
    pub(super) fn read(repository: Repository, commit: CommitInfo) -> Result<Self> {
        let mut entries = repository.with_git(|git| list_entries(git, &commit.id)).map_err(|error| {
            refuse(
                format!("the file list of commit {} is not whole in this clone: {}", commit.id, error.message()),
                "The clone is partial or damaged. Run `git fetch --refetch --no-filter` in it, or clone it again.",
            )
        })?;
        entries.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        Ok(Self {
            repository,
            commit,
            entries,
            bytes_kept: AtomicUsize::new(0),
            budget: MEMORY_BUDGET,
            searches: SearchCache::default(),
            index: Mutex::default(),
        })
    }

    pub fn repository(&self) -> &Repository {
        &self.repository
    }

    pub fn commit(&self) -> &CommitInfo {
        &self.commit
    }

    /// A card may give a commit's id cut short, or in capitals.
    pub fn is_at(&self, commit: &str) -> bool {
        is_commit_id(commit) && self.commit.id.starts_with(&commit.to_ascii_lowercase())
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn entry(&self, path: &str) -> Option<&Entry> {
        self.entries.binary_search_by(|entry| entry.path.as_str().cmp(path)).ok().map(|index| &self.entries[index])
    }

    /// As a file or as a folder.
    pub fn has_path(&self, path: &str) -> bool {
        self.entry(path).is_some() || !self.entries_under(path).is_empty()
    }

    /// Folders or files as they were typed, without stray slashes. With none, the root, which is the empty path.
    pub fn checked_scope(&self, scope: &[String]) -> Result<Vec<String>> {
        let tidy = |written: &String| {
            let path = RepoPath::typed(written);
            if path.is_empty() || self.has_path(&path) {
                return Ok(path.into());
            }
            let remedy = "Name a folder by its path from the repository's root.";
            Err(refuse(format!("{written} does not exist at this commit"), remedy))
        };
        if scope.is_empty() { Ok(vec![String::new()]) } else { scope.iter().map(tidy).collect() }
    }

    /// Everything below a folder, at any depth. The empty path is the root.
    pub fn entries_under(&self, folder: &str) -> &[Entry] {
        if folder.is_empty() {
            return &self.entries;
        }
        let prefix = format!("{}/", folder.trim_end_matches('/'));
        let rest = &self.entries[self.entries.partition_point(|entry| entry.path < prefix)..];
        &rest[..rest.partition_point(|entry| entry.path.starts_with(&prefix))]
    }

    pub fn text(&self, path: &str) -> Result<Text, Unreadable> {
        self.text_of(self.entry(path).ok_or_else(|| self.why_no_entry(path))?)
    }

    pub fn text_of(&self, entry: &Entry) -> Result<Text, Unreadable> {
        self.require_regular_file(entry)?;
        match self.content(entry)? {
            Content::Plain(text) if is_lfs_pointer(&text) => Err(Unreadable::LfsPointer),
            Content::Plain(text) => Ok(Text::new(text)),
            Content::Encoded(bytes) => Text::decode(&bytes).ok_or(Unreadable::Binary(bytes.len())),
            Content::Binary { size } => Err(Unreadable::Binary(size)),
        }
    }

    /// Reads the text into memory and indexes it ahead of the first search, on the calling thread alone.
    pub fn preload(&self, cancel: &Cancel) -> Result<(), Cancelled> {
        for entry in self.entries.iter().filter(|entry| entry.kind == EntryKind::File) {
            cancel.check()?;
            if self.bytes_kept.load(Ordering::Relaxed) + LARGEST_FILE > self.budget {
                break;
            }
            // Whoever needs this file later is told why it cannot be read.
            if let Ok(Content::Plain(text)) = self.content(entry)
                && text.len() >= SMALLEST_INDEXED
            {
                entry.blocks.get_or_init(|| blocks_of(&text));
            }
        }
        self.repository.close_idle_handles();
        Ok(())
    }

    /// Keeps at most this many bytes of text. The rest is read again on each use.
    pub fn with_memory_budget(self, budget: usize) -> Self {
        Self { budget, ..self }
    }

    /// How many files of code, configuration or documentation a partial clone lacks. No file is read to find out.
    ///
    /// `scope` holds folders or files. If it is empty, the whole repository is counted.
    pub fn count_missing_files(&self, scope: &[String]) -> Result<usize> {
        let scope: Vec<_> = scope.iter().map(|written| RepoPath::typed(written)).collect();
        let is_in_scope = |path: &str| {
            let holds = |folder: &RepoPath| folder.is_empty() || Path::new(path).starts_with(folder.as_str());
            scope.is_empty() || scope.iter().any(holds)
        };
        self.repository.with_git(|git| {
            let objects = git.odb()?;
            let files = self.entries.iter().filter(|entry| entry.kind == EntryKind::File);
            let missing = files.filter(|entry| !objects.exists_ext(entry.id, OdbLookupFlags::NO_REFRESH));
            Ok(missing.filter(|entry| is_in_scope(&entry.path) && FileForm::of(&entry.path).is_some()).count())
        })
    }

    /// A file's size in bytes, without reading it.
    pub fn size_of(&self, entry: &Entry) -> Result<usize, Unreadable> {
        self.repository.with_git(|git| Ok(git.odb()?.read_header(entry.id)?.0))
    }

    pub(super) fn why_no_entry(&self, path: &str) -> Unreadable {
        if !self.entries_under(path).is_empty() {
            return Unreadable::Folder;
        }
        let ancestor = path.match_indices('/').find_map(|(end, _)| self.entry(&path[..end]));
        ancestor.and_then(|entry| self.require_regular_file(entry).err()).unwrap_or(Unreadable::NoSuchFile)
    }

    fn require_regular_file(&self, entry: &Entry) -> Result<(), Unreadable> {
        match entry.kind {
            EntryKind::File => Ok(()),
            EntryKind::Submodule => Err(Unreadable::Submodule(entry.path.clone())),
            EntryKind::Symlink => Err(Unreadable::Symlink(self.link_target(entry)?)),
        }
    }

    pub(super) fn link_target(&self, link: &Entry) -> Result<String, Unreadable> {
        self.with_bytes(link, |target| String::from_utf8_lossy(target).into_owned())
    }

    pub(super) fn content(&self, entry: &Entry) -> Result<Content, Unreadable> {
        if let Some(content) = entry.content.get() {
            return Ok(content.clone());
        }
        let (content, size) = self.with_bytes(entry, |bytes| {
            if looks_binary(bytes) {
                return (Content::Binary { size: bytes.len() }, 0);
            }
            match std::str::from_utf8(bytes) {
                Ok(text) if !text.starts_with('\u{feff}') && memchr::memchr(0, bytes).is_none() => {
                    (Content::Plain(text.into()), bytes.len())
                }
                _ => (Content::Encoded(bytes.into()), bytes.len()),
            }
        })?;
        let fits = self.bytes_kept.load(Ordering::Relaxed) + size <= self.budget;
        if fits && entry.content.set(content.clone()).is_ok() {
            self.bytes_kept.fetch_add(size, Ordering::Relaxed);
        }
        Ok(content)
    }

    pub(super) fn with_bytes<T>(&self, entry: &Entry, read: impl FnOnce(&[u8]) -> T) -> Result<T, Unreadable> {
        self.repository.with_git(|git| {
            let objects = git.odb()?;
            match objects.read_header(entry.id)? {
                (size, _) if size > LARGEST_FILE => Err(Unreadable::TooLarge(size)),
                _ => Ok(read(objects.read(entry.id)?.data())),
            }
        })
    }
}

impl Entry {
    /// Video, image, audio, font, archive or compiled code, going by the extension alone.
    pub fn has_binary_extension(&self) -> bool {
        const BINARY: &str = "7z a aac apk avi avif bin bmp bz2 ckpt class db dll dmg docx dylib eot exe flac gguf gif gz \
            h5 heic icns ico iso jar jpeg jpg m4a m4v mkv mov mp3 mp4 mpeg mpg npy npz o ogg onnx otf parquet pdf pkl png \
            pptx psd pt pth pyc rar safetensors so sqlite tar tgz tif tiff ttc ttf wasm wav webm webp whl wmv woff woff2 \
            xlsx xz zip zst";
        let extension = self.path.rsplit_once('.').map_or("", |(_, extension)| extension);
        BINARY.split(' ').any(|binary| binary.eq_ignore_ascii_case(extension))
    }
}

pub(super) fn is_lfs_pointer(text: &str) -> bool {
    text.starts_with("version https://git-lfs.")
}

fn list_entries(git: &git2::Repository, commit: &str) -> Result<Vec<Entry>, git2::Error> {
    let mut entries = Vec::new();
    let mut folders = vec![(String::new(), git.find_commit(commit.parse()?)?.tree_id())];
    while let Some((folder, tree)) = folders.pop() {
        for item in &git.find_tree(tree)? {
            let path = format!("{folder}{}", String::from_utf8_lossy(item.name_bytes()));
            let kind = match item.filemode() & 0o170_000 {
                0o040_000 => {
                    folders.push((path + "/", item.id()));
                    continue;
                }
                0o120_000 => EntryKind::Symlink,
                0o160_000 => EntryKind::Submodule,
                _ => EntryKind::File,
            };
            let (content, blocks, parsed) = (OnceLock::new(), OnceLock::new(), ParseOnDemand::of_blob(item.id()));
            entries.push(Entry { path, kind, id: item.id(), content, blocks, parsed });
        }
    }
    Ok(entries)
}
