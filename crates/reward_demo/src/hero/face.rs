//! A reward as a card: what it is, and what it would change for the hero.

use reward_plugin::{
    catalog::{Catalog, Effect},
    looter::Modifier,
    prelude::*,
    request::Outcome,
};

use super::{Hero, icon, name};
use crate::{
    deck::CardWork,
    fight::{Card, card_face},
    ui::{choice::Choice, theme},
};

impl Hero<'_, '_> {
    /// A reward as a card face: its name, and what it does.
    pub fn describe(&self, reward: &Reward) -> Choice {
        let catalog = self.catalog();
        let about = catalog
            .label(reward.subject())
            .map(|label| label.about.clone());
        let mut face = Choice {
            note: about.unwrap_or_default(),
            ..Choice::new(icon(reward), name(reward, catalog))
        };
        let lines = |effects: &[Effect]| {
            effects
                .iter()
                .flat_map(|effect| effect_lines(effect, catalog))
                .collect()
        };
        match *reward {
            Reward::Item { id, .. } => {
                let info = catalog.items.get(id);
                if let Some(card) = Card::new(id.as_str()) {
                    face = Choice {
                        note: face.note,
                        ..card_face(&card, &self.powers())
                    };
                } else if let Some(info) = info {
                    face.lines = lines(&info.effects);
                    face.lines
                        .extend(info.kept.then(|| "Kept between runs".to_owned()));
                    face.accent = theme::ORANGE;
                }
            }
            Reward::Offer {
                table: Some(table), ..
            } => face = self.giver(table).unwrap_or(face),
            Reward::Curio { id, .. } => {
                face.lines = catalog
                    .curios
                    .get(id)
                    .map_or_else(Vec::new, |info| lines(&info.effects));
                if face.lines.is_empty() {
                    face.lines.push(std::mem::take(&mut face.note));
                }
                face.accent = theme::PURPLE;
            }
            Reward::Custom { .. } if let Some(work) = CardWork::of(reward) => {
                face.title = work.title().into();
                face.note = "You choose which.".into();
            }
            Reward::Custom { .. } if let Some(initial) = face.title.get_mut(..1) => {
                initial.make_ascii_uppercase();
            }
            _ => {}
        }
        face
    }

    /// The face of an offer whose table has the id of a god or of a door's reward.
    pub fn giver(&self, table: Id) -> Option<Choice> {
        let doors = self.tables.doors()?;
        let (title, label) = match (doors.patrons.get(table), doors.rewards.get(table)) {
            (Some(god), _) => (format!("Boon of {}", god.label.name), &god.label),
            (None, Some(reward)) => (reward.label.name.clone(), &reward.label),
            (None, None) => return None,
        };
        Some(Choice {
            note: label.about.clone(),
            accent: theme::PURPLE,
            ..Choice::new(table.as_str(), title)
        })
    }

    /// What a reward would change, as "from 2 to 3".
    pub fn change(&self, reward: &Reward) -> Option<String> {
        let (before, after) = match *reward {
            Reward::Stat { id, amount, .. } => {
                let mut stats = self.stats().clone();
                stats.add(id, Modifier::flat(amount, Source::Game));
                (self.stats().get(id), stats.get(id))
            }
            Reward::StatPercent { id, percent, .. } => {
                let mut stats = self.stats().clone();
                stats.add(id, Modifier::percent(percent, Source::Game));
                (self.stats().get(id), stats.get(id))
            }
            Reward::Currency { id, amount, .. } => {
                let held = self.wallet().get(id);
                (held as i64, held.saturating_add(amount) as i64)
            }
            Reward::Curio { id, ranks, .. } if self.curios().rank(id) > 0 => {
                let rank = self.curios().rank(id);
                return Some(format!(
                    "From rank {rank} to {}",
                    rank.saturating_add(ranks)
                ));
            }
            Reward::Heal { .. } | Reward::HealPercent { .. } => {
                let health = i64::from(self.health());
                (health, health.saturating_add(self.would_get(reward)?))
            }
            _ => return None,
        };
        Some(if before == after {
            format!("Stays at {before}")
        } else {
            format!("From {before} to {after}")
        })
    }

    /// How much of a reward would fit, as of a heal near full health.
    fn would_get(&self, reward: &Reward) -> Option<i64> {
        let grant = Grant::new(self.entity(), reward.clone());
        match self.rewards.preview(&grant).ok()?.first()? {
            Outcome::Granted { reward, .. } => Some(reward.amount()),
            _ => None,
        }
    }
}

fn effect_lines(effect: &Effect, catalog: &Catalog) -> impl Iterator<Item = String> {
    [
        Reward::stat(effect.stat, effect.flat),
        Reward::stat_percent(effect.stat, effect.percent),
    ]
    .into_iter()
    .filter(|part| part.amount() != 0)
    .map(|part| name(&part, catalog))
}
