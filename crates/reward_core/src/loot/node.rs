//! The compiled form of loot tables, which rolls and odds both read.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use super::{
    amount::{Amount, Probability},
    condition::Condition,
    finder::{Finder, Search},
    gear::{GearLeaf, GearRules},
    limits::LimitedEntries,
    odds::node_analysis::NodeAnalysis,
    pity::{PityRule, PityScope},
    properties::Property,
    shortcut::Shortcuts,
    variable::{Per, Scope, Variable},
    weights::Weights,
};
use crate::{
    holdings::catalog::Listing,
    words::{
        id::{Id, IdIndex},
        location::Location,
        refusal::Refusal,
        reward::Reward,
        subject::Subject,
    },
};

/// A node's place in [`Loot::nodes`]. Children come before their parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(pub(crate) u32);

/// A table's place in [`Loot::tables`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TableId(pub(crate) u32);

/// One node of a compiled table.
#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Node {
    Nothing,
    /// A leaf with a fixed amount that is not 0.
    Fixed(Reward),
    /// A leaf whose amount is drawn on each roll, and replaces the reward's own.
    Varying(Reward, Amount),
    Find(Box<Search>),
    Gear(GearLeaf),
    Table(TableId),
    All(Box<[NodeId]>),
    OneOf(Box<Entries>),
    /// Draws that many entries without replacement, and rolls them in written order.
    Distinct(Amount, Box<Entries>),
    Repeat(Amount, NodeId),
    /// The node for a hit, and any for a miss.
    Chance(Probability, NodeId, Option<NodeId>),
    If(Condition, NodeId, NodeId),
    Shuffle(NodeId),
    Pity(Box<Pity>),
    /// Sets variables for its child. The amounts are drawn in written order, and each can read the
    /// variables set before it.
    With(Box<[(Variable, Amount)]>, NodeId),
    /// Rolls these for each item and custom reward that its child drops.
    Props(Box<[Property]>, NodeId),
    /// Within its child, no entry or `Find` draws a subject that has dropped already.
    Unique(NodeId),
    /// Stops its child after that many drops.
    First(Amount, NodeId),
    AddCounter(Variable, Amount),
    SetCounter(Variable, Amount),
}

impl Node {
    /// The nodes right under this one in its own table.
    pub(crate) fn children(&self) -> Vec<NodeId> {
        let mut children = Vec::new();
        self.for_each_child(|child| children.push(child));
        children
    }

    /// Goes through its [`children`](Self::children) without listing them.
    #[inline]
    pub(crate) fn for_each_child(&self, mut visit: impl FnMut(NodeId)) {
        match self {
            Self::All(all) => all.iter().copied().for_each(visit),
            Self::OneOf(entries) | Self::Distinct(_, entries) => {
                entries.list.iter().for_each(|entry| visit(entry.node));
            }
            Self::Repeat(_, node)
            | Self::Shuffle(node)
            | Self::With(_, node)
            | Self::Props(_, node)
            | Self::Unique(node)
            | Self::First(_, node) => visit(*node),
            Self::Chance(_, hit, miss) => [*hit].into_iter().chain(*miss).for_each(visit),
            Self::If(_, then, otherwise) => [*then, *otherwise].into_iter().for_each(visit),
            Self::Pity(pity) => [pity.hit, pity.miss].into_iter().for_each(visit),
            Self::Nothing
            | Self::Fixed(_)
            | Self::Varying(..)
            | Self::Find(_)
            | Self::Gear(_)
            | Self::Table(_)
            | Self::AddCounter(..)
            | Self::SetCounter(..) => {}
        }
    }

    /// What a leaf drops.
    pub(crate) fn subject(&self) -> Option<Subject> {
        match self {
            Self::Fixed(reward) | Self::Varying(reward, _) => Some(reward.subject()),
            Self::Gear(leaf) => Some(leaf.subject()),
            Self::Nothing
            | Self::Find(_)
            | Self::Table(_)
            | Self::All(_)
            | Self::OneOf(_)
            | Self::Distinct(..)
            | Self::Repeat(..)
            | Self::Chance(..)
            | Self::If(..)
            | Self::Shuffle(_)
            | Self::Pity(_)
            | Self::With(..)
            | Self::Props(..)
            | Self::Unique(_)
            | Self::First(..)
            | Self::AddCounter(..)
            | Self::SetCounter(..) => None,
        }
    }

    /// Whether its children lie outside every choice if it does. Those of a `Distinct` are choices.
    pub(crate) fn keeps_children_at_top(&self) -> bool {
        self.holds_choices() && !matches!(self, Self::Distinct(..))
    }

    /// Whether an offer drops all of it or none: a leaf, or an `All` within a choice. Other nodes come
    /// down to these, or to a list with nothing left in it.
    pub(crate) fn goes_whole(&self, is_at_top: bool) -> bool {
        self.subject().is_some() || (matches!(self, Self::All(_)) && !is_at_top)
    }

    /// Whether an offer looks for its choices among this node's children. Otherwise all that the node
    /// drops is one choice.
    pub(crate) fn holds_choices(&self) -> bool {
        match self {
            Self::All(_)
            | Self::Distinct(..)
            | Self::Repeat(..)
            | Self::Table(_)
            | Self::If(..)
            | Self::With(..)
            | Self::Props(..)
            | Self::Unique(_)
            | Self::Shuffle(_)
            | Self::First(..) => true,
            Self::Nothing
            | Self::Fixed(_)
            | Self::Varying(..)
            | Self::Find(_)
            | Self::Gear(_)
            | Self::OneOf(_)
            | Self::Chance(..)
            | Self::Pity(_)
            | Self::AddCounter(..)
            | Self::SetCounter(..) => false,
        }
    }

