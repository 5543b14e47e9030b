//! The files under `locales/`, held against each other, the code, the tables and the font.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use bevy_egui::egui;
use clap::ValueEnum;
use reward_plugin::{
    prelude::*,
    translation::{Entry, TextKey},
};

use super::{Language, Text, bundles, t};
use crate::{abyss, dungeon, fight, font, gauntlet, hero, mode::Mode, perk, picker, tables};

fn chinese(text: &Text) -> String {
    text.in_language(Language::Chinese)
}

/// The messages of a Fluent file, each with all its lines.
fn messages(file: &str) -> BTreeMap<&str, String> {
    let mut messages: Vec<(&str, String)> = Vec::new();
    for line in file.lines().filter(|it| !it.starts_with('#')) {
        match line.split_once(" =").filter(|_| !line.starts_with(' ')) {
            Some((id, rest)) => messages.push((id, rest.to_owned())),
            None if let Some((_, body)) = messages.last_mut() => *body += line,
            None => {}
        }
    }
    messages.into_iter().collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_')
}

fn variables(message: &str) -> BTreeSet<&str> {
    let after_signs = message.split('$').skip(1);
    after_signs.filter_map(|rest| words(rest).next()).collect()
}

/// Each use of `t!` in the files of a folder: its id, and the text of its arguments.
fn uses(folder: &Path) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()) {
        if path.is_dir() {
            found.extend(uses(&path));
            continue;
        }
        if path.ends_with("tests.rs") {
            continue;
        }
        let code = fs::read_to_string(path).unwrap();
        for (at, start) in code.match_indices("t!(") {
            let call = code[at + start.len()..].trim_start().strip_prefix('"');
            let is_other_macro = code[..at].ends_with(char::is_alphabetic);
            let Some((id, rest)) = call
                .filter(|_| !is_other_macro)
                .and_then(|it| it.split_once('"'))
            else {
                continue;
            };
            let mut depth = 1;
            let arguments = rest.chars().take_while(|it| {
                depth += i32::from(*it == '(') - i32::from(*it == ')');
                depth > 0
            });
            found.push((id.to_owned(), arguments.collect()));
        }
    }
    found
}

