//! What the targets for table files and for spreadsheets both do with their input.

use reward_core::{
    Stream, Tables,
    edit::{Draft, Edit, Form, IdKind},
    loot::{Context, Roll},
};

/// Rolls every table, and asks for the odds of the first.
pub fn roll(tables: &Tables) {
    let loot = tables.loot();
    for table in loot.names() {
        _ = loot.roll(
            table,
            &Context::new(),
            &mut Stream::new(7),
            &mut Roll::new(),
        );
    }
    if let Some(first) = loot.names().next() {
        _ = loot.odds(first, &Context::new());
    }
}

/// Has a draft of `valid` find `bytes` on the disk, which need not load. Then it makes some edits, and
/// undoes them.
pub fn edit(path: &str, valid: &[u8], bytes: &[u8]) {
    let mut draft = Draft::new(&Tables::from_files(&[(path, valid)]).unwrap());
    draft.note_on_disk(path.into(), bytes);
    let saved = |draft: &Draft| draft.files().next().unwrap().bytes();
    let original = saved(&draft);
    let mut stream = Stream::new(bytes.len() as u64);
    for _ in 0..6 {
        let parts = draft.parts();
        let part = one_of(&parts, &mut stream).copied();
        let edit = part.and_then(|part| any_edit(&draft.form(part), &mut stream));
        if let Some(edit) = edit.or_else(|| draft.add_table("new", part).ok()) {
            draft.apply(edit);
        }
    }
    (0..6).for_each(|_| draft.undo());
    assert!(saved(&draft) == original);
}

fn one_of<'a, T>(all: &'a [T], stream: &mut Stream) -> Option<&'a T> {
    all.get(stream.below(all.len().max(1) as u64) as usize)
}

fn any_edit(form: &Form, stream: &mut Stream) -> Option<Edit> {
    let index = stream.below(form.rows().len().max(1) as u64) as usize;
    let row = form.rows().get(index)?;
    match stream.below(5) {
        0 => form.remove(row),
        1 => form.swap_with_next(index),
        2 => form.add(row, IdKind::Item, "é").ok(),
        3 => form.rewrite(row, "All([Nothing])").ok(),
        _ => (form.set(
            one_of(&row.fields, stream)?,
            one_of(&["", "2.5", "é, x"], stream)?,
        ))
        .ok(),
    }
}
