//! Janken: two fists come down on the count, and open.

use yusha_data::minigame::janken::Hand;
use yusha_data::{Art, Button, Id};
use yusha_gfx::{Flip, Rect};
use yusha_rules::minigame::janken::{Janken, Round};
use yusha_rules::minigame::{Board, MinigameEvent, Move};

use super::sparks::Sparks;
use super::stage::{COLORS, Stage, middle, square};
use super::view::{Grid, Pick, Stat, View, Voice, phrase, word};
use crate::{Context, Input, Look, Row};

const RING: Rect = Rect::new(16, 70, 288, 96);
const PLAQUES: [Rect; 2] = [Rect::new(10, 4, 146, 56), Rect::new(164, 4, 146, 56)];
const CARDS: Rect = Rect::new(34, 177, 252, 58);
const HAND: (i32, i32) = (128, 56);
const SMALL_HAND: (i32, i32) = (36, 28);
const FACE: i32 = 48;
/// Ticks in one beat of the count; the hands open on the fourth. Any faster would be a flicker.
const BEAT: u32 = 24;
const SHOWN: u32 = 3 * BEAT;
/// The tick on which the winner's hand has struck, and that on which the round is done.
const STRUCK: u32 = SHOWN + 24;
const DONE: u32 = STRUCK + 24;

pub struct JankenView {
    /// The round that is being shown, and for how many ticks it has been.
    round: Option<(Round, u32)>,
    /// The rounds taken, less the one whose winner is still a secret.
    taken: [u32; 2],
    sparks: Sparks,
}

fn card(index: usize) -> Rect {
    Rect { x: CARDS.x + index as i32 * CARDS.w / 3, w: CARDS.w / 3, ..CARDS }.inset(4, 0)
}

fn hand_name(hand: Hand, look: &Look) -> String {
    word(look, &format!("janken.{}", hand.word()))
}

fn outcome_key(round: Round) -> &'static str {
    round.winner().map_or("janken.tie", |winner| ["janken.yours", "janken.theirs"][winner])
}

/// The name and face of the party's leader, and of the rival.
fn players(game: &Janken, cx: &Context) -> [(String, Option<Id<Art>>); 2] {
    let leader = cx.world().party().marching().next();
    let face = leader.and_then(|(_, member)| member.look(cx.game()).face);
    let rival = game.settings.rival.as_ref().map(|name| cx.look.game.gloss(name));
    let rival = rival.unwrap_or_else(|| word(&cx.look, "rival"));
    [(word(&cx.look, "you"), face), (rival, game.settings.face)]
}

impl JankenView {
    fn draw_player(&self, side: usize, game: &Janken, stage: &mut Stage, cx: &Context) {
        let (name, face) = &players(game, cx)[side];
        let has_just_won =
            |(round, age): (Round, u32)| age >= STRUCK && round.winner() == Some(side);
        let mut room = stage.plaque(PLAQUES[side], self.round.is_some_and(has_just_won));
        if let Some(face) = face {
            let (place, rest) =
                if side == 0 { room.split_left(FACE) } else { room.split_right(FACE) };
            stage.canvas.draw_scaled(cx.look.image(*face), stage.real(place));
            room = rest;
        }
        let (top, bottom) = room.split_top(room.h / 2 + 2);
        stage.text(name, top.offset(0, 2), 1, COLORS.text);
        let (goal, taken, pips) = (game.goal() as i32, self.taken[side] as i32, stage.art("pips"));
        let step = pips.height() + 3;
        if goal * step > bottom.w {
            return stage.text(&format!("{taken} / {goal}"), bottom, 1, COLORS.accent);
        }
        let row = bottom.centered(goal * step - 3, pips.height());
        (0..goal).for_each(|nth| {
            stage.put(square(pips, (nth < taken).into()), row.x + nth * step, row.y - 2)
        });
    }

    fn draw_hands(&self, stage: &mut Stage) {
        let hands = stage.art("hands");
        let winner = self.round.and_then(|(round, _)| round.winner());
        // The winner's hand comes in front.
        for side in if winner == Some(0) { [1, 0] } else { [0, 1] } {
            let (hand, reach, lift) = match self.round {
                None => (Hand::Rock, 0, 0),
                // The hands go from pose to pose, as gliding would make their lines flicker.
                Some((_, age @ ..SHOWN)) => {
                    (Hand::Rock, 0, if age % BEAT < BEAT / 3 { 0 } else { 12 })
                }
                Some((round, age)) => match winner.filter(|_| age >= STRUCK) {
                    Some(winner) if winner == side => (round.0[side], 26, 4),
                    Some(_) => (round.0[side], -18, -12),
                    None => (round.0[side], 8, 0),
                },
            };
            let frame = Rect::new(hand as i32 * HAND.0, side as i32 * HAND.1, HAND.0, HAND.1);
            let (sprite, y) = (hands.part(frame), RING.y + 32 - lift);
            // The stub of the sleeve lengthens it, so that a lunge shows no end of it.
            let stub = hands.part(Rect { w: 1, ..frame });
            let places = (0..reach - 10).map(|x| (stub, x)).chain([(sprite, reach - 10)]);
            for (part, x) in places {
                match side {
                    0 => stage.put(part, RING.x + x, y),
                    _ => {
                        stage.put(part.flip(Flip::HORIZONTAL), RING.right() - part.size().0 - x, y)
                    }
                }
            }
        }
    }
}

