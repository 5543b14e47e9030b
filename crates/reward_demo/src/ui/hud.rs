//! The sidebar: the hero's health, level, money, stats and belongings, and the log.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align, Key, Layout, Ui, UiBuilder, text::LayoutJob, vec2},
};
use reward_inspector::Inspector;
use reward_plugin::{prelude::*, translation::Entry};

use super::{
    Gui, Layer, belongings,
    flight::{HudSlot, HudSlots},
    lettering, theme, widgets,
};
use crate::{
    abyss::Abyss,
    deck::DeckInput,
    focus::{Attention, Focus},
    hero::{self, Hero},
    language::{Say, Text, t},
    menu::Menu,
    mode::Mode,
    run::{Playthrough, Tone},
};

/// Those of these that the tables have are shown.
const STATS: [&str; 15] = [
    "attack",
    "magic_attack",
    "armor",
    "ap",
    "max_mana",
    "crit_chance",
    "ward",
    "spikes",
    "venom",
    "ambush",
    "recovery",
    "break",
    "protection",
    "lifesteal",
    "movespeed",
];
/// The table whose pity slots are shown.
const PITY: &str = "pity";
/// Three to a row.
const CELL: f32 = 82.0;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(Layer::Hud));
}

fn draw(
    gui: Res<Gui>,
    run: Res<Playthrough>,
    mode: Res<Mode>,
    hero: Hero,
    attention: Attention,
    mut slots: ResMut<HudSlots>,
    mut abyss: Option<ResMut<Abyss>>,
    mut commands: Commands,
) {
    let side = gui.sidebar();
    let panel = gui.panel("sidebar", side);
    panel.painter().rect_filled(side, 0, theme::PANEL);
    panel
        .painter()
        .vline(side.right() - 1.0, side.y_range(), (2.0, theme::EDGE));
    let inner = side.shrink(14.0);
    let hint = panel.painter().text(
        inner.left_bottom() - vec2(0.0, 42.0),
        egui::Align2::LEFT_BOTTOM,
        panel.say(t!("hud-inspector")),
        egui::FontId::proportional(13.0),
        theme::BLUE,
    );
    let hint = panel.interact(
        hint.expand(6.0),
        panel.id().with("inspector"),
        egui::Sense::CLICK,
    );
    if hint
        .on_hover_cursor(egui::CursorIcon::PointingHand)
        .clicked()
    {
        commands.run_system_cached(|mut inspector: If<ResMut<Inspector>>| {
            let is_open = inspector.is_open();
            inspector.set_open(!is_open);
        });
    }
    let mut ui = gui.ui(
        "hud",
        UiBuilder::new().max_rect(inner.with_max_y(inner.bottom() - 64.0)),
    );

    ui.horizontal(|ui| {
        widgets::icon(ui, &run.class, 4.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            lettering::heading(
                ui,
                match hero.tables.levels() {
                    Some(_) => t!("level", level = hero.experience().level()),
                    None => (mode.info().floor)(run.floor),
                },
                4.0,
                theme::GOLD,
            );
            widgets::label(ui, &run.title);
            widgets::aside(ui, t!("hud-seed", seed = run.seed));
        });
    });
    bars(&mut ui, &hero, &mut slots);
    figures(&mut ui, &hero, &mut slots);
    slots
        .0
        .insert(HudSlot::Belongings, ui.cursor().min + vec2(100.0, 20.0));
    belongings::show(&mut ui, &hero, &run);
    pity(&mut ui, &hero);
    ui.separator();
    log(&mut ui, &run);

    let foot = UiBuilder::new().max_rect(inner.with_min_y(inner.bottom() - 34.0));
    let mut ui = gui.ui(
        "hud buttons",
        foot.layout(Layout::left_to_right(Align::Center)),
    );
    slots
        .0
        .insert(HudSlot::Pack, inner.left_bottom() + vec2(40.0, -17.0));
    let playing = run.outcome.is_none();
    let deck = t!("hud-deck", cards = run.deck.cards.len());
    if let Some(abyss) = &mut abyss {
        let text = hero.bag().map_or(t!("gear"), |bag| {
            t!("hud-gear", used = bag.used, slots = bag.slots)
        });
        let is_free = attention.focus() == Focus::Mode;
        if !abyss.in_camp() && widgets::button(&mut ui, &text, Key::G, is_free) {
            abyss.toggle_pack();
        }
    } else if widgets::button(&mut ui, &deck, Key::C, playing && run.deck.work().is_none()) {
        commands.trigger(if run.deck.open {
            DeckInput::Close
        } else {
            DeckInput::Open
        });
    }
    // This layer is drawn after the dialogs, so Escape first closes whatever is open.
    if widgets::button(&mut ui, t!("hud-menu"), Key::Escape, true) {
        commands.insert_resource(Menu::Paused);
    }
}

