//! A headless game with one hero, and a record of its outcomes.

use std::{fs, sync::Mutex};

use bevy::{
    log::{tracing, tracing_subscriber},
    prelude::*,
};
use reward_plugin::{looter::Health, offer::Choice, prelude::*, tables::TableSource};

pub struct Game {
    pub app: App,
    pub hero: Entity,
}

#[derive(Resource)]
struct Seen<E: Event>(Vec<E>);

impl Game {
    /// The dungeon preset, with seed 7.
    pub fn dungeon() -> Self {
        Self::new(RewardPlugin::default().with_seed(7))
    }

    /// A root file with these sections, with seed 7.
    pub fn with_sections(sections: &str) -> Self {
        Self::new(RewardPlugin::new(tables(sections)).with_seed(7))
    }

    /// A game whose tables have not loaded, so that requests wait for a `SwitchTables`.
    pub fn without_tables() -> Self {
        let broken = Tables::from_ron("(").unwrap_err();
        Self::new(RewardPlugin::new(TableSource::Broken(broken)).with_seed(7))
    }

    pub fn new(plugin: RewardPlugin) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, plugin));
        Self::of(app)
    }

    /// Spawns a hero with health in an app that has the plugin.
    pub fn of(mut app: App) -> Self {
        let hero = app
            .world_mut()
            .spawn((Looter::default(), Health::default()))
            .id();
        let mut game = Self { app, hero };
        game.watch::<Granted>();
        game.watch::<Spent>();
        game.watch::<Refused>();
        game.watch::<LeveledUp>();
        game.update();
        game
    }

    /// Records these events from now on, for [`Self::take`].
    pub fn watch<E: Event + Clone>(&mut self) {
        self.app.insert_resource(Seen::<E>(Vec::new()));
        self.app
            .add_observer(|event: On<E>, mut seen: ResMut<Seen<E>>| {
                seen.0.push(event.event().clone());
            });
    }

    /// The events of a watched type since the last call.
    pub fn take<E: Event>(&mut self) -> Vec<E> {
        std::mem::take(&mut self.world().resource_mut::<Seen<E>>().0)
    }

    /// What was granted since the last call.
    pub fn grants(&mut self) -> Vec<Reward> {
        self.take::<Granted>()
            .into_iter()
            .map(|granted| granted.reward)
            .collect()
    }

    /// Why requests were refused since the last call.
    pub fn refusals(&mut self) -> Vec<Refusal> {
        self.take::<Refused>()
            .into_iter()
            .map(|refused| refused.reason)
            .collect()
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn update(&mut self) {
        self.app.update();
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    /// Triggers an event as a system's command would.
    pub fn send<'a>(&mut self, event: impl Event<Trigger<'a>: Default>) {
        self.world().trigger(event);
        self.world().flush();
    }

    /// Has `act` make its requests from the observer of an outcome.
    pub fn in_observer(&mut self, act: impl FnOnce(&mut Commands) + Send + Sync + 'static) {
        let mut act = Some(act);
        self.app
            .add_observer(move |_: On<Granted>, mut commands: Commands| {
                act.take().into_iter().for_each(|act| act(&mut commands));
            });
        self.send(Grant::new(self.hero, Reward::custom("cue", 1)));
    }

    /// Loads a save that has been written as text and read again.
    pub fn load(&mut self, save: &(RunSave, ProfileSave)) {
        let (run, profile) = ron::from_str(&ron::to_string(save).unwrap()).unwrap();
        self.send(LoadSave::new(run, profile));
    }

    pub fn despawn_hero(&mut self) {
        let hero = self.hero;
        self.world().despawn(hero);
    }

    /// The entities with a `C`.
    pub fn all<C: Component>(&mut self) -> Vec<Entity> {
        let mut query = self.world().query_filtered::<Entity, With<C>>();
        query.iter(self.app.world()).collect()
    }

    /// Reports a monster's death to the hero, and lets a frame pass.
    pub fn defeat(&mut self, monster: Entity) {
        self.send(Defeated::new(monster, self.hero));
        self.update();
    }

    /// Reports the death of a new monster to the hero, and despawns it. No frame passes.
    pub fn report_kill(&mut self, monster: impl Bundle) {
        let monster = self.spawn(monster);
        self.send(Defeated::new(monster, self.hero));
        self.world().despawn(monster);
    }

    /// Has the hero kill a new monster, and lets a frame pass.
    pub fn kill(&mut self, monster: impl Bundle) {
        self.report_kill(monster);
        self.update();
    }

    pub fn end_fight(&mut self) {
        self.send(FightEnded::new(self.hero));
        self.update();
    }

    /// Grants the hero a reward, and forgets the grants so far.
    pub fn give(&mut self, reward: Reward) {
        self.send(Grant::new(self.hero, reward));
        self.grants();
    }

    /// One of the hero's components.
    pub fn get<C: Component>(&self) -> &C {
        self.app
            .world()
            .get(self.hero)
            .expect("the hero has this component")
    }

    pub fn resource<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn gold(&self) -> u64 {
        self.get::<Wallet>().get("gold")
    }

    pub fn stat(&self, stat: &str) -> i64 {
        self.get::<Stats>().get(stat)
    }

    pub fn hurt(&mut self, points: u64) {
        let hero = self.hero;
        self.world().get_mut::<Health>(hero).unwrap().damage(points);
    }

    /// A looter's open offer, with its choices.
    pub fn offer_of(&self, looter: Entity) -> Option<(Entity, Vec<Choice>)> {
        let offer = **self.app.world().get::<CurrentOffer>(looter)?;
        Some((
            offer,
            self.app.world().get::<Offer>(offer)?.choices().to_vec(),
        ))
    }

    /// The hero's open offer, with its choices.
    pub fn offer(&self) -> (Entity, Vec<Choice>) {
        self.offer_of(self.hero).expect("an offer is open")
    }

    /// A shop's wares, in order.
    pub fn wares(&self, shop: Entity) -> Vec<(Entity, Ware)> {
        let world = self.app.world();
        let stock = world
            .get::<Stock>(shop)
            .map(|stock| stock.to_vec())
            .unwrap_or_default();
        stock
            .into_iter()
            .map(|ware| (ware, world.get::<Ware>(ware).unwrap().clone()))
            .collect()
    }

    /// All state of the run and the profile, for showing that something changed nothing.
    pub fn state(&self) -> (RunSave, ProfileSave) {
        (
            RunSave::capture(self.app.world()),
            ProfileSave::capture(self.app.world()),
        )
    }
}

