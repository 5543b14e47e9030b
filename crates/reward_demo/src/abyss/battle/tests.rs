//! Fights staged in a bare room, against monsters with round figures.

mod allies;
mod blows;
mod floors;
mod mechanics;
mod skills;

use super::*;

const HEALTH: i64 = 1000;

fn threat(floor: u32) -> Threat {
    let figures = Figures {
        health: 10_000,
        attack: 100,
    };
    Threat {
        floor,
        tier: floor.div_ceil(10),
        boss_floor: false,
        ordinary: figures,
        elite: figures,
        boss: figures,
        reference_break: 0,
        material: "leather".into(),
        enchanted: 0,
    }
}

fn build(class: &str) -> Build {
    Build {
        class: class.into(),
        summon_slots: 1,
        learned: 9,
        cores: 0,
        max_health: HEALTH,
        attack: 100,
        crit_chance: 0,
        crit_damage: 150,
        lifesteal: 0,
        kill_heal: 0,
        frost: 0,
        shield_break: 0,
        protection: 0,
        speed: 100,
        damage_dealt: 100,
        damage_taken: 100,
        healing: 100,
        taunts: false,
        max_shield: 0,
        rules: Vec::new(),
    }
}

/// The rules of one of the demo's talent cards.
fn talent(id: &str) -> Vec<Rule> {
    let tables = crate::tables::built_in(crate::mode::Mode::Abyss);
    let perk = tables
        .catalog()
        .data::<crate::perk::Perk>(reward_plugin::Subject::curio(id));
    perk.unwrap().abyss.clone()
}

/// An empty room, with the hero in its middle and full of energy. A mage takes damage in full.
fn room(class: &str) -> Battle {
    let mut battle = Battle::new(1, threat(5), build(class), None);
    battle.map = Map::hall(field::SIZE);
    battle.crystals.clear();
    battle.foes.clear();
    battle.deeds.clear();
    battle.hero.energy = 100;
    battle
}

impl Battle {
    /// Adds an unarmoured melee monster, this far to the hero's right.
    fn add(&mut self, distance: i32, mechanics: &[Mechanic]) -> &mut Foe {
        let at = self.hero.at + Tile::new(distance, 0);
        let foe = self.spawn(
            "brute".into(),
            &CODEX.monsters[&Id::new("brute")],
            Rank::Ordinary,
        );
        foe.at = at;
        foe.shield = 500;
        foe.max_shield = 500;
        foe.worn.clear();
        foe.mechanics = mechanics
            .iter()
            .map(|&mechanic| (mechanic, Timer::default()))
            .collect();
        foe
    }

    /// Adds a monster that neither moves nor attacks.
    fn dummy(&mut self, distance: i32, mechanics: &[Mechanic]) -> &mut Foe {
        let foe = self.add(distance, mechanics);
        foe.speed = 0;
        foe.reach = 0.0;
        foe
    }

    fn wait(&mut self, seconds: u32) {
        (0..seconds).for_each(|_| self.act(Order::Wait).unwrap());
    }

    /// Attacks the first monster, and returns the health that it lost in that turn.
    fn hit(&mut self) -> i64 {
        let Foe { serial, health, .. } = self.foes[0];
        self.act(Order::Attack(serial)).unwrap();
        health - self.foe(serial).map_or(0, |foe| foe.health)
    }

    /// The health that each monster lacks.
    fn wounds(&self) -> Vec<i64> {
        self.foes
            .iter()
            .map(|foe| foe.max_health - foe.health)
            .collect()
    }

    fn lost(&self) -> i64 {
        HEALTH - self.hero.health
    }

    fn distance(&self) -> f32 {
        gap(self.hero.at, self.foes[0].at)
    }

    /// How often a mechanic was shown acting.
    fn shown(&self, wanted: Mechanic) -> usize {
        self.cues
            .iter()
            .filter(|cue| matches!(cue, Cue::Acted { mechanic, .. } if *mechanic == wanted))
            .count()
    }

    fn paid(&self) -> usize {
        self.deeds
            .iter()
            .filter(|deed| matches!(deed, Deed::Slain { .. }))
            .count()
    }

    /// The seconds that some steps to the left take.
    fn walk(&mut self, steps: u32) -> f32 {
        let start = self.clock;
        (0..steps).for_each(|_| self.act(Order::Step(Tile::LEFT)).unwrap());
        self.clock - start
    }
}
