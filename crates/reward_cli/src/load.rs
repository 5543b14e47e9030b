//! The tables that a command works on, with the variables and flags that it was given.

use std::{borrow::Cow, collections::BTreeSet, path::Path};

use reward_core::{
    Id, TableReader, Tables, Vars,
    diagnostic::Diagnostics,
    loot::{Context, Inputs, Loot},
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
    let set = read(file, shared)?;
    warn_of_unread_names(shared, || set.tables.inputs());
    Ok(set)
}

/// The old and the new set of a comparison. A name may be read by either.
pub fn load_both(old: &Path, new: &Path, shared: &Shared) -> Result<[Set; 2], Failure> {
    let old = read(old, shared)?;
    let new = read(new, shared)?;
    warn_of_unread_names(shared, || {
        let mut inputs = old.tables.inputs();
        let more = new.tables.inputs();
        inputs.variables.extend(more.variables);
        inputs.flags.extend(more.flags);
        inputs
    });
    Ok([old, new])
}

/// A scenario's steps may read variables that no table does, so only flags and those variables that
/// a catalogue rules out get a warning.
pub fn load_for_scenario(file: &Path, shared: &Shared) -> Result<Set, Failure> {
    let set = read(file, shared)?;
    warn_of_unread_names(shared, || {
        let mut inputs = set.tables.inputs();
        let listed = set.tables.variables();
        let is_possible = |name: &Id| match name.as_str().contains(':') {
            // A supplied name is in no catalogue, but only a real one can be read back.
            true => {
                Context::new()
                    .with_vars(&Vars::new().with(name, 1))
                    .get(name)
                    == 1
            }
            false => listed.is_empty(),
        };
        let given = set.vars.numbers().map(|(name, _)| name);
        inputs
            .variables
            .extend(given.filter(is_possible).chain(listed.ids()));
        inputs
    });
    Ok(set)
}

/// The set whose root is `file`, under each `--layer`.
pub fn read_tables(file: &Path, shared: &Shared) -> Result<Tables, Diagnostics> {
    let root = TableReader::new(&file.to_string_lossy());
    (shared.layers.iter())
        .fold(root, |reader, layer| {
            reader.with_layer(&layer.to_string_lossy())
        })
        .read_from_disk()
}

fn read(file: &Path, shared: &Shared) -> Result<Set, Failure> {
    let tables = read_tables(file, shared)?;
    let warnings = tables.warnings().iter().len() + tables.warnings().omitted();
    if warnings > 0 {
        let warnings = counted(warnings as u64, "warning");
        warn(format_args!(
            "the tables have {warnings}; see `rewards check`"
        ));
    }
    let vars = shared.vars();
    Ok(Set { tables, vars })
}

/// A misspelt name would otherwise give the odds of another situation, without a word.
fn warn_of_unread_names(shared: &Shared, inputs: impl FnOnce() -> Inputs) {
    let vars = shared.vars();
    let swept = shared.sweep().map(|sweep| sweep.variable);
    if vars.is_empty() && swept.is_none() {
        return;
    }
    let inputs = inputs();
    let check = |what: &str, name: Id, read: &BTreeSet<Id>, other_option: Option<String>| {
        if !read.contains(&name) {
            let near = suggestion(name.nearest(read.iter().copied()));
            let fix = other_option.map_or(near, |it| format!("; did you mean `{it}`?"));
            warn(format_args!("the tables read no {what} `{name}`{fix}"));
        }
    };
    for name in vars.numbers().map(|(name, _)| name).chain(swept) {
        let as_flag = inputs
            .flags
            .contains(&name)
            .then(|| format!("--flag {name}"));
        check("variable", name, &inputs.variables, as_flag);
    }
    for (name, _) in vars.flags() {
        let as_variable = (inputs.variables.contains(&name)).then(|| format!("--var {name}=1"));
        check("flag", name, &inputs.flags, as_variable);
    }
}

impl Set {
    pub fn loot(&self) -> &Loot {
        self.tables.loot()
    }

    /// The tables in which to ask about `table`, which may be the kill of a monster.
    pub fn loot_for(&self, table: Id) -> Cow<'_, Loot> {
        self.tables.loot_for(table, &self.context())
    }

    pub fn context(&self) -> Context<'_> {
        Context::new().with_vars(&self.vars)
    }

    /// The variables and flags for a heading, such as ` (floor = 2, kitten)`; empty without any.
    pub fn setting(&self) -> String {
        in_brackets(&self.vars)
    }

    /// A count of rolls of a table for a heading, such as `one roll` or `20 kills`.
    pub fn rolls_of(&self, table: Id, rolls: u64) -> String {
        match rolls {
            1 => format!("one {}", self.noun_for(table)),
            _ => counted(rolls, self.noun_for(table)),
        }
    }

    /// What one roll of a table is called.
    pub fn noun_for(&self, table: Id) -> &'static str {
        if self.loot().contains(table) {
            "roll"
        } else {
            "kill"
        }
    }
}

/// As [`Set::setting`], for any variables and flags.
pub fn in_brackets(vars: &Vars) -> String {
    let numbers = vars.numbers().map(|(id, n)| format!("{id} = {n}"));
    let all: Vec<_> = numbers
        .chain(vars.flags().map(|(id, _)| id.to_string()))
        .collect();
    match all.is_empty() {
        true => String::new(),
        false => format!(" ({})", all.join(", ")),
    }
}
