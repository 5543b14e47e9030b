//! The plugin, and its place in the frame.

use bevy::{
    asset::AssetPath,
    ecs::{
        component::Mutable,
        schedule::{InternedScheduleLabel, ScheduleConfigs, ScheduleLabel},
        system::ScheduleSystem,
    },
    prelude::*,
};
use reward_core::{
    Preset, RewardKind, Subject, Tables,
    holdings::Profile,
    rules::token::TokenPool,
    session::{RewardSettings, Run},
};

use serde::de::DeserializeOwned;

use crate::{
    achievement, adventure, announce, building, chest, contract, depth, disabled, door, driver,
    exchange, gear, gift, grant, identity, key, kill,
    ledger::{Ledger, Recorded},
    level, looter, milestone, mirror, offer, pickup, player, quest,
    queue::{self, Queue},
    request, roll, run, save, scene, service, session,
    sharing::{self, LootSharing},
    shop,
    store::{self, Store, StoreKind},
    table_source::TableSource,
    tables::{
        self,
        data::{DataType, DataTypes},
    },
    trade, vars,
};

/// The plugin's systems, in the order in which they run: in `PostUpdate`, unless
/// [`RewardPlugin::in_schedule`] says otherwise.
///
/// Other requests need no system: each is served when its command is applied.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RewardSystems {
    /// Takes up tables that have loaded, and follows what the game has changed in stats and in its own
    /// stores. It does so in `PostUpdate` as well as in any other schedule, so that tables load during a
    /// pause. The timers of biddings tick here too, but only in the plugin's own schedule.
    Refresh,
    /// Pays the kills that were reported, up to the first fight's end.
    Settle,
    /// Ends fights and gives their level-ups, and serves all that waited behind them.
    LevelUp,
}

/// Adds loot, shops, offers and level-ups to an app.
///
/// The default plays by the embedded dungeon preset with a random seed. It is ready at once, and
/// needs no other plugin.
#[derive(Clone, Debug)]
pub struct RewardPlugin {
    source: TableSource,
    seed: Option<u64>,
    settings: RewardSettings,
    ledger: usize,
    schedule: InternedScheduleLabel,
    stores: Vec<StoreKind>,
    data: Vec<DataType>,
    records: bool,
}

impl Default for RewardPlugin {
    fn default() -> Self {
        Self::new(Preset::Dungeon)
    }
}

impl RewardPlugin {
    /// Plays by a [`Preset`], by [`Tables`] that are compiled already, or by any other source.
    pub fn new(source: impl Into<TableSource>) -> Self {
        Self {
            source: source.into(),
            seed: None,
            settings: RewardSettings::default(),
            ledger: Ledger::DEFAULT_CAPACITY,
            schedule: PostUpdate.intern(),
            stores: Vec::new(),
            data: Vec::new(),
            records: false,
        }
    }

    /// Loads the root file at this asset path, and reloads the set when any of its files changes
    /// (given Bevy's `file_watcher` feature). Add it after `DefaultPlugins` or `AssetPlugin`.
    pub fn from_path(path: impl Into<AssetPath<'static>>) -> Self {
        Self::new(TableSource::Path(path.into()))
    }

    /// Plays by one file's text. A mistake in it gives the failed state.
    pub fn from_ron(text: &str) -> Self {
        Self::new(Tables::from_ron(text).map_or_else(TableSource::Broken, TableSource::Tables))
    }

