//! A reward as a card: what it is, and what it would change for the hero.

use reward_plugin::{
    catalog::Effect, looter::Modifier, prelude::*, request::Outcome, translation::Entry,
};

use super::{Hero, icon, label, name, unit};
use crate::{
    deck::CardWork,
    fight::{Card, card_face},
    language::{Text, t},
    perk::{self, Perk},
    ui::{choice::Choice, rarity::Rarity, theme},
};

/// Whether a reward is still to be taken.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    OnOffer,
    Held,
}

impl Hero<'_, '_> {
    /// A reward on offer: what it does, with each figure before and after.
    pub fn describe(&self, reward: &Reward) -> Choice {
        self.face(reward, Standing::OnOffer)
    }

    /// A reward that the hero has: what so many of it, or so many ranks, do.
    pub fn describe_gained(&self, reward: &Reward) -> Choice {
        self.face(reward, Standing::Held)
    }

    fn face(&self, reward: &Reward, standing: Standing) -> Choice {
        let catalog = self.catalog();
        let tables = &*self.tables;
        let about = Entry::of(reward).map(|entry| Text::about(entry, tables));
        let rarity = self.rarity(reward);
        let mut face = Choice {
            note: about.unwrap_or_default(),
            accent: rarity.color(),
            ..Choice::new(icon(reward), name(reward, tables))
        };
        match *reward {
            Reward::Item { id, .. } if let Some(card) = Card::new(id.as_str()) => {
                face = Choice {
                    note: face.note,
                    ..card_face(&card, &self.powers())
                };
            }
            Reward::Item { id, count, .. } if let Some(info) = catalog.items.get(id) => {
                self.add_effects(&mut face, &info.effects, count, standing);
                face.lines.extend(info.kept.then(|| t!("face-kept")));
            }
            Reward::Offer {
                table: Some(table), ..
            } => face = self.giver(table).unwrap_or(face),
            Reward::Curio { id, ranks, .. } => self.add_curio(&mut face, id, ranks, standing),
            Reward::Custom { .. } if let Some(work) = CardWork::of(reward) => {
                face.title = work.title();
                face.note = t!("face-choose-card");
            }
            Reward::Custom { .. } => face.title = t!("face-custom", name = face.title),
            _ if standing == Standing::OnOffer
                && let Some((before, after)) = self.change(reward) =>
            {
                // A percentage that is held scales a flat gain, so the title has the true one.
                if reward.kind() == RewardKind::Stat && after != before {
                    face.title = name(&reward.clone().with_amount(after - before), tables);
                }
                face.lines.push(if before == after {
                    t!("face-stays", before)
                } else {
                    t!("face-from-to", before, after)
                });
            }
            _ => {}
        }
        Choice { rarity, ..face }
    }

    fn add_curio(&self, face: &mut Choice, id: Id, ranks: u64, standing: Standing) {
        let Some(info) = self.catalog().curios.get(id) else {
            return;
        };
        let held = match standing {
            Standing::OnOffer => self.curios().rank(id),
            Standing::Held => 0,
        };
        let rank = held.saturating_add(ranks);
        let name = Text::name(Entry::Curio(id), &self.tables);
        face.title = match rank {
            1 => name,
            _ if held > 0 => t!("face-rank-up", name, held, rank),
            _ => t!("face-rank", name, rank),
        };
        let perk = self.perk(Subject::curio(id));
        let rules = perk.map_or_else(Vec::new, |perk| perk.lines(rank));
        if rules.is_empty() && (info.effects.is_empty() || perk.is_some_and(Perk::changes_a_rule)) {
            face.lines.push(std::mem::take(&mut face.note));
        }
        face.lines.extend(rules);
        if let Some(perk) = perk.filter(|perk| held > 0 && !perk.lines(held).is_empty()) {
            face.note = t!("face-now", rules = Text::sentences(perk.lines(held)));
        }
        self.add_effects(face, &info.effects, ranks, standing);
        if let Some(build) = perk.and_then(|perk| perk.build) {
            face.footer = match self.progress_in(build) {
                0 => t!("face-build", build = perk::build_name(build)),
                pieces => t!("face-build-held", build = perk::build_name(build), pieces),
            };
        }
    }

