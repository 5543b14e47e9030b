//! The latest grants, spends and refusals.

use std::sync::Arc;

use bevy::prelude::*;
use reward_core::{Id, Refusal, Reward, Source, loot::trace::Trace, rules::Outcome};
use serde::{Deserialize, Serialize, Serializer};

use crate::origin::{Origin, RequestKind};

/// The latest grants, spends and refusals, in a ring of bounded size. It is not saved.
#[derive(Resource, Reflect, Clone, Debug)]
#[reflect(opaque, Resource, Clone, Debug, Serialize)]
pub struct Ledger {
    /// A ring: once it is full, each new entry overwrites the one at `oldest`.
    entries: Vec<LedgerEntry>,
    oldest: usize,
    capacity: usize,
    recorded: u64,
}

/// Any outcome, as a value without entities that can be serialised: for a game's own log or replay.
/// These are written only [on request](crate::RewardPlugin::with_recording). A server should not send
/// them to its clients, since a piece of gear holds the seed of its reforges.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{ledger::Recorded, prelude::*};
/// #[derive(Resource, Default)]
/// struct Replay(Vec<Recorded>);
///
/// fn keep_replay(mut recorded: MessageReader<Recorded>, mut replay: ResMut<Replay>) {
///     replay.0.extend(recorded.read().cloned());
/// }
/// # let mut app = App::new();
/// app.add_plugins(RewardPlugin::from_ron("(version: 1)").with_recording());
/// # let world = app.init_resource::<Replay>().world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.trigger(Grant::new(hero, Reward::currency("gold", 5)));
/// # world.flush();
/// # world.run_system_cached(keep_replay).unwrap();
/// # assert_eq!(world.resource::<Replay>().0.len(), 1);
/// ```
#[derive(Message, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Recorded {
    /// The looter's id, if there was one.
    pub looter: Option<Id>,
    /// What happened.
    pub outcome: Outcome,
}

/// One line of the [`Ledger`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LedgerEntry {
    /// How many were recorded before it.
    pub number: u64,
    /// The looter's id, if there was one.
    pub looter: Option<Id>,
    /// Whether it follows from a [`DebugRequest`](crate::request::DebugRequest).
    pub debug: bool,
    /// What happened.
    pub event: LedgerEvent,
}

/// What a [`LedgerEntry`] records.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(
    missing_docs,
    reason = "the fields are those of the event with the same name"
)]
pub enum LedgerEvent {
    /// A [`Granted`](crate::grant::Granted).
    #[non_exhaustive]
    Granted {
        reward: Reward,
        source: Source,
        trace: Option<Arc<Trace>>,
    },
    /// A [`Spent`](crate::grant::Spent).
    #[non_exhaustive]
    Spent { cost: Reward, source: Source },
    /// A [`Refused`](crate::request::Refused).
    #[non_exhaustive]
    Refused {
        request: RequestKind,
        reason: Refusal,
    },
}

/// A line of text for each entry, for remote tools. It cannot be read back.
impl Serialize for Ledger {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(|entry| {
            let looter = entry.looter.map_or("nobody", Id::as_str);
            match &entry.event {
                LedgerEvent::Granted { reward, source, .. } => {
                    format!("{looter} got {reward} from {source}")
                }
                LedgerEvent::Spent { cost, source } => format!("{looter} spent {cost} on {source}"),
                LedgerEvent::Refused { request, reason } => {
                    format!("{looter} was refused {request}: {reason}")
                }
            }
        }))
    }
}

impl Ledger {
    pub(crate) const DEFAULT_CAPACITY: usize = 1024;

    pub(crate) fn new(capacity: usize) -> Self {
        Self {
            entries: Vec::new(),
            oldest: 0,
            capacity,
            recorded: 0,
        }
    }

    /// The entries that are kept, oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &LedgerEntry> + ExactSizeIterator {
        (0..self.entries.len()).map(|age| self.nth(age))
    }

    /// The entry with this number, while it is kept.
    pub fn get(&self, number: u64) -> Option<&LedgerEntry> {
        let later = usize::try_from(self.recorded.checked_sub(number)?.checked_sub(1)?).ok()?;
        Some(self.nth(self.entries.len().checked_sub(later)?.checked_sub(1)?))
    }

    fn nth(&self, from_oldest: usize) -> &LedgerEntry {
        &self.entries[(self.oldest + from_oldest) % self.entries.len()]
    }

    /// How many entries were ever recorded, which is the next one's number.
    pub fn recorded(&self) -> u64 {
        self.recorded
    }

    /// How many entries it keeps.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Records a grant, a spend or a refusal, and passes over any other outcome.
    pub(crate) fn record(&mut self, origin: &Origin, outcome: &Outcome) {
        match *outcome {
            Outcome::Granted {
                ref reward,
                source,
                ref trace,
                ..
            } => self.push(origin, || LedgerEvent::Granted {
                reward: reward.clone(),
                source,
                trace: trace.clone(),
            }),
            Outcome::Spent {
                ref cost, source, ..
            } => {
                self.push(origin, || LedgerEvent::Spent {
                    cost: cost.clone(),
                    source,
                });
            }
            Outcome::Refused { ref reason, .. } => self.refused(origin, reason),
            _ => {}
        }
    }

    pub(crate) fn refused(&mut self, origin: &Origin, reason: &Refusal) {
        self.push(origin, || LedgerEvent::Refused {
            request: origin.request,
            reason: reason.clone(),
        });
    }

    /// Adds an entry. `event` is a closure, so that a ledger of capacity 0 clones nothing.
    #[inline(always)]
    pub(crate) fn push(&mut self, origin: &Origin, event: impl FnOnce() -> LedgerEvent) {
        let number = self.recorded;
        let looter = origin.looter_id;
        let debug = origin.debug;
        self.recorded += 1;
        if self.entries.len() < self.capacity {
            self.entries.push(LedgerEntry {
                number,
                looter,
                debug,
                event: event(),
            });
        } else if let Some(entry) = self.entries.get_mut(self.oldest) {
            entry.number = number;
            entry.looter = looter;
            entry.debug = debug;
            entry.event = event();
            self.oldest = if self.oldest + 1 == self.capacity {
                0
            } else {
                self.oldest + 1
            };
        }
    }
}
