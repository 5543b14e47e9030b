//! One looter walking through doors, without an engine.

use reward_core::{
    Id, Preset, Refusal, Reward, Source, Tables, Vars,
    holdings::{Counts, Health, Holdings, Profile},
    rules::{
        Outcome,
        door::{Door, DoorOdds},
        token::TokenPool,
    },
    session::{Peek, Request, Run, Session, Workspace},
};

#[derive(Clone)]
pub struct Walker {
    pub tables: Tables,
    pub run: Run,
    pub pool: TokenPool,
    pub profile: Profile,
    pub hero: Holdings,
    pub region: Id,
}

pub fn ids(names: &[&str]) -> Vec<Id> {
    names.iter().copied().map(Id::new).collect()
}

/// What a door shows.
pub fn shown(door: &Door) -> &'static str {
    door.reward.map_or("nothing", Id::as_str)
}

impl Walker {
    /// At the start of the first region.
    pub fn new(tables: Tables, seed: u64) -> Self {
        let mut profile = Profile::default();
        let mut hero = Holdings::new("hero");
        hero.health = Some(Health::default());
        let region = tables.doors().unwrap().regions.ids().next().unwrap();
        Self {
            region,
            run: Run::new(seed, &mut profile),
            pool: TokenPool::default(),
            tables,
            profile,
            hero,
        }
    }

    /// In the gauntlet, having had a boon, so that every copy of a fresh bag is eligible.
    pub fn gauntlet(seed: u64) -> Self {
        let mut walker = Self::new(Preset::Gauntlet.tables(), seed);
        walker.grant(Reward::curio("aegis"));
        let table = "doors.patrons.athena".into();
        let key = None;
        walker.serve(Request::roll(table, key, false)).unwrap();
        walker
    }

    pub fn with<T>(&mut self, act: impl FnOnce(&mut Session, &mut Holdings) -> T) -> T {
        let mut workspace = Workspace::default();
        let run = &mut self.run;
        let pool = &mut self.pool;
        let profile = &mut self.profile;
        let mut session = Session::new(&self.tables, run, pool, profile, &mut workspace);
        act(&mut session, &mut self.hero)
    }

    pub fn serve(&mut self, request: Request) -> Result<Vec<Outcome>, Refusal> {
        self.with(|session, hero| Ok(session.serve(Some(hero), &request, &Vars::new())?.to_vec()))
    }

    /// Why a request is refused, having checked that it changed nothing.
    #[track_caller]
    pub fn refusal(&mut self, request: Request) -> Refusal {
        let before = (self.run.clone(), self.hero.clone(), self.profile.clone());
        let refusal = self.serve(request).unwrap_err();
        assert!(before == (self.run.clone(), self.hero.clone(), self.profile.clone()));
        refusal
    }

    pub fn grant(&mut self, reward: Reward) {
        let source = Source::Game;
        self.serve(Request::grant(reward, source)).unwrap();
    }

    pub fn set(&mut self, vars: Vars) {
        self.serve(Request::set_vars(vars)).unwrap();
    }

    pub fn show(&mut self, rooms: &[&str]) -> Vec<Door> {
        let region = self.region;
        let rooms = ids(rooms);
        self.serve(Request::show_doors(region, rooms)).unwrap();
        self.run.route().doors().to_vec()
    }

    pub fn reroll(&mut self, slot: usize) -> Door {
        let number = self.run.route().doors()[slot].number;
        self.serve(Request::reroll_door(number)).unwrap();
        self.run.route().doors()[slot].clone()
    }

    pub fn take(&mut self, door: &Door) {
        self.serve(Request::take_door(door.number)).unwrap();
    }

    /// Goes into the one room on offer.
    pub fn enter(&mut self, room: &str) -> Door {
        let door = self.show(&[room]).remove(0);
        self.take(&door);
        door
    }

    /// Goes through a room without its reward.
    pub fn pass(&mut self, room: &str) -> Door {
        let door = self.enter(room);
        _ = self.serve(Request::forfeit_room());
        door
    }

    /// Claims from the room, and returns the grants.
    pub fn claim(&mut self, patron: Option<Id>) -> Vec<Reward> {
        let outcomes = self.serve(Request::claim_room(patron)).unwrap();
        let granted = |outcome| match outcome {
            Outcome::Granted { reward, .. } => Some(reward),
            _ => None,
        };
        outcomes.into_iter().filter_map(granted).collect()
    }

    pub fn tally(&self) -> (u64, u64) {
        let tally = self.run.route().tally();
        (tally.steered, tally.rooms)
    }

    pub fn bag(&self, store: &str) -> Counts {
        self.run.route().bag(self.tables.doors().unwrap(), store)
    }

    pub fn odds(&self, rooms: &[&str]) -> DoorOdds {
        let peek = Peek::new(&self.tables, &self.run, &self.pool, &self.profile);
        let context = peek.context(Some(&self.hero));
        peek.door_odds(self.region, &ids(rooms), &context).unwrap()
    }

    pub fn next_run(&mut self, seed: u64) {
        self.with(|session, hero| session.start_run(seed, Vars::new(), &mut [hero]));
    }
}
