//! Joining a run, ending it, and starting the next.

use std::mem::take;

use serde::{Deserialize, Serialize};

use super::{Session, run::Run};
use crate::{
    holdings::holder::{Holder, HolderMut, Holdings},
    rules::{level, token::TokenPool},
    words::{
        good::Good, id::Id, refusal::Refusal, reward::Reward, subject::RewardKind, vars::Vars,
    },
};

/// One looter's run, as it ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RunSummary {
    /// All that it held. Its history has the kills, the picks and what was earned.
    pub holdings: Holdings,
    /// What went to the profile. It is empty if this run was banked before, and then resumed from
    /// an old save.
    pub banked: Vec<Reward>,
}

impl Session<'_> {
    /// Brings the token pool and the counts of limits in line with the tables. Call it, and
    /// [`join`](Self::join) for each looter, after the tables change or a save is loaded.
    pub fn adopt_tables(&mut self) {
        self.pool.adopt(self.tables.tokens());
        (self.run.players.loaded.pools_mut()).for_each(|pool| pool.adopt(self.tables.tokens()));
        let moved = self.run.shared.adopt_limits(&self.tables.loot().limits);
        for queue in self.run.offers.values_mut().filter(|_| !moved.is_empty()) {
            queue.move_claims(&moved);
        }
        self.profile.runs_started = self.profile.runs_started.max(self.run.number);
    }

    /// Brings a looter in line with the tables and with its account. A looter that is new to the
    /// run gets the starting currencies. These changes are not grants, and report no outcome.
    pub fn join(&mut self, looter: &mut dyn HolderMut) {
        // Its starting currencies have left with it.
        if self.run.players.is_away(looter.id()) {
            return;
        }
        let catalog = self.tables.catalog();
        let brought = looter.history().brought.clone();
        if brought.is_none() {
            // A game saves its own store itself, so starting money would be added at each launch.
            let is_stored =
                |id| (self.workspace.store_owns.iter()).any(|it| it(Good::Currency(id)));
            for (id, currency) in catalog.currencies.iter().filter(|(id, _)| !is_stored(*id)) {
                looter
                    .wallet_mut()
                    .0
                    .add_up_to(id, currency.start, currency.max);
            }
        }
        // Skipped for an old save of a run that was banked since: the account holds that run's
        // gains already, and bringing them in would pay them twice.
        if brought.is_none() || self.may_bank(looter.id()) {
            let account = self.profile_of(looter.id()).account(looter.id());
            let lasting = account.map(|it| it.lasting.clone().kept(catalog));
            let lasting = lasting.unwrap_or_default();
            let mut brought = brought.unwrap_or_default();
            let before = brought.clone().kept(catalog);
            catalog.bring(looter, &before, &lasting);
            brought.follow(&before, &lasting, catalog);
            looter.history_mut().brought = Some(brought);
        }
        catalog.adopt(looter);
        level::adopt(self.tables.levels(), catalog, looter);
        // New tables may keep more, and `bank_request` sees only what a request changes.
        if self.run.over && looter.history().played {
            self.bank(looter);
        }
    }

    /// Has a looter join if it is new to the run, and refuses a player who is away.
    #[inline]
    pub(super) fn admit(&mut self, looter: &mut dyn HolderMut) -> Result<(), Refusal> {
        if !self.run.players.away.is_empty() && self.run.players.is_away(looter.id()) {
            return Err(Refusal::PlayerAway(looter.id()));
        }
        if !looter.history().has_joined() {
            self.join(looter);
        }
        Ok(())
    }

    /// Handles a looter's departure: the tokens in its open offer go back to the pool. Its offers
    /// stay queued, and any later request for that looter, such as
    /// [`Request::rejoin`](super::Request::rejoin), opens the next.
    pub fn leave(&mut self, looter: impl Into<Id>) {
        let looter = looter.into();
        if let Some(queue) = self.run.offers.get_mut(&looter) {
            let (pool, _) = (self.run.players.loaded).choose(looter, self.pool, self.profile);
            queue.abandon(pool, &mut self.run.shared);
        }
    }

    /// Ends the run: banks the holdings that the tables mark `kept`, and clears the rest. A run is
    /// banked only once. Until the next run starts, looters hold what their accounts hold, and any
    /// change to their kept holdings is banked at once. In a game that shares loot, first serve
    /// [`ClaimShares`](super::Request::ClaimShares) for each looter, or its shares pay in the next run.
    ///
    /// # Errors
    ///
    /// The run has ended already.
    pub fn end_run(
        &mut self,
        looters: &mut [&mut dyn HolderMut],
    ) -> Result<Vec<RunSummary>, Refusal> {
        if self.run.over {
            return Err(Refusal::RunOver);
        }
        let summary = |looter: &mut &mut dyn HolderMut| RunSummary {
            holdings: Holdings::of(*looter),
            banked: self.bank(*looter),
        };
        let summaries = looters.iter_mut().map(summary).collect();
        self.mark_banked(looters.iter().map(|looter| looter.id()));
        // Chests, shops and services keep their state. The seed stays the same until the next run,
        // so a chest that was reset could be opened again for the same reward. For that reason the
        // rolls and offers go on being counted too.
        let nobody = self.run.nobody.as_deref().map(|it| it as &dyn Holder);
        let rollers = looters.iter().map(|it| &**it as &dyn Holder).chain(nobody);
        let rollers = rollers.filter(|it| !it.history().rolls.is_empty());
        let rolls = rollers.map(|it| (it.id(), it.history().rolls.clone()));
        let offers = self.run.offers.iter();
        let ended = Run {
            seed: self.run.seed,
            number: self.run.number,
            digest: self.run.digest,
            over: true,
            rolls_before_end: rolls.collect(),
            offers: offers.map(|(id, queue)| (*id, queue.emptied())).collect(),
            chests: take(&mut self.run.chests),
            shops: take(&mut self.run.shops),
            services: take(&mut self.run.services),
            ..Run::default()
        };
        self.replace_run(ended);
        looters.iter_mut().for_each(|looter| self.reset(*looter));
        Ok(summaries)
    }

    /// Starts a run with this seed and these variables. A run that has not ended is banked first. A
    /// looter that has done nothing yet is not reset, so it keeps the starting holdings that the
    /// game gave it.
    pub fn start_run(&mut self, seed: u64, vars: Vars, looters: &mut [&mut dyn HolderMut]) {
        let mut played: Vec<_> = looters
            .iter_mut()
            .filter(|looter| looter.history().played)
            .collect();
        played.iter_mut().for_each(|looter| _ = self.bank(**looter));
        if !played.is_empty() {
            self.mark_banked(played.iter().map(|looter| looter.id()));
        }
        let run = Run::new(seed, self.profile);
        self.replace_run(run);
        self.run.shared.vars = vars;
        played.into_iter().for_each(|looter| self.reset(*looter));
    }

    /// Switches to `run`, with fresh token pools. The players stay. Pickup numbers carry on from the
    /// old run, so a stale number never names a new pickup.
    fn replace_run(&mut self, run: Run) {
        *self.run = Run {
            ground: self.run.ground.emptied(),
            players: take(&mut self.run.players).into_next_run(),
            sharing: self.run.sharing.emptied(),
            trades: self.run.trades.emptied(),
            ..run
        };
        *self.pool = TokenPool::default();
        self.adopt_tables();
    }

    /// Clears a looter's holdings except for its variables and its own stat bases, and joins it
    /// again, which gives it what its account holds.
    pub(super) fn reset(&mut self, looter: &mut dyn HolderMut) {
        let mut receipts = take(&mut looter.history_mut().receipts);
        Holdings::fresh(looter).store_in(looter);
        self.join(looter);
        self.fill_stores(looter);
        // What outlives the run would otherwise sell for more than it cost.
        let has_gear = looter.inventory().gear().pieces().len() > 0;
        receipts.retain(|it| looter.held(it) > 0 || (has_gear && it.kind == RewardKind::Gear));
        looter.history_mut().receipts = receipts;
    }
}
