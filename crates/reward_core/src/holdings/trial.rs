//! Tries costs and gains on a looter's holdings without changing them.
//!
//! Room is joint: a cost may free the slot that a gain needs, and two gains may need the same one.
//! So each is tried on top of those before it. Only what differs is noted, and a trial takes no
//! longer for a looter that holds thousands of things.

use std::{
    borrow::Cow,
    cell::OnceCell,
    collections::{BTreeMap, BTreeSet},
};

use super::{catalog::Catalog, holder::Holder, prop_stacks::PropStacks, store::Stores};
use crate::words::{
    good::Good,
    id::Id,
    piece::{Piece, PieceId},
    props::Props,
    refusal::Refusal,
    reward::Reward,
    subject::{RewardKind, Subject},
};

pub(crate) struct Trial<'a> {
    catalog: &'a Catalog,
    holder: &'a dyn Holder,
    /// What the looter's built-in holdings would have of each subject that was changed.
    built_in: BTreeMap<Subject, u64>,
    stores: Cow<'a, Stores>,
    pieces_taken: BTreeSet<PieceId>,
    props_taken: PropStacks,
    slots_before: OnceCell<u64>,
    slots_added: i128,
}

impl<'a> Trial<'a> {
    pub(crate) fn new(catalog: &'a Catalog, holder: &'a dyn Holder) -> Self {
        Self {
            catalog,
            holder,
            built_in: BTreeMap::new(),
            stores: Cow::Borrowed(holder.stores()),
            pieces_taken: BTreeSet::new(),
            props_taken: PropStacks::default(),
            slots_before: OnceCell::new(),
            slots_added: 0,
        }
    }

    /// The looter's own stores as they would be now, if they differ.
    pub(crate) fn changed_stores(&self) -> Option<Stores> {
        match &self.stores {
            Cow::Owned(stores) => Some(stores.clone()),
            Cow::Borrowed(_) => None,
        }
    }

    /// The good that a subject is, if one of the looter's own stores holds it.
    fn stored(&self, subject: Subject) -> Option<Good> {
        Good::of(subject).filter(|good| self.stores.owns(*good))
    }

    fn built_in(&self, subject: Subject) -> u64 {
        let changed = self.built_in.get(&subject).copied();
        changed.unwrap_or_else(|| match subject.kind {
            RewardKind::Exp => self.holder.experience().progress(),
            _ => self.holder.held_built_in(subject),
        })
    }

    fn set_built_in(&mut self, subject: Subject, count: u64) {
        let slots = |count| i128::from(self.catalog.slots_for(subject, count));
        self.slots_added += slots(count) - slots(self.built_in(subject));
        self.built_in.insert(subject, count);
    }

    fn held(&self, subject: Subject) -> u64 {
        let stored = Good::of(subject).map_or(0, |good| self.stores.count(good));
        self.built_in(subject).saturating_add(stored)
    }

    /// Takes all `costs`, or refuses them. Returns them as they are held: an item that is named without
    /// properties may be paid with several that have some.
    pub(crate) fn take_all(&mut self, mut costs: Vec<Reward>) -> Result<Vec<Reward>, Refusal> {
        // Those that name their properties go first, so that no other cost takes their items.
        costs.sort_by_key(|cost| cost.props().is_empty());
        if self.holder.inventory().props.is_empty() {
            costs.iter().try_for_each(|cost| self.take(cost))?;
            return Ok(costs);
        }
        let mut as_held = Vec::new();
        for cost in costs {
            let parts = self.with_props_in_place_of(&cost);
            let rest = cost.quantity() - parts.iter().map(Reward::quantity).sum::<u64>();
            let rest = if parts.is_empty() {
                Some(cost)
            } else {
                cost.part(rest)
            };
            for part in rest.into_iter().chain(parts) {
                self.take(&part)?;
                as_held.push(part);
            }
        }
        Ok(as_held)
    }

    /// How many of an item the built-in inventory would still have with just these properties.
    fn built_in_with(&self, id: Id, props: &Props) -> u64 {
        let held = &self.holder.inventory().props;
        match props.is_empty() {
            true => (self.built_in(Subject::item(id)))
                .saturating_sub(held.total(id) - self.props_taken.total(id)),
            false => held.count(id, props) - self.props_taken.count(id, props),
        }
    }

