//! Turns held keys and clicks into orders, at a pace that the eye can follow.

use bevy::prelude::*;
use bevy_egui::egui::{InputState, Key};

use crate::{
    abyss::{
        Abyss,
        battle::{Battle, Order, Serial, gap},
        spoils::Drops,
        tactics,
        turn::Give,
    },
    board::{BoardView, STEP_KEYS},
    grid::Tile,
    hero::Hero,
    ui::{Gui, widgets},
};

/// Seconds on the wall clock between turns that follow by themselves.
const PACE: f64 = 0.17;

/// What the hero goes on doing, turn after turn, until told otherwise.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub enum Intent {
    #[default]
    Stand,
    Go(Tile),
    Hunt(Serial),
    /// The bot's tactics fight, and the player still decides between floors.
    Auto,
}

impl Intent {
    pub fn toggle_auto(&mut self) {
        *self = if *self == Self::Auto {
            Self::Stand
        } else {
            Self::Auto
        };
    }
}

pub fn steer(
    gui: Res<Gui>,
    abyss: Res<Abyss>,
    view: Res<BoardView>,
    drops: Drops,
    hero: Hero,
    mut intent: ResMut<Intent>,
    mut next_turn: Local<f64>,
    mut commands: Commands,
) {
    let ctx = gui.ctx();
    let Some(battle) = &abyss.battle else {
        return;
    };
    if let Some(tile) = view.clicked() {
        *intent = battle
            .seen()
            .find(|foe| foe.at == tile)
            .map_or(Intent::Go(tile), |foe| Intent::Hunt(foe.serial));
    }
    if widgets::pressed(ctx, Key::F) {
        intent.toggle_auto();
    }
    let now = ctx.input(|input| input.time);
    let due = now >= *next_turn;
    let keyed = if ctx.text_edit_focused() {
        None
    } else {
        ctx.input(|input| keyed_order(input, battle, due))
    };
    let order = match (keyed, *intent) {
        (Some(order), _) => {
            *intent = Intent::Stand;
            Some(order)
        }
        _ if !due => return,
        (_, Intent::Stand) => None,
        (_, Intent::Auto) if battle.is_won() => return,
        (_, Intent::Auto) => Some(tactics::choose(battle, &drops.worth_fetching(&hero))),
        (_, Intent::Go(tile))
            if battle.crystals.contains(&tile) && gap(tile, battle.hero.at) < 2.0 =>
        {
            *intent = Intent::Stand;
            battle.step_toward(tile).map(Order::Step)
        }
        (_, Intent::Go(tile)) => battle.step_toward(tile).map(Order::Step),
        // On marked ground, each turn is the player's to decide.
        (_, Intent::Hunt(_)) if battle.is_marked() && view.clicked().is_none() => None,
        (_, Intent::Hunt(serial)) => battle.engage(serial),
    };
    match order {
        Some(order) => {
            *next_turn = now + PACE;
            commands.trigger(Give(order));
        }
        None => *intent = Intent::Stand,
    }
}

/// A fresh press counts at once, and a held key when the next turn is `due`.
fn keyed_order(input: &InputState, battle: &Battle, due: bool) -> Option<Order> {
    let fresh = |wanted: Key| {
        let is_press = |event: &_| matches!(event, bevy_egui::egui::Event::Key { key, pressed: true, repeat: false, .. } if *key == wanted);
        input.events.iter().any(is_press)
    };
    let on = |key| fresh(key) || (due && input.key_down(key));
    let steps = STEP_KEYS
        .into_iter()
        .filter(|&(arrow, letter, _)| on(arrow) || on(letter));
    let step = steps.fold(Tile::default(), |sum, (_, _, step)| sum + step);
    if step != Tile::default() {
        Some(Order::Step(step))
    } else if fresh(Key::Space) || (on(Key::Space) && !battle.is_marked()) {
        Some(battle.hunt().unwrap_or(Order::Wait))
    } else {
        on(Key::Z).then_some(Order::Wait)
    }
}
