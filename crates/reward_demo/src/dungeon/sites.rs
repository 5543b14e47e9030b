//! Asks the plugin about the things on a floor: what they sell, for how much, and what they would pay.

use bevy::{ecs::system::SystemParam, prelude::*};
use reward_plugin::{prelude::*, request::Outcome, service::ServiceInfo, translation::Entry};

use super::floor::Thing;
use crate::{
    deal::{Deal, Deals},
    hero::{self, Hero},
    language::{Text, t},
};

#[derive(SystemParam)]
pub struct Sites<'w, 's> {
    pub hero: Hero<'w, 's>,
    run: Res<'w, Run>,
    deals: Deals<'w, 's>,
    services: Query<'w, 's, (&'static Service, &'static RollKey)>,
    spent: Query<'w, 's, (), Or<(With<Opened>, With<UsedUp>)>>,
}

impl Sites<'_, '_> {
    pub fn is_spent(&self, thing: &Thing) -> bool {
        thing
            .entity
            .is_some_and(|entity| self.spent.contains(entity))
    }

    pub fn service(&self, thing: &Thing) -> Option<&ServiceInfo> {
        self.hero
            .tables
            .services()
            .get(self.services.get(thing.entity?).ok()?.0.id)
    }

    /// How often a service has been used.
    pub fn uses(&self, thing: &Thing) -> u64 {
        let service = thing
            .entity
            .and_then(|entity| self.services.get(entity).ok());
        service.map_or(0, |(_, key)| self.run.uses(*key))
    }

    pub fn heals(&self, thing: &Thing) -> bool {
        self.deals(thing).iter().any(Deal::heals)
    }

    pub fn on_last_floor(&self) -> bool {
        let floors = self
            .hero
            .tables
            .adventure()
            .map_or(1, |adventure| adventure.floors);
        self.run.vars().get("floor").unwrap_or(1) >= floors.into()
    }

    /// Empty for a shop that the hero has not yet walked into.
    pub fn deals(&self, thing: &Thing) -> Vec<Deal> {
        thing
            .entity
            .map_or_else(Vec::new, |entity| self.deals.at(entity, &self.hero))
    }

    /// A building's name and description and, given the thing itself, what it offers now.
    pub fn tooltip(&self, id: Id, thing: Option<&Thing>) -> (Text, Vec<Text>) {
        let tables = &*self.hero.tables;
        let building = Entry::Building(id);
        let mut lines = vec![Text::about(building, tables)];
        match thing {
            Some(thing) if self.is_spent(thing) => lines = vec![t!("dungeon-spent")],
            Some(thing) => lines.extend(
                self.deals(thing)
                    .iter()
                    .filter(|deal| !deal.terms.is_empty())
                    .map(|deal| {
                        let reward = deal
                            .reward
                            .as_ref()
                            .map(|reward| hero::name(reward, &self.hero.tables));
                        t!(
                            "labelled",
                            label = deal.name.clone().or(reward).unwrap_or_default(),
                            text = deal.terms
                        )
                    }),
            ),
            None => {}
        }
        (Text::name(building, tables), lines)
    }

    /// What killing a monster would pay, from a preview of that very roll.
    pub fn bounty(&self, thing: &Thing) -> Option<Text> {
        let kill = Defeated::new(thing.entity?, self.hero.entity());
        let outcomes = self.hero.rewards.preview(&kill).ok()?;
        let paid = outcomes.iter().filter_map(|outcome| match outcome {
            Outcome::Granted { reward, .. }
                if matches!(
                    reward.kind(),
                    RewardKind::Item | RewardKind::Curio | RewardKind::Offer
                ) =>
            {
                Some(t!("dungeon-surprise"))
            }
            Outcome::Granted { reward, .. } if reward.amount() > 0 => {
                Some(hero::name(reward, &self.hero.tables))
            }
            _ => None,
        });
        Some(t!("dungeon-pays", rewards = Text::list(paid)))
    }
}
