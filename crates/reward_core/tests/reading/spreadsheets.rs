//! CSV files, as spreadsheets save them in any locale.

use reward_core::{Subject, Tables, Vars, diagnostic::Diagnostics, limit, loot::Context};

use crate::{advice, assert_says, chance, drops, layered, report};

const EXAMPLE: &str = "\
table,kind,id,weight,chance,min,max,when
goblin,currency,gold,,,2,5,
goblin,table,gems,,10%,,,
gems,item,quartz,9,,,,
gems,item,ruby,1,,,,floor >= 2
";

/// A set whose root includes this file.
fn read(csv: impl AsRef<[u8]>) -> Result<Tables, Diagnostics> {
    let root = br#"(version: 1, include: ["drops.csv"])"#;
    Tables::from_files(&[("game.rewards.ron", &root[..]), ("drops.csv", csv.as_ref())])
}

/// Checks that a spreadsheet loads without a warning, and rolls as these tables do in RON.
#[track_caller]
fn assert_same(csv: impl AsRef<[u8]>, loot: &str) {
    let shown = String::from_utf8_lossy(csv.as_ref());
    let loaded = read(&csv);
    assert!(report(&loaded).is_empty(), "{shown}\n{}", report(&loaded));
    let ron = layered(&format!("loot: {{{loot}}}"), &[]).unwrap();
    assert!(drops(&loaded.unwrap()) == drops(&ron), "{shown}");
}

#[test]
fn rows_make_one_draw_by_weight_and_roll_by_themselves_by_chance() {
    let tables = read(EXAMPLE).unwrap();
    assert_eq!(chance(&tables, "goblin", "ruby"), 0.0);
    let vars = Vars::new().with("floor", 2);
    let odds = tables
        .loot()
        .odds("goblin", &Context::new().with_vars(&vars))
        .unwrap();
    assert_eq!(odds.of(Subject::currency("gold")).unwrap().mean, 3.5);
    for (item, expected) in [("quartz", 0.09), ("ruby", 0.01)] {
        assert!((odds.of(Subject::item(item)).unwrap().chance - expected).abs() < 1e-12);
    }
}

#[test]
fn only_table_and_id_are_needed() {
    assert_same(
        "ID,Table\na,t\nb,u\nc,t",
        r#""t": All([Item("a"), Item("c")]), "u": Item("b")"#,
    );
}

#[test]
fn every_kind_and_amount_is_the_node_of_its_name() {
    assert_same(
        "table,kind,id,weight,min,max\nt,Exp,,,3,\nt,custom,a,1,,\nt,heal percent,,,20%,\nt,nothing,,3,,\nt,STAT,luck,,-2,-1\n\
         t,table,u,,2,\nt,currency,gold,,,4\nt,offer,u,,,\nt,curio,c,,,\nt,building,b,,,\nt,stat_percent,s,,5,5\nu,heal,,,7,",
        r#""t": All([Exp(3), OneOf([(weight: 1, drop: Custom("a")), (weight: 3, drop: Nothing)]), HealPercent(20),
            Stat("luck", (min: -2, max: -1)), Repeat(2, Table("u")), Currency("gold", (max: 4)), Offer("u"), Curio("c"),
            Building("b"), StatPercent("s", 5)]), "u": Heal(7)"#,
    );
}

#[test]
fn a_cell_may_hold_a_formula() {
    assert_same(
        "table,id,weight,chance,min,max,when\nt,a,,1/4,2d6 + floor,,floor > 1\nt,b,\"max(1, floor)\",,1,floor,\nt,c,2,,,,not night",
        r#""t": All([If("floor > 1", Chance("1/4", Item("a", "2d6 + floor"))), OneOf([
            (weight: "max(1, floor)", drop: Item("b", (min: 1, max: "floor"))), (weight: 2, when: "not night", drop: Item("c"))])])"#,
    );
}

#[test]
fn a_mistake_in_a_formula_points_inside_its_cell() {
    let errors = read("table,id,weight\nt,a,\"2 * mxa(1, floor)\"").unwrap_err();
    assert_says(&errors, &["row 2, column C (`weight`)", "drops.csv:2:10"]);
}

