//! The variables that an offer takes along from the roll that dropped it.

use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::vars::Vars;

/// They travel in the reward, since an offer may lie in a chest, a shop or a pickup before it opens.
///
/// All values are equal, so that a dropped offer still equals `Reward::offer` of its table.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct OfferVars(Option<Box<Vars>>);

impl OfferVars {
    /// Adds those of the `outer` variables and flags that are not set here.
    pub(crate) fn inherit(&mut self, outer: &Vars) {
        if !outer.is_empty() {
            self.0 = Some(Box::new(self.over(outer)));
        }
    }

    /// These variables and flags, laid over the `outer` ones.
    pub(crate) fn over(&self, outer: &Vars) -> Vars {
        let mut all = outer.clone();
        self.0.iter().for_each(|own| all.merge(own));
        all
    }
}

impl PartialEq for OfferVars {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for OfferVars {}

impl Hash for OfferVars {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
