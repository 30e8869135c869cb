//! Pictures, whatever they are used for.

use std::path::Path;

use image::{
    ExtendedColorType, ImageEncoder,
    codecs::{jpeg::JpegEncoder, png::PngEncoder},
};
use pentacade::data::files;

use crate::program::Sandbox;

#[test]
fn a_photo_is_turned_as_its_camera_says() {
    // Exif with one entry: orientation 6, a quarter turn.
    let exif = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    let mut jpeg = Vec::new();
    let mut encoder = JpegEncoder::new(&mut jpeg);
    encoder.set_exif_metadata(exif.into()).unwrap();
    encoder.write_image(&[0; 6], 3, 2, ExtendedColorType::L8).unwrap();
    assert_eq!(files::picture(Path::new("p"), &jpeg).unwrap().dimensions(), (2, 3));
}

#[test]
fn a_picture_is_refused_by_its_header() {
    let sandbox = Sandbox::new();
    for (name, content, cause) in [
        ("t.pgm", "P5 8193 2 255\n", "t.pgm: is 8193 x 2 pixels; use from 1 x 1 to 8192 x 8192"),
        ("t.xpm", "\"2 8193 1 1\"", "t.xpm:1:2: is 2 x 8193 pixels"),
        ("t.gif", "GIF89a", "; save it as PNG, BMP, JPEG or PGM"),
        ("m.txt", "1111\n1N01\n1111", "the name of a map ends in .cub"),
    ] {
        let said = sandbox.write(name, content).run(&format!("check {name}"), 1).out;
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn a_colour_profile_that_unpacks_to_far_too_much_is_skipped() {
    let mut png = Vec::new();
    let mut encoder = PngEncoder::new(&mut png);
    encoder.set_icc_profile(vec![0; 65 << 20]).unwrap();
    encoder.write_image(&[7], 1, 1, ExtendedColorType::L8).unwrap();
    assert_eq!(files::picture(Path::new("p"), &png).unwrap().into_raw(), [7, 7, 7, 255]);
}

#[cfg(unix)]
#[test]
fn a_picture_can_come_through_a_pipe() {
    use std::{io::Write, os::fd::AsRawFd};

    let (reader, mut writer) = std::io::pipe().unwrap();
    writer.write_all(b"P5 1 1 255\n\x07").unwrap();
    drop(writer);
    let picture = files::read_picture(format!("/dev/fd/{}", reader.as_raw_fd()).as_ref());
    assert_eq!(picture.unwrap().into_raw(), [7, 7, 7, 255]);
}
