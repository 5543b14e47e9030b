//! The conditions that stand between a table and its drops.

mod ways;

use std::collections::BTreeSet;

use self::ways::{Drops, Need, Ways, behind, behind_inputs, merge};
use super::focus::Focus;
use crate::{
    loot::{
        amount::{Amount, Probability},
        context::{Context, Slot},
        finder::{Findable, Search},
        node::{Entry, Loot, Node, NodeId, Pity},
    },
    words::{id::Id, subject::Subject},
};

/// A drop that a table gives only under a condition, which may or may not hold now.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gate {
    /// The table.
    pub table: Id,
    /// The drop.
    pub subject: Subject,
    /// What it needs, in words, such as `floor >= 2 and not night`.
    pub condition: String,
}

impl Loot {
    /// Each drop that a table gives only under a condition, by table and then by subject.
    ///
    /// Beside written conditions, that is a weight, chance or amount that the context leaves at 0,
    /// and pity that has yet to build up.
    pub fn gates(&self, context: &Context) -> Vec<Gate> {
        GateSearch::new(self, context, None).run()
    }

    /// The [`gates`](Self::gates) of one subject. With [`sources_of`](Self::sources_of), these are
    /// all the tables that can ever give it.
    ///
    /// ```
    /// use reward_core::{Subject, Tables, loot::Context};
    ///
    /// let tables = Tables::from_ron(r#"(version: 1, loot: {
    ///     "chest": If(AtLeast("floor", 5), Item("crown")),
    /// })"#)?;
    /// let gates = tables.loot().gates_of(Subject::item("crown"), &Context::new());
    /// assert_eq!(gates[0].condition, "floor >= 5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn gates_of(&self, subject: impl Into<Subject>, context: &Context) -> Vec<Gate> {
        let focus = Focus::new(self, subject.into());
        focus.map_or_else(Vec::new, |it| {
            GateSearch::new(self, context, Some(it)).run()
        })
    }
}

struct GateSearch<'a> {
    loot: &'a Loot,
    context: &'a Context<'a>,
    focus: Option<Focus>,
    /// For each table, once it is done.
    tables: Vec<Drops>,
}

impl<'a> GateSearch<'a> {
    fn new(loot: &'a Loot, context: &'a Context<'a>, focus: Option<Focus>) -> Self {
        Self {
            tables: vec![Drops::new(); loot.tables.len()],
            loot,
            context,
            focus,
        }
    }

    fn run(mut self) -> Vec<Gate> {
        for table in &self.loot.leaves_first {
            self.tables[table.0 as usize] = self.drops(self.loot.table(*table).root);
        }
        let mut gates = Vec::new();
        for (table, drops) in self.loot.names().zip(&self.tables) {
            let gated = drops.iter().filter(|(_, ways)| ways.is_gated());
            gates.extend(gated.map(|(subject, ways)| Gate {
                subject: self.loot.subjects()[*subject as usize],
                condition: ways.words(),
                table,
            }));
        }
        gates
    }

    fn drops(&self, id: NodeId) -> Drops {
        let mut all = Drops::new();
        if self.focus.as_ref().is_some_and(|it| !it.may_give(id)) {
            return all;
        }
        let analysis = self.loot.analysis();
        let leaf = || Drops::from([(analysis.leaf(id), Ways::default())]);
        match self.loot.node(id) {
            Node::Nothing | Node::AddCounter(..) | Node::SetCounter(..) => {}
            Node::Fixed(_) | Node::Gear(_) => return leaf(),
            Node::Varying(reward, amount) => {
                return self.behind_amount(amount, reward.kind().is_signed(), leaf());
            }
            Node::Find(search) => return self.find(search),
            Node::Table(table) => return self.tables[table.0 as usize].clone(),
            Node::All(nodes) => nodes.iter().for_each(|it| merge(&mut all, self.drops(*it))),
            Node::OneOf(entries) => {
                (entries.list.iter()).for_each(|it| merge(&mut all, self.entry(it)));
            }
            Node::Distinct(count, entries) => {
                (entries.list.iter()).for_each(|it| merge(&mut all, self.entry(it)));
                return self.behind_amount(count, false, all);
            }
            Node::Repeat(count, node) | Node::First(count, node) => {
                return self.behind_amount(count, false, self.drops(*node));
            }
            Node::Chance(chance, hit, miss) => {
                merge(&mut all, self.behind_chance(chance, 0.0, '>', *hit));
                if let Some(miss) = *miss {
                    merge(&mut all, self.behind_chance(chance, 1.0, '<', miss));
                }
            }
            Node::If(condition, then, otherwise) => {
                let needs = [true, false].map(|holds| Need::all_of(condition, holds));
                return self.either(needs, [*then, *otherwise]);
            }
            Node::Pity(pity) => return self.pity(pity),
            Node::Shuffle(node) | Node::Unique(node) | Node::Props(_, node) => {
                return self.drops(*node);
            }
            Node::With(bindings, node) => {
                all = self.drops(*node);
                all.values_mut().for_each(|ways| ways.bind(bindings));
            }
        }
        all
    }

