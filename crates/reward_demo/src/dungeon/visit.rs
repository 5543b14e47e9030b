//! The screens of a shop, a service and an opened chest.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{
    Dungeon,
    encounter::{Visit, VisitInput},
    floor::{Thing, What},
    sites::{Deal, Sites},
};
use crate::{
    focus::mode_in_front,
    hero::Hero,
    selling::Counter,
    ui::{
        Gui, Layer,
        choice::{Choice, Picking},
        dialog::{self, AtCounter, Dialog},
        theme,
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
    mut screen: Counter,
    mut commands: Commands,
) {
    let input = match &dungeon.visit {
        None => None,
        Some(Visit::Chest(rewards)) => {
            let faces: Vec<_> = rewards.iter().map(|it| sites.hero.describe(it)).collect();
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
        title: "Treasure",
        subtitle: "All of it is yours.",
    };
    let (_, mut buttons) = dialog.cards(gui, faces, 270.0, Picking::Never);
    dialog::dismiss(&mut buttons, "Take").then_some(VisitInput::Leave)
}

fn counter(gui: &Gui, thing: &Thing, sites: &Sites, screen: &mut Counter) -> Option<VisitInput> {
    let hero = &sites.hero;
    let What::Building(id) = &thing.what else {
        return None;
    };
    let (title, about) = sites.tooltip(*id, None);
    let faces: Vec<_> = sites
        .deals(thing)
        .iter()
        .map(|deal| face(deal, hero))
        .collect();
    let dialog = Dialog {
        icon: id.as_str(),
        title: &title,
        subtitle: &about.join(" "),
    };
    match screen.show(gui, &dialog, &faces, thing.entity, hero)? {
        AtCounter::Take(index) => Some(VisitInput::Take(index)),
        AtCounter::Sell => None,
        AtCounter::Leave => Some(VisitInput::Leave),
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
