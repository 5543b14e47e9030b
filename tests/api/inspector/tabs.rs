//! What each tab shows and does.

use bevy::prelude::*;
use reward_inspector::RewardInspectorPlugin;
use reward_plugin::{ledger::Ledger, prelude::*};

use super::Panel;
use crate::game::{Game, tables};

const MINE: &str = r#"loot: {
    "vein": OneOf([
        (weight: 3, drop: Currency("ore", (min: 1, max: 4))),
        (weight: 1, when: AtLeast("depth", 2), drop: Table("pocket")),
    ]),
    "pocket": If(Flag("lucky"), Item("ruby", 2), Item("ruby")),
    "geode": Pity(id: "geode", rule: Hard(chance: 0, at: 3), hit: Item("opal")),
}"#;

fn open(game: Game, tab: &str) -> Panel {
    let mut panel = Panel::new(game);
    panel.click(tab);
    panel
}

#[test]
fn the_ledger_lists_filters_and_pauses() {
    let mut panel = open(Game::with_sections(MINE), "Ledger");
    let hero = panel.hero();
    let game = panel.game();
    game.send(Grant::new(hero, Reward::currency("ore", 9)).because("gift"));
    game.send(Spend::new(hero, Reward::currency("ore", 4)));
    game.send(Spend::new(hero, Reward::currency("ore", 40)));
    panel.wait_for("0 · 9 ore · gift · looter");
    panel.wait_for("1 · spent 4 ore · the game · looter");
    panel.wait_for_part("2 · refused Spend");

    panel.click("Spends");
    assert_eq!(
        panel.texts(" · looter"),
        ["1 · spent 4 ore · the game · looter"]
    );
    panel.click("All");
    panel.type_in("Filter", "GIFT");
    assert_eq!(panel.texts(" · looter"), ["0 · 9 ore · gift · looter"]);

    panel.click("Pause");
    panel
        .game()
        .send(Grant::new(hero, Reward::exp(1)).because("gift"));
    panel.wait_for("Resume (+1)");
    assert_eq!(panel.texts(" · looter").len(), 1);
    panel.click("Resume (+1)");
    assert_eq!(panel.texts(" · looter").len(), 2);
}

#[test]
fn a_ledger_entry_opens_its_path_with_each_steps_chance() {
    let mut panel = open(Game::with_sections(MINE), "Ledger");
    let hero = panel.hero();
    panel.game().send(RollTable::new("vein").granted_to(hero));
    panel.click_part("ore · table vein");
    assert!(
        panel
            .wait_for_part("one of 2")
            .ends_with("100% · game.rewards.ron:2")
    );
    panel.wait_for("table pocket · needs depth >= 2 · left out");
}

#[test]
fn a_full_ledger_draws_only_the_newest_rows() {
    let mut panel = open(Game::with_sections(MINE), "Ledger");
    for _ in 0..3000 {
        panel.game().give(Reward::currency("ore", 1));
    }
    panel.wait_for_part("2999 · 1 ore");
    assert!((20..40).contains(&panel.texts("1 ore").len()));
}

#[test]
fn looters_shows_the_wallet_a_pending_level_and_each_stats_sources() {
    let mut game = Game::dungeon();
    game.send(Grant::new(game.hero, Reward::stat("attack", 3)).because("potion"));
    game.send(Grant::new(game.hero, Reward::stat_percent("attack", 50)).because("rage"));
    game.give(Reward::item("bread", 2));
    game.kill((Monster::new(3), GoldMult(0.0)));
    let mut panel = open(game, "Looters");
    panel.wait_for("rerolls: 2");
    panel.wait_for("Level 1: 3 of 2 exp, and a level-up waits for the fight to end");
    for row in ["attack · 6 · base 1", "+3 · potion", "+50% · rage"] {
        panel.wait_for(row);
    }
    panel.click("Inventory (1)");
    panel.wait_for_part("bread · 2");
    panel.click("Curios (0)");
    panel.wait_for("It holds no curios.");
}

#[test]
fn looters_shows_the_chance_of_a_pity_counters_next_try() {
    let mut panel = open(Game::with_sections(MINE), "Looters");
    panel.click("Pity (1)");
    assert!(panel.wait_for_part("geode · ").ends_with(" · 0 · 0%"));
    let hero = panel.hero();
    (0..2).for_each(|_| panel.game().send(RollTable::new("geode").granted_to(hero)));
    assert!(panel.wait_for_part("geode · ").ends_with(" · 2 · 100%"));
}

