//! Simple players. Each call presses the buttons for one move, or for a moment of an action game.

use std::collections::{BinaryHeap, HashSet};

use yusha_data::{Button, Dir};
use yusha_rules::minigame::blocks::{Blocks, Piece};
use yusha_rules::minigame::mines::Patch;
use yusha_rules::minigame::reversi::cells;
use yusha_rules::minigame::shooter::Shooter;
use yusha_rules::minigame::{Board, MinigameCommand, Move, PIXEL, Phase, Stride, Verdict};
use yusha_rules::{Buttons, Command, World};

use super::board;
use crate::player::Player;

const ARROWS: [Button; 4] = [Button::Down, Button::Left, Button::Right, Button::Up];

fn after(world: &World, command: Command) -> World {
    let mut world = world.clone();
    world.apply(&command, &mut Vec::new()).unwrap();
    world
}

fn verdict(world: &World) -> Option<Verdict> {
    if let Phase::Over(tally) = world.minigame()?.phase { Some(tally.verdict) } else { None }
}

/// Walks the cursor to a cell, and confirms.
fn pick_cell(player: &mut Player, cell: usize, columns: usize) {
    let focus = |player: &Player| player.play.model().unwrap().1;
    while focus(player) / columns != cell / columns {
        player.press(Button::Down);
    }
    while focus(player) != cell {
        player.press(Button::Right);
    }
    player.press(Button::Confirm).settle();
}

pub fn janken(player: &mut Player) {
    let rival = board!(player, Janken).last.map_or(0, |round| round.0[1] as usize);
    pick_cell(player, (rival + 1) % 3, 3);
}

/// The arrows that solve a puzzle within so many moves.
fn solution(tiles: &mut [usize], gap: usize, columns: usize, moves: usize) -> Option<Vec<Button>> {
    let far = |(cell, &tile): (usize, &usize)| {
        let far =
            (cell % columns).abs_diff(tile % columns) + (cell / columns).abs_diff(tile / columns);
        if cell == gap { 0 } else { far }
    };
    match tiles.iter().enumerate().map(far).sum::<usize>() {
        0 => return Some(Vec::new()),
        least if least > moves => return None,
        _ => {}
    }
    Dir::STRAIGHT.into_iter().zip(ARROWS).find_map(|(way, button)| {
        let x =
            (gap % columns).checked_add_signed(-way.delta().0 as isize).filter(|&x| x < columns)?;
        let from = (gap / columns).checked_add_signed(-way.delta().1 as isize)? * columns + x;
        (from < tiles.len()).then(|| tiles.swap(gap, from))?;
        let rest = solution(tiles, from, columns, moves - 1);
        tiles.swap(gap, from);
        Some([vec![button], rest?].concat())
    })
}

pub fn slide(player: &mut Player) {
    let game = board!(player, Slide);
    let solve = |moves| solution(&mut game.tiles.clone(), game.gap, game.settings.columns, moves);
    let first = (0..).find_map(solve).unwrap()[0];
    player.press(first).settle();
}

/// It cheats, by trying each cell in a copy of the world.
pub fn mines(player: &mut Player) {
    let (game, world) = (board!(player, Mines), player.play.world());
    let dig = |cell| after(world, Command::Minigame(MinigameCommand::Move(Move::Open(cell))));
    let cell = game.cells.iter().position(|&patch| patch == Patch::Closed).unwrap();
    let (is_mine, columns) = (verdict(&dig(cell)) == Some(Verdict::Lost), game.settings.columns);
    if is_mine {
        pick_cell(player.press(Button::PageDown), cell, columns);
        player.press(Button::PageDown);
    } else {
        pick_cell(player, cell, columns);
    }
}

pub fn reversi(player: &mut Player) {
    const CORNERS: u64 = 0x8100_0000_0000_0081;
    let position = board!(player, Reversi).position;
    let worth = |&cell: &usize| {
        let replies = position.after(cell).moves();
        (CORNERS >> cell & 1, replies & CORNERS == 0, replies.count_zeros())
    };
    pick_cell(player, cells(position.moves()).max_by_key(worth).unwrap(), 8);
}

/// Low is good, and a hole underneath is bad.
fn worth_of(piece: Piece, game: &Blocks) -> i32 {
    let cells = piece.cells();
    let is_hole = |x, y| {
        y < game.settings.rows as i32 && !cells.contains(&(x, y)) && game.well.block(x, y).is_none()
    };
    cells.iter().map(|&(x, y)| y - 7 * i32::from(is_hole(x, y + 1))).sum()
}

