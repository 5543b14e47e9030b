//! The hero, allies, crystals and monsters, with their bars and ailments.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Painter, Pos2, Rect, pos2, vec2};

use super::effects::Effects;
use crate::{
    abyss::{
        Abyss,
        battle::{Ally, AllyKind, Battle, Foe, Origin, Rank, Serial},
    },
    board::BoardView,
    grid::Tile,
    ui::{Gui, floating::Anchors, theme, widgets},
};

const SHIELD: Color32 = Color32::from_rgb(0xff, 0xd8, 0x20);
const BROKEN: Color32 = Color32::from_rgb(0xff, 0x30, 0x30);

pub fn ally_sprite(kind: AllyKind) -> &'static str {
    match kind {
        AllyKind::Minion => "minion",
        AllyKind::Turret => "turret",
        AllyKind::FrostTower => "frost_tower",
        AllyKind::Healer => "healer",
        AllyKind::Companion => "companion",
    }
}

/// How full a monster's shield bar is, and its colour: yellow, or red while it is stunned.
pub fn shield_bar(foe: &Foe) -> (f32, Color32) {
    match foe.shield {
        0 => (1.0, BROKEN),
        points => (points as f32 / foe.max_shield as f32, SHIELD),
    }
}

struct Stage<'a> {
    painter: Painter,
    view: &'a BoardView,
    effects: &'a Effects,
    battle: &'a Battle,
    /// Screen points to an art pixel.
    scale: f32,
    now: f32,
}

pub fn draw(
    gui: Res<Gui>,
    abyss: Res<Abyss>,
    view: Res<BoardView>,
    effects: Res<Effects>,
    time: Res<Time>,
    mut anchors: ResMut<Anchors>,
) {
    let Some(battle) = &abyss.battle else { return };
    let scale = view.rect(Tile::default()).width() / crate::art::TILE as f32;
    let stage = Stage {
        painter: gui.painter(),
        view: &view,
        effects: &effects,
        battle,
        scale,
        now: time.elapsed_secs_wrapped(),
    };
    battle
        .crystals
        .iter()
        .for_each(|&crystal| stage.crystal(crystal));
    battle.allies.iter().for_each(|ally| stage.ally(ally));
    let mut foes: Vec<_> = battle.foes.iter().collect();
    foes.sort_by_key(|foe| foe.at.y);
    let heads: Vec<_> = foes.iter().map(|foe| stage.foe(foe)).collect();
    anchors.hero = stage.hero() - vec2(0.0, 20.0);
    anchors.room = Some(gui.stage().shrink2(vec2(4.0, 90.0)));
    foes.iter()
        .zip(heads)
        .for_each(|(foe, head)| stage.foe_bars(foe, head));
}

