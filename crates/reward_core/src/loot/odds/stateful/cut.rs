//! The stateful walk of the nodes that depend on what has dropped: `Unique`, `First`, and a
//! `Shuffle` inside a `First`, which cuts the shuffled drops down to a random few.

use super::{Measure, Outcomes, Tally, Walk, Walked};
use crate::loot::{
    amount::Amount,
    node::NodeId,
    odds::{
        amount_distribution::AmountDistribution,
        node_analysis::{Mask, SEEN},
        picks::{Class, picks},
        state::State,
    },
};

impl<M: Measure> Walk<'_, M> {
    #[inline(never)]
    pub(super) fn unique(&mut self, node: NodeId, state: &State, live: Mask) -> Walked<M> {
        // No new `seen` list is needed inside another `Unique`, or if nothing below would read it.
        if state.seen.is_some() || self.touches(node) & SEEN == 0 {
            return self.visit(node, state, live);
        }
        let inner = State {
            seen: Some(Vec::new()),
            ..state.clone()
        };
        self.visit(node, &inner, live & !SEEN)
    }

    #[inline(never)]
    pub(super) fn first(
        &mut self,
        count: &Amount,
        node: NodeId,
        state: &State,
        live: Mask,
    ) -> Walked<M> {
        let count = self.query.distribution(count, state)?;
        // The room is capped by that of an enclosing `First`, which then loses what drops here.
        let mut all = Outcomes::default();
        for (room, chance) in count.held_within(0, state.room.map_or(i64::MAX, u64::cast_signed)) {
            let room = room.unsigned_abs();
            let inner = State {
                room: Some(room),
                ..state.clone()
            };
            let outcomes = self.visit(node, &inner, live)?;
            all.visits = all.visits.max(outcomes.visits);
            for (mut after, tally) in outcomes.ways {
                let dropped = room - after.room.unwrap_or(room);
                after.room = state.room.map(|outer| outer - dropped);
                all.add(after, tally, chance, &mut self.query.budget)?;
            }
        }
        Ok(all)
    }

    #[inline(never)]
    pub(super) fn shuffle(&mut self, node: NodeId, state: &State, live: Mask) -> Walked<M> {
        // Outside a `First`, the order of the drops changes no odds.
        let Some(room) = state.room else {
            return self.visit(node, state, live);
        };
        let inner = State {
            room: None,
            pending: Some(Vec::new()),
            ..state.clone()
        };
        let whole = self.visit(node, &inner, live)?;
        self.then(whole, |walk, after| walk.cut(room, state, after, live))
    }

    /// Keeps `room` of a `Shuffle`'s pending drops, chosen at random, and tallies them. `before`
    /// and `after` are the states around the `Shuffle`: its changes to slots all stay, but only the
    /// kept drops count for an enclosing `Unique` or `First`.
    #[inline(never)]
    fn cut(&mut self, room: u64, before: &State, after: &State, live: Mask) -> Walked<M> {
        let drops = after.pending.as_deref().unwrap_or_default();
        let alike: Vec<_> = drops.chunk_by(|a, b| a == b).collect();
        let class = |drops: &&[_]| Class {
            weight: 1.0,
            size: drops.len() as u32,
        };
        let classes: Vec<_> = alike.iter().map(class).collect();
        let kept = AmountDistribution::fixed(room.cast_signed());
        let mut all = Outcomes::default();
        for (set, chance) in picks(&classes, &kept, &mut self.query.budget)? {
            let slots = after.slots.clone();
            let mut state = State {
                slots,
                ..before.clone()
            }
            .keeping(live);
            let mut tally = M::Tally::empty();
            for (class, picked) in set {
                for (subject, amount) in &alike[class as usize][..picked as usize] {
                    let drop = self.give(&mut state, *subject, amount.clone())?;
                    tally = tally.then(&drop, &mut self.query.budget)?;
                }
            }
            all.add(state, tally, chance, &mut self.query.budget)?;
        }
        Ok(all)
    }
}
