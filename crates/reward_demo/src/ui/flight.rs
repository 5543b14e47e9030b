//! Loot that flies from where it was won to its counter in the sidebar.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Color32, Pos2},
};
use reward_plugin::prelude::*;

use super::{Gui, Layer, floating::Anchors, rarity::Rarity, widgets};
use crate::{
    fight::{Card, Fight},
    hero::{self, Hero},
    mode::Screen,
};

/// Seconds in the air.
const FLIGHT: f32 = 0.7;
/// Seconds between the coins of one heap.
const STAGGER: f32 = 0.07;
const MOST_COINS: i64 = 6;

pub fn plugin(app: &mut App) {
    app.init_resource::<HudSlots>()
        .add_observer(launch.run_if(in_state(Screen::Playing)))
        .add_systems(Update, age)
        .add_systems(EguiPrimaryContextPass, draw.in_set(Layer::Overlay));
}

/// A place in the sidebar that shows what the hero has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HudSlot {
    Health,
    Experience,
    /// A currency or a stat.
    Figure(Id),
    Belongings,
    /// The button of the deck, or of the gear.
    Pack,
}

/// Where the sidebar drew each counter.
#[derive(Resource, Default)]
pub struct HudSlots(pub HashMap<HudSlot, Pos2>);

#[derive(Clone, Copy)]
enum Origin {
    Foe,
    Hero,
    Dialog,
}

#[derive(Component)]
pub struct Flight {
    icon: &'static str,
    rarity: Rarity,
    origin: Origin,
    /// Where the origin was when the flight was first drawn.
    start: Option<Pos2>,
    pub goal: HudSlot,
    /// How far the arc bends, in points.
    lift: f32,
    /// Negative while it waits its turn.
    age: f32,
}

fn launch(granted: On<Granted>, hero: Hero, fight: Option<Res<Fight>>, mut commands: Commands) {
    let reward = &granted.reward;
    let goal = match (reward.kind(), reward.id()) {
        _ if reward.amount() <= 0 => return,
        (RewardKind::Exp, _) => HudSlot::Experience,
        (RewardKind::Heal, _) => HudSlot::Health,
        (RewardKind::Stat | RewardKind::StatPercent, Some(id)) if id == "max_hp" => HudSlot::Health,
        (RewardKind::Currency | RewardKind::Stat | RewardKind::StatPercent, Some(id)) => {
            HudSlot::Figure(id)
        }
        (RewardKind::Item, Some(id)) if Card::new(id.as_str()).is_some() => HudSlot::Pack,
        (RewardKind::Item | RewardKind::Curio, _) => HudSlot::Belongings,
        (RewardKind::Gear, _) => HudSlot::Pack,
        _ => return,
    };
    let origin = match granted.source {
        _ if fight.is_some() => Origin::Foe,
        // The rest of such a kill's loot was picked up from the ground.
        Source::Kill if goal == HudSlot::Experience => Origin::Foe,
        Source::Chest(_) | Source::Shop(_) | Source::Offer(_) | Source::Token => Origin::Dialog,
        _ => Origin::Hero,
    };
    let coins = if reward.kind() == RewardKind::Currency {
        reward.amount().min(MOST_COINS)
    } else {
        1
    };
    for coin in 0..coins {
        let flight = Flight {
            icon: hero::icon(reward),
            rarity: hero.rarity(reward),
            origin,
            start: None,
            goal,
            lift: 50.0 + 22.0 * (coin % 3) as f32,
            age: -STAGGER * coin as f32,
        };
        commands.spawn((
            Name::new("Flying loot"),
            flight,
            DespawnOnExit(Screen::Playing),
        ));
    }
}

fn age(time: Res<Time>, flights: Query<(Entity, &mut Flight)>, mut commands: Commands) {
    for (entity, mut flight) in flights {
        flight.age += time.delta_secs();
        if flight.age > FLIGHT {
            commands.entity(entity).try_despawn();
        }
    }
}

fn draw(gui: Res<Gui>, anchors: Res<Anchors>, slots: Res<HudSlots>, flights: Query<&mut Flight>) {
    let painter = gui.painter();
    for mut flight in flights {
        let origin = match flight.origin {
            Origin::Foe => anchors.foe,
            Origin::Hero => anchors.hero,
            Origin::Dialog => gui.stage().center(),
        };
        let start = *flight.start.get_or_insert(origin);
        let goal = slots
            .0
            .get(&flight.goal)
            .or(slots.0.get(&HudSlot::Belongings));
        let Some(&goal) = goal.filter(|_| flight.age >= 0.0) else {
            continue;
        };
        // It leaves slowly, and hurries home.
        let share = (flight.age / FLIGHT).min(1.0);
        let arc = egui::vec2(0.0, flight.lift * 4.0 * share * (1.0 - share));
        let at = start.lerp(goal, share * share) - arc;
        let scale = 3.0 - share;
        if flight.rarity != Rarity::Common {
            painter.circle_filled(at, scale * 9.0, flight.rarity.color().gamma_multiply(0.45));
        }
        widgets::sprite(&painter, flight.icon, at, scale, Color32::WHITE);
    }
}
