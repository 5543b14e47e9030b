//! A draft beside files that are saved, reloaded and changed by others.

use reward_core::{Id, Reward, TableReader, Tables, edit::Draft, loot::Context};

use crate::{form, load, set, texts};

const ROOT: &str = r#"(version: 1, include: ["b.ron"], loot: {"a": Item("a", 1)})"#;
const OTHER: &str = r#"(loot: {"b": Item("b", 1)})"#;

fn amount(text: &str, amount: u32) -> String {
    text.replace("\", 1)", &format!("\", {amount})"))
}

fn on_disk(a: u32, b: u32) -> Tables {
    load(&[("a.ron", amount(ROOT, a)), ("b.ron", amount(OTHER, b))])
}

fn edit(draft: &mut Draft, table: &str, amount: u32) {
    draft.apply(set(
        &form(draft, table),
        table,
        "amount",
        &amount.to_string(),
    ));
}

fn save_root(draft: &mut Draft) {
    let bytes = draft.files().next().unwrap().bytes();
    draft.note_saved(Id::new("a.ron"), &bytes);
}

#[track_caller]
fn assert_amounts(draft: &Draft, a: u32, b: u32) {
    assert_eq!(texts(draft), [amount(ROOT, a), amount(OTHER, b)]);
}

fn conflicts(draft: &Draft) -> usize {
    draft.files().filter_map(|it| it.conflict()).count()
}

#[test]
fn a_change_to_another_file_is_taken_in_and_the_edits_stay() {
    let mut draft = Draft::new(&on_disk(1, 1));
    edit(&mut draft, "b", 7);
    draft.undo();
    edit(&mut draft, "a", 2);
    draft.follow(&on_disk(1, 300), |_| None);
    assert_amounts(&draft, 2, 300);
    assert_eq!(conflicts(&draft), 0);
    draft.undo();
    assert_amounts(&draft, 1, 300);
    assert!(!draft.can_undo() && !draft.is_unsaved());
}

#[test]
fn a_change_to_an_edited_file_is_a_conflict_that_loses_neither_version() {
    let mut draft = Draft::new(&on_disk(1, 1));
    edit(&mut draft, "a", 2);
    draft.follow(&on_disk(30, 1), |_| None);
    assert_amounts(&draft, 2, 1);
    assert_eq!(conflicts(&draft), 1);
    draft.take_theirs(Id::new("a.ron"));
    assert_amounts(&draft, 30, 1);
    assert!(conflicts(&draft) == 0 && !draft.is_unsaved());
    draft.follow(&on_disk(4, 1), |_| None);
    draft.undo();
    assert_amounts(&draft, 2, 1);
    // Saving now would lose theirs, whatever else is reloaded meanwhile.
    draft.follow(&on_disk(4, 5), |_| None);
    let theirs = draft.files().next().unwrap().conflict();
    assert_eq!(theirs, Some(amount(ROOT, 4).as_bytes()));
    draft.redo();
    assert_amounts(&draft, 4, 5);
    assert_eq!(conflicts(&draft), 0);
}

#[test]
fn a_version_in_another_encoding_does_not_compile_even_once_it_is_edited() {
    let mut draft = Draft::new(&on_disk(1, 1));
    edit(&mut draft, "a", 2);
    draft.note_on_disk(
        Id::new("a.ron"),
        &[b"// caf\xe9\n", ROOT.as_bytes()].concat(),
    );
    draft.take_theirs(Id::new("a.ron"));
    edit(&mut draft, "a", 3);
    assert!(
        draft.compiler()()
            .unwrap_err()
            .to_string()
            .contains("encoding")
    );
    (0..2).for_each(|_| draft.undo());
    assert_amounts(&draft, 2, 1);
    draft.compiler()().unwrap();
}

#[test]
fn a_conflict_ends_when_the_disk_goes_back_or_comes_to_the_same_text() {
    for (a, is_unsaved) in [(1, true), (2, false)] {
        let mut draft = Draft::new(&on_disk(1, 1));
        edit(&mut draft, "a", 2);
        draft.follow(&on_disk(3, 1), |_| None);
        draft.follow(&on_disk(a, 1), |_| None);
        assert_eq!((conflicts(&draft), draft.is_unsaved()), (0, is_unsaved));
    }
}

#[test]
fn a_late_reload_of_an_earlier_save_is_told_from_a_return_to_it_by_the_disk() {
    let mut draft = Draft::new(&on_disk(1, 1));
    edit(&mut draft, "a", 2);
    save_root(&mut draft);
    for a in [2, 1] {
        draft.follow(&on_disk(1, 1), |_| Some(amount(ROOT, a).into()));
        assert_amounts(&draft, a, 1);
        assert_eq!(draft.is_same_as(&on_disk(1, 1)), a == 1);
    }
    draft.undo();
    assert_amounts(&draft, 2, 1);
}

#[test]
fn a_revert_and_a_whole_drag_are_each_one_step() {
    let mut draft = Draft::new(&on_disk(1, 1));
    edit(&mut draft, "b", 5);
    edit(&mut draft, "a", 2);
    for amount in ["30", "400"] {
        draft.amend(set(&form(&draft, "a"), "a", "amount", amount));
    }
    draft.revert();
    assert_amounts(&draft, 1, 1);
    draft.undo();
    assert_amounts(&draft, 400, 5);
    draft.undo();
    assert_amounts(&draft, 1, 5);
    draft.redo();
    assert_amounts(&draft, 400, 5);
}

#[test]
fn a_layer_with_a_file_of_the_same_path_as_one_beneath_is_edited_without_losing_that() {
    let layer = [
        ("mod.ron", r#"(include: ["b.ron"])"#),
        ("b.ron", r#"(loot: {"c": Item("c", 1)})"#),
    ];
    let reader = TableReader::over(&on_disk(1, 2)).with_layer("mod.ron");
    let tables = reader.read_from(&layer).unwrap();
    let mut draft = Draft::new(&tables);
    assert!(draft.is_same_as(&tables));
    edit(&mut draft, "c", 3);
    let edited = draft.compiler()().unwrap();
    for (table, count) in [("a", 1), ("b", 2), ("c", 3)] {
        let drops = edited.loot().fixed_drops(table, &Context::new());
        assert_eq!(drops, Ok(Some(vec![Reward::item(table, count)])));
    }
}
