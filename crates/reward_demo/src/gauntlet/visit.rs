//! The screens of a trial and of the ferryman's shop.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Key, RichText, vec2},
};
use reward_plugin::prelude::*;

use super::{Gauntlet, Phase, here::Here, rooms::RoomInput, signs};
use crate::{
    focus::mode_in_front,
    hero,
    ui::{
        Gui, Layer,
        choice::{self, Choice, Picking},
        theme,
        widgets::{self, Dialog},
    },
};

const CARD: egui::Vec2 = vec2(210.0, 230.0);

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
    let (mut body, _) = Dialog {
        icon: "trial",
        title: "Trial of the gods",
        subtitle,
        size: vec2(694.0, 400.0),
    }
    .show(&gui);
    if let Some(slot) = choice::row(&mut body, &faces, CARD, Picking::ByClickOrKey) {
        commands.trigger(RoomInput::Favour(slot));
    }
}

fn shop(gui: Res<Gui>, gauntlet: Res<Gauntlet>, here: Here, mut commands: Commands) {
    let (hero, Some(id)) = (&here.hero, gauntlet.building) else {
        return;
    };
    let face = |(_, ware, price): (Entity, &Ware, u64)| {
        let mut face = hero.describe(&ware.reward);
        face.lines.extend(hero.change(&ware.reward));
        let cost = hero::name(&Reward::currency(ware.currency, price), hero.catalog());
        Choice {
            footer: if ware.is_on_sale() {
                format!("Sale: {cost}, was {}", ware.full_price)
            } else {
                cost
            },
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
    let subtitle = &format!("{} You have {}.", label.about, hero.wallet().get("gold"));
    let (mut body, mut buttons) = Dialog {
        icon: id.as_str(),
        title: &label.name,
        subtitle,
        size: vec2(914.0, 400.0),
    }
    .show(&gui);
    if faces.is_empty() {
        body.centered_and_justified(|ui| ui.label(RichText::new("Sold out.").size(20.0).weak()));
    } else if let Some(slot) = choice::row(&mut body, &faces, CARD, Picking::ByClickOrKey) {
        commands.trigger(RoomInput::Buy(slot));
    }
    if widgets::button(&mut buttons, "Leave", Key::Space, true)
        || widgets::pressed(gui.ctx(), Key::Escape)
    {
        commands.trigger(RoomInput::LeaveShop);
    }
}
