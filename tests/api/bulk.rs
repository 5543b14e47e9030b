//! Many rolls in one request, against as many single requests.

use std::collections::BTreeMap;

use bevy::prelude::*;
use reward_core::limit;
use reward_plugin::{
    pickup::Whereabouts,
    prelude::*,
    quest::{QuestAdvanced, QuestCompleted},
    tables::TableSource,
};

use crate::{
    game::{Game, tables},
    trade::{Bag, Purse, RING, gold, with_built_in_store, with_own_stores},
};

const TIMES: u64 = 600;

type Sums = BTreeMap<Subject, i128>;

fn sums(rewards: impl IntoIterator<Item = Reward>) -> Sums {
    let mut sums = Sums::new();
    for reward in rewards {
        *sums.entry(reward.subject()).or_default() += i128::from(reward.amount());
    }
    sums.retain(|_, sum| *sum != 0);
    sums
}

/// All that rolls have led to, apart from how it was divided among the outcomes.
#[derive(Debug, PartialEq)]
struct Results {
    rolls: u64,
    dropped: Sums,
    granted: Sums,
    lost: Sums,
    on_ground: Sums,
    levels: Vec<u32>,
    quests: Vec<Id>,
    purse: Option<Purse>,
    bag: Option<Bag>,
    /// The run's save, without the digest and the pickups, which go by the sums.
    run: serde_json::Value,
    profile: ProfileSave,
}

fn results(game: &mut Game) -> Results {
    let rolled = game.take::<Rolled>();
    let (run, profile) = game.state();
    let mut run = serde_json::to_value(run).unwrap();
    for field in ["digest", "ground"] {
        run["run"].as_object_mut().unwrap().remove(field).unwrap();
    }
    let overflows = game.overflows().into_iter();
    let lost = overflows.filter(|it| it.1 == Whereabouts::Lost);
    let hero = game.hero;
    Results {
        rolls: rolled.iter().map(|it| it.times).sum(),
        dropped: sums(rolled.into_iter().flat_map(|it| it.rewards)),
        granted: sums(game.grants()),
        lost: sums(lost.map(|it| it.0)),
        on_ground: sums(game.lying()),
        levels: (game.take::<LeveledUp>().iter().map(|it| it.level)).collect(),
        quests: (game.take::<QuestCompleted>().iter().map(|it| it.id)).collect(),
        purse: game.world().get(hero).cloned(),
        bag: game.world().get(hero).cloned(),
        run,
        profile,
    }
}

/// Checks that one request for `TIMES` rolls does what so many requests do, and returns what that is.
#[track_caller]
fn assert_same_in(new_game: impl Fn() -> Game, request: impl Fn(Entity) -> RollTable) -> Results {
    let [mut bulk, mut singly] = [(); 2].map(|()| {
        let mut game = new_game();
        game.watch::<Rolled>();
        game.watch::<QuestCompleted>();
        game
    });
    bulk.send(request(bulk.hero).times(TIMES));
    (0..TIMES).for_each(|_| singly.send(request(singly.hero)));
    let all = results(&mut bulk);
    assert_eq!(all, results(&mut singly));
    assert_eq!((all.rolls, bulk.refusals()), (TIMES, vec![]));
    all
}

fn granted(hero: Entity) -> RollTable {
    RollTable::new("t").granted_to(hero)
}

#[track_caller]
fn assert_same(sections: &str) -> Results {
    assert_same_in(|| with_own_stores(sections), granted);
    assert_same_in(|| with_built_in_store(sections), granted)
}

const STATEFUL: &str = r#"currencies: {"gold": (kept: true)}, loot: {"t": All([
    Currency("gold", (min: 0, max: 9, per: {"counter:streak": 1})),
    Pity(id: "run", rule: Hard(chance: 0.05, at: 13), hit: Item("ruby"), miss: Exp(0)),
    Pity(id: "profile", scope: Profile, rule: Hard(chance: 0, at: 7), hit: Custom("wish"), miss: Exp(2)),
    OneOf([
        (weight: 1, limit: 40, drop: Item("crown")),
        (weight: 3, drop: AddCounter("streak", 1)),
        (weight: 1, drop: SetCounter("streak", 0)),
    ]),
])}"#;

#[test]
fn pity_limits_and_counters_run_on_from_roll_to_roll() {
    let all = assert_same(STATEFUL);
    assert_eq!(all.granted[&Subject::item("crown")], 40);
    assert_eq!(all.granted[&Subject::custom("wish")], (TIMES / 7).into());
}

#[test]
fn rolls_that_are_keyed_not_granted_or_for_nobody_are_the_same_too() {
    let requests: [fn(Entity) -> RollTable; 4] = [
        |hero| granted(hero).with_key(3),
        |hero| granted(hero).with_var("counter:streak", 5),
        |hero| RollTable::new("t").for_looter(hero),
        |_| RollTable::new("t"),
    ];
    for request in requests {
        assert_same_in(|| with_built_in_store(STATEFUL), request);
    }
}

