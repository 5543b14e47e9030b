//! `rewards list`: what a set holds and reads.

use std::collections::BTreeSet;

use reward_core::{Id, Subject};
use serde::Serialize;

use crate::{
    failure::Failure,
    load::Set,
    output::{BOLD, Field, Format, Output},
};

#[derive(Serialize)]
struct Contents<'a> {
    tables: Vec<Id>,
    kills: Vec<Id>,
    drops: &'a [Subject],
    variables: BTreeSet<Id>,
    flags: BTreeSet<Id>,
}

pub fn run(set: &Set, out: &mut Output) -> Result<(), Failure> {
    let loot = set.tables.loot_with_kills(&set.context());
    let inputs = set.tables.inputs();
    let (tables, kills) = loot.names().partition(|name| set.loot().contains(*name));
    let contents = Contents {
        drops: loot.subjects(),
        variables: inputs.variables,
        flags: inputs.flags,
        tables,
        kills,
    };
    let sections = [
        ("table", contents.tables.clone()),
        ("kill", contents.kills.clone()),
        ("variable", Vec::from_iter(contents.variables.clone())),
        ("flag", Vec::from_iter(contents.flags.clone())),
    ];
    match out.format {
        Format::Json => out.json(&contents),
        Format::Csv => {
            out.header("kind,id")?;
            for (kind, ids) in sections {
                (ids.into_iter())
                    .try_for_each(|id| out.record([Field::plain(kind), Field::id(id)]))?;
            }
            let mut drops = contents.drops.iter();
            drops.try_for_each(|it| out.record([Field::plain(it.kind), Field::id(it.id)]))
        }
        Format::Text => {
            let [tables, kills, variables, flags] = sections.map(|(_, ids)| ids);
            show("tables", &tables, out)?;
            show("kills", &kills, out)?;
            show("drops", contents.drops, out)?;
            show("variables read", &variables, out)?;
            show("flags read", &flags, out)
        }
    }
}

fn show(title: &str, names: &[impl std::fmt::Display], out: &mut Output) -> Result<(), Failure> {
    out.line(format_args!("{BOLD}{title}{BOLD:#} ({})", names.len()))?;
    (names.iter()).try_for_each(|name| out.line(format_args!("  {name}")))
}
