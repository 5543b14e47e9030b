//! The gauntlet's page of the title screen: weapon, heat and keepsake, and the camp's talents.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Key, Ui, vec2};
use reward_plugin::{
    prelude::*,
    run::Account,
    translation::Entry,
    view::{LooterView, Peek},
};

use super::{PLAN, camp, rooms, signs};
use crate::{
    hero,
    language::{Text, t},
    mode::Mode,
    options::Options,
    run::Camper,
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
    mut shows_orders: Local<bool>,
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
        widgets::heading(
            ui,
            if *shows_orders {
                t!("camp-orders")
            } else {
                t!("camp-talents")
            },
        );
        let other = if *shows_orders {
            t!("camp-talents")
        } else {
            t!("camp-work-orders")
        };
        *shows_orders ^= widgets::button(ui, other, Key::O, true);
        for (id, _) in tables
            .catalog()
            .currencies
            .iter()
            .filter(|(_, info)| info.kept)
        {
            let held = hero::name(&Reward::currency(id, account.currencies().get(id)), tables);
            widgets::figure(ui, id.as_str(), held, theme::BLUE, 128.0);
        }
    });
    let camper = camper.map(|it| *it);
    let view = camper.and_then(|camper| rewards.of(camper));
    let entity = |id| {
        services
            .iter()
            .find_map(|(entity, service)| (service.id == id).then_some(entity))
    };
    let talents: Vec<_> = camp::talents(tables)
        .filter(|id| camp::is_work_order(*id, tables) == *shows_orders)
        .collect();
    let faces: Vec<_> = talents
        .iter()
        .map(|&id| talent(id, view.as_ref().zip(entity(id)), &account, tables))
        .collect();
    let bought = choice::row(&mut ui, &faces, vec2(182.0, 160.0), Picking::ByClick);
    if let Some((service, camper)) = bought.and_then(|at| entity(talents[at]).zip(camper)) {
        commands.trigger(UseService::new(service, camper));
    }
}

fn weapons(ui: &mut Ui, options: &mut Options, peek: Peek) {
    widgets::heading(ui, t!("camp-weapon"));
    let (chosen, _) = PLAN.weapon(options.weapon.as_deref());
    let face = |(weapon, number): (&super::plan::Weapon, i64)| {
        let vars = rooms::bounty_vars(number, options.heat);
        let left = peek
            .open_bounties(&peek.context(None).with_vars(&vars))
            .len();
        Choice {
            note: Text::lines([weapon.about(), title::builds(&weapon.builds)]),
            footer: t!("camp-bounties", left),
            footer_color: Some(if left > 0 { theme::BLUE } else { theme::FAINT }),
            selected: weapon.id == chosen.id,
            ..Choice::new(&weapon.hero, weapon.name())
        }
    };
    let faces: Vec<_> = PLAN.weapons.iter().zip(1..).map(face).collect();
    if let Some(index) = choice::row(ui, &faces, vec2(150.0, 160.0), Picking::ByClickOrKey) {
        options.weapon = Some(PLAN.weapons[index].id.clone());
    }
}

fn heat(ui: &mut Ui, options: &mut Options) {
    widgets::heading(ui, t!("camp-heat"));
    ui.horizontal(|ui| {
        let most = PLAN.heat.most;
        if widgets::button(ui, t!("camp-less"), Key::ArrowLeft, options.heat > 0) {
            options.heat -= 1;
        }
        ui.spacing_mut().slider_width = 150.0;
        ui.add(bevy_egui::egui::Slider::new(&mut options.heat, 0..=most));
        if widgets::button(ui, t!("camp-more"), Key::ArrowRight, options.heat < most) {
            options.heat += 1;
        }
    });
    widgets::aside(
        ui,
        match PLAN.heat.strength * i32::from(options.heat) {
            0 => t!("camp-no-heat"),
            stronger if options.heat > PLAN.heat.last_bounty => {
                t!("camp-high-heat", stronger, heat = PLAN.heat.last_bounty)
            }
            stronger => t!("camp-some-heat", stronger),
        },
    );
}

fn keepsakes(ui: &mut Ui, options: &mut Options, tables: &Tables) {
    ui.add_space(4.0);
    widgets::heading(ui, t!("camp-keepsake"));
    if widgets::pressed(ui.ctx(), Key::K) {
        let gods = PLAN.keepsakes.iter().map(ToString::to_string);
        let mut later =
            gods.skip_while(|god| options.keepsake.as_ref().is_some_and(|worn| worn != god));
        options.keepsake = later.nth(usize::from(options.keepsake.is_some()));
    }
    let worn = options.keepsake.as_deref().map(Id::new);
    ui.horizontal(|ui| {
        for god in [None]
            .into_iter()
            .chain(PLAN.keepsakes.iter().copied().map(Some))
        {
            let text = if god.is_none() {
                t!("camp-no-keepsake")
            } else {
                Text::default()
            };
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
            Some((name, about)) => t!("camp-keepsake-worn", name, about),
            None => t!("camp-keepsake-hint"),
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
    let title = match (hero::label(&item, tables), account.items().get(id)) {
        (name, 0) => name,
        (name, rank) => t!("camp-talent-rank", name, rank),
    };
    Choice {
        lines: vec![Text::about(Entry::Item(id), tables)],
        footer: match (price, &quote) {
            (Some(price), _) => hero::name(&Reward::currency(price.currency, price.price), tables),
            (None, Some(_)) => t!("camp-highest-rank"),
            (None, None) => t!("camp-shut"),
        },
        enabled: price.is_some_and(|price| account.currencies().get(price.currency) >= price.price),
        accent: theme::BLUE,
        ..Choice::new(id.as_str(), title)
    }
}
