//! The parts that the name of a piece of gear is made of.

use super::{entry::Entry, text::TextKey};
use crate::{
    loot::gear::{GearRules, affix::AffixKind},
    words::{id::Id, piece::Piece},
};

/// The keys of the texts in a piece's [name](Piece::name), for a game to put in its language's order.
///
/// A part is `None` if the piece lacks it, or if its rarity's `naming` leaves it out. A unique has
/// only a `noun`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PieceName {
    /// The pattern by which the tables join the parts.
    pub naming: Option<TextKey>,
    /// The name of its rarity.
    pub rarity: Option<TextKey>,
    /// The title of its first prefix.
    pub prefix: Option<TextKey>,
    /// The name of its unique, or else of its base, or else of its slot.
    pub noun: Option<TextKey>,
    /// The title of its first affix that is no prefix.
    pub suffix: Option<TextKey>,
}

impl PieceName {
    fn of_unique(id: Id) -> Self {
        Self {
            noun: Some(TextKey::Name(Entry::Unique(id))),
            ..Self::default()
        }
    }
}

impl GearRules {
    /// The parts of a piece's name, as the tables stand now.
    pub fn name_parts(&self, piece: &Piece) -> PieceName {
        if piece.is_unique() {
            return PieceName::of_unique(piece.kind());
        }
        let rarity = self.rarities.get(piece.rarity());
        let shows = |part| rarity.is_none_or(|it| it.naming_pattern().contains(part));
        let noun = (piece.base()).map_or(Entry::GearSlot(piece.slot()), Entry::Base);
        PieceName {
            naming: rarity.map(|_| TextKey::Naming(piece.rarity())),
            rarity: shows("{rarity}").then_some(TextKey::Name(Entry::Rarity(piece.rarity()))),
            prefix: self.first_title(piece, true).filter(|_| shows("{prefix}")),
            noun: shows("{base}").then_some(TextKey::Name(noun)),
            suffix: self.first_title(piece, false).filter(|_| shows("{suffix}")),
        }
    }

    /// The parts of [`name_of_kind`](Self::name_of_kind), for a row of odds or a subject.
    pub fn name_parts_of_kind(&self, kind: impl Into<Id>) -> Option<PieceName> {
        let kind = kind.into();
        if self.uniques.get(kind).is_some() {
            return Some(PieceName::of_unique(kind));
        }
        let (rarity, slot, base) = self.ids_of_kind(kind)?;
        Some(PieceName {
            rarity: Some(TextKey::Name(Entry::Rarity(rarity))),
            noun: Some(TextKey::Name(
                base.map_or(Entry::GearSlot(slot), Entry::Base),
            )),
            ..PieceName::default()
        })
    }

    fn first_title(&self, piece: &Piece, of_prefix: bool) -> Option<TextKey> {
        let affixes = piece.affixes().iter();
        let (affix, info) = affixes
            .filter_map(|affix| Some((affix, self.affixes.get(affix.id)?)))
            .find(|(_, info)| (info.kind == Some(AffixKind::Prefix)) == of_prefix)?;
        let tier = info.tiers.get(affix.level.checked_sub(1)? as usize)?;
        let has_title = tier.title.as_ref().is_some_and(|title| !title.is_empty());
        has_title.then_some(TextKey::Title(affix.id, affix.level))
    }
}
