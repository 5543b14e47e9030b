//! The `doors` section of a game that is not the gauntlet.

use reward_core::{
    Reward, Tables, Vars,
    diagnostic::Diagnostics,
    rules::Outcome,
    session::{Request, Session, Workspace},
};

use super::walker::{Walker, shown};

const SHIP: &str = r#"(version: 1, doors: (
    steer: (store: "science", otherwise: "cargo", pull: 4),
    fallback: "fuel",
    regions: {"belt": (target: 0.25)},
    stores: {
        "science": (bag: {"data": (copies: 1)}),
        "cargo": (bag: {"ore": (copies: 2)}),
    },
    rewards: {
        "data": (gives: Currency("data", 1)),
        "ore": (gives: Currency("ore", 1)),
        "fuel": (gives: Currency("fuel", 1)),
    },
    rooms: {
        "wreck": (),
        "lab": (shows: Force("science")),
        "mine": (shows: Force("cargo")),
        "airlock": (shows: Nothing, counts: false),
    },
))"#;

fn ship(from: &str, to: &str) -> Result<Tables, Diagnostics> {
    assert!(SHIP.contains(from));
    Tables::from_ron(&SHIP.replace(from, to))
}

fn walker() -> Walker {
    Walker::new(Tables::from_ron(SHIP).unwrap(), 1)
}

#[test]
fn the_leftmost_forcing_room_wins() {
    for (rooms, store) in [
        (["wreck", "lab", "mine"], "science"),
        (["mine", "wreck", "lab"], "cargo"),
    ] {
        assert_eq!(walker().odds(&rooms).store(store), 1.0);
        assert!(
            walker()
                .show(&rooms)
                .iter()
                .all(|door| door.store.unwrap() == store)
        );
    }
}

#[test]
fn a_room_may_stay_out_of_the_count() {
    let mut walker = walker();
    for room in ["lab", "airlock", "mine"] {
        walker.pass(room);
    }
    assert_eq!(walker.tally(), (1, 2));
    assert_eq!(
        walker.odds(&["wreck"]).steering.raw(),
        0.25 + 4.0 * (0.25 - 0.5)
    );
}

#[test]
fn doors_stand_when_the_tables_change_and_a_lost_reward_pays_the_fallback() {
    let mut walker = walker();
    let door = walker.show(&["mine"]).remove(0);
    walker.tables = ship("\"ore\"", "\"ice\"").unwrap();
    assert_eq!(shown(&walker.show(&["mine"])[0]), "ore");
    walker.take(&door);
    assert_eq!(walker.claim(None), [Reward::currency("fuel", 1)]);
    assert_eq!(shown(&walker.enter("mine")), "ice");
}

#[test]
fn a_rooms_grant_is_explained_from_the_store_on() {
    let mut walker = walker();
    let mut workspace = Workspace::default();
    workspace.settings.traces = true;
    let Walker {
        tables,
        run,
        pool,
        profile,
        hero,
        region,
    } = &mut walker;
    let mut session = Session::new(tables, run, pool, profile, &mut workspace);
    let show = Request::show_doors(*region, vec!["wreck".into()]);
    for request in [show, Request::take_door(0)] {
        session.serve(Some(hero), &request, &Vars::new()).unwrap();
    }
    let claimed = session.serve(Some(hero), &Request::claim_room(None), &Vars::new());
    let Some(Outcome::Granted { reward, trace, .. }) = claimed.unwrap().last().cloned() else {
        panic!("nothing was granted");
    };
    let chance = if reward.id().unwrap() == "data" {
        0.25
    } else {
        0.75
    };
    let chances: Vec<_> = trace
        .unwrap()
        .steps()
        .iter()
        .filter_map(|it| it.chance)
        .collect();
    assert_eq!(chances, [chance, 1.0]);
}

#[test]
fn a_bad_section_is_an_error_at_its_line() {
    for (from, to, line, message) in [
        (
            "0.25",
            "1.5",
            4,
            "the target is 1.5, and must be from 0 to 1",
        ),
        (
            "0.25",
            "-0.1",
            4,
            "the target is -0.1, and must be from 0 to 1",
        ),
        ("0.25", "25", 4, "for 25%, write `0.25`"),
        (
            r#"{"data": (copies: 1)}"#,
            "{}",
            6,
            "the bag of `science` is empty",
        ),
        ("copies: 2", "copies: 0", 7, "the bag of `cargo` is empty"),
        (
            r#"Force("cargo")"#,
            r#"Force("crago")"#,
            17,
            "did you mean `cargo`?",
        ),
        (
            r#"store: "science""#,
            r#"store: "art""#,
            2,
            "unknown store `art`",
        ),
        (
            r#"otherwise: "cargo""#,
            r#"otherwise: "science""#,
            2,
            "`otherwise` is the steered store",
        ),
        (
            r#"{"ore": (copies"#,
            r#"{"oar": (copies"#,
            7,
            "unknown door reward `oar`",
        ),
        ("pull: 4", "pull: -4", 2, "`pull` is -4"),
        (
            "shows: Nothing",
            "shows: Fixed([])",
            18,
            "has an empty `Fixed`",
        ),
        (
            r#""ore": (gives"#,
            r#""ore": (patrons: 2, gives"#,
            11,
            "needs 2 patrons, and the doors have 0",
        ),
        (
            r#""lab":"#,
            r#""wreck":"#,
            16,
            "room `wreck` is given twice",
        ),
    ] {
        let report = ship(from, to).unwrap_err().to_string();
        let place = format!("game.rewards.ron:{line}:");
        assert!(
            report.contains(message) && report.contains(&place),
            "{report}"
        );
    }
}
