//! What a line of code does to the world outside the program.

use serde::Serialize;
use ts_rs::TS;

use crate::formats::pattern;
use crate::snapshot::index::{Extent, File, Index, Resolution, Spot};
use crate::snapshot::syntax::facts::{Receiver, Usage};
use crate::snapshot::syntax::{Call, Language};
use crate::toolset::snake_case;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum EffectKind {
    /// Starts a process, or evaluates code.
    Execute,
    /// Creates, changes or deletes files.
    Write,
    Network,
    /// Sends mail, chat or comments to people.
    Message,
    /// Reads a key or a token.
    Credentials,
}

impl EffectKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Execute => "execution",
            Self::Write => "file writes",
            Self::Network => "network",
            Self::Message => "messages",
            Self::Credentials => "credentials",
        }
    }
}

/// A line that has an effect of its own.
#[derive(Debug, Clone)]
pub(super) struct Act {
    pub kind: EffectKind,
    pub spot: Spot,
    /// It is known by a method's name, and not by the library that the method belongs to.
    pub is_guess: bool,
}

/// In source order.
pub(super) fn acts_in(index: &Index, extent: Extent) -> Vec<Act> {
    let parsed = index.parsed(extent.file);
    let mut acts: Vec<_> =
        parsed.calls_in(extent.bytes).iter().filter_map(|call| act_of(index, extent.file, call)).collect();
    let is_secret = pattern!(
        r"(?i-u)(api_?key|(access|auth|bearer|api|bot|github)_?token|secret_?key|client_?secret|credentials|(?-i:^KEY|(^|_)TOKEN))$"
    );
    let names = parsed.mentions_in(extent.bytes).iter().filter(|it| it.usage == Usage::Read).map(|it| it.name);
    let variables = parsed
        .strings_in(extent.bytes)
        .filter(|it| pattern!(r#"^["'][A-Z_]+_(KEY|TOKEN|SECRET|PASSWORD)["']$"#).is_match(parsed.text(*it)));
    let secret = variables.chain(names.filter(|name| is_secret.is_match(parsed.text(*name)))).next();
    let spot = |offset| Spot { file: extent.file, offset };
    acts.extend(secret.map(|secret| Act { kind: EffectKind::Credentials, spot: spot(secret.start), is_guess: false }));
    acts.sort_by_key(|act| act.spot);
    acts
}

pub(super) fn act_of(index: &Index, file: u32, call: &Call) -> Option<Act> {
    let (parsed, spot) = (index.parsed(file), Spot { file, offset: call.head? });
    let mention = parsed.mention_at(spot.offset)?;
    let name = parsed.text(mention.name);
    if index.file(file).language == Language::Shell {
        return shell_effect(name).map(|kind| Act { kind, spot, is_guess: false });
    }
    let by_name = || {
        let Receiver::Named(_) = mention.receiver else { return None };
        let kind = by_method(&snake_case(name), parsed.text(&call.callee))?;
        // A language server's client talks through a pipe.
        let is_local = kind == EffectKind::Network && uses_language_server(index.file(file));
        (!is_local).then_some(Act { kind, spot, is_guess: true })
    };
    // These call their function for it, on another thread.
    let handed_on =
        call.arguments.iter().take(2).filter(|_| matches!(name, "to_thread" | "run_in_executor" | "submit"));
    let run = handed_on
        .filter_map(|it| it.head)
        .find(|&offset| parsed.mention_at(offset).is_some_and(|it| it.usage == Usage::Read));
    match index.resolve_callee(run.map_or(spot, |offset| Spot { file, offset })) {
        Resolution::Outside(path) => {
            by_library(&path, parsed.text(&call.bytes)).map(|kind| Act { kind, spot, is_guess: false }).or_else(by_name)
        }
        Resolution::Unknown => by_name(),
        _ => None,
    }
}

/// `path` is a function's full name, such as `os/exec.Command` or `pathlib.Path.write_text`.
fn by_library(path: &str, call: &str) -> Option<EffectKind> {
    let executes = pattern!(
        r"(?-u)^(exec|eval|Function|subprocess\.(run|call|Popen|check_\w+|get\w*output)|os\.(system|popen|exec\w+|spawn\w+|startfile)|",
        r"asyncio\.(subprocess\.)?create_subprocess_\w+|(pexpect|pty|node-pty|cross-spawn|Bun)(\.spawn\w*)?|runpy\.run_\w+|",
        r"child_process\.(exec|spawn|fork)\w*|execa(\.\w+)?|zx\.\$|shelljs\.exec|vm\.(run\w+|Script)|Deno\.(Command|run)|",
        r"(os/exec|golang\.org/x/sys/execabs)\.Command(Context)?|syscall\.Exec|os\.StartProcess|mvdan\.cc/sh/v3/interp\.New|",
        r"(std|tokio|async_std)\.process\.Command\.new|duct\.cmd|portable_pty\.CommandBuilder\.new|",
        r"(java\.lang\.)?(ProcessBuilder|Runtime\.getRuntime\.exec)|(System\.Diagnostics\.)?Process\.Start)$|",
        r"^(docker|dockerode)\b[\w.]*\.(exec\w*|run)$|^(git\.Repo|simple-git)\b"
    );
    let writes = pattern!(
        r"(?-u)^(os\.(remove|unlink|rename|replace|rmdir|chmod|WriteFile|Create(Temp)?|Remove(All)?|Rename|Chmod|mkdir|makedirs|Mkdir(All)?)|io/ioutil\.WriteFile|",
        r"shutil\.(copy\w*|move|rmtree)|pathlib[\w.]+(write_text|write_bytes|unlink|rename|rmdir|touch|mkdir)|",
        r"(fs|fs/promises|fs-extra|graceful-fs)(\.promises)?\.((write|append|copy|output)(File|Json)|rm|rmdir|mkdir|remove|unlink|rename|move|cp|createWriteStream)(Sync)?|",
        r"(Bun\.write|Deno\.write\w+)|(std|tokio|fs_err)(\.fs)?\.(write|remove_\w+|create_dir\w*|rename|copy|File\.create|OpenOptions\.new[\w.]+(write|append|create))|",
        r"(java\.nio\.file\.)?Files\.(write\w*|delete\w*|move|copy)|(java\.io\.)?File(Writer|OutputStream|\.(write|append|delete)\w*)|",
        r"(System\.IO\.)?File\.(Write|Append|Delete|Move|Copy|Create)\w*)$"
    );
    let opens = pattern!(r"(?-u)^(open|(io|codecs|aiofiles|pathlib[\w.]+)\.open|os\.OpenFile)$");
    let opens_to_write = pattern!(r#"(?-u)["'](r\+|[wax])[bt+]*["']|O_(WRONLY|RDWR|CREATE)"#);
    let mode = if path.starts_with("pathlib") { call } else { call.split_once(',').unwrap_or_default().1 };
    let sends = pattern!(r"(?-u)^(smtplib|net/smtp|nodemailer|lettre|sendgrid|@sendgrid|resend|twilio|tweepy)\b");
    let connects = pattern!(
        r"(?-u)^(fetch|node-fetch|WebSocket|urllib\.request\.url(open|retrieve)|socket\.(socket|create_connection)|https?\.(request|get)|",
        r"net/http\.(Get|Post\w*|Head|NewRequest\w*|(Default)?Client\.\w+)|net\.Dial\w*)$|",
        r"^(requests|httpx|aiohttp|urllib3|axios|got|ky|undici|reqwest|ureq|okhttp3|websockets?|paramiko)(\.\w+)*\.(?i:get|post|put|patch|delete|request|send|stream|fetch|connect|execute|call)$|",
        r"^(axios|got|ky)$|^ai\.(generate|stream)|\bHttpClient\.(Get|Post|Put|Send|send)|^(openai|anthropic|litellm|boto3|wikipedia|arxiv|tavily|serpapi|ddgs|duckduckgo_search|googlesearch|exa_py|firecrawl|",
        r"yfinance|crawl4ai|playwright|puppeteer|selenium|googleapiclient|googleapis|google\.(cloud|genai)|@google-cloud|@octokit|octocrab|@aws-sdk|aws_sdk_\w+)\b"
    );
    let kinds = [
        (EffectKind::Execute, executes.is_match(path)),
        (EffectKind::Write, writes.is_match(path) || opens.is_match(path) && opens_to_write.is_match(mode)),
        (EffectKind::Message, sends.is_match(path)),
        (EffectKind::Network, connects.is_match(path)),
    ];
    kinds.into_iter().find_map(|(kind, has_it)| has_it.then_some(kind))
}

/// `method` is in snake case, and `callee` has its receiver as written.
fn by_method(method: &str, callee: &str) -> Option<EffectKind> {
    let executes = pattern!(
        r"(?-u)^(exec|(exec|execute|run)_(run|cell|code|cmd|command|shell|script|session_command|javascript)|evaluate)$"
    );
    let writes =
        pattern!(r"(?-u)^(write_(text|bytes|file\w*)|(upload|delete|remove|append)_file|unlink|to_csv|savefig)$");
    let sends =
        pattern!(r"(?-u)^(send_?(e_?)?mail|send_sms|(chat_)?post_message|(create|add)_\w*(comment|reply|tweet))\w*$");
    let is_on_client = pattern!(r"(?-u)(^|[._])((\w*C|c)lient(\(\))?|api)[?!]?\s*\.\s*[\w.\s]+$").is_match(callee);
    let is_browsing = pattern!(r"(?-u)(page|driver|browser)\.(goto|get|navigate|click|fill|type|reload|go_?[bB]ack)$")
        .is_match(callee);
    let is_bookkeeping =
        pattern!(r"(?-u)^(close|clone|is_\w+|set_\w+|on|lock|as_ref|to_string|get_name|name|store|load|len|unwrap)$")
            .is_match(method);
    let kinds = [
        (
            EffectKind::Execute,
            executes.is_match(method)
                && !pattern!(r"(?i-u)regex|pattern|(^|\.)re\.|/\.exec|db\.|stmt").is_match(callee),
        ),
        (EffectKind::Write, writes.is_match(method)),
        (EffectKind::Message, sends.is_match(method)),
        (EffectKind::Network, is_browsing || is_on_client && !is_bookkeeping),
    ];
    kinds.into_iter().find_map(|(kind, has_it)| has_it.then_some(kind))
}

fn uses_language_server(file: &File) -> bool {
    file.path.contains("lsp") || file.parsed.structure.imported.iter().any(|import| import.module.contains("lsp"))
}

fn shell_effect(command: &str) -> Option<EffectKind> {
    match command {
        "eval" | "bash" | "sh" | "python" | "python3" | "docker" => Some(EffectKind::Execute),
        "rm" | "mv" | "cp" | "tee" => Some(EffectKind::Write),
        "curl" | "wget" | "ssh" => Some(EffectKind::Network),
        _ => None,
    }
}
