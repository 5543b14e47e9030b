//! The bot's play on the shared screens. It sends the inputs that a player's keys and clicks send.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_timer};
use reward_plugin::{catalog::Effect, prelude::*};

use crate::{
    deck::{CardWork, DeckInput},
    dice::{self, Dice},
    fight::{Arena, Card, Fight, FightInput, tactics},
    focus::{Attention, Focus},
    hero::Hero,
    mode::Screen,
    options::{Options, Picks},
    picker::PickerInput,
    run::Playthrough,
};

/// Slow enough to follow in a window.
const PACE: Duration = Duration::from_millis(300);

pub fn plugin(app: &mut App) {
    let playing = |options: Res<Options>| options.bot_plays();
    let hurried = |options: Res<Options>| options.headless;
    app.configure_sets(
        Update,
        BotTurn
            .run_if(in_state(Screen::Playing))
            .run_if(playing)
            .run_if(hurried.or_else(on_timer(PACE))),
    )
    .add_systems(Update, act.in_set(BotTurn));
}

/// Where a mode's own bot acts, when the mode is in front.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct BotTurn;

pub fn act(
    attention: Attention,
    hero: Hero,
    run: Res<Playthrough>,
    fight: Option<(Res<Fight>, Res<Arena>)>,
    offers: Query<&Offer>,
    options: Res<Options>,
    mut commands: Commands,
) {
    match (attention.focus(), fight) {
        (Focus::Fight, Some((_, arena))) if arena.ending.is_some() => {
            commands.trigger(FightInput::Leave);
        }
        (Focus::Fight, Some((fight, _))) => commands.trigger(tactics::choose(&fight)),
        (Focus::Picker(offer), _)
            if options.picks == Picks::Random
                && let Ok(offer) = offers.get(offer) =>
        {
            let last = offer.choices().len() as i32 - 1;
            let index = Dice::new(run.seed, !hero.history().picks()).range(0..=last);
            commands.trigger(PickerInput::Pick(index as usize));
        }
        (Focus::Picker(offer), _) => {
            let choices = offers
                .get(offer)
                .map_or(&[][..], Offer::choices)
                .iter()
                .enumerate();
            let best = choices.max_by_key(|(index, choice)| {
                let worth: i64 = choice.rewards.iter().map(|it| worth(it, &hero, &run)).sum();
                // The seed settles a tie, so that each of a class's builds gets played.
                (worth, dice::mix(dice::mix(run.seed) ^ *index as u64))
            });
            commands.trigger(best.map_or(PickerInput::Skip, |(index, _)| PickerInput::Pick(index)));
        }
        (Focus::Deck, _) => {
            let powers = hero.powers();
            let cards = run.deck.cards.iter().enumerate();
            let rating = |(_, card): &(usize, &Card)| tactics::rating(card, &powers);
            let chosen = match run.deck.work() {
                Some(CardWork::Upgrade) => cards.max_by_key(rating),
                Some(CardWork::Remove) => cards.min_by_key(rating),
                None => None,
            };
            commands
                .trigger(chosen.map_or(DeckInput::Close, |(index, _)| DeckInput::Choose(index)));
        }
        _ => {}
    }
}

/// Roughly how much gold the bot would give for a reward.
pub fn worth(reward: &Reward, hero: &Hero, run: &Playthrough) -> i64 {
    let powers = hero.powers();
    let point = |stat: Id| match stat.as_str() {
        "attack" if run.class != "wizard" => 50,
        "magic_attack" if run.class == "wizard" => 50,
        "armor" => 45,
        "attack" | "ap" => 30,
        "ward" | "venom" => 20,
        "spikes" | "recovery" | "lifesteal" => 12,
        "max_hp" => 6,
        _ => 3,
    };
    let effect = |it: &Effect| (it.flat + it.percent / 2) * point(it.stat);
    let amount = reward.amount().clamp(-1000, 1000);
    match (reward.kind(), reward.id()) {
        (RewardKind::Stat, Some(id)) => amount * point(id),
        (RewardKind::Currency, _) => amount / 2,
        (RewardKind::Heal, _) => amount.min((hero.max_health() - hero.health()).into()),
        (RewardKind::Item, Some(id)) => {
            match (Card::new(id.as_str()), hero.catalog().items.get(id)) {
                (Some(card), _) => {
                    let rating = |card| i64::from(tactics::rating(card, &powers));
                    let deck = &run.deck.cards;
                    2 * (rating(&card)
                        - deck.iter().map(rating).sum::<i64>() / deck.len().max(1) as i64)
                }
                (None, Some(info)) => info.effects.iter().map(effect).sum(),
                (None, None) => 0,
            }
        }
        (RewardKind::Curio, Some(id)) if let Some(info) = hero.catalog().curios.get(id) => {
            let stats: i64 = info.effects.iter().map(effect).sum();
            let perk = hero.perk(reward.subject());
            let rules = match perk.and_then(|perk| perk.build) {
                Some(build) => {
                    let suits = i64::from(run.builds.contains(&build));
                    20 + 60 * suits + 20 * hero.progress_in(build) as i64
                }
                None if info.effects.is_empty() || perk.is_some() => 40,
                None => 0,
            };
            stats + rules
        }
        _ => 20,
    }
}
