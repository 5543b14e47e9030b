//! Editing the tables in the panel.

use bevy::prelude::*;
use reward_inspector::{RewardInspectorPlugin, egui::Key};
use reward_plugin::{prelude::*, token::TokenPool, view::Context};

use super::Panel;
use crate::game::{Game, tables};

const GEMS: &str = r#"items: {"quartz": (price: 2), "ruby": (), "opal": ()},
loot: {
    "gems": OneOf([
        (weight: 3, drop: Item("quartz")),
        (weight: 1, drop: Item("ruby")),
    ]),
    "boss": Repeat(2, Table("gems")),
    "twins": All([Chance(1, Exp(1)),
        Chance(1, Exp(1))]),
}"#;

pub fn editing(game: Game, part: &str) -> Panel {
    let mut panel = Panel::new(game);
    panel.open_part(part);
    panel
}

fn gems() -> Panel {
    editing(Game::with_sections(GEMS), "gems")
}

impl Panel {
    #[track_caller]
    pub fn open_part(&mut self, part: &str) {
        self.click("Edit");
        self.type_in("Find a table, item, shop or section", part);
        self.click(part);
    }

    /// Lets frames pass until the tables in force give an item of `gems` this chance.
    #[track_caller]
    fn wait_for_chance(&mut self, item: &str, chance: f64) {
        self.wait_until(|game| {
            let odds = game
                .resource::<Tables>()
                .loot()
                .odds("gems", &Context::new());
            (odds.unwrap().chance(Subject::item(item)) - chance).abs() < 1e-6
        });
    }
}

#[test]
fn an_edit_pays_at_the_next_drop_and_shows_the_odds_before_and_after_and_what_else_moves() {
    let mut panel = gems();
    panel.wait_for("No unsaved edits");
    panel.enter("weight of Item quartz", "0");
    panel.wait_for("item ruby · 25% · 100% · 0.25 · 1");
    panel.wait_for("Unsaved: game.rewards.ron");
    panel.wait_for("Other tables that move: 1");
    let hero = panel.hero();
    panel.game().send(RollTable::new("boss").granted_to(hero));
    assert_eq!(panel.game().grants(), vec![Reward::item("ruby", 1); 2]);

    panel.click("boss · item ruby · 43.75% · 100%");
    panel.wait_for_part("Repeat · game.rewards.ron:7");
    panel.select("Table gems · ");
    panel.click("Open gems");
    panel.click("Back to boss");
    panel.click("Back to gems");
    panel.click("Ledger");
    panel.click("Unsaved edits");
    panel.wait_for("Item ruby · game.rewards.ron:5");
}

#[test]
fn undo_redo_and_revert_each_take_effect_and_a_drag_is_one_step() {
    let mut panel = gems();
    panel.drag("weight of Item ruby", &[10.0, 20.0, 30.0]);
    panel.wait_for_chance("ruby", 4.0 / 7.0);
    panel.enter("weight of Item quartz", "1");
    panel.wait_for_chance("ruby", 0.8);
    for (button, chance) in [
        ("Undo", 4.0 / 7.0),
        ("Undo", 0.25),
        ("Redo", 4.0 / 7.0),
        ("Revert", 0.25),
    ] {
        panel.click(button);
        panel.wait_for_chance("ruby", chance);
    }
    panel.wait_for("No unsaved edits");
}

#[test]
fn an_edit_that_does_not_check_shows_its_error_in_place_and_the_last_good_tables_stay() {
    let mut panel = gems();
    panel.enter("weight of Item ruby", "3");
    panel.wait_for_chance("ruby", 0.5);
    panel.enter("weight of Item ruby", "2 +");
    panel.wait_for("Errors; the last good tables stay");
    panel.wait_for_part("game.rewards.ron:5:");
    assert!(panel.texts("Go there").is_empty());
    panel.wait_for_chance("ruby", 0.5);

    panel.open_part("boss");
    panel.click("Go there");
    panel.enter("weight of Item ruby", "2 + 7");
    panel.wait_for_chance("ruby", 0.75);
}

