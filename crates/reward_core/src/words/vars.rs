//! The variables and flags that conditions read.

use std::collections::BTreeMap;

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;
#[cfg(feature = "bevy")]
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use super::id::Id;

/// Whole-number variables and flags, for the conditions and `per` terms of tables.
///
/// A roll looks a name up in the request's `Vars`, then in the looter's, then in the run's. On a
/// monster, chest, shop or service, this component counts as the request's.
///
/// ```
/// use reward_core::Vars;
///
/// let mut vars = Vars::new().with("floor", 3).with_flag("elite");
/// vars.set("floor", 4);
/// assert_eq!(vars.get("floor"), Some(4));
/// assert_eq!(vars.flag("elite"), Some(true));
/// assert_eq!(vars.flag("boss"), None);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Component, bevy_reflect::Reflect),
    reflect(Component, Default)
)]
#[serde(default, deny_unknown_fields)]
pub struct Vars {
    numbers: BTreeMap<Id, i64>,
    flags: BTreeMap<Id, bool>,
}

impl Vars {
    /// No variables and no flags.
    pub const fn new() -> Self {
        Self {
            numbers: BTreeMap::new(),
            flags: BTreeMap::new(),
        }
    }

    /// Returns `self` with a variable set.
    #[must_use]
    pub fn with(mut self, name: impl Into<Id>, value: i64) -> Self {
        self.set(name, value);
        self
    }

    /// Returns `self` with a flag on.
    #[must_use]
    pub fn with_flag(mut self, name: impl Into<Id>) -> Self {
        self.set_flag(name, true);
        self
    }

    /// Sets a variable.
    pub fn set(&mut self, name: impl Into<Id>, value: i64) {
        self.numbers.insert(name.into(), value);
    }

    /// Sets a flag. Off is not the same as unset: a flag that is off hides the same flag in the
    /// `Vars` that a roll looks in later, such as the run's.
    pub fn set_flag(&mut self, name: impl Into<Id>, on: bool) {
        self.flags.insert(name.into(), on);
    }

    /// Unsets the variable and the flag of this name.
    pub fn unset(&mut self, name: impl Into<Id>) {
        let name = name.into();
        self.numbers.remove(&name);
        self.flags.remove(&name);
    }

    /// Copies in every variable and flag of `other`, replacing any of the same name.
    pub fn merge(&mut self, other: &Self) {
        self.numbers.extend(&other.numbers);
        self.flags.extend(&other.flags);
    }

    /// Whether no variable and no flag is set.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.numbers.is_empty() && self.flags.is_empty()
    }

    /// A variable, if it is set.
    pub fn get(&self, name: impl Into<Id>) -> Option<i64> {
        self.numbers.get(&name.into()).copied()
    }

    /// A flag, if it is set.
    pub fn flag(&self, name: impl Into<Id>) -> Option<bool> {
        self.flags.get(&name.into()).copied()
    }

    /// The variables that are set, by name.
    pub fn numbers(&self) -> impl Iterator<Item = (Id, i64)> {
        self.numbers.iter().map(|(name, value)| (*name, *value))
    }

    /// The names of the variables, and then those of the flags.
    pub(crate) fn names(&self) -> impl Iterator<Item = Id> {
        self.numbers.keys().chain(self.flags.keys()).copied()
    }

    /// The flags that are set, by name.
    pub fn flags(&self) -> impl Iterator<Item = (Id, bool)> {
        self.flags.iter().map(|(name, on)| (*name, *on))
    }
}
