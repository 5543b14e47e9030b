//! What each page shows, in words that are ready for a template.

use std::cmp::Reverse;

use askama::Template;
use reward_core::{Subject, diagnostic::Escaped};

use super::{
    curve::Chart,
    site::{Link, PageId, Site, TableEntry},
    words,
};
use crate::{
    odds::rows::{Row, ends, rolls_needed},
    output::{
        figures::{grouped, marked},
        markdown::escaped,
    },
};

/// Askama escapes all that this template prints.
#[derive(Template)]
#[template(path = "page.html", whitespace = "minimize")]
pub struct Html<'a> {
    pub page: &'a Page<'a>,
}

/// This template must pass all text from the tables through `escaped`.
#[derive(Template)]
#[template(path = "page.md", escape = "none")]
pub struct Markdown<'a> {
    pub page: &'a Page<'a>,
}

impl Markdown<'_> {
    fn escaped(&self, text: &str) -> String {
        escaped(text)
    }
}

#[derive(Default)]
pub struct Page<'a> {
    pub site: &'a str,
    /// The way back to the site's root, such as `../`.
    pub root: &'static str,
    /// What the page is about; `None` for the index.
    pub subject: Option<&'a Link>,
    /// The variables and flags that the odds hold for.
    pub setting: String,
    /// The index's lists.
    pub lists: Vec<List<'a>>,
    /// What the rates are of: `Drop` or `Source`.
    pub column: &'static str,
    /// What one roll is called.
    pub noun: &'static str,
    pub rates: Vec<Rate<'a>>,
    /// What cannot drop in this setting, with its condition.
    pub closed: Vec<(&'a Link, &'a str)>,
    /// Each pity counter's id and promise.
    pub pity: Vec<(String, String)>,
    /// Each affix's name and chance.
    pub affixes: Vec<(String, String)>,
    pub chart: Option<Chart>,
    pub has_estimates: bool,
}

pub struct List<'a> {
    pub title: &'static str,
    pub links: Vec<&'a Link>,
}

/// The odds of one drop from one table.
pub struct Rate<'a> {
    pub link: &'a Link,
    pub chance: String,
    pub one_in: String,
    pub mean: String,
    /// The rolls within which half of all players get it, and nine in ten.
    pub rolls: [String; 2],
    /// Its guarantee, its mean wait and its error, where it has them.
    pub notes: Vec<String>,
}

/// A drop and a table that may give it, as either's page sees them.
struct Pairing<'a> {
    /// Whichever of the two the page is not about.
    other: &'a Link,
    condition: Option<&'a str>,
    row: Row,
}

impl Site<'_> {
    pub fn page(&self, id: PageId) -> Page<'_> {
        let setting = self.set.setting();
        let mut page = Page {
            site: &self.title,
            root: "../",
            setting: setting.trim_start().to_owned(),
            noun: "roll",
            ..Page::default()
        };
        match id {
            PageId::Index => self.fill_index(&mut page),
            PageId::Table(at) => self.fill_table(&self.tables[at], &mut page),
            PageId::Drop(subject) => self.fill_drop(subject, &mut page),
        }
        page
    }

    fn fill_index<'a>(&'a self, page: &mut Page<'a>) {
        page.root = "";
        let tables = self.tables.iter().map(|table| &table.link);
        let (monsters, tables) = tables.partition(|link| link.kind == "monster");
        let drops = self.drops.values().map(|drop| &drop.link).collect();
        for (title, links) in [("Monsters", monsters), ("Tables", tables), ("Drops", drops)] {
            let mut list = List { title, links };
            list.links.sort_by_cached_key(|it| it.name.to_lowercase());
            page.lists.extend((!list.links.is_empty()).then_some(list));
        }
    }

    fn fill_table<'a>(&'a self, table: &'a TableEntry, page: &mut Page<'a>) {
        page.subject = Some(&table.link);
        page.column = "Drop";
        page.noun = self.set.noun_for(table.forecast.table);
        let pair = |subject| Pairing::new(table, subject, &self.drops[&subject].link);
        let open = page.fill_rates(table.subjects().into_iter().map(pair).collect());
        // Players wait for what is guaranteed, and otherwise for what is rarest.
        let mut awaited: Vec<_> = open.iter().rev().collect();
        awaited.sort_by_key(|it| Reverse(it.row.wait.most()));
        page.fill_chart(awaited.into_iter());
        let odds = &table.forecast.odds;
        for pity in &odds.pity {
            let scope = self.set.loot().pity().get(pity.id).map(|it| it.scope);
            page.pity
                .push((pity.id.to_string(), words::pity(pity, scope)));
        }
        for row in &odds.affixes {
            let info = self.set.tables.gear().and_then(|it| it.affixes.get(row.id));
            let name = Escaped(info.map_or(row.id.as_str(), |info| &info.label.name));
            let chance = marked(row.exact, words::percent(row.chance));
            page.affixes.push((name.to_string(), chance));
        }
    }

    fn fill_drop<'a>(&'a self, subject: Subject, page: &mut Page<'a>) {
        let drop = &self.drops[&subject];
        page.subject = Some(&drop.link);
        page.column = "Source";
        let tables = drop.sources.iter().map(|at| &self.tables[*at]);
        let open = page.fill_rates(
            tables
                .map(|it| Pairing::new(it, subject, &it.link))
                .collect(),
        );
        let mut best: Vec<_> = open.iter().collect();
        best.sort_by_key(|it| Reverse(it.row.wait.most()));
        page.fill_chart(best.into_iter());
    }
}

