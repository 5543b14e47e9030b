//! The screens of a trial, a trove, the keepsakes and the ferryman's shop.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use reward_plugin::prelude::*;

use super::{Gauntlet, PLAN, Phase, here::Here, rooms::RoomInput, signs};
use crate::{
    focus::mode_in_front,
    selling::Counter,
    ui::{
        Gui, Layer,
        choice::{Choice, Picking},
        dialog::{self, AtCounter, Dialog},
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
            trove.run_if(during(Phase::Trove)),
            keepsakes.run_if(during(Phase::Keepsakes)),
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

fn trove(gui: Res<Gui>, mut commands: Commands) {
    let rounds = PLAN.wagers.trove.rounds;
    let face = Choice {
        lines: vec![format!(
            "Beat its keeper within {rounds} rounds, and its gold is yours."
        )],
        footer: "Fight for it".into(),
        accent: theme::GOLD,
        ..Choice::new("chest", "Open the trove")
    };
    let dialog = Dialog {
        icon: "chest",
        title: "A trove",
        subtitle: "It comes on top of the room's reward.",
    };
    let (opened, mut buttons) = dialog.cards(&gui, &[face], 230.0, Picking::ByClickOrKey);
    if dialog::dismiss(&mut buttons, "Leave it") || opened.is_some() {
        commands.trigger(RoomInput::OpenTrove(opened.is_some()));
    }
}

fn keepsakes(gui: Res<Gui>, gauntlet: Res<Gauntlet>, here: Here, mut commands: Commands) {
    let face = |&god: &Id| {
        let (name, about) = signs::god(god, &here.hero.tables);
        let is_used = gauntlet.keepsakes.contains(&god);
        let is_worn = gauntlet.keepsakes.last() == Some(&god);
        Choice {
            lines: vec![about],
            footer: if is_worn {
                "Worn"
            } else if is_used {
                "Worn before"
            } else {
                "Wear"
            }
            .into(),
            accent: theme::PURPLE,
            selected: is_worn,
            enabled: !is_used,
            ..Choice::new(signs::emblem(god), name)
        }
    };
    let faces: Vec<_> = PLAN.keepsakes.iter().map(face).collect();
    let dialog = Dialog {
        icon: "fountain",
        title: "Keepsakes",
        subtitle: "Your next boon is from the god whose keepsake you put on.",
    };
    let (worn, mut buttons) = dialog.cards(&gui, &faces, 230.0, Picking::ByClickOrKey);
    if dialog::dismiss(&mut buttons, "Go on as you are") || worn.is_some() {
        commands.trigger(RoomInput::SwapKeepsake(
            worn.map(|slot| PLAN.keepsakes[slot]),
        ));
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
    let faces: Vec<_> = here.deals().iter().map(|deal| deal.face(hero)).collect();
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