    /// A line for each stat. What a stat means takes the place of the flavour text.
    fn add_effects(&self, face: &mut Choice, effects: &[Effect], times: u64, standing: Standing) {
        let catalog = self.catalog();
        let times = times.min(1_000_000) as i64;

        for effect in effects {
            let stat = effect.stat;
            let flat = Reward::stat(stat, effect.flat.saturating_mul(times));
            let percent = Reward::stat_percent(stat, effect.percent.saturating_mul(times));
            for part in [flat, percent].iter().filter(|part| part.amount() != 0) {
                let figure = |value| Text::plain(format!("{value}{}", unit(stat, catalog)));
                face.lines.push(match self.change(part) {
                    Some((before, after)) if standing == Standing::OnOffer => {
                        t!(
                            "face-stat-change",
                            name = label(part, &self.tables),
                            before = figure(before),
                            after = figure(after)
                        )
                    }
                    _ => name(part, &self.tables),
                });
            }
        }
        let meanings = self.explain(effects);
        if !meanings.is_empty() {
            face.note = meanings;
        }
    }

    /// What the stats of a curio mean.
    pub fn meanings(&self, curio: Id) -> Text {
        let info = self.catalog().curios.get(curio);
        self.explain(info.map_or(&[], |info| &info.effects))
    }

    fn explain(&self, effects: &[Effect]) -> Text {
        Text::lines(effects.iter().filter_map(|effect| {
            let stat = Entry::Stat(effect.stat);
            let text = Text::about(stat, &self.tables);
            (!text.is_empty()).then(|| t!("labelled", label = Text::name(stat, &self.tables), text))
        }))
    }

    pub fn rarity(&self, reward: &Reward) -> Rarity {
        let catalog = self.catalog();
        match *reward {
            Reward::Item { id, .. } => match catalog.items.get(id).and_then(|info| info.tier) {
                None | Some(..=2) => Rarity::Common,
                Some(3..=4) => Rarity::Fine,
                Some(5..=6) => Rarity::Rare,
                Some(_) => Rarity::Epic,
            },
            Reward::Curio { id, .. } => {
                let info = catalog.curios.get(id).into_iter();
                let mut tagged = info.flat_map(|it| &it.tags).map(|it| Rarity::named(*it));
                let has_rule = self
                    .perk(reward.subject())
                    .is_some_and(Perk::changes_a_rule);
                let plain = if has_rule { Rarity::Rare } else { Rarity::Fine };
                tagged.find(|it| *it != Rarity::Common).unwrap_or(plain)
            }
            _ => (reward.piece()).map_or(Rarity::Common, |piece| Rarity::named(piece.rarity())),
        }
    }

    /// The face of an offer whose table has the id of a god, a door's reward or a custom reward.
    pub fn giver(&self, table: Id) -> Option<Choice> {
        let entries = [
            Entry::Patron(table),
            Entry::DoorReward(table),
            Entry::Custom(table),
        ];
        let entry = entries
            .into_iter()
            .find(|it| self.tables.label(*it).is_some())?;
        let name = Text::name(entry, &self.tables);
        let title = match entry {
            Entry::Patron(_) => t!("face-boon", god = name),
            _ => name,
        };
        Some(Choice {
            note: Text::about(entry, &self.tables),
            accent: theme::PURPLE,
            ..Choice::new(table.as_str(), title)
        })
    }

    /// The figure that a reward would change, before and after.
    pub fn change(&self, reward: &Reward) -> Option<(i64, i64)> {
        let with = |id: Id, modifier| {
            let mut stats = self.stats().clone();
            stats.add(id, modifier);
            (self.stats().get(id), stats.get(id))
        };
        Some(match *reward {
            Reward::Stat { id, amount, .. } => with(id, Modifier::flat(amount, Source::Game)),
            Reward::StatPercent { id, percent, .. } => {
                with(id, Modifier::percent(percent, Source::Game))
            }
            Reward::Currency { id, amount, .. } => {
                let held = self.wallet().get(id);
                (held as i64, held.saturating_add(amount) as i64)
            }
            Reward::Heal { .. } | Reward::HealPercent { .. } => {
                let health = i64::from(self.health());
                (health, health.saturating_add(self.would_get(reward)?))
            }
            _ => return None,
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
