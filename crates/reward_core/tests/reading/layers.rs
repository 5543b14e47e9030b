//! Layers: what they add, replace and patch, and what they are told of their mistakes.

use reward_core::{Preset, TableReader, Tables, limit};

use crate::{assert_says, chance, drops, layered, report};

const GEMS: &str = r#"loot: {"gems": OneOf([(weight: 9, drop: Item("quartz")), (weight: 1, drop: Item("ruby"))])}"#;

/// Checks that a set under layers rolls as one file with these sections does, without a warning.
#[track_caller]
fn assert_same(base: &str, layers: &[&str], flat: &str) {
    let tables = layered(base, layers).unwrap();
    assert!(tables.warnings().is_empty(), "{}", tables.warnings());
    assert_eq!(drops(&tables), drops(&layered(flat, &[]).unwrap()));
}

/// As `assert_same`, for one table and the edits of one patch.
#[track_caller]
fn assert_patched(node: &str, edits: &str, result: &str) {
    let table = |node| format!(r#"loot: {{"t": {node}, "other": Exp(1)}}"#);
    assert_same(
        &table(node),
        &[&format!(r#"patch: {{"t": [{edits}]}}"#)],
        &table(result),
    );
}

#[test]
fn a_patch_adds_one_entry_and_removes_another() {
    let layer = r#"(version: 1, patch: {"gems": [Add((weight: 1, drop: Item("opal"))), Remove("quartz")]})"#;
    let files = [
        ("game.ron", format!("(version: 1, {GEMS})")),
        ("mod.ron", layer.into()),
    ];
    let tables = TableReader::new("game.ron")
        .with_layer("mod.ron")
        .read_from(&files)
        .unwrap();
    assert_eq!(
        ["quartz", "ruby", "opal"].map(|it| chance(&tables, "gems", it)),
        [0.0, 0.5, 0.5]
    );
    assert_eq!(tables.files(), ["game.ron", "mod.ron"]);
}

#[test]
fn an_id_is_replaced_in_its_place_and_a_new_one_comes_last() {
    let base = r#"items: {"a": (tier: 1), "b": (tier: 1)}, loot: {"t": Find(), "u": Exp(1)}"#;
    let layer =
        r#"items: {"c": (tier: 1), "a": (tier: 1, price: 7)}, loot: {"v": Exp(3), "u": Exp(2)}"#;
    let flat = r#"items: {"a": (tier: 1), "b": (tier: 1), "c": (tier: 1)}, loot: {"t": Find(), "u": Exp(2), "v": Exp(3)}"#;
    assert_same(base, &[layer], flat);
    let tables = layered(base, &[layer]).unwrap();
    assert_eq!(tables.catalog().items.get("a").unwrap().price, Some(7));
}

#[test]
fn layers_apply_in_the_order_given() {
    let add = r#"patch: {"gems": [Add((weight: 10, drop: Item("opal")))]}"#;
    let remove = r#"patch: {"gems": [Remove("opal")]}"#;
    let replace = r#"loot: {"gems": OneOf([(weight: 30, drop: Item("jade"))])}"#;
    let opal = |layers: &[&str]| chance(&layered(GEMS, layers).unwrap(), "gems", "opal");
    assert_eq!(opal(&[add, remove]), 0.0);
    assert_eq!(opal(&[remove, add]), 0.5);
    assert_eq!(opal(&[add, replace]), 0.0);
    assert_eq!(opal(&[replace, add]), 0.25);
    assert_eq!(
        opal(&[&format!("{add}, {replace}")]),
        0.25,
        "a layer's ids come before its patch"
    );
}

#[test]
fn an_edit_goes_to_the_first_list_that_it_fits() {
    let entry = |id| format!(r#"(weight: 1, drop: Item("{id}"))"#);
    let [a, b, c] = ["a", "b", "c"].map(entry);
    let add = format!("Add({c})");
    assert_patched(
        &format!("Repeat(2, Distinct(2, [{a}, {b}]))"),
        &add,
        &format!("Repeat(2, Distinct(2, [{a}, {b}, {c}]))"),
    );
    let two = format!("All([Exp(1), OneOf([{a}]), OneOf([{a}, {b}])])");
    assert_patched(
        &two,
        &add,
        &format!("All([Exp(1), OneOf([{a}, {c}]), OneOf([{a}, {b}])])"),
    );
    assert_patched(
        &two,
        "Add(Heal(2))",
        &format!("All([Exp(1), OneOf([{a}]), OneOf([{a}, {b}]), Heal(2)])"),
    );
    assert_patched(
        &two,
        r#"Remove("b")"#,
        &format!("All([Exp(1), OneOf([{a}]), OneOf([{a}])])"),
    );
    assert_patched(
        &two,
        &format!(r#"Remove("a"), {add}"#),
        &format!("All([Exp(1), OneOf([{c}]), OneOf([{a}, {b}])])"),
    );
}

#[test]
fn remove_knows_a_drop_under_a_chance_a_table_and_a_kind_without_an_id() {
    assert_patched(
        r#"All([Chance(0.5, Repeat(2, Item("a"))), Item("a"), Table("other"), Exp(5), If(Flag("f"), Item("a"), Item("b"))])"#,
        r#"Remove("a"), Remove("other"), Remove("exp")"#,
        r#"If(Flag("f"), Item("a"), Item("b"))"#,
    );
}

#[test]
fn an_emptied_list_drops_nothing_and_a_later_layer_can_fill_it() {
    let empty = r#"patch: {"gems": [Remove("quartz"), Remove("ruby")]}"#;
    assert_same(GEMS, &[empty], r#"loot: {"gems": Nothing}"#);
    let fill = r#"patch: {"gems": [Add((weight: 1, drop: Item("opal")))]}"#;
    assert_eq!(
        chance(&layered(GEMS, &[empty, fill]).unwrap(), "gems", "opal"),
        1.0
    );
}

#[test]
fn removing_what_is_absent_only_warns() {
    let tables = layered(GEMS, &[r#"patch: {"gems": [Remove("qaurtz")]}"#]).unwrap();
    assert_says(tables.warnings(), &["1.ron:2:25", "did you mean `quartz`?"]);
    assert_eq!(chance(&tables, "gems", "quartz"), 0.9);
}

#[test]
fn an_entry_that_is_added_to_an_all_always_drops_with_a_warning() {
    let layer = r#"patch: {"t": [Add((weight: 1, drop: Item("a"))), Add((weight: 1, when: Flag("f"), drop: Item("b")))]}"#;
    let tables = layered(r#"loot: {"t": All([Exp(1)])}"#, &[layer]).unwrap();
    assert_says(tables.warnings(), &["always drops"]);
    assert_eq!(["a", "b"].map(|it| chance(&tables, "t", it)), [1.0, 0.0]);
}

#[test]
fn a_mistake_names_the_layers_own_file_and_line() {
    let base = r#"items: {"quartz": (), "ruby": ()}, kills: (levels: [(exp: 1, gold: 1)]),
        loot: {"one": Item("ruby"), "gems": OneOf([(weight: 1, drop: Item("ruby"))])}"#;
    for (layer, words) in [
        (
            r#"patch: {"gem": []}"#,
            ["2.ron:2:9", "did you mean `gems`?"],
        ),
        (
            r#"patch: {"one": [Remove("ruby")]}"#,
            ["2.ron:2:9", "no `OneOf`, `Distinct` or `All`"],
        ),
        (
            r#"patch: {"gems": [Add(Item("ruby"))]}"#,
            ["2.ron:2:22", r#"`(weight: 1, drop: Item("ruby"))`"#],
        ),
        (
            r#"patch: {"gems": [Add((weight: 1, drop: Item("rubi")))]}"#,
            ["2.ron:2:45", "unknown item"],
        ),
        (
            r#"patch: {"gems": [Add((wieght: 1, drop: Nothing))]}"#,
            ["2.ron:2:23", "`weight`?"],
        ),
        (
            r#"patch: {"gems": [Add((weight: 1, drop: Table("gems")))]}"#,
            ["2.ron:2:46", "gems -> gems"],
        ),
        (
            r#"loot: {"one": Nothing, "one": Nothing}"#,
            ["2.ron:2:24", "twice"],
        ),
        ("kills: (\nspread: -1)", ["2.ron:3:9", "negative"]),
        ("kills: (\nspraed: 1)", ["2.ron:3:1", "`spread`?"]),
        ("kills: (min: 1,\nmin: 2)", ["2.ron:3:", "twice"]),
        ("inventory: (\n)", ["2.ron:3:", "`slots` is missing"]),
    ] {
        let errors = layered(base, &["kills: (min: 1)", layer]).unwrap_err();
        assert_says(&errors, &words);
        assert_eq!(errors.iter().len(), 1, "{errors}");
    }
}

#[test]
fn a_mistake_beneath_a_layered_section_keeps_its_own_place() {
    let errors = layered("kills: (\nspread: -1)", &["kills: (min: 1)"]).unwrap_err();
    assert_says(&errors, &["0.ron:3:9"]);
}

#[test]
fn a_section_without_ids_keeps_the_fields_that_a_layer_leaves_out() {
    let base = r#"classes: ["knight"], levels: Some(Levels( /* ( */ costs: [2, 4], // cheap
        gives: Exp(1), last: 9))"#;
    let tables = layered(
        base,
        &[
            r#"classes: ["witch", "knight"], levels: (last: 3)"#,
            "levels: (gives: Heal(2))",
        ],
    )
    .unwrap();
    assert_eq!(tables.classes(), ["knight", "witch"]);
    assert_eq!(tables.levels().unwrap().last(), 3);
    assert_eq!(
        drops(&tables),
        drops(&layered("levels: (costs: [1], gives: Heal(2))", &[]).unwrap())
    );
}

#[test]
fn a_layer_adds_one_affix_and_one_slot_without_repeating_the_others() {
    let gear = |slots, affixes| {
        format!(
            r#"loot: {{"t": Gear()}}, gear: (slots: {{{slots}}}, rarities: {{"rare": (affixes: 1)}}, affixes: {{{affixes}}})"#
        )
    };
    assert_same(
        &gear(
            r#""ring": ()"#,
            r#""fire": (flat: [1]), "ice": (flat: [2])"#,
        ),
        &[
            r#"gear: (slots: {"hat": ()})"#,
            r#"gear: (affixes: {"luck": (flat: [3]), "fire": (flat: [9])})"#,
        ],
        &gear(
            r#""ring": (), "hat": ()"#,
            r#""fire": (flat: [9]), "ice": (flat: [2]), "luck": (flat: [3])"#,
        ),
    );
}

#[test]
fn a_patched_table_of_a_section_lasts_until_a_layer_writes_that_table_anew() {
    let base = "levels: (costs: [1], gives: All([Exp(1)]))";
    let patch = r#"patch: {"levels.gives": [Add(Heal(1))]}"#;
    assert_same(
        base,
        &[patch, "levels: (last: 2)", patch],
        "levels: (costs: [1], gives: All([Exp(1), Heal(1), Heal(1)]))",
    );
    assert_same(
        base,
        &[patch, "levels: (gives: Exp(7))"],
        "levels: (costs: [1], gives: Exp(7))",
    );
}

#[test]
fn every_table_of_every_preset_is_found_by_its_name() {
    let more = r#"(version: 1,
        offers: (fallback: Exp(1), fallbacks: {"t": Exp(1)}), adventure: (floors: 1, clear_gives: Exp(1)),
        achievements: {"a": (gives: Exp(1))}, monsters: {"m": (loot: "t", bonus: Exp(1))}, loot: {"t": Exp(1)},
        services: {"s": (options: {"o": (gives: Exp(1), targets: Exp(1))})})"#;
    let presets = Preset::ALL.iter().map(|it| it.tables());
    for tables in presets.chain([Tables::from_ron(more).unwrap()]) {
        let names: Vec<_> = tables.loot().names().collect();
        // A report holds 50 errors, and each table without a list adds one.
        for names in names.chunks(50) {
            let patches: String = names.iter().map(|name| format!("{name:?}: [],")).collect();
            let layer = [("mod.ron", format!("(patch: {{{patches}}})"))];
            let loaded = TableReader::over(&tables)
                .with_layer("mod.ron")
                .read_from(&layer);
            assert!(
                !report(&loaded).to_string().contains("there is no table"),
                "{}",
                report(&loaded)
            );
        }
    }
}

#[test]
fn a_preset_that_is_laid_over_itself_rolls_as_before() {
    for preset in Preset::ALL {
        let reader = TableReader::over(&preset.tables()).with_layer(preset.files()[0].0);
        let tables = reader.read_from(preset.files()).unwrap();
        assert!(tables.warnings().is_empty(), "{}", tables.warnings());
        assert!(drops(&tables) == drops(&preset.tables()), "{preset}");
    }
}

#[test]
fn compiled_tables_take_a_layer_on_top_of_those_that_they_have() {
    let tables = layered(GEMS, &[r#"patch: {"gems": [Remove("quartz")]}"#]).unwrap();
    let layer = [(
        "0.ron",
        r#"(patch: {"gems": [Add((weight: 3, drop: Item("opal")))]})"#,
    )];
    let tables = TableReader::over(&tables)
        .with_layer("0.ron")
        .read_from(&layer)
        .unwrap();
    assert_eq!(chance(&tables, "gems", "opal"), 0.75);
}

#[test]
fn a_catalogue_that_only_a_layer_has_leaves_the_other_ids_free() {
    let base = r#"loot: {"t": If(Or([Flag("day"), AtMost("floor", 9)]), All([Item("ruby"), Currency("gold", 1)]))}"#;
    let layer = r#"items: {"opal": (price: 5)}, currencies: {"stars": ()}, flags: {"night": ""}, variables: {"moon": ""}"#;
    assert_same(base, &[layer], base);
}

#[test]
fn a_layer_in_any_folder_has_includes_and_spreadsheets_of_its_own() {
    let files = [
        ("some/long/folder/game.ron", format!("(version: 1, {GEMS})")),
        (
            "m/a.ron",
            r#"(include: ["sub/b.ron"], patch: {"pot": [Remove("dust")]})"#.into(),
        ),
        ("m/sub/b.ron", r#"(include: ["../pot.csv"])"#.into()),
        (
            "m/pot.csv",
            "table,id,weight\npot,dust,1\npot,coin,1".into(),
        ),
        ("g.csv", "table,id\ngems,jade".into()),
        ("x.ron", r#"(include: ["../game.ron"])"#.into()),
    ];
    let reader = || {
        TableReader::new(files[0].0)
            .with_layer("m/a.ron")
            .with_layer("g.csv")
    };
    let tables = reader().read_from(&files).unwrap();
    assert_eq!(
        [
            chance(&tables, "pot", "coin"),
            chance(&tables, "gems", "jade")
        ],
        [1.0, 1.0]
    );
    let errors = reader()
        .with_layer("x.ron")
        .with_layer("gone.ron")
        .read_from(&files)
        .unwrap_err();
    assert_says(
        &errors,
        &[
            "x.ron:1:12",
            "inside the root file's folder",
            "cannot read `gone.ron`",
        ],
    );
}

#[test]
fn layers_count_toward_the_limits() {
    assert!(layered("", &[""; limit::SET_FILES - 1]).is_ok());
    assert_says(
        &layered("", &[""; limit::SET_FILES]).unwrap_err(),
        &["limit of 256 files"],
    );
    let edits = |count| {
        format!(
            r#"patch: {{"gems": [{}]}}"#,
            "Add((weight: 1, drop: Nothing)),".repeat(count)
        )
    };
    assert!(layered(GEMS, &[&edits(1000)]).is_ok());
    assert_says(
        &layered(GEMS, &[&edits(1001)]).unwrap_err(),
        &["limit of 1000 edits"],
    );
}

#[test]
fn a_bare_node_is_never_added_to_one_entry_of_a_weighted_list() {
    let base = r#"loot: {"t": OneOf([(weight: 99, drop: Exp(1)), (weight: 1, drop: All([Item("crown"), Item("cape")]))])}"#;
    let loaded = layered(base, &[r#"patch: {"t": [Add(Item("opal"))]}"#]);
    assert_says(&loaded.unwrap_err(), &["needs a weight"]);
}
