//! Giving a search the scope that files require.

use std::sync::LazyLock;

use regex::Regex;

use super::Search;

/// The flags of `rg` that take a value, whether or not Rubricator can replay them.
const SHORT_WITH_VALUE: &str = "ABCEMTdefgjmrt";
const LONG_WITH_VALUE: &str = "after-context before-context color colors context context-separator dfa-size-limit \
    encoding engine field-context-separator field-match-separator file glob hostname-bin hyperlink-format iglob \
    ignore-file max-columns max-count max-depth maxdepth max-filesize path-separator pre pre-glob regex-size-limit \
    regexp replace sort sortr threads type type-add type-clear type-not";

impl Search {
    /// If the scope is empty, moves the command's paths into it. With no paths, the scope is `.`.
    pub(crate) fn fill_scope(&mut self) {
        if !self.scope.trim().is_empty() {
            return;
        }
        match split_off_paths(&self.search) {
            Some((command, paths)) => (self.search, self.scope) = (command, paths),
            None => self.scope = ".".into(),
        }
    }
}

/// The command without its paths, and the paths, all quoted as they were. `None` if it has none, or is not plain `rg`.
fn split_off_paths(command: &str) -> Option<(String, String)> {
    let words = written_words(command)?;
    let values: Vec<String> = words.iter().map(|word| unquoted(word)).collect();
    let needs_shell = |word: &&str| ["|", "||", "&&", ";", ">", "<"].contains(word) || word.starts_with("2>");
    if values.first()? != "rg" || words.iter().any(needs_shell) {
        return None;
    }
    let positions = path_positions(&values);
    let mut kept = Vec::new();
    let mut paths = Vec::new();
    for (position, word) in words.into_iter().enumerate() {
        if positions.binary_search(&position).is_ok() { paths.push(word) } else { kept.push(word) }
    }
    (!paths.is_empty()).then(|| (kept.join(" "), paths.join(" ")))
}

/// The words of a command, with their quotes. `None` if a quote is not closed.
fn written_words(command: &str) -> Option<Vec<&str>> {
    static WORD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?s)(?:[^ \t\n'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+"#).expect("valid pattern"));
    let is_all_words = WORD.split(command).all(|between| between.trim().is_empty());
    is_all_words.then(|| WORD.find_iter(command).map(|word| word.as_str()).collect())
}

fn unquoted(word: &str) -> String {
    // The empty quotes keep a leading `#` from starting a comment.
    shell_words::split(&format!("''{word}")).unwrap_or_default().concat()
}

fn path_positions(words: &[String]) -> Vec<usize> {
    let mut positions = Vec::new();
    let mut needs_pattern = true;
    let mut words = words.iter().enumerate().skip(1);
    while let Some((position, word)) = words.next() {
        let (flag, value_follows) = if word == "--" {
            positions.extend(words.by_ref().map(|(position, _)| position));
            break;
        } else if let Some(long) = word.strip_prefix("--") {
            let name = long.split('=').next().unwrap_or(long);
            (name, LONG_WITH_VALUE.split(' ').any(|known| known == long))
        } else if let Some(letters) = word.strip_prefix('-').filter(|letters| !letters.is_empty()) {
            let Some(at) = letters.find(|letter| SHORT_WITH_VALUE.contains(letter)) else { continue };
            (&letters[at..=at], at + 1 == letters.len())
        } else {
            positions.push(position);
            continue;
        };
        needs_pattern &= !["e", "regexp", "f", "file", "files"].contains(&flag);
        if value_follows {
            words.next();
        }
    }
    if needs_pattern && !positions.is_empty() {
        positions.remove(0);
    }
    positions
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(command: &str, scope: &str) -> [String; 2] {
        let mut search = Search { search: command.into(), scope: scope.into(), hits: 0, note: String::new() };
        search.fill_scope();
        [search.search, search.scope]
    }

    #[test]
    fn paths_move_to_an_empty_scope() {
        for (given, command, scope) in [
            ("rg -n x src", "rg -n x", "src"),
            ("rg 'a  b' \"my dir\" lib -g *.py", "rg 'a  b' -g *.py", "\"my dir\" lib"),
            ("rg -ne x -A 2 --max-depth 3 --glob=*.rs src", "rg -ne x -A 2 --max-depth 3 --glob=*.rs", "src"),
            ("rg -tpy #todo src", "rg -tpy #todo", "src"),
            ("rg --files src", "rg --files", "src"),
            ("rg -- --yes src", "rg -- --yes", "src"),
        ] {
            assert_eq!(filled(given, " "), [command, scope]);
        }
    }

    #[test]
    fn any_other_command_stays_as_it_is() {
        for command in ["rg -n  x", "rg -t py x", "rg 'x src", "grep x src", "rg x src | wc -l", ""] {
            assert_eq!(filled(command, ""), [command, "."]);
        }
        assert_eq!(filled("rg x src", "lib"), ["rg x src", "lib"]);
    }
}
