//! `until`: waits that others have published, or that a separate calculation gives.

use reward_core::{
    Progress, Reward, Tables, Vars,
    loot::{
        Context,
        odds::{Goal, Unanswered, Wait},
    },
};

use crate::{assert_near, item, list, read, table};

/// Soft pity from try 74, and a lost 50/50 that makes the next five-star the featured one.
pub const BANNER: &str = r#"Pity(id: "five", rule: Ramp(chance: 0.006, after: 73, step: 0.06),
    hit: If(AtLeast("counter:lost", 1),
        All([Item("featured"), SetCounter("lost", 0)]),
        OneOf([
            (weight: 1, drop: Item("featured")),
            (weight: 1, drop: All([Item("standard"), SetCounter("lost", 1)])),
        ])))"#;

fn until(tables: &Tables, goal: &Goal) -> Wait {
    let loot = tables.loot();
    loot.until("t", goal, &Context::new(), &Progress::new())
        .unwrap()
}

#[track_caller]
fn exact(node: &str, goal: &Goal) -> Wait {
    let wait = until(&table(node), goal);
    assert!(wait.is_exact(), "{wait:?}");
    wait
}

fn one(id: &str) -> Goal {
    Goal::any([item(id)])
}

fn rolls_needed(wait: &Wait) -> [Option<u64>; 3] {
    [0.5, 0.9, 0.99].map(|confidence| wait.rolls_for(confidence))
}

