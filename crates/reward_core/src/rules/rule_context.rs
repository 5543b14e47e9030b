//! What every rule works with: one looter, the tables' loot, and the one grant step.

use std::sync::Arc;

use super::outcome::{Outcome, Traced};
use crate::{
    holdings::{catalog::Catalog, holder::HolderMut, profile::Profile},
    loot::{
        context::{Context, Shared},
        node::Loot,
        roll::Roll,
        trace::{Step, Trace},
    },
    words::{
        id::Id,
        key::RollKey,
        limit,
        refusal::Refusal,
        reward::Reward,
        source::Source,
        stream::{Domain, Stream, mix},
        vars::Vars,
    },
};

/// Rolls that have no key of their own are numbered for each looter and table.
const UNKEYED: Domain = Domain::new("table");

/// Buffers that outlive a request, so that a warm one allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct RequestBuffers {
    pub(crate) outcomes: Vec<Outcome>,
    /// The offers granted since the offer rule last looked: a table, or the token pool.
    pub(crate) offers: Vec<Option<Id>>,
    #[expect(
        clippy::vec_box,
        reason = "a roll is large, and is moved in and out for each request"
    )]
    spare_rolls: Vec<Box<Roll>>,
    /// How many rolls have followed from this request's grants.
    pub(crate) follow_ups: u64,
}

/// A roll that has changed nothing yet.
pub(crate) struct Drawn {
    pub(crate) roll: Box<Roll>,
    pub(crate) trace: Traced,
}

/// One request's view of the run.
///
/// A rule draws and checks first, which changes nothing, and only then keeps, spends and grants.
/// That order is why a refusal leaves no trace.
pub(crate) struct RuleContext<'a> {
    pub(crate) catalog: &'a Catalog,
    pub(crate) loot: &'a Loot,
    pub(crate) seed: u64,
    pub(crate) digest: &'a mut u64,
    pub(crate) shared: &'a mut Shared,
    pub(crate) profile: &'a mut Profile,
    pub(crate) looter: &'a mut dyn HolderMut,
    pub(crate) vars: &'a Vars,
    pub(crate) monster_level: Option<u32>,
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

    /// Draws by `roll`, which is given the context and a buffer, and passes on what it returns.
    pub(crate) fn draw_with<T>(
        &mut self,
        roll: impl FnOnce(&Loot, &Context, &mut Roll) -> Result<T, Refusal>,
    ) -> Result<(Drawn, T), Refusal> {
        let mut buffer = self.scratch.spare_rolls.pop().unwrap_or_default();
        buffer.trace = self.traces.then(Trace::default);
        let result = roll(self.loot, &self.roll_context(), &mut buffer)?;
        Ok((
            Drawn {
                trace: Traced(buffer.trace.take().map(Arc::new)),
                roll: buffer,
            },
            result,
        ))
    }

    pub(crate) fn draw(&mut self, table: Id, stream: &mut Stream) -> Result<Drawn, Refusal> {
        Ok(self
            .draw_with(|loot, context, roll| loot.roll(table, context, stream, roll))?
            .0)
    }

    /// Draws a table that has no key, and counts that as the looter's next use of it.
    pub(crate) fn draw_unkeyed(&mut self, table: Id) -> Result<Drawn, Refusal> {
        let uses = self.looter.history().rolls.get(table);
        let drawn = self.draw(
            table,
            &mut self.stream(UNKEYED, table.portable_hash().into(), uses),
        )?;
        self.looter.history_mut().rolls.add(table, 1);
        Ok(drawn)
    }

    /// Makes a roll's pity, counters, limits and caps count.
    pub(crate) fn commit(&mut self, drawn: &Drawn) {
        for (slot, value) in &drawn.roll.changes {
            self.shared.store(*slot, *value, self.looter, self.profile);
        }
    }

    pub(crate) fn recycle(&mut self, drawn: Drawn) {
        self.scratch.spare_rolls.push(drawn.roll);
    }

    /// Keeps a roll, and grants its drops.
    pub(crate) fn commit_and_grant(&mut self, drawn: Drawn, source: Source) {
        self.commit(&drawn);
        self.grant_all(drawn.roll.drops(), source, &drawn.trace);
        self.recycle(drawn);
    }

    /// Rolls and grants a table that follows from what the request has already done. A failure
    /// can no longer refuse the request, so it is reported beside it.
    pub(crate) fn follow_up(&mut self, table: Id, source: Source) -> bool {
        self.scratch.follow_ups += 1;
        let drawn = match self.scratch.follow_ups {
            ..=limit::ROLL_VISITS => self.draw_unkeyed(table),
            _ => Err(Refusal::RollTooLong(table)),
        };
        let paid = drawn.map(|drawn| self.commit_and_grant(drawn, source));
        paid.map_err(|reason| self.report(Outcome::Refused { reason }))
            .is_ok()
    }

    pub(crate) fn grant_all(&mut self, rewards: &[Reward], source: Source, trace: &Traced) {
        for reward in rewards {
            self.grant(reward.clone(), source, trace);
        }
    }

    /// The step in which every reward ends, whatever its source.
    pub(crate) fn grant(&mut self, reward: Reward, source: Source, trace: &Traced) {
        let reward = self.catalog.apply(self.looter, reward, source);
        *self.digest = mix(
            *self.digest ^ self.looter.id().portable_hash(),
            reward.portable_hash(),
        );
        let mut curio = None;
        match reward {
            Reward::Offer { table } => self.scratch.offers.push(table),
            Reward::Curio { id, ranks } => curio = Some((id, ranks)),
            _ => {}
        }
        // Built in its place in the list: copying it there stalls, which shows in a kill's profile.
        let granted = || Outcome::Granted {
            reward,
            source,
            trace: trace.0.clone(),
        };
        self.scratch.outcomes.extend(std::iter::once_with(granted));
        if let Some((id, ranks)) = curio
            && let Some(gives) = self.catalog.curios.get(id).and_then(|info| info.gives)
        {
            (0..ranks).all(|_| self.follow_up(gives, Source::Curio(id)));
        }
    }

    pub(crate) fn afford(&self, cost: &Reward) -> Result<(), Refusal> {
        self.catalog.afford(self.looter, cost)
    }

    /// Takes a cost, whole or not at all. A cost of nothing is not reported.
    pub(crate) fn spend(&mut self, cost: Reward, source: Source) -> Result<(), Refusal> {
        self.afford(&cost)?;
        if cost.amount() > 0 {
            self.catalog.take(self.looter, &cost)?;
            self.report(Outcome::Spent { cost, source });
        }
        Ok(())
    }
}
