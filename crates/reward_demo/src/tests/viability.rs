//! Whether each class can win, and whether a build is worth chasing.

use super::wins;

const CLASSES: [(&str, &str, [&str; 3]); 3] = [
    ("dungeon", "--class", ["warrior", "thief", "wizard"]),
    ("gauntlet", "--weapon", ["sword", "knives", "staff"]),
    ("abyss", "--class", ["warrior", "ranger", "mage"]),
];

#[test]
fn the_bot_is_never_stuck_with_any_class_when_it_picks_at_random() {
    for (mode, option, classes) in CLASSES {
        for class in classes {
            wins(&["--mode", mode, option, class, "--picks", "random"], 3);
        }
    }
}

#[test]
#[ignore = "1,800 runs take about half an hour"]
fn each_class_wins_35_to_75_of_100_and_a_build_beats_random_picks_by_ten_points() {
    for (mode, option, classes) in CLASSES {
        let of = |picks| {
            classes.map(|class| wins(&["--mode", mode, option, class, "--picks", picks], 100))
        };
        let chosen = of("build");
        let random = of("random");
        assert!(
            chosen.iter().all(|wins| (35..=75).contains(wins)),
            "{mode}: {chosen:?}"
        );
        assert!(
            chosen.iter().sum::<u64>() >= random.iter().sum::<u64>() + 30,
            "{mode}: {chosen:?}, {random:?}"
        );
    }
}
