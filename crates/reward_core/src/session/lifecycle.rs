//! Joining a run, ending it, and starting the next.

use std::mem::take;

use super::{Session, run::Run};
use crate::{
    holdings::{
        holder::{HolderMut, Holdings},
        lasting::Lasting,
    },
    rules::{level, token::TokenPool},
    words::{id::Id, refusal::Refusal, reward::Reward, vars::Vars},
};

/// One looter's run, as it ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RunSummary {
    /// All that it held. Its history has the kills, the picks and what was earned.
    pub holdings: Holdings,
    /// What went to the profile. It is empty if an earlier copy of this run was banked already.
    pub banked: Vec<Reward>,
}

impl Session<'_> {
    /// Brings the token pool in line with the tables. Call it, and [`join`](Self::join) for each
    /// looter, after the tables change or a save is loaded.
    pub fn adopt_tables(&mut self) {
        self.pool.adopt(self.tables.tokens());
        self.profile.runs_started = self.profile.runs_started.max(self.run.number);
    }

    /// Brings a looter in line with the tables and with its account. A new one gets the starting
    /// currencies. These are not grants, and report nothing.
    pub fn join(&mut self, looter: &mut dyn HolderMut) {
        let catalog = self.tables.catalog();
        let brought = looter.history().brought.clone();
        if brought.is_none() {
            for (id, currency) in catalog.currencies.iter() {
                looter
                    .wallet_mut()
                    .0
                    .add_up_to(id, currency.start, currency.max);
            }
        }
        // The account has an old copy's gains already, so that copy keeps what it brought.
        if brought.is_none() || self.may_bank() {
            let account = self.profile.account(looter.id());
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
    }

    /// Returns the tokens that a looter which is gone had on offer. Its offers wait for it: any request
    /// for it, such as [`Request::rejoin`](super::Request::rejoin), opens the next.
    pub fn leave(&mut self, looter: impl Into<Id>) {
        if let Some(queue) = self.run.offers.get_mut(&looter.into()) {
            queue.abandon(self.pool, &mut self.run.shared);
        }
    }

    /// Ends the run: banks what lasts, once, and clears the rest. Until the next run starts,
    /// looters hold what their accounts do, and what they gain or spend of that is banked at once.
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
        self.mark_banked();
        // Sites stay as they are: the seed does too, so a chest would pay the same again.
        let ended = Run {
            seed: self.run.seed,
            number: self.run.number,
            digest: self.run.digest,
            over: true,
            chests: take(&mut self.run.chests),
            shops: take(&mut self.run.shops),
            services: take(&mut self.run.services),
            ..Run::default()
        };
        self.replace_run(ended);
        looters.iter_mut().for_each(|looter| self.reset(*looter));
        Ok(summaries)
    }

    /// Starts a run with this seed and these variables. A run that was still on is banked first.
    /// A looter that has done nothing yet keeps what the game gave it.
    pub fn start_run(&mut self, seed: u64, vars: Vars, looters: &mut [&mut dyn HolderMut]) {
        let mut played: Vec<_> = looters
            .iter_mut()
            .filter(|looter| looter.history().played)
            .collect();
        played.iter_mut().for_each(|looter| _ = self.bank(**looter));
        if !played.is_empty() {
            self.mark_banked();
        }
        let run = Run::new(seed, self.profile);
        self.replace_run(run);
        self.run.shared.vars = vars;
        played.into_iter().for_each(|looter| self.reset(*looter));
    }

    /// Marks the run as banked. Its bounties count as won only if what they paid was banked too.
    fn mark_banked(&mut self) {
        if self.profile.banked_runs.insert(self.run.identity()) {
            self.profile.bounties.append(&mut self.run.route.bounties);
        }
    }

    fn replace_run(&mut self, run: Run) {
        *self.run = Run {
            ground: self.run.ground.emptied(),
            ..run
        };
        *self.pool = TokenPool::default();
        self.adopt_tables();
    }

    /// Leaves a looter only what the game gave it for good, and what its account holds.
    fn reset(&mut self, looter: &mut dyn HolderMut) {
        Holdings::fresh(looter).store_in(looter);
        self.join(looter);
    }

    fn may_bank(&self) -> bool {
        self.run.over || !self.profile.banked_runs.contains(&self.run.identity())
    }

    /// Changes a looter's account by as much as its lasting holdings changed since it brought
    /// them, and returns the run's gains.
    pub(super) fn bank(&mut self, looter: &mut dyn HolderMut) -> Vec<Reward> {
        if !self.may_bank() {
            return Vec::new();
        }
        let catalog = self.tables.catalog();
        let brought = looter.history().brought.clone().unwrap_or_default();
        let mut brought = brought.kept(catalog);
        let held = Lasting::held_by(looter, catalog);
        self.profile.bank(looter, &brought, &held, catalog);

        if let Some(early) = &looter.history().banked_early {
            brought.follow(early, &Lasting::default(), catalog);
        }
        let mut gains = held.gains_since(&brought);
        let exp = looter.experience().total();
        gains.extend((held.standing != brought.standing && exp > 0).then(|| Reward::exp(exp)));
        gains
    }
}
