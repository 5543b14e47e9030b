//! A monster, chest, shop, offer or pickup, and a preview of what it would give.
//!
//! A preview serves the real request on a copy of the run, so the game is not changed. For an offer
//! it just lists the choices.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

use bevy::prelude::{Component, Entity, Name, With, World};
use reward_core::{
    Id, Refusal, Reward, Tables,
    loot::{Context, trace::Trace},
    rules::{Outcome, overflow::Whereabouts, shop::Ware},
};
use reward_plugin::{
    RollKey,
    chest::{Chest, OpenChest},
    kill::{Defeated, ExpMult, GoldMult, Monster, StoredChest},
    looter::Looter,
    offer::{Offer, OfferedTo, PickChoice, SkipOffer},
    pickup::{Collect, Pickup},
    request::RewardRequest,
    shop::{Shop, StockShop},
    vars::Vars,
};

use crate::{
    view::View,
    widgets::{self, sheet::Cell, theme, trace},
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum EntityKind {
    Offer,
    Monster,
    Chest,
    Shop,
    Pickup,
}

impl EntityKind {
    pub(super) const ALL: [Self; 5] = [
        Self::Offer,
        Self::Monster,
        Self::Chest,
        Self::Shop,
        Self::Pickup,
    ];

    pub(super) fn plural(self) -> &'static str {
        match self {
            Self::Offer => "Offers",
            Self::Monster => "Monsters",
            Self::Chest => "Chests",
            Self::Shop => "Shops",
            Self::Pickup => "Pickups",
        }
    }

    /// Every entity of this kind, sorted by index so that a row does not move when its entity gains
    /// or loses a component.
    pub(super) fn find_all(self, world: &World) -> Vec<RewardEntity> {
        fn all<C: Component>(world: &World) -> Vec<Entity> {
            let query = world.try_query_filtered::<Entity, With<C>>();
            query.map_or_else(Vec::new, |mut query| query.iter(world).collect())
        }
        let mut entities = match self {
            Self::Offer => all::<Offer>(world),
            Self::Monster => all::<Monster>(world),
            Self::Chest => all::<Chest>(world),
            Self::Shop => all::<Shop>(world),
            Self::Pickup => all::<Pickup>(world),
        };
        entities.sort_unstable_by_key(|entity| entity.index_u32());
        entities
            .into_iter()
            .map(|entity| RewardEntity { kind: self, entity })
            .collect()
    }
}

/// An entity that can give rewards: one row of the World tab.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct RewardEntity {
    kind: EntityKind,
    pub(super) entity: Entity,
}

/// The request behind one of a preview's buttons.
#[derive(Clone, Copy)]
pub(super) enum Action {
    Defeat,
    Open,
    Stock,
    Collect,
    Pick(usize),
    Skip,
}

impl Action {
    pub(super) fn request(self, view: &View, target: Entity, looter: Entity) {
        match self {
            Self::Defeat => view.request(Defeated::new(target, looter)),
            Self::Open => view.request(OpenChest::new(target, looter)),
            Self::Stock => view.request(StockShop::new(target, looter)),
            Self::Collect => view.request(Collect::new(target, looter)),
            Self::Pick(choice) => view.request(PickChoice::new(target, choice)),
            Self::Skip => view.request(SkipOffer::new(target)),
        }
    }
}

impl RewardEntity {
    /// A description of the entity, after its `Name` unless the description already contains that
    /// name.
    pub(super) fn name(self, world: &World) -> String {
        let entity = world.entity(self.entity);
        let what = match self.kind {
            EntityKind::Monster => entity.get::<Monster>().map(|monster| {
                let kind = monster
                    .kind
                    .map_or("monster".into(), |kind| kind.to_string());
                format!("level {} {kind}", monster.level)
            }),
            EntityKind::Chest => entity
                .get::<Chest>()
                .map(|chest| kind_and_id("chest", chest.table)),
            EntityKind::Shop => entity.get::<Shop>().map(|shop| {
                let info = world.resource::<Tables>().shops().get(shop.id);
                let buys = info.and_then(|info| info.buys.as_ref());
                let buys = buys.map(|buys| format!(", buys at {}%", buys.percent));
                kind_and_id("shop", shop.id) + &buys.unwrap_or_default()
            }),
            EntityKind::Pickup => {
                (entity.get::<Pickup>()).map(|it| format!("pickup of {}", it.reward))
            }
            EntityKind::Offer => (entity.get::<OfferedTo>())
                .and_then(|to| world.get::<Looter>(to.0))
                .map(|looter| format!("offer to {}", looter.id())),
        };
        let what = what.unwrap_or_default();
        match entity.get::<Name>() {
            Some(name) if !widgets::matches_search(name, &what) => format!("{name} ({what})"),
            _ => what,
        }
    }

