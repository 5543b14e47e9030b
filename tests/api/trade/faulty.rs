//! A store that contradicts itself causes no panic and no double payment.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use bevy::prelude::*;
use reward_plugin::{
    exchange::Exchange,
    pickup::DropGoods,
    prelude::*,
    store::{Catalog, Good, Store},
};

use super::{gold, item};
use crate::game::{Game, tables};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    NeverRemoves,
    NeverAdds,
    AddsTwice,
    RemovesTwice,
    /// Its clones share one count.
    Shared,
    /// Every third change does nothing.
    Flaky,
    /// It has room for some amounts and not for smaller ones.
    FitsOnlyEven,
}

#[derive(Component, Clone)]
struct Till {
    fault: Fault,
    gold: u64,
    shared: Arc<AtomicU64>,
}

impl Till {
    fn change(&mut self, by: i64) {
        let times = match (self.fault, by > 0) {
            (Fault::NeverAdds, true) | (Fault::NeverRemoves, false) => 0,
            (Fault::AddsTwice, true) | (Fault::RemovesTwice, false) => 2,
            (Fault::Flaky, _) => i64::from(!self.shared.fetch_add(1, Relaxed).is_multiple_of(3)),
            (Fault::Shared, _) => {
                self.shared.fetch_add(by.cast_unsigned(), Relaxed);
                0
            }
            _ => 1,
        };
        self.gold = self.gold.saturating_add_signed(by * times);
    }
}

impl Store for Till {
    fn owns(good: Good) -> bool {
        matches!(good, Good::Currency(_))
    }

    fn count(&self, _: Good) -> u64 {
        match self.fault {
            Fault::Shared => self.shared.load(Relaxed),
            _ => self.gold,
        }
    }

    fn fits(&self, _: Good, amount: u64, _: &Catalog) -> bool {
        self.fault != Fault::FitsOnlyEven || amount.is_multiple_of(2)
    }

    fn add(&mut self, _: Good, amount: u64, _: &Catalog) {
        self.change(amount.cast_signed());
    }

    fn remove(&mut self, _: Good, amount: u64) {
        self.change(-amount.cast_signed());
    }
}

fn game_with(fault: Fault) -> Game {
    let plugin = RewardPlugin::new(tables("")).with_store::<Till>();
    let mut game = Game::new(plugin);
    let hero = game.hero;
    let shared = Arc::new(AtomicU64::new(100));
    game.world().entity_mut(hero).insert(Till {
        fault,
        gold: 100,
        shared,
    });
    game
}

#[test]
fn whatever_the_fault_gold_is_neither_made_nor_lost() {
    use Fault::*;
    for fault in [
        NeverRemoves,
        NeverAdds,
        AddsTwice,
        RemovesTwice,
        Shared,
        Flaky,
        FitsOnlyEven,
    ] {
        let mut game = game_with(fault);
        let hero = game.hero;
        for round in 1..=6 {
            let buy = Exchange::new(hero).pay(gold(10)).gain(item("bar", 1));
            _ = buy.preview(game.app.world());
            game.send(buy);
            game.send(Grant::new(hero, gold(7)));
            game.send(DropGoods::new(hero, gold(3)));
            if let Some((pickup, _)) = game.ground().pop() {
                game.send(Collect::new(pickup, hero));
            }
            let held = game.get::<Till>().count(Good::Currency("gold".into()));
            let lying: i64 = game.lying().iter().map(Reward::amount).sum();
            let bars = game.get::<Inventory>().count("bar");
            assert_eq!(
                held + lying.unsigned_abs() + 10 * bars,
                100 + 7 * round,
                "{fault:?}"
            );
        }
    }
}

#[test]
fn the_refusal_names_the_store_and_the_good() {
    let faulty = Refusal::FaultyStore(Subject::currency("gold"));
    let mut game = game_with(Fault::NeverRemoves);
    assert_eq!(game.refusal_of(Spend::new(game.hero, gold(1))), faulty);

    let mut game = game_with(Fault::NeverAdds);
    game.send(Grant::new(game.hero, gold(7)));
    assert_eq!(
        (game.grants(), game.refusals(), game.lying()),
        (vec![], vec![faulty], vec![gold(7)])
    );
}
