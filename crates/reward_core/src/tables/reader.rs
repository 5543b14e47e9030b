//! Gathers the files of a table set by following their includes.
//!
//! The reader opens no file itself. It names the path that it wants next and the caller supplies
//! the bytes, so the same code serves a disk and an asset server.

use std::fmt::Display;

use super::{
    Tables,
    file::{Merged, WrittenFile},
};
use crate::{
    reading::{
        checker::Checker,
        encoding::decode,
        graph::{Edge, leaves_first},
        scan,
        spanned::{Name, Span},
        syntax,
        text::FileText,
    },
    words::{
        diagnostic::{Diagnostic, Diagnostics, Place},
        limit,
    },
};

/// The newest version of the table format.
const VERSION: i64 = 1;

/// Each repair of a misspelt word parses its file again. This bounds the bytes that are parsed
/// again for one file.
const REPAIR_BYTES: usize = 1 << 20;

/// Reads a table set from files that the caller fetches, from a disk, an archive or an asset
/// server.
///
/// ```
/// # use reward_core::TableReader;
/// let mut reader = TableReader::new("loot/game.rewards.ron");
/// while let Some(path) = reader.wanted() {
///     let bytes = match path {
///         "loot/game.rewards.ron" => Ok(r#"(version: 1, include: ["more.ron"])"#),
///         "loot/more.ron" => Ok(r#"(loot: {"rat": Item("tail")})"#),
///         _ => Err("no such file"),
///     };
///     reader.supply(bytes);
/// }
/// assert!(reader.finish().unwrap().loot().contains("rat"));
/// ```
pub struct TableReader {
    /// The root's folder, with its final separator.
    folder: String,
    /// Every file that is known so far, the root first.
    files: Vec<File>,
    /// For each of `files`, the files that it includes.
    includes: Vec<Vec<Edge>>,
    /// The index in `files` of the file that is wanted next.
    next_file: usize,
    /// The size of all files supplied so far.
    total_bytes: usize,
    /// Whether a file is missing or does not parse. The set is then not compiled, since every id
    /// from that file would be reported as unknown.
    incomplete: bool,
    check: Checker,
    merged: Merged,
}

struct File {
    path: String,
    /// Where it is first included; `None` for the root.
    included_at: Option<Span>,
}

impl TableReader {
    /// Starts with the root file at this path.
    pub fn new(root: &str) -> Self {
        Self {
            folder: root[..root.rfind(['/', '\\']).map_or(0, |at| at + 1)].to_owned(),
            files: vec![File {
                path: root.to_owned(),
                included_at: None,
            }],
            includes: vec![Vec::new()],
            next_file: 0,
            total_bytes: 0,
            incomplete: false,
            check: Checker::default(),
            merged: Merged::default(),
        }
    }

    /// The path of the next file to [`supply`](Self::supply), or `None` when there is no more.
    pub fn wanted(&self) -> Option<&str> {
        self.files
            .get(self.next_file)
            .map(|file| file.path.as_str())
    }

    /// Takes the wanted file's bytes, or the reason why it cannot be read.
    pub fn supply(&mut self, bytes: Result<impl AsRef<[u8]>, impl Display>) {
        let Some(File { path, included_at }) = self.files.get(self.next_file) else {
            return;
        };
        let index = self.next_file;
        let path = path.clone();
        let span = included_at.unwrap_or_default();
        self.next_file += 1;
        let bytes = match &bytes {
            Ok(bytes) => bytes.as_ref(),
            Err(cause) => {
                self.incomplete = true;
                self.check
                    .error(span, format_args!("cannot read `{path}`: {cause}"));
                return;
            }
        };
        self.total_bytes = self.total_bytes.saturating_add(bytes.len());
        if self.total_bytes > limit::SET_BYTES {
            let most = limit::SET_BYTES >> 20;
            return self.stop(
                span,
                format_args!("`{path}` takes the set past the size limit of {most} MiB"),
            );
        }
        match self.parse(&path, bytes) {
            Some((file, whole)) => self.add(index, file, whole),
            None => self.incomplete = true,
        }
    }

    /// Checks and compiles the set.
    ///
    /// # Errors
    ///
    /// Every mistake that was found, with any warnings.
    pub fn finish(mut self) -> Result<Tables, Diagnostics> {
        while self.wanted().is_some() {
            self.supply(Err::<&[u8], _>("it was not supplied"));
        }
        for cycle in leaves_first(&self.includes).err().unwrap_or_default() {
            let names = cycle.spell(|file| &self.files[file].path[self.folder.len()..]);
            self.check
                .error(
                    cycle.span,
                    format_args!("these files include each other in a cycle: {names}"),
                )
                .help("remove one of the includes; every file sees all ids of the set anyway");
        }
        if self.incomplete {
            return Err(self.check.finish());
        }
        Tables::compile(
            &self.merged,
            self.check,
            self.files.into_iter().map(|file| file.path).collect(),
        )
    }

