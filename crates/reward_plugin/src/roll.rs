//! Rolling any table, and the variables that rolls read.

use std::sync::Arc;

use bevy::prelude::*;
use reward_core::{Id, Request, Reward, RollKey, Trace, Vars};

use crate::request::{Asked, RewardRequest, receive};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Rolled>()
        .add_observer(receive::<RollTable>)
        .add_observer(receive::<SetVars>);
}

/// Rolls any table, and reports its drops by [`Rolled`]. It is a real roll: pity, counters and
/// limits move. To only look, [`preview`](RewardRequest::preview) it.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct RollTable {
    /// Which table.
    pub table: Id,
    /// Whose variables and pity it reads.
    pub looter: Option<Entity>,
    /// Whether the looter gets the drops.
    pub grant: bool,
    /// With a key, the same roll can be asked for again; without one, each is new.
    pub key: Option<RollKey>,
    /// The request's own variables and flags.
    pub vars: Vars,
}

impl RollTable {
    /// Rolls `table` for no looter, and grants nothing.
    pub fn new(table: impl Into<Id>) -> Self {
        Self {
            table: table.into(),
            looter: None,
            grant: false,
            key: None,
            vars: Vars::new(),
        }
    }

    /// Rolls the list of what a floor holds: with the variable `floor` set, and keyed by it.
    pub fn for_floor(table: impl Into<Id>, floor: u32) -> Self {
        let key = RollKey::new("floor").and(floor.into());
        Self::new(table)
            .with_var("floor", floor.into())
            .with_key(key)
    }

    /// This, reading a looter's variables and pity, but still granting nothing.
    #[must_use]
    pub fn for_looter(self, looter: Entity) -> Self {
        Self {
            looter: Some(looter),
            ..self
        }
    }

    /// This, rolled for a looter and granted to it.
    #[must_use]
    pub fn granted_to(self, looter: Entity) -> Self {
        Self {
            looter: Some(looter),
            grant: true,
            ..self
        }
    }

    /// This, with a key.
    #[must_use]
    pub fn with_key(self, key: impl Into<RollKey>) -> Self {
        Self {
            key: Some(key.into()),
            ..self
        }
    }

    /// This, with a variable set.
    #[must_use]
    pub fn with_var(mut self, name: impl Into<Id>, value: i64) -> Self {
        self.vars.set(name, value);
        self
    }

    /// This, with a flag on.
    #[must_use]
    pub fn with_flag(mut self, name: impl Into<Id>) -> Self {
        self.vars.set_flag(name, true);
        self
    }
}

impl RewardRequest for RollTable {
    fn resolve(&self, _: &World) -> Asked {
        let Self {
            table, key, grant, ..
        } = *self;
        Asked::new(self.looter, Request::Roll { table, key, grant }).with_vars(&self.vars)
    }
}

/// A [`RollTable`] was served. Its grants follow, if they were asked for.
#[derive(Event, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rolled {
    /// Whom it was rolled for.
    pub looter: Option<Entity>,
    /// Which table.
    pub table: Id,
    /// Its drops, in order.
    pub rewards: Vec<Reward>,
    /// Its path, if [traces](crate::RewardPlugin::with_traces) are on.
    pub trace: Option<Arc<Trace>>,
}

/// Sets variables and flags of the run, or of a looter, in their turn: kills that were reported
/// earlier still see the old values.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct SetVars {
    /// Whose; `None` is the run's.
    pub looter: Option<Entity>,
    /// What to set. The others stay as they are.
    pub vars: Vars,
}

impl SetVars {
    /// Sets all of these for the run.
    pub fn new(vars: Vars) -> Self {
        Self { looter: None, vars }
    }

    /// Sets one variable for the run.
    pub fn var(name: impl Into<Id>, value: i64) -> Self {
        Self::new(Vars::new().with(name, value))
    }

    /// Sets one flag for the run.
    pub fn flag(name: impl Into<Id>, on: bool) -> Self {
        let mut set = Self::new(Vars::new());
        set.vars.set_flag(name, on);
        set
    }

    /// This, for a looter instead of the run.
    #[must_use]
    pub fn for_looter(self, looter: Entity) -> Self {
        Self {
            looter: Some(looter),
            ..self
        }
    }
}

impl RewardRequest for SetVars {
    fn resolve(&self, _: &World) -> Asked {
        Asked::new(self.looter, Request::SetVars(self.vars.clone()))
    }
}
