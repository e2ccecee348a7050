//! Falling blocks.

use yusha_data::Button;
use yusha_rules::Buttons;
use yusha_rules::minigame::Verdict;
use yusha_rules::minigame::blocks::{Block, CLEARING, Piece, Shape};

use super::{board, with};
use crate::rig::Rig;

/// A game whose first piece has this shape.
fn first(shape: Shape, settings: &str) -> Rig {
    let game = with("blocks", settings);
    (0..).map(|seed| Rig::started(&game, seed)).find(|rig| piece(rig).shape == shape).unwrap()
}

fn piece(rig: &Rig) -> Piece {
    board!(rig, Blocks).piece.unwrap()
}

fn tap(rig: &mut Rig, button: Button) -> &mut Rig {
    rig.play(button, 1).play(Buttons::NONE, 1)
}

#[test]
fn a_turn_against_a_wall_kicks_the_piece_off_it() {
    let mut rig = first(Shape::I, "");
    tap(&mut rig, Button::Confirm).hold(Button::Left, 30);
    assert_eq!(piece(&rig).cells().map(|(x, _)| x), [0; 4]);
    assert_eq!(piece(tap(&mut rig, Button::Confirm)).cells().map(|(x, _)| x), [3, 2, 1, 0]);
}

#[test]
fn a_turn_with_no_room_anywhere_does_nothing() {
    let shaft = ".#########\n".repeat(12);
    let mut rig = first(Shape::I, &format!("board = '''\n{shaft}'''"));
    tap(&mut rig, Button::Confirm).hold(Button::Left, 30).hold(Button::Down, 26);
    let before = piece(&rig);
    assert!(before.y > 10);
    assert_eq!(piece(tap(&mut rig, Button::Confirm)), before);
}

#[test]
fn full_rows_go_and_those_between_come_down() {
    let rows = "board = '''\n.#########\n.####.####\n.#########\n.#########\n'''";
    let mut rig = first(Shape::I, &format!("faster_every = 3\nlines = 4\n{rows}"));
    tap(&mut rig, Button::Confirm).hold(Button::Left, 30);
    let game = board!(tap(&mut rig, Button::Up).idle(CLEARING as usize), Blocks);
    let row = |y| {
        (0..10).map(|x| if game.well.block(x, y).is_some() { '#' } else { '.' }).collect::<String>()
    };
    assert_eq!([row(18), row(19)], ["..........", "#####.####"]);
    assert_eq!(game.well.block(0, 19), Some(Block::Of(Shape::I)));
    assert_eq!((game.lines, game.speed(), game.points > 500), (3, 2, true));
}

#[test]
fn the_goal_wins_and_an_overflow_loses() {
    let mut rig = first(Shape::I, "lines = 1\nboard = \"###....###\"");
    assert_eq!(tap(&mut rig, Button::Up).play(Buttons::NONE, 30).verdict(), Some(Verdict::Won));
    let mut rig = first(Shape::O, "");
    assert_eq!(rig.play(Button::Down, 2000).verdict(), Some(Verdict::Lost));
}

#[test]
fn the_preview_is_true_and_each_seven_pieces_hold_every_shape() {
    let mut rig = first(Shape::T, "");
    let mut seen = vec![Shape::T];
    for _ in 0..6 {
        let next = board!(rig, Blocks).preview()[0];
        assert_eq!(piece(tap(&mut rig, Button::Up)).shape, next);
        seen.push(next);
    }
    assert!(Shape::ALL.iter().all(|shape| seen.contains(shape)));
}

#[test]
fn a_press_moves_at_once_and_a_higher_speed_falls_faster() {
    let mut rig = first(Shape::T, "");
    let x = piece(&rig).x;
    assert_eq!(piece(rig.hold(Button::Left, 1)).x, x - 1);
    let fallen =
        [1, 8].map(|speed| piece(first(Shape::T, &format!("speed = {speed}")).idle(120)).y);
    assert_eq!(fallen, [2, 12]);
}

#[test]
fn a_piece_can_be_put_by_once_until_the_next_sets() {
    let mut rig = first(Shape::T, "");
    let second = piece(tap(&mut rig, Button::PageUp)).shape;
    assert_eq!(piece(tap(&mut rig, Button::PageUp)).shape, second);
    assert_eq!(piece(tap(tap(&mut rig, Button::Up), Button::PageUp)).shape, Shape::T);
}
