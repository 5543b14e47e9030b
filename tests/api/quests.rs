//! Quests, and the days that renew them.

use reward_plugin::{
    depth::EnterFloor,
    gear::{EquipGear, ReforgeGear},
    milestone::{AddCount, ReachCount},
    prelude::*,
    quest::{BeginDay, DayBegan, QuestAdvanced, QuestCompleted},
};

use crate::{
    diver::{Diver, assert_rejected},
    game::tables,
};

const QUESTS: &str = r#"
    currencies: {"gold": (kept: true), "gems": (kept: true)},
    monsters: {"rat": (loot: "none"), "ogre": (loot: "none")},
    loot: {"none": Nothing},
    quests: {
        "hunt": (kind: Daily, counts: Kills, goal: 2, gives: Currency("gold", 1)),
        "ogres": (counts: KillsOf("ogre"), goal: 3, gives: Currency("gold", 100)),
        "rich": (counts: Currency("gold"), goal: 100, gives: Currency("gems", 1)),
        "fish": (counts: Counter("fish"), goal: 10, gives: Nothing),
        "haul": (counts: Highest("fish"), goal: 10, gives: Nothing),
    }"#;

fn count(diver: &Diver, quest: &str) -> u64 {
    diver
        .tables()
        .quests()
        .get(quest)
        .unwrap()
        .progress(diver.get())
        .count
}

fn kill(diver: &mut Diver, kind: &str, times: usize) {
    (0..times).for_each(|_| _ = diver.slay(kind));
}

#[test]
fn each_new_day_pays_one_key_and_a_day_that_goes_backwards_pays_nothing() {
    let mut diver = Diver::abyss();
    for (day, keys, is_new) in [
        (0, 1, true),
        (0, 1, false),
        (5, 2, true),
        (4, 2, false),
        (5, 2, false),
    ] {
        let began = diver.hear::<DayBegan>(BeginDay::new(diver.hero, day));
        assert_eq!(
            (diver.money("abyss_keys"), !began.is_empty()),
            (keys, is_new)
        );
    }
    diver.retreat();
    let mut diver = diver.restarted();
    for (day, keys) in [(5, 2), (3, 2), (6, 3)] {
        diver.ask(BeginDay::new(diver.hero, day));
        assert_eq!(diver.money("abyss_keys"), keys);
    }
}

#[test]
fn a_daily_quest_waits_for_a_day_pays_once_on_it_and_starts_again() {
    let mut diver = Diver::with(QUESTS);
    kill(&mut diver, "rat", 2);
    assert_eq!(count(&diver, "hunt"), 0);
    diver.ask(BeginDay::new(diver.hero, 1));
    kill(&mut diver, "rat", 1);
    diver.ask(BeginDay::new(diver.hero, 2));
    kill(&mut diver, "rat", 1);
    assert_eq!((count(&diver, "hunt"), diver.money("gold")), (1, 0));
    kill(&mut diver, "rat", 5);
    assert_eq!((count(&diver, "hunt"), diver.money("gold")), (2, 1));
    diver.ask(BeginDay::new(diver.hero, 3));
    kill(&mut diver, "rat", 2);
    assert_eq!(diver.money("gold"), 2);
}

#[test]
fn a_quest_counts_across_runs_pays_once_and_its_reward_counts_for_others() {
    let mut diver = Diver::with(QUESTS);
    kill(&mut diver, "rat", 1);
    kill(&mut diver, "ogre", 2);
    diver.retreat();
    let mut diver = diver.restarted();
    assert_eq!(count(&diver, "ogres"), 2);
    let sources: Vec<_> = diver
        .slay("ogre")
        .iter()
        .map(|it| it.source.to_string())
        .collect();
    assert_eq!(sources, ["quest ogres", "quest rich"]);
    diver.ask(StartRun::new(8));
    kill(&mut diver, "ogre", 3);
    assert_eq!((diver.money("gold"), diver.money("gems")), (100, 1));
}

#[test]
fn a_counter_is_summed_over_runs_or_taken_at_its_highest() {
    let mut diver = Diver::with(QUESTS);
    diver.ask(AddCount::new(diver.hero, "fish", 6));
    diver.ask(StartRun::new(8));
    let advanced = diver.hear::<QuestAdvanced>(AddCount::new(diver.hero, "fish", 5));
    let advanced: Vec<_> = advanced
        .iter()
        .map(|it| (it.id.as_str(), it.count, it.goal))
        .collect();
    assert_eq!(
        (advanced, count(&diver, "haul")),
        (vec![("fish", 10, 10)], 6)
    );
    let completed = diver.hear::<QuestCompleted>(ReachCount::new(diver.hero, "fish", 11));
    assert!(completed.iter().map(|it| it.id).eq(["haul"]));
}

