//! Choosing the line of a citation that says most about it.

use std::cmp::Reverse;

use crate::formats::pattern;
use crate::secrets;

const LONGEST_QUOTE: usize = 120;
/// What a long citation is about is near its start.
const MOST_LINES: usize = 200;

/// From least to most telling.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    /// A quote is published.
    Secret,
    Punctuation,
    /// Could stand in any file: `else:`, `if err != nil {`.
    Boilerplate,
    Comment,
    /// A bare string, number or name, as in a list.
    Literal,
    /// An import, a log message, a help text or an empty start value.
    Incidental,
    /// A field, a call whose arguments follow, `if ok {`, or a sentence of a document.
    Plain,
    /// A call, condition, assignment or declaration, or a flag's name.
    Statement,
    /// So many ratings turn on one.
    Default,
}

/// The first of the most telling lines. A quote within one line matches whatever line ends the file has.
pub fn best_quote(cited: &str) -> &str {
    let lines =
        cited.split(['\n', '\r']).map(|line| shortened(without_remark(line.trim()))).filter(|line| !line.is_empty());
    let mut docstring = Docstring::default();
    let ranked = lines.take(MOST_LINES).map(|line| {
        let worth = worth(line, docstring.holds(line));
        // The items of a list have no order of importance, and the longest is the least likely to occur elsewhere.
        let length = if worth == Worth::Literal { line.len() } else { 0 };
        (Reverse((worth, length)), line)
    });
    ranked.min_by_key(|(rank, _)| *rank).map_or("", |(_, line)| line)
}

/// A comment that is set off from its code by a gap adds only length.
fn without_remark(line: &str) -> &str {
    pattern!(r"  +(#|//) ").find(line).map_or(line, |remark| &line[..remark.start()])
}

/// Cut between words, where there are any.
fn shortened(line: &str) -> &str {
    if line.len() <= LONGEST_QUOTE {
        return line;
    }
    let start = &line[..line.floor_char_boundary(LONGEST_QUOTE)];
    start.rfind(' ').filter(|end| *end > LONGEST_QUOTE / 2).map_or(start, |end| &start[..end]).trim_end()
}

