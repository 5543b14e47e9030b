//! The gauntlet's page of the title screen: weapon, heat and keepsake, and the camp's talents.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Ui, vec2};
use reward_plugin::{
    prelude::*,
    run::Account,
    view::{LooterView, Peek},
};

use super::{
    PLAN,
    camp::{self, Camper},
    rooms, signs,
};
use crate::{
    hero,
    mode::Mode,
    options::Options,
    ui::{
        Gui,
        choice::{self, Choice, Picking},
        theme, title, widgets,
    },
};

pub fn plugin(app: &mut App) {
    title::add_page(app, Mode::Gauntlet, draw);
}

fn draw(
    gui: Res<Gui>,
    mut options: ResMut<Options>,
    rewards: Rewards,
    camper: Option<Single<Entity, With<Camper>>>,
    services: Query<(Entity, &Service)>,
    mut commands: Commands,
) {
    let Some(peek) = rewards.peek() else { return };
    let tables = peek.tables;
    let mut ui = title::page(&gui);
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(470.0);
            weapons(ui, &mut options, peek);
        });
        ui.add_space(20.0);
        ui.vertical(|ui| {
            heat(ui, &mut options);
            keepsakes(ui, &mut options, tables);
        });
    });

    let account = peek.profile.account(hero::ID).cloned().unwrap_or_default();
    ui.add_space(12.0);
    ui.horizontal(|ui| {
        ui.set_min_height(28.0);
        widgets::heading(ui, "Camp");
        ui.add_space(20.0);
        for (id, info) in tables
            .catalog()
            .currencies
            .iter()
            .filter(|(_, info)| info.kept)
        {
            let held = format!(
                "{} {}",
                account.currencies().get(id),
                info.label.name.to_lowercase()
            );
            widgets::figure(ui, id.as_str(), held, theme::BLUE, 150.0);
        }
    });
    let camper = camper.map(|it| *it);
    let view = camper.and_then(|camper| rewards.of(camper));
    let entity = |id| {
        services
            .iter()
            .find_map(|(entity, service)| (service.id == id).then_some(entity))
    };
    let talents: Vec<_> = camp::talents(tables).collect();
    let faces: Vec<_> = talents
        .iter()
        .map(|&id| talent(id, view.as_ref().zip(entity(id)), &account, tables))
        .collect();
    let bought = choice::row(&mut ui, &faces, vec2(182.0, 172.0), Picking::ByClick);
    if let Some((service, camper)) = bought.and_then(|at| entity(talents[at]).zip(camper)) {
        commands.trigger(UseService::new(service, camper));
    }
}

fn weapons(ui: &mut Ui, options: &mut Options, peek: Peek) {
    widgets::heading(ui, "Weapon");
    let (chosen, _) = PLAN.weapon(options.weapon.as_deref());
    let face = |(weapon, number): (&super::plan::Weapon, i64)| {
        let vars = rooms::terms(number, options.heat);
        let left = peek
            .open_bounties(&peek.context(None).with_vars(&vars))
            .len();
        Choice {
            note: weapon.about.clone(),
            footer: format!("Bounties left: {left}"),
            footer_color: Some(if left > 0 { theme::BLUE } else { theme::FAINT }),
            selected: weapon.id == chosen.id,
            ..Choice::new(&weapon.hero, &weapon.name)
        }
    };
    let faces: Vec<_> = PLAN.weapons.iter().zip(1..).map(face).collect();
    if let Some(index) = choice::row(ui, &faces, vec2(150.0, 160.0), Picking::ByClickOrKey) {
        options.weapon = Some(PLAN.weapons[index].id.clone());
    }
}

fn heat(ui: &mut Ui, options: &mut Options) {
    widgets::heading(ui, "Heat");
    ui.horizontal(|ui| {
        for heat in 0..=PLAN.heat.most {
            let is_chosen = heat == options.heat;
            if title::setting(ui, &heat.to_string(), vec2(66.0, 32.0), is_chosen).clicked() {
                options.heat = heat;
            }
        }
    });
    widgets::aside(
        ui,
        match PLAN.heat.strength * i32::from(options.heat) {
            0 => "More heat: stronger monsters, richer doors, new bounties.".to_owned(),
            stronger => format!("Monsters are {stronger}% stronger, and blue doors pay more."),
        },
    );
}

fn keepsakes(ui: &mut Ui, options: &mut Options, tables: &Tables) {
    ui.add_space(4.0);
    widgets::heading(ui, "Keepsake");
    let worn = options.keepsake.as_deref().map(Id::new);
    ui.horizontal(|ui| {
        for god in [None]
            .into_iter()
            .chain(PLAN.keepsakes.iter().copied().map(Some))
        {
            let text = if god.is_none() { "None" } else { "" };
            let response = title::setting(ui, text, vec2(66.0, 48.0), god == worn);
            if response.clicked() {
                options.keepsake = god.map(|god| god.to_string());
            }
            if let Some(god) = god {
                widgets::sprite(
                    ui.painter(),
                    &signs::emblem(god),
                    response.rect.center(),
                    3.0,
                    Color32::WHITE,
                );
                let (name, about) = signs::god(god, tables);
                response.on_hover_ui(|ui| widgets::tip(ui, &name, &[about]));
            }
        }
    });
    widgets::aside(
        ui,
        match worn.map(|god| signs::god(god, tables)) {
            Some((name, about)) => format!("Your first boon is from {name}. {about}"),
            None => "A keepsake decides the god of your first boon.".to_owned(),
        },
    );
}

/// A talent is the kept item with its service's id. Without a `shop`, it can only be looked at.
fn talent(
    id: Id,
    shop: Option<(&LooterView, Entity)>,
    account: &Account,
    tables: &Tables,
) -> Choice {
    let item = Reward::item(id, 1);
    let quote = shop.map(|(view, service)| view.quote(service, None));
    let price = quote.as_ref().and_then(|quote| quote.as_ref().ok());
    let title = match (
        hero::label(&item, tables.catalog()),
        account.items().get(id),
    ) {
        (name, 0) => name,
        (name, rank) => format!("{name} {rank}"),
    };
    Choice {
        lines: tables
            .catalog()
            .label(item.subject())
            .map(|it| it.about.clone())
            .into_iter()
            .collect(),
        footer: match (price, &quote) {
            (Some(price), _) => hero::name(
                &Reward::currency(price.currency, price.price),
                tables.catalog(),
            ),
            (None, Some(_)) => "Highest rank".into(),
            (None, None) => "After this run".into(),
        },
        enabled: price.is_some_and(|price| account.currencies().get(price.currency) >= price.price),
        accent: theme::BLUE,
        ..Choice::new(id.as_str(), title)
    }
}
