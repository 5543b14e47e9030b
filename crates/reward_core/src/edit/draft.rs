//! The files of a set while they are edited, with undo and redo.

use std::{
    collections::HashSet,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use super::{
    file::DraftFile,
    form::{Edit, EditError, Form},
    outline::{LOOT, Part},
    text::{Splice, offset_of},
};
use crate::{
    tables::{Tables, reader::TableReader},
    words::{
        diagnostic::{Diagnostics, Place},
        id::Id,
    },
};

/// The files of a set while they are edited, with undo and redo. It opens no file: the caller saves
/// each one's [bytes](DraftFile::bytes), and says what the disk holds.
pub struct Draft {
    /// A file keeps its index for good.
    files: Vec<DraftFile>,
    /// The root file, and then each layer's own.
    roots: Vec<Id>,
    /// The files whose path a later layer has for another file, in the order of reading. A layer over a
    /// preset may have an `items.ron` of its own. They are compiled as they were, and cannot be edited.
    shadowed: Vec<ShadowedFile>,
    undo: Vec<Step>,
    redo: Vec<Step>,
    version: u64,
}

#[derive(Clone)]
struct ShadowedFile {
    path: Id,
    bytes: Arc<[u8]>,
}

/// What one undo or redo does, the last splice first.
type Step = Vec<FileSplice>;

struct FileSplice {
    file: usize,
    splice: Splice,
    /// Whether it takes in what somebody else has saved, or undoes that. It then spans the whole file.
    is_foreign: bool,
}

fn new_version() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed)
}

impl Draft {
    /// The files that these tables were read from.
    pub fn new(tables: &Tables) -> Self {
        let mut draft = Self {
            files: Vec::new(),
            roots: Vec::new(),
            shadowed: Vec::new(),
            undo: Vec::new(),
            redo: Vec::new(),
            version: new_version(),
        };
        draft.follow(tables, |_| None);
        draft
    }

    /// A number that changes whenever a text does, and that no other draft has.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Each file, the root first.
    pub fn files(&self) -> impl Iterator<Item = &DraftFile> + Clone {
        self.files.iter()
    }

    /// Whether any file has an unsaved edit.
    pub fn is_unsaved(&self) -> bool {
        self.files().any(DraftFile::is_unsaved)
    }

    /// The work of checking and compiling the files as they are now, to be done on any thread.
    pub fn compiler(&self) -> impl FnOnce() -> Result<Tables, Diagnostics> + Send + use<> {
        let texts = self.files().map(|it| (it.path, it.to_compile()));
        let texts: Vec<_> = texts.collect();
        let mut roots = self.roots.clone().into_iter().map(Id::as_str);
        let mut shadowed = self.shadowed.clone();
        move || {
            let root = TableReader::new(roots.next().unwrap_or_default());
            let mut reader = roots.fold(root, TableReader::with_layer);
            let files = (texts.iter()).map(|(path, text)| (path.as_str(), text));
            let files = Vec::from_iter(files);
            while !shadowed.is_empty()
                && let Some(wanted) = reader.wanted()
            {
                let bytes = match shadowed.iter().position(|it| it.path == wanted) {
                    Some(at) => Some(shadowed.remove(at).bytes),
                    None => (files.iter().find(|it| it.0 == wanted)).map(|it| Arc::clone(it.1)),
                };
                reader.supply(bytes.ok_or("there is no such file"));
            }
            reader.read_from(&files)
        }
    }

    /// Every part that is written: the tables, and then the others.
    pub fn parts(&self) -> Vec<Part> {
        let mut seen = HashSet::new();
        let mut parts: Vec<_> = self.written_parts().filter(|it| seen.insert(*it)).collect();
        parts.sort_by_key(|part| part.section != LOOT);
        parts
    }

    fn written_parts(&self) -> impl Iterator<Item = Part> {
        let listed = self.files().filter(|file| file.layer.is_some());
        listed.flat_map(|file| file.outline.occurrences.iter().map(|it| it.part))
    }

