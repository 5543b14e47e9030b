//! Hands each request to its rule, and then settles the level-ups, offers and quests that follow.

use std::collections::BTreeSet;

use super::{Session, players::Players, request::Request, workspace::Workspace};
use crate::{
    holdings::holder::HolderMut,
    rules::{
        achievement, bulk, contract,
        door::door_handler::DoorHandler,
        gear, gift, grant,
        kill::Delivery,
        level, milestone,
        offer::{OfferQueue, OfferQueues, offer_handler::OfferHandler},
        pickup, quest,
        roll::TableRoll,
        rule_context::RuleContext,
        service::ServiceUse,
        sharing::{Party, bidding::Auctioneer},
        token::TokenPool,
    },
    tables::{Sections, needed},
    words::{id::Id, refusal::Refusal, vars::Vars},
};

impl Session<'_> {
    /// Serves one request. Its outcomes collect in the workspace's buffers.
    pub(super) fn dispatch(
        &mut self,
        looter: &mut dyn HolderMut,
        request: &Request,
        vars: &Vars,
    ) -> Result<(), Refusal> {
        let tables = &*self.tables.0;
        let run = &mut *self.run;
        let Workspace {
            settings,
            scratch,
            position,
            store_owns,
        } = self.workspace;
        let looter_id = looter.id();
        let Players { loaded, away } = &mut run.players;
        let (pool, profile) = loaded.choose(looter_id, self.pool, self.profile);
        let offers = &mut run.offers;
        let has_backlog = offers.get(&looter_id).is_some_and(OfferQueue::is_stalled)
            || (looter.experience().is_level_up_pending()
                && (settings.immediate_level_ups || !looter.history().in_fight));
        let cx = &mut RuleContext {
            catalog: &tables.catalog,
            loot: &tables.loot,
            seed: run.seed,
            digest: &mut run.digest,
            shared: &mut run.shared,
            profile,
            rolls_before_end: &run.rolls_before_end,
            is_room_limited: tables.catalog.limits_room
                || !store_owns.is_empty()
                || !looter.stores().is_empty(),
            store_owns,
            ground: &mut run.ground,
            position: *position,
            reserves_pickups: settings.sharing.reserves_pickups(),
            monster_level: None,
            traces: settings.traces,
            looter,
            vars,
            scratch,
        };
        let door_handler = |route| {
            in_run("doors", &tables.doors, run.over).map(|rules| DoorHandler { rules, route })
        };
        let delivery = |is_pooled| Delivery {
            pickups: &settings.pickups,
            is_pooled,
        };
        match *request {
            Request::Kill { ref kill } => {
                (tables.kills).settle(&tables.monsters, kill, cx, &delivery(false))?;
            }
            Request::BeginFight {} => level::begin_fight(cx),
            Request::EndFight {} => level::end_fight(cx),
            Request::Die {} => level::die(in_run("levels", &tables.levels, run.over)?, cx)?,
            Request::Collect { pickup } => pickup::collect(pickup, cx)?,
            Request::DropGoods {
                ref goods,
                position,
            } => {
                let position = position.filter(|it| it.iter().all(|it| it.is_finite()));
                cx.position = position.unwrap_or(cx.position);
                pickup::drop_goods(goods, cx)?;
            }
            Request::Give { to, ref goods } => gift::serve(to, goods, cx)?,

            Request::Grant { ref reward, source } => {
                grant::grant(reward, source, tables.tokens.as_ref(), cx)?;
            }
            Request::Spend { ref costs, source } => cx.spend(&costs[..], source)?,
            Request::Exchange { ref terms } => terms.serve(tables.appraiser(pool), cx)?,
            Request::Roll { table, key, grant } => TableRoll { table, key, grant }.serve(cx)?,
            Request::RollMany {
                table,
                key,
                grant,
                times,
            } => {
                let roll = TableRoll { table, key, grant };
                // The rule settles as it goes, and its sums must not count for quests again.
                return bulk::serve(roll, times, &tables.quests, cx, |cx| {
                    settle_consequences(tables, pool, offers, settings.immediate_level_ups, cx);
                });
            }
            Request::SetVars { ref vars } => cx.looter.vars_mut().merge(vars),

            Request::FillChest { site } => run.chests.fill(site, cx)?,
            Request::OpenChest { site } => run.chests.open(site, cx)?,
            Request::StockShop { site } => run.shops.stock(&tables.shops, site, false, cx)?,
            Request::RestockShop { site } => run.shops.stock(&tables.shops, site, true, cx)?,
            Request::Buy { shop, slot } => {
                run.shops.buy(
                    &tables.shops,
                    tables.appraiser(pool),
                    shop,
                    slot,
                    &mut run.returns,
                    cx,
                )?;
            }
            Request::Sell { site, ref goods } => {
                run.shops
                    .sell(&tables.shops, site, goods, &mut run.returns, cx)?;
            }
            Request::UseService {
                site,
                option,
                target,
            } => {
                let service_use = ServiceUse {
                    services: &tables.services,
                    appraiser: tables.appraiser(pool),
                    seed: run.seed,
                    used: run.services.of(site.key),
                    site,
                    option,
                    target,
                };
                run.services.serve(&service_use, cx)?;
            }

            Request::PickChoice { offer, choice } => {
                offer_handler(tables, pool, offers, looter_id)?.close(offer, Some(choice), cx)?;
            }
            Request::BanishChoice { offer, choice } => {
                offer_handler(tables, pool, offers, looter_id)?.banish(offer, choice, cx)?;
            }
            Request::SkipOffer { offer } => {
                offer_handler(tables, pool, offers, looter_id)?.close(offer, None, cx)?;
            }
            Request::RerollOffer { offer } => {
                offer_handler(tables, pool, offers, looter_id)?.reroll(offer, cx)?;
            }
            // No rule to call: `settle_consequences` below opens the offer that was waiting.
            Request::Rejoin {} => {}

            Request::ShowDoors { region, ref rooms } => {
                door_handler(&mut run.route)?.show(region, rooms, cx)?;
            }
            Request::RerollDoor { door } => door_handler(&mut run.route)?.reroll(door, cx)?,
            Request::TakeDoor { door } => door_handler(&mut run.route)?.take(door, cx)?,
            Request::ClaimRoom { patron } => door_handler(&mut run.route)?.claim(patron, cx)?,
            Request::ForfeitRoom {} => door_handler(&mut run.route)?.forfeit(cx)?,

            Request::EquipGear { piece } => gear::equip(piece, cx)?,
            Request::UnequipGear { piece } => gear::unequip(piece, cx)?,
            Request::ReforgeGear { piece } => gear::reforge(piece, cx)?,
            Request::SellGear { piece } => gear::sell(piece, &mut run.returns, cx)?,
            Request::DiscardGear { piece } => gear::discard(piece, cx)?,

            Request::EnterFloor { floor } => {
                in_run("depth", &tables.depth, run.over)?.enter(floor, cx)?;
            }
            Request::ClearFloor { floor } => {
                needed("adventure", &tables.adventure)?.clear(floor, cx)?;
            }
            Request::Achieve { id } => achievement::achieve(&tables.achievements, id, cx)?,
            Request::AddCount { counter, by } => {
                let raise = |now: u64| now.saturating_add(by);
                milestone::advance(&tables.milestones, counter, raise, cx);
            }
            Request::ReachCount { counter, value } => {
                milestone::advance(&tables.milestones, counter, |_| value, cx);
            }
            Request::BeginDay { day } => quest::begin_day(day, cx),
            Request::SignContract { contract } => contract::sign(contract, cx)?,
            Request::ReleaseContract { contract } => contract::release(contract, cx)?,

            Request::ShareKill {
                ref kill,
                ref others,
                sharing,
            } => {
                let others = others.iter().copied().filter(|it| !away.contains_key(it));
                let members: &BTreeSet<_> = &others.chain([looter_id]).collect();
                (tables.kills).settle(&tables.monsters, kill, cx, &delivery(true))?;
                let party = Party {
                    members,
                    sharing,
                    kill,
                };
                run.sharing.share_out(&party, cx);
                run.sharing.claim(&tables.kills, &delivery(false), cx);
            }
            Request::ClaimShares {} => run.sharing.claim(&tables.kills, &delivery(false), cx),
            Request::PlaceBid { pickup, bid } => {
                let mut auctioneer = Auctioneer {
                    state: &mut run.sharing,
                    ground: cx.ground,
                    notices: &mut cx.scratch.notices,
                    seed: run.seed,
                };
                auctioneer.bid(looter_id, pickup, bid)?;
            }

            Request::OpenTrade { partner } if away.contains_key(&partner) => {
                return Err(Refusal::PlayerAway(partner));
            }
            Request::OpenTrade { partner } => {
                (run.trades).open(looter_id, partner, &mut cx.scratch.notices)?;
            }
            Request::SetTradeGoods { ref goods } => {
                (run.trades).set_goods(cx.catalog, cx.looter, goods, &mut cx.scratch.notices)?;
            }
            Request::CancelTrade {} => {
                (run.trades).close(looter_id, false, &mut cx.scratch.notices)?;
            }
            // These take no looter or two, and never come this way.
            Request::CloseBidding { .. }
            | Request::StepAway { .. }
            | Request::ConfirmTrade { .. } => return Err(Refusal::NoLooter),
        }
        if has_backlog {
            cx.scratch.work.only_catch_up();
        }
        settle_consequences(tables, pool, offers, settings.immediate_level_ups, cx);
        Ok(())
    }
}

