//! What can go wrong with a request, and how to say it.

use std::error::Error;
use std::sync::LazyLock;
use std::time::Duration;

use regex::Regex;
use reqwest::header::{HeaderMap, RETRY_AFTER};
use serde_json::Value;

use super::link::Link;
use crate::error::refuse;

const LONGEST_QUOTE: usize = 300;

/// Providers share no code for it, and their statuses run from 400 to 500.
static OVERFULL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)context.(length|size|window)|(prompt|input) is too long|input token count|request.too.large")
        .expect("valid pattern")
});

/// A `said` holds the provider's own words, and may hold the key.
#[derive(Debug)]
pub(super) enum Trouble {
    Unreachable {
        said: String,
    },
    Silent,
    Cut,
    Garbled,
    /// A stream where a whole answer was asked for, or the other way round.
    OtherForm,
    RateLimited {
        wait: Option<Duration>,
    },
    Unwell {
        said: String,
        wait: Option<Duration>,
    },
    Overfull,
    WrongKey,
    NoCredit {
        said: String,
    },
    NotFound {
        said: String,
    },
    Redirected,
    Refused {
        said: String,
    },
    Declined,
    TooLong,
}

impl From<&genai::Error> for Trouble {
    fn from(error: &genai::Error) -> Self {
        use genai::Error::{ChatResponse, HttpError, WebModelCall, WebStream};
        use genai::webc::Error::{Reqwest, ResponseFailedInvalidJson, ResponseFailedStatus};
        match error {
            HttpError { status, body, headers, .. }
            | WebModelCall { webc_error: ResponseFailedStatus { status, body, headers }, .. } => {
                Self::of_status(status.as_u16(), body, retry_after(headers))
            }
            WebModelCall { webc_error: Reqwest(error), .. } => Self::of_connection(error),
            WebModelCall { webc_error: ResponseFailedInvalidJson { .. }, .. } => Self::Cut,
            WebStream { error, .. } => match (error.downcast_ref::<genai::Error>(), error.downcast_ref()) {
                (Some(inner), _) => inner.into(),
                (_, Some(inner)) => Self::of_connection(inner),
                _ => Self::Cut,
            },
            ChatResponse { body, .. } => Self::of_late_error(body),
            _ => Self::Garbled,
        }
    }
}

impl Trouble {
    fn of_status(status: u16, body: &str, wait: Option<Duration>) -> Self {
        let said = format!("{status} {}", message_in(body));
        match status {
            300..=399 => Self::Redirected,
            401 => Self::WrongKey,
            400 | 403 if said.to_lowercase().contains("api key") => Self::WrongKey,
            402 => Self::NoCredit { said },
            429 if body.contains("insufficient_quota") => Self::NoCredit { said },
            429 if !said.contains("too large") => Self::RateLimited { wait },
            _ if status == 413 || OVERFULL.is_match(body) => Self::Overfull,
            404 => Self::NotFound { said },
            408 | 409 | 500.. => Self::Unwell { said, wait },
            _ => Self::Refused { said },
        }
    }

    /// An error that came after the status had said that all was well.
    pub fn of_late_error(body: &Value) -> Self {
        let body = body.to_string();
        if OVERFULL.is_match(&body) { Self::Overfull } else { Self::Unwell { said: message_in(&body), wait: None } }
    }

    fn of_connection(error: &reqwest::Error) -> Self {
        if !error.is_connect() {
            return Self::Cut;
        }
        let causes = std::iter::successors(Some(error as &dyn Error), |&cause| cause.source());
        let said = causes.last().map(ToString::to_string).unwrap_or_default();
        Self::Unreachable { said: said.split(" (os error").next().unwrap_or_default().to_owned() }
    }

    /// How many requests are worth making in all.
    pub fn tries(&self) -> u32 {
        match self {
            Self::RateLimited { .. } => 6,
            Self::Unwell { .. } | Self::Cut => 4,
            Self::Garbled | Self::OtherForm => 3,
            Self::Unreachable { .. } | Self::Silent => 2,
            _ => 1,
        }
    }

    pub fn wait_asked_for(&self) -> Option<Duration> {
        match self {
            Self::RateLimited { wait } | Self::Unwell { wait, .. } => *wait,
            _ => None,
        }
    }

