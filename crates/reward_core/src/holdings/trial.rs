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

use super::{catalog::Catalog, holder::Holder, store::Stores};
use crate::words::{
    good::Good,
    piece::{Piece, PieceId},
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

    /// Takes a cost, or refuses it whole.
    pub(crate) fn take(&mut self, cost: &Reward) -> Result<(), Refusal> {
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
        let held = self.held(subject);
        if needed > held {
            // An id that has left the tables can still be spent while it is held, so it is only
            // reported as unknown here.
            self.catalog.require(subject)?;
            return Err(Refusal::CannotAfford {
                subject,
                needed,
                held,
            });
        }
        let built_in = self.built_in(subject);
        if let Some(good) = stored.filter(|_| needed > built_in) {
            (self.stores.to_mut()).remove(good, needed - built_in, self.catalog)?;
        }
        self.set_built_in(subject, built_in.saturating_sub(needed));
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
            Some(good) => self.stores.to_mut().add(good, amount, self.catalog)?,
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
