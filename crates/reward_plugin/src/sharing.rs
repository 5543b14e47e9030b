//! How a party shares a kill.
//!
//! Name the party with [`Defeated::shared_with`](crate::kill::Defeated::shared_with), and choose a
//! [`LootSharing`] with [`RewardPlugin::with_sharing`](crate::RewardPlugin::with_sharing). What falls
//! to a member that has no entity waits in the run, and is granted when that is spawned again.
//!
//! ```
//! # use bevy::prelude::*;
//! # use reward_plugin::{prelude::*, sharing::LootSharing};
//! let tables = r#"(version: 1, loot: {"ogre": All([Currency("gold", 7), Item("club")])})"#;
//! # let mut app = App::new();
//! app.add_plugins(RewardPlugin::from_ron(tables).with_sharing(LootSharing::RoundRobin));
//! let world = app.world_mut();
//! let party = ["Ada", "Bram"].map(|name| world.spawn(Looter::new(name)).id());
//! for _ in 0..2 {
//!     let ogre = world.spawn(Monster::new(1).with_loot("ogre")).id();
//!     world.trigger(Defeated::new(ogre, party[0]).shared_with(party));
//! }
//! # world.run_schedule(PostUpdate);
//! for member in party {
//!     assert_eq!(world.get::<Wallet>(member).unwrap().get("gold"), 7);
//!     assert_eq!(world.get::<Inventory>(member).unwrap().count("club"), 1);
//! }
//! ```

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
pub use reward_core::rules::sharing::{Bid, Bidding, LootSharing};
use reward_core::{
    Id, Refusal, Rejection, Reward,
    session::{Request, Run},
};

use crate::{
    looter::Looter,
    origin::{Origin, RequestKind},
    pickup::Pickup,
    queue::{Job, Queue, SavedTask},
    replica::Replica,
    request::{RewardRequest, lookup::Lookup, receive, resolved::Resolved},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<BiddingOpened>()
        .add_message::<BidPlaced>()
        .add_message::<BiddingClosed>()
        .add_observer(receive::<PlaceBid>)
        .add_observer(receive::<CloseBidding>)
        .add_observer(receive::<StepAway>);
}

/// Bids for a pickup under [`LootSharing::NeedBeforeGreed`], in place of the looter's earlier bid. The
/// last member's closes the bidding.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{prelude::*, sharing::*};
/// fn bid_like_a_bot(opened: On<BiddingOpened>, looters: Query<&Looter>, mut commands: Commands) {
///     let is_knight = looters.get(opened.looter).is_ok_and(|it| it.id() == "knight");
///     let bid = if is_knight { Bid::Need } else { Bid::Greed };
///     commands.trigger(PlaceBid::new(opened.pickup, opened.looter, bid));
/// }
/// # let tables = r#"(version: 1, loot: {"ogre": Item("club")})"#;
/// # let sharing = LootSharing::NeedBeforeGreed(std::time::Duration::from_secs(30));
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables).with_sharing(sharing)).world_mut();
/// # world.add_observer(bid_like_a_bot);
/// # let [witch, knight] = ["witch", "knight"].map(|name| world.spawn(Looter::new(name)).id());
/// # let ogre = world.spawn(Monster::new(1).with_loot("ogre")).id();
/// # world.trigger(Defeated::new(ogre, witch).shared_with([knight]));
/// # world.run_schedule(PostUpdate);
/// # assert_eq!(world.get::<Inventory>(knight).unwrap().count("club"), 1);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct PlaceBid {
    /// The entity with the [`Pickup`].
    pub pickup: Entity,
    /// Who bids.
    pub looter: Entity,
    /// How much it wants the pickup.
    pub bid: Bid,
}

impl PlaceBid {
    /// Has `looter` bid for `pickup`.
    pub fn new(pickup: Entity, looter: Entity, bid: Bid) -> Self {
        Self {
            pickup,
            looter,
            bid,
        }
    }
}

impl RewardRequest for PlaceBid {
    fn resolve(&self, lookup: Lookup) -> Resolved {
        let request = number_of(lookup, self.pickup).map(|it| Request::place_bid(it, self.bid));
        lookup.resolve_with_target(self.pickup, self.looter, request)
    }
}

fn number_of(lookup: Lookup, pickup: Entity) -> Result<u64, Refusal> {
    let pickup = lookup.get::<Pickup>(pickup).ok_or(Refusal::BiddingClosed);
    pickup.map(|pickup| pickup.number)
}

/// Ends the bidding for a pickup now. The plugin sends this when its [`BiddingTimer`] finishes.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::sharing::{BiddingTimer, CloseBidding};
/// fn leave_the_dungeon(open: Query<Entity, With<BiddingTimer>>, mut commands: Commands) {
///     // The end of a run clears the ground, so decide who gets what first.
///     open.iter().for_each(|pickup| commands.trigger(CloseBidding::new(pickup)));
/// }
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct CloseBidding {
    /// The entity with the [`Pickup`].
    pub pickup: Entity,
}

