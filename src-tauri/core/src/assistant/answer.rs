//! One answer from a model.

use genai::chat::{ChatResponse, ContentPart, MessageContent, StopReason, StreamEnd, ToolCall, Usage};
use serde_json::Value;

use super::trouble::Trouble;

/// More than any provider lets a model write at once.
pub(super) const LARGEST_ANSWER: usize = 600_000;

pub(super) struct Answer {
    pub content: MessageContent,
    /// Sent and received, if the provider counts them.
    pub tokens: Option<usize>,
    stop: Option<StopReason>,
}

impl Answer {
    pub fn from_stream(end: StreamEnd) -> Self {
        Self {
            content: end.captured_content.unwrap_or_default(),
            tokens: end.captured_usage.as_ref().and_then(total),
            stop: end.captured_stop_reason,
        }
    }

    pub fn from_whole(response: ChatResponse) -> Self {
        let mut content = response.content;
        // Servers that give their reasoning under this name want it back. Some others refuse it.
        let body = response.captured_raw_body.unwrap_or_default();
        if let Some(reasoning) = body["choices"][0]["message"]["reasoning_content"].as_str() {
            content.push(ContentPart::ReasoningContent(reasoning.to_owned()));
        }
        Self { content, tokens: total(&response.usage), stop: response.stop_reason }
    }

    /// Reads a chat completion that genai refuses for one bad call, so that the model can be told of its slip.
    pub fn salvage(body: &Value) -> Option<Self> {
        let choice = &body["choices"][0];
        let message = choice.get("message")?;
        let calls = message["tool_calls"].as_array().into_iter().flatten().map(|call| ToolCall {
            call_id: call["id"].as_str().unwrap_or_default().to_owned(),
            fn_name: call["function"]["name"].as_str().unwrap_or_default().to_owned(),
            fn_arguments: call["function"]["arguments"].clone(),
            thought_signatures: None,
        });
        let text = message["content"].as_str().map(ContentPart::from_text);
        Some(Self {
            content: MessageContent::from_parts(Vec::from_iter(
                text.into_iter().chain(calls.map(ContentPart::ToolCall)),
            )),
            tokens: serde_json::from_value(body["usage"].clone()).ok().as_ref().and_then(total),
            stop: choice["finish_reason"].as_str().map(|reason| reason.to_owned().into()),
        })
    }

    pub fn has_stop_reason(&self) -> bool {
        self.stop.is_some()
    }

    /// An answer without calls ends a run, so it must be one that the model meant to end on.
    pub fn usable(self) -> Result<Self, Trouble> {
        match &self.stop {
            _ if self.content.size() > LARGEST_ANSWER => Err(Trouble::TooLong),
            _ if self.content.contains_tool_call() => Ok(self),
            Some(StopReason::MaxTokens(_)) => Err(Trouble::TooLong),
            Some(StopReason::ContentFilter(_)) => Err(Trouble::Declined),
            Some(StopReason::ToolCall(_)) => Err(Trouble::Garbled),
            None | Some(StopReason::Other(_)) if self.content.is_text_empty() => Err(Trouble::Garbled),
            _ => Ok(self),
        }
    }
}

/// A count of 0 means that the server does not count.
fn total(usage: &Usage) -> Option<usize> {
    let count = |tokens: Option<i32>| tokens.and_then(|tokens| usize::try_from(tokens).ok()).unwrap_or(0);
    let total = count(usage.total_tokens).max(count(usage.prompt_tokens) + count(usage.completion_tokens));
    (total > 0).then_some(total)
}
