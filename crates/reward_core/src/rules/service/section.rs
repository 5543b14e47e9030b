//! The `services` section.

use serde::Deserialize;

use crate::{
    holdings::catalog::{Label, Listing},
    loot::{
        compile::Compiler,
        condition::{Condition, WrittenCondition},
        variable::Variable,
        written::{NodeKind, WrittenNode},
    },
    reading::{
        checker::Noun,
        spanned::{Map, Name, Raw, Span},
    },
    rules::{
        cost::{Costs, WrittenCost},
        curve::Curve,
    },
    words::{id::Id, reward::Reward},
};

#[derive(Deserialize)]
#[serde(rename = "Service", deny_unknown_fields)]
pub(crate) struct WrittenService {
    name: Option<String>,
    about: Option<String>,
    pub(crate) options: Map<WrittenOption>,
    currency: Option<Name>,
    price: Option<Raw>,
    price_by: Option<Name>,
    #[serde(default)]
    per_point: bool,
    free_uses: Option<Raw>,
    uses: Option<Raw>,
}

#[derive(Deserialize)]
#[serde(rename = "ServiceOption", deny_unknown_fields)]
pub(crate) struct WrittenOption {
    name: Option<String>,
    about: Option<String>,
    pub(crate) gives: Option<WrittenNode>,
    pub(crate) targets: Option<WrittenNode>,
    when: Option<WrittenCondition>,
    price: Option<Raw>,
    #[serde(default)]
    costs: Vec<WrittenCost>,
}

/// An entry of the `services` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ServiceInfo {
    /// Its name and description.
    pub label: Label,
    /// What a looter can choose there.
    pub options: Listing<ServiceOption>,
    /// What it is paid in.
    pub currency: Id,
    /// How many uses of each such building are free.
    pub free_uses: u64,
    /// How often each such building can be used.
    pub uses: Option<u64>,
    /// Whether the price is for each point healed.
    pub per_point: bool,
    /// The variable that gives the price curve's n. If `None`, n is the looter's paid uses of this
    /// service in the run.
    pub(super) price_by: Option<Variable>,
}

/// One thing that a service does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ServiceOption {
    /// Its name and description.
    pub label: Label,
    /// The table that it pays.
    pub gives: Id,
    /// The table whose choices the looter picks one of before it pays.
    pub targets: Option<Id>,
    /// What it takes beside its price, as a recipe takes its ingredients. Costs that are formulas
    /// are only in a [quote](super::ServiceQuote).
    pub costs: Vec<Reward>,
    pub(crate) all_costs: Costs,
    /// Whether `gives` is written as `Nothing` or left out. The option's effect is then its target,
    /// or else up to the game.
    pub(super) gives_nothing: bool,
    pub(super) when: Option<Condition>,
    pub(crate) price: Curve,
}

impl WrittenService {
    /// Where each option is written, in order.
    pub(crate) fn option_spans(&self) -> impl Iterator<Item = Span> {
        self.options.0.iter().map(|(name, _)| name.span)
    }

    pub(crate) fn read(&self, compiler: &mut Compiler, Name { id, span }: Name) -> ServiceInfo {
        if self.options.0.is_empty() {
            compiler
                .check
                .error(span, format_args!("the service `{id}` has no options"));
        }
        let price = self.price.map_or(Curve::FREE, |raw| {
            Curve::read_price(&mut compiler.check, raw)
        });
        let options = compiler.check.pairs(Noun("option"), &self.options).iter();
        let options = options.map(|(name, option)| {
            let table = format_args!("services.{id}.{}", name.id);
            if option.gives.is_none() && option.targets.is_none() {
                (compiler.check)
                    .error(
                        name.span,
                        format_args!("the option `{}` has no `gives`", name.id),
                    )
                    .help("write `gives: Nothing` if its effect is up to the game");
            }
            let nothing = WrittenNode::nothing();
            let gives = option.gives.as_ref().unwrap_or(&nothing);
            let all_costs = Costs::read(&mut compiler.check, &option.costs);
            let option = ServiceOption {
                label: Label::new(name.id, option.name.as_deref(), option.about.as_deref()),
                gives: compiler.inline(table, name.span, gives),
                targets: (option.targets.as_ref())
                    .map(|it| compiler.inline(format_args!("{table}.targets"), name.span, it)),
                costs: all_costs.fixed(),
                all_costs,
                gives_nothing: matches!(gives.kind, NodeKind::Nothing),
                when: Condition::read_if(&mut compiler.check, option.when.as_ref()),
                price: option.price.map_or(price.clone(), |raw| {
                    Curve::read_price(&mut compiler.check, raw)
                }),
            };
            (name.id, option)
        });
        let options = options.collect();
        let check = &mut compiler.check;
        let charges =
            self.price.is_some() || self.options.0.iter().any(|(_, it)| it.price.is_some());
        ServiceInfo {
            label: Label::new(id, self.name.as_deref(), self.about.as_deref()),
            currency: check.currency(self.currency, charges.then_some(span)),
            free_uses: self
                .free_uses
                .map_or(0, |raw| check.count("`free_uses`", raw)),
            uses: self.uses.map(|raw| check.count("`uses`", raw)),
            per_point: self.per_point,
            price_by: self.price_by.map(|name| Variable::read(check, name)),
            options,
        }
    }
}
