//! What each member of a party gets of a kill.

use std::time::Duration;

use bevy::prelude::*;
use reward_core::Stream;
use reward_plugin::{
    pickup::DropGoods,
    player::PlayerSave,
    prelude::*,
    sharing::{Bid, BiddingClosed, BiddingOpened, BiddingTimer, LootSharing, PlaceBid, StepAway},
};

use super::{NAMES, game_with, gold, party};
use crate::game::Game;

const NEED_BEFORE_GREED: LootSharing = LootSharing::NeedBeforeGreed(Duration::from_secs(1));

impl Game {
    fn clubs(&self, party: [Entity; 3]) -> [u64; 3] {
        party.map(|member| self.items(member, "club"))
    }

    fn only_pickup(&mut self) -> Entity {
        let [pickup] = self.all::<Pickup>().try_into().unwrap();
        pickup
    }

    /// Kills an ogre, and returns the pickup of its club.
    fn ogre(&mut self, party: [Entity; 3]) -> Entity {
        self.kill_together("ogre", &party);
        self.only_pickup()
    }
}

/// As `party`, with every item and coin of a kill left on the ground.
fn party_with_pickups(sharing: LootSharing) -> (Game, [Entity; 3]) {
    let kinds = [RewardKind::Item, RewardKind::Currency];
    let mut game = game_with(|plugin| plugin.with_sharing(sharing).with_pickups(kinds));
    let members = NAMES.map(|name| game.join(&PlayerSave::new(name)));
    (game, members)
}

#[test]
fn gold_and_experience_split_without_a_loss_and_the_odd_ones_go_round() {
    for sharing in [
        LootSharing::FirstCome,
        LootSharing::RoundRobin,
        NEED_BEFORE_GREED,
    ] {
        let (mut game, members) = party(sharing);
        for kills in 1..=3 {
            let monster = game.spawn(Monster::new(1));
            game.send(Defeated::new(monster, members[1]).shared_with(members));
            game.update();
            let coins = members.map(|it| game.coins(it, "gold") - 10);
            let points = members.map(|it| game.part::<Experience>(it).total());
            for (parts, whole) in [(coins, 7 * kills), (points, 5 * kills)] {
                assert_eq!(parts.iter().sum::<u64>(), whole);
                assert!(
                    parts
                        .iter()
                        .all(|part| part.abs_diff(whole / 3) <= 1 && *part >= whole / 3)
                );
            }
            assert_eq!(
                members.map(|it| game.part::<History>(it).kills()),
                [kills; 3]
            );
        }
    }
}

#[test]
fn a_party_gets_just_what_its_first_member_would_have_alone_whoever_takes_part() {
    let (mut game, members) = party(LootSharing::RoundRobin);
    let (mut alone, [ada, ..]) = party(LootSharing::Open);
    let mut dice = Stream::new(1);
    for _ in 0..50 {
        let others = members[1..].iter().copied().filter(|_| dice.chance(0.7));
        let present: Vec<_> = [members[0]].into_iter().chain(others).collect();
        game.kill_together("hoard", &present);
        alone.kill_together("hoard", &[ada]);
    }
    let shared: u64 = members.iter().map(|it| game.coins(*it, "gold") - 10).sum();
    assert_eq!(shared, alone.coins(ada, "gold") - 10);
}

#[test]
fn a_gain_stat_raises_only_its_holders_share() {
    let (mut game, members) = party(LootSharing::RoundRobin);
    game.send(Grant::new(members[0], Reward::stat("gold_gain", 100)));
    game.send(Grant::new(members[2], Reward::stat("gold_gain", 200)));
    (0..3).for_each(|_| game.kill_together("ogre", &members));
    assert_eq!(members.map(|it| game.coins(it, "gold") - 10), [14, 7, 21]);
}

#[test]
fn personal_loot_is_a_whole_roll_that_only_its_owner_can_take() {
    let (mut game, members) = party_with_pickups(LootSharing::Personal);
    game.kill_together("ogre", &members);
    let pickups = game.all::<Pickup>();
    let own = |it: &&Entity| game.part::<Pickup>(**it).is_for("Cleo");
    assert_eq!((pickups.len(), pickups.iter().filter(own).count()), (6, 2));
    pickups
        .iter()
        .for_each(|it| game.send(Collect::new(*it, members[2])));
    assert_eq!(game.refusals(), vec![Refusal::NotYours; 4]);
    assert_eq!(
        (game.coins(members[2], "gold"), game.clubs(members)),
        (17, [0, 0, 1])
    );
}

