//! The formula, and the shares that it leads to.

use reward_core::{
    Id, Preset, Reward, Tables, Vars,
    loot::Context,
    rules::door::{Steering, Tally},
    session::{Request, Run},
};

use super::walker::Walker;

const REGIONS: [&str; 3] = ["catacombs", "marsh", "fields"];

fn steering(region: &str, foresight: i64, meta: u64, rooms: u64) -> Steering {
    let tables = Preset::Gauntlet.tables();
    let rules = tables.doors().unwrap();
    let vars = Vars::new().with("held:foresight", foresight);
    let context = Context::new().with_vars(&vars);
    rules.steering(
        rules.regions.get(region).unwrap(),
        Tally::new(meta, rooms),
        &context,
    )
}

#[track_caller]
fn assert_near(found: f64, expected: f64, within: f64) {
    assert!(
        (found - expected).abs() <= within,
        "{found} is not {expected}"
    );
}

#[test]
fn the_worked_rows_are_reproduced_and_clamped_only_for_the_roll() {
    for (region, foresight, meta, rooms, raw, chance) in [
        ("catacombs", 0, 0, 1, 4.95, 1.0),
        ("catacombs", 0, 1, 2, -0.05, 0.0),
        ("catacombs", 0, 2, 5, 0.95, 0.95),
        ("marsh", 0, 5, 13, 0.553846, 0.553846),
        ("fields", 10, 1, 10, 0.43, 0.43),
    ] {
        let steering = steering(region, foresight, meta, rooms);
        assert_near(steering.raw(), raw, 1e-6);
        assert_near(steering.chance(), chance, 1e-6);
    }
}

#[test]
fn with_no_room_counted_the_chance_is_the_target_less_foresight() {
    for (foresight, targets) in [
        (0, [0.45, 0.40, 0.33]),
        (1, [0.43, 0.38, 0.31]),
        (10, [0.25, 0.20, 0.13]),
        (99, [0.25, 0.20, 0.13]),
    ] {
        for (region, target) in REGIONS.into_iter().zip(targets) {
            assert_near(steering(region, foresight, 0, 0).raw(), target, 1e-12);
        }
    }
}

#[test]
fn a_long_run_ends_at_its_target() {
    const RUNS: u64 = 10_000;
    let mean = |region: &str, foresight| {
        let mut start = Walker::gauntlet(0);
        start.grant(Reward::item("foresight", foresight));
        let region = Id::new(region);
        let mut meta = 0;
        let show = |room| Request::show_doors(region, vec![Id::new(room)]);
        let first = show("threshold");
        let ordinary = show("combat");
        let none = Vars::new();
        for seed in 0..RUNS {
            start.run = Run::new(seed, &mut start.profile);
            start.with(|session, hero| {
                for room in 0..100 {
                    let show = if room == 0 { &first } else { &ordinary };
                    session.serve(Some(hero), show, &none).unwrap();
                    let take = Request::take_door(room);
                    session.serve(Some(hero), &take, &none).unwrap();
                    _ = session.serve(Some(hero), &Request::forfeit_room(), &none);
                }
            });
            assert_eq!(start.tally().1, 100);
            meta += start.tally().0;
        }
        meta as f64 / (RUNS * 100) as f64
    };
    std::thread::scope(|scope| {
        for (foresight, targets) in [(0, [0.45, 0.40, 0.33]), (10, [0.25, 0.20, 0.13])] {
            for (region, target) in REGIONS.into_iter().zip(targets) {
                scope.spawn(move || assert_near(mean(region, foresight), target, 0.001));
            }
        }
    });
}

/// The mean share at the end of each region, where `o` is rolled, `x` never meta and `B` the boss.
fn shares(bounties_won: bool) -> [f64; 3] {
    const RUNS: u64 = 10_000;
    let mut start = Walker::gauntlet(0);
    if bounties_won {
        for region in REGIONS {
            start.region = region.into();
            start.enter("boss");
            start.claim(None);
        }
    }
    let mut sums = [0.0; 3];
    for seed in 0..RUNS {
        start.next_run(seed);
        for (at, layout) in ["xooxooxooxBx", "xoxoxoxBx", "xoxooxoxBx"]
            .iter()
            .enumerate()
        {
            start.region = REGIONS[at].into();
            for room in layout.chars() {
                start.pass(match room {
                    'o' => "combat",
                    'B' => "boss",
                    _ => "rest",
                });
            }
            sums[at] += start.run.route().tally().share().unwrap();
        }
    }
    sums.map(|sum| sum / RUNS as f64)
}

