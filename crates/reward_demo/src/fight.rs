//! Card fights. A mode starts one with [`StartFight`], and hears of its end by [`FightLeft`].

mod card;
mod duel;
mod foe;
mod rule;
pub mod screen;
pub mod tactics;

use bevy::prelude::*;
use reward_plugin::{looter::Health, prelude::*};
use serde::{Deserialize, Serialize};

#[cfg(test)]
pub use self::{card::every_card, foe::every_foe};
pub use self::{
    card::{Card, Effect},
    duel::{Beat, Ending, Fight, Powers},
    foe::{Foe, FoeKind, Move},
    rule::Rule,
    screen::card_face,
};
use crate::{
    art::terrain::Look,
    hero::Hero,
    language::t,
    run::{Finish, Outcome, Playthrough, Tone},
    ui::floating::{Float, News},
};

pub fn plugin(app: &mut App) {
    app.add_observer(start)
        .add_observer(obey)
        .add_observer(settle)
        .add_observer(collect_spoils)
        .add_observer(note_chest)
        .add_systems(Update, follow_holdings.before(crate::bot::BotTurn));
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
    /// Whether the monster left a chest, which some of the spoils come from.
    #[serde(default)]
    left_chest: bool,
}

/// What a move led to, before it reaches the hero's health and the screen.
#[derive(Event)]
struct Moved {
    beats: Vec<Beat>,
    fled: Option<Ending>,
}

fn start(start: On<StartFight>, hero: Hero, mut run: ResMut<Playthrough>, mut commands: Commands) {
    let dice = run.dice.fork();
    commands.trigger(FightBegan::new(hero.entity()));
    let mut fight = Fight::new(start.foe.clone(), hero.powers(), &run.deck.cards, dice);
    let beats = fight.open(hero.card_rules());
    commands.insert_resource(fight);
    commands.insert_resource(Arena {
        look: start.look,
        boss: start.boss,
        ending: None,
        spoils: Vec::new(),
        left_chest: false,
    });
    commands.trigger(Moved { beats, fled: None });
}

/// What is gained in mid-fight counts at once.
fn follow_holdings(mut fight: If<ResMut<Fight>>, hero: Hero) {
    // All of this follows from the plugin's state, so it is no reason to save.
    fight
        .bypass_change_detection()
        .follow(hero.powers(), hero.card_rules());
}

fn obey(
    input: On<FightInput>,
    mut fight: If<ResMut<Fight>>,
    arena: If<Res<Arena>>,
    hero: Hero,
    mut commands: Commands,
) {
    let (beats, fled) = match (*input, arena.ending) {
        (FightInput::Play(slot), None) => (fight.play(slot), None),
        (FightInput::EndRound, None) => fight.end_round(),
        (FightInput::Leave, Some(ending)) => {
            commands.remove_resource::<Fight>();
            commands.remove_resource::<Arena>();
            if ending == Ending::Lost {
                commands.trigger(Finish(Outcome::Death));
            } else {
                commands.trigger(FightEnded::new(hero.entity()));
                commands.trigger(FightLeft);
            }
            return;
        }
        _ => return,
    };

    commands.trigger(Moved { beats, fled });
}

fn settle(
    moved: On<Moved>,
    fight: Res<Fight>,
    mut arena: ResMut<Arena>,
    mut run: ResMut<Playthrough>,
    mut health: Single<&mut Health, With<Looter>>,
    mut commands: Commands,
) {
    for beat in moved.beats.iter().cloned() {
        // No heal that comes after the fatal blow undoes it.
        if health.current() == 0 {
            break;
        }
        let float = match beat {
            Beat::SkillUsed(name) => Float::hero(News::SkillUsed(name)),
            Beat::FoeHurt {
                amount,
                critical: true,
            } => Float::foe(News::CriticalHit(amount.into())),
            Beat::FoeHurt { amount, .. } => Float::foe(News::HealthLost(amount.into())),
            Beat::FoeHealed(amount) => Float::foe(News::Healed(amount.into())),
            Beat::HeroHurt(amount) | Beat::HeroBled(amount) => {
                let spared = u64::from(matches!(beat, Beat::HeroBled(_)));
                let most = health.current() - spared;
                let lost = health.damage(most.min(amount.max(0) as u64));
                if lost > 0 {
                    commands.trigger(HeroWounded);
                }
                Float::hero(News::HealthLost(lost as i64))
            }
            Beat::HeroHealed(amount) => match health.heal(amount.max(0) as u64) {
                0 => continue,
                healed => Float::hero(News::Healed(healed as i64)),
            },
            Beat::AttackUp(amount) => Float::hero(News::AttackUp(amount.into())),
        };
        commands.trigger(float);
    }

    let name = fight.foe.kind.name();
    if health.current() == 0 {
        arena.ending = Some(Ending::Lost);
        run.note(Tone::Bad, t!("log-slain", name));
        run.killer = Some(name);
    } else if fight.foe.health == 0 {
        arena.ending = Some(Ending::Won);
        run.note(Tone::Plain, t!("log-defeated", name));
        commands.trigger(FoeSlain);
    } else if moved.fled.is_some() {
        arena.ending = moved.fled;
        run.note(Tone::Bad, t!("log-fled", name));
    }
}

fn collect_spoils(granted: On<Granted>, mut arena: If<ResMut<Arena>>) {
    if arena.ending.is_some() && granted.reward.amount() != 0 {
        arena.spoils.push(granted.reward.clone());
    }
}

fn note_chest(_: On<ChestDropped>, mut arena: If<ResMut<Arena>>) {
    arena.left_chest = true;
}
