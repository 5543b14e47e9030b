//! Gear for an action RPG: bases, prefixes and suffixes, a unique, and rarity that follows magic find.

use bevy::prelude::*;
use reward_plugin::{
    gear::{EquipGear, Piece, ReforgeGear},
    prelude::*,
};

const TABLES: &str = r#"(
    version: 1,
    stats: {"damage": (), "life": (), "magic_find": (), "crit": (kind: Ratio, decimals: 1)},
    gear: (
        item_level: "ilvl",
        slots: {"weapon": (), "ring": ()},
        bases: {
            "axe": (name: "Axe", slot: "weapon", tags: ["blade"], flat: {"damage": (min: 4, max: 7)}),
            "maul": (name: "Maul", slot: "weapon", item_level: 20, flat: {"damage": (min: 12, max: 18)}),
            "band": (name: "Band", slot: "ring", from: "magic"),
        },
        rarities: {
            "plain": (weight: 70, naming: "{base}"),
            "magic": (weight: "25 * (1 + stat:magic_find / 100)", affixes: (min: 1, max: 2),
                prefixes: 1, suffixes: 1, naming: "{prefix} {base} {suffix}", reforge: 40),
            "unique": (weight: "5 * (1 + stat:magic_find / 100)"),
        },
        affixes: {
            "sharp": (kind: Prefix, stat: "damage", weight: 3, tiers: [
                (title: "Jagged", percent: (min: 10, max: 20), weight: 3),
                (title: "Cruel", percent: (min: 40, max: 60), item_level: 25),
            ]),
            "keen": (kind: Prefix, title: "Keen", tags: ["blade"], flat: {"crit": (min: 1.5, max: 4)}),
            "bear": (kind: Suffix, title: "of the Bear", flat: {"life": "5 + ilvl / 2", "damage": 1}),
            "luck": (kind: Suffix, title: "of Fortune", flat: {"magic_find": (min: 10, max: 25)}),
        },
        uniques: {
            "magpie": (name: "The Magpie's Eye", base: "band", rarity: "unique",
                flat: {"magic_find": 100, "crit": 2.5}, affixes: ["bear"]),
        },
    ),
    loot: {
        "demon": With({"ilvl": 30}, Gear()),
        "boss": With({"ilvl": 30}, All([Gear(unique: "magpie"), Gear(base: "axe", rarity: "magic"), Currency("gold", 100)])),
    },
)"#;

fn main() -> Result {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, RewardPlugin::from_ron(TABLES).with_seed(7)));
    let hero = app.world_mut().spawn(Looter::default()).id();
    app.update();

    println!("a demon drops:");
    for _ in 0..8 {
        app.world_mut()
            .trigger(RollTable::new("demon").granted_to(hero));
    }
    app.update();
    for piece in pieces(&app, hero) {
        println!("  {piece}");
        assert_eq!(piece.item_level(), Some(30));
    }
    let before: f64 = (app.world_mut()).run_system_cached_with(chance_of_the_unique, hero)?;

    // What the boss drops is worn at once.
    app.add_observer(wear_what_drops);
    app.world_mut()
        .trigger(RollTable::new("boss").granted_to(hero));
    app.update();
    let ring = worn(&app, hero, "ring")?;
    let axe = worn(&app, hero, "weapon")?;
    println!("wearing {ring}\n    and {axe}");
    assert_eq!(ring.name(), "The Magpie's Eye");
    assert_eq!(ring.affix("bear").map(|life| life.flat), Some(5 + 30 / 2));

    let stats = app.world().get::<Stats>(hero).ok_or("no stats")?;
    let keen = axe.affix("keen").map_or(0.0, |it| it.exact_flat().to_f64());
    println!(
        "{}% crit, {}% magic find",
        stats.exact_value("crit"),
        stats.get("magic_find")
    );
    assert!((stats.exact_value("crit").to_f64() - (2.5 + keen)).abs() < 1e-9);

    // Magic find multiplies the weights of the two higher rarities.
    let factor = 1.0 + stats.get("magic_find") as f64 / 100.0;
    let after: f64 = (app.world_mut()).run_system_cached_with(chance_of_the_unique, hero)?;
    println!(
        "a demon drops the unique {:.1}% of the time, up from {:.1}%",
        after * 100.0,
        before * 100.0
    );
    assert!((before - 0.05).abs() < 1e-12);
    assert!((after - 5.0 * factor / (70.0 + 30.0 * factor)).abs() < 1e-12);

    let tables = app.world().resource::<Tables>().clone();
    let rules = tables.gear().ok_or("the tables have no gear")?;
    println!("reforging the axe gives:");
    for odds in rules.reforge_odds(&axe) {
        let cost = odds.reforge_cost.unwrap_or_default();
        println!(
            "  {}: {:.1}%, or {cost:.0} gold until it appears",
            odds.id,
            odds.chance * 100.0
        );
    }

    // The preview is the very piece that paying makes.
    let quote = rules.preview_reforge(&axe)?;
    println!("for {} it becomes {}", quote.cost, quote.piece);
    app.world_mut().trigger(ReforgeGear::new(hero, axe.id()));
    app.update();
    assert_eq!(worn(&app, hero, "weapon")?, quote.piece);
    assert_eq!(
        app.world().get::<Wallet>(hero).map(|it| it.get("gold")),
        Some(60)
    );
    Ok(())
}

fn wear_what_drops(granted: On<Granted>, mut commands: Commands) {
    if let Some(piece) = granted.reward.piece() {
        commands.trigger(EquipGear::new(granted.looter, piece.id()));
    }
}

fn pieces(app: &App, hero: Entity) -> impl Iterator<Item = &Piece> {
    let inventory = app.world().get::<Inventory>(hero);
    inventory.into_iter().flat_map(|it| it.gear().pieces())
}

fn worn(app: &App, hero: Entity, slot: &str) -> Result<Piece> {
    let inventory = app.world().get::<Inventory>(hero);
    let piece = inventory.and_then(|it| it.gear().equipped(slot));
    Ok(piece.cloned().ok_or("the slot is empty")?)
}

fn chance_of_the_unique(In(hero): In<Entity>, rewards: Rewards) -> Result<f64> {
    let odds = rewards.of(hero).ok_or("no looter")?.odds("demon")?;
    Ok(odds.chance(Subject::new(RewardKind::Gear, "magpie")))
}
