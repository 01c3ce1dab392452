//! The user's git settings, where libgit2 does not follow them as git does.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use git2::{Config, ConfigLevel};

/// Every setting as its name and value, in the order in which git reads them. Section and key are in lower case.
pub(super) struct Settings(Vec<(String, String)>);

/// Makes `config` read the files that `GIT_CONFIG_GLOBAL` and its relatives name, in place of the usual ones.
pub(super) fn follow_environment(config: &mut Config) -> Result<(), git2::Error> {
    let no_file = OsString::new();
    let mut replace = |level, file: &OsString| {
        // A level cannot be dropped, only emptied. Where there is no such file, that reads as empty too.
        let file = if file.is_empty() { Path::new("/dev/null") } else { Path::new(file) };
        config.add_file(file, level, true)
    };
    if env::var("GIT_CONFIG_NOSYSTEM").is_ok_and(|value| Config::parse_bool(value).unwrap_or(false)) {
        replace(ConfigLevel::System, &no_file)?;
    } else if let Some(file) = env::var_os("GIT_CONFIG_SYSTEM") {
        replace(ConfigLevel::System, &file)?;
    }
    if let Some(file) = env::var_os("GIT_CONFIG_GLOBAL") {
        replace(ConfigLevel::XDG, &no_file)?;
        replace(ConfigLevel::Global, &file)?;
    }
    Ok(())
}

impl Settings {
    /// Those that no repository can influence.
    pub fn of_user() -> Result<Self, git2::Error> {
        Self::read(Config::open_default()?)
    }

    pub fn read(mut config: Config) -> Result<Self, git2::Error> {
        follow_environment(&mut config)?;
        let mut by_level = Vec::new();
        config.entries(None)?.for_each(|entry| {
            let name = String::from_utf8_lossy(entry.name_bytes()).into_owned();
            let value = if entry.has_value() { entry.value_bytes() } else { b"" };
            by_level.push((entry.level() as i32, name, String::from_utf8_lossy(value).into_owned()));
        })?;
        by_level.sort_by_key(|(level, ..)| *level);
        let from_files = by_level.into_iter().map(|(_, name, value)| (name, value));
        Ok(Self(from_files.chain(from_environment()).collect()))
    }

    fn values<'a>(&'a self, wanted: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(name, _)| name == wanted).map(|(_, value)| value.as_str())
    }

    /// For settings named `section.NAME.key`: each NAME, with the value.
    pub fn subsections<'a>(&'a self, section: &'a str, key: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.0.iter().filter_map(move |(name, value)| {
            let (own_section, rest) = name.split_once('.')?;
            let (subsection, own_key) = rest.rsplit_once('.')?;
            (own_section == section && own_key == key).then_some((subsection, value.as_str()))
        })
    }

    /// The address after `url.<base>.insteadOf`. The longest prefix that fits is replaced.
    pub fn rewritten(&self, address: &str) -> String {
        let fitting = self.subsections("url", "insteadof").filter(|(_, prefix)| address.starts_with(prefix));
        match fitting.min_by_key(|(_, prefix)| std::cmp::Reverse(prefix.len())) {
            Some((base, prefix)) => format!("{base}{}", &address[prefix.len()..]),
            None => address.to_owned(),
        }
    }

    /// The last value of a setting that names a file or folder.
    pub fn path(&self, name: &str) -> Option<PathBuf> {
        self.values(name).last().filter(|value| !value.is_empty()).map(with_home)
    }

    /// Whether `safe.directory` covers a folder, which is given by its real path.
    pub fn trusts(&self, folder: &Path) -> bool {
        // Git ignores a relative path here, except for `.`.
        let real = |written: &str| {
            let path = with_home(written);
            if path.is_absolute() || written == "." { path.canonicalize().ok() } else { None }
        };
        let mut is_trusted = false;
        for value in self.values("safe.directory") {
            match (value, value.strip_suffix("/*")) {
                ("", _) => is_trusted = false,
                ("*", _) => is_trusted = true,
                (_, Some(parent)) => {
                    let parent = real(&format!("{parent}/"));
                    is_trusted |= parent.is_some_and(|parent| folder != parent && folder.starts_with(parent));
                }
                (exact, None) => is_trusted |= real(exact).is_some_and(|exact| exact == folder),
            }
        }
        is_trusted
    }
}

fn with_home(written: &str) -> PathBuf {
    match written.strip_prefix("~/").zip(env::home_dir()) {
        Some((inside, home)) => home.join(inside),
        None => written.into(),
    }
}

/// `GIT_CONFIG_COUNT` with its numbered keys and values.
fn from_environment() -> impl Iterator<Item = (String, String)> {
    let count: usize = env::var("GIT_CONFIG_COUNT").ok().and_then(|count| count.parse().ok()).unwrap_or(0);
    (0..count).map_while(|number| {
        let mut name = env::var(format!("GIT_CONFIG_KEY_{number}")).ok()?;
        let value = env::var(format!("GIT_CONFIG_VALUE_{number}")).ok()?;
        let (section_end, key_start) = (name.find('.')?, name.rfind('.')?);
        name[..section_end].make_ascii_lowercase();
        name[key_start..].make_ascii_lowercase();
        Some((name, value))
    })
}