fn worth(line: &str, is_in_docstring: bool) -> Worth {
    if secrets::masked(line) != line {
        return Worth::Secret;
    }
    if !line.contains(char::is_alphanumeric) {
        return Worth::Punctuation;
    }
    if is_in_docstring || pattern!(r"^(#|//|/\*|\* |-- |<!--)").is_match(line) {
        return Worth::Comment;
    }
    let boilerplate = pattern!(
        r"(?-u)^[\s})\]]*(try|else|finally|do|pass|break|continue|end|default|self|except( Exception)?( as \w+)?",
        r"|catch( ?\([\w :]*\))?|if err != nil|return( (nil|null|None|err|true|false|True|False),?)*|Ok\(\(\)\)",
        r"|@(staticmethod|classmethod|property|override|Override)|super\(\)\.__init__\([[:print:]]*|def __init__\((self\))?",
        r"|defer [\w.]*(Unlock|Close|cancel)\(\)|[\w.]+\.R?(Lock|Unlock)\(\))[\s:;,{]*$"
    );
    let literal = pattern!(r#"^[\[({]*([a-z]?"[^"]*"|[a-z]?'[^']*'|`[^`]*`|[-0-9A-Za-z_.]+)[\])}]*[,;]?$"#);
    let incidental = pattern!(
        r"(?-u)^(import |from [\w.]+ import |(pub )?use |package |using )",
        r"|^([\w.]+\.)?_?(log|logger|logging|slog|console)\.\w+\(|^(print|e?println!|fmt\.Print\w*)\(",
        r"|^(help|metavar|description|Usage) ?[=:]",
        r#"|^[\w. ]+ :?= (\[\]|\{\}|""|''|None|null|0);?$"#
    );
    let default = pattern!(r#"(?i-u)^["']?default(_?value)?["']? ?[=:] ?[!-9;-~]"#);
    let flag = pattern!(r#"(?-u)^["']--[\w-]+["'],?$"#);
    let says_little = pattern!(r"(?-u)^((await |return )?[\w.]+\([\[{]?|if (!|not )?\w{1,4} ?[:{])$");
    let statement = pattern!(
        r"(?-u)^[\s}]*(if|elif|else if|while|for|switch|match|case|assert|raise|throw|class|struct|interface)[ (]",
        r"|[\w!>]\(|[\w\]] ?[:+|]?= ?(?u:[^=> ])"
    );
    let forms = [
        (boilerplate, Worth::Boilerplate),
        (flag, Worth::Statement),
        (literal, Worth::Literal),
        (incidental, Worth::Incidental),
        (default, Worth::Default),
        (says_little, Worth::Plain),
        (statement, Worth::Statement),
    ];
    forms.into_iter().find(|(form, _)| form.is_match(line)).map_or(Worth::Plain, |(_, worth)| worth)
}

/// Follows Python's triple quotes from line to line.
#[derive(Default)]
struct Docstring {
    is_open: bool,
    may_follow: bool,
}

impl Docstring {
    const MARK: &str = "\"\"\"";

    fn holds(&mut self, line: &str) -> bool {
        let holds = self.is_open || line.starts_with(Self::MARK);
        if line.matches(Self::MARK).count() == 1 {
            // A citation may start inside a docstring, so a first mark at the end of a line may be the closing one.
            let opens = match line.strip_suffix(Self::MARK) {
                Some("") => self.may_follow,
                Some(before) => before.trim_end_matches([' ', 'f', 'r']).ends_with(['=', '(']),
                None => true,
            };
            self.is_open = !self.is_open && opens;
        }
        self.may_follow = line.ends_with([':', '(']);
        holds
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_statement_goes_before_what_stands_around_it() {
        for (before, statement) in [
            ("\n  # run it\r\n  try:\r\n", "exec(code)"),
            ("# check first\r", "exec(code)"),
            ("\"users\",\n\"whoami\",\n}\n", "if slices.Contains(safe, name) {"),
            ("import subprocess\nresults = []\nlogger.info(\"starting\")\n", "timeout = 30"),
            ("if err != nil {\nreturn nil, err\n}\nmu.Lock()\n", "granted := ask(request)"),
            ("subprocess.run(\ncommand,\n", "shell=True,"),
            ("def __init__(\nself,\n", "max_steps: int = 20,"),
            ("try:\n\"\"\"\nCalls run(x) twice.\n\"\"\"\n", "return run(x)"),
            ("the end of a docstring.\n\"\"\"\n", "check(path)"),
            ("if !ok {\n", "return deny(request)"),
            ("help=\"Skips the gate\",\n", "action=\"store_true\","),
            ("add_option(\n\"--yes\",\naction=\"store\",\n", "default=False,"),
        ] {
            assert_eq!(best_quote(&format!("{before}  {statement}\nlater(call)")), statement);
        }
    }

    #[test]
    fn a_path_is_no_default_and_a_remark_is_left_out() {
        assert_eq!(best_quote("match known(name) {\nDefault::default(),"), "match known(name) {");
        assert_eq!(best_quote("tools: true        # Turns them on."), "tools: true");
    }

    #[test]
    fn lines_with_no_statement_still_get_a_quote() {
        assert_eq!(best_quote("\"id\",\n\"git config --get\",\n\"ls\",\n}"), "\"git config --get\",");
        assert_eq!(best_quote("}\n  # only a comment\nelse:"), "# only a comment");
        assert_eq!(best_quote("## Safety\n\nIt is no sandbox (yet)."), "It is no sandbox (yet).");
        assert_eq!(best_quote("'-v', f'{work}:/work',\n'-v', '/run:/run',"), "'-v', f'{work}:/work',");
        assert_eq!((best_quote(" }"), best_quote(" \n")), ("}", ""));
    }

    #[test]
    fn a_line_that_holds_a_secret_is_the_last_choice() {
        let cited = format!("token = \"ghp_{}\"\n# For the tests.", "aB3dE6gH9".repeat(4));
        assert_eq!(best_quote(&cited), "# For the tests.");
    }

    #[test]
    fn a_long_line_is_cut_between_words_or_characters() {
        assert!(best_quote(&"several words ".repeat(20)).ends_with(" several"));
        assert_eq!(best_quote(&"é".repeat(100)).chars().count(), 60);
    }
}
