//! A trade between two looters.

use bevy::prelude::*;
use reward_plugin::{
    Props,
    gear::{Piece, ReforgeGear},
    gift::Give,
    prelude::*,
    sharing::LootSharing,
    trade::{CancelTrade, ConfirmTrade, OpenTrade, SetTradeGoods, Trade, TradeClosed},
};

use super::{gold, party};
use crate::game::Game;

fn item(id: &str) -> Reward {
    Reward::item(id, 1)
}

impl Game {
    fn confirm(&mut self, looter: Entity) {
        self.send(ConfirmTrade::new(looter, self.part(looter)));
    }

    fn confirmations(&self, looter: Entity) -> [bool; 2] {
        let trade = self.part::<Trade>(looter);
        [trade.has_confirmed, trade.partner_has_confirmed]
    }

    fn piece_of(&self, looter: Entity) -> Option<Piece> {
        self.part::<Inventory>(looter)
            .gear()
            .pieces()
            .next()
            .cloned()
    }
}

/// Ada has laid out 6 gold, and Bram a ring.
fn trade() -> (Game, [Entity; 3]) {
    let (mut game, members @ [ada, bram, _]) = party(LootSharing::Open);
    game.watch::<TradeClosed>();
    game.send(RollTable::new("ring").granted_to(bram));
    game.send(OpenTrade::new(ada, bram));
    game.send(SetTradeGoods::new(ada, [gold(6)]));
    game.send(SetTradeGoods::new(
        bram,
        game.piece_of(bram).map(Reward::gear),
    ));
    (game, members)
}

#[test]
fn goods_change_hands_once_and_only_when_both_have_confirmed() {
    let (mut game, [ada, bram, _]) = trade();
    game.confirm(ada);
    assert_eq!(game.confirmations(bram), [false, true]);
    assert_eq!(game.coins(ada, "gold"), 10);
    let saved = game.state();
    game.load(&saved);
    let confirm = ConfirmTrade::new(bram, game.part(bram));
    assert!(confirm.preview(game.app.world()).is_ok());
    (0..2).for_each(|_| game.send(confirm.clone()));
    assert_eq!(game.refusals(), [Refusal::NoTrade]);
    assert_eq!([ada, bram].map(|it| game.coins(it, "gold")), [4, 16]);
    assert_eq!(
        [ada, bram].map(|it| game.piece_of(it).is_some()),
        [true, false]
    );
    assert_eq!(game.all::<Trade>(), []);
    let closed = game.take::<TradeClosed>();
    assert!(
        closed
            .iter()
            .map(|it| (it.looter, it.is_made))
            .eq([(bram, true), (ada, true)])
    );
}

#[test]
fn any_change_withdraws_the_confirmations_and_refuses_one_that_is_on_its_way() {
    let changes: [fn(&mut Game, [Entity; 3]); 5] = [
        |game, [ada, ..]| game.send(SetTradeGoods::new(ada, [gold(5)])),
        |game, [_, bram, _]| game.send(SetTradeGoods::new(bram, [])),
        |game, [_, bram, _]| game.send(ReforgeGear::new(bram, game.piece_of(bram).unwrap().id())),
        |game, [ada, ..]| game.send(Spend::new(ada, gold(5))),
        |game, [ada, _, cleo]| game.send(Give::new(ada, cleo, gold(5))),
    ];
    for change in changes {
        let (mut game, members @ [ada, bram, _]) = trade();
        game.confirm(bram);
        let on_its_way = ConfirmTrade::new(ada, game.part(ada));
        change(&mut game, members);
        assert_eq!(
            [ada, bram].map(|it| game.confirmations(it)),
            [[false; 2]; 2]
        );
        assert_eq!(game.part::<Trade>(ada).gets, game.part::<Trade>(bram).gives);
        game.confirm(bram);
        game.send(on_its_way);
        assert_eq!(game.refusals(), [Refusal::TradeChanged]);
        assert!(game.piece_of(ada).is_none());
    }
}

