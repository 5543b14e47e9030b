//! One run of a scenario, made of the requests that a game would make.

use std::collections::VecDeque;

use thiserror::Error;

use super::scenario::{Fights, Scenario, Step};
use crate::{
    holdings::{health::Health, holder::Holdings, profile::Profile},
    loot::{amount::Amount, context::Context},
    rules::{building::BuildingRole, kill::Kill, outcome::Outcome, site::Site, token::TokenPool},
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

/// Buildings that give buildings, or picks that give offers, could otherwise go on for ever.
const MOST_ACTIONS: u64 = 1_000_000;

#[derive(Debug, Error)]
enum Fault {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("the run passed the limit of {MOST_ACTIONS} actions")]
    Endless,
}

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
    keys: u64,
    actions: u64,
}

impl<'a> Player<'a> {
    /// Plays a run, and shows `reached` each checkpoint's number and the looter there.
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

    fn amount(&mut self, amount: &Amount) -> i64 {
        let mut stream = self.stream.clone();
        let drawn = amount.draw(&self.peek().1, &mut stream);
        self.stream = stream;
        drawn
    }

    fn key(&mut self) -> RollKey {
        self.keys += 1;
        RollKey::counted(PLAYER, self.keys)
    }

    fn act(&mut self) -> Result<(), Fault> {
        self.actions += 1;
        (self.actions <= MOST_ACTIONS)
            .then_some(())
            .ok_or(Fault::Endless)
    }

    /// Makes one request, and notes the buildings that it drops.
    fn serve(&mut self, request: &Request) -> Result<(), Fault> {
        self.act()?;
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
    fn ask(&mut self, request: &Request) -> Result<(), Fault> {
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
                (0..self.amount(&fights.count)).try_for_each(|_| self.fight(fights))
            }
            Step::Roll(table) => self.ask(&Request::roll(*table, None, true)),
            Step::Use(building) => self.use_building(*building),
            Step::ClearFloor(floor) => {
                let floor = narrow(self.amount(floor));
                self.ask(&Request::clear_floor(floor))
            }
            Step::Door(region, rooms) => self.door(*region, rooms.clone()),
            Step::Checkpoint(_) => Ok(()),
        }
    }

    /// Goes through one of the doors to `rooms`, and claims all that is there.
    fn door(&mut self, region: Id, rooms: Vec<Id>) -> Result<(), Fault> {
        self.ask(&Request::show_doors(region, rooms))?;
        if let Some(door) = self.scenario.policy.door(self.run.route().doors()) {
            self.ask(&Request::take_door(door.number))?;
        }
        while (self.run.route().room()).is_some_and(|room| room.owes(self.hero.id)) {
            self.ask(&Request::claim_room(None))?;
        }
        Ok(())
    }

    fn set(&mut self, name: Id, base: i64, amount: &Amount) -> Result<(), Fault> {
        let value = base.saturating_add(self.amount(amount));
        self.ask(&Request::set_vars(Vars::new().with(name, value)))
    }

    fn fight(&mut self, fights: &Fights) -> Result<(), Fault> {
        let damage = self.amount(&fights.damage).max(0).unsigned_abs();
        if let Some(health) = &mut self.hero.health {
            health.damage(damage.min(health.current().saturating_sub(1)));
        }
        let level = fights.level.as_ref().map(|it| narrow(self.amount(it)));
        self.kill(fights.kind, level, fights.stored_chest)
    }

    fn kill(&mut self, kind: Option<Id>, level: Option<u32>, has_chest: bool) -> Result<(), Fault> {
        let key = self.key();
        let (peek, context) = self.peek();
        let level = match (level, kind) {
            (None, Some(kind)) => peek.monster_level(kind, key, &context)?,
            _ => level.unwrap_or(1),
        };
        self.ask(&Request::kill(Kill {
            kind,
            has_chest,
            ..Kill::new(key, level)
        }))?;
        self.ask(&Request::end_fight())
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
        self.act()?;
        let info = self.scenario.tables.buildings().get(building);
        let key = self.key();
        match info.and_then(|info| info.role) {
            Some(BuildingRole::Chest(table)) => {
                self.ask(&Request::open_chest(Site::new(key, table)))
            }
            Some(BuildingRole::Shop(shop)) => self.shop(Site::new(key, shop)),
            Some(BuildingRole::Service(service)) => self.service(Site::new(key, service)),
            Some(BuildingRole::Monster(kind)) => self.kill(Some(kind), None, false),
            None => Ok(()),
        }
    }

    fn shop(&mut self, site: Site) -> Result<(), Fault> {
        let policy = &self.scenario.policy;
        self.ask(&Request::stock_shop(site))?;
        for _ in 0..policy.wares {
            let (peek, context) = self.peek();
            let catalog = peek.tables.catalog();
            let hero = &self.hero;
            let wares = self.run.wares(site.key).unwrap_or_default().iter();
            let affordable = wares
                .filter(|ware| catalog.has_room(hero, &ware.reward).is_ok())
                .map(|ware| (ware, peek.price(ware, &context)))
                .filter(|(ware, price)| policy.can_pay(*price, hero.wallet.get(ware.currency)));
            let Some(slot) = policy.ware(affordable).map(|ware| ware.slot) else {
                break;
            };
            let shop = site.key;
            self.ask(&Request::buy(shop, slot))?;
        }
        Ok(())
    }

    /// Takes a building's free uses, or one use if it has no price, and then the policy's paid ones.
    fn service(&mut self, site: Site) -> Result<(), Fault> {
        let policy = &self.scenario.policy;
        let option = policy.options.get(&site.id).copied();
        let mut paid = 0;
        loop {
            let (peek, context) = self.peek();
            let quote = match peek.quote(site, option, &context) {
                Ok(quote) => quote,
                Err(
                    Refusal::AlreadyPaid
                    | Refusal::FullHealth
                    | Refusal::Locked { .. }
                    | Refusal::HighestRank(_),
                ) => return Ok(()),
                Err(refusal) => return Err(refusal.into()),
            };
            let is_free = quote.is_free_use || (quote.price == 0 && self.run.uses(site.key) == 0);
            paid += u64::from(!is_free);
            let held = self.hero.wallet.get(quote.currency);
            if paid > policy.paid_uses || !policy.can_pay(quote.price, held) {
                return Ok(());
            }
            self.ask(&Request::use_service(site, option))?;
        }
    }
}

fn narrow(number: i64) -> u32 {
    u32::try_from(number.max(0)).unwrap_or(u32::MAX)
}
