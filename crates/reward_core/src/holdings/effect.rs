//! Whether a reward would do anything for a looter. Shops, services, sales and offers all ask here.

use super::{catalog::Catalog, experience::NextLevel, holder::Holder};
use crate::words::{
    refusal::Refusal,
    reward::Reward,
    subject::{RewardKind, Subject},
};

impl Catalog {
    /// Refuses an `amount` of something that would change nothing at all. What only the game
    /// understands, such as a heal for a looter without health, is taken to have an effect.
    pub(crate) fn check_effect(
        &self,
        to: &dyn Holder,
        subject: Subject,
        amount: i64,
    ) -> Result<(), Refusal> {
        self.check_most(to, subject, 1)?;
        let is_wasted = match subject.kind {
            RewardKind::Heal => return self.check_heal(to, &Reward::heal(amount.unsigned_abs())),
            RewardKind::HealPercent => {
                return self.check_heal(to, &Reward::heal_percent(amount.unsigned_abs()));
            }
            RewardKind::Exp => to.experience().next == NextLevel::None,
            RewardKind::Stat | RewardKind::StatPercent => (subject.id)
                .and_then(|id| to.stats().stat(id))
                .is_some_and(|stat| stat.is_at_bound(amount)),
            _ => false,
        };
        (!is_wasted).then_some(()).ok_or(Refusal::NoEffect)
    }

    fn check_heal(&self, to: &dyn Holder, heal: &Reward) -> Result<(), Refusal> {
        match to.health() {
            Some(health) if health.missing() == 0 => Err(Refusal::FullHealth),
            Some(health) if health.is_dead() || self.heal_points(to, heal) == Some(0) => {
                Err(Refusal::NoEffect)
            }
            _ => Ok(()),
        }
    }

    /// As `check_effect`, for a part of a choice. A heal always counts: health changes while an offer
    /// is open, and a pool's heal tokens must not wait for a wound.
    pub(crate) fn check_offered(
        &self,
        to: &dyn Holder,
        subject: Subject,
        amount: i64,
    ) -> Result<(), Refusal> {
        match subject.kind {
            RewardKind::Heal | RewardKind::HealPercent => Ok(()),
            _ => self.check_effect(to, subject, amount),
        }
    }

    /// Refuses a choice if the looter holds the most of one of its rewards, or none has an effect. A
    /// full bag refuses no choice: what does not fit goes to the ground.
    pub(crate) fn check_choice(&self, to: &dyn Holder, rewards: &[Reward]) -> Result<(), Refusal> {
        (rewards.iter()).try_for_each(|it| self.check_most(to, it.subject(), 1))?;
        let effects = (rewards.iter()).map(|it| self.check_offered(to, it.subject(), it.amount()));
        (effects.reduce(Result::or)).unwrap_or(Err(Refusal::NoEffect))
    }
}
