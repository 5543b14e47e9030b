//! Compiles written nodes into the flat list of `Node`s in a `Loot`, and reports their mistakes.
//!
//! Tables are reserved by name first, so that they can refer to each other in any order, and then
//! defined. `finish` runs the checks that need all of them.

mod entries;
mod leaf;

use std::fmt::Display;

use super::{
    amount::{Amount, Probability},
    bands::Bands,
    condition::Condition,
    dead_ends,
    gear::nodes::{GearNodes, WrittenFilter},
    link,
    node::{Loot, Node, NodeId, Pity, PityInfo, Table, TableId},
    pity::{EvenSteps, PityRule, PityScope, WrittenRule},
    shortcut::Shortcuts,
    variable::{Per, Supplier, Variable},
    written::{NodeKind, WrittenNode},
};
use crate::{
    holdings::catalog::Catalog,
    reading::{
        checker::{Checker, Noun},
        graph::Edge,
        spanned::{Map, Name, Raw, Span},
        syntax::too_deep,
    },
    words::{
        id::{Id, IdIndex},
        limit,
        location::Location,
        reward::Reward,
    },
};

/// The `Nothing` node that every absent branch shares.
const NOTHING: NodeId = NodeId(0);

/// The name of the table that a curio rolls when it is gained.
pub(crate) fn curio_table(curio: Id) -> Id {
    format!("curios.{}.gives", curio.as_str()).into()
}

/// Builds a set's [`Loot`]. The sections that hold nodes add theirs as tables.
pub(crate) struct Compiler {
    pub(crate) check: Checker,
    pub(crate) loot: Loot,
    /// For each table: where it is named.
    pub(super) spans: Vec<Span>,
    /// For each table: the tables that rolling it, or granting its drops, leads to.
    pub(super) edges: Vec<Vec<Edge>>,
    /// For each node: where to report it. That is a name or number in it, or else its table's name.
    pub(super) places: Vec<Span>,
    /// This becomes `Loot::locations`.
    locations: Vec<Option<Location>>,
    /// Where the first table with a `TokenOffer` is named.
    pub(crate) token_offer: Option<Span>,
    /// Where the first table with a `Find` is named.
    pub(crate) find: Option<Span>,
    /// What `AtDepth` sets, if there is a `depth` section.
    pub(crate) bands: Option<Bands>,
    pub(super) gear_nodes: GearNodes,
    /// The properties that are written as just a name, which nothing had named before.
    pub(super) lone_words: Vec<Name>,
    pity: Vec<(Id, PityInfo)>,
    first_pity: IdIndex<PityInfo>,
    even_steps: EvenSteps,
    /// The index of the table being compiled.
    current: usize,
    /// How deep the node being compiled lies in its table.
    depth: u32,
    /// The last table that passed the limit on depth, so that each table is reported only once.
    last_too_deep: Option<usize>,
}

impl Compiler {
    pub(crate) fn new(check: Checker) -> Self {
        Self {
            check,
            loot: Loot {
                nodes: vec![Node::Nothing],
                ..Loot::default()
            },
            spans: Vec::new(),
            edges: Vec::new(),
            places: vec![Span::default()],
            locations: vec![None],
            token_offer: None,
            find: None,
            bands: None,
            gear_nodes: GearNodes::default(),
            lone_words: Vec::new(),
            pity: Vec::new(),
            first_pity: IdIndex::default(),
            even_steps: EvenSteps::default(),
            current: 0,
            depth: 0,
            last_too_deep: None,
        }
    }

    /// Makes room for a table, so that nodes can refer to it before it is defined.
    pub(crate) fn reserve(&mut self, Name { id, span }: Name) -> TableId {
        let table = TableId(self.loot.tables.len() as u32);
        if let Some(earlier) = self.loot.index.insert(id, table) {
            self.check.twice(
                format_args!("table `{id}`"),
                span,
                self.spans[earlier.0 as usize],
            );
        }
        self.loot.tables.push(Table {
            name: id,
            root: NOTHING,
        });
        self.spans.push(span);
        self.edges.push(Vec::new());
        table
    }

    pub(crate) fn define(&mut self, table: TableId, node: &WrittenNode) {
        self.current = table.0 as usize;
        self.check.table = Some(self.loot.table(table).name);
        self.loot.tables[self.current].root = self.node(node);
        self.check.table = None;
    }

