//! The fight as the player sees it: two fighters above, and the hand below.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align, Align2, Color32, FontId, Key, Layout, Pos2, Rect, UiBuilder, pos2, vec2},
};

use super::{Arena, Card, Ending, Fight, FightInput, Powers};
use crate::{
    hero::Hero,
    language::{Say, Text, t},
    run::Playthrough,
    ui::{
        Gui, Layer,
        choice::{self, Choice, Picking},
        floating::{Anchor, Anchors, Float, News},
        lettering, reveal, theme, widgets,
    },
};

const HAND_HEIGHT: f32 = 262.0;
const CARD: egui::Vec2 = vec2(132.0, 176.0);
/// Seconds that a fighter reels from a blow.
const REEL: f32 = 0.35;

pub fn plugin(app: &mut App) {
    app.init_resource::<Blows>()
        .add_observer(note_blow)
        .add_systems(
            EguiPrimaryContextPass,
            (draw_fighters, draw_hand)
                .chain()
                .in_set(Layer::Fight)
                .run_if(resource_exists::<Fight>),
        );
}

/// When each side was last hurt.
#[derive(Resource, Default)]
struct Blows {
    hero: Option<f32>,
    foe: Option<f32>,
}

fn note_blow(float: On<Float>, time: Res<Time>, mut blows: ResMut<Blows>) {
    if matches!(float.news, News::HealthLost(1..) | News::CriticalHit(_)) {
        let now = Some(time.elapsed_secs());
        match float.over {
            Anchor::Hero => blows.hero = now,
            Anchor::Foe => blows.foe = now,
            Anchor::Tile(_) => {}
        }
    }
}

/// A card as it would play in these hands.
pub fn card_face(card: &Card, powers: &Powers) -> Choice {
    let rule = card.rule();
    let accent = match rule.icon.as_str() {
        _ if rule.mana > 0 => theme::PURPLE,
        "sword" | "flame" => theme::RED,
        "shield" => theme::BLUE,
        "heal" | "poison" => theme::GREEN,
        _ => theme::GOLD,
    };
    Choice {
        lines: card.lines(powers),
        cost: [rule.cost, rule.mana],
        accent,
        ..Choice::new(&rule.icon, card.name())
    }
}

struct Fighter<'a> {
    sprite: &'a str,
    name: Text,
    scale: f32,
    health: (i32, i32),
    /// An icon and a figure for each of armour, block and the like. Zeroes are left out.
    marks: Vec<(&'static str, Text, i32)>,
    /// From 1 just after a blow down to 0.
    reel: f32,
}

impl Fighter<'_> {
    /// Returns the place that its floating text rises from.
    fn paint(&self, painter: &egui::Painter, feet: Pos2, now: f32) -> Pos2 {
        let (health, max_health) = self.health;
        let bob = if health > 0 {
            (now * 3.0 + feet.x).sin() * 3.0
        } else {
            0.0
        };
        let center = feet
            + vec2(
                (now * 60.0).sin() * 10.0 * self.reel,
                bob - self.scale * 6.5,
            );
        // Toward the middle of the arena, where nothing else is drawn.
        let side_of_head =
            (feet.x - painter.clip_rect().center().x).signum() * (self.scale * 7.0 + 70.0);
        let shadow = vec2(self.scale * 6.0, 14.0);
        painter.add(egui::Shape::ellipse_filled(
            feet,
            shadow,
            Color32::from_black_alpha(90),
        ));
        let tint = if health > 0 {
            Color32::WHITE
        } else {
            Color32::from_black_alpha(110)
        };
        widgets::sprite(
            painter,
            self.sprite,
            center,
            self.scale,
            tint.lerp_to_gamma(Color32::RED, self.reel),
        );

        widgets::outlined(
            painter,
            feet + vec2(0.0, 30.0),
            &painter.say(&self.name),
            18.0,
            theme::TEXT,
        );
        let bar = Rect::from_center_size(feet + vec2(0.0, 57.0), vec2(230.0, 24.0));
        let text = Text::plain(format!("{health} / {max_health}"));
        widgets::paint_bar(
            painter,
            bar,
            health as f32 / max_health as f32,
            theme::BLOOD,
            &text,
        );
        let marks: Vec<_> = self
            .marks
            .iter()
            .filter(|mark| mark.2 > 0 && health > 0)
            .collect();
        for (index, (icon, name, value)) in marks.iter().enumerate() {
            let x = (index as f32 - (marks.len() - 1) as f32 / 2.0) * 108.0;
            let chip = Rect::from_center_size(feet + vec2(x, 88.0), vec2(104.0, 26.0));
            painter.rect_filled(chip, 4, Color32::from_black_alpha(170));
            widgets::sprite(
                painter,
                icon,
                chip.left_center() + vec2(14.0, 0.0),
                1.5,
                Color32::WHITE,
            );
            let at = chip.left_center() + vec2(29.0, 0.0);
            painter.text(
                at,
                Align2::LEFT_CENTER,
                painter.say(t!("fight-mark", name, value)),
                FontId::proportional(14.0),
                theme::TEXT,
            );
        }
        feet - vec2(side_of_head, self.scale * 9.0)
    }
}