pub fn blocks(player: &mut Player) {
    let game = board!(player, Blocks);
    let Some(piece) = game.piece else {
        player.wait(1);
        return;
    };
    let places = (0..4).flat_map(|turns| (-2..14).map(move |x| Piece { turns, x, y: 0, ..piece }));
    let places = places.filter(|&place| game.well.fits(place));
    let best =
        places.max_by_key(|&place| worth_of(game.well.landing(place), game)).unwrap_or(piece);
    player.press(match best {
        _ if best.turns != piece.turns => Button::Confirm,
        _ if best.x < piece.x => Button::Left,
        _ if best.x > piece.x => Button::Right,
        _ => Button::Up,
    });
}

/// How near things will come to a ship that goes one way for a while, and how far it is from its aim.
fn cost_of((dx, dy): (i32, i32), game: &Shooter) -> i32 {
    let ship = game.ship.stride.to;
    let ship_at = |steps: i32| {
        let (x, y) = (
            ship.0 / PIXEL + dx * steps.min(8) * 9 / 4,
            ship.1 / PIXEL + dy * steps.min(8) * 9 / 4,
        );
        (x.clamp(10, 310), y.clamp(28, 224))
    };
    let ahead = |Stride { from, to }, steps: i32| {
        ((to.0 + (to.0 - from.0) * steps) / PIXEL, (to.1 + (to.1 - from.1) * steps) / PIXEL)
    };
    let bullets = game.bullets.iter().map(|bullet| (bullet.stride, 9));
    let enemies =
        game.enemies.iter().map(|it| (it.stride, 8 + game.settings.kinds[it.kind].size.0 / 2));
    let near = bullets
        .chain(enemies)
        .filter(|(it, reach)| (it.to.1 - ship.1).abs() < (60 + reach) * PIXEL);
    let danger = |(stride, reach): (Stride, i32)| {
        let touches = |&steps: &i32| {
            let (it, ship) = (ahead(stride, steps), ship_at(steps));
            (it.0 - ship.0).abs().max((it.1 - ship.1).abs()) < reach
        };
        [1, 3, 6, 9, 13, 17].into_iter().find(touches).map_or(0, |steps| 3000 - 100 * steps)
    };
    let targets =
        game.enemies.iter().map(|it| it.stride).filter(|it| (0..ship.1).contains(&it.to.1));
    let aim =
        targets.max_by_key(|it| it.to.1).map(|it| ahead(it, (ship.1 - it.to.1) / PIXEL / 7).0);
    let gift = game.gifts.iter().find(|gift| gift.to.1 > 150 * PIXEL).map(|gift| gift.to.0 / PIXEL);
    near.map(danger).sum::<i32>()
        + (gift.or(aim).unwrap_or(160) - ship_at(2).0).abs()
        + (205 - ship_at(2).1).abs()
}

/// It looks only every fourth frame.
pub fn shooter(player: &mut Player) {
    let game = board!(player, Shooter);
    let ways = Dir::STRAIGHT.map(Dir::delta).into_iter().zip(ARROWS.map(Buttons::from));
    let ways = [((0, 0), Buttons::NONE)].into_iter().chain(ways);
    let (_, arrow) = ways.min_by_key(|&(way, _)| cost_of(way, game)).unwrap();
    player.hold(arrow | Button::Confirm, 4);
}

/// Frames for which each of [`course`]'s buttons is held.
pub const STRIDE: usize = 8;

/// A way to the goal with no miss, found by trying the farthest place first.
pub fn course(world: &World) -> Vec<Buttons> {
    let right = Buttons::from(Button::Right);
    let (mut tried, mut seen) = (vec![(world.clone().for_tools(), Vec::new())], HashSet::new());
    let mut open = BinaryHeap::from([(0, 0)]);
    while let Some((_, from)) = open.pop() {
        for buttons in [Buttons::NONE, Button::Confirm.into(), right | Button::Confirm, right] {
            let (mut world, mut way) = tried[from].clone();
            way.push(buttons);
            (0..STRIDE).for_each(|_| _ = world.apply(&Command::Tick(buttons), &mut Vec::new()));
            let Board::Jumper(game) = &world.minigame().unwrap().board else { unreachable!() };
            let ((x, y), rise) = (game.runner.stride.to, game.runner.velocity.1);
            let rough = (x / PIXEL / 4, y / PIXEL / 4, rise / PIXEL, game.frame / 64, buttons);
            match verdict(&world) {
                Some(Verdict::Won) => return way,
                None if game.tumble == 0 && seen.insert(rough) => {
                    open.push((x / PIXEL - game.frame as i32 / 2, tried.len()));
                    tried.push((world, way));
                }
                _ => {}
            }
        }
    }
    panic!("the course cannot be finished");
}