#[test]
fn entries_are_added_from_the_catalogue_moved_given_conditions_and_removed() {
    let mut panel = gems();
    panel.select("OneOf · ");
    panel.type_in("Add a drop or a table", "op");
    panel.click("item opal");
    panel.wait_for_chance("opal", 0.2);
    panel.wait_for("Item opal · game.rewards.ron:6");
    panel.click("Move up");
    panel.wait_for("Item opal · game.rewards.ron:5");
    panel.enter("when", "floor > 1");
    panel.wait_for_chance("opal", 0.0);
    panel.set_number("floor", 2);
    panel.wait_for("item opal · 0% · 20% · 0 · 0.2");

    panel.select("Item ruby · ");
    panel.type_in("id", "qu");
    panel.click("item quartz");
    panel.wait_for_chance("quartz", 1.0);
    panel.click("Remove");
    assert_eq!(panel.texts("Item quartz · ").len(), 1);
}

#[test]
fn typing_that_is_cancelled_or_left_behind_changes_nothing() {
    let mut panel = gems();
    panel.select("Item ruby · ");
    for field in ["weight", "when"] {
        panel.type_in(field, "77");
        panel.press(Key::Escape);
    }
    panel.type_in("when", "77");
    panel.click("Ledger");
    panel.click("Edit");
    assert_eq!(panel.texts("unsaved"), ["No unsaved edits"]);
}

#[test]
fn a_table_is_added_and_any_node_is_rewritten_as_text() {
    let mut panel = gems();
    panel.type_in("Find a table, item, shop or section", "pot");
    panel.click("Add the table pot");
    panel.select("OneOf · ");
    panel.click("As text");
    panel.type_in("RON", "Chance(0.5, Exp(4)");
    panel.click("Apply");
    panel.wait_for_part("not one whole value");
    panel.type_in("RON", "Chance(0.5, Exp(4))");
    panel.click("Apply");
    panel.wait_for("exp · 0% · 50% · 0 · 2");
}

#[test]
fn a_wanted_chance_sets_the_weight_that_gives_it() {
    let mut panel = editing(Game::with_sections(GEMS), "boss");
    panel.click_part("item ruby · ");
    panel.enter("Wanted chance", "19");
    panel.wait_for_part("Type a chance from 0 to 1");
    panel.enter("Wanted chance", "100%");
    panel.wait_for_part("No weight gives that");
    // Two rolls of 10% each.
    panel.enter("Wanted chance", "19%");
    panel.wait_for_chance("ruby", 0.1);
    panel.wait_for_part("item ruby · 43.75% · 19% · ");
}

#[test]
fn prices_and_the_token_pool_are_edited_like_tables() {
    let mut panel = editing(Game::with_sections(GEMS), "items.quartz");
    panel.enter("price of items.quartz", "9");
    panel.open_part("items.ruby");
    panel.select("items.ruby · ");
    panel.enter("price", "30");
    panel.wait_until(|game| {
        let items = &game.resource::<Tables>().catalog().items;
        ["quartz", "ruby"].map(|id| items.get(id).unwrap().price) == [Some(9), Some(30)]
    });

    let mut panel = Panel::new(Game::with_sections(
        r#"tokens: (offer_size: 1, tiers: {"common": 3}, kinds: {"xp": (gives: Exp, tokens: {"common": (count: 3, value: 1)})})"#,
    ));
    panel.click("Pool");
    panel.click("Edit counts and values");
    panel.enter("value of common", "7");
    panel.enter("count of common", "5");
    panel.wait_for("Errors; the last good tables stay");
    panel.enter("tiers.common of tokens", "5");
    panel.wait_until(|game| game.resource::<TokenPool>().remaining() == 5);
    let cell = &panel.game().resource::<TokenPool>().cells()[0];
    assert_eq!(cell.reward, Reward::exp(7));
}

