//! A piece of gear drops, is worn and is reforged, and outlives the run.

use bevy::prelude::*;
use reward_plugin::{
    gear::{EquipGear, ReforgeGear},
    prelude::*,
};

const TABLES: &str = r#"(
    version: 1,
    stats: {"attack": (base: 100), "crit_chance": (kind: Ratio), "speed": (kind: Ratio)},
    gear: (
        kept: true,
        slots: {"sword": ()},
        rarities: {"rare": (name: "Rare", affixes: 2, levels: [3, 1], reforge: 40)},
        affixes: {
            "attack": (title: "of fury", percent: [10, 20], weight: 2),
            "crit_chance": (title: "of precision", percent: [3, 6]),
            "speed": (title: "of haste", percent: [5, 10]),
        },
    ),
    loot: {"armoury": All([Gear(), Currency("gold", 100)])},
)"#;

fn main() -> Result {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, RewardPlugin::from_ron(TABLES).with_seed(7)))
        .add_observer(wear_what_drops);
    let hero = app.world_mut().spawn(Looter::default()).id();
    app.world_mut()
        .trigger(RollTable::new("armoury").granted_to(hero));
    app.update();

    let tables = app.world().resource::<Tables>().clone();
    let rules = tables.gear().ok_or("the tables have no gear")?;
    let worn = |app: &App| {
        let inventory = app.world().get::<Inventory>(hero);
        let sword = inventory.and_then(|it| it.gear().equipped("sword"));
        sword.cloned().ok_or("the hero wears no sword")
    };
    let sword = worn(&app)?;
    println!("wearing {sword}");
    for odds in rules.affix_odds("sword", "rare")? {
        let (percent, cost) = (odds.chance * 100.0, odds.reforge_cost.unwrap_or_default());
        println!(
            "  {}: {percent:.1}%, or {cost:.0} gold of reforging",
            odds.id
        );
    }

    // The preview is the very piece that paying makes.
    let quote = rules.preview_reforge(&sword)?;
    println!("for {} it becomes {}", quote.cost, quote.piece);
    app.world_mut().trigger(ReforgeGear::new(hero, sword.id()));
    app.update();
    assert_eq!(worn(&app)?, quote.piece);
    assert_eq!(
        app.world().get::<Wallet>(hero).map(|it| it.get("gold")),
        Some(60)
    );

    // Gear is `kept`, so the next run starts with it on.
    app.world_mut().trigger(StartRun::new(8));
    app.update();
    assert_eq!(worn(&app)?, quote.piece);
    let stats = app.world().get::<Stats>(hero).ok_or("no stats")?;
    let bonus = quote.piece.affix("attack").map_or(0, |affix| affix.percent);
    assert_eq!(stats.get("attack"), 100 + bonus);
    println!("the next run starts with {} attack", stats.get("attack"));
    Ok(())
}

fn wear_what_drops(granted: On<Granted>, mut commands: Commands) {
    if let Some(piece) = granted.reward.piece() {
        commands.trigger(EquipGear::new(granted.looter, piece.id()));
    }
}
