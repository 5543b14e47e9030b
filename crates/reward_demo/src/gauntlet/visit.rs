//! The screens of a trial and of the ferryman's shop.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use reward_plugin::prelude::*;

use super::{Gauntlet, Phase, here::Here, rooms::RoomInput, signs};
use crate::{
    focus::mode_in_front,
    hero,
    selling::Counter,
    ui::{
        Gui, Layer,
        choice::{Choice, Picking},
        dialog::{AtCounter, Dialog},
        theme,
    },
};

pub fn plugin(app: &mut App) {
    let during =
        |phase| move |gauntlet: Option<Res<Gauntlet>>| gauntlet.is_some_and(|it| it.phase == phase);
    app.add_systems(
        EguiPrimaryContextPass,
        (
            trial.run_if(during(Phase::Trial)),
            shop.run_if(during(Phase::Shopping)),
        )
            .in_set(Layer::Dialog)
            .run_if(mode_in_front),
    );
}

fn trial(gui: Res<Gui>, here: Here, mut commands: Commands) {
    let face = |god: &Id| {
        let (name, about) = signs::god(*god, &here.hero.tables);
        Choice {
            lines: vec![about],
            footer: "Take this boon first".into(),
            accent: theme::PURPLE,
            ..Choice::new(god.as_str(), name)
        }
    };
    let faces: Vec<_> = here.gods().iter().map(face).collect();
    let subtitle = "The god you spurn will fight you. Win, and that boon is yours too.";
    let dialog = Dialog {
        icon: "trial",
        title: "Trial of the gods",
        subtitle,
    };
    if let (Some(slot), _) = dialog.cards(&gui, &faces, 230.0, Picking::ByClickOrKey) {
        commands.trigger(RoomInput::Favour(slot));
    }
}

fn shop(
    gui: Res<Gui>,
    gauntlet: Res<Gauntlet>,
    here: Here,
    mut counter: Counter,
    mut commands: Commands,
) {
    let hero = &here.hero;
    let Some(id) = gauntlet.building else {
        return;
    };
    let face = |(_, ware, price): (Entity, &Ware, u64)| {
        let mut face = hero.describe(&ware.reward);
        face.lines.extend(hero.change(&ware.reward));
        Choice {
            footer: hero::price(
                ware.currency,
                price,
                hero::PriceTag::of(ware),
                hero.catalog(),
            ),
            footer_color: Some(theme::GOLD),
            enabled: hero.wallet().get(ware.currency) >= price,
            ..face
        }
    };
    let faces: Vec<_> = here.wares().into_iter().map(face).collect();
    let label = hero
        .tables
        .buildings()
        .get(id)
        .map(|info| info.label.clone())
        .unwrap_or_default();
    let dialog = Dialog {
        icon: id.as_str(),
        title: &label.name,
        subtitle: &label.about,
    };
    match counter.show(&gui, &dialog, &faces, here.shop(), hero) {
        Some(AtCounter::Take(slot)) => commands.trigger(RoomInput::Buy(slot)),
        Some(AtCounter::Leave) => commands.trigger(RoomInput::LeaveShop),
        Some(AtCounter::Sell) | None => {}
    }
}