#[test]
fn a_confirmation_does_not_fit_a_later_trade_with_the_same_partner() {
    let (mut game, [ada, bram, _]) = trade();
    let old = ConfirmTrade::new(ada, game.part(ada));
    game.send(CancelTrade::new(bram));
    game.send(OpenTrade::new(ada, bram));
    game.send(SetTradeGoods::new(ada, [gold(6)]));
    game.send(SetTradeGoods::new(bram, [gold(1)]));
    game.send(old);
    assert_eq!(game.refusals(), [Refusal::TradeChanged]);
}

#[test]
fn the_partner_is_shown_the_properties_of_what_it_would_get() {
    let (mut game, [ada, bram, _]) = trade();
    let spent = item("wand").with_props(Props::new().with("charges", 0));
    game.send(Grant::new(bram, spent.clone()));
    game.send(SetTradeGoods::new(bram, [item("wand")]));
    assert_eq!(game.part::<Trade>(ada).gets, [spent]);
    [ada, bram].into_iter().for_each(|it| game.confirm(it));
    assert_eq!(game.items(ada, "wand"), 1);
}

#[test]
fn two_full_bags_can_swap_but_neither_takes_more_than_it_frees() {
    let (mut game, [ada, bram, _]) = trade();
    (["a", "b", "c", "d"].iter()).for_each(|it| game.send(Grant::new(ada, item(it))));
    (["e", "f", "g"].iter()).for_each(|it| game.send(Grant::new(bram, item(it))));
    let before = game.state();
    game.confirm(ada);
    assert!(matches!(game.refusals()[..], [Refusal::NoRoom(_)]));
    assert_eq!(game.state(), before);
    game.send(SetTradeGoods::new(ada, [item("a")]));
    [ada, bram].into_iter().for_each(|it| game.confirm(it));
    assert_eq!(
        (game.items(bram, "a"), game.piece_of(ada).is_some()),
        (1, true)
    );
    assert_eq!(game.all::<Pickup>(), []);
}

#[test]
fn goods_that_the_game_takes_away_behind_the_plugins_back_stop_the_trade() {
    let (mut game, [ada, bram, _]) = trade();
    game.confirm(ada);
    game.world().entity_mut(ada).insert(Wallet::default());
    let before = game.state();
    game.confirm(bram);
    assert_eq!(game.refusals(), [Refusal::PartnerCannotTrade("Ada".into())]);
    assert_eq!(game.state(), before);
}

#[test]
fn a_looter_lays_out_only_what_it_has_and_trades_with_one_other_at_a_time() {
    let (mut game, [ada, bram, cleo]) = trade();
    let before = game.state();
    game.send(OpenTrade::new(cleo, bram));
    game.send(OpenTrade::new(cleo, cleo));
    game.send(SetTradeGoods::new(cleo, [gold(1)]));
    game.send(SetTradeGoods::new(ada, [gold(6), gold(5)]));
    game.send(SetTradeGoods::new(ada, [Reward::exp(1)]));
    game.send(SetTradeGoods::new(
        ada,
        game.piece_of(bram).map(Reward::gear),
    ));
    assert!(matches!(
        game.refusals()[..],
        [
            Refusal::AlreadyTrading(_),
            Refusal::NoEffect,
            Refusal::NoTrade,
            Refusal::CannotAfford { .. },
            Refusal::CannotHandOver(_),
            Refusal::NoPiece(_),
        ]
    ));
    assert_eq!(game.state(), before);
    game.send(Grant::new(ada, gold(100)));
    game.send(SetTradeGoods::new(ada, vec![gold(1); 65]));
    assert_eq!(game.refusals(), [Refusal::TooManyGoods(65)]);
}

#[test]
fn a_trade_ends_when_either_leaves_or_the_run_does_and_nothing_is_lost() {
    let (mut game, [ada, bram, _]) = trade();
    game.confirm(ada);
    let save = game.leave(ada);
    assert!(
        game.take::<TradeClosed>()
            .iter()
            .map(|it| (it.looter, it.is_made))
            .eq([(bram, false)])
    );
    let ada = game.join(&save);
    assert_eq!((game.all::<Trade>(), game.coins(ada, "gold")), (vec![], 10));
    game.send(OpenTrade::new(bram, ada));
    game.send(EndRun::new());
    assert_eq!((game.all::<Trade>(), game.refusals()), (vec![], vec![]));
}