    /// Compiles a node of another section as a table, named for its place.
    pub(crate) fn inline(&mut self, name: impl Display, span: Span, node: &WrittenNode) -> Id {
        let id = Id::from(name.to_string());
        // A name given twice has been reported by its own section; skip it to avoid a second error.
        if self.check.errors() == 0 || !self.loot.contains(id) {
            let table = self.reserve(Name { id, span });
            self.define(table, node);
        }
        id
    }

    /// Links the tables, once all are defined.
    pub(crate) fn finish(mut self, catalog: &Catalog) -> (Loot, Checker) {
        for node in &mut self.loot.nodes {
            if let Node::OneOf(entries) | Node::Distinct(_, entries) = node {
                entries.prepare(catalog);
            }
        }
        self.warn_of_lone_words();
        link::link(&mut self);
        self.loot.shortcuts = Shortcuts::of(&self.loot);
        dead_ends::warn(&mut self);
        self.loot.locations = self.locations.into();
        self.loot.pity = self.pity.into_iter().collect();
        (self.loot, self.check)
    }

    /// Where the table being compiled is named.
    pub(super) fn here(&self) -> Span {
        self.spans[self.current]
    }

    /// Compiles a node and its children, and adds them to the list.
    fn node(&mut self, written: &WrittenNode) -> NodeId {
        if self.depth == limit::TABLE_DEPTH {
            if self.last_too_deep.replace(self.current) != Some(self.current) {
                self.check
                    .error(self.here(), too_deep())
                    .help("move the inner part to a table of its own");
            }
            return NOTHING;
        }
        self.depth += 1;
        let node = self.compile(written);
        self.depth -= 1;
        let id = self.push(node);
        self.note_place(id, written);
        id
    }

    /// Never inlined, to keep its stack frame out of the recursion.
    #[inline(never)]
    fn note_place(&mut self, id: NodeId, written: &WrittenNode) {
        let at = id.0 as usize;
        self.places[at] = written.kind.place().unwrap_or(self.places[at]);
        let table = self.loot.tables[self.current].name;
        self.locations[at] = self.check.location(written.name, table);
    }

    pub(super) fn push(&mut self, node: Node) -> NodeId {
        self.loot.nodes.push(node);
        self.places.push(self.here());
        self.locations.push(None);
        NodeId(self.loot.nodes.len() as u32 - 1)
    }

    fn optional(&mut self, written: Option<&WrittenNode>) -> NodeId {
        written.map_or(NOTHING, |written| self.node(written))
    }

    /// The one match on a written node. Leaves are compiled in functions that are never inlined, to
    /// keep their stack frames out of the recursion.
    fn compile(&mut self, written: &WrittenNode) -> Node {
        use NodeKind as Written;
        match written.kind {
            Written::Nothing => Node::Nothing,
            Written::Item(name, count) => {
                self.listed_drop(Noun::ITEM, name, Reward::item(name.id, 1), count)
            }
            Written::Building(name, count) => {
                self.listed_drop(Noun::BUILDING, name, Reward::building(name.id, 1), count)
            }
            Written::Currency(name, amount) => self.listed_drop(
                Noun::CURRENCY,
                name,
                Reward::currency(name.id, 1),
                Some(amount),
            ),
            Written::Stat(name, amount) => {
                self.listed_drop(Noun::STAT, name, Reward::stat(name.id, 1), Some(amount))
            }
            Written::StatPercent(name, amount) => self.listed_drop(
                Noun::STAT,
                name,
                Reward::stat_percent(name.id, 1),
                Some(amount),
            ),
            Written::Curio(name, ranks) => self.curio(name, ranks),
            Written::Custom(name, count) => {
                self.listed_drop(Noun::CUSTOM, name, Reward::custom(name.id, 1), count)
            }
            Written::Exp(amount) => self.drop(Reward::exp(1), Some(amount)),
            Written::Heal(amount) => self.drop(Reward::heal(1), Some(amount)),
            Written::HealPercent(amount) => self.drop(Reward::heal_percent(1), Some(amount)),
            Written::Offer(table) => self.offer(table),
            Written::TokenOffer => self.token_offer(),
            Written::Find {
                tier,
                min_affinity,
                ref tags,
                fallback,
            } => self.find(tier, min_affinity, tags, fallback),
            Written::Gear {
                ref slot,
                ref rarity,
                ref base,
                ref unique,
                ref tags,
            } => self.gear(&WrittenFilter {
                slot,
                rarity,
                base,
                unique,
                tags,
            }),
            Written::Table(table) => self.table(table),
            Written::AtDepth(table) => self.at_depth(table),
            Written::AddCounter(name, amount) => self.counter(Node::AddCounter, name, amount),
            Written::SetCounter(name, amount) => self.counter(Node::SetCounter, name, amount),

            Written::All(ref all) => Node::All(all.iter().map(|node| self.node(node)).collect()),
            Written::OneOf(ref entries) => Node::OneOf(self.entries(entries)),
            Written::Distinct(count, ref entries) => {
                Node::Distinct(self.count(count), self.entries(entries))
            }
            Written::Repeat(times, ref node) => Node::Repeat(self.count(times), self.node(node)),
            Written::Chance(chance, ref hit, ref miss) => Node::Chance(
                self.chance(chance),
                self.node(hit),
                miss.as_deref().map(|miss| self.node(miss)),
            ),
            Written::If(ref condition, ref then, ref otherwise) => Node::If(
                Condition::read(&mut self.check, condition),
                self.node(then),
                self.optional(otherwise.as_deref()),
            ),
            Written::Shuffle(ref node) => Node::Shuffle(self.node(node)),
            Written::Pity {
                id,
                ref rule,
                ref hit,
                ref miss,
                scope,
            } => {
                let mut pity = self.pity(id, rule, scope);
                pity.hit = self.node(hit);
                pity.miss = self.optional(miss.as_deref());
                Node::Pity(pity)
            }
            Written::With(ref bindings, ref node) => {
                Node::With(self.bindings(bindings), self.node(node))
            }
            Written::Props(ref properties, ref node) => {
                let child = self.node(node);
                self.props(properties, child)
            }
            Written::Unique(ref node) => Node::Unique(self.node(node)),
            Written::First(count, ref node) => Node::First(self.count(count), self.node(node)),
        }
    }

