//! Random edits to files with comments, in every encoding and with every line end. Each table is also
//! kept as a plain list, against which its odds are checked.

use std::{fmt::Write, ops::RangeInclusive};

use reward_core::{
    Stream, Subject, Tables,
    edit::{Draft, DraftFile, Form, IdKind},
    loot::Context,
};

use crate::{form, index, load, set};

/// The file of each table, which has the same name.
const FILES: [&str; 4] = ["root.ron", "more.ron", "sheet.csv", "mod.ron"];

#[derive(Clone)]
struct Entry {
    id: String,
    weight: f64,
    amount: u64,
}

struct Chooser {
    stream: Stream,
    ids: u32,
}

impl Chooser {
    fn one<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    fn below(&mut self, count: usize) -> usize {
        self.stream.below(count as u64) as usize
    }

    fn weight(&mut self) -> f64 {
        (1 + self.below(20_000)) as f64 / self.one(&[1.0, 8.0, 1000.0])
    }

    fn entry(&mut self) -> Entry {
        self.ids += 1;
        let stem = self.one(&["ore", "épée", "宝石", "a, b;", "(x]", "𝄞 //"]);
        Entry {
            id: format!("{stem}{}", self.ids),
            weight: (1 + self.below(99)) as f64,
            amount: 1,
        }
    }

    fn ron(&mut self, name: &str, entries: &[Entry]) -> String {
        let head = match name {
            "root.ron" => r#"version: 1, include: ["more.ron", "sheet.csv"],"#,
            _ => "",
        };
        let mut text = format!("// NOTE é )\n({head}\n  loot: {{\n    {name:?}: OneOf([");
        let gap = self.one(&["\n      ", "\n\t", " ", "\n\n  // NOTE \"\n  "]);
        for (at, Entry { id, weight, .. }) in entries.iter().enumerate() {
            let entry = match self.below(3) {
                0 => format!("(drop: Item({id:?}),weight:{weight})"),
                1 => format!("(\n  weight: {weight},\n  drop: Item({id:?}, 1),\n)"),
                _ => format!("(weight: {weight}, drop: Item({id:?}))"),
            };
            let is_last = at + 1 == entries.len();
            let comma = self.one(&[",", ",", " /* NOTE */,", if is_last { "" } else { " ," }]);
            let comment = self.one(&["", "", " // NOTE ],\n", " /* NOTE\n */"]);
            _ = write!(text, "{gap}{entry}{comma}{comment}");
        }
        text + gap + "]), // NOTE\n    " + &format!("\"{name} too\": Exp(1),\n  }},\n)")
    }

    fn csv(&mut self, entries: &[Entry]) -> String {
        let mut text = "NOTE\n\nID|Table|Weight|Min|#\n".to_owned();
        for (at, Entry { id, weight, .. }) in entries.iter().enumerate() {
            let tail = self.one(&["", "|", "|1|\"two\nlines\"", "||x"]);
            let between = self.one(&["", "", "\n", "# NOTE\n"]);
            _ = write!(
                text,
                "\"{id}\"|sheet.csv|{weight}{tail}\n{between}o{at}|other|1\n"
            );
        }
        text.replace('|', self.one(&[",", ";", "\t"]))
    }

