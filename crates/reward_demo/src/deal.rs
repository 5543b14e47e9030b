//! What a shop or a service offers the hero, as the plugin quotes it.

use bevy::{ecs::system::SystemParam, prelude::*};
use reward_plugin::{prelude::*, translation::Entry, view::LooterView};

use crate::{
    deck::{CardOrder, CardWork, Deck},
    hero::{self, Hero},
    language::{Text, t},
    ui::{choice::Choice, theme},
};

#[derive(SystemParam)]
pub struct Deals<'w, 's> {
    stocks: Query<'w, 's, &'static Stock>,
    wares: Query<'w, 's, (Entity, &'static Ware)>,
    services: Query<'w, 's, &'static Service>,
}

/// A shop's ware or a service's option, as it stands for the hero.
#[derive(Default)]
pub struct Deal {
    /// `None` if it cannot be had now.
    pub order: Option<Purchase>,
    /// A service option's own name.
    pub name: Option<Text>,
    /// What it gives, unless that is left to chance.
    pub reward: Option<Reward>,
    pub price: u64,
    /// Its whole cost in words, or why it is not for sale.
    pub terms: Text,
}

#[derive(Clone, Copy)]
pub enum Purchase {
    Ware(Entity),
    Option { building: Entity, option: Id },
}

impl Purchase {
    /// Asks the plugin to take the price and give the goods.
    pub fn place(self, hero: Entity, commands: &mut Commands) {
        match self {
            Self::Ware(ware) => commands.trigger(Buy::new(ware, hero)),
            Self::Option { building, option } => {
                commands.trigger(UseService::new(building, hero).with_option(option));
            }
        }
    }
}

impl Deals<'_, '_> {
    /// Empty for a shop that is not stocked yet. A ware that was sold leaves a gap, so that the
    /// others keep their numbers.
    pub fn at(&self, building: Entity, hero: &Hero) -> Vec<Deal> {
        let Some(view) = hero.view() else {
            return Vec::new();
        };
        let stock = self.stocks.get(building).into_iter();
        let mut deals = Vec::new();
        for (entity, ware) in self
            .wares
            .iter_many(stock.flat_map(RelationshipTarget::iter))
        {
            if !ware.is_buy_back {
                deals.resize_with(ware.slot.max(deals.len()), Deal::sold);
            }
            deals.push(Deal::ware(entity, ware, hero, &view));
        }
        let service = self.services.get(building).ok();
        let listed = service.and_then(|it| Some((it.id, hero.tables.services().get(it.id)?)));
        let Some((service, info)) = listed else {
            return deals;
        };
        for (id, option) in info.options.iter() {
            let drops = view.fixed_drops(option.gives).ok().flatten();
            deals.push(Deal {
                name: Some(Text::name(Entry::ServiceOption(service, id), &hero.tables)),
                reward: drops.and_then(|drops| drops.into_iter().next()),
                ..Deal::option(building, id, hero, &view)
            });
        }
        deals
    }
}

impl Deal {
    fn sold() -> Self {
        Self {
            name: Some(t!("shop-sold")),
            ..default()
        }
    }

    fn ware(entity: Entity, ware: &Ware, hero: &Hero, view: &LooterView) -> Self {
        let price = view.price(ware);
        let refusal = hero.rewards.preview(&Buy::new(entity, hero.entity())).err();
        Self {
            order: refusal.is_none().then_some(Purchase::Ware(entity)),
            name: None,
            reward: Some(ware.reward.clone()),
            price,
            terms: match refusal {
                None | Some(Refusal::CannotAfford { .. }) => {
                    hero::price(ware.currency, price, hero::PriceTag::of(ware), &hero.tables)
                }
                Some(refusal) => hero::refusal_text(&refusal, &hero.tables),
            },
        }
    }

    fn option(building: Entity, option: Id, hero: &Hero, view: &LooterView) -> Self {
        let quote = match view.quote(building, Some(option)) {
            Ok(quote) => quote,
            Err(refusal) => {
                return Self {
                    terms: hero::refusal_text(&refusal, &hero.tables),
                    ..default()
                };
            }
        };
        let mut costs = quote.costs;
        costs.extend((quote.price > 0).then(|| Reward::currency(quote.currency, quote.price)));
        let request = UseService::new(building, hero.entity()).with_option(option);
        let can_use = hero.rewards.preview(&request).is_ok();
        let names: Vec<_> = costs
            .iter()
            .map(|cost| hero::name(cost, &hero.tables))
            .collect();
        Self {
            order: can_use.then_some(Purchase::Option { building, option }),
            price: quote.price,
            terms: if names.is_empty() {
                t!("price-free")
            } else {
                Text::join(names, t!("between-costs"))
            },
            ..default()
        }
    }

    /// Buys it. Work on a card is paid for only once the player has named the card.
    pub fn take(&self, hero: Entity, deck: &mut Deck, commands: &mut Commands) {
        match (self.order, self.reward.as_ref().and_then(CardWork::of)) {
            (Some(order), Some(work)) => deck.order = Some(CardOrder { work, order }),
            (Some(order), None) => order.place(hero, commands),
            (None, _) => {}
        }
    }

    pub fn heals(&self) -> bool {
        matches!(
            self.reward,
            Some(Reward::Heal { .. } | Reward::HealPercent { .. })
        )
    }

    pub fn face(&self, hero: &Hero) -> Choice {
        let blank = || Choice::new("chest_open", Text::default());
        let mut face = self
            .reward
            .as_ref()
            .map_or_else(blank, |reward| hero.describe(reward));
        if let Some(name) = &self.name {
            let effect = std::mem::replace(&mut face.title, name.clone());
            if !effect.is_empty() && !effect.english().eq_ignore_ascii_case(&name.english()) {
                face.lines.insert(0, effect);
            }
        }
        Choice {
            footer: self.terms.clone(),
            footer_color: Some(theme::GOLD),
            enabled: self.order.is_some(),
            ..face
        }
    }
}
