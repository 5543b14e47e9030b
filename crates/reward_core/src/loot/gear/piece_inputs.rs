//! What the formulas of the `gear` section read about one piece.

use super::{GearRules, item_levels::item_level_of};
use crate::{
    loot::{
        formula::log::FormulaLog,
        inputs::Inputs,
        variable::{Scope, Variable},
    },
    words::{id::Id, piece::Piece, vars::Vars},
};

/// The item level, variables and flags with which a piece drops. It keeps them, so that its
/// reforges and its prices read the same.
#[derive(Clone)]
pub(in crate::loot) struct PieceInputs<'a> {
    /// The variable that is the item level, if the section has one.
    level_variable: Option<Id>,
    pub(in crate::loot) item_level: u32,
    pub(in crate::loot) vars: Vars,
    pub(super) log: &'a FormulaLog,
}

impl PieceInputs<'_> {
    pub(super) fn at_level(self, item_level: u32) -> Self {
        let item_level = item_level.max(1);
        Self { item_level, ..self }
    }
}

impl Scope for PieceInputs<'_> {
    fn variable(&self, variable: Variable) -> i64 {
        match self.level_variable == Some(variable.name) {
            true => self.item_level.into(),
            false => self.vars.get(variable.name).unwrap_or(0),
        }
    }

    fn flag(&self, name: Id) -> bool {
        self.vars.flag(name).unwrap_or(false)
    }

    fn log(&self) -> Option<&FormulaLog> {
        Some(self.log)
    }
}

impl GearRules {
    /// The variables and flags that a piece reads as it drops, its item level among them.
    #[doc(hidden)]
    pub fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    pub(in crate::loot) fn inputs_from<'a>(
        &self,
        item_level: u32,
        vars: Vars,
        log: &'a FormulaLog,
    ) -> PieceInputs<'a> {
        PieceInputs {
            level_variable: self.item_level_variable(),
            item_level,
            vars,
            log,
        }
    }

    /// What a piece that drops in this scope reads.
    pub(in crate::loot) fn inputs_in<'a>(
        &self,
        scope: &impl Scope,
        log: &'a FormulaLog,
    ) -> PieceInputs<'a> {
        let mut vars = Vars::new();
        for variable in &self.value_variables {
            vars.set(variable.name, scope.variable(*variable));
        }
        for flag in &self.inputs.flags {
            vars.set_flag(*flag, scope.flag(*flag));
        }
        self.inputs_from(self.item_level_in(scope), vars, log)
    }

    /// The item level of a piece that drops in this scope; 1 if the section has none.
    pub(in crate::loot) fn item_level_in(&self, scope: &impl Scope) -> u32 {
        (self.item_level).map_or(1, |it| item_level_of(scope.variable(it)))
    }

    pub(super) fn inputs_kept_by<'a>(&self, piece: &Piece, log: &'a FormulaLog) -> PieceInputs<'a> {
        let item_level = piece.item_level().unwrap_or(1).max(1);
        self.inputs_from(item_level, piece.0.vars.clone(), log)
    }
}
