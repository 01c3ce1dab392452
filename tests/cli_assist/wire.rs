//! Each provider's own format, through a call and its result. Every model here is named like another provider's.

use serde_json::json;

use super::provider::*;
use super::*;

const ARGUMENTS: &str = r#"{"path": "a.py"}"#;

/// The first answer breaks off before its last event, and so is asked for again. Returns the request with the result.
fn exchange(provider: Provider, model: &str, call: &[Value], end: &[Value]) -> Request {
    let desk = Desk::new();
    let server = Scripted::start([events(&call[..call.len() - 1]), events(call), events(end)]);
    desk.choose(provider, model, &server);
    let ran = run(desk.command(&["assist", "1"]).env("RUBRICATOR_MODEL_KEY", KEY));
    assert_eq!(ran.output, "audit 1: finished, 0 proposals, 2 steps, 200 tokens\n  > Done.\n", "{}", ran.messages);
    assert!(ran.messages.contains("trying again"));
    server.requests().pop().unwrap()
}

fn has_the_code(result: &Value) -> bool {
    result.to_string().contains("subprocess.run")
}

#[test]
fn anthropic() {
    let message = |blocks: &[(Value, Value)], stop: &str| {
        let usage = json!({ "input_tokens": 10, "cache_read_input_tokens": 80 });
        let mut events = vec![json!({ "type": "message_start", "message": { "usage": usage } })];
        for (block, delta) in blocks {
            events.push(json!({ "type": "content_block_start", "content_block": block }));
            events.push(json!({ "type": "content_block_delta", "delta": delta }));
            events.push(json!({ "type": "content_block_stop" }));
        }
        let usage = json!({ "output_tokens": 10 });
        events.push(json!({ "type": "message_delta", "delta": { "stop_reason": stop }, "usage": usage }));
        events.push(json!({ "type": "message_stop" }));
        events
    };
    let thought = (json!({ "type": "thinking", "thinking": "Hm." }), json!({ "signature": "signed" }));
    let call = (json!({ "type": "tool_use", "id": "c0", "name": "read_file" }), json!({ "partial_json": ARGUMENTS }));
    let end = message(&[(json!({ "type": "text" }), json!({ "text": "Done." }))], "end_turn");

    let Request { head, body } = exchange(Provider::Anthropic, "gpt-5", &message(&[thought, call], "tool_use"), &end);
    assert!(head.starts_with("post /v1/messages ") && head.contains(&format!("x-api-key: {KEY}")));
    assert_eq!(body["tools"][0]["input_schema"]["type"], "object");
    assert_eq!(body["messages"][1]["content"][0]["signature"], "signed");
    let result = &body["messages"][2]["content"][0];
    assert!(result["tool_use_id"] == "c0" && has_the_code(result));
    assert_eq!(result["cache_control"]["type"], "ephemeral");
    assert_eq!(body.to_string().matches("cache_control").count(), 1);
}

#[test]
fn openai() {
    let usage = json!({ "input_tokens": 90, "output_tokens": 10, "total_tokens": 100 });
    let response = json!({ "id": "r", "status": "completed", "model": "m", "output": [], "usage": usage });
    let completed = json!({ "type": "response.completed", "response": response });
    let item = json!({ "type": "function_call", "call_id": "c0", "name": "read_file", "arguments": ARGUMENTS });
    let call = [json!({ "type": "response.output_item.done", "output_index": 0, "item": item }), completed.clone()];
    let text = json!({ "type": "response.output_text.delta", "output_index": 0, "content_index": 0, "delta": "Done." });

    let Request { head, body } = exchange(Provider::OpenAi, "gemini-3", &call, &[text, completed]);
    assert!(head.starts_with("post /v1/responses ") && head.contains(&format!("authorization: bearer {KEY}")));
    assert!(body["store"] == false && body["prompt_cache_key"].is_string());
    let result = body["input"].as_array().unwrap().last().unwrap();
    assert!(result["call_id"] == "c0" && has_the_code(result));
}

#[test]
fn gemini() {
    let part = |part: Value| json!({ "candidates": [{ "content": { "role": "model", "parts": [part] } }] });
    let stop = json!({
        "candidates": [{ "content": { "role": "model", "parts": [{ "text": "" }] }, "finishReason": "STOP" }],
        "usageMetadata": { "promptTokenCount": 90, "candidatesTokenCount": 10, "totalTokenCount": 100 },
    });
    let call =
        json!({ "functionCall": { "name": "read_file", "args": { "path": "a.py" } }, "thoughtSignature": "signed" });
    let end = [part(json!({ "text": "Done." })), stop.clone()];

    let Request { head, body } = exchange(Provider::Gemini, "claude-5", &[part(call), stop], &end);
    assert!(head.starts_with("post /v1/models/claude-5:streamgeneratecontent?alt=sse "));
    assert!(head.contains(&format!("x-goog-api-key: {KEY}")));
    assert!(body["contents"][1].to_string().contains("signed"));
    let result = &body["contents"][2]["parts"][0]["functionResponse"];
    assert!(result["name"] == "read_file" && has_the_code(result));
}

#[test]
fn a_compatible_server_that_always_streams() {
    let chunks = |delta: Value| {
        let usage = json!({ "choices": [], "usage": { "total_tokens": 100 } });
        [json!({ "choices": [{ "delta": delta }] }), usage, json!("[DONE]")]
    };
    let call = json!({ "index": 0, "id": "c0", "function": { "name": "read_file", "arguments": ARGUMENTS } });
    let (call, end) = (chunks(json!({ "tool_calls": [call] })), chunks(json!({ "content": "Done." })));

    let request = exchange(Provider::Compatible, "claude-5", &call, &end);
    assert!(request.body["stream"] == true && request.results()[0].contains("subprocess.run"));
}

#[test]
fn a_compatible_server_that_never_streams_and_leaves_out_what_it_can() {
    let desk = Desk::new();
    let call = json!({ "function": { "name": "read_file", "arguments": { "path": "a.py" } } });
    let bare = response(200, &[], &json!({ "choices": [{ "message": { "tool_calls": [call] } }] }).to_string());
    for (model, ending) in [("mistral-medium", ""), ("gpt-6", "/")] {
        let server = Scripted::start([bare.clone(), says("Done.")]);
        let mut command = desk.assist_command(&format!("{}{ending}", server.address), &["1"]);
        run(command.env("RUBRICATOR_MODEL", model).env_remove("RUBRICATOR_MODEL_KEY")).assert_finished();

        let request = server.requests().pop().unwrap();
        assert!(request.head.starts_with("post /v1/chat/completions "));
        assert!(request.body["model"] == model && request.results()[0].contains("subprocess.run"));
        assert_eq!(Vec::from_iter(request.body.as_object().unwrap().keys()), ["model", "stream", "tools", "messages"]);
    }
}
