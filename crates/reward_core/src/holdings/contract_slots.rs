//! The limit on how many contracts a looter holds.

use super::{catalog::Catalog, holder::Holder};
use crate::words::{id::Id, refusal::Refusal};

/// The `contracts` section: curios of which a looter holds only as many as it has slots.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ContractRules {
    /// The curios that are contracts, in written order.
    pub curios: Vec<Id>,
    /// The stat that says how many slots a looter has.
    pub slots: Id,
}

impl ContractRules {
    fn has_slot(&self, looter: &dyn Holder) -> Result<(), Refusal> {
        let slots = looter.stats().get(self.slots).max(0).unsigned_abs();
        let signed = self.curios.iter().filter(|id| looter.curios().has(**id));
        match (signed.count() as u64) < slots {
            true => Ok(()),
            false => Err(Refusal::NoFreeSlot { slots }),
        }
    }
}

impl Catalog {
    pub(crate) fn is_contract(&self, curio: Id) -> bool {
        (self.contracts.iter()).any(|rules| rules.curios.contains(&curio))
    }

    /// Refuses a contract for which the looter has no slot left.
    pub(crate) fn has_slot(&self, looter: &dyn Holder, curio: Id) -> Result<(), Refusal> {
        match &self.contracts {
            Some(rules) if self.is_contract(curio) => rules.has_slot(looter),
            _ => Ok(()),
        }
    }
}
