//! Rolling any table at the game's own word.

use super::{desk::Desk, outcome::Outcome};
use crate::words::{id::Id, key::RollKey, refusal::Refusal, source::Source, stream::Domain};

const KEYED_ROLL: Domain = Domain::new("roll");

/// Rolls a table for real, so that pity and limits move whether or not its drops are granted.
pub(crate) fn roll(
    table: Id,
    key: Option<RollKey>,
    grant: bool,
    desk: &mut Desk,
) -> Result<(), Refusal> {
    let stream = key.map(|key| desk.stream(KEYED_ROLL, key.and_name(table), 0));
    let drawn = match stream {
        Some(mut stream) => desk.draw(table, &mut stream)?,
        None => desk.draw_unkeyed(table)?,
    };
    desk.report(Outcome::Rolled {
        table,
        key,
        vars: Box::new(desk.vars.clone()),
        rewards: drawn.roll.drops().to_vec(),
        trace: drawn.trace.0.clone(),
    });
    if grant {
        desk.pay(drawn, Source::Table(table));
    } else {
        desk.keep(&drawn);
        desk.recycle(drawn);
    }
    Ok(())
}
