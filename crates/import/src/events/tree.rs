//! Turns a flat list of commands into a tree of branches, and knows the shape of each.

use serde_json::Value;

use crate::json::Json;

/// Deeper than any real event, and well within the script language's limit.
pub const DEEPEST: usize = 300;

/// One command, with its further lines and its branches.
pub struct Command<'a> {
    pub code: i32,
    /// Its parameters.
    pub p: &'a Value,
    /// The parameters of the lines that continue it.
    pub more: Vec<&'a Value>,
    /// The commands right under it.
    pub body: Vec<Command<'a>>,
    /// `else`, each answer and each outcome of a battle.
    pub branches: Vec<Command<'a>>,
}

/// Each command's code, its name in the editor, and the parameters that it must start with:
/// number, text, list or object, or `_` for anything.
const COMMANDS: &str = "101 Show Text:tn|102 Show Choices:l|103 Input Number:nn|104 Select Item:n|\
    105 Show Scrolling Text:|108 Comment:t|109 Skip:|111 Conditional Branch:n_|112 Loop:|\
    113 Break Loop:|115 Exit Event Processing:|117 Common Event:n|118 Label:t|119 Jump to Label:t|\
    121 Control Switches:nnn|122 Control Variables:nnnn_|123 Control Self Switch:tn|\
    124 Control Timer:n|125 Change Gold:nnn|126 Change Items:nnnn|127 Change Weapons:nnnn|\
    128 Change Armors:nnnn|129 Change Party Member:nn|132 Change Battle BGM:o|\
    133 Change Victory ME:o|134 Change Save Access:n|135 Change Menu Access:n|\
    136 Change Encounter:n|137 Change Formation Access:n|138 Change Window Color:l|\
    139 Change Defeat ME:o|140 Change Vehicle BGM:no|201 Transfer Player:nnnn|\
    202 Set Vehicle Location:nnnnn|203 Set Event Location:nnn|204 Scroll Map:nnn|\
    205 Set Movement Route:no|206 Get on/off Vehicle:|211 Change Transparency:n|\
    212 Show Animation:nn|213 Show Balloon Icon:nn|214 Erase Event:|216 Change Player Followers:n|\
    217 Gather Followers:|221 Fadeout Screen:|222 Fadein Screen:|223 Tint Screen:ln|\
    224 Flash Screen:ln|225 Shake Screen:nnn|230 Wait:n|231 Show Picture:ntnnnnnnn|\
    232 Move Picture:n_nnnnnnnnn|233 Rotate Picture:nn|234 Tint Picture:nln|235 Erase Picture:n|\
    236 Set Weather Effect:tnn|241 Play BGM:o|242 Fadeout BGM:n|243 Save BGM:|244 Replay BGM:|\
    245 Play BGS:o|246 Fadeout BGS:n|249 Play ME:o|250 Play SE:o|251 Stop SE:|261 Play Movie:t|\
    281 Change Map Name Display:n|282 Change Tileset:n|283 Change Battle Back:tt|\
    284 Change Parallax:t|285 Get Location Info:nnnn|301 Battle Processing:nn|\
    302 Shop Processing:nn|303 Name Input Processing:nn|311 Change HP:nnnnn|312 Change MP:nnnnn|\
    313 Change State:nnnn|314 Recover All:nn|315 Change EXP:nnnnn|316 Change Level:nnnnn|\
    317 Change Parameter:nnnnnn|318 Change Skill:nnnn|319 Change Equipment:nnn|320 Change Name:nt|\
    321 Change Class:nn|322 Change Actor Images:ntntn|323 Change Vehicle Image:ntn|\
    324 Change Nickname:nt|325 Change Profile:nt|326 Change TP:nnnnn|331 Change Enemy HP:nnnn|\
    332 Change Enemy MP:nnnn|333 Change Enemy State:nnn|334 Enemy Recover All:n|\
    335 Enemy Appear:n|336 Enemy Transform:nn|337 Show Battle Animation:nn|339 Force Action:nnnn|\
    340 Abort Battle:|342 Change Enemy TP:nnnn|351 Open Menu Screen:|352 Open Save Screen:|\
    353 Game Over:|354 Return to Title Screen:|355 Script:t|356 Plugin Command:t|357 Plugin Command:tt";

static KINDS: std::sync::LazyLock<std::collections::HashMap<i32, (&str, &str)>> =
    std::sync::LazyLock::new(|| {
        let kind = |row: &'static str| Some((row[..3].parse().ok()?, row[4..].split_once(':')?));
        COMMANDS.split('|').filter_map(kind).collect()
    });

impl Command<'_> {
    /// What the editor calls it.
    pub fn name(&self) -> String {
        KINDS.get(&self.code).map_or_else(|| format!("Command {}", self.code), |kind| kind.0.into())
    }

    /// Whether its parameters are of the kinds that RPG Maker writes.
    pub fn is_sound(&self) -> bool {
        let shape = KINDS.get(&self.code).map_or("", |kind| kind.1);
        (0..).zip(shape.chars()).all(|(at, kind)| match (kind, self.p.at(at)) {
            ('n', Value::String(text)) => text.trim().parse::<f64>().is_ok(),
            ('n', Value::Number(_) | Value::Bool(_)) | ('t', Value::String(_)) => true,
            ('l', Value::Array(_)) | ('o', Value::Object(_)) => true,
            (kind, _) => kind == '_',
        })
    }

    /// The first parameter of each further line.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.more.iter().map(|line| line[0].text())
    }

    pub fn branch(&self, code: i32) -> Option<&Self> {
        self.branches.iter().find(|branch| branch.code == code)
    }
}

/// Calls `see` on some commands and on all that are under them, in order.
pub fn visit<'c, 'a>(commands: &'c [Command<'a>], see: &mut impl FnMut(&'c Command<'a>)) {
    for command in commands {
        see(command);
        visit(&command.body, see);
        command.branches.iter().for_each(|branch| visit(&branch.body, see));
    }
}

pub fn tree(list: &Value) -> Vec<Command<'_>> {
    block(&mut list.list(), i32::MIN, 0)
}

/// The commands from here on that are indented deeper than `outer`.
fn block<'a>(rest: &mut &'a [Value], outer: i32, depth: usize) -> Vec<Command<'a>> {
    let mut commands: Vec<Command> = Vec::new();
    while let Some(line) = rest.first().filter(|line| line["indent"].int() > outer) {
        *rest = &rest[1..];
        let (code, p) = (line["code"].int(), &line["parameters"]);
        let opens =
            matches!(code, 109 | 111 | 112 | 402 | 403 | 411 | 601..=603) && depth < DEEPEST;
        let body = if opens { block(rest, line["indent"].int(), depth + 1) } else { Vec::new() };
        let command = Command { code, p, more: Vec::new(), body, branches: Vec::new() };
        match (commands.last_mut().map(|last| (last.code, last)), code) {
            // The ends of blocks, and the editor's own listing of a route.
            (_, 0 | 404 | 409 | 412 | 413 | 505 | 604) => {}
            (Some((102, last)), 402 | 403)
            | (Some((111, last)), 411)
            | (Some((301, last)), 601..=603) => last.branches.push(command),
            (Some((first, last)), _) if code == first + 300 || (first, code) == (302, 605) => {
                last.more.push(p)
            }
            _ => commands.push(command),
        }
    }
    commands
}
