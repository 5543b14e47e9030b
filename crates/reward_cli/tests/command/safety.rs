//! Odd ids, and odd places for the output to go.

use std::{io::Read, process::Stdio};

use crate::WorkFolder;

const CALLS: [&str; 6] = [
    "odds t.rewards.ron t",
    "odds t.rewards.ron --of =1+1",
    "roll t.rewards.ron t --seed 1",
    "roll t.rewards.ron t --seed 1 --explain",
    "simulate t.rewards.ron t --seed 1 --count 9",
    "balance t.rewards.ron s.ron --seed 1 --runs 9",
];

fn odd_ids() -> WorkFolder {
    let ids = [
        "=1+1",
        "+a",
        "-a",
        "@a",
        r"\u{20}=a",
        r"\t=a",
        r"a\u{1b}[2J\r\n\u{9b}\u{202e}",
        r#"a,\"b"#,
    ];
    let leaves = ids.map(|id| format!(r#"Item("{id}"), Currency("{id}", 1)"#));
    let folder = WorkFolder::with_table(&format!("All([{}])", leaves.join(", ")));
    folder.write(
        "s.ron",
        r#"(version: 1, steps: [Roll("t"), Checkpoint("=\u{7}")])"#,
    );
    folder
}

#[test]
fn no_id_becomes_a_formula_or_breaks_a_record() {
    let folder = odd_ids();
    for call in CALLS {
        let text = folder.ok(&format!("{call} --csv"));
        assert!(text.contains("'=1+1"), "{text}");
        for record in csv::Reader::from_reader(text.as_bytes()).records() {
            let is_formula = |field: &str| field.trim_start().starts_with(['=', '+', '-', '@']);
            assert!(!record.unwrap().iter().any(is_formula), "{text}");
        }
    }
}

#[test]
fn no_id_reaches_the_terminal_as_a_control_character() {
    let folder = odd_ids();
    for (call, format) in CALLS
        .iter()
        .flat_map(|call| ["", "--csv", "--json"].map(|it| (call, it)))
    {
        // With colour on, nothing is stripped on the way out.
        let mut command = folder.command(&format!("{call} {format}"));
        let output = command
            .env_remove("NO_COLOR")
            .env("CLICOLOR_FORCE", "1")
            .output()
            .unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(
            text.contains("=1+1") && !text.contains("\u{1b}[2J"),
            "{text:?}"
        );
        assert!(
            !text.contains(['\r', '\t', '\u{7}', '\u{9b}', '\u{202e}']),
            "{text:?}"
        );
        assert_eq!(text.contains('\u{1b}'), format.is_empty());
    }
    let drops = folder.json("roll t.rewards.ron t --seed 1")["rolls"][0]["drops"].clone();
    assert_eq!(drops[12]["id"], "a\u{1b}[2J\r\n\u{9b}\u{202e}");
    assert!(!folder.ok(CALLS[0]).contains('\u{1b}'));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let folder = WorkFolder::new();
    for format in ["", "--csv", "--json"] {
        let mut command = folder.command(&format!(
            "roll loot/game.rewards.ron floor --seed 1 --count 99999999999 {format}"
        ));
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child
            .stdout
            .take()
            .unwrap()
            .read_exact(&mut [0; 10])
            .unwrap();
        let ended = child.wait_with_output().unwrap();
        assert!(
            ended.status.success() && ended.stderr.is_empty(),
            "{ended:?}"
        );
    }
}