/// The section that a request needs, for requests that are refused once the run is `over`.
fn in_run<'a, T>(name: &'static str, section: &'a Option<T>, over: bool) -> Result<&'a T, Refusal> {
    if over {
        Err(Refusal::RunOver)
    } else {
        needed(name, section)
    }
}

/// Gives level-ups, opens offers and counts outcomes for quests, until none of the three has more
/// to do. It loops because each can lead to the others: a level, the fallback of an empty offer and
/// a completed quest all grant rewards.
#[inline(always)]
fn settle_consequences(
    tables: &Sections,
    pool: &mut TokenPool,
    offers: &mut OfferQueues,
    immediate_level_ups: bool,
    cx: &mut RuleContext,
) {
    let looter = cx.looter.id();
    let quests = &tables.quests;
    let mut outcomes_counted = 0;
    loop {
        let level_ups_wait = cx.looter.history().in_fight && !immediate_level_ups;
        if let Some(levels) = tables.levels.as_ref().filter(|_| !level_ups_wait) {
            level::level_up(levels, cx);
        }
        // A looter has no offer queue until it is first granted an offer.
        if !cx.scratch.offers.is_empty() {
            offers.entry(looter).or_default();
        }
        let advanced = !offers.is_empty()
            && offer_handler(tables, pool, offers, looter).is_ok_and(|mut it| it.advance(cx));
        if !advanced && (quests.is_empty() || !quest::count(quests, &mut outcomes_counted, cx)) {
            return;
        }
    }
}

/// The handler of a looter's offers. A looter without an offer queue is refused with `OfferClosed`.
#[inline]
fn offer_handler<'d>(
    tables: &'d Sections,
    pool: &'d mut TokenPool,
    offers: &'d mut OfferQueues,
    looter: Id,
) -> Result<OfferHandler<'d>, Refusal> {
    let queue = offers.get_mut(&looter).ok_or(Refusal::OfferClosed)?;
    Ok(OfferHandler {
        rules: &tables.offers,
        tokens: tables.tokens.as_ref(),
        pool,
        queue,
    })
}