impl Stage<'_> {
    /// Where someone is drawn: gliding to its tile, and leaning into a blow.
    fn place(&self, serial: Serial, tile: Tile) -> Pos2 {
        let glide = |axis: u8, to: i32| {
            let id = egui::Id::new(("glide", self.battle.threat.floor, serial, axis));
            self.painter
                .ctx()
                .animate_value_with_time(id, to as f32, 0.12)
        };
        let tiles = vec2(glide(0, tile.x), glide(1, tile.y)) + self.effects.lunge(tile);
        let origin = self.view.rect(Tile::default());
        origin.center() + tiles * origin.width()
    }

    /// Draws a sprite that stands at `at`, and returns the top of its head.
    fn body(
        &self,
        sprite: &str,
        at: Pos2,
        size: f32,
        tint: Color32,
        ring: Option<Color32>,
    ) -> Pos2 {
        let scale = self.scale * size;
        let feet = at + vec2(0.0, self.scale * 5.5);
        let shadow = vec2(5.5, 2.0) * scale;
        self.painter.add(egui::Shape::ellipse_filled(
            feet,
            shadow,
            Color32::from_black_alpha(tint.a() / 3),
        ));
        if let Some(ring) = ring {
            self.painter.add(egui::Shape::ellipse_stroke(
                feet,
                shadow + vec2(2.0, 1.0),
                (2.0, ring),
            ));
        }
        let bob = ((self.now * 2.0 + at.x / 50.0) as i32 % 2) as f32 * 2.0;
        let center = feet - vec2(0.0, scale * 5.5 + bob);
        widgets::sprite(&self.painter, sprite, center, scale, tint);
        feet - vec2(0.0, scale * 13.0)
    }

    fn bubble(&self, at: Pos2, size: f32, color: Color32) {
        let glow = 0.22 + 0.08 * (self.now * 6.0).sin();
        self.painter.circle(
            at,
            self.scale * 8.0 * size,
            color.gamma_multiply(glow),
            (2.0, color),
        );
    }

    fn bar(&self, head: Pos2, share: f32, color: Color32) {
        let frame = Rect::from_center_size(head.round(), vec2(self.scale * 11.0 + 1.0, 6.0));
        self.painter.rect_filled(frame, 0, theme::NIGHT);
        let inner = frame.shrink(1.0);
        self.painter.rect_filled(
            inner.with_max_x(inner.left() + inner.width() * share.clamp(0.0, 1.0)),
            0,
            color,
        );
    }

    fn badges(&self, head: Pos2, badges: &[(bool, &str)]) {
        let shown: Vec<_> = badges.iter().filter(|(on, _)| *on).collect();
        for (index, (_, sprite)) in shown.iter().enumerate() {
            let x = head.x + (index as f32 - (shown.len() - 1) as f32 / 2.0) * 13.0;
            widgets::sprite(
                &self.painter,
                sprite,
                pos2(x, head.y - 11.0),
                1.0,
                Color32::WHITE,
            );
        }
    }

    fn crystal(&self, tile: Tile) {
        let at = self.view.rect(tile).center();
        self.bubble(
            at,
            1.1,
            if self.battle.build.cores > 0 {
                theme::GOLD
            } else {
                theme::BLUE
            },
        );
        widgets::sprite(&self.painter, "crystal", at, self.scale, Color32::WHITE);
    }

    fn ally(&self, ally: &Ally) {
        let tint = if ally.is_down() {
            Color32::from_gray(90)
        } else {
            Color32::WHITE
        };
        let head = self.body(
            ally_sprite(ally.kind),
            self.place(ally.serial, ally.at),
            1.0,
            tint,
            Some(theme::GREEN),
        );
        if ally.health < ally.max_health {
            self.bar(
                head,
                ally.health as f32 / ally.max_health as f32,
                theme::GREEN,
            );
        }
    }

    fn hero(&self) -> Pos2 {
        let battle = self.battle;
        let hero = &self.battle.hero;
        let at = self.place(Serial::default(), hero.at);
        let tint = if self.effects.is_hero_hit() || battle.is_lost() {
            theme::RED
        } else {
            Color32::WHITE
        };
        let head = self.body(
            battle.build.class().sprite.as_str(),
            at,
            1.0,
            tint,
            Some(theme::GOLD),
        );
        if hero.barrier.amount(battle.clock) > 0 || hero.shield > 0 {
            self.bubble(at, 1.0, theme::PURPLE);
        }
        if battle.runs(hero.slowed) {
            widgets::sprite(
                &self.painter,
                "net",
                at + vec2(4.0, 12.0),
                self.scale * 0.7,
                Color32::from_white_alpha(170),
            );
        }
        self.bar(
            head,
            hero.health as f32 / battle.build.max_health as f32,
            theme::GREEN,
        );
        let badges = [
            (battle.runs(hero.weakened), "hex"),
            (battle.runs(hero.burning), "flame"),
            (hero.guard.amount(battle.clock) > 0, "iron_wall"),
            (hero.rend.amount(battle.clock) > 0, "sunder"),
            (hero.haste.amount(battle.clock) > 0, "roll"),
        ];
        self.badges(head, &badges);
        at
    }

    fn foe(&self, foe: &Foe) -> Pos2 {
        let battle = self.battle;
        let at = self.place(foe.serial, foe.at);
        let (size, ring) = match (foe.rank, foe.origin) {
            (Rank::Boss, _) => (2.0, Some(theme::RED)),
            (Rank::Elite, _) if foe.is_champion => (5.0 / 3.0, Some(theme::RED)),
            (Rank::Elite, _) => (4.0 / 3.0, Some(theme::ORANGE)),
            (_, Origin::Split) => (2.0 / 3.0, None),
            _ => (1.0, None),
        };
        let tint = match foe.origin {
            _ if battle.is_hidden(foe) => Color32::from_black_alpha(50),
            _ if battle.runs(foe.state.unseen) => Color32::from_white_alpha(120),
            _ if self.effects.is_hit(foe.serial) => theme::RED,
            Origin::Double | Origin::Revived => theme::PURPLE.gamma_multiply(0.8),
            _ if battle.runs(foe.state.slowed) => Color32::from_rgb(0xb0, 0xd8, 0xff),
            _ => Color32::WHITE,
        };
        let head = self.body(
            foe.sprite.as_str(),
            at,
            size,
            tint,
            ring.filter(|_| !battle.is_hidden(foe)),
        );
        if battle.runs(foe.state.warded) {
            self.bubble(
                at - vec2(0.0, (size - 1.0) * self.scale * 5.5),
                size,
                Color32::from_rgb(0xc0, 0xf4, 0xff),
            );
        }
        head
    }

    fn foe_bars(&self, foe: &Foe, head: Pos2) {
        let battle = self.battle;
        let state = &foe.state;
        if battle.is_hidden(foe) {
            return;
        }
        let (share, color) = shield_bar(foe);
        self.bar(head, share, color);
        let head = head - vec2(0.0, 5.0);
        self.bar(
            head,
            foe.health as f32 / foe.max_health as f32,
            Color32::from_rgb(0xd0, 0x58, 0x88),
        );
        let badges = [
            (battle.runs(state.stunned), "star"),
            (battle.runs(state.burning), "flame"),
            (battle.runs(state.poisoned), "poison"),
            (battle.runs(state.slowed), "frost"),
            (battle.runs(state.hasted), "boots"),
        ];
        self.badges(head, &badges);
    }
}
