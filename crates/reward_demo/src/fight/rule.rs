//! The rules that relics and boons add to a card fight, and their wording.

use serde::{Deserialize, Serialize};

use crate::language::{Text, t};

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

    pub fn text(&self) -> Text {
        let occasion = t!(
            "rule-occasion",
            every = self.every.max(1),
            event = self.on.text()
        );
        let result = self.result();
        match self.when {
            None => t!("rule", occasion, result),
            Some(condition) => t!("rule-if", occasion, condition = condition.text(), result),
        }
    }

    fn result(&self) -> Text {
        let amount = self.amount;
        match (self.then, self.of.map(Measure::text)) {
            (Action::Damage, None) => t!("rule-damage", amount),
            (Action::Damage, Some(measure)) => t!("rule-damage-share", amount, measure),
            (Action::Block, None) => t!("rule-block", amount),
            (Action::Block, Some(measure)) => t!("rule-block-share", amount, measure),
            (Action::Heal, None) => t!("rule-heal", amount),
            (Action::Heal, Some(measure)) => t!("rule-heal-share", amount, measure),
            (Action::Poison, None) => t!("rule-poison", amount),
            (Action::Poison, Some(measure)) => t!("rule-poison-share", amount, measure),
            (Action::Draw, None) => t!("rule-draw", amount),
            (Action::Draw, Some(measure)) => t!("rule-draw-share", amount, measure),
            (Action::Actions, None) => t!("rule-actions", amount),
            (Action::Actions, Some(measure)) => t!("rule-actions-share", amount, measure),
            (Action::Mana, None) => t!("rule-mana", amount),
            (Action::Mana, Some(measure)) => t!("rule-mana-share", amount, measure),
            (Action::Rage, None) => t!("rule-rage", amount),
            (Action::Rage, Some(measure)) => t!("rule-rage-share", amount, measure),
            (Action::Bleed, None) => t!("rule-bleed", amount),
            (Action::Bleed, Some(measure)) => t!("rule-bleed-share", amount, measure),
        }
    }
}

impl Trigger {
    fn text(self) -> Text {
        match self {
            Self::Fight => t!("rule-on-fight"),
            Self::Round => t!("rule-on-round"),
            Self::RoundEnd => t!("rule-on-round-end"),
            Self::Hit => t!("rule-on-hit"),
            Self::Critical => t!("rule-on-critical"),
            Self::Spell => t!("rule-on-spell"),
            Self::FreeCard => t!("rule-on-free-card"),
            Self::Block => t!("rule-on-block"),
            Self::Poison => t!("rule-on-poison"),
            Self::Draw => t!("rule-on-draw"),
            Self::Struck => t!("rule-on-struck"),
            Self::Kill => t!("rule-on-kill"),
        }
    }
}

impl Condition {
    fn text(self) -> Text {
        match self {
            Self::FoePoisoned => t!("rule-if-poisoned"),
            Self::FoeBelowHalf => t!("rule-if-below-half"),
            Self::Blocking => t!("rule-if-blocking"),
        }
    }
}

impl Measure {
    fn text(self) -> Text {
        match self {
            Self::Block => t!("rule-of-block"),
            Self::Poison => t!("rule-of-poison"),
            Self::Attack => t!("rule-of-attack"),
        }
    }
}
