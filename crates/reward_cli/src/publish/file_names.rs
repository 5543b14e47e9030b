//! File names for ids, which may hold any character.

use std::collections::HashSet;

/// How much of an id goes into its file's name.
const LONGEST: usize = 60;

/// Hands out names of lower-case ASCII letters, digits, `_` and `-`, no two alike. So they are safe
/// in a URL and on every file system, whether or not it tells case apart.
#[derive(Default)]
pub struct FileNames(HashSet<String>);

impl FileNames {
    /// A plain id is its own name, with `-` for each dot. Any other gets a hash of itself too, so
    /// that its page keeps its address when other ids come and go.
    pub fn for_id(&mut self, id: &str) -> String {
        let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
        let lower = id.chars().take(LONGEST).map(|c| c.to_ascii_lowercase());
        let mut name: String = lower.map(|c| if is_plain(c) { c } else { '-' }).collect();
        let is_faithful = id.len() <= LONGEST
            && (id.split('.')).all(|part| !part.is_empty() && part.chars().all(is_plain));
        if !is_faithful || is_reserved(&name) {
            let words: Vec<_> = name.split('-').filter(|word| !word.is_empty()).collect();
            let stem = if words.is_empty() {
                "id".into()
            } else {
                words.join("-")
            };
            name = format!("{stem}--{:08x}", hash(id.as_bytes()) >> 32);
        }
        while !self.0.insert(name.clone()) {
            name.push('_');
        }
        name
    }
}

/// Windows keeps these names for devices, whatever their ending.
fn is_reserved(name: &str) -> bool {
    let is_port = |port| {
        name.strip_prefix(port)
            .is_some_and(|it: &str| it.len() == 1)
    };
    ["con", "prn", "aux", "nul"].contains(&name) || is_port("com") || is_port("lpt")
}

/// FNV-1a. Unlike the standard library's hash, it is the same in every release.
pub fn hash(bytes: &[u8]) -> u64 {
    let step = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step)
}
