//! The manual's table sets load, and its links lead somewhere.

use std::{
    fs,
    path::{Path, PathBuf},
};

use reward_core::Tables;

/// Each page's path and text.
fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let files = [root.join("docs"), root]
        .into_iter()
        .flat_map(|folder| fs::read_dir(folder).unwrap());
    let pages = files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|it| it == "md"));
    pages
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

#[test]
fn every_table_set_in_the_manual_loads_without_a_warning() {
    let mut loaded = 0;
    // These hold a scenario, a set with mistakes and sets of several files, which the command's tests run.
    let own_tests = ["balance.md", "command.md", "layers.md", "spreadsheets.md"];
    for (page, text) in pages()
        .iter()
        .filter(|(page, _)| !own_tests.iter().any(|it| page.ends_with(it)))
    {
        for block in text
            .split("```ron\n")
            .skip(1)
            .filter_map(|rest| rest.split("```").next())
        {
            let tables = Tables::from_ron(block)
                .unwrap_or_else(|errors| panic!("{}:{errors:?}", page.display()));
            assert!(
                tables.warnings().is_empty(),
                "{}:{:?}",
                page.display(),
                tables.warnings()
            );
            loaded += 1;
        }
    }
    assert!(loaded >= 8);
}

#[test]
fn every_link_in_the_manual_leads_to_a_file() {
    let mut broken = Vec::new();
    for (page, text) in pages() {
        let targets = text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next());
        let files = targets.filter(|target| !target.is_empty() && !target.contains("://"));
        broken.extend(
            files
                .map(|file| page.with_file_name(file))
                .filter(|file| !file.exists()),
        );
    }
    assert!(broken.is_empty(), "{broken:?}");
}