    /// The drops of two branches. What both give in the same ways needs neither's condition.
    fn either(&self, needs: [Vec<Need>; 2], nodes: [NodeId; 2]) -> Drops {
        let [mut first, mut second] = nodes.map(|node| self.drops(node));
        let in_both = |subject: &u32, ways: &mut Ways| second.get(subject) == Some(ways);
        let mut all: Drops = first.extract_if(.., in_both).collect();
        second.retain(|subject, _| !all.contains_key(subject));
        for (needs, drops) in needs.into_iter().zip([first, second]) {
            merge(&mut all, behind(needs, drops));
        }
        all
    }

    /// The drops of a branch that a chance of `never` rules out; `sign` points away from that.
    fn behind_chance(&self, chance: &Probability, never: f64, sign: char, node: NodeId) -> Drops {
        if chance.value(self.context) != never {
            return self.drops(node);
        }
        let words = format_args!("{chance} {sign} {never}");
        behind_inputs(words, &chance.per.reads(), self.drops(node))
    }

    fn pity(&self, pity: &Pity) -> Drops {
        let misses = self.context.slot(Slot::Pity(pity.scope, pity.id));
        let is_open = (pity.rule_in(self.context)).chance_after(misses.unsigned_abs()) > 0.0;
        let need = (!is_open).then(|| Need::new(format_args!("pity {} has built up", pity.id)));
        self.either([Vec::from_iter(need), Vec::new()], [pity.hit, pity.miss])
    }

    fn behind_amount(&self, amount: &Amount, signed: bool, drops: Drops) -> Drops {
        let range = amount.range(self.context);
        match *range.end() > 0 || (signed && *range.start() < 0) {
            true => drops,
            false => behind_inputs(format_args!("{amount} >= 1"), &amount.reads(), drops),
        }
    }

    fn entry(&self, entry: &Entry) -> Drops {
        let mut needs = (entry.when.iter())
            .flat_map(|when| Need::all_of(when, true))
            .collect::<Vec<_>>();
        if entry.weight + entry.per.sum(self.context) <= 0.0 {
            if entry.per.is_empty() {
                return Drops::new();
            }
            let words = format!("{} > 0", entry.per.after(entry.weight));
            needs.push(Need::decided_by(words, &entry.per.reads()));
        }
        if let Some((held, most)) = entry.max_rank
            && self.context.get(held.name) >= most
        {
            needs.push(Need::new(format_args!("{} < {most}", held.name)));
        }
        behind(needs, self.drops(entry.node))
    }

    fn find(&self, search: &Search) -> Drops {
        let finder = &self.loot.finder;
        let classes = || (0..finder.classes.len()).map(Some).chain([None]);
        let class = finder.class(self.context);
        let is_sure =
            |it: &Findable| it.cap.is_none() && it.when.is_none() && it.suits(search, class);
        let (items, fallback) = finder.possible(search, is_sure);
        let first_tried = finder.reach(search, |it| it.suits(search, class));
        let first_tier = first_tried.first().map_or(0, |item| item.tier);
        let mut all = Drops::new();
        let mut add = |id: Id, needs: Vec<Need>| {
            let place = self.loot.analysis().place(Subject::item(id));
            let place = place.filter(|it| self.focus.as_ref().is_none_or(|f| f.subject == *it));
            let drops = Drops::from_iter(place.map(|place| (place, Ways::default())));
            merge(&mut all, behind(needs, drops));
        };
        for item in items {
            let suited: BTreeSet<_> = classes().filter(|it| item.suits(search, *it)).collect();
            if suited.is_empty() {
                continue;
            }
            let mut needs = Vec::from_iter(item.when.iter().flat_map(|it| Need::all_of(it, true)));
            if !suited.contains(&class) {
                let name = |it: &Option<usize>| {
                    it.map_or("none".into(), |at| finder.classes[at].to_string())
                };
                let names: Vec<_> = suited.iter().map(name).collect();
                needs.push(Need::new(format_args!("class is {}", names.join(" or "))));
            }
            if item.tier < first_tier {
                needs.push(Need::new(format_args!(
                    "no item above tier {} is left",
                    item.tier
                )));
            }
            add(item.id, needs);
        }
        if let Some(id) = fallback {
            let need = (!first_tried.is_empty()).then(|| Need::new("no other item is left"));
            add(id, Vec::from_iter(need));
        }
        all
    }
}