    fn encode(&mut self, text: &str) -> Vec<u8> {
        let ends: &[_] = self.one(&[&["\n"][..], &["\r\n"], &["\r"], &["\n", "\r\n"]]);
        let lines = text.split_inclusive('\n');
        let text: String = lines.map(|it| it.replace('\n', self.one(ends))).collect();
        let marked = format!("\u{feff}{text}");
        match self.below(4) {
            0 => text.into_bytes(),
            1 => marked.into_bytes(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }

    /// Makes one edit to a table and to its list. Returns the lines that it may change.
    fn edit(
        &mut self,
        draft: &mut Draft,
        table: &str,
        list: &mut Vec<Entry>,
    ) -> RangeInclusive<usize> {
        let form = form(draft, table);
        let at = self.below(list.len());
        let id = list[at].id.clone();
        let lines = |from: &str, to: &str| lines_of(&form, from, to);
        let (edit, lines) = match self.below(7) {
            0 if list.len() > 1 => {
                list.remove(at);
                (
                    form.remove(&form.rows()[index(&form, &id)]).unwrap(),
                    lines(&id, &id),
                )
            }
            1 if at + 1 < list.len() => {
                list.swap(at, at + 1);
                (
                    form.swap_with_next(index(&form, &id)).unwrap(),
                    lines(&id, &list[at].id),
                )
            }
            2 => {
                let last = list.last().unwrap().id.clone();
                list.push(Entry {
                    weight: 1.0,
                    ..self.entry()
                });
                let edit = form.add(&form.rows()[0], IdKind::Item, &list.last().unwrap().id);
                (edit.unwrap(), lines(&last, &last))
            }
            3 => {
                list[at].id = self.entry().id;
                (set(&form, &id, "id", &list[at].id), lines(&id, &id))
            }
            4 => {
                list[at].amount = 2 + self.below(500) as u64;
                let field = if form.can_rewrite(&form.rows()[0]) {
                    "amount"
                } else {
                    "min"
                };
                (
                    set(&form, &id, field, &format!("max(1, {})", list[at].amount)),
                    lines(&id, &id),
                )
            }
            _ => {
                list[at].weight = self.weight();
                (
                    set(&form, &id, "weight", &list[at].weight.to_string()),
                    lines(&id, &id),
                )
            }
        };
        draft.apply(edit);
        lines
    }
}

/// From the first line of one entry to the last of another, and on through a comment of two lines.
fn lines_of(form: &Form, from: &str, to: &str) -> RangeInclusive<usize> {
    let [from, to] = [from, to].map(|id| &form.rows()[index(form, id)]);
    from.line as usize..=to.line as usize + form.text(to).lines().count()
}

/// The lines of a file, each with its own end, decoded without the library.
fn raw_lines(bytes: &[u8]) -> Vec<String> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16(&Vec::from_iter(
            bytes.chunks(2).map(|it| unit([it[0], it[1]])),
        ))
        .unwrap()
    };
    let text = match bytes {
        [0xff, 0xfe, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8(bytes.to_vec()).unwrap(),
    };
    let end = if text.contains('\n') { '\n' } else { '\r' };
    text.split_inclusive(end).map(str::to_owned).collect()
}

#[track_caller]
fn assert_differ_only_in(lines: RangeInclusive<usize>, before: &[u8], after: &[u8]) {
    assert_eq!(before[..3], after[..3], "the encoding");
    let [before, after] = [before, after].map(raw_lines);
    let head = &before[..lines.start() - 1];
    let tail = before.get(*lines.end()..).unwrap_or_default();
    assert!(
        after.starts_with(head) && after.ends_with(tail),
        "{lines:?} of {before:#?} {after:#?}"
    );
    let comments = |lines: &[String]| lines.concat().matches("NOTE").count();
    assert_eq!(
        comments(&before),
        comments(&after),
        "{before:#?} {after:#?}"
    );
    let has_bare_feed = |lines: &[String]| {
        lines
            .iter()
            .any(|it| it.ends_with('\n') && !it.ends_with("\r\n"))
    };
    assert!(
        has_bare_feed(&before) || !has_bare_feed(&after),
        "{after:#?}"
    );
}

#[track_caller]
fn assert_drops(tables: &Tables, table: &str, list: &[Entry]) {
    let odds = tables.loot().odds(table, &Context::new()).unwrap();
    let total: f64 = list.iter().map(|it| it.weight).sum();
    let outline = tables.loot().outline(table).unwrap();
    assert_eq!(outline.len(), 1 + list.len());
    for (entry, node) in list.iter().zip(&outline[1..]) {
        assert!(node.node.ends_with(&entry.id), "{node:?}");
        let mean = odds.of(Subject::item(&*entry.id)).unwrap().mean;
        assert!((mean - entry.amount as f64 * entry.weight / total).abs() < 1e-9);
    }
}

fn bytes(draft: &Draft) -> Vec<Vec<u8>> {
    draft.files().map(DraftFile::bytes).collect()
}

#[test]
fn only_the_edited_span_differs_the_saved_files_load_as_tried_and_undo_restores_every_byte() {
    for seed in 0..150 {
        let mut choose = Chooser {
            stream: Stream::new(seed),
            ids: 0,
        };
        let mut lists =
            FILES.map(|_| Vec::from_iter((0..=choose.below(4)).map(|_| choose.entry())));
        let original = Vec::from_iter(FILES.iter().zip(&lists).map(|(name, list)| {
            let text = match *name {
                "sheet.csv" => choose.csv(list),
                _ => choose.ron(name, list),
            };
            choose.encode(&text)
        }));
        let load = |all: &[Vec<u8>]| load(&Vec::from_iter(FILES.into_iter().zip(all)));
        let mut draft = Draft::new(&load(&original));
        for _ in 0..20 {
            let at = choose.below(FILES.len());
            let mut before = bytes(&draft);
            let lines = choose.edit(&mut draft, FILES[at], &mut lists[at]);
            let after = bytes(&draft);
            assert_differ_only_in(lines, &before[at], &after[at]);
            before[at].clone_from(&after[at]);
            assert_eq!(before, after, "the other files");

            let [tried, saved] = [draft.compiler()().unwrap(), load(&after)];
            for (table, list) in FILES.iter().zip(&lists) {
                assert_drops(&saved, table, list);
                assert_eq!(tried.loot().outline(*table), saved.loot().outline(*table));
            }
            if choose.below(5) == 0 {
                (FILES.iter().zip(&after))
                    .for_each(|(name, it)| draft.note_saved((*name).into(), it));
                draft.follow(&saved, |_| None);
                assert!(!draft.is_unsaved());
            }
        }
        let edited = bytes(&draft);
        (0..20).for_each(|_| draft.undo());
        assert_eq!(bytes(&draft), original, "seed {seed}");
        (0..20).for_each(|_| draft.redo());
        assert_eq!(bytes(&draft), edited, "seed {seed}");
    }
}