#[test]
fn any_programs_export_in_any_locale_reads_as_the_clean_file() {
    let clean = "table,id,weight,chance,min\nt,épée,,12.5%,1200\nt,a,1234.5,,\nt,b,0.5,,\n";
    let ron = r#""t": All([Chance(0.125, Item("épée", 1200)), OneOf([(weight: 1234.5, drop: Item("a")), (weight: 0.5, drop: Item("b"))])])"#;
    let german = clean.replace(',', ";").replace('.', ",");
    for csv in [
        clean.to_owned(),
        format!("```csv\n{clean}```"),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace(',', "\t"),
        clean.replace(',', " , "),
        clean
            .replace('\n', ",,\n,,,,\n\n,")
            .replacen("table", ",table", 1),
        clean.replace("table,id", "TABLE,\u{a0}Id "),
        clean.replace('é', "e\u{301}"),
        clean
            .replace("12.5%", "１２．５％")
            .replace("1200", "1.2E+03"),
        clean.replace("1234.5", "\"1,234.5\""),
        clean.replace("1234.5", "1’234.5"),
        clean
            .replace("12.5%", "\"12,5%\"")
            .replace("0.5", "\"0,5\""),
        clean
            .replace("min\n", "min,Notes\n")
            .replace("1200", "1200,\"5\"\" long,\nand sharp\""),
        format!(
            "Loot; version 2, by Ann\nid,7\n\n{clean}# Later:\n{}\n",
            clean.lines().next().unwrap()
        ),
        format!("sep=|\n{}", clean.replace(',', "|")),
        format!("sep=;\n{german}"),
        german
            .replace("12,5%", "12,5\u{a0}%")
            .replace("1234", "1\u{202f}234")
            .replace("1200", "1 200"),
        german.replace("1234", "1.234").replace("12,5%", "%12,5"),
    ] {
        assert_same(csv, ron);
    }
    let unicode_text = format!("\u{feff}{}", clean.replace(',', "\t"));
    assert_same(
        unicode_text
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
        ron,
    );
}

#[test]
fn the_extension_may_be_in_any_case() {
    for name in ["DROPS.CSV", "drops.tsv"] {
        assert_eq!(
            chance(
                &Tables::from_files(&[(name, "table\tid\nt\ta")]).unwrap(),
                "t",
                "a"
            ),
            1.0
        );
    }
}

#[test]
fn three_decimals_are_read_by_the_mark_that_the_rest_of_the_file_uses() {
    for csv in [
        "table;id;weight\nt;a;1,125\nt;b;0,375",
        "table;id;weight\nt;a;1.125\nt;b;0.375",
    ] {
        let tables = read(csv).unwrap();
        assert!(tables.warnings().is_empty());
        assert_eq!(chance(&tables, "t", "a"), 0.75);
    }
}

#[test]
fn a_mark_parts_thousands_where_the_files_decimals_have_the_other() {
    for csv in [
        "table;id;weight;min\nt;a;1.200;1.500\nt;b;0,5;",
        "table,id,weight,min\nt,a,\"1,200\",\"1,500\"\nt,b,0.5,",
    ] {
        assert_eq!(read(csv).unwrap().warnings().iter().count(), 2);
        let odds = |tables: Tables| tables.loot().odds("t", &Context::new()).unwrap();
        let clean = "table,id,weight,min\nt,a,1200,1500\nt,b,0.5,";
        assert_eq!(odds(read(csv).unwrap()), odds(read(clean).unwrap()));
    }
    assert!(read("table;id;weight\nt;a;1.200\nt;b;0,5\nt;c;0.5\nt;d;1,200").is_err());
}

