//! Follows a report's advice to the letter, as someone would who does not know the format.

use reward_core::{Tables, diagnostic::Diagnostic};

use crate::report;

/// What the advice says to write in place of the underlined text.
fn replacement(help: &str) -> Option<&str> {
    if help.starts_with("remove it") || help.starts_with("remove each") {
        return Some("");
    } else if help.starts_with("write a plain space") {
        return Some(" ");
    }
    let start = help.find("write ").or(help.find("did you mean "))?;
    help[start..].split('`').nth(1)
}

fn apply(text: &str, diagnostic: &Diagnostic) -> Option<String> {
    let place = diagnostic.place.as_ref()?;
    let mut fix = replacement(diagnostic.help.as_deref()?)?.to_owned();
    let underlined = &place.excerpt[place.highlight.clone()];
    if diagnostic.help.as_deref()?.starts_with("did you mean") && underlined.starts_with('"') {
        fix = format!("\"{fix}\"");
    }
    let lines = text.split_inclusive('\n').take(place.line - 1);
    let start = lines.map(|line| line.chars().count()).sum::<usize>() + place.column - 1;
    let mut chars: Vec<_> = text.chars().collect();
    chars.splice(start..start + underlined.chars().count(), fix.chars());
    Some(chars.into_iter().collect())
}

/// A file after its advice was followed until it has no error and no warning.
pub struct Mended {
    pub text: String,
    /// The message of the first diagnostic.
    pub cause: String,
}

/// Mends the first of `files`.
pub fn follow(files: &[(&str, &str)]) -> Result<Mended, String> {
    let mut files: Vec<_> = files
        .iter()
        .map(|(path, text)| (*path, text.to_string()))
        .collect();
    let mut cause = None;
    for _ in 0..8 {
        let loaded = Tables::from_files(&files);
        let text = &mut files[0].1;
        let Some(first) = report(&loaded).iter().next() else {
            let cause = cause.ok_or("it is accepted in silence")?;
            return Ok(Mended {
                text: text.clone(),
                cause,
            });
        };
        cause.get_or_insert(first.message.clone());
        *text = apply(text, first).ok_or(format!("this cannot be followed:\n{first}"))?;
    }
    Err(format!("the advice does not end, at\n{}", files[0].1))
}