#[test]
fn any_reward_can_be_granted_and_the_ledger_marks_it() {
    let mut panel = open(Game::dungeon(), "Looters");
    panel.choose("Choose", "gold");
    panel.set_number("Amount", 25);
    panel.click("Grant");
    panel.choose("Kind", "stat");
    panel.type_in("Id", "luck");
    panel.click("Grant");
    assert_eq!((panel.game().gold(), panel.game().stat("luck")), (25, 25));
    panel.click("Ledger");
    panel.wait_for("0 · 25 gold · inspector · looter · debug");
}

#[test]
fn variables_and_flags_can_be_set_for_the_run_or_the_looter() {
    let mut panel = open(Game::dungeon(), "Looters");
    panel.click("Variables");
    panel.click_part("floor · 0");
    panel.set_number("Value", 3);
    panel.click("Set");
    panel.click_part("kitten · off");
    panel.click("Looter's");
    panel.click("Flag on");
    panel.wait_for_part("kitten · on");
    assert_eq!(
        *panel.game().resource::<Run>().vars(),
        Vars::new().with("floor", 3)
    );
    assert_eq!(*panel.game().get::<Vars>(), Vars::new().with_flag("kitten"));
}

#[test]
fn the_pool_shows_every_token_and_can_be_emptied() {
    let mut panel = open(Game::dungeon(), "Pool");
    panel.wait_for("left: 98");
    panel.wait_for("rarest ap: 3 left, 0 on offer, 0 taken");
    // 1 - C(95, 3) / C(98, 3)
    panel.wait_for("rarest · 8.99% · 0.09");
    panel.click("Open an offer");
    panel.wait_for("on offer: 3");
    panel.click("Take until empty");
    panel.wait_for("taken: 98");
    panel.wait_for("rarest · 0% · 0");
    assert_eq!(panel.game().resource::<TokenPool>().remaining(), 0);
    assert!(
        panel
            .game()
            .resource::<Ledger>()
            .iter()
            .all(|entry| entry.debug)
    );
}

#[test]
fn odds_follow_the_game_and_the_knobs_without_changing_the_game() {
    let mut panel = open(Game::with_sections(MINE), "Tables");
    panel.wait_for("currency ore · 100% · 1 · 2.5");
    panel.game().send(SetVars::var("depth", 2));
    panel.wait_for("currency ore · 75% · 1.3 · 1.88");
    panel.wait_for("item ruby · 25% · 4 · 0.25");

    let before = panel.game().state();
    panel.click("lucky");
    panel.click("item ruby · 25% · 4 · 0.5");
    panel.wait_for("Bars: computed, mean 0.5");
    let observed = panel.wait_for_part("Dots: observed in 10000 rolls, mean ");
    let mean: f64 = observed.rsplit(' ').next().unwrap().parse().unwrap();
    assert!((mean - 0.5).abs() < 0.03, "{observed}");
    panel.set_number("depth", 1);
    panel.wait_for("currency ore · 100% · 1 · 2.5");
    panel.click("Follow the game");
    panel.wait_for("item ruby · 25% · 4 · 0.25");
    assert_eq!(panel.game().state(), before);
}

#[test]
fn a_tree_can_be_searched_and_its_links_followed() {
    let mut panel = open(Game::with_sections(MINE), "Tables");
    panel.click("Tree");
    panel.wait_for("currency ore (1 to 4) · weight 3 · game.rewards.ron:3");
    panel.type_in("Search this tree", "pocket");
    assert_eq!(
        panel.texts("weight"),
        ["table pocket · weight 1, when depth >= 2 · game.rewards.ron:4"]
    );
    panel.wait_for_part("one of 2");
    panel.click_part("table pocket");
    panel.type_in("Search this tree", "ruby");
    panel.wait_for("2 x ruby · then · game.rewards.ron:6");
    panel.click("Back to vein");
    panel.wait_for("Table vein");
}

