//! What each kind of room shows, counts and pays in the gauntlet.

use std::collections::BTreeSet;

use reward_core::{
    Id, Preset, Progress, Refusal, Reward, Vars,
    balance::{Metric, Scenario},
    holdings::Holdings,
    rules::{Site, door::Door, offer::Choice},
    session::{Peek, Request},
};

use super::walker::{Walker, ids, shown};

fn walkers() -> impl Iterator<Item = Walker> {
    (0..200).map(Walker::gauntlet)
}

/// Just inside a room of this kind whose door showed `reward`.
fn inside(room: &str, reward: &str) -> (Walker, Door) {
    let entered = walkers().map(|mut walker| {
        walker.region = if room == "gatekeeper" {
            "gate"
        } else {
            "catacombs"
        }
        .into();
        let door = walker.enter(room);
        (walker, door)
    });
    { entered }.find(|(_, door)| shown(door) == reward).unwrap()
}

#[test]
fn the_first_room_is_a_boon_or_a_hammer_and_takes_nothing_from_a_bag() {
    let first = walkers().map(|mut walker| {
        let door = walker.enter("opening");
        assert_eq!((walker.bag("run").total(), walker.tally()), (12, (0, 1)));
        shown(&door)
    });
    assert_eq!(first.collect::<BTreeSet<_>>(), ["boon", "hammer"].into());
}

#[test]
fn fixed_rooms_show_their_own_kind_add_only_to_the_rooms_and_refuse_a_reroll() {
    for (room, reward) in [
        ("threshold", "nothing"),
        ("rest", "nothing"),
        ("shop", "shop"),
        ("story", "story"),
        ("chaos", "chaos"),
        ("boss", "ichor"),
    ] {
        let mut walker = Walker::gauntlet(1);
        let door = walker.show(&[room]).remove(0);
        assert_eq!(shown(&door), reward);
        assert_eq!(walker.refusal(Request::reroll_door(0)), Refusal::DoorFixed);
        walker.take(&door);
        assert_eq!(walker.tally(), (0, 1));
    }
    let mut walker = Walker::gauntlet(1);
    walker.show(&["opening"]);
    assert_eq!(walker.refusal(Request::reroll_door(0)), Refusal::DoorFixed);
}

#[test]
fn one_roll_picks_the_store_of_all_siblings() {
    let stores = walkers().map(|mut walker| {
        let doors = walker.show(&["combat"; 3]);
        assert!(doors.iter().all(|door| door.store == doors[0].store));
        doors[0].store.unwrap().as_str()
    });
    assert_eq!(stores.collect::<BTreeSet<_>>(), ["meta", "run"].into());
}

#[test]
fn a_marked_room_forces_its_siblings_and_a_challenge_does_not() {
    for mut walker in walkers() {
        walker.pass("opening");
        let stores = |rooms| {
            let doors = walker.clone().show(rooms);
            doors
                .iter()
                .map(|door| door.store.unwrap())
                .collect::<Vec<_>>()
        };
        assert_eq!(stores(&["combat", "marked"]), ["run", "run"]);
        assert_eq!(stores(&["combat", "challenge"]), ["meta", "run"]);
    }
}

#[test]
fn the_last_region_gives_only_run_rewards_and_no_trial() {
    let mut seen = BTreeSet::new();
    for mut walker in walkers().take(20) {
        walker.region = "gate".into();
        seen.extend((0..30).map(|_| shown(&walker.pass("combat"))));
    }
    assert_eq!(
        seen,
        ["boon", "gold", "hammer", "heart", "pomegranate"].into()
    );
}

#[test]
fn siblings_never_repeat_a_reward_except_boons_of_different_gods() {
    let mut twin_boons = 0;
    for mut walker in walkers().take(40) {
        for _ in 0..20 {
            let doors = walker.show(&["combat", "combat", "mini_boss", "combat"]);
            let key = |door: &Door| {
                (
                    shown(door),
                    door.patrons
                        .first()
                        .copied()
                        .filter(|_| shown(door) == "boon"),
                )
            };
            assert_eq!(doors.iter().map(key).collect::<BTreeSet<_>>().len(), 4);
            twin_boons += usize::from(shown(&doors[0]) == "boon");
            walker.take(&doors[0]);
            walker.serve(Request::forfeit_room()).unwrap();
        }
    }
    assert!(twin_boons > 0);
}

