//! The real screens in Chinese: choosing the language, what they draw, and when they need the large font.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Event, Key, Modifiers, Pos2, Rect, Shape, epaint::ClippedShape},
};
use reward_plugin::{prelude::*, tables::TableStatus};

use super::{ask, game, send, start, unplayed};
use crate::{
    app,
    font::{self, LargeFontNeeded},
    hero::Hero,
    language::Language,
    report::Report,
    save::{Continue, SaveNow},
    ui::{
        self, Gui,
        choice::{self, Choice, Picking},
    },
};

fn with_screens(args: &[&str]) -> App {
    let mut app = game(args);
    app::screens(&mut app);
    for _ in 0..4 {
        draw(&mut app, None);
    }
    app
}

/// Lets a frame pass, and returns each text that it drew.
fn draw(app: &mut App, event: Option<Event>) -> Vec<String> {
    app.update();
    let context = app.world().resource::<Gui>().ctx().clone();
    let input = egui::RawInput {
        screen_rect: Some(Rect::from_min_size(Pos2::ZERO, ui::SIZE)),
        events: Vec::from_iter(event),
        ..default()
    };
    let mut output = context.run_ui(input, |_| {
        app.world_mut().run_schedule(EguiPrimaryContextPass);
    });
    output.textures_delta.clear();
    let text = |shape: Shape| match shape {
        Shape::Text(text) => Some(text.galley.text().to_owned()),
        _ => None,
    };
    output
        .shapes
        .into_iter()
        .filter_map(|it| text(it.shape))
        .collect()
}

fn press(app: &mut App, key: Key) -> Vec<String> {
    for pressed in [true, false] {
        let event = Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        draw(app, Some(event));
    }
    draw(app, None)
}

fn shows(app: &mut App, words: &str) -> bool {
    draw(app, None).iter().any(|text| text.contains(words))
}

#[test]
fn the_title_screens_choice_is_remembered_and_the_option_overrides_it_for_one_launch() {
    let folder = tempfile::tempdir().unwrap();
    let launch = |more: &[&str]| {
        with_screens(&[&["--save-dir", folder.path().to_str().unwrap()], more].concat())
    };
    let mut app = launch(&[]);
    assert!(shows(&mut app, "New run"));
    press(&mut app, Key::L);
    assert!(shows(&mut app, "新的冒险"));

    assert!(shows(&mut launch(&["--lang", "en"]), "New run"));
    assert!(shows(&mut launch(&[]), "新的冒险"));
}

#[test]
fn a_run_that_was_saved_in_english_goes_on_in_chinese_with_its_log() {
    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path().to_str().unwrap();
    let mut app = with_screens(&["--save-dir", dir, "--seed", "7"]);
    start(&mut app);
    assert!(shows(&mut app, "Floor 1: The goblin caves"));
    send(&mut app, SaveNow);

    let mut app = with_screens(&["--save-dir", dir]);
    press(&mut app, Key::L);
    assert!(shows(&mut app, "继续：战士，灰熊难度，第 1 层"));
    send(&mut app, Continue);
    assert!(shows(&mut app, "第 1 层：哥布林洞穴"));
}

/// Fails on an English word, and on a character that would show as a box.
fn assert_chinese(app: &App, texts: &BTreeSet<String>) {
    let context = app.world().resource::<Gui>().ctx();
    for text in texts {
        let mut words = text.split(|it: char| !it.is_ascii_alphabetic());
        let is_english = |word: &str| word.len() > 1 && !["Esc", "WASD", "English"].contains(&word);
        assert!(!words.any(is_english), "{text}");
        let is_drawn = |letter| letter == '\n' || font::can_draw(context, letter);
        assert!(text.chars().all(is_drawn), "{text}");
    }
}

#[test]
fn a_whole_run_in_chinese_shows_no_english_and_no_box_and_ends_as_in_english() {
    /// Drawing each frame would take minutes.
    const FRAMES_UNSEEN: usize = 6;
    for mode in ["dungeon", "gauntlet", "abyss"] {
        let mut app = with_screens(&["--mode", mode, "--lang", "zh"]);
        let mut texts = BTreeSet::from_iter(draw(&mut app, None));
        // The gauntlet's work orders, and each page of the abyss's camp.
        for key in [Key::O, Key::Enter, Key::G, Key::P, Key::C, Key::Q] {
            texts.extend(press(&mut app, key));
        }

        let args = ["--mode", mode, "--seed", "7", "--headless"];
        let mut app = with_screens(&[&args[..], &["--lang", "zh"]].concat());
        assert_eq!(*app.world().resource::<Language>(), Language::Chinese);
        while Report::of(app.world()).is_none() {
            (0..FRAMES_UNSEEN).for_each(|_| app.update());
            texts.extend(draw(&mut app, None));
        }
        assert!(texts.len() > 200, "{mode}: {}", texts.len());
        assert_chinese(&app, &texts);

        let mut plain = game(&args);
        while Report::of(plain.world()).is_none() {
            plain.update();
        }
        assert_eq!(Report::of(app.world()), Report::of(plain.world()));
    }
}

