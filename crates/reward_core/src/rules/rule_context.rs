//! `RuleContext`, through which every rule draws from loot tables, commits the rolls, grants rewards
//! and reports outcomes for one looter. `transaction.rs` has its paying.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    gift::Parcel,
    kill::payout::Payout,
    notice::Notices,
    outcome::{Outcome, Traced},
    pickup::Pickups,
    sharing::Share,
    work::Work,
};
use crate::{
    holdings::{catalog::Catalog, counts::Counts, holder::HolderMut, profile::Profile},
    loot::{
        context::{Context, Shared},
        node::Loot,
        roll::Roll,
        trace::{Step, Trace},
    },
    words::{
        good::Good,
        id::Id,
        key::RollKey,
        offer_vars::OfferVars,
        refusal::Refusal,
        reward::Reward,
        source::Source,
        stream::{Domain, Stream, mix},
        vars::Vars,
    },
};

/// The stream domain of rolls without a key. The looter's count of earlier such rolls of the same
/// table tells them apart.
pub(super) const UNKEYED: Domain = Domain::new("table");

/// Buffers that are reused between requests, so that serving allocates nothing once they have
/// grown.
#[derive(Debug, Default)]
pub(crate) struct RequestBuffers {
    pub(crate) outcomes: Vec<Outcome>,
    /// Offers that were granted and are not yet queued.
    pub(crate) offers: Vec<GrantedOffer>,
    #[expect(
        clippy::vec_box,
        reason = "a roll is large, and is moved in and out for each request"
    )]
    spare_rolls: Vec<Box<Roll>>,
    pub(crate) work: Work,
    /// A gift, between its giver's request and its receiver's.
    pub(crate) parcel: Option<Parcel>,
    pub(crate) notices: Notices,
    /// The drops of a party's kill, between its roll and their sharing.
    pub(crate) pooled: Vec<Share>,
}

impl RequestBuffers {
    /// Forgets what the last request led to.
    #[inline]
    pub(crate) fn begin_request(&mut self) {
        self.outcomes.clear();
        self.work = Work::default();
        if !self.notices.0.is_empty() {
            self.notices.0.clear();
        }
    }
}

#[derive(Debug)]
pub(crate) struct GrantedOffer {
    /// `None` for the token pool.
    pub(crate) table: Option<Id>,
    pub(crate) vars: Vars,
}

/// A roll that is not yet committed or granted, so dropping it changes nothing.
pub(crate) struct Drawn {
    pub(crate) roll: Box<Roll>,
    pub(crate) trace: Traced,
}

/// One request's view of the run.
///
/// A rule draws and checks first, which changes nothing, and only then commits, spends and grants.
/// That order is why a refused request changes nothing.
pub(crate) struct RuleContext<'a> {
    pub(crate) catalog: &'a Catalog,
    pub(crate) loot: &'a Loot,
    pub(crate) seed: u64,
    /// A running hash of the run's grants and of who got them.
    pub(crate) digest: &'a mut u64,
    pub(crate) shared: &'a mut Shared,
    pub(crate) profile: &'a mut Profile,
    /// For each looter: the rolls without a key that it made before the run ended.
    pub(crate) rolls_before_end: &'a BTreeMap<Id, Counts>,
    pub(crate) looter: &'a mut dyn HolderMut,
    /// Whether a reward may not fit, by the tables' limits or in a store of the game's own.
    pub(crate) is_room_limited: bool,
    /// The `owns` of each kind of store that the game has.
    pub(crate) store_owns: &'a [fn(Good) -> bool],
    pub(crate) ground: &'a mut Pickups,
    /// Where the request's pickups fall.
    pub(crate) position: [f32; 3],
    /// Whether they are for this looter alone.
    pub(crate) reserves_pickups: bool,
    /// The request's own variables.
    pub(crate) vars: &'a Vars,
    pub(crate) monster_level: Option<u32>,
    /// Whether rolls record traces.
    pub(crate) traces: bool,
    pub(crate) scratch: &'a mut RequestBuffers,
}