    pub fn explain(&self, link: &Link) -> anyhow::Error {
        let (host, model) = (link.address.host(), &link.choice.model);
        let quote = |said: &str| {
            let line = link.key.mask_always(said).split_whitespace().collect::<Vec<_>>().join(" ");
            line[..line.floor_char_boundary(LONGEST_QUOTE)].to_owned()
        };
        const CHECK_ADDRESS: &str = "Check the model's name and the address, which usually ends in /v1.";
        const CHECK_KEY: &str = "Type the right key in Settings, or set RUBRICATOR_MODEL_KEY.";
        match self {
            Self::Unreachable { said } => refuse(
                format!("cannot connect to {host}: {}", quote(said)),
                "Check the address and the network, and that the server is running.",
            ),
            Self::Silent => refuse(
                format!("{host} gave no answer within {} s", link.patience.as_secs()),
                "Try again. For a slow model, raise the patience in Settings, or with --patience.",
            ),
            Self::Cut => refuse(format!("the answer from {host} was cut off"), "Check the network, and try again."),
            Self::Garbled | Self::OtherForm => {
                refuse(format!("{host} sent something that is not a model's answer"), CHECK_ADDRESS)
            }
            Self::RateLimited { wait } => refuse(
                format!("{host} has reached its rate limit (429)"),
                wait.filter(|wait| wait.as_secs() > 0).map_or_else(
                    || "Try again later, or raise the limit with the provider.".to_owned(),
                    |wait| format!("It asks for a wait of {} s. Try again after that.", wait.as_secs()),
                ),
            ),
            Self::Unwell { said, .. } => refuse(format!("{host} failed: {}", quote(said)), "Try again later."),
            Self::Overfull => refuse(
                format!("the conversation does not fit the context of {model}"),
                "Ask about one criterion at a time, or give the model a context of 32,000 tokens or more.",
            ),
            // Providers quote the two ends of a wrong key, which no mask would find.
            Self::WrongKey if link.key.reveal().is_some() => refuse(format!("{host} refused the key"), CHECK_KEY),
            Self::WrongKey => refuse(format!("{host} wants a key"), CHECK_KEY),
            Self::NoCredit { said } => refuse(
                format!("the account at {host} has no credit: {}", quote(said)),
                "Check the account's billing with the provider.",
            ),
            Self::NotFound { said } => {
                refuse(format!("{host} does not know the model {model}, or this path: {}", quote(said)), CHECK_ADDRESS)
            }
            Self::Redirected => refuse(
                format!("{host} redirects to another address, where nothing was sent"),
                "If you trust the other address, give that one.",
            ),
            Self::Refused { said } => refuse(
                format!("{host} refused the request: {}", quote(said)),
                "Check the model's name, that it can call tools, and that the key may use it.",
            ),
            Self::Declined => refuse(format!("{model} declined to answer"), "Try again, or choose another model."),
            Self::TooLong => refuse(
                format!("{model} wrote more than one answer can hold"),
                "Try again, ask about less at a time, or give the model a larger context.",
            ),
        }
    }
}

/// The message in a body of any of the usual shapes, or else all of it.
fn message_in(body: &str) -> String {
    let Ok(json) = serde_json::from_str::<Value>(body) else { return body.to_owned() };
    let places = ["/error/message", "/0/error/message", "/message", "/error", "/detail"];
    places.into_iter().find_map(|place| json.pointer(place)?.as_str()).map_or_else(|| json.to_string(), str::to_owned)
}

/// The header holds either seconds or a date.
fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let value = headers.get(RETRY_AFTER)?.to_str().ok()?.trim();
    let seconds = value.parse().ok().or_else(|| {
        let date = jiff::fmt::rfc2822::parse(value).ok()?;
        Some(date.timestamp().duration_since(jiff::Timestamp::now()).as_secs_f64())
    })?;
    Duration::try_from_secs_f64(f64::max(seconds, 0.0)).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_provider_is_understood_when_the_context_is_overfull() {
        let complaints = [
            (400, "prompt is too long: 210000 tokens > 200000 maximum"),
            (400, r#"{"error": {"message": "Too much", "code": "context_length_exceeded"}}"#),
            (429, "Request too large for the model on tokens per min"),
            (400, "The input token count (1200000) exceeds the maximum number of tokens allowed"),
            (500, "the request exceeds the available context size, try increasing it"),
            (413, ""),
        ];
        for (status, body) in complaints {
            assert!(matches!(Trouble::of_status(status, body, None), Trouble::Overfull), "{body}");
        }
    }

    #[test]
    fn a_wait_is_read_from_seconds_or_a_date() {
        let wait = |value: &str| retry_after(&HeaderMap::from_iter([(RETRY_AFTER, value.parse().unwrap())]));
        assert_eq!(wait("1.5"), Some(Duration::from_millis(1500)));
        assert_eq!(wait("Sun, 06 Nov 1994 08:49:37 GMT"), Some(Duration::ZERO));
        assert_eq!([wait("soon"), wait("1e99")], [None, None]);
    }
}
