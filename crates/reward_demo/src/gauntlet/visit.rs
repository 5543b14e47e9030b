//! The screens of a trial, a trove, the keepsakes and the ferryman's shop.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use reward_plugin::{prelude::*, translation::Entry};

use super::{Gauntlet, PLAN, Phase, here::Here, input::RoomInput, signs};
use crate::{
    focus::mode_in_front,
    language::{Text, t},
    selling::ShopScreen,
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
            footer: t!("trial-take"),
            accent: theme::PURPLE,
            ..Choice::new(god.as_str(), name)
        }
    };
    let faces: Vec<_> = here.gods().iter().map(face).collect();
    let subtitle = t!("trial-subtitle");
    let dialog = Dialog {
        icon: "trial",
        title: t!("trial-title"),
        subtitle,
    };
    if let (Some(slot), _) = dialog.cards(&gui, &faces, 230.0, Picking::ByClickOrKey) {
        commands.trigger(RoomInput::Favour(slot));
    }
}

fn trove(gui: Res<Gui>, mut commands: Commands) {
    let rounds = PLAN.wagers.trove.rounds;
    let face = Choice {
        lines: vec![t!("trove-terms", rounds)],
        footer: t!("trove-fight"),
        accent: theme::GOLD,
        ..Choice::new("chest", t!("trove-open"))
    };
    let dialog = Dialog {
        icon: "chest",
        title: t!("trove-title"),
        subtitle: t!("trove-subtitle"),
    };
    let (opened, mut buttons) = dialog.cards(&gui, &[face], 230.0, Picking::ByClickOrKey);
    let leaves = dialog::dismiss(&mut buttons, t!("trove-leave"));
    if opened.is_some() {
        commands.trigger(RoomInput::OpenTrove);
    } else if leaves {
        commands.trigger(RoomInput::LeaveTrove);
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
                t!("keepsake-worn")
            } else if is_used {
                t!("keepsake-used")
            } else {
                t!("keepsake-wear")
            },
            accent: theme::PURPLE,
            selected: is_worn,
            enabled: !is_used,
            ..Choice::new(signs::emblem(god), name)
        }
    };
    let faces: Vec<_> = PLAN.keepsakes.iter().map(face).collect();
    let dialog = Dialog {
        icon: "fountain",
        title: t!("keepsake-title"),
        subtitle: t!("keepsake-subtitle"),
    };
    let (worn, mut buttons) = dialog.cards(&gui, &faces, 230.0, Picking::ByClickOrKey);
    if dialog::dismiss(&mut buttons, t!("keepsake-leave")) || worn.is_some() {
        commands.trigger(RoomInput::SwapKeepsake(
            worn.map(|slot| PLAN.keepsakes[slot]),
        ));
    }
}

fn shop(
    gui: Res<Gui>,
    gauntlet: Res<Gauntlet>,
    here: Here,
    mut counter: ShopScreen,
    mut commands: Commands,
) {
    let hero = &here.hero;
    let Some(id) = gauntlet.building else {
        return;
    };
    let faces: Vec<_> = here.deals().iter().map(|deal| deal.face(hero)).collect();

    let dialog = Dialog {
        icon: id.as_str(),
        title: Text::name(Entry::Building(id), &hero.tables),
        subtitle: Text::about(Entry::Building(id), &hero.tables),
    };
    match counter.show(&gui, &dialog, &faces, here.shop(), hero) {
        Some(AtCounter::Take(slot)) => commands.trigger(RoomInput::Buy(slot)),
        Some(AtCounter::Leave) => commands.trigger(RoomInput::LeaveShop),
        Some(AtCounter::Sell) | None => {}
    }
}
