//! What an author is told about a faulty MML file.

use yusha_audio::Sound;

use crate::listen::*;

/// Each problem as `offending text: message: help`.
fn problems(text: &str) -> Vec<String> {
    let errors = Sound::load("a.mml", text.as_bytes().into()).unwrap_err();
    let show = |error: yusha_audio::SoundError| {
        let place = error.span.map_or("", |span| &text[span]);
        format!("{place}: {}: {}", error.message, error.help.unwrap())
    };
    errors.into_iter().map(show).collect()
}

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    let found = problems(text);
    let agree = found.iter().zip(expected).all(|(found, start)| found.starts_with(start));
    assert!(agree && found.len() == expected.len(), "{found:#?}");
}

#[test]
fn all_problems_are_reported_in_one_run_in_order() {
    check(
        "\u{feff}tmepo 90\ninstrument 笛 flute atack 5 sustain 900\nvoice a @flte c11 h v99 ドレミ\n",
        &[
            "tmepo: there is no heading called `tmepo`: did you mean `tempo`?",
            "atack: there is no setting called `atack`: did you mean `attack`?",
            "sustain 900: `sustain` is out of range: give a number from 0 to 100",
            "@flte: there is no instrument called `flte`: did you mean `flute`?",
            "c11: there is no such length",
            "h: `h` is not a note: notes are `a` to `g`; for drums, write `@drums` first",
            "v99: `v` is out of range: give a number from 0 to 15",
            "ドレミ: this is not a note or a command",
        ],
    );
}

#[test]
fn a_wrong_bar_is_reported_once() {
    check("time 3/4\nc d e | c d e8 | c d e | c2. |", &["|: this bar has 2.5 beats, but 3/4"]);
    check("[c d e |]8", &["|: this bar has 3 beats, but 4/4 time has 4"]);
    check("voice a c1 | c1 |\nvoice b c1 |", &["voice b: voice `b` has 1 bars, but `a` has 2"]);
    check("c d e f0 | c1 |; c1 | c1 |", &["f0: there is no such length"]);
}

#[test]
fn each_slip_has_its_own_message() {
    for (text, expected) in [
        ("# nothing", ": the file has no notes"),
        ("[c d", "[: the `[` is not closed"),
        ("c d]2", "]2: this has no `[`"),
        ("[c]0", "]0: a repeat is played from 1 to 999 times"),
        ("(c e4 g)2", "(c e4 g)2: this is not a chord"),
        ("c {verse}\nphrase verso c", "{verse}: there is no phrase called `verse`: did you mean"),
        ("c 4", "4: this number belongs to nothing"),
        ("c4~g4", "~g4: `~` needs the note to slide to, without a length"),
        ("r~g", "~g: `~` must follow a single note"),
        ("o8 > c d e", "c: the note is in octave 9"),
        ("o c", "o: `o` needs a number"),
        ("c L d", "L: `l` needs a length after it: write `l8`; the loop point is `$`"),
        ("@drums b a", "a: `a` is not a drum: the drums are `b` kick"),
        ("c $", "$: nothing follows the loop point"),
        ("c $ d; $ c d", "$: this loop point is not at the same moment"),
        ("key h major\nc", "key h major: this is not a key"),
        ("time 3\nc", "time 3: this is not a time signature"),
        ("tempo 90 cde", "cde: `cde` does not belong on a `tempo` line"),
        ("instrument a\nc", "instrument: an instrument needs a name"),
    ] {
        check(text, &[expected]);
    }
}

#[test]
fn limits_are_refused_by_name() {
    for (text, expected) in [
        ("[[[[[[]999]999]999]999]999]999".into(), "limit of 200000 notes and commands"),
        ("[[c256]999]999".into(), "limit of 200000 notes and commands"),
        ("t20 [c1]999".into(), "limit of 60 minutes"),
        ("{a}\nphrase a {a} {a}".into(), "see that no phrase plays itself"),
        ("[".repeat(50_000) + &"]1".repeat(50_000), "nest deeper than 16"),
        ("c;".repeat(17), "limit of 16 voices"),
        ("c".repeat((1 << 20) + 1), "limit of 1 MiB"),
    ] {
        let found = problems(&text);
        assert!(found.iter().any(|problem| problem.contains(expected)), "{found:?}");
    }
    assert_eq!(problems(&"?".repeat(100_000)).len(), 100);
}

#[test]
fn random_text_is_refused_or_played_safely() {
    let words = "c d+ b-8 r r256 c256 ^1 & ~>g (c e)2 [ ]3 [c:d]9 $ | ; > < o0 o8 v15 q1 k48 t600 \
                 {p} @drums @noise @bell @x \nphrase\tp \nvoice\tv \necho\tfeedback\t90\n é # ! . 9 \
                 \ninstrument\tx\tsine\tfm\t20\tsweep\t72\tlowpass\t1\tresonance\t100\tdecay\t0\n";
    let words: Vec<&str> = words.split(' ').collect();
    let (mut seed, mut played) = (1_u64, 0);
    for _ in 0..3_000 {
        let mut word = || {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            words[(seed >> 33) as usize % words.len()]
        };
        let text = [(); 7].map(|()| word()).join(" ");
        match Sound::load("a.mml", text.as_bytes().into()) {
            Ok(sound) => {
                played += 1;
                assert!(peak(&looped(&sound, SECOND / 2)) <= 1.0, "{text}");
            }
            Err(errors) => {
                let spans = errors.into_iter().filter_map(|error| error.span);
                spans.for_each(|span| assert!(text.get(span).is_some(), "{text}"));
            }
        }
    }
    assert!(played > 50, "{played}");
}