#[test]
fn a_copy_leaves_its_bag_when_it_is_shown_and_twelve_doors_empty_it() {
    let mut walker = Walker::gauntlet(3);
    let fresh = walker.bag("run");
    let mut both = walker.clone();
    both.show(&["marked", "combat"]);
    assert_eq!(both.bag("run").total(), 10);

    let mut drawn: Vec<_> = (0..12).map(|_| shown(&walker.pass("marked"))).collect();
    drawn.sort_unstable();
    let copies = |(id, n): (Id, u64)| std::iter::repeat_n(id.as_str(), n as usize);
    assert_eq!(drawn, fresh.iter().flat_map(copies).collect::<Vec<_>>());
    assert!(walker.bag("run").is_empty());
    walker.pass("marked");
    assert_eq!(walker.bag("run").total(), 11);
}

#[test]
fn copies_whose_condition_fails_wait_in_the_bag_under_a_fresh_one() {
    let mut walker = Walker::new(Preset::Gauntlet.tables(), 3);
    assert!((0..11).all(|_| shown(&walker.pass("marked")) != "pomegranate"));
    assert_eq!(walker.bag("run").get("pomegranate"), 4);
}

#[test]
fn a_door_with_nothing_left_to_show_is_a_heal_and_is_not_meta() {
    let mut walker = Walker::gauntlet(1);
    walker.pass("rest");
    let doors = walker.show(&["combat"; 5]);
    assert_eq!((shown(&doors[4]), walker.bag("meta").total()), ("heal", 8));
    assert_eq!(
        walker.refusal(Request::reroll_door(doors[0].number)),
        Refusal::NothingElseToShow
    );
    walker.take(&doors[4]);
    walker.hero.health.as_mut().unwrap().damage(30);
    assert_eq!(
        (walker.claim(None), walker.tally()),
        (vec![Reward::heal(12)], (0, 2))
    );
}

#[test]
fn a_reroll_costs_one_stays_in_its_store_and_shows_something_new() {
    for mut walker in walkers() {
        let before = walker.show(&["combat", "combat"]);
        let after = walker.reroll(1);
        assert_eq!((after.store, after.number), (before[1].store, 1));
        let repeats = |door: &Door| {
            door.reward == after.reward && (shown(door) != "boon" || door.patrons == after.patrons)
        };
        assert!(!before.iter().any(repeats));
        assert_eq!(walker.run.route().doors()[0], before[0]);
        assert_eq!(walker.bag(after.store.unwrap().as_str()).total(), 9);
        let refusal = walker.refusal(Request::reroll_door(1));
        assert!(matches!(refusal, Refusal::CannotAfford { held: 0, .. }));
    }
}

#[test]
fn a_mini_boss_is_a_boon_whose_reroll_changes_only_the_god() {
    for mut walker in walkers() {
        let before = walker.show(&["mini_boss"]).remove(0);
        let after = walker.reroll(0);
        assert_eq!((shown(&before), shown(&after)), ("boon", "boon"));
        assert_ne!(before.patrons, after.patrons);
        assert_eq!(walker.bag("run").total(), 12);
    }
}

#[test]
fn a_key_gives_a_reroll() {
    let (mut walker, _) = inside("combat", "keys");
    assert_eq!(
        walker.claim(None),
        [Reward::currency("keys", 1), Reward::currency("rerolls", 1)]
    );
}

#[test]
fn only_a_doors_own_reward_counts_as_meta() {
    let (mut walker, _) = inside("combat", "gems");
    assert_eq!(walker.tally(), (1, 1));
    walker.claim(None);
    walker.grant(Reward::currency("darkness", 50));
    assert_eq!(walker.tally(), (1, 1));
}

#[test]
fn a_meta_room_that_was_passed_by_is_made_up() {
    for mut walker in walkers() {
        walker.pass("opening");
        let doors = walker.show(&["combat", "story"]);
        assert!(doors[0].steered);
        walker.take(&doors[1]);
        walker.serve(Request::forfeit_room()).unwrap();
        assert!(walker.enter("combat").steered);
    }
}

#[test]
fn a_keepsake_forces_its_god_until_that_boon_is_taken() {
    let later = walkers().map(|mut walker| {
        walker.set(Vars::new().with_flag("keepsake_hecate"));
        let doors = walker.show(&["mini_boss", "rest"]);
        assert_eq!(doors[0].patrons, ["hecate"]);
        walker.take(&doors[1]);
        assert_eq!(walker.pass("mini_boss").patrons, ["hecate"]);
        walker.pass("mini_boss").patrons[0]
    });
    assert_eq!(later.collect::<BTreeSet<_>>().len(), 5);
}

#[test]
fn a_boon_is_three_choices_from_its_god() {
    for mut walker in walkers().take(30) {
        let god = walker.enter("mini_boss").patrons[0];
        walker.claim(None);
        let offer = walker.run.offer("hero").unwrap();
        let curios = &walker.tables.catalog().curios;
        let tags = |choice: &Choice| curios.get(choice.rewards[0].id().unwrap()).unwrap().tags[0];
        assert_eq!(
            offer.choices().iter().map(tags).collect::<Vec<_>>(),
            [god; 3]
        );
    }
}

