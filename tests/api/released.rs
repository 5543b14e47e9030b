//! What release 0.1.0 promised that the listing of the API cannot show: the names that scenes and
//! saves hold, and what a system with `Rewards` may write.

use std::{collections::BTreeSet, fs, path::PathBuf};

use bevy::{
    ecs::system::RunSystemOnce,
    prelude::*,
    reflect::{TypeInfo, TypeRegistry, enums::VariantInfo},
};
use reward_plugin::{ledger::Ledger, prelude::*, tables::TableStatus};

use crate::{
    game::Game,
    reflection::register_public_types,
    saves::{Save, tour},
};

fn fixture(name: &str) -> String {
    let path: PathBuf = [
        env!("CARGO_MANIFEST_DIR"),
        "fixtures",
        "release-0.1.0",
        name,
    ]
    .iter()
    .collect();
    fs::read_to_string(path).unwrap()
}

/// The path of a type, and of each of its named fields and variants.
fn reflected_names(info: &TypeInfo) -> Vec<String> {
    let members: Vec<String> = match info {
        TypeInfo::Struct(info) => info.iter().map(|it| format!(".{}", it.name())).collect(),
        TypeInfo::Enum(info) => info.iter().flat_map(variant_names).collect(),
        _ => Vec::new(),
    };
    let path = info.type_path();
    let members = members.iter().map(|member| format!("{path}{member}"));
    members.chain([path.to_owned()]).collect()
}

fn variant_names(variant: &VariantInfo) -> Vec<String> {
    let name = variant.name();
    let mut names = vec![format!("::{name}")];
    if let VariantInfo::Struct(fields) = variant {
        names.extend(fields.iter().map(|it| format!("::{name}.{}", it.name())));
    }
    names
}

#[test]
fn reflected_types_keep_the_paths_and_fields_that_scenes_name() {
    let mut registry = TypeRegistry::new();
    register_public_types(&mut registry);
    let names: BTreeSet<_> = registry
        .iter()
        .flat_map(|registration| reflected_names(registration.type_info()))
        .collect();
    let released = fixture("reflection.txt");
    let lost: Vec<_> = released
        .lines()
        .filter(|name| !names.contains(*name))
        .collect();
    assert!(lost.is_empty(), "{lost:#?}");
}

#[test]
fn a_save_that_was_written_with_struct_names_still_reads() {
    let plain = fs::read_to_string(tour::fixture("save.ron")).unwrap();
    assert_eq!(
        ron::from_str::<Save>(&fixture("named_save.ron")).unwrap(),
        ron::from_str::<Save>(&plain).unwrap()
    );
}

/// A save counts an entry's draws under a key that is made of `Display` text. If that text changes,
/// a loaded run forgets the draws, and the entry drops again.
#[test]
fn a_limit_keeps_the_key_that_saves_count_it_under() {
    for (node, key) in [
        (r#"Item("a", 2)"#, "item a"),
        ("Exp(3)", "exp"),
        (r#"Gear(slot: "ring", rarity: "rare")"#, "gear rare_ring"),
        ("Nothing", "nothing"),
        (r#"Table("other")"#, "table other"),
        ("All([Nothing, Nothing])", "all of 2"),
        ("OneOf([(weight: 1, drop: Nothing)])", "one of 1"),
        (
            "Distinct((min: 1, max: 2), [(weight: 1, drop: Nothing)])",
            "1 to 2 distinct of 1",
        ),
        (
            r#"Repeat((min: 2, per: {"x": -0.5}), Nothing)"#,
            "repeat 2 - 0.5 x x",
        ),
        (
            r#"Chance((base: 0.25, per: {"x": 2}), Nothing)"#,
            "chance 0.25 + 2 x x",
        ),
        (
            r#"If(Or([And([Flag("f"), AtLeast("x", 1)]), Not(AtMost("x", 2))]), Nothing)"#,
            "if ((f and x >= 1) or not x <= 2)",
        ),
        ("Shuffle(Nothing)", "shuffle"),
        ("Unique(Nothing)", "unique"),
        (
            "First((mean: 2.5, spread: 0.1), Nothing)",
            "first about 2.5",
        ),
        (r#"With({"x": 1, "y": 2}, Nothing)"#, "with x = 1, y = 2"),
        (r#"AddCounter("c", 1)"#, "add 1 to counter:c"),
        (r#"SetCounter("c", 1)"#, "set counter:c to 1"),
        (
            r#"Pity(id: "p", rule: Hard(chance: 0.5, at: 3), hit: Nothing)"#,
            "pity p (0.5, certain at try 3)",
        ),
        (
            r#"Pity(id: "p", rule: Ramp(chance: 0.5, after: 2, step: 0.1), hit: Nothing)"#,
            "pity p (0.5, then +0.1 a try after 2)",
        ),
        (
            r#"Pity(id: "p", rule: Even(rate: 0.5), hit: Nothing)"#,
            "pity p (even at 0.5)",
        ),
        ("Find(tier: 1)", "find an item of tier 1"),
        ("Find(tier: (min: 1))", "find an item of tier 1 and up"),
        (
            r#"Find(tier: (min: 1, max: 2), tags: ["old"])"#,
            "find an item of tiers 1 to 2, old",
        ),
    ] {
        let entry = format!("(weight: 1, limit: 1, drop: {node})");
        let mut game = Game::with_sections(&format!(
            r#"items: {{"a": (tier: 1, tags: ["old"])}},
            gear: (slots: {{"ring": ()}}, rarities: {{"rare": ()}}),
            loot: {{"t": Distinct(2, [{entry}, {entry}]), "other": Nothing}}"#
        ));
        game.send(RollTable::new("t"));
        let save = serde_json::to_value(game.state().0).unwrap();
        assert_eq!(
            save["run"]["shared"]["drawn"],
            serde_json::json!({format!("t/{key}"): 1, format!("t/{key}#2"): 1})
        );
    }
}

/// Bevy panics on a system whose parameters conflict, so `Rewards` must never read more than it did.
#[test]
fn a_system_with_rewards_may_write_whatever_rewards_does_not_read() {
    #[derive(Resource)]
    struct Score(u64);

    let mut game = Game::dungeon();
    game.world().insert_resource(Score(0));
    let hero = game.hero;
    let system =
        move |rewards: Rewards,
              mut score: ResMut<Score>,
              _: (ResMut<Ledger>, ResMut<TableStatus>, ResMut<Time>),
              _: MessageWriter<Granted>,
              _: Query<(&mut Transform, &mut GlobalTransform, &mut Name)>,
              _: Query<(&mut Opened, &mut UsedUp, &mut Stock, &mut CurrentOffer)>| {
            let outcomes = rewards.preview(&Grant::new(hero, Reward::exp(1)));
            score.0 = outcomes.unwrap().len() as u64;
        };
    game.world().run_system_once(system).unwrap();
    assert_eq!(game.resource::<Score>().0, 1);
}
