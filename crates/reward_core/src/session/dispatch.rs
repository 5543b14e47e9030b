//! Hands each request to its rule, and then settles what follows from it.

use super::{Session, request::Request, workspace::Workspace};
use crate::{
    holdings::holder::HolderMut,
    rules::{
        achievement, contract,
        desk::Desk,
        door::porter::Porter,
        gear, grant,
        kill::Delivery,
        level, milestone,
        offer::{Lines, dealer::Dealer},
        quest, roll,
        token::TokenPool,
    },
    tables::{Sections, needed},
    words::{id::Id, refusal::Refusal, source::Source, vars::Vars},
};

impl Session<'_> {
    pub(super) fn dispatch(
        &mut self,
        looter: &mut dyn HolderMut,
        request: &Request,
        vars: &Vars,
    ) -> Result<(), Refusal> {
        let (tables, run, pool) = (&*self.tables.0, &mut *self.run, &mut *self.pool);
        let Workspace { settings, scratch } = self.workspace;
        let (id, offers) = (looter.id(), &mut run.offers);
        scratch.follow_ups = 0;
        let desk = &mut Desk {
            catalog: &tables.catalog,
            loot: &tables.loot,
            seed: run.seed,
            digest: &mut run.digest,
            shared: &mut run.shared,
            profile: self.profile,
            monster_level: None,
            traces: settings.traces,
            looter,
            vars,
            scratch,
        };
        let porter =
            |route| in_run("doors", &tables.doors, run.over).map(|rules| Porter { rules, route });
        match *request {
            Request::Kill { ref kill } => {
                let to = Delivery {
                    pickups: &settings.pickups,
                    ground: &mut run.ground,
                    position: kill.position,
                };
                desk.monster_level = Some(kill.level);
                tables.kills.settle(&tables.monsters, kill, desk, to)?;
            }
            Request::BeginFight {} => level::begin_fight(desk),
            Request::EndFight {} => level::end_fight(desk),
            Request::Die {} => level::die(in_run("levels", &tables.levels, run.over)?, desk)?,
            Request::Collect { pickup } => run.ground.collect(desk, pickup)?,

            Request::Grant { ref reward, source } => {
                grant::grant(reward, source, tables.tokens.as_ref(), desk)?;
            }
            Request::Spend { ref costs, source } => grant::spend(costs, source, desk)?,
            Request::Roll { table, key, grant } => roll::roll(table, key, grant, desk)?,
            Request::SetVars { ref vars } => desk.looter.vars_mut().merge(vars),

            Request::FillChest { site } => run.chests.fill(site, desk)?,
            Request::OpenChest { site } => run.chests.open(site, desk)?,
            Request::StockShop { site } => run.shops.stock(&tables.shops, site, desk)?,
            Request::Buy { shop, slot } => run.shops.buy(&tables.shops, shop, slot, desk)?,
            Request::UseService { site, option } => {
                run.services.serve(&tables.services, site, option, desk)?;
            }

            Request::PickChoice { offer, choice } => {
                dealer(tables, pool, offers, id)?.close(offer, Some(choice), desk)?;
            }
            Request::BanishChoice { offer, choice } => {
                dealer(tables, pool, offers, id)?.banish(offer, choice, desk)?;
            }
            Request::SkipOffer { offer } => {
                dealer(tables, pool, offers, id)?.close(offer, None, desk)?;
            }
            Request::RerollOffer { offer } => {
                dealer(tables, pool, offers, id)?.reroll(offer, desk)?;
            }

            Request::ShowDoors { region, ref rooms } => {
                porter(&mut run.route)?.show(region, rooms, desk)?;
            }
            Request::RerollDoor { door } => porter(&mut run.route)?.reroll(door, desk)?,
            Request::TakeDoor { door } => porter(&mut run.route)?.take(door, desk)?,
            Request::ClaimRoom { patron } => porter(&mut run.route)?.claim(patron, desk)?,
            Request::ForfeitRoom {} => porter(&mut run.route)?.forfeit(desk)?,

            Request::EquipGear { piece } => gear::equip(piece, desk)?,
            Request::UnequipGear { piece } => gear::unequip(piece, desk)?,
            Request::ReforgeGear { piece } => gear::reforge(piece, desk)?,
            Request::SellGear { piece } => gear::sell(piece, desk)?,
            Request::DiscardGear { piece } => gear::discard(piece, Source::Game, desk)?,

            Request::EnterFloor { floor } => {
                in_run("depth", &tables.depth, run.over)?.enter(floor, desk)?;
            }
            Request::ClearFloor { floor } => {
                needed("adventure", &tables.adventure)?.clear(floor, desk)?;
            }
            Request::Achieve { id } => achievement::achieve(&tables.achievements, id, desk)?,
            Request::AddCount { counter, by } => {
                let raise = |now: u64| now.saturating_add(by);
                milestone::advance(&tables.milestones, counter, raise, desk);
            }
            Request::ReachCount { counter, value } => {
                milestone::advance(&tables.milestones, counter, |_| value, desk);
            }
            Request::BeginDay { day } => quest::begin_day(day, desk),
            Request::SignContract { contract } => contract::sign(contract, desk)?,
            Request::ReleaseContract { contract } => contract::release(contract, desk)?,
        }
        follow_through(tables, pool, offers, settings.immediate_level_ups, desk);
        Ok(())
    }
}

/// A section whose requests mean nothing between runs.
fn in_run<'a, T>(name: &'static str, section: &'a Option<T>, over: bool) -> Result<&'a T, Refusal> {
    if over {
        Err(Refusal::RunOver)
    } else {
        needed(name, section)
    }
}

/// Gives levels, opens offers and counts for quests until none has more to do, since a level, an
/// empty offer's fallback and a quest may each lead to the others.
#[inline]
fn follow_through(
    tables: &Sections,
    pool: &mut TokenPool,
    offers: &mut Lines,
    immediate_level_ups: bool,
    desk: &mut Desk,
) {
    let (id, quests, mut counted) = (desk.looter.id(), &tables.quests, 0);
    loop {
        let waits = desk.looter.history().in_fight && !immediate_level_ups;
        if let Some(levels) = tables.levels.as_ref().filter(|_| !waits) {
            level::level_up(levels, desk);
        }
        if !desk.scratch.offers.is_empty() {
            offers.entry(id).or_default();
        }
        let dealer = dealer(tables, pool, offers, id);
        let dealt = dealer.is_ok_and(|mut dealer| dealer.advance(desk));
        if !dealt && (quests.is_empty() || !quest::count(quests, &mut counted, desk)) {
            return;
        }
    }
}

#[inline]
fn dealer<'d>(
    tables: &'d Sections,
    pool: &'d mut TokenPool,
    offers: &'d mut Lines,
    looter: Id,
) -> Result<Dealer<'d>, Refusal> {
    let line = offers.get_mut(&looter).ok_or(Refusal::OfferClosed)?;
    Ok(Dealer {
        rules: &tables.offers,
        tokens: tables.tokens.as_ref(),
        pool,
        line,
    })
}
