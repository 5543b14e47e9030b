//! The edits to the tables: it compiles each off the main thread, puts it in force, and saves it.
//!
//! The Edit tab only reads the `Editor`, and queues changes to it.

mod saving;

use bevy::prelude::*;
use reward_core::{
    Id, Tables,
    diagnostic::Diagnostics,
    edit::{Draft, DraftFile},
};
use reward_plugin::tables::{TableSource, TableStatus, TablesFailed, TryTables};

pub(crate) use self::saving::{OnConflict, SaveResult, Saved};
use crate::{job::BackgroundJob, view::View};

#[derive(Resource, Default)]
pub(crate) struct Editor {
    /// That of the tables in force, once the Edit tab has been seen.
    open: Option<Session>,
    /// Those with edits to tables that the game has switched away from.
    parked: Vec<Session>,
}

/// The editing of one set.
pub(crate) struct Session {
    source: TableSource,
    pub(crate) draft: Draft,
    /// The tables without the unsaved edits.
    pub(crate) saved_tables: Tables,
    /// The tables that were in force when this last looked. Any others have come from the source.
    in_force: Tables,
    /// The draft's version that was compiled last.
    compiled_version: Option<u64>,
    /// Why that version is not in force.
    pub(crate) errors: Option<Diagnostics>,
    compiling: Option<(u64, BackgroundJob<Result<Tables, Diagnostics>>)>,
    /// A save that waits for the draft to be compiled.
    wanted_save: Option<OnConflict>,
    saving: Option<(Tables, BackgroundJob<Vec<Saved>>)>,
    /// How the last save went, for each file.
    pub(crate) last_save: Vec<Saved>,
}

impl Editor {
    pub(crate) fn session(world: &World) -> Option<&Session> {
        let open = world.get_resource::<Self>()?.open.as_ref();
        open.filter(|it| it.is_for(world))
    }

    /// Whether any set has unsaved edits.
    pub(crate) fn is_unsaved(world: &World) -> bool {
        let editor = world.get_resource::<Self>().into_iter();
        let mut all = editor.flat_map(|it| it.open.iter().chain(&it.parked));
        all.any(|it| it.draft.is_unsaved())
    }

    /// Changes the session of the tables in force once the panel is drawn. It is opened if need be.
    pub(crate) fn change(view: &View, change: impl FnOnce(&mut Session) + Send + 'static) {
        view.queue(|world: &mut World| {
            advance(world);
            let new = Self::session(world).is_none().then(|| Session::new(world));
            let mut editor = world.get_resource_or_init::<Self>();
            if let Some(new) = new {
                editor.open = Some(new);
            }
            editor.open.iter_mut().next().map(change);
            advance(world);
        });
    }
}

/// Takes in reloads and finished jobs, and starts the next ones.
pub(crate) fn advance(world: &mut World) {
    if world
        .get_resource::<TableStatus>()
        .is_none_or(|it| it.loads() == 0)
    {
        return;
    }
    // Trying tables runs the game's observers, so the editor is out of the world meanwhile.
    world.try_resource_scope(|world, mut editor: Mut<Editor>| {
        let Editor { open, parked } = &mut *editor;
        let left = open.take_if(|it| !it.is_for(world));
        parked.extend(left.filter(|it| it.draft.can_undo() || it.draft.is_unsaved()));
        if open.is_none() {
            *open = parked.extract_if(.., |it| it.is_for(world)).next();
            open.iter_mut().for_each(|it| it.take_in_load(world));
        }
        open.iter_mut().for_each(|it| it.advance(world));
    });
}

impl Session {
    fn new(world: &World) -> Self {
        let tables = world.resource::<Tables>();
        let draft = Draft::new(tables);
        Self {
            source: world.resource::<TableStatus>().source().clone(),
            compiled_version: Some(draft.version()),
            draft,
            saved_tables: tables.clone(),
            in_force: tables.clone(),
            errors: None,
            compiling: None,
            wanted_save: None,
            saving: None,
            last_save: Vec::new(),
        }
    }

    fn is_for(&self, world: &World) -> bool {
        is_same_source(&self.source, world.resource::<TableStatus>().source())
    }