#[test]
fn a_pomegranate_raises_a_boon_that_is_held() {
    let (mut walker, _) = inside("marked", "pomegranate");
    walker.claim(None);
    walker.serve(Request::pick_choice(0, 0)).unwrap();
    assert_eq!(
        (
            walker.hero.curios.rank("aegis"),
            walker.hero.stats.get("armor")
        ),
        (2, 2)
    );
}

#[test]
fn a_trial_pays_the_chosen_god_and_then_the_spurned_one() {
    let (mut walker, door) = inside("marked", "trial");
    let [spurned, chosen] = door.patrons[..] else {
        panic!("{door:?}");
    };
    assert_ne!(spurned, chosen);
    let patron = Some(Id::new("nobody"));
    assert_eq!(
        walker.refusal(Request::claim_room(patron)),
        Refusal::NotThePatron("nobody".into())
    );
    assert_eq!(walker.claim(Some(chosen)), [Reward::offer(chosen)]);
    let patron = Some(chosen);
    assert_eq!(
        walker.refusal(Request::claim_room(patron)),
        Refusal::AlreadyPaid
    );
    assert_eq!(walker.claim(None), [Reward::offer(spurned)]);
    assert_eq!(
        walker.refusal(Request::claim_room(None)),
        Refusal::AlreadyPaid
    );
}

#[test]
fn a_challenge_and_the_gatekeeper_double_pomegranates_hearts_and_gold() {
    for (reward, doubled) in [
        ("pomegranate", 2),
        ("heart", 2),
        ("gold", 2),
        ("boon", 1),
        ("hammer", 1),
    ] {
        for (room, times) in [
            ("challenge", doubled),
            ("gatekeeper", doubled),
            ("marked", 1),
        ] {
            assert_eq!(
                inside(room, reward).0.claim(None).len(),
                times,
                "{room} {reward}"
            );
        }
    }
    let (mut walker, _) = inside("challenge", "heart");
    walker.claim(None);
    assert_eq!(walker.hero.health.unwrap().max(), 40 + 2 * 8);
}

#[test]
fn a_failed_challenge_pays_nothing_and_still_counts() {
    let (mut walker, _) = inside("challenge", "gold");
    walker.serve(Request::forfeit_room()).unwrap();
    assert_eq!(
        walker.refusal(Request::claim_room(None)),
        Refusal::NothingToClaim
    );
    assert_eq!(
        (walker.hero.wallet.get("gold"), walker.tally()),
        (0, (0, 1))
    );
}

#[test]
fn a_boss_pays_its_bounty_once_for_each_weapon_and_heat_and_then_darkness() {
    let mut walker = Walker::gauntlet(1);
    let mut boss = |region: &str, weapon, heat, wins| {
        walker.next_run(1);
        walker.region = region.into();
        walker.set(Vars::new().with("weapon", weapon).with("heat", heat));
        let door = walker.enter("boss");
        if wins {
            assert_eq!(walker.claim(None)[0].id(), door.reward);
        }
        (shown(&door), walker.tally().0)
    };
    assert_eq!(boss("catacombs", 1, 0, false), ("ichor", 0));
    assert_eq!(boss("catacombs", 1, 0, true), ("ichor", 0));
    assert_eq!(boss("catacombs", 1, 0, true), ("darkness", 1));
    assert_eq!(boss("catacombs", 2, 0, true), ("ichor", 0));
    assert_eq!(boss("catacombs", 1, 1, true), ("ichor", 0));
    assert_eq!(boss("marsh", 1, 0, true), ("ichor", 0));
    assert_eq!(boss("catacombs", 2, 0, true), ("darkness", 1));

    let peek = Peek::new(&walker.tables, &walker.run, &walker.pool, &walker.profile);
    let open = [(1, 0), (1, 1), (3, 0)].map(|(weapon, heat)| {
        let vars = Vars::new().with("weapon", weapon).with("heat", heat);
        peek.open_bounties(&peek.context(None).with_vars(&vars))
            .len()
    });
    assert_eq!(open, [4 - 2, 4 - 1, 4]);
}

#[test]
fn an_old_save_neither_loses_a_bounty_nor_banks_it_twice() {
    let mut walker = Walker::gauntlet(1);
    let saved = (walker.run.clone(), walker.hero.clone());
    for ends in [false, true, true] {
        (walker.run, walker.hero) = saved.clone();
        walker.enter("boss");
        walker.claim(None);
        if ends {
            walker
                .with(|session, hero| session.end_run(&mut [hero]))
                .unwrap();
            assert_eq!(
                walker
                    .profile
                    .account("hero")
                    .unwrap()
                    .currencies()
                    .get("ichor"),
                1
            );
            assert_eq!(walker.profile.bounties().count(), 1);
        }
    }
}

