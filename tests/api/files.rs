//! Table files as people save them.

use std::fs;

use reward_core::{Stream, loot::Roll};
use reward_plugin::{prelude::*, view::Context};

const CLEAN: &str = r#"// Loot for the café.
(
    version: 1,
    loot: {
        "goblin": All([ // Always some gold.
            Currency("gold", (min: 2, max: 4)),
            Chance(1.0, OneOf([(weight: 4, drop: Item("宝石")), (weight: 1, drop: Item("café"))])),
        ]),
    },
)
"#;

/// Reads the bytes from a real file: as the root, and as a file that the root includes.
fn read(bytes: &[u8]) -> [Result<Tables, String>; 2] {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my loot.ron");
    let root = folder.path().join("game.rewards.ron");
    fs::write(&file, bytes).unwrap();
    fs::write(&root, r#"(version: 1, include: [".\\my loot.ron"])"#).unwrap();
    [file, root].map(|path| Tables::from_path(path).map_err(|report| report.to_string()))
}

fn drops(tables: &Tables) -> Vec<Reward> {
    let mut stream = Stream::new(7);
    let mut roll = Roll::new();
    let mut drops = Vec::new();
    for _ in 0..100 {
        tables
            .loot()
            .roll("goblin", &Context::new(), &mut stream, &mut roll)
            .unwrap();
        drops.extend_from_slice(roll.drops());
    }
    drops
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, words: &[&str]) {
    for report in read(bytes.as_ref()).map(Result::unwrap_err) {
        assert!(
            words.iter().all(|word| report.contains(word)),
            "{words:?} are not all in\n{report}"
        );
    }
}

#[test]
fn marks_line_ends_tabs_and_spellings_of_numbers_read_as_the_clean_file() {
    let expected = drops(&Tables::from_ron(CLEAN).unwrap());
    assert!(expected.contains(&Reward::item("宝石", 1)));
    let marked = format!("\u{feff}{CLEAN}");
    let crlf = CLEAN.replace('\n', "\r\n");
    for (what, bytes) in [
        ("UTF-8 with a mark", marked.clone().into_bytes()),
        (
            "UTF-16 from Notepad",
            utf16(&format!("\u{feff}{crlf}"), u16::to_le_bytes),
        ),
        ("big-endian UTF-16", utf16(&marked, u16::to_be_bytes)),
        (
            "UTF-8 with two marks",
            format!("\u{feff}{marked}").into_bytes(),
        ),
        (
            "a replacement character and a NUL in a comment",
            format!("{CLEAN}// \u{fffd}\0").into_bytes(),
        ),
        ("CRLF", crlf.into_bytes()),
        ("CR", CLEAN.replace('\n', "\r").into_bytes()),
        ("tabs", CLEAN.replace("    ", "\t").into_bytes()),
        ("no final newline", CLEAN.trim_end().into()),
        (
            "a comment without a final newline",
            format!("{CLEAN}// The end.").into_bytes(),
        ),
        (
            "4.0 for 4",
            CLEAN
                .replace(": 4", ": 4.0")
                .replace(": 1,", ": 1.0,")
                .into_bytes(),
        ),
        ("1 for 1.0", CLEAN.replace("1.0", "1").into_bytes()),
    ] {
        for tables in read(&bytes) {
            assert_eq!(
                drops(&tables.unwrap_or_else(|report| panic!("{what}: {report}"))),
                expected,
                "{what}"
            );
        }
    }
}

#[test]
fn another_encoding_is_named_as_the_cause() {
    let latin: Vec<_> = CLEAN
        .chars()
        .map(|c| u8::try_from(c).unwrap_or(b'?'))
        .collect();
    assert_refused(
        latin,
        &["my loot.ron:1:20", "encoding", "save the file as UTF-8"],
    );
    assert_refused(
        b"(version: 1,\nloot: {\"\x95\xf3\x90\xce\": Nothing})",
        &[":2:9", "Shift JIS"],
    );
    assert_refused(
        utf16(CLEAN, u16::to_le_bytes),
        &["UTF-16 without a byte-order mark"],
    );
}

#[test]
fn utf_32_and_unmarked_utf_16_are_refused_in_either_byte_order() {
    let text = "(version: 1)";
    let utf32 = |bytes: fn(u32) -> [u8; 4]| -> Vec<u8> {
        format!("\u{feff}{text}")
            .chars()
            .flat_map(|c| bytes(c.into()))
            .collect()
    };
    let advice = "save the file as UTF-8";
    assert_refused(utf32(u32::to_le_bytes), &["UTF-32", advice]);
    assert_refused(utf32(u32::to_be_bytes), &["encoding", advice]);
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_refused(
            utf16(text, order),
            &["UTF-16 without a byte-order mark", advice],
        );
    }
}

