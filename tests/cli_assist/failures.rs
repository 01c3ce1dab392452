//! Each failure gets a bounded retry, or a message with its cause and remedy.

use std::net::TcpListener;

use serde_json::json;

use super::provider::*;
use super::*;

#[test]
fn what_no_retry_can_mend_is_told_at_once() {
    let desk = Desk::new();
    let declined = json(&json!({ "choices": [{ "message": {}, "finish_reason": "content_filter" }] }));
    let cases = [
        (error(401, "Incorrect API key"), "refused the key", "RUBRICATOR_MODEL_KEY"),
        (error(400, "API key not valid"), "refused the key", "RUBRICATOR_MODEL_KEY"),
        (error(404, "No such model"), "does not know the model scripted", "model's name"),
        (error(400, "It does not support tools"), "400 It does not support tools", "can call tools"),
        (error(429, "insufficient_quota"), "has no credit", "billing"),
        (response(429, &["retry-after: 3600"], ""), "rate limit", "3600 s"),
        (error(400, "Over the maximum context length"), "does not fit the context", "one criterion"),
        (says(&"word ".repeat(200_000)), "more than one answer can hold", "ask about less"),
        (declined, "declined", "another model"),
    ];
    for (line, cause, remedy) in cases {
        let (ran, requests) = desk.assist([line], &["1"]);
        ran.assert_failed(cause, remedy);
        assert_eq!(requests.len(), 1, "{cause}");
    }
}

#[test]
fn a_passing_failure_is_tried_again_with_the_same_request() {
    let desk = Desk::new();
    let cases = [
        (error(429, "Slow down"), "rate limit (429); trying again in 0 s (2 of 6)"),
        (error(503, "Overloaded"), "503 Overloaded"),
        (json(&json!({ "error": { "message": "Upstream broke" } })), "Upstream broke"),
        (response(200, &["content-type: application/json", "content-length: 99"], "{\"choi"), "cut off"),
        (response(200, &["content-type: text/html"], "<h1>Sign in</h1>"), "not a model's answer"),
    ];
    for (line, notice) in cases {
        let (ran, requests) = desk.assist([line, says("Done.")], &["1"]);
        ran.assert_finished();
        assert!(ran.messages.contains(notice), "{}", ran.messages);
        assert_eq!(requests[0].body, requests[1].body);
    }
}

#[test]
fn retries_come_to_an_end_and_proposals_are_kept() {
    let desk = Desk::new();
    let (ran, requests) = desk.assist([proposes("A shell."), error(500, "Broken")], &["1"]);
    ran.assert_failed("500 Broken", "later");
    assert_eq!((requests.len(), desk.proposals("1").len()), (5, 1));

    let (ran, requests) = desk.assist([error(429, "Slow down")], &["1"]);
    ran.assert_failed("rate limit", "later");
    assert_eq!(requests.len(), 6);
}

#[test]
fn a_silent_provider_is_given_up_on() {
    let (ran, _) = Desk::new().assist([silence()], &["1", "--patience", "1"]);
    ran.assert_failed("no answer within 1 s", "--patience");
    assert!(ran.messages.contains("(2 of 2)"));
}

#[test]
fn a_refused_connection_names_the_host() {
    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let ran = run(&mut Desk::new().assist_command(&format!("http://{closed}"), &["1"]));
    ran.assert_failed(&format!("cannot connect to {closed}"), "the server is running");
}

#[test]
fn an_overfull_context_is_shortened_from_its_oldest_result() {
    let overfull = error(400, "This model's maximum context length is 8192 tokens");
    let (ran, requests) = Desk::new().assist([reads("long.py"), reads("long.py"), overfull, says("Done.")], &["1"]);
    ran.assert_finished();
    let (before, after) = (requests[2].results(), requests[3].results());
    assert!(after[0].len() < before[0].len() / 4 && after[0].contains("Shortened"));
    assert_eq!(after[1], before[1]);
}

#[test]
fn a_malformed_call_is_answered_and_the_good_one_beside_it_runs() {
    let slips = calls(&[
        ("read_file", "{\"path\": ".into()),
        ("read_file", "[1]".into()),
        ("run_shell", "{}".into()),
        ("read_file", json!({ "path": "a.py" }).to_string()),
    ]);
    let (ran, requests) = Desk::new().assist([slips, says("Done.")], &["1"]);
    ran.assert_finished();
    let results = requests[1].results();
    assert!(results[..2].iter().all(|result| result.contains("not a valid JSON object")));
    assert!(results[2].contains("run_shell") && results[3].contains("subprocess.run"), "{results:?}");
    // Some servers refuse a conversation that holds bad JSON.
    assert_eq!(requests[1].body["messages"][2]["tool_calls"][0]["function"]["arguments"], "{}");
}

#[test]
fn a_model_that_gets_nowhere_is_stopped() {
    let desk = Desk::new();
    let (ran, requests) = desk.assist([reads("a.py")], &["1"]);
    ran.assert_failed("keeps repeating", "choose a model");
    assert_eq!(requests.len(), 9);

    let ever_new_slips = (0..40).map(|number| calls(&[("nothing", json!({ "try": number }).to_string())]));
    let (ran, requests) = desk.assist(ever_new_slips, &["1"]);
    ran.assert_failed("malformed or refused", "choose a model");
    assert_eq!(requests.len(), 25);
}

#[test]
fn a_step_runs_only_so_many_calls() {
    let flood = calls(&vec![("read_file", json!({ "path": "a.py" }).to_string()); 500]);
    let (_, requests) = Desk::new().assist([flood, says("Done.")], &["1"]);
    let results = requests[1].results();
    assert_eq!((results.len(), results.iter().filter(|result| !result.starts_with("Not run")).count()), (500, 50));
}
