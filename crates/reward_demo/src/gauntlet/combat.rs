//! A room's fight: starting it, and reporting how it went.

use bevy::prelude::*;
use reward_plugin::{door::ForfeitRoom, prelude::*};

use super::{
    Gauntlet, PLAN, Phase,
    here::Here,
    plan::Rank,
    rooms::{claim, key},
    wager::{self, Wager},
};
use crate::{
    fight::{Fight, FightLeft, Foe, FoeKind, FoeSlain, HeroWounded, StartFight},
    language::t,
    run::{Playthrough, Tone},
};

pub fn plugin(app: &mut App) {
    app.add_observer(fail_challenge)
        .add_observer(report_kill)
        .add_observer(win);
}

pub fn start_fight(
    gauntlet: &Gauntlet,
    run: &mut Playthrough,
    here: &Here,
    commands: &mut Commands,
) -> Phase {
    let Some((door, bout)) = here
        .entrance()
        .and_then(|door| Some((door, PLAN.interior(door.room).fight?)))
    else {
        return Phase::Won;
    };
    let (_, region, step) = gauntlet.room();
    let (mut kind, level) = region.foe(bout.foe, step, &mut run.dice);
    let spurned = here
        .gods()
        .first()
        .and_then(|god| FoeKind::try_from(god.to_string()).ok());
    if let Some(god) = spurned.filter(|_| door.patrons.len() > 1) {
        run.note(Tone::Bad, t!("gauntlet-spurned", god = god.name()));
        kind = god;
    }
    let strength = bout.strength * (100 + PLAN.heat.strength * i32::from(gauntlet.heat)) / 100;
    commands.trigger(StartFight {
        foe: Foe::new(kind, level, strength),
        look: region.look,
        boss: bout.foe != Rank::Shade,
    });
    Phase::Fighting
}

fn fail_challenge(
    _: On<HeroWounded>,
    _: If<Res<Gauntlet>>,
    here: Here,
    mut run: ResMut<Playthrough>,
    mut commands: Commands,
) {
    if here.is_owed()
        && here
            .entrance()
            .is_some_and(|door| PLAN.interior(door.room).unhurt)
    {
        run.note(Tone::Bad, t!("gauntlet-challenge-lost"));
        commands.trigger(ForfeitRoom::new(here.hero.entity()));
    }
}

fn report_kill(
    _: On<FoeSlain>,
    gauntlet: If<Res<Gauntlet>>,
    fight: Res<Fight>,
    here: Here,
    mut run: ResMut<Playthrough>,
    mut commands: Commands,
) {
    // A trove's keeper carries nothing of its own.
    if let Some(bout) = here
        .entrance()
        .filter(|_| gauntlet.wager != Some(Wager::Trove))
        .and_then(|door| PLAN.interior(door.room).fight)
    {
        let monster = commands
            .spawn((
                Monster::new(fight.foe.level).of_kind(bout.foe.kind()),
                key(&gauntlet),
            ))
            .id();
        commands.trigger(Defeated::new(monster, here.hero.entity()));
        commands.entity(monster).despawn();
    }
    if let Some(wager) = gauntlet.wager {
        wager::settle(
            wager,
            fight.round,
            here.hero.entity(),
            &mut run,
            &mut commands,
        );
    }
    run.is_won = PLAN.place(gauntlet.depth).is_none();
    // At once, so that the room's reward is among the fight's spoils.
    claim(&here, &mut commands);
}

fn win(_: On<FightLeft>, mut gauntlet: If<ResMut<Gauntlet>>) {
    gauntlet.phase = Phase::Won;
}
