//! The ways to roll a table, and the `Roll` that receives the drops and the changed counters.

use std::{collections::BTreeSet, ops::Range};

use super::{
    context::{Claim, Context, Slot},
    node::{Loot, Node},
    pity::PityScope,
    roller::Roller,
    trace::Trace,
};
use crate::words::{
    id::Id, limit, refusal::Refusal, reward::Reward, stream::Stream, subject::Subject,
};

/// Weighing this many entries takes about as long as visiting one node.
const WEIGHINGS_PER_VISIT: u64 = 4;

/// The result of a roll. Reuse one, and rolling allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Roll {
    pub(crate) drops: Vec<Reward>,
    /// The new value of each slot that changed, in the order of `find_change`. The context itself stays
    /// as it was.
    pub(crate) changes: Vec<(Slot, i64)>,
    pub(crate) trace: Option<Trace>,
    /// For an offer: each use of a limit or cap, in the order made.
    pub(crate) claims: Vec<Claim>,
    /// For an offer: its choices, in the order shown.
    pub(crate) choices: Vec<ChoiceRange>,
    /// How many more nodes the roll could have visited.
    pub(super) visits_left: i64,
    /// How many entries it weighed.
    pub(super) weighings: u64,
    // The rest is scratch space, kept here so that its allocations are reused.
    /// A copy of `changes`, from which `roll_continuing` restores them after an error.
    pub(super) carried: Vec<(Slot, i64)>,
    /// A stack of the weights of the draws in progress.
    pub(super) weights: Vec<f64>,
    /// The variables that enclosing `With` nodes have set, outermost first.
    pub(super) bindings: Vec<(Id, i64)>,
    /// The subjects dropped inside the current `Unique`, in the order of `find_seen`.
    pub(super) seen: Vec<Subject>,
}

/// One choice of an offer, as ranges in `Roll::drops` and `Roll::claims`.
#[derive(Clone, Debug)]
pub(crate) struct ChoiceRange {
    pub(crate) drops: Range<usize>,
    pub(crate) claims: Range<usize>,
}

impl Roll {
    /// An empty result.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty result that will record each roll's path. That is slow, and changes no drop.
    pub fn traced() -> Self {
        Self {
            trace: Some(Trace::default()),
            ..Self::default()
        }
    }

    /// The drops, in order.
    #[inline]
    pub fn drops(&self) -> &[Reward] {
        &self.drops
    }

    /// The path, if this is [`traced`](Self::traced).
    pub fn trace(&self) -> Option<&Trace> {
        self.trace.as_ref()
    }

    /// Where a slot is in `changes`, or else where it belongs.
    #[inline]
    pub(super) fn find_change(&self, slot: Slot) -> Result<usize, usize> {
        let key = |slot: Slot| match slot {
            Slot::Pity(PityScope::Run, id) => (id.address(), 0_u8),
            Slot::Pity(PityScope::Profile, id) => (id.address(), 1),
            Slot::Counter(name, _) => (name.address(), 2),
            Slot::Claim(Claim::Draw(id)) => (id.address(), 3),
            Slot::Claim(Claim::Find(id)) => (id.address(), 4),
        };
        (self.changes).binary_search_by_key(&key(slot), |(slot, _)| key(*slot))
    }

    /// Where a subject is in `seen`, or else where it belongs.
    #[inline]
    pub(super) fn find_seen(&self, subject: Subject) -> Result<usize, usize> {
        let key = |it: &Subject| ((it.id.map_or(0, Id::address) as u128) << 8) | it.kind as u128;
        self.seen.binary_search_by_key(&key(&subject), key)
    }

    /// For an offer: takes back the uses of limits and caps, except those of the choice at `chosen`.
    pub(crate) fn keep_claims_of(&mut self, chosen: usize, context: &Context) {
        let kept = &self.claims[self.choices[chosen].claims.clone()];
        for (slot, value) in &mut self.changes {
            if let Slot::Claim(claim) = slot {
                let uses = kept.iter().filter(|it| *it == claim).count();
                *value = context.slot(*slot).saturating_add(uses as i64);
            }
        }
    }

