//! Starting a run, and making each floor from the list that the tables roll.

use bevy::prelude::*;
use reward_plugin::{building::BuildingRole, prelude::*};

use super::{
    Dungeon, PLAN,
    floor::{Floor, Role, What},
};
use crate::{
    dice::Dice,
    fight::FoeKind,
    language::t,
    mode::{Mode, Screen},
    options::Options,
    run::{self, NewRun, Playthrough, Tone},
    save::Resumed,
};

const NODES: &str = "floor_nodes";
const BUILDINGS: &str = "floor";
/// More than any floor has room for.
const MOST_BUILDINGS: usize = 200;

pub fn plugin(app: &mut App) {
    let current = || resource_equals(Mode::Dungeon);
    app.add_observer(begin.run_if(current()))
        .add_observer(
            (|_: On<Resumed>, mut commands: Commands| commands.trigger(Furnish)).run_if(current()),
        )
        .add_observer(descend)
        .add_observer(list)
        .add_observer(lay_out)
        .add_observer(furnish);
}

/// Goes to the floor with this number.
#[derive(Event)]
pub struct Descend(pub u32);

/// Both lists have been rolled, or refused.
#[derive(Event)]
struct LayOut;

/// Gives an entity to each thing that has none.
#[derive(Event)]
pub struct Furnish;

fn begin(new: On<NewRun>, options: Res<Options>, tables: Res<Tables>, mut commands: Commands) {
    let class = PLAN.class(options.class.as_deref());
    let difficulty = PLAN.difficulty(options.difficulty.as_deref());
    let title = t!(
        "dungeon-hero",
        class = class.name(),
        difficulty = difficulty.name()
    );
    let flags = Vars::new().with_flag(&class.id).with_flag(&difficulty.id);
    let hero = Playthrough::new(new.seed(), &class.id, title, class.deck())
        .with_builds(&class.builds)
        .begin(flags, &mut commands);
    commands.insert_resource(Dungeon {
        strength: difficulty.strength,
        ..default()
    });
    commands.trigger(Descend(1));
    run::grant_outset(hero, &tables, &mut commands);
}

fn descend(
    descend: On<Descend>,
    dungeon: Res<Dungeon>,
    mut run: ResMut<Playthrough>,
    mut commands: Commands,
) {
    for entity in dungeon.floor.things.iter().filter_map(|thing| thing.entity) {
        commands.entity(entity).despawn();
    }
    run.floor = descend.0;
    commands.trigger(SetVars::var("floor", run.floor.into()));
    commands.trigger(RollTable::for_floor(NODES, run.floor));
    commands.trigger(RollTable::for_floor(BUILDINGS, run.floor));
    commands.trigger(LayOut);
}

fn list(
    rolled: On<Rolled>,
    rewards: Rewards,
    run: If<Res<Playthrough>>,
    mut dungeon: If<ResMut<Dungeon>>,
) {
    let Some(peek) = rewards.peek() else { return };
    let ids = rolled.rewards.iter().flat_map(|reward| match *reward {
        Reward::Building { id, count, .. } => vec![id; (count as usize).min(MOST_BUILDINGS)],
        _ => Vec::new(),
    });
    // The tables may say that a building is a monster. It is one if the game can fight it.
    let monster = |id: Id, place: u32| {
        let Some(BuildingRole::Monster(kind)) = peek.tables.buildings().get(id)?.role else {
            return None;
        };
        let level = peek
            .monster_level(
                kind,
                RollKey::building(run.floor, place),
                &peek.context(None),
            )
            .ok()?;
        let role = Role::listed(kind.as_str());
        Some(What::Monster {
            kind: FoeKind::try_from(kind.to_string()).ok()?,
            level,
            role,
        })
    };
    let listed = (0..)
        .zip(ids.take(MOST_BUILDINGS))
        .map(|(place, id)| monster(id, place).unwrap_or(What::Building(id)));
    if rolled.table == NODES {
        dungeon.nodes = listed.collect();
    } else if rolled.table == BUILDINGS {
        dungeon.buildings = listed.collect();
    }
}

fn lay_out(
    _: On<LayOut>,
    mut dungeon: ResMut<Dungeon>,
    mut run: ResMut<Playthrough>,
    mut commands: Commands,
) {
    let buildings = std::mem::take(&mut dungeon.buildings);
    let nodes = std::mem::take(&mut dungeon.nodes);
    let number = run.floor;
    let (floor, left_out) = Floor::generate(
        number,
        &buildings,
        &nodes,
        &mut Dice::new(run.seed, number.into()),
    );
    dungeon.floor = floor;
    run.note(Tone::Plain, PLAN.floor_title(number));
    if left_out > 0 {
        run.note(Tone::Bad, t!("dungeon-crowded", left_out));
    }
    commands.trigger(Furnish);
}

/// A thing's key gives it back its state after a load: an opened chest stays open.
fn furnish(_: On<Furnish>, mut dungeon: ResMut<Dungeon>, mut commands: Commands) {
    let number = dungeon.floor.number;
    for thing in dungeon
        .floor
        .things
        .iter_mut()
        .filter(|thing| thing.entity.is_none())
    {
        let mut entity = commands.spawn(DespawnOnExit(Screen::Playing));
        let key = RollKey::building(number, thing.slot.0);
        match &thing.what {
            What::Building(id) => entity.insert((Name::new(id.as_str()), Building::new(*id), key)),
            What::Monster { kind, level, role } => {
                let monster = Monster::new(*level);
                entity.insert((Name::new(kind.name().english()), key));
                match role {
                    Role::Guard => entity.insert((monster, StoredChest::default())),
                    Role::Boss => entity.insert(monster.of_kind("boss")),
                    Role::Hoarder { .. } | Role::Mimic => entity.insert(monster.of_kind(kind.id())),
                }
            }
            What::Stairs => entity.insert(Name::new("Stairs")),
        };
        thing.entity = Some(entity.id());
    }
}
