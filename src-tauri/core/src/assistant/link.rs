//! The connection to a provider, and one request over it.

use std::cell::Cell;
use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Context, Result};
use futures_util::StreamExt;
use genai::adapter::AdapterKind;
use genai::chat::{CacheControl, ChatOptions, ChatRequest, ChatStreamEvent, ReasoningEffort};
use genai::resolver::{AuthData, Endpoint};
use genai::webc::Error::ResponseFailedNotJson;
use genai::{Client, Headers, ModelIden, ServiceTarget};
use serde_json::Value;
use tokio::runtime::Runtime;
use tokio::time::timeout;

use super::answer::{Answer, LARGEST_ANSWER};
use super::key::Key;
use super::provider::Address;
use super::trouble::Trouble;
use super::{ModelChoice, Provider};
use crate::cancel::{Cancel, Cancelled};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(20);
const STOP_CHECK_INTERVAL: Duration = Duration::from_millis(20);

pub(super) struct Link {
    pub choice: ModelChoice,
    pub address: Address,
    pub key: Key,
    pub patience: Duration,
    /// Not at first for a compatible server: all of those can give a whole answer, but not all can stream.
    streams: Cell<bool>,
    client: Client,
    /// Taken only when the link is dropped.
    runtime: Option<Runtime>,
}

impl Link {
    pub fn new(choice: ModelChoice, key: Key, patience_seconds: u64) -> Result<Self> {
        let address = choice.full_address()?;
        let mut http = reqwest::Client::builder()
            // A redirect would take the code and the key to an address that the user never chose.
            .redirect(reqwest::redirect::Policy::none())
            // The runtime stands still while tools run, and would not notice a kept connection close.
            .pool_max_idle_per_host(0)
            .connect_timeout(CONNECT_TIMEOUT);
        if address.is_local() {
            http = http.no_proxy();
        }
        let http = http.build().context("cannot prepare a connection to the model")?;
        Ok(Self {
            streams: Cell::new(choice.provider != Provider::Compatible),
            client: Client::builder().with_reqwest(http).build()?,
            runtime: Some(tokio::runtime::Builder::new_current_thread().enable_all().build()?),
            patience: Duration::from_secs(patience_seconds),
            choice,
            address,
            key,
        })
    }

    /// `on_growth` is told how many bytes of a streamed answer have come.
    pub fn ask(
        &self,
        request: &ChatRequest,
        cancel: &Cancel,
        on_growth: impl FnMut(usize),
    ) -> Result<Result<Answer, Trouble>, Cancelled> {
        let mut request = request.clone();
        if self.choice.provider == Provider::Anthropic {
            // It caches only up to a mark. The others find a repeated beginning by themselves.
            if let Some(last) = request.messages.last_mut() {
                last.options = Some(CacheControl::Ephemeral.into());
            }
        }
        let answer = match self.streams.get() {
            true => self.until_stopped(cancel, self.streamed(request, on_growth))?,
            false => self.until_stopped(cancel, self.whole(request))?,
        };
        if matches!(answer, Err(Trouble::OtherForm)) {
            self.streams.set(!self.streams.get());
        }
        Ok(answer.and_then(Answer::usable))
    }

    pub fn wait(&self, time: Duration, cancel: &Cancel) -> Result<(), Cancelled> {
        self.until_stopped(cancel, async { tokio::time::sleep(time).await })
    }

    fn until_stopped<T>(&self, cancel: &Cancel, work: impl Future<Output = T>) -> Result<T, Cancelled> {
        let stopped = async {
            while cancel.check().is_ok() {
                tokio::time::sleep(STOP_CHECK_INTERVAL).await;
            }
        };
        self.runtime.as_ref().ok_or(Cancelled)?.block_on(async {
            tokio::select! {
                biased;
                () = stopped => Err(Cancelled),
                done = work => Ok(done),
            }
        })
    }

