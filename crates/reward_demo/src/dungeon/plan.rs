//! The classes, difficulties and floors of `dungeon.ron`.

use std::sync::LazyLock;

use reward_plugin::Id;
use serde::Deserialize;

use crate::{
    art::terrain::Look,
    content,
    fight::{Card, FoeKind},
    language::{Text, t},
};

pub static PLAN: LazyLock<Plan> =
    LazyLock::new(|| content::parse("dungeon/dungeon.ron", include_str!("dungeon.ron")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub classes: Vec<Class>,
    pub difficulties: Vec<Difficulty>,
    pub floors: Vec<FloorPlan>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    pub id: String,
    name: String,
    about: String,
    pub builds: Vec<Id>,
    deck: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Difficulty {
    pub id: String,
    name: String,
    about: String,
    pub strength: i32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FloorPlan {
    name: String,
    pub look: Look,
    pub monsters: Vec<FoeKind>,
    /// Near the start, and furthest from it.
    pub levels: (u32, u32),
    pub boss: FoeKind,
    pub boss_level: u32,
}

impl Difficulty {
    pub fn name(&self) -> Text {
        Text::written(format_args!("difficulty.{}.name", self.id), &self.name)
    }

    pub fn about(&self) -> Text {
        Text::written(format_args!("difficulty.{}.about", self.id), &self.about)
    }
}

impl Class {
    pub fn name(&self) -> Text {
        Text::written(format_args!("class.{}.name", self.id), &self.name)
    }

    pub fn about(&self) -> Text {
        Text::written(format_args!("class.{}.about", self.id), &self.about)
    }

    pub fn deck(&self) -> Vec<Card> {
        self.deck.iter().filter_map(|id| Card::new(id)).collect()
    }

    pub fn deck_in_words(&self) -> Text {
        let count =
            |same: &[Card]| t!("dungeon-copies", copies = same.len(), card = same[0].name());
        Text::list(self.deck().chunk_by(|a, b| a == b).map(count))
    }
}

impl Plan {
    /// Floors count from 1.
    pub fn floor(&self, number: u32) -> &FloorPlan {
        &self.floors[(number as usize).clamp(1, self.floors.len()) - 1]
    }

    pub fn floor_name(&self, number: u32) -> Text {
        Text::written(
            format_args!("floor.{number}.name"),
            &self.floor(number).name,
        )
    }

    /// A floor's number and name.
    pub fn floor_title(&self, number: u32) -> Text {
        t!("floor-named", number, name = self.floor_name(number))
    }

    /// The class with this id, or else the first.
    pub fn class(&self, id: Option<&str>) -> &Class {
        let named = self
            .classes
            .iter()
            .find(|class| Some(class.id.as_str()) == id);
        named.unwrap_or(&self.classes[0])
    }

    /// The difficulty with this id, or else the first.
    pub fn difficulty(&self, id: Option<&str>) -> &Difficulty {
        let named = self
            .difficulties
            .iter()
            .find(|it| Some(it.id.as_str()) == id);
        named.unwrap_or(&self.difficulties[0])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_starting_card_exists() {
        for class in &PLAN.classes {
            assert_eq!(class.deck().len(), class.deck.len(), "{}", class.id);
        }
    }
}
