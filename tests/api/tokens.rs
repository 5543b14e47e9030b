//! The token pool.

use std::collections::BTreeSet;

use reward_core::{rules::Outcome, session::Request};
use reward_plugin::prelude::*;

use crate::{
    game::Game,
    sample::{Bare, assert_share, text},
};

/// The dungeon, with edits to its token file.
fn edited(edits: &[(&str, &str)]) -> Result<Tables, reward_core::diagnostic::Diagnostics> {
    let edit = |(name, text): &(&'static str, &str)| {
        (
            *name,
            edits.iter().fold((*text).to_owned(), |text, (from, to)| {
                text.replacen(from, to, 1)
            }),
        )
    };
    Tables::from_files(&Preset::Dungeon.files().iter().map(edit).collect::<Vec<_>>())
}

fn first_offers(tables: &Tables, count: u64) -> Vec<Offer> {
    let request = Request::grant(Reward::token_offer(), Source::Game);
    let offer = |seed| match Bare::new(tables, seed).serve(&request).pop() {
        Some(Outcome::OfferOpened { offer, .. }) => *offer,
        other => panic!("{other:?}"),
    };
    (0..count).map(offer).collect()
}

fn on_offer(game: &Game) -> u32 {
    game.resource::<TokenPool>()
        .cells()
        .iter()
        .map(|cell| cell.on_offer)
        .sum()
}

#[test]
fn the_pool_holds_its_ninety_eight_tokens() {
    let game = Game::dungeon();
    let cells = game.resource::<TokenPool>().cells().iter();
    let cells: Vec<_> = cells
        .map(|it| {
            format!(
                "{} {} {}: {}",
                it.count, it.token.tier, it.token.kind, it.reward
            )
        })
        .collect();
    let expected = [
        "18 common attack: +1 attack",
        "5 rare attack: +2 attack",
        "17 common max_hp: +5 max_hp",
        "5 rare max_hp: +10 max_hp",
        "17 common armor: +1 armor",
        "5 rare armor: +2 armor",
        "18 common gp: 20 gold",
        "5 rare gp: 50 gold",
        "5 rare heal: heal 6",
        "3 rarest ap: +1 ap",
    ];
    assert_eq!(cells, expected);
}

#[test]
fn ninety_eight_picks_empty_the_pool_through_offers_of_three_two_and_one() {
    let mut game = Game::dungeon();
    game.watch::<OfferEmpty>();
    let stats = |game: &Game| ["attack", "max_hp", "armor", "ap"].map(|stat| game.stat(stat));
    let before = stats(&game);
    for remaining in (1..=98).rev() {
        game.send(OpenOffer::tokens(game.hero));
        let (offer, choices) = game.offer();
        assert_eq!(
            (game.resource::<TokenPool>().remaining(), choices.len()),
            (remaining, remaining.min(3))
        );
        game.send(PickChoice::new(offer, choices.len() - 1));
    }
    game.send(OpenOffer::tokens(game.hero));
    assert_eq!(
        (
            game.resource::<TokenPool>().remaining(),
            game.take::<OfferEmpty>().len()
        ),
        (0, 1)
    );
    assert!(game.offer_of(game.hero).is_none());
    let gained: Vec<_> = stats(&game)
        .into_iter()
        .zip(before)
        .map(|(now, then)| now - then)
        .collect();
    assert_eq!((gained, game.gold()), (vec![28, 135, 27, 3], 610));
}

#[test]
fn the_first_offer_holds_a_rarest_token_at_the_hypergeometric_odds_and_the_picker_takes_it() {
    let offers = first_offers(&Preset::Dungeon.tables(), 20_000);
    let tiers = |offer: &Offer| {
        offer
            .choices()
            .iter()
            .map(|it| it.token.unwrap().tier)
            .collect::<Vec<_>>()
    };
    assert_share(&offers, 13_681.0 / 152_096.0, |offer| {
        tiers(offer).iter().any(|tier| *tier == "rarest")
    });
    for offer in &offers {
        let leftmost = |wanted| tiers(offer).iter().position(|tier| *tier == wanted);
        assert_eq!(
            Some(offer.rarest()),
            ["rarest", "rare", "common"].into_iter().find_map(leftmost)
        );
    }
}

#[test]
fn equal_tokens_share_an_offer_unless_the_table_makes_kinds_differ() {
    let differ = |offer: &Offer| {
        offer
            .choices()
            .iter()
            .map(|it| it.token.unwrap().kind)
            .collect::<BTreeSet<_>>()
            .len()
            == 3
    };
    assert!(
        !first_offers(&Preset::Dungeon.tables(), 200)
            .iter()
            .all(differ)
    );
    let tables = edited(&[("distinct_kinds: false", "distinct_kinds: true")]).unwrap();
    assert!(first_offers(&tables, 200).iter().all(differ));
}