#[test]
fn a_search_for_a_drop_leads_to_the_tables_that_give_it() {
    let mut game = Game::with_sections(MINE);
    game.send(SetVars::var("depth", 2));
    let mut panel = open(game, "Tables");
    panel.type_in("Search tables and drops", "rub");
    assert!(panel.texts("geode").is_empty());
    panel.click("item ruby");
    panel.wait_for("vein · 25% · 4 · 0.25");
    panel.click("pocket · 100% · 1 · 1");
    panel.wait_for("Table pocket");
}

#[test]
fn a_table_that_does_not_give_a_drop_now_is_listed_with_its_condition() {
    let mut panel = open(Game::with_sections(MINE), "Tables");
    panel.click("item ruby");
    panel.wait_for("pocket · 100% · 1 · 1");
    panel.click("vein · depth >= 2");
    panel.wait_for("Table vein");
}

#[test]
fn the_wait_for_a_drop_goes_on_from_the_looters_pity() {
    let loot = r#"loot: {"box": Pity(id: "p", rule: Hard(chance: 0, at: 3), hit: Item("crown"))}"#;
    let mut panel = open(Game::with_sections(loot), "Tables");
    panel.click("How long?");
    panel.wait_for("item crown · 3 · 3 · 3 · 3 · 3");
    let hero = panel.hero();
    panel.game().send(RollTable::new("box").granted_to(hero));
    panel.wait_for("item crown · 2 · 2 · 2 · 2 · 2");
}

#[test]
fn samples_pay_nothing_and_a_real_roll_does() {
    let mut panel = open(Game::with_sections(MINE), "Tables");
    panel.click("pocket");
    panel.click("Sample rolls");
    panel.click("lucky");
    panel.click("Roll 10 samples");
    panel.wait_for("10 · 2 x ruby");
    assert_eq!(panel.game().grants(), []);
    panel.click("Roll and grant");
    assert_eq!(panel.game().grants(), [Reward::item("ruby", 2)]);
}

#[test]
fn the_world_foretells_exactly_what_a_monster_and_a_chest_then_pay() {
    let mut game = Game::dungeon();
    game.spawn((Name::new("Imp"), Monster::new(4)));
    game.spawn(Chest::default());
    let mut panel = open(game, "World");
    for (name, action) in [("Imp (level 4 monster)", "Defeat"), ("chest", "Open")] {
        let foretold = panel.wait_for_part(&format!("{name} · "));
        panel.click(&foretold);
        panel.click(action);
        let paid: Vec<_> = panel
            .game()
            .grants()
            .iter()
            .map(ToString::to_string)
            .collect();
        assert_eq!(foretold, format!("{name} · {}", paid.join(", ")));
        panel.wait_for(&format!("{name} · {}", Refusal::AlreadyPaid));
    }
}

#[test]
fn a_forecast_follows_a_change_to_its_monster() {
    let mut game = Game::dungeon();
    let monster = game.spawn(Monster::new(4));
    let mut panel = open(game, "World");
    panel.wait_for_part("level 4 monster · 4 exp");
    panel
        .game()
        .world()
        .entity_mut(monster)
        .insert(ExpMult(2.0));
    panel.wait_for_part("level 4 monster · 8 exp");
}

#[test]
fn the_world_shows_a_shops_prices_and_picks_from_an_offer() {
    let mut game = Game::dungeon();
    let shop = game.spawn(Shop::default());
    game.send(OpenOffer::tokens(game.hero));
    let second = game.offer().1[1].rewards.clone();
    let mut panel = open(game, "World");
    panel.click_part("shop, buys at 50% · ");
    let foretold = panel.texts(" · for ");
    panel.click("Stock");
    let wares = panel.game().wares(shop);
    assert_eq!(foretold.len(), 3);
    for (row, (_, ware)) in foretold.iter().zip(wares) {
        assert!(
            row.starts_with(&format!("{} · for {} gold", ware.reward, ware.price)),
            "{row}"
        );
    }
    panel.click_part("offer to looter · ");
    panel.game().grants();
    panel.click("Pick 2");
    assert_eq!(panel.game().grants(), second);
}