#[test]
fn following_the_advice_mends_a_cell() {
    for [typed, cause, clean] in [
        [
            "table;id;weight\nt;a;1,000",
            "may part thousands",
            "table;id;weight\nt;a;1000",
        ],
        [
            "table;id;weight\nt;a;1.200\nt;b;0,5",
            "may part thousands",
            "table;id;weight\nt;a;1200\nt;b;0,5",
        ],
        [
            "table,id,weight\nt,a,1.125",
            "read as 1.125",
            "table,id,weight\nt,a,1125",
        ],
        [
            "table,id,min,chance\nt,a,1.000,0.5",
            "may part thousands",
            "table,id,min,chance\nt,a,1000,0.5",
        ],
        [
            "table,id,min\nt,a,\"1,000\"",
            "may part thousands",
            "table,id,min\nt,a,1000",
        ],
        [
            "table,id,chance\nt,a,10",
            "0 to 1",
            "table,id,chance\nt,a,0.1",
        ],
        [
            "table,id,kind\nt,a,curency",
            "unknown kind",
            "table,id,kind\nt,a,currency",
        ],
        [
            "table,id,kind\nu,a,\nt,U,table",
            "unknown table",
            "table,id,kind\nu,a,\nt,u,table",
        ],
        [
            "table,id,Wieght\nt,a,1",
            "is not read",
            "table,id,weight\nt,a,1",
        ],
        [
            "table,id,Drop rate\nt,a,1",
            "is not read",
            "table,id,chance\nt,a,1",
        ],
        [
            "table,id,Amount\nt,a,1",
            "is not read",
            "table,id,min\nt,a,1",
        ],
        ["table,Item\nt,a", "header", "table,id\nt,a"],
    ] {
        let mended =
            advice::follow(&[("t.csv", typed)]).unwrap_or_else(|why| panic!("{typed}: {why}"));
        assert!(mended.cause.contains(cause), "{typed}: {}", mended.cause);
        assert_eq!(mended.text, clean);
    }
    for other_reading in ["table;id;weight\nt;a;1,1250", "table,id,#height\nt,a,1"] {
        assert!(report(&read(other_reading)).is_empty());
    }
}

#[test]
fn a_bad_row_is_one_error_with_its_row_its_column_and_its_cause() {
    for [row, column, cause] in [
        ["t,a,1,50%,,", "D (`chance`)", "both a weight and a chance"],
        [",a,,,,", "A (`table`)", "no table"],
        ["Total,,12,,,", "B (`id`)", "no id"],
        ["t,a,-1,,,", "C (`weight`)", "negative"],
        ["t,a,,,5,2", "E (`min`)", "above the `max`"],
        ["t,a,,,2.5,", "E (`min`)", "whole"],
        [
            "t,a,,,2-5,",
            "E (`min`)",
            "put 2 under `min`, and 5 under `max`",
        ],
        ["t,a,,,05-Feb,", "E (`min`)", "date"],
        ["t,a,,1/12/2026,,", "D (`chance`)", "date"],
        ["t,a,#DIV/0!,,,", "C (`weight`)", "spreadsheet's own error"],
        ["t,a,N/A,,,", "C (`weight`)", "no number"],
        ["t,a,NaN,,,", "C (`weight`)", "no number"],
        ["t,a,,,1,1,000", "F (`max`)", "7 cells"],
        ["t,\"a,,,,\nt,b,,,,", "B", "quote is not closed"],
    ] {
        // The title's cell has two lines, and an empty line counts as a row.
        let errors = read(format!(
            "\"Loot\nlist\"\n\ntable,id,weight,chance,min,max\n{row}\n"
        ))
        .unwrap_err();
        assert_says(
            &errors,
            &[&format!("row 4, column {column}"), cause, "drops.csv:5:"],
        );
        assert_eq!(
            errors
                .iter()
                .filter(|it| it.message.contains("row 4"))
                .count(),
            1,
            "{errors}"
        );
    }
}

#[test]
fn all_bad_rows_come_in_one_report() {
    let errors = read("table,id,kind,min\nt,a,thing,\nt,b,table,\nt,c,,n/a").unwrap_err();
    let lines: Vec<_> = errors
        .iter()
        .map(|it| it.place.as_ref().unwrap().line)
        .collect();
    assert_eq!(lines, [2, 3, 4]);
}