#[test]
fn what_a_looter_drops_is_for_anyone_but_what_it_had_no_room_for_is_not() {
    let (mut game, [ada, bram, _]) = party(LootSharing::Personal);
    game.send(DropGoods::new(ada, gold(4)));
    let dropped = game.only_pickup();
    game.send(Collect::new(dropped, bram));
    assert_eq!(game.coins(bram, "gold"), 14);
    for item in ["a", "b", "c", "d", "e"] {
        game.send(Grant::new(ada, Reward::item(item, 1)));
    }
    let overflow = game.only_pickup();
    game.send(Collect::new(overflow, bram));
    assert_eq!(game.refusals(), [Refusal::NotYours]);
}

#[test]
fn first_come_drops_go_to_the_quickest_but_a_share_of_gold_does_not() {
    let (mut game, members) = party_with_pickups(LootSharing::FirstCome);
    game.kill_together("ogre", &members);
    for member in [members[2], members[0], members[1]] {
        (game.all::<Pickup>().into_iter()).for_each(|it| game.send(Collect::new(it, member)));
    }
    assert_eq!(game.clubs(members), [0, 0, 1]);
    assert_eq!(members.map(|it| game.coins(it, "gold")), [13, 12, 12]);
}

#[test]
fn round_robin_gives_each_drop_to_the_member_who_has_waited_longest() {
    let (mut game, members @ [ada, bram, _]) = party(LootSharing::RoundRobin);
    (0..3).for_each(|_| game.kill_together("ogre", &[bram, ada]));
    assert_eq!(game.clubs(members), [2, 1, 0]);
    let saved = game.state();
    game.load(&saved);
    for expected in [[2, 1, 1], [2, 2, 1], [3, 2, 1]] {
        game.kill_together("ogre", &members);
        assert_eq!(game.clubs(members), expected);
    }
}

#[test]
fn a_share_waits_for_a_member_who_left_before_the_kill_was_settled() {
    let (mut game, members @ [_, bram, _]) = party(LootSharing::RoundRobin);
    game.kill_together("ogre", &members);
    let monster = game.spawn(Monster::new(1).with_loot("ogre"));
    game.send(Defeated::new(monster, members[0]).shared_with(members));
    let save = game.leave(bram);
    assert_eq!(game.resource::<Run>().shares_due("Bram").count(), 3);
    let saved = game.state();
    game.load(&saved);
    let bram = game.join(&save);
    assert_eq!(
        (game.items(bram, "club"), game.coins(bram, "gold")),
        (1, 15)
    );
    assert_eq!(game.resource::<Run>().shares_due("Bram").count(), 0);
}

#[test]
fn a_share_outlasts_its_run_but_the_kill_counts_in_no_other() {
    let (mut game, members @ [_, bram, _]) = party(LootSharing::RoundRobin);
    let monster = game.spawn(Monster::new(1).with_loot("ogre"));
    game.send(Defeated::new(monster, members[0]).shared_with(members));
    let save = game.leave(bram);
    game.send(StartRun::new(8));
    let away = game.spawn(Looter::new("Bram"));
    game.update();
    assert_eq!(game.refusals(), []);
    game.world().despawn(away);
    let bram = game.join(&save);
    assert_eq!(game.coins(bram, "gold"), 12);
    assert_eq!(game.part::<History>(bram).kills(), 0);
}

#[test]
fn a_save_from_the_middle_of_a_shared_kill_pays_each_member_once() {
    for told in 0..7 {
        let (mut game, members) = party(LootSharing::RoundRobin);
        #[derive(Resource)]
        struct Saves(Vec<(RunSave, ProfileSave)>);
        game.app.insert_resource(Saves(Vec::new()));
        game.app
            .add_observer(|_: On<Granted>, mut commands: Commands| {
                commands.queue(|world: &mut World| {
                    let save = (RunSave::capture(world), ProfileSave::capture(world));
                    world.resource_mut::<Saves>().0.push(save);
                });
            });
        game.kill_together("ogre", &members);
        let save = game.resource::<Saves>().0[told].clone();
        game.load(&save);
        game.update();
        assert_eq!(members.map(|it| game.coins(it, "gold")), [13, 12, 12]);
        assert_eq!(game.clubs(members), [1, 0, 0]);
    }
}

#[test]
fn a_refused_kill_of_a_party_pays_nobody_and_can_be_reported_again() {
    let (mut game, members) = party(LootSharing::RoundRobin);
    let monster = game.spawn(Monster::new(1).with_loot("nothing of the kind"));
    let defeated = Defeated::new(monster, members[0]).shared_with(members);
    game.send(defeated.clone());
    game.update();
    assert_eq!(game.refusals().len(), 1);
    game.world().get_mut::<Monster>(monster).unwrap().loot = Some("ogre".into());
    (0..2).for_each(|_| game.send(defeated.clone()));
    game.update();
    assert_eq!(game.refusals(), vec![Refusal::AlreadyPaid; 3]);
    assert_eq!(members.map(|it| game.coins(it, "gold")), [13, 12, 12]);
}