    fn chance(&mut self, raw: Raw) -> Probability {
        let chance = Probability::read(&mut self.check, raw);
        if chance.base <= 0.0 && chance.per.is_empty() {
            self.check
                .warn(raw.0, "this can never drop: its chance is 0");
        }
        chance
    }

    /// Finds the table with this name, and records that the current table refers to it.
    pub(super) fn add_reference(&mut self, name: Name) -> Option<TableId> {
        let table = *self.loot.index.get(&name.id)?;
        self.edges[self.current].push(Edge {
            to: table.0 as usize,
            span: name.span,
        });
        Some(table)
    }

    /// Reads an amount that counts something, and warns if it is always 0.
    fn count(&mut self, raw: Raw) -> Amount {
        let amount = Amount::read(&mut self.check, raw);
        if amount.written_max() == 0 && !amount.has_inputs() {
            self.check
                .warn(raw.0, "this can never drop: its amount is 0");
        }
        amount
    }

    fn bindings(&mut self, written: &Map<Raw>) -> Box<[(Variable, Amount)]> {
        let check = &mut self.check;
        let pairs = check.pairs(Noun::VARIABLE, written).iter();
        pairs
            .map(|(name, raw)| {
                let variable = Variable::read(check, *name);
                if matches!(variable.supplier, Supplier::Counter(_)) {
                    check
                        .error(name.span, "`With` cannot set a counter")
                        .help("use `SetCounter`");
                }
                (variable, Amount::read_signed(check, *raw))
            })
            .collect()
    }

    /// A `Pity` without its branches. This registers its counter, all of whose nodes must have the
    /// same scope.
    #[inline(never)]
    fn pity(&mut self, name: Name, rule: &WrittenRule, scope: PityScope) -> Box<Pity> {
        let mut chance = Per::default();
        let rule = PityRule::read(&mut self.check, rule, &mut chance, &mut self.even_steps);
        let info = PityInfo { scope, rule };
        match self.first_pity.get(&name.id) {
            None => {
                self.first_pity.insert(name.id, info);
                self.pity.push((name.id, info));
            }
            Some(first) if first.scope != scope => {
                let message = format!(
                    "pity `{}` has the scope {:?} elsewhere",
                    name.id, first.scope
                );
                self.check
                    .error(name.span, message)
                    .help("give both one scope, or two ids");
            }
            Some(first) if first.rule != rule => {
                let message = format!(
                    "pity `{}` has another rule elsewhere: {}",
                    name.id, first.rule
                );
                self.check
                    .warn(name.span, message)
                    .help("a hit of either resets both; give both one rule, or two ids");
            }
            Some(_) => {}
        }
        Box::new(Pity {
            id: name.id,
            hit: NOTHING,
            miss: NOTHING,
            scope,
            rule,
            chance,
        })
    }
}
