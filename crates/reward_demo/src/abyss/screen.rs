//! The abyss's own screens.

mod actors;
mod banner;
mod camp;
mod contracts;
mod controls;
mod effects;
mod forge;
mod gear;
mod ground;
mod hotbar;
mod inspect;
mod piece;
mod quests;
mod recipes;
mod summary;
mod title;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Color32};

use super::Abyss;
use crate::{art::Rgb, focus::mode_in_front, ui::Layer};

pub fn plugin(app: &mut App) {
    let in_camp = |abyss: Option<Res<Abyss>>| abyss.is_some_and(|abyss| abyss.battle.is_none());
    let steering = |abyss: Option<Res<Abyss>>| abyss.is_some_and(|abyss| !abyss.pack_open);
    let field = (
        effects::gather,
        ground::draw,
        actors::draw,
        effects::draw,
        banner::draw,
        hotbar::draw,
        (inspect::point, controls::steer)
            .run_if(mode_in_front)
            .run_if(steering),
    );
    app.add_plugins((title::plugin, recipes::plugin))
        .init_resource::<effects::Effects>()
        .init_resource::<controls::Intent>()
        .init_resource::<gear::Selection>()
        .add_observer(gear::remember_reforge)
        .add_systems(
            Update,
            ground::show_terrain.run_if(resource_exists::<Abyss>),
        )
        .add_systems(
            EguiPrimaryContextPass,
            (
                field.chain().in_set(Layer::Board).run_if(super::in_battle),
                camp::draw.in_set(Layer::Board).run_if(in_camp),
                (gear::draw_pack.run_if(mode_in_front), summary::draw)
                    .in_set(Layer::Dialog)
                    .run_if(resource_exists::<Abyss>),
            ),
        );
}

fn color(rgb: Rgb) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}
