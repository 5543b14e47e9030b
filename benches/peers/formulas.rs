//! A table with formulas, beside the same table with the numbers that they come to.

use reward_core::{
    Id, Reward, Stream, Tables, Vars,
    loot::{Context, Roll},
};

use crate::{Row, Side, timed};

const ROLLS: usize = 50_000;

const WITH_FORMULAS: &str = r#"All([
    Chance("1/128", Item("crown")),
    Chance("2.5% + 1% * looting", Item("skull"), Item("bone")),
    Currency("gold", "2d6 + floor"),
    Item("arrow", (min: 0, max: "2 + looting")),
    OneOf([
        (weight: "luck - 20", when: "floor >= 2 and not night", drop: Item("ruby")),
        (weight: "pick(fortune, 5, 8, 12)", drop: Item("quartz")),
    ]),
])"#;

const WITH_NUMBERS: &str = r#"All([
    Chance(0.0078125, Item("crown")),
    Chance(0.055, Item("skull"), Item("bone")),
    Currency("gold", (min: 4, max: 14)),
    Item("arrow", (min: 0, max: 5)),
    OneOf([(weight: 4, drop: Item("ruby")), (weight: 12, drop: Item("quartz"))]),
])"#;

/// The same dependence on variables, as `per` and named conditions have it.
const WITH_PER: &str = r#"All([
    Chance(0.0078125, Item("crown")),
    Chance((base: 0.025, per: {"looting": 0.01}), Item("skull"), Item("bone")),
    Currency("gold", (min: 2, max: 12, per: {"floor": 1})),
    Item("arrow", (min: 0, max: 2, per: {"looting": 0.5})),
    OneOf([
        (weight: 0, per: {"luck": 0.1666}, when: And([AtLeast("floor", 2), Not(Flag("night"))]), drop: Item("ruby")),
        (weight: 5, per: {"fortune": 3.5}, drop: Item("quartz")),
    ]),
])"#;

fn side(node: &str) -> Side {
    let tables = Tables::from_ron(&format!(r#"(version: 1, loot: {{"t": {node}}})"#)).unwrap();
    let vars = Vars::new().with("looting", 3).with("floor", 2);
    let vars = vars.with("luck", 24).with("fortune", 2);
    let [table, ruby] = ["t", "ruby"].map(Id::new);
    let mut stream = Stream::new(1);
    let mut roll = Roll::new();
    Box::new(move || {
        let context = Context::new().with_vars(&vars);
        let has_ruby = |_: &usize| {
            (tables.loot().roll(table, &context, &mut stream, &mut roll)).unwrap();
            roll.drops().last().and_then(Reward::id) == Some(ruby)
        };
        let (nanos, rubies) = timed(ROLLS, || (0..ROLLS).filter(has_ruby).count());
        assert!(rubies.abs_diff(ROLLS / 4) < 600);
        nanos
    })
}

pub fn against_numbers() -> Row {
    Row {
        ours: side(WITH_FORMULAS),
        peers: vec![side(WITH_NUMBERS)],
    }
}

pub fn against_per() -> Row {
    Row {
        ours: side(WITH_FORMULAS),
        peers: vec![side(WITH_PER)],
    }
}
