//! The strip below the field: skills, summons, energy, and a reminder of the keys.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, CursorIcon, FontId, Key, Rect, Sense, Ui, vec2};

use super::{actors::ally_sprite, controls::Intent};
use crate::{
    abyss::{
        Abyss,
        battle::{AllyKind, Balk, Battle, Order, Timer},
        codex::{Aim, CODEX, Seconds, Skill},
        turn::Give,
    },
    focus::{Attention, Focus},
    language::{Say, Text, t},
    ui::{Gui, lettering, theme, widgets},
};

const SLOT: f32 = 56.0;
const SKILL_KEYS: [Key; 5] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5];
const SUMMON_KEYS: [Key; 4] = [Key::Num6, Key::Num7, Key::Num8, Key::Num9];

struct Slot<'a> {
    sprite: &'a str,
    name: Text,
    about: Text,
    key: Key,
    energy: u32,
    cooldown: (Timer, Seconds),
    state: Result<(), Balk>,
    active: bool,
    order: Order,
}

pub fn draw(
    gui: Res<Gui>,
    abyss: Res<Abyss>,
    attention: Attention,
    mut intent: ResMut<Intent>,
    mut commands: Commands,
) {
    let Some(battle) = &abyss.battle else { return };
    let strip = gui.stage().with_min_y(gui.stage().bottom() - 88.0);
    let ui = gui.panel("hotbar", strip);
    let inner = strip.shrink2(vec2(14.0, 5.0));
    let skills = battle
        .build
        .class()
        .skills
        .iter()
        .zip(SKILL_KEYS)
        .enumerate()
        .map(|(slot, (skill, key))| Slot {
            sprite: skill.id.as_str(),
            name: skill.name(),
            about: describe(skill, battle),
            key,
            energy: skill.energy,
            cooldown: (battle.hero.cooldown(skill.id), skill.cooldown),
            state: battle.castable(slot).map(drop),
            active: false,
            order: Order::Cast(slot),
        });
    let summons = AllyKind::SUMMONS
        .into_iter()
        .zip(SUMMON_KEYS)
        .map(|(kind, key)| Slot {
            sprite: ally_sprite(kind),
            name: kind.name(),
            about: t!(
                "summon-slots",
                about = describe_summon(kind, battle),
                used = battle.summons().count(),
                slots = battle.build.summon_slots
            ),
            key,
            energy: CODEX.summons.energy,
            cooldown: (battle.hero.summoning, CODEX.summons.cooldown),
            state: battle.can_summon(),
            active: battle.summons().any(|ally| ally.kind == kind),
            order: Order::Summon(kind),
        });

    let free = attention.focus() == Focus::Mode && !abyss.pack_open;
    let mut left = inner.left();
    for slot in skills.chain(summons) {
        left += if slot.key == SUMMON_KEYS[0] {
            16.0
        } else {
            0.0
        };
        let clicked = slot.show(
            &ui,
            Rect::from_min_size(egui::pos2(left, inner.top()), vec2(SLOT, SLOT)),
            battle,
        );
        if free && (clicked || widgets::pressed(ui.ctx(), slot.key)) {
            commands.trigger(Give(slot.order));
        }
        left += SLOT + 6.0;
    }
    let energy = battle.hero.energy;
    let max = CODEX.hero.max_energy;
    let bar = inner
        .with_min_y(inner.top() + SLOT + 3.0)
        .with_max_x(left - 6.0);
    widgets::paint_bar(
        ui.painter(),
        bar,
        energy as f32 / max as f32,
        Color32::from_rgb(0x2c, 0x6c, 0xc0),
        match battle.build.max_shield {
            0 => t!("hotbar-energy", energy, max),
            max_shield => t!(
                "hotbar-energy-shield",
                energy,
                max,
                shield = battle.hero.shield,
                max_shield
            ),
        },
    );

    // Without keys, as on a touch screen, these two have no other way.
    let [.., wait, auto] = hints(
        ui.painter(),
        inner.with_min_x(left),
        *intent == Intent::Auto,
    );
    let is_clicked = |row: Rect, key: Key| {
        let response = ui.interact(row, ui.id().with(key), Sense::CLICK);
        free && response.on_hover_cursor(CursorIcon::PointingHand).clicked()
    };
    if is_clicked(wait, Key::Z) {
        commands.trigger(Give(Order::Wait));
    }
    if is_clicked(auto, Key::F) {
        intent.toggle_auto();
    }
}

/// The keys, at the right of `room`; in a word each where it is narrow. Returns their rows.
fn hints(painter: &egui::Painter, room: Rect, is_auto: bool) -> [Rect; 4] {
    let auto = match is_auto {
        true => (Text::plain("F"), t!("hint-manual-long"), t!("hint-manual")),
        false => (Text::plain("F"), t!("hint-auto-long"), t!("hint-auto")),
    };
    let hints = [
        (Text::plain("WASD"), t!("hint-move-long"), t!("hint-move")),
        (
            widgets::key_name(Key::Space),
            t!("hint-attack-long"),
            t!("hint-attack"),
        ),
        (Text::plain("Z"), t!("hint-wait-long"), t!("hint-wait")),
        auto,
    ];
    let is_wide = room.width() > 330.0;
    let middle = room.right() - if is_wide { 270.0 } else { 100.0 };
    let font = FontId::proportional(14.0);
    let mut top = room.top() + 2.0;
    hints.map(|(key, long, short)| {
        let at = egui::pos2(middle, top);
        top += 19.0;
        let key = painter.text(
            at,
            Align2::RIGHT_TOP,
            painter.say(key),
            font.clone(),
            theme::GOLD,
        );
        let text = if is_wide { long } else { short };
        key.union(painter.text(
            at + vec2(8.0, 0.0),
            Align2::LEFT_TOP,
            painter.say(text),
            font.clone(),
            theme::FAINT,
        ))
    })
}