    /// The items with properties that make up for too few without any, if the looter can pay `cost`.
    fn with_props_in_place_of(&self, cost: &Reward) -> Vec<Reward> {
        let Reward::Item { id, count, props } = cost else {
            return Vec::new();
        };
        let mut missing = match props.is_empty() && *count <= self.held(cost.subject()) {
            true => count.saturating_sub(self.built_in_with(*id, props)),
            false => 0,
        };
        let mut parts = Vec::new();
        let mut stacks = self.holder.inventory().props.of(*id);
        while missing > 0
            && let Some(stack) = stacks.next()
        {
            let part = missing.min(self.built_in_with(*id, &stack.props));
            parts.extend(cost.part(part).map(|it| it.with_props(stack.props)));
            missing -= part;
        }
        parts
    }

    fn take(&mut self, cost: &Reward) -> Result<(), Refusal> {
        let subject = cost.subject();
        let stored = self.stored(subject);
        match cost {
            Reward::Gear { piece } => return self.take_piece(piece),
            Reward::Currency { .. }
            | Reward::Item { .. }
            | Reward::Curio { .. }
            | Reward::Exp { .. } => {}
            _ if stored.is_some() => {}
            _ => return Err(Refusal::CannotSpend(subject)),
        }
        let needed = cost.quantity();
        let props = cost.props();
        let built_in = match *cost {
            Reward::Item { id, .. } => self.built_in_with(id, props),
            _ => self.built_in(subject),
        };
        let in_store = stored.map_or(0, |good| self.stores.count(good));
        if needed > built_in.saturating_add(in_store) {
            let held = match props.is_empty() {
                true => self.held(subject),
                false => built_in + in_store,
            };
            // An id that has left the tables can still be spent while it is held, so it is only
            // reported as unknown here.
            self.catalog.require(subject)?;
            return Err(Refusal::CannotAfford {
                subject,
                needed,
                held,
            });
        }
        if let Some(good) = stored.filter(|_| needed > built_in) {
            (self.stores.to_mut()).remove(good, props, needed - built_in, self.catalog)?;
        }
        let taken = needed.min(built_in);
        self.set_built_in(subject, self.built_in(subject).saturating_sub(taken));
        if let Some(id) = subject.id {
            self.props_taken.add(id, props, taken);
        }
        Ok(())
    }

    fn take_piece(&mut self, piece: &Piece) -> Result<(), Refusal> {
        let id = piece.id();
        let gear = self.holder.inventory().gear();
        if !gear.require(id)?.is_same_drop(piece) || !self.pieces_taken.insert(id) {
            return Err(Refusal::NoPiece(id));
        }
        self.slots_added -= i128::from(!gear.is_equipped(id));
        Ok(())
    }

    /// Adds an amount of something, or refuses it if it does not fit whole.
    pub(crate) fn add(&mut self, subject: Subject, amount: u64) -> Result<(), Refusal> {
        let held = self.held(subject);
        self.catalog.check_most_from(subject, held, amount)?;
        let is_signed = |id| self.built_in(Subject::curio(id)) > 0;
        self.catalog.check_slot(self.holder, subject, is_signed)?;
        if self.room(subject, amount) < amount {
            return Err(Refusal::NoRoom(subject));
        }
        match self.stored(subject) {
            _ if amount == 0 => {}
            Some(good) => self
                .stores
                .to_mut()
                .add(good, &Props::new(), amount, self.catalog)?,
            // Nobody holds it, so no `max` is ever reached.
            None if subject.kind == RewardKind::Custom => {}
            None => self.set_built_in(subject, held.saturating_add(amount)),
        }
        Ok(())
    }

    /// How many of `wanted` fit in the inventory's slots, or in the store that holds them.
    pub(crate) fn room(&self, subject: Subject, wanted: u64) -> u64 {
        if let Some(good) = self.stored(subject) {
            return self.stores.room(good, wanted, self.catalog);
        }
        let Some((slots, stack)) = self.catalog.slots.zip(self.catalog.stack(subject)) else {
            return wanted;
        };
        let before = (self.slots_before).get_or_init(|| self.catalog.slots_used(self.holder));
        let free = i128::from(slots) - i128::from(*before) - self.slots_added;
        let free = u64::try_from(free.max(0)).unwrap_or(u64::MAX);
        let in_last_stack = (stack - self.built_in(subject) % stack) % stack;
        wanted.min(free.saturating_mul(stack).saturating_add(in_last_stack))
    }
}
