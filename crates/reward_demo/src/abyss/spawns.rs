//! Picks themes, monsters, mechanics and armour, by rolling the loot trees of `spawns.ron`.

use std::sync::LazyLock;

use reward_plugin::{
    Id, Reward,
    reward_core::{Stream, loot::Roll},
    tables::{Diagnostics, Tables},
    vars::Vars,
    view::Context,
};

use super::{battle::Mechanic, codex::CODEX};

const FILE: &str = "crates/reward_demo/src/abyss/spawns.ron";
const TEXT: &str = include_str!("spawns.ron");
/// The piece of armour that stands for a tier's own material.
pub const ISSUED: &str = "issued";

pub struct Spawns(Tables);

impl Spawns {
    pub fn get() -> &'static Self {
        static SPAWNS: LazyLock<Spawns> =
            LazyLock::new(|| crate::content::or_exit(Spawns::read(TEXT)));
        &SPAWNS
    }

    /// Gives the trees a catalogue of all that `combat.ron` names, so that the library checks their ids.
    fn read(text: &str) -> Result<Self, Diagnostics> {
        let themes = CODEX.themes.iter().map(|theme| theme.id);
        let listed = CODEX
            .monsters
            .keys()
            .chain(CODEX.shields.materials.keys())
            .copied();
        let names = themes
            .chain(listed)
            .map(Id::as_str)
            .chain(Mechanic::ALL.map(Mechanic::id))
            .chain([ISSUED]);
        let items: String = names.map(|name| format!("{name:?}: (), ")).collect();
        let root = format!("(version: 1, include: [{FILE:?}], items: {{{items}}})");
        Tables::from_files(&[("names.rewards.ron", root.as_str()), (FILE, text)]).map(Self)
    }

    fn drops(&self, table: &str, vars: &Vars, mut stream: Stream) -> Vec<Reward> {
        let mut roll = Roll::new();
        if let Err(refusal) = self.0.loot().roll(
            table,
            &Context::new().with_vars(vars),
            &mut stream,
            &mut roll,
        ) {
            bevy::log::error!("{FILE}: {refusal}");
        }
        roll.drops().to_vec()
    }

    /// The ids that one roll of `table` names.
    pub fn pick(&self, table: &str, vars: &Vars, stream: Stream) -> Vec<Id> {
        self.drops(table, vars, stream)
            .iter()
            .filter_map(Reward::id)
            .collect()
    }

    /// How many things one roll of `table` gives.
    pub fn count(&self, table: &str, vars: &Vars, stream: Stream) -> usize {
        self.drops(table, vars, stream)
            .iter()
            .map(|drop| drop.amount() as usize)
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_misspelt_monster_is_reported_with_its_line_and_the_nearest_name() {
        let line = TEXT
            .lines()
            .position(|line| line.contains("\"zealot\""))
            .unwrap()
            + 1;
        let report = Spawns::read(&TEXT.replace("\"zealot\"", "\"zelot\""))
            .err()
            .unwrap()
            .to_string();
        assert!(report.contains(&format!("spawns.ron:{line}:")), "{report}");
        assert!(report.contains("zealot"), "{report}");
    }
}
