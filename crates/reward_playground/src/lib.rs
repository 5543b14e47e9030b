//! The answers behind the site's playground. `web/site/worker.js` asks for them, off the page's thread.
//!
//! Questions and answers are JSON, whose shapes `web/site/messages.d.ts` repeats.

mod answers;

use reward_core::{Tables, loot::odds::Forecast};
use serde::Serialize;
#[cfg(target_family = "wasm")]
use wasm_bindgen::prelude::wasm_bindgen;

use self::answers::{Loaded, Question};

/// The tables that a text holds, if it has no error.
#[cfg_attr(target_family = "wasm", wasm_bindgen)]
pub struct Playground {
    tables: Option<Tables>,
    loaded: Loaded,
    /// That of the last question for `odds`. It may take seconds, and the plots need it too.
    forecast: Option<Forecast>,
}

#[cfg_attr(target_family = "wasm", wasm_bindgen)]
impl Playground {
    /// Reads a table file.
    pub fn read(text: &str) -> Self {
        let tables = Tables::from_files(&[("game.rewards.ron", text)]);
        Self {
            loaded: Loaded::of(&tables),
            tables: tables.ok(),
            forecast: None,
        }
    }

    /// Its errors and warnings, and the names of its loot tables.
    pub fn loaded(&self) -> String {
        to_json(&self.loaded)
    }

    /// The odds of one roll.
    pub fn odds(&mut self, question: &str) -> Result<String, String> {
        let (odds, forecast) = self.ask(question, answers::odds)?;
        self.forecast = Some(forecast);
        Ok(to_json(&odds))
    }

    /// The plots of the drop that the question names, among the last `odds`.
    pub fn plots(&self, question: &str) -> Result<String, String> {
        let forecast = self.forecast.as_ref().ok_or("the odds come first")?;
        let plots = |tables: &_, question: &_| answers::plots(tables, question, forecast);
        self.ask(question, plots).map(|it| to_json(&it))
    }

    /// What so many rolls give. Each `slice` has a seed of its own.
    pub fn sample(&self, question: &str, slice: u32, rolls: u32) -> Result<String, String> {
        self.ask(question, |tables, question| {
            answers::sample(tables, question, slice.into(), rolls.into())
        })
        .map(|it| to_json(&it))
    }
}

impl Playground {
    fn ask<T>(
        &self,
        question: &str,
        answer: impl FnOnce(&Tables, &Question) -> answers::Result<T>,
    ) -> Result<T, String> {
        let tables = self.tables.as_ref().ok_or("the text has errors")?;
        let question = serde_json::from_str(question).map_err(|error| error.to_string())?;
        answer(tables, &question).map_err(|error| error.to_string())
    }
}

fn to_json(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).expect("no answer has a map")
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    const EXAMPLE: &str = include_str!("../../../web/site/example.ron");

    fn read(answer: &str) -> Value {
        serde_json::from_str(answer).unwrap()
    }

    fn row(rows: &Value, name: &str) -> Value {
        let mut rows = rows.as_array().unwrap().iter();
        rows.find(|it| it["name"] == name).unwrap().clone()
    }

    #[test]
    fn the_example_has_no_warning_and_its_odds_follow_its_variable() {
        let mut playground = Playground::read(EXAMPLE);
        assert_eq!(read(&playground.loaded())["report"], "");
        let question = json!({"table": "goblin", "numbers": {"floor": 3}, "flags": []});
        let odds = read(&playground.odds(&question.to_string()).unwrap());
        assert_eq!(odds["variables"], json!(["floor"]));
        assert_eq!(row(&odds["drops"], "gold")["mean"], 9.5);
        let sample = read(&playground.sample(&question.to_string(), 0, 10_000).unwrap());
        assert!((row(&sample, "gold")["mean"].as_f64().unwrap() - 9.5).abs() < 0.1);
    }

    #[test]
    fn the_wait_for_a_drop_ends_with_its_pity() {
        let mut playground = Playground::read(EXAMPLE);
        let mut question = json!({"table": "goblin", "numbers": {}, "flags": []});
        let odds = read(&playground.odds(&question.to_string()).unwrap());
        question["drop"] = row(&odds["drops"], "crown")["key"].clone();
        let plots = read(&playground.plots(&question.to_string()).unwrap());
        assert_eq!(plots["totals"], json!([[0.0, 0.99], [1.0, 0.01]]));
        assert_eq!(
            plots["wait"].as_array().unwrap().last(),
            Some(&json!([150.0, 1.0]))
        );
    }

    #[test]
    fn a_mistake_has_its_line_and_leaves_nothing_to_ask() {
        let mut playground = Playground::read("(version: 1,\n loot: {\"a\": Itme(\"b\")})");
        let loaded = read(&playground.loaded());
        assert_eq!(
            (&loaded["line"], &loaded["tables"]),
            (&json!(2), &Value::Null)
        );
        assert!(loaded["report"].as_str().unwrap().contains("Itme"));
        assert!(playground.odds("{}").is_err());
    }
}