    /// Whether an edit is still being compiled, or a save written.
    pub(crate) fn is_busy(&self) -> bool {
        !self.is_compiled() || self.wanted_save.is_some() || self.saving.is_some()
    }

    pub(crate) fn is_compiled(&self) -> bool {
        self.compiled_version == Some(self.draft.version())
    }

    /// Saves as soon as the draft is compiled, unless it has errors.
    pub(crate) fn save(&mut self, on_conflict: OnConflict) {
        self.wanted_save = Some(on_conflict);
    }

    /// The files that somebody else has saved while they had unsaved edits here.
    pub(crate) fn conflicts(&self) -> Vec<Id> {
        let files = self.draft.files().filter(|it| it.conflict().is_some());
        files.map(DraftFile::path).collect()
    }

    fn advance(&mut self, world: &mut World) {
        // A reload may show what is being saved, so the draft must first learn of that save.
        if let Some((tables, job)) = self.saving.take_if(|(_, job)| job.is_finished()) {
            self.take_in_save(tables, job.finish());
        }
        if !world.resource::<Tables>().is_same(&self.in_force) {
            if self.saving.is_some() {
                return;
            }
            self.take_in_load(world);
        }
        if let Some((version, job)) = self.compiling.take_if(|(_, job)| job.is_finished()) {
            self.compiled_version = Some(version);
            self.errors = job.finish().and_then(|it| self.try_out(world, it)).err();
        }
        if !self.is_compiled() {
            let start = || {
                (
                    self.draft.version(),
                    BackgroundJob::start(self.draft.compiler()),
                )
            };
            self.compiling.get_or_insert_with(start);
        } else if self.saving.is_none()
            && let Some(on_conflict) = self.wanted_save.take()
            && self.errors.is_none()
        {
            let job = saving::prepare(world, &self.draft, on_conflict);
            self.saving = Some((self.in_force.clone(), BackgroundJob::start(job)));
        }
    }

    fn take_in_load(&mut self, world: &World) {
        let loaded = world.resource::<Tables>();
        self.draft.follow(loaded, |path| saving::read(world, path));
        self.saved_tables = loaded.clone();
        self.in_force = loaded.clone();
        self.compiling = None;
        if self.draft.is_same_as(loaded) {
            self.compiled_version = Some(self.draft.version());
            self.errors = None;
        }
    }

    fn try_out(&mut self, world: &mut World, tables: Tables) -> Result<(), Diagnostics> {
        let mut failures = world
            .resource::<Messages<TablesFailed>>()
            .get_cursor_current();
        world.trigger(TryTables::new(tables.clone()));
        world.flush();
        if let Some(failed) = failures.read(world.resource()).find(|it| it.is_trial) {
            return Err(failed.diagnostics.clone());
        }
        if self.is_compiled() && !self.draft.is_unsaved() {
            self.saved_tables = tables.clone();
        }
        self.in_force = tables;
        Ok(())
    }

    fn take_in_save(&mut self, tables: Tables, files: Vec<Saved>) {
        for Saved { path, result } in &files {
            match result {
                SaveResult::Written { bytes, .. } => self.draft.note_saved(*path, bytes),
                SaveResult::ChangedOnDisk(bytes) => self.draft.note_on_disk(*path, bytes),
                SaveResult::NoFile | SaveResult::Failed(_) => {}
            }
        }
        if (files.iter()).all(|it| matches!(it.result, SaveResult::Written { .. })) {
            self.saved_tables = tables;
        }
        self.last_save = files;
    }
}

fn is_same_source(a: &TableSource, b: &TableSource) -> bool {
    use TableSource::{Layered, Path, Preset};
    match (a, b) {
        (Preset(a), Preset(b)) => a == b,
        (Path(a), Path(b)) => a == b,
        (TableSource::Tables(a), TableSource::Tables(b)) => a.is_same(b),
        (
            Layered { base, layers, .. },
            Layered {
                base: other_base,
                layers: other_layers,
                ..
            },
        ) => layers == other_layers && is_same_source(base, other_base),
        _ => false,
    }
}
