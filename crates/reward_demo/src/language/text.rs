//! Something to tell the player, in no language yet. A save keeps it so, log and all.

use std::borrow::Cow;

use reward_plugin::{
    tables::Tables,
    translation::{Entry, TextKey},
};
use serde::{Deserialize, Serialize};

use super::{Language, bundles};

/// A message of `locales/*/messages.ftl`, with its arguments: `t!("log-healed", amount)`, or
/// `t!("log-healed", amount = 3)`.
macro_rules! t {
    ($id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::language::Text::message($id)
            $(.with(stringify!($name), &$crate::language::t!(@value $name $($value)?)))*
    };
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}
pub(crate) use t;

/// It is untagged, so that a bare string in an older save reads as `Plain`.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Text {
    /// The same in every language.
    Plain(String),
    /// A number that chooses a plural.
    Count(i32),
    Message {
        id: Cow<'static, str>,
        with: Vec<(Cow<'static, str>, Text)>,
    },
    /// Words from the tables or from one of the game's own files. They show as they are written,
    /// unless a language has a translation of just these words under the key.
    Written {
        key: String,
        source: String,
    },
    Joined {
        parts: Vec<Text>,
        by: Box<Text>,
    },
}

impl Default for Text {
    fn default() -> Self {
        Self::Plain(String::new())
    }
}

impl Text {
    pub fn plain(text: impl ToString) -> Self {
        Self::Plain(text.to_string())
    }

    /// Use [`t!`], whose messages the tests look for.
    pub fn message(id: &'static str) -> Self {
        Self::Message {
            id: id.into(),
            with: Vec::new(),
        }
    }

    /// Gives a message one more argument.
    pub fn with(mut self, name: &'static str, value: &impl ToText) -> Self {
        if let Self::Message { with, .. } = &mut self {
            with.push((name.into(), value.to_text()));
        }
        self
    }

    pub fn written(key: impl ToString, source: &str) -> Self {
        Self::Written {
            key: key.to_string(),
            source: source.to_owned(),
        }
    }

    /// What the tables say under a key, which may be nothing.
    pub fn of(key: TextKey, tables: &Tables) -> Self {
        Self::written(key, tables.text(key).unwrap_or_default())
    }

    /// The name of something in the tables, or its id if they do not define it.
    pub fn name(entry: Entry, tables: &Tables) -> Self {
        let key = TextKey::Name(entry);
        match tables.text(key) {
            Some(name) => Self::written(key, name),
            None => Self::written(key, &entry.id().as_str().replace('_', " ")),
        }
    }

    pub fn about(entry: Entry, tables: &Tables) -> Self {
        Self::of(TextKey::About(entry), tables)
    }

    /// Leaves out the parts that are empty.
    pub fn join(parts: impl IntoIterator<Item = Self>, by: Self) -> Self {
        Self::Joined {
            parts: parts.into_iter().filter(|it| !it.is_empty()).collect(),
            by: Box::new(by),
        }
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::join(items, t!("between-items"))
    }

    pub fn sentences(sentences: impl IntoIterator<Item = Self>) -> Self {
        Self::join(sentences, t!("between-sentences"))
    }

    pub fn lines(lines: impl IntoIterator<Item = Self>) -> Self {
        Self::join(lines, Self::plain('\n'))
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Self::Plain(text) | Self::Written { source: text, .. } => text.is_empty(),
            Self::Count(_) | Self::Message { .. } => false,
            Self::Joined { parts, .. } => parts.is_empty(),
        }
    }

    pub fn in_language(&self, language: Language) -> String {
        match self {
            Self::Plain(text) => text.clone(),
            Self::Count(count) => count.to_string(),
            Self::Message { id, with } => bundles::message(language, id, with),
            Self::Written { key, source } => {
                bundles::translation(language, key, source).unwrap_or_else(|| source.clone())
            }
            Self::Joined { parts, by } => {
                let parts: Vec<_> = parts.iter().map(|it| it.in_language(language)).collect();
                parts.join(&by.in_language(language))
            }
        }
    }

    pub fn english(&self) -> String {
        self.in_language(Language::English)
    }
}

/// What can be the argument of a message. A string cannot, since it would stay untranslated.
pub trait ToText {
    fn to_text(&self) -> Text;
}

impl ToText for Text {
    fn to_text(&self) -> Text {
        self.clone()
    }
}

impl<T: ToText> ToText for &T {
    fn to_text(&self) -> Text {
        T::to_text(self)
    }
}

impl ToText for f32 {
    fn to_text(&self) -> Text {
        Text::plain(self)
    }
}

macro_rules! counts {
    ($($integer:ty),*) => {$(
        impl ToText for $integer {
            /// Fluent counts in floats, which would round a large number such as a seed.
            fn to_text(&self) -> Text {
                i32::try_from(*self as i128).map_or_else(|_| Text::plain(self), Text::Count)
            }
        }
    )*};
}

counts!(u8, u16, u32, u64, usize, i32, i64);