#[test]
fn real_regions_end_at_the_known_shares() {
    for (bounties_won, expected) in [
        (false, [0.3333, 0.3272, 0.2875]),
        (true, [0.4167, 0.3791, 0.3243]),
    ] {
        for (found, expected) in shares(bounties_won).into_iter().zip(expected) {
            assert_near(found, expected, 0.002);
        }
    }
}

#[test]
fn a_fresh_bag_gives_each_reward_by_its_copies() {
    let mut walker = Walker::gauntlet(1);
    let odds = walker.odds(&["combat"]);
    assert_near(odds.store("meta"), 0.45, 1e-12);
    assert_near(odds.reward("nectar"), 0.45 / 12.0, 1e-12);
    assert_near(odds.reward("boon"), 0.55 * 3.0 / 12.0, 1e-12);

    let odds = walker.odds(&["marked"]);
    let copies = [
        ("boon", 3),
        ("heart", 2),
        ("gold", 2),
        ("pomegranate", 2),
        ("hammer", 2),
        ("trial", 1),
    ];
    for (reward, copies) in copies {
        assert_near(odds.reward(reward), f64::from(copies) / 12.0, 1e-12);
    }

    // A heart is on one of two doors if it is first, or second after a boon (9 + 2 copies are then
    // left), after another pair (10) or after the trial (11).
    let second = 3.0 / 12.0 * 2.0 / 11.0 + 6.0 / 12.0 * 2.0 / 10.0 + 1.0 / 12.0 * 2.0 / 11.0;
    assert_near(
        walker.odds(&["marked", "combat"]).reward("heart"),
        2.0 / 12.0 + second,
        1e-12,
    );

    walker.pass("rest");
    let odds = walker.odds(&["combat"]);
    assert_near(odds.reward("darkness"), 5.0 / 12.0, 1e-12);
    assert_near(odds.reward("gems") + odds.reward("keys"), 6.0 / 12.0, 1e-12);
}

#[test]
fn the_odds_are_those_of_the_doors_that_are_then_shown() {
    const RUNS: u64 = 40_000;
    let rooms = ["combat", "mini_boss", "challenge", "combat"];
    let odds = Walker::gauntlet(0).odds(&rooms);
    assert!(odds.exact && odds.rewards.len() == 10);
    let mut seen = std::collections::BTreeMap::<Id, f64>::new();
    let mut walker = Walker::gauntlet(0);
    for seed in 0..RUNS {
        walker.run = Run::new(seed, &mut walker.profile);
        let rewards = walker
            .show(&rooms)
            .into_iter()
            .filter_map(|door| door.reward);
        for reward in rewards.collect::<std::collections::BTreeSet<_>>() {
            *seen.entry(reward).or_default() += 1.0 / RUNS as f64;
        }
    }
    for (reward, chance) in odds.rewards {
        let error = (chance * (1.0 - chance)).abs().sqrt() / (RUNS as f64).sqrt();
        assert_near(seen[&reward], chance, 4.0 * error + 1e-9);
    }
}

#[test]
fn odds_past_the_budget_are_an_estimate_and_say_so() {
    let each = |entry: &str| {
        (0..30)
            .map(|n| format!("\"r{n}\": {entry},"))
            .collect::<String>()
    };
    let text = format!(
        r#"(version: 1, doors: (
            steer: (store: "a", otherwise: "b", pull: 1), fallback: "r0",
            regions: {{"cave": (target: 1)}}, rooms: {{"room": ()}}, rewards: {{{}}},
            stores: {{"a": (bag: {{{}}}), "b": (bag: {{"r0": (copies: 1)}})}},
        ))"#,
        each("()"),
        each("(copies: 1)"),
    );
    let odds = Walker::new(Tables::from_ron(&text).unwrap(), 0).odds(&["room"; 6]);
    assert!(!odds.exact);
    assert_near(odds.reward("r17"), 6.0 / 30.0, 0.01);
}