fn draw_fighters(
    gui: Res<Gui>,
    fight: Res<Fight>,
    arena: Res<Arena>,
    run: Res<Playthrough>,
    hero: Hero,
    time: Res<Time>,
    blows: Res<Blows>,
    mut anchors: ResMut<Anchors>,
) {
    let scene = gui.stage().with_max_y(gui.stage().bottom() - HAND_HEIGHT);
    let ui = gui.panel("arena", scene);
    let painter = ui.painter();
    widgets::backdrop(painter, scene, arena.look, Color32::from_gray(190));
    let now = time.elapsed_secs();
    let reel = |blow: Option<f32>| blow.map_or(0.0, |at| (1.0 - (now - at) / REEL).max(0.0));
    let feet = |side: f32| {
        pos2(
            scene.center().x + side * scene.width() / 4.0,
            scene.center().y + 113.0,
        )
    };

    anchors.room = Some(
        scene
            .with_min_y(scene.top() + 76.0)
            .with_max_y(feet(0.0).y + 14.0),
    );
    anchors.hero = Fighter {
        sprite: &run.class,
        name: t!("fight-you"),
        scale: 12.0,
        health: (hero.health(), hero.max_health()),
        marks: vec![
            ("shield", t!("fight-armour"), fight.powers.armor),
            ("shield", t!("fight-block"), fight.block),
            ("star", t!("fight-rage"), fight.rage),
        ],
        reel: reel(blows.hero),
    }
    .paint(painter, feet(-1.0), now);

    let foe = &fight.foe;
    let rule = fight.foe.kind.rule();
    let scale = if arena.boss { 16.0 } else { 12.0 };
    anchors.foe = Fighter {
        sprite: foe.kind.id(),
        name: t!("foe-with-level", name = foe.kind.name(), level = foe.level),
        scale,
        health: (foe.health, foe.max_health),
        marks: vec![
            ("shield", t!("fight-armour"), rule.armor),
            ("shield", t!("fight-block"), foe.block),
            ("poison", t!("fight-poison"), foe.poison),
            ("star", t!("fight-rage"), foe.rage),
        ],
        reel: reel(blows.foe),
    }
    .paint(painter, feet(1.0), now);

    if arena.left_chest {
        let chest = feet(1.0) - vec2(0.0, 56.0);
        reveal::rays(painter, chest, 150.0, theme::GOLD, now);
        widgets::sprite(painter, "chest_open", chest, 9.0, Color32::WHITE);
    }

    let (title, color) = match arena.ending {
        None => (t!("fight-round", round = fight.round), theme::TEXT),
        Some(Ending::Won) => (t!("victory"), theme::GOLD),
        Some(Ending::Lost) => (t!("fight-lost"), theme::RED),
        Some(Ending::Escaped) => (t!("fight-escaped"), theme::TEXT),
    };
    let pixel = if arena.ending.is_some() { 8.0 } else { 4.0 };
    lettering::paint(
        painter,
        scene.center_top() + vec2(0.0, 28.0),
        Align2::CENTER_TOP,
        &painter.say(title),
        pixel,
        color,
    );
    if arena.ending.is_none() {
        let intent = foe.intent();
        let (icon, text) = if foe.stunned {
            ("star", t!("fight-stunned"))
        } else {
            (intent.icon(), intent.text())
        };
        let galley =
            painter.layout_no_wrap(painter.say(text), FontId::proportional(17.0), theme::TEXT);
        let center = feet(1.0) - vec2(0.0, scale * 14.0 + 26.0);
        let bubble = Rect::from_center_size(center, vec2(galley.size().x + 60.0, 40.0));
        widgets::plate(painter, bubble, theme::PANEL, theme::BLOOD);
        widgets::sprite(
            painter,
            icon,
            bubble.left_center() + vec2(24.0, 0.0),
            2.0,
            Color32::WHITE,
        );
        painter.galley(
            bubble.left_center() + vec2(46.0, -galley.size().y / 2.0),
            galley,
            theme::TEXT,
        );
    }
}

