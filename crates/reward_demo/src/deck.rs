//! The hero's cards: gained as items, and changed by two `Custom` rewards.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Key, vec2},
};
use reward_plugin::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    deal::Purchase,
    fight::{Card, card_face},
    focus::{Attention, Focus},
    hero::Hero,
    language::{Text, t},
    run::{Playthrough, Tone},
    ui::{
        Gui, Layer,
        choice::{self, Choice, Picking},
        dialog::Dialog,
        widgets,
    },
};

/// The most cards that one reward adds or changes, whatever a table says.
const MOST_AT_ONCE: u64 = 20;

pub fn plugin(app: &mut App) {
    app.add_observer(receive)
        .add_observer(obey)
        .add_systems(Update, tell_tables.before(crate::bot::BotTurn));
}

pub fn screen_plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(Layer::Dialog));
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Deck {
    pub cards: Vec<Card>,
    /// Changes that are paid for, and wait for the player to name a card.
    pub owed: Vec<CardWork>,
    /// Whether the player is leafing through it.
    #[serde(skip)]
    pub open: bool,
    /// A change that will be bought when the player names a card.
    #[serde(skip)]
    pub order: Option<CardOrder>,
}

impl Deck {
    /// The change that waits for the player to name a card.
    pub fn work(&self) -> Option<CardWork> {
        self.order.map(|it| it.work).or(self.owed.last().copied())
    }
}

#[derive(Clone, Copy)]
pub struct CardOrder {
    pub work: CardWork,
    pub order: Purchase,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum CardWork {
    Upgrade,
    Remove,
}

impl CardWork {
    pub fn title(self) -> Text {
        match self {
            Self::Upgrade => t!("deck-upgrade"),
            Self::Remove => t!("deck-remove"),
        }
    }

    pub fn of(reward: &Reward) -> Option<Self> {
        match reward {
            Reward::Custom { id, .. } if *id == "upgrade_card" => Some(Self::Upgrade),
            Reward::Custom { id, .. } if *id == "remove_card" => Some(Self::Remove),
            _ => None,
        }
    }
}

#[derive(Event, Clone, Copy)]
pub enum DeckInput {
    Open,
    /// Puts the deck away. An order is called off, and work that is owed is given up.
    Close,
    /// Has the work that is owed done on this card.
    Choose(usize),
}

fn receive(granted: On<Granted>, mut run: If<ResMut<Playthrough>>) {
    let count = granted.reward.amount().unsigned_abs().min(MOST_AT_ONCE) as usize;
    if let Some(work) = CardWork::of(&granted.reward) {
        run.deck.owed.extend(std::iter::repeat_n(work, count));
    } else if let Reward::Item { id, .. } = granted.reward
        && let Some(card) = Card::new(id.as_str())
    {
        run.deck.cards.extend(std::iter::repeat_n(card, count));
    }
}

/// Keeps two flags true to the deck, so that the tables offer mana and magic only where they do something.
fn tell_tables(
    run: If<Res<Playthrough>>,
    rewards: Res<Run>,
    tables: Res<Tables>,
    mut commands: Commands,
) {
    let cards = &run.deck.cards;
    for (flag, is_on) in [
        ("has_spells", cards.iter().any(Card::is_spell)),
        ("spends_mana", cards.iter().any(|card| card.rule().mana > 0)),
    ] {
        if run.outcome.is_none()
            && tables.flags().get(flag).is_some()
            && rewards.vars().flag(flag).unwrap_or(false) != is_on
        {
            commands.trigger(SetVars::flag(flag, is_on));
        }
    }
}

fn obey(
    input: On<DeckInput>,
    mut run: ResMut<Playthrough>,
    hero: Single<Entity, With<Looter>>,
    mut commands: Commands,
) {
    let deck = &mut run.deck;
    match *input {
        DeckInput::Open => deck.open = true,
        DeckInput::Close => {
            deck.open = false;
            if deck.order.take().is_none() {
                deck.owed.pop();
            }
        }
        DeckInput::Choose(index)
            if index < deck.cards.len()
                && let Some(CardOrder { order, .. }) = deck.order =>
        {
            deck.order = None;
            // The purchase grants the work, which is then owed.
            order.place(*hero, &mut commands);
            commands.trigger(DeckInput::Choose(index));
        }
        DeckInput::Choose(index) if index < deck.cards.len() => {
            let name = deck.cards[index].name();
            match deck.owed.pop() {
                Some(CardWork::Upgrade) => {
                    deck.cards[index] = deck.cards[index].upgraded();
                    run.note(Tone::Good, t!("log-upgraded", name));
                }
                Some(CardWork::Remove) => {
                    deck.cards.remove(index);
                    run.note(Tone::Good, t!("log-removed", name));
                }
                None => {}
            }
        }
        DeckInput::Choose(_) => {}
    }
}

fn draw(
    gui: Res<Gui>,
    attention: Attention,
    run: Res<Playthrough>,
    hero: Hero,
    mut commands: Commands,
) {
    if attention.focus() != Focus::Deck {
        return;
    }
    let work = run.deck.work();
    let count = t!("deck-count", cards = run.deck.cards.len());
    let (icon, title, subtitle) = match work {
        None => ("card", t!("deck-title"), count),
        Some(CardWork::Upgrade) => (
            "blacksmith",
            CardWork::Upgrade.title(),
            t!("deck-upgrade-hint"),
        ),
        Some(CardWork::Remove) => (
            "monastery",
            CardWork::Remove.title(),
            t!("deck-remove-hint"),
        ),
    };
    let (mut body, mut buttons) = Dialog {
        icon,
        title,
        subtitle,
    }
    .show(&gui, vec2(920.0, 704.0));
    let powers = hero.powers();
    let face = |card: &Card| {
        let upgraded = card.upgraded().lines(&powers).into_iter().next();
        let footer = upgraded
            .filter(|_| work == Some(CardWork::Upgrade))
            .unwrap_or_default();
        Choice {
            footer,
            ..card_face(card, &powers)
        }
    };
    let faces: Vec<_> = run.deck.cards.iter().map(face).collect();
    let pick = if work.is_some() {
        Picking::ByClickOrKey
    } else {
        Picking::Never
    };
    if let Some(index) = choice::grid(&mut body, &faces, vec2(134.0, 164.0), pick) {
        commands.trigger(DeckInput::Choose(index));
    }
    let closed = match work {
        None => widgets::button(&mut buttons, t!("close"), Key::Escape, true),
        Some(_) if run.deck.order.is_some() => {
            widgets::button(&mut buttons, t!("deck-cancel"), Key::Escape, true)
        }
        Some(_) => widgets::button(&mut buttons, t!("deck-give-up"), Key::Escape, true),
    };
    if closed {
        commands.trigger(DeckInput::Close);
    }
}
