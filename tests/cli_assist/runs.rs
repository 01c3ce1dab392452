//! Runs that go as planned, with their limits, stops and resumptions.

use std::process::Stdio;

use rubricator_core::assistant::{AssistEnd, AssistEnding, AssistLimits, AssistProgress, AssistRequest};
use rubricator_core::cancel::Cancel;
use rubricator_core::tools::{self, Access, Focus};
use serde_json::json;

use super::provider::*;
use super::*;

#[test]
fn the_model_gets_our_tools_and_no_others_and_its_proposal_is_stored() {
    let desk = Desk::new();
    let script = [reads("a.py"), proposes("It runs a shell."), says("Done.")];
    let (ran, requests) = desk.assist(script, &["1", "--criterion", "C4"]);
    assert!(ran.output.starts_with("audit 1: finished, 1 proposal, 3 steps, about "), "{}", ran.messages);
    assert!(ran.status == 0 && ran.output.ends_with("  > Done.\n"));
    assert!(ran.messages.contains("audit 1 (1 step, 100 tokens): Reading a.py"), "{}", ran.messages);

    let offered = requests[0].body["tools"].as_array().unwrap().iter().map(|tool| &tool["function"]["name"]);
    let ours = tools::list(&Access::new(Some(1), "scripted", false));
    assert_eq!(Vec::from_iter(offered), Vec::from_iter(ours.iter().map(|tool| tool.name)));
    assert_eq!(requests[0].body["messages"][0]["content"], tools::INSTRUCTIONS);
    assert!(requests[0].body["messages"][1]["content"].as_str().unwrap().contains("C4"));
    assert!(requests[1].results()[0].contains("subprocess.run"));
    assert_eq!(desk.proposals("1")[0]["by"], "scripted");
}

#[test]
fn a_limit_on_steps_is_for_each_audit_and_one_on_tokens_for_all() {
    let desk = Desk::new();
    let (ran, requests) = desk.assist([proposes("A shell."), reads("a.py")], &["1", "2", "--max-steps", "2"]);
    ran.assert_failed("audit 2: the assistant reached its limit on steps", "proposals are kept");
    assert_eq!((requests.len(), desk.proposals("1").len()), (4, 1));

    let (ran, requests) = desk.assist([reads("a.py")], &["1", "2", "--max-tokens", "250"]);
    ran.assert_failed("audit 2: not started", "--max-tokens");
    assert_eq!((requests.len(), &*ran.output), (3, "audit 1: not finished, 0 proposals, 3 steps, 300 tokens\n"));
}

#[test]
fn tokens_that_a_server_does_not_count_still_reach_the_limit() {
    let call = json!({ "id": "c", "type": "function", "function": { "name": "rubric", "arguments": "{}" } });
    let uncounted = json(&json!({ "choices": [{ "message": { "tool_calls": [call] } }] }));
    let (ran, requests) = Desk::new().assist([uncounted], &["1", "--max-tokens", "20"]);
    ran.assert_failed("limit on tokens", "raise the limit");
    assert_eq!(requests.len(), 1);
}

#[test]
fn one_failing_audit_does_not_stop_the_others() {
    let (ran, _) = Desk::new().assist([error(400, "No."), says("Done.")], &["7", "1", "2"]);
    ran.assert_failed("there is no audit 7", "rubricator list");
    assert!(ran.output.contains("audit 1: not finished") && ran.output.contains("audit 2: finished"));
}

#[test]
fn a_process_that_is_killed_has_stored_its_proposals() {
    let desk = Desk::new();
    let server = Scripted::start([proposes("A shell."), silence()]);
    let mut process = desk.assist_command(&server.address, &["1"]).stderr(Stdio::null()).spawn().unwrap();
    server.await_request();
    server.await_request();
    process.kill().unwrap();
    process.wait().unwrap();
    assert_eq!(desk.proposals("1").len(), 1);
}

/// Runs in this process, as the window does, and stops as soon as `should_stop`.
fn assist_until(
    desk: &Desk,
    assistant: &Assistant,
    request: &AssistRequest,
    cancel: &Cancel,
    should_stop: impl Fn(&AssistProgress) -> bool,
) -> AssistEnding {
    let watch = |progress: &AssistProgress| {
        if should_stop(progress) {
            cancel.cancel();
        }
    };
    assistant.assist(&desk.library, 1, request, AssistLimits::default(), cancel, watch).unwrap()
}

