//! The keys of a table set's texts, and of refusals.

use std::collections::HashSet;

use reward_core::{
    Preset, Refusal, Rejection, Reward, Subject, Tables,
    translation::{Argument, Entry, TextKey},
};

#[test]
fn the_texts_of_a_preset_include_all_that_its_files_word() {
    for preset in Preset::ALL {
        let tables = preset.tables();
        let texts = tables.texts();
        let keys: HashSet<_> = texts.iter().map(|(key, _)| key.to_string()).collect();
        assert_eq!(keys.len(), texts.len(), "two texts have one key");
        let mut found = 0;
        for (_, file) in preset.files() {
            // So that a quote inside a text does not end it.
            let file = file.replace("\\\"", "\0");
            for field in ["name", "about", "title", "naming", "announcement"] {
                for rest in file.split(&format!("{field}: \"")).skip(1) {
                    let written = rest.split('"').next().unwrap().replace('\0', "\"");
                    assert!(texts.iter().any(|it| it.1 == written), "{written}");
                    found += 1;
                }
            }
        }
        assert!(found > 30);
    }
}

#[test]
fn keys_are_spelt_as_documented() {
    let tables = Tables::from_ron(
        r#"(version: 1,
        curios: {"戒指": (about: "Bites.")},
        services: {"inn": (name: "Inn", options: {"rest": (name: "Rest", gives: Heal(5))})},
        gear: (
            slots: {"ring": ()},
            rarities: {"epic": (affixes: 1, naming: "{prefix} {base}")},
            affixes: {"sharp": (kind: Prefix, stat: "attack", tiers: [(flat: 1), (title: "Cruel", flat: 2)])},
        ))"#,
    )
    .unwrap_or_else(|report| panic!("{report}"));
    let texts = tables.texts();
    let lines: Vec<_> = (texts.iter().map(|(key, text)| format!("{key} = {text}"))).collect();
    let expected = [
        "curio.戒指.name = 戒指",
        "curio.戒指.about = Bites.",
        "gear_slot.ring.name = ring",
        "rarity.epic.name = epic",
        "affix.sharp.name = sharp",
        "service.inn.name = Inn",
        "service_option.inn.rest.name = Rest",
        "rarity.epic.naming = {prefix} {base}",
        "affix.sharp.title_2 = Cruel",
    ];
    assert_eq!(lines, expected);
    assert_eq!(tables.text(TextKey::Title("sharp".into(), 0)), None);
    assert_eq!(tables.text(TextKey::ChestAnnouncement), None);
}

#[test]
fn a_stat_and_its_percentage_have_one_name_and_a_heal_has_none() {
    let attack = Some(Entry::Stat("attack".into()));
    assert_eq!(Entry::of(&Reward::stat("attack", 1)), attack);
    assert_eq!(Entry::of(&Reward::stat_percent("attack", 1)), attack);
    assert_eq!(Entry::of(&Reward::heal(1)), None);
}

/// The variants of an enum in snake case, which serde lists when it meets one that is not there.
fn variants<T: serde::de::DeserializeOwned>() -> Vec<String> {
    let error = ron::from_str::<T>("NoSuch").err().unwrap().code;
    let ron::Error::NoSuchEnumVariant { expected, .. } = error else {
        panic!("{error}");
    };
    let snake = |name: &&str| {
        let words = name.chars().map(|letter| match letter.is_uppercase() {
            true => format!("_{}", letter.to_lowercase()),
            false => letter.into(),
        });
        words.collect::<String>().split_off(1)
    };
    expected.iter().map(snake).collect()
}

#[test]
fn each_refusal_has_its_variant_as_its_key() {
    let mut expected = variants::<Refusal>();
    expected.retain(|key| key != "rejected");
    let rejections = variants::<Rejection>();
    expected.extend(rejections.iter().map(|key| format!("rejected_{key}")));
    assert_eq!(Refusal::KEYS, expected);
}

#[test]
fn a_refusal_gives_its_figures_by_name() {
    let text = r#"CannotAfford(subject: (kind: currency, id: Some("gold")), needed: 9, held: 4)"#;
    let refusal: Refusal = ron::from_str(text).unwrap();
    assert_eq!(refusal.key(), "cannot_afford");
    let expected = [
        ("subject", Argument::Subject(Subject::currency("gold"))),
        ("needed", Argument::Count(9)),
        ("held", Argument::Count(4)),
    ];
    assert_eq!(refusal.arguments(), expected);
    let too_fast = Refusal::Rejected(Rejection::TooFast(30));
    assert_eq!(too_fast.key(), "rejected_too_fast");
    assert_eq!(too_fast.arguments(), [("most", Argument::Count(30))]);
}
