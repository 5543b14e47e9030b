//! Many rolls of one table in one request, which pay what as many single requests would.
//!
//! Most rolls only raise counts that nothing reads. Those are made in *stretches*: one after another
//! on the streams of the single rolls, with pity and limits carried along, and then granted as sums.
//! A roll that could change a later one, or that gains a level or completes a quest, ends the
//! stretch. It is served singly, by the code that serves any other roll.

mod allowance;
mod individual;
mod stretch;
mod summary;

use self::{allowance::Allowances, stretch::Stretch, summary::Summary};
use super::{
    outcome::{Outcome, Traced},
    overflow::Whereabouts,
    quest::QuestInfo,
    roll::TableRoll,
    rule_context::RuleContext,
    work::Work,
};
use crate::{
    holdings::{catalog::Listing, receipts::Lots},
    words::{limit, refusal::Refusal, reward::Reward},
};

/// Serving a roll singly takes about this many times as long as making it in a stretch.
const SINGLE_ROLL_COST: u64 = 10;

/// A request for many rolls, as it is served.
struct BulkRoll<'a> {
    roll: TableRoll,
    allowances: Allowances<'a>,
    stretch: Stretch,
    summary: Summary,
    /// How many rolls are committed.
    made: u64,
    /// The node visits so far, with those of single rolls counted [`SINGLE_ROLL_COST`] times.
    visits: u64,
}

/// Makes `roll` so many `times`. `settle` does what follows from any request: level-ups, offers and
/// quests. If a roll after the first cannot be made, those before it stand, as single rolls would.
pub(crate) fn serve(
    roll: TableRoll,
    times: u64,
    quests: &Listing<QuestInfo>,
    cx: &mut RuleContext,
    mut settle: impl FnMut(&mut RuleContext),
) -> Result<(), Refusal> {
    check(roll, times, cx)?;
    let mut bulk = BulkRoll {
        allowances: Allowances::new(roll, quests, cx)?,
        stretch: Stretch::default(),
        summary: Summary::new(roll.source()),
        made: 0,
        visits: 0,
        roll,
    };
    let mut stopped_by = None;
    while bulk.made < times {
        match bulk.roll_singly(times, cx) {
            Ok(()) => {}
            Err(refusal) if bulk.made == 0 => return Err(refusal),
            Err(refusal) => {
                stopped_by = Some(refusal);
                break;
            }
        }
        bulk.settle(cx, &mut settle);
        if bulk.roll_stretch(times, cx) {
            bulk.settle(cx, &mut settle);
        }
    }
    bulk.report(cx);
    if let Some(reason) = stopped_by {
        cx.report(Outcome::Refused { reason });
    }
    Ok(())
}

/// Refuses too many rolls, and a table that names a drop which does not add up. Neither depends on
/// what would be rolled.
fn check(roll: TableRoll, times: u64, cx: &RuleContext) -> Result<(), Refusal> {
    let table = cx.loot.find(roll.table)?;
    let each = cx.loot.most_visits[table.0 as usize];
    if times > limit::BULK_ROLLS || each.saturating_mul(times) > limit::BULK_VISITS {
        return Err(Refusal::TooManyRolls(times));
    }
    match individual::find(cx.loot.table(table).root, cx) {
        Some(subject) => Err(Refusal::DoesNotAddUp(subject)),
        None => Ok(()),
    }
}

impl BulkRoll<'_> {
    /// Makes, commits and grants the next roll by itself.
    fn roll_singly(&mut self, times: u64, cx: &mut RuleContext) -> Result<(), Refusal> {
        if self.visits > limit::BULK_VISITS || self.summary.is_full() {
            return Err(Refusal::TooManyRolls(times));
        }
        let drawn = self.roll.draw(cx)?;
        cx.commit(&drawn);
        for drop in drawn.roll.drops() {
            self.pay(drop.clone(), cx);
        }
        cx.recycle(drawn);
        self.made += 1;
        Ok(())
    }

    /// Makes, commits and grants the rolls up to the next that must be served singly. Says whether
    /// there were any.
    fn roll_stretch(&mut self, times: u64, cx: &mut RuleContext) -> bool {
        if !self.allowances.allow_stretches() {
            return false;
        }
        let most_rolls = times - self.made;
        let most_visits = limit::BULK_VISITS.saturating_sub(self.visits);
        let length = (self.stretch).roll(self.roll, most_rolls, most_visits, &self.allowances, cx);
        self.made += length.rolls;
        self.visits += length.visits;
        if length.rolls == 0 {
            return false;
        }
        self.roll.count_uses(length.rolls, cx);
        cx.commit_changes(self.stretch.last_roll());
        for sum in self.stretch.sums() {
            self.pay(sum, cx);
        }
        true
    }

    /// Notes a drop, and grants it if the request says so. What finds no room is kept back, so that
    /// a full bag leaves one pickup of each thing.
    fn pay(&mut self, drop: Reward, cx: &mut RuleContext) {
        self.summary.dropped.add(&drop);
        let source = self.roll.source();
        let trace = &Traced::default();
        match (self.roll.grant, cx.is_room_limited) {
            (false, _) => {}
            (true, false) => cx.grant(drop, source, trace),
            (true, true) => {
                if let Some(rest) = cx.grant_what_fits(drop, source, trace) {
                    self.summary.left_over.add(&rest);
                }
            }
        }
    }

    /// Ends what a single request would have been, and takes its outcomes and its work.
    fn settle(&mut self, cx: &mut RuleContext, settle: &mut impl FnMut(&mut RuleContext)) {
        settle(cx);
        self.summary.take_from(&mut cx.scratch.outcomes);
        self.visits += SINGLE_ROLL_COST * cx.scratch.work.visits();
        cx.scratch.work = Work::default();
    }

    /// Reports the rolls, then the sums, then what followed from them.
    fn report(self, cx: &mut RuleContext) {
        let source = self.roll.source();
        let summary = self.summary;
        cx.report(Outcome::Rolled {
            table: self.roll.table,
            key: self.roll.key,
            vars: Box::new(cx.vars.clone()),
            rewards: summary.dropped.into_vec(),
            trace: None,
            times: self.made,
        });
        for reward in summary.granted.into_vec() {
            let trace = None;
            cx.report(Outcome::Granted {
                reward,
                source,
                trace,
            });
        }
        for lost in summary.lost.into_vec() {
            cx.report_overflow(lost, source, Whereabouts::Lost);
        }
        for rest in summary.left_over.into_vec() {
            let number = cx.drop_pickup(rest.clone(), source, &Traced::default(), Lots::default());
            cx.report_overflow(rest, source, Whereabouts::Ground(number));
        }
        cx.scratch.outcomes.extend(summary.others);
        cx.scratch.work.add(self.visits);
    }
}