#[test]
fn need_wins_over_greed_and_nobody_collects_or_bids_from_outside() {
    let (mut game, members @ [ada, bram, cleo]) = party(NEED_BEFORE_GREED);
    game.watch::<BiddingOpened>();
    game.watch::<BiddingClosed>();
    let club = game.ogre(members);
    assert_eq!(game.take::<BiddingOpened>().len(), 3);
    game.send(Collect::new(club, ada));
    game.send(PlaceBid::new(club, game.hero, Bid::Need));
    for (member, bid) in [
        (ada, Bid::Need),
        (ada, Bid::Greed),
        (bram, Bid::Need),
        (cleo, Bid::Pass),
    ] {
        game.send(PlaceBid::new(club, member, bid));
    }
    game.send(PlaceBid::new(club, cleo, Bid::Need));
    assert_eq!(
        game.refusals(),
        [
            Refusal::BiddingOpen,
            Refusal::NotYours,
            Refusal::BiddingClosed
        ]
    );
    assert_eq!(game.clubs(members), [0, 1, 0]);
    let closed = game.take::<BiddingClosed>();
    let told: Vec<_> = closed.iter().map(|it| (it.pickup, it.winner)).collect();
    assert_eq!(told, [(Some(club), Some("Bram".into())); 3]);
    assert_eq!(game.all::<Pickup>(), []);
}

#[test]
fn equal_bids_win_equally_often() {
    let (mut game, members) = party(NEED_BEFORE_GREED);
    game.watch::<BiddingClosed>();
    for _ in 0..300 {
        let club = game.ogre(members);
        (members.iter()).for_each(|it| game.send(PlaceBid::new(club, *it, Bid::Greed)));
        // A bag holds only four.
        (members.iter()).for_each(|it| game.send(Spend::new(*it, Reward::item("club", 1))));
    }
    let closed = game.take::<BiddingClosed>();
    for name in NAMES {
        let wins = closed
            .iter()
            .filter(|it| it.winner == Some(name.into()))
            .count()
            / 3;
        // Four standard deviations of a binomial count.
        assert!(wins.abs_diff(100) < 33, "{name} won {wins}");
    }
}

#[test]
fn a_drop_on_which_all_pass_lies_for_anyone() {
    let (mut game, members) = party(NEED_BEFORE_GREED);
    let club = game.ogre(members);
    (members.iter()).for_each(|it| game.send(PlaceBid::new(club, *it, Bid::Pass)));
    assert_eq!(game.all::<BiddingTimer>(), []);
    game.send(Collect::new(club, game.hero));
    assert_eq!(game.items(game.hero, "club"), 1);
}

#[test]
fn the_time_limit_closes_a_bidding_also_after_a_load_and_silence_is_greed() {
    let (mut game, members @ [ada, bram, _]) = party(NEED_BEFORE_GREED);
    let club = game.ogre(members);
    game.send(PlaceBid::new(club, ada, Bid::Pass));
    game.send(PlaceBid::new(club, bram, Bid::Pass));
    let saved = game.state();
    game.load(&saved);
    (0..4).for_each(|_| game.update());
    assert_eq!(game.clubs(members), [0, 0, 0]);
    game.update();
    assert_eq!(game.clubs(members), [0, 0, 1]);
}

#[test]
fn a_member_who_has_gone_holds_up_no_bidding_and_can_still_win() {
    let (mut game, members @ [ada, bram, cleo]) = party(NEED_BEFORE_GREED);
    let club = game.ogre(members);
    game.send(PlaceBid::new(club, cleo, Bid::Need));
    let save = game.leave(cleo);
    game.send(StepAway::new(bram));
    game.send(PlaceBid::new(club, ada, Bid::Greed));
    assert_eq!(game.all::<Pickup>(), []);
    game.send(StartRun::new(8));
    let cleo = game.join(&save);
    assert_eq!(game.clubs([ada, bram, cleo]), [0, 0, 1]);
}

#[test]
fn the_last_to_leave_closes_a_bidding() {
    let (mut game, members) = party(NEED_BEFORE_GREED);
    game.ogre(members);
    let saves = members.map(|it| game.leave(it));
    assert_eq!(game.all::<Pickup>(), []);
    let members = saves.map(|it| game.join(&it));
    assert_eq!(game.clubs(members).iter().sum::<u64>(), 1);
}
