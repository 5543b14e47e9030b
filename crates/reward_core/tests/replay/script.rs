//! Seeded play of any table set, with every request of a [`Session`].

use reward_core::{
    Reward, RewardKind, RollKey, Source, Stream, Tables, Vars,
    holdings::{Health, Holdings, Profile},
    rules::{
        Outcome, Site, exchange::ExchangeTerms, gear::Piece, kill::Kill, offer::Offer,
        token::TokenPool,
    },
    session::{Request, RewardSettings, Run, Session, Workspace},
};

pub struct Script {
    tables: Tables,
    run: Run,
    pool: TokenPool,
    profile: Profile,
    workspace: Workspace,
    looters: [Holdings; 2],
    dice: Stream,
    /// A hash of every grant, price and refusal so far, over all runs.
    pub digest: u64,
    pub grants: u32,
    /// Whether it leaves out what release 0.1.0 could get wrong, as listed in `CHANGELOG.md`.
    pub avoids_corrections: bool,
    /// Whether it also sells, drops and exchanges, which release 0.1.0 could not.
    pub trades: bool,
}

fn any<T>(dice: &mut Stream, all: impl IntoIterator<Item = T>) -> Option<T> {
    let all: Vec<_> = all.into_iter().collect();
    let at = dice.below(all.len() as u64) as usize;
    all.into_iter().nth(at)
}

impl Script {
    pub fn new(tables: Tables, seed: u64) -> Self {
        let mut profile = Profile::default();
        let looter = |id| {
            let mut looter = Holdings::new(id);
            looter.health = Some(Health::default());
            looter
        };
        let mut settings = RewardSettings::default();
        settings.pickups.push(RewardKind::Item.into());
        let mut script = Self {
            run: Run::new(seed, &mut profile),
            pool: TokenPool::default(),
            workspace: Workspace::new(settings),
            looters: ["ann", "bob"].map(looter),
            dice: Stream::new(seed),
            digest: 0,
            grants: 0,
            avoids_corrections: false,
            trades: false,
            tables,
            profile,
        };
        script.parts().0.adopt_tables();
        script
    }

    fn parts(&mut self) -> (Session<'_>, &mut [Holdings; 2]) {
        let Self {
            tables,
            run,
            pool,
            profile,
            workspace,
            looters,
            ..
        } = self;
        (Session::new(tables, run, pool, profile, workspace), looters)
    }

    pub fn step(&mut self) {
        if self.dice.below(400) == 0 {
            let seed = self.dice.next_u64();
            let (mut session, [ann, bob]) = self.parts();
            session.end_run(&mut [&mut *ann, &mut *bob]).unwrap();
            return session.start_run(seed, Vars::new(), &mut [ann, bob]);
        }
        let who = self.dice.below(2) as usize;
        if let Some(health) = self.looters[who].health.as_mut()
            && self.avoids_corrections
        {
            // How a wounded looter's health follows its maximum was corrected too.
            health.heal(u64::MAX);
        }
        let Some(request) = self.request(who) else {
            return;
        };
        if self.avoids_corrections && self.may_be_corrected(who, &request) {
            return;
        }
        let (mut session, looters) = self.parts();
        let served = session.serve(Some(&mut looters[who]), &request, &Vars::new());
        let (outcomes, refused) = served.map_or((Vec::new(), true), |it| (it.to_vec(), false));
        let is_grant = |outcome: &&Outcome| matches!(outcome, Outcome::Granted { .. });
        self.grants += outcomes.iter().filter(is_grant).count() as u32;
        let words = outcomes.iter().filter_map(|outcome| match outcome {
            Outcome::Spent { cost, .. } => Some(cost.amount().cast_unsigned()),
            Outcome::Refused { .. } => Some(1),
            _ => None,
        });
        for word in words.chain(refused.then_some(1)) {
            self.digest = Stream::new(self.digest ^ word).next_u64();
        }
        self.digest = Stream::new(self.digest ^ self.run.digest()).next_u64();
    }

    fn may_be_corrected(&self, who: usize, request: &Request) -> bool {
        let looter = &self.looters[who];
        let is_at_highest_rank = |reward: &Reward| {
            let curios = &self.tables.catalog().curios;
            let most = reward
                .id()
                .and_then(|id| Some((id, curios.get(id)?.max_rank?)));
            most.is_some_and(|(id, most)| looter.curios.rank(id) >= most)
        };
        let choices = self
            .run
            .offer(looter.id)
            .into_iter()
            .flat_map(Offer::choices);
        match request {
            Request::PickChoice { .. } => {
                choices.flat_map(|it| &it.rewards).any(is_at_highest_rank)
            }
            Request::Buy { .. }
            | Request::UseService { .. }
            | Request::RerollOffer { .. }
            | Request::SignContract { .. } => true,
            _ => false,
        }
    }

