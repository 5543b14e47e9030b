//! Words that rise from whoever they happened to.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{Gui, Layer, lettering, reveal, theme, widgets};
use crate::{
    board::BoardView,
    fight::FightLeft,
    grid::Tile,
    language::{Say, Text, t},
    mode::Screen,
    run::Ended,
};

/// Seconds that a line stays up.
const LIFE: f32 = 1.4;
/// Seconds between lines that rise from one place, so that they do not overlap.
const STAGGER: f32 = 0.36;
/// The size of a pixel in a level-up's lettering.
const BANNER: f32 = 6.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Anchors>()
        .add_observer(spawn)
        .add_observer(forget_foe)
        .add_systems(Update, age)
        .add_systems(
            EguiPrimaryContextPass,
            // Under dialogs, whose words it must not cover.
            draw.after(Layer::Fight)
                .before(Layer::Dialog)
                .run_if(in_state(Screen::Playing))
                .run_if(not(resource_exists::<Ended>)),
        );
}

/// Asks for a line of floating text. Without a window nothing listens.
#[derive(Event, Clone)]
pub struct Float {
    pub over: Anchor,
    pub news: News,
}

impl Float {
    pub fn hero(news: News) -> Self {
        Self {
            over: Anchor::Hero,
            news,
        }
    }

    pub fn foe(news: News) -> Self {
        Self {
            over: Anchor::Foe,
            news,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Anchor {
    Hero,
    Foe,
    /// A place on the map. Turns there pass quickly, so its text is smaller and briefer.
    Tile(Tile),
}

/// Where the anchors are on screen, as set by whichever screen draws them.
#[derive(Resource, Default)]
pub struct Anchors {
    pub hero: egui::Pos2,
    pub foe: egui::Pos2,
    /// The part of the stage that has no headings or panels. With none, no text is shown.
    pub room: Option<egui::Rect>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum News {
    HealthLost(i64),
    /// A blow to one of many monsters.
    Damage(i64),
    Healed(i64),
    SkillGained(Text),
    CriticalHit(i64),
    SkillUsed(Text),
    LevelUp(u32),
    AttackUp(i64),
    MaxHealthUp(i64),
    /// Any other gain.
    Loot(Text),
    /// Anything else, in a colour of its own.
    Remark(Text, egui::Color32),
}

impl News {
    fn style(&self) -> (Text, egui::Color32, f32) {
        match self {
            Self::HealthLost(0) => (t!("float-blocked"), theme::BLUE, 20.0),
            Self::HealthLost(n) => (Text::plain(format!("-{n}")), theme::RED, 26.0),
            Self::Damage(n) => (Text::plain(n), theme::TEXT, 20.0),
            Self::Healed(n) => (t!("float-health", n), theme::GREEN, 20.0),
            Self::SkillGained(name) => (t!("float-learned", name), theme::BLUE, 20.0),
            Self::CriticalHit(n) => (t!("float-critical", n), theme::ORANGE, 30.0),
            Self::SkillUsed(name) => (name.clone(), theme::TEXT, 18.0),
            Self::LevelUp(level) => (t!("float-level", level), theme::GOLD, 28.0),
            Self::AttackUp(n) => (t!("float-attack", n), theme::ORANGE, 20.0),
            Self::MaxHealthUp(n) => (t!("float-max-health", n), theme::GREEN, 20.0),
            Self::Loot(text) => (text.clone(), theme::GOLD, 20.0),
            Self::Remark(text, color) => (text.clone(), *color, 20.0),
        }
    }
}

#[derive(Component)]
struct Floater {
    float: Float,
    /// Negative while it waits its turn.
    age: f32,
}

fn spawn(float: On<Float>, floaters: Query<&Floater>, mut commands: Commands) {
    let ahead = floaters
        .iter()
        .filter(|other| other.float.over == float.over);
    let age = match float.news {
        News::LevelUp(_) => 0.0,
        _ => ahead.map(|other| other.age - STAGGER).fold(0.0, f32::min),
    };
    // Text that would come long after its cause is only noise.
    let patience = if matches!(float.over, Anchor::Tile(_)) {
        0.8
    } else {
        1.0
    };
    if age > -patience * LIFE {
        let float = float.clone();
        commands.spawn((Name::new("Floating text"), Floater { float, age }));
    }
}

/// The monster's text would hang in the air over the next screen.
fn forget_foe(_: On<FightLeft>, floaters: Query<(Entity, &Floater)>, mut commands: Commands) {
    for (entity, floater) in floaters {
        if floater.float.over == Anchor::Foe {
            commands.entity(entity).try_despawn();
        }
    }
}

fn age(time: Res<Time>, floaters: Query<(Entity, &mut Floater)>, mut commands: Commands) {
    for (entity, mut floater) in floaters {
        let pace = if matches!(floater.float.over, Anchor::Tile(_)) {
            2.0
        } else {
            1.0
        };
        floater.age += time.delta_secs() * pace;
        if floater.age > LIFE {
            commands.entity(entity).try_despawn();
        }
    }
}

fn draw(gui: Res<Gui>, anchors: Res<Anchors>, view: Res<BoardView>, floaters: Query<&Floater>) {
    let Some(room) = anchors.room else { return };
    let painter = gui.painter().with_clip_rect(room);
    let mut floaters: Vec<_> = floaters.iter().filter(|it| it.age >= 0.0).collect();
    // A level-up first, and then the newest. What would lie over one of those is left out.
    let is_plain = |it: &Floater| !matches!(it.float.news, News::LevelUp(_));
    floaters.sort_by(|a, b| is_plain(a).cmp(&is_plain(b)).then(a.age.total_cmp(&b.age)));
    let mut taken: Vec<egui::Rect> = Vec::new();
    for floater in floaters {
        let Floater { float, age } = floater;
        let (text, color, size) = float.news.style();
        let text = painter.say(text);
        let (anchor, scale) = match float.over {
            Anchor::Hero => (anchors.hero, 1.0),
            Anchor::Foe => (anchors.foe, 1.0),
            Anchor::Tile(tile) => (view.rect(tile).center_top(), 0.72),
        };
        let color = color.gamma_multiply(((LIFE - age) * 3.0).min(1.0));
        let size = (size * scale).round();
        let extent = if is_plain(floater) {
            painter
                .layout_no_wrap(text.clone(), egui::FontId::proportional(size), color)
                .size()
        } else {
            lettering::size(&text, BANNER) + egui::vec2(0.0, 8.0)
        };
        // Near the top of the room there is no space to rise, so it sinks.
        let direction = if anchor.y < room.top() + 120.0 * scale {
            1.0
        } else {
            -1.0
        };
        let at = anchor + egui::vec2(0.0, direction * (20.0 + age * 70.0) * scale);
        let at = at.max(room.min + extent / 2.0).min(room.max - extent / 2.0);
        let rect = egui::Rect::from_center_size(at, extent * egui::vec2(1.0, 0.8));
        if taken.iter().any(|other| other.intersects(rect)) {
            continue;
        }
        taken.push(rect);
        if is_plain(floater) {
            widgets::outlined(&painter, at, &text, size, color);
        } else {
            reveal::rays(&painter, anchor, 80.0 + age * 140.0, color, *age);
            lettering::paint(
                &painter,
                at,
                egui::Align2::CENTER_CENTER,
                &text,
                BANNER,
                color,
            );
        }
    }
}