    /// A hash that changes when the game changes a component that the entity's rewards depend on.
    pub(super) fn change_hash(self, world: &World) -> u64 {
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

    pub(super) fn preview(self, view: &View, looter: Entity) -> Preview {
        let world = view.world();
        let entity = self.entity;
        let (label, action, outcomes) = match self.kind {
            EntityKind::Monster => (
                "Defeat",
                Action::Defeat,
                Defeated::new(entity, looter).preview(world),
            ),
            EntityKind::Chest => (
                "Open",
                Action::Open,
                OpenChest::new(entity, looter).preview(world),
            ),
            EntityKind::Shop => (
                "Stock",
                Action::Stock,
                StockShop::new(entity, looter).preview(world),
            ),
            EntityKind::Pickup => (
                "Collect",
                Action::Collect,
                Collect::new(entity, looter).preview(world),
            ),
            EntityKind::Offer => return Preview::of_offer(world.get(entity)),
        };
        // A ware's price may read the variables on its shop.
        let context = world
            .get(entity)
            .map_or(view.context(), |vars| view.context().with_vars(vars));
        Preview {
            actions: vec![(label.into(), action)],
            ..outcomes.map_or_else(Preview::refused, |it| {
                Preview::of_outcomes(&it, view, &context)
            })
        }
    }
}

/// What an entity would give, ready to be drawn.
pub(super) struct Preview {
    /// The rewards in one line, for the entity's row in the list.
    pub(super) summary: Cell,
    pub(super) reward_rows: Vec<[Cell; 2]>,
    /// The steps that the rolls took through their tables.
    pub(super) trace_rows: Vec<trace::TraceRow>,
    /// The label and the action of each button.
    pub(super) actions: Vec<(String, Action)>,
    pub(super) is_refused: bool,
}

impl Preview {
    fn of_outcomes(outcomes: &[Outcome], view: &View, context: &Context) -> Self {
        let mut reward_rows = Vec::new();
        let mut rewards = Vec::<Reward>::new();
        let mut traces = Vec::<&Arc<Trace>>::new();
        let mut has_just_dropped = false;
        for outcome in outcomes {
            match outcome {
                Outcome::Granted {
                    reward,
                    source,
                    trace,
                    ..
                } => {
                    reward_rows.push([Cell::reward(reward), Cell::weak(source)]);
                    rewards.push(reward.clone());
                    traces.extend(trace);
                }
                Outcome::PickupDropped { pickup, .. } => {
                    reward_rows.push([Cell::reward(&pickup.reward), Cell::weak("on the ground")]);
                    rewards.push(pickup.reward.clone());
                }
                Outcome::Overflowed {
                    reward,
                    whereabouts,
                    ..
                } => {
                    let note = match whereabouts {
                        Whereabouts::Lost => "lost: the wallet is full",
                        Whereabouts::Chest => "no room: stays in the chest",
                        _ => "no room: on the ground",
                    };
                    let row = [Cell::reward(reward), Cell::new(note).color(theme::BAD)];
                    // It stands for the row of the pickup that it has just become.
                    if has_just_dropped {
                        reward_rows.pop();
                        rewards.pop();
                    }
                    reward_rows.push(row);
                }
                Outcome::ShopStocked { wares, .. } => {
                    reward_rows.extend(
                        wares
                            .iter()
                            .map(|it| ware_row(it, view.peek().price(it, context))),
                    );
                    rewards.extend(wares.iter().map(|ware| ware.reward.clone()));
                }
                Outcome::LeveledUp { level, .. } => {
                    reward_rows.push([Cell::new(format!("level {level}")), Cell::new("")]);
                }
                // The request would be met, but a roll that follows from it would not, so its
                // button stays enabled.
                Outcome::Refused { reason, .. } => {
                    reward_rows.push(refusal_row(reason));
                }
                // The others, such as `ChestOpened`, give the looter nothing to list.
                _ => {}
            }
            has_just_dropped = matches!(outcome, Outcome::PickupDropped { .. });
        }
        // The drops of one roll share one trace, which should be shown only once.
        traces.dedup();
        Self {
            summary: Cell::rewards(&rewards),
            reward_rows,
            trace_rows: traces
                .into_iter()
                .flat_map(|roll_trace| trace::rows(roll_trace))
                .collect(),
            actions: Vec::new(),
            is_refused: false,
        }
    }

    fn refused(reason: Refusal) -> Self {
        Self {
            summary: Cell::weak(&reason),
            reward_rows: vec![refusal_row(&reason)],
            trace_rows: Vec::new(),
            actions: Vec::new(),
            is_refused: true,
        }
    }

    fn of_offer(offer: Option<&Offer>) -> Self {
        let choices = offer.map(Offer::choices).unwrap_or_default();
        let texts: Vec<_> = choices
            .iter()
            .map(|choice| widgets::comma_list(&choice.rewards))
            .collect();
        let reward_rows = choices.iter().map(|choice| {
            let tier = choice.token.map(|token| format!("{} token", token.tier));
            [
                Cell::rewards(&choice.rewards),
                Cell::weak(tier.unwrap_or_default()),
            ]
        });
        let picks = (0..choices.len()).map(|at| (format!("Pick {}", at + 1), Action::Pick(at)));
        Self {
            summary: Cell::new(texts.join(" or ")),
            reward_rows: reward_rows.collect(),
            trace_rows: Vec::new(),
            actions: picks.chain([("Skip".into(), Action::Skip)]).collect(),
            is_refused: false,
        }
    }
}

fn refusal_row(reason: &Refusal) -> [Cell; 2] {
    [Cell::new("refused").color(theme::BAD), Cell::weak(reason)]
}

fn ware_row(ware: &Ware, price: u64) -> [Cell; 2] {
    let note = match (ware.is_buy_back, ware.is_on_sale()) {
        (true, _) => ", to buy back",
        (_, true) => ", on sale",
        _ => "",
    };
    let price =
        (price > 0 || ware.costs.is_empty()).then(|| Reward::currency(ware.currency, price));
    let costs = widgets::comma_list(price.iter().chain(&ware.costs));
    [
        Cell::reward(&ware.reward),
        Cell::weak(format!("for {costs}{note}")),
    ]
}

/// For example "chest boss", but just "chest" if the id is "chest" too.
fn kind_and_id(kind: &str, id: Id) -> String {
    if id == kind {
        kind.into()
    } else {
        format!("{kind} {id}")
    }
}
