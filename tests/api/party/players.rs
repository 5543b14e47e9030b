//! Looters with their own profile and pool, which come and go in mid-run.

use bevy::prelude::*;
use reward_plugin::{
    gift::Give,
    player::{LoadPlayer, PlayerSave, PlayerUnloaded, UnloadPlayer},
    prelude::*,
    sharing::LootSharing,
};

use super::{game_with, gold, party, tables};
use crate::{game::Game, saves::tour::fixture};

fn gems(amount: u64) -> Reward {
    Reward::currency("gems", amount)
}

impl Game {
    fn take_token(&mut self, looter: Entity) {
        self.send(OpenOffer::tokens(looter));
        if let Some((offer, _)) = self.offer_of(looter) {
            self.send(PickChoice::new(offer, 0));
        }
    }

    fn roll_for(&mut self, looter: Entity, table: &str) {
        self.send(RollTable::new(table).granted_to(looter));
    }

    fn copy(&self, id: &str) -> PlayerSave {
        PlayerSave::capture(self.app.world(), id).unwrap()
    }

    /// Gives a player something of all that is its own, and leaves it one roll short of each pity.
    fn live_a_little(&mut self, looter: Entity) {
        self.send(Grant::new(looter, gold(5)));
        self.send(Achieve::new(looter, "first"));
        self.take_token(looter);
        for table in ["wish", "wish", "luck", "luck"] {
            self.roll_for(looter, table);
        }
        self.send(OpenOffer::table(looter, "cards"));
    }

    fn assert_has_lived(&mut self, looter: Entity) {
        assert_eq!(["gold", "gems"].map(|it| self.coins(looter, it)), [15, 1]);
        let (offer, choices) = self.offer_of(looter).unwrap();
        assert_eq!(choices.len(), 2);
        self.send(SkipOffer::new(offer));
        (0..2).for_each(|_| self.take_token(looter));
        assert_eq!(self.part::<Stats>(looter).get("might"), 2);
        self.roll_for(looter, "wish");
        self.roll_for(looter, "luck");
        assert_eq!(["star", "moon"].map(|it| self.items(looter, it)), [1, 1]);
        self.send(Achieve::new(looter, "first"));
        assert_eq!(self.refusals(), [Refusal::AlreadyPaid]);
    }
}

#[test]
fn each_player_has_its_own_achievements_pool_and_pity() {
    let (mut game, [ada, bram, _]) = party(LootSharing::Open);
    let shared = (game.state().1, game.resource::<TokenPool>().clone());
    game.live_a_little(ada);
    game.live_a_little(bram);
    game.assert_has_lived(ada);
    game.assert_has_lived(bram);
    assert_eq!(
        (game.state().1, game.resource::<TokenPool>().clone()),
        shared
    );
}

#[test]
fn questions_and_previews_read_the_players_own_state() {
    let (mut game, [ada, bram, _]) = party(LootSharing::Open);
    game.live_a_little(ada);
    let ask = move |In(looter): In<Entity>, rewards: Rewards| {
        let view = rewards.of(looter).unwrap();
        (
            view.profile().has_achievement("first"),
            view.pool().remaining(),
            view.odds("wish").unwrap().chance(Subject::item("star")),
            rewards.preview(&Achieve::new(looter, "first")).is_ok(),
        )
    };
    let ask = game.world().register_system(ask);
    let answers = [ada, bram].map(|it| game.world().run_system_with(ask, it).unwrap());
    assert_eq!(answers, [(true, 1, 1.0, false), (false, 2, 0.0, true)]);
}

#[test]
fn a_player_may_draw_from_the_shared_pool_and_leaves_its_tokens_there() {
    let mut game = game_with(|plugin| plugin);
    let ada = game.join(&PlayerSave::new("Ada").with_shared_pool());
    game.take_token(ada);
    game.send(OpenOffer::tokens(ada));
    assert_eq!(game.resource::<TokenPool>().cells()[0].left(), 0);
    game.leave(ada);
    assert_eq!(game.resource::<TokenPool>().cells()[0].left(), 1);
}