impl RuleContext<'_> {
    pub(crate) fn roll_context(&self) -> Context<'_> {
        Context {
            request: Some(self.vars),
            monster_level: self.monster_level,
            looter: Some(self.looter),
            shared: Some(self.shared),
            profile: Some(self.profile),
            catalog: Some(self.catalog),
        }
    }

    /// The same request under other variables, and for no monster.
    pub(crate) fn with_vars<'b>(&'b mut self, vars: &'b Vars) -> RuleContext<'b> {
        RuleContext {
            catalog: self.catalog,
            loot: self.loot,
            seed: self.seed,
            digest: self.digest,
            shared: self.shared,
            profile: self.profile,
            rolls_before_end: self.rolls_before_end,
            looter: self.looter,
            is_room_limited: self.is_room_limited,
            store_owns: self.store_owns,
            ground: self.ground,
            position: self.position,
            reserves_pickups: self.reserves_pickups,
            monster_level: None,
            traces: self.traces,
            scratch: self.scratch,
            vars,
        }
    }

    /// This looter's stream for `key`. `uses` counts earlier rolls with that key, so that each
    /// differs.
    #[inline]
    pub(crate) fn stream(&self, domain: Domain, key: RollKey, uses: u64) -> Stream {
        Stream::keyed(self.seed, domain, key, Some(self.looter.id()), uses)
    }

    #[inline]
    pub(crate) fn report(&mut self, outcome: Outcome) {
        self.scratch.outcomes.push(outcome);
    }

    /// A trace of steps that a rule takes outside the loot tree, if traces are on.
    #[inline]
    pub(crate) fn explain<I: IntoIterator<Item = Step>>(
        &self,
        steps: impl FnOnce() -> I,
    ) -> Traced {
        Traced(self.traces.then(|| {
            let mut trace = Trace::default();
            steps().into_iter().for_each(|step| trace.push(|| step));
            Arc::new(trace)
        }))
    }

    /// Calls `roll` to fill a spare buffer, and returns the buffer with the closure's result.
    pub(crate) fn draw_with<T>(
        &mut self,
        roll: impl FnOnce(&Loot, &Context, &mut Roll) -> Result<T, Refusal>,
    ) -> Result<(Drawn, T), Refusal> {
        self.scratch.work.allow_roll()?;
        let mut buffer = self.scratch.spare_rolls.pop().unwrap_or_default();
        buffer.trace = self.traces.then(Trace::default);
        buffer.forget_work();
        let result = roll(self.loot, &self.roll_context(), &mut buffer);
        self.scratch.work.add(buffer.work());
        let result = result?;
        self.check_follow_ups(buffer.drops())?;
        for drop in &mut buffer.drops {
            if let Reward::Offer { vars, .. } = drop {
                vars.inherit(self.vars);
                if let Some(level) = self.monster_level {
                    vars.inherit(&Vars::new().with("monster:level", level.into()));
                }
            }
        }
        Ok((
            Drawn {
                trace: Traced(buffer.trace.take().map(Arc::new)),
                roll: buffer,
            },
            result,
        ))
    }

    /// Rolls a table, without committing or granting anything.
    pub(crate) fn draw(&mut self, table: Id, stream: &mut Stream) -> Result<Drawn, Refusal> {
        Ok(self
            .draw_with(|loot, context, roll| loot.roll(table, context, stream, roll))?
            .0)
    }

    /// Draws from a table without a key. Unlike `draw` this changes state, as it counts the
    /// looter's use of the table, so every check that can refuse the request must come before it.
    pub(crate) fn draw_unkeyed(&mut self, table: Id) -> Result<Drawn, Refusal> {
        self.draw_counted(table, UNKEYED, table)
    }

    /// As `draw_unkeyed`, in a `domain` whose uses of the table are counted under `counter`.
    pub(crate) fn draw_counted(
        &mut self,
        table: Id,
        domain: Domain,
        counter: Id,
    ) -> Result<Drawn, Refusal> {
        let uses = self.uses(counter);
        let drawn = self.draw(
            table,
            &mut self.stream(domain, table.portable_hash().into(), uses),
        )?;
        self.looter.history_mut().rolls.add(counter, 1);
        Ok(drawn)
    }

    /// How many of the looter's rolls were counted under `counter`.
    pub(super) fn uses(&self, counter: Id) -> u64 {
        let before_end = self.rolls_before_end.get(&self.looter.id());
        let uses = self.looter.history().rolls.get(counter);
        uses.wrapping_add(before_end.map_or(0, |rolls| rolls.get(counter)))
    }

    /// Stores a roll's changes to pity, counters, limits and caps.
    pub(crate) fn commit(&mut self, drawn: &Drawn) {
        self.commit_changes(&drawn.roll);
    }

    /// As `commit`, for a roll that was made without `draw`.
    pub(super) fn commit_changes(&mut self, roll: &Roll) {
        for (slot, value) in &roll.changes {
            self.shared.store(*slot, *value, self.looter, self.profile);
        }
    }

    /// Returns a roll's buffer for reuse.
    pub(crate) fn recycle(&mut self, drawn: Drawn) {
        self.scratch.spare_rolls.push(drawn.roll);
    }

    /// Commits a roll, and grants its drops.
    pub(crate) fn commit_and_grant(&mut self, drawn: Drawn, source: Source) {
        self.commit(&drawn);
        self.grant_all(drawn.roll.drops(), source, &drawn.trace);
        self.recycle(drawn);
    }

    /// Rolls and grants a table that follows from what the request has already done, such as a
    /// level's reward. It is too late to refuse the request, so a failure is also reported as an
    /// `Outcome::Refused`.
    pub(crate) fn try_follow_up(&mut self, table: Id, source: Source) -> Result<(), Refusal> {
        let drawn = self.draw_unkeyed(table).inspect_err(|reason| {
            let reason = reason.clone();
            self.report(Outcome::Refused { reason });
        })?;
        self.commit_and_grant(drawn, source);
        Ok(())
    }

    /// As `try_follow_up`, where reporting a failure is all that can be done about it.
    pub(crate) fn follow_up(&mut self, table: Id, source: Source) {
        _ = self.try_follow_up(table, source);
    }

    pub(crate) fn grant_all(&mut self, rewards: &[Reward], source: Source, trace: &Traced) {
        for reward in rewards {
            self.grant(reward.clone(), source, trace);
        }
    }

    /// Applies a reward to the looter and reports it. Every reward passes through here, whatever
    /// its source. An offer is noted for the offer rule, and a curio rolls its `gives` once for
    /// each rank. What does not fit goes to the ground.
    pub(crate) fn grant(&mut self, reward: Reward, source: Source, trace: &Traced) {
        if self.is_room_limited {
            return self.grant_or_drop(reward, source, trace);
        }
        let reward = self.catalog.apply(self.looter, reward, source);
        self.report_grant(reward, source, trace);
    }

    /// As `grant`, for what a monster's level pays.
    #[inline(always)]
    pub(crate) fn grant_payout(&mut self, payout: Payout, trace: &Traced) {
        if self.is_room_limited {
            return self.grant_or_drop(payout.reward(), Source::Kill, trace);
        }
        let given = payout.apply(self.catalog, self.looter);
        self.add_to_digest(given.portable_hash());
        let granted = move || Outcome::Granted {
            reward: given.reward(),
            source: Source::Kill,
            trace: trace.0.clone(),
        };
        self.scratch.outcomes.extend(std::iter::once_with(granted));
    }

    #[inline]
    fn add_to_digest(&mut self, reward_hash: u64) {
        *self.digest = mix(*self.digest ^ self.looter.id().portable_hash(), reward_hash);
    }

    /// The second half of `grant`, for a reward that was applied already.
    #[inline]
    pub(crate) fn report_grant(&mut self, reward: Reward, source: Source, trace: &Traced) {
        self.add_to_digest(reward.portable_hash());
        let mut curio = None;
        match reward {
            Reward::Offer { table, ref vars } => self.note_offer(table, vars),
            Reward::Curio { id, ranks } => curio = Some((id, ranks)),
            _ => {}
        }
        // `once_with` builds the outcome in place in the list. Copying it there with `push` stalls
        // the processor, which shows when kills are profiled.
        let granted = || Outcome::Granted {
            reward,
            source,
            trace: trace.0.clone(),
        };
        self.scratch.outcomes.extend(std::iter::once_with(granted));
        if let Some((id, ranks)) = curio
            && let Some(gives) = self.catalog.curios.get(id).and_then(|info| info.gives)
        {
            self.pay_ranks(id, ranks, gives);
        }
    }

    #[cold]
    fn note_offer(&mut self, table: Option<Id>, vars: &OfferVars) {
        let vars = vars.over(self.vars);
        self.scratch.offers.push(GrantedOffer { table, vars });
    }

    /// Rolls a curio's `gives` for each of these ranks, up to the first roll that fails. If that is
    /// for the length of the request, the ranks that gave nothing are taken back.
    fn pay_ranks(&mut self, id: Id, ranks: u64, gives: Id) {
        let source = Source::Curio(id);
        for ranks in (1..=ranks).rev() {
            match self.try_follow_up(gives, source) {
                Ok(()) => {}
                Err(Refusal::RequestTooLong) => {
                    _ = self.spend([Reward::Curio { id, ranks }], source);
                    return;
                }
                Err(_) => return,
            }
        }
    }
}
