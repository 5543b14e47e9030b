//! The screens of a shop, a service and an opened chest.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Color32, vec2},
};

use super::{
    Dungeon,
    encounter::{Visit, VisitInput},
    floor::{Thing, What},
    sites::Sites,
};
use crate::{
    focus::mode_in_front,
    language::{Text, t},
    selling::ShopScreen,
    ui::{
        Gui, Layer,
        choice::{Choice, Picking},
        dialog::{self, AtCounter, Dialog},
        rarity::Rarity,
        reveal, theme, widgets,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw.in_set(Layer::Dialog).run_if(mode_in_front),
    );
}

fn draw(
    gui: Res<Gui>,
    dungeon: If<Res<Dungeon>>,
    sites: Sites,
    mut screen: ShopScreen,
    mut commands: Commands,
) {
    let input = match &dungeon.visit {
        None => None,
        Some(Visit::Chest(rewards)) => {
            let mut faces: Vec<_> = rewards
                .iter()
                .map(|it| sites.hero.describe_gained(it))
                .collect();
            reveal::turn_over(gui.ctx(), "chest", &mut faces);
            chest(&gui, &faces)
        }
        Some(Visit::Counter(slot)) => {
            (dungeon.floor.thing(*slot)).and_then(|thing| counter(&gui, thing, &sites, &mut screen))
        }
    };
    if let Some(input) = input {
        commands.trigger(input);
    }
}

fn chest(gui: &Gui, faces: &[Choice]) -> Option<VisitInput> {
    let dialog = Dialog {
        icon: "chest_open",
        title: t!("chest-title"),
        subtitle: t!("chest-subtitle"),
    };
    let (_, mut buttons) = dialog.cards(gui, faces, 270.0, Picking::Never);
    let lid = gui.stage().center() - vec2(0.0, 280.0);
    let now = gui.ctx().input(|input| input.time) as f32;
    let best = faces.iter().map(|face| face.rarity).max();
    let best = best.filter(|it| *it != Rarity::Common).map(Rarity::color);
    let painter = gui
        .painter()
        .with_clip_rect(gui.stage().with_max_y(lid.y + 60.0));
    reveal::rays(&painter, lid, 260.0, best.unwrap_or(theme::GOLD), now);
    let sprite = if faces.first().is_some_and(|face| face.face_down) {
        "chest"
    } else {
        "chest_open"
    };
    widgets::sprite(&painter, sprite, lid, 8.0, Color32::WHITE);
    dialog::dismiss(&mut buttons, t!("chest-take")).then_some(VisitInput::Leave)
}

fn counter(gui: &Gui, thing: &Thing, sites: &Sites, screen: &mut ShopScreen) -> Option<VisitInput> {
    let hero = &sites.hero;
    let What::Building(id) = &thing.what else {
        return None;
    };
    let (title, about) = sites.tooltip(*id, None);
    let faces: Vec<_> = sites
        .deals(thing)
        .iter()
        .map(|deal| deal.face(hero))
        .collect();
    let dialog = Dialog {
        icon: id.as_str(),
        title,
        subtitle: Text::sentences(about),
    };
    match screen.show(gui, &dialog, &faces, thing.entity, hero)? {
        AtCounter::Take(index) => Some(VisitInput::Take(index)),
        AtCounter::Sell => None,
        AtCounter::Leave => Some(VisitInput::Leave),
    }
}