    async fn whole(&self, request: ChatRequest) -> Result<Answer, Trouble> {
        let options = self.options();
        let response = timeout(self.patience, self.client.exec_chat(self.target(), request, Some(&options))).await;
        match response.map_err(|_| Trouble::Silent)? {
            Ok(response) => match response.captured_raw_body.as_ref().map(|body| &body["error"]) {
                None | Some(Value::Null) => Ok(Answer::from_whole(response)),
                Some(error) => Err(Trouble::of_late_error(error)),
            },
            Err(genai::Error::ChatResponseGeneration { response_body, .. }) => {
                Answer::salvage(&response_body).ok_or(Trouble::Garbled)
            }
            Err(genai::Error::WebModelCall { webc_error: ResponseFailedNotJson { content_type, body }, .. }) => {
                if content_type.starts_with("text/event-stream") {
                    return Err(Trouble::OtherForm);
                }
                Answer::salvage(&body.parse().unwrap_or_default()).ok_or(Trouble::Garbled)
            }
            Err(error) => Err((&error).into()),
        }
    }

    async fn streamed(&self, request: ChatRequest, mut on_growth: impl FnMut(usize)) -> Result<Answer, Trouble> {
        let is_compatible = self.choice.provider == Provider::Compatible;
        let response = self.client.exec_chat_stream(self.target(), request, Some(&self.options())).await;
        let mut stream = response.map_err(|error| Trouble::from(&error))?.stream;
        let mut text_size = 0;
        // Each piece of a call repeats all of the call so far.
        let mut call_sizes = HashMap::new();
        let mut size = 0;
        while let Some(event) = timeout(self.patience, stream.next()).await.map_err(|_| Trouble::Silent)? {
            match event.map_err(|error| Trouble::from(&error))? {
                ChatStreamEvent::End(end) => {
                    // For two providers, genai makes up an end when the stream breaks off.
                    let answer = Answer::from_stream(end);
                    return if is_compatible || answer.has_stop_reason() { Ok(answer) } else { Err(Trouble::Cut) };
                }
                ChatStreamEvent::Chunk(piece) | ChatStreamEvent::ReasoningChunk(piece) => {
                    text_size += piece.content.len();
                }
                ChatStreamEvent::ToolCallChunk(piece) => {
                    call_sizes.insert(piece.tool_call.call_id.clone(), piece.tool_call.size());
                }
                _ => {}
            }
            size = text_size + call_sizes.values().sum::<usize>();
            if size > LARGEST_ANSWER {
                return Err(Trouble::TooLong);
            }
            on_growth(size);
        }
        Err(if is_compatible && size == 0 { Trouble::OtherForm } else { Trouble::Cut })
    }

    /// Given in full, or genai would guess the provider from the model's name, and look for keys in the environment.
    fn target(&self) -> ServiceTarget {
        let adapter = match self.choice.provider {
            Provider::Anthropic => AdapterKind::Anthropic,
            Provider::OpenAi => AdapterKind::OpenAIResp,
            Provider::Gemini => AdapterKind::Gemini,
            Provider::Compatible => AdapterKind::Custom(0),
        };
        let base = self.address.as_str();
        let auth = match self.key.reveal() {
            Some(key) => AuthData::from_single(key),
            None => AuthData::RequestOverride { url: format!("{base}chat/completions"), headers: Headers::default() },
        };
        ServiceTarget {
            endpoint: Endpoint::from_owned(base.to_owned()),
            auth,
            model: ModelIden::new(adapter, self.choice.model.clone()),
        }
    }

    fn options(&self) -> ChatOptions {
        let options =
            ChatOptions::default().with_capture_content(true).with_capture_tool_calls(true).with_capture_usage(true);
        match self.choice.provider {
            // Both refuse a conversation that comes back without the model's signed thoughts.
            Provider::Anthropic | Provider::Gemini => options.with_capture_reasoning_content(true),
            Provider::OpenAi => options.with_prompt_cache_key("rubricator"),
            // This effort is never sent. It keeps genai from reading one into a name such as "mistral-medium".
            Provider::Compatible => {
                options.with_capture_raw_body(true).with_reasoning_effort(ReasoningEffort::Budget(0))
            }
        }
    }
}

impl Drop for Link {
    /// A runtime that is simply dropped waits for a name lookup that hangs.
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}
