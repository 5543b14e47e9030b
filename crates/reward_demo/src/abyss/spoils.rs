//! Reports a battle's deeds to the plugin, and acts on what the plugin pays.

use bevy::{ecs::system::SystemParam, prelude::*};
use reward_plugin::{
    RewardSettings, gear::EquipGear, milestone::AddCount, prelude::*, quest::QuestCompleted,
    translation::Entry,
};

use super::{
    Abyss, WAVE,
    battle::{AllyKind, Deed, Rank, Serial},
    codex::CODEX,
};
use crate::{
    grid::Tile,
    hero::Hero,
    language::{Text, t},
    mode::{Mode, Screen},
    run::{Playthrough, Tone},
    ui::floating::{Float, News},
};

pub const CORES: &str = "cores";

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), choose_pickups)
        .add_systems(Last, mirror_foes.run_if(in_state(Screen::Playing)))
        .add_observer(receive)
        .add_observer(quest_done);
}

/// In the abyss, all but experience falls to the ground.
fn choose_pickups(mode: Res<Mode>, mut settings: ResMut<RewardSettings>) {
    settings.pickups = if *mode == Mode::Abyss {
        vec![RewardKind::Gear.into(), RewardKind::Currency.into()]
    } else {
        Vec::new()
    };
}

/// A rank's id in the tables' `depth` and `monsters` sections.
pub fn kind(rank: Rank) -> &'static str {
    match rank {
        Rank::Ordinary => "ordinary",
        Rank::Elite => "elite",
        Rank::Boss => "boss",
    }
}

pub fn tile_of(pickup: &Pickup) -> Tile {
    Tile::new(pickup.position[0] as i32, pickup.position[1] as i32)
}

/// What lies on the ground.
#[derive(SystemParam)]
pub struct Drops<'w, 's> {
    pickups: Query<'w, 's, (Entity, &'static Pickup)>,
}

impl Drops<'_, '_> {
    /// Oldest first, which a query does not promise.
    fn in_order(&self, wanted: impl Fn(&Pickup) -> bool) -> Vec<(Entity, &Pickup)> {
        let mut drops: Vec<_> = self
            .pickups
            .iter()
            .filter(|(_, pickup)| wanted(pickup))
            .collect();
        drops.sort_by_key(|(_, pickup)| pickup.number);
        drops
    }

    pub fn collect(
        &self,
        hero: &Hero,
        lies_within_reach: impl Fn(Tile) -> bool,
        commands: &mut Commands,
    ) {
        let mut room = room_for_gear(hero);
        for (entity, pickup) in self.in_order(|pickup| lies_within_reach(tile_of(pickup))) {
            // Gear that a full bag would refuse stays where it lies.
            let Some(left) = room.checked_sub(pickup.reward.piece().is_some().into()) else {
                continue;
            };
            room = left;
            commands.trigger(Collect::new(entity, hero.entity()));
        }
    }

