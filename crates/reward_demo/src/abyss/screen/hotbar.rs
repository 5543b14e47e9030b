//! The strip below the field: skills, summons, energy, and a reminder of the keys.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, FontId, Key, Rect, Sense, Ui, vec2};

use super::{actors::ally_sprite, controls::Intent};
use crate::{
    abyss::{
        Abyss,
        battle::{AllyKind, Balk, Battle, Order, Timer},
        codex::{Aim, CODEX, Seconds, Skill},
        turn::Give,
    },
    focus::{Attention, Focus},
    ui::{Gui, lettering, theme, widgets},
};

const SLOT: f32 = 56.0;
const SKILL_KEYS: [Key; 5] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5];
const SUMMON_KEYS: [Key; 4] = [Key::Num6, Key::Num7, Key::Num8, Key::Num9];

struct Slot<'a> {
    sprite: &'a str,
    name: &'a str,
    about: String,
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
    intent: Res<Intent>,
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
            name: &skill.name,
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
            about: format!(
                "{} Summon slots: {} of {} in use.",
                describe_summon(kind, battle),
                battle.summons().count(),
                battle.build.summon_slots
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
        &match battle.build.max_shield {
            0 => format!("Energy {energy} / {max}"),
            max_shield => format!(
                "Energy {energy} / {max}      Shield {} / {max_shield}",
                battle.hero.shield
            ),
        },
    );

    hints(
        ui.painter(),
        inner.with_min_x(left),
        *intent == Intent::Auto,
    );
}

/// The keys, at the right of `room`; in a word each where it is narrow.
fn hints(painter: &egui::Painter, room: Rect, is_auto: bool) {
    let auto = match is_auto {
        true => ("F", "take control again", "take control"),
        false => ("F", "let the hero fight by itself", "auto-fight"),
    };
    let hints = [
        ("WASD", "or click to move. Time waits for you", "move"),
        ("Space", "or click a monster to attack", "attack"),
        ("Z", "wait a second", "wait"),
        auto,
    ];
    let is_wide = room.width() > 330.0;
    let middle = room.right() - if is_wide { 270.0 } else { 100.0 };
    let font = FontId::proportional(14.0);
    for (row, (key, long, short)) in hints.into_iter().enumerate() {
        let at = egui::pos2(middle, room.top() + 2.0 + row as f32 * 19.0);
        painter.text(at, Align2::RIGHT_TOP, key, font.clone(), theme::GOLD);
        let text = if is_wide { long } else { short };
        painter.text(
            at + vec2(8.0, 0.0),
            Align2::LEFT_TOP,
            text,
            font.clone(),
            theme::FAINT,
        );
    }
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
                format!("{} energy, every {} s.", self.energy, self.cooldown.1),
            ];
            lines.extend(
                (self.state == Err(Balk::NotLearned))
                    .then(|| "Learned at a wave milestone.".to_owned()),
            );
            widgets::tip(ui, self.name, &lines);
        };
        response.on_hover_ui(tip).clicked()
    }
}

/// A skill in words, from its own numbers.
fn describe(skill: &Skill, battle: &Battle) -> String {
    let power = skill.power;
    let dash = skill.dash;
    let parts = [
        (dash > 0).then(|| format!("Dash up to {dash} tiles.")),
        (dash < 0).then(|| format!("Leap back {} tiles.", -dash)),
        skill.aim.map(|aim| match aim {
            Aim::One(range) => format!("{power}% of attack to one monster within {range:.0}."),
            Aim::Around(range) | Aim::Volley(range) => {
                format!("{power}% of attack to each monster within {range:.0}.")
            }
            Aim::Chain { targets, .. } => {
                format!("{power}% of attack to each of {targets} monsters.")
            }
        }),
        (skill.knockback > 0).then(|| "Knocks back.".to_owned()),
        skill.burn.map(|lasts| format!("Burns for {lasts} s.")),
        skill.slow.map(|lasts| format!("Slows for {lasts} s.")),
        skill
            .guard
            .as_ref()
            .map(|it| format!("Take {}% less damage for {} s.", it.amount, it.lasts)),
        skill.absorb.as_ref().map(|it| {
            format!(
                "Absorbs {} damage within {} s.",
                i64::from(it.amount) * battle.build.heart(),
                it.lasts
            )
        }),
        skill
            .rend
            .as_ref()
            .map(|it| format!("+{} break for {} s.", it.amount, it.lasts)),
        skill
            .haste
            .as_ref()
            .map(|it| format!("+{}% speed for {} s.", it.amount, it.lasts)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn describe_summon(kind: AllyKind, battle: &Battle) -> String {
    let rules = &CODEX.summons;
    match kind {
        AllyKind::Turret => format!(
            "Deals {} damage every {} s.",
            battle.turret_damage(),
            rules.turret.every
        ),
        AllyKind::FrostTower => format!("Slows monsters within {}.", rules.frost_tower.range),
        AllyKind::Healer => format!(
            "Heals you and your allies within {} by {}, every {} s.",
            rules.healer.range,
            i64::from(rules.healer.hearts) * battle.build.heart(),
            rules.healer.every
        ),
        _ => format!(
            "A golem with {}% of your health and {}% of your attack.",
            rules.minion.health, rules.minion.power
        ),
    }
}
