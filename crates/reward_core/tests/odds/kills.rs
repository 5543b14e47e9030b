//! The table of a whole kill, held against kills that a session pays.

use std::collections::BTreeMap;

use reward_core::{
    Reward, RewardKind, Source, Subject, Tables, Vars,
    holdings::{Holdings, Profile},
    loot::Context,
    rules::{Outcome, kill::Kill, token::TokenPool},
    session::{Request, RewardSettings, Run, Session, Workspace},
};

use crate::{assert_near, read};

const KILLS: u64 = 20_000;

fn tables(kills: &str) -> Tables {
    read(&format!(
        r#"(version: 1,
        kills: (levels: [(exp: 3, gold: 2), (exp: 7, gold: 11)], spread: 0.4, {kills}),
        monsters: {{
            "rat": (gold_mult: 1.5, exp_mult: 2.5, bonus: Currency("gold", 100)),
            "ghost": (gold_mult: 0, level: (min: 1, max: 3)),
            "boss": (loot: "hoard", gold_mult: 0.7, exp_mult: 3, bonus: Table("purse")),
        }},
        loot: {{
            "purse": Currency("gold", (min: 0, max: 4)),
            "hoard": All([Exp(5), Repeat(2, Table("purse")), Chance(0.2, Item("crown"))]),
        }})"#
    ))
}

/// What each of many kills of level 2 paid, for a looter with this gain of gold and experience.
fn paid(tables: &Tables, monster: &str, gain: i64) -> Vec<BTreeMap<Subject, i64>> {
    let mut profile = Profile::default();
    let mut run = Run::new(7, &mut profile);
    let mut pool = TokenPool::default();
    let mut workspace = Workspace::new(RewardSettings::default());
    let mut session = Session::new(tables, &mut run, &mut pool, &mut profile, &mut workspace);
    session.adopt_tables();
    let mut looter = Holdings::new("hero");
    let mut serve = |request: Request| {
        let outcomes = session.serve(Some(&mut looter), &request, &Vars::new());
        let mut totals = BTreeMap::new();
        for outcome in outcomes.unwrap() {
            if let Outcome::Granted { reward, .. } = outcome {
                *totals.entry(reward.subject()).or_default() += reward.amount();
            }
        }
        totals
    };
    for stat in ["gold_gain", "exp_gain"].into_iter().filter(|_| gain != 0) {
        serve(Request::grant(Reward::stat(stat, gain), Source::Kill));
    }
    let kill = |key: u64| {
        let mut kill = Kill::new(key, 2);
        kill.kind = Some(monster.into());
        serve(Request::kill(kill))
    };
    (0..KILLS).map(kill).collect()
}

#[test]
fn a_kills_table_pays_what_its_kills_do() {
    for (kills, gain) in [
        ("", 0),
        ("min: 2", 35),
        ("rounding: Down", -50),
        ("carry: true, min: 1", 100),
    ] {
        let tables = tables(kills);
        let vars = (Vars::new().with("monster:level", 2))
            .with("stat:gold_gain", gain)
            .with("stat:exp_gain", gain);
        let context = Context::new().with_vars(&vars);
        let loot = tables.loot_with_kills(&context);
        for monster in ["rat", "ghost", "boss"] {
            let odds = loot.odds(format!("monsters.{monster}"), &context).unwrap();
            let paid = paid(&tables, monster, gain);
            let mut subjects = paid.iter().flat_map(BTreeMap::keys);
            assert!(odds.is_exact() && subjects.all(|it| odds.of(*it).is_some()));
            for row in &odds.drops {
                let totals = paid
                    .iter()
                    .map(|it| it.get(&row.subject).map_or(0.0, |n| *n as f64));
                let mean = totals.clone().sum::<f64>() / KILLS as f64;
                let squares: f64 = totals.clone().map(|it| (it - mean).powi(2)).sum();
                assert_near(row.mean, mean, 1e-9 + 4.0 * squares.sqrt() / KILLS as f64);
                let hits = totals.filter(|total| *total != 0.0).count();
                assert_near(row.chance, hits as f64 / KILLS as f64, 0.012);
            }
        }
    }
}

#[test]
fn without_a_given_level_the_monsters_own_is_drawn() {
    let tables = tables("");
    let context = Context::new();
    let loot = tables.loot_with_kills(&context);
    let odds = loot.odds("monsters.ghost", &context).unwrap();
    // Level 3 counts as 2, the last in the list.
    assert_near(
        odds.of(RewardKind::Exp).unwrap().mean,
        (3.0 + 7.0 + 7.0) / 3.0,
        1e-12,
    );
    assert_eq!(loot.names().len(), tables.loot().names().len() + 3);
}