#[test]
fn a_player_leaves_and_comes_back_with_all_that_it_had_and_no_more() {
    let (mut game, [mut ada, bram, _]) = party(LootSharing::Open);
    game.live_a_little(ada);
    game.live_a_little(bram);
    let others = game.copy("Bram");
    for _ in 0..3 {
        let save = game.leave(ada);
        assert!(game.state().0.looters().iter().all(|it| it.id != "Ada"));
        ada = game.join(&save);
    }
    assert_eq!(game.copy("Bram"), others);
    game.assert_has_lived(ada);
}

#[test]
fn a_player_goes_on_in_another_servers_run_whether_it_is_spawned_before_the_load_or_after() {
    let (mut game, [ada, ..]) = party(LootSharing::Open);
    game.live_a_little(ada);
    for save in [game.copy("Ada"), game.leave(ada)] {
        let mut other = game_with(|plugin| plugin.with_seed(8));
        let ada = other.join(&save);
        other.assert_has_lived(ada);

        let mut other = game_with(|plugin| plugin.with_seed(8));
        let ada = other.spawn(Looter::new("Ada"));
        other.update();
        other.send(LoadPlayer::new(save));
        other.assert_has_lived(ada);
    }
}

#[test]
fn a_player_loads_in_its_turn_while_the_tables_load() {
    let (mut game, [ada, ..]) = party(LootSharing::Open);
    game.live_a_little(ada);
    let save = game.leave(ada);
    let mut other = Game::without_tables();
    let ada = other.join(&save);
    let waiting = other.state();
    other.send(SwitchTables::new(tables()));
    other.assert_has_lived(ada);
    other.load(&waiting);
    other.assert_has_lived(ada);
}

#[test]
fn no_old_copy_brings_back_what_was_given_away() {
    let (mut game, [ada, bram, _]) = party(LootSharing::Open);
    let first = game.leave(ada);
    let ada = game.join(&first);
    let autosave = game.copy("Ada");
    game.send(Give::new(ada, bram, gold(10)));
    game.send(LoadPlayer::new(autosave.clone()));
    assert_eq!(game.refusals(), [Refusal::PlayerPresent("Ada".into())]);

    let last = game.leave(ada);
    let saved = game.state();
    game.load(&saved);
    for is_next_run in [false, true] {
        if is_next_run {
            game.send(StartRun::new(8));
        }
        for old in [&PlayerSave::new("Ada"), &first, &autosave] {
            let ada = game.join(old);
            game.send(Grant::new(ada, gold(1)));
            let id = "Ada".into();
            assert_eq!(
                game.refusals(),
                [Refusal::OldPlayerSave(id), Refusal::PlayerAway(id)]
            );
            assert_eq!(game.coins(ada, "gold"), 0);
            game.world().despawn(ada);
        }
    }
    game.join(&last);
    assert_eq!(game.refusals(), []);
}

#[test]
fn unloading_empties_a_looter_that_is_still_spawned_until_it_is_loaded_again() {
    let (mut game, [ada, ..]) = party(LootSharing::Open);
    game.live_a_little(ada);
    game.send(UnloadPlayer::new("Ada"));
    game.update();
    assert_eq!(game.coins(ada, "gold"), 0);
    assert!(game.offer_of(ada).is_none());
    game.send(UnloadPlayer::new("Ada"));
    assert_eq!(game.refusals(), [Refusal::NoPlayer("Ada".into())]);
    let save = game.take::<PlayerUnloaded>().remove(0).save;
    game.send(LoadPlayer::new(save));
    game.assert_has_lived(ada);
}