    /// The table that this node refers to, which is rolled in its place.
    pub(crate) fn linked_table(&self) -> Option<TableId> {
        match self {
            Self::Table(table) => Some(*table),
            Self::Nothing
            | Self::Fixed(_)
            | Self::Varying(..)
            | Self::Find(_)
            | Self::Gear(_)
            | Self::All(_)
            | Self::OneOf(_)
            | Self::Distinct(..)
            | Self::Repeat(..)
            | Self::Chance(..)
            | Self::If(..)
            | Self::Shuffle(_)
            | Self::Pity(_)
            | Self::With(..)
            | Self::Props(..)
            | Self::Unique(_)
            | Self::First(..)
            | Self::AddCounter(..)
            | Self::SetCounter(..) => None,
        }
    }
}

/// The weighted list of a `OneOf` or a `Distinct`.
#[derive(Clone, Debug)]
pub(crate) struct Entries {
    pub(crate) list: Box<[Entry]>,
    /// The weights prepared for a fast draw. Present if no entry has a `per`, a `when`, a `limit`
    /// or a highest rank.
    pub(crate) fixed: Option<Weights>,
    /// Whether the list stands in a file. That of a `Gear` node is made from the `gear` section.
    pub(crate) is_written: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) node: NodeId,
    pub(crate) weight: f64,
    /// Added to `weight`.
    pub(crate) per: Per,
    pub(crate) when: Option<Condition>,
    pub(crate) limit: Option<Limit>,
    /// What `node` drops, if it is a leaf. `Unique` and banishing exclude the entry by this.
    pub(crate) subject: Option<Subject>,
    /// For a curio with a highest rank: its `held:` variable, and that rank.
    pub(crate) max_rank: Option<(Variable, i64)>,
}

/// How often an entry may be drawn in a run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    /// The key under which the run counts the draws; see `limits.rs`.
    pub(crate) key: Id,
    pub(crate) draws: i64,
}

#[derive(Clone, Debug)]
pub(crate) struct Pity {
    pub(crate) id: Id,
    pub(crate) scope: PityScope,
    pub(crate) rule: PityRule,
    /// The formula that stands for the rule's `chance`, if one does.
    pub(crate) chance: Per,
    pub(crate) hit: NodeId,
    pub(crate) miss: NodeId,
}

impl Pity {
    /// The rule, with its chance worked out.
    #[inline]
    pub(crate) fn rule_in(&self, scope: &impl Scope) -> PityRule {
        match self.chance.is_empty() {
            true => self.rule,
            false => self
                .rule
                .with_chance(self.chance.sum(scope).clamp(0.0, 1.0)),
        }
    }
}

/// A pity counter that the tables use.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PityInfo {
    /// How long the counter lasts.
    pub scope: PityScope,
    /// The rule of the first node that uses it. A `chance` that is a formula is 0 here.
    pub rule: PityRule,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Table {
    pub(crate) name: Id,
    pub(crate) root: NodeId,
}

/// Every loot table of a set, compiled.
///
/// A node that is written inside another section is a table too, named for its place, such as
/// `levels.gives` or `services.blacksmith.upgrade`.
#[derive(Clone, Debug, Default)]
pub struct Loot {
    pub(crate) nodes: Vec<Node>,
    /// For each node: where it is written. One that `Gear` or `AtDepth` made is written nowhere.
    pub(crate) locations: Arc<[Option<Location>]>,
    pub(crate) tables: Vec<Table>,
    /// How many of the last `tables` are an `Extension`'s copies, which have no name of their own.
    pub(crate) copies: usize,
    pub(crate) index: IdIndex<TableId>,
    /// All tables, ordered so that each comes after those that it refers to.
    pub(crate) leaves_first: Vec<TableId>,
    pub(crate) finder: Finder,
    pub(crate) gear: Option<Arc<GearRules>>,
    pub(crate) pity: Listing<PityInfo>,
    pub(crate) limits: LimitedEntries,
    /// The catalogues' prices that are formulas.
    pub(crate) prices: BTreeMap<Subject, Amount>,
    /// For each table: the most nodes that rolling it and granting its drops can visit, while every
    /// variable is 0.
    pub(crate) most_visits: Vec<u64>,
    pub(super) shortcuts: Shortcuts,
    /// Made when odds are first asked for.
    pub(crate) analysis: OnceLock<NodeAnalysis>,
}

impl Loot {
    /// Each table's name: those of the `loot` section in written order, then the others.
    pub fn names(&self) -> impl ExactSizeIterator<Item = Id> + Clone {
        let named = &self.tables[..self.tables.len() - self.copies];
        named.iter().map(|table| table.name)
    }

    /// Whether there is a table of this name.
    pub fn contains(&self, table: impl Into<Id>) -> bool {
        self.index.contains_key(&table.into())
    }

    /// The pity counters that the tables use.
    pub fn pity(&self) -> &Listing<PityInfo> {
        &self.pity
    }

    #[inline]
    pub(crate) fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }

    pub(crate) fn location(&self, id: NodeId) -> Option<Location> {
        *self.locations.get(id.0 as usize)?
    }

    #[inline]
    pub(crate) fn table(&self, id: TableId) -> Table {
        self.tables[id.0 as usize]
    }

    #[inline]
    pub(crate) fn find(&self, name: Id) -> Result<TableId, Refusal> {
        let found = self.index.get(&name).copied();
        found.ok_or_else(|| Refusal::unknown("table", name, self.names()))
    }
}
