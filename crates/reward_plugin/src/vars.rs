//! The variables and flags that tables read.
//!
//! A roll looks in the request's [`Vars`] (or those on the monster, chest, shop or service), then in
//! the looter's, then in the run's. Names with a colon, such as `stat:luck`, are supplied.

use bevy::prelude::*;
pub use reward_core::Vars;
use reward_core::{Id, session::Request};

use crate::request::{RewardRequest, lookup::Lookup, receive, resolved::Resolved};

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(receive::<SetVars>);
}

/// Sets variables and flags of the run, or of a looter, in their turn: kills that were reported
/// earlier still see the old values.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn enter_crypt(mut commands: Commands, hero: Single<Entity, With<Looter>>) {
///     // Tables read these as `AtLeast("floor", 2)` and `Flag("cursed")`.
///     commands.trigger(SetVars::var("floor", 2));
///     commands.trigger(SetVars::flag("cursed", true).for_looter(*hero));
/// }
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron("(version: 1)")).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.run_system_cached(enter_crypt).unwrap();
/// # assert_eq!(world.resource::<Run>().vars().get("floor"), Some(2));
/// # assert_eq!(world.get::<Vars>(hero).unwrap().flag("cursed"), Some(true));
/// ```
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
    fn resolve(&self, _: Lookup) -> Resolved {
        Resolved::new(self.looter, Request::set_vars(self.vars.clone()))
    }
}
