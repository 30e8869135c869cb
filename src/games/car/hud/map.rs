//! A small map of the track, with a dot for each car.

use image::RgbaImage;

use crate::{
    games::car::{
        Car, CarState, PLAYING,
        circuit::Circuit,
        view::{Lens, Livery, ViewSystems, bounds},
    },
    shared::{
        pixels::{rgba, to_image},
        prelude::*,
        widgets::{column, shown_if},
    },
    sim::car::{sketch::paint, track::pixel_at},
};

const SIZE: Vec2 = Vec2::new(84.0, 60.0);
const DOT: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(PLAYING), spawn_map)
        .add_systems(Update, (draw_map, add_dots, move_dots).chain().in_set(ViewSystems::Draw));
}

#[derive(Component)]
struct Frame;

#[derive(Component)]
struct Title;

/// From the track's pixels to the map's.
#[derive(Component, Default)]
struct Map {
    track: u64,
    scale: f32,
    offset: Vec2,
}

#[derive(Component)]
#[require(InRun)]
struct Dot(Entity);

fn spawn_map(mut commands: Commands) {
    let frame =
        Node { padding: px(3).into(), align_items: AlignItems::Center, ..pinned(-6.0, 6.0) };
    let picture = Node { width: px(SIZE.x), height: px(SIZE.y), ..default() };
    commands.spawn((
        Name::new("Map"),
        DespawnOnExit(PLAYING),
        Frame,
        panel(column(frame)),
        children![
            (Map::default(), picture, ImageNode::default()),
            (Title, label("", TextSize::Small, Ink::Steel), TextLayout::no_wrap()),
        ],
    ));
}

fn draw_map(
    circuit: Single<&Circuit>,
    map: Single<(&mut Map, &mut ImageNode)>,
    mut frame: Single<&mut Visibility, With<Frame>>,
    mut title: Single<&mut Text, With<Title>>,
    (setup, state, lens, theme): (Res<Setup<Car>>, Res<State<CarState>>, Res<Lens>, Res<Theme>),
    mut images: ResMut<Assets<Image>>,
) {
    let is_needed = !lens.shows_all && **state != CarState::Training;
    frame.set_if_neq(shown_if(is_needed));
    let (mut map, mut node) = map.into_inner();
    if map.track == circuit.hash() && !theme.is_changed() {
        return;
    }
    let area = bounds(circuit.road());
    let scale = ((SIZE - 1.0) / area.size()).min_element();
    *map = Map { track: circuit.hash(), scale, offset: SIZE / 2.0 - area.center() * scale };
    let mut picture = RgbaImage::new(SIZE.x as u32, SIZE.y as u32);
    let stride = (0.5 / scale).max(1.0) as usize;
    let road = circuit.road().list.iter().flat_map(|span| span.pixels().step_by(stride));
    let [slate, cream] = [Ink::Slate, Ink::Cream].map(|ink| rgba(theme[ink]));
    for (pixel, colour) in
        road.map(|it| (it, slate)).chain(circuit.line().iter().map(|&it| (it, cream)))
    {
        paint(&mut picture, pixel_at(pixel.as_vec2() * scale + map.offset), colour);
    }
    node.image = images.add(to_image(picture));
    title.0 = setup.name.chars().take(13).collect();
}

fn add_dots(
    mut commands: Commands,
    map: Single<Entity, With<Map>>,
    cars: Query<(Entity, &Livery), Added<Livery>>,
) {
    for (car, &livery) in cars.iter().filter(|(_, it)| !matches!(it, Livery::Learner(_))) {
        let node = Node { width: px(DOT), height: px(DOT), ..pinned(0.0, 0.0) };
        let order = ZIndex((livery == Livery::Player).into());
        commands.spawn((Dot(car), node, Fill(livery.ink(), 1.0), order, ChildOf(*map)));
    }
}

fn move_dots(
    map: Single<&Map>,
    dots: Query<(&Dot, &mut UiTransform, &mut Visibility)>,
    cars: Query<(&Pose, &Visibility), Without<Dot>>,
    lens: Res<Lens>,
) {
    for (dot, mut transform, mut visibility) in dots {
        let Ok((pose, &is_shown)) = cars.get(dot.0) else { continue };
        let place = (lens.to_track(pose.position) * map.scale + map.offset - DOT / 2.0).round();
        transform.set_if_neq(UiTransform::from_translation(Val2::px(place.x, place.y)));
        visibility.set_if_neq(is_shown);
    }
}