/// The tables of a root file with these sections.
pub fn tables(sections: &str) -> Tables {
    Tables::from_ron(&format!("(version: 1, {sections})")).unwrap()
}

/// The number in an environment variable, by which a test can be made to run longer.
pub fn number_from_env(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("a whole number"))
}

/// What this thread logs during `act`.
pub fn logged(act: impl FnOnce()) -> String {
    let log = tempfile::NamedTempFile::new().unwrap();
    let subscriber = tracing_subscriber::fmt().with_writer(Mutex::new(log.reopen().unwrap()));
    tracing::subscriber::with_default(subscriber.finish(), act);
    fs::read_to_string(log.path()).unwrap()
}

/// Tables for the tests of what is paid once. `rat` pays 10 gold, `wide` a different sum almost
/// every time.
pub const PLAIN: &str = r#"
    currencies: {"gold": (), "gems": (kept: true), "rerolls": ()},
    loot: {
        "rat": Currency("gold", 10),
        "chest": Currency("gold", 10),
        "wide": Currency("gold", (min: 1, max: 1000000000)),
        "knight": All([Currency("gold", 10), Custom("sword")]),
        "hoarder": All([Currency("gems", 10), Item("pelt")]),
        "cards": All([Item("strike"), Item("guard")]),
    },
    shops: {"shop": (stock: All([Item("bread"), Item("ale"), Item("pie")]),
        prices: {"bread": 1, "ale": 2, "pie": 3})},
    achievements: {"first": (gives: Currency("gems", 1))}"#;

pub fn rat() -> Monster {
    Monster::new(1).with_loot("rat")
}

/// A game on the [`PLAIN`] tables, whose kills leave their items on the ground.
pub fn plain() -> Game {
    let plugin = RewardPlugin::new(tables(PLAIN)).with_seed(7);
    Game::new(plugin.with_pickups([RewardKind::Item]))
}
