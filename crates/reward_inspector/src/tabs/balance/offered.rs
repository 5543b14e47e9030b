//! The scenario that the Balance tab starts with, where the game gives none.

use reward_core::{Id, Preset, Progress, Tables, Vars, balance::Scenario};

/// Steps are made for this many kinds of monster, or for this many tables.
const MOST_STEPS: usize = 3;
/// This many are tried to find those.
const MOST_TRIED: usize = 20;

const BY_LEVEL: &str = r#"        Kill(level: 1, count: 10),
        Checkpoint("early"),
        Kill(level: (min: 2, max: 4), count: 10),
        Checkpoint("middle"),
        Kill(level: (min: 5, max: 8), count: 10),
        Checkpoint("late"),
"#;

/// The first of these that runs on the tables: a preset's scenario; kills by level; kills of the first
/// kinds of monster; rolls of the first tables; and a bare checkpoint.
pub(super) fn scenario(tables: &Tables) -> String {
    let runs = |text: &String| {
        let scenario = Scenario::from_ron(text, tables);
        scenario.is_ok_and(|it| it.simulate(&Vars::new(), 0, 1, &Progress::new()).is_ok())
    };
    let each = |ids: &mut dyn Iterator<Item = Id>, step: fn(&str) -> String| {
        let steps = ids.take(MOST_TRIED).map(|id| {
            let id = format!("{:?}", id.as_str());
            format!("        {},\n        Checkpoint({id}),\n", step(&id))
        });
        let steps = steps.filter(|it| runs(&with_steps(it))).take(MOST_STEPS);
        Some(with_steps(&steps.collect::<String>())).filter(runs)
    };
    let presets = Preset::ALL
        .iter()
        .filter_map(|it| Some(it.scenario()?.to_owned()));
    (presets.chain([with_steps(BY_LEVEL)]).find(runs))
        .or_else(|| {
            let kill = |kind: &str| format!("Kill(kind: {kind}, level: 1, count: 10)");
            each(&mut tables.monsters().ids(), kill)
        })
        .or_else(|| {
            let roll = |table: &str| format!("Repeat(10, [Roll({table})])");
            each(&mut tables.loot().names(), roll)
        })
        .unwrap_or_else(|| with_steps("        Checkpoint(\"start\"),\n"))
}

fn with_steps(steps: &str) -> String {
    format!("(\n    version: 1,\n    steps: [\n{steps}    ],\n)")
}
