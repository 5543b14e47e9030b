//! What flashes and drifts over the field: blows, bursts, and the theme's particles.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Painter, Rect, vec2};

use super::color;
use crate::{
    abyss::{
        Abyss,
        battle::{Cue, MELEE, Mechanic, Serial, gap},
        codex::{CODEX, Particles},
    },
    board::BoardView,
    dice::mix,
    grid::Tile,
    language::{Text, t},
    ui::{
        Gui,
        floating::{Anchor, Anchors, Float, News},
        theme, widgets,
    },
};

/// Seconds on the wall clock that a cue is shown for.
const LIFE: f32 = 0.45;

/// The cues that are showing, each with how far along it is, from 0 to 1.
#[derive(Resource, Default)]
pub struct Effects(Vec<(Cue, f32)>);

impl Effects {
    fn fresh(&self) -> impl Iterator<Item = (Cue, f32)> {
        self.0.iter().copied().filter(|(_, age)| *age < 0.4)
    }

    pub fn is_hit(&self, wanted: Serial) -> bool {
        self.fresh()
            .any(|(cue, _)| matches!(cue, Cue::FoeHit { serial, .. } if serial == wanted))
    }

    pub fn is_hero_hit(&self) -> bool {
        self.fresh()
            .any(|(cue, _)| matches!(cue, Cue::HeroHit(1..)))
    }

    /// How far, in tiles, whoever stands here leans into a blow.
    pub fn lunge(&self, tile: Tile) -> egui::Vec2 {
        let lunge = self.fresh().find_map(|(cue, age)| match cue {
            Cue::Strike { from, to, .. } if from == tile && gap(from, to) <= MELEE => {
                Some(vec2((to.x - from.x) as f32, (to.y - from.y) as f32) * (0.4 - age) * 0.8)
            }
            _ => None,
        });
        lunge.unwrap_or_default()
    }
}

/// Takes the last turn's cues, and turns those with words into floating text.
pub fn gather(
    mut abyss: ResMut<Abyss>,
    mut effects: ResMut<Effects>,
    time: Res<Time>,
    view: Res<BoardView>,
    mut anchors: ResMut<Anchors>,
    mut commands: Commands,
) {
    effects.0.retain_mut(|(_, age)| {
        *age += time.delta_secs() / LIFE;
        *age < 1.0
    });
    let Some(battle) = &mut abyss.bypass_change_detection().battle else {
        return;
    };
    let hero = battle.hero.at;
    let mut lost = None;
    let mut healed = 0;
    let mut said = None;
    // When a crowd does the same thing, one of them says so.
    let mut told = std::collections::BTreeSet::new();
    let mut float = |at, news| {
        commands.trigger(Float {
            over: Anchor::Tile(at),
            news,
        });
    };
    for cue in battle.cues.drain(..) {
        match cue {
            Cue::FoeHit {
                at,
                damage,
                critical: true,
                ..
            } => float(at, News::CriticalHit(damage)),
            Cue::FoeHit { at, damage, .. } => float(at, News::Damage(damage)),
            Cue::HeroHit(points) => *lost.get_or_insert(0) += points,
            Cue::HeroHealed(points) => healed += points,
            Cue::SkillUsed(id) => float(hero, News::SkillUsed(CODEX.skill_name(id))),
            Cue::Summoned(kind) => float(hero, News::SkillUsed(kind.name())),
            Cue::Acted { at, mechanic } if told.insert(mechanic) => {
                float(at, News::Remark(cry(mechanic), theme::PURPLE));
            }
            Cue::Remark { at, remark } => float(at, News::Remark(remark.text(), theme::GOLD)),
            Cue::Said(line) => said = Some(line),
            Cue::FoeFell { at, .. } => anchors.foe = view.rect(at).center(),
            Cue::Acted { .. } | Cue::Strike { .. } | Cue::Burst { .. } => {}
        }
        effects.0.push((cue, 0.0));
    }
    if let Some(lost) = lost {
        float(hero, News::HealthLost(lost));
    }
    if healed > 0 {
        float(hero, News::Healed(healed));
    }
    if let Some(line) = said {
        commands.trigger(Float::hero(News::Remark(
            t!("quoted", line = battle.build.class().line(line)),
            theme::BLUE,
        )));
    }
}

