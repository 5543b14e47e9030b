//! Card fights. A mode starts one with [`StartFight`], and hears of its end by [`FightLeft`].

mod card;
mod duel;
mod foe;
pub mod screen;
pub mod tactics;

use bevy::prelude::*;
use reward_plugin::{looter::Health, prelude::*};
use serde::{Deserialize, Serialize};

pub use self::{
    card::{Card, Effect},
    duel::{Beat, Ending, Fight, Powers},
    foe::{Foe, FoeKind, Move},
    screen::card_face,
};
use crate::{
    art::terrain::Look,
    hero::Hero,
    run::{Finish, Outcome, Playthrough, Tone},
    ui::floating::{Float, News},
};

pub fn plugin(app: &mut App) {
    app.add_observer(start)
        .add_observer(obey)
        .add_observer(collect_spoils);
}

#[derive(Event)]
pub struct StartFight {
    pub foe: Foe,
    pub look: Look,
    pub boss: bool,
}

/// What a player can do in a fight.
#[derive(Event, Clone, Copy, Debug)]
pub enum FightInput {
    Play(usize),
    EndRound,
    /// Closes a fight that is decided.
    Leave,
}

/// A blow cost the hero health.
#[derive(Event)]
pub struct HeroWounded;

/// The monster died. The mode reports that to the plugin.
#[derive(Event)]
pub struct FoeSlain;

/// The hero walked away from a fight, which was won or which the monster fled.
#[derive(Event)]
pub struct FightLeft;

/// What surrounds the [`Fight`]. The two exist together.
#[derive(Resource, Clone, Serialize, Deserialize)]
pub struct Arena {
    look: Look,
    boss: bool,
    pub ending: Option<Ending>,
    /// What was granted since the monster died.
    spoils: Vec<Reward>,
}

fn start(start: On<StartFight>, hero: Hero, mut run: ResMut<Playthrough>, mut commands: Commands) {
    let dice = run.dice.fork();
    commands.trigger(FightBegan::new(hero.entity()));
    commands.insert_resource(Fight::new(
        start.foe.clone(),
        hero.powers(),
        &run.deck.cards,
        dice,
    ));
    commands.insert_resource(Arena {
        look: start.look,
        boss: start.boss,
        ending: None,
        spoils: Vec::new(),
    });
}

fn obey(
    input: On<FightInput>,
    mut fight: If<ResMut<Fight>>,
    mut arena: If<ResMut<Arena>>,
    mut run: ResMut<Playthrough>,
    hero: Single<(Entity, &mut Health), With<Looter>>,
    mut commands: Commands,
) {
    let (hero, mut health) = hero.into_inner();
    let (beats, fled) = match (*input, arena.ending) {
        (FightInput::Play(slot), None) => (fight.play(slot), None),
        (FightInput::EndRound, None) => fight.end_round(),
        (FightInput::Leave, Some(ending)) => {
            commands.remove_resource::<Fight>();
            commands.remove_resource::<Arena>();
            if ending == Ending::Lost {
                commands.trigger(Finish(Outcome::Death));
            } else {
                commands.trigger(FightEnded::new(hero));
                commands.trigger(FightLeft);
            }
            return;
        }
        _ => return,
    };

    for beat in beats {
        let float = match beat {
            Beat::SkillUsed(name) => Float::hero(News::SkillUsed(name)),
            Beat::FoeHurt {
                amount,
                critical: true,
            } => Float::foe(News::CriticalHit(amount.into())),
            Beat::FoeHurt { amount, .. } => Float::foe(News::HealthLost(amount.into())),
            Beat::FoeHealed(amount) => Float::foe(News::Healed(amount.into())),
            Beat::HeroHurt(amount) => {
                let lost = health.damage(amount.max(0) as u64);
                if lost > 0 {
                    commands.trigger(HeroWounded);
                }
                Float::hero(News::HealthLost(lost as i64))
            }
            Beat::HeroHealed(amount) => {
                Float::hero(News::Healed(health.heal(amount.max(0) as u64) as i64))
            }
            Beat::AttackUp(amount) => Float::hero(News::AttackUp(amount.into())),
        };
        commands.trigger(float);
    }

    let name = &fight.foe.kind.rule().name;
    if health.current() == 0 {
        arena.ending = Some(Ending::Lost);
        run.note(Tone::Bad, format!("Slain by: {name}"));
    } else if fight.foe.health == 0 {
        arena.ending = Some(Ending::Won);
        run.note(Tone::Plain, format!("{name} defeated"));
        commands.trigger(FoeSlain);
    } else if fled.is_some() {
        arena.ending = fled;
        run.note(Tone::Bad, format!("{name} got away"));
    }
}

fn collect_spoils(granted: On<Granted>, mut arena: If<ResMut<Arena>>) {
    if arena.ending.is_some() && granted.reward.amount() != 0 {
        arena.spoils.push(granted.reward.clone());
    }
}
