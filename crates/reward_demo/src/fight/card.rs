//! Cards, and what they do.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::{Deserialize, Serialize};

use super::Powers;
use crate::{
    content,
    language::{Text, t},
};

static RULES: LazyLock<BTreeMap<String, CardRule>> =
    LazyLock::new(|| content::parse("fight/cards.ron", include_str!("cards.ron")));

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CardRule {
    name: String,
    pub icon: String,
    pub cost: i32,
    #[serde(default)]
    pub mana: i32,
    effects: Vec<Effect>,
    upgrade: i32,
    #[serde(default)]
    pub once: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Effect {
    Strike(i32),
    Pierce(i32),
    Spell(i32),
    Block(i32),
    Heal(i32),
    Poison(i32),
    Draw(i32),
    Actions(i32),
    Mana(i32),
    Rage(i32),
    Stun,
}

impl Effect {
    fn raised(mut self, by: i32) -> Self {
        use Effect::*;
        if let Strike(n) | Pierce(n) | Spell(n) | Block(n) | Heal(n) | Poison(n) | Draw(n)
        | Actions(n) | Mana(n) | Rage(n) = &mut self
        {
            *n += by;
        }
        self
    }

    fn text(self) -> Text {
        match self {
            Self::Strike(n) => t!("card-strike", n),
            Self::Pierce(n) => t!("card-pierce", n),
            Self::Spell(n) => t!("card-spell", n),
            Self::Block(n) => t!("card-block", n),
            Self::Heal(n) => t!("card-heal", n),
            Self::Poison(n) => t!("card-poison", n),
            Self::Draw(n) => t!("card-draw", n),
            Self::Actions(n) => t!("card-actions", n),
            Self::Mana(n) => t!("card-mana", n),
            Self::Rage(n) => t!("card-rage", n),
            Self::Stun => t!("card-stun"),
        }
    }
}

/// The id of a card that exists.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
struct CardId(String);

impl From<CardId> for String {
    fn from(id: CardId) -> Self {
        id.0
    }
}

impl TryFrom<String> for CardId {
    type Error = String;

    fn try_from(id: String) -> Result<Self, String> {
        if RULES.contains_key(&id) {
            Ok(Self(id))
        } else {
            Err(format!("there is no card {id:?}"))
        }
    }
}

/// One card in a deck.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    id: CardId,
    pub upgrades: i32,
}

impl Card {
    pub fn new(id: &str) -> Option<Self> {
        let id = CardId::try_from(id.to_owned()).ok()?;
        Some(Self { id, upgrades: 0 })
    }

    pub fn upgraded(&self) -> Self {
        Self {
            id: self.id.clone(),
            upgrades: self.upgrades + 1,
        }
    }

    pub fn rule(&self) -> &'static CardRule {
        &RULES[&self.id.0]
    }

    pub fn name(&self) -> Text {
        let name = Text::written(format_args!("card.{}.name", self.id.0), &self.rule().name);
        match self.upgrades {
            0 => name,
            upgrades => t!("card-upgraded", name, upgrades),
        }
    }

    pub fn is_spell(&self) -> bool {
        let mut effects = self.rule().effects.iter();
        effects.any(|effect| matches!(effect, Effect::Spell(_)))
    }

    /// What it does in these hands, with upgrades and the hero's attack counted in.
    pub fn effects(&self, powers: &Powers) -> impl Iterator<Item = Effect> + use<> {
        let rule = self.rule();
        let upgrade = rule.upgrade * self.upgrades;
        let powers = *powers;
        rule.effects.iter().map(move |&effect| {
            let power = match effect {
                Effect::Strike(_) | Effect::Pierce(_) => powers.attack,
                Effect::Spell(_) => powers.magic_attack + powers.attack / 2,
                _ => 0,
            };
            effect.raised(
                power
                    + if effect == rule.effects[0] {
                        upgrade
                    } else {
                        0
                    },
            )
        })
    }

    /// A line for each effect, with repeats folded into one.
    pub fn lines(&self, powers: &Powers) -> Vec<Text> {
        let effects: Vec<_> = self.effects(powers).collect();
        let line = |run: &[Effect]| match run.len() {
            1 => run[0].text(),
            times => t!("card-repeated", times, effect = run[0].text()),
        };
        let mut lines: Vec<_> = effects.chunk_by(|a, b| a == b).map(line).collect();
        lines.extend(self.rule().once.then(|| t!("card-once")));
        lines
    }
}

#[cfg(test)]
pub fn every_card() -> impl Iterator<Item = Card> {
    RULES.keys().filter_map(|id| Card::new(id))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn attack_and_upgrades_count_for_every_hit() {
        let powers = Powers {
            attack: 3,
            ..Powers::default()
        };
        let fangs = Card::new("twin_fangs").unwrap().upgraded();
        let lines = Text::lines(fangs.lines(&powers));
        assert_eq!(lines.english(), "2 × 7 damage");
    }

    #[test]
    fn every_card_has_a_sprite() {
        assert!(RULES.values().all(|rule| crate::art::exists(&rule.icon)));
    }
}
