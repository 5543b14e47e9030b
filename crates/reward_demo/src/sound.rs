//! What the plugin's outcomes and the fights sound like, and the mute.

#[cfg(any(feature = "sound", not(target_os = "linux")))]
mod speaker;
#[cfg(any(feature = "sound", not(target_os = "linux"), test))]
mod tune;

use std::collections::BTreeMap;

use bevy::prelude::*;
use reward_plugin::prelude::*;

use crate::{
    hero::Hero,
    mode::Screen,
    run::{Finish, Outcome},
    settings::Settings,
    ui::{
        floating::{Anchor, Float, News},
        rarity::Rarity,
    },
};

/// Whether this build can make a sound.
pub const IS_BUILT: bool = cfg!(any(feature = "sound", not(target_os = "linux")));

/// Seconds before a sound may start again, so that a heap of coins is not ten times as loud.
const REST: f32 = 0.08;

pub fn plugin(app: &mut App) {
    app.add_message::<Sound>()
        .add_observer(granted.run_if(in_state(Screen::Playing)))
        .add_observer(floated)
        .add_observer(finished)
        .add_observer(always::<LeveledUp>(Sound::LevelUp))
        .add_observer(always::<ChestOpened>(Sound::Chest))
        .add_observer(always::<OfferOpened>(Sound::Cards))
        .add_observer(always::<Refused>(Sound::Refusal))
        .add_observer(cue);
}

/// Plays the sounds, if this build can.
pub fn speaker_plugin(_app: &mut App) {
    #[cfg(any(feature = "sound", not(target_os = "linux")))]
    _app.add_plugins(speaker::plugin);
}

/// A sound that is to be heard now.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sound {
    Coin,
    Loot,
    RareLoot,
    Heal,
    Chest,
    Cards,
    LevelUp,
    Hit,
    Hurt,
    Refusal,
    Victory,
    Death,
}

/// Asks for a sound, which the mute or its own last playing may hold back.
#[derive(Event)]
struct Cue(Sound);

fn cue(
    cue: On<Cue>,
    settings: Res<Settings>,
    time: Res<Time>,
    mut last_played: Local<BTreeMap<Sound, f32>>,
    mut sounds: MessageWriter<Sound>,
) {
    let now = time.elapsed_secs();
    let has_rested = last_played.get(&cue.0).is_none_or(|last| now - last > REST);
    if has_rested && !settings.is_muted() {
        last_played.insert(cue.0, now);
        sounds.write(cue.0);
    }
}

fn always<E: Event>(sound: Sound) -> impl Fn(On<E>, Commands) {
    move |_, mut commands| commands.trigger(Cue(sound))
}

fn granted(granted: On<Granted>, hero: Hero, mut commands: Commands) {
    let reward = &granted.reward;
    commands.trigger(Cue(match reward.kind() {
        _ if reward.amount() <= 0 => return,
        RewardKind::Currency => Sound::Coin,
        RewardKind::Heal => Sound::Heal,
        RewardKind::Stat | RewardKind::StatPercent => Sound::Loot,
        RewardKind::Item | RewardKind::Curio | RewardKind::Gear => {
            match hero.rarity(reward) < Rarity::Rare {
                true => Sound::Loot,
                false => Sound::RareLoot,
            }
        }
        _ => return,
    }));
}

fn floated(float: On<Float>, mut commands: Commands) {
    commands.trigger(Cue(match (&float.news, float.over) {
        (News::Damage(_) | News::CriticalHit(_), _) | (News::HealthLost(1..), Anchor::Foe) => {
            Sound::Hit
        }
        (News::HealthLost(1..), _) => Sound::Hurt,
        _ => return,
    }));
}

fn finished(finish: On<Finish>, mut commands: Commands) {
    commands.trigger(Cue(match finish.0 {
        Outcome::Death => Sound::Death,
        Outcome::Victory | Outcome::Retreat => Sound::Victory,
    }));
}
