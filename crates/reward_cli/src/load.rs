//! The tables that a command works on, with the variables and flags that it was given.

use std::path::Path;

use reward_core::{
    Id, Tables, Vars,
    loot::{Context, Loot},
};

use crate::{
    args::Shared,
    failure::{Failure, suggestion, warn},
    output::figures::counted,
};

pub struct Set {
    pub tables: Tables,
    pub vars: Vars,
}

pub fn load(file: &Path, shared: &Shared) -> Result<Set, Failure> {
    let tables = Tables::from_path(file)?;
    let vars = shared.vars();
    let warnings = tables.warnings().iter().len() + tables.warnings().omitted();
    if warnings > 0 {
        let warnings = counted(warnings as u64, "warning");
        warn(format_args!(
            "the tables have {warnings}; see `rewards check`"
        ));
    }
    let set = Set { tables, vars };
    set.warn_of_unknown_names();
    Ok(set)
}

impl Set {
    pub fn loot(&self) -> &Loot {
        self.tables.loot()
    }

    pub fn context(&self) -> Context<'_> {
        Context::new().with_vars(&self.vars)
    }

    /// The variables and flags for a heading, such as ` (floor = 2, kitten)`; empty without any.
    pub fn setting(&self) -> String {
        let numbers = self.vars.numbers().map(|(id, n)| format!("{id} = {n}"));
        let all: Vec<_> = numbers
            .chain(self.vars.flags().map(|(id, _)| id.to_string()))
            .collect();
        match all.is_empty() {
            true => String::new(),
            false => format!(" ({})", all.join(", ")),
        }
    }

    /// A misspelt name would otherwise give the odds of another situation, without a word.
    fn warn_of_unknown_names(&self) {
        let tables = &self.tables;
        let unknown = |what: &str, name: Id, known: Vec<Id>| {
            if !known.contains(&name) {
                let suggestion = suggestion(name.nearest(known));
                warn(format_args!(
                    "the tables have no {what} `{name}`{suggestion}"
                ));
            }
        };
        for (name, _) in self.vars.numbers() {
            // A supplied name is in no catalogue, but only a real one can be read back.
            let is_checked = match name.as_str().contains(':') {
                true => {
                    Context::new()
                        .with_vars(&Vars::new().with(name, 1))
                        .get(name)
                        == 0
                }
                false => !tables.variables().is_empty(),
            };
            if is_checked {
                unknown("variable", name, tables.variables().ids().collect());
            }
        }
        for (name, _) in self.vars.flags().filter(|_| !tables.flags().is_empty()) {
            let flags = tables.flags().ids().chain(tables.achievements().ids());
            unknown(
                "flag",
                name,
                flags.chain(tables.classes().iter().copied()).collect(),
            );
        }
    }
}
