//! The camp between descents: the class and the starting floor, and a page each for gear, recipes, contracts and quests.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Align2, Color32, Key, Layout, RichText, Ui, UiBuilder, vec2};

use super::{contracts, effects::particles, gear, quests, recipes::Workshop};
use crate::{
    abyss::{
        Abyss,
        codex::{CODEX, Particles, Skill},
        descent::{self, ChooseClass, Onward},
    },
    art::terrain::{Look, Masonry},
    hero::{self, Hero},
    language::{Say, Text, t},
    ui::{
        Gui,
        choice::{self, Choice, Picking},
        floating::Anchors,
        lettering, theme, widgets,
    },
};

const LOOK: Look = Look {
    ground: 0x4a3c34,
    wall: 0x5c5064,
    accent: 0x7aa844,
    masonry: Masonry::Cave,
};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Page {
    #[default]
    Class,
    Gear,
    Recipes,
    Contracts,
    Quests,
}

pub fn draw(
    gui: Res<Gui>,
    mut abyss: ResMut<Abyss>,
    hero: Hero,
    time: Res<Time>,
    workshop: Workshop,
    mut selection: ResMut<gear::Selection>,
    mut anchors: ResMut<Anchors>,
    mut page: Local<Page>,
    mut commands: Commands,
) {
    let stage = gui.stage();
    let painter = gui.painter().with_clip_rect(gui.stage());
    widgets::backdrop(&painter, stage, LOOK, Color32::from_gray(150));
    let fire = stage.right_top() + vec2(-150.0, 84.0);
    widgets::sprite(&painter, "campfire", fire, 5.0, Color32::WHITE);
    widgets::sprite(
        &painter,
        CODEX.class(abyss.class).sprite.as_str(),
        fire - vec2(84.0, 0.0),
        5.0,
        Color32::WHITE,
    );
    widgets::sprite(
        &painter,
        "blacksmith",
        fire + vec2(84.0, 0.0),
        5.0,
        Color32::WHITE,
    );
    particles(
        &painter,
        stage,
        Particles::Flames,
        theme::ORANGE,
        time.elapsed_secs_wrapped(),
    );
    // The camp is all headings and panels, and the log says the same.
    anchors.room = None;
    anchors.hero = fire - vec2(84.0, 0.0);
    lettering::paint(
        &painter,
        stage.min + vec2(22.0, 24.0),
        Align2::LEFT_TOP,
        &painter.say(t!("abyss-camp")),
        7.0,
        theme::GOLD,
    );

    let frame = stage.shrink(20.0).with_min_y(stage.top() + 124.0);
    widgets::plate(&painter, frame, theme::PANEL, theme::EDGE);
    let tabs = frame
        .with_min_y(frame.top() - 38.0)
        .with_max_y(frame.top() - 4.0);
    let mut ui = gui.ui(
        "camp tabs",
        UiBuilder::new()
            .max_rect(tabs)
            .layout(Layout::left_to_right(Align::Center)),
    );
    for (tab, name, key) in [
        (Page::Class, t!("class"), Key::H),
        (Page::Gear, t!("tab-forge"), Key::G),
        (Page::Recipes, t!("tab-recipes"), Key::P),
        (Page::Contracts, t!("tab-contracts"), Key::C),
        (Page::Quests, t!("tab-quests"), Key::Q),
    ] {
        let button = egui::Button::new((
            ui.say(name),
            RichText::new(key.name()).small().color(theme::GOLD),
        ))
        .gap(10.0);
        if ui.add(button.selected(*page == tab)).clicked() || widgets::pressed(ui.ctx(), key) {
            *page = tab;
        }
    }

    let inner = frame.shrink(18.0);
    let mut ui = gui.ui(
        "camp",
        UiBuilder::new().max_rect(inner.with_max_y(inner.bottom() - 56.0)),
    );
    match *page {
        Page::Class => classes(&mut ui, &abyss, &mut commands),
        Page::Gear => gear::page(&mut ui, &hero, &mut selection, true, &mut commands),
        Page::Recipes => workshop.page(&mut ui, &hero, &mut commands),
        Page::Contracts => contracts::page(&mut ui, &hero, &mut commands),
        Page::Quests => quests::page(&mut ui, &hero),
    }

    painter.hline(inner.x_range(), inner.bottom() - 48.0, (1.0, theme::EDGE));
    let foot = UiBuilder::new().max_rect(inner.with_min_y(inner.bottom() - 36.0));
    let toll = descent::toll(&hero, abyss.first_floor);
    let text = toll.as_ref().map_or(t!("descend"), |(toll, _)| {
        t!("descend-for", toll = hero::name(toll, &hero.tables))
    });
    let mut ui = gui.ui("descend", foot.layout(Layout::right_to_left(Align::Center)));
    if widgets::button(
        &mut ui,
        &text,
        Key::Enter,
        toll.is_none_or(|(_, affordable)| affordable),
    ) {
        commands.trigger(Onward::Deeper);
    }
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        floors(ui, &mut abyss, &hero);
    });
}