/// A list of the items `c0`, `c1`, ... with these weights, and the goal of having all.
fn coupons(count: usize, weight: impl Fn(usize) -> f64) -> (String, Goal) {
    let entry = |at| format!(r#"(weight: {}, drop: Item("c{at}"))"#, weight(at));
    let all = Goal::all((0..count).map(|at| item(&format!("c{at}"))));
    (format!("OneOf([{}])", list(count, entry)), all)
}

/// The mean wait for coupons with these chances, by the integral of Flajolet, Gardy and Thimonier.
fn collectors_mean(chances: &[f64]) -> f64 {
    let lacks = |t: f64| {
        1.0 - chances
            .iter()
            .map(|p| 1.0 - (-p * t).exp())
            .product::<f64>()
    };
    let end = 40.0 / chances.iter().copied().fold(1.0, f64::min);
    let width = end / 100_000.0;
    (0..100_000)
        .map(|at| width * lacks((f64::from(at) + 0.5) * width))
        .sum()
}

#[test]
fn a_featured_five_star_takes_its_published_number_of_wishes() {
    let wait = exact(BANNER, &one("featured"));
    assert_eq!(rolls_needed(&wait), [80, 155, 161].map(Some));
    assert_eq!(wait.most(), Some(180));
    // One five-star takes 62.297 wishes, and half of all players need a second.
    assert_near(wait.mean().unwrap(), 1.5 * 62.297, 0.001);

    let seven = exact(BANNER, &one("featured").with_copies(7));
    assert_near(seven.mean().unwrap(), 7.0 * 1.5 * 62.297, 0.01);
    assert_eq!(seven.most(), Some(7 * 180));
}

#[test]
fn a_wait_starts_from_the_contexts_counters() {
    let vars = Vars::new().with("counter:lost", 1);
    let context = Context::new().with_vars(&vars);
    let tables = table(BANNER);
    let wait = (tables.loot()).until("t", &one("featured"), &context, &Progress::new());
    assert_eq!(wait.unwrap().most(), Some(90));
}

#[test]
fn a_plain_chance_has_a_geometric_wait() {
    let wait = exact(r#"Chance(0.01, Item("x"))"#, &one("x"));
    assert_eq!(rolls_needed(&wait), [69, 230, 459].map(Some));
    assert_eq!((wait.mean(), wait.most()), (Some(100.0), None));
    let rare = exact(r#"Chance(1e-9, Item("x"))"#, &one("x"));
    assert_eq!(rare.rolls_for(0.5), Some(693_147_181));
}

#[test]
fn copies_of_a_plain_chance_have_a_negative_binomial_wait() {
    for (chance, copies) in [(0.3, 5), (0.3, 60), (0.001, 60), (1e-7, 3)] {
        let goal = one("x").with_copies(copies);
        let wait = exact(&format!(r#"Chance({chance}, Item("x"))"#), &goal);
        let mean = copies as f64 / chance;
        assert_near(wait.mean().unwrap() / mean, 1.0, 1e-12);
        // The chance of fewer than `copies` hits in that many rolls.
        let rolls = mean.round();
        let mut term = (rolls * (-chance).ln_1p()).exp();
        let mut too_few = 0.0;
        for hits in (0..copies).map(|hits| hits as f64) {
            too_few += term;
            term *= (rolls - hits) / (hits + 1.0) * chance / (1.0 - chance);
        }
        assert_near(wait.chance_within(rolls as u64), 1.0 - too_few, 1e-11);
    }
}

#[test]
fn amounts_count_as_copies() {
    let wait = exact(r#"Item("x", (min: 1, max: 2))"#, &one("x").with_copies(3));
    assert_eq!((wait.mean(), wait.most()), (Some(2.25), Some(3)));
}

#[test]
fn equal_coupons_take_n_times_the_harmonic_number() {
    for count in [6, 50, 150] {
        let (node, all) = coupons(count, |_| 1.0);
        let harmonic: f64 = (1..=count).map(|k| 1.0 / k as f64).sum();
        assert_near(
            exact(&node, &all).mean().unwrap(),
            count as f64 * harmonic,
            1e-9,
        );
    }
    // Six throws of a die show every face in 6! of their 6^6 ways.
    let (die, faces) = coupons(6, |_| 1.0);
    assert_near(
        exact(&die, &faces).chance_within(6),
        720.0 / 46_656.0,
        1e-15,
    );
    assert_eq!(exact(&die, &faces).rolls_for(0.5), Some(13));
}

#[test]
fn unequal_coupons_take_what_the_integral_gives() {
    for count in [4, 7, 16] {
        let (node, all) = coupons(count, |at| (at + 1) as f64);
        let total = (count * (count + 1) / 2) as f64;
        let chances: Vec<_> = (1..=count).map(|weight| weight as f64 / total).collect();
        assert_near(
            exact(&node, &all).mean().unwrap(),
            collectors_mean(&chances),
            1e-6,
        );
    }
}

#[test]
fn too_many_unequal_coupons_are_estimated_with_their_error() {
    let (node, all) = coupons(300, |at| 100.0 + at as f64);
    let chances: Vec<_> = (100..400).map(|it| f64::from(it) / 74_850.0).collect();
    let wait = until(&table(&node), &all);
    let interval = wait.mean_interval().unwrap();
    let width = interval.high - interval.low;
    assert!(
        !wait.is_exact() && width < 0.03 * interval.low,
        "{interval:?}"
    );
    assert_near(wait.mean().unwrap(), collectors_mean(&chances), width);
    let median = wait.rolls_for(0.5).unwrap() as f64;
    assert!(wait.rolls_interval(0.5).unwrap().contains(median));
}

#[test]
fn any_of_several_adds_their_chances() {
    let (node, _) = coupons(10, |_| 1.0);
    let either = Goal::any(["c0", "c1"].map(item));
    assert_near(exact(&node, &either).mean().unwrap(), 5.0, 1e-12);
    // A pair among two kinds takes two of them half the time, and otherwise three.
    let pair = exact(&node, &either.with_copies(2));
    assert_near(pair.mean().unwrap(), 5.0 * 2.5, 1e-12);
}

#[test]
fn a_bag_without_replacement_is_uniform() {
    let entry = |at| format!(r#"(weight: 1, limit: 1, drop: Item("c{at}"))"#);
    let wait = exact(&format!("OneOf([{}])", list(10, entry)), &one("c3"));
    assert_near(wait.mean().unwrap(), 5.5, 1e-12);
    assert_eq!(rolls_needed(&wait), [5, 9, 10].map(Some));
    assert_eq!(wait.most(), Some(10));
}

#[test]
fn a_very_rare_drop_under_pity_is_exact() {
    let node = r#"Pity(id: "p", rule: Hard(chance: 0.1, at: 50), hit: Chance(1e-8, Item("x")))"#;
    let tries_per_hit = (1.0 - 0.9_f64.powi(50)) / 0.1;
    let wait = exact(node, &one("x"));
    assert_near(wait.mean().unwrap() / (1e8 * tries_per_hit), 1.0, 1e-9);
}

#[test]
fn never_is_an_answer() {
    let limited =
        r#"OneOf([(weight: 1, limit: 2, drop: Item("x")), (weight: 1, drop: Item("y"))])"#;
    for (node, goal) in [
        (r#"Item("y")"#, one("x")),
        (r#"If(Flag("off"), Item("x"))"#, one("x")),
        (r#"Item("y")"#, Goal::all(["x", "y"].map(item))),
        (
            r#"Pity(id: "p", rule: Even(rate: 0), hit: Item("x"))"#,
            one("x"),
        ),
        (limited, one("x").with_copies(3)),
    ] {
        let wait = exact(node, &goal);
        assert_eq!((wait.eventually(), wait.mean()), (0.0, None), "{node}");
        assert_eq!(rolls_needed(&wait), [None; 3], "{node}");
    }
}

#[test]
fn a_chance_that_runs_out_leaves_some_players_without() {
    let node = r#"All([If(AtMost("counter:n", 1), Chance(0.5, Item("x"))), AddCounter("n", 1)])"#;
    let wait = exact(node, &one("x"));
    assert_eq!(
        (wait.eventually(), wait.mean(), wait.most()),
        (0.75, None, None)
    );
    assert_eq!(rolls_needed(&wait), [Some(1), None, None]);
}

#[test]
fn counters_that_have_no_say_add_no_states() {
    let pity =
        |at| format!(r#"Pity(id: "p{at}", rule: Hard(chance: 0.01, at: 90), hit: Item("c{at}"))"#);
    let wait = exact(&format!("All([{}])", list(20, pity)), &one("c7"));
    assert_near(
        wait.mean().unwrap(),
        (1.0 - 0.99_f64.powi(90)) / 0.01,
        1e-10,
    );
}

#[test]
fn a_goal_past_a_limit_and_cancelled_work_have_no_answer() {
    let (node, all) = coupons(300, |at| 100.0 + at as f64);
    let tables = table(&node);
    let progress = Progress::new();
    let ask = |goal: &Goal| tables.loot().until("t", goal, &Context::new(), &progress);
    for goal in [one("c0").with_copies(0), one("c0").with_copies(u64::MAX)] {
        assert!(matches!(ask(&goal), Err(Unanswered::OutOfRange { .. })));
    }
    progress.cancel();
    assert_eq!(ask(&all).unwrap_err(), Unanswered::Cancelled);
}

#[test]
fn copies_of_a_stat_with_decimals_are_whole_points() {
    let tables = read(
        r#"(version: 1, stats: {"crit": (decimals: 1), "luck": ()},
            loot: {"t": All([Stat("crit", 0.5), Stat("luck", 2)])})"#,
    );
    let [crit, luck] = ["crit", "luck"].map(|id| Reward::stat(id, 1).subject());
    let rolls = |goal: Goal| until(&tables, &goal).mean();
    assert_eq!(rolls(Goal::any([crit])), Some(1.0));
    assert_eq!(rolls(Goal::any([crit]).with_copies(5)), Some(10.0));
    assert_eq!(rolls(Goal::any([crit, luck]).with_copies(5)), Some(3.0));
    assert_eq!(rolls(Goal::all([crit, luck]).with_copies(5)), Some(10.0));
}

#[test]
fn each_amount_that_a_drop_can_have_counts_against_the_budget() {
    let entry = |n| {
        format!(
            r#"(weight: 1, drop: Item("a", (min: 1, max: {})))"#,
            100_000 + n
        )
    };
    let tables = table(&format!("OneOf([{}])", list(40, entry)));
    let wait = until(&tables, &one("a").with_copies(100_000));
    assert!(!wait.is_exact());
    // Uniform numbers from 0 to 1 take e draws to add up to 1.
    assert_near(wait.mean().unwrap(), std::f64::consts::E, 0.03);
}
