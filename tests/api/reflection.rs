//! Scenes and remote tools serialize components through reflection.

use bevy::reflect::{GetTypeRegistration, Reflect, TypeRegistry, serde::TypedReflectSerializer};
use reward_plugin::prelude::*;

use crate::game::Game;

fn reflected<T: Reflect + GetTypeRegistration>(value: &T) -> String {
    let mut registry = TypeRegistry::new();
    registry.register::<T>();
    // A `BTreeMap` does not register its keys. In a game, `reflect_auto_register` does.
    registry.register::<Id>();
    ron::to_string(&TypedReflectSerializer::new(value, &registry)).unwrap()
}

#[test]
fn components_that_hold_ids_keys_and_offers_serialize_through_reflection() {
    let mut game = Game::dungeon();
    game.give(Reward::currency("gold", 7));
    game.give(Reward::token_offer());
    assert_eq!(reflected(game.get::<Looter>()), r#"(id:"looter")"#);
    assert!(reflected(game.get::<Wallet>()).contains(r#""gold":7"#));
    assert!(reflected(&RollKey::new("cellar")).starts_with("Chosen("));
    let offer = game.offer().0;
    assert!(reflected(game.world().get::<Offer>(offer).unwrap()).contains("choices"));
}
