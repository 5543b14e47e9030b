//! Ending a run, and what outlives it.

use reward_plugin::prelude::*;

use crate::{game::Game, sample::text};

const KEPT: &str = r#"currencies: {"gold": (start: 3), "gems": (kept: true)},
    items: {"wand": (kept: true, stats: {"attack": 2}), "bread": ()}"#;

pub fn banked(game: &Game, currency: &str) -> u64 {
    game.resource::<Profile>()
        .account("looter")
        .map_or(0, |account| account.currencies().get(currency))
}

pub fn rich() -> Game {
    let mut game = Game::with_sections(KEPT);
    for reward in [
        Reward::currency("gold", 9),
        Reward::currency("gems", 5),
        Reward::item("wand", 1),
        Reward::item("bread", 1),
    ] {
        game.give(reward);
    }
    game
}

#[test]
fn ending_a_run_banks_what_is_kept_once_and_clears_the_rest() {
    let mut game = rich();
    game.watch::<RunEnded>();
    game.send(EndRun::new());
    game.send(EndRun::new());
    assert_eq!(game.refusals(), [Refusal::RunOver]);
    assert_eq!(
        text(&game.take::<RunEnded>()[0].summary("looter").unwrap().banked),
        ["5 gems", "wand"]
    );
    game.send(StartRun::new(2));
    assert_eq!(
        (
            game.gold(),
            game.get::<Wallet>().get("gems"),
            game.stat("attack")
        ),
        (3, 5, 2)
    );
    assert_eq!(game.get::<Inventory>().iter().count(), 1);
    game.give(Reward::currency("gems", 1));
    game.send(EndRun::new());
    assert_eq!(banked(&game, "gems"), 6);
}

#[test]
fn the_summary_lists_kills_gold_picks_and_keystones_with_a_kill_of_the_same_frame() {
    let mut game = Game::dungeon();
    game.watch::<RunEnded>();
    game.send(OpenOffer::tokens(game.hero));
    game.send(PickChoice::new(game.offer().0, 0));
    game.report_kill(Monster::new(1).of_kind("boss"));
    game.send(EndRun::new());
    let summary = game.take::<RunEnded>().remove(0).summaries.remove(0);
    let history = &summary.holdings.history;
    assert_eq!(
        (history.kills(), history.picks(), text(&summary.banked)),
        (1, 1, vec!["1 keystone".into()])
    );
    assert_eq!(
        history.earned().get("gold") as i64,
        crate::sample::total(&game.grants(), "gold")
    );
    assert_eq!(game.resource::<TokenPool>().remaining(), 98);
}

#[test]
fn what_is_gained_or_spent_between_runs_is_banked_at_once() {
    let mut game = rich();
    game.send(EndRun::new());
    game.send(Spend::new(game.hero, Reward::currency("gems", 2)));
    assert_eq!(banked(&game, "gems"), 3);
}

#[test]
fn a_run_that_is_abandoned_or_whose_looter_was_despawned_is_still_banked() {
    let mut game = rich();
    game.send(StartRun::new(2));
    assert_eq!(banked(&game, "gems"), 5);
    game.give(Reward::currency("gems", 2));
    let hero = game.hero;
    game.world().despawn(hero);
    game.send(EndRun::new());
    assert_eq!(banked(&game, "gems"), 7);
}

#[test]
fn a_looter_that_has_done_nothing_keeps_what_the_game_gave_it_into_a_new_run() {
    let mut game = Game::with_sections(KEPT);
    game.hero = game.spawn((
        Looter::default(),
        Wallet::default().with("gold", 50),
        Experience::at_level(4),
    ));
    game.send(StartRun::new(2));
    assert_eq!((game.gold(), game.get::<Experience>().level()), (53, 4));
}

#[test]
fn one_seed_gives_the_same_rewards_whatever_came_before_and_another_does_not() {
    let mut game = Game::dungeon();
    let digests = [5, 5, 6].map(|seed| {
        game.send(StartRun::new(seed));
        (1..=10).for_each(|level| game.kill((Monster::new(level), StoredChest::default())));
        game.resource::<Run>().digest()
    });
    assert!(
        digests[0] == digests[1] && digests[1] != digests[2],
        "{digests:?}"
    );
}

#[test]
fn a_pooled_monster_rolls_the_same_in_every_run_of_one_seed() {
    let mut game = Game::with_sections(r#"loot: {"rat": Currency("gold", (max: 1000000))}"#);
    let rat = game.spawn(Monster::new(1).with_loot("rat"));
    let [first, second] = [7, 7].map(|seed| {
        game.send(StartRun::new(seed));
        for _ in 0..3 {
            game.world()
                .entity_mut(rat)
                .insert(Monster::new(1).with_loot("rat"));
            game.send(Defeated::new(rat, game.hero));
        }
        game.update();
        game.grants()
    });
    assert_eq!((first.len(), first), (3, second));
}

#[test]
fn a_chest_stays_opened_between_runs_and_is_full_again_in_the_next() {
    let mut game = Game::with_sections(&format!(
        r#"{KEPT}, loot: {{"chest": Currency("gems", 4)}}"#
    ));
    let open = OpenChest::new(game.spawn(Chest::default()), game.hero);
    game.send(open.clone());
    game.send(EndRun::new());
    game.send(open.clone());
    assert_eq!(
        (game.refusals(), banked(&game, "gems")),
        (vec![Refusal::AlreadyPaid], 4)
    );
    game.send(StartRun::new(2));
    game.send(open);
    assert_eq!(game.get::<Wallet>().get("gems"), 8);
}

#[test]
fn an_achievements_pay_reaches_the_profile_with_it_and_only_once() {
    let mut game = Game::with_sections(&format!(
        r#"{KEPT}, achievements: {{"whale": (gives: Currency("gems", 7))}}"#
    ));
    game.give(Reward::currency("gems", 100));
    let (before, _) = game.state();
    game.send(Achieve::new(game.hero, "whale"));
    assert_eq!(banked(&game, "gems"), 7);
    let (_, profile) = game.state();
    game.watch::<RunEnded>();
    game.send(EndRun::new());
    assert_eq!(
        text(&game.take::<RunEnded>()[0].summaries[0].banked),
        ["107 gems"]
    );

    // A run that was saved before the achievement is paid through the profile that has it.
    game.send(LoadSave::new(before, profile));
    assert_eq!(game.get::<Wallet>().get("gems"), 107);
    game.send(EndRun::new());
    assert_eq!(banked(&game, "gems"), 107);
}
