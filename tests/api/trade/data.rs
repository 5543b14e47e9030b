//! The `customs` catalogue, and the `data` of catalogue entries.

use bevy::prelude::*;
use reward_plugin::{prelude::*, tables::TableStatus};
use serde::Deserialize;

use crate::game::{Game, tables};

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Look {
    icon: String,
    kilos: Option<f32>,
}

#[derive(Debug, PartialEq, Deserialize)]
enum Kind {
    Weapon { damage: u32 },
    Junk,
}

#[test]
fn a_misspelt_custom_id_is_an_error_only_where_there_is_a_catalogue() {
    let loot = r#"loot: {"a": Custom("swrod")}"#;
    let text = format!(r#"(version: 1, customs: {{"sword": ()}}, {loot})"#);
    let errors = Tables::from_ron(&text).unwrap_err().to_string();
    assert!(errors.contains("unknown custom reward `swrod`") && errors.contains("`sword`?"));
    assert!(tables(loot).warnings().is_empty());

    let mut game = Game::with_sections(r#"customs: {"sword": ()}"#);
    let refusal = game.refusal_of(Grant::new(game.hero, Reward::custom("swrod", 1)));
    assert!(refusal.to_string().contains("did you mean `sword`?"));
}

#[test]
fn a_shop_prices_a_custom_reward_by_its_catalogue() {
    let sections = r#"customs: {"sword": (price: 30)}, shops: {"s": (stock: Custom("sword", 2))}"#;
    let mut game = Game::with_sections(sections);
    let shop = game.stocked("s");
    assert_eq!(game.wares(shop)[0].1.price, 60);
}

#[test]
fn every_catalogue_has_data_that_reads_as_any_type_that_fits_it() {
    use RewardKind::*;
    let sections = [
        "currencies",
        "stats",
        "items",
        "curios",
        "customs",
        "buildings",
    ];
    let entries =
        sections.map(|it| format!(r#"{it}: {{"a": (data: (icon: "{it}", kilos: 3.5)), "b": ()}}"#));
    let tables = tables(&entries.join(", "));
    let catalog = tables.catalog();
    for (section, kind) in sections
        .into_iter()
        .zip([Currency, Stat, Item, Curio, Custom, Building])
    {
        let subject = Subject::new(kind, "a");
        assert_eq!(catalog.data::<Kind>(subject), None);
        let look = catalog.data::<Look>(subject).unwrap();
        assert_eq!((&*look.icon, look.kilos), (section, Some(3.5)));
        assert_eq!(catalog.data::<Look>(Subject::new(kind, "b")), None);
        assert_eq!(catalog.check_data::<Look>(kind), Ok(()));
    }
}

#[test]
fn data_may_be_an_enum_and_may_nest_60_deep() {
    let nested = |depth| format!("{}{}", "[".repeat(depth), "]".repeat(depth));
    let too_deep = format!(r#"(version: 1, items: {{"pit": (data: {})}})"#, nested(190));
    assert!(
        Tables::from_ron(&too_deep)
            .unwrap_err()
            .to_string()
            .contains("nests too deep")
    );
    let deep = nested(60);
    let entries =
        format!(r#""axe": (data: Weapon(damage: 3)), "rag": (data: Junk), "pit": (data: {deep})"#);
    let tables = tables(&format!("items: {{{entries}}}"));
    let kind = |id| tables.catalog().data::<Kind>(Subject::item(id));
    assert_eq!(
        [kind("axe"), kind("rag")],
        [Some(&Kind::Weapon { damage: 3 }), Some(&Kind::Junk)]
    );
    assert!(
        tables
            .catalog()
            .data::<ron::Value>(Subject::item("pit"))
            .is_some()
    );
}

#[test]
fn a_mistake_in_data_fails_the_load_with_its_file_and_line() {
    let root = r#"(version: 1, include: ["arms.ron"], items: {"rag": (data: 7)})"#;
    let arms = "(customs: {\n\"axe\": (data: (\n icno: \"a\")),\n\"bow\": (data: (icon: 4))})";
    let set = Tables::from_files(&[("game.rewards.ron", root), ("arms.ron", arms)]).unwrap();
    let game = Game::new(RewardPlugin::new(set).with_data::<Look>(RewardKind::Custom));
    assert_eq!(*game.resource::<State<RewardState>>(), RewardState::Failed);
    let errors = game.resource::<TableStatus>().errors().unwrap();
    let places: Vec<_> = errors
        .iter()
        .flat_map(|it| &it.place)
        .map(|it| (&*it.file, it.line))
        .collect();
    assert_eq!(places, [("arms.ron", 3), ("arms.ron", 4)]);
    assert!(errors.to_string().contains("did you mean `icon`?"));
}