#[test]
fn each_language_has_just_the_messages_that_the_code_uses() {
    let uses = uses(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let used: BTreeSet<_> = uses.iter().map(|(id, _)| id.as_str()).collect();
    for language in Language::ALL {
        let messages = messages(language.files().messages);
        let written: BTreeSet<_> = messages.keys().copied().collect();
        let odd: Vec<_> = used.symmetric_difference(&written).collect();
        assert!(odd.is_empty(), "missing or unused in {language:?}: {odd:?}");
        // A refusal brings its own arguments.
        for (id, arguments) in uses.iter().filter(|(id, _)| id != "refusal") {
            for variable in variables(&messages[id.as_str()]) {
                let is_given = words(arguments).any(|word| word == variable);
                assert!(is_given, "{language:?}: {id} is given no ${variable}");
            }
        }
    }
}

#[test]
fn a_translation_leaves_out_no_figure_and_has_no_english() {
    let english = messages(Language::English.files().messages);
    for (id, message) in messages(Language::Chinese.files().messages) {
        // In English these two are the library's own words.
        if id != "gear-name" && id != "refusal" {
            assert_eq!(variables(&message), variables(&english[id]), "{id}");
        }
        let mut outside_braces = message.split('{').map(|it| it.rsplit('}').next().unwrap());
        let has_words = outside_braces.any(|it| it.contains(char::is_lowercase));
        let may_have_words = message.contains("->") || id == "menu-no-sound";
        assert!(may_have_words || !has_words, "{id} = {message}");
    }
}

/// Whether any screen of the game shows this text. The inspector, which shows the rest, is English.
fn is_shown(key: TextKey) -> bool {
    use Entry::*;
    match key {
        TextKey::Name(entry) | TextKey::About(entry) => !matches!(
            entry,
            Variable(_) | Flag(_) | Monster(_) | DoorStore(_) | TokenKind(_) | Shop(_)
        ),
        TextKey::Naming(_) => false,
        _ => true,
    }
}

fn texts_of_tables(tables: Tables) -> Vec<Text> {
    let keys = tables.texts().into_iter().map(|(key, _)| key);
    let texts = keys
        .filter(|key| is_shown(*key))
        .map(|key| Text::of(key, &tables));
    let tiers = tables.tokens().into_iter().flat_map(|it| &it.tiers);
    texts.chain(tiers.copied().map(picker::tier_name)).collect()
}

/// What the game's own files word.
fn texts_of_game() -> Vec<Text> {
    let mut texts: Vec<_> = fight::every_card().map(|card| card.name()).collect();
    texts.extend(fight::every_foe().flat_map(|foe| [foe.name(), foe.about()]));
    for work in ["upgrade_card", "remove_card"] {
        texts.push(hero::label(
            Subject::custom(work),
            &tables::built_in(Mode::Dungeon),
        ));
    }
    let plan = &*dungeon::PLAN;
    texts.extend(plan.classes.iter().flat_map(|it| [it.name(), it.about()]));
    texts.extend(
        plan.difficulties
            .iter()
            .flat_map(|it| [it.name(), it.about()]),
    );
    texts.extend((1..=plan.floors.len() as u32).map(|number| plan.floor_name(number)));
    let weapons = &gauntlet::PLAN.weapons;
    texts.extend(weapons.iter().flat_map(|it| [it.name(), it.about()]));
    for mode in Mode::value_variants() {
        let builds = mode.info().layer.split("build: \"").skip(1);
        let builds = builds.filter_map(|rest| rest.split('"').next());
        texts.extend(builds.map(|build| perk::build_name(build.into())));
    }
    texts
}

#[test]
fn every_name_has_a_translation_of_its_present_words_and_no_other_is_left_over() {
    let mut abyss = texts_of_tables(tables::built_in(Mode::Abyss));
    abyss.extend(abyss::every_text());
    let presets = Preset::ALL.iter().map(|preset| preset.tables());
    let mut missing = String::new();
    let mut wanted = BTreeSet::new();
    for (file, texts) in [
        ("game", texts_of_game()),
        ("dungeon", texts_of_tables(tables::built_in(Mode::Dungeon))),
        (
            "gauntlet",
            texts_of_tables(tables::built_in(Mode::Gauntlet)),
        ),
        ("abyss", abyss),
        ("presets", presets.flat_map(texts_of_tables).collect()),
    ] {
        for text in texts {
            let Text::Written { key, source } = text else {
                panic!("{text:?} has no key");
            };
            let id = key.replace('.', "-");
            let translation = bundles::translation(Language::Chinese, &key, &source);
            if wanted.insert((id.clone(), source.clone()))
                && translation.is_none_or(|it| !it.contains(font::is_cjk))
            {
                missing += &format!("# names/{file}.ftl\n{id} = ?\n    .source = {source}\n");
            }
        }
    }
    assert!(missing.is_empty(), "translate these:\n{missing}");
    let files = Language::Chinese.files().names;
    for (id, message) in files.iter().flat_map(|file| messages(file)) {
        let source = message.split_once(".source = ").unwrap_or_default().1;
        let is_wanted = wanted.contains(&(id.to_owned(), source.to_owned()));
        assert!(is_wanted, "nothing says {source:?} as {id}");
    }
}

fn lines_of_files() -> impl Iterator<Item = &'static str> {
    let files = Language::ALL.map(Language::files).into_iter();
    let texts = files.flat_map(|it| it.names.iter().copied().chain([it.messages]));
    texts.flat_map(str::lines).filter(|it| !it.starts_with('#'))
}

#[test]
fn the_small_font_has_every_character_of_every_language() {
    let context = egui::Context::default();
    font::add_subset(&context);
    let mut output = context.run_ui(egui::RawInput::default(), |_| {});
    output.textures_delta.clear();
    let letters: BTreeSet<_> = lines_of_files().flat_map(str::chars).collect();
    let lacking = letters.iter().filter(|it| !font::can_draw(&context, **it));
    assert_eq!(String::from_iter(lacking), "", "run .ci/font");
    assert!(!font::can_draw(&context, '饕'), "the subset has grown");
}

