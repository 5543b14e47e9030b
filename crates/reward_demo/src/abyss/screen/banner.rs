//! The strip above the field: the floor, its objective or its boss, and the way on.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align, Align2, Color32, FontId, Key, Layout, Rect, RichText, UiBuilder, vec2,
};
use reward_plugin::translation::Entry;

use super::{actors::shield_bar, color};
use crate::{
    abyss::{Abyss, battle::Battle, codex::CODEX, descent::Onward, spoils},
    focus::{Attention, Focus},
    hero::Hero,
    language::{Say, Text, t},
    ui::{Gui, lettering, theme, widgets},
};

pub fn draw(
    gui: Res<Gui>,
    abyss: Res<Abyss>,
    hero: Hero,
    attention: Attention,
    mut commands: Commands,
) {
    let Some(battle) = &abyss.battle else { return };
    let strip = gui.stage().with_max_y(gui.stage().top() + 88.0);
    let panel = gui.panel("banner", strip);
    let inner = strip.shrink2(vec2(14.0, 12.0));
    let painter = panel.painter();
    let place = battle.theme();
    let floor = painter.say(t!("floor", number = battle.threat.floor));
    lettering::paint(
        painter,
        inner.min,
        Align2::LEFT_TOP,
        &floor,
        4.0,
        theme::GOLD,
    );
    let name_at = inner.min + vec2(lettering::size(&floor, 4.0).x + 16.0, 5.0);
    lettering::paint(
        painter,
        name_at,
        Align2::LEFT_TOP,
        &painter.say(place.name()),
        3.0,
        color(place.look.accent),
    );
    painter.text(
        inner.right_top(),
        Align2::RIGHT_TOP,
        painter.say(waves(battle, &hero)),
        FontId::proportional(14.0),
        theme::FAINT,
    );

    let line = inner
        .with_min_y(inner.top() + 32.0)
        .with_max_y(inner.top() + 68.0);
    if let Some(boss) = battle.foes.iter().find(|foe| foe.fights_as_boss()) {
        let health = Rect::from_min_size(line.min, vec2(line.width(), 22.0));
        let text = t!(
            "banner-boss",
            name = CODEX.monster_name(boss.name),
            health = boss.health,
            max = boss.max_health
        );
        widgets::paint_bar(
            painter,
            health,
            boss.health as f32 / boss.max_health as f32,
            theme::BLOOD,
            &text,
        );
        let (share, color) = shield_bar(boss);
        widgets::paint_bar(
            painter,
            line.with_min_y(health.bottom() + 2.0),
            share,
            color,
            Text::default(),
        );
        return;
    }
    let mut ui = gui.ui(
        "objective",
        UiBuilder::new()
            .max_rect(line)
            .layout(Layout::left_to_right(Align::Center)),
    );
    battle
        .crystals
        .iter()
        .for_each(|_| _ = widgets::icon(&mut ui, "crystal", 2.0));
    let next = battle.threat.floor + 1;
    let closed = hero
        .tables
        .depth()
        .and_then(|depth| depth.deepest_open(hero.experience().level()))
        .is_some_and(|open| next > open);
    let (text, tint) = objective(battle, closed, spoils::room_for_gear(&hero) == 0);
    ui.label(RichText::new(ui.say(text)).size(17.0).color(tint));
    if battle.is_won() {
        let free = attention.focus() == Focus::Mode && !abyss.pack_open;
        let mut ui = gui.ui(
            "onward",
            UiBuilder::new()
                .max_rect(line)
                .layout(Layout::right_to_left(Align::Center)),
        );
        if widgets::button(
            &mut ui,
            t!("banner-deeper", next),
            Key::Enter,
            free && !closed,
        ) {
            commands.trigger(Onward::Deeper);
        }
        if widgets::button(&mut ui, t!("banner-retreat"), Key::B, free) {
            commands.trigger(Onward::Retreat);
        }
    }
}

fn objective(battle: &Battle, closed: bool, is_bag_full: bool) -> (Text, Color32) {
    match battle.build.cores {
        _ if battle.is_won() && closed => (t!("objective-closed"), theme::GREEN),
        _ if battle.is_won() && is_bag_full => (t!("objective-bag-full"), theme::ORANGE),
        _ if battle.is_won() => (t!("objective-cleared"), theme::GREEN),
        _ if battle.crystals.is_empty() && battle.foes.is_empty() => {
            (t!("objective-circles"), theme::TEXT)
        }
        _ if battle.crystals.is_empty() => (t!("objective-finish"), theme::TEXT),
        0 => (t!("objective-no-core"), theme::TEXT),
        _ => (t!("objective-core"), theme::GOLD),
    }
}

/// The descent's wave, the wait for the next, and the next milestones.
fn waves(battle: &Battle, hero: &Hero) -> Text {
    let wave = hero.history().counter(crate::abyss::WAVE);
    let now = match battle.next_wave_in() {
        Some(seconds) => t!(
            "banner-wave-next",
            wave,
            seconds = seconds.round_ties_even()
        ),
        None => t!("banner-wave", wave),
    };
    let milestones = hero.tables.milestones().iter();
    let ahead = milestones.filter(|(id, _)| !hero.history().has_reached(*id));
    let Some(wave) = ahead.clone().map(|(_, info)| info.at).min() else {
        return now;
    };
    let names = ahead
        .filter(|(_, info)| info.at == wave)
        .map(|(id, _)| Text::name(Entry::Milestone(id), &hero.tables));
    t!(
        "banner-milestones",
        now,
        wave,
        milestones = Text::list(names)
    )
}
