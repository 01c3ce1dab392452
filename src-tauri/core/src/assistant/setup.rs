//! The model in force: what is saved, with the environment over it.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::key::{HeldKey, Key, remove_from_keyring};
use super::link::Link;
use super::provider::Address;
use super::{AssistLimits, Assistant, Disclosed, ModelChoice, Provider, ProviderInfo};
use crate::error::refuse;
use crate::library::Library;

const SETTING: &str = "assistant";
const MODEL_VARIABLE: &str = "RUBRICATOR_MODEL";
const ADDRESS_VARIABLE: &str = "RUBRICATOR_MODEL_URL";
const KEY_VARIABLE: &str = "RUBRICATOR_MODEL_KEY";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Saved {
    choice: Option<ModelChoice>,
    limits: AssistLimits,
    /// The address whose key is in the keyring. Noted here, because opening a keyring can ask for a password.
    keyring_address: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum KeySource {
    None,
    Environment,
    Keyring,
    Memory,
}

#[derive(Debug, Clone, Serialize, TS)]
#[non_exhaustive]
pub struct AssistantSetup {
    pub providers: Vec<ProviderInfo>,
    /// With `None`, nothing can be sent.
    pub choice: Option<ModelChoice>,
    /// The environment names the model or its address.
    pub is_from_environment: bool,
    pub disclosed: Option<Disclosed>,
    pub key: KeySource,
    pub key_note: Option<String>,
    pub limits: AssistLimits,
}

impl Assistant {
    /// Opens neither the keyring nor a connection.
    pub fn setup(&self, library: &Library) -> Result<AssistantSetup> {
        let saved = Saved::read(library)?;
        // A mistake in the environment must not shut the settings. A run or a test says what it is.
        let choice = saved.in_force().ok();
        let address = choice.as_ref().map(ModelChoice::full_address).transpose()?;
        let key = address.map_or(KeySource::None, |address| self.key_source(&saved, &address));
        let key_note = (key == KeySource::Memory).then(|| {
            format!(
                "No keyring took the key, so it is kept only until this window closes. To keep it, \
                 start or unlock a keyring such as GNOME Keyring or KWallet, or set {KEY_VARIABLE}."
            )
        });
        Ok(AssistantSetup {
            providers: Provider::ALL.map(Provider::info).into(),
            is_from_environment: variable(MODEL_VARIABLE).or_else(|| variable(ADDRESS_VARIABLE)).is_some(),
            disclosed: choice.as_ref().map(ModelChoice::disclosed).transpose()?,
            choice,
            key,
            key_note,
            limits: saved.limits,
        })
    }

    /// This is the user's consent, so show [`ModelChoice::disclosed`] first. `None` takes it back.
    pub fn choose(&self, library: &Library, choice: Option<&ModelChoice>) -> Result<AssistantSetup> {
        let choice = choice.map(|typed| ModelChoice::new(typed.provider, &typed.model, &typed.address));
        if let Some(choice) = &choice {
            choice.full_address()?;
            if choice.model.is_empty() {
                return Err(refuse("the model has no name", "Give the name that the provider lists it under."));
            }
        }
        Saved { choice, ..Saved::read(library)? }.write(library)?;
        self.setup(library)
    }

    pub fn set_limits(&self, library: &Library, limits: AssistLimits) -> Result<AssistantSetup> {
        if limits.steps == 0 || limits.tokens == 0 || limits.patience_seconds == 0 {
            return Err(refuse("a limit is 0", "Give each limit a number of 1 or more."));
        }
        Saved { limits, ..Saved::read(library)? }.write(library)?;
        self.setup(library)
    }

    /// Keeps a key for the saved model's address, in place of any earlier key.
    pub fn store_key(&self, library: &Library, key: &str) -> Result<AssistantSetup> {
        let key = Key::new(key)?;
        let mut saved = Saved::read(library)?;
        let address = saved.choice.as_ref().ok_or_else(nothing_chosen)?.full_address()?;
        if let Some(earlier) = saved.keyring_address.take() {
            // A keyring that has gone away must not stand in the way of the new key.
            let _ = remove_from_keyring(&earlier);
        }
        let is_in_keyring = key.put_in_keyring(&address).is_ok();
        saved.keyring_address = is_in_keyring.then(|| address.as_str().to_owned());
        *self.held_key.lock() = (!is_in_keyring).then_some(HeldKey { address, key });
        saved.write(library)?;
        self.setup(library)
    }

    pub fn forget_key(&self, library: &Library) -> Result<AssistantSetup> {
        *self.held_key.lock() = None;
        let mut saved = Saved::read(library)?;
        if let Some(address) = saved.keyring_address.take() {
            saved.write(library)?;
            remove_from_keyring(&address)?;
        }
        self.setup(library)
    }

    /// Says why no run could start, if the model or its key is missing. Sends nothing.
    pub fn check_ready(&self, library: &Library) -> Result<()> {
        self.model_and_key(library).map(drop)
    }

    pub(super) fn link(&self, library: &Library, limits: AssistLimits) -> Result<Link> {
        let (choice, key) = self.model_and_key(library)?;
        Link::new(choice, key, limits.patience_seconds)
    }

    fn model_and_key(&self, library: &Library) -> Result<(ModelChoice, Key)> {
        let saved = Saved::read(library)?;
        let choice = saved.in_force()?;
        let address = choice.full_address()?;
        let key = match self.key_source(&saved, &address) {
            KeySource::Environment => Key::new(&variable(KEY_VARIABLE).unwrap_or_default())?,
            KeySource::Memory => self.key_held_for(&address).unwrap_or_default(),
            KeySource::Keyring => Key::from_keyring(&address)?,
            KeySource::None if choice.provider.info().needs_key => {
                return Err(refuse(
                    format!("there is no key for {}", address.host()),
                    format!("Type one in Settings, or set {KEY_VARIABLE}."),
                ));
            }
            KeySource::None => Key::default(),
        };
        Ok((choice, key))
    }

    fn key_source(&self, saved: &Saved, address: &Address) -> KeySource {
        if variable(KEY_VARIABLE).is_some() {
            KeySource::Environment
        } else if self.key_held_for(address).is_some() {
            KeySource::Memory
        } else if saved.keyring_address.as_deref() == Some(address.as_str()) {
            KeySource::Keyring
        } else {
            KeySource::None
        }
    }

    fn key_held_for(&self, address: &Address) -> Option<Key> {
        self.held_key.lock().as_ref().filter(|held| held.address == *address).map(|held| held.key.clone())
    }
}

impl Saved {
    fn read(library: &Library) -> Result<Self> {
        library.store.setting(SETTING)
    }

    fn write(&self, library: &Library) -> Result<()> {
        library.store.set_setting(SETTING, self)
    }

    fn in_force(&self) -> Result<ModelChoice> {
        let model = variable(MODEL_VARIABLE).or_else(|| Some(self.choice.as_ref()?.model.clone()));
        let choice = match (model, variable(ADDRESS_VARIABLE), &self.choice) {
            (Some(model), Some(address), _) => ModelChoice::new(Provider::Compatible, &model, &address),
            (Some(model), None, Some(saved)) => ModelChoice::new(saved.provider, &model, &saved.address),
            // A model's name says nothing about where the user wants their code to go.
            _ => return Err(nothing_chosen()),
        };
        choice.full_address()?;
        Ok(choice)
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.trim().is_empty())
}

fn nothing_chosen() -> anyhow::Error {
    refuse(
        "no model is set up, so nothing was sent",
        format!("Choose one in the window's Settings, or set both {MODEL_VARIABLE} and {ADDRESS_VARIABLE}."),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_held_key_is_given_only_to_its_own_address() {
        let address = |text| ModelChoice::new(Provider::Compatible, "m", text).full_address().unwrap();
        let assistant = Assistant::default();
        *assistant.held_key.lock() = Some(HeldKey { address: address("https://a.test/v1"), key: Key::default() });
        assert!(assistant.key_held_for(&address("https://a.test/v1/")).is_some());
        for other in ["http://a.test/v1", "https://a.test:8443/v1", "https://a.test/other", "https://b.test/v1"] {
            assert!(assistant.key_held_for(&address(other)).is_none(), "{other}");
        }
    }
}
