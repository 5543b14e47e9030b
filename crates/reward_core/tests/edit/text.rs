//! The very text that each kind of edit leaves.

use reward_core::{
    Preset,
    edit::{Draft, Edit, EditError, FieldKind, Form, IdKind},
};

use crate::{form, index, load, set, texts};

/// The node `t` after an edit, which must leave a set that loads.
#[track_caller]
fn edited(node: &str, edit: impl FnOnce(&Form) -> Edit) -> String {
    let [head, tail] = ["(version: 1, loot: {\"t\": ", "})"];
    let mut draft = Draft::new(&load(&[("t.ron", format!("{head}{node}{tail}"))]));
    draft.apply(edit(&form(&draft, "t")));
    draft.compiler()().unwrap();
    let text = texts(&draft)[0].strip_prefix(head).unwrap();
    text.strip_suffix(tail).unwrap().to_owned()
}

#[track_caller]
fn edited_sheet(csv: &str, edit: impl FnOnce(&Form) -> Edit) -> String {
    let mut draft = Draft::new(&load(&[("t.csv", csv)]));
    draft.apply(edit(&form(&draft, "t")));
    assert!(draft.compiler()().unwrap().warnings().is_empty());
    texts(&draft)[0].to_owned()
}

#[test]
fn what_is_typed_becomes_a_number_a_formula_a_range_a_condition_or_an_id() {
    for [field, typed, entry] in [
        ["weight", " 2.5 ", r#"weight: 2.5, drop: Item("a")"#],
        [
            "weight",
            "2 * luck",
            r#"weight: "2 * luck", drop: Item("a")"#,
        ],
        [
            "weight",
            "(stat:luck)",
            r#"weight: "(stat:luck)", drop: Item("a")"#,
        ],
        ["amount", "2d6", r#"weight: 1, drop: Item("a", "2d6")"#],
        [
            "amount",
            "(min: 1, max: 3)",
            r#"weight: 1, drop: Item("a", (min: 1, max: 3))"#,
        ],
        [
            "when",
            "floor > 2",
            r#"weight: 1, drop: Item("a"), when: "floor > 2""#,
        ],
        [
            "when",
            r#"Flag("x")"#,
            r#"weight: 1, drop: Item("a"), when: Flag("x")"#,
        ],
        [
            "when",
            "Not(x)",
            r#"weight: 1, drop: Item("a"), when: "Not(x)""#,
        ],
        ["limit", "3", r#"weight: 1, drop: Item("a"), limit: 3"#],
        [
            "id",
            r#"5" \ nail"#,
            r#"weight: 1, drop: Item("5\" \\ nail")"#,
        ],
    ] {
        let node = edited(r#"OneOf([(weight: 1, drop: Item("a"))])"#, |it| {
            set(it, "a", field, typed)
        });
        assert_eq!(node, format!("OneOf([({entry})])"));
    }
}

#[test]
fn an_optional_field_is_left_out_when_it_is_emptied_and_a_needed_one_is_refused() {
    let node = r#"OneOf([(weight: 1, when: Flag("x"), drop: Item("a", 2))])"#;
    let without = |field| edited(node, |it| set(it, "a", field, ""));
    assert_eq!(without("when"), node.replace(r#"when: Flag("x"), "#, ""));
    assert_eq!(without("amount"), node.replace(", 2", ""));
    edited(node, |it| {
        let weight = it.rows()[1].field("weight").unwrap();
        assert_eq!(it.set(weight, " ").unwrap_err(), EditError::Empty);
        it.set(weight, "1").unwrap()
    });
}

#[test]
fn nothing_that_is_typed_reaches_past_its_own_value() {
    let text = r#"(version: 1, loot: {"t": Chance(0.5, Item("a")), "u": Item("b")})"#;
    for typed in [
        "1 // x",
        "1 /* x",
        "1), Item(\"z\"",
        "\"",
        "(min: 1",
        "1, 2",
        "r#\"",
        "1\r2",
    ] {
        let mut draft = Draft::new(&load(&[("t.ron", text)]));
        let before = form(&draft, "t");
        let root = &before.rows()[0];
        assert_eq!(
            before.rewrite(root, typed).unwrap_err(),
            EditError::NotOneValue,
            "{typed}"
        );
        draft.apply(before.set(&root.fields[0], typed).unwrap());
        let after = form(&draft, "t");
        assert_eq!(after.rows()[0].fields[0].text, typed.replace('\r', "\n"));
        assert_eq!(index(&after, "a"), 1);
        assert_eq!(index(&form(&draft, "u"), "b"), 0);
        let errors = draft.compiler()().unwrap_err();
        let place = errors.iter().next().unwrap().place.as_ref().unwrap();
        assert_eq!(after.row_at(place), Some(0), "{typed}");
    }
}

#[test]
fn a_new_entry_takes_the_layout_of_its_list() {
    let add = |node| {
        edited(node, |it| {
            it.add(&it.rows()[0], IdKind::Currency, "c").unwrap()
        })
    };
    for [before, after] in [
        ["All([])", "All([NEW])"],
        ["All([Exp(1)])", "All([Exp(1), NEW])"],
        [
            "All([\n\tExp(1), // a\n])",
            "All([\n\tExp(1), // a\n\tNEW,\n])",
        ],
        [
            "All([\n  Exp(1) /* a\n */\n])",
            "All([\n  Exp(1), /* a\n */\n  NEW\n])",
        ],
        ["All([\n  Exp(1)])", "All([\n  Exp(1), NEW])"],
        [
            "Distinct(1, [(weight: 2, drop: Exp(1))])",
            "Distinct(1, [(weight: 2, drop: Exp(1)), (weight: 1, drop: NEW)])",
        ],
    ] {
        assert_eq!(add(before), after.replace("NEW", r#"Currency("c", 1)"#));
    }
}

#[test]
fn removing_an_entry_leaves_every_comment_around_it() {
    for (before, row, after) in [
        ("All([Exp(1), Exp(2)])", 1, "All([Exp(2)])"),
        ("All([Exp(1), Exp(2)])", 2, "All([Exp(1)])"),
        (
            "All([\n  // a\n  Exp(1),\n  Exp(2),\n])",
            1,
            "All([\n  // a\n  Exp(2),\n])",
        ),
        (
            "All([\n  Exp(1), // a\n  Exp(2),\n])",
            1,
            "All([\n  // a\n  Exp(2),\n])",
        ),
        ("All([Exp(1) /* a */, Exp(2)])", 1, "All([ /* a */Exp(2)])"),
        ("All([Exp(1), // a\nExp(2)])", 2, "All([Exp(1), // a\n])"),
    ] {
        assert_eq!(
            edited(before, |it| it.remove(&it.rows()[row]).unwrap()),
            after
        );
    }
}

#[test]
fn an_entry_that_moves_takes_the_comment_on_its_line_along() {
    for [before, after] in [
        [
            "All([Exp(1), /* a */ Exp(22)])",
            "All([Exp(22), /* a */ Exp(1)])",
        ],
        [
            "All([\n  Exp(1), // a\n  // b\n  Exp(2),\n])",
            "All([\n  Exp(2),\n  // b\n  Exp(1), // a\n])",
        ],
        [
            "All([\n  Exp(1), // a\n  Exp(2) // b\n])",
            "All([\n  Exp(2), // b\n  Exp(1) // a\n])",
        ],
    ] {
        assert_eq!(edited(before, |it| it.swap_with_next(1).unwrap()), after);
    }
}

#[test]
fn a_cell_is_written_as_its_spreadsheet_writes_them() {
    for [before, field, typed, after] in [
        [
            "table;id;weight\nt;a;1",
            "weight",
            "2.5",
            "table;id;weight\nt;a;2,5",
        ],
        [
            "table;id;weight\nt;a;1.5",
            "weight",
            "2.5",
            "table;id;weight\nt;a;2.5",
        ],
        [
            "table,id,weight\nt,a,1",
            "weight",
            "1.125",
            "table,id,weight\nt,a,1.1250",
        ],
        [
            "table,id,weight\nt,a,\"1,5\"",
            "weight",
            "2.5",
            "table,id,weight\nt,a,\"2,5\"",
        ],
        [
            "table,id,min,max\nt,a",
            "max",
            "min(x, 3)",
            "table,id,min,max\nt,a,,\"min(x, 3)\"",
        ],
        [
            "table\tid\tnote\nt\t\"a\"\tx",
            "id",
            "b\"c",
            "table\tid\tnote\nt\t\"b\"\"c\"\tx",
        ],
    ] {
        assert_eq!(edited_sheet(before, |it| set(it, "a", field, typed)), after);
    }
}

#[test]
fn rows_of_a_spreadsheet_are_added_moved_and_removed_among_those_of_other_tables() {
    let csv = "Loot\nId;Table;Weight;Note\na;t;1;x\nz;u;1;\n# more\nb;t;2;y\nz;v;1;";
    let add = |it: &Form| it.add(&it.rows()[0], IdKind::Item, "c;d").unwrap();
    assert_eq!(
        edited_sheet(csv, add),
        csv.replace(";y", ";y\n\"c;d\";t;1;")
    );
    let swapped = "Loot\nId;Table;Weight;Note\nb;t;2;y\nz;u;1;\n# more\na;t;1;x\nz;v;1;";
    assert_eq!(
        edited_sheet(csv, |it| it.swap_with_next(1).unwrap()),
        swapped
    );
    edited_sheet(csv, |it| {
        let refusal = it.add(&it.rows()[0], IdKind::Currency, "c").unwrap_err();
        assert_eq!(refusal, EditError::NoColumn("kind"));
        add(it)
    });
    let remove = |it: &Form| it.remove(&it.rows()[1]).unwrap();
    assert_eq!(edited_sheet(csv, remove), csv.replace("a;t;1;x\n", ""));
}

#[test]
fn a_new_table_goes_beside_the_one_that_is_open_or_else_into_the_root_file() {
    let root = "(\n    version: 1,\n    include: [\"a.ron\", \"b.csv\"],\n)";
    let files = [
        ("t.ron", root),
        ("a.ron", r#"(loot: {"a": Exp(1)})"#),
        ("b.csv", "table,kind,id,weight\nb,exp,,1\n"),
    ];
    let mut draft = Draft::new(&load(&files));
    for (name, beside) in [("x", "none"), ("y", "a"), ("z", "b")] {
        draft.apply(draft.add_table(name, draft.part_of_table(beside)).unwrap());
    }
    let node = "OneOf([(weight: 1, drop: Nothing)])";
    let expected = [
        root.replace("\n)", &format!("\n    loot: {{\"x\": {node}}},\n)")),
        format!(r#"(loot: {{"a": Exp(1), "y": {node}}})"#),
        format!("{}z,nothing,,1\n", files[2].1),
    ];
    assert_eq!(texts(&draft), expected);
    assert_eq!(draft.compiler()().unwrap().loot().names().len(), 5);
    assert_eq!(
        draft.add_table("z", None).unwrap_err(),
        EditError::TableExists("z".into())
    );
}

#[test]
fn a_form_shows_the_definition_that_counts_and_each_patch_to_it() {
    let files = [
        ("t.ron", r#"(version: 1, loot: {"t": All([Item("old")])})"#),
        ("mod1.ron", r#"(patch: {"t": [Add(Item("lost"))]})"#),
        (
            "mod2.ron",
            "(patch: {\"t\": [Add(Item(\"b\"))]},\nloot: {\"t\": All([Item(\"a\")])})",
        ),
        (
            "mod3.ron",
            r#"(patch: {"t": [Add(Chance(0.5, Item("c")))]})"#,
        ),
    ];
    let mut draft = Draft::new(&load(&files));
    let before = form(&draft, "t");
    let ids = (before.rows().iter())
        .filter_map(|it| Some((&*it.field("id")?.text, it.file.as_str(), it.line)));
    assert_eq!(
        Vec::from_iter(ids),
        [
            ("a", "mod2.ron", 2),
            ("b", "mod2.ron", 1),
            ("c", "mod3.ron", 1)
        ]
    );
    draft.apply(set(&before, "c", "amount", "4"));
    assert_eq!(texts(&draft)[3], files[3].1.replace("\"c\"", "\"c\", 4"));
}

#[test]
fn an_edit_from_an_earlier_form_is_passed_over() {
    let text = r#"(version: 1, loot: {"t": All([Item("a"), Item("b")])})"#;
    let mut draft = Draft::new(&load(&[("t.ron", text)]));
    let stale = form(&draft, "t");
    draft.apply(set(&stale, "a", "id", "longer"));
    draft.apply(set(&stale, "b", "id", "lost"));
    assert_eq!(texts(&draft)[0], text.replace("\"a\"", "\"longer\""));
}

#[test]
fn every_field_of_every_preset_can_be_given_its_own_text_again() {
    for preset in Preset::ALL {
        let mut draft = Draft::new(&preset.tables());
        let mut quantities = 0;
        for part in draft.parts() {
            let form = draft.form(part);
            let fields = form.rows().iter().flat_map(|row| &row.fields);
            for field in fields.filter(|it| !it.text.is_empty()) {
                quantities += usize::from(field.kind == FieldKind::Quantity);
                draft.apply(form.set(field, &field.text).unwrap());
                assert!(!draft.is_unsaved(), "{part}: {field:?}");
            }
        }
        assert!(quantities > 200, "{preset}: {quantities}");
    }
}
