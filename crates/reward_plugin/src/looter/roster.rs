//! The list of the run's looters, with or without an entity.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{platform::collections::HashMap, prelude::*};
use reward_core::{Id, holdings::Holdings};

use crate::queue::Job;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Roster>();
}

#[derive(Resource, Default)]
pub(crate) struct Roster {
    /// The entity that has each id.
    entities: BTreeMap<Id, Entity>,
    /// The numbers that were added to each id that more than one looter wanted.
    numbers: HashMap<Id, Numbers>,
    /// The looters of the run that have no entity. What they won is banked at its end. They are
    /// boxed, since holdings take over a kilobyte and the map moves its entries.
    absent: BTreeMap<Id, Box<Absent>>,
    /// Earlier holdings under the ids of other looters. They too are banked, and nothing else.
    superseded: Vec<Holdings>,
    /// How many of the `absent` are [`Absence::Unspawned`].
    unspawned: usize,
}

/// Keeps the search for the first free number short, however many looters share a name.
#[derive(Default)]
struct Numbers {
    highest: u64,
    /// The numbers up to `highest` whose looters have gone.
    freed: BTreeSet<u64>,
}

/// A looter without an entity.
pub(crate) struct Absent {
    pub(crate) holdings: Holdings,
    pub(crate) absence: Absence,
    /// The jobs that wait for it to be spawned.
    pub(crate) held: Vec<Job>,
}

/// Why a looter has no entity.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Absence {
    /// It is in a loaded save, and the game has not spawned it yet.
    Unspawned,
    /// It was despawned, and the requests from before that are still being served.
    Leaving,
    Departed,
}

impl Roster {
    /// Lists an entity under `wanted` or, if another has that id, under the first that is free of
    /// `wanted 2`, `wanted 3` and so on.
    pub(super) fn list(&mut self, wanted: Id, entity: Entity) -> Id {
        let mut id = wanted;
        while self.entities.contains_key(&id) {
            let numbers = self.numbers.entry(wanted).or_default();
            let number = numbers.freed.pop_first().unwrap_or_else(|| {
                numbers.highest = numbers.highest.max(1) + 1;
                numbers.highest
            });
            id = format!("{} {number}", wanted.as_str()).into();
        }
        self.entities.insert(id, entity);
        id
    }

    pub(super) fn unlist(&mut self, id: Id) {
        self.entities.remove(&id);
        if let Some((name, number)) = id.as_str().rsplit_once(' ')
            && let Ok(number) = number.parse()
            && let Some(numbers) = self.numbers.get_mut(&Id::new(name))
            && (2..=numbers.highest).contains(&number)
        {
            numbers.freed.insert(number);
        }
    }

    pub(crate) fn entity(&self, id: Id) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    /// Each looter's entity, in the order of their ids.
    pub(crate) fn entities(&self) -> impl Iterator<Item = Entity> {
        self.entities.values().copied()
    }

    pub(crate) fn absence(&self, id: Id) -> Option<Absence> {
        self.absent.get(&id).map(|absent| absent.absence)
    }

    pub(crate) fn has_unspawned(&self) -> bool {
        self.unspawned > 0
    }

    /// Keeps the holdings of a looter that has no entity.
    pub(crate) fn keep(&mut self, holdings: Holdings, absence: Absence) {
        let earlier = self.take(holdings.id);
        self.superseded.extend(earlier.map(|it| it.holdings));
        self.unspawned += usize::from(absence == Absence::Unspawned);
        let absent = Absent {
            holdings,
            absence,
            held: Vec::new(),
        };
        self.absent.insert(absent.holdings.id, Box::new(absent));
    }

    /// Takes a looter out of those that are absent.
    pub(crate) fn take(&mut self, id: Id) -> Option<Absent> {
        let absent = self.absent.remove(&id)?;
        self.unspawned -= usize::from(absent.absence == Absence::Unspawned);
        Some(*absent)
    }

    /// The holdings of an absent looter.
    pub(crate) fn holdings(&self, id: Id) -> Option<&Holdings> {
        self.absent.get(&id).map(|absent| &absent.holdings)
    }

    /// The holdings of an absent looter; empty ones if it left with none.
    pub(crate) fn holdings_mut(&mut self, id: Id) -> &mut Holdings {
        let absent = self.absent.entry(id).or_insert_with(|| {
            Box::new(Absent {
                holdings: Holdings::new(id),
                absence: Absence::Leaving,
                held: Vec::new(),
            })
        });
        &mut absent.holdings
    }

    /// Has a job wait until its looter is spawned.
    pub(crate) fn hold(&mut self, job: Job) {
        if let Some(absent) = job.origin.looter_id.and_then(|id| self.absent.get_mut(&id)) {
            absent.held.push(job);
        }
    }

    /// Gives up waiting for the looters that were not spawned after a load, and returns their jobs.
    pub(crate) fn release_held(&mut self) -> Vec<Job> {
        let mut jobs = Vec::new();
        for absent in self.absent.values_mut() {
            if absent.absence == Absence::Unspawned {
                absent.absence = Absence::Departed;
                jobs.append(&mut absent.held);
            }
        }
        self.unspawned = 0;
        jobs
    }

    /// As `release_held`, for one looter.
    pub(crate) fn release_held_for(&mut self, id: Id) -> Vec<Job> {
        let absent = self.absent.get_mut(&id);
        let Some(absent) = absent.filter(|it| it.absence == Absence::Unspawned) else {
            return Vec::new();
        };
        absent.absence = Absence::Departed;
        self.unspawned -= 1;
        std::mem::take(&mut absent.held)
    }

    /// Notes that the last request of a despawned looter was served. One that never played is
    /// forgotten, so that the next with its id keeps what it is spawned with.
    pub(crate) fn finish_leaving(&mut self, id: Id) {
        match self.absent.get_mut(&id) {
            Some(absent) if absent.absence != Absence::Leaving => {}
            Some(absent) if absent.holdings.history.has_played() => {
                absent.absence = Absence::Departed;
            }
            _ => _ = self.take(id),
        }
    }

    pub(crate) fn absent(&self) -> impl Iterator<Item = &Absent> {
        self.absent.values().map(Box::as_ref)
    }

    pub(crate) fn superseded(&self) -> &[Holdings] {
        &self.superseded
    }

    /// All holdings that no entity has.
    pub(crate) fn all_holdings_mut(&mut self) -> impl Iterator<Item = &mut Holdings> {
        let absent = self.absent.values_mut().map(|it| &mut it.holdings);
        self.superseded.iter_mut().chain(absent)
    }

    /// Forgets the looters without an entity, as a run ends. Those that are leaving stay, since
    /// they were despawned only after the end was asked for.
    pub(crate) fn forget_departed(&mut self) {
        self.absent.retain(|_, it| it.absence == Absence::Leaving);
        self.superseded.clear();
        self.unspawned = 0;
    }

    /// Forgets all looters without an entity, as a save brings its own.
    pub(crate) fn forget_absent(&mut self) {
        self.absent.clear();
        self.forget_departed();
    }
}