fn cry(mechanic: Mechanic) -> Text {
    match mechanic {
        Mechanic::Charge => t!("cry-charge"),
        Mechanic::Split => t!("cry-split"),
        Mechanic::Shield => t!("cry-shield"),
        Mechanic::Repair => t!("cry-repair"),
        Mechanic::Kite => t!("cry-kite"),
        Mechanic::Blink => t!("cry-blink"),
        Mechanic::Stealth => t!("cry-stealth"),
        Mechanic::Explode => t!("cry-explode"),
        Mechanic::Snare => t!("cry-snare"),
        Mechanic::Curse => t!("cry-curse"),
        Mechanic::Revive => t!("cry-revive"),
        Mechanic::Mirage => t!("cry-mirage"),
    }
}

pub fn draw(
    gui: Res<Gui>,
    abyss: Res<Abyss>,
    view: Res<BoardView>,
    effects: Res<Effects>,
    time: Res<Time>,
) {
    let Some(battle) = &abyss.battle else { return };
    let field = view
        .rect(Tile::default())
        .union(view.rect(battle.map.size() + Tile::new(-1, -1)));
    let painter = gui.painter().with_clip_rect(field);
    let side = view.rect(Tile::default()).width();
    let center = |tile| view.rect(tile).center();
    for &(cue, age) in &effects.0 {
        let fade = 1.0 - age;
        match cue {
            Cue::Strike {
                from,
                to,
                color: rgb,
            } if gap(from, to) <= MELEE => {
                let across =
                    (center(to) - center(from)).normalized().rot90() * side * 0.45 + vec2(3.0, 3.0);
                let stroke = (5.0 * fade, color(rgb).gamma_multiply(fade));
                painter.line_segment([center(to) - across, center(to) + across], stroke);
            }
            Cue::Strike {
                from,
                to,
                color: rgb,
            } => {
                let along = |share: f32| center(from).lerp(center(to), share.clamp(0.0, 1.0));
                let tail = along(age * 1.6 - 0.2);
                let head = along(0.4 + age * 3.0);
                painter.line_segment([tail, head], (7.0, color(rgb).gamma_multiply(fade * 0.4)));
                painter.line_segment([tail, head], (2.5, color(rgb).gamma_multiply(fade)));
            }
            Cue::Burst {
                at,
                radius,
                color: rgb,
            } => {
                let radius = radius * side * (1.0 - fade * fade * fade * 0.7);
                let fill = color(rgb).gamma_multiply(fade * 0.22);
                let edge = color(rgb).gamma_multiply(fade);
                painter.circle(center(at), radius, fill, (3.0, edge));
            }
            Cue::FoeFell { at, sprite } => {
                let tint = theme::RED.gamma_multiply(fade);
                widgets::sprite(
                    &painter,
                    sprite,
                    center(at) + vec2(0.0, age * 12.0),
                    side / 12.0 * fade.sqrt(),
                    tint,
                );
            }
            _ => {}
        }
    }
    let (kind, rgb) = battle.theme().particles;
    particles(
        &painter,
        field,
        kind,
        color(rgb),
        time.elapsed_secs_wrapped(),
    );
}

/// Each particle's place follows from its number and the time, so none is stored.
pub fn particles(painter: &Painter, field: Rect, kind: Particles, tint: Color32, now: f32) {
    // Points a second, sway in points, size, and seconds of life.
    let (velocity, sway, size, life) = match kind {
        Particles::Flames => (vec2(0.0, -34.0), 4.0, vec2(4.0, 6.0), 1.8),
        Particles::Snow => (vec2(-14.0, 42.0), 8.0, vec2(4.0, 4.0), 4.0),
        Particles::Spores => (vec2(4.0, -7.0), 12.0, vec2(4.0, 4.0), 5.0),
        Particles::Petals => (vec2(30.0, 24.0), 14.0, vec2(7.0, 4.0), 4.0),
        Particles::Sparks => (vec2(-90.0, 170.0), 6.0, vec2(2.0, 8.0), 0.5),
    };
    let mut mesh = egui::Mesh::default();
    for number in 0..60u64 {
        let unit = |salt: u64| (mix(mix(number) ^ salt) % 1000) as f32 / 1000.0;
        let time = now / life + unit(0);
        let birth = time as u64 * 2 + 1;
        let age = time.fract();
        let start = field.lerp_inside(vec2(unit(birth), unit(birth + 1)));
        let at =
            start + velocity * age * life + vec2((age * 9.0 + unit(0) * 20.0).sin() * sway, 0.0);
        let alpha = (age.min(1.0 - age) * 3.0).min(0.8);
        mesh.add_colored_rect(
            Rect::from_center_size(at.round(), size),
            tint.gamma_multiply(alpha),
        );
    }
    painter.add(mesh);
}