impl<'a> Page<'a> {
    /// Lists the pairings, and returns those that can drop, the likeliest first.
    fn fill_rates(&mut self, all: Vec<Pairing<'a>>) -> Vec<Pairing<'a>> {
        let can_drop = |it: &Pairing| {
            !it.row.is_exact() || it.row.wait.eventually() > 0.0 || it.row.chance > 0.0
        };
        let (mut open, closed): (Vec<_>, Vec<_>) = all.into_iter().partition(can_drop);
        open.sort_by(|a, b| b.row.chance.total_cmp(&a.row.chance));
        self.rates = open.iter().map(Pairing::rate).collect();
        self.has_estimates = open
            .iter()
            .any(|it| !it.row.wait.is_exact() || !it.row.is_exact());
        let closed = closed
            .iter()
            .filter_map(|it| Some((it.other, it.condition?)));
        self.closed = closed.collect();
        open
    }

    /// Draws the first few that suit one chart. What is certain at once has no curve to speak of.
    fn fill_chart<'p>(&mut self, pairings: impl Iterator<Item = &'p Pairing<'p>>) {
        let uncertain = pairings.filter(|it| it.row.chance < 1.0);
        self.chart = Chart::new(uncertain.map(|it| (it.other.name.as_str(), &it.row.wait)));
    }
}

impl<'a> Pairing<'a> {
    fn new(table: &'a TableEntry, subject: Subject, other: &'a Link) -> Self {
        Self {
            condition: table.conditions.get(&subject).map(String::as_str),
            row: Row::of(&table.forecast, subject),
            other,
        }
    }

    fn rate(&self) -> Rate<'a> {
        let row = &self.row;
        let mut notes = Vec::new();
        if let Some(most) = row.wait.most().filter(|most| *most > 1) {
            notes.push(format!("Guaranteed within {} tries.", grouped(most)));
        }
        // Where the chance changes from roll to roll, "1 in N" alone would mislead.
        let is_telling = |tries: &f64| (tries * row.chance - 1.0).abs() > 0.05;
        if let Some(tries) = row.wait.mean().filter(is_telling) {
            let tries = marked(row.wait.is_exact(), words::amount(tries));
            notes.push(format!("Takes {tries} tries on average."));
        } else if row.wait.is_exact() && row.wait.eventually() < 1.0 {
            let share = words::percent(row.wait.eventually());
            notes.push(format!("Only {share} of players ever get it."));
        }
        if let Some(intervals) = row.intervals {
            let [low, high] = ends(intervals.chance).map(words::percent);
            notes.push(format!("Most likely between {low} and {high}."));
        }
        Rate {
            link: self.other,
            chance: marked(row.is_exact(), words::percent(row.chance)),
            one_in: match row.chance > 0.0 || !row.is_exact() {
                true => words::one_in(row.chance),
                false => "at first".into(),
            },
            mean: marked(row.is_exact(), words::amount(row.mean)),
            rolls: [0.5, 0.9].map(|confidence| rolls_needed(&row.wait, confidence)),
            notes,
        }
    }
}