#[derive(Resource, Default)]
struct Requests(u32);

/// A title screen that counts its requests for the large font.
fn counting(args: &[&str]) -> App {
    let mut app = game(&[args, &["--lang", "zh"]].concat());
    app::screens(&mut app);
    app.init_resource::<Requests>()
        .add_observer(|_: On<LargeFontNeeded>, mut requests: ResMut<Requests>| requests.0 += 1);
    app
}

fn requests_after(app: &mut App, event: Option<Event>) -> u32 {
    for event in [event, None, None, None] {
        draw(app, event);
    }
    app.world().resource::<Requests>().0
}

#[test]
fn the_large_font_is_asked_for_once_when_a_rare_character_is_typed_or_pasted() {
    for event in [Event::Text, Event::Paste] {
        let mut app = counting(&[]);
        assert_eq!(requests_after(&mut app, Some(event("奇物 é".into()))), 0);
        assert_eq!(requests_after(&mut app, Some(event("饕".into()))), 1);
        assert_eq!(requests_after(&mut app, Some(event("餮".into()))), 1);
    }
}

#[test]
fn a_rare_character_in_the_tables_brings_the_large_font() {
    let mut app = counting(&[]);
    app.add_plugins(font::large_font_plugin);
    assert_eq!(requests_after(&mut app, None), 0);
    let tables = Tables::from_ron(r#"(version: 1, loot: {"boss": Item("饕餮")})"#).unwrap();
    send(&mut app, SwitchTables::new(tables));
    assert_eq!(requests_after(&mut app, None), 1);
    assert!(font::can_draw(app.world().resource::<Gui>().ctx(), '饕'));
}

#[test]
fn a_rare_character_in_tables_that_do_not_load_brings_the_large_font_for_the_diagnostics() {
    let assets = tempfile::tempdir().unwrap();
    let folder = assets.path().join("rewards/dungeon");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("game.rewards.ron"), "(version: 1, 饕餮").unwrap();
    let mut app = counting(&["--assets", assets.path().to_str().unwrap()]);
    // Files load on another thread.
    while app.world().resource::<TableStatus>().errors().is_none() {
        draw(&mut app, None);
    }
    assert_eq!(requests_after(&mut app, None), 1);
}

/// The texts of a card that run past the room that it has for them.
fn cut_texts(context: &egui::Context, face: &Choice, size: egui::Vec2) -> Vec<String> {
    let mut output = context.run_ui(egui::RawInput::default(), |ui| {
        choice::row(ui, std::slice::from_ref(face), size, Picking::Never);
    });
    output.textures_delta.clear();
    let cut = |clipped: ClippedShape| match clipped.shape {
        Shape::Text(text) if !clipped.clip_rect.contains_rect(text.visual_bounding_rect()) => {
            Some(text.galley.text().to_owned())
        }
        _ => None,
    };
    let texts = output.shapes.into_iter().filter_map(cut);
    texts.filter(|text| !text.is_empty()).collect()
}

#[test]
fn every_curio_and_item_fits_its_card_in_each_language() {
    let context = egui::Context::default();
    font::add_subset(&context);
    // The narrowest card of a picker or a shop, and one among a fight's spoils.
    let narrow = egui::vec2(171.0, 310.0);
    let low = egui::vec2(190.0, 176.0);
    let mut cut = Vec::new();
    for mode in ["dungeon", "gauntlet", "abyss"] {
        let mut app = unplayed(&["--mode", mode, "--seed", "7"]);
        let faces = ask(&mut app, |hero: Hero| {
            let curios = hero.catalog().curios.ids().map(Reward::curio);
            let items = hero.catalog().items.ids().map(|id| Reward::item(id, 1));
            let both = |it: Reward| (hero.describe(&it), hero.describe_gained(&it));
            curios.chain(items).map(both).collect::<Vec<_>>()
        });
        for language in Language::ALL {
            language.speak_in(&context);
            for (offered, gained) in &faces {
                cut.extend(cut_texts(&context, offered, narrow));
                if mode != "abyss" {
                    cut.extend(cut_texts(&context, gained, low));
                }
            }
        }
    }
    assert_eq!(cut, [""; 0]);
}
