//! `pentacade render`: a raycaster map as a PNG file, and how long a frame of it takes.

use std::{ops::RangeInclusive, path::PathBuf, time::Instant};

use bevy_math::{UVec2, Vec2};

use super::{Error, note, say, threads::Threads};
use crate::{
    data::{Assets, Fault, Tuning as _, files},
    sim::raycaster::{
        Level, Map, Pose, Tuning, View,
        render::{Frame, Renderer, Scene, Skin},
        rules::Enemy,
    },
};

#[derive(clap::Args)]
pub struct Args {
    /// A .cub file
    map: PathBuf,
    /// The PNG file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// In cells, x east and y south, and degrees anticlockwise from east [default: the map's start]
    #[arg(long, value_name = "X,Y,DEG", value_parser = pose, allow_hyphen_values = true)]
    pose: Option<Pose>,
    /// In pixels
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "1920x1080")]
    size: UVec2,
    /// The horizontal field of view [default: the game's]
    #[arg(long, value_name = "DEG", value_parser = |text: &str| number(text, 1.0..=179.0))]
    fov: Option<f32>,
    /// No fog and no shading of faces
    #[arg(long)]
    flat: bool,
    /// Put `NO` on the faces that point north, not on the wall seen when looking north
    #[arg(long)]
    textures_by_face: bool,
    /// Draw this many frames while turning a full circle, and print the time of one
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    frames: Option<u32>,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args) -> Result<(), Error> {
    let (assets, map) = (Assets::BUILT_IN, Map::read(&args.map)?);
    let has_view = args.pose.is_some() && map.cub.grid().size().y > 0;
    if let Some(fault) = map.unplayable().filter(|_| !has_view) {
        return Err(fault.into());
    }
    let skin = Skin::load(&map, &assets);
    if skin.sources.iter().chain([&args.map]).any(|it| it.exists() && files::is_same(it, &args.out))
    {
        let cause = "is the map or one of its textures; write to another file";
        return Err(Fault::new(&args.out, cause).into());
    }
    map.stand_ins().iter().chain(&skin.warnings).for_each(|it| note(format_args!("warning: {it}")));

    let view = Tuning::load(&assets)?.view;
    let textures_by_face = args.textures_by_face;
    let view = View { fov: args.fov.unwrap_or(view.fov), textures_by_face, ..view };
    let view = if args.flat { view.flat() } else { view };
    let level = Level::new(map.cub.grid().clone());
    let sprites: Vec<_> = Enemy::all_in(level.grid()).map(|enemy| enemy.sprite(0)).collect();
    let pose = args.pose.unwrap_or_else(|| level.start());
    let scene = Scene { level: &level, skin: &skin, sprites: &sprites, pose, view: &view };

    let pool = args.threads.pool()?;
    let (mut renderer, mut frame) = (Renderer::default(), Frame::new(args.size));
    renderer.parallel = pool.current_num_threads() > 1;
    let ms_per_frame = pool.install(|| {
        // The first frame is not timed: it also maps the picture's memory.
        frame.draw(&mut renderer, scene);
        let frames = args.frames?;
        let start = Instant::now();
        for left in (0..frames).rev() {
            let heading = pose.heading - 360.0 * left as f32 / frames as f32;
            frame.draw(&mut renderer, Scene { pose: Pose { heading, ..pose }, ..scene });
        }
        Some(start.elapsed().as_secs_f64() * 1e3 / f64::from(frames))
    });
    files::write_png(&args.out, &frame.to_image())?;
    Ok(ms_per_frame.map_or(Ok(()), |it| say(serde_json::json!({ "ms_per_frame": it })))?)
}

fn number(text: &str, range: RangeInclusive<f32>) -> Result<f32, String> {
    let number = text.trim().parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| {
        format!("`{text}` is not a number from {} to {}", range.start(), range.end())
    })
}

fn pose(text: &str) -> Result<Pose, String> {
    let numbers = text.split(',').map(|part| number(part, -10_000.0..=10_000.0));
    match numbers.collect::<Result<Vec<_>, _>>()?[..] {
        [x, y, heading] => Ok(Pose { position: Vec2::new(x, y), heading }),
        _ => Err("write three numbers, as in 4.5,2.5,90".into()),
    }
}

fn size(text: &str) -> Result<UVec2, String> {
    let limit = files::PICTURE_SIDE_LIMIT;
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=limit).contains(side));
    let size = text.split_once(['x', 'X']).and_then(|(x, y)| Some(UVec2::new(side(x)?, side(y)?)));
    size.ok_or_else(|| format!("write a size from 1x1 to {limit}x{limit}, as in 1920x1080"))
}
