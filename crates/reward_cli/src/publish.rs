//! `rewards publish`: a static site of drop rates, for players.
//!
//! `site` gathers the odds and names every page, `page` says what one shows, the files in
//! `templates/` lay that out, and `folder` writes it.

mod curve;
mod file_names;
mod folder;
mod page;
mod site;
mod words;

use askama::Template;
use indicatif::{ProgressBar, ProgressIterator};
use reward_core::diagnostic::Escaped;

use self::{
    folder::Folder,
    page::{Html, Markdown},
    site::Site,
};
use crate::{
    args::{Publish, Shared},
    failure::Failure,
    load::Set,
    output::{Field, Format, Output, figures::counted},
};

const ASSETS: [(&str, &str); 2] = [
    ("style.css", include_str!("../templates/style.css")),
    ("search.js", include_str!("../templates/search.js")),
];

pub fn run(set: &Set, args: &Publish, shared: &Shared, out: &mut Output) -> Result<(), Failure> {
    let site = Site::new(set, args, shared)?;
    let endings = if args.markdown {
        &["html", "md"][..]
    } else {
        &["html"]
    };
    let mut files = Vec::new();
    for page in site.pages() {
        files.extend(endings.iter().map(|it| format!("{}.{it}", site.path(page))));
    }
    files.extend(ASSETS.map(|(name, _)| name.to_owned()));

    let mut folder = Folder::open(&args.out, &files)?;
    let pages: Vec<_> = site.pages().collect();
    let bar = ProgressBar::new(pages.len() as u64);
    for id in pages.into_iter().progress_with(bar) {
        let path = site.path(id);
        let page = &site.page(id);
        folder.write(&format!("{path}.html"), &Html { page }.render()?)?;
        if args.markdown {
            folder.write(&format!("{path}.md"), &Markdown { page }.render()?)?;
        }
    }
    (ASSETS.iter()).try_for_each(|(name, text)| folder.write(name, text))?;
    folder.finish()?;

    let paths = files.iter().map(|file| args.out.join(file));
    let paths: Vec<_> = paths.map(|it| it.to_string_lossy().into_owned()).collect();
    match out.format {
        Format::Json => out.json(&serde_json::json!({"files": paths})),
        Format::Csv => {
            out.header("file")?;
            (paths.iter()).try_for_each(|path| out.record([Field::text(path)]))
        }
        Format::Text => {
            let count = counted(paths.len() as u64, "file");
            out.line(format_args!("Wrote {count}. Open {}", Escaped(&paths[0])))
        }
    }
}