    /// Lays the table file at this asset path over the set, for a mod or a DLC. Its ids add to those
    /// beneath or replace them, and its `patch` edits their lists. Call it for each layer, the lowest
    /// first. Every layer and its includes reload as the set's own files do.
    ///
    /// The set may be files, a preset or compiled tables. Add the plugin after `DefaultPlugins` or
    /// `AssetPlugin`.
    ///
    /// ```no_run
    /// # use bevy::prelude::*;
    /// # use reward_plugin::prelude::*;
    /// // mods/opal.ron: (version: 1, patch: {"gems": [Add((weight: 1, drop: Item("opal")))]})
    /// let rewards = RewardPlugin::from_path("game.rewards.ron")
    ///     .with_layer("dlc/winter.ron")
    ///     .with_layer("mods/opal.ron");
    /// App::new().add_plugins((DefaultPlugins, rewards)).run();
    /// ```
    #[must_use]
    pub fn with_layer(self, path: impl Into<AssetPath<'static>>) -> Self {
        Self {
            source: self.source.with_layer(path),
            ..self
        }
    }

    /// Seeds the first run. Without this, a random seed is logged.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self {
            seed: Some(seed),
            ..self
        }
    }

    /// Gives levels at once, for a game without fights.
    #[must_use]
    pub fn with_immediate_level_ups(mut self) -> Self {
        self.settings.immediate_level_ups = true;
        self
    }

    /// Has kills leave these rewards on the ground, as [`Pickup`](crate::pickup::Pickup) entities: whole
    /// kinds, such as `RewardKind::Exp`, or single ids, such as `Subject::currency("gold")`.
    #[must_use]
    pub fn with_pickups(mut self, rewards: impl IntoIterator<Item = impl Into<Subject>>) -> Self {
        self.settings
            .pickups
            .extend(rewards.into_iter().map(Into::into));
        self
    }

    /// Has a party share its kills and pickups in this way. The [`sharing`] module has an example.
    #[must_use]
    pub fn with_sharing(mut self, sharing: LootSharing) -> Self {
        self.settings.sharing = sharing;
        self
    }

    /// Keeps the goods that `S` owns in that component of each looter. The [`store`] module has an
    /// example. Call it once for each such component.
    #[must_use]
    pub fn with_store<S: Store + Component<Mutability = Mutable>>(mut self) -> Self {
        let kind = StoreKind::of::<S>();
        if !self.stores.contains(&kind) {
            self.stores.push(kind);
        }
        self
    }

    /// Has the tables fail to load, with the file and the line, if the `data` of any entry of this
    /// kind is not a `T`. [`Catalog::data`](crate::catalog::Catalog::data) reads it.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use reward_plugin::prelude::*;
    /// #[derive(Component, Clone, serde::Deserialize)]
    /// struct Weapon {
    ///     damage: u32,
    /// }
    ///
    /// fn spawn_weapon(granted: On<Granted>, tables: Res<Tables>, mut commands: Commands) {
    ///     if let Some(weapon) = tables.catalog().data::<Weapon>(&granted.reward) {
    ///         commands.spawn((weapon.clone(), ChildOf(granted.looter)));
    ///     }
    /// }
    ///
    /// let tables = r#"(version: 1, customs: {"axe": (data: (damage: 7))})"#;
    /// # let mut app = App::new();
    /// app.add_plugins(RewardPlugin::from_ron(tables).with_data::<Weapon>(RewardKind::Custom))
    ///     .add_observer(spawn_weapon);
    /// # let world = app.world_mut();
    /// # let hero = world.spawn(Looter::default()).id();
    /// # world.trigger(Grant::new(hero, Reward::custom("axe", 1)));
    /// # world.flush();
    /// # assert_eq!(world.query::<&Weapon>().single(world).unwrap().damage, 7);
    /// ```
    #[must_use]
    pub fn with_data<T>(mut self, kind: RewardKind) -> Self
    where
        T: DeserializeOwned + Send + Sync + 'static,
    {
        self.data.push(DataType::of::<T>(kind));
        self
    }

    /// Also writes each outcome as a [`Recorded`] message, which can be serialised.
    #[must_use]
    pub fn with_recording(self) -> Self {
        Self {
            records: true,
            ..self
        }
    }

    /// Records the path of every roll, for [`Granted::trace`](crate::grant::Granted::trace) and the ledger.
    #[must_use]
    pub fn with_traces(mut self) -> Self {
        self.settings.traces = true;
        self
    }

    /// Has the [`Ledger`] keep this many entries in place of 1,024; 0 turns it off.
    #[must_use]
    pub fn with_ledger_capacity(self, entries: usize) -> Self {
        Self {
            ledger: entries,
            ..self
        }
    }

    /// Runs the [`RewardSystems`] in this schedule.
    #[must_use]
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self {
            schedule: schedule.intern(),
            ..self
        }
    }
}

