//! A rarity's `naming`: the pattern by which a piece is named after its base and its affixes.

use crate::reading::{checker::Checker, spanned::Name};

const DEFAULT: &str = "{rarity} {prefix} {base} {suffix}";

#[derive(Clone, Debug)]
pub(super) struct Naming {
    pub(super) pattern: &'static str,
    parts: Vec<Part>,
}

#[derive(Clone, Debug)]
enum Part {
    Text(String),
    Rarity,
    Prefix,
    Base,
    Suffix,
}

/// What fills a pattern in.
pub(super) struct NameParts<'a> {
    pub(super) rarity: &'a str,
    pub(super) prefix: Option<&'a str>,
    pub(super) base: &'a str,
    pub(super) suffix: Option<&'a str>,
}

impl Naming {
    pub(super) fn read(check: &mut Checker, written: Option<Name>) -> Self {
        let pattern = written.map_or(DEFAULT, |written| written.id.as_str());
        let mut rest = pattern;
        let mut parts = Vec::new();
        while let Some((text, after)) = rest.split_once('{') {
            parts.extend((!text.is_empty()).then(|| Part::Text(text.into())));
            let (word, after) = after.split_once('}').unwrap_or_default();
            parts.push(match word {
                "rarity" => Part::Rarity,
                "prefix" => Part::Prefix,
                "base" => Part::Base,
                "suffix" => Part::Suffix,
                _ => {
                    let span = written.map(|written| written.span).unwrap_or_default();
                    check
                        .error(span, "a `{` in this `naming` starts no part of a name")
                        .help("the parts are `{rarity}`, `{prefix}`, `{base}` and `{suffix}`");
                    break;
                }
            });
            rest = after;
        }
        parts.extend((!rest.is_empty()).then(|| Part::Text(rest.into())));
        Self { pattern, parts }
    }

    /// The name. A part that the piece lacks takes the space before it along, or else the one after.
    pub(super) fn fill(&self, parts: &NameParts) -> String {
        let mut name = String::new();
        let mut skips_space = false;
        for part in &self.parts {
            let text = match part {
                Part::Text(text) if skips_space => Some(text.strip_prefix(' ').unwrap_or(text)),
                Part::Text(text) => Some(&**text),
                Part::Rarity => Some(parts.rarity),
                Part::Prefix => parts.prefix,
                Part::Base => Some(parts.base),
                Part::Suffix => parts.suffix,
            };
            skips_space = text.is_none() && name.is_empty();
            match text {
                Some(text) => name.push_str(text),
                None if name.ends_with(' ') => _ = name.pop(),
                None => {}
            }
        }
        name
    }
}
