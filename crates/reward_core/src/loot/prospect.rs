//! Whether a node can do anything for the looter, however deep that sits and whatever it would roll.
//!
//! Offers leave out what cannot, and services and rerolls are refused by it. The rolls of offers
//! and their odds both ask here, so they cannot disagree.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    amount::Amount,
    context::Context,
    eligibility::{DrawState, Ineligible},
    finder::Search,
    node::{Entries, Loot, Node, NodeId, TableId},
    survey::{Changes, Start, Survey},
};
use crate::words::{id::Id, refusal::Refusal, reward::Reward, subject::Subject, vars::Vars};

/// What can come of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Prospect {
    /// It is sure to need something that is used up, banished or has no room. A choice that it is
    /// part of goes whole, so that no curse is offered without its gift.
    Blocked,
    /// It is written to drop nothing.
    Idle,
    /// Nothing that it could drop now would have an effect.
    Wasted,
    /// It may drop something that has an effect.
    Useful,
}

impl Prospect {
    /// Whether an offer leaves it out.
    pub(super) fn is_futile(self) -> bool {
        matches!(self, Self::Blocked | Self::Wasted)
    }

    /// That of a draw between two nodes.
    fn or(self, other: Self) -> Self {
        match self == other {
            true => self,
            false => self.max(other).max(Self::Wasted),
        }
    }

    /// That of two parts of one choice.
    fn and(self, other: Self) -> Self {
        match self.min(other) {
            Self::Blocked => Self::Blocked,
            Self::Idle | Self::Wasted | Self::Useful => self.max(other),
        }
    }

    /// That of a node which may be passed over, and so blocks nothing around it.
    fn optional(self) -> Self {
        self.or(Self::Idle)
    }
}

/// Something that a leaf may drop.
#[derive(Clone, Copy)]
pub(crate) struct Candidate<'a> {
    pub(crate) subject: Subject,
    pub(crate) amount: i64,
    /// Whether two drops of the leaf can differ, in amount, affixes or properties.
    varies: bool,
    /// Those of the `With` nodes between the leaf and the node that was asked about.
    bindings: &'a [(Id, Option<i64>)],
}

impl Candidate<'_> {
    pub(super) fn of(reward: &Reward) -> Self {
        Self {
            subject: reward.subject(),
            amount: reward.amount(),
            varies: false,
            bindings: &[],
        }
    }

    /// The `outer` variables as they stand at the leaf; `None` if a `With` draws one at random.
    pub(crate) fn vars_over(self, outer: Option<&Vars>) -> Option<Vars> {
        let outer = outer.cloned().unwrap_or_default();
        (self.bindings.iter()).try_fold(outer, |vars, (name, value)| {
            Some(vars.with(*name, (*value)?))
        })
    }

    /// Whether it can only be this reward.
    pub(crate) fn is_just(self, reward: &Reward) -> bool {
        !self.varies && self.subject == reward.subject() && self.amount == reward.amount()
    }
}

impl Context<'_> {
    /// What a drop in an offer would do for the looter. Without one, anything is useful.
    pub(super) fn prospect(&self, drop: Candidate) -> Prospect {
        let (Some(catalog), Some(looter)) = (self.catalog, self.looter) else {
            return Prospect::Useful;
        };
        if catalog.check_most(looter, drop.subject, 1).is_err() {
            Prospect::Blocked
        } else if (catalog.check_offered(looter, drop.subject, drop.amount)).is_err() {
            Prospect::Wasted
        } else {
            Prospect::Useful
        }
    }
}

/// How the drops under a node are taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Taken {
    /// All are granted, and the counters that change stay so.
    Granted,
    /// The node lies outside every choice of an offer.
    AsChoices,
    /// They are one choice, or part of one.
    Together,
}

pub(super) struct Prospector<'a, S> {
    survey: Survey<'a, S>,
    judge: &'a dyn Fn(Candidate) -> Prospect,
    /// Many entries may refer to one table.
    tables: BTreeMap<(TableId, Taken, Changes), Prospect>,
}

impl<'a, S: DrawState> Prospector<'a, S> {
    pub(super) fn new(
        loot: &'a Loot,
        state: &'a S,
        judge: &'a dyn Fn(Candidate) -> Prospect,
    ) -> Self {
        Self {
            survey: Survey::new(loot, state),
            tables: BTreeMap::new(),
            judge,
        }
    }

    /// The prospect of a node that is a choice of an offer, or part of one.
    pub(super) fn of_choice(&mut self, node: NodeId) -> Prospect {
        self.survey.begin_question();
        self.node(node, Taken::Together)
    }

