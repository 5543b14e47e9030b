//! What a place in the queue holds.

use reward_core::{
    Id, Refusal, Tables, Vars,
    holdings::Holdings,
    rules::{ExhaustiveOutcome, shop::Ware},
    session::{Player, Request},
};
use serde::{Deserialize, Serialize};

use crate::{origin::Origin, table_source::TableSource};

/// The work that a save holds while it waits. The variants' names are part of the save format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Order")]
pub(crate) enum SavedTask {
    /// Have the core's rules serve this request.
    Serve(Request),
    /// Start a run with this seed.
    StartRun(u64),
    EndRun,
    /// Return the tokens that a despawned looter had on offer.
    Leave,
    /// Take the pickup with this number out of the run, since the game despawned it.
    ForgetPickup(u64),
    /// Take this ware out of its shop, since the game despawned it.
    ForgetWare(Box<Ware>),
    /// Buy this ware, unless another has taken its slot.
    Buy(Box<Ware>),
    /// Serve a request about a building that had no role yet. It holds the building's id in place
    /// of the site's id or the monster's kind.
    ServeAtBuilding(Box<Request>),
    /// Load the first of the saves that wait.
    Load,
    /// Tell the game an outcome that has taken effect already.
    Tell(Box<ExhaustiveOutcome>),
    /// A [`Task::Enter`] as it is saved, with what its looter was spawned with.
    Enter(Box<Holdings>),
    LoadPlayer(Box<Player>),
    UnloadPlayer(Id),
}

impl SavedTask {
    /// See [`Task::is_barrier`].
    #[inline]
    pub(crate) fn is_barrier(&self) -> bool {
        matches!(self, Self::StartRun(_) | Self::EndRun | Self::Load)
    }

    /// Whether version 1 of the save format can hold it.
    pub(crate) fn is_in_version_1(&self) -> bool {
        match self {
            Self::Serve(request) => !request.outgrows_version_1(),
            Self::StartRun(_) | Self::EndRun | Self::Leave | Self::ForgetPickup(_) => true,
            _ => false,
        }
    }
}

/// What a job does in its turn.
#[derive(Clone)]
pub(crate) enum Task {
    Saved(SavedTask),
    /// Announce that the request failed as it was made.
    Refuse(Refusal),
    /// Bring into the run a looter that was spawned behind a [barrier](Self::is_barrier).
    Enter,
    /// Give a new looter its starting currencies and what its account holds.
    Join,
    /// Give a building the chest, shop, service or monster that the tables say it is.
    InsertRole,
    /// Change to these tables.
    Switch(Box<TableSource>),
    /// Put this version of the tables in force, as a reload does.
    Try(Tables),
}

impl From<SavedTask> for Task {
    #[inline]
    fn from(task: SavedTask) -> Self {
        Self::Saved(task)
    }
}

impl Task {
    /// The request that it hands to the core's rules, if that is its work.
    #[inline]
    pub(crate) fn request(&self) -> Option<&Request> {
        match self {
            Self::Saved(SavedTask::Serve(request)) => Some(request),
            _ => None,
        }
    }

    /// Whether it stays queued until the plugin's systems run, or an urgent job comes behind it.
    #[inline]
    pub(super) fn waits(&self) -> bool {
        matches!(
            self,
            Self::Saved(
                SavedTask::Serve(
                    Request::Kill { .. } | Request::ShareKill { .. } | Request::EndFight { .. }
                ) | SavedTask::ForgetPickup(_)
                    | SavedTask::ForgetWare(_)
            )
        )
    }

    /// Whether it only keeps the run in step with a spawn or a despawn. Such a job is never refused
    /// for the length of its chain, since the entity has come or gone either way.
    #[inline]
    pub(crate) fn is_housekeeping(&self) -> bool {
        matches!(
            self,
            Self::Enter
                | Self::Join
                | Self::InsertRole
                | Self::Saved(
                    SavedTask::Leave
                        | SavedTask::ForgetPickup(_)
                        | SavedTask::ForgetWare(_)
                        | SavedTask::Enter(_)
                )
        )
    }

    /// Whether it replaces the run, the profile or the tables. What is spawned behind such a job
    /// belongs to the new ones.
    #[inline]
    pub(crate) fn is_barrier(&self) -> bool {
        match self {
            Self::Saved(task) => task.is_barrier(),
            _ => matches!(self, Self::Switch(_)),
        }
    }
}

/// One place in the queue.
#[derive(Clone)]
pub(crate) struct Job {
    pub(crate) task: Task,
    pub(crate) origin: Origin,
    /// The request's own variables and flags. Boxed, since thousands of kills without any may wait.
    pub(crate) vars: Option<Box<Vars>>,
    /// Whether it stays queued until the plugin's systems run, or an urgent job comes behind it.
    pub(super) waits: bool,
    /// Whether it was in the queue of a save that has been loaded, or waits as if it were.
    pub(crate) is_restored: bool,
}

impl Job {
    /// A job without variables of its own.
    #[inline]
    pub(crate) fn new(task: impl Into<Task>, origin: Origin) -> Self {
        Self::with_boxed_vars(task, origin, None)
    }

    pub(crate) fn with_vars(task: impl Into<Task>, origin: Origin, vars: Vars) -> Self {
        Self::with_boxed_vars(task, origin, (!vars.is_empty()).then(|| Box::new(vars)))
    }

    #[inline(always)]
    pub(crate) fn with_boxed_vars(
        task: impl Into<Task>,
        origin: Origin,
        vars: Option<Box<Vars>>,
    ) -> Self {
        let task = task.into();
        Self {
            waits: task.waits(),
            is_restored: false,
            task,
            origin,
            vars,
        }
    }

    /// The request's own variables and flags.
    #[inline]
    pub(crate) fn vars(&self) -> &Vars {
        static NONE: Vars = Vars::new();
        self.vars.as_deref().unwrap_or(&NONE)
    }

    /// The same job, which does not wait for the plugin's systems.
    pub(crate) fn hurried(self) -> Self {
        Self {
            waits: false,
            ..self
        }
    }

    /// The same place in the queue, with other work.
    pub(crate) fn turned_into(self, task: impl Into<Task>) -> Self {
        Self {
            task: task.into(),
            ..self
        }
    }
}