#[test]
fn a_quest_and_its_reward_are_banked_together_or_not_at_all() {
    let mut diver = Diver::with(QUESTS);
    let early = diver.save();
    kill(&mut diver, "ogre", 3);
    let quit = diver.restarted();
    assert_eq!((count(&quit, "ogres"), quit.money("gold")), (0, 0));

    // An old save of a run that was banked can complete it again, but never banks that.
    diver.retreat();
    diver.load_run(&early);
    kill(&mut diver, "ogre", 3);
    diver.retreat();
    assert_eq!((count(&diver, "ogres"), diver.money("gold")), (3, 100));
}

#[test]
fn a_goal_that_is_lowered_past_the_count_pays_at_the_next_deed() {
    let mut diver = Diver::with(QUESTS);
    kill(&mut diver, "ogre", 2);
    diver.ask(SwitchTables::new(tables(
        &QUESTS.replace("goal: 3", "goal: 1"),
    )));
    kill(&mut diver, "ogre", 2);
    assert_eq!(diver.money("gold"), 100);
}

#[test]
fn the_presets_quests_follow_kills_gear_and_floors() {
    let mut diver = Diver::at_level(50);
    let hero = diver.hero;
    diver.grant(Reward::currency("abyss_keys", 1));
    diver.grant(Reward::currency("abyss_coins", 100));
    let piece = diver.find("fine_weapon").id();
    let boss = diver
        .app
        .world_mut()
        .spawn(Monster::new(1).of_kind("boss"))
        .id();
    let completed = [
        diver.hear::<QuestCompleted>(EquipGear::new(hero, piece)),
        diver.hear(ReforgeGear::new(hero, piece)),
        diver.hear(EnterFloor::new(hero, 50)),
        diver.hear(Defeated::new(boss, hero)),
    ];
    let ids = completed.iter().flatten().map(|it| it.id);
    assert!(ids.eq([
        "dressed",
        "first_reforge",
        "halfway_down",
        "first_blood",
        "giant_slayer"
    ]));
    assert_eq!(count(&diver, "rock_bottom"), 50);
}

#[test]
fn quests_count_the_plugins_other_outcomes() {
    let deeds = [
        "Levels",
        "Chests",
        "Purchases",
        "Picks",
        "FloorsCleared",
        "Pieces",
        "Item(\"gem\")",
    ];
    let quests = deeds.map(|it| format!("{it:?}: (counts: {it}, goal: 99, gives: Nothing)"));
    let mut diver = Diver::with(&format!(
        r#"quests: {{{}}}, levels: (costs: [1, 1, 1]), adventure: (floors: 9),
        gear: (slots: {{"ring": ()}}, rarities: {{"plain": ()}}),
        shops: {{"shop": (stock: Item("gem", 2), prices: {{"gem": 0}})}},
        loot: {{"chest": All([Exp(2), Gear(), Item("gem", 3), Offer("choice")]), "choice": Item("rock")}}"#,
        quests.join(", ")
    ));
    let hero = diver.hero;
    let world = diver.app.world_mut();
    let chest = world.spawn(Chest::default()).id();
    let shop = world.spawn(Shop::new("shop")).id();
    diver.ask(OpenChest::new(chest, hero));
    diver.ask(StockShop::new(shop, hero));
    let offer = diver.offer().0;
    let ware = diver.wares(shop)[0].0;
    diver.ask(PickChoice::new(offer, 0));
    diver.ask(Buy::new(ware, hero));
    diver.ask(ClearFloor::new(hero, 1));
    assert_eq!(deeds.map(|it| count(&diver, it)), [2, 1, 1, 1, 1, 1, 5]);
}

#[test]
fn a_quest_that_can_never_be_completed_is_an_error() {
    assert_rejected(
        &QUESTS.replace("Of(\"ogre", "Of(\"orge"),
        "did you mean `ogre`?",
    );
    assert_rejected(&QUESTS.replace("goal: 3", "goal: 0"), "`goal` is 0");
    assert_rejected(&QUESTS.replace("Kills,", "Days,"), "never gets past 1");
}
