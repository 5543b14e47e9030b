//! The odds of the next offer, from the token pool or from a table.

use reward_core::{
    Preset, Reward, Source, Tables, Vars,
    holdings::{Health, Holdings},
    rules::{
        offer::Offer,
        token::{OfferOdds, Token},
    },
    session::{Request, Run, Session},
};

use crate::{assert_near, list, read, tree::Forest};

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
    let tables = read(&format!(
        r#"(version: 1, tokens: (offer_size: 6, distinct_kinds: true, tiers: {{"t": 1275}}, kinds: {{{kinds}}}))"#
    ));
    assert!(!compare(&tables, |_, _| {}).exact);
}

#[test]
fn the_odds_of_a_random_tables_choices_match_its_real_offers() {
    const OFFERS: f64 = 600.0;
    let mut exact = 0;
    for seed in 0..200 {
        let forest = Forest::grow(seed);
        let tables = read(&forest.to_string());
        let (mut pool, mut profile, mut workspace) = Default::default();
        let mut run = Run::new(seed, &mut profile);
        let mut hero = Holdings::new("hero");
        hero.health = Some(Health::new(9));
        let mut session = Session::new(&tables, &mut run, &mut pool, &mut profile, &mut workspace);
        let grant = |reward| Request::grant(reward, Source::Game);
        serve(
            &mut session,
            &mut hero,
            grant(Reward::curio("ring").with_amount(2)),
        );
        serve(&mut session, &mut hero, grant(Reward::offer("t1")));
        // Both are refused if that offer was empty.
        for request in [Request::banish_choice(0, 0), Request::skip_offer(0)] {
            _ = session.serve(Some(&mut hero), &request, &Vars::new());
        }
        let mut offers = Vec::new();
        let mut odds = None;
        for seed in 0..OFFERS as u64 {
            let mut run = Run::new(seed, &mut profile);
            let mut session =
                Session::new(&tables, &mut run, &mut pool, &mut profile, &mut workspace);
            let context = session.peek().context(Some(&hero));
            odds.get_or_insert_with(|| tables.loot().choice_odds("t2", &context).unwrap());
            serve(&mut session, &mut hero.clone(), grant(Reward::offer("t2")));
            let choices = run.offer("hero").into_iter().flat_map(Offer::choices);
            let rewards = choices.flat_map(|it| &it.rewards);
            offers.push(rewards.map(Reward::subject).collect::<Vec<_>>());
        }
        let odds = odds.unwrap();
        exact += u32::from(odds.is_exact());
        for &subject in tables.loot().subjects() {
            let chance = odds.chance(subject);
            let seen = offers.iter().filter(|it| it.contains(&subject)).count() as f64 / OFFERS;
            let error = 5.0 * (chance * (1.0 - chance) / OFFERS).sqrt() + 2.0 / OFFERS;
            assert!(
                (seen - chance).abs() <= error,
                "{subject}: {seen}, not {chance}\n{forest}"
            );
        }
    }
    assert!(exact > 150, "{exact}");
}