fn draw_hand(
    gui: Res<Gui>,
    fight: Res<Fight>,
    arena: Res<Arena>,
    hero: Hero,
    mut commands: Commands,
) {
    let table = gui.stage().with_min_y(gui.stage().bottom() - HAND_HEIGHT);
    let panel = gui.panel("table", table);
    panel.painter().rect_filled(table, 0, theme::NIGHT);
    panel
        .painter()
        .hline(table.x_range(), table.top(), (2.0, theme::EDGE));
    let inner = table.shrink(16.0);
    let strip = UiBuilder::new().max_rect(inner.with_max_y(inner.top() + 36.0));
    let mut left = gui.ui(
        "means",
        strip.clone().layout(Layout::left_to_right(Align::Center)),
    );
    let mut right = gui.ui("round", strip.layout(Layout::right_to_left(Align::Center)));
    let mut cards = gui.ui(
        "hand",
        UiBuilder::new().max_rect(inner.with_min_y(inner.bottom() - CARD.y)),
    );

    if let Some(ending) = arena.ending {
        if ending == Ending::Won {
            lettering::heading(&mut left, t!("fight-spoils"), 4.0, theme::GOLD);
        }
        let mut spoils: Vec<_> = arena
            .spoils
            .iter()
            .map(|reward| hero.describe_gained(reward))
            .collect();
        reveal::turn_over(gui.ctx(), "spoils", &mut spoils);
        choice::row(&mut cards, &spoils, vec2(190.0, CARD.y), Picking::Never);
        if widgets::button(&mut right, t!("fight-continue"), Key::Space, true) {
            commands.trigger(FightInput::Leave);
        }
        return;
    }

    widgets::figure(
        &mut left,
        "action",
        t!("fight-actions", actions = fight.actions),
        theme::GOLD,
        120.0,
    );
    let mana = t!("fight-mana", mana = fight.mana, max = fight.powers.max_mana);
    widgets::figure(&mut left, "mana", mana, theme::BLUE, 140.0)
        .on_hover_text(left.say(t!("fight-mana-tip")));
    let piles = t!(
        "fight-piles",
        left = fight.draw_pile.len(),
        discarded = fight.discarded()
    );
    widgets::figure(&mut left, "card", piles, theme::FAINT, 240.0);
    let face = |card| Choice {
        enabled: fight.can_play(card),
        ..card_face(card, &fight.powers)
    };
    let hand: Vec<_> = fight.hand.iter().map(face).collect();
    if let Some(slot) = choice::row(&mut cards, &hand, CARD, Picking::ByClickOrKey) {
        commands.trigger(FightInput::Play(slot));
    }
    if widgets::button(&mut right, t!("fight-end-round"), Key::Space, true) {
        commands.trigger(FightInput::EndRound);
    }
}
