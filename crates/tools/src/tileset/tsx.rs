//! Writes the tileset file that Tiled opens.

use yusha_data::Dir;
use yusha_data::files::stem_path;
use yusha_data::motion::SECOND;
use yusha_data::tiles::autotile::Edges;

use super::Placed;
use super::blocks::BlockCell;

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

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

pub(super) fn write(
    placed: &[Placed],
    (columns, rows): (i32, i32),
    size: i32,
    image: &str,
) -> String {
    let (name, count) = (escaped(stem_path(image)), columns * rows);
    let (image, width, height) = (escaped(image), columns * size, rows * size);
    let id = |corner: (i32, i32), (x, y): (i32, i32)| (corner.1 + y) * columns + corner.0 + x;
    let tiles: String = placed.iter().map(|placed| tiles(placed, &id)).collect();
    let autotiles = placed.chunk_by(|a, b| a.block.name == b.block.name);
    let terrains: String = autotiles.filter_map(|variants| terrain(variants, &id)).collect();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="{name}" tilewidth="{size}" tileheight="{size}" tilecount="{count}" columns="{columns}">
 <image source="{image}" width="{width}" height="{height}"/>
{tiles} <wangsets>
{terrains} </wangsets>
</tileset>
"#
    )
}

type IdOf<'a> = &'a dyn Fn((i32, i32), (i32, i32)) -> i32;

fn tiles(Placed { block, frames }: &Placed, id: IdOf) -> String {
    let tile = |(place, cell)| {
        let mut inside = properties(cell);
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
        format!(
            " <tile id=\"{}\" probability=\"{:.4}\">\n{inside} </tile>\n",
            id(frames[0], place),
            block.probability
        )
    };
    block.places().map(tile).collect()
}

fn properties(&BlockCell { ground, above, opens, .. }: &BlockCell) -> String {
    let flags = [
        ("solid", ground.is_solid()),
        ("bridge", opens),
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
