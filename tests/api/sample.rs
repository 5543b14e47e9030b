//! Many seeded rolls, and what they add up to.

use reward_core::{
    Reward, Stream, Tables, Vars,
    holdings::{Holdings, Profile},
    loot::{Context, Roll},
    rules::{Outcome, token::TokenPool},
    session::{Request, Run, Session, Workspace},
};

/// The drops of each of `count` rolls, each from fresh counters.
pub fn rolls(tables: &Tables, table: &str, vars: &Vars, count: usize) -> Vec<Vec<Reward>> {
    let context = Context::new().with_vars(vars);
    let mut stream = Stream::new(11);
    let mut roll = Roll::new();
    let mut once = |_| {
        tables
            .loot()
            .roll(table, &context, &mut stream, &mut roll)
            .unwrap();
        roll.drops().to_vec()
    };
    (0..count).map(&mut once).collect()
}

/// The total amount of what has this id.
pub fn total(drops: &[Reward], id: &str) -> i64 {
    drops
        .iter()
        .filter(|drop| drop.id().is_some_and(|own| own == id))
        .map(Reward::amount)
        .sum()
}

/// Each drop as text.
pub fn text(drops: &[Reward]) -> Vec<String> {
    drops.iter().map(ToString::to_string).collect()
}

/// Asserts that the share of `all` that passes `test` is within four standard errors of `expected`.
#[track_caller]
pub fn assert_share<T>(all: &[T], expected: f64, test: impl Fn(&T) -> bool) {
    let share = all.iter().filter(|one| test(one)).count() as f64 / all.len() as f64;
    let bound = 4.0 * (expected * (1.0 - expected) / all.len() as f64).sqrt();
    assert!(
        (share - expected).abs() <= bound,
        "{share} is not within {bound} of {expected}"
    );
}

/// The mean and the standard deviation.
pub fn moments(values: impl IntoIterator<Item = i64>) -> (f64, f64) {
    let values: Vec<_> = values.into_iter().map(|value| value as f64).collect();
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    let variance = values
        .iter()
        .map(|value| (value - mean).powi(2))
        .sum::<f64>()
        / values.len() as f64;
    (mean, variance.sqrt())
}

/// A run without Bevy, for statistics over the rules.
pub struct Bare {
    tables: Tables,
    run: Run,
    pool: TokenPool,
    profile: Profile,
    workspace: Workspace,
    pub hero: Holdings,
}

impl Bare {
    pub fn new(tables: &Tables, seed: u64) -> Self {
        let (mut pool, mut profile, mut workspace) = Default::default();
        let mut run = Run::new(seed, &mut profile);
        Session::new(tables, &mut run, &mut pool, &mut profile, &mut workspace).adopt_tables();
        Self {
            tables: tables.clone(),
            run,
            pool,
            profile,
            workspace,
            hero: Holdings::new("hero"),
        }
    }

    pub fn serve(&mut self, request: &Request) -> Vec<Outcome> {
        let Self {
            tables,
            run,
            pool,
            profile,
            workspace,
            hero,
        } = self;
        let mut session = Session::new(tables, run, pool, profile, workspace);
        session
            .serve(Some(hero), request, &Vars::new())
            .unwrap()
            .to_vec()
    }

    /// What a request grants.
    pub fn grants(&mut self, request: &Request) -> Vec<Reward> {
        let granted = |outcome| match outcome {
            Outcome::Granted { reward, .. } => Some(reward),
            _ => None,
        };
        self.serve(request)
            .into_iter()
            .filter_map(granted)
            .collect()
    }
}