#[test]
fn rolls_between_runs_go_on_from_those_of_the_run_and_are_banked() {
    let new_game = || {
        let mut game = with_built_in_store(STATEFUL);
        (0..3).for_each(|_| game.send(granted(game.hero)));
        game.send(EndRun::new());
        game.grants();
        game
    };
    assert_same_in(new_game, granted);
}

#[test]
fn a_table_that_reads_what_it_grants_sees_each_grant_in_time() {
    let reads = [
        r#"Currency("gold", (min: 1, max: 3, per: {"wallet:gold": 0.01}))"#,
        r#"Currency("gold", "1d3 + wallet:gold / 100")"#,
        r#"If(AtLeast("held:key", 9), Item("ore"), Chance(0.1, Item("key")))"#,
        r#"If(AtLeast("held:wish", 9), Item("ore"), Chance(0.1, Custom("wish")))"#,
        r#"If(Flag("lit"), Item("ore"), Chance(0.02, Item("lamp")))"#,
        r#"All([Chance(0.05, Item("clover")), Currency("gold", (min: 1, per: {"stat:luck": 1}))])"#,
        r#"All([Stat("luck", (min: -2, max: 3)), Currency("gold", (min: 1, per: {"stat:luck": 1}))])"#,
        r#"OneOf([(weight: 1, drop: Curio("fury")), (weight: 9, drop: Item("ore"))])"#,
    ];
    for table in reads {
        assert_same(&format!(
            r#"stats: {{"luck": ()}}, curios: {{"fury": (max_rank: 4)}}, customs: {{"wish": ()}},
            items: {{"key": (), "ore": (), "lamp": (flags: ["lit"]), "clover": (stats: {{"luck": 1}})}},
            loot: {{"t": {table}}}"#
        ));
    }
}

#[test]
fn each_heal_is_rounded_by_itself() {
    let new_game = || {
        let mut game = with_built_in_store(
            r#"stats: {"max_hp": (base: 5000), "heal_gain": (base: 50)}, loot: {"t": Heal(1)}"#,
        );
        game.hurt(4000);
        game
    };
    let all = assert_same_in(new_game, granted);
    assert_eq!(all.granted[&Reward::heal(1).subject()], TIMES.into());
}

const LEVELS_AND_QUESTS: &str = r#"
    levels: (then: (base: 20, step: 10), last: 14, gives: All([Table("vein"), Offer("cards"),
        Currency("gems", (min: 1, per: {"held:ore": 1}))])),
    quests: {
        "miner": (counts: Item("ore"), goal: 100, gives: Currency("gems", (min: 1, per: {"wallet:gold": 1}))),
        "magnate": (counts: Currency("gold"), goal: 1000000, gives: Exp(1)),
    },
    loot: {
        "t": All([Exp((min: 1, max: 4)), Table("vein"), Currency("gold", (min: 1, per: {"looter:level": 1}))]),
        "vein": Pity(id: "vein", rule: Hard(chance: 0.1, at: 5), hit: Item("ruby"), miss: Item("ore")),
        "cards": All([Item("strike"), Item("guard")]),
    }"#;

#[test]
fn levels_and_quests_pay_at_the_roll_that_reaches_them() {
    let all = assert_same(LEVELS_AND_QUESTS);
    assert_eq!(all.levels, Vec::from_iter(2..=14));
    assert_eq!(all.quests, ["miner"]);
}

#[test]
fn levels_wait_for_the_end_of_a_fight() {
    let new_game = || {
        let mut game = with_built_in_store(LEVELS_AND_QUESTS);
        game.send(FightBegan::new(game.hero));
        game
    };
    assert!(assert_same_in(new_game, granted).levels.is_empty());
}

const CAPPED: &str = r#"
    currencies: {"gold": (max: 500), "gems": (max: 300, spills: true)},
    items: {"ore": (stack: 20), "ruby": (stack: 3), "key": (max: 5)},
    loot: {"t": All([Currency("gold", 2), Currency("gems", 1),
        OneOf([(weight: 5, drop: Item("ore", 2)), (weight: 2, drop: Item("ruby")), (weight: 1, drop: Item("key"))])])}"#;

#[test]
fn caps_and_slots_fill_in_the_order_of_the_rolls() {
    for slots in ["", "inventory: (slots: 12),"] {
        let all = assert_same(&format!("{slots} {CAPPED}"));
        assert_eq!(all.lost, sums([gold(2 * TIMES - 500)]));
        assert_eq!(all.on_ground[&Subject::currency("gems")], 300);
    }
}

