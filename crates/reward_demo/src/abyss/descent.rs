//! From the camp down through the floors, and back.

use bevy::prelude::*;
use reward_plugin::{
    depth::{DepthRules, EnterFloor, FloorEntered},
    level::Died,
    prelude::*,
    quest::BeginDay,
};

use super::{
    Abyss,
    battle::{Battle, Figures, Rank, Threat},
    codex::CODEX,
    spoils::{self, Drops},
    turn,
};
use crate::{
    bot::BotTurn,
    hero::{self, Hero},
    language::t,
    mode::{Mode, Screen},
    options::Options,
    platform,
    run::{self, Finish, NewRun, Outcome, Playthrough, Tone},
    save::{Resumed, SavedRun},
};

pub fn plugin(app: &mut App) {
    app.add_observer(make_camp.run_if(resource_equals(Mode::Abyss)))
        .add_observer(keep_class)
        .add_observer(choose_class)
        .add_observer(go)
        .add_observer(enter_floor)
        .add_systems(
            Update,
            judge
                .run_if(super::in_battle)
                .after(turn::Aftermath)
                .before(BotTurn),
        )
        .add_systems(
            Update,
            return_to_camp
                .run_if(in_state(Screen::Title))
                .run_if(resource_exists::<ReturnToCamp>),
        );
}

/// Where the hero goes from the camp, or from a floor that it has cleared.
#[derive(Event, Clone, Copy)]
pub enum Onward {
    Deeper,
    Retreat,
}

/// Picks the class for the next descent.
#[derive(Event)]
pub struct ChooseClass(pub Id);

/// Makes the title screen go straight on to the camp.
#[derive(Resource)]
pub struct ReturnToCamp;

fn return_to_camp(mut commands: Commands) {
    commands.remove_resource::<ReturnToCamp>();
    commands.trigger(NewRun { seed: None });
}

/// A descent that is continued names the class of the next one too.
fn keep_class(_: On<Resumed>, abyss: If<Res<Abyss>>, mut options: ResMut<Options>) {
    options.class = Some(abyss.class.to_string());
}

fn make_camp(
    new: On<NewRun>,
    mut options: ResMut<Options>,
    saved: Option<Res<SavedRun<Abyss>>>,
    mut commands: Commands,
) {
    let saved = saved.as_ref().map(|saved| &saved.mode);
    if saved.is_some_and(Abyss::is_fighting) {
        // Otherwise the title screen would be a free way out of a lost fight.
        commands.run_system_cached(run::despawn_camper);
        let deserter = commands.spawn(run::hero_bundle()).id();
        commands.trigger(Died::new(deserter));
        commands.entity(deserter).despawn();
    }
    let chosen = options.class.as_deref().map(Id::new);
    let chosen = chosen.filter(|id| super::classes().any(|class| *id == class));
    let class = CODEX.class(
        chosen
            .or(saved.map(|saved| saved.class))
            .unwrap_or(Id::new("")),
    );
    options.class = Some(class.id.to_string());
    let run = Playthrough::new(new.seed(), class.sprite.as_str(), class.name(), Vec::new())
        .with_builds(&class.builds);
    let hero = run.begin(Vars::new(), &mut commands);
    commands.insert_resource(Abyss {
        class: class.id,
        first_floor: 1,
        first_level: 1,
        learned: 0,
        quests: Vec::new(),
        battle: None,
        cleared: false,
        left_behind: Vec::new(),
        pack_open: false,
    });
    // The bot lives in one day, so that a seed repeats itself tomorrow.
    commands.trigger(BeginDay::new(
        hero,
        if options.bot_plays() {
            0
        } else {
            platform::seconds_since_1970() / 86_400
        },
    ));
    commands.run_system_cached(outfit);
    commands.run_system_cached(suggest_floor);
}

/// Gives `--level N` its hero: the experience, two good pieces, and a key.
fn outfit(options: Res<Options>, hero: Hero, mut commands: Commands) {
    let experience = hero.experience();
    let looter = hero.entity();
    let (Some(wanted), Some(levels)) = (
        options.level.filter(|&it| it > experience.level()),
        hero.tables.levels(),
    ) else {
        return;
    };
    let cost: u64 = (experience.level()..wanted)
        .map_while(|level| levels.cost_after(level))
        .sum();
    commands.trigger(Grant::new(
        looter,
        Reward::exp(cost.saturating_sub(experience.progress())),
    ));
    commands.trigger(Grant::new(looter, Reward::currency("abyss_keys", 1)));
    for table in ["epic_weapon", "epic_armor"] {
        commands.trigger(RollTable::new(table).granted_to(looter));
    }
}

/// The first floor of each tier that is open to the hero.
pub fn starting_floors(hero: &Hero) -> Vec<u32> {
    let Some(depth) = hero.tables.depth() else {
        return vec![1];
    };
    let open = depth
        .deepest_open(hero.experience().level())
        .unwrap_or(u32::MAX);
    let firsts = (0..depth.tiers().len() as u32).map(|tier| tier * depth.floors_per_tier() + 1);
    firsts.filter(|&floor| floor <= open).collect()
}

/// What starting on a floor costs, and whether the hero has that.
pub fn toll(hero: &Hero, floor: u32) -> Option<(Reward, bool)> {
    let toll = hero.tables.depth()?.toll(0, floor)?;
    let entry = hero.rewards.preview(&EnterFloor::new(hero.entity(), floor));
    Some((toll.clone(), entry.is_ok()))
}

