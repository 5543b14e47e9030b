//! `rewards init`: a preset's files, to edit.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use reward_core::{Preset, diagnostic::Escaped};

use crate::{
    failure::Failure,
    output::{Field, Format, Output},
};

/// A set that `init` can write.
#[derive(Clone, Copy)]
pub struct Starter {
    pub name: &'static str,
    /// Each file's name and text, the root first.
    files: &'static [(&'static str, &'static str)],
}

impl Starter {
    /// Unlike a [`Preset`], it is no whole game, so the libraries do not carry it.
    const MINIMAL: Self = Self {
        name: "minimal",
        files: &[(
            "game.rewards.ron",
            include_str!("../starter/game.rewards.ron"),
        )],
    };

    pub fn all() -> impl Iterator<Item = Self> {
        let presets = Preset::ALL.iter().map(|preset| Self {
            name: preset.name(),
            files: preset.files(),
        });
        [Self::MINIMAL].into_iter().chain(presets)
    }
}

pub fn run(dir: &Path, preset: Starter, out: &mut Output) -> Result<(), Failure> {
    let files = preset.files.iter();
    let files: Vec<_> = files.map(|(name, text)| (dir.join(name), *text)).collect();
    if let Some((taken, _)) = files
        .iter()
        .find(|(path, _)| path.symlink_metadata().is_ok())
    {
        return Err(Failure::Exists(taken.clone()));
    }
    fs::create_dir_all(dir).map_err(|cause| Failure::Write(dir.into(), cause))?;
    let mut made = Vec::new();
    // Half a set would not load, and would stand in the way of a second try.
    write(&files, &mut made).inspect_err(|_| made.iter().for_each(|it| _ = fs::remove_file(it)))?;

    let paths: Vec<_> = files.iter().map(|it| it.0.to_string_lossy()).collect();
    match out.format {
        Format::Json => out.json(&serde_json::json!({"preset": preset.name, "files": paths})),
        Format::Csv => {
            out.header("file")?;
            (paths.iter()).try_for_each(|path| out.record([Field::text(path)]))
        }
        Format::Text => {
            out.heading(
                format_args!("The {} preset", preset.name),
                " is ready to edit",
            )?;
            (paths.iter()).try_for_each(|path| out.line(Escaped(path)))?;
            out.note(format_args!("Next: rewards check {}", Escaped(&paths[0])))
        }
    }
}

fn write<'a>(files: &'a [(PathBuf, &str)], made: &mut Vec<&'a Path>) -> Result<(), Failure> {
    for (path, text) in files {
        let file = File::create_new(path).inspect(|_| made.push(path));
        (file.and_then(|mut file| file.write_all(text.as_bytes())))
            .map_err(|cause| Failure::Write(path.clone(), cause))?;
    }
    Ok(())
}