    /// Where the drops lie that are of use before the floor ends.
    pub fn worth_fetching(&self, hero: &Hero) -> Vec<Tile> {
        let has_room = room_for_gear(hero) > 0;
        let useful = |pickup: &Pickup| {
            (has_room && pickup.reward.piece().is_some())
                || pickup.reward.id().is_some_and(|id| id == CORES)
        };
        self.in_order(useful)
            .into_iter()
            .map(|(_, pickup)| tile_of(pickup))
            .collect()
    }
}

/// How many more pieces the bag holds.
pub fn room_for_gear(hero: &Hero) -> u64 {
    hero.bag()
        .map_or(u64::MAX, |bag| bag.slots.saturating_sub(bag.used))
}

/// Discards what still lies on a floor that the hero leaves.
pub fn leave_behind(
    pickups: Query<Entity, With<Pickup>>,
    mut run: ResMut<Playthrough>,
    mut commands: Commands,
) {
    if !pickups.is_empty() {
        run.note(
            Tone::Bad,
            t!("abyss-left-behind", drops = pickups.iter().len()),
        );
    }
    for pickup in pickups {
        commands.entity(pickup).despawn();
    }
}

/// Marks the entity that stands for a foe of the battle.
#[derive(Component)]
pub struct InBattle;

fn key_of(floor: u32, serial: Serial) -> RollKey {
    RollKey::new("abyss").and(floor.into()).and(serial.0.into())
}

fn spawn(commands: &mut Commands, floor: u32, serial: Serial, rank: Rank) -> Entity {
    let monster = Monster::new(floor).of_kind(kind(rank));
    let bundle = (monster, key_of(floor, serial), InBattle);
    commands
        .spawn((bundle, DespawnOnExit(Screen::Playing)))
        .id()
}

/// Keeps a `Monster` for each living foe, so that the inspector can tell what it would pay.
fn mirror_foes(
    abyss: If<Res<Abyss>>,
    monsters: Query<(Entity, &RollKey), With<InBattle>>,
    mut commands: Commands,
) {
    let mut unmatched: Vec<_> = monsters.iter().collect();
    if let Some(battle) = &abyss.battle {
        let floor = battle.threat.floor;
        for foe in &battle.foes {
            let key = key_of(floor, foe.serial);
            if unmatched.extract_if(.., |it| *it.1 == key).next().is_none() {
                let monster = spawn(&mut commands, floor, foe.serial, foe.rank);
                commands
                    .entity(monster)
                    .insert(Name::new(foe.name.as_str()));
            }
        }
    }
    for (monster, _) in unmatched {
        commands.entity(monster).despawn();
    }
}

pub fn report(
    mut abyss: ResMut<Abyss>,
    hero: Single<(Entity, &History)>,
    monsters: Query<(Entity, &RollKey), With<InBattle>>,
    mut commands: Commands,
) {
    let Some(battle) = &mut abyss.battle else {
        return;
    };
    let floor = battle.threat.floor;
    let (looter, history) = *hero;
    for deed in battle.deeds.drain(..) {
        match deed {
            Deed::WaveBegan => {
                // Each wave is a fight of its own, so that level-ups do not wait for the floor's end.
                if history.in_fight() {
                    commands.trigger(FightEnded::new(looter));
                }
                commands.trigger(AddCount::new(looter, WAVE, 1));
            }
            Deed::CoreUsed => {
                commands.trigger(Spend::new(looter, Reward::currency(CORES, 1)).because("crystal"));
            }
            Deed::Slain { serial, rank, at } => {
                let key = key_of(floor, serial);
                let alive = monsters.iter().find(|(_, it)| **it == key);
                // One that came and fell within a turn has no entity yet.
                let monster =
                    alive.map_or_else(|| spawn(&mut commands, floor, serial, rank), |it| it.0);
                let place = Transform::from_xyz(at.x as f32, at.y as f32, 0.0);
                commands.entity(monster).insert(place);
                commands.trigger(Defeated::new(monster, looter));
                commands.entity(monster).despawn();
            }
        }
    }
}

/// Wears gear that fills a bare slot, and does what a milestone's `Custom` drop says.
fn receive(
    granted: On<Granted>,
    mut abyss: If<ResMut<Abyss>>,
    mut run: If<ResMut<Playthrough>>,
    hero: Hero,
    mut commands: Commands,
) {
    let Abyss {
        class,
        learned,
        battle,
        ..
    } = &mut **abyss;
    match (&granted.reward, battle) {
        (Reward::Gear { piece, .. }, _)
            if hero.inventory().gear().equipped(piece.slot()).is_none() =>
        {
            commands.trigger(EquipGear::new(granted.looter, piece.id()));
        }
        (Reward::Custom { id, .. }, Some(battle)) => match id.as_str() {
            "skill" => {
                let class = CODEX.class(*class);
                if let Some(skill) = class.skills.get(class.known + *learned) {
                    *learned += 1;
                    run.note(Tone::Good, t!("abyss-new-skill", name = skill.name()));
                    commands.trigger(Float::hero(News::SkillGained(skill.name())));
                }
            }
            "companion" => {
                battle.enlist(AllyKind::Companion);
                run.note(Tone::Good, t!("abyss-companion"));
            }
            "boss" => {
                battle.spawn_champion();
                run.note(
                    Tone::Bad,
                    t!(
                        "abyss-boss-arrives",
                        boss = CODEX.monster_name(battle.theme().boss.name)
                    ),
                );
            }
            _ => warn!("the abyss does not know what `Custom({id:?})` means"),
        },
        _ => {}
    }
}

fn quest_done(
    done: On<QuestCompleted>,
    tables: Res<Tables>,
    mut abyss: If<ResMut<Abyss>>,
    mut run: If<ResMut<Playthrough>>,
) {
    abyss.quests.push(done.id);
    let name = Text::name(Entry::Quest(done.id), &tables);
    run.note(Tone::Good, t!("abyss-quest-done", name));
}