impl CloseBidding {
    /// Ends the bidding for `pickup`.
    pub fn new(pickup: Entity) -> Self {
        Self { pickup }
    }
}

impl RewardRequest for CloseBidding {
    fn resolve(&self, lookup: Lookup) -> Resolved {
        let request = match lookup.get::<Replica>(self.pickup) {
            Some(_) => Err(Refusal::Rejected(Rejection::OnlyOnServer)),
            None => number_of(lookup, self.pickup).map(Request::close_bidding),
        };
        lookup.resolve_with_target(self.pickup, None, request)
    }
}

/// Ends the wait for a looter in all that is open now: its trade is called off, and it bids greed
/// wherever it has not bid. Despawning it does the same, so this is for one that stays in the world while
/// its player is gone. Send it again for each later bidding or trade.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::sharing::{BiddingOpened, StepAway};
/// #[derive(Component)]
/// struct Idle;
///
/// fn stop_waiting(opened: On<BiddingOpened>, idle: Query<&Idle>, mut commands: Commands) {
///     if idle.contains(opened.looter) {
///         commands.trigger(StepAway::new(opened.looter));
///     }
/// }
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct StepAway {
    /// Who is gone.
    pub looter: Entity,
}

impl StepAway {
    /// Has nobody wait for `looter`.
    pub fn new(looter: Entity) -> Self {
        Self { looter }
    }
}

impl RewardRequest for StepAway {
    fn resolve(&self, lookup: Lookup) -> Resolved {
        let looter = lookup.get::<Looter>(self.looter).ok_or(Refusal::NoLooter);
        Resolved::of(self.looter, looter.map(|it| Request::step_away(it.id())))
    }
}

/// The time that is left to bid for the [`Pickup`] on this entity. It runs on Bevy's `Time`, and starts
/// again after a load.
#[derive(Component, Clone, Debug, Deref)]
#[component(clone_behavior = Ignore)]
pub struct BiddingTimer(Timer);

/// A looter may [bid](PlaceBid) for a pickup. It is sent for each member of the party.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BiddingOpened {
    /// Who may bid.
    #[event_target]
    pub looter: Entity,
    /// The entity with the [`Pickup`] and the [`BiddingTimer`].
    pub pickup: Entity,
    /// What it holds.
    pub reward: Reward,
}

/// A member has bid. It is sent for each member of the party.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BidPlaced {
    /// Who is told.
    #[event_target]
    pub looter: Entity,
    /// The entity with the [`Pickup`], unless it is gone.
    pub pickup: Option<Entity>,
    /// The id of the member that has bid.
    pub bidder: Id,
    /// Its bid.
    pub bid: Bid,
}

/// The bidding for a pickup has ended. It is sent for each member of the party. Then the pickup is
/// despawned and the winner's [`Granted`](crate::grant::Granted) follows, unless all have passed.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BiddingClosed {
    /// Who is told.
    #[event_target]
    pub looter: Entity,
    /// The entity with the [`Pickup`], unless it is gone.
    pub pickup: Option<Entity>,
    /// What it held.
    pub reward: Reward,
    /// The id of the member that gets it; `None` if all passed, and anyone may collect it.
    pub winner: Option<Id>,
}

/// Gives a pickup's entity a timer while a party bids for it, and takes that away afterwards.
#[doc(hidden)]
pub fn mirror_timer(world: &mut World, pickup: Entity) {
    let Ok(mut entity) = world.get_entity_mut(pickup) else {
        return;
    };
    match entity.get::<Pickup>().and_then(Pickup::bidding) {
        Some(bidding) => {
            let timer = Timer::new(bidding.time_limit(), TimerMode::Once);
            entity.insert_if_new(BiddingTimer(timer));
        }
        None => _ = entity.remove::<BiddingTimer>(),
    }
}

pub(crate) fn tick_timers(
    mut timers: Populated<(Entity, &mut BiddingTimer, Has<Replica>), Allow<Disabled>>,
    time: If<Res<Time>>,
    mut commands: Commands,
) {
    for (pickup, mut timer, is_replica) in timers.iter_mut() {
        if timer.0.tick(time.delta()).just_finished() && !is_replica {
            commands.trigger(CloseBidding::new(pickup));
        }
    }
}

/// Has what is due to the looter of `origin` granted next.
pub(crate) fn claim_next(world: &mut World, origin: Origin) {
    let run = world.resource::<Run>();
    if origin.looter_id.is_some_and(|id| run.has_shares_due(id)) {
        let claim = Job::new(SavedTask::Serve(Request::claim_shares()), origin);
        world.resource_mut::<Queue>().push_front(claim);
    }
}

/// Has everyone stop waiting for the looter with this id, next.
pub(crate) fn step_away_next(world: &mut World, looter: Id) {
    if world.resource::<Run>().waits_for(looter) {
        let origin = Origin::of(RequestKind::of::<StepAway>());
        let job = Job::new(SavedTask::Serve(Request::step_away(looter)), origin);
        world.resource_mut::<Queue>().push_front(job);
    }
}
