//! Milestones on a counter.

use reward_plugin::{
    milestone::{AddCount, CounterAdvanced, MilestoneReached, ReachCount},
    prelude::*,
};

use crate::{
    diver::{Diver, assert_rejected},
    game::tables,
};

fn reach(diver: &mut Diver, wave: u64) -> Vec<u64> {
    let reached = diver.hear::<MilestoneReached>(ReachCount::new(diver.hero, "wave", wave));
    reached.iter().map(|milestone| milestone.at).collect()
}

#[test]
fn jumping_from_wave_1_to_8_pays_all_ten_milestones_once_in_order() {
    let mut diver = Diver::abyss();
    assert!(reach(&mut diver, 1).is_empty());
    let tables = diver.tables();
    let spell = |granted: &Granted| {
        let Source::Milestone(id) = granted.source else {
            panic!("{granted:?}")
        };
        let what = granted
            .reward
            .piece()
            .map_or(granted.reward.to_string(), |_| "gear".into());
        format!("{} {what}", tables.milestones().get(id).unwrap().at)
    };
    let granted = diver.hear::<Granted>(ReachCount::new(diver.hero, "wave", 8));
    assert_eq!(
        granted.iter().map(spell).collect::<Vec<_>>().join(", "),
        "2 skill, 3 companion, 3 boss, 4 gear, 5 boss, 5 skill, 6 gear, 7 boss, 7 skill, 8 gear"
    );
    for wave in [8, 1, 8, 20] {
        assert!(reach(&mut diver, wave).is_empty());
    }
}

#[test]
fn a_save_remembers_the_milestones_and_a_new_descent_forgets_them() {
    let mut diver = Diver::abyss();
    assert_eq!(reach(&mut diver, 3), [2, 3, 3]);
    let mut continued = diver.continued();
    for diver in [&mut diver, &mut continued] {
        assert_eq!(reach(diver, 5), [4, 5, 5]);
    }
    assert_eq!(diver.holdings(), continued.holdings());
    diver.ask(StartRun::new(8));
    assert_eq!(reach(&mut diver, 2), [2]);
}

const UNSORTED: &str = r#"milestones: {
    "late": (counter: "wave", at: 9, gives: Currency("gold", (per: {"counter:wave": 1}))),
    "early": (counter: "wave", at: 4),
    "other": (counter: "fish", at: 1),
}"#;

#[test]
fn milestones_pay_by_value_on_their_own_counter_which_tables_can_read() {
    let mut diver = Diver::with(UNSORTED);
    assert_eq!(reach(&mut diver, 12), [4, 9]);
    assert_eq!(diver.money("gold"), 12);
    assert!(!diver.get::<History>().has_reached("other"));
}

#[test]
fn a_counter_adds_up_never_falls_and_stops_at_its_most() {
    let mut diver = Diver::with(UNSORTED);
    let hero = diver.hero;
    diver.ask(AddCount::new(hero, "wave", 3));
    assert_eq!(
        diver.hear::<CounterAdvanced>(ReachCount::new(hero, "wave", 2)),
        []
    );
    assert_eq!(
        diver.hear::<MilestoneReached>(AddCount::new(hero, "wave", 1))[0].id,
        "early"
    );
    diver.ask(AddCount::new(hero, "wave", u64::MAX));
    assert_eq!(diver.get::<History>().counter("wave"), i64::MAX);
}

#[test]
fn a_milestone_that_is_moved_during_a_run_does_not_pay_again() {
    let mut diver = Diver::with(UNSORTED);
    assert_eq!(reach(&mut diver, 4), [4]);
    diver.ask(SwitchTables::new(tables(
        &UNSORTED.replace("at: 4", "at: 6"),
    )));
    assert_eq!(reach(&mut diver, 9), [9]);
}

#[test]
fn a_milestone_at_0_or_given_twice_is_an_error() {
    assert_rejected(
        &UNSORTED.replace("at: 4", "at: 0"),
        "`at` is 0, and must be at least 1",
    );
    assert_rejected(
        &UNSORTED.replace("early", "late"),
        "milestone `late` is given twice",
    );
}
