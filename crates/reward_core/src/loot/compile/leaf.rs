//! Compiles the nodes that have no children.

use super::{Compiler, curio_table};
use crate::{
    loot::{
        amount::Amount,
        finder::{Search, read_tiers},
        node::Node,
        variable::Variable,
    },
    reading::{
        checker::Noun,
        spanned::{Name, Raw},
    },
    words::reward::Reward,
};

impl Compiler {
    /// A leaf that drops `reward` in the written amount, or once if none is written.
    #[inline(never)]
    pub(super) fn drop(&mut self, reward: Reward, amount: Option<Raw>) -> Node {
        let stat = reward.id().filter(|_| reward.kind().is_signed());
        let reward = reward.with_decimals(stat.map_or(0, |it| self.check.decimals_of(it)));
        let amount = match amount {
            None => Amount::Fixed(1),
            Some(raw) if let Some(stat) = stat => Amount::read_for_stat(&mut self.check, stat, raw),
            Some(raw) => self.count(raw),
        };
        match amount {
            Amount::Fixed(fixed) if fixed != 0 => Node::Fixed(reward.with_amount(fixed)),
            Amount::Fixed(_)
            | Amount::Uniform { .. }
            | Amount::Normal(_)
            | Amount::Formula(_)
            | Amount::Between(_) => Node::Varying(reward, amount),
        }
    }

    /// As [`drop`](Self::drop), for a reward whose `name` must be in the catalogue of this `noun`,
    /// if the tables have that catalogue.
    #[inline(never)]
    pub(super) fn listed_drop(
        &mut self,
        noun: Noun,
        name: Name,
        reward: Reward,
        amount: Option<Raw>,
    ) -> Node {
        self.check.mention(noun, name);
        self.drop(reward, amount)
    }

    /// Granting a curio rolls its `gives` table, so the checks on cycles and on the cost of a roll
    /// must count that as a reference.
    #[inline(never)]
    pub(super) fn curio(&mut self, name: Name, ranks: Option<Raw>) -> Node {
        self.add_reference(Name {
            id: curio_table(name.id),
            ..name
        });
        self.listed_drop(Noun::CURIO, name, Reward::curio(name.id), ranks)
    }

    /// An offer's table is rolled by a later request, so it does not count as a reference, and may
    /// lead back to the current table without forming a cycle.
    #[inline(never)]
    pub(super) fn offer(&mut self, table: Name) -> Node {
        Node::Fixed(Reward::offer(self.check.refer(Noun::TABLE, table)))
    }

    #[inline(never)]
    pub(super) fn token_offer(&mut self) -> Node {
        self.token_offer = self.token_offer.or(Some(self.here()));
        Node::Fixed(Reward::token_offer())
    }

    #[inline(never)]
    pub(super) fn find(
        &mut self,
        tier: Option<Raw>,
        min_affinity: Option<Raw>,
        tags: &[Name],
        fallback: Option<Name>,
    ) -> Node {
        self.find = self.find.or(Some(self.here()));
        let check = &mut self.check;
        let (bottom, top) = tier.map_or((1, u32::MAX), |tier| read_tiers(check, tier));
        Node::Find(Box::new(Search {
            bottom,
            top,
            min_affinity: min_affinity.map_or(1.0, |raw| check.not_negative("an affinity", raw)),
            tags: tags
                .iter()
                .map(|tag| check.refer(Noun("tag"), *tag))
                .collect(),
            fallback: fallback.map(|item| check.mention(Noun::ITEM, item)),
        }))
    }

    /// An unknown table is an error, and `Nothing` stands in for it so that checking can go on.
    #[inline(never)]
    pub(super) fn table(&mut self, name: Name) -> Node {
        self.check.refer(Noun::TABLE, name);
        self.add_reference(name).map_or(Node::Nothing, Node::Table)
    }

    #[inline(never)]
    pub(super) fn counter(
        &mut self,
        node: fn(Variable, Amount) -> Node,
        name: Name,
        amount: Raw,
    ) -> Node {
        node(
            Variable::counter(name.id),
            Amount::read_signed(&mut self.check, amount),
        )
    }
}