#[test]
fn a_token_picked_twice_is_paid_once_and_does_not_touch_the_next_offer() {
    let mut game = Game::dungeon();
    game.send(OpenOffer::tokens(game.hero));
    game.send(OpenOffer::tokens(game.hero));
    game.grants();
    let (offer, choices) = game.offer();
    game.send(PickChoice::new(offer, 3));
    game.send(PickChoice::new(offer, 0));
    game.send(PickChoice::new(offer, 0));
    assert_eq!(
        game.grants()
            .iter()
            .map(Reward::subject)
            .collect::<Vec<_>>(),
        [choices[0].rewards[0].subject()]
    );
    assert!(matches!(
        game.refusals()[..],
        [Refusal::OutOfRange { value: 3, .. }, Refusal::OfferClosed]
    ));
    assert_eq!(
        (game.resource::<TokenPool>().remaining(), on_offer(&game)),
        (97, 3)
    );
}

#[test]
fn skipping_returns_all_tokens_and_ends_the_offer() {
    let mut game = Game::dungeon();
    game.send(OpenOffer::tokens(game.hero));
    game.send(SkipOffer::new(game.offer().0));
    assert_eq!(
        (game.resource::<TokenPool>().remaining(), on_offer(&game)),
        (98, 0)
    );
    assert!(game.offer_of(game.hero).is_none());
}

#[test]
fn an_offer_whose_entity_is_closed_comes_back_with_the_same_tokens() {
    let mut game = Game::dungeon();
    game.send(OpenOffer::tokens(game.hero));
    let (offer, choices) = game.offer();
    game.world().despawn(offer);
    game.update();
    assert_eq!(game.offer().1, choices);
}

#[test]
fn a_reroll_spends_one_and_draws_anew_and_is_refused_without() {
    let mut game = Game::dungeon();
    game.send(OpenOffer::tokens(game.hero));
    let (offer, first) = game.offer();
    let rerolls = game.get::<Wallet>().get("rerolls");
    (0..rerolls).for_each(|_| game.send(RerollOffer::new(offer)));
    let costs: Vec<_> = game
        .take::<Spent>()
        .into_iter()
        .map(|spent| spent.cost)
        .collect();
    assert_eq!(text(&costs), vec!["1 rerolls"; rerolls as usize]);
    assert_ne!(game.offer().1, first);
    assert_eq!(on_offer(&game), 3);
    let before = game.state();
    game.send(RerollOffer::new(offer));
    assert!(matches!(
        game.refusals()[..],
        [Refusal::CannotAfford { .. }]
    ));
    assert_eq!(game.state(), before);
}

#[test]
fn no_token_is_in_two_looters_offers_and_a_despawned_looters_go_back() {
    let kinds = ["a", "b", "c", "d"].map(|it| {
        format!(r#""{it}": (gives: Item("{it}"), tokens: {{"t": (count: 1, value: 1)}})"#)
    });
    let mut game = Game::with_sections(&format!(
        r#"tokens: (offer_size: 3, tiers: {{"t": 4}}, kinds: {{{}}})"#,
        kinds.join(",")
    ));
    let other = game.spawn(Looter::default());
    game.send(OpenOffer::tokens(other));
    game.send(OpenOffer::tokens(game.hero));
    let theirs = game.offer_of(other).unwrap();
    let ours = game.offer().1;
    assert!(theirs.1.len() == 3 && ours.len() == 1 && !theirs.1.contains(&ours[0]));
    game.world().despawn(other);
    game.update();
    assert_eq!(
        (game.resource::<TokenPool>().remaining(), on_offer(&game)),
        (4, 1)
    );
    assert!(game.world().get_entity(theirs.0).is_err());
}

#[test]
fn a_banished_kind_is_replaced_and_never_offered_to_that_looter_again() {
    let mut game = Game::dungeon();
    game.send(OpenOffer::tokens(game.hero));
    let (offer, choices) = game.offer();
    let banished = choices[0].token.unwrap().kind;
    game.send(BanishChoice::new(offer, 0));
    for _ in 0..30 {
        let (offer, choices) = game.offer();
        assert!(choices.len() == 3 && choices.iter().all(|it| it.token.unwrap().kind != banished));
        game.send(SkipOffer::new(offer));
        game.send(OpenOffer::tokens(game.hero));
    }
    assert_eq!(
        (game.resource::<TokenPool>().remaining(), on_offer(&game)),
        (98, 3)
    );
}

#[test]
fn every_fault_of_a_pool_is_reported_together() {
    let errors = edited(&[
        ("count: 17, value: 5", "count: 100, value: 5"),
        ("count: 5, value: 50", "count: 5, value: 1000"),
        ("count: 3, value: 1", "count: 3, value: 11"),
        ("offer_size: 3", "offer_size: 7"),
        ("clear_heal: 20", "clear_heal: 101"),
    ])
    .unwrap_err();
    let expected = [
        "the clear heal is 101, and must be from 0 to 100",
        "the offer size is 7, and must be from 1 to 6",
        "the `common` tokens add up to 153, not 70",
        "this count is 100, and must be from 0 to 99",
        "this value is 1000, and must be from 0 to 999",
        "this value is 11, and must be from 0 to 10",
    ];
    assert_eq!(
        errors
            .iter()
            .map(|error| &*error.message)
            .collect::<Vec<_>>(),
        expected
    );
}
