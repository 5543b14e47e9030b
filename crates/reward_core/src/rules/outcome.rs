//! `Outcome`: what the rules report while they serve a request.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    door::Door,
    exchange::ExchangeTerms,
    offer::{Choice, Offer},
    overflow::Whereabouts,
    pickup::Pickup,
    sharing::Bid,
    shop::Ware,
    site::Site,
    trade::Trade,
};
use crate::{
    loot::trace::Trace,
    words::{
        id::Id,
        key::RollKey,
        piece::{Piece, PieceId},
        refusal::Refusal,
        reward::Reward,
        source::Source,
        vars::Vars,
    },
};

/// Declares [`Outcome`] and [`ExhaustiveOutcome`] from one list of variants.
macro_rules! outcomes {
    ($(
        $(#[doc = $doc:literal])*
        $variant:ident { $($(#[serde($field_rule:meta)])? $field:ident: $type:ty),* $(,)? },
    )*) => {
        /// One thing that a request led to, for the looter that made it.
        ///
        /// It can be serialised, for a game's own log, replay or network; only a trace is left out.
        /// A later release may add variants and fields, so for storage use a notation that names
        /// them, such as RON or JSON.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "each variant's line tells its fields")]
        pub enum Outcome {
            $($(#[doc = $doc])* #[non_exhaustive] $variant {
                $($(#[serde($field_rule)])? $field: $type),*
            },)*
        }

        /// An [`Outcome`] for `reward_plugin` to match on, and to save while it is not yet told. Its
        /// names are part of the save format.
        ///
        /// Outside this crate, a match on `Outcome` needs a wildcard, which would silently ignore a
        /// new variant or field. A match on this enum needs none, so the plugin does not compile
        /// until it handles the addition.
        #[doc(hidden)]
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename = "Outcome", deny_unknown_fields)]
        pub enum ExhaustiveOutcome {
            $(
                $variant { $($(#[serde($field_rule)])? $field: $type),* },
            )*
        }

        impl Outcome {
            /// The same outcome, in the form that another crate can match without a wildcard.
            #[doc(hidden)]
            #[inline]
            pub fn into_exhaustive(self) -> ExhaustiveOutcome {
                match self {
                    $(Self::$variant { $($field),* } => ExhaustiveOutcome::$variant { $($field),* },)*
                }
            }
        }
    };
}

outcomes! {
    /// The looter got `reward`, cut down if the whole did not fit. If traces are on, `trace` shows
    /// how it was rolled.
    Granted {
        reward: Reward,
        source: Source,
        #[serde(skip)]
        trace: Option<Arc<Trace>>,
    },
    /// A cost left the looter's holdings, or a curio ran out.
    Spent { cost: Reward, source: Source },
    /// A roll that followed from the request, such as a level's reward, could not be made.
    Refused { reason: Refusal },
    /// The kill of a monster of `level` was settled. `kind` is its entry in the `monsters` section,
    /// if it has one.
    KillSettled { level: u32, kind: Option<Id> },
    /// The monster left a chest instead of gold. Its grants follow.
    ChestDropped {
        #[serde(with = "as_string")]
        announcement: Arc<str>,
    },
    /// The looter reached `level`. That level's grants follow.
    LeveledUp { level: u32 },
    /// A reward was dropped as a pickup instead of being granted.
    PickupDropped { pickup: Box<Pickup> },
    /// The pickup with this number was collected. The grant of its reward follows.
    PickupCollected { number: u64, reward: Reward },
    /// A table was rolled on request, with the request's `key` and `vars`. If that was several
    /// `times`, the `rewards` are sums. Its grants follow, if they were asked for.
    Rolled {
        table: Id,
        key: Option<RollKey>,
        vars: Box<Vars>,
        rewards: Vec<Reward>,
        #[serde(skip)]
        trace: Option<Arc<Trace>>,
        #[serde(default = "once")]
        times: u64,
    },
    /// A chest was opened. Its grants follow.
    ChestOpened { rewards: Vec<Reward> },
    /// A shop has these wares left.
    ShopStocked { wares: Vec<Ware> },
    /// A ware was sold at `price`. The spends and the grant follow. One that `is_bought_back` only
    /// replaces what the looter had sold, and counts for no quest.
    Bought {
        ware: Box<Ware>,
        price: u64,
        #[serde(default)]
        is_bought_back: bool,
    },
    /// A service's option was used at `price` and further `costs`. The spends and the grants follow.
    ServiceUsed {
        service: Id,
        option: Id,
        price: u64,
        #[serde(default)]
        target: Option<u64>,
        #[serde(default)]
        costs: Vec<Reward>,
    },
    /// An offer was drawn, or drawn again by a reroll or a banishing.
    OfferOpened { offer: Box<Offer> },
    /// The offer with this number was picked from, or skipped. The pick's grants follow.
    OfferClosed {
        number: u64,
        picked: Option<Box<Choice>>,
    },
    /// An offer had no choices. Its fallback's grants follow.
    OfferEmpty { table: Option<Id> },
    /// These doors are showing, from left to right.
    DoorsShown { doors: Vec<Door> },
    /// A door was rerolled, and `door` is its new state. The spend follows.
    DoorRerolled { door: Box<Door> },
    /// The room behind this door was entered.
    DoorTaken { door: Box<Door> },
    /// The reward of the room behind `door` was claimed. If the door names patrons, who each have
    /// a reward to give, `patron` is the one chosen, and `spurned` lists those from whom this looter
    /// has not claimed yet. The grants follow.
    RoomClaimed {
        door: Box<Door>,
        patron: Option<Id>,
        spurned: Vec<Id>,
    },
    /// The looter gave up what it had not yet claimed in the room behind this door.
    RoomForfeited { door: Box<Door> },
    /// A floor was cleared, and was the `last` of the adventure or not. Its grants follow.
    FloorCleared { floor: u32, last: bool },
    /// An achievement was earned. Its grants follow.
    Achieved { id: Id },
    /// A piece was put on.
    Equipped { piece: Piece },
    /// A piece was taken off.
    Unequipped { piece: Piece },
    /// A piece was reforged from `before` into `piece`. The spend came first.
    Reforged { before: Piece, piece: Piece },
    /// A `counter` rose to `value`, an increase of `by`. Any milestones that it reached follow.
    CounterAdvanced { counter: Id, value: u64, by: u64 },
    /// A milestone was reached, as its `counter` came to `at` or more. Its grants follow.
    MilestoneReached { id: Id, counter: Id, at: u64 },
    /// A day later than every earlier one began, so the daily quests start again.
    DayBegan { day: u64 },
    /// A quest has come to `count` of its `goal`.
    QuestAdvanced { id: Id, count: u64, goal: u64 },
    /// A quest was completed. Its grants follow.
    QuestCompleted { id: Id },
    /// The looter entered a `floor` of this `tier`.
    FloorEntered { floor: u32, tier: u32 },
    /// The looter died, and lost this much experience.
    DeathSettled { exp_lost: u64 },
    /// The looter had no room for `reward`, which is the rest of one from `source`.
    Overflowed { reward: Reward, source: Source, whereabouts: Whereabouts },
    /// The looter sold `goods` to a `shop`. Their spend and the grant of the `proceeds` follow.
    Sold { shop: Box<Site>, goods: Reward, proceeds: Box<Reward> },
    /// An exchange was made, with the `drops` of each of its rolls. Its spends and grants follow.
    Exchanged { terms: Box<ExchangeTerms>, drops: Vec<Vec<Reward>> },
    /// The looter was given `goods` by the one with the id `from`. Their grants follow.
    GiftReceived { giver: Id, goods: Vec<Reward> },
    /// Something of a party's is due to the looter, and a `ClaimShares` request would pay it.
    SharesDue {},
    /// The looter may bid for the pickup with this number.
    BiddingOpened { number: u64, reward: Reward },
    /// The looter or another in its party has bid for the pickup with this number.
    BidPlaced { number: u64, bidder: Id, bid: Bid },
    /// The pickup with this number is due to the `winner`. If all passed, it lies for anyone.
    BiddingClosed { number: u64, reward: Reward, winner: Option<Id> },
    /// The looter is now in a trade.
    TradeOpened { trade: Box<Trade> },
    /// The goods or the confirmations of the looter's trade have changed.
    TradeChanged { trade: Box<Trade> },
    /// The looter's trade has ended. If it `is_made`, the spends and the grants follow.
    TradeClosed { partner: Id, is_made: bool },
}

impl ExhaustiveOutcome {
    /// This, as it reads back from a save.
    #[must_use]
    pub fn without_trace(mut self) -> Self {
        if let Self::Granted { trace, .. } | Self::Rolled { trace, .. } = &mut self {
            *trace = None;
        }
        self
    }
}

fn once() -> u64 {
    1
}

/// Saves shared text as plain text. Serde's own way needs a feature that Bevy does not turn on.
mod as_string {
    use std::sync::Arc;

    use serde::{Deserialize, Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(text: &str, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(text)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Arc<str>, D::Error> {
        String::deserialize(from).map(Arc::from)
    }
}

/// The pieces of gear that these outcomes gave, took or changed, or put on or took off.
pub(crate) fn pieces_in(outcomes: &[Outcome]) -> Vec<PieceId> {
    let pieces = outcomes.iter().filter_map(|outcome| match outcome {
        Outcome::Granted { reward, .. } | Outcome::Spent { cost: reward, .. } => reward.piece(),
        Outcome::Equipped { piece }
        | Outcome::Unequipped { piece }
        | Outcome::Reforged { piece, .. } => Some(piece),
        _ => None,
    });
    pieces.map(Piece::id).collect()
}

/// The trace of the roll that made a value, if traces are on. It is not saved, and any two are
/// equal, so that tracing never affects a comparison of the values that hold it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Traced(pub(crate) Option<Arc<Trace>>);

impl PartialEq for Traced {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Traced {}
