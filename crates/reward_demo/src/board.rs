//! Shows a map, its fog and the pieces on it as sprites, and says which tile the pointer is on.

use bevy::{camera::ScalingMode, image::ImageSampler, prelude::*};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Key},
};

use crate::{
    art::{Art, Canvas, TILE, terrain::Look},
    grid::{Fog, Map, Tile},
    ui::{Gui, Layer},
};

const TILE_SIDE: f32 = TILE as f32;
const NIGHT: u32 = 0x0d0b14;
/// Room above and below the map for a heading and a line of hints.
const MARGIN: f32 = 34.0;

/// The arrow and the letter for each step.
pub const STEP_KEYS: [(Key, Key, Tile); 4] = [
    (Key::ArrowUp, Key::W, Tile::UP),
    (Key::ArrowLeft, Key::A, Tile::LEFT),
    (Key::ArrowDown, Key::S, Tile::DOWN),
    (Key::ArrowRight, Key::D, Tile::RIGHT),
];

/// Fits the map to the stage and reads the pointer. It needs egui, but no renderer.
pub fn view_plugin(app: &mut App) {
    app.init_resource::<BoardView>().add_systems(
        EguiPrimaryContextPass,
        frame.before(Layer::Board).after(Layer::Setup),
    );
}

pub fn sprite_plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb_u8(0x0d, 0x0b, 0x14)))
        .add_systems(Startup, spawn_camera)
        .add_systems(
            Update,
            (
                aim_camera,
                paint_terrain,
                paint_fog,
                dress_pieces,
                move_pieces,
            )
                .chain(),
        );
}

/// The ground. Spawn one to show a map.
#[derive(Component, PartialEq)]
#[require(Name::new("Terrain"))]
pub struct Terrain {
    pub map: Map,
    pub look: Look,
}

/// The fog over the terrain.
#[derive(Component, PartialEq)]
#[require(Name::new("Fog"))]
pub struct Shroud(pub Fog);

/// Something that stands on a tile, and glides when the tile changes.
#[derive(Component, Clone, PartialEq)]
pub struct Piece {
    pub sprite: String,
    pub tile: Tile,
    pub stance: Stance,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stance {
    Hidden,
    Still,
    /// Greyed, as a building with nothing left to give.
    Spent,
    /// Bobbing, and in front of what is still.
    Alive,
    /// Alive, and larger than a tile.
    Looming,
}

/// Where the map lies on screen, in egui's points.
#[derive(Resource)]
pub struct BoardView {
    origin: egui::Pos2,
    tile_side: f32,
    viewport: egui::Rect,
    /// The pointer on the map. Panels above it keep their own hovers and clicks.
    pub response: Option<egui::Response>,
}

impl Default for BoardView {
    fn default() -> Self {
        Self {
            origin: egui::Pos2::ZERO,
            tile_side: TILE_SIDE,
            viewport: egui::Rect::from_min_size(egui::Pos2::ZERO, egui::Vec2::splat(1.0)),
            response: None,
        }
    }
}

impl BoardView {
    pub fn rect(&self, tile: Tile) -> egui::Rect {
        let corner = self.origin + egui::vec2(tile.x as f32, tile.y as f32) * self.tile_side;
        egui::Rect::from_min_size(corner, egui::Vec2::splat(self.tile_side))
    }

    fn tile_at(&self, point: egui::Pos2) -> Tile {
        let tile = ((point - self.origin) / self.tile_side).floor();
        Tile::new(tile.x as i32, tile.y as i32)
    }

    pub fn hovered(&self) -> Option<Tile> {
        Some(self.tile_at(self.response.as_ref()?.hover_pos()?))
    }

