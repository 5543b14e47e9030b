//! Saving edits to real files that the game watches.

use std::fs;

use bevy::{asset::io::AssetSourceBuilder, prelude::*};
use reward_plugin::prelude::*;

use super::{Panel, editing::editing};
use crate::reload::editor::{Editor, MORE, PAUSE, ROOT, idle, pay, paying, ready};

const GOLD: &str = "amount of Currency gold";

impl Panel {
    #[track_caller]
    fn wait_for_pay(&mut self, table: &str, gold: i64) {
        self.wait_until(|game| pay(game, table) == gold);
    }

    #[track_caller]
    fn save(&mut self) {
        self.click("Save");
        self.wait_for("No unsaved edits");
    }
}

fn read(folder: &Editor, file: &str) -> String {
    fs::read_to_string(folder.path(file)).unwrap()
}

fn names_in_more(folder: &Editor) -> Vec<String> {
    let entries = fs::read_dir(folder.path("more")).unwrap();
    let mut names: Vec<_> =
        (entries.map(|it| it.unwrap().file_name().into_string().unwrap())).collect();
    names.sort();
    names
}

#[test]
fn a_save_changes_only_the_edited_bytes_and_the_watch_goes_on() {
    let folder = Editor::new();
    let utf16 = |gold| {
        let text = format!("\u{feff}// Café\r\n{}\r\n", paying(MORE, gold));
        Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))
    };
    folder.write(MORE, utf16(1));
    let mut panel = editing(folder.ready_game(), MORE);
    panel.enter(GOLD, "24");
    panel.wait_for_pay(MORE, 24);
    assert_eq!(fs::read(folder.path(MORE)).unwrap(), utf16(1));
    // The click on Save is all that ends this typing.
    panel.type_in(GOLD, "25");
    panel.save();
    assert_eq!(fs::read(folder.path(MORE)).unwrap(), utf16(25));
    assert_eq!(names_in_more(&folder), ["loot.ron"]);

    idle(panel.game(), 2 * PAUSE);
    panel.click("Undo");
    panel.click("Undo");
    panel.wait_for_pay(MORE, 1);
    folder.write(ROOT, paying(ROOT, 6));
    panel.wait_for_pay(ROOT, 6);
    panel.wait_for_pay(MORE, 1);
    panel.save();
    assert_eq!(fs::read(folder.path(MORE)).unwrap(), utf16(1));
    assert_eq!(read(&folder, ROOT), paying(ROOT, 6));
}

/// A panel that pays 2 by an unsaved edit, while the file has come to pay 3.
fn in_conflict(folder: &Editor) -> Panel {
    let mut panel = editing(folder.ready_game(), MORE);
    panel.enter(GOLD, "2");
    panel.wait_for_pay(MORE, 2);
    folder.write(MORE, paying(MORE, 3));
    panel.wait_for_part("more/loot.ron changed on the disk");
    panel.wait_for_pay(MORE, 2);
    panel
}

#[test]
fn in_a_conflict_saving_mine_keeps_the_disks_version_beside_it() {
    let folder = Editor::new();
    let mut panel = in_conflict(&folder);
    panel.click("Save mine");
    let told = panel.wait_for_part("The other version is kept beside it");
    let [_, copy] = &names_in_more(&folder)[..] else {
        panic!("{:?}", names_in_more(&folder));
    };
    assert!(told.ends_with(copy));
    assert_eq!(read(&folder, &format!("more/{copy}")), paying(MORE, 3));
    assert_eq!(read(&folder, MORE), paying(MORE, 2));
}

#[test]
fn in_a_conflict_taking_the_disks_version_leaves_mine_an_undo_away() {
    let folder = Editor::new();
    let mut panel = in_conflict(&folder);
    panel.click("Take the disk's");
    panel.wait_for_pay(MORE, 3);
    panel.wait_for("No unsaved edits");
    panel.click("Undo");
    panel.wait_for_pay(MORE, 2);
    assert_eq!(read(&folder, MORE), paying(MORE, 3));
}

#[test]
fn a_change_that_never_loaded_is_found_by_the_save_which_then_writes_no_file() {
    let folder = Editor::new();
    let mut panel = editing(folder.ready_game(), ROOT);
    panel.enter(GOLD, "2");
    panel.open_part(MORE);
    panel.enter(GOLD, "2");
    folder.write(MORE, "(half");
    panel.click("Save");
    panel.wait_for_part("more/loot.ron changed on the disk");
    assert_eq!(
        [read(&folder, ROOT), read(&folder, MORE)],
        [paying(ROOT, 1), "(half".into()]
    );
    panel.click("Take the disk's");
    panel.wait_for("Errors; the last good tables stay");
    panel.wait_for_pay(MORE, 2);
}

#[test]
fn a_failed_write_says_why_and_keeps_the_edit_and_its_text() {
    let folder = Editor::new();
    let writable = fs::metadata(folder.path(MORE)).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(folder.path(MORE), read_only).unwrap();
    let mut panel = editing(folder.ready_game(), MORE);
    panel.enter(GOLD, "2");
    panel.click("Save");
    panel.wait_for_part("more/loot.ron is not saved: the file is read-only");
    assert_eq!(panel.copy("Copy the text of loot.ron"), paying(MORE, 2));
    assert_eq!(read(&folder, MORE), paying(MORE, 1));
    panel.wait_for_pay(MORE, 2);

    fs::set_permissions(folder.path(MORE), writable.clone()).unwrap();
    panel.save();
    assert_eq!(
        fs::metadata(folder.path(MORE)).unwrap().permissions(),
        writable
    );
    assert!(panel.texts("is not saved").is_empty());
}

#[test]
fn a_layer_in_another_source_is_saved_and_the_preset_beneath_can_be_copied() {
    let [assets, mods] = [Editor::empty(), Editor::empty()];
    let sheet = |gold| format!("Table;Kind;Id;Min\r\npot;currency;gold;{gold}\r\n");
    mods.write("more/pot.csv", sheet(1));
    // A file of the game's own that only shares its name with one of the preset's.
    assets.write("items.ron", "mine");
    let mut app = App::new();
    let source = AssetSourceBuilder::platform_default(&mods.path("").to_string_lossy(), None);
    app.register_asset_source("mods", source);
    assets.add_plugins(
        &mut app,
        RewardPlugin::default().with_layer("mods://more/pot.csv"),
    );
    let mut panel = editing(ready(app), "pot");
    panel.enter("min of currency gold", "12");
    panel.open_part("items.bread");
    panel.enter("price of items.bread", "77");
    panel.click("Save");
    panel.wait_for_part("items.ron is not saved: it is built in");
    assert!(
        panel
            .copy("Copy the text of items.ron")
            .contains("price: 77, tags")
    );
    assert_eq!(
        [read(&mods, "more/pot.csv"), read(&assets, "items.ron")],
        [sheet(12), "mine".into()]
    );
}

#[cfg(unix)]
#[test]
fn a_file_that_is_a_symbolic_link_stays_one() {
    let folder = Editor::new();
    folder.rename(MORE, "real.ron");
    std::os::unix::fs::symlink(folder.path("real.ron"), folder.path(MORE)).unwrap();
    let mut panel = editing(folder.ready_game(), MORE);
    panel.enter(GOLD, "2");
    panel.save();
    assert!(folder.path(MORE).is_symlink());
    assert_eq!(read(&folder, "real.ron"), paying(MORE, 2));
}
