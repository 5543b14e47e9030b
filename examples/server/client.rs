//! A client, with a script in place of a player. Its requests and observers are those of a local game.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use reward_plugin::{
    prelude::*,
    shop::{Sell, Sold},
    trade::{ConfirmTrade, OpenTrade, SetTradeGoods, Trade, TradeClosed},
};
use reward_replicon::LocalLooter;

use crate::{PLAYERS, WOLVES, transport};

#[derive(Resource)]
struct Script {
    port: u16,
    player: usize,
    step: Step,
    /// What it had when it first disconnected.
    left_with: Option<(Wallet, Inventory)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Hunting,
    Shopping,
    Trading,
    Leaving,
    Rejoining,
    Done,
}

impl Script {
    fn say(&self, text: impl std::fmt::Display) {
        println!("{}: {text}", PLAYERS[self.player]);
    }

    fn is_seller(&self) -> bool {
        self.player == 0
    }
}

pub fn new(port: u16, player: usize) -> Result<App> {
    let at = |step| move |script: Res<Script>| script.step == step;
    let mut app = crate::app();
    app.insert_resource(Script {
        port,
        player,
        step: Step::Hunting,
        left_with: None,
    })
    .add_observer(|it: On<Granted>, script: Res<Script>| {
        script.say(format_args!("got {}", it.reward));
    })
    .add_observer(|it: On<Refused>, script: Res<Script>| {
        script.say(format_args!("no {}: {}", it.request, it.reason));
    })
    .add_observer(buy_after_selling)
    .add_observer(|_: On<Bought>, mut script: ResMut<Script>| script.step = Step::Trading)
    .add_observer(|_: On<TradeClosed>, mut script: ResMut<Script>| script.step = Step::Leaving)
    .add_systems(
        Update,
        (
            hunt.run_if(at(Step::Hunting)),
            trade.run_if(at(Step::Trading)),
            leave.run_if(at(Step::Leaving)),
            compare.run_if(at(Step::Rejoining)),
        ),
    )
    .add_systems(
        OnEnter(ClientState::Disconnected),
        after_disconnection.run_if(not(run_once)),
    );
    transport::connect(app.world_mut(), port, player)?;
    Ok(app)
}

fn pelts(count: u64) -> Reward {
    Reward::item("pelt", count)
}

/// Collects all that it is shown, which is only its own, and then goes to the shop.
fn hunt(
    hero: Single<(Entity, &Inventory, &History), With<LocalLooter>>,
    pickups: Query<Entity, With<Pickup>>,
    shop: Single<Entity, With<Shop>>,
    mut script: ResMut<Script>,
    mut commands: Commands,
) {
    let (hero, bag, history) = *hero;
    pickups
        .iter()
        .for_each(|it| commands.trigger(Collect::new(it, hero)));
    if history.kills() == WOLVES && bag.count("pelt") == WOLVES / 2 {
        script.step = Step::Shopping;
        // The server vetoes the first sale, and the client cannot grant.
        commands.trigger(Sell::new(*shop, hero, pelts(bag.count("pelt"))));
        commands.trigger(Grant::new(hero, Reward::currency("gold", 1000)));
        commands.trigger(StockShop::new(*shop, hero));
        commands.trigger(Sell::new(*shop, hero, pelts(1)));
    }
}

fn buy_after_selling(
    sold: On<Sold>,
    wares: Query<(Entity, &Ware)>,
    script: Res<Script>,
    mut commands: Commands,
) {
    // Both see the same wares, so each reaches for another.
    if let Some((ware, _)) = wares.iter().find(|(_, it)| it.slot == script.player) {
        commands.trigger(Buy::new(ware, sold.looter));
    }
}

/// Ada offers a pelt, and Bram 6 gold. Each confirms whenever it sees both sides filled.
fn trade(
    hero: Single<(Entity, Option<&Trade>), With<LocalLooter>>,
    other: Single<Entity, (With<Looter>, Without<LocalLooter>)>,
    script: Res<Script>,
    mut acted_on: Local<Option<Option<u64>>>,
    mut commands: Commands,
) {
    let (hero, trade) = *hero;
    let revision = trade.map(|it| it.revision);
    if acted_on.replace(revision) == Some(revision) {
        return;
    }
    match trade {
        None if script.is_seller() => commands.trigger(OpenTrade::new(hero, *other)),
        Some(trade) if trade.gives.is_empty() && script.is_seller() => {
            commands.trigger(SetTradeGoods::new(hero, [pelts(1)]));
        }
        Some(trade) if trade.gives.is_empty() && !trade.gets.is_empty() => {
            commands.trigger(SetTradeGoods::new(hero, [Reward::currency("gold", 6)]));
        }
        Some(trade) if !trade.gets.is_empty() => commands.trigger(ConfirmTrade::new(hero, trade)),
        _ => {}
    }
}

fn leave(
    hero: Single<(&Wallet, &Inventory), With<LocalLooter>>,
    mut script: ResMut<Script>,
    mut commands: Commands,
) {
    if script.left_with.is_none() {
        script.left_with = Some((hero.0.clone(), hero.1.clone()));
        commands.queue(transport::disconnect);
    }
}

fn compare(
    hero: Single<(&Wallet, &Inventory), With<LocalLooter>>,
    mut script: ResMut<Script>,
    mut commands: Commands,
) {
    assert_eq!(script.left_with, Some((hero.0.clone(), hero.1.clone())));
    script.say(format_args!(
        "is back, with the same {} gold",
        hero.0.get("gold")
    ));
    script.step = Step::Done;
    commands.queue(transport::disconnect);
}

fn after_disconnection(
    remote: Query<Entity, With<Remote>>,
    mut script: ResMut<Script>,
    mut exit: MessageWriter<AppExit>,
    mut commands: Commands,
) {
    // Another connection brings all entities anew.
    remote
        .iter()
        .for_each(|it| commands.entity(it).try_despawn());
    let Script { port, player, .. } = *script;
    match script.step {
        Step::Leaving => {
            script.step = Step::Rejoining;
            commands.queue(move |world: &mut World| transport::connect(world, port, player));
        }
        Step::Done => _ = exit.write(AppExit::Success),
        _ => {
            script.say(format_args!("has no connection to a server on port {port}"));
            exit.write(AppExit::error());
        }
    }
}
