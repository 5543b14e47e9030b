//! Counters that the game advances, and the milestones on them.

use serde::Deserialize;

use super::{outcome::Outcome, rule_context::RuleContext};
use crate::{
    holdings::{
        catalog::{Label, Listing},
        history::History,
    },
    loot::{compile::Compiler, written::WrittenNode},
    reading::spanned::{Name, Raw},
    words::{id::Id, source::Source},
};

#[derive(Deserialize)]
#[serde(rename = "Milestone", deny_unknown_fields)]
pub(crate) struct WrittenMilestone {
    name: Option<String>,
    about: Option<String>,
    counter: Name,
    at: Raw,
    pub(crate) gives: Option<WrittenNode>,
}

/// An entry of the `milestones` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MilestoneInfo {
    /// Its name and description.
    pub label: Label,
    /// The counter that it is measured on.
    pub counter: Id,
    /// The value at which it is reached.
    pub at: u64,
    /// The table that reaching it pays.
    pub gives: Option<Id>,
}

impl WrittenMilestone {
    pub(crate) fn read(&self, compiler: &mut Compiler, Name { id, span }: Name) -> MilestoneInfo {
        let at = compiler.check.within("`at`", self.at, 1..=i64::MAX);
        MilestoneInfo {
            label: Label::new(id, self.name.as_deref(), self.about.as_deref()),
            counter: self.counter.id,
            at: at.unsigned_abs(),
            gives: (self.gives.as_ref())
                .map(|node| compiler.inline(format_args!("milestones.{id}.gives"), span, node)),
        }
    }
}

/// Sets a counter to `raise(current)`, unless that would lower it. Then pays each milestone that is
/// due, lowest first.
pub(crate) fn advance(
    milestones: &Listing<MilestoneInfo>,
    counter: Id,
    raise: impl FnOnce(u64) -> u64,
    cx: &mut RuleContext,
) {
    let before = counter_value(cx.looter.history(), counter);
    let value = raise(before).clamp(before, i64::MAX.unsigned_abs());
    if value > before {
        let counters = &mut cx.looter.history_mut().counters;
        counters.insert(counter, value.cast_signed());
        cx.report(Outcome::CounterAdvanced {
            counter,
            value,
            by: value - before,
        });
    }
    for (id, milestone) in due(milestones, counter, cx.looter.history()) {
        // Those that are left stay due, and the next request about this counter pays them.
        if !cx.has_time() {
            break;
        }
        cx.looter.history_mut().milestones.insert(id);
        let at = milestone.at;
        cx.report(Outcome::MilestoneReached { id, counter, at });
        if let Some(gives) = milestone.gives {
            cx.follow_up(gives, Source::Milestone(id));
        }
    }
}

/// The milestones on `counter` that its value has reached and that have not paid, lowest first.
fn due<'a>(
    milestones: &'a Listing<MilestoneInfo>,
    counter: Id,
    history: &History,
) -> Vec<(Id, &'a MilestoneInfo)> {
    let value = counter_value(history, counter);
    let mut due: Vec<_> = (milestones.iter())
        .filter(|(id, it)| it.counter == counter && it.at <= value && !history.has_reached(*id))
        .collect();
    due.sort_by_key(|(_, milestone)| milestone.at);
    due
}

/// A counter's value, or 0 if a loot table has made it negative.
fn counter_value(history: &History, counter: Id) -> u64 {
    history.counter(counter).max(0).unsigned_abs()
}