    /// The `rolled` branch of a `Pity` or a `Chance` or, if only that is futile, the `other`.
    pub(super) fn unless_futile(&mut self, rolled: NodeId, other: NodeId) -> NodeId {
        match self.of_choice(rolled).is_futile() && self.of_choice(other) == Prospect::Useful {
            true => other,
            false => rolled,
        }
    }

    /// How many nodes and entries were looked at.
    pub(super) fn steps(&self) -> u64 {
        self.survey.steps
    }

    fn node(&mut self, id: NodeId, taken: Taken) -> Prospect {
        if !self.survey.step() {
            return Prospect::Useful;
        }
        let node = self.survey.loot.node(id);
        let taken = match taken {
            Taken::AsChoices if !node.keeps_children_at_top() => Taken::Together,
            Taken::Granted | Taken::AsChoices | Taken::Together => taken,
        };
        match node {
            Node::Nothing => Prospect::Idle,
            Node::Fixed(reward) => self.leaf(Candidate::of(reward)),
            Node::Varying(reward, amount) => self.varying(reward.subject(), amount),
            Node::Gear(leaf) => self.leaf(Candidate {
                subject: leaf.subject(),
                amount: 1,
                varies: true,
                bindings: &[],
            }),
            Node::Find(search) => self.find(search),
            Node::Table(table) => self.table(*table, taken),
            Node::All(all) => all.iter().fold(Prospect::Idle, |so_far, node| {
                let next = self.node(*node, taken);
                so_far.and(if taken == Taken::Together {
                    next
                } else {
                    next.optional()
                })
            }),
            Node::OneOf(entries) => self.entries(entries, taken),
            Node::Distinct(count, entries) => self.times(count, |it| it.entries(entries, taken)),
            Node::Repeat(times, node) => self.times(times, |it| it.repeated(*node, taken)),
            Node::First(count, node) => self.times(count, |it| it.node(*node, taken)),
            Node::Chance(chance, hit, miss) => {
                match (self.survey.certain(|it| chance.value(it)), *miss) {
                    (Some(..=0.0), None) => Prospect::Wasted,
                    (Some(..=0.0), Some(miss)) => self.node(miss, taken).and(Prospect::Wasted),
                    (Some(1.0..), _) => self.node(*hit, taken),
                    (_, None) => self.node(*hit, taken).optional(),
                    (_, Some(miss)) => self.node(*hit, taken).or(self.node(miss, taken)),
                }
            }
            Node::If(condition, then, otherwise) => {
                let prospect = match self.survey.certain(|it| condition.holds(it)) {
                    Some(holds) => self.node(if holds { *then } else { *otherwise }, taken),
                    None => self.node(*then, taken).or(self.node(*otherwise, taken)),
                };
                // Unlike a plain `Nothing`, this is empty only for now.
                prospect.and(Prospect::Wasted)
            }
            Node::Pity(pity) => self.node(pity.hit, taken).or(self.node(pity.miss, taken)),
            Node::Shuffle(node) | Node::Unique(node) => self.node(*node, taken),
            Node::Props(_, node) => {
                let outer = std::mem::replace(&mut self.survey.changes.has_props, true);
                let prospect = self.node(*node, taken);
                self.survey.changes.has_props = outer;
                prospect
            }
            Node::With(bindings, node) => {
                let outer = self.survey.bind(bindings);
                let prospect = self.node(*node, taken);
                self.survey.unbind(outer);
                prospect
            }
            Node::AddCounter(counter, _) | Node::SetCounter(counter, _) => {
                self.survey.changes.counters.insert(counter.name);
                // An offer's counters change as it is drawn, whatever is picked.
                match taken {
                    Taken::Granted => Prospect::Useful,
                    Taken::AsChoices | Taken::Together => Prospect::Idle,
                }
            }
        }
    }

    fn leaf(&self, drop: Candidate) -> Prospect {
        let bindings = &self.survey.changes.bindings;
        let varies = drop.varies || self.survey.changes.has_props;
        let drop = Candidate {
            bindings,
            varies,
            ..drop
        };
        match self.survey.is_banished(drop.subject) {
            true => Prospect::Blocked,
            false => (self.judge)(drop),
        }
    }

    #[inline(never)]
    fn varying(&self, subject: Subject, amount: &Amount) -> Prospect {
        let (least, most) = self.survey.range(amount).into_inner();
        let varies = least != most;
        let end = |amount: i64| match amount > 0 || (amount < 0 && subject.kind.is_signed()) {
            true => self.leaf(Candidate {
                subject,
                amount,
                varies,
                bindings: &[],
            }),
            false => Prospect::Wasted,
        };
        end(least).or(end(most))
    }