    pub fn clicked(&self) -> Option<Tile> {
        let response = self
            .response
            .as_ref()
            .filter(|response| response.clicked())?;
        Some(self.tile_at(response.interact_pointer_pos()?))
    }
}

fn frame(gui: Res<Gui>, terrain: Option<Single<&Terrain>>, mut view: ResMut<BoardView>) {
    let Some(terrain) = terrain else {
        view.response = None;
        return;
    };
    let room = gui.stage().shrink2(egui::vec2(0.0, MARGIN));
    let size = terrain.map.size();
    let tiles = egui::vec2(size.x as f32, size.y as f32);
    let density = gui.ctx().pixels_per_point();
    let fit = (room.size() / tiles).min_elem() / TILE_SIDE * density;
    // A whole number of screen pixels to an art pixel keeps the art crisp, where that costs little room.
    let scale = if fit >= 3.0 { fit.floor() } else { fit };
    let tile_side = scale * TILE_SIDE / density;
    let origin = ((room.center() - tiles * tile_side / 2.0) * density).round() / density;
    let ui = gui.ui("board", egui::UiBuilder::new().max_rect(gui.stage()));
    *view = BoardView {
        origin,
        tile_side,
        viewport: gui.ctx().viewport_rect(),
        response: Some(ui.interact(gui.stage(), ui.id().with("map"), egui::Sense::CLICK)),
    };
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((Name::new("Camera"), Camera2d, Msaa::Off));
}

/// A world unit is an art pixel, and the map's top left corner is the origin.
fn aim_camera(
    view: Res<BoardView>,
    camera: Single<(&mut Transform, &mut Projection), With<Camera2d>>,
) {
    let (mut transform, mut projection) = camera.into_inner();
    let units = TILE_SIDE / view.tile_side;
    let center = (view.viewport.center() - view.origin) * units;
    transform.translation = Vec3::new(center.x, -center.y, 0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        let egui::Vec2 {
            x: width,
            y: height,
        } = view.viewport.size() * units;
        projection.scaling_mode = ScalingMode::Fixed { width, height };
    }
}

/// A sprite stretched over the whole map.
fn sheet(image: Handle<Image>, map: &Map, depth: f32) -> impl Bundle + use<> {
    let size = Vec2::new(map.size().x as f32, map.size().y as f32) * TILE_SIDE;
    let sprite = Sprite {
        image,
        custom_size: Some(size),
        ..default()
    };
    (
        sprite,
        Transform::from_xyz(size.x / 2.0, -size.y / 2.0, depth),
    )
}

fn paint_terrain(
    terrain: Single<(Entity, &Terrain), Changed<Terrain>>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    let (entity, Terrain { map, look }) = *terrain;
    commands
        .entity(entity)
        .try_insert(sheet(images.add(look.paint(map).to_image()), map, 0.0));
}

fn paint_fog(
    shroud: Single<(Entity, &Shroud, Option<&Sprite>), Changed<Shroud>>,
    terrain: Single<&Terrain>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    const GRAIN: usize = 2;
    let (entity, Shroud(fog), sprite) = *shroud;
    let size = terrain.map.size();
    let mut canvas = Canvas::new(size.x as usize * GRAIN, size.y as usize * GRAIN);
    for tile in terrain.map.tiles() {
        let alpha = match (fog.is_lit(tile), fog.is_seen(tile)) {
            (true, _) => 0,
            (_, true) => 165,
            // Not quite black, so that the unknown has a ghost of a shape.
            _ => 251,
        };
        for part in 0..GRAIN * GRAIN {
            let x = tile.x as usize * GRAIN;
            let y = tile.y as usize * GRAIN;
            canvas.put(x + part % GRAIN, y + part / GRAIN, NIGHT, alpha);
        }
    }
    // Stretching so small an image smoothly is what softens the fog's edge.
    let image = Image {
        sampler: ImageSampler::linear(),
        ..canvas.to_image()
    };
    if let Some(mut old) = sprite.and_then(|sprite| images.get_mut(&sprite.image)) {
        *old = image;
        return;
    }
    commands
        .entity(entity)
        .try_insert(sheet(images.add(image), &terrain.map, 1.0));
}

fn place(piece: &Piece) -> Vec2 {
    Vec2::new(piece.tile.x as f32 + 0.5, -piece.tile.y as f32 - 0.5) * TILE_SIDE
}

fn dress_pieces(
    pieces: Query<(Entity, &Piece), Changed<Piece>>,
    art: Res<Art>,
    mut commands: Commands,
) {
    for (entity, piece) in pieces {
        let sprite = Sprite {
            image: art.image(&piece.sprite),
            color: if piece.stance == Stance::Spent {
                Color::srgb(0.5, 0.5, 0.55)
            } else {
                Color::WHITE
            },
            ..default()
        };
        let visibility = if piece.stance == Stance::Hidden {
            Visibility::Hidden
        } else {
            Visibility::Inherited
        };
        commands
            .entity(entity)
            .try_insert_if_new(Transform::from_translation(place(piece).extend(2.0)))
            .try_insert((sprite, visibility));
    }
}

fn move_pieces(time: Res<Time>, pieces: Query<(&Piece, &mut Transform)>) {
    for (piece, mut transform) in pieces {
        let alive = matches!(piece.stance, Stance::Alive | Stance::Looming);
        let beat = (time.elapsed_secs() * 2.0) as i32 + piece.tile.x;
        let size = if piece.stance == Stance::Looming {
            4.0 / 3.0
        } else {
            1.0
        };
        let lift = f32::from(alive && beat % 2 == 0) + (size - 1.0) * TILE_SIDE / 2.0;
        let target = place(piece) + Vec2::Y * lift;
        let mut at = transform.translation.truncate();
        if at.distance(target) > 3.0 * TILE_SIDE {
            at = target;
        }
        at = at.move_towards(
            target,
            (at.distance(target) * 14.0 + 30.0) * time.delta_secs(),
        );
        transform.translation = at.extend(2.0 + f32::from(alive) + piece.tile.y as f32 / 100.0);
        transform.scale = Vec3::new(size, size, 1.0);
    }
}
