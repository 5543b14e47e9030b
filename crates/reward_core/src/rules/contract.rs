//! Contracts: curios that a looter takes and gives up at will, in a few slots.

use serde::Deserialize;

use super::{outcome::Traced, rule_context::RuleContext};
pub use crate::holdings::contract_slots::ContractRules;
use crate::{
    holdings::catalog::Catalog,
    reading::{
        checker::{Checker, Noun},
        spanned::Name,
    },
    words::{id::Id, refusal::Refusal, reward::Reward, source::Source},
};

#[derive(Deserialize)]
#[serde(rename = "Contracts", deny_unknown_fields)]
pub(crate) struct WrittenContracts {
    curios: Vec<Name>,
    slots: Name,
    #[serde(default)]
    kept: bool,
}

impl WrittenContracts {
    /// Adds the section to the catalogue, and limits each contract's curio to one rank.
    pub(crate) fn read(&self, check: &mut Checker, catalog: &mut Catalog) {
        check.declare(Noun("contract"), self.curios.iter().copied());
        for name in &self.curios {
            let Some(curio) = catalog.curios.get_mut(check.refer(Noun::CURIO, *name)) else {
                continue;
            };
            curio.max_rank = Some(1);
            if curio.gives.is_some() {
                let message = "a contract cannot have `gives`: each signing would pay it again";
                check.error(name.span, message);
            }
        }
        catalog.keeps.contracts = self.kept;
        catalog.contracts = Some(ContractRules {
            curios: self.curios.iter().map(|name| name.id).collect(),
            slots: check.refer(Noun::STAT, self.slots),
        });
    }
}

/// The curio of the contract `id`, as a reward to grant or a cost to spend.
fn contract(id: Id, catalog: &Catalog) -> Result<Reward, Refusal> {
    let rules = catalog.contracts.as_ref();
    let all = &rules.ok_or(Refusal::MissingSection("contracts"))?.curios;
    match all.contains(&id) {
        true => Ok(Reward::curio(id)),
        false => Err(Refusal::unknown("contract", id, all.iter().copied())),
    }
}

pub(crate) fn sign(id: Id, cx: &mut RuleContext) -> Result<(), Refusal> {
    let contract = contract(id, cx.catalog)?;
    cx.catalog.check_most(cx.looter, contract.subject(), 1)?;
    cx.grant(contract, Source::Contract, &Traced::default());
    Ok(())
}

pub(crate) fn release(id: Id, cx: &mut RuleContext) -> Result<(), Refusal> {
    cx.spend([contract(id, cx.catalog)?], Source::Contract)
}