fn resuming(focus: Focus) -> AssistRequest {
    let mut request = AssistRequest::new(None, focus);
    request.resume = true;
    request
}

#[test]
fn a_stop_ends_a_silence_a_stream_and_a_wait() {
    let (desk, assistant, request) = (Desk::new(), Assistant::default(), resuming(Focus::Audit));
    let server = Scripted::start([silence()]);
    desk.choose(Provider::Compatible, "scripted", &server);
    let cancel = Cancel::default();
    let stopper = cancel.clone();
    std::thread::spawn(move || {
        server.await_request();
        stopper.cancel();
    });
    assert_eq!(assist_until(&desk, &assistant, &request, &cancel, |_| false).end, AssistEnd::Stopped);

    let stream = events(&[json!({ "choices": [{ "delta": { "content": "word ".repeat(100) } }] })]);
    let server = Scripted::start([stream.clone(), stream.then_hanging()]);
    desk.choose(Provider::Compatible, "scripted", &server);
    let ending = assist_until(&desk, &assistant, &request, &Cancel::default(), |now| now.tokens > 0);
    assert_eq!((ending.end, server.requests().len()), (AssistEnd::Stopped, 2));

    let server = Scripted::start([response(429, &["retry-after: 100"], "")]);
    desk.choose(Provider::Compatible, "scripted", &server);
    let is_waiting = |now: &AssistProgress| now.notice.as_ref().is_some_and(|notice| notice.contains("in 100 s"));
    let ending = assist_until(&desk, &assistant, &request, &Cancel::default(), is_waiting);
    assert_eq!((ending.end, server.requests().len()), (AssistEnd::Stopped, 1));
}

#[test]
fn a_stopped_conversation_is_resumed_only_for_the_same_question() {
    let (desk, assistant) = (Desk::new(), Assistant::default());
    let two_reads = calls(&vec![("read_file", json!({ "path": "a.py" }).to_string()); 2]);
    let server = Scripted::start([two_reads, error(401, "No."), says("Done.")]);
    desk.choose(Provider::Compatible, "scripted", &server);
    let assist = |focus, should_stop: fn(&AssistProgress) -> bool| {
        assist_until(&desk, &assistant, &resuming(focus), &Cancel::default(), should_stop)
    };

    let stopped = assist(Focus::Audit, |now| now.steps == 1);
    assert_eq!((stopped.end, stopped.can_resume, server.requests().len()), (AssistEnd::Stopped, true, 1));

    let failed = assist(Focus::Audit, |_| false);
    let request = server.await_request();
    assert!(request.results()[0].contains("subprocess.run") && request.results()[1].starts_with("Not run"));
    assert_eq!((failed.end, failed.can_resume), (AssistEnd::Failed, true));

    let finished = assist(Focus::Criterion { criterion: "C4".into() }, |_| false);
    assert!(server.await_request().results().is_empty());
    assert_eq!((finished.end, finished.can_resume, &*finished.last_words), (AssistEnd::Finished, false, "Done."));
}

#[test]
fn a_batch_resumes_the_audits_that_failed_or_ran_out_of_steps() {
    let (desk, assistant) = (Desk::new(), Assistant::default());
    let server = Scripted::start([reads("a.py"), error(401, "No."), says("Done.")]);
    desk.choose(Provider::Compatible, "scripted", &server);
    let mut limits = AssistLimits::default();
    limits.steps = 1;
    let assist = |ids: &[i64]| {
        assistant.assist_many(&desk.library, ids, &resuming(Focus::Audit), limits, &Cancel::default(), |_| ()).unwrap()
    };
    let failed = assist(&[1, 2]);
    assert_eq!((failed.ending.failed.len(), &failed.unfinished, server.requests().len()), (2, &vec![1, 2], 2));
    assert_eq!(assist(&failed.unfinished).ending.done, [1, 2]);
    assert!(server.await_request().results()[0].contains("subprocess.run"));
}

#[test]
fn the_test_of_a_model_wants_a_tool_call_and_sends_nothing_of_an_audit() {
    let desk = Desk::new();
    let server = Scripted::start([calls(&[("confirm", "{}".into())]), says("Ready!")]);
    desk.choose(Provider::Compatible, "scripted", &server);
    let test = || Assistant::default().test_model(&desk.library, &Cancel::default());
    assert!(test().unwrap().message.ends_with("answered, and can call tools."));
    assert!(test().unwrap_err().to_string().contains("did not call the tool"));
    assert!(server.await_request().body.to_string().len() < 500);
}
