//! Tells the player what the plugin did, in the log and in floating text.

use bevy::prelude::*;
use reward_plugin::{
    pickup::Overflowed,
    prelude::*,
    translation::{Entry, TextKey},
};

use crate::{
    fight::Card,
    hero::{self, Hero},
    language::{Text, t},
    mode::Mode,
    run::{Playthrough, Tone},
    ui::floating::{Float, News},
};

pub fn plugin(app: &mut App) {
    app.add_observer(granted)
        .add_observer(spent)
        .add_observer(leveled_up)
        .add_observer(chest_dropped)
        .add_observer(picked)
        .add_observer(nothing_to_pick)
        .add_observer(achieved)
        .add_observer(overflowed)
        .add_observer(refused);
}

type Log<'w> = If<ResMut<'w, Playthrough>>;

fn granted(
    granted: On<Granted>,
    mode: Res<Mode>,
    hero: Hero,
    mut run: Log,
    mut commands: Commands,
) {
    let reward = &with_effective_amount(&granted.reward, &hero);
    let amount = reward.amount();
    let name = hero::name(reward, &hero.tables);
    let id = reward.id().map_or("", Id::as_str);
    let (tone, line, news) = match reward.kind() {
        _ if amount == 0 => return,
        // Kills come too thickly there to tell of each one's experience and coins; the HUD has both.
        kind if *mode == Mode::Abyss
            && granted.source == Source::Kill
            && (kind == RewardKind::Exp || id == "abyss_coins") =>
        {
            return;
        }
        RewardKind::Offer | RewardKind::Custom | RewardKind::Building => return,
        RewardKind::Heal => (Tone::Good, t!("log-healed", amount), News::Healed(amount)),
        RewardKind::Stat if id == "attack" && amount > 0 => {
            (Tone::Good, name, News::AttackUp(amount))
        }
        RewardKind::Stat if id == "max_hp" && amount > 0 => {
            (Tone::Good, name, News::MaxHealthUp(amount))
        }
        RewardKind::Stat | RewardKind::StatPercent => (Tone::Good, name.clone(), News::Loot(name)),
        RewardKind::Item if Card::new(id).is_some() => (
            Tone::Loot,
            t!("log-new-card", name),
            News::SkillGained(name),
        ),
        RewardKind::Item | RewardKind::Curio | RewardKind::Gear => {
            (Tone::Loot, t!("log-gained", name), News::Loot(name))
        }
        _ => (
            Tone::Loot,
            t!("log-plus", name),
            News::Loot(t!("log-plus", name)),
        ),
    };
    run.note(tone, line);
    commands.trigger(Float::hero(news));
}

/// A stat that was just granted, with the amount that it added under the percentages that are held.
fn with_effective_amount(reward: &Reward, hero: &Hero) -> Reward {
    let undone = reward.clone().with_amount(reward.amount().saturating_neg());
    match (reward.kind() == RewardKind::Stat).then(|| hero.change(&undone)) {
        Some(Some((with, without))) => undone.with_amount(with.saturating_sub(without)),
        _ => reward.clone(),
    }
}

fn spent(spent: On<Spent>, tables: Res<Tables>, mut run: Log) {
    let name = hero::name(&spent.cost, &tables);
    match spent.cost.kind() {
        RewardKind::Curio => run.note(Tone::Plain, t!("log-used-up", name)),
        _ if spent.cost.amount() <= 0 => {}
        _ if matches!(spent.source, Source::SoldTo(_) | Source::Sale) => {
            run.note(Tone::Plain, t!("log-sold", name));
        }
        _ if spent.source == Source::Death => run.note(Tone::Bad, t!("log-lost", name)),
        _ => run.note(Tone::Plain, t!("log-spent", name)),
    }
}

fn leveled_up(up: On<LeveledUp>, mut run: Log, mut commands: Commands) {
    let line = |level: u32| t!("log-level", level);
    // Of several levels at once, the last says it all.
    run.log
        .pop_front_if(|(_, last)| *last == line(up.level.saturating_sub(1)));
    run.note(Tone::Good, line(up.level));
    commands.trigger(Float::hero(News::LevelUp(up.level)));
}

fn chest_dropped(dropped: On<ChestDropped>, mut run: Log, mut commands: Commands) {
    let chest = Text::written(TextKey::ChestAnnouncement, &dropped.announcement);
    run.note(Tone::Loot, t!("log-chest", chest));
    commands.trigger(Float::foe(News::Loot(chest)));
}

fn picked(closed: On<OfferClosed>, mut run: Log) {
    run.picks.extend(
        closed
            .picked
            .as_ref()
            .and_then(|choice| choice.rewards.first().cloned()),
    );
}

fn nothing_to_pick(_: On<OfferEmpty>, mut run: Log) {
    run.note(Tone::Plain, t!("log-empty-offer"));
}

fn achieved(achieved: On<Achieved>, tables: Res<Tables>, mut run: Log) {
    let name = Text::name(Entry::Achievement(achieved.id), &tables);
    run.note(Tone::Loot, t!("log-achievement", name));
    run.achievements.push(name);
}

fn refused(refused: On<Refused>, tables: Res<Tables>, mut run: Log) {
    run.note(Tone::Bad, hero::refusal_text(&refused.reason, &tables));
}

fn overflowed(rest: On<Overflowed>, tables: Res<Tables>, mut run: Log) {
    let name = hero::name(&rest.reward, &tables);
    run.note(Tone::Bad, t!("log-no-room", name));
}
