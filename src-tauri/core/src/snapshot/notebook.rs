//! The code in a Jupyter notebook, found by its place in the file, so that line numbers stay those of the file.

use std::ops::Range;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::Text;

/// In bytes. It is far above the limit for other code, since most of a large notebook is output.
pub(crate) const LARGEST_NOTEBOOK: usize = 16 << 20;

pub(crate) fn is_notebook(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("ipynb"))
}

pub(super) struct Notebook {
    /// That of a file in the cells' language.
    pub extension: String,
    /// In the file's order.
    pub pieces: Vec<Piece>,
}

/// One JSON string of a cell's source. Jupyter writes one for each line.
pub(super) struct Piece {
    pub line: u32,
    /// Where it is written in the file, between its quotation marks.
    pub bytes: Range<usize>,
    pub content: String,
    /// The other cells hold prose.
    pub is_code: bool,
    pub ends_cell: bool,
}

#[derive(Deserialize)]
struct File<'a> {
    #[serde(borrow)]
    cells: Vec<Cell<'a>>,
    #[serde(default)]
    metadata: serde_json::Value,
}

#[derive(Deserialize)]
struct Cell<'a> {
    cell_type: String,
    /// A string, or a list of strings.
    #[serde(borrow)]
    source: Option<&'a RawValue>,
}

impl Notebook {
    /// `None` for any other file, and for a notebook that is not well formed.
    pub fn read(path: &str, text: &Text) -> Option<Self> {
        if !is_notebook(path) {
            return None;
        }
        let file: File<'_> = serde_json::from_str(text.as_str()).ok()?;
        let mut pieces = Vec::new();
        for cell in &file.cells {
            let Some(source) = cell.source else { continue };
            let is_list = source.get().starts_with('[');
            let strings: Vec<&RawValue> = if is_list { serde_json::from_str(source.get()).ok()? } else { vec![source] };
            for (index, string) in strings.iter().enumerate() {
                let written = string.get();
                let start = written.as_ptr().addr() - text.as_str().as_ptr().addr();
                pieces.push(Piece {
                    content: serde_json::from_str(written).ok()?,
                    line: text.line_at(start),
                    bytes: start + 1..start + written.len() - 1,
                    is_code: cell.cell_type == "code",
                    ends_cell: index + 1 == strings.len(),
                });
            }
        }
        Some(Self { extension: extension_of_cells(&file.metadata), pieces })
    }

    /// A text with as many lines as the file, each holding the code that the file has on that line.
    /// Where one line of the file holds several lines of code, a lone `\r` stands between them.
    pub fn code(&self, line_count: u32) -> Text {
        let mut lines = vec![String::new(); line_count as usize];
        for piece in self.pieces.iter().filter(|piece| piece.is_code) {
            let line = &mut lines[piece.line as usize - 1];
            line.push_str(&piece.content.replace('\n', "\r"));
            if piece.ends_cell {
                line.push('\r');
            }
        }
        let mut code = String::new();
        for line in &lines {
            code.push_str(line.trim_end_matches('\r'));
            code.push('\n');
        }
        Text::new(code)
    }
}

fn extension_of_cells(metadata: &serde_json::Value) -> String {
    let names = [&metadata["kernelspec"]["language"], &metadata["language_info"]["name"]];
    let language = names.into_iter().find_map(|name| name.as_str()).unwrap_or("python").to_ascii_lowercase();
    let extension = match language.as_str() {
        // IPython's own extension: Python, with lines such as `!pip install` and `%time`.
        python if python.contains("python") => "ipy",
        "javascript" => "js",
        "typescript" => "ts",
        "rust" => "rs",
        "c#" | "csharp" => "cs",
        "julia" => "jl",
        "ruby" => "rb",
        "kotlin" => "kt",
        same => same,
    };
    extension.to_owned()
}