impl Slot<'_> {
    /// Returns whether it was clicked.
    fn show(&self, ui: &Ui, rect: Rect, battle: &Battle) -> bool {
        let response = ui.interact(rect, ui.id().with(self.key), Sense::CLICK);
        let painter = ui.painter();
        let (edge, tint) = match self.state {
            Ok(()) => (theme::GOLD, Color32::WHITE),
            Err(Balk::NoTarget) => (theme::FAINT, Color32::WHITE),
            Err(Balk::NotLearned) => (theme::RAISED, Color32::from_gray(45)),
            Err(_) => (theme::EDGE, Color32::from_gray(130)),
        };
        widgets::plate(
            painter,
            rect,
            theme::RAISED,
            if self.active { theme::GREEN } else { edge },
        );
        widgets::sprite(painter, self.sprite, rect.center(), 3.0, tint);
        let left = self.cooldown.0.left(battle.clock);
        if left > 0.0 {
            let shade = rect.with_min_y(rect.bottom() - rect.height() * left / self.cooldown.1);
            painter.rect_filled(shade, 4, Color32::from_black_alpha(150));
            lettering::paint(
                painter,
                rect.center(),
                Align2::CENTER_CENTER,
                &left.ceil().to_string(),
                3.0,
                theme::TEXT,
            );
        }
        lettering::paint(
            painter,
            rect.min + vec2(5.0, 5.0),
            Align2::LEFT_TOP,
            self.key.name(),
            2.0,
            theme::GOLD,
        );
        let cost = if battle.hero.energy < self.energy {
            theme::RED
        } else {
            theme::BLUE
        };
        lettering::paint(
            painter,
            rect.max - vec2(5.0, 5.0),
            Align2::RIGHT_BOTTOM,
            &self.energy.to_string(),
            2.0,
            cost,
        );
        let tip = |ui: &mut Ui| {
            let mut lines = vec![
                self.about.clone(),
                t!(
                    "skill-cost",
                    energy = self.energy,
                    seconds = self.cooldown.1
                ),
            ];
            lines.extend((self.state == Err(Balk::NotLearned)).then(|| t!("skill-unlearned")));
            widgets::tip(ui, &self.name, &lines);
        };
        response.on_hover_ui(tip).clicked()
    }
}

/// A skill in words, from its own numbers.
fn describe(skill: &Skill, battle: &Battle) -> Text {
    let power = skill.power;
    let dash = skill.dash;
    let parts = [
        (dash > 0).then(|| t!("skill-dash", dash)),
        (dash < 0).then(|| t!("skill-leap", tiles = -dash)),
        skill.aim.map(|aim| match aim {
            Aim::One(range) => t!("skill-one", power, range = range.round_ties_even()),
            Aim::Around(range) | Aim::Volley(range) => {
                t!("skill-around", power, range = range.round_ties_even())
            }
            Aim::Chain { targets, .. } => {
                t!("skill-chain", power, targets)
            }
        }),
        (skill.knockback > 0).then(|| t!("skill-knockback")),
        skill.burn.map(|lasts| t!("skill-burn", lasts)),
        skill.slow.map(|lasts| t!("skill-slow", lasts)),
        skill
            .guard
            .as_ref()
            .map(|it| t!("skill-guard", amount = it.amount, lasts = it.lasts)),
        skill.absorb.as_ref().map(|it| {
            t!(
                "skill-absorb",
                amount = i64::from(it.amount) * battle.build.heart(),
                lasts = it.lasts
            )
        }),
        skill
            .rend
            .as_ref()
            .map(|it| t!("skill-rend", amount = it.amount, lasts = it.lasts)),
        skill
            .haste
            .as_ref()
            .map(|it| t!("skill-haste", amount = it.amount, lasts = it.lasts)),
    ];
    Text::sentences(parts.into_iter().flatten())
}

fn describe_summon(kind: AllyKind, battle: &Battle) -> Text {
    let rules = &CODEX.summons;
    match kind {
        AllyKind::Turret => t!(
            "summon-turret",
            damage = battle.turret_damage(),
            seconds = rules.turret.every
        ),
        AllyKind::FrostTower => t!("summon-frost-tower", range = rules.frost_tower.range),
        AllyKind::Healer => t!(
            "summon-healer",
            range = rules.healer.range,
            health = i64::from(rules.healer.hearts) * battle.build.heart(),
            seconds = rules.healer.every
        ),
        _ => t!(
            "summon-minion",
            health = rules.minion.health,
            attack = rules.minion.power
        ),
    }
}
