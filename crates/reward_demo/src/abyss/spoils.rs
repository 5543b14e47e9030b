//! Reports a battle's deeds to the plugin, and acts on what the plugin pays.

use bevy::{ecs::system::SystemParam, prelude::*};
use reward_plugin::{
    RewardSettings, gear::EquipGear, milestone::AddCount, prelude::*, quest::QuestCompleted,
};

use super::{
    Abyss, WAVE,
    battle::{AllyKind, Deed, Rank},
    codex::CODEX,
};
use crate::{
    grid::Tile,
    hero::Hero,
    mode::{Mode, Screen},
    run::{Playthrough, Tone},
    ui::floating::{Float, News},
};

pub const CORES: &str = "cores";

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), choose_pickups)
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
        looter: Entity,
        lies_within_reach: impl Fn(Tile) -> bool,
        commands: &mut Commands,
    ) {
        for (entity, _) in self.in_order(|pickup| lies_within_reach(tile_of(pickup))) {
            commands.trigger(Collect::new(entity, looter));
        }
    }

    /// Where the drops lie that are of use before the floor ends.
    pub fn worth_fetching(&self) -> Vec<Tile> {
        let useful = |pickup: &Pickup| {
            pickup.reward.piece().is_some() || pickup.reward.id().is_some_and(|id| id == CORES)
        };
        self.in_order(useful)
            .into_iter()
            .map(|(_, pickup)| tile_of(pickup))
            .collect()
    }
}

pub fn report(mut abyss: ResMut<Abyss>, hero: Single<(Entity, &History)>, mut commands: Commands) {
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
                // The battle holds the living, so a monster is an entity only for its report.
                let key = RollKey::new("abyss").and(floor.into()).and(serial.0.into());
                let place = Transform::from_xyz(at.x as f32, at.y as f32, 0.0);
                let monster = commands
                    .spawn((Monster::new(floor).of_kind(kind(rank)), key, place))
                    .id();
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
                    run.note(Tone::Good, format!("New skill: {}", skill.name));
                    commands.trigger(Float::hero(News::SkillGained(skill.name.clone())));
                }
            }
            "companion" => {
                battle.enlist(AllyKind::Companion);
                run.note(Tone::Good, "A wolf joins you");
            }
            "boss" => {
                battle.spawn_champion();
                run.note(Tone::Bad, "A champion of the abyss arrives");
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
    let name = tables
        .quests()
        .get(done.id)
        .map_or(done.id.as_str(), |quest| &quest.label.name);
    run.note(Tone::Good, format!("Quest done: {name}"));
}
