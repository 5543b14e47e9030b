//! Which entries and items a draw may pick, and with what weight.
//!
//! Rolls and odds both ask here, so they cannot disagree about what can drop.

use super::{
    condition::Condition,
    context::{Claim, Context, Slot},
    finder::{Findable, Search},
    node::Entry,
    trace::Exclusion,
    variable::{Scope, Variable},
};
use crate::words::{id::Id, subject::Subject};

/// What a draw reads of the roll so far, beside its variables and flags.
pub(super) trait DrawState: Scope {
    /// The value of a pity count, a counter or a claim, with this roll's changes.
    fn slot(&self, slot: Slot) -> i64;

    /// Whether the draw is inside a `Unique` in which `subject` has dropped already.
    fn has_dropped(&self, subject: Subject) -> bool;

    /// Whether the roll is an offer's, and its looter has banished `subject`.
    fn is_banished(&self, subject: Subject) -> bool;

    /// A variable's value at this point of the roll: the innermost of the `bindings` that enclosing
    /// `With` nodes made; else a counter with this roll's changes; else what the context holds.
    #[inline]
    fn read_variable(&self, variable: Variable, bindings: &[(Id, i64)], context: &Context) -> i64 {
        let bound = bindings.iter().rfind(|(name, _)| *name == variable.name);
        match (bound, Slot::of(variable)) {
            (Some((_, value)), _) => *value,
            (None, Some(slot)) => self.slot(slot),
            (None, None) => context.variable(variable),
        }
    }
}

/// Why an entry or item cannot be drawn. Unlike an [`Exclusion`], making one allocates nothing.
#[derive(Clone, Copy)]
pub(super) enum Ineligible<'a> {
    Condition(&'a Condition),
    NoWeight,
    Limit,
    AlreadyDropped,
    Banished,
    HighestRank,
    Affinity,
    Tags,
    /// Only in an offer; see `prospect.rs`.
    NoEffect,
}

impl Ineligible<'_> {
    /// The reason as a trace shows it.
    pub(super) fn exclusion(self) -> Exclusion {
        match self {
            Self::Condition(condition) => Exclusion::Condition(condition.to_string()),
            Self::NoWeight => Exclusion::NoWeight,
            Self::Limit => Exclusion::Limit,
            Self::AlreadyDropped => Exclusion::AlreadyDropped,
            Self::Banished => Exclusion::Banished,
            Self::HighestRank => Exclusion::HighestRank,
            Self::Affinity => Exclusion::Affinity,
            Self::Tags => Exclusion::Tags,
            Self::NoEffect => Exclusion::NoEffect,
        }
    }
}

impl Entry {
    /// The entry's weight in this state, which is above 0; or the first reason that it has none.
    #[inline]
    pub(super) fn eligible_weight(&self, state: &impl DrawState) -> Result<f64, Ineligible<'_>> {
        check_condition(self.when.as_ref(), state)?;
        if self
            .limit
            .is_some_and(|limit| state.slot(Slot::Claim(Claim::Draw(limit.key))) >= limit.draws)
        {
            return Err(Ineligible::Limit);
        }
        if self
            .max_rank
            .is_some_and(|(held, most)| state.variable(held) >= most)
        {
            return Err(Ineligible::HighestRank);
        }
        if let Some(subject) = self.subject {
            check_subject(subject, state)?;
        }
        let weight = self.weight + self.per.sum(state);
        (weight > 0.0).then_some(weight).ok_or(Ineligible::NoWeight)
    }
}

impl Findable {
    /// The item's weight in a search, or the first reason that it has none. Its cap is left to
    /// [`is_capped`](Self::is_capped), since a roll applies caps only after its first draw.
    pub(super) fn eligible_weight(
        &self,
        search: &Search,
        class: Option<usize>,
        state: &impl DrawState,
    ) -> Result<f64, Ineligible<'_>> {
        if !self.has_tags(search) {
            return Err(Ineligible::Tags);
        }
        check_condition(self.when.as_ref(), state)?;
        if self.affinity(class) < search.min_affinity {
            return Err(Ineligible::Affinity);
        }
        check_subject(Subject::item(self.id), state)?;
        Ok(self.weight(class))
    }

    /// Whether the run has found as many of the item as its `cap` allows.
    pub(super) fn is_capped(&self, state: &impl DrawState) -> bool {
        self.cap
            .is_some_and(|cap| state.slot(Slot::Claim(Claim::Find(self.id))) >= cap)
    }

    /// Whether a search can end in this item.
    pub(super) fn can_be_found(
        &self,
        search: &Search,
        class: Option<usize>,
        state: &impl DrawState,
    ) -> bool {
        !self.is_capped(state) && self.eligible_weight(search, class, state).is_ok()
    }
}

#[inline]
fn check_condition<'a>(
    when: Option<&'a Condition>,
    scope: &impl Scope,
) -> Result<(), Ineligible<'a>> {
    match when {
        Some(when) if !when.holds(scope) => Err(Ineligible::Condition(when)),
        _ => Ok(()),
    }
}

#[inline]
fn check_subject(subject: Subject, state: &impl DrawState) -> Result<(), Ineligible<'static>> {
    if state.has_dropped(subject) {
        Err(Ineligible::AlreadyDropped)
    } else if state.is_banished(subject) {
        Err(Ineligible::Banished)
    } else {
        Ok(())
    }
}
