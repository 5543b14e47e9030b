//! The requests that a game can make of a session.

use serde::{Deserialize, Serialize};

use crate::{
    rules::{
        exchange::ExchangeTerms,
        kill::Kill,
        sharing::{Bid, LootSharing},
        site::Site,
    },
    words::{id::Id, key::RollKey, piece::PieceId, reward::Reward, source::Source, vars::Vars},
};

/// Defines `Request`. Each line gives a variant's name, its constructor's name and its fields. The
/// variants are `non_exhaustive`, so other crates need the constructors to build them. Fields in
/// braces are not among the constructor's arguments, and an older save may lack them. A large
/// argument is kept `as` a box, since thousands of requests may wait.
macro_rules! requests {
    (@kept $type:ty) => { $type };
    (@kept $type:ty, $kept:ty) => { $kept };
    ($($(#[$doc:meta])* $variant:ident $new:ident($($field:ident: $type:ty $(as $kept:ty)?),*)
        $({ $extra:ident: $extra_type:ty })?;)*) => {
        /// What a game can ask for on behalf of one looter. It holds only ids and keys, so it can
        /// be saved.
        ///
        /// Variants may gain fields, so match them with `..` and make them with the constructors.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "each variant's line tells its fields")]
        pub enum Request {
            $($(#[$doc])* #[non_exhaustive] $variant {
                $($field: requests!(@kept $type $(, $kept)?),)*
                $(#[serde(default)] $extra: $extra_type,)?
            },)*
        }

        impl Request {
            $($(#[$doc])* #[inline] pub fn $new($($field: $type),*) -> Self {
                $($(let $field = <$kept>::new($field);)?)*
                Self::$variant { $($field,)* $($extra: Default::default(),)? }
            })*
        }
    };
}

requests! {
    /// Grant the rewards for a monster's death.
    Kill kill(kill: Kill);
    /// Hold level-ups back from now on.
    BeginFight begin_fight();
    /// End the fight, and with it the wait for level-ups.
    EndFight end_fight();
    /// End the fight, and take what a death costs. The run goes on until it is ended.
    Die die();
    /// Grant the pickup with this number.
    Collect collect(pickup: u64);

    /// Grant a reward as it is.
    Grant grant(reward: Reward, source: Source);
    /// Take all of these currencies, items, pieces, curios and experience points, or none.
    Spend spend(costs: Vec<Reward>, source: Source);
    /// Roll a table, and `grant` its drops or only report them. With a `key` the same roll can be
    /// asked for again; without one, each is new. A roll that is not granted needs no looter.
    Roll roll(table: Id, key: Option<RollKey>, grant: bool);
    /// Set variables and flags: the looter's, or without a looter the run's.
    SetVars set_vars(vars: Vars);

    /// Roll a chest's contents now, to be granted when it is opened.
    FillChest fill_chest(site: Site);
    /// Grant a chest's contents, once.
    OpenChest open_chest(site: Site);
    /// Roll a shop's stock, unless it is stocked already, and report what is left.
    StockShop stock_shop(site: Site);
    /// Roll a shop's stock anew, in place of what it has left.
    RestockShop restock_shop(site: Site);
    /// Buy the ware in a `slot` of the shop with this key.
    Buy buy(shop: RollKey, slot: usize);
    /// Use a service's `option`, or with `None` its first. For a `target`, see
    /// [`use_service_on`](Self::use_service_on).
    UseService use_service(site: Site, option: Option<Id>) { target: Option<u64> };

    /// Take a `choice`, counted from 0, of the `offer` with this number.
    PickChoice pick_choice(offer: u64, choice: usize);
    /// Rule a choice's reward out of the looter's offers for the run, and draw another.
    BanishChoice banish_choice(offer: u64, choice: usize);
    /// End an offer without taking anything.
    SkipOffer skip_offer(offer: u64);
    /// Pay to have an offer drawn again.
    RerollOffer reroll_offer(offer: u64);
    /// Open the offer that has waited since the looter left, and do nothing else.
    Rejoin rejoin();

    /// Draw a door to each of these kinds of room in a `region`, unless doors are showing already.
    ShowDoors show_doors(region: Id, rooms: Vec<Id>);
    /// Pay to have the door with this number drawn again.
    RerollDoor reroll_door(door: u64);
    /// Take all looters through the door with this number, which closes the other doors.
    TakeDoor take_door(door: u64);
    /// Grant the room's reward to the looter. A room with patrons is claimed once for each of them:
    /// this claims the `patron` that is named, or with `None` the first that is unclaimed.
    ClaimRoom claim_room(patron: Option<Id>);
    /// Give up what the room still owes the looter, as when a challenge is failed.
    ForfeitRoom forfeit_room();

    /// Put a piece on, in place of any other in its slot.
    EquipGear equip_gear(piece: PieceId);
    /// Take a piece off.
    UnequipGear unequip_gear(piece: PieceId);
    /// Pay to have a piece's affixes rolled again.
    ReforgeGear reforge_gear(piece: PieceId);
    /// Give a piece up for its rarity's `sell` price.
    SellGear sell_gear(piece: PieceId);
    /// Give a piece up for nothing.
    DiscardGear discard_gear(piece: PieceId);

    /// Enter a floor that is open at the looter's level, and spend the toll if floors are
    /// skipped.
    EnterFloor enter_floor(floor: u32);
    /// Grant the reward for clearing a floor, once.
    ClearFloor clear_floor(floor: u32);
    /// Earn an achievement, once for the profile.
    Achieve achieve(id: Id);
    /// Raise a `counter` `by` so much, and grant the rewards of the milestones that it reaches.
    AddCount add_count(counter: Id, by: u64);
    /// Raise a `counter` to `value` unless it is higher, and grant the rewards of the milestones
    /// that it reaches.
    ReachCount reach_count(counter: Id, value: u64);
    /// Begin the day with this number, unless it or a later one has begun.
    BeginDay begin_day(day: u64);
    /// Take a contract into a free slot.
    SignContract sign_contract(contract: Id);
    /// Give a contract up.
    ReleaseContract release_contract(contract: Id);

    /// Sell an amount of an item or a custom reward, or a piece of gear, to a shop that `buys`.
    Sell sell(site: Site, goods: Reward);
    /// Pay, and get rewards or rolls, so many times or not at all.
    Exchange exchange(terms: ExchangeTerms as Box<ExchangeTerms>);
    /// Put all of these `goods` on the ground or none, at a `position` or else at the looter's.
    DropGoods drop_goods(goods: Vec<Reward>, position: Option<[f32; 3]>);
    /// Give all of these `goods` to the looter with this id, or none. As it takes two looters, only
    /// [`Session::serve_pair`](super::Session::serve_pair) serves it.
    Give give(to: Id, goods: Vec<Reward>);
    /// Do what so many `times` [`Roll`](Self::Roll) would, and report one sum for each thing.
    RollMany roll_many(table: Id, key: Option<RollKey>, grant: bool, times: u64);

    /// Roll a kill once, and share it between the looter and the `others` with these ids. A way of
    /// `sharing` that [pools no kills](LootSharing::pools_kills) needs a `Kill` for each looter instead.
    ShareKill share_kill(kill: Kill as Box<Kill>, others: Vec<Id>, sharing: LootSharing);
    /// Grant the shares and prizes that are due.
    ClaimShares claim_shares();
    /// Bid for the pickup with this number, in place of any earlier bid.
    PlaceBid place_bid(pickup: u64, bid: Bid);
    /// End the bidding for the pickup with this number, if it is still open. It needs no looter.
    CloseBidding close_bidding(pickup: u64);
    /// Have nobody wait for the `looter` with this id: call its trade off, and bid greed wherever it
    /// has not bid. It needs no holdings.
    StepAway step_away(looter: Id);

    /// Begin a trade with the looter that has this id.
    OpenTrade open_trade(partner: Id);
    /// Lay these `goods` out in the trade, in place of the earlier ones.
    SetTradeGoods set_trade_goods(goods: Vec<Reward>);
    /// Agree to the trade's terms with this `revision`. As it takes two looters, only
    /// [`Session::serve_pair`](super::Session::serve_pair) serves it.
    ConfirmTrade confirm_trade(partner: Id, revision: u64);
    /// Call the trade off.
    CancelTrade cancel_trade();
}

impl Request {
    /// The id of the second looter, if serving it takes the holdings of two.
    #[inline]
    pub fn other_looter(&self) -> Option<Id> {
        match *self {
            Self::Give { to: other, .. } | Self::ConfirmTrade { partner: other, .. } => Some(other),
            _ => None,
        }
    }

    /// The kill, if it reports one.
    #[doc(hidden)]
    #[inline]
    pub fn as_kill(&self) -> Option<&Kill> {
        match self {
            Self::Kill { kill } => Some(kill),
            Self::ShareKill { kill, .. } => Some(kill),
            _ => None,
        }
    }

    /// Whether version 1 of the save format cannot hold it.
    #[doc(hidden)]
    pub fn outgrows_version_1(&self) -> bool {
        match self {
            Self::Sell { .. }
            | Self::Exchange { .. }
            | Self::DropGoods { .. }
            | Self::Give { .. }
            | Self::RollMany { .. }
            | Self::ShareKill { .. }
            | Self::ClaimShares { .. }
            | Self::PlaceBid { .. }
            | Self::CloseBidding { .. }
            | Self::StepAway { .. }
            | Self::OpenTrade { .. }
            | Self::SetTradeGoods { .. }
            | Self::ConfirmTrade { .. }
            | Self::CancelTrade { .. } => true,
            Self::UseService { target, .. } => target.is_some(),
            Self::Grant { reward, .. } => reward.outgrows_version_1(),
            Self::Spend { costs, .. } => costs.iter().any(Reward::outgrows_version_1),
            _ => false,
        }
    }

    /// Use a service on a `target` that was chosen beforehand: a place among the quote's `targets`
    /// or, if it has none, a number of the game's own. The outcome names it.
    pub fn use_service_on(site: Site, option: Option<Id>, target: u64) -> Self {
        Self::UseService {
            site,
            option,
            target: Some(target),
        }
    }
}
