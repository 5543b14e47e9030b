//! A game that goes through several descents and processes, for the tests of gear, waves, quests,
//! depth and contracts.

use bevy::prelude::*;
use reward_plugin::{
    gear::{Piece, Wardrobe},
    looter::Holdings,
    prelude::*,
    request::RewardRequest,
    run::RunSummary,
};

use crate::game::Game;

#[derive(Deref, DerefMut)]
pub struct Diver(Game);

/// The run and the profile, as text.
pub struct Saved {
    pub run: String,
    pub profile: String,
}

impl Diver {
    pub fn abyss() -> Self {
        Self::new(RewardPlugin::new(Preset::Abyss))
    }

    /// In the abyss, with just the experience for a level.
    pub fn at_level(level: u32) -> Self {
        let mut diver = Self::abyss();
        let tables = Preset::Abyss.tables();
        let costs = (1..level).filter_map(|level| tables.levels()?.cost_after(level));
        diver.grant(Reward::exp(costs.sum()));
        diver
    }

    /// With tables that have these sections.
    pub fn with(sections: &str) -> Self {
        Self(Game::with_sections(sections))
    }

    pub fn new(plugin: RewardPlugin) -> Self {
        Self(Game::new(plugin.with_seed(7)))
    }

    /// Triggers an event, and returns the messages of one type that it leads to.
    pub fn hear<M: Message + Clone>(
        &mut self,
        event: impl for<'a> Event<Trigger<'a>: Default>,
    ) -> Vec<M> {
        let mut cursor = self
            .app
            .world()
            .resource::<Messages<M>>()
            .get_cursor_current();
        self.app.world_mut().trigger(event);
        self.app.update();
        cursor.read(self.app.world().resource()).cloned().collect()
    }

    /// Triggers an event that must not be refused.
    #[track_caller]
    pub fn ask(&mut self, event: impl for<'a> Event<Trigger<'a>: Default>) {
        assert_eq!(self.hear::<Refused>(event), []);
    }

    /// Why a request is refused. It must have changed nothing.
    #[track_caller]
    pub fn refusal(&mut self, request: impl RewardRequest) -> String {
        let before = self.state();
        let refused = self.hear::<Refused>(request);
        assert_eq!(self.state(), before);
        assert_eq!(refused.len(), 1);
        refused[0].reason.to_string()
    }

    pub fn grant(&mut self, reward: Reward) {
        self.ask(Grant::new(self.hero, reward));
    }

    /// Kills a monster of a kind, and returns all that is granted.
    pub fn slay(&mut self, kind: &str) -> Vec<Granted> {
        let monster = self
            .app
            .world_mut()
            .spawn(Monster::new(1).of_kind(kind))
            .id();
        let granted = self.hear(Defeated::new(monster, self.hero));
        self.app.world_mut().despawn(monster);
        granted
    }

    /// Gains the one piece that a table drops.
    pub fn find(&mut self, table: &str) -> Piece {
        let granted = self.hear::<Granted>(RollTable::new(table).granted_to(self.hero));
        granted[0].reward.piece().unwrap().clone()
    }

    pub fn retreat(&mut self) -> RunSummary {
        self.hear::<RunEnded>(EndRun::new())[0].summaries[0].clone()
    }

    pub fn money(&self, currency: &str) -> u64 {
        self.get::<Wallet>().get(currency)
    }

    pub fn gear(&self) -> &Wardrobe {
        self.get::<Inventory>().gear()
    }

    pub fn tables(&self) -> Tables {
        self.app.world().resource::<Tables>().clone()
    }

    pub fn holdings(&self) -> Holdings {
        RunSave::capture(self.app.world()).looters()[0].clone()
    }

    pub fn save(&self) -> Saved {
        Saved {
            run: serde_json::to_string(&RunSave::capture(self.app.world())).unwrap(),
            profile: ron::to_string(&ProfileSave::capture(self.app.world())).unwrap(),
        }
    }

    pub fn load_run(&mut self, saved: &Saved) {
        self.ask(LoadSave::run(serde_json::from_str(&saved.run).unwrap()));
    }

    /// A new process with the same tables and this profile.
    pub fn restarted(&self) -> Self {
        let mut diver = Self::new(RewardPlugin::new(self.tables()));
        diver.ask(LoadSave::profile(
            ron::from_str(&self.save().profile).unwrap(),
        ));
        diver
    }

    /// A new process that goes on with this run.
    pub fn continued(&self) -> Self {
        let mut diver = self.restarted();
        diver.load_run(&self.save());
        diver
    }
}

/// Checks that tables with these sections fail to load, with these words in the report.
#[track_caller]
pub fn assert_rejected(sections: &str, words: &str) {
    let report = Tables::from_ron(&format!("(version: 1, {sections})"))
        .unwrap_err()
        .to_string();
    assert!(
        report.contains(words) && report.contains("game.rewards.ron:"),
        "{report}"
    );
}

/// The exact chance and mean of a drop, in one roll of one of the preset's tables on a floor.
pub fn abyss_odds(table: &str, floor: i64, drop: &Reward) -> (f64, f64) {
    let vars = Vars::new().with("floor", floor);
    let context = reward_plugin::view::Context::new().with_vars(&vars);
    let odds = Preset::Abyss.tables().loot().odds(table, &context).unwrap();
    assert!(odds.is_exact());
    odds.of(drop.subject())
        .map_or((0.0, 0.0), |row| (row.chance, row.mean))
}

#[track_caller]
pub fn assert_near(figure: f64, expected: f64, within: f64) {
    assert!(
        (figure - expected).abs() <= within,
        "{figure} is not {expected}"
    );
}
