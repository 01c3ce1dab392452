//! The rubric that the user has chosen, with its evidence rules.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::Serialize;
use ts_rs::TS;

use super::Library;
use super::failure::Failure;
use crate::fingerprint::{fingerprint, fingerprint_of};
use crate::rubric::{Guide, Revisions, Rubric, RubricFolder};
use crate::store::{INDEX_FORM, Store};
use crate::suggest::Rules;

const RUBRIC_FOLDER: &str = "rubric_folder";
/// A fingerprint of the release and the rubric that the library's figures were derived with.
const INDEXED_WITH: &str = "indexed_with";

/// The rubric in use, with its evidence rules.
#[derive(Clone, Serialize, TS)]
#[ts(export)]
pub struct Method {
    pub rubric: Rubric,
    /// The rules for applying it, and the kinds of project.
    pub(crate) guide: Guide,
    /// The team's own rubric folder, if one is chosen.
    pub folder: Option<String>,
    /// Why that folder does not load any more. The built-in rubric then stands in for it.
    pub failure: Option<Failure>,
    #[serde(skip)]
    own_rules: Option<Arc<Rules>>,
    /// Of the files of a team's rubric.
    #[serde(skip)]
    pub(super) files_fingerprint: Option<String>,
}

impl Method {
    /// With no folder, the built-in rubric.
    pub fn load(folder: Option<&Path>) -> Result<Self> {
        let Some(folder) = folder else {
            return Ok(Self {
                rubric: Rubric::built_in().clone(),
                guide: Guide::load(&RubricFolder::built_in(), Rubric::built_in())?,
                folder: None,
                failure: None,
                own_rules: None,
                files_fingerprint: None,
            });
        };
        Self::of_team(folder).with_context(|| format!("the rubric in {}", folder.display()))
    }

    fn of_team(folder: &Path) -> Result<Self> {
        let files = RubricFolder::read(folder)?;
        let rubric = Rubric::load_compatible(&files)?;
        let (guide, rules) = (Guide::load(&files, &rubric)?, Rules::load(&files)?);
        Revisions::load(&files, &rubric)?.attach_to(&rubric);
        Ok(Self {
            rubric,
            guide,
            folder: Some(std::path::absolute(folder)?.to_string_lossy().into_owned()),
            failure: None,
            own_rules: Some(Arc::new(rules)),
            files_fingerprint: Some(fingerprint(&format!("{files:?}"))),
        })
    }

    pub fn rules(&self) -> &Rules {
        self.own_rules.as_deref().unwrap_or_else(|| Rules::built_in())
    }

    pub(super) fn in_use(store: &Store) -> Result<Self> {
        let folder: Option<String> = store.setting(RUBRIC_FOLDER)?;
        let method = match Self::load(folder.as_deref().map(Path::new)) {
            Ok(method) => method,
            Err(failure) => Self { folder, failure: Some(failure.into()), ..Self::load(None)? },
        };
        method.bring_index_up_to_date(store)?;
        Ok(method)
    }

    fn bring_index_up_to_date(&self, store: &Store) -> Result<()> {
        let current = fingerprint_of(&(env!("CARGO_PKG_VERSION"), INDEX_FORM, &self.rubric, &self.files_fingerprint));
        if store.setting::<String>(INDEXED_WITH)? != current {
            store.reindex(&self.rubric)?;
            store.set_setting(INDEXED_WITH, &current)?;
        }
        Ok(())
    }
}

impl Library {
    pub fn method(&self) -> Arc<Method> {
        self.method.lock().clone()
    }

    /// A folder with a mistake in it changes nothing. `None` goes back to the built-in rubric.
    pub fn use_rubric(&self, folder: Option<&Path>) -> Result<Arc<Method>> {
        let method = Arc::new(Method::load(folder)?);
        self.store.set_setting(RUBRIC_FOLDER, &method.folder)?;
        method.bring_index_up_to_date(&self.store)?;
        *self.method.lock() = method.clone();
        self.code.forget(|_| true);
        Ok(method)
    }
}