#[test]
fn a_ledger_entry_a_trace_step_and_a_node_of_the_tree_lead_to_their_row() {
    let mut panel = Panel::new(Game::with_sections(GEMS));
    let hero = panel.hero();
    panel.frame();
    panel.game().send(RollTable::new("twins").granted_to(hero));
    panel.click_part("0 · 1 exp");
    panel.wait_for("Edit the entry that dropped it, game.rewards.ron:8");
    panel.click_part("1 · 1 exp");
    panel.click("Edit the entry that dropped it, game.rewards.ron:9");
    panel.enter("amount", "5");
    panel.wait_for("exp · 100% · 100% · 2 · 6");

    panel.click("Ledger");
    panel.click("chance 1 · hit · 100% · game.rewards.ron:8");
    panel.enter("chance", "50%");
    panel.wait_for("exp · 100% · 100% · 2 · 5.5");

    panel.click("Tables");
    panel.click("Tree");
    panel.click("ruby · weight 1 · game.rewards.ron:5");
    panel.enter("weight", "3");
    panel.wait_for_chance("ruby", 0.5);
}

#[test]
fn unsaved_edits_wait_while_the_game_plays_by_other_tables() {
    let mut panel = editing(Game::dungeon(), "items.bread");
    let price = |game: &mut Game| {
        game.resource::<Tables>()
            .catalog()
            .items
            .get("bread")?
            .price
    };
    panel.enter("price of items.bread", "77");
    panel.game().send(SwitchTables::new(tables(GEMS)));
    panel.open_part("gems");
    panel.wait_for("No unsaved edits");
    assert_eq!(price(panel.game()), None);
    panel.game().send(SwitchTables::new(Preset::Dungeon));
    panel.wait_until(|game| price(game) == Some(77));
}

#[test]
fn an_edit_to_data_that_the_game_cannot_read_is_an_error_like_any_other() {
    let set = tables(r#"items: {"bow": (data: (3, 4))}"#);
    let plugin = RewardPlugin::new(set).with_data::<(u8, u8)>(RewardKind::Item);
    let mut panel = editing(Game::new(plugin), "items.bow");
    panel.select("items.bow · ");
    panel.click("As text");
    panel.type_in("RON", "(data: (3, 400))");
    panel.click("Apply");
    panel.wait_for("Errors; the last good tables stay");
    assert!(panel.texts("The files have errors").is_empty());
}

#[test]
fn the_expectations_follow_each_edit() {
    let expectations = r#"(version: 1, expect: [
        (table: "gems", of: "quartz", chance: (min: 0.1)),
        (table: "gems", of: "ruby", chance: (max: 0.3)),
    ])"#;
    let plugin = RewardInspectorPlugin::docked().with_expectations(expectations);
    let mut panel = Panel::with(Game::with_sections(GEMS), plugin);
    panel.click("Expect");
    panel.wait_for("All 2 pass");
    panel.click_part("pass · gems: chance of item ruby");
    panel.enter("weight of Item ruby", "3");
    panel.click("Expect");
    panel.wait_for("1 of 2 fail");
    panel.wait_for("FAIL · gems: chance of item ruby · 30% or less · 50% · 3");

    panel.type_in("Path of an expectations file", "no such file.ron");
    panel.click("Read");
    panel.wait_for_part("cannot read `no such file.ron`");
}

#[test]
fn a_long_list_of_parts_or_rows_draws_only_what_is_in_view() {
    let entries = (0..3000).map(|at| format!("(weight: 1, drop: Table(\"t{at}\")),\n"));
    let each = (0..3000).map(|at| format!("\"t{at}\": Exp(1),"));
    let [entries, each] = [String::from_iter(entries), String::from_iter(each)];
    let mut panel = Panel::new(Game::with_sections(&format!(
        r#"loot: {{"all": OneOf([{entries}]), {each}}}"#
    )));
    panel.click("Edit");
    panel.wait_for("t3");
    assert!(panel.texts("").len() < 100);
    panel.click("all");
    panel.wait_for("weight of Table t3");
    assert!(panel.texts("").len() < 150);
}