    #[inline(never)]
    fn find(&mut self, search: &Search) -> Prospect {
        let finder = &self.survey.loot.finder;
        self.survey.steps += finder.tiers(1, search.top).len() as u64;
        let found = self.survey.certain(|survey| {
            let class = finder.class(survey);
            let items = finder.reach(search, |it| it.can_be_found(search, class, survey));
            let found = items
                .iter()
                .filter(|it| it.can_be_found(search, class, survey));
            found.map(|item| item.id).collect::<Vec<_>>()
        });
        let Some(found) = found else {
            return Prospect::Useful;
        };
        let fallback = search.fallback.filter(|_| found.is_empty());
        let items = found.into_iter().chain(fallback);
        let prospects = items.map(|id| self.leaf(Candidate::of(&Reward::item(id, 1))));
        prospects.reduce(Prospect::or).unwrap_or(Prospect::Blocked)
    }

    #[inline(never)]
    fn table(&mut self, table: TableId, taken: Taken) -> Prospect {
        let key = (table, taken, self.survey.changes.clone());
        if let Some(known) = self.tables.get(&key) {
            return *known;
        }
        let prospect = self.node(self.survey.loot.table(table).root, taken);
        // A table that changes a counter must be looked at again, to note that counter again.
        if key.2 == self.survey.changes {
            self.tables.insert(key, prospect);
        }
        prospect
    }

    #[inline(never)]
    fn entries(&mut self, entries: &Entries, taken: Taken) -> Prospect {
        let mut so_far = None::<Prospect>;
        for entry in &entries.list {
            self.survey.step();
            let prospect = match self.survey.certain(|it| entry.eligible_weight(it)) {
                None | Some(Ok(_)) => self.node(entry.node, taken),
                Some(Err(Ineligible::Condition(_) | Ineligible::NoWeight)) => continue,
                Some(Err(_)) => Prospect::Blocked,
            };
            if prospect == Prospect::Useful {
                return prospect;
            }
            so_far = Some(so_far.map_or(prospect, |it| it.or(prospect)));
        }
        so_far.unwrap_or(Prospect::Wasted)
    }

    /// The prospect of something that happens `times` times.
    fn times(&mut self, times: &Amount, once: impl FnOnce(&mut Self) -> Prospect) -> Prospect {
        match self.survey.range(times).into_inner() {
            (_, ..=0) => Prospect::Wasted,
            (..=0, _) => once(self).optional(),
            _ => once(self),
        }
    }

    /// A later round may read a counter that the first has changed.
    fn repeated(&mut self, node: NodeId, taken: Taken) -> Prospect {
        let counters = self.survey.changes.counters.len();
        let first = self.node(node, taken);
        match self.survey.changes.counters.len() == counters {
            true => first,
            false => first.or(self.node(node, taken)),
        }
    }
}

impl Loot {
    /// Whether a roll of a table can change a counter, or drop something that `is_useful`.
    pub(crate) fn can_give(
        &self,
        table: Id,
        context: &Context,
        is_useful: impl Fn(Candidate) -> bool,
    ) -> Result<bool, Refusal> {
        let judge = |drop: Candidate| match is_useful(drop) {
            true => Prospect::Useful,
            false => Prospect::Wasted,
        };
        let banished = &BTreeSet::new();
        self.is_useful(table, &Start { context, banished }, &judge, Taken::Granted)
    }

    /// Whether an offer from a table can show a choice with something in it that `is_new`.
    pub(crate) fn can_offer(
        &self,
        table: Id,
        context: &Context,
        banished: &BTreeSet<Subject>,
        is_new: impl Fn(Candidate) -> bool,
    ) -> Result<bool, Refusal> {
        let judge = |drop: Candidate| match is_new(drop) {
            true => context.prospect(drop),
            false => context.prospect(drop).min(Prospect::Wasted),
        };
        self.is_useful(
            table,
            &Start { context, banished },
            &judge,
            Taken::AsChoices,
        )
    }

    fn is_useful(
        &self,
        table: Id,
        start: &Start,
        judge: &dyn Fn(Candidate) -> Prospect,
        taken: Taken,
    ) -> Result<bool, Refusal> {
        let root = self.table(self.find(table)?).root;
        Ok(Prospector::new(self, start, judge).node(root, taken) == Prospect::Useful)
    }
}
