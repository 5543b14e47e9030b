//! Asks the plugin about the things on a floor: what they sell, for how much, and what they would pay.

use bevy::{ecs::system::SystemParam, prelude::*};
use reward_plugin::{prelude::*, request::Outcome, service::ServiceInfo};

use super::floor::Thing;
use crate::hero::{self, Hero};

#[derive(SystemParam)]
pub struct Sites<'w, 's> {
    pub hero: Hero<'w, 's>,
    run: Res<'w, Run>,
    stocks: Query<'w, 's, &'static Stock>,
    wares: Query<'w, 's, &'static Ware>,
    services: Query<'w, 's, (&'static Service, &'static RollKey)>,
    spent: Query<'w, 's, (), Or<(With<Opened>, With<UsedUp>)>>,
}

/// A shop's ware or a service's option, as it stands for the hero.
pub struct Deal {
    pub order: Order,
    /// A service option's own name.
    pub name: Option<String>,
    /// What it gives, unless that is left to chance.
    pub reward: Option<Reward>,
    pub currency: Id,
    pub price: u64,
    pub tag: hero::PriceTag,
    /// Why it cannot be had at any price.
    pub refusal: Option<String>,
    pub affordable: bool,
}

#[derive(Clone, Copy)]
pub enum Order {
    Ware(Entity),
    Option(Id),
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
        let (Some(entity), Some(view)) = (thing.entity, self.hero.view()) else {
            return Vec::new();
        };
        let can_pay = |currency: Id, price| self.hero.wallet().get(currency) >= price;
        let stock = self
            .stocks
            .get(entity)
            .into_iter()
            .flat_map(RelationshipTarget::iter);
        let wares = stock.filter_map(|entity| {
            let ware = self.wares.get(entity).ok()?;
            let price = view.price(ware);
            Some(Deal {
                order: Order::Ware(entity),
                name: None,
                reward: Some(ware.reward.clone()),
                currency: ware.currency,
                price,
                tag: hero::PriceTag::of(ware),
                refusal: None,
                affordable: can_pay(ware.currency, price),
            })
        });
        let service = self.service(thing).into_iter();
        let options = service.flat_map(|info| {
            info.options
                .iter()
                .map(move |option| (info.currency, option))
        });
        let options = options.map(|(currency, (id, option))| {
            let quote = view.quote(entity, Some(id));
            let price = quote.as_ref().map_or(0, |quote| quote.price);
            Deal {
                order: Order::Option(id),
                name: Some(option.label.name.clone()),
                reward: view
                    .fixed_drops(option.gives)
                    .ok()
                    .flatten()
                    .and_then(|drops| drops.into_iter().next()),
                currency,
                price,
                tag: hero::PriceTag::Was(price),
                affordable: quote.is_ok() && can_pay(currency, price),
                refusal: quote.err().as_ref().map(hero::excuse),
            }
        });
        wares.chain(options).collect()
    }

    /// A building's name and description and, given the thing itself, what it offers now.
    pub fn tooltip(&self, id: Id, thing: Option<&Thing>) -> (String, Vec<String>) {
        let Some(info) = self.hero.tables.buildings().get(id) else {
            return (id.to_string(), Vec::new());
        };
        let mut lines = vec![info.label.about.clone()];
        match thing {
            Some(thing) if self.is_spent(thing) => lines = vec!["Nothing is left here.".into()],
            Some(thing) => lines.extend(self.deals(thing).iter().map(|deal| {
                let reward = deal
                    .reward
                    .as_ref()
                    .map(|reward| hero::name(reward, self.hero.catalog()));
                format!(
                    "{}: {}",
                    deal.name.clone().or(reward).unwrap_or_default(),
                    deal.terms(&self.hero)
                )
            })),
            None => {}
        }
        (info.label.name.clone(), lines)
    }

    /// What killing a monster would pay, from a preview of that very roll.
    pub fn bounty(&self, thing: &Thing) -> Option<String> {
        let kill = Defeated::new(thing.entity?, self.hero.entity());
        let outcomes = self.hero.rewards.preview(&kill).ok()?;
        let paid = outcomes.iter().filter_map(|outcome| match outcome {
            Outcome::Granted { reward, .. }
                if matches!(reward.kind(), RewardKind::Item | RewardKind::Curio) =>
            {
                Some("a surprise".into())
            }
            Outcome::Granted { reward, .. } if reward.amount() > 0 => {
                Some(hero::name(reward, self.hero.catalog()))
            }
            _ => None,
        });
        Some(format!("Pays {}", paid.collect::<Vec<_>>().join(", ")))
    }
}

impl Deal {
    pub fn heals(&self) -> bool {
        matches!(
            self.reward,
            Some(Reward::Heal { .. } | Reward::HealPercent { .. })
        )
    }

    /// Its price in words, or why it has none.
    pub fn terms(&self, hero: &Hero) -> String {
        let price = || hero::price(self.currency, self.price, self.tag, hero.catalog());
        self.refusal.clone().unwrap_or_else(price)
    }
}
