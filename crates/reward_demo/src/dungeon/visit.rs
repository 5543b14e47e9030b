//! The screens of a shop, a service and an opened chest.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Key, RichText, vec2},
};

use super::{
    Dungeon,
    encounter::{Visit, VisitInput},
    floor::What,
    sites::{Deal, Sites},
};
use crate::{
    focus::mode_in_front,
    hero::Hero,
    ui::{
        Gui, Layer,
        choice::{self, Choice, Picking},
        theme,
        widgets::{self, Dialog},
    },
};

const CARD: bevy_egui::egui::Vec2 = vec2(210.0, 270.0);

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw.in_set(Layer::Dialog).run_if(mode_in_front),
    );
}

fn draw(gui: Res<Gui>, dungeon: If<Res<Dungeon>>, sites: Sites, mut commands: Commands) {
    let hero = &sites.hero;
    let (icon, title, subtitle, faces, pick): (_, _, _, Vec<_>, _) = match &dungeon.visit {
        None => return,
        Some(Visit::Chest(rewards)) => {
            let faces = rewards.iter().map(|reward| hero.describe(reward)).collect();
            (
                "chest_open",
                "Treasure".into(),
                "All of it is yours.".into(),
                faces,
                Picking::Never,
            )
        }
        Some(Visit::Counter(slot)) => {
            let Some(thing) = dungeon.floor.thing(*slot) else {
                return;
            };
            let What::Building(id) = thing.what else {
                return;
            };
            let (title, about) = sites.tooltip(id, None);
            let faces = sites
                .deals(thing)
                .iter()
                .map(|deal| face(deal, hero))
                .collect();
            (
                id.as_str(),
                title,
                about.join(" "),
                faces,
                Picking::ByClickOrKey,
            )
        }
    };
    let size = vec2(
        (faces.len() as f32 * 220.0 + 34.0).clamp(694.0, 940.0),
        440.0,
    );
    let (mut body, mut buttons) = Dialog {
        icon,
        title: &title,
        subtitle: &subtitle,
        size,
    }
    .show(&gui);
    if faces.is_empty() {
        body.centered_and_justified(|ui| {
            ui.label(RichText::new("Nothing is left.").size(20.0).weak())
        });
    } else if let Some(index) = choice::row(&mut body, &faces, CARD, pick) {
        commands.trigger(VisitInput::Take(index));
    }
    let text = if pick == Picking::Never {
        "Take"
    } else {
        "Leave"
    };
    if widgets::button(&mut buttons, text, Key::Space, true)
        || widgets::pressed(gui.ctx(), Key::Escape)
    {
        commands.trigger(VisitInput::Leave);
    }
    if pick != Picking::Never {
        let purse = format!("You have {} gold", hero.wallet().get("gold"));
        widgets::figure(&mut buttons, "gold", purse, theme::GOLD, size.x - 170.0);
    }
}

fn face(deal: &Deal, hero: &Hero) -> Choice {
    let mut face = deal.reward.as_ref().map_or_else(
        || Choice::new("unknown", ""),
        |reward| hero.describe(reward),
    );
    if let Some(name) = &deal.name {
        let effect = std::mem::replace(&mut face.title, name.clone());
        if !effect.eq_ignore_ascii_case(name) {
            face.lines.insert(0, effect);
        }
        face.note = deal
            .reward
            .as_ref()
            .and_then(|reward| hero.change(reward))
            .unwrap_or_default();
    }
    face.footer = deal.terms(hero);
    face.footer_color = Some(theme::GOLD);
    face.enabled = deal.affordable;
    face
}
