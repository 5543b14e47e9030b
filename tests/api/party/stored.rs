//! The fixture of a run in the middle of a bidding and a trade, which every release must open.

use reward_plugin::{
    prelude::*,
    save::SaveFolder,
    sharing::{Bid, PlaceBid},
    trade::ConfirmTrade,
};

use super::{NAMES, game_with};
use crate::saves::{Save, tour::fixture};

/// In it, Ada and Bram have each had their part of one ogre, and Cleo's is due: she has no entity. All
/// but Bram have bid greed for its club, and Ada has confirmed a present of 6 gold to him.
#[test]
fn the_version_2_save_of_a_party_plays_on() {
    let save: Save = SaveFolder::new(fixture("../v2"))
        .read("party")
        .unwrap()
        .unwrap();
    let mut game = game_with(|plugin| plugin);
    game.load(&save);
    let members @ [_, bram, _] = NAMES.map(|name| game.spawn(Looter::new(name)));
    game.update();
    let club = game.all::<Pickup>()[0];
    game.send(PlaceBid::new(club, bram, Bid::Need));
    game.send(ConfirmTrade::new(bram, game.part(bram)));
    assert_eq!(members.map(|it| game.coins(it, "gold")), [7, 18, 12]);
    assert_eq!(members.map(|it| game.items(it, "club")), [0, 1, 0]);
    assert_eq!(game.resource::<Run>().players().count(), 3);
}
