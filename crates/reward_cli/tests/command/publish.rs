//! `publish`: its pages, their names, and the folder that they go to.

use std::{collections::BTreeSet, fs, process::Command};

use crate::WorkFolder;

const PUBLISH: &str = "publish t.rewards.ron --out site";

/// Each is a table's name, and that of the item that it drops.
const ODD_IDS: [&str; 13] = [
    "ruby",
    "Ruby",
    "../../up",
    "a/b",
    "a.b",
    "a-b",
    "..",
    "con",
    "index",
    "红宝石",
    "蓝宝石",
    "<script>alert(1)</script>",
    r#"\" onclick=\"x [a](b) |"#,
];

fn odd_set() -> WorkFolder {
    let long = "long".repeat(100);
    let tables = ODD_IDS.iter().copied().chain([&*long]);
    let tables = tables.map(|id| format!(r#""{id}": Chance(0.25, Item("{id}")),"#));
    let wish = r#""wish": All([
        Pity(id: "<b>", rule: Ramp(chance: 0.006, after: 73, step: 0.06), hit: Item("hero")),
        Pity(id: "spark", rule: Hard(chance: 0, at: 200), hit: Item("spark")),
        Chance(0.0000001, Item("ruby")),
        If(AtLeast("floor", 9), Item("crown")),
    ])"#;
    let folder = WorkFolder::new();
    let tables: String = tables.collect();
    folder.write(
        "t.rewards.ron",
        format!("(version: 1, loot: {{{tables} {wish}}})"),
    );
    folder
}

fn files(folder: &WorkFolder, call: &str) -> Vec<String> {
    let files = folder.json(call)["files"].clone();
    let files: Vec<String> = serde_json::from_value(files).unwrap();
    files.iter().map(|file| file.replace('\\', "/")).collect()
}

#[test]
fn odd_ids_get_pages_of_their_own_within_the_site_and_stay_text() {
    let folder = odd_set();
    let files = files(&folder, &format!("{PUBLISH} --markdown"));
    let distinct: BTreeSet<_> = files.iter().map(|file| file.to_lowercase()).collect();
    // The index, 15 tables and 17 drops in both formats, a style sheet and a script.
    assert_eq!((files.len(), distinct.len()), (68, 68));
    for file in &files {
        assert!(
            file.is_ascii() && !file.contains("..") && file.len() < 100,
            "{file}"
        );
        let text = folder.read(file);
        for markup in [
            "<script>alert",
            "<b></",
            "Pity <b>",
            "\" onclick=\"x [",
            "://",
        ] {
            assert!(!text.contains(markup), "{file} has {markup}");
        }
        let (start, end) = if file.ends_with(".md") {
            ("](", ')')
        } else {
            ("href=\"", '"')
        };
        let text = text.replace("\\](", "");
        for link in text
            .split(start)
            .skip(1)
            .filter_map(|it| it.split(end).next())
        {
            let page = folder.0.path().join(file);
            assert!(
                page.with_file_name(link).is_file(),
                "{file} links to {link}"
            );
        }
    }
}

#[test]
fn a_page_tells_rates_pity_and_conditions_in_plain_words() {
    let folder = odd_set();
    folder.ok(PUBLISH);
    let wish = folder.read("site/tables/wish.html");
    for words in [
        "1 in 167",
        "1 in 10,000,000",
        "Every try after that adds 6 percentage points. It is guaranteed by try 90.",
        "Guaranteed within 200 tries.",
        "Only if floor &#62;= 9.",
        "<polyline",
    ] {
        assert!(wish.contains(words), "no `{words}` in {wish}");
    }
    assert!(folder.read("site/drops/item-ruby.html").contains("1 in 4"));
}

#[test]
fn publishing_again_replaces_and_removes_only_its_own_files() {
    let folder = WorkFolder::with_table(r#"All([Item("a"), Item("b"), Item("c")])"#);
    folder.ok(PUBLISH);
    folder.write("site/drops/notes.html", "mine");
    folder.write("site/drops/item-b.html", "edited");
    folder.write(
        "t.rewards.ron",
        r#"(version: 1, loot: {"t": Chance(0.5, Item("c"))})"#,
    );
    folder.ok(PUBLISH);
    assert!(!folder.0.path().join("site/drops/item-a.html").exists());
    assert!(folder.read("site/drops/item-c.html").contains("50%"));
    assert_eq!(folder.read("site/drops/notes.html"), "mine");
    assert_eq!(folder.read("site/drops/item-b.html"), "edited");

    folder.write("site/style.css", "edited");
    folder.tells(PUBLISH, 1, "style.css` is not as `publish` left it");
    assert_eq!(folder.read("site/style.css"), "edited");
}

#[test]
fn nothing_is_written_where_another_file_is_in_the_way() {
    let folder = WorkFolder::with_table(r#"Item("a")"#);
    folder.write("loot/index.html", "mine");
    let count = || fs::read_dir(folder.0.path().join("loot")).unwrap().count();
    let before = count();
    folder.tells("publish t.rewards.ron --out loot", 1, "nothing was written");
    assert_eq!(
        (count(), &*folder.read("loot/index.html")),
        (before, "mine")
    );
    folder.tells(
        "publish t.rewards.ron --out t.rewards.ron",
        1,
        "t.rewards.ron",
    );
}

/// `CHROMIUM` names the browser, if it is not `chromium` on the `PATH`.
#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn in_a_browser_links_lead_somewhere_pages_fit_a_phone_and_search_finds() {
    let folder = odd_set();
    folder.ok(PUBLISH);
    folder.write("visit.html", include_str!("visit.html"));
    let root = folder.0.path();
    let mut browser = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    // Chromium does not start as root with its sandbox on. The folder is this user's own.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&root.metadata().unwrap()) == 0 {
        browser.arg("--no-sandbox");
    }
    let options = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
        --disable-background-networking --disable-component-update \
        --allow-file-access-from-files --virtual-time-budget=600000 --dump-dom";
    browser.args(options.split_whitespace());
    browser.arg(format!(
        "--user-data-dir={}",
        root.join("profile").display()
    ));
    let output = browser
        .arg(root.join("visit.html"))
        .output()
        .expect("Chromium");
    let page = String::from_utf8(output.stdout).unwrap();
    let report = page
        .split("<pre>")
        .nth(1)
        .and_then(|it| it.split("</pre>").next());
    let expected = [
        "33 pages",
        "RUB: ruby, Ruby, Ruby, ruby",
        "宝石 红: 红宝石, 红宝石",
        "alert: &lt;script&gt;alert(1)&lt;/script&gt;, &lt;script&gt;alert(1)&lt;/script&gt;",
        "zzz: Nothing has that name.",
        "from another page: hero",
    ];
    assert_eq!(report, Some(&*expected.join("\n")), "{page}");
}
