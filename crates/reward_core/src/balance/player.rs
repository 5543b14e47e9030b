//! One run of a scenario, made of the requests that a game would make.

use std::collections::VecDeque;

use thiserror::Error;

use super::scenario::{Fights, Scenario, Step};
use crate::{
    holdings::{health::Health, holder::Holdings, profile::Profile},
    loot::{amount::Amount, context::Context},
    rules::{
        building::BuildingRole,
        kill::Kill,
        outcome::Outcome,
        shop::Ware,
        site::Site,
        token::TokenPool,
        transaction::{Payment, amounts},
    },
    session::{Session, peek::Peek, request::Request, run::Run, workspace::Workspace},
    words::{
        diagnostic::Diagnostics,
        id::Id,
        key::RollKey,
        refusal::Refusal,
        reward::Reward,
        stream::{Domain, Stream},
        vars::Vars,
    },
};

const PLAYER: Domain = Domain::new("player");

/// The most requests and building uses in one run. Buildings that give buildings, or picks that
/// give offers, could otherwise go on for ever.
const MOST_ACTIONS: u64 = 1_000_000;

/// Why a run could not go on.
#[derive(Debug, Error)]
enum Fault {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("the run passed the limit of {MOST_ACTIONS} actions")]
    Endless,
}

/// The state of one simulated run, with its single looter.
pub(super) struct Player<'a> {
    scenario: &'a Scenario,
    run: Run,
    pool: TokenPool,
    profile: Profile,
    workspace: Workspace,
    hero: Holdings,
    /// For the scenario's own amounts and random picks.
    stream: Stream,
    /// The buildings that dropped and are not yet used, with their counts.
    buildings: VecDeque<(Id, u64)>,
    /// How many roll keys have been made for monsters and buildings.
    keys: u64,
    actions: u64,
}

impl<'a> Player<'a> {
    /// Plays a run, and calls `reached` at each checkpoint with its index and the looter.
    pub(super) fn play(
        scenario: &'a Scenario,
        vars: &Vars,
        seed: u64,
        mut reached: impl FnMut(usize, &Holdings),
    ) -> Result<(), Diagnostics> {
        let mut player = Self::new(scenario, vars, seed);
        let mut checkpoint = 0;
        for (step, span) in &scenario.steps {
            let done = player.step(step).and_then(|()| player.use_buildings());
            done.map_err(|fault| scenario.fault(*span, fault, seed))?;
            if let Step::Checkpoint(_) = step {
                reached(checkpoint, &player.hero);
                checkpoint += 1;
            }
        }
        Ok(())
    }

    fn new(scenario: &'a Scenario, vars: &Vars, seed: u64) -> Self {
        let mut player = Self {
            scenario,
            run: Run::default(),
            pool: TokenPool::default(),
            profile: Profile::default(),
            workspace: Workspace::default(),
            hero: Holdings::new(scenario.looter),
            stream: Stream::keyed(seed, PLAYER, RollKey::default(), None, 0),
            buildings: VecDeque::new(),
            keys: 0,
            actions: 0,
        };
        player.hero.health = Some(Health::default());
        let (mut session, hero) = player.session();
        session.start_run(seed, vars.clone(), &mut []);
        session.join(hero);
        player
    }

    fn session(&mut self) -> (Session<'_>, &mut Holdings) {
        let run = &mut self.run;
        let pool = &mut self.pool;
        let tables = &self.scenario.tables;
        let session = Session::new(tables, run, pool, &mut self.profile, &mut self.workspace);
        (session, &mut self.hero)
    }

    fn peek(&self) -> (Peek<'_>, Context<'_>) {
        let peek = Peek::new(&self.scenario.tables, &self.run, &self.pool, &self.profile);
        (peek, peek.context(Some(&self.hero)))
    }

    /// Draws one of the scenario's amounts.
    fn amount(&mut self, amount: &Amount) -> Result<i64, Refusal> {
        // A copy, because `peek` borrows all of `self`.
        let mut stream = self.stream.clone();
        let drawn = (self.peek().1).work_out("scenario".into(), |it| amount.draw(it, &mut stream));
        self.stream = stream;
        drawn
    }

    fn next_key(&mut self) -> RollKey {
        self.keys += 1;
        RollKey::counted(PLAYER, self.keys)
    }