    /// `None` where the tables or the run lack what the request would be about.
    fn request(&mut self, who: usize) -> Option<Request> {
        let dice = &mut self.dice;
        let tables = &self.tables;
        let run = &self.run;
        let looter = &mut self.looters[who];
        let key = RollKey::from(dice.next_u64());
        let small = dice.below(4);
        let offer = run.offer(looter.id).map(Offer::number);
        let piece = any(dice, looter.inventory.gear().pieces()).map(Piece::id);
        let door = any(dice, run.route().doors()).map(|door| door.number);
        let shop = RollKey::from(looter.history.kills() / 10);
        let choice = small as usize % 3;
        let goods = |dice: &mut Stream| {
            let item = any(dice, tables.catalog().items.ids())?;
            Some(Reward::item(item, 1 + small))
        };
        Some(match dice.below(if self.trades { 48 } else { 40 }) {
            40..43 => Request::sell(
                Site::new(shop, any(dice, tables.shops().ids())?),
                goods(dice)?,
            ),
            43 => Request::drop_goods(vec![goods(dice)?], None),
            44 | 45 => Request::grant(goods(dice)?, Source::Game),
            46 | 47 => {
                let mut terms = ExchangeTerms::default();
                terms.costs.extend(goods(dice).filter(|_| small == 0));
                terms.table = any(dice, tables.loot().names());
                terms.times += small;
                Request::exchange(terms)
            }
            0..8 => {
                let mut kill = Kill::new(key, 1 + dice.below(10) as u32);
                kill.kind = any(dice, tables.monsters().ids()).filter(|_| small > 0);
                kill.gold_mult = any(dice, [1.0, 1.0, 0.7, 1.53])?;
                kill.has_chest = true;
                looter.health.as_mut()?.damage(small);
                Request::kill(kill)
            }
            8 | 9 => Request::end_fight(),
            10..13 => Request::roll(
                any(dice, tables.loot().names())?,
                (small == 0).then_some(key),
                true,
            ),
            13 => Request::open_chest(Site::new(key, any(dice, tables.loot().names())?)),
            14 => Request::stock_shop(Site::new(shop, any(dice, tables.shops().ids())?)),
            15 => Request::buy(shop, any(dice, run.wares(shop)?)?.slot),
            16 => {
                let (id, service) = any(dice, tables.services().iter())?;
                Request::use_service(Site::new(shop, id), any(dice, service.options.ids()))
            }
            17 => Request::grant(Reward::token_offer(), Source::Game),
            18..22 => Request::pick_choice(offer?, choice),
            22 if small == 0 => Request::skip_offer(offer?),
            22 if small == 1 => Request::banish_choice(offer?, 0),
            22 => Request::reroll_offer(offer?),
            23 => Request::collect(run.pickups().next()?.number),
            24 => Request::set_vars(
                Vars::new().with(any(dice, tables.variables().ids())?, small as i64 + 1),
            ),
            25 => {
                let flags = tables.flags().ids().chain(tables.classes().iter().copied());
                let mut vars = Vars::new();
                vars.set_flag(any(dice, flags)?, small == 0);
                Request::set_vars(vars)
            }
            26 if small == 0 => Request::achieve(any(dice, tables.achievements().ids())?),
            26 => Request::clear_floor(small as u32),
            27..30 => {
                let doors = tables.doors()?;
                let rooms = (0..=choice)
                    .filter_map(|_| any(dice, doors.rooms.ids()))
                    .collect();
                Request::show_doors(any(dice, doors.regions.ids())?, rooms)
            }
            30 | 31 if small == 0 => Request::reroll_door(door?),
            30 | 31 => Request::take_door(door?),
            32 if small == 0 => Request::forfeit_room(),
            32 | 33 => Request::claim_room(None),
            34 => any(
                dice,
                [
                    Request::equip_gear,
                    Request::unequip_gear,
                    Request::reforge_gear,
                ],
            )?(piece?),
            35 => any(
                dice,
                [
                    Request::sell_gear,
                    Request::discard_gear,
                    Request::reforge_gear,
                ],
            )?(piece?),
            36 => Request::add_count(any(dice, tables.milestones().iter())?.1.counter, small),
            37 if small == 0 => Request::die(),
            37 => Request::enter_floor(1 + dice.below(40) as u32),
            38 => Request::begin_day(looter.history.day().unwrap_or(0) + small / 3),
            _ => any(dice, [Request::sign_contract, Request::release_contract])?(any(
                dice,
                tables.catalog().curios.ids(),
            )?),
        })
    }
}
