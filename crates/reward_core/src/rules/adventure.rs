//! An adventure: a fixed number of floors played on one life. Clearing any floor but the last can
//! heal the looter and pay a table, once.

use serde::Deserialize;

use super::{
    outcome::{Outcome, Traced},
    rule_context::RuleContext,
    token::section::WrittenRange,
};
use crate::{
    loot::{compile::Compiler, written::WrittenNode},
    reading::spanned::{Raw, Span},
    words::{id::Id, refusal::Refusal, reward::Reward, source::Source},
};

#[derive(Deserialize)]
#[serde(rename = "Adventure", deny_unknown_fields)]
pub(crate) struct WrittenAdventure {
    floors: Raw,
    clear_heal: Option<Raw>,
    clear_heal_range: Option<WrittenRange>,
    pub(crate) clear_gives: Option<WrittenNode>,
}

/// The `adventure` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AdventureRules {
    /// How many floors it has.
    pub floors: u32,
    /// The percentage of maximum health healed by clearing any floor but the last.
    pub clear_heal: u64,
    /// The table paid for clearing any floor but the last.
    pub clear_gives: Option<Id>,
}

impl WrittenAdventure {
    pub(crate) fn read(&self, compiler: &mut Compiler, span: Span) -> AdventureRules {
        let check = &mut compiler.check;
        let heals = WrittenRange::read(check, self.clear_heal_range.as_ref(), 0..=i64::MAX);
        let heal = self
            .clear_heal
            .map_or(0, |raw| check.within("the clear heal", raw, heals));
        AdventureRules {
            floors: check.within("`floors`", self.floors, 1..=u32::MAX.into()) as u32,
            clear_heal: heal.unsigned_abs(),
            clear_gives: (self.clear_gives.as_ref())
                .map(|node| compiler.inline("adventure.clear_gives", span, node)),
        }
    }
}

impl AdventureRules {
    pub(crate) fn clear(&self, floor: u32, cx: &mut RuleContext) -> Result<(), Refusal> {
        if !(1..=self.floors).contains(&floor) {
            return Err(Refusal::out_of_range("floor", floor));
        }
        if cx.looter.history().cleared.contains(&floor) {
            return Err(Refusal::AlreadyPaid);
        }
        cx.looter.history_mut().cleared.insert(floor);
        let last = floor == self.floors;
        cx.report(Outcome::FloorCleared { floor, last });
        if !last && self.clear_heal > 0 {
            let heal = Reward::heal_percent(self.clear_heal);
            cx.grant(heal, Source::FloorCleared, &Traced::default());
        }
        if let Some(gives) = self.clear_gives.filter(|_| !last) {
            cx.follow_up(gives, Source::FloorCleared);
        }
        Ok(())
    }
}
