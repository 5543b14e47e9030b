//! Rolls, odds and simulations, without Bevy.

use lootr::{Lootr, ROOT, item::Item};
use reward_core::{
    Id, Preset, Progress, Reward, Stream, Tables, Vars,
    balance::Scenario,
    loot::{Context, Roll},
};

use crate::{Row, Side, draws::OlderRng, timed};

const ROLLS: usize = 50_000;

/// Three items at each of three levels.
const LEVELS: [[&str; 3]; 3] = [
    ["bread", "rope", "torch"],
    ["sword", "bow", "shield"],
    ["ruby", "crown", "orb"],
];

fn compile(tables: impl Iterator<Item = String>) -> Tables {
    let tables: Vec<_> = tables.collect();
    Tables::from_ron(&format!("(version: 1, loot: {{{}}})", tables.join(",\n"))).unwrap()
}

/// Rolls a table many times into one buffer, and returns how often `wanted` dropped.
fn sample(tables: &Tables, table: Id, wanted: Id, rolls: usize, stream: &mut Stream) -> usize {
    let context = Context::new();
    let mut roll = Roll::new();
    let hit = |_: &usize| {
        tables
            .loot()
            .roll(table, &context, stream, &mut roll)
            .unwrap();
        roll.drops()
            .iter()
            .any(|drop| matches!(drop, Reward::Item { id, .. } if *id == wanted))
    };
    (0..rolls).filter(hit).count()
}

pub fn roll() -> Row {
    // lootr has no weights: it goes down a level with a random chance that averages about a
    // quarter, so a fourth entry of equal weight is the nearest equal.
    let tables = compile(LEVELS.iter().enumerate().map(|(level, items)| {
        let mut nodes: Vec<_> = items.iter().map(|item| format!("Item({item:?})")).collect();
        nodes.extend((level < 2).then(|| format!("Table(\"{}\")", level + 1)));
        let entries: Vec<_> = nodes
            .iter()
            .map(|node| format!("(weight: 1, drop: {node})"))
            .collect();
        format!("\"{level}\": OneOf([{}])", entries.join(","))
    }));
    let root = Id::new("0");
    let crown = Id::new("crown");
    let mut stream = Stream::new(1);
    let ours = move || {
        let (nanos, crowns) = timed(ROLLS, || sample(&tables, root, crown, ROLLS, &mut stream));
        assert!(crowns.abs_diff(ROLLS / 48) < 200);
        nanos
    };

    let [mut top, mut middle, bottom] = LEVELS.map(|items| Lootr::from(items.map(Item::a).into()));
    middle.add_branch("2", bottom);
    top.add_branch("1", middle);
    let mut rng = OlderRng::new();
    let peer = move || {
        let hit = |_: &usize| top.roll_seeded(ROOT, 2, 1.0, &mut rng).unwrap().name == "crown";
        let (nanos, crowns) = timed(ROLLS, || (0..ROLLS).filter(hit).count());
        assert!((ROLLS / 100..ROLLS / 20).contains(&crowns));
        nanos
    };
    Row {
        ours: Box::new(ours),
        peers: vec![Box::new(peer)],
    }
}

/// 1,000 tables in ten layers. Each has an item and three tables of the next layer, and the root
/// reaches them all.
fn nested() -> Tables {
    let table =
        |layer: usize, at: usize| format!("(weight: 2, drop: Table(\"{layer}.{}\"))", at % 100);
    let layers = (0..1000).map(|n| (n / 100, n % 100)).map(|(layer, at)| {
        let mut entries = vec![format!(
            "(weight: 1, drop: Item(\"item {}\"))",
            (layer * 7 + at) % 50
        )];
        entries.extend(
            [at, at + 1, at * 3]
                .map(|next| table(layer + 1, next))
                .into_iter()
                .filter(|_| layer < 9),
        );
        format!("\"{layer}.{at}\": OneOf([{}])", entries.join(","))
    });
    let first: Vec<_> = (0..100).map(|at| table(0, at)).collect();
    compile(layers.chain([format!("\"root\": OneOf([{}])", first.join(","))]))
}

/// Whether a set has been asked for odds before.
#[derive(Clone, Copy, PartialEq)]
pub enum Cache {
    Warm,
    Cold,
}

pub fn odds(cache: Cache) -> Row {
    let tables = nested();
    let root = Id::new("root");
    let item = Reward::item("item 0", 1).subject();
    let chance = tables
        .loot()
        .odds(root, &Context::new())
        .unwrap()
        .chance(item);
    let sampled = tables.clone();
    let mut stream = Stream::new(1);
    let ours = move || {
        let fresh = (cache == Cache::Cold).then(nested);
        let tables = fresh.as_ref().unwrap_or(&tables);
        let (nanos, odds) = timed(1, || tables.loot().odds(root, &Context::new()).unwrap());
        let total: f64 = odds.drops.iter().map(|row| row.chance).sum();
        assert!(odds.is_exact() && odds.drops.len() == 50 && (total - 1.0).abs() < 1e-9);
        nanos
    };
    let peer = move || {
        let (nanos, hits) = timed(1, || {
            sample(&sampled, root, item.id.unwrap(), 10_000, &mut stream)
        });
        assert!((hits as f64 / 10_000.0 - chance).abs() < 0.008);
        nanos
    };
    Row {
        ours: Box::new(ours),
        peers: vec![Box::new(peer)],
    }
}

pub fn threads() -> Row {
    const RUNS: u64 = 2_000;
    let side = |threads| -> Side {
        let preset = Preset::Dungeon;
        let scenario = Scenario::from_ron(preset.scenario().unwrap(), &preset.tables()).unwrap();
        let simulate = move || {
            scenario
                .simulate(&Vars::new(), 1, RUNS, &Progress::default())
                .unwrap()
        };
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        let expected = simulate();
        Box::new(move || {
            let (nanos, balance) = timed(RUNS as usize, || pool.install(&simulate));
            assert_eq!(balance, expected);
            nanos
        })
    };
    Row {
        ours: side(2),
        peers: vec![side(1)],
    }
}