#[test]
fn a_file_that_is_no_such_spreadsheet_is_told_why() {
    for (bytes, cause) in [
        (&b""[..], "the file is empty"),
        (b"a,b\n1,2", "no row is a header"),
        (b"table,weight\nt,1", "no column `id`"),
        (b"table,id,ID\nt,a,b", "`id` is given twice"),
        (b"table,id\nt,\xe9p\xe9e", "CSV UTF-8"),
        (b"t\0a\0b\0l\0e\0", "UTF-16"),
    ] {
        assert_says(&read(bytes).unwrap_err(), &["drops.csv:", cause]);
    }
    assert_says(read("table,id\n").unwrap().warnings(), &["no rows"]);
    let workbook = Tables::from_files(&[("drops.xlsx", b"PK\x03\x04\xff")]).unwrap_err();
    assert_says(&workbook, &["workbook", "export its sheet as CSV"]);
}

#[test]
fn a_table_in_a_spreadsheet_and_in_ron_shows_both_places() {
    let root = r#"(version: 1, include: ["drops.csv"], loot: {"t": Nothing})"#;
    let errors =
        Tables::from_files(&[("game.ron", root), ("drops.csv", "id,table\na,t")]).unwrap_err();
    assert_says(&errors, &["twice", "game.ron:1:45", "drops.csv:2:3"]);
}

#[test]
fn a_spreadsheet_may_reach_each_limit_and_not_pass_it() {
    let rows = |count| format!("table,id\n{}", "t,a\n".repeat(count));
    let titles = |count| "title\n".repeat(count) + &rows(1);
    let cell = |chars| format!("table,id\nt,{}", "é".repeat(chars));
    let cases: [(&dyn Fn(usize) -> String, _, _); 3] = [
        (&rows, limit::SHEET_ROWS, "limit of 100000 rows"),
        (&titles, limit::SHEET_TITLE_ROWS, "at most 100 other rows"),
        (
            &cell,
            limit::SHEET_CELL_CHARACTERS,
            "limit of 4000 characters",
        ),
    ];
    for (file, most, words) in cases {
        read(file(most)).unwrap();
        assert_says(&read(file(most + 1)).unwrap_err(), &[words]);
    }
}

#[test]
fn a_file_with_any_one_character_changed_loads_or_names_a_place() {
    let chars: Vec<_> = EXAMPLE.chars().collect();
    for at in 0..chars.len() {
        for new in ["", "\"", ",", "\n", "\\", "é", "\0", ")", "%"] {
            let csv = String::from_iter(&chars[..at]) + new + &String::from_iter(&chars[at + 1..]);
            let loaded = read(&csv);
            let is_placed = |it: &reward_core::diagnostic::Diagnostic| {
                it.place.as_ref().is_some_and(|it| it.file == "drops.csv")
            };
            assert!(
                report(&loaded).iter().all(is_placed),
                "{csv}\n{}",
                report(&loaded)
            );
        }
    }
}

#[test]
fn a_second_header_with_other_columns_is_an_error() {
    for [third, second] in [
        ["weight", "table,id,chance"],
        ["weight", "ID,Table,weight"],
        ["notes", "table,id,chance"],
    ] {
        let errors = read(format!("table,id,{third}\na,x,1\n{second}\nb,p,0.1")).unwrap_err();
        assert_says(&errors, &["row 3", "differs from the one in row 1"]);
    }
    assert_same(
        "table,id\nt,id\nt,table",
        r#""t": All([Item("id"), Item("table")])"#,
    );
}

#[test]
fn an_amount_in_place_of_an_id_gets_a_warning() {
    let loaded = read("table,kind,id,min\nt,exp,500,");
    assert_says(report(&loaded), &["`exp` has no id", "under `min`"]);
    assert_same(
        "table,kind,id,min\nt,exp,for the boss,500",
        r#""t": Exp(500)"#,
    );
}

#[test]
fn a_table_or_an_id_in_two_spellings_gets_one_warning() {
    for other in ["Goblin", "goblin.", "ｇｏｂｌｉｎ"] {
        let as_table = format!("table,id\ngoblin,a\n{other},b\n{other},c");
        let as_id = format!("table,id\nt,goblin\nt,{other}\nu,{other}");
        for loaded in [as_table, as_id].map(read) {
            assert_says(report(&loaded), &["row 3", "than `goblin` in row 2"]);
            assert_eq!(report(&loaded).iter().count(), 1);
        }
    }
}
