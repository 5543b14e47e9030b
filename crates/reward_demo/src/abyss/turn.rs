//! Passes the hero's orders to the battle, and keeps the battle in step with the plugin's holdings.

use bevy::prelude::*;
use reward_plugin::{looter::Health, prelude::*};

use super::{
    Abyss,
    battle::{Balk, Build, Order, gap, share},
    codex::CODEX,
    spoils::{self, Drops},
};
use crate::{
    bot::BotTurn,
    hero::Hero,
    run::Playthrough,
    ui::{
        floating::{Anchor, Float, News},
        theme,
    },
};

pub fn plugin(app: &mut App) {
    let on = |run: Option<Res<Playthrough>>| run.is_some_and(|run| run.outcome.is_none());
    app.add_observer(obey)
        .configure_sets(
            Update,
            Aftermath
                .run_if(super::in_battle)
                .run_if(on)
                .before(BotTurn),
        )
        .add_systems(Update, (pick_up, refresh).chain().in_set(Aftermath));
}

/// Runs once the last turn's kills are paid, and before the next order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Aftermath;

/// An order from the player or the bot.
#[derive(Event)]
pub struct Give(pub Order);

/// Reads the stats that levels, gear, contracts and talents have made.
pub fn build(abyss: &Abyss, hero: &Hero) -> Build {
    // Edited tables can give any figure; these bounds keep a fight's sums from overflowing.
    let whole = |id: &str| hero.stats().get(id).clamp(1, 1 << 40);
    let points = |id: &str| hero.stats().get(id).clamp(0, 10_000) as u32;
    let scaled = |id: &str| (100 + hero.stats().get(id).clamp(-100, 10_000)) as u32;
    Build {
        class: abyss.class,
        summon_slots: points("summon_slots") as usize,
        learned: abyss.learned,
        cores: hero.wallet().get(spoils::CORES),
        max_health: whole("max_hp"),
        attack: whole("attack"),
        crit_chance: points("crit_chance"),
        crit_damage: points("crit_damage"),
        lifesteal: points("lifesteal"),
        kill_heal: points("kill_heal"),
        frost: points("frost"),
        shield_break: points("break"),
        protection: points("protection"),
        speed: scaled("movespeed"),
        damage_dealt: scaled("damage_dealt"),
        damage_taken: scaled("damage_taken"),
        healing: scaled("heal_gain"),
        taunts: hero.has_flag("taunt"),
        max_shield: hero.stats().get("max_shield").clamp(0, 1 << 40)
            + share(whole("max_hp"), points("absorption")),
        rules: hero.abyss_rules(),
    }
}

fn obey(
    give: On<Give>,
    mut abyss: ResMut<Abyss>,
    mut run: ResMut<Playthrough>,
    mut health: Single<&mut Health, With<Looter>>,
    mut commands: Commands,
) {
    let Some(battle) = abyss.battle.as_mut().filter(|battle| !battle.is_lost()) else {
        return;
    };
    let before = health.current().min(1 << 40) as i64;
    battle.hero.health = before;
    match battle.act(give.0) {
        Ok(()) => {
            health.heal((battle.hero.health - before).max(0) as u64);
            health.damage((before - battle.hero.health).max(0) as u64);
            run.set_changed();
            commands.run_system_cached(spoils::report);
        }
        Err(Balk::Blocked) => {}
        Err(balk) => commands.trigger(Float {
            over: Anchor::Tile(battle.hero.at),
            news: News::Remark(balk.text(), theme::FAINT),
        }),
    }
}

fn pick_up(abyss: Res<Abyss>, hero: Hero, drops: Drops, mut commands: Commands) {
    if let Some(battle) = abyss.battle.as_ref().filter(|battle| !battle.is_lost()) {
        drops.collect(
            &hero,
            |tile| gap(tile, battle.hero.at) <= CODEX.hero.grasp,
            &mut commands,
        );
    }
}

fn refresh(
    mut abyss: ResMut<Abyss>,
    hero: Hero,
    looter: Single<(&Health, &mut Transform), With<Looter>>,
    mut commands: Commands,
) {
    let (health, mut place) = looter.into_inner();
    let build = build(&abyss, &hero);
    let Some(battle) = abyss.battle.as_mut().filter(|battle| !battle.is_lost()) else {
        return;
    };
    // Levels and gear raise stats without a grant, so their gains are told from here.
    if build.attack > battle.build.attack {
        commands.trigger(Float::hero(News::AttackUp(
            build.attack - battle.build.attack,
        )));
    }
    if build.max_health > battle.build.max_health {
        commands.trigger(Float::hero(News::MaxHealthUp(
            build.max_health - battle.build.max_health,
        )));
    }
    battle.hero.health = health.current().min(1 << 40) as i64;
    battle.hero.shield = battle.hero.shield.min(build.max_shield);
    battle.build = build;
    place.translation = Vec3::new(battle.hero.at.x as f32, battle.hero.at.y as f32, 0.0);
}
