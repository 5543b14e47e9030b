//! Serving requests: the rules put together, for any engine or none.

pub(crate) mod lifecycle;
pub(crate) mod peek;
pub(crate) mod request;
pub(crate) mod run;

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;

use self::{peek::Peek, request::Request, run::Run};
use crate::{
    holdings::{
        holder::{HolderMut, Holdings},
        profile::Profile,
    },
    rules::{
        achievement::achieve,
        contract,
        desk::{Desk, Scratch},
        door::porter::Porter,
        gear,
        kill::{Delivery, end_fight},
        level::{die, level_up},
        milestone::advance,
        offer::{Lines, dealer::Dealer},
        outcome::{Outcome, Traced},
        quest,
        token::TokenPool,
    },
    tables::{Sections, Tables},
    words::{
        id::Id,
        key::RollKey,
        refusal::Refusal,
        reward::{Reward, RewardKind},
        source::Source,
        stream::Domain,
        vars::Vars,
    },
};

const KEYED_ROLL: Domain = Domain::new("roll");

/// How a game wants its requests served. None of it is saved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "bevy",
    derive(Resource, bevy_reflect::Reflect),
    reflect(Resource)
)]
#[non_exhaustive]
pub struct Settings {
    /// Whether levels are gained at once, without waiting for a fight to end.
    pub immediate_level_ups: bool,
    /// The kinds of reward that a kill leaves on the ground.
    pub pickups: Vec<RewardKind>,
    /// Whether each grant carries the path of its roll. That is slow, and changes no reward.
    pub traces: bool,
}

/// The settings, and the buffers that let a warm request allocate nothing.
#[derive(Debug, Default)]
pub struct Workspace {
    /// How requests are served.
    pub settings: Settings,
    scratch: Scratch,
}

impl Workspace {
    /// Empty buffers, with these settings.
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            scratch: Scratch::default(),
        }
    }
}

/// Serves requests against a run. It only borrows the parts, so an engine can keep each where it
/// likes.
///
/// ```
/// use reward_core::*;
///
/// let tables = Preset::Dungeon.tables();
/// let (mut pool, mut profile, mut workspace) = Default::default();
/// let mut run = Run::new(7, &mut profile);
/// let mut session = Session::new(&tables, &mut run, &mut pool, &mut profile, &mut workspace);
/// session.adopt_tables();
///
/// let mut hero = Holdings::new("hero");
/// session.serve(Some(&mut hero), &Request::Kill(Kill::new("goblin", 3)), &Vars::new())?;
/// session.serve(Some(&mut hero), &Request::EndFight, &Vars::new())?;
/// assert_eq!(hero.experience.level(), 2);
/// # Ok::<(), Refusal>(())
/// ```
pub struct Session<'a> {
    tables: &'a Tables,
    run: &'a mut Run,
    pool: &'a mut TokenPool,
    profile: &'a mut Profile,
    workspace: &'a mut Workspace,
}

impl<'a> Session<'a> {
    /// The session of these parts.
    #[inline]
    pub fn new(
        tables: &'a Tables,
        run: &'a mut Run,
        pool: &'a mut TokenPool,
        profile: &'a mut Profile,
        workspace: &'a mut Workspace,
    ) -> Self {
        Self {
            tables,
            run,
            pool,
            profile,
            workspace,
        }
    }

