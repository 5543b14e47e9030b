//! What a request led to.

use std::sync::Arc;

use super::{
    door::Door,
    offer::{Choice, Offer},
    pickup::Pickup,
    shop::Ware,
};
use crate::{
    loot::trace::Trace,
    words::{
        id::Id, key::RollKey, piece::Piece, refusal::Refusal, reward::Reward, source::Source,
        vars::Vars,
    },
};

/// One thing that a request led to, for the looter that made it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line tells its fields")]
pub enum Outcome {
    /// As much of a reward as fitted went to the looter, by the path in `trace` if traces are on.
    #[non_exhaustive]
    Granted {
        reward: Reward,
        source: Source,
        trace: Option<Arc<Trace>>,
    },
    /// A cost left the looter's holdings, or a curio ran out.
    #[non_exhaustive]
    Spent { cost: Reward, source: Source },
    /// A roll that followed from the request, such as a level's reward, could not be made.
    #[non_exhaustive]
    Refused { reason: Refusal },
    /// A monster of `level`, and of a `kind` in the `monsters` section or none, was paid for.
    #[non_exhaustive]
    KillSettled { level: u32, kind: Option<Id> },
    /// The monster left a chest instead of gold. Its grants follow.
    #[non_exhaustive]
    ChestDropped { announcement: Arc<str> },
    /// The looter reached `level`. That level's grants follow.
    #[non_exhaustive]
    LeveledUp { level: u32 },
    /// A reward fell to the ground instead of being granted.
    #[non_exhaustive]
    PickupDropped { pickup: Box<Pickup> },
    /// The pickup with this number was collected. The grant of its reward follows.
    #[non_exhaustive]
    PickupCollected { number: u64, reward: Reward },
    /// A table was rolled on request, with the request's `key` and `vars`. Its grants follow, if
    /// they were asked for.
    #[non_exhaustive]
    Rolled {
        table: Id,
        key: Option<RollKey>,
        vars: Box<Vars>,
        rewards: Vec<Reward>,
        trace: Option<Arc<Trace>>,
    },
    /// A chest was opened. Its grants follow.
    #[non_exhaustive]
    ChestOpened { rewards: Vec<Reward> },
    /// A shop has these wares left.
    #[non_exhaustive]
    ShopStocked { wares: Vec<Ware> },
    /// A ware was sold at `price`. The spend and the grant follow.
    #[non_exhaustive]
    Bought { ware: Box<Ware>, price: u64 },
    /// A service's option was used at `price`. The spend and the grants follow.
    #[non_exhaustive]
    ServiceUsed { service: Id, option: Id, price: u64 },
    /// An offer was drawn, or drawn again by a reroll or a banishing.
    #[non_exhaustive]
    OfferOpened { offer: Box<Offer> },
    /// The offer with this number was picked from, or skipped. The pick's grants follow.
    #[non_exhaustive]
    OfferClosed {
        number: u64,
        picked: Option<Box<Choice>>,
    },
    /// An offer had no choices. Its fallback's grants follow.
    #[non_exhaustive]
    OfferEmpty { table: Option<Id> },
    /// These doors are showing, from left to right.
    #[non_exhaustive]
    DoorsShown { doors: Vec<Door> },
    /// A door now shows this. The spend follows.
    #[non_exhaustive]
    DoorRerolled { door: Box<Door> },
    /// The room behind this door was entered.
    #[non_exhaustive]
    DoorTaken { door: Box<Door> },
    /// The room behind `door` paid, by `patron` if it has any; those that are `spurned` have yet
    /// to. The grants follow.
    #[non_exhaustive]
    RoomClaimed {
        door: Box<Door>,
        patron: Option<Id>,
        spurned: Vec<Id>,
    },
    /// The room behind this door will pay the looter no more.
    #[non_exhaustive]
    RoomForfeited { door: Box<Door> },
    /// A floor was cleared, and was the `last` of the adventure or not. Its grants follow.
    #[non_exhaustive]
    FloorCleared { floor: u32, last: bool },
    /// An achievement was earned. Its grants follow.
    #[non_exhaustive]
    Achieved { id: Id },
    /// A piece was put on.
    #[non_exhaustive]
    Equipped { piece: Piece },
    /// A piece was taken off.
    #[non_exhaustive]
    Unequipped { piece: Piece },
    /// A piece that was `before` is now `piece`. The spend came first.
    #[non_exhaustive]
    Reforged { before: Piece, piece: Piece },
    /// A `counter` rose `by` so much, to `value`. Its milestones follow.
    #[non_exhaustive]
    CounterAdvanced { counter: Id, value: u64, by: u64 },
    /// The milestone that stands `at` this value of a `counter` was reached. Its grants follow.
    #[non_exhaustive]
    MilestoneReached { id: Id, counter: Id, at: u64 },
    /// A day later than all before began, and the daily quests with it.
    #[non_exhaustive]
    DayBegan { day: u64 },
    /// A quest has come to `count` of its `goal`.
    #[non_exhaustive]
    QuestAdvanced { id: Id, count: u64, goal: u64 },
    /// A quest was completed. Its grants follow.
    #[non_exhaustive]
    QuestCompleted { id: Id },
    /// The looter entered a `floor` of this `tier`.
    #[non_exhaustive]
    FloorEntered { floor: u32, tier: u32 },
    /// The looter died, and lost this much experience.
    #[non_exhaustive]
    DeathSettled { exp_lost: u64 },
}

/// The path of the roll that made something. It is not saved, and plays no part in equality.
#[derive(Clone, Debug, Default)]
pub(crate) struct Traced(pub(crate) Option<Arc<Trace>>);

impl PartialEq for Traced {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Traced {}
