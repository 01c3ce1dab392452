//! What a README tells its reader to install, run or look at, and in which order.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::manifest::Manifest;
use crate::formats::pattern;
use crate::scorecard::RepoPath;

/// The lowest comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mention {
    /// In a command, a link or a path, at this offset.
    Pointed(usize),
    Named(usize),
    Never,
}

/// Each list has offsets into the text, and is in their order.
#[derive(Default)]
pub(super) struct Readme {
    /// What commands install or run.
    installed: Vec<(usize, String)>,
    /// The first word of each line of code.
    programs: Vec<(usize, String)>,
    paths: Vec<(usize, RepoPath)>,
    words: Vec<(usize, String)>,
}

impl Readme {
    pub fn read(text: &str) -> Self {
        let mut readme = Self::default();
        let mut is_in_code = false;
        for (event, range) in Parser::new(text).into_offset_iter() {
            match event {
                Event::Start(Tag::CodeBlock(_)) => is_in_code = true,
                Event::End(TagEnd::CodeBlock) => is_in_code = false,
                Event::Start(Tag::Link { dest_url, .. }) => readme.add_path(range.start, &dest_url),
                Event::Code(code) => readme.add_code(range.start, &code),
                Event::Text(code) if is_in_code => readme.add_code(range.start, &code),
                Event::Text(prose) => readme.words.extend(words(&prose).map(|word| (range.start, plain_name(word)))),
                Event::Html(html) | Event::InlineHtml(html) => {
                    for link in pattern!(r#"href="([^"]+)""#).captures_iter(&html) {
                        readme.add_path(range.start, &link[1]);
                    }
                }
                _ => {}
            }
        }
        readme
    }

    fn add_code(&mut self, mut offset: usize, code: &str) {
        let installs = pattern!(r"\b(install|npx|bunx|uvx|pipx|dlx|add|run|npm i)\b|\s-m\s");
        for line in code.lines() {
            self.programs.extend(words(line).next().map(|word| (offset, plain_name(word))));
            let arguments = installs.find(line).map_or("", |verb| &line[verb.end()..]);
            self.installed.extend(words(arguments).map(|word| (offset, plain_name(word))));
            self.words.extend(words(line).map(|word| (offset, plain_name(word))));
            let changes_folder = line.trim_start().starts_with("cd ");
            words(line)
                .filter(|word| changes_folder || word.contains('/'))
                .for_each(|path| self.add_path(offset, path));
            offset += line.len() + 1;
        }
    }

    /// A picture or a licence in a package's folder does not present the package.
    fn add_path(&mut self, offset: usize, target: &str) {
        let path = pattern!(r"^https?://.*?/(tree|blob)/[^/]+/|[#?].*").replace_all(target, "");
        if !pattern!(r"(?i)\.(png|jpe?g|gif|svg|mp4)$|licen[cs]e").is_match(&path) {
            self.paths.push((offset, RepoPath::typed(&path)));
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = (Mention, &RepoPath)> {
        self.paths.iter().map(|(offset, path)| (Mention::Pointed(*offset), path))
    }

    pub fn first_mention(&self, manifest: &Manifest) -> Mention {
        let first = |list: &[(usize, String)], name: &String| {
            let name = plain_name(name);
            list.iter().find(|(_, word)| *word == name).map(|(offset, _)| *offset)
        };
        let installed = manifest.name.iter().filter_map(|name| first(&self.installed, name));
        let run = manifest.commands.iter().filter_map(|command| first(&self.programs, command));
        // A name such as "core" or "agent" is also an ordinary word.
        let distinctive = manifest.name.iter().filter(|name| name.contains(['-', '_', '/']));
        let named = distinctive.filter_map(|name| first(&self.words, name)).map(Mention::Named);
        installed.chain(run).map(Mention::Pointed).chain(named).min().unwrap_or(Mention::Never)
    }
}

/// Names and paths, without a version such as `@latest`.
fn words(text: &str) -> impl Iterator<Item = &str> {
    pattern!(r"(@?[\w.][\w./-]*)(@[\w.]+)?").captures_iter(text).filter_map(|found| Some(found.get(1)?.as_str()))
}

/// Registries take `My_Agent` for `my-agent`.
pub(super) fn plain_name(name: &str) -> String {
    name.trim_end_matches('.').to_lowercase().replace('_', "-")
}
