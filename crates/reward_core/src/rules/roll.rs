//! Rolls of any loot table that the game requests directly.

use super::{outcome::Outcome, rule_context::RuleContext};
use crate::words::{id::Id, key::RollKey, refusal::Refusal, source::Source, stream::Domain};

const KEYED_ROLL: Domain = Domain::new("roll");

/// Rolls a table and commits the roll, so pity and limits advance even if `grant` is false.
pub(crate) fn roll(
    table: Id,
    key: Option<RollKey>,
    grant: bool,
    cx: &mut RuleContext,
) -> Result<(), Refusal> {
    let stream = key.map(|key| cx.stream(KEYED_ROLL, key.and_name(table), 0));
    let drawn = match stream {
        Some(mut stream) => cx.draw(table, &mut stream)?,
        None => cx.draw_unkeyed(table)?,
    };
    cx.report(Outcome::Rolled {
        table,
        key,
        vars: Box::new(cx.vars.clone()),
        rewards: drawn.roll.drops().to_vec(),
        trace: drawn.trace.0.clone(),
    });
    if grant {
        cx.commit_and_grant(drawn, Source::Table(table));
    } else {
        cx.commit(&drawn);
        cx.recycle(drawn);
    }
    Ok(())
}
