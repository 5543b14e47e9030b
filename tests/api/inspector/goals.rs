//! The Goals tab.

use super::Panel;
use crate::game::Game;

const GOALS: &str = r#"
    currencies: {"gold": ()},
    quests: {
        "surfer": (about: "Ride waves.", counts: Counter("wave"), goal: 3, gives: Currency("gold", 100)),
    },
    milestones: {"second": (counter: "wave", at: 2, gives: Currency("gold", 5))}"#;

#[test]
fn the_goals_tab_advances_a_counter_and_shows_each_goal_until_it_is_paid() {
    let mut panel = Panel::new(Game::with_sections(GOALS));
    panel.click("Goals");
    panel.click("Add 1 to wave");
    panel.wait_for("surfer · Ride waves. · once · 1 of 3");
    panel.wait_for_part("wave 2 · 1 of 2");

    panel.click("Add 1 to wave");
    panel.wait_for_part("wave 2 · paid");
    assert_eq!(panel.game().gold(), 5);

    panel.click("Add 1 to wave");
    panel.wait_for("surfer · Ride waves. · once · paid");
    assert_eq!(panel.game().gold(), 105);
}
