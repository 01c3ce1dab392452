//! Callers, callees, and code that nothing calls.

use rubricator_core::inventory::{Anchor, CallDirection, ChainLevel};

use super::*;

const SOURCE: &str = "\
import os
def low(c):
    os.system(c)
def middle(c):
    if c:
        low(c)
def unused(): middle(1)
def for_tests(): pass
later(middle)
@route
def page(): pass
class A:
    def flush(self): pass
def g(it): use(it.flush)
";

fn level(name: &str, line: u32, direction: CallDirection) -> anyhow::Result<Value> {
    let repo = TestRepo::with(&[("a.py", SOURCE), ("tests/test_a.py", "from a import for_tests\nfor_tests()")]);
    let at = Anchor { name: name.into(), file: "a.py".into(), line };
    Ok(serde_json::to_value(ChainLevel::of(&repo.snapshot("HEAD"), &at, direction, &Cancel::default())?)?)
}

fn rows(name: &str, line: u32, direction: CallDirection) -> Vec<String> {
    each(&level(name, line, direction).unwrap()["rows"], |row| {
        let parts = [&row["function"]["full_name"], &row["effect"], &row["step"]["link"], &row["step"]["condition"]];
        let parts: Vec<_> = parts.iter().filter_map(|part| part.as_str()).collect();
        format!("{} {}", row["step"]["line"], parts.join(" "))
    })
}

#[test]
fn callers_and_callees_come_with_their_conditions_and_effects() {
    assert_eq!(rows("low", 2, CallDirection::Callers), ["6 middle calls if `c`"]);
    assert_eq!(rows("middle", 7, CallDirection::Callers), ["7 unused calls", "9 passes"]);
    assert_eq!(rows("low", 6, CallDirection::Callees), ["3 execute calls"]);
    assert_eq!(rows("", 5, CallDirection::Callees), ["6 low calls if `c`"]);
}

#[test]
fn code_is_called_unused_only_where_nothing_may_call_it() {
    let disuse = |name, line| level(name, line, CallDirection::Callers).unwrap()["function"]["disuse"].to_string();
    let marks = [("unused", 7), ("for_tests", 8), ("low", 2), ("page", 11), ("flush", 13)]
        .map(|(name, line)| disuse(name, line));
    assert_eq!(marks, [r#""no_caller""#, r#""only_tests""#, "null", "null", "null"]);
}

#[test]
fn a_dependencys_function_has_no_tree() {
    let refusal = level("system", 3, CallDirection::Callers).unwrap_err().to_string();
    assert_eq!(refusal, "`os.system` is outside this repository");
}
