//! The Fluent files under `locales/`, which are built in.

use std::{borrow::Cow, sync::LazyLock};

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};

use super::{Language, Text};

type Bundle = FluentBundle<FluentResource>;

pub struct Files {
    tag: &'static str,
    pub messages: &'static str,
    /// Translations of what the tables and the game's own RON say. Each file is a bundle of its
    /// own, since two modes may give one id different words.
    pub names: &'static [&'static str],
}

impl Language {
    pub(super) fn files(self) -> Files {
        match self {
            Self::English => Files {
                tag: "en",
                messages: include_str!("../../locales/en/messages.ftl"),
                names: &[],
            },
            Self::Chinese => Files {
                tag: "zh-Hans",
                messages: include_str!("../../locales/zh-Hans/messages.ftl"),
                names: &[
                    include_str!("../../locales/zh-Hans/names/game.ftl"),
                    include_str!("../../locales/zh-Hans/names/dungeon.ftl"),
                    include_str!("../../locales/zh-Hans/names/gauntlet.ftl"),
                    include_str!("../../locales/zh-Hans/names/abyss.ftl"),
                    include_str!("../../locales/zh-Hans/names/presets.ftl"),
                ],
            },
        }
    }
}

struct Bundles {
    messages: Bundle,
    names: Vec<Bundle>,
}

static BUNDLES: LazyLock<[Bundles; Language::ALL.len()]> = LazyLock::new(|| {
    Language::ALL.map(Language::files).map(|files| Bundles {
        messages: bundle(files.tag, files.messages),
        names: (files.names.iter().map(|text| bundle(files.tag, text))).collect(),
    })
});

fn bundle(tag: &str, text: &str) -> Bundle {
    let mut bundle = Bundle::new_concurrent(vec![tag.parse().expect("the tag is well formed")]);
    // The marks that isolate right-to-left text have no glyphs in egui's fonts.
    bundle.set_use_isolating(false);
    let resource = FluentResource::try_new(text.to_owned())
        .unwrap_or_else(|(_, errors)| panic!("a file of locales/{tag} has mistakes: {errors:?}"));
    if let Err(errors) = bundle.add_resource(resource) {
        panic!("a file of locales/{tag} has a message twice: {errors:?}");
    }
    bundle.add_builtins().expect("the bundle is new");
    for (name, change) in [
        ("LOWER", str::to_lowercase as fn(&str) -> String),
        ("UPPER", str::to_uppercase),
        ("CAPITAL", capital),
        ("SINGULAR", singular),
    ] {
        let added = bundle.add_function(name, move |arguments, _| match arguments {
            [FluentValue::String(text)] => change(text).into(),
            _ => FluentValue::Error,
        });
        added.expect("the names differ");
    }
    bundle
}

fn capital(text: &str) -> String {
    let mut letters = text.chars();
    let initial = letters.next().map(|it| it.to_ascii_uppercase());
    initial.into_iter().chain(letters).collect()
}

/// The tables name currencies in the English plural.
fn singular(plural: &str) -> String {
    let stem = plural.strip_suffix('s').filter(|it| !it.ends_with('s'));
    stem.unwrap_or(plural).to_owned()
}

/// A message that the files lack, as one in an old save may be, shows as its id.
pub fn message(language: Language, id: &str, with: &[(Cow<str>, Text)]) -> String {
    let bundle = &BUNDLES[language as usize].messages;
    let Some(pattern) = bundle.get_message(id).and_then(|it| it.value()) else {
        return id.to_owned();
    };
    let mut arguments = FluentArgs::with_capacity(with.len());
    for (name, value) in with {
        match value {
            Text::Count(count) => arguments.set(&**name, *count),
            text => arguments.set(&**name, text.in_language(language)),
        }
    }
    let mut errors = Vec::new();
    let words = bundle.format_pattern(pattern, Some(&arguments), &mut errors);
    #[cfg(test)]
    assert!(errors.is_empty(), "{id}: {errors:?}");
    words.into_owned()
}

/// The translation under a key, if it was made from this very text.
pub fn translation(language: Language, key: &str, source: &str) -> Option<String> {
    // A Fluent id cannot hold a dot.
    let id = key.replace('.', "-");
    BUNDLES[language as usize].names.iter().find_map(|bundle| {
        let message = bundle.get_message(&id)?;
        let words = |pattern| bundle.format_pattern(pattern, None, &mut Vec::new());
        let is_current = words(message.get_attribute("source")?.value()) == source;
        is_current.then_some(words(message.value()?).into_owned())
    })
}
