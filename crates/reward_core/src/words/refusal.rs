//! Why a request was not met.

use serde::{Deserialize, Deserializer, Serialize};
use thiserror::Error;

use super::{
    id::Id, limit, lookalike::SpeltOut, piece::PieceId, rejection::Rejection, subject::Subject,
};

/// A word of the library's own. Serde would borrow a field that is written as `&str` from its input.
type Word = &'static str;

/// Why a request was not met. A refused request has changed nothing.
///
/// `Display` is for logs, and its words may change. Match on the variant to tell a player.
#[derive(Clone, Debug, PartialEq, Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Refusal {
    /// The entity was despawned, or never had a `Looter`.
    #[error("the looter is gone, or the entity is no looter")]
    NoLooter,
    /// The entity was despawned, or lacks the component that is named.
    #[error("the entity is gone, or has no `{0}`")]
    MissingComponent(#[serde(deserialize_with = "word")] Word),
    /// A question, such as a preview, was asked while the tables were loading or had failed to
    /// load. The game's own request waits instead, but a server refuses a client's.
    #[error("the tables have not loaded")]
    NoTables,
    /// The tables lack the section that is named.
    #[error("the tables have no `{0}` section")]
    MissingSection(#[serde(deserialize_with = "word")] Word),
    /// The tables do not define an id.
    #[error("the tables have no {what} `{}`{}", SpeltOut(*.id), suggestion(*.nearest))]
    #[non_exhaustive]
    Unknown {
        /// What was looked for, such as "table".
        #[serde(deserialize_with = "word")]
        what: Word,
        /// The id asked for.
        id: Id,
        /// A defined id that is spelt much the same.
        nearest: Option<Id>,
    },
    /// A multiplier is negative, infinite or not a number.
    #[error("`{name}` is {value}; it must be finite and not negative")]
    #[non_exhaustive]
    BadMultiplier {
        /// The component's name.
        #[serde(deserialize_with = "word")]
        name: Word,
        /// Its value.
        value: f32,
    },
    /// A number in the request is outside what the rules allow.
    #[error("there is no {what} {value}")]
    #[non_exhaustive]
    OutOfRange {
        /// What the number counts, such as "floor".
        #[serde(deserialize_with = "word")]
        what: Word,
        /// The number.
        value: u64,
    },
    /// The looter holds too little.
    #[error("it takes {needed} of {subject}, and the looter has {held}")]
    #[non_exhaustive]
    CannotAfford {
        /// The currency, item or curio.
        subject: Subject,
        /// The cost.
        needed: u64,
        /// What the looter has.
        held: u64,
    },
    /// Only currencies, items, gear, curios, experience and what a game's own store holds can be
    /// spent.
    #[error("{0} cannot be spent")]
    CannotSpend(Subject),
    /// The reward was given already: the monster was defeated, the chest opened, the ware sold, the
    /// pickup collected or the service used up.
    #[error("it has paid already")]
    AlreadyPaid,
    /// The offer was picked from or skipped.
    #[error("the offer is no longer open")]
    OfferClosed,
    /// This door, or another that was shown with it, was taken.
    #[error("the door is no longer open")]
    DoorClosed,
    /// The door's room allows no reroll.
    #[error("the door's reward is fixed")]
    DoorFixed,
    /// A room was given this many doors, which is none or too many.
    #[error("a room has from 1 to {most} doors, not {0}", most = limit::DOORS)]
    DoorCount(usize),
    /// A reroll could only repeat what the doors or the offer show.
    #[error("there is nothing else to show")]
    NothingElseToShow,
    /// Leaving the room would lose its reward.
    #[error("the room's reward is neither claimed nor forfeited")]
    RoomUnclaimed,
    /// No door was taken yet, the room has no reward, or the looter forfeited it.
    #[error("the room has nothing to claim")]
    NothingToClaim,
    /// The room's door did not show this patron.
    #[error("`{0}` is not a patron of this room")]
    NotThePatron(Id),
    /// The ware or service only heals, and there is nothing to heal.
    #[error("the looter's health is full")]
    FullHealth,
    /// The looter would pass the `max` of this currency.
    #[error("the looter cannot hold that much more `{0}`")]
    FullWallet(Id),
    /// The condition that the tables put on the request does not hold.
    #[error("its condition does not hold: {condition}")]
    #[non_exhaustive]
    Locked {
        /// The condition, much as it is written.
        condition: String,
    },
    /// The looter has the curio at its highest rank, or too near that for all the ranks on sale.
    #[error("`{0}` is at its highest rank")]
    HighestRank(Id),
    /// A shop rolled a ware that has no price.
    #[error("{0} has no price; give it one in its catalogue or in the shop's `prices`")]
    NoPrice(Subject),
    /// The looter holds no piece of gear with this id.
    #[error("the looter has no piece {0}")]
    NoPiece(PieceId),
    /// The rarity that is named has no `reforge` price, or no affix to roll.
    #[error("gear of rarity `{0}` cannot be reforged")]
    CannotReforge(Id),
    /// Each of the looter's contract slots is taken.
    #[error("no contract slot is free; the looter has {slots}")]
    #[non_exhaustive]
    NoFreeSlot {
        /// How many slots it has.
        slots: u64,
    },
    /// The looter's level is too low for the floor.
    #[error("floor {floor} is closed; at the looter's level the deepest is {deepest}")]
    #[non_exhaustive]
    FloorClosed {
        /// The floor asked for.
        floor: u32,
        /// The deepest that is open.
        deepest: u32,
    },
    /// The run has ended, and no other has started.
    #[error("the run has ended")]
    RunOver,
    /// The roll of this table would pass the limit on node visits, entries weighed or formula steps.
    #[error(
        "rolling `{0}` would pass the limit of {visits} node visits, of {weighings} entries weighed, or of {steps} steps in formulas",
        visits = limit::ROLL_VISITS,
        weighings = limit::ROLL_WEIGHINGS,
        steps = limit::FORMULA_STEPS
    )]
    RollTooLong(Id),
    /// Observers kept making requests in answer to outcomes, past a limit on such a chain.
    #[error(
        "observers' requests passed the limit of {depth} in a row, {requests} in all, or {visits} node visits",
        depth = limit::CHAIN_DEPTH,
        requests = limit::CHAIN_REQUESTS,
        visits = limit::CHAIN_VISITS
    )]
    ChainTooDeep,
    /// The rolls that follow from a request, such as those of many levels, are too many for one.
    #[error("what follows from the request passes the limit of {visits} node visits", visits = limit::REQUEST_VISITS)]
    RequestTooLong,
    /// The ware, service or choice could change nothing for the looter as it stands.
    #[error("it would have no effect")]
    NoEffect,
    /// The service's option has `targets`, and the request names none.
    #[error("the service needs a target")]
    NoTarget,
    /// The inventory's slots, or the game's own store, cannot take all of this.
    #[error("there is no room for {0}")]
    NoRoom(Subject),
    /// The looter would pass the `max` of this item or custom reward.
    #[error("the looter may not hold that much more of {0}")]
    HoldsMost(Subject),
    /// The shop buys nothing, or nothing of this kind, or would pay 0 for it.
    #[error("the shop pays nothing for {0}")]
    NotWanted(Subject),
    /// Only currencies, items, gear and what a game's own store holds can be dropped or given.
    #[error("{0} cannot be dropped or given away")]
    CannotHandOver(Subject),
    /// After a change, the game's own store counted more or less of this than the change should
    /// leave. The change was not kept.
    #[error("the game's store does not count {0} as it was changed")]
    FaultyStore(Subject),
    /// An exchange was asked for this many times, which is none or too many.
    #[error("an exchange is made from 1 to {most} times, not {0}", most = limit::EXCHANGE_TIMES)]
    ExchangeCount(u64),
    /// A formula came to no finite number, as by a division by 0.
    #[error("in `{table}`, the formula `{formula}` comes to no finite number")]
    #[non_exhaustive]
    BadFormula {
        /// The table in which it is written, or else the shop, service or section.
        table: Id,
        /// Its text.
        formula: Id,
    },
    /// A table was to be rolled this many times in one request, which passes a limit.
    #[error(
        "{0} rolls in one request pass the limit of {rolls} rolls, or of {visits} node visits; ask for them in parts",
        rolls = limit::BULK_ROLLS,
        visits = limit::BULK_VISITS
    )]
    TooManyRolls(u64),
    /// A table that was to be rolled many times in one request can drop this, of which no two are
    /// alike: gear, an offer, a curio with `gives`, or a drop with properties. Nor do the percentages
    /// of a `Product` stat add up.
    #[error("the table can drop {0}, which does not add up; roll it one time in each request")]
    DoesNotAddUp(Subject),
    /// The pickup is reserved for another looter, or the bidding is another party's.
    #[error("it is for another looter")]
    NotYours,
    /// The pickup cannot be collected while a party bids for it.
    #[error("the party is still bidding for it")]
    BiddingOpen,
    /// Nobody is bidding for the pickup, or no longer.
    #[error("the bidding is not open")]
    BiddingClosed,
    /// The looter is in no trade.
    #[error("the looter is in no trade")]
    NoTrade,
    /// The looter with this id is in another trade.
    #[error("`{0}` is in a trade already")]
    AlreadyTrading(Id),
    /// The terms that were to be confirmed are no longer those of the trade.
    #[error("the trade has changed")]
    TradeChanged,
    /// The partner with this id lacks what it has laid out, or has no room for what it would get.
    #[error("`{0}` lacks its goods, or the room for those that it would get")]
    PartnerCannotTrade(Id),
    /// One side of a trade would list this many goods.
    #[error("one side of a trade lists at most {most} goods, not {0}", most = limit::TRADE_GOODS)]
    TooManyGoods(usize),
    /// No player with this id is loaded.
    #[error("no player `{0}` is loaded")]
    NoPlayer(Id),
    /// A looter with this id has played in the run, or a player with it is loaded. What the run has
    /// of it is newer than any copy.
    #[error("`{0}` is in the run already")]
    PlayerPresent(Id),
    /// The player with this id was unloaded, and is not loaded again yet.
    #[error("the player `{0}` was unloaded; load it before it plays")]
    PlayerAway(Id),
    /// The player with this id was unloaded after this copy was made.
    #[error("this copy of the player `{0}` is older than the one that was unloaded last")]
    OldPlayerSave(Id),
    /// A client made the request, and it was turned away.
    #[error("{0}")]
    Rejected(Rejection),
}

fn word<'de, D: Deserializer<'de>>(from: D) -> Result<Word, D::Error> {
    Id::deserialize(from).map(Id::as_str)
}

impl Refusal {
    /// Whether it says that the looter has no use or no room for something.
    pub(crate) fn is_for_waste(&self) -> bool {
        matches!(
            self,
            Self::NoEffect
                | Self::FullHealth
                | Self::FullWallet(_)
                | Self::HighestRank(_)
                | Self::NoFreeSlot { .. }
                | Self::NoRoom(_)
                | Self::HoldsMost(_)
        )
    }

    pub(crate) fn unknown(what: &'static str, id: Id, known: impl IntoIterator<Item = Id>) -> Self {
        let nearest = id.nearest(known);
        Self::Unknown { what, id, nearest }
    }

    pub(crate) fn out_of_range(what: &'static str, value: impl TryInto<u64>) -> Self {
        let value = value.try_into().unwrap_or(u64::MAX);
        Self::OutOfRange { what, value }
    }
}

fn suggestion(nearest: Option<Id>) -> String {
    nearest.map_or_else(String::new, |id| {
        format!("; did you mean `{}`?", SpeltOut(id))
    })
}
