//! The path that an `include` names, and how the folders on its way really spell it.

use std::collections::BTreeMap;

use crate::{
    reading::{
        checker::Checker,
        spanned::{Name, Span},
    },
    words::id::nearest,
};

/// How a file is reached from the one that includes it.
pub(super) struct Include {
    pub(super) span: Span,
    /// How many folders it goes up from the including file's.
    folders_up: usize,
    /// The length of the folder that it then goes down from, with which the file's path starts.
    shared_len: usize,
}

impl Include {
    /// The path of the file that `including` includes as `name`. `None` after an error, as when it
    /// leaves the root's folder, which is the first `folder_len` bytes of `including`.
    pub(super) fn resolve(
        check: &mut Checker,
        including: &str,
        folder_len: usize,
        Name { id, span }: Name,
    ) -> Option<(String, Self)> {
        let written = check.text(span);
        if written.contains('\\') && id.as_str().contains(char::is_control) {
            let fix = written.replace("\\\\", "/").replace('\\', "/");
            let message =
                "a backslash in quotes starts an escape, such as `\\n`, and parts no folders";
            check
                .error(span, message)
                .help(format_args!("write `{fix}`"));
            return None;
        }
        let (folder, including) = including.split_at(folder_len);
        let mut from: Vec<_> = including.split('/').collect();
        from.pop();
        let Some(to) = follow(from.clone(), id.as_str()) else {
            check
                .error(span, format_args!("`{id}` is not a file inside the root file's folder"))
                .help("write a path relative to the including file; a layer is the root of its own includes");
            return None;
        };
        let pairs = from.iter().zip(&to[..to.len() - 1]);
        let shared = pairs.take_while(|(a, b)| a == b).count();
        let include = Self {
            span,
            folders_up: from.len() - shared,
            shared_len: folder_len + from[..shared].iter().map(|it| it.len() + 1).sum::<usize>(),
        };
        Some((format!("{folder}{}", to.join("/")), include))
    }
}

/// The parts of the path that `include` leads to from the folder `parts`. `None` if it leaves the
/// folder that those start in.
fn follow<'a>(mut parts: Vec<&'a str>, include: &'a str) -> Option<Vec<&'a str>> {
    if include.starts_with(['/', '\\']) || include.contains(':') {
        return None;
    }
    for part in include.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    (!parts.is_empty()).then_some(parts)
}

/// The names in each folder that has been listed.
#[derive(Default)]
pub(super) struct Folders(BTreeMap<String, Vec<String>>);

/// A folder that must be listed first.
pub(super) struct Unlisted(pub(super) String);

/// An include that names an existing file, in place of one that does not quite.
pub(super) struct Spelling {
    pub(super) include: String,
    pub(super) differs_in_case_only: bool,
}

impl Folders {
    pub(super) fn insert(&mut self, folder: String, names: Vec<String>) {
        self.0.insert(folder, names);
    }

    /// The existing file that `path` most likely means. `None` if that is `path` itself, or if no
    /// name comes near. A file that `is_in_set` already is no likely one.
    pub(super) fn spell(
        &self,
        include: &Include,
        path: &str,
        is_in_set: impl Fn(&str) -> bool,
    ) -> Result<Option<Spelling>, Unlisted> {
        let (shared, written) = path.split_at(include.shared_len);
        let mut found = Vec::new();
        for part in written.split('/') {
            let folder = found
                .iter()
                .fold(shared.to_owned(), |path, name| path + *name + "/");
            let Some(names) = self.0.get(&folder) else {
                return Err(Unlisted(folder));
            };
            let names = || names.iter().map(String::as_str);
            let unused = || names().filter(|name| !is_in_set(&format!("{folder}{name}")));
            let lacks_extension =
                |name: &&str| name.rsplit_once('.').is_some_and(|it| it.0 == part);
            let name = (names().find(|name| *name == part))
                .or_else(|| {
                    names()
                        .filter(|name| name.to_lowercase() == part.to_lowercase())
                        .min()
                })
                .or_else(|| unused().filter(lacks_extension).min())
                .or_else(|| nearest(part, unused()));
            match name {
                Some(name) => found.push(name),
                None => return Ok(None),
            }
        }
        let found = found.join("/");
        Ok((found != written).then(|| Spelling {
            differs_in_case_only: found.to_lowercase() == written.to_lowercase(),
            include: "../".repeat(include.folders_up) + &found,
        }))
    }
}