#[test]
fn doors_stand_until_one_is_taken_and_none_is_taken_twice() {
    let mut walker = Walker::gauntlet(1);
    assert_eq!(
        walker.refusal(Request::claim_room(None)),
        Refusal::NothingToClaim
    );
    let doors = walker.show(&["combat", "combat"]);
    assert_eq!(walker.show(&["shop"]), doors);
    walker.take(&doors[1]);
    for request in [
        Request::take_door(1),
        Request::take_door(0),
        Request::reroll_door(0),
    ] {
        assert_eq!(walker.refusal(request), Refusal::DoorClosed);
    }
    walker.show(&["combat"]);
    assert_eq!(
        walker.refusal(Request::take_door(2)),
        Refusal::RoomUnclaimed
    );
}

#[test]
fn a_request_that_names_nothing_real_is_refused() {
    let mut walker = Walker::gauntlet(1);
    let mut refusal = |region: &str, rooms: &[&str]| {
        let region = region.into();
        let rooms = ids(rooms);
        walker
            .refusal(Request::show_doors(region, rooms))
            .to_string()
    };
    assert_eq!(
        refusal("marsh", &["combat", "bos"]),
        "the tables have no room `bos`; did you mean `boss`?"
    );
    assert_eq!(
        refusal("mars", &["boss"]),
        "the tables have no region `mars`; did you mean `marsh`?"
    );
    assert_eq!(
        refusal("marsh", &[]),
        "a room has from 1 to 16 doors, not 0"
    );
    walker
        .with(|session, hero| session.end_run(&mut [hero]))
        .unwrap();
    assert_eq!(walker.refusal(Request::claim_room(None)), Refusal::RunOver);
}

#[test]
fn each_looter_claims_a_room_for_itself() {
    let (mut walker, _) = inside("marked", "heart");
    for looter in ["hero", "friend"] {
        walker.hero = Holdings::new(looter);
        assert_eq!(walker.claim(None), [Reward::stat("max_hp", 8)]);
        assert_eq!(
            walker.refusal(Request::claim_room(None)),
            Refusal::AlreadyPaid
        );
    }
}

#[test]
fn a_talent_bought_between_runs_costs_more_with_each_rank_and_lowers_the_target() {
    let mut walker = Walker::gauntlet(1);
    walker.grant(Reward::currency("darkness", 100));
    for left in [80, 50, 10] {
        walker
            .with(|session, hero| session.end_run(&mut [hero]))
            .unwrap();
        let site = Site::new("camp", "foresight");
        walker.serve(Request::use_service(site, None)).unwrap();
        walker.next_run(2);
        assert_eq!(walker.hero.wallet.get("darkness"), left);
    }
    assert!((walker.odds(&["combat"]).store("meta") - 0.39).abs() < 1e-12);
}

#[test]
fn a_simulation_in_steps_comes_to_the_same_as_one_on_all_threads() {
    use bevy::tasks::futures_lite::future::{block_on, yield_now};
    let tables = Preset::Gauntlet.tables();
    let scenario = Scenario::from_ron(Preset::Gauntlet.scenario().unwrap(), &tables).unwrap();
    let (vars, progress) = (&Vars::new(), &Progress::new());
    let in_steps = block_on(scenario.simulate_in_steps(vars, 3, 40, progress, yield_now));
    assert_eq!(
        in_steps.unwrap(),
        scenario.simulate(vars, 3, 40, progress).unwrap()
    );
}

#[test]
fn the_scenario_goes_through_the_doors_that_its_policy_prefers() {
    let tables = Preset::Gauntlet.tables();
    let median = |text: &str, metric| {
        let scenario = Scenario::from_ron(text, &tables).unwrap();
        let balance = scenario
            .simulate(&Vars::new(), 1, 50, &Progress::new())
            .unwrap();
        balance
            .checkpoints
            .last()
            .unwrap()
            .of(metric)
            .map_or(0, |it| it.p50)
    };
    let ichor = Metric::Currency("ichor".into());
    assert_eq!(median(Preset::Gauntlet.scenario().unwrap(), ichor), 4);
    let steps = r#"steps: [Door(region: "marsh", rooms: ["rest", "boss"]), Checkpoint("end")]"#;
    assert_eq!(median(&format!("(version: 1, {steps})"), ichor), 0);
    assert_eq!(
        median(
            &format!(r#"(version: 1, policy: (prefer: ["ichor"]), {steps})"#),
            ichor
        ),
        1
    );
}
