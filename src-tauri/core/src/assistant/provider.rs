//! Which model to ask, where it is, and what the user is told about that.

use std::net::IpAddr;

use anyhow::Result;
use reqwest::Url;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::refuse;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Provider {
    Anthropic,
    OpenAi,
    Gemini,
    /// Any server with OpenAI's chat completions, such as Ollama or llama.cpp.
    Compatible,
}

#[derive(Debug, Clone, Serialize, TS)]
#[non_exhaustive]
pub struct ProviderInfo {
    pub provider: Provider,
    pub name: &'static str,
    /// `None` if the user must give one.
    pub usual_address: Option<&'static str>,
    pub needs_key: bool,
}

impl Provider {
    pub(super) const ALL: [Self; 4] = [Self::Anthropic, Self::OpenAi, Self::Gemini, Self::Compatible];

    pub(super) fn info(self) -> ProviderInfo {
        let (name, usual_address) = match self {
            Self::Anthropic => ("Anthropic", Some("https://api.anthropic.com/v1/")),
            Self::OpenAi => ("OpenAI", Some("https://api.openai.com/v1/")),
            Self::Gemini => ("Gemini", Some("https://generativelanguage.googleapis.com/v1beta/")),
            Self::Compatible => ("OpenAI-compatible (Ollama, llama.cpp and others)", None),
        };
        ProviderInfo { provider: self, name, usual_address, needs_key: self != Self::Compatible }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct ModelChoice {
    pub provider: Provider,
    pub model: String,
    /// Empty for the provider's usual one.
    pub address: String,
}

/// What is sent, and where to, in plain words.
#[derive(Debug, Clone, Serialize, TS)]
#[non_exhaustive]
pub struct Disclosed {
    pub host: String,
    pub is_local: bool,
    pub sentences: Vec<String>,
}

impl ModelChoice {
    pub fn new(provider: Provider, model: &str, address: &str) -> Self {
        Self { provider, model: model.trim().to_owned(), address: address.trim().to_owned() }
    }

    pub fn disclosed(&self) -> Result<Disclosed> {
        let address = self.full_address()?;
        let (host, is_local) = (address.host(), address.is_local());
        let route = match (is_local, address.0.scheme()) {
            (true, _) => "That address is on this computer. Nothing leaves it, unless the server there passes it on.",
            (false, "http") => "That address is on another computer, and neither the text nor the key is encrypted.",
            (false, _) => "That text leaves this computer, under the provider's terms and at its prices.",
        };
        let sentences = vec![
            format!(
                "When you ask the assistant, {host} receives the rubric, the public part of the audit, \
                 and any file of the audited commit that the model reads or searches."
            ),
            route.to_owned(),
            "Private notes and withheld evidence are never sent. Text that looks like a secret is masked first."
                .to_owned(),
        ];
        Ok(Disclosed { host, is_local, sentences })
    }

    pub(super) fn full_address(&self) -> Result<Address> {
        match self.address.trim() {
            "" => Address::parse(self.provider.info().usual_address.unwrap_or_default()),
            typed => Address::parse(typed),
        }
    }
}

/// A base address, which ends in a slash and holds no credentials.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Address(Url);

impl Address {
    /// A refusal does not quote the text, which may be a key typed in the wrong place.
    fn parse(text: &str) -> Result<Self> {
        let mut url =
            Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https")).ok_or_else(|| {
                refuse(
                    "the model's address is not a web address",
                    "Give the server's base address, such as http://localhost:8080/v1.",
                )
            })?;
        if !url.username().is_empty() || url.password().is_some() || url.query().is_some() || url.fragment().is_some() {
            return Err(refuse(
                "the model's address has a password, a ? or a # in it",
                "Give only the base address, and the key by itself.",
            ));
        }
        let base = format!("{}/", url.path().trim_end_matches('/').trim_end_matches("/chat/completions"));
        url.set_path(&base);
        Ok(Self(url))
    }

    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    /// With its port, if that is not the usual one.
    pub fn host(&self) -> String {
        self.0.authority().to_owned()
    }

    pub fn is_local(&self) -> bool {
        let host = self.0.host_str().unwrap_or_default();
        host == "localhost" || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_the_same_however_it_ends() {
        for typed in ["http://a.test/v1", "http://A.test:80/v1/", "http://a.test/v1/chat/completions"] {
            assert_eq!(Address::parse(typed).unwrap().as_str(), "http://a.test/v1/");
        }
    }

    #[test]
    fn an_address_that_could_hold_a_key_is_refused_unquoted() {
        for typed in ["https://me:hunter2@a.test/", "https://a.test/?key=hunter2", "hunter2", "file:///hunter2"] {
            assert!(!Address::parse(typed).unwrap_err().to_string().contains("hunter2"));
        }
    }

    #[test]
    fn only_loopback_is_called_local() {
        let disclosed = |address| ModelChoice::new(Provider::Compatible, "m", address).disclosed().unwrap();
        assert!(["http://localhost:1", "http://127.0.0.1:1", "http://[::1]:1"].iter().all(|a| disclosed(a).is_local));
        let lookalike = disclosed("http://127.0.0.1.a.test:8080/v1");
        assert_eq!((lookalike.is_local, &*lookalike.host), (false, "127.0.0.1.a.test:8080"));
        assert!(lookalike.sentences[1].contains("encrypted"));
    }
}
