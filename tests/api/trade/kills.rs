//! A kill's own variables and flags.

use reward_plugin::{prelude::*, request::Outcome};

use super::gold;
use crate::game::Game;

const BOAR: &str = r#"loot: {"boar": If(Flag("by_fire"), Currency("gold", (min: 0, per: {"edge": 1, "size": 100})))}"#;

#[test]
fn they_go_over_the_monsters_hold_for_that_kill_alone_and_wait_in_a_save() {
    let mut game = Game::with_sections(BOAR);
    let body = (
        Monster::new(1).with_loot("boar"),
        Vars::new().with("edge", 1).with("size", 2),
    );
    let [first, second] = [(); 2].map(|()| game.spawn(body.clone()));
    let kill = Defeated::new(first, game.hero)
        .with_flag("by_fire")
        .with_var("edge", 7);
    let foreseen = kill.preview(game.app.world()).unwrap();
    assert!(matches!(&foreseen[1], Outcome::Granted { reward, .. } if *reward == gold(207)));

    game.send(kill);
    game.send(Defeated::new(second, game.hero));
    let mut later = Game::with_sections(BOAR);
    later.load(&game.state());
    later.update();
    assert_eq!(later.grants(), [gold(207)]);
}
