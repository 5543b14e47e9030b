//! An entity that can pay, and what it would pay now.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

use bevy::prelude::{Component, Entity, Name, With, World};
use reward_core::{
    Id, Refusal, Reward,
    loot::{Context, trace::Trace},
    rules::{Outcome, shop::Ware},
};
use reward_plugin::{
    RollKey,
    chest::{Chest, OpenChest},
    kill::{Defeated, ExpMult, GoldMult, Monster, StoredChest},
    looter::Looter,
    offer::{Offer, OfferedTo, PickChoice, SkipOffer},
    request::RewardRequest,
    shop::{Shop, StockShop},
    vars::Vars,
};

use crate::{
    view::View,
    widgets::{self, sheet::Cell, theme, trace},
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Offer,
    Monster,
    Chest,
    Shop,
}

impl Kind {
    pub(super) const ALL: [Self; 4] = [Self::Offer, Self::Monster, Self::Chest, Self::Shop];

    pub(super) fn plural(self) -> &'static str {
        match self {
            Self::Offer => "Offers",
            Self::Monster => "Monsters",
            Self::Chest => "Chests",
            Self::Shop => "Shops",
        }
    }

    /// In an order that stands when they gain or lose components.
    pub(super) fn things(self, world: &World) -> Vec<Thing> {
        fn all<C: Component>(world: &World) -> Vec<Entity> {
            let query = world.try_query_filtered::<Entity, With<C>>();
            query.map_or_else(Vec::new, |mut query| query.iter(world).collect())
        }
        let mut entities = match self {
            Self::Offer => all::<Offer>(world),
            Self::Monster => all::<Monster>(world),
            Self::Chest => all::<Chest>(world),
            Self::Shop => all::<Shop>(world),
        };
        entities.sort_unstable_by_key(|entity| entity.index_u32());
        entities
            .into_iter()
            .map(|entity| Thing { kind: self, entity })
            .collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Thing {
    kind: Kind,
    pub(super) entity: Entity,
}

#[derive(Clone, Copy)]
pub(super) enum Action {
    Defeat,
    Open,
    Stock,
    Pick(usize),
    Skip,
}

impl Action {
    pub(super) fn request(self, view: &View, thing: Entity, looter: Entity) {
        match self {
            Self::Defeat => view.request(Defeated::new(thing, looter)),
            Self::Open => view.request(OpenChest::new(thing, looter)),
            Self::Stock => view.request(StockShop::new(thing, looter)),
            Self::Pick(choice) => view.request(PickChoice::new(thing, choice)),
            Self::Skip => view.request(SkipOffer::new(thing)),
        }
    }
}

impl Thing {
    pub(super) fn name(self, world: &World) -> String {
        let entity = world.entity(self.entity);
        let what = match self.kind {
            Kind::Monster => entity.get::<Monster>().map(|monster| {
                let kind = monster
                    .kind
                    .map_or("monster".into(), |kind| kind.to_string());
                format!("level {} {kind}", monster.level)
            }),
            Kind::Chest => entity
                .get::<Chest>()
                .map(|chest| site("chest", chest.table)),
            Kind::Shop => entity.get::<Shop>().map(|shop| site("shop", shop.id)),
            Kind::Offer => (entity.get::<OfferedTo>())
                .and_then(|to| world.get::<Looter>(to.0))
                .map(|looter| format!("offer to {}", looter.id())),
        };
        let what = what.unwrap_or_default();
        match entity.get::<Name>() {
            Some(name) if !widgets::matches(name, &what) => format!("{name} ({what})"),
            _ => what,
        }
    }

    /// Changes when the game changes a component that the payout depends on.
    pub(super) fn stamp(self, world: &World) -> u64 {
        let entity = world.entity(self.entity);
        let mut hasher = DefaultHasher::new();
        let ticks = [
            entity.get_change_ticks::<Monster>(),
            entity.get_change_ticks::<GoldMult>(),
            entity.get_change_ticks::<ExpMult>(),
            entity.get_change_ticks::<StoredChest>(),
            entity.get_change_ticks::<Chest>(),
            entity.get_change_ticks::<Shop>(),
            entity.get_change_ticks::<Offer>(),
            entity.get_change_ticks::<RollKey>(),
            entity.get_change_ticks::<Vars>(),
        ];
        ticks
            .map(|ticks| Some(ticks?.changed.get()))
            .hash(&mut hasher);
        hasher.finish()
    }

    pub(super) fn forecast(self, view: &View, looter: Entity) -> Forecast {
        let world = view.world();
        let entity = self.entity;
        let (label, action, outcomes) = match self.kind {
            Kind::Monster => (
                "Defeat",
                Action::Defeat,
                Defeated::new(entity, looter).preview(world),
            ),
            Kind::Chest => (
                "Open",
                Action::Open,
                OpenChest::new(entity, looter).preview(world),
            ),
            Kind::Shop => (
                "Stock",
                Action::Stock,
                StockShop::new(entity, looter).preview(world),
            ),
            Kind::Offer => return Forecast::of_offer(world.get(entity)),
        };
        let context = world
            .get(entity)
            .map_or(view.context(), |vars| view.context().with_vars(vars));
        Forecast {
            actions: vec![(label.into(), action)],
            ..outcomes.map_or_else(Forecast::refused, |it| Forecast::of(&it, view, &context))
        }
    }
}

/// What a thing would pay, ready to be drawn.
pub(super) struct Forecast {
    pub(super) summary: Cell,
    pub(super) lines: Vec<[Cell; 2]>,
    pub(super) path: Vec<[Cell; 3]>,
    pub(super) actions: Vec<(String, Action)>,
    pub(super) is_refused: bool,
}

impl Forecast {
    fn of(outcomes: &[Outcome], view: &View, context: &Context) -> Self {
        let mut lines = Vec::new();
        let mut paid = Vec::<Reward>::new();
        let mut paths = Vec::<&Arc<Trace>>::new();
        for outcome in outcomes {
            match outcome {
                Outcome::Granted {
                    reward,
                    source,
                    trace,
                    ..
                } => {
                    lines.push([Cell::reward(reward), Cell::weak(source)]);
                    paid.push(reward.clone());
                    paths.extend(trace);
                }
                Outcome::PickupDropped { pickup, .. } => {
                    lines.push([Cell::reward(&pickup.reward), Cell::weak("on the ground")]);
                    paid.push(pickup.reward.clone());
                }
                Outcome::ShopStocked { wares, .. } => {
                    lines.extend(
                        wares
                            .iter()
                            .map(|it| ware(it, view.peek().price(it, context))),
                    );
                    paid.extend(wares.iter().map(|ware| ware.reward.clone()));
                }
                Outcome::LeveledUp { level, .. } => {
                    lines.push([Cell::new(format!("level {level}")), Cell::new("")]);
                }
                Outcome::Refused { reason, .. } => {
                    lines.push(refusal(reason));
                }
                _ => {}
            }
        }
        // The drops of one roll share its path.
        paths.dedup();
        Self {
            summary: Cell::rewards(&paid),
            lines,
            path: paths
                .into_iter()
                .flat_map(|path| trace::rows(path))
                .collect(),
            actions: Vec::new(),
            is_refused: false,
        }
    }

    fn refused(reason: Refusal) -> Self {
        Self {
            summary: Cell::weak(&reason),
            lines: vec![refusal(&reason)],
            path: Vec::new(),
            actions: Vec::new(),
            is_refused: true,
        }
    }

    fn of_offer(offer: Option<&Offer>) -> Self {
        let choices = offer.map(Offer::choices).unwrap_or_default();
        let texts: Vec<_> = choices
            .iter()
            .map(|choice| widgets::list(&choice.rewards))
            .collect();
        let lines = choices.iter().map(|choice| {
            let tier = choice.token.map(|token| format!("{} token", token.tier));
            [
                Cell::rewards(&choice.rewards),
                Cell::weak(tier.unwrap_or_default()),
            ]
        });
        let picks = (0..choices.len()).map(|at| (format!("Pick {}", at + 1), Action::Pick(at)));
        Self {
            summary: Cell::new(texts.join(" or ")),
            lines: lines.collect(),
            path: Vec::new(),
            actions: picks.chain([("Skip".into(), Action::Skip)]).collect(),
            is_refused: false,
        }
    }
}

fn refusal(reason: &Refusal) -> [Cell; 2] {
    [Cell::new("refused").color(theme::BAD), Cell::weak(reason)]
}

fn ware(ware: &Ware, price: u64) -> [Cell; 2] {
    let sale = if ware.is_on_sale() { ", on sale" } else { "" };
    [
        Cell::reward(&ware.reward),
        Cell::weak(format!("for {price} {}{sale}", ware.currency)),
    ]
}

fn site(kind: &str, id: Id) -> String {
    if id == kind {
        kind.into()
    } else {
        format!("{kind} {id}")
    }
}
