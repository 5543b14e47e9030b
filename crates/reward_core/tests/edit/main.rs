//! Editing the files of a set.

mod locations;
mod random;
mod saving;
mod text;

use reward_core::{
    TableReader, Tables,
    edit::{Draft, Edit, Form, Row},
};

/// A set of these files. The first is the root, and one whose name starts with `mod` is a layer.
fn load(files: &[(&str, impl AsRef<[u8]>)]) -> Tables {
    let layers = files.iter().filter(|(name, _)| name.starts_with("mod"));
    let reader = layers.fold(TableReader::new(files[0].0), |it, (name, _)| {
        it.with_layer(name)
    });
    reader.read_from(files).unwrap()
}

fn form(draft: &Draft, table: &str) -> Form {
    draft.form(draft.part_of_table(table).unwrap())
}

/// The index of the first row that names this id.
fn index(form: &Form, id: &str) -> usize {
    let names_it = |row: &Row| row.field("id").is_some_and(|it| it.text == id);
    form.rows().iter().position(names_it).unwrap()
}

fn set(form: &Form, id: &str, field: &str, typed: &str) -> Edit {
    let row = &form.rows()[index(form, id)];
    form.set(row.field(field).unwrap(), typed).unwrap()
}

fn texts(draft: &Draft) -> Vec<&str> {
    draft
        .files()
        .map(reward_core::edit::DraftFile::text)
        .collect()
}
