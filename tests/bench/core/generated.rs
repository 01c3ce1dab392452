//! Repositories that are made for a measurement.

use std::path::Path;

use anyhow::Result;

pub fn path_of(number: usize) -> String {
    format!("agent/part{}/tool{number}.py", number / 50)
}

/// Python files that import one another. Each runs a command on its line 6.
pub fn tool_files(count: usize) -> impl Iterator<Item = (String, String)> {
    (0..count).map(|number| {
        let imported = path_of(number / 2).replace('/', ".");
        let mut code = format!("import subprocess\nimport {}\n\n\n", imported.trim_end_matches(".py"));
        code += &format!("def run{number}(command, timeout=30):\n    return subprocess.run(command, shell=True)\n");
        for n in 0..40 {
            code += &format!("\n\ndef helper{number}_{n}(items):\n    return [item + {n} for item in items]\n");
        }
        (path_of(number), code)
    })
}

/// Commits these paths and contents as the whole tree of a bare repository, which is made if need be.
pub fn commit(folder: &Path, files: impl IntoIterator<Item = (String, String)>) -> Result<String> {
    let git = git2::Repository::init_bare(folder)?;
    let mut additions = git2::build::TreeUpdateBuilder::new();
    for (path, content) in files {
        additions.upsert(path, git.blob(content.as_bytes())?, git2::FileMode::Blob);
    }
    let empty = git.find_tree(git.treebuilder(None)?.write()?)?;
    let tree = git.find_tree(additions.create_updated(&git, &empty)?)?;
    let parent = git.head().and_then(|head| head.peel_to_commit()).ok();
    let author = git2::Signature::now("Bench", "bench@example.org")?;
    let id = git.commit(Some("HEAD"), &author, &author, "Generate", &tree, &Vec::from_iter(&parent))?;
    Ok(id.to_string())
}
