//! The packages of a monorepo, in the order in which a reviewer is likely to want them.

mod manifest;
mod readme;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use ts_rs::TS;

use crate::formats::pattern;
use crate::snapshot::syntax::FileForm;
use crate::snapshot::{Snapshot, folder_of, name_of};
use manifest::Manifest;
use readme::{Mention, Readme, plain_name};

const LONGEST_README: usize = 128 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PartKind {
    Product,
    Example,
    Docs,
    /// For building, testing or measuring the products.
    Tooling,
}

/// A folder below the root that has a manifest of its own.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub(crate) struct Part {
    pub path: String,
    /// The name of the file that makes it a package.
    pub manifest: String,
    pub name: Option<String>,
    pub files: usize,
    pub kind: PartKind,
    /// The README leads with it.
    pub is_leading: bool,
    /// The folders of the other products that it depends on, directly or not. An agent's tools are often there.
    pub uses: Vec<String>,
}

struct Package<'a> {
    path: &'a str,
    manifest_name: &'a str,
    manifest: Manifest,
    kind: PartKind,
    code_files: usize,
    mention: Mention,
}

/// Products come first: in the README's order, and then by size.
pub(crate) fn parts(snapshot: &Snapshot) -> Vec<Part> {
    let mut packages = packages(snapshot);
    if packages.iter().all(|package| package.path.is_empty()) {
        return Vec::new();
    }
    note_mentions(&mut packages, &readme(snapshot));
    // A root that shares its name with a package only publishes that one.
    packages.sort_by_key(|it| (it.kind, it.mention, it.path.is_empty(), Reverse(it.code_files)));
    let leading = packages.first().filter(|it| it.kind == PartKind::Product && it.mention != Mention::Never);
    let leading = leading.map(|package| package.path);
    packages.retain(|package| !package.path.is_empty());
    let has_choice = packages.get(1).is_some_and(|second| second.kind == PartKind::Product);
    let part = |package: &Package<'_>| Part {
        path: package.path.to_owned(),
        manifest: package.manifest_name.to_owned(),
        name: package.manifest.name.clone(),
        files: snapshot.entries_under(package.path).len(),
        kind: package.kind,
        is_leading: has_choice && leading == Some(package.path),
        uses: used_by(package, &packages),
    };
    packages.iter().map(part).collect()
}

/// Whether several products hold much of the code. A web page or an installer beside one program does not.
pub(crate) fn is_monorepo(snapshot: &Snapshot, parts: &[Part]) -> bool {
    let products: Vec<_> = parts.iter().filter(|it| it.kind == PartKind::Product).map(|it| it.path.as_str()).collect();
    let mut sizes: Vec<_> = outermost(&products).map(|path| code_files(snapshot, path)).collect();
    sizes.retain(|size| *size > 0);
    sizes.len() > 1 && sizes.iter().sum::<usize>() * 3 >= code_files(snapshot, "")
}

/// The root is among them, if it has a manifest.
fn packages(snapshot: &Snapshot) -> Vec<Package<'_>> {
    let is_foreign = pattern!(r"(^|/)(node_modules|vendor|third[_-]?party|site-packages)/");
    let mut manifests = BTreeMap::<&str, (usize, &str)>::new();
    for path in snapshot.entries().iter().map(|entry| entry.path.as_str()) {
        if let Some(precedence) = manifest::precedence(name_of(path)).filter(|_| !is_foreign.is_match(path)) {
            let first = manifests.entry(folder_of(path)).or_insert((precedence, path));
            *first = (precedence, path).min(*first);
        }
    }
    let packages = manifests.into_iter().map(|(path, (_, file))| {
        let code_files = code_files(snapshot, path);
        let kind = match kind_of(path) {
            PartKind::Product if code_files == 0 => PartKind::Tooling,
            kind => kind,
        };
        let text = (kind == PartKind::Product).then(|| snapshot.text(file).ok()).flatten();
        let manifest = text.map(|text| Manifest::read(name_of(file), text.as_str())).unwrap_or_default();
        Package { path, manifest_name: name_of(file), manifest, kind, code_files, mention: Mention::Never }
    });
    packages.collect()
}

fn kind_of(path: &str) -> PartKind {
    let tooling = pattern!(
        r"(^|[/_.-])(tests?|testing|testkit|testdata|e2e|fixtures?|bench|benchmarks?|evals?|datasets?|ci|xtask)($|[/_.-])",
        r"|(^|/)(\.[^/]+|scripts?|tooling|infra|hack|build[_-][^/]+|[^/]+[_-]build|[^/]*configs|tsconfig|eslint[^/]*)($|/)",
        r"|^tools($|/)",
    );
    let path = path.to_lowercase();
    if pattern!(r"(^|[/_-])(examples?|samples?|demos?|cookbooks?|tutorials?)($|[/_-])|(^|/)template").is_match(&path) {
        PartKind::Example
    } else if pattern!(r"(^|/)(docs?|documentation|websites?|site|www|blog)($|/)").is_match(&path) {
        PartKind::Docs
    } else if tooling.is_match(&path) {
        PartKind::Tooling
    } else {
        PartKind::Product
    }
}

fn code_files(snapshot: &Snapshot, folder: &str) -> usize {
    snapshot.entries_under(folder).iter().filter(|entry| FileForm::of(&entry.path) == Some(FileForm::Code)).count()
}

fn readme(snapshot: &Snapshot) -> Readme {
    let names = ["README.md", "readme.md", "Readme.md", "README.rst", "README"];
    let Some(text) = names.iter().find_map(|name| snapshot.text(name).ok()) else { return Readme::default() };
    Readme::read(&text.as_str()[..text.as_str().floor_char_boundary(LONGEST_README)])
}