#[test]
fn balance_plays_the_games_scenario_and_reports_a_mistake_in_an_edit() {
    let scenario = r#"(version: 1, flags: ["lucky"], steps: [Roll("vein"), Checkpoint("dug")])"#;
    let plugin = RewardInspectorPlugin::docked().with_scenario(scenario);
    let mut panel = Panel::with(Game::with_sections(MINE), plugin);
    panel.click("Balance");
    panel.click("Run");
    // One to four ore, evenly.
    let row = panel.wait_for_part("dug · 1 · ");
    assert!(row.contains(" · 4 · 2."), "{row}");
    panel.wait_for("median and 5% to 95% of 1000 runs");

    panel.game().send(SwitchTables::new(tables(MINE)));
    panel.wait_for_part("The tables have changed since");
    panel.click("Scenario");
    panel.type_in("Scenario text", &scenario.replace("vein", "vain"));
    panel.click("Run");
    panel.wait_for_part("`vein`");
}

#[test]
fn a_long_simulation_leaves_frames_running_and_can_be_stopped() {
    let mut panel = open(Game::dungeon(), "Balance");
    panel.set_number("Runs", 10_000_000);
    panel.click("Run");
    while panel.wait_for_part(" played") == "0 played" {}
    panel.click("Stop");
    panel.wait_for_part("floor 3 · ");
    assert!(!panel.wait_for_part("median and").contains("10000000"));
}

#[test]
fn status_shows_the_seed_the_files_and_warnings() {
    let mut panel = open(Game::dungeon(), "Status");
    for text in [
        "Seed · 7",
        "Source · the dungeon preset",
        "Last reload · none yet",
        "tokens.ron",
        "No errors and no warnings.",
    ] {
        panel.wait_for(text);
    }
    let doubtful = tables(r#"loot: {"a": If(And([Flag("x"), Not(Flag("x"))]), Exp(1))}"#);
    let warning = doubtful.warnings().iter().next().unwrap().message.clone();
    panel.game().send(SwitchTables::new(doubtful));
    panel.wait_for(&warning);
}

#[test]
fn the_curve_gives_a_drops_chance_within_any_number_of_rolls() {
    let mut game = Game::with_sections(MINE);
    game.send(SetVars::var("depth", 2));
    let mut panel = open(game, "Tables");
    panel.click("How long?");
    panel.click_part("item ruby · 4 · ");
    panel.set_number("Rolls", 2);
    panel.wait_for("item ruby drops with a chance of 43.75%");
}

#[test]
fn a_sweep_gives_a_drops_odds_at_each_value_of_a_variable() {
    let mut panel = open(Game::with_sections(MINE), "Tables");
    panel.click("Sweep");
    panel.choose("Swept drop", "item ruby");
    panel.wait_for("1 · 0% · 0");
    panel.wait_for("2 · 25% · 0.25");
    panel.click("lucky");
    panel.wait_for("2 · 25% · 0.5");
    panel.set_number("to", i64::MAX);
    panel.wait_for("0 · 0% · 0");
    panel.click("geode");
    panel.wait_for("This table reads no variable.");
}

#[test]
fn balance_runs_with_the_knobs_of_any_tab() {
    let scenario = r#"(version: 1, items: ["ruby"], steps: [Roll("pocket"), Checkpoint("dug")])"#;
    let plugin = RewardInspectorPlugin::docked().with_scenario(scenario);
    let mut panel = Panel::with(Game::with_sections(MINE), plugin);
    panel.click("Tables");
    panel.click("lucky");
    panel.click("Balance");
    panel.wait_for("Knobs: lucky");
    panel.click("Run");
    panel.choose("Metric", "ruby");
    panel.wait_for("dug · 2 · 2 · 2 · 2");
}

#[test]
fn the_scenario_that_balance_offers_runs_on_any_tables() {
    let presets = Preset::ALL.iter().map(|it| it.tables());
    let others = ["", MINE, r#"loot: {"a\"": Exp("1 / x"), "b\"": Exp(1)}"#].map(tables);
    for set in presets.chain(others) {
        let mut panel = open(Game::new(RewardPlugin::new(set)), "Balance");
        panel.set_number("Runs", 3);
        panel.click("Run");
        panel.wait_for_part("of 3 runs");
    }
}

#[test]
fn after_a_load_the_ledger_says_that_it_starts_there() {
    let mut game = Game::with_sections(MINE);
    game.give(Reward::exp(1));
    let (run, profile) = game.state();
    let mut panel = open(Game::with_sections(MINE), "Ledger");
    panel.game().send(LoadSave::new(run, profile));
    panel.wait_for_part("starts at its load");
    assert!(panel.texts("refused yet").is_empty());
}
