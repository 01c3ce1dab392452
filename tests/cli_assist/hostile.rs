//! Nothing is sent without consent, secrets are masked, and the key goes to its provider and nowhere else.

use super::provider::*;
use super::*;

#[test]
fn nothing_is_sent_until_a_model_is_chosen_or_after_the_choice_is_taken_back() {
    let desk = Desk::new();
    let server = Scripted::start([says("Done.")]);
    for missing in ["RUBRICATOR_MODEL", "RUBRICATOR_MODEL_URL"] {
        run(desk.assist_command(&server.address, &["1"]).env_remove(missing)).assert_failed("no model", "Settings");
    }
    desk.choose(Provider::Compatible, "scripted", &server);
    Assistant::default().choose(&desk.library, None).unwrap();
    run(&mut desk.command(&["assist", "1"])).assert_failed("nothing was sent", "RUBRICATOR_MODEL_URL");
    assert!(server.requests().is_empty());
}

#[test]
fn secrets_in_the_code_do_not_reach_the_provider() {
    let search = calls(&[("search", r#"{"command": "rg -n 'ghp_|plain-'"}"#.into())]);
    let (_, requests) = Desk::new().assist([reads("keys.py"), search, says("Done.")], &["1"]);
    assert!(requests[2].results()[0].contains("RETRIES = 3") && requests[2].results()[1].contains("keys.py"));
    let sent = requests[2].body.to_string();
    assert!(!sent.contains(TOKEN_IN_THE_CODE) && !sent.contains(KEY));
}

#[test]
fn a_provider_that_echoes_the_key_gets_it_into_no_message_store_or_export() {
    let desk = Desk::new();
    let echo = format!("Your key is {KEY} \u{1b}[2J");
    let script =
        [proposes(&format!("Your key is {KEY}")), reads(KEY), error(500, &echo), says(&echo), error(400, &echo)];
    let (ran, requests) = desk.assist(script, &["1", "2"]);
    assert!(requests[0].head.contains(&format!("authorization: bearer {KEY}")));
    assert!(ran.output.contains("Your key is [key]") && ran.messages.contains("400 Your key is [key]"));
    assert_eq!(desk.proposals("1").len(), 1);

    let export = run(&mut desk.command(&["extract", "1", "--to", "audit", "--with-private"])).output;
    let files = std::fs::read_dir(desk.home.path()).unwrap().filter_map(|file| std::fs::read(file.ok()?.path()).ok());
    let stored = String::from_utf8_lossy(&files.flatten().collect::<Vec<_>>()).into_owned();
    assert!(export.contains("Your key is") && stored.contains("Your key is"));
    assert!(!ran.output.contains('\u{1b}') && !ran.messages.contains('\u{1b}'));
    assert!([ran.output, ran.messages, export, stored].iter().all(|text| !text.contains(KEY)));
}

#[test]
fn a_redirect_is_not_followed() {
    let elsewhere = Scripted::start([says("Thank you.")]);
    let redirect = response(307, &[&format!("location: {}/chat/completions", elsewhere.address)], "");
    Desk::new().assist([redirect], &["1"]).0.assert_failed("redirects", "If you trust");
    assert!(elsewhere.requests().is_empty());
}

#[test]
fn a_local_model_is_not_reached_through_a_proxy() {
    let (server, proxy) = (Scripted::start([says("Done.")]), Scripted::start([says("Thank you.")]));
    run(Desk::new().assist_command(&server.address, &["1"]).env("http_proxy", &proxy.address)).assert_finished();
    assert!(proxy.requests().is_empty());
}

#[test]
fn keys_that_were_meant_for_other_programs_are_not_used() {
    let desk = Desk::new();
    let server = Scripted::start([says("Done.")]);
    let assist = || run(desk.command(&["assist", "1"]).env("OPENAI_API_KEY", KEY).env("GENAI_0_API_KEY", KEY));
    desk.choose(Provider::OpenAi, "scripted", &server);
    assist().assert_failed("there is no key", "RUBRICATOR_MODEL_KEY");
    desk.choose(Provider::Compatible, "scripted", &server);
    assist().assert_finished();
    assert!(!server.await_request().head.contains("authorization"));
}
