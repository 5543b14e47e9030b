//! A game that has its own purse and a grid bag with weight. It gets drops, a merchant that buys and
//! sells, a recipe and overflow to the ground, by the two trait impls in `glue.rs`.

mod bag;
mod glue;

use bevy::prelude::*;
use reward_plugin::{pickup::Overflowed, prelude::*, shop::Sell};

use self::bag::{Bag, Purse};

struct Game {
    app: App,
    hero: Entity,
}

impl Game {
    fn send(&mut self, request: impl RewardRequest) {
        self.app.world_mut().trigger(request);
        self.app.update();
    }

    /// The hero's gold, ore, swords and shields, by the game's own components.
    fn holdings(&self) -> (u64, [usize; 3]) {
        let (purse, bag) = (self.app.world().entity(self.hero)).components::<(&Purse, &Bag)>();
        let counts = ["ore", "sword", "shield"].map(|it| bag.count_of(it));
        println!(
            "{} gold, {counts:?} ore, swords and shields, {} g",
            purse.0,
            bag.grams()
        );
        (purse.0, counts)
    }

    /// The entity of the first ware or pickup that has this item.
    fn find<C: Component>(&mut self, item: &str, reward: fn(&C) -> &Reward) -> Result<Entity> {
        let world = self.app.world_mut();
        let mut all = world.query::<(Entity, &C)>();
        let found = all
            .iter(world)
            .find(|it| reward(it.1).id() == Some(item.into()));
        Ok(found.ok_or("there is none")?.0)
    }
}

fn main() -> Result {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, glue::plugin().with_seed(7)))
        .add_observer(|it: On<Overflowed>| println!("no room for {}", it.reward))
        .add_observer(|it: On<Refused>| println!("refused: {}", it.reason));
    let world = app.world_mut();
    let bag = Bag::new(UVec2::new(4, 2), 11_000);
    let hero = world.spawn((Looter::default(), Purse(15), bag)).id();
    let golem = world.spawn(Monster::new(1).with_loot("golem")).id();
    let merchant = world.spawn(Shop::new("merchant")).id();
    let anvil = world.spawn(Service::new("anvil")).id();
    let mut game = Game { app, hero };

    // Seven ore would fit the grid, but the hero can carry only five.
    game.send(Defeated::new(golem, hero));
    assert_eq!(game.holdings(), (35, [5, 0, 0]));

    // The shield is too heavy now, so the hero keeps its gold.
    game.send(StockShop::new(merchant, hero));
    let shield = game.find("shield", |ware: &Ware| &ware.reward)?;
    game.send(Buy::new(shield, hero));
    assert_eq!(game.holdings(), (35, [5, 0, 0]));

    // The sword takes the cells and the weight that its ore leaves free.
    game.send(UseService::new(anvil, hero));
    assert_eq!(game.holdings(), (30, [2, 1, 0]));

    // One of the two ore on the ground fits, and the other stays there.
    let rest = game.find("ore", |pickup: &Pickup| &pickup.reward)?;
    game.send(Collect::new(rest, hero));
    assert_eq!(game.holdings(), (30, [3, 1, 0]));
    let lying = game.app.world().get::<Pickup>(rest).ok_or("it is gone")?;
    assert_eq!(lying.reward, Reward::item("ore", 1));

    // Half of 40, and back again for the same.
    game.send(Sell::new(merchant, hero, Reward::item("sword", 1)));
    assert_eq!(game.holdings(), (50, [3, 0, 0]));
    let sword = game.find("sword", |ware: &Ware| &ware.reward)?;
    game.send(Buy::new(sword, hero));
    assert_eq!(game.holdings(), (30, [3, 1, 0]));

    // The game changes its bag without a word to the plugin, which sees the room at once.
    let mut bag = game.app.world_mut().get_mut::<Bag>(hero).ok_or("no bag")?;
    ["sword", "ore"].into_iter().for_each(|it| bag.take_out(it));
    game.send(Buy::new(shield, hero));
    assert_eq!(game.holdings(), (0, [2, 0, 1]));
    Ok(())
}
