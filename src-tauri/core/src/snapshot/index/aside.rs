//! Code that is in the repository but is not its product.

use crate::formats::pattern;
use crate::snapshot::syntax::facts::DeclarationKind;
use crate::snapshot::syntax::{Language, Parsed};

/// Whether a path is that of a test, an example, a document or vendored code.
pub(crate) fn is_aside(path: &str) -> bool {
    pattern!(
        r"(?x-u)
        (^|/)( (?i: tests? | __\w+__ | e2e | fixtures? | testdata | test[_-][\w-]+ | [\w-]+[_.-]tests? | mocks? | evals?
                  | examples? | samples? | demos? | cookbooks? | tutorials? | benchmarks? | benches | docs?
                  | node_modules | vendor(ed)? | third[_-]?party | site-packages | dist )
             | \w+Test )/
        | (^|/)( test_[\w-]* | conftest | tests? | \w+Tests? | [\w.-]+[_.-](tests?|mock) | [\w.-]+\.(spec|stories) )\.\w+$"
    )
    .is_match(path)
}

impl Parsed {
    /// Rust keeps tests in the file that they test.
    pub(crate) fn is_in_test_module(&self, offset: u32) -> bool {
        let is_for_tests = |index| self.decorators(index).any(|decorator| self.text(decorator.bytes) == "cfg(test)");
        self.code.language == Some(Language::Rust)
            && self.declarations_around(offset).any(|(index, around)| {
                around.kind == DeclarationKind::Module && self.text(around.name) == "tests" || is_for_tests(index)
            })
    }
}
