//! A provider's key: keeping it in the system's keyring, and out of everything else.

use anyhow::Result;
use serde_json::Value;

use super::provider::Address;
use crate::error::refuse;

const KEYRING_SERVICE: &str = "rubricator";
const MASK: &str = "[key]";
/// Servers that need no key are often given a word for one, such as "none", which code and prose have too.
const SHORTEST_SECRET: usize = 8;

/// It has no `Debug`, `Display` or `Serialize`, so it cannot be written by accident.
#[derive(Clone, Default)]
pub(super) struct Key(String);

/// A typed key that the keyring did not take.
pub(super) struct HeldKey {
    pub address: Address,
    pub key: Key,
}

impl Key {
    pub fn new(text: &str) -> Result<Self> {
        let text = text.trim();
        if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(refuse(
                "the key is empty, or has a space or an unusual character in it",
                "Copy it again from the provider.",
            ));
        }
        Ok(Self(text.to_owned()))
    }

    /// `None` for the default, which stands for no key.
    pub fn reveal(&self) -> Option<&str> {
        Some(self.0.as_str()).filter(|text| !text.is_empty())
    }

    pub fn mask(&self, text: &str) -> String {
        if self.0.len() < SHORTEST_SECRET { text.to_owned() } else { text.replace(&self.0, MASK) }
    }

    /// For a provider's complaint, where even a short key is likely to be the key.
    pub fn mask_always(&self, text: &str) -> String {
        self.reveal().map_or_else(|| text.to_owned(), |key| text.replace(key, MASK))
    }

    pub fn mask_json(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.mask(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.mask_json(item)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.mask_json(field)),
            _ => {}
        }
    }

    /// The entry is named after the address, so no other address can find it.
    pub fn put_in_keyring(&self, address: &Address) -> keyring::Result<()> {
        keyring::Entry::new(KEYRING_SERVICE, address.as_str())?.set_password(&self.0)
    }

    pub fn from_keyring(address: &Address) -> Result<Self> {
        let found = keyring::Entry::new(KEYRING_SERVICE, address.as_str()).and_then(|entry| entry.get_password());
        Self::new(&found.map_err(|_| {
            refuse(
                format!("the system's keyring did not give the key for {}", address.host()),
                "Unlock the keyring, type the key again in Settings, or set RUBRICATOR_MODEL_KEY.",
            )
        })?)
    }
}

pub(super) fn remove_from_keyring(address: &str) -> Result<()> {
    match keyring::Entry::new(KEYRING_SERVICE, address).and_then(|entry| entry.delete_credential()) {
        Ok(()) | Err(keyring::Error::NoEntry) => Ok(()),
        Err(_) => Err(refuse(
            "the system's keyring cannot be opened, so the key may still be in it",
            format!("Rubricator will not use it again. Remove the entry \"{KEYRING_SERVICE}\" from the keyring."),
        )),
    }
}
