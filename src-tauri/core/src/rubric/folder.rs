//! The files of a rubric folder, and reading them with errors that name file and line.

use std::path::Path;

use anyhow::Result;
use include_dir::{Dir, include_dir};
use serde::de::DeserializeOwned;

use crate::error::refuse;

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../rubric");

#[derive(Debug, Clone)]
pub struct DataFile {
    /// From the folder's root, with forward slashes.
    pub path: String,
    pub text: String,
}

impl DataFile {
    pub fn parse_toml<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text)
            .map_err(|error| self.mistake(error.span().map_or(0, |span| span.start), error.message()))
    }

    /// An error that names the first line of this file that contains `text`.
    pub fn mistake_at(&self, text: &str, what: &str) -> anyhow::Error {
        self.mistake(self.text.find(text).unwrap_or(0), what)
    }

    fn mistake(&self, offset: usize, what: &str) -> anyhow::Error {
        let line = self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        refuse(format!("{}:{line}: {what}", self.path), "Correct that line of the rubric.")
    }
}

#[derive(Debug, Clone)]
pub struct RubricFolder {
    files: Vec<DataFile>,
}

impl RubricFolder {
    pub fn new(mut files: Vec<DataFile>) -> Self {
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Self { files }
    }

    pub fn built_in() -> Self {
        let mut files = Vec::new();
        let mut folders = vec![&BUILT_IN];
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            files.extend(folder.files().map(|file| DataFile {
                path: file.path().to_string_lossy().replace('\\', "/"),
                text: String::from_utf8_lossy(file.contents()).into_owned(),
            }));
        }
        Self::new(files)
    }

    /// The built-in files, with those in a team's folder replacing or adding to them.
    pub fn read(folder: &Path) -> Result<Self> {
        let remedy = "Choose a folder with the layout of the built-in rubric; `rubricator rubric copy DIR` makes one.";
        let mut files = Vec::new();
        for found in ignore::WalkBuilder::new(folder).standard_filters(false).hidden(true).max_depth(Some(3)).build() {
            let path = found.map_err(|error| refuse(error.to_string(), remedy))?.into_path();
            let inside = path.strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
            let is_built_in = BUILT_IN.get_file(&inside).is_some();
            if is_built_in
                || (inside.ends_with(".toml") && ["criteria/", "evidence/"].iter().any(|part| inside.starts_with(part)))
            {
                let text = std::fs::read_to_string(&path)
                    .map_err(|error| refuse(format!("{inside}: {error}"), "Save it as UTF-8 text."))?;
                files.push(DataFile { path: inside, text: text.trim_start_matches('\u{feff}').to_owned() });
            }
        }
        if files.is_empty() {
            return Err(refuse("it has no rubric.toml, criteria/ or evidence/", remedy));
        }
        let mut unchanged = Self::built_in().files;
        unchanged.retain(|built_in| files.iter().all(|own| own.path != built_in.path));
        Ok(Self::new([files, unchanged].concat()))
    }

    pub fn file(&self, path: &str) -> Result<&DataFile> {
        self.files
            .iter()
            .find(|file| file.path == path)
            .ok_or_else(|| refuse(format!("the rubric has no {path}"), "Copy that file from the built-in rubric."))
    }

    /// The files whose path starts with `prefix`, in order of path.
    pub fn files_in<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a DataFile> {
        self.files.iter().filter(move |file| file.path.starts_with(prefix))
    }
}
