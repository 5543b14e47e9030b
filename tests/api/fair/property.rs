//! Random requests on random tables that have no warning.
//!
//! `REWARD_FAIR_SETS=8000 cargo test --release --test api fair::property` tries more sets.

use std::collections::BTreeMap;

use reward_core::{
    Reward, RollKey, Source, Stream, Tables, Vars,
    holdings::{Health, Holdings, Profile},
    rules::{Outcome, Site, gear::Piece, offer::Offer, token::TokenPool},
    session::{Peek, Request, Run, Session, Workspace},
};

use super::random_tables;
use crate::game::number_from_env;

const STEPS: u32 = 150;

/// A game whose copy can be played on apart.
#[derive(Clone)]
struct Play {
    tables: Tables,
    run: Run,
    pool: TokenPool,
    profile: Profile,
    hero: Holdings,
}

/// Health, gold and gems.
type Fortune = [u64; 3];

impl Play {
    fn new(tables: Tables, seed: u64) -> Self {
        let mut profile = Profile::default();
        let mut play = Self {
            run: Run::new(seed, &mut profile),
            pool: TokenPool::default(),
            hero: Holdings::new("hero"),
            tables,
            profile,
        };
        play.hero.health = Some(Health::default());
        play.serve(&Request::begin_fight());
        play
    }

    /// `None` if the request is refused.
    fn serve(&mut self, request: &Request) -> Option<Vec<Outcome>> {
        let workspace = &mut Workspace::default();
        let Self {
            tables,
            run,
            pool,
            profile,
            hero,
        } = self;
        let mut session = Session::new(tables, run, pool, profile, workspace);
        Some(
            session
                .serve(Some(hero), request, &Vars::new())
                .ok()?
                .to_vec(),
        )
    }

    fn fortune(&self) -> Fortune {
        let health = self.hero.health.as_ref().unwrap().current();
        [
            health,
            self.hero.wallet.get("gold"),
            self.hero.wallet.get("gems"),
        ]
    }

    /// All else that the hero holds. Pieces are told apart by their affixes, not by their numbers.
    fn belongings(&self) -> String {
        let Holdings {
            inventory,
            curios,
            stats,
            ..
        } = &self.hero;
        let gear = inventory.gear();
        let mut pieces: Vec<_> = (gear.pieces())
            .map(|it| (it.affixes()[0].id, gear.is_equipped(it.id())))
            .collect();
        pieces.sort();
        let items: Vec<_> = inventory.iter().collect();
        let curios: Vec<_> = curios.iter().collect();
        format!("{pieces:?} {items:?} {curios:?} {}", stats.get("luck"))
    }

    fn any_request(&self, dice: &mut Stream) -> Option<Request> {
        let id = ["a", "b"][dice.below(2) as usize];
        let site = Site::new(RollKey::new(id), id);
        let contract = ["vigour", "frailty"][dice.below(2) as usize].into();
        let mut pieces = self.hero.inventory.gear().pieces();
        let piece = pieces
            .nth(dice.below(pieces.len() as u64) as usize)
            .map(Piece::id);
        let offer = self.run.offer("hero").map(Offer::number);
        let choice = dice.below(3) as usize;
        let held = [
            Reward::item("amulet", 1),
            Reward::item("pie", 1),
            Reward::curio("ward"),
        ];
        Some(match dice.below(24) {
            0 | 1 => Request::restock_shop(site),
            2..6 => Request::buy(site.key, dice.below(4) as usize),
            6 | 7 => Request::use_service(site, None),
            8..11 => Request::sign_contract(contract),
            11..14 => Request::release_contract(contract),
            14 | 15 => Request::equip_gear(piece?),
            16 => Request::unequip_gear(piece?),
            17 => Request::sell_gear(piece?),
            18 | 19 => Request::spend(vec![held[choice].clone()], Source::Game),
            _ if offer.is_none() => Request::grant(Reward::offer("t"), Source::Game),
            20 | 21 => Request::reroll_offer(offer?),
            22 => Request::skip_offer(offer?),
            _ => Request::pick_choice(offer?, choice),
        })
    }

