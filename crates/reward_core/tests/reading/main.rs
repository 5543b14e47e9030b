//! Reading tables: layers, spreadsheets, and files as people type them.

mod advice;
mod characters;
mod includes;
mod layers;
mod spreadsheets;
mod translation;
mod typed;

use reward_core::{
    Reward, Stream, Subject, TableReader, Tables, Vars,
    diagnostic::Diagnostics,
    loot::{Context, Roll},
};

/// A set with these sections, under layers with these, which are the files `1.ron`, `2.ron` and so on.
fn layered(base: &str, layers: &[&str]) -> Result<Tables, Diagnostics> {
    let file = |sections: &&str| format!("(version: 1,\n{sections})");
    let texts: Vec<_> = [&base].into_iter().chain(layers).map(file).collect();
    let names: Vec<_> = (0..texts.len()).map(|at| format!("{at}.ron")).collect();
    let files: Vec<_> = names.iter().map(String::as_str).zip(texts).collect();
    let reader =
        (names[1..].iter()).fold(TableReader::new("0.ron"), |it, name| it.with_layer(name));
    reader.read_from(&files)
}

/// The chance of an item in one roll.
fn chance(tables: &Tables, table: &str, item: &str) -> f64 {
    let odds = tables.loot().odds(table, &Context::new()).unwrap();
    odds.of(Subject::item(item)).map_or(0.0, |row| row.chance)
}

/// What each table drops in 200 seeded rolls, on floor 1 and on floor 3.
fn drops(tables: &Tables) -> Vec<Vec<Reward>> {
    let mut all = Vec::new();
    for floor in [1, 3] {
        let vars = Vars::new().with("floor", floor).with("held:钥匙", 1);
        let context = Context::new().with_vars(&vars);
        for table in tables.loot().names() {
            let mut stream = Stream::new(7);
            for _ in 0..200 {
                let mut roll = Roll::new();
                (tables.loot().roll(table, &context, &mut stream, &mut roll)).unwrap();
                all.push(roll.drops().to_vec());
            }
        }
    }
    all
}

/// The errors of a set that does not load, or the warnings of one that does.
fn report(loaded: &Result<Tables, Diagnostics>) -> &Diagnostics {
    loaded
        .as_ref()
        .map_or_else(|errors| errors, Tables::warnings)
}

#[track_caller]
fn assert_says(report: &Diagnostics, words: &[&str]) {
    let text = report.to_string();
    assert!(
        words.iter().all(|it| text.contains(it)),
        "{words:?} are not all in\n{text}"
    );
}
