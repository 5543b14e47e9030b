//! Gathers the files of a table set and of its layers by following their includes.
//!
//! The reader opens no file itself. It names the path that it wants next and the caller supplies
//! the bytes, so the same code serves a disk and an asset server.

mod sources;

use std::{collections::VecDeque, fmt::Display, sync::Arc};

pub(crate) use self::sources::SetFiles;
use super::{
    Tables,
    file::{LayerFile, Merged, WrittenFile},
    include::{Folders, Include, Spelling, Unlisted},
    layer, spreadsheet,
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
    /// Every file that is known so far: the root, its includes, and then the same for each layer.
    files: Vec<File>,
    /// For each of `files`, the files that it includes.
    includes: Vec<Vec<Edge>>,
    /// The index in `files` of the file that is wanted next.
    next_file: usize,
    /// The layers that are not begun yet.
    waiting_layers: VecDeque<String>,
    /// The size of all files supplied so far.
    total_bytes: usize,
    /// Whether a file is missing or does not parse. The set is then not compiled, since every id
    /// from that file would be reported as unknown.
    incomplete: bool,
    check: Checker,
    /// The sections of the root's files, and then those of each layer that is begun.
    layers: Vec<Merged>,
    folders: Folders,
    /// The index in `files` of the first file that has not been looked up in `folders`.
    next_spelling: usize,
}

struct File {
    path: String,
    /// The index of the root file or the layer that it belongs to, which may be its own.
    root: usize,
    /// Where it is first included; `None` for the root file or a layer.
    include: Option<Include>,
    /// Its bytes, or why it cannot be read. `None` if neither is known.
    bytes: Option<Result<Arc<[u8]>, String>>,
    /// Its include as the folders would have it, if that differs.
    spelling: Option<Spelling>,
}

impl TableReader {
    /// Starts with the root file at this path.
    pub fn new(root: &str) -> Self {
        let reader = Self {
            files: Vec::new(),
            includes: Vec::new(),
            next_file: 0,
            waiting_layers: VecDeque::new(),
            total_bytes: 0,
            incomplete: false,
            check: Checker::default(),
            layers: Vec::new(),
            folders: Folders::default(),
            next_spelling: 0,
        };
        reader.with_layer(root)
    }