    /// Whether the request is the use of a service whose table draws, and states a chance of a drop.
    fn buys_a_chance(&self, request: &Request) -> bool {
        let Request::UseService { site, .. } = request else {
            return false;
        };
        let table = format!("services.{}.o", site.id);
        let peek = Peek::new(&self.tables, &self.run, &self.pool, &self.profile);
        let context = peek.context(Some(&self.hero));
        let loot = self.tables.loot();
        loot.fixed_drops(&*table, &context).unwrap().is_none()
            && !loot.odds(&*table, &context).unwrap().drops.is_empty()
    }

    /// Whether the hero differs from `before` in more than having paid.
    fn has_gained_on(&self, before: &Self, outcomes: &[Outcome]) -> bool {
        let is_coin = |outcome: &Outcome| {
            matches!(
                outcome,
                Outcome::Granted {
                    reward: Reward::Currency { amount: 1.., .. },
                    ..
                }
            )
        };
        self.belongings() != before.belongings()
            || self.fortune()[0] > before.fortune()[0]
            || outcomes.iter().any(is_coin)
    }

    fn assert_each_choice_can_be_taken(&self) {
        let offer = self.run.offer("hero").unwrap();
        for (at, choice) in offer.choices().iter().enumerate() {
            let mut after = self.clone();
            let outcomes = after.serve(&Request::pick_choice(offer.number(), at));
            let heals = choice.rewards.iter().any(|it| *it == Reward::heal(6));
            assert!(
                after.has_gained_on(self, &outcomes.unwrap()) || heals,
                "`{choice}` does nothing"
            );
        }
    }
}

/// How often each property was put to the test.
#[derive(Debug, Default)]
struct Tally {
    round_trips: u64,
    payments: u64,
    offers: u64,
}

fn play(mut play: Play, dice: &mut Stream, tally: &mut Tally) {
    // The fortunes that the hero has had with each set of belongings, since its last windfall.
    let mut past = BTreeMap::<String, Vec<Fortune>>::new();
    for _ in 0..STEPS {
        if dice.below(12) == 0 {
            let health = play.hero.health.as_mut().unwrap();
            health.damage(dice.below(2 * health.current()).min(health.current() - 1));
            past.clear();
        }
        past.entry(play.belongings())
            .or_default()
            .push(play.fortune());
        let before = play.clone();
        let Some(request) = play.any_request(dice) else {
            continue;
        };
        let Some(outcomes) = play.serve(&request) else {
            continue;
        };

        let is_gamble = before.buys_a_chance(&request);
        if matches!(request, Request::Buy { .. } | Request::UseService { .. }) {
            tally.payments += 1;
            assert!(
                is_gamble || play.has_gained_on(&before, &outcomes),
                "{outcomes:?}"
            );
        }
        if outcomes
            .iter()
            .any(|it| matches!(it, Outcome::OfferOpened { .. }))
        {
            tally.offers += 1;
            play.assert_each_choice_can_be_taken();
        }
        if is_gamble || matches!(request, Request::PickChoice { .. }) {
            past.clear();
        }
        let now = play.fortune();
        for then in past.get(&play.belongings()).into_iter().flatten() {
            tally.round_trips += u64::from(play.belongings() != before.belongings());
            let has_lost_any = now.iter().zip(then).any(|(now, then)| now < then);
            assert!(
                has_lost_any || now == *then,
                "{then:?} became {now:?} by {request:?}"
            );
        }
    }
}

#[test]
fn no_round_trip_gains_each_payment_buys_something_and_each_choice_can_be_taken() {
    let mut tally = Tally::default();
    for seed in 0..number_from_env("REWARD_FAIR_SETS", 500) {
        let text = random_tables::write(seed);
        let tables = Tables::from_ron(&text).unwrap();
        if tables.warnings().is_empty() {
            let game = || play(Play::new(tables, seed), &mut Stream::new(!seed), &mut tally);
            let played = std::panic::catch_unwind(std::panic::AssertUnwindSafe(game));
            assert!(played.is_ok(), "set {seed}:\n{text}");
        }
    }
    println!("{tally:?}");
    assert!(tally.round_trips.min(tally.payments).min(tally.offers) > 500);
}