#[test]
fn a_kill_that_waits_leaves_with_its_player_also_through_a_save() {
    let (mut game, [ada, ..]) = party(LootSharing::Open);
    let monster = game.spawn(Monster::new(1));
    game.send(Defeated::new(monster, ada));
    let waiting = game.state();
    assert_eq!(game.leave(ada).holdings().unwrap().wallet.get("gold"), 17);

    let mut restarted = game_with(|plugin| plugin);
    restarted.load(&waiting);
    restarted.update();
    restarted.send(UnloadPlayer::new("Ada"));
    let save = restarted.take::<PlayerUnloaded>().remove(0).save;
    assert_eq!(save.holdings().unwrap().wallet.get("gold"), 17);
}

#[test]
fn a_player_whose_run_has_ended_meanwhile_fares_as_those_who_stayed() {
    let (mut game, [ada, bram, _]) = party(LootSharing::Open);
    for looter in [ada, bram] {
        game.live_a_little(looter);
        game.send(Grant::new(looter, gems(4)));
    }
    let save = game.leave(ada);
    game.send(EndRun::new());
    game.send(StartRun::new(8));
    let mut ada = game.join(&save);
    for _ in 0..2 {
        for (looter, id) in [(ada, "Ada"), (bram, "Bram")] {
            assert_eq!(["gold", "gems"].map(|it| game.coins(looter, it)), [10, 5]);
            assert!(game.offer_of(looter).is_none());
            let copy = game.copy(id);
            assert_eq!(
                copy.profile().account(id).unwrap().currencies().get("gems"),
                5
            );
        }
        let save = game.leave(ada);
        game.send(StartRun::new(8));
        ada = game.join(&save);
    }
    assert_eq!(game.resource::<Profile>().accounts().count(), 0);
}

#[test]
fn a_player_keeps_its_variables_through_the_end_of_a_run_that_it_had_left() {
    let (mut game, [ada, ..]) = party(LootSharing::Open);
    let vars = Vars::new().with_flag("mage");
    game.world().entity_mut(ada).insert(vars.clone());
    game.send(Grant::new(ada, gold(1)));
    let save = game.leave(ada);
    game.send(StartRun::new(8));
    let ada = game.join(&save);
    assert_eq!((game.part(ada), game.coins(ada, "gold")), (&vars, 10));
}

#[test]
fn loading_a_run_takes_its_own_players_back_and_leaves_the_others_as_they_are() {
    let (mut game, [ada, bram, cleo]) = party(LootSharing::Open);
    let left = game.leave(cleo);
    let saved = game.state();
    game.send(Grant::new(bram, gold(1)));
    let others = [left, PlayerSave::new("Dev")].map(|save| game.join(&save));
    others.into_iter().for_each(|it| game.live_a_little(it));
    game.load(&saved);
    assert_eq!([ada, bram].map(|it| game.coins(it, "gold")), [10, 10]);
    assert_eq!(game.resource::<Run>().players().count(), 4);
    others.into_iter().for_each(|it| game.assert_has_lived(it));
}

#[test]
fn a_looter_that_has_played_under_the_shared_profile_is_not_replaced_by_a_player() {
    let mut game = game_with(|plugin| plugin);
    game.give(gold(3));
    game.send(LoadPlayer::new(PlayerSave::new("looter")));
    assert_eq!(game.refusals(), [Refusal::PlayerPresent("looter".into())]);
    assert_eq!(game.gold(), 13);
}

#[test]
fn only_a_run_with_players_is_saved_as_version_2() {
    let mut game = game_with(|plugin| plugin);
    let version = |game: &Game| serde_json::to_value(game.state().0).unwrap()["version"].clone();
    assert_eq!(version(&game), 1);
    game.join(&PlayerSave::new("Ada"));
    assert_eq!(version(&game), 2);
}

#[test]
fn the_stored_player_of_version_1_plays_on_and_a_newer_one_is_refused_as_such() {
    let text = std::fs::read_to_string(fixture("../v2/player.ron")).unwrap();
    let mut game = game_with(|plugin| plugin);
    let ada = game.join(&ron::from_str(&text).unwrap());
    game.assert_has_lived(ada);
    let newer = ron::from_str::<PlayerSave>(&text.replacen("version: 1", "version: 9", 1));
    assert!(newer.unwrap_err().to_string().contains("version 9, newer"));
}