fn floors(ui: &mut Ui, abyss: &mut Abyss, hero: &Hero) {
    widgets::label(ui, t!("descend-floor"));
    let open = descent::starting_floors(hero);
    let place = open
        .iter()
        .position(|&floor| floor == abyss.first_floor)
        .unwrap_or(0);
    for (key, next) in [
        (Key::ArrowLeft, place.wrapping_sub(1)),
        (Key::ArrowRight, place + 1),
    ] {
        if let Some(&floor) = open.get(next).filter(|_| widgets::pressed(ui.ctx(), key)) {
            abyss.first_floor = floor;
        }
    }
    ui.spacing_mut().button_padding.x = 6.0;
    ui.spacing_mut().item_spacing.x = 5.0;
    for &floor in &open {
        ui.selectable_value(&mut abyss.first_floor, floor, floor.to_string());
    }
    let level = hero.experience().level();
    let last = hero
        .tables
        .levels()
        .map_or(0, |levels| levels.last().min(1000));
    if let Some(depth) = hero.tables.depth()
        && let Some(deepest) = depth.deepest_open(level)
        && let Some(next) = (level..=last).find(|&level| depth.deepest_open(level) != Some(deepest))
    {
        let hint = RichText::new(format!(
            "  {}",
            ui.say(t!("descend-opens", floor = deepest + 1, level = next))
        ));
        ui.add(egui::Label::new(hint.weak()).truncate());
    }
}

fn classes(ui: &mut Ui, abyss: &Abyss, commands: &mut Commands) {
    let face = |class: &crate::abyss::codex::Class| Choice {
        lines: vec![class.about(), crate::ui::title::builds(&class.builds)],
        note: Text::lines(class.skills.iter().map(Skill::name)),
        footer: match class.toughness {
            0 => t!("class-reach", reach = class.reach as u32),
            toughness => t!("class-reach-tough", reach = class.reach as u32, toughness),
        },
        accent: super::color(class.color),
        selected: class.id == abyss.class,
        ..Choice::new(class.sprite.as_str(), class.name())
    };
    let faces: Vec<_> = CODEX.classes.iter().map(face).collect();
    if let Some(index) = choice::row(ui, &faces, vec2(296.0, 290.0), Picking::ByClickOrKey) {
        commands.trigger(ChooseClass(CODEX.classes[index].id));
    }
    ui.add_space(14.0);
    widgets::heading(ui, t!("guide"));
    for (icon, text) in [
        ("crystal", t!("guide-crystals")),
        ("break", t!("guide-shields")),
        ("reward_node", t!("guide-waves")),
        ("boots", t!("guide-retreat")),
    ] {
        ui.horizontal(|ui| {
            widgets::icon(ui, icon, 2.0);
            ui.add(egui::Label::new(RichText::new(ui.say(text)).size(16.0)).wrap());
        });
    }
}
