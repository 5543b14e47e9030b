//! Costs as they are written: in a shop's `prices`, and in a recipe's `costs`.

use serde::Deserialize;

use crate::{
    reading::{
        checker::{Checker, Noun},
        spanned::{Name, Raw},
    },
    words::{id::Id, reward::Reward},
};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename = "Cost")]
pub(crate) enum WrittenCost {
    Currency(Name, Raw),
    Item(Name, #[serde(default)] Option<Raw>),
    Custom(Name, #[serde(default)] Option<Raw>),
    Curio(Name, #[serde(default)] Option<Raw>),
    Exp(Raw),
}

impl WrittenCost {
    /// Reads a list of costs. Those of 0 are left out.
    pub(crate) fn read_all(check: &mut Checker, costs: &[Self]) -> Vec<Reward> {
        costs.iter().filter_map(|cost| cost.read(check)).collect()
    }

    fn read(self, check: &mut Checker) -> Option<Reward> {
        let (one, amount) = match self {
            Self::Currency(name, amount) => {
                let id = check.mention(Noun::CURRENCY, name);
                (Reward::currency(id, 1), Some(amount))
            }
            Self::Item(name, count) => (Reward::item(check.mention(Noun::ITEM, name), 1), count),
            Self::Custom(name, count) => {
                (Reward::custom(check.mention(Noun::CUSTOM, name), 1), count)
            }
            Self::Curio(name, ranks) => (Reward::curio(check.mention(Noun::CURIO, name)), ranks),
            Self::Exp(amount) => (Reward::exp(1), Some(amount)),
        };
        one.part(amount.map_or(1, |raw| check.count("a cost", raw)))
    }
}

/// A price, and then the other `costs`.
pub(crate) fn with_price(currency: Id, price: u64, costs: &[Reward]) -> Vec<Reward> {
    let price = Reward::currency(currency, price);
    std::iter::once(price).chain(costs.to_vec()).collect()
}
