//! Reads the game's own RON: cards, monsters and floors. The reward tables are the plugin's.

use reward_plugin::{reward_core::diagnostic::read_ron, tables::Diagnostics};
use serde::de::DeserializeOwned;

/// Parses a file that is built into the program.
pub fn parse<T: DeserializeOwned>(file: &str, text: &str) -> T {
    or_exit(read_ron(file, text.as_bytes()))
}

/// Ends the program on a mistake, with its file, line and cause: nothing can be played without the data.
pub fn or_exit<T>(read: Result<T, Diagnostics>) -> T {
    read.unwrap_or_else(|diagnostics| {
        eprintln!("{diagnostics}");
        std::process::exit(1)
    })
}