    fn count_action(&mut self) -> Result<(), Fault> {
        self.actions += 1;
        (self.actions <= MOST_ACTIONS)
            .then_some(())
            .ok_or(Fault::Endless)
    }

    /// Makes one request, and queues the buildings that it drops. A failed follow-up roll is a
    /// fault too.
    fn serve(&mut self, request: &Request) -> Result<(), Fault> {
        self.count_action()?;
        let mut buildings = std::mem::take(&mut self.buildings);
        let (mut session, hero) = self.session();
        for outcome in session.serve(Some(hero), request, &Vars::new())? {
            match *outcome {
                Outcome::Granted {
                    reward: Reward::Building { id, count },
                    ..
                } => buildings.push_back((id, count)),
                Outcome::Refused { ref reason } => return Err(reason.clone().into()),
                _ => {}
            }
        }
        self.buildings = buildings;
        Ok(())
    }

    /// Makes a request, and answers the offers that it leads to.
    fn serve_and_pick(&mut self, request: &Request) -> Result<(), Fault> {
        self.serve(request)?;
        while let Some(open) = self.run.offer(self.hero.id) {
            let offer = open.number();
            let answer = match self.scenario.policy.choose(open, &mut self.stream) {
                Some(choice) => Request::pick_choice(offer, choice),
                None => Request::skip_offer(offer),
            };
            self.serve(&answer)?;
        }
        Ok(())
    }

    fn step(&mut self, step: &Step) -> Result<(), Fault> {
        match step {
            Step::Set(name, to) => self.set(*name, 0, to),
            Step::Add(name, by) => self.set(*name, self.peek().1.get(*name), by),
            Step::Kill(fights) => {
                (0..self.amount(&fights.count)?).try_for_each(|_| self.fight(fights))
            }
            Step::Roll(table) => self.serve_and_pick(&Request::roll(*table, None, true)),
            Step::Use(building) => self.use_building(*building),
            Step::ClearFloor(floor) => {
                let floor = clamp_to_u32(self.amount(floor)?);
                self.serve_and_pick(&Request::clear_floor(floor))
            }
            Step::Door(region, rooms) => self.door(*region, rooms.clone()),
            Step::Checkpoint(_) => Ok(()),
        }
    }

    /// Goes through one of the doors to `rooms`, and claims all that is there.
    fn door(&mut self, region: Id, rooms: Vec<Id>) -> Result<(), Fault> {
        self.serve_and_pick(&Request::show_doors(region, rooms))?;
        if let Some(door) = self.scenario.policy.door(self.run.route().doors()) {
            self.serve_and_pick(&Request::take_door(door.number))?;
        }
        while (self.run.route().room()).is_some_and(|room| room.owes(self.hero.id)) {
            self.serve_and_pick(&Request::claim_room(None))?;
        }
        Ok(())
    }

    /// Sets the looter's variable `name` to `base` plus a draw of `amount`.
    fn set(&mut self, name: Id, base: i64, amount: &Amount) -> Result<(), Fault> {
        let value = base.saturating_add(self.amount(amount)?);
        self.serve_and_pick(&Request::set_vars(Vars::new().with(name, value)))
    }

    /// Plays one fight. Its damage never takes the looter's last point of health.
    fn fight(&mut self, fights: &Fights) -> Result<(), Fault> {
        let damage = self.amount(&fights.damage)?.max(0).unsigned_abs();
        if let Some(health) = &mut self.hero.health {
            health.damage(damage.min(health.current().saturating_sub(1)));
        }
        let level = fights
            .level
            .as_ref()
            .map(|it| self.amount(it).map(clamp_to_u32));
        self.kill(fights.kind, level.transpose()?, fights.stored_chest)
    }

    /// Kills one monster and ends the fight. Without a `level`, its kind's level is used, or else
    /// 1.
    fn kill(&mut self, kind: Option<Id>, level: Option<u32>, has_chest: bool) -> Result<(), Fault> {
        let key = self.next_key();
        let (peek, context) = self.peek();
        let level = match (level, kind) {
            (None, Some(kind)) => peek.monster_level(kind, key, &context)?,
            _ => level.unwrap_or(1),
        };
        self.serve_and_pick(&Request::kill(Kill {
            kind,
            has_chest,
            ..Kill::new(key, level)
        }))?;
        self.serve_and_pick(&Request::end_fight())
    }

