//! Several looters in one world: players with their own state, shared kills, and trades.

mod players;
mod sharing;
mod stored;
mod trading;

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use reward_plugin::{
    player::{LoadPlayer, PlayerSave, PlayerUnloaded, UnloadPlayer},
    prelude::*,
    sharing::LootSharing,
};

use crate::{game::Game, saves::tour::fixture};

fn tables() -> Tables {
    Tables::from_path(fixture("../v2/party.rewards.ron")).unwrap()
}

const NAMES: [&str; 3] = ["Ada", "Bram", "Cleo"];

fn gold(amount: u64) -> Reward {
    Reward::currency("gold", amount)
}

/// A game in which each frame takes a fifth of a second.
fn game_with(plugin: impl FnOnce(RewardPlugin) -> RewardPlugin) -> Game {
    let mut game = Game::new(plugin(RewardPlugin::new(tables()).with_seed(7)));
    let frame = TimeUpdateStrategy::ManualDuration(Duration::from_millis(200));
    game.app.insert_resource(frame);
    game.watch::<PlayerUnloaded>();
    game
}

/// A game that shares in this way, and its three players.
pub fn party(sharing: LootSharing) -> (Game, [Entity; 3]) {
    let mut game = game_with(|plugin| plugin.with_sharing(sharing));
    let members = NAMES.map(|name| game.join(&PlayerSave::new(name)));
    (game, members)
}

impl Game {
    /// Loads a player that has been written as text and read again, and spawns its looter.
    fn join(&mut self, save: &PlayerSave) -> Entity {
        let text = ron::to_string(save).unwrap();
        self.send(LoadPlayer::new(ron::from_str(&text).unwrap()));
        let looter = self.spawn(Looter::new(save.id()));
        self.update();
        looter
    }

    pub fn leave(&mut self, looter: Entity) -> PlayerSave {
        let id = self.part::<Looter>(looter).id();
        self.world().despawn(looter);
        self.send(UnloadPlayer::new(id));
        self.take::<PlayerUnloaded>().remove(0).save
    }

    fn part<C: Component>(&self, entity: Entity) -> &C {
        self.app.world().get(entity).unwrap()
    }

    fn coins(&self, looter: Entity, currency: &str) -> u64 {
        self.part::<Wallet>(looter).get(currency)
    }

    fn items(&self, looter: Entity, item: &str) -> u64 {
        self.part::<Inventory>(looter).count(item)
    }

    fn kill_together(&mut self, table: &str, party: &[Entity]) {
        let monster = self.spawn(Monster::new(1).with_loot(table));
        self.send(Defeated::new(monster, party[0]).shared_with(party.iter().copied()));
        self.update();
    }
}