impl Plugin for RewardPlugin {
    fn build(&self, app: &mut App) {
        let mut profile = Profile::default();
        app.insert_resource(Run::new(
            self.seed.unwrap_or_else(run::seed::random_seed),
            &mut profile,
        ))
        .insert_resource(profile)
        .insert_resource(self.settings.clone())
        .insert_resource(Ledger::new(self.ledger))
        .init_resource::<TokenPool>()
        .insert_resource(Queue::new(driver::drain));
        app.insert_resource(DataTypes(self.data.clone()));
        if self.seed.is_none() {
            app.insert_resource(run::seed::FirstSeedIsRandom);
        }
        if self.records {
            app.add_message::<Recorded>();
        }
        disabled::unfiltered(app, |app| {
            store::build(app, &self.stores);
            session::build(app, &self.stores);
            add_modules(app);
        });

        let sets = (
            RewardSystems::Refresh,
            RewardSystems::Settle,
            RewardSystems::LevelUp,
        );
        // The game's schedule may stand still, as `FixedUpdate` does while time is paused. Tables
        // must load all the same, so these run in `PostUpdate` too.
        if self.schedule != PostUpdate.intern() {
            app.add_systems(PostUpdate, refresh(&self.stores));
        }
        app.configure_sets(
            self.schedule,
            sets.chain().before(TransformSystems::Propagate),
        )
        .add_systems(
            self.schedule,
            (
                (
                    refresh(&self.stores),
                    sharing::tick_timers.in_set(RewardSystems::Refresh),
                )
                    .chain(),
                queue::drain_to_fight_end
                    .run_if(queue::has_work)
                    .in_set(RewardSystems::Settle),
                queue::drain_all
                    .run_if(queue::has_work)
                    .in_set(RewardSystems::LevelUp),
            ),
        );
        // Last, since tables that are ready at once drain the queue, which needs all of the above.
        tables::build(app, self.source.clone());
    }
}

fn refresh(stores: &[StoreKind]) -> ScheduleConfigs<ScheduleSystem> {
    let systems = (
        tables::asset::poll.run_if(tables::asset::is_watching),
        (looter::spawning::end_with_frame, building::end_spawning),
        (looter::enrolment::follow_ids, mirror::despawn_copies),
        looter::follow_stats,
    );
    (stores.iter())
        .fold(systems.chain(), |all, kind| (all, (kind.refresh)()).chain())
        .in_set(RewardSystems::Refresh)
}

fn add_modules(app: &mut App) {
    app.add_plugins((key::plugin, looter::plugin, request::plugin))
        .add_plugins((identity::plugin, announce::plugin, driver::plugin))
        .add_plugins((run::plugin, save::plugin, scene::plugin, player::plugin))
        .add_plugins((sharing::plugin, trade::plugin))
        .add_plugins((grant::plugin, roll::plugin, vars::plugin))
        .add_plugins((kill::plugin, level::plugin, pickup::plugin, offer::plugin))
        .add_plugins((
            building::plugin,
            chest::plugin,
            shop::plugin,
            service::plugin,
        ))
        .add_plugins((adventure::plugin, depth::plugin, door::plugin))
        .add_plugins((
            gear::plugin,
            contract::plugin,
            exchange::plugin,
            gift::plugin,
        ))
        .add_plugins((achievement::plugin, milestone::plugin, quest::plugin));
}
