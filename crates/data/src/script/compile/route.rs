//! Routes, manners, pictures and sounds: the parts that several commands share.

use super::{Compiler, Token};
use crate::map::{Height, Manner, SPEEDS};
use crate::script::{Heading, Move, Route, Slot, Track};
use crate::{Art, Audio, Diagnostic, Dir, Id, Type};

/// Turns one part of a look on or off.
type Switch = fn(bool) -> Manner;

const SWITCHES: [(&str, Switch); 7] = [
    ("hidden", Manner::Hidden),
    ("solid", Manner::Solid),
    ("ghost", Manner::Ghost),
    ("bridge", Manner::Bridge),
    ("fixed", Manner::Fixed),
    ("marching", Manner::Marching),
    ("gliding", Manner::Gliding),
];
const HEIGHTS: [(&str, Height); 3] =
    [("below", Height::Below), ("level", Height::Level), ("above", Height::Above)];
const MOVES: [&str; 15] = [
    "up", "down", "left", "right", "forward", "backward", "toward", "away", "random", "to", "face",
    "jump", "wait", "sound", "set",
];

impl Compiler<'_> {
    /// A picture in `folder`.
    pub fn art(&mut self, folder: &str) -> Option<Id<Art>> {
        let (name, spot) = self.words.file_name(&format!("the name of a picture in {folder}/"))?;
        self.loader.art(folder, &name, &spot)
    }

    /// A sound in `folder`.
    pub fn audio(&mut self, folder: &str) -> Option<Id<Audio>> {
        let (name, spot) = self.words.file_name(&format!("the name of a sound in {folder}/"))?;
        self.loader.audio(folder, &name, &spot)
    }

    /// A sound in `folder`, and then perhaps its `volume`, `pitch` and `pan`.
    pub fn track(&mut self, folder: &str) -> Option<Track> {
        let mut track = Track::plain(self.audio(folder)?);
        loop {
            if self.words.eat("volume") {
                track.volume = self.words.whole(0..=100)? as u16;
            } else if self.words.eat("pitch") {
                track.pitch = self.words.whole(25..=400)? as u16;
            } else if self.words.eat("pan") {
                track.pan = self.words.whole(-100..=100)? as i16;
            } else {
                return Some(track);
            }
            self.words.eat("%");
        }
    }

    /// The words that [`Compiler::manner`] starts on, for suggestions.
    pub fn manner_words() -> impl Iterator<Item = &'static str> {
        SWITCHES
            .iter()
            .map(|(word, _)| *word)
            .chain(HEIGHTS.map(|(word, _)| word))
            .chain(["sprite", "speed", "opacity"])
    }

    /// A change of look or gait. The outer `None` means that the next words are not one.
    pub fn manner(&mut self) -> Option<Option<Manner>> {
        Some(if self.words.eat("sprite none") {
            Some(Manner::Sprite(None))
        } else if self.words.eat("sprite") {
            self.words.id().map(|sprite| Manner::Sprite(Some(sprite)))
        } else if self.words.eat("speed") {
            self.words.one_of("a speed", &SPEEDS).map(Manner::Pace)
        } else if self.words.eat("opacity") {
            let percent = self.words.whole(0..=100);
            self.words.eat("%");
            percent.map(|percent| Manner::Opacity((percent * 255 / 100) as u8))
        } else if self.words.eat("not") {
            self.words.one_of("something to turn off", &SWITCHES).map(|switch| switch(false))
        } else if let Some(height) = self.words.eat_one(&HEIGHTS) {
            Some(Manner::Height(height))
        } else {
            Some(self.words.eat_one(&SWITCHES)?(true))
        })
    }

    /// Moves with commas between them, and then perhaps `(if free, looping)`.
    pub fn route(&mut self) -> Option<Id<Route>> {
        let (mark, mut moves) = (self.words.mark(), Vec::new());
        loop {
            let one = self.one_move()?;
            let counted = matches!(one, Move::Step(_) | Move::Backward)
                && matches!(self.words.peek(), Some(Token::Whole(_)));
            moves.push((one, if counted { self.words.whole(1..=10_000)? as u16 } else { 1 }));
            if !self.words.eat(",") {
                break;
            }
        }
        let [skips_blocked, loops] = self.words.options(["if free", "looping"])?;
        Some(self.add_route(&self.words.since(mark), Route { moves, skips_blocked, loops }))
    }

    /// Keeps a route whose text is `written`.
    pub fn add_route(&mut self, written: &str, route: Route) -> Id<Route> {
        self.out.routes.insert(&format!("{}: {written}", self.owner.key), route)
    }

    fn one_move(&mut self) -> Option<Move> {
        if let Some(manner) = self.manner() {
            return manner.map(Move::Change);
        }
        Some(if self.words.eat("backward") || self.words.eat("back") {
            Move::Backward
        } else if self.words.eat("to") {
            Move::To(self.route_goal()?)
        } else if self.words.eat("face") {
            Move::Face(self.heading()?)
        } else if self.words.eat("jump") {
            let on_the_spot = self.words.is_empty() || self.words.sees(",") || self.words.sees("(");
            let (x, y) = if on_the_spot { (0, 0) } else { self.words.pair(-100..=100)? };
            Move::Jump(x as i16, y as i16)
        } else if self.words.eat("wait") {
            Move::Wait(self.fixed_time()?)
        } else if self.words.eat("sound") {
            Move::Sound(self.track("audio/sounds")?)
        } else if let Some(on) = self.words.eat_one(&[("set", true), ("clear", false)]) {
            let spot = self.words.spot();
            let Slot::Flag(flag) = self.target_of(Type::Flag)? else {
                return self.words.report(Diagnostic::error(
                    "script-syntax",
                    &spot,
                    "a route cannot change a `let` variable",
                ));
            };
            Move::SetFlag(flag, on)
        } else if MOVES
            .iter()
            .chain(&Dir::WORDS.map(|(word, _)| word))
            .any(|word| self.words.sees(word))
        {
            Move::Step(self.heading()?)
        } else {
            return self.words.unknown("a move", MOVES.into_iter().chain(Self::manner_words()));
        })
    }

    fn route_goal(&mut self) -> Option<crate::Pos> {
        let spot = self.words.spot();
        let own = self.owner.map.map(|map| &self.catalog.maps[map]);
        let Some(word) = self.words.peek_word().map(str::to_owned) else {
            let (x, y) = self.words.pair(0..=i32::MAX)?;
            let pos = crate::Pos::new(x, y);
            return own.map_or(Some(()), |map| map.check(self.loader, pos, &spot)).map(|()| pos);
        };
        self.words.skip();
        let (map, name) = match (word.split_once('.'), own) {
            (Some((map, name)), _) => {
                (&self.catalog.maps[self.loader.find::<crate::map::Map>(map, &spot)?.index()], name)
            }
            (None, Some(own)) => (own, word.as_str()),
            (None, None) => {
                let problem = Diagnostic::error(
                    "unknown-id",
                    &spot,
                    "a shared script must name the place's map too",
                );
                return self.words.report(problem.help(format!("write it as `village.{word}`")));
            }
        };
        Some(map.place(self.loader, name, &spot)?.area.corner)
    }

    pub fn heading(&mut self) -> Option<Heading> {
        const RELATIVE: [(&str, Heading); 5] = [
            ("forward", Heading::Turned(0)),
            ("clockwise", Heading::Turned(1)),
            ("around", Heading::Turned(2)),
            ("anticlockwise", Heading::Turned(3)),
            ("random", Heading::Random),
        ];
        if self.words.eat("toward") || self.words.eat("towards") {
            return self.who().map(Heading::Toward);
        }
        if self.words.eat("away") {
            self.words.need("from")?;
            return self.who().map(Heading::Away);
        }
        let fixed = Dir::WORDS.map(|(word, dir)| (word, Heading::Fixed(dir)));
        self.words.eat_one(&RELATIVE).or_else(|| self.words.eat_one(&fixed)).or_else(|| {
            let known = fixed.iter().chain(&RELATIVE).map(|(word, _)| *word);
            self.words.unknown("a direction", known.chain(["toward", "away"]))
        })
    }
}
