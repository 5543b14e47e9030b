//! Reads the game's own RON: cards, monsters and floors. The reward tables are the plugin's.

use serde::de::DeserializeOwned;

/// Parses a file that is built into the program.
///
/// # Panics
///
/// With the file, line and cause, if it holds a mistake.
pub fn parse<T: DeserializeOwned>(file: &str, text: &str) -> T {
    ron::Options::default()
        .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
        .from_str(text)
        .unwrap_or_else(|error| panic!("{file}:{error}"))
}
