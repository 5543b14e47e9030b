//! The gear that a looter holds and wears.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    apply::set_effects,
    catalog::{Catalog, Effect},
    holder::HolderMut,
};
use crate::words::{
    id::Id,
    numbered,
    piece::{Piece, PieceId},
    refusal::Refusal,
    source::Source,
};

/// A looter's gear: every piece that it holds, and which of them it wears.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[serde(default, deny_unknown_fields)]
pub struct Wardrobe {
    #[serde(deserialize_with = "numbered::deserialize")]
    pieces: BTreeMap<PieceId, Piece>,
    /// The piece that is worn in each slot.
    worn: BTreeMap<Id, PieceId>,
    /// The highest piece id given out. No id is used twice, so a stale id never names a new piece.
    numbered: u64,
}

impl Wardrobe {
    /// Each piece, worn or not, oldest first.
    pub fn pieces(&self) -> impl DoubleEndedIterator<Item = &Piece> + ExactSizeIterator {
        self.pieces.values()
    }

    /// The piece with this id.
    pub fn get(&self, id: PieceId) -> Option<&Piece> {
        self.pieces.get(&id)
    }

    /// The piece that is worn in a slot.
    pub fn equipped(&self, slot: impl Into<Id>) -> Option<&Piece> {
        self.get(*self.worn.get(&slot.into())?)
    }

    /// Whether the piece with this id is worn.
    pub fn is_equipped(&self, id: PieceId) -> bool {
        self.worn.values().any(|worn| *worn == id)
    }

    pub(crate) fn worn_ids(&self) -> impl Iterator<Item = PieceId> {
        self.worn.values().copied()
    }

    /// How many pieces are not worn.
    pub(crate) fn unworn(&self) -> u64 {
        self.pieces.len().saturating_sub(self.worn.len()) as u64
    }

    /// Whether any piece has what version 1 of the save format has no field for.
    pub(crate) fn outgrows_version_1(&self) -> bool {
        self.pieces().any(Piece::outgrows_version_1)
    }

    pub(crate) fn require(&self, id: PieceId) -> Result<&Piece, Refusal> {
        self.get(id).ok_or(Refusal::NoPiece(id))
    }

    /// A copy with only the pieces that have these ids, and those that are worn. Unlike a whole
    /// copy, it takes no longer for a looter that holds thousands.
    pub(crate) fn excerpt(&self, ids: &[PieceId]) -> Self {
        let pieces = ids.iter().chain(self.worn.values());
        Self {
            pieces: (pieces.filter_map(|id| Some((*id, self.get(*id)?.clone())))).collect(),
            worn: self.worn.clone(),
            numbered: self.numbered,
        }
    }

    /// Stores a piece under the next id, and returns a copy with that id.
    pub(crate) fn add(&mut self, mut piece: Piece) -> Piece {
        self.numbered = self.numbered.wrapping_add(1);
        piece.edit().id = PieceId(self.numbered);
        self.put(piece.clone());
        piece
    }

    /// Stores a piece under its own id.
    pub(crate) fn put(&mut self, piece: Piece) {
        self.pieces.insert(piece.id(), piece);
    }

    pub(crate) fn remove(&mut self, id: PieceId) -> Option<Piece> {
        self.worn.retain(|_, worn| *worn != id);
        self.pieces.remove(&id)
    }

    /// Puts a piece in a slot. `None`, or a piece that is not held, empties the slot.
    pub(crate) fn wear(&mut self, slot: Id, piece: Option<PieceId>) {
        match piece.filter(|id| self.pieces.contains_key(id)) {
            Some(id) => self.worn.insert(slot, id),
            None => self.worn.remove(&slot),
        };
    }

    /// Applies the change from `before` to `after`: the pieces that were removed, added or
    /// reforged, and the slots whose piece changed.
    pub(crate) fn follow(&mut self, before: &Self, after: &Self) {
        self.numbered = self.numbered.max(after.numbered);
        for id in before.pieces.keys().filter(|id| after.get(**id).is_none()) {
            self.remove(*id);
        }
        for piece in after.pieces() {
            match before.get(piece.id()) {
                // A new piece. Any piece here that has its id must make way.
                None => self.renumber(piece.id()),
                // A reforged piece that is still held here, and is replaced below.
                Some(old) if old != piece && self.get(piece.id()).is_some() => {}
                // Unchanged, or no longer held here.
                Some(_) => continue,
            }
            self.put(piece.clone());
        }
        for slot in before.worn.keys().chain(after.worn.keys()) {
            if before.worn.get(slot) != after.worn.get(slot) {
                self.wear(*slot, after.worn.get(slot).copied());
            }
        }
    }

    /// Moves the piece with this id, if there is one, to a new id. Two runs of the same looter
    /// number their pieces separately, so they can give the same id to different pieces.
    fn renumber(&mut self, id: PieceId) {
        let was_worn = self.is_equipped(id);
        if let Some(piece) = self.remove(id).map(|piece| self.add(piece))
            && was_worn
        {
            self.wear(piece.slot(), Some(piece.id()));
        }
    }
}

impl Catalog {
    /// Replaces all stat modifiers from gear with those of the pieces that are worn.
    pub(crate) fn refresh_gear(&self, holder: &mut dyn HolderMut) {
        let gear = holder.inventory().gear();
        let worn = gear.worn.keys().filter_map(|slot| gear.equipped(*slot));
        let worn: Vec<_> = worn.map(|piece| (piece.slot(), effects(piece))).collect();
        if worn.is_empty() && !holder.stats().has_any_from_gear() {
            return;
        }
        holder.stats_mut().remove_all_from_gear();
        for (slot, effects) in worn {
            set_effects(holder, Source::Gear(slot), &effects, 1);
        }
        self.follow_stats(holder);
    }
}

fn effects(piece: &Piece) -> Vec<Effect> {
    let affixes = piece.implicits().iter().chain(piece.affixes());
    affixes
        .map(|affix| Effect {
            stat: affix.stat,
            flat: affix.flat,
            percent: affix.percent,
            decimals: affix.decimals,
        })
        .collect()
}