    /// Lays the file at this path, with its includes, over the set and over the layers before it.
    /// Its ids add to those beneath or replace them, and its `patch` edits their lists.
    ///
    /// ```
    /// # use reward_core::{Subject, TableReader, loot::Context};
    /// let files = [
    ///     ("game.rewards.ron", r#"(version: 1, loot: {"gems": OneOf([(weight: 3, drop: Item("ruby"))])})"#),
    ///     ("mods/opal.ron", r#"(version: 1, patch: {"gems": [Add((weight: 1, drop: Item("opal")))]})"#),
    /// ];
    /// let tables = TableReader::new("game.rewards.ron").with_layer("mods/opal.ron").read_from(&files)?;
    /// let odds = tables.loot().odds("gems", &Context::new())?;
    /// assert_eq!(odds.of(Subject::item("opal")).map(|opal| opal.chance), Some(0.25));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_layer(mut self, path: &str) -> Self {
        self.waiting_layers.push_back(path.to_owned());
        self.begin_next_layer();
        self
    }

    /// The path of the next file to [`supply`](Self::supply), or `None` when there is no more.
    pub fn wanted(&self) -> Option<&str> {
        self.files
            .get(self.next_file)
            .map(|file| file.path.as_str())
    }

    /// Takes the wanted file's bytes, or the reason why it cannot be read.
    pub fn supply(&mut self, bytes: Result<impl AsRef<[u8]>, impl Display>) {
        let index = self.next_file;
        let Some(file) = self.files.get_mut(index) else {
            return;
        };
        self.next_file += 1;
        match bytes {
            Ok(bytes) => self.read(index, bytes.as_ref()),
            Err(cause) => {
                file.bytes = Some(Err(cause.to_string()));
                self.incomplete = true;
            }
        }
        self.begin_next_layer();
    }

    /// Once no file is wanted, the next folder for [`supply_folder`](Self::supply_folder): empty, or
    /// with its final separator. A caller that lists no folder only loses hints about includes.
    #[doc(hidden)]
    pub fn wanted_folder(&mut self) -> Option<String> {
        while let Some(file) = self.files.get(self.next_spelling) {
            if let Some(include) = &file.include {
                let is_in_set = |path: &str| self.files.iter().any(|it| it.path == path);
                match self.folders.spell(include, &file.path, is_in_set) {
                    Ok(spelling) => self.files[self.next_spelling].spelling = spelling,
                    Err(Unlisted(folder)) => return Some(folder),
                }
            }
            self.next_spelling += 1;
        }
        None
    }

    /// Takes the names of the files and folders in a folder; none if it cannot be listed.
    #[doc(hidden)]
    pub fn supply_folder(&mut self, folder: String, names: Vec<String>) {
        self.folders.insert(folder, names);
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
        for file in &self.files {
            file.report_path(&mut self.check);
        }
        self.report_cycles();
        let merged = (!self.incomplete).then(|| layer::flatten(self.layers, &mut self.check));
        let Some(merged) = merged.flatten() else {
            return Err(self.check.finish());
        };
        Tables::compile(&merged, self.check, SetFiles::of(self.files))
    }

    fn report_cycles(&mut self) {
        for cycle in leaves_first(&self.includes).err().unwrap_or_default() {
            let names = cycle.spell(|at| &self.files[at].path[self.folder_of(at).len()..]);
            self.check
                .error(
                    cycle.span,
                    format_args!("these files include each other in a cycle: {names}"),
                )
                .help("remove one of the includes; every file sees all ids of the set anyway");
        }
    }

    /// The folder of the root file or the layer that `files[index]` belongs to, with its final
    /// separator. The file's path starts with it.
    fn folder_of(&self, index: usize) -> &str {
        let root = &self.files[self.files[index].root].path;
        &root[..root.rfind(['/', '\\']).map_or(0, |at| at + 1)]
    }

    /// Queues the next layer's file, once all files before it are supplied.
    fn begin_next_layer(&mut self) {
        if self.wanted().is_none()
            && let Some(path) = self.waiting_layers.pop_front()
        {
            self.layers.push(Merged::default());
            self.queue(path, self.files.len(), None);
        }
    }

    /// Adds a file to those that are wanted. `None` if that passes the limit of files in a set.
    fn queue(&mut self, path: String, root: usize, include: Option<Include>) -> Option<usize> {
        if self.files.len() == limit::SET_FILES {
            let span = include.map(|it| it.span).unwrap_or_default();
            let most = limit::SET_FILES;
            self.stop(
                span,
                format_args!("`{path}` passes the limit of {most} files in a set"),
            );
            return None;
        }
        self.files.push(File {
            path,
            root,
            include,
            bytes: None,
            spelling: None,
        });
        self.includes.push(Vec::new());
        Some(self.files.len() - 1)
    }

    /// Reports that the set passes a limit, and asks for no more files.
    fn stop(&mut self, span: Span, message: impl Display) {
        self.check.error(span, message);
        self.incomplete = true;
        self.next_file = self.files.len();
        self.waiting_layers.clear();
    }

    fn read(&mut self, index: usize, bytes: &[u8]) {
        self.total_bytes = self.total_bytes.saturating_add(bytes.len());
        if self.total_bytes > limit::SET_BYTES {
            let file = &self.files[index];
            let most = limit::SET_BYTES >> 20;
            let message = format!(
                "`{}` takes the set past the size limit of {most} MiB",
                file.path
            );
            return self.stop(file.included_at(), message);
        }
        let source = self.as_ron(index, bytes);
        match source.and_then(|source| self.parse(source)) {
            Some((file, whole)) => self.add(index, file, whole),
            None => self.incomplete = true,
        }
    }

    /// The RON text of `files[index]`. `None` after an error.
    fn as_ron(&mut self, index: usize, bytes: &[u8]) -> Option<FileText> {
        let file = &mut self.files[index];
        let decoded = decode(&file.path, bytes);
        let text =
            decoded.map_err(|error| self.check.push(spreadsheet::advise(&file.path, *error)));
        let text: Arc<str> = text.ok()?.into();
        file.bytes = Some(Ok(bytes.into()));
        if spreadsheet::is_spreadsheet(&file.path) {
            return spreadsheet::translate(&file.path, text, &mut self.check);
        }
        if let Some(newer) = newer_version(&file.path, &text) {
            self.check.push(newer);
            return None;
        }
        Some(FileText::new(&file.path, text))
    }

    /// Parses a file, and returns it with the span of its entire text. A misspelt word with an
    /// obvious correction is reported and corrected, so that one report can hold the mistakes after
    /// it too.
    fn parse(&mut self, mut source: FileText) -> Option<(WrittenFile, Span)> {
        // At most 50 repairs, and fewer in a large file.
        let mut repairs_left = REPAIR_BYTES / source.text.len().max(REPAIR_BYTES / 50);
        loop {
            let parsed = match self.layers.len() {
                1 => syntax::parse_deep(&source.text),
                _ => syntax::parse_deep::<LayerFile>(&source.text).map(WrittenFile::from),
            };
            let fault = match parsed {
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
            source.repair(fault.bytes, &fault.repair?)?;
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
        let mut includes = std::mem::take(&mut file.include).into_iter();
        if includes
            .try_for_each(|name| self.include(index, name))
            .is_some()
            && let Some(layer) = self.layers.last_mut()
        {
            layer.add(&mut self.check, file, whole);
        }
    }

    /// Records that `files[from]` includes a file, and queues that file if it is new to this layer.
    /// `None` if that would pass the limit of files in a set.
    fn include(&mut self, from: usize, name: Name) -> Option<()> {
        let folder_len = self.folder_of(from).len();
        let File {
            path: including,
            root,
            ..
        } = &self.files[from];
        let root = *root;
        let Some((path, include)) = Include::resolve(&mut self.check, including, folder_len, name)
        else {
            self.incomplete = true;
            return Some(());
        };
        let to = match self.files[root..].iter().position(|file| file.path == path) {
            Some(known) => root + known,
            None => self.queue(path, root, Some(include))?,
        };
        self.includes[from].push(Edge {
            to,
            span: name.span,
        });
        Some(())
    }
}

impl File {
    fn included_at(&self) -> Span {
        self.include.as_ref().map(|it| it.span).unwrap_or_default()
    }

    /// Reports a file that cannot be read, or that only a system which ignores letter case can.
    fn report_path(&self, check: &mut Checker) {
        let path = &self.path;
        let reported = match (&self.bytes, &self.spelling) {
            (Some(Err(cause)), _) => check.error(
                self.included_at(),
                format_args!("cannot read `{path}`: {cause}"),
            ),
            (_, Some(spelling)) if spelling.differs_in_case_only => check.warn(
                self.included_at(),
                format_args!(
                    "`{path}` is in the wrong letter case, so Linux and the web will not find it"
                ),
            ),
            _ => return,
        };
        if let Some(spelling) = &self.spelling {
            reported.help(format_args!("did you mean `{}`?", spelling.include));
        }
    }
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
