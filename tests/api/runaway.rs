//! Work that grows out of one small request ends in an answer, or in a refusal that names the limit.

use bevy::prelude::*;
use reward_core::{
    Stream,
    holdings::{Holdings, Profile},
    loot::Roll,
    rules::Outcome,
    session::{Request, Session, Workspace},
};
use reward_plugin::{prelude::*, view::Context};

use crate::game::{Game, tables};

/// Serves requests by the core alone, and returns the looter with each request's refusals.
fn serve(sections: &str, vars: &Vars, requests: &[Request]) -> (Holdings, Vec<Vec<String>>) {
    let tables = tables(sections);
    let mut profile = Profile::default();
    let mut run = Run::new(7, &mut profile);
    let mut pool = TokenPool::default();
    let mut workspace = Workspace::default();
    let mut session = Session::new(&tables, &mut run, &mut pool, &mut profile, &mut workspace);
    let mut hero = Holdings::new("hero");
    let refusals =
        requests.iter().map(
            |request| match session.serve(Some(&mut hero), request, vars) {
                Err(refusal) => vec![refusal.to_string()],
                Ok(outcomes) => (outcomes.iter())
                    .filter_map(|outcome| match outcome {
                        Outcome::Refused { reason, .. } => Some(format!("then {reason}")),
                        _ => None,
                    })
                    .collect(),
            },
        );
    let refusals = refusals.collect();
    (hero, refusals)
}

const TOO_LONG: &str = "what follows from the request passes the limit of 1000000 node visits";

fn grant(reward: Reward) -> Request {
    Request::grant(reward, Source::Game)
}

#[test]
fn levels_past_the_limit_of_a_request_wait_whole_for_later_ones() {
    let sections = r#"levels: (then: 1, gives: Repeat(1000, Item("x")))"#;
    let requests = [grant(Reward::exp(100_000)), Request::end_fight()];
    let (hero, refusals) = serve(sections, &Vars::new(), &requests);
    assert_eq!(refusals, [vec![format!("then {TOO_LONG}")], vec![]]);
    // Each level takes 1,001 visits: the first request has time for 1,000, and the second for 1.
    assert_eq!(
        (hero.experience.level(), hero.experience.progress()),
        (1_002, 98_999)
    );
    assert_eq!(hero.inventory.count("x"), 1_001_000);
}

#[test]
fn a_million_ranks_of_a_curio_that_gives_are_refused_whole() {
    let sections = r#"curios: {"urn": (gives: Repeat(1000, Item("x")))},
        loot: {"urns": Curio("urn", (per: {"n": 1}))}"#;
    let requests = [
        grant(Reward::curio("urn").with_amount(1_000_000)),
        Request::roll("urns".into(), None, true),
    ];
    let (hero, refusals) = serve(sections, &Vars::new().with("n", 1_000_000), &requests);
    assert_eq!(refusals, [[TOO_LONG], [TOO_LONG]]);
    assert_eq!((hero.curios.rank("urn"), hero.inventory.count("x")), (0, 0));
}

#[test]
fn ranks_whose_gives_a_variable_makes_too_long_are_taken_back() {
    let sections =
        r#"curios: {"urn": (gives: All([Item("x"), Repeat((per: {"n": 1}), Nothing)]))}"#;
    let urns = [grant(Reward::curio("urn").with_amount(1_000))];
    let (hero, refusals) = serve(sections, &Vars::new().with("n", 900_000), &urns);
    assert_eq!(refusals, [[format!("then {TOO_LONG}")]]);
    assert_eq!((hero.curios.rank("urn"), hero.inventory.count("x")), (3, 3));
}

#[test]
fn empty_offers_and_milestones_past_the_limit_of_a_request_wait_too() {
    let heavy = r#"All([Item("x"), Repeat(600000, Nothing)])"#;
    let milestone = |at| format!(r#""m{at}": (counter: "c", at: {at}, gives: {heavy})"#);
    let milestones: Vec<_> = (1..=3).map(milestone).collect();
    let sections = format!(
        r#"loot: {{"none": If(Flag("off"), Exp(1)), "many": Repeat(3, Offer("none"))}},
        offers: (fallback: {heavy}), milestones: {{{}}}"#,
        milestones.join(",")
    );
    for request in [
        Request::roll("many".into(), None, true),
        Request::add_count("c".into(), 3),
    ] {
        let requests = [request, Request::add_count("c".into(), 0)];
        let paid = |n| {
            serve(&sections, &Vars::new(), &requests[..n])
                .0
                .inventory
                .count("x")
        };
        assert_eq!([paid(1), paid(2)], [2, 3]);
    }
}

#[test]
fn an_observer_that_answers_each_grant_with_ten_more_is_refused() {
    let mut game = Game::with_sections(r#"loot: {"ten": Repeat(10, Item("x"))}"#);
    game.app
        .add_observer(|granted: On<Granted>, mut commands: Commands| {
            commands.trigger(RollTable::new("ten").granted_to(granted.looter));
        });
    game.send(RollTable::new("ten").granted_to(game.hero));
    let held = game.get::<Inventory>().count("x");
    assert!(
        held.is_multiple_of(10) && (100_000..101_000).contains(&held),
        "{held}"
    );
    assert_eq!(game.grants().len() as u64, held);
    assert!(game.refusals()[0].to_string().contains("100000 in all"));
}

#[test]
fn observers_whose_few_answers_are_each_a_long_roll_are_refused() {
    let mut game = Game::with_sections(r#"loot: {"long": Repeat(900000, Nothing)}"#);
    game.watch::<Rolled>();
    game.app
        .add_observer(|_: On<Rolled>, mut commands: Commands| {
            (0..2).for_each(|_| commands.trigger(RollTable::new("long")));
        });
    game.send(RollTable::new("long"));
    assert_eq!(
        (game.take::<Rolled>().len(), &game.refusals()[0]),
        (3, &Refusal::ChainTooDeep)
    );
}

#[test]
fn an_observer_that_picks_from_each_offer_works_through_any_backlog() {
    let mut game = Game::with_sections(
        r#"levels: (then: 1, gives: Offer("cards")), loot: {"cards": Item("strike")}"#,
    );
    game.app
        .add_observer(|opened: On<OfferOpened>, mut commands: Commands| {
            commands.trigger(PickChoice::new(opened.offer, 0));
        });
    game.give(Reward::exp(99));
    assert_eq!(
        (game.get::<Inventory>().count("strike"), game.refusals()),
        (99, vec![])
    );
}

fn unique_draws(entries: usize, limit: &str) -> Tables {
    let entry = |at| format!(r#"(weight: 1, {limit} drop: Item("i{at}"))"#);
    let entries: Vec<_> = (0..entries).map(entry).collect();
    let entries = entries.join(",");
    tables(&format!(
        r#"loot: {{"t": Unique(Repeat(400000, OneOf([{entries}])))}}"#
    ))
}

#[test]
fn odds_and_rolls_that_would_weigh_too_many_entries_are_refused() {
    let odds = unique_draws(100, "").loot().odds("t", &Context::new());
    assert!(
        odds.unwrap_err()
            .to_string()
            .contains("10000000 entries weighed")
    );
    let tables = unique_draws(5_000, "limit: 1,");
    let roll = (tables.loot()).roll("t", &Context::new(), &mut Stream::new(7), &mut Roll::new());
    assert_eq!(roll, Err(Refusal::RollTooLong("t".into())));
}
