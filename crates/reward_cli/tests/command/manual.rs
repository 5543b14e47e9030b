//! The examples in the manual and in `--help`.

use std::{fs, path::Path};

use crate::WorkFolder;

/// Plays a page. A `ron` block that starts with `// NAME`, or a `csv` block marked `csv NAME`, is saved
/// under that name. In a `console` block, each `$ rewards` line is run, and must print the lines
/// below it, up to any `...`.
fn play(page: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../docs")
        .join(page);
    let text = fs::read_to_string(path).unwrap();
    let folder = WorkFolder::new();
    let mut calls = 0;
    for block in text.split("```").skip(1).step_by(2) {
        if let Some(file) = block
            .strip_prefix("ron\n// ")
            .or(block.strip_prefix("csv "))
        {
            let (name, text) = file.split_once('\n').unwrap();
            folder.write(name, text);
        }
        let session = block.strip_prefix("console\n").unwrap_or_default();
        for call in session.split("$ rewards ").skip(1) {
            let (line, shown) = call.split_once('\n').unwrap();
            let ran = folder.run(line);
            let mut printed = (ran.err + &ran.out).replace('\\', "/");
            let start = shown.strip_suffix("...\n");
            printed.truncate(printed.floor_char_boundary(start.map_or(usize::MAX, str::len)));
            assert_eq!(printed, start.unwrap_or(shown), "{page}: rewards {line}");
            calls += 1;
        }
    }
    assert!(calls > 0);
}

#[test]
fn the_manuals_examples_print_what_it_shows() {
    [
        "command.md",
        "odds.md",
        "balance.md",
        "layers.md",
        "spreadsheets.md",
    ]
    .into_iter()
    .for_each(play);
}

#[test]
fn the_examples_in_the_help_run() {
    let folder = WorkFolder(tempfile::TempDir::new().unwrap());
    let help = folder.ok("--help");
    let examples: Vec<_> = help
        .lines()
        .filter_map(|it| it.strip_prefix("  rewards "))
        .collect();
    assert!(examples.len() >= 6);
    for example in examples {
        assert!(!folder.ok(example).is_empty());
        let command = example.split(' ').next().unwrap();
        assert!(folder.ok(&format!("{command} --help")).contains(example));
    }
}
