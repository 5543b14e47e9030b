//! The odds of the token pool's next offer.

use reward_core::{
    Preset, Reward, Source, Tables, Vars,
    holdings::Holdings,
    rules::token::{OfferOdds, Token},
    session::{Request, Run, Session},
};

use crate::{assert_near, list};

/// Plays `before` for a hero, and holds the odds then against the offers of many seeds.
fn compare(tables: &Tables, before: impl Fn(&mut Session, &mut Holdings)) -> OfferOdds {
    const OFFERS: f64 = 20_000.0;
    let (mut pool, mut profile, mut workspace) = Default::default();
    let mut run = Run::new(1, &mut profile);
    let mut hero = Holdings::new("hero");
    let mut session = Session::new(tables, &mut run, &mut pool, &mut profile, &mut workspace);
    session.adopt_tables();
    before(&mut session, &mut hero);
    let odds = session.peek().offer_odds(Some(&hero)).unwrap();

    let mut offers = Vec::new();
    for seed in 0..OFFERS as u64 {
        let mut run = Run::new(seed, &mut profile);
        let mut pool = pool.clone();
        let mut session = Session::new(tables, &mut run, &mut pool, &mut profile, &mut workspace);
        serve(&mut session, &mut hero.clone(), offer());
        let choices = run.offer("hero").unwrap().choices().iter();
        offers.push(choices.filter_map(|it| it.token).collect::<Vec<_>>());
    }
    let check = |chance: f64, mean: f64, is: &dyn Fn(&Token) -> bool| {
        let counts = offers
            .iter()
            .map(|it| it.iter().filter(|it| is(it)).count());
        let error = 4.5 * (chance * (1.0 - chance) / OFFERS).sqrt() + 1e-9;
        assert_near(
            counts.clone().filter(|n| *n > 0).count() as f64 / OFFERS,
            chance,
            error,
        );
        assert_near(counts.sum::<usize>() as f64 / OFFERS, mean, 0.03);
    };
    (odds.tiers.iter()).for_each(|row| check(row.chance, row.mean, &|it| it.tier == row.of));
    (odds.kinds.iter()).for_each(|row| check(row.chance, row.mean, &|it| it.kind == row.of));
    (odds.cells.iter()).for_each(|row| check(row.chance, row.mean, &|it| *it == row.of));
    odds
}

fn offer() -> Request {
    let reward = Reward::token_offer();
    let source = Source::Token;
    Request::grant(reward, source)
}

fn serve(session: &mut Session, hero: &mut Holdings, request: Request) {
    session.serve(Some(hero), &request, &Vars::new()).unwrap();
}

#[test]
fn the_first_offer_holds_a_rarest_token_as_often_as_the_rules_say() {
    let odds = compare(&Preset::Dungeon.tables(), |_, _| {});
    assert_near(odds.tier("rarest"), 13_681.0 / 152_096.0, 1e-15);
    assert_eq!(odds.kind("ap"), odds.tier("rarest"));
}

#[test]
fn odds_follow_distinct_kinds_picks_and_banishing() {
    for distinct in ["distinct_kinds: false", "distinct_kinds: true"] {
        let files = Preset::Dungeon.files().iter();
        let files: Vec<_> = files
            .map(|(name, text)| (*name, text.replace("distinct_kinds: false", distinct)))
            .collect();
        let odds = compare(&Tables::from_files(&files).unwrap(), |session, hero| {
            serve(session, hero, offer());
            serve(session, hero, Request::banish_choice(0, 0));
            serve(session, hero, Request::pick_choice(0, 1));
        });
        assert!(odds.exact);
        assert_eq!(odds.kinds.iter().filter(|row| row.chance == 0.0).count(), 1);
    }
}

#[test]
fn very_many_distinct_kinds_are_estimated() {
    let kinds = list(50, |n| {
        format!(
            r#""k{n}": (gives: Exp, tokens: {{"t": (count: {}, value: 1)}})"#,
            n + 1
        )
    });
    let tables = crate::read(&format!(
        r#"(version: 1, tokens: (offer_size: 6, distinct_kinds: true, tiers: {{"t": 1275}}, kinds: {{{kinds}}}))"#
    ));
    assert!(!compare(&tables, |_, _| {}).exact);
}
