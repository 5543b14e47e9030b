//! One run, whatever its mode: how it begins, what it keeps, and how it ends.

use std::collections::VecDeque;

use bevy::prelude::*;
use reward_plugin::{looter::Health, prelude::*, run::RunSummary};
use serde::{Deserialize, Serialize};

use crate::{
    deck::Deck,
    dice::Dice,
    fight::{Arena, Card, Fight},
    language::Text,
    mode::Screen,
};

const LOG_LINES: usize = 40;

pub fn plugin(app: &mut App) {
    app.add_observer(finish)
        .add_observer(keep_summary)
        .add_systems(OnExit(Screen::Playing), clear);
}

/// Asks the current mode for a new run.
#[derive(Event)]
pub struct NewRun {
    /// Random if none is given.
    pub seed: Option<u64>,
}

impl NewRun {
    pub fn seed(&self) -> u64 {
        use std::hash::{BuildHasher, RandomState};
        // Short enough to read off the screen and type again.
        self.seed
            .unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000)
    }
}

/// Ends the run, which banks what is kept and shows the summary.
#[derive(Event)]
pub struct Finish(pub Outcome);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Victory,
    Death,
    Retreat,
}

#[derive(Resource, Clone, Serialize, Deserialize)]
pub struct Playthrough {
    pub seed: u64,
    /// The hero's sprite.
    pub class: String,
    /// Who the hero is, for the HUD.
    pub title: Text,
    pub floor: u32,
    pub deck: Deck,
    pub dice: Dice,
    /// What was taken from offers.
    pub picks: Vec<Reward>,
    /// The names of the achievements that this run earned.
    pub achievements: Vec<Text>,
    pub log: VecDeque<(Tone, Text)>,
    pub outcome: Option<Outcome>,
    /// The names of the builds that suit the hero's class.
    #[serde(default)]
    pub builds: Vec<Id>,
    /// Whether the last boss is dead, so that leaving is a victory.
    #[serde(default)]
    pub is_won: bool,
    #[serde(default)]
    pub killer: Option<Text>,
}

/// The hero, while no run is on.
#[derive(Component)]
pub struct Camper;

/// Despawns the [`Camper`], which has the hero's id and must give it up before a run.
pub fn despawn_camper(campers: Query<Entity, With<Camper>>, mut commands: Commands) {
    for camper in campers {
        commands.entity(camper).despawn();
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Tone {
    Plain,
    Good,
    Loot,
    Bad,
}

/// How the hero stood when the run ended. By then the plugin has cleared the looter's own holdings.
#[derive(Resource)]
pub struct Ended(pub RunSummary);

impl Playthrough {
    pub fn new(seed: u64, class: &str, title: Text, cards: Vec<Card>) -> Self {
        Self {
            seed,
            class: class.to_owned(),
            title,
            floor: 1,
            deck: Deck { cards, ..default() },
            dice: Dice::new(seed, 0),
            picks: Vec::new(),
            achievements: Vec::new(),
            log: VecDeque::new(),
            outcome: None,
            builds: Vec::new(),
            is_won: false,
            killer: None,
        }
    }

    pub fn with_builds(self, builds: &[Id]) -> Self {
        Self {
            builds: builds.to_vec(),
            ..self
        }
    }

    /// Starts the plugin's run too, with these flags and variables, and spawns the hero.
    pub fn begin(self, vars: Vars, commands: &mut Commands) -> Entity {
        commands.run_system_cached(despawn_camper);
        commands.trigger(StartRun::new(self.seed).with_vars(vars));
        commands.insert_resource(self);
        commands.set_state(Screen::Playing);
        commands.spawn(hero_bundle()).id()
    }

    /// Adds a line to the log.
    pub fn note(&mut self, tone: Tone, text: Text) {
        debug!("{}", text.english());
        // Walking into a thing again and again would push all else out of the log.
        self.log
            .pop_front_if(|last| tone == Tone::Bad && last.1 == text);
        self.log.push_front((tone, text));
        self.log.truncate(LOG_LINES);
    }
}

/// Grants the table `outset`, which says what a run starts with, if the tables have one.
pub fn grant_outset(hero: Entity, tables: &Tables, commands: &mut Commands) {
    if tables.loot().contains("outset") {
        commands.trigger(RollTable::new("outset").granted_to(hero));
    }
}

pub fn hero_bundle() -> impl Bundle {
    (
        Name::new("Hero"),
        Looter::new(crate::hero::ID),
        Health::default(),
        // What its bag has no room for falls here.
        Transform::default(),
        DespawnOnExit(Screen::Playing),
    )
}

fn finish(finish: On<Finish>, mut run: ResMut<Playthrough>, mut commands: Commands) {
    if run.outcome.is_none() {
        run.outcome = Some(match finish.0 {
            _ if run.killer.is_some() => Outcome::Death,
            Outcome::Retreat if run.is_won => Outcome::Victory,
            outcome => outcome,
        });
        commands.trigger(EndRun::new());
    }
}

fn keep_summary(ended: On<RunEnded>, mut commands: Commands) {
    if let Some(summary) = ended.summary(crate::hero::ID) {
        commands.insert_resource(Ended(summary.clone()));
        commands.trigger(crate::save::SaveNow);
    }
}

fn clear(mut commands: Commands) {
    commands.remove_resource::<Ended>();
    commands.remove_resource::<Playthrough>();
    commands.remove_resource::<Fight>();
    commands.remove_resource::<Arena>();
}