#[test]
fn the_game_is_told_one_sum_for_each_thing() {
    let quest = r#"quests: {"rich": (counts: Currency("gold"), goal: 900, gives: Exp(1))}"#;
    let mut game = with_built_in_store(&format!("{quest}, inventory: (slots: 12), {CAPPED}"));
    game.watch::<Rolled>();
    game.watch::<QuestAdvanced>();
    game.send(granted(game.hero).times(TIMES));
    assert_eq!(game.take::<Rolled>()[0].rewards.len(), 5);
    assert_eq!(game.grants().len(), 5);
    assert_eq!(game.lying().len(), 4);
    let progress = game.take::<QuestAdvanced>();
    assert_eq!(Vec::from_iter(progress.iter().map(|it| it.count)), [500]);
}

#[test]
fn a_sum_too_large_for_one_reward_is_told_in_parts() {
    let all = assert_same(r#"loot: {"t": Currency("gold", 20000000000000000)}"#);
    assert!(all.granted[&Subject::currency("gold")] > i64::MAX.into());
}

#[test]
fn a_table_that_can_drop_what_does_not_add_up_is_refused_however_rarely_it_would() {
    for (drop, kind) in [
        ("Gear()", RewardKind::Gear),
        (r#"Offer("cards")"#, RewardKind::Offer),
        (r#"Curio("purse")"#, RewardKind::Curio),
        (
            r#"All([Table("cards"), Props({"charges": 3}, Table("cards"))])"#,
            RewardKind::Item,
        ),
    ] {
        let mut game = with_built_in_store(&format!(
            r#"{RING}, curios: {{"purse": (gives: Currency("gold", 1))}},
            loot: {{"t": Chance(1e-9, Table("rare")), "rare": {drop}, "cards": Item("strike")}}"#
        ));
        let refusal = game.refusal_of(granted(game.hero).times(2));
        assert!(matches!(refusal, Refusal::DoesNotAddUp(it) if it.kind == kind));
    }
}

#[test]
fn too_many_rolls_or_visits_are_refused_beforehand() {
    let mut game = with_built_in_store(r#"loot: {"t": Item("ore"), "long": Repeat(1000, Exp(1))}"#);
    for (table, times) in [
        ("t", limit::BULK_ROLLS + 1),
        ("t", u64::MAX),
        ("long", limit::BULK_VISITS / 1000),
    ] {
        let request = RollTable::new(table).granted_to(game.hero).times(times);
        assert_eq!(game.refusal_of(request), Refusal::TooManyRolls(times));
    }
}

#[test]
fn rolls_before_one_that_fails_stand_and_a_first_that_fails_changes_nothing() {
    let mut game = with_built_in_store(
        r#"loot: {"t": All([AddCounter("n", 1), Currency("gold", 1),
            If(AtLeast("counter:n", 6), Repeat((min: 0, per: {"counter:n": 1000000}), Nothing))])}"#,
    );
    game.watch::<Rolled>();
    game.send(granted(game.hero).times(9));
    assert_eq!(game.take::<Rolled>()[0].times, 5);
    assert_eq!((game.gold(), game.get::<History>().counter("n")), (5, 5));
    let too_long = Refusal::RollTooLong("t".into());
    let refused = game.take::<Refused>().remove(0);
    assert_eq!((&refused.reason, refused.is_follow_up), (&too_long, true));
    assert_eq!(game.refusal_of(granted(game.hero).times(9)), too_long);
}

#[test]
fn a_formula_that_fails_ends_the_rolls_there() {
    let mut game = with_built_in_store(
        r#"loot: {"t": All([AddCounter("n", 1), Currency("gold", "12 / (4 - counter:n)")])}"#,
    );
    game.send(granted(game.hero).times(9));
    assert_eq!(game.grants(), [gold(4 + 6 + 12)]);
    assert!(matches!(game.refusals()[..], [Refusal::BadFormula { .. }]));
}

#[test]
fn no_time_away_rolls_nothing() {
    let mut game = with_built_in_store(STATEFUL);
    game.watch::<Rolled>();
    game.send(granted(game.hero).times(0));
    assert_eq!(game.take::<Rolled>()[0].times, 0);
    assert_eq!((game.grants(), game.refusals()), (vec![], vec![]));
}

#[test]
fn a_request_for_many_rolls_waits_in_a_save() {
    const SECTIONS: &str = r#"loot: {"t": Currency("gold", 2)}"#;
    let mut game = Game::with_sections(SECTIONS);
    let broken = Tables::from_ron("(").unwrap_err();
    game.send(SwitchTables::new(TableSource::Broken(broken)));
    game.send(granted(game.hero).times(TIMES));
    let mut resumed = Game::new(RewardPlugin::new(tables(SECTIONS)));
    resumed.load(&game.state());
    assert_eq!(resumed.grants(), [gold(2 * TIMES)]);
}
