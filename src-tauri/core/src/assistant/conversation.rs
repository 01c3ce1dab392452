//! The messages of a run, and keeping them within a model's context.

use genai::chat::{ChatMessage, ChatRequest, ContentPart, MessageContent, Tool, ToolResponse};
use serde_json::Value;

use super::ModelChoice;
use crate::tools::{self, Access, Assignment};

/// In bytes: about 100,000 tokens, which the usual contexts hold.
const USUAL_ROOM: usize = 360_000;
/// Enough of a result to show what it was.
const KEPT_OF_A_RESULT: usize = 200;
const SHORTENED: &str = "\n[Shortened to fit your context. If you need this again, ask for only the part you need.]";

/// What a conversation must have been about, and with whom, to be resumed.
#[derive(PartialEq)]
pub(super) struct Subject {
    pub choice: ModelChoice,
    pub assignment: Assignment,
    pub focus: tools::Focus,
}

pub(super) struct Conversation {
    pub subject: Subject,
    request: ChatRequest,
    /// The size at which to shorten it without waiting for the provider to complain.
    room: usize,
}

impl Conversation {
    pub fn new(subject: Subject, access: &Access, prompt: String) -> Self {
        let tools = tools::list(access).into_iter().map(|tool| {
            Tool::new(tool.name).with_description(tool.description).with_schema(Value::Object(tool.schema))
        });
        let request = ChatRequest::from_user(prompt).with_system(tools::INSTRUCTIONS).with_tools(tools);
        Self { subject, request, room: USUAL_ROOM }
    }

    pub fn request(&self) -> &ChatRequest {
        &self.request
    }

    pub fn size(&self) -> usize {
        let ChatRequest { system, tools, messages, .. } = &self.request;
        let tools: usize = tools.iter().flatten().map(Tool::size).sum();
        system.as_ref().map_or(0, String::len) + tools + messages.iter().map(ChatMessage::size).sum::<usize>()
    }

    /// Both at once, because providers refuse a call that has no result.
    pub fn add_step(&mut self, answer: MessageContent, results: Vec<ToolResponse>) {
        self.request.messages.extend([ChatMessage::assistant(answer), results.into()]);
        if self.size() > self.room {
            // By a lot and seldom, since each change to old messages empties the provider's cache.
            self.shorten_old_results(self.room / 2);
        }
    }

    /// For when the provider says that it does not fit. False if there is nothing left to shorten.
    pub fn make_room(&mut self) -> bool {
        let before = self.size();
        self.shorten_old_results(before / 2);
        if self.size() == before {
            self.shorten(self.request.messages.len(), before / 2, |_| true);
        }
        let is_shorter = self.size() < before;
        if is_shorter {
            self.room = self.room.min(before * 9 / 10);
        }
        is_shorter
    }

    /// Spares the latest results, which the model has not read, and the rubric, which it needs to the end.
    fn shorten_old_results(&mut self, goal: usize) {
        self.shorten(self.request.messages.len() - 1, goal, |result| result.fn_name.as_deref() != Some("rubric"));
    }

    /// Shortens results in the first `count` messages, oldest first, until the size is down to `goal`.
    fn shorten(&mut self, count: usize, goal: usize, may_shorten: impl Fn(&ToolResponse) -> bool) {
        let mut excess = self.size().saturating_sub(goal);
        for part in self.request.messages[..count].iter_mut().flat_map(|message| message.content.iter_mut()) {
            let ContentPart::ToolResponse(result) = part else { continue };
            let before = result.content.len();
            if excess > 0 && before > KEPT_OF_A_RESULT + SHORTENED.len() && may_shorten(result) {
                result.content.truncate(result.content.floor_char_boundary(KEPT_OF_A_RESULT));
                result.content.push_str(SHORTENED);
                excess = excess.saturating_sub(before - result.content.len());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assistant::Provider;

    #[test]
    fn a_long_run_stays_within_its_room_and_keeps_the_rubric_and_the_latest_result() {
        let choice = ModelChoice::new(Provider::Compatible, "m", "");
        let subject = Subject { choice, assignment: Assignment::Score, focus: tools::Focus::Audit };
        let mut conversation = Conversation { subject, request: ChatRequest::from_user("Go"), room: USUAL_ROOM };
        let page = "é".repeat(10_000);
        for tool in std::iter::once("rubric").chain(["read_file"; 200]) {
            conversation.add_step("".into(), vec![ToolResponse::new("id", &page).with_fn_name(tool)]);
            assert!(conversation.size() <= USUAL_ROOM);
        }
        let results: Vec<_> = conversation.request.messages.iter().flat_map(|m| m.content.tool_responses()).collect();
        assert_eq!([0, 1, 200].map(|step| results[step].content == page), [true, false, true]);
        assert!(results[1].content.ends_with(SHORTENED));
    }
}