#[test]
fn a_curio_has_one_name_in_chinese() {
    assert_eq!(lines_of_files().find(|it| it.contains("遗物")), None);
    let tables = tables::built_in(Mode::Dungeon);
    assert_eq!(
        chinese(&hero::label(Subject::custom("relics"), &tables)),
        "选择一件奇物"
    );
}

#[test]
fn a_name_that_a_designer_changed_or_added_shows_as_the_table_has_it() {
    let text = r#"(version: 1, currencies: {"gold": (name: "Gold"), "keystone": (name: "Seals"), "灵石": ()})"#;
    let tables = Tables::from_ron(text).unwrap();
    let name = |id: &str| chinese(&hero::name(&Reward::currency(id, 2), &tables));
    assert_eq!(
        ["gold", "keystone", "灵石"].map(name),
        ["2 金币", "2 Seals", "2 灵石"]
    );
}

#[test]
fn english_has_plurals_and_ordinals() {
    let tables = tables::built_in(Mode::Gauntlet);
    let name = |(id, amount)| hero::name(&Reward::currency(id, amount), &tables).english();
    let names = [("gems", 1), ("gems", 2), ("darkness", 1)].map(name);
    assert_eq!(names, ["1 gem", "2 gems", "1 darkness"]);
    let nth = |every: u32| t!("rule-occasion", every, event = t!("rule-on-hit")).english();
    let expected = [
        "Each hit",
        "Every 2nd hit",
        "Every 11th hit",
        "Every 21st hit",
    ];
    assert_eq!([1, 2, 11, 21].map(nth), expected);
    assert_eq!(
        t!("hud-seed", seed = u64::MAX).english(),
        "Seed 18446744073709551615"
    );
}

#[test]
fn a_piece_is_named_in_the_order_of_each_language() {
    let tables = tables::built_in(Mode::Abyss);
    let text = r#"(id: 1, name: "Epic savage weapon of ruin", kind: "epic_weapon", slot: "weapon", rarity: "epic",
        affixes: [(id: "atk", level: 1, stat: "attack", flat: 0, percent: 3),
            (id: "break", level: 1, stat: "break", flat: 2, percent: 0)], seed: 1, reforges: 0)"#;
    let name = hero::piece_name(&ron::from_str(text).unwrap(), &tables);
    assert_eq!(name.english(), "Epic savage weapon of ruin");
    assert_eq!(chinese(&name), "凶猛的史诗武器·毁灭");
}

#[test]
fn every_refusal_of_a_game_without_a_network_has_chinese_words() {
    let message = &messages(Language::Chinese.files().messages)["refusal"];
    for key in Refusal::KEYS
        .iter()
        .filter(|it| !it.starts_with("rejected"))
    {
        assert!(message.contains(&format!("[{key}]")), "{key}");
    }
    let refusal = Refusal::FullWallet("gold".into());
    let text = hero::refusal_text(&refusal, &tables::built_in(Mode::Dungeon));
    assert_eq!(chinese(&text), "无法执行：金币已达上限");
    assert_eq!(text.english(), format!("Refused: {refusal}"));
}

#[test]
fn a_text_reads_back_from_a_save_and_so_does_a_bare_string() {
    let parts = [
        t!("close"),
        Text::written("a.b", "c"),
        Text::plain(7),
        Text::list([]),
    ];
    let text = t!("labelled", label = -3, text = Text::lines(parts));
    assert_eq!(ron::from_str(&ron::to_string(&text).unwrap()), Ok(text));
    assert_eq!(ron::from_str("\"Healed 9\""), Ok(Text::plain("Healed 9")));
}

#[test]
fn the_first_of_the_users_languages_that_the_game_has_is_chosen() {
    let of = |tags: &str| Language::preferred(tags.split(' ').map(String::from));
    for tags in ["zh", "zh-CN", "zh_TW.UTF-8", "ZH-Hans", "fr zh-HK en"] {
        assert_eq!(of(tags), Language::Chinese, "{tags}");
    }
    for tags in ["", "C", "fr", "zha", "en-GB zh"] {
        assert_eq!(of(tags), Language::English, "{tags}");
    }
}