impl View for JankenView {
    type Game = Janken;
    const KEY: &'static str = "janken";

    fn game(board: &Board) -> Option<&Janken> {
        if let Board::Janken(game) = board { Some(game) } else { None }
    }

    fn new(game: &Janken) -> Self {
        Self {
            round: game.last.map(|round| (round, DONE)),
            taken: game.taken,
            sparks: Sparks::default(),
        }
    }

    fn about(game: &Janken, look: &Look) -> String {
        phrase(look, "janken.about", &[("count", &game.goal())])
    }

    fn controls(_: &Janken) -> Vec<(&'static [Button], &'static str)> {
        vec![
            (&[Button::Left, Button::Right], "janken.choose"),
            (&[Button::Confirm], "janken.throw"),
        ]
    }

    fn stats(&self, game: &Janken, cx: &Context) -> Vec<Stat> {
        let names = players(game, cx).map(|(name, _)| name);
        names.into_iter().zip(self.taken.map(|taken| taken.to_string())).collect()
    }

    fn summary(game: &Janken, _: i32, look: &Look) -> String {
        phrase(look, "tally", &[("own", &game.taken[0]), ("other", &game.taken[1])])
    }

    fn area(_: &Janken) -> Rect {
        Rect::new(10, 64, 300, 176)
    }

    fn hear(&mut self, event: &MinigameEvent, _: &Janken, _: &mut Voice) {
        if let MinigameEvent::Janken(round) = *event {
            self.round = Some((round, 0));
        }
    }

    fn animate(&mut self, game: &Janken, voice: &mut Voice) {
        self.sparks.animate();
        let Some((round, age @ ..DONE)) = self.round else { return };
        self.round = Some((round, age + 1));
        match age + 1 {
            age @ ..=SHOWN if age % BEAT == 0 => voice.sound("beat"),
            STRUCK => {
                let [own, other] = round.0.map(|hand| hand_name(hand, voice.look));
                voice.say("janken.hands", &[("own", &own), ("other", &other)]);
                voice.say(outcome_key(round), &[]);
                voice.sound(round.winner().map_or("guard", |winner| ["hit", "hurt"][winner]));
                if let Some(winner) = round.winner() {
                    let (x, y) = middle(RING);
                    self.sparks.add("clash", (x + 12 - 24 * winner as i32, y + 12), 0);
                }
                self.taken = game.taken;
            }
            _ => {}
        }
    }

    fn is_busy(&self) -> bool {
        self.round.is_some_and(|(_, age)| age < DONE)
    }

    fn draw(&self, game: &Janken, stage: &mut Stage, cx: &Context) {
        (0..2).for_each(|side| self.draw_player(side, game, stage, cx));
        stage.clipped(RING, |stage| {
            stage.put(stage.art("janken_stage"), RING.x, RING.y);
            self.draw_hands(stage);
            self.sparks.draw(stage, (0, 0));
        });
        stage.frame(RING);
        let call = match self.round {
            None => "janken.ready",
            Some((round, STRUCK..)) => outcome_key(round),
            Some((_, age)) => {
                ["janken.one", "janken.two", "janken.three", "janken.go"][(age / BEAT) as usize]
            }
        };
        stage.text(&word(&cx.look, call), RING.split_top(26).0, 1, COLORS.accent);
        for (index, (_, hand)) in Hand::WORDS.into_iter().enumerate() {
            let is_chosen = stage.cursor == Some(index);
            let (label, picture) = stage.plaque(card(index), is_chosen).split_bottom(stage.line());
            let frame = Rect::new(index as i32 * SMALL_HAND.0, 0, SMALL_HAND.0, SMALL_HAND.1);
            stage.center(stage.art("small_hands").part(frame), middle(picture));
            let color = if is_chosen { COLORS.accent } else { COLORS.text };
            stage.text(&hand_name(hand, &cx.look), label, 1, color);
            if is_chosen && !self.is_busy() {
                stage.mark(card(index));
            }
        }
    }

    fn cells(&self, game: &Janken, look: &Look) -> Vec<(Row<Pick>, Rect)> {
        self.choices(game, look).into_iter().zip((0..).map(card)).collect()
    }

    fn steer(&self, cursor: usize, _: &Janken, input: &Input) -> (usize, Option<Pick>) {
        (Grid::within(CARDS, 3, 1, 1).steer(cursor, input), None)
    }

    fn pick(&mut self, pick: Pick, voice: &mut Voice) -> Option<Move> {
        let is_counting = self.round.is_some_and(|(_, age)| age < STRUCK);
        let (Pick::Move(it), false) = (pick, is_counting) else { return None };
        voice.sound("confirm");
        Some(it)
    }

    fn choices(&self, _: &Janken, look: &Look) -> Vec<Row<Pick>> {
        let row = |(_, hand)| Row::new(hand_name(hand, look), Pick::Move(Move::Throw(hand)));
        Hand::WORDS.map(row).into()
    }
}