/// How near each pity counter of the table `pity` is to its sure hit.
fn pity(ui: &mut Ui, hero: &Hero) {
    let Some(Ok(odds)) = hero
        .view()
        .filter(|_| hero.tables.loot().contains(PITY))
        .map(|view| view.odds(PITY))
    else {
        return;
    };
    for pity in odds.pity {
        let name = hero::label(Subject::custom(pity.id), &hero.tables);
        let text = t!(
            "hud-pity",
            name,
            percent = Text::plain(format!("{:.0}", pity.next_chance * 100.0)),
            misses = pity.misses
        );
        widgets::bar(
            ui,
            pity.next_chance as f32,
            theme::GOLD.gamma_multiply(0.5),
            &text,
        );
    }
}

fn bars(ui: &mut Ui, hero: &Hero, slots: &mut HudSlots) {
    let middle = |ui: &Ui| ui.cursor().min + vec2(ui.available_width() / 2.0, 11.0);
    slots.0.insert(HudSlot::Health, middle(ui));
    let health = hero.health();
    let max = hero.max_health();
    widgets::bar(
        ui,
        health as f32 / max.max(1) as f32,
        theme::BLOOD,
        t!("health", health, max),
    );
    slots.0.insert(HudSlot::Experience, middle(ui));
    let experience = hero.experience();
    let points = experience.progress();
    match experience.next_cost() {
        _ if hero.tables.levels().is_none() => {}
        _ if experience.is_level_up_pending() => {
            widgets::bar(
                ui,
                1.0,
                theme::GOLD.gamma_multiply(0.6),
                t!("hud-level-pending"),
            );
        }
        Some(cost) => widgets::bar(
            ui,
            points as f32 / cost as f32,
            theme::VIOLET,
            t!("hud-experience", points, cost),
        ),
        None => widgets::bar(ui, 1.0, theme::VIOLET, t!("hud-highest-level")),
    }
}

fn figures(ui: &mut Ui, hero: &Hero, slots: &mut HudSlots) {
    let mut figure = |ui: &mut Ui, entry: Entry, icon: &str, text: String, color| {
        let response = widgets::figure(ui, icon, Text::plain(text), color, CELL);
        slots.0.insert(
            HudSlot::Figure(entry.id()),
            response.rect.left_center() + vec2(14.0, 0.0),
        );
        response.on_hover_ui(|ui| explain(ui, entry, &hero.tables));
    };
    let catalog = hero.catalog();
    ui.horizontal_wrapped(|ui| {
        for id in catalog.currencies.ids() {
            let icon = hero::icon(&Reward::currency(id, 1));
            figure(
                ui,
                Entry::Currency(id),
                icon,
                brief(hero.wallet().get(id).into()),
                theme::GOLD,
            );
        }
    });
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        for id in STATS
            .into_iter()
            .filter(|id| catalog.stats.get(*id).is_some())
        {
            let unit = hero::unit(id.into(), catalog);
            let text = format!("{}{unit}", brief(hero.stats().get(id).into()));
            figure(ui, Entry::Stat(id.into()), id, text, theme::TEXT);
        }
    });
}

/// A figure short enough for its cell.
fn brief(figure: i128) -> String {
    match figure.abs() {
        ..100_000 => figure.to_string(),
        100_000..10_000_000 => format!("{}k", figure / 1_000),
        _ => format!("{}M", figure / 1_000_000),
    }
}

fn explain(ui: &mut Ui, entry: Entry, tables: &Tables) {
    widgets::tip(
        ui,
        &Text::name(entry, tables),
        &[Text::about(entry, tables)],
    );
}

/// The newest lines first, as many as fit.
fn log(ui: &mut Ui, run: &Playthrough) {
    let room = ui.available_rect_before_wrap();
    let mut top = room.top();
    for (age, (tone, text)) in run.log.iter().enumerate() {
        let color = match tone {
            Tone::Plain => theme::TEXT,
            Tone::Good => theme::GREEN,
            Tone::Loot => theme::GOLD,
            Tone::Bad => theme::RED,
        };
        let color = color.gamma_multiply((1.0 - age as f32 * 0.04).max(0.45));
        let job = LayoutJob::simple(
            ui.say(text),
            egui::FontId::proportional(14.0),
            color,
            room.width(),
        );
        let galley = widgets::wrap(ui.painter(), job);
        let bottom = top + galley.size().y;
        if bottom > room.bottom() {
            break;
        }
        ui.painter()
            .galley(egui::pos2(room.left(), top), galley, color);
        top = bottom + 3.0;
    }
}
