//! A refusal as a key and named arguments.

use crate::words::{id::Id, limit, refusal::Refusal, rejection::Rejection, subject::Subject};

/// A value that the message for a [`Refusal`] may show.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Argument<'a> {
    /// A count, a price or a limit.
    Count(u64),
    /// A multiplier. It may be infinite, or not a number.
    Factor(f32),
    /// Something that has a name, by [`Entry::of`](super::Entry::of).
    Subject(Subject),
    /// An id, as of a table, a patron or a player.
    Id(Id),
    /// Words for the game's author, such as a condition or the name of a component.
    Text(&'a str),
}

/// Takes a key, the refusals that have it, and its arguments. The matches have no wildcard, so a
/// variant without a line does not compile.
macro_rules! refusal_keys {
    ($($key:literal $pattern:pat => { $($name:ident: $value:expr),* })*) => {
        impl Refusal {
            /// Every [`key`](Self::key), to check that a translation lacks none.
            pub const KEYS: &'static [&'static str] = &[$($key),*];

            /// The variant's name in snake case, such as `cannot_afford`. For `Rejected`, the
            /// rejection's follows, as in `rejected_too_fast`. A key never changes.
            #[expect(unused_variables, reason = "`arguments` shares the patterns")]
            pub fn key(&self) -> &'static str {
                match *self { $($pattern => $key,)* }
            }

            /// What it says beside its [`key`](Self::key), by name. A key always has the same
            /// arguments, and may gain more in a later release.
            pub fn arguments(&self) -> Vec<(&'static str, Argument<'_>)> {
                match *self { $($pattern => vec![$((stringify!($name), $value)),*],)* }
            }
        }
    };
}

refusal_keys! {
    "no_looter" Self::NoLooter => {}
    "missing_component" Self::MissingComponent(name) => { component: Argument::Text(name) }
    "no_tables" Self::NoTables => {}
    "missing_section" Self::MissingSection(name) => { section: Argument::Text(name) }
    "unknown" Self::Unknown { what, id, .. } => { what: Argument::Text(what), id: Argument::Id(id) }
    "bad_multiplier" Self::BadMultiplier { name, value } => {
        name: Argument::Text(name), value: Argument::Factor(value)
    }
    "out_of_range" Self::OutOfRange { what, value } => {
        what: Argument::Text(what), value: Argument::Count(value)
    }
    "cannot_afford" Self::CannotAfford { subject, needed, held } => {
        subject: Argument::Subject(subject), needed: Argument::Count(needed), held: Argument::Count(held)
    }
    "cannot_spend" Self::CannotSpend(subject) => { subject: Argument::Subject(subject) }
    "already_paid" Self::AlreadyPaid => {}
    "offer_closed" Self::OfferClosed => {}
    "door_closed" Self::DoorClosed => {}
    "door_fixed" Self::DoorFixed => {}
    "door_count" Self::DoorCount(count) => {
        count: Argument::Count(count as u64), most: Argument::Count(limit::DOORS as u64)
    }
    "nothing_else_to_show" Self::NothingElseToShow => {}
    "room_unclaimed" Self::RoomUnclaimed => {}
    "nothing_to_claim" Self::NothingToClaim => {}
    "not_the_patron" Self::NotThePatron(id) => { patron: Argument::Id(id) }
    "full_health" Self::FullHealth => {}
    "full_wallet" Self::FullWallet(id) => { subject: Argument::Subject(Subject::currency(id)) }
    "locked" Self::Locked { ref condition } => { condition: Argument::Text(condition) }
    "highest_rank" Self::HighestRank(id) => { subject: Argument::Subject(Subject::curio(id)) }
    "no_price" Self::NoPrice(subject) => { subject: Argument::Subject(subject) }
    "no_piece" Self::NoPiece(piece) => { piece: Argument::Count(piece.0) }
    "cannot_reforge" Self::CannotReforge(id) => { rarity: Argument::Id(id) }
    "no_free_slot" Self::NoFreeSlot { slots } => { slots: Argument::Count(slots) }
    "floor_closed" Self::FloorClosed { floor, deepest } => {
        floor: Argument::Count(floor.into()), deepest: Argument::Count(deepest.into())
    }
    "run_over" Self::RunOver => {}
    "roll_too_long" Self::RollTooLong(id) => { table: Argument::Id(id) }
    "chain_too_deep" Self::ChainTooDeep => {}
    "request_too_long" Self::RequestTooLong => {}
    "no_effect" Self::NoEffect => {}
    "no_target" Self::NoTarget => {}
    "no_room" Self::NoRoom(subject) => { subject: Argument::Subject(subject) }
    "holds_most" Self::HoldsMost(subject) => { subject: Argument::Subject(subject) }
    "not_wanted" Self::NotWanted(subject) => { subject: Argument::Subject(subject) }
    "cannot_hand_over" Self::CannotHandOver(subject) => { subject: Argument::Subject(subject) }
    "faulty_store" Self::FaultyStore(subject) => { subject: Argument::Subject(subject) }
    "exchange_count" Self::ExchangeCount(count) => {
        count: Argument::Count(count), most: Argument::Count(limit::EXCHANGE_TIMES)
    }
    "bad_formula" Self::BadFormula { table, formula } => {
        table: Argument::Id(table), formula: Argument::Text(formula.as_str())
    }
    "too_many_rolls" Self::TooManyRolls(count) => { count: Argument::Count(count) }
    "does_not_add_up" Self::DoesNotAddUp(subject) => { subject: Argument::Subject(subject) }
    "not_yours" Self::NotYours => {}
    "bidding_open" Self::BiddingOpen => {}
    "bidding_closed" Self::BiddingClosed => {}
    "no_trade" Self::NoTrade => {}
    "already_trading" Self::AlreadyTrading(id) => { looter: Argument::Id(id) }
    "trade_changed" Self::TradeChanged => {}
    "partner_cannot_trade" Self::PartnerCannotTrade(id) => { looter: Argument::Id(id) }
    "too_many_goods" Self::TooManyGoods(count) => {
        count: Argument::Count(count as u64), most: Argument::Count(limit::TRADE_GOODS as u64)
    }
    "no_player" Self::NoPlayer(id) => { looter: Argument::Id(id) }
    "player_present" Self::PlayerPresent(id) => { looter: Argument::Id(id) }
    "player_away" Self::PlayerAway(id) => { looter: Argument::Id(id) }
    "old_player_save" Self::OldPlayerSave(id) => { looter: Argument::Id(id) }
    "rejected_only_on_server" Self::Rejected(Rejection::OnlyOnServer) => {}
    "rejected_not_connected" Self::Rejected(Rejection::NotConnected) => {}
    "rejected_not_your_looter" Self::Rejected(Rejection::NotYourLooter) => {}
    "rejected_stale" Self::Rejected(Rejection::Stale) => {}
    "rejected_repeated" Self::Rejected(Rejection::Repeated) => {}
    "rejected_malformed" Self::Rejected(Rejection::Malformed) => {}
    "rejected_too_large" Self::Rejected(Rejection::TooLarge(most)) => { most: Argument::Count(most as u64) }
    "rejected_too_fast" Self::Rejected(Rejection::TooFast(most)) => { most: Argument::Count(most.into()) }
    "rejected_vetoed" Self::Rejected(Rejection::Vetoed(id)) => { reason: Argument::Id(id) }
}