#[test]
fn damaged_utf_16_is_refused_at_the_damage() {
    let start = utf16("\u{feff}(version: 1)\r\n// ab", u16::to_le_bytes);
    let lone_surrogate = [0x00, 0xd8, b'c', 0x00];
    let half_a_character = [b'c'];
    for end in [&lone_surrogate[..], &half_a_character] {
        assert_refused([&start, end].concat(), &[":2:6", "UTF-16", "damaged"]);
    }
}

#[test]
fn curly_and_full_width_punctuation_is_named_with_its_plain_twin() {
    assert_refused(
        CLEAN.replace("\"gold\"", "“gold”"),
        &[":6:22", "`“`", "plain `\"`"],
    );
    assert_refused(
        CLEAN.replace("2, max", "2， max"),
        &[":6:37", "`，`", "plain `,`"],
    );
    assert_refused(CLEAN.replace("min:", "min："), &["`：`", "plain `:`"]);
    assert_refused(CLEAN.replace("min: ", "min:\u{a0}"), &["U+00A0", "space"]);
}

#[test]
fn such_punctuation_is_fine_in_ids_and_comments() {
    let text = CLEAN.replace("café", "“it’s”，（fine）");
    assert!(read(text.as_bytes()).iter().all(Result::is_ok));
}

#[test]
fn an_empty_file_is_an_error_in_that_file() {
    for text in ["", "\u{feff}", " \n", "// Soon.\n"] {
        assert_refused(text, &["my loot.ron:1:1", "the file is empty"]);
    }
}

#[test]
fn a_file_that_is_half_written_is_an_error_wherever_it_ends() {
    for length in 0..CLEAN.trim_end().len() {
        let report = Tables::from_files(&[("half.ron", &CLEAN.as_bytes()[..length])]).unwrap_err();
        assert!(report.iter().all(|it| it.place.is_some()), "{report}");
    }
}

#[test]
fn includes_are_relative_read_once_and_stay_in_the_folder() {
    let root = |include: &str| format!("(version: 1, include: [{include}])");
    let set = |include| {
        let files = [
            ("set/game.rewards.ron", root(include)),
            ("set/a/one.ron", r#"(include: ["../two.ron"])"#.into()),
            ("set/two.ron", r#"(loot: {"rat": Nothing})"#.into()),
            ("outside.ron", "()".into()),
        ];
        Tables::from_files(&files)
    };
    assert_eq!(
        set(r#""a/one.ron", "two.ron", "./two.ron""#)
            .unwrap()
            .files()
            .len(),
        3
    );
    for outside in [
        r#""../outside.ron""#,
        r#""/outside.ron""#,
        r#""C:\\outside.ron""#,
    ] {
        assert!(
            set(outside)
                .unwrap_err()
                .to_string()
                .contains("inside the root file's folder")
        );
    }
}

#[test]
fn an_id_with_control_characters_stays_text_on_a_terminal() {
    let text = "(version: 1, loot: {\"a\": Table(\"=b\u{1b}[2J\u{7}\u{202e}\")})";
    let report = Tables::from_ron(text).unwrap_err().to_string();
    let shown = Reward::item("=b\u{1b}[2J\u{7}\u{202e}", 2).to_string();
    for text in [report, shown] {
        assert!(
            text.contains(r"=b\u{1b}[2J") && !text.contains(['\u{1b}', '\u{7}', '\u{202e}']),
            "{text:?}"
        );
    }
}
