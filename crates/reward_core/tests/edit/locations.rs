//! Where nodes are written, as outlines, traces and forms tell it.

use reward_core::{
    Preset, Reward, Stream,
    edit::Draft,
    loot::{Context, Roll},
};

use crate::load;

#[test]
fn each_node_has_the_file_and_line_of_its_own_name() {
    let root = "(version: 1, include: [\"s.csv\"], levels: (costs: [1]), loot: {\r\n\"t\":\r\n// é\r\nAll([\r\nNothing,\r\nShuffle(\r\nTable(\"s\")),\r\n])})";
    let tables = load(&[
        ("t.ron", root),
        (
            "s.csv",
            "Title\ntable,kind,id,weight\ns,nothing,,1\n\ns,item,a,1",
        ),
        (
            "mod.ron",
            "(levels: (\n\ngives: Exp(1)),\npatch: {\"t\": [\nAdd(Item(\"b\"))]})",
        ),
    ]);
    let places = |table: &str| -> Vec<_> {
        let rows = tables.loot().outline(table).unwrap();
        rows.iter()
            .map(|it| it.location.unwrap().to_string())
            .collect()
    };
    assert_eq!(
        places("t"),
        ["t.ron:4", "t.ron:5", "t.ron:6", "t.ron:7", "mod.ron:5"]
    );
    assert_eq!(places("s"), ["s.csv:3", "s.csv:3", "s.csv:5"]);
    assert_eq!(places("levels.gives"), ["mod.ron:3"]);
}

#[test]
fn a_trace_has_each_steps_line_and_each_leafs_drop() {
    let text =
        "(version: 1, loot: {\"t\": All([\nItem(\"a\", 2),\nTable(\"u\")]),\n\"u\": Exp(3)})";
    let tables = load(&[("t.ron", text)]);
    let mut roll = Roll::traced();
    (tables
        .loot()
        .roll("t", &Context::new(), &mut Stream::new(7), &mut roll))
    .unwrap();
    let steps = roll.trace().unwrap().steps().iter();
    let steps = steps.filter_map(|it| {
        Some((
            it.location?.table.as_str(),
            it.location?.line,
            it.drop.clone(),
        ))
    });
    let expected = [
        ("t", 1, None),
        ("t", 2, Some(Reward::item("a", 2))),
        ("t", 3, None),
        ("u", 4, Some(Reward::exp(3))),
    ];
    assert_eq!(Vec::from_iter(steps), expected);
}

#[test]
fn every_node_of_every_preset_leads_to_its_row_even_one_that_nobody_wrote() {
    for preset in Preset::ALL {
        let tables = preset.tables();
        let draft = Draft::new(&tables);
        for table in tables.loot().names() {
            for node in tables.loot().outline(table).unwrap() {
                // A service's option that gives nothing has no node.
                let Some(location) = node.location else {
                    assert_eq!((node.depth, &*node.node), (0, "nothing"), "{table}");
                    continue;
                };
                let form = draft.form(draft.part_of_table(table).unwrap());
                let row = &form.rows()[form.row_of_node(location).unwrap()];
                assert!(!row.node.is_empty(), "{table}: {node:?} is in {row:?}");
                let line = form
                    .text(row)
                    .lines()
                    .nth((location.line - row.line) as usize);
                assert!(
                    line.unwrap().contains(&row.node),
                    "{table}: {node:?} is in {row:?}"
                );
            }
        }
    }
}
