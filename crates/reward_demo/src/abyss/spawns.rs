//! Picks themes, monsters, mechanics and armour, by rolling the loot trees of `spawns.ron`.

use reward_plugin::{
    Id, Reward,
    reward_core::{Stream, loot::Roll},
    tables::{Diagnostics, Tables},
    vars::Vars,
    view::Context,
};

use super::{battle::Mechanic, codex::Codex};

pub const FILE: &str = "demo/abyss/spawns.ron";
pub const TEXT: &str = include_str!("../../../../assets/demo/abyss/spawns.ron");
/// The piece of armour that stands for a tier's own material.
pub const ISSUED: &str = "issued";

pub struct Spawns(Tables);

impl Spawns {
    pub fn get() -> &'static Self {
        super::figures::spawns()
    }

    /// Gives the trees a catalogue of all that `combat.ron` names, so that the library checks their ids.
    pub fn read(text: &str, codex: &Codex) -> Result<Self, Diagnostics> {
        let themes = codex.themes.iter().map(|theme| theme.id);
        let listed = codex
            .monsters
            .keys()
            .chain(codex.shields.materials.keys())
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
        let report = Spawns::read(
            &TEXT.replace("\"zealot\"", "\"zelot\""),
            &crate::abyss::codex::CODEX,
        )
        .err()
        .unwrap()
        .to_string();
        assert!(report.contains(&format!("spawns.ron:{line}:")), "{report}");
        assert!(report.contains("zealot"), "{report}");
    }
}