    /// Reports that the set passes a limit, and asks for no more files.
    fn stop(&mut self, span: Span, message: impl Display) {
        self.check.error(span, message);
        self.incomplete = true;
        self.next_file = self.files.len();
    }

    /// Parses a file, and returns it with the span of its entire text. A misspelt word with an
    /// obvious correction is reported and corrected, so that one report can hold the mistakes after
    /// it too.
    fn parse(&mut self, path: &str, bytes: &[u8]) -> Option<(WrittenFile, Span)> {
        let text = decode(path, bytes)
            .map_err(|error| self.check.push(*error))
            .ok()?;
        // At most 50 repairs, and fewer in a large file.
        let mut repairs_left = REPAIR_BYTES / text.len().max(REPAIR_BYTES / 50);
        if let Some(newer) = newer_version(path, &text) {
            self.check.push(newer);
            return None;
        }
        let mut source = FileText::new(path, text.into());
        loop {
            let fault = match syntax::parse_deep(&source.text) {
                Ok(file) => {
                    let whole = Span::of(&source.text);
                    self.check.add_file(source);
                    return Some((file, whole));
                }
                Err(fault) => fault,
            };
            self.check
                .push(fault.diagnostic(source.place(fault.bytes.clone())));
            repairs_left = repairs_left.checked_sub(1)?;
            source.repair(fault.bytes, fault.repair?);
        }
    }

    /// Checks the version of `files[index]`, queues its includes, and merges its sections.
    fn add(&mut self, index: usize, mut file: WrittenFile, whole: Span) {
        match file.version {
            Some(version) => _ = self.check.within("`version`", version, 1..=VERSION),
            None if index == 0 => {
                let start = self.check.section(whole, "version");
                self.check
                    .error(start, "the root file does not state its `version`")
                    .help(format_args!("add `version: {VERSION},` as its first field"));
            }
            None => {}
        }
        for name in std::mem::take(&mut file.include) {
            if !self.include(index, name) {
                let most = limit::SET_FILES;
                return self.stop(
                    name.span,
                    format_args!("this passes the limit of {most} files in a set"),
                );
            }
        }
        self.merged.add(&mut self.check, file, whole);
    }

    /// Records that `files[from]` includes a file, and queues that file if it is new. Returns
    /// `false` if that would pass the limit of files in a set.
    fn include(&mut self, from: usize, Name { id, span }: Name) -> bool {
        let Some(path) = resolve(&self.files[from].path[self.folder.len()..], id.as_str()) else {
            self.incomplete = true;
            self.check
                .error(
                    span,
                    format_args!("`{id}` is not a file inside the root file's folder"),
                )
                .help("write a path relative to the including file");
            return true;
        };
        let path = format!("{}{path}", self.folder);
        let to = self
            .files
            .iter()
            .position(|file| file.path == path)
            .unwrap_or(self.files.len());
        if to == limit::SET_FILES {
            return false;
        }
        if to == self.files.len() {
            self.files.push(File {
                path,
                included_at: Some(span),
            });
            self.includes.push(Vec::new());
        }
        self.includes[from].push(Edge { to, span });
        true
    }
}

/// The path of `include` from the root's folder, given that of the including file. `None` if it
/// leaves that folder.
fn resolve(including: &str, include: &str) -> Option<String> {
    if include.starts_with(['/', '\\']) || include.contains(':') {
        return None;
    }
    let mut parts: Vec<_> = including.split('/').collect();
    parts.pop();
    for part in include.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    (!parts.is_empty()).then(|| parts.join("/"))
}

/// The error for a file whose `version` is newer than this release reads. It is looked for before
/// parsing, because the parser would only report the new fields as unknown.
fn newer_version(path: &str, text: &str) -> Option<Diagnostic> {
    let at = scan::field(text, "version")?;
    let value = text[at..].split_once(':')?.1.trim_start();
    let digits = value.len() - value.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let version = value[..digits]
        .parse::<i64>()
        .ok()
        .filter(|version| *version > VERSION)?;
    let start = text.len() - value.len();
    let message =
        format!("this file has format version {version}, and this release reads up to {VERSION}");
    let error = Diagnostic::error(message).at(Place::new(path, text, start..start + digits));
    Some(error.with_help("update the reward crates"))
}
