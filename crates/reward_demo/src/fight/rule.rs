//! The rules that relics and boons add to a card fight, and their wording.

use serde::{Deserialize, Serialize};

/// The largest amount of a rule, so that no sum of a fight can overflow.
const MOST: u64 = 1_000;

/// When something happens in a fight, something else follows.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub on: Trigger,
    /// Only each second time, or each third, and so on. Each time, unless written.
    #[serde(default)]
    pub every: u32,
    pub when: Option<Condition>,
    pub then: Action,
    pub amount: u16,
    /// Makes the amount a percentage of this.
    pub of: Option<Measure>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Trigger {
    Fight,
    Round,
    RoundEnd,
    /// A hit of a card. The damage of a rule is no hit.
    Hit,
    Critical,
    Spell,
    /// A card that costs no action is played.
    FreeCard,
    /// Block is gained from a card or a rule.
    Block,
    /// A card or a rule poisons the monster.
    Poison,
    /// A card is drawn beyond the round's hand.
    Draw,
    /// The monster hits, blocked or not.
    Struck,
    Kill,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Condition {
    FoePoisoned,
    FoeBelowHalf,
    Blocking,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Action {
    /// Ignores armour and block.
    Damage,
    Block,
    Heal,
    Poison,
    Draw,
    Actions,
    Mana,
    /// Attack, until the fight ends.
    Rage,
    /// The hero loses health, but never the last point.
    Bleed,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Measure {
    Block,
    Poison,
    Attack,
}

impl Rule {
    pub fn at_rank(self, rank: u64) -> Self {
        let amount = u64::from(self.amount).saturating_mul(rank).min(MOST) as u16;
        Self { amount, ..self }
    }

    pub fn text(&self) -> String {
        let condition = self.when.map_or("", Condition::text);
        format!("{}{condition}: {}.", self.occasion(), self.result())
    }

    fn occasion(&self) -> String {
        let noun = match self.on {
            Trigger::Fight => "fight",
            Trigger::Round => "round",
            Trigger::RoundEnd => "round's end",
            Trigger::Hit => "hit",
            Trigger::Critical => "critical hit",
            Trigger::Spell => "spell",
            Trigger::FreeCard => "free card",
            Trigger::Block => "time you block",
            Trigger::Poison => "time you poison",
            Trigger::Draw => "extra card drawn",
            Trigger::Struck => "blow at you",
            Trigger::Kill => "kill",
        };
        match self.every {
            0 | 1 => format!("Each {noun}"),
            2 => format!("Every 2nd {noun}"),
            3 => format!("Every 3rd {noun}"),
            nth => format!("Every {nth}th {noun}"),
        }
    }

    fn result(&self) -> String {
        let amount = match self.of {
            None => self.amount.to_string(),
            Some(measure) => format!("{}% of {} as", self.amount, measure.text()),
        };
        match self.then {
            Action::Damage => format!("deal {amount} damage"),
            Action::Block => format!("gain {amount} block"),
            Action::Heal => format!("regain {amount} health"),
            Action::Poison => format!("add {amount} poison"),
            Action::Draw => format!("draw {amount}"),
            Action::Actions => format!("gain {amount} action"),
            Action::Mana => format!("gain {amount} mana"),
            Action::Rage => format!("gain {amount} attack for the fight"),
            Action::Bleed => format!("lose {amount} health"),
        }
    }
}

impl Condition {
    fn text(self) -> &'static str {
        match self {
            Self::FoePoisoned => ", if the monster is poisoned",
            Self::FoeBelowHalf => ", if the monster is below half health",
            Self::Blocking => ", if you have block",
        }
    }
}

impl Measure {
    fn text(self) -> &'static str {
        match self {
            Self::Block => "your block",
            Self::Poison => "its poison",
            Self::Attack => "your attack",
        }
    }
}