/// The deepest start that the hero can pay for.
fn suggest_floor(hero: Hero, mut abyss: ResMut<Abyss>) {
    let affordable = |&floor: &u32| toll(&hero, floor).is_none_or(|(_, affordable)| affordable);
    abyss.first_floor = starting_floors(&hero)
        .into_iter()
        .rfind(affordable)
        .unwrap_or(1);
}

fn choose_class(
    choice: On<ChooseClass>,
    mut abyss: ResMut<Abyss>,
    mut run: ResMut<Playthrough>,
    mut options: ResMut<Options>,
) {
    let class = CODEX.class(choice.0);
    abyss.class = class.id;
    run.class = class.sprite.to_string();
    run.title = class.name();
    run.builds.clone_from(&class.builds);
    options.class = Some(class.id.to_string());
}

fn go(
    onward: On<Onward>,
    mut abyss: ResMut<Abyss>,
    run: Res<Playthrough>,
    hero: Hero,
    drops: Drops,
    mut commands: Commands,
) {
    let looter = hero.entity();
    let Some(battle) = &abyss.battle else {
        // Starting afresh banks what was done in the camp, so that the summary is the descent's alone.
        commands.trigger(StartRun::new(run.seed).with_vars(Vars::new().with_flag(abyss.class)));
        run::grant_outset(looter, &hero.tables, &mut commands);
        commands.trigger(EnterFloor::new(looter, abyss.first_floor));
        abyss.first_level = hero.experience().level();
        abyss.quests.clear();
        return;
    };
    if !abyss.cleared {
        return;
    }
    drops.collect(&hero, |_| true, &mut commands);
    commands.run_system_cached(spoils::leave_behind);
    match *onward {
        Onward::Deeper => commands.trigger(EnterFloor::new(looter, battle.threat.floor + 1)),
        Onward::Retreat => commands.trigger(Finish(Outcome::Retreat)),
    }
}

pub fn threat(depth: &DepthRules, floor: u32) -> Result<Threat, Refusal> {
    let tier = depth.tier(floor)?;
    let figures = |rank: Rank| {
        let figures = depth.figures(floor, 1, spoils::kind(rank))?;
        // Low enough that no sum or product of a fight can overflow.
        let whole = |points: u64| points.clamp(1, 1 << 40) as i64;
        Ok::<_, Refusal>(Figures {
            health: whole(figures.health),
            attack: whole(figures.attack),
        })
    };
    let variable = |name| tier.vars.get(name).unwrap_or(0).clamp(0, 1_000_000) as u32;
    Ok(Threat {
        floor,
        tier: tier.number,
        boss_floor: depth.is_boss_floor(floor),
        ordinary: figures(Rank::Ordinary)?,
        elite: figures(Rank::Elite)?,
        boss: figures(Rank::Boss)?,
        reference_break: variable("reference_break"),
        material: tier.armor.unwrap_or(Id::new("cloth")),
        enchanted: variable("enchanted"),
    })
}

fn enter_floor(
    entered: On<FloorEntered>,
    mut abyss: If<ResMut<Abyss>>,
    mut run: ResMut<Playthrough>,
    hero: Hero,
    mut commands: Commands,
) {
    let threat = match hero
        .tables
        .depth()
        .map(|depth| threat(depth, entered.floor))
    {
        Some(Ok(threat)) => threat,
        Some(Err(refusal)) => {
            return run.note(Tone::Bad, hero::refusal_text(&refusal, &hero.tables));
        }
        None => return,
    };
    let battle = Battle::new(
        run.seed,
        threat,
        turn::build(&abyss, &hero),
        abyss.battle.as_ref(),
    );
    run.floor = entered.floor;
    run.note(
        Tone::Plain,
        t!(
            "floor-named",
            number = entered.floor,
            name = battle.theme().name()
        ),
    );
    abyss.battle = Some(battle);
    abyss.cleared = false;
    commands.run_system_cached(spoils::report);
}

/// Tells the plugin when a fight, a floor or the hero has come to its end.
fn judge(
    mut abyss: ResMut<Abyss>,
    mut run: ResMut<Playthrough>,
    hero: Hero,
    pickups: Query<&Pickup>,
    mut commands: Commands,
) {
    let looter = hero.entity();
    let (Some(battle), None) = (&abyss.battle, run.outcome) else {
        return;
    };
    if battle.is_lost() {
        run.killer = battle.last_attacker.map(|name| CODEX.monster_name(name));
        abyss.left_behind = pickups.iter().map(|pickup| pickup.reward.clone()).collect();
        commands.trigger(Died::new(looter));
        commands.trigger(Finish(Outcome::Death));
        return;
    }
    if battle.foes.is_empty() && hero.history().in_fight() {
        commands.trigger(FightEnded::new(looter));
    }
    if battle.is_won() && !abyss.cleared {
        run.note(
            Tone::Good,
            t!(
                "abyss-cleared",
                floor = battle.threat.floor,
                seconds = battle.clock
            ),
        );
        commands.trigger(ClearFloor::new(looter, battle.threat.floor));
        commands.trigger(OpenOffer::table(
            looter,
            format!("{}_talents", battle.theme().id).as_str(),
        ));
        abyss.cleared = true;
    }
}
