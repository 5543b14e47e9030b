//! Each player's own state.

use reward_plugin::{
    prelude::*,
    sharing::LootSharing,
    trade::{OpenTrade, SetTradeGoods},
};

use super::panel::Panel;
use crate::party::party;

#[test]
fn the_players_page_shows_what_each_has_of_its_own_and_what_waits_for_it() {
    let (mut game, members @ [ada, bram, cleo]) = party(LootSharing::RoundRobin);
    game.send(Achieve::new(bram, "first"));
    game.send(OpenTrade::new(ada, bram));
    game.send(SetTradeGoods::new(ada, [Reward::currency("gold", 6)]));
    let ogre = game.spawn(Monster::new(1).with_loot("ogre"));
    game.send(Defeated::new(ogre, ada).shared_with(members));
    game.leave(cleo);
    let mut panel = Panel::new(game);
    panel.click("Looters");
    panel.click("Players (4)");
    panel.wait_for_part("Ada · player · nothing · 2 · would give Bram 6 gold for nothing");
    panel.wait_for_part("Bram · player · first · 2");
    panel.wait_for_part("Cleo · unloaded · due: 2 gold, 1 exp");
    panel.wait_for_part("looter · shared · nothing · 2 shared");
}

#[test]
fn the_pool_tab_shows_and_empties_the_selected_players_own_pool() {
    let (game, [ada, ..]) = party(LootSharing::Open);
    let mut panel = Panel::new(game);
    panel.click("Pool");
    panel.click("Take until empty");
    let world = panel.game().world();
    assert_eq!(world.get::<Stats>(ada).unwrap().get("might"), 2);
    assert_eq!(world.resource::<TokenPool>().remaining(), 2);
}
