//! Monsters, as a fight sees them.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::{Deserialize, Serialize};

use crate::{
    content,
    language::{Text, t},
};

static BESTIARY: LazyLock<Bestiary> =
    LazyLock::new(|| content::parse("fight/foes.ron", include_str!("foes.ron")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Bestiary {
    health: [i32; 10],
    power: [i32; 10],
    kinds: BTreeMap<String, FoeRule>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FoeRule {
    name: String,
    about: String,
    health: i32,
    #[serde(default)]
    pub armor: i32,
    moves: Vec<Move>,
}

/// What a monster does on its turn.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Move {
    Hit(i32),
    /// That much, that many times.
    Flurry(i32, i32),
    /// A hit that ignores armour.
    Hex(i32),
    /// A hit that heals the monster by the health it takes.
    Drain(i32),
    Guard(i32),
    /// Adds to every later hit.
    Enrage(i32),
    Escape,
}

impl Move {
    pub fn text(self) -> Text {
        match self {
            Self::Hit(n) => t!("intent-hit", n),
            Self::Flurry(n, times) => t!("intent-flurry", times, n),
            Self::Hex(n) => t!("intent-hex", n),
            Self::Drain(n) => t!("intent-drain", n),
            Self::Guard(n) => t!("intent-guard", n),
            Self::Enrage(n) => t!("intent-enrage", n),
            Self::Escape => t!("intent-escape"),
        }
    }

    pub fn icon(self) -> &'static str {
        match self {
            Self::Hit(_) | Self::Flurry(..) => "sword",
            Self::Hex(_) => "flame",
            Self::Drain(_) => "heart",
            Self::Guard(_) => "shield",
            Self::Enrage(_) => "star",
            Self::Escape => "action",
        }
    }

    /// The health it would take from a hero with this armour and no block.
    pub fn damage(self, armor: i32) -> i32 {
        match self {
            Self::Hit(n) | Self::Drain(n) => (n - armor).max(1),
            Self::Flurry(n, times) => (n - armor).max(1) * times,
            Self::Hex(n) => n,
            Self::Guard(_) | Self::Enrage(_) | Self::Escape => 0,
        }
    }
}

/// The id of a monster that exists, and the name of its sprite.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct FoeKind(String);

impl TryFrom<String> for FoeKind {
    type Error = String;

    fn try_from(id: String) -> Result<Self, String> {
        if BESTIARY.kinds.contains_key(&id) {
            Ok(Self(id))
        } else {
            Err(format!("there is no monster {id:?}"))
        }
    }
}

impl From<FoeKind> for String {
    fn from(kind: FoeKind) -> Self {
        kind.0
    }
}

impl FoeKind {
    pub fn id(&self) -> &str {
        &self.0
    }

    pub fn name(&self) -> Text {
        Text::written(format_args!("foe.{}.name", self.0), &self.rule().name)
    }

    pub fn about(&self) -> Text {
        Text::written(format_args!("foe.{}.about", self.0), &self.rule().about)
    }

    pub fn rule(&self) -> &'static FoeRule {
        &BESTIARY.kinds[&self.0]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Foe {
    pub kind: FoeKind,
    pub level: u32,
    pub health: i32,
    pub max_health: i32,
    power: i32,
    pub rage: i32,
    pub block: i32,
    pub poison: i32,
    pub stunned: bool,
    pub(super) moves_made: usize,
}

impl Foe {
    /// `strength` is a percentage of the usual health and power.
    pub fn new(kind: FoeKind, level: u32, strength: i32) -> Self {
        let row = level.clamp(1, 10) as usize - 1;
        let health = percent(percent(BESTIARY.health[row], kind.rule().health), strength);
        Self {
            kind,
            level,
            health,
            max_health: health,
            power: BESTIARY.power[row] * strength,
            rage: 0,
            block: 0,
            poison: 0,
            stunned: false,
            moves_made: 0,
        }
    }

    /// Its next move, in points rather than percentages.
    pub fn intent(&self) -> Move {
        let moves = &self.kind.rule().moves;
        let points = |share| percent(self.power * share / 100, 1);
        match moves[self.moves_made % moves.len()] {
            Move::Hit(n) => Move::Hit(points(n) + self.rage),
            Move::Flurry(n, times) => Move::Flurry(points(n) + self.rage, times),
            Move::Hex(n) => Move::Hex(points(n) + self.rage),
            Move::Drain(n) => Move::Drain(points(n) + self.rage),
            Move::Guard(n) => Move::Guard(points(n)),
            Move::Enrage(n) => Move::Enrage(points(n)),
            Move::Escape => Move::Escape,
        }
    }
}

/// Rounded to nearest, and never less than 1.
fn percent(value: i32, share: i32) -> i32 {
    ((value * share + 50) / 100).max(1)
}

#[cfg(test)]
pub fn every_foe() -> impl Iterator<Item = FoeKind> {
    BESTIARY.kinds.keys().cloned().map(FoeKind)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_monster_has_a_sprite_and_a_move() {
        for (id, rule) in &BESTIARY.kinds {
            assert!(crate::art::exists(id) && !rule.moves.is_empty(), "{id}");
        }
    }
}