fn note_mentions(packages: &mut [Package<'_>], readme: &Readme) {
    for package in packages.iter_mut() {
        package.mention = readme.first_mention(&package.manifest);
    }
    for (mention, path) in readme.paths() {
        if let Some(index) = package_meant_by(path, packages) {
            packages[index].mention = packages[index].mention.min(mention);
        }
    }
}

/// The innermost package that holds the path. Or, for a product's folder that only groups packages, its largest.
fn package_meant_by(path: &str, packages: &[Package<'_>]) -> Option<usize> {
    let folder = path.strip_suffix("/README.md").unwrap_or(path);
    let all = || packages.iter().enumerate().filter(|(_, it)| !it.path.is_empty());
    let holding = all().filter(|(_, it)| is_within(folder, it.path)).max_by_key(|(_, it)| it.path.len());
    let grouped = || {
        let inside = all().filter(|(_, it)| it.kind == PartKind::Product && is_within(it.path, folder));
        inside.max_by_key(|(_, it)| it.code_files).filter(|_| folder.contains('/'))
    };
    holding.or_else(grouped).map(|(index, _)| index)
}

fn used_by(package: &Package<'_>, packages: &[Package<'_>]) -> Vec<String> {
    let mut reached = BTreeSet::from([package.path]);
    let mut waiting = vec![package];
    while let Some(user) = waiting.pop() {
        let needed: BTreeSet<_> = user.manifest.dependencies.iter().map(|name| plain_name(name)).collect();
        let is_needed =
            |it: &&Package<'_>| it.manifest.name.as_ref().is_some_and(|it| needed.contains(&plain_name(it)));
        waiting.extend(packages.iter().filter(is_needed).filter(|used| reached.insert(used.path)));
    }
    let reached: Vec<_> = reached.into_iter().collect();
    outermost(&reached).filter(|path| *path != package.path).map(str::to_owned).collect()
}

fn outermost<'a>(folders: &[&'a str]) -> impl Iterator<Item = &'a str> {
    folders.iter().copied().filter(|inner| !folders.iter().any(|outer| outer != inner && is_within(inner, outer)))
}

fn is_within(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_support::TestRepo;

    const MONOREPO: [(&str, &str); 15] = [
        ("package.json", r#"{"name": "everything"}"#),
        ("docs/package.json", "{}"),
        ("docs/site.js", ""),
        ("examples/toy/go.mod", "module toy"),
        ("examples/toy/main.go", ""),
        ("packages/cli/package.json", r#"{"name": "@acme/cli", "dependencies": {"@acme/core": "*"}}"#),
        ("packages/cli/main.ts", ""),
        ("packages/core/package.json", r#"{"name": "@acme/core", "dependencies": {"acme-py": "*"}}"#),
        ("packages/core/a.ts", ""),
        ("packages/core/b.ts", ""),
        ("packages/py/pyproject.toml", "[project]\nname = 'Acme_Py'\nscripts = { snake = 'a:b' }"),
        ("packages/py/a.py", ""),
        ("packages/test-utils/package.json", "not JSON"),
        ("packages/test-utils/a.ts", ""),
        ("node_modules/left/package.json", "{}"),
    ];

    fn with_readme(readme: &str) -> TestRepo {
        TestRepo::with(&[&MONOREPO[..], &[("README.md", readme)]].concat())
    }

    #[test]
    fn products_come_first_with_what_they_use() {
        let repo = with_readme("See [a toy](examples/toy), and @acme/core.\n\n```\nnpx @acme/cli@latest\n```");
        let snapshot = repo.snapshot("HEAD");
        let parts = parts(&snapshot);
        let paths: Vec<_> = parts.iter().map(|part| part.path.trim_start_matches("packages/")).collect();
        assert_eq!(paths, ["cli", "core", "py", "examples/toy", "docs", "test-utils"]);
        assert_eq!(parts[0].uses, ["packages/core", "packages/py"]);
        assert!(is_monorepo(&snapshot, &parts));
    }

    #[test]
    fn the_readme_leads_by_command_link_or_name() {
        for (readme, expected) in [
            ("`pip install acme-py[all]`, then `npm i @acme/cli`", Some("packages/py")),
            ("    $ snake --help", Some("packages/py")),
            ("[MIT](packages/py/LICENSE) [go](https://host/a/b/tree/main/packages/cli#use)", Some("packages/cli")),
            ("It is built on acme-py.", Some("packages/py")),
            ("`npm install everything`, or see [the core](packages/core)", None),
            ("Nothing here.", None),
        ] {
            let leading = parts(&with_readme(readme).snapshot("HEAD")).into_iter().find(|part| part.is_leading);
            assert_eq!(leading.as_ref().map(|part| part.path.as_str()), expected, "{readme}");
        }
    }

    #[test]
    fn stray_manifests_make_no_monorepo() {
        let mut files = vec![("go.mod", ""), ("web/package.json", "{}"), ("web/a.js", "")];
        files.extend([("npm/package.json", "{}"), ("npm/install.js", "")]);
        files.extend(["a.go", "b.go", "c.go", "d.go", "e.go"].map(|name| (name, "")));
        let repo = TestRepo::with(&files);
        let snapshot = repo.snapshot("HEAD");
        let parts = parts(&snapshot);
        assert_eq!((parts.len(), is_monorepo(&snapshot, &parts)), (2, false));
    }
}
