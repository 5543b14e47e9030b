//! Includes whose paths are not quite right.

use reward_core::{TableReader, Tables};

use crate::{advice, assert_says};

fn root(include: &str) -> String {
    format!("(version: 1, include: [\"{include}\"])")
}

#[test]
fn a_path_that_nearly_names_a_file_is_corrected_in_one_step() {
    for [typed, cause, clean] in [
        [r"sub\rats.ron", "backslash", "sub/rats.ron"],
        [r"sub\items.ron", "backslash", "sub/items.ron"],
        ["sub/Rats.ron", "cannot read", "sub/rats.ron"],
        ["SUB/RATS.RON", "cannot read", "sub/rats.ron"],
        ["sub/rtas.ron", "cannot read", "sub/rats.ron"],
        ["sub/rats", "cannot read", "sub/rats.ron"],
    ] {
        let files = [
            ("set/game.ron", &*root(typed)),
            ("set/sub/rats.ron", "()"),
            ("set/sub/items.ron", "()"),
        ];
        let mended = advice::follow(&files).unwrap_or_else(|why| panic!("{typed}: {why}"));
        assert!(mended.cause.contains(cause), "{typed}: {}", mended.cause);
        assert_eq!(mended.text, root(clean));
    }
}

#[test]
fn the_near_name_is_relative_to_the_including_file_and_is_never_that_file() {
    let files = [
        ("game.ron", root("a/one.ron")),
        (
            "a/one.ron",
            r#"(include: ["../B/two.ron", "on.ron"])"#.into(),
        ),
        ("b/two.ron", "()".into()),
    ];
    let errors = Tables::from_files(&files).unwrap_err();
    let helps: Vec<_> = errors.iter().map(|it| it.help.as_deref()).collect();
    assert_eq!(helps, [Some("did you mean `../b/two.ron`?"), None]);
}

#[test]
fn the_wrong_letter_case_is_a_warning_where_the_system_finds_the_file_anyway() {
    let mut reader = TableReader::new("game.ron");
    reader.supply(Ok::<_, &str>(root("Sub/rats.ron")));
    reader.supply(Ok::<_, &str>("()"));
    while let Some(folder) = reader.wanted_folder() {
        let name = if folder.is_empty() { "sub" } else { "rats.ron" };
        reader.supply_folder(folder, vec![name.into()]);
    }
    let tables = reader.finish().unwrap();
    assert_says(
        tables.warnings(),
        &["letter case", "game.ron:1:24", "`sub/rats.ron`?"],
    );
}
