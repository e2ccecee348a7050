//! Writes the tileset file that Tiled opens.

use crate::files::stem_path;
use crate::motion::SECOND;
use crate::tiles::autotile::Edges;
use crate::{Cell, Dir};

use super::blocks::{BlockCell, Footing};
use super::{OPENING, Placed};

/// The order of the neighbours in a `wangid`.
const CLOCKWISE: [Dir; 8] = [
    Dir::Up,
    Dir::UpRight,
    Dir::Right,
    Dir::DownRight,
    Dir::Down,
    Dir::DownLeft,
    Dir::Left,
    Dir::UpLeft,
];

/// Text as it is written in an XML attribute.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

pub(super) fn write(
    placed: &[Placed],
    (columns, rows): (i32, i32),
    size: i32,
    image: &str,
) -> String {
    let id = |corner: (i32, i32), (x, y): (i32, i32)| (corner.1 + y) * columns + corner.0 + x;
    let tiles: String = placed.iter().map(|placed| tiles(placed, &id)).collect();
    let autotiles = placed.chunk_by(|a, b| a.block.name == b.block.name);
    let terrains: String = autotiles.filter_map(|variants| terrain(variants, &id)).collect();
    file(&format!("{tiles} <wangsets>\n{terrains} </wangsets>\n"), (columns, rows), size, image)
}

/// The tileset of a picture that is cut into tiles as it is. `footings` go row by row.
pub fn plain_tsx(footings: &[Footing], columns: i32, size: i32, image: &str) -> String {
    let tiles = (0..).zip(footings).map(|(id, footing)| tile(id, footing, 1.0, ""));
    file(&tiles.collect::<String>(), (columns, footings.len() as i32 / columns), size, image)
}

fn file(inside: &str, (columns, rows): (i32, i32), size: i32, image: &str) -> String {
    let name = escaped(stem_path(image.rsplit('/').next().unwrap_or(image)));
    let (image, width, height, count) =
        (escaped(image), columns * size, rows * size, columns * rows);
    format!(
        r#"{OPENING}"{name}" tilewidth="{size}" tileheight="{size}" tilecount="{count}" columns="{columns}">
 <image source="{image}" width="{width}" height="{height}"/>
{inside}</tileset>
"#
    )
}

/// A tile's element. One that has only one thing to say says it by its class, which reads faster.
fn tile(id: i32, footing: &Footing, probability: f64, animation: &str) -> String {
    let plain = Footing::default();
    let solid = Cell { closed: Cell::SOLID, ..Cell::default() };
    let classes = [
        ("decides", Footing { decides: true, ..plain }),
        ("above", Footing { above: true, ..plain }),
        ("solid", Footing { ground: solid, ..plain }),
        ("solid", Footing { ground: solid, decides: true, ..plain }),
    ];
    let (class, properties) = match classes.iter().find(|(_, meaning)| meaning == footing) {
        Some((class, _)) => (format!(" type=\"{class}\""), String::new()),
        None => (String::new(), properties(footing)),
    };
    let odds = if probability < 1.0 {
        format!(" probability=\"{probability:.4}\"")
    } else {
        String::new()
    };
    match properties + animation {
        inside if inside.is_empty() => format!(" <tile id=\"{id}\"{class}{odds}/>\n"),
        inside => format!(" <tile id=\"{id}\"{class}{odds}>\n{inside} </tile>\n"),
    }
}

type IdOf<'a> = &'a dyn Fn((i32, i32), (i32, i32)) -> i32;

fn tiles(Placed { block, frames }: &Placed, id: IdOf) -> String {
    let tile = |(place, cell): (_, &BlockCell)| {
        let mut inside = String::new();
        if block.steps.len() > 1 {
            let duration = block.ticks * 1000 / SECOND;
            let frame = |&step: &usize| {
                format!(
                    "   <frame tileid=\"{}\" duration=\"{duration}\"/>\n",
                    id(frames[step], place)
                )
            };
            inside += &format!(
                "  <animation>\n{}  </animation>\n",
                block.steps.iter().map(frame).collect::<String>()
            );
        }
        tile(id(frames[0], place), &cell.footing, block.probability, &inside)
    };
    block.places().map(tile).collect()
}

fn properties(&Footing { ground, above, opens, decides }: &Footing) -> String {
    let flags = [
        ("solid", ground.is_solid()),
        ("bridge", opens),
        ("decides", decides),
        ("above", above),
        ("counter", ground.counter),
        ("bush", ground.bush),
        ("ladder", ground.ladder),
        ("boat", ground.boat),
        ("ship", ground.ship),
        ("no_landing", ground.no_landing),
    ];
    let numbers =
        [("damage", ground.damage), ("region", ground.region.into()), ("tag", ground.tag.into())];
    let closed =
        Dir::STRAIGHT.into_iter().filter(|&side| ground.closes(side) && !ground.is_solid());
    let words = [
        ("closed", closed.map(Dir::word).collect::<Vec<_>>().join(",")),
        ("ledge", ground.ledge.map(Dir::word).unwrap_or_default().to_owned()),
    ];
    let flags =
        flags.into_iter().filter(|flag| flag.1).map(|(name, on)| (name, "bool", on.to_string()));
    let numbers = numbers
        .into_iter()
        .filter(|number| number.1 > 0)
        .map(|(name, n)| (name, "int", n.to_string()));
    let words = words
        .into_iter()
        .filter(|word| !word.1.is_empty())
        .map(|(name, word)| (name, "string", word));
    let line = |(name, kind, value)| {
        format!("   <property name=\"{name}\" type=\"{kind}\" value=\"{value}\"/>\n")
    };
    let lines: String = flags.chain(numbers).chain(words).map(line).collect();
    if lines.is_empty() { lines } else { format!("  <properties>\n{lines}  </properties>\n") }
}

/// The terrain set of an autotile's variants.
fn terrain(variants: &[Placed], id: IdOf) -> Option<String> {
    let first = &variants[0];
    let kind = match first.block.edges? {
        Edges::Floor | Edges::Wolf => "mixed",
        Edges::Wall | Edges::Waterfall => "edge",
    };
    let shapes = variants.iter().flat_map(|Placed { block, frames }| {
        block.places().filter(|(_, cell)| cell.joined.0 != 0).map(|(place, cell)| {
            let sides = CLOCKWISE.map(|dir| if cell.joined.has(dir) { "1" } else { "0" }).join(",");
            format!("   <wangtile tileid=\"{}\" wangid=\"{sides}\"/>\n", id(frames[0], place))
        })
    });
    let (name, icon) = (escaped(&first.block.name), id(first.frames[0], (0, 0)));
    Some(format!(
        r##"  <wangset name="{name}" type="{kind}" tile="{icon}">
   <wangcolor name="{name}" color="#ff7700" tile="{icon}" probability="1"/>
{}  </wangset>
"##,
        shapes.collect::<String>()
    ))
}
