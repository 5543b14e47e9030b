//! Costs as they are written: in a shop's `prices`, and in a recipe's `costs`.

use serde::Deserialize;

use crate::{
    loot::{amount::Amount, context::Context, variable::Scope},
    reading::{
        checker::{Checker, Noun},
        spanned::{Name, Raw},
    },
    words::{id::Id, reward::Reward, subject::Subject},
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

/// A list of costs, whose amounts may be formulas.
#[derive(Clone, Debug, Default)]
pub(crate) struct Costs(Vec<Cost>);

#[derive(Clone, Debug)]
struct Cost {
    /// One of what it takes.
    one: Reward,
    count: Amount,
}

impl Costs {
    pub(crate) fn read(check: &mut Checker, costs: &[WrittenCost]) -> Self {
        Self(costs.iter().map(|cost| cost.read(check)).collect())
    }

    pub(crate) fn of(one: Reward, count: Amount) -> Self {
        Self(vec![Cost { one, count }])
    }

    /// Takes out the costs in this subject.
    pub(crate) fn split_off(&mut self, subject: Subject) -> Self {
        Self((self.0.extract_if(.., |cost| cost.one.subject() == subject)).collect())
    }

    /// Whether an amount is a formula.
    pub(crate) fn vary(&self) -> bool {
        self.0.iter().any(|cost| cost.count.has_inputs())
    }

    /// What they come to. Those of 0 or less are left out.
    pub(crate) fn settled(&self, scope: &impl Scope) -> impl Iterator<Item = Reward> {
        (self.0.iter()).filter_map(|it| it.one.part(it.count.value(scope).max(0).unsigned_abs()))
    }

    /// Those that no formula decides.
    pub(crate) fn fixed(&self) -> Vec<Reward> {
        let fixed = self.0.iter().filter(|cost| !cost.count.has_inputs());
        Self(fixed.cloned().collect())
            .settled(&Context::new())
            .collect()
    }
}

impl WrittenCost {
    fn read(self, check: &mut Checker) -> Cost {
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
        let count = amount.map_or(Amount::Fixed(1), |raw| {
            Amount::read_price(check, "a cost", raw)
        });
        Cost { one, count }
    }
}

/// A price, and then the other `costs`.
pub(crate) fn with_price(currency: Id, price: u64, costs: &[Reward]) -> Vec<Reward> {
    let price = Reward::currency(currency, price);
    std::iter::once(price).chain(costs.to_vec()).collect()
}