    /// After `roll_continuing`: puts pity, counters and limits back to where they were before it.
    pub(crate) fn take_back_changes(&mut self) {
        self.changes.clone_from(&self.carried);
    }

    /// Sets [`work`](Self::work) to 0, so that a roll that is never begun counts as none.
    #[inline]
    pub(crate) fn forget_work(&mut self) {
        self.visits_left = limit::ROLL_VISITS as i64;
        self.weighings = 0;
    }

    /// The work that the roll took, in node visits. One that was refused counts as the most.
    #[inline]
    pub(crate) fn work(&self) -> u64 {
        let visits = limit::ROLL_VISITS - self.visits_left.max(0).unsigned_abs();
        visits + self.weighings / WEIGHINGS_PER_VISIT
    }
}

impl Loot {
    /// Rolls a table into `roll`. Counters start from the context, which does not change.
    ///
    /// # Errors
    ///
    /// There is no such table, the roll passed a limit on its work, or a formula came to no number.
    #[inline]
    pub fn roll(
        &self,
        table: impl Into<Id>,
        context: &Context,
        stream: &mut Stream,
        roll: &mut Roll,
    ) -> Result<(), Refusal> {
        roll.changes.clear();
        self.run(table.into(), context, stream, roll, None)
    }

    /// As [`roll`](Self::roll), but pity, counters and limits go on from where the last roll into
    /// `roll` left them.
    ///
    /// # Errors
    ///
    /// As for [`roll`](Self::roll); the counters then stay as they were.
    pub fn roll_continuing(
        &self,
        table: impl Into<Id>,
        context: &Context,
        stream: &mut Stream,
        roll: &mut Roll,
    ) -> Result<(), Refusal> {
        roll.carried.clone_from(&roll.changes);
        self.run(table.into(), context, stream, roll, None)
            .inspect_err(|_| roll.take_back_changes())
    }

    /// What a table gives in this context, if none of it is left to chance: for showing a quest's
    /// prize or a service's effect beforehand. `None` if its roll draws any random number.
    ///
    /// # Errors
    ///
    /// As for [`roll`](Self::roll).
    pub fn fixed_drops(
        &self,
        table: impl Into<Id>,
        context: &Context,
    ) -> Result<Option<Vec<Reward>>, Refusal> {
        let mut stream = Stream::new(0);
        let mut roll = Roll::new();
        self.roll(table, context, &mut stream, &mut roll)?;
        Ok((stream == Stream::new(0)).then_some(roll.drops))
    }

    /// Rolls a table as an offer: each top-level pick is a choice, and nothing `banished` drops.
    pub(crate) fn roll_choices(
        &self,
        table: Id,
        context: &Context,
        stream: &mut Stream,
        roll: &mut Roll,
        banished: &BTreeSet<Subject>,
    ) -> Result<(), Refusal> {
        roll.changes.clear();
        roll.claims.clear();
        roll.choices.clear();
        self.run(table, context, stream, roll, Some(banished))
    }

    #[inline]
    fn run(
        &self,
        table: Id,
        context: &Context,
        stream: &mut Stream,
        roll: &mut Roll,
        banished: Option<&BTreeSet<Subject>>,
    ) -> Result<(), Refusal> {
        roll.drops.clear();
        let found = self.find(table)?;
        let mut id = self.table(found).root;
        roll.forget_work();
        // A roll that is only plain draws down to one leaf needs no `Roller`, whose setting up would be
        // a fifth of its work. The limits on depth keep those draws far below that on visits.
        if roll.trace.is_none() && banished.is_none() {
            id = self.shortcut(found, stream, &mut roll.visits_left);
            if let Node::Fixed(reward) = self.node(id) {
                roll.visits_left -= 1;
                reward.push_copy_to(&mut roll.drops);
                return Ok(());
            }
        }
        Roller::new(self, context, stream, roll, banished).run(table, id)
    }
}
