//! The inspector, driven by its widgets. A row's label is its cells with a dot between them.

mod depth;
mod doors;
mod editing;
mod gear;
mod goals;
mod panel;
mod players;
mod plugin;
mod saving;
mod tabs;
mod trade;

use bevy::prelude::*;
use reward_inspector::{AddInspectorTab, Inspector, InspectorTab, View, egui};
use reward_plugin::{ledger::Ledger, prelude::*};

use self::panel::Panel;
use crate::game::Game;

const TABS: [&str; 9] = [
    "Ledger", "Looters", "Pool", "Tables", "Edit", "World", "Balance", "Expect", "Status",
];

/// Plays a dozen fights, with `between` before each, and gives the digest and all state.
fn play(mut between: impl FnMut(&mut Panel)) -> (u64, (RunSave, ProfileSave)) {
    let mut panel = Panel::new(Game::dungeon());
    for level in 1..=12 {
        let monster = panel
            .game()
            .spawn((Monster::new(level), StoredChest::default()));
        let chest = panel.game().spawn(Chest::default());
        let shop = panel.game().spawn(Shop::default());
        between(&mut panel);
        let hero = panel.hero();
        let game = panel.game();
        game.send(Defeated::new(monster, hero));
        game.end_fight();
        game.send(OpenChest::new(chest, hero));
        game.send(StockShop::new(shop, hero));
        game.send(OpenOffer::tokens(hero));
        game.send(PickChoice::new(game.offer().0, 0));
        for entity in [monster, chest, shop] {
            game.world().despawn(entity);
        }
    }
    (
        panel.game().resource::<Run>().digest(),
        panel.game().state(),
    )
}

#[test]
fn a_run_with_every_tab_visited_and_samples_rolled_is_the_same_run() {
    let watched = play(|panel| {
        panel.click("Tables");
        panel.click("Odds");
        panel.wait_for_part("Dots: observed");
        panel.click("Sample rolls");
        panel.click("Roll 10 samples");
        panel.click("Where does this drop?");
        panel.wait_for_part("floor · ");
        panel.click("Balance");
        panel.set_number("Runs", 5);
        panel.click("Run");
        panel.wait_for("Run");
        panel.click("World");
        panel.wait_for_part("shop, buys at 50% · ");
        TABS.iter().for_each(|tab| panel.click(tab));
    });
    let unwatched = play(|_| {});
    assert_ne!(unwatched.0, Game::dungeon().resource::<Run>().digest());
    assert_eq!(watched, unwatched);
}

#[test]
fn with_failed_tables_every_tab_shows_the_mistake_in_its_place() {
    let text = "(version: 1,\n loot: {\"a\": Table(\"nowhere\")})";
    let mut panel = Panel::new(Game::new(RewardPlugin::from_ron(text)));
    for tab in TABS {
        panel.click(tab);
        panel.wait_for_part("The tables failed to load");
        panel.wait_for_part("loot: {\"a\": Table(\"nowhere\")})");
        panel.wait_for_part(":2:20");
    }
}

#[test]
fn tabs_say_when_there_is_no_looter_no_pool_or_no_table() {
    let mut game = Game::with_sections("");
    let hero = game.hero;
    game.world().despawn(hero);
    let mut panel = Panel::new(game);
    for (tab, words) in [
        ("Ledger", "There is no looter"),
        ("Looters", "There is no looter"),
        ("Pool", "There is no token pool"),
        ("Tables", "There are no loot tables"),
        ("World", "There is no looter"),
    ] {
        panel.click(tab);
        panel.wait_for_part(words);
    }
}

#[test]
fn a_tab_is_not_listed_for_tables_without_its_section() {
    let mut panel = Panel::new(Game::dungeon());
    panel.wait_for("Ledger");
    for tab in ["Doors", "Gear", "Goals", "Depth"] {
        assert!(panel.texts(tab).is_empty(), "{tab}");
    }
}

#[test]
fn a_second_looter_can_be_chosen_and_the_first_takes_over_when_it_is_gone() {
    let mut game = Game::dungeon();
    let rogue = game.spawn((Looter::new("rogue"), Wallet::default().with("gold", 77)));
    let mut panel = Panel::new(game);
    panel.click("Looters");
    panel.wait_for("gold: 0");
    panel.choose("for", "rogue");
    panel.wait_for("gold: 77");
    panel.game().world().despawn(rogue);
    panel.wait_for("gold: 0");
}

#[test]
fn the_game_can_choose_the_tab_and_the_looter() {
    let mut game = Game::dungeon();
    let rogue = game.spawn((Looter::new("rogue"), Wallet::default().with("gold", 77)));
    let mut panel = Panel::new(game);
    let mut inspector = panel.game().world().resource_mut::<Inspector>();
    assert!(inspector.select_tab("Looters"));
    assert!(!inspector.select_tab("Nothing"));
    inspector.select_looter(rogue);
    panel.wait_for("gold: 77");
}

struct Cheats;

impl InspectorTab for Cheats {
    fn title(&self) -> &str {
        "Cheats"
    }

    fn ui(&mut self, ui: &mut egui::Ui, view: &View) {
        if ui.button("Get rich").clicked() {
            view.request(Grant::new(
                view.looter().unwrap(),
                Reward::currency("gold", 1000),
            ));
            ui.request_discard("a second pass, as a new grid would ask for");
        }
        ui.label(format!("{:?}", view.revision()));
    }
}

#[test]
fn a_games_own_tab_acts_once_even_when_egui_draws_twice() {
    let mut game = Game::dungeon();
    game.app.add_inspector_tab(Cheats);
    let mut panel = Panel::new(game);
    panel.click("Cheats");
    panel.click("Get rich");
    assert_eq!(panel.game().gold(), 1000);
    assert!(
        panel
            .game()
            .resource::<Ledger>()
            .iter()
            .last()
            .unwrap()
            .debug
    );
}

#[test]
fn the_revision_stands_until_something_changes() {
    let mut game = Game::dungeon();
    game.app.add_inspector_tab(Cheats);
    let mut panel = Panel::new(game);
    panel.click("Cheats");
    let first = panel.texts("Revision");
    (0..5).for_each(|_| panel.frame());
    assert_eq!(panel.texts("Revision"), first);

    let hero = panel.hero();
    panel
        .game()
        .world()
        .get_mut::<Stats>(hero)
        .unwrap()
        .set_base("luck", 3);
    panel.frame();
    assert_ne!(panel.texts("Revision"), first);
}

#[test]
fn the_panel_brings_a_font_for_chinese_ids_to_both_families() {
    let mut panel = Panel::new(Game::dungeon());
    panel.frame();
    for family in [egui::FontFamily::Proportional, egui::FontFamily::Monospace] {
        assert!(panel.can_draw("饕餮之戒，鑰匙", family));
    }
}
