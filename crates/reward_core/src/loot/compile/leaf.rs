//! Compiles the nodes that have no children.

use super::{Compiler, curio_table};
use crate::{
    loot::{
        amount::Amount,
        finder::{Search, read_tiers},
        node::Node,
        variable::Variable,
        written::WrittenNode,
    },
    reading::{checker::Noun, spanned::Name},
    words::reward::Reward,
};

impl Compiler {
    /// It is apart from [`Self::branch`] to keep its stack frame out of the recursion.
    #[inline(never)]
    pub(super) fn leaf(&mut self, written: &WrittenNode) -> Node {
        use WrittenNode as Written;
        let check = &mut self.check;
        let (reward, amount) = match *written {
            Written::Item(name, count) => (Reward::item(check.mention(Noun::ITEM, name), 1), count),
            Written::Building(name, count) => (
                Reward::building(check.mention(Noun::BUILDING, name), 1),
                count,
            ),
            Written::Custom(name, count) => (Reward::custom(name.id, 1), count),
            Written::Curio(name, ranks) => {
                let id = check.mention(Noun::CURIO, name);
                self.lead_to(Name {
                    id: curio_table(id),
                    ..name
                });
                (Reward::curio(id), ranks)
            }
            Written::Currency(name, amount) => (
                Reward::currency(check.mention(Noun::CURRENCY, name), 1),
                Some(amount),
            ),
            Written::Exp(amount) => (Reward::exp(1), Some(amount)),
            Written::Heal(amount) => (Reward::heal(1), Some(amount)),
            Written::HealPercent(amount) => (Reward::heal_percent(1), Some(amount)),
            Written::Stat(name, amount) => (
                Reward::stat(check.mention(Noun::STAT, name), 1),
                Some(amount),
            ),
            Written::StatPercent(name, amount) => (
                Reward::stat_percent(check.mention(Noun::STAT, name), 1),
                Some(amount),
            ),
            Written::Offer(name) => (Reward::offer(check.refer(Noun::TABLE, name)), None),
            Written::TokenOffer => {
                self.token_offer = self.token_offer.or(Some(self.here()));
                (Reward::token_offer(), None)
            }
            Written::Find {
                tier,
                min_affinity,
                ref tags,
                fallback,
            } => {
                let (bottom, top) = tier.map_or((1, u32::MAX), |tier| read_tiers(check, tier));
                let least = min_affinity.map_or(1.0, |raw| check.not_negative("an affinity", raw));
                let tags = tags
                    .iter()
                    .map(|tag| check.refer(Noun("tag"), *tag))
                    .collect();
                let fallback = fallback.map(|item| check.mention(Noun::ITEM, item));
                self.find = self.find.or(Some(self.here()));
                let search = Search {
                    bottom,
                    top,
                    min_affinity: least,
                    tags,
                    fallback,
                };
                return Node::Find(Box::new(search));
            }
            Written::Gear { slot, rarity } => return self.gear(slot, rarity),
            Written::AtDepth(table) => return self.at_depth(table),
            Written::Table(name) => {
                check.refer(Noun::TABLE, name);
                return self.lead_to(name).map_or(Node::Nothing, Node::Table);
            }
            Written::AddCounter(name, amount) => {
                return Node::AddCounter(
                    Variable::counter(name.id),
                    Amount::read_signed(check, amount),
                );
            }
            Written::SetCounter(name, amount) => {
                return Node::SetCounter(
                    Variable::counter(name.id),
                    Amount::read_signed(check, amount),
                );
            }
            _ => return Node::Nothing,
        };
        let amount = match amount {
            None => Amount::Fixed(1),
            Some(raw) if reward.kind().is_signed() => Amount::read_signed(&mut self.check, raw),
            Some(raw) => self.count(raw),
        };
        match amount {
            Amount::Fixed(fixed) if fixed != 0 => Node::Fixed(reward.with_amount(fixed)),
            amount => Node::Varying(reward, amount),
        }
    }
}
