//! The limit on how many contracts a looter holds.

use super::{catalog::Catalog, holder::Holder};
use crate::words::{id::Id, refusal::Refusal, subject::Subject};

/// The `contracts` section: curios of which a looter holds only as many as it has slots.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ContractRules {
    /// The curios that are contracts, in written order.
    pub curios: Vec<Id>,
    /// The stat that says how many slots a looter has.
    pub slots: Id,
}

impl Catalog {
    pub(crate) fn is_contract(&self, curio: Id) -> bool {
        (self.contracts.iter()).any(|rules| rules.curios.contains(&curio))
    }

    /// Refuses a contract for which the looter has no slot left.
    pub(crate) fn has_slot(&self, looter: &dyn Holder, curio: Id) -> Result<(), Refusal> {
        self.check_slot(looter, Subject::curio(curio), |id| looter.curios().has(id))
    }

    /// As `has_slot`, for any subject, and as if the looter held each contract that `is_signed`.
    pub(super) fn check_slot(
        &self,
        looter: &dyn Holder,
        subject: Subject,
        is_signed: impl Fn(Id) -> bool,
    ) -> Result<(), Refusal> {
        let lists_it =
            |rules: &&ContractRules| rules.curios.iter().any(|id| Subject::curio(*id) == subject);
        let Some(rules) = self.contracts.as_ref().filter(lists_it) else {
            return Ok(());
        };
        let slots = looter.stats().get(rules.slots).max(0).unsigned_abs();
        let signed = rules.curios.iter().filter(|id| is_signed(**id));
        match (signed.count() as u64) < slots {
            true => Ok(()),
            false => Err(Refusal::NoFreeSlot { slots }),
        }
    }
}
