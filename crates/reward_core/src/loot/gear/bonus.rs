//! What an affix, a base or a unique does to one stat, before its value is rolled.

use super::section::SectionReader;
use crate::{
    loot::amount::Amount,
    reading::{
        checker::Noun,
        spanned::{Map, Name, Raw},
    },
    words::{id::Id, limit, piece::Affix},
};

#[derive(Clone, Debug)]
pub(super) struct Bonus {
    pub(super) stat: Id,
    pub(super) is_percent: bool,
    /// In steps of the last of `decimals` decimals.
    pub(super) amount: Amount,
    pub(super) decimals: u8,
}

impl Bonus {
    /// The bonus as it stands on a piece, where its amount came to `value`.
    pub(super) fn rolled(&self, id: Id, level: u32, value: i64) -> Affix {
        Affix {
            flat: if self.is_percent { 0 } else { value },
            percent: if self.is_percent { value } else { 0 },
            stat: self.stat,
            decimals: self.decimals,
            id,
            level,
        }
    }

    /// Its amount in words, such as `5 to 10%`.
    pub(super) fn describe_amount(&self) -> String {
        let unit = if self.is_percent { "%" } else { "" };
        format!("{}{unit}", self.amount.describe(self.decimals))
    }
}

impl SectionReader<'_> {
    pub(super) fn bonus(&mut self, stat: Id, is_percent: bool, raw: Raw) -> Bonus {
        let amount = Amount::read_for_stat(self.check, stat, raw);
        self.inputs.note(amount.reads());
        Bonus {
            decimals: self.check.decimals_of(stat),
            stat,
            is_percent,
            amount,
        }
    }

    /// Reads a `flat` or a `percent` that names its stats, and adds to the `bonuses` so far.
    pub(super) fn add_bonuses(
        &mut self,
        bonuses: &mut Vec<Bonus>,
        is_percent: bool,
        written: &Map<Raw>,
    ) {
        for (name, raw) in self.check.pairs(Noun::STAT, written) {
            if bonuses.len() == limit::GEAR_STATS {
                let most = limit::GEAR_STATS;
                self.check
                    .error(
                        name.span,
                        format_args!("this passes the limit of {most} stats"),
                    )
                    .help("move some of them to an affix of their own");
                return;
            }
            let stat = self.check.mention(Noun::STAT, *name);
            bonuses.push(self.bonus(stat, is_percent, *raw));
        }
    }

    /// Reads the `flat` and the `percent` of a base or a unique.
    pub(super) fn bonuses(&mut self, flat: &Map<Raw>, percent: &Map<Raw>) -> Vec<Bonus> {
        let mut bonuses = Vec::new();
        self.add_bonuses(&mut bonuses, false, flat);
        self.add_bonuses(&mut bonuses, true, percent);
        bonuses
    }

    /// Reads the `flat` and the `percent` of an affix or a tier. Each is a map of stats, or else one
    /// amount of `stat`.
    pub(super) fn affix_bonuses(
        &mut self,
        stat: Name,
        flat: Option<Raw>,
        percent: Option<Raw>,
    ) -> Vec<Bonus> {
        let mut bonuses = Vec::new();
        for (raw, is_percent) in [(flat, false), (percent, true)] {
            let Some(raw) = raw else { continue };
            if self.check.is_list(raw) {
                self.check
                    .error(
                        raw.0,
                        "a list of levels cannot stand in a tier, or beside other values",
                    )
                    .help("write each level as one of the affix's `tiers`");
            } else if !self.check.text(raw.0).starts_with('{') {
                let stat = self.check.mention(Noun::STAT, stat);
                bonuses.push(self.bonus(stat, is_percent, raw));
            } else if let Some(written) = self.check.fields(raw) {
                self.add_bonuses(&mut bonuses, is_percent, &written);
            }
        }
        bonuses
    }
}