    /// The part that holds a table: itself, or for `shops.smith.stock` the shop.
    pub fn part_of_table(&self, table: impl Into<Id>) -> Option<Part> {
        let table = table.into();
        let inside = |name: &'static str, outer: Id| match name.strip_prefix(outer.as_str())? {
            "" => Some(""),
            rest => rest.strip_prefix('.'),
        };
        let holds = |part: &Part| {
            let rest = inside(table.as_str(), part.section).filter(|_| part.section != LOOT);
            rest.is_some_and(|rest| part.id.is_none_or(|id| inside(rest, id).is_some()))
        };
        let around = self.written_parts().filter(holds);
        let around = around.max_by_key(|part| part.id.map(|id| id.as_str().len()));
        let own = Part::table(table);
        let is_defined = |file: &DraftFile| {
            (file.outline.occurrences.iter()).any(|it| it.part == own && !it.is_patch)
        };
        self.files().any(is_defined).then_some(own).or(around)
    }

    /// The part in which a mistake lies, or whose name it is about.
    pub fn part_at(&self, place: &Place) -> Option<Part> {
        let file = self.files().find(|it| it.path == place.file.as_str())?;
        let at = offset_of(file.text(), place.line, place.column);
        let mut occurrences = file.outline.occurrences.iter();
        occurrences.find(|it| at <= it.bytes.end).map(|it| it.part)
    }

    /// The rows of a part. They show the definition that counts, and then each patch to it. A section
    /// without ids shows what each layer has of it.
    pub fn form(&self, part: Part) -> Form {
        let mut written = Vec::new();
        for (index, file) in self.files().enumerate() {
            let own = (file.outline.occurrences.iter()).filter(|it| it.part == part);
            written.extend(own.filter_map(|it| Some((file.layer?, index, it))));
        }
        let replacing = (written.iter()).filter(|(.., it)| !it.is_patch && part.id.is_some());
        let top = replacing.map(|(layer, ..)| *layer).max();
        written.retain(|(layer, ..)| Some(*layer) >= top);
        written.sort_by_key(|(layer, _, it)| (*layer, it.is_patch));
        let mut form = Form::new(self.version);
        for in_file in written.chunk_by(|a, b| a.1 == b.1) {
            let index = in_file[0].1;
            form.add_rows(index, &self.files[index], in_file.iter().map(|it| it.2));
        }
        form
    }

    /// The edit that adds a table, in the file of the part `beside` or else in the root file.
    ///
    /// # Errors
    ///
    /// The name is empty or taken.
    pub fn add_table(&self, name: &str, beside: Option<Part>) -> Result<Edit, EditError> {
        let name = Id::new(name.trim());
        if name == "" {
            return Err(EditError::Empty);
        } else if self.written_parts().any(|it| it == Part::table(name)) {
            return Err(EditError::TableExists(name));
        }
        let has_part = |file: &DraftFile| {
            let mut occurrences = file.outline.occurrences.iter();
            file.layer.is_some() && occurrences.any(|it| Some(it.part) == beside)
        };
        let index = self.files.iter().rposition(has_part).unwrap_or(0);
        Edit::new_table(self.version, index, &self.files[index], name.as_str())
    }

    /// Makes an edit, as a step that can be undone. One from a [`Form`] of an earlier
    /// [version](Self::version) is passed over, since its place may have moved.
    pub fn apply(&mut self, edit: Edit) {
        let step = self.make(edit);
        self.record(step);
    }

    /// As [`apply`](Self::apply), but as a part of the last step: for a value that is being dragged.
    pub fn amend(&mut self, edit: Edit) {
        let mut step = self.undo.pop().unwrap_or_default();
        step.extend(self.make(edit));
        self.record(step);
    }

    fn make(&mut self, edit: Edit) -> Step {
        let file = edit.file;
        let Some(DraftFile { text, .. }) = self.files.get(file) else {
            return Step::new();
        };
        let new = edit.replacement;
        if edit.version != self.version || text.chars[new.bytes.clone()] == new.chars {
            return Step::new();
        }
        let splice = text.splice_for(new);
        self.perform(vec![FileSplice {
            file,
            splice,
            is_foreign: false,
        }])
    }

    fn record(&mut self, step: Step) {
        if !step.is_empty() {
            self.undo.push(step);
            self.redo.clear();
        }
    }

    /// Returns the step that undoes this one.
    fn perform(&mut self, step: Step) -> Step {
        self.version = new_version();
        let inverse = |it: FileSplice| {
            let file = &mut self.files[it.file];
            let splice = file.splice(it.splice);
            let is_own_conflict = file.conflict.as_ref().is_none_or(|it| *it == file.saved);
            if it.is_foreign && is_own_conflict {
                file.conflict = file.is_unsaved().then(|| file.saved.clone());
            }
            FileSplice { splice, ..it }
        };
        step.into_iter().rev().map(inverse).collect()
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Takes back the last step, even if it was saved.
    pub fn undo(&mut self) {
        let step = self.undo.pop().map(|step| self.perform(step));
        self.redo.extend(step);
    }

    /// Makes the last step that was undone again.
    pub fn redo(&mut self) {
        let step = self.redo.pop().map(|step| self.perform(step));
        self.undo.extend(step);
    }

    /// Goes back to what the disk holds, as a step that can be undone.
    pub fn revert(&mut self) {
        self.revert_where(|_| true);
    }

    /// Ends a [conflict](DraftFile::conflict) with the disk's version. The draft's own is one undo
    /// away.
    pub fn take_theirs(&mut self, path: Id) {
        self.revert_where(|file| file.path == path);
    }

    fn revert_where(&mut self, is_wanted: impl Fn(&DraftFile) -> bool) {
        let mut step = Step::new();
        for (index, file) in self.files.iter_mut().enumerate() {
            if is_wanted(file) {
                let is_foreign = file.conflict.is_some();
                file.set_saved(file.conflict.clone().unwrap_or_else(|| file.saved.clone()));
                step.extend(file.is_unsaved().then(|| FileSplice {
                    file: index,
                    splice: file.text.replacing_all_with(&file.saved_text),
                    is_foreign,
                }));
            }
        }
        let step = self.perform(step);
        self.record(step);
    }

    /// Notes that the caller has saved these bytes of the draft's. That also ends a conflict.
    pub fn note_saved(&mut self, path: Id, bytes: &[u8]) {
        if let Some(file) = self.files.iter_mut().find(|it| it.path == path) {
            file.set_saved(bytes.into());
        }
    }

    /// Notes what a file holds on the disk now. If that is news, a file with unsaved edits has a
    /// [conflict](DraftFile::conflict). Any other takes it over, after its own last step.
    pub fn note_on_disk(&mut self, path: Id, bytes: &[u8]) {
        let Some(index) = self.files().position(|it| it.path == path) else {
            return;
        };
        let file = &mut self.files[index];
        if file.saved_bytes() == bytes {
            file.conflict.take_if(|it| **it != *bytes);
        } else if file.bytes() == bytes {
            file.set_saved(bytes.into());
        } else if file.is_unsaved() {
            file.conflict = Some(bytes.into());
        } else {
            self.take_over(index, bytes);
        }
    }

    fn take_over(&mut self, index: usize, bytes: &[u8]) {
        let file = &mut self.files[index];
        file.set_saved(bytes.into());
        let splice = file.splice(file.text.replacing_all_with(&file.saved_text));
        self.version = new_version();
        self.redo.retain_mut(|step| {
            step.retain(|it| it.file != index);
            !step.is_empty()
        });
        let is_own = |it: &FileSplice| it.file == index;
        // Without a step of this file, no edit is to be kept within reach.
        let Some(last) = (self.undo.iter()).rposition(|step| step.iter().any(is_own)) else {
            return;
        };
        match (self.undo[last].iter_mut()).find(|it| is_own(it) && it.is_foreign) {
            Some(earlier) => earlier.splice.bytes = splice.bytes,
            None => {
                let undoing = FileSplice {
                    file: index,
                    splice,
                    is_foreign: true,
                };
                self.undo.insert(last + 1, vec![undoing]);
            }
        }
    }

    /// Takes in a reload of the same set: its list of files, and what [each holds](Self::note_on_disk).
    ///
    /// A reload that began before a save still brings the older bytes. So for each file that seems to
    /// have changed, `read` is asked what the disk holds now. Where it gives `None`, the reload counts.
    pub fn follow(&mut self, reloaded: &Tables, read: impl Fn(Id) -> Option<Vec<u8>>) {
        let set = &reloaded.0.files;
        let roots = [0].iter().chain(&set.layers);
        self.roots = roots.map(|at| Id::new(&set.paths[*at])).collect();
        self.version = new_version();
        self.files.iter_mut().for_each(|file| file.layer = None);
        self.shadowed.clear();
        for (at, (path, bytes)) in set.paths.iter().zip(&set.bytes).enumerate() {
            let path = Id::new(path);
            if set.is_shadowed(at) {
                let bytes = Arc::clone(bytes);
                self.shadowed.push(ShadowedFile { path, bytes });
                continue;
            }
            let index = self.files().position(|it| it.path == path);
            let index = index.unwrap_or_else(|| {
                self.files.push(DraftFile::new(path, Arc::clone(bytes)));
                self.files.len() - 1
            });
            let file = &mut self.files[index];
            file.layer = Some(set.layers.partition_point(|root| *root <= at));
            let now = (file.saved != *bytes).then(|| read(path)).flatten();
            self.note_on_disk(path, now.as_deref().unwrap_or(bytes));
        }
    }

    /// Whether nothing is unsaved, and these tables were read from the saved bytes.
    pub fn is_same_as(&self, tables: &Tables) -> bool {
        let set = &tables.0.files;
        let has = |(at, (path, bytes)): (usize, (&String, &Arc<[u8]>))| {
            let file = self.files().find(|it| it.path == path.as_str());
            file.is_some_and(|it| !it.is_unsaved() && it.saved_bytes() == &**bytes)
                || set.is_shadowed(at)
        };
        set.paths.iter().zip(&set.bytes).enumerate().all(has)
    }
}