    fn use_buildings(&mut self) -> Result<(), Fault> {
        while let Some((building, count)) = self.buildings.pop_front() {
            if !self.scenario.policy.avoid.contains(&building) {
                (0..count).try_for_each(|_| self.use_building(building))?;
            }
        }
        Ok(())
    }

    fn use_building(&mut self, building: Id) -> Result<(), Fault> {
        self.count_action()?;
        let info = self.scenario.tables.buildings().get(building);
        let key = self.next_key();
        match info.and_then(|info| info.role) {
            Some(BuildingRole::Chest(table)) => {
                self.serve_and_pick(&Request::open_chest(Site::new(key, table)))
            }
            Some(BuildingRole::Shop(shop)) => self.shop(Site::new(key, shop)),
            Some(BuildingRole::Service(service)) => self.service(Site::new(key, service)),
            Some(BuildingRole::Monster(kind)) => self.kill(Some(kind), None, false),
            None => Ok(()),
        }
    }

    /// Stocks a shop, sells to it, and buys wares until the policy wants or can afford no more.
    fn shop(&mut self, site: Site) -> Result<(), Fault> {
        let policy = &self.scenario.policy;
        self.serve_and_pick(&Request::stock_shop(site))?;
        for goods in policy.goods_to_sell(&self.hero) {
            match self.serve_and_pick(&Request::sell(site, goods)) {
                Err(Fault::Refused(Refusal::NotWanted(_) | Refusal::FullWallet(_))) => {}
                served => served?,
            }
        }
        for _ in 0..policy.wares {
            let (peek, context) = self.peek();
            let appraiser = peek.tables.0.appraiser(peek.pool);
            let hero = &self.hero;
            let wares = self.run.wares(site.key).unwrap_or_default().iter();
            let catalog = peek.tables.catalog();
            let can_buy = |ware: &&Ware| {
                let costs = ware.costs_for(peek.tables.shops(), &context);
                let gains = amounts(std::slice::from_ref(&ware.reward));
                policy.can_pay(&costs, hero, catalog)
                    && appraiser.check_reward(&ware.reward, &context).is_ok()
                    && Payment::check(catalog, hero, costs, gains).is_ok()
            };
            let affordable = (wares.filter(|ware| !ware.is_buy_back).filter(can_buy))
                .map(|ware| (ware, peek.price(ware, &context)));
            let Some(slot) = policy.ware(affordable).map(|ware| ware.slot) else {
                break;
            };
            let shop = site.key;
            self.serve_and_pick(&Request::buy(shop, slot))?;
        }
        Ok(())
    }

    /// Uses a service for as long as that is free, and then as often as the policy will pay. A use
    /// is free if it is one of the building's `free_uses`, or if it is the building's very first and
    /// costs 0. Any other counts as paid, so that a service without a price is not used for ever.
    fn service(&mut self, site: Site) -> Result<(), Fault> {
        let policy = &self.scenario.policy;
        let option = policy.options.get(&site.id).copied();
        let mut paid = 0;
        loop {
            let (peek, context) = self.peek();
            let quote = match peek.quote(site, option, &context) {
                Ok(quote) => quote,
                Err(Refusal::AlreadyPaid | Refusal::Locked { .. }) => return Ok(()),
                Err(refusal) if refusal.is_for_waste() => return Ok(()),
                Err(refusal) => return Err(refusal.into()),
            };
            let costs = quote.all_costs();
            let costs_nothing = costs.iter().all(|cost| cost.amount() == 0);
            let is_free = quote.is_free_use || (costs_nothing && self.run.uses(site.key) == 0);
            paid += u64::from(!is_free);
            let can_pay = policy.can_pay(&costs, &self.hero, peek.tables.catalog());
            if paid > policy.paid_uses || !can_pay {
                return Ok(());
            }
            let target = policy.preferred(&quote.targets).unwrap_or(0) as u64;
            match self.serve_and_pick(&Request::use_service_on(site, option, target)) {
                // A quote is for no one target, and this one may not fit whole.
                Err(Fault::Refused(refusal)) if refusal.is_for_waste() => return Ok(()),
                served => served?,
            }
        }
    }
}

fn clamp_to_u32(number: i64) -> u32 {
    u32::try_from(number.max(0)).unwrap_or(u32::MAX)
}
