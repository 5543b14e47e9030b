//! The variables and flags that tables read.
//!
//! A roll looks in the request's [`Vars`] (or those on the monster, chest, shop or service), then in
//! the looter's, then in the run's. Names with a colon, such as `stat:luck`, are supplied.

use bevy::{platform::collections::HashSet, prelude::*};
pub use reward_core::Vars;
use reward_core::{Id, Tables, session::Request};

use crate::request::{RewardRequest, lookup::Lookup, receive, resolved::Resolved};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<SeenNames>()
        .add_observer(receive::<SetVars>);
}

/// Sets variables and flags of the run, or of a looter, in their turn: kills that were reported
/// earlier still see the old values. Where the tables list their variables or flags, a name that is
/// not among them gets a warning in the log.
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

/// The names of the variables and flags that were looked up in the tables, so that each is warned
/// of only once.
#[derive(Resource, Default)]
pub(crate) struct SeenNames {
    variables: HashSet<Id>,
    flags: HashSet<Id>,
}

impl SeenNames {
    /// Warns of the names that no table can read, since the tables list theirs and lack these.
    #[inline]
    pub(crate) fn check(&mut self, tables: &Tables, vars: &Vars) {
        if !vars.is_empty() {
            self.check_each(tables, vars);
        }
    }

    fn check_each(&mut self, tables: &Tables, vars: &Vars) {
        let variables = tables.variables();
        for (name, _) in vars.numbers() {
            let is_supplied = name.as_str().contains(':');
            if self.variables.insert(name) && !variables.is_empty() && !is_supplied {
                warn_unless_listed("variable", name, variables.ids());
            }
        }
        for (name, _) in vars.flags() {
            if self.flags.insert(name) && !tables.flags().is_empty() {
                let classes = tables.classes().iter().copied();
                let implied = classes.chain(tables.achievements().ids());
                warn_unless_listed("flag", name, tables.flags().ids().chain(implied));
            }
        }
    }
}

fn warn_unless_listed(what: &str, name: Id, listed: impl Iterator<Item = Id> + Clone) {
    if !listed.clone().any(|id| id == name) {
        let hint = name
            .nearest(listed)
            .map(|id| format!("; did you mean `{id}`?"));
        let hint = hint.unwrap_or_default();
        warn!("the tables list no {what} `{name}`, so none of them reads it{hint}");
    }
}