    /// A read-only view of the run.
    pub fn peek(&self) -> Peek<'_> {
        Peek::new(self.tables, self.run, self.pool, self.profile)
    }

    /// Takes what the requests since the last call led to, in order.
    #[inline]
    pub fn outcomes(&mut self) -> std::vec::Drain<'_, Outcome> {
        self.workspace.scratch.outcomes.drain(..)
    }

    /// Serves one request, with its own variables and flags, and then any level-ups and offers
    /// that it leads to.
    ///
    /// # Errors
    ///
    /// Why the request was refused; it is among the [`outcomes`](Self::outcomes) too.
    pub fn serve(
        &mut self,
        looter: Option<&mut dyn HolderMut>,
        request: &Request,
        vars: &Vars,
    ) -> Result<(), Refusal> {
        let served = match (looter, request) {
            (Some(looter), _) => self.serve_looter(looter, request, vars),
            (None, Request::SetVars(set)) => {
                self.run.shared.vars.merge(set);
                Ok(())
            }
            (None, Request::Roll { grant: false, .. }) => {
                let before = self.run.nobody.take();
                let mut nobody = before
                    .clone()
                    .unwrap_or_else(|| Box::new(Holdings::new("")));
                let served = self.apply(&mut *nobody, request, vars);
                self.run.nobody = if served.is_ok() { Some(nobody) } else { before };
                served
            }
            (None, _) => Err(Refusal::NoLooter),
        };
        served.inspect_err(|refusal| {
            self.workspace
                .scratch
                .outcomes
                .push(Outcome::Refused(refusal.clone()));
        })
    }

    #[inline]
    fn serve_looter(
        &mut self,
        looter: &mut dyn HolderMut,
        request: &Request,
        vars: &Vars,
    ) -> Result<(), Refusal> {
        if looter.history().brought.is_none() {
            self.join(looter);
        }
        self.apply(looter, request, vars)?;
        if !looter.history().played && !matches!(request, Request::SetVars(_)) {
            looter.history_mut().played = true;
        }
        if self.run.over {
            self.bank(looter);
        }
        Ok(())
    }

    fn apply(
        &mut self,
        looter: &mut dyn HolderMut,
        request: &Request,
        vars: &Vars,
    ) -> Result<(), Refusal> {
        let (tables, run, pool) = (&*self.tables.0, &mut *self.run, &mut *self.pool);
        let Workspace { settings, scratch } = self.workspace;
        let id = looter.id();
        scratch.follow_ups = 0;
        let mut counted = scratch.outcomes.len();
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
        let offers = &mut run.offers;
        match *request {
            Request::Kill(ref kill) => {
                desk.monster_level = Some(kill.level);
                let (pickups, position) = (&settings.pickups, kill.position);
                let to = Delivery {
                    pickups,
                    ground: &mut run.ground,
                    position,
                };
                tables.kills.settle(&tables.monsters, kill, desk, to)?;
            }
            Request::BeginFight => desk.looter.history_mut().in_fight = true,
            Request::EndFight => end_fight(desk),
            Request::Grant { ref reward, source } => grant(tables, reward, source, desk)?,
            Request::Spend { ref costs, source } => spend(costs, source, desk)?,
            Request::Roll { table, key, grant } => roll(table, key, grant, desk)?,
            Request::SetVars(ref set) => desk.looter.vars_mut().merge(set),
            Request::FillChest(site) => run.chests.fill(site, desk)?,
            Request::OpenChest(site) => run.chests.open(site, desk)?,
            Request::StockShop(site) => run.shops.stock(&tables.shops, site, desk)?,
            Request::Buy { shop, slot } => run.shops.buy(&tables.shops, shop, slot, desk)?,
            Request::UseService { site, option } => {
                run.services.serve(&tables.services, site, option, desk)?;
            }
            Request::Pick { offer, choice } => {
                dealer(tables, pool, offers, id)?.close(offer, Some(choice), desk)?;
            }
            Request::Skip { offer } => {
                dealer(tables, pool, offers, id)?.close(offer, None, desk)?;
            }
            Request::Reroll { offer } => dealer(tables, pool, offers, id)?.reroll(offer, desk)?,
            Request::Banish { offer, choice } => {
                dealer(tables, pool, offers, id)?.banish(offer, choice, desk)?;
            }
            Request::Door(_) | Request::EnterFloor(_) | Request::Die if run.over => {
                return Err(Refusal::RunOver);
            }
            Request::Door(ref request) => {
                let (rules, route) = (self.tables.require_doors()?, &mut run.route);
                Porter { rules, route }.serve(request, desk)?;
            }
            Request::Collect(number) => run.ground.collect(desk, number)?,
            Request::ClearFloor(floor) => {
                tables
                    .adventure
                    .as_ref()
                    .ok_or(Refusal::MissingSection("adventure"))?
                    .clear(floor, desk)?;
            }
            Request::Achieve(id) => achieve(&tables.achievements, id, desk)?,
            Request::Equip(piece) => gear::equip(piece, desk)?,
            Request::Unequip(piece) => gear::unequip(piece, desk)?,
            Request::Reforge(piece) => gear::reforge(piece, desk)?,
            Request::Sell(piece) => gear::sell(piece, desk)?,
            Request::Discard(piece) => gear::discard(piece, Source::Game, desk)?,
            Request::Count { counter, by } => {
                advance(
                    &tables.milestones,
                    counter,
                    |now| now.saturating_add(by),
                    desk,
                );
            }
            Request::Reach { counter, value } => {
                advance(&tables.milestones, counter, |_| value, desk);
            }
            Request::BeginDay(day) => quest::begin_day(day, desk),
            Request::EnterFloor(floor) => {
                let depth = tables.depth.as_ref();
                (depth.ok_or(Refusal::MissingSection("depth"))?).enter(floor, desk)?;
            }
            Request::Die => die(
                tables
                    .levels
                    .as_ref()
                    .ok_or(Refusal::MissingSection("levels"))?,
                desk,
            )?,
            Request::Sign(id) => contract::sign(id, desk)?,
            Request::Release(id) => contract::release(id, desk)?,
        }

        // A level, an empty offer's fallback and a quest may each lead to the others.
        loop {
            let waits = desk.looter.history().in_fight && !settings.immediate_level_ups;
            if let Some(levels) = tables.levels.as_ref().filter(|_| !waits) {
                level_up(levels, desk);
            }
            if !desk.scratch.offers.is_empty() {
                offers.entry(id).or_default();
            }
            let dealer = dealer(tables, pool, offers, id);
            let dealt = dealer.is_ok_and(|mut dealer| dealer.advance(desk));
            let quests = &tables.quests;
            if !dealt && (quests.is_empty() || !quest::count(quests, &mut counted, desk)) {
                return Ok(());
            }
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

fn grant(
    tables: &Sections,
    reward: &Reward,
    source: Source,
    desk: &mut Desk,
) -> Result<(), Refusal> {
    match *reward {
        Reward::Offer { table: Some(table) } => _ = tables.loot.find(table)?,
        Reward::Offer { table: None } if tables.tokens.is_none() => {
            return Err(Refusal::MissingSection("tokens"));
        }
        _ => desk.catalog.has_room(desk.looter, reward)?,
    }
    desk.grant(reward.clone(), source, &Traced::default());
    Ok(())
}

fn spend(costs: &[Reward], source: Source, desk: &mut Desk) -> Result<(), Refusal> {
    // Two costs may draw on one holding, so all are tried on a copy first.
    let mut copy = Holdings::of(desk.looter);
    costs
        .iter()
        .try_for_each(|cost| desk.catalog.take(&mut copy, cost))?;
    costs
        .iter()
        .try_for_each(|cost| desk.spend(cost.clone(), source))
}

fn roll(table: Id, key: Option<RollKey>, grant: bool, desk: &mut Desk) -> Result<(), Refusal> {
    let drawn = match key {
        Some(key) => desk.draw(
            table,
            &mut desk.stream(KEYED_ROLL, key.and(table.portable_hash()), 0),
        )?,
        None => desk.draw_unkeyed(table)?,
    };
    let (rewards, trace) = (drawn.roll.drops().to_vec(), drawn.trace.0.clone());
    desk.report(Outcome::Rolled {
        table,
        rewards,
        trace,
    });
    if grant {
        desk.pay(drawn, Source::Table(table));
    } else {
        desk.keep(&drawn);
        desk.recycle(drawn);
    }
    Ok(())
}
