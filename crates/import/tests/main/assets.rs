//! Pictures and sounds.

use serde_json::json;
use yusha_data::Dir;
use yusha_gfx::{Canvas, Color, Image, Rect};

use crate::rig::{Project, page};

const RED: Color = Color::hex(0xff0000);

/// A blue picture with a red part.
fn marked(width: i32, height: i32, part: Rect) -> Vec<u8> {
    Image::from_fn(
        width,
        height,
        |x, y| if part.contains(x, y) { RED } else { Color::hex(0x0000ff) },
    )
    .to_png()
}

#[test]
fn sheets_are_cut_as_their_names_say() {
    let mut project = Project::new();
    for (name, size) in [("Folk", (121, 80)), ("$Big", (60, 120)), ("!$Door", (30, 40))] {
        let image = json!({ "characterName": name, "characterIndex": 5, "pattern": 1 });
        project.event(1, name, (0, 0), vec![page(json!([]), json!({ "image": image }))]);
        project
            .file(&format!("img/characters/{name}.png"), marked(size.0, size.1, Rect::default()));
    }
    let game = project.import().game;
    let seen = ["Folk_6", "Big", "Door"].map(|id| {
        let sprite = &game.sprites[game.sprites.find(id).unwrap()];
        (sprite.frame(Dir::Left, 1).0, sprite.lift, sprite.object)
    });
    assert_eq!(
        seen,
        [
            (Rect::new(40, 50, 10, 10), 6, false),
            (Rect::new(20, 30, 20, 30), 6, false),
            (Rect::new(10, 10, 10, 10), 0, true)
        ]
    );
}

#[test]
fn only_what_is_used_is_copied_and_the_rest_has_stand_ins() {
    let sound = |name| json!([250, 0, { "name": name, "volume": 45 }]);
    let picture = |name| json!([231, 0, 1, name, 0, 0, 0, 0, 100, 100, 255, 0]);
    let commands = json!([
        [101, 0, "Faces", 1],
        [401, 0, "\\I[17]"],
        picture("Sea"),
        picture("Torn"),
        picture("../../Gone"),
        sound("Apple"),
        sound("Noise")
    ]);
    let mut project = Project::running(commands);
    project.file("img/faces/Faces.png", marked(288, 144, Rect::new(144, 0, 144, 144)));
    project.file("img/system/IconSet.png", marked(512, 64, Rect::new(32, 32, 32, 32)));
    project
        .file("img/pictures/Sea.png", marked(4, 4, Rect::default()))
        .file("img/pictures/Spare.png", marked(4, 4, Rect::default()));
    let game = project
        .file("img/pictures/Torn.png", "no picture")
        .file("audio/se/Apple.m4a", "")
        .file("audio/se/Noise.ogg", "no sound")
        .import();

    for (path, side) in [("art/faces/Faces_2.png", 144), ("art/icons/icon_17.png", 32)] {
        assert!(
            Image::decode(&game.bytes(path)).unwrap() == Image::filled(side, side, RED),
            "{path}"
        );
    }
    assert_eq!(game.bytes("art/pictures/Sea.png"), project.files["img/pictures/Sea.png"]);
    assert!(game.game.assets.find_art("art/pictures", "Spare").is_none());
    assert!(Image::decode(&game.bytes("art/pictures/Gone.png")).unwrap().color_at(5, 5).a > 0);
    game.notes("event 1", "Torn.png cannot be used").notes("event 1", "Gone.png is missing");
    game.notes("event 1", "Apple.m4a has no .ogg").notes("Noise.ogg", "cannot be played");
    game.has("maps/village.yusha", "sound Apple volume 50");
    assert!(game.text("IMPORT.md").contains("have a licence of their own"));
}

#[test]
fn an_animation_keeps_its_cels_and_its_sounds() {
    let mut project = Project::running(json!([[212, 0, -1, 1, true]]));
    let frames = json!([[], [[101, 150, 0, 50, 0, 0, 255, 0], [-1, 0, 0, 0, 0, 0, 0, 0]]]);
    let timings = json!([{ "frame": 1, "se": { "name": "Zap", "volume": 90, "pitch": 120 } }, { "frame": 0, "se": null }]);
    project.push("Animations", json!({ "name": "Spark", "animation2Name": "Cels", "position": 2, "frames": frames, "timings": timings }));
    let imported = project
        .file("img/animations/Cels.png", marked(384, 192, Rect::new(192, 0, 192, 192)))
        .import();
    let game = &imported.game;

    let effect = game.assets.find_art("art/effects", "spark").unwrap();
    let (animation, mut canvas) = (game.assets.animation(effect).unwrap(), Canvas::new(300, 200));
    animation.draw(&mut canvas, &game.assets, 4, Rect::new(40, 60, 20, 40));
    assert_eq!(canvas.image().visible_bounds(canvas.bounds()), Rect::new(152, 52, 96, 96));
    assert_eq!(canvas.image().color_at(200, 100), RED);
    assert_eq!(
        (game.assets.effect_ticks(effect), animation.sounds[0].0, animation.sounds[0].1.pitch),
        (8, 4, 120)
    );
}
