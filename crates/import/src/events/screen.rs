//! Commands for the screen, pictures and sound.

use serde_json::Value;

use super::Owner;
use super::field::VEHICLES;
use super::route::opacity;
use super::tree::Command;
use super::writer::{Done, Skip, Writer, pick, time};
use crate::Topic;
use crate::json::Json;
use crate::project::Table;

/// The most degrees that a picture can be told to turn by.
const SPIN: f64 = 720_000.0;

fn tone(tone: &Value) -> String {
    match [0, 1, 2].map(|at| tone[at].int().clamp(-255, 255)) {
        [0, 0, 0] if tone[3].int() <= 0 => "none".into(),
        [red, green, blue] if tone[3].int() <= 0 => format!("{red},{green},{blue}"),
        [red, green, blue] => format!("{red},{green},{blue},{}", tone[3].int().min(255)),
    }
}

fn over(ticks: &Value) -> String {
    format!("over {}", time(ticks.int()))
}

impl<'a> Writer<'_, 'a> {
    pub(super) fn screen(&mut self, command: &Command<'a>) -> Done {
        let p = command.p;
        match command.code {
            212 | 213 if self.owner == Owner::Troop => Err(Skip::Idle("is in a battle".into())),
            212 => {
                let who = self.who(&p[0])?;
                self.effect(&p[1], &who, &p[2])
            }
            213 => {
                let (who, balloon) = (self.who(&p[0])?, self.job.balloon(p[1].int()));
                self.starts(format!("balloon {balloon} on {who}"), &p[2])
            }
            221 => self.does("fade out over 0.4"),
            222 => self.does("fade in over 0.4"),
            223 => self.starts(format!("tint {} {}", tone(&p[0]), over(&p[1])), &p[2]),
            224 => {
                let [red, green, blue] = [0, 1, 2].map(|at| p[0][at].int().clamp(0, 255));
                let colour = format!("#{red:02x}{green:02x}{blue:02x}").replace("#ffffff", "white");
                self.starts(format!("flash {colour} {}% {}", opacity(&p[0][3]), over(&p[1])), &p[2])
            }
            225 => {
                self.starts(format!("shake {} {}", p[0].int().clamp(0, 50) * 2, over(&p[2])), &p[3])
            }
            236 => {
                let weather = match p[0].text() {
                    kind @ ("rain" | "storm" | "snow") => {
                        format!("{kind} {}", p[1].int().clamp(0, 9))
                    }
                    _ => "clear".into(),
                };
                self.starts(format!("weather {weather} {}", over(&p[2])), &p[3])
            }
            138 => {
                let skin = self.job.window(&p[0]);
                self.does(format!("window {skin}"))
            }
            231..=235 => self.picture(command.code, p),
            283 => {
                let backdrop = self.job.backdrop(p[0].text(), p[1].text());
                self.does(format!("backdrop {}", backdrop.as_deref().unwrap_or("usual")))
            }
            323 => {
                let own = &self.job.project.system[VEHICLES[self.vehicle(&p[0])?]];
                let old = self
                    .job
                    .sprite_or_blank(own["characterName"].text(), own["characterIndex"].int());
                let new = self.job.sprite_or_blank(p[1].text(), p[2].int());
                self.does(format!("replace sprite {old} with {new}"))
            }
            _ => self.sound(command.code, p),
        }
    }

    pub(super) fn effect(&mut self, animation: &Value, whom: &str, waits: &Value) -> Done {
        let effect = self.id(Table::Animations, animation)?;
        self.starts(format!("effect {effect} on {whom}"), waits)
    }

    fn picture(&mut self, code: i32, p: &Value) -> Done {
        let number = p[0].int().clamp(0, 9_999);
        let name = format!("picture_{number}");
        self.job.needs.named_pictures.insert(number);
        let art = if code == 231 { self.job.picture(p[1].text()) } else { None };
        match (code, art) {
            (231, Some(art)) => {
                self.job.needs.shown_pictures.extend(self.is_live.then_some(number));
                if p[9] == 2 {
                    self.job.note(Topic::Different, "a picture that multiplies is drawn plainly");
                }
                let options = match (p[2].on(), p[9].int() % 2 == 1) {
                    (false, false) => "",
                    (true, false) => " (centred)",
                    (false, true) => " (glow)",
                    (true, true) => " (centred, glow)",
                };
                let pose = self
                    .pose(p)
                    .replace(" scale 100 opacity", " opacity")
                    .replace(" opacity 100", "");
                self.does(format!("show picture {art} as {name} layer {number} at {pose}{options}"))
            }
            (232, _) => {
                let eases = ["", " (ease in)", " (ease out)", " (ease in, ease out)"];
                let (pose, ease) = (self.pose(p), pick(&eases, &p[12]).unwrap_or_default());
                self.starts(format!("move picture {name} to {pose} {}{ease}", over(&p[10])), &p[11])
            }
            (233, _) if p[1].on() => {
                // It turns by half its speed in degrees on each tick, for longer than anyone waits.
                let (angle, ticks) = (
                    SPIN.copysign(p[1].number()),
                    (2.0 * SPIN / p[1].number().abs().max(0.1)) as i32,
                );
                self.does(format!("meanwhile move picture {name} angle {angle} over {ticks} ticks"))
            }
            (233, _) => {
                self.job.note(Topic::Different, "a picture that stops turning is set upright");
                self.does(format!("move picture {name} angle 0 over 0"))
            }
            (234, _) => self
                .starts(format!("move picture {name} tint {} {}", tone(&p[1]), over(&p[2])), &p[3]),
            _ => self.does(format!("hide picture {name}")),
        }
    }

    fn pose(&mut self, p: &Value) -> String {
        let (x, y) = (self.operand(&p[3], &p[4]), self.operand(&p[3], &p[5]));
        let scale = match (p[6].int(), p[7].int()) {
            (across, down) if across == down => across.to_string(),
            (across, down) => format!("{across},{down}"),
        };
        format!("{x},{y} scale {scale} opacity {}", opacity(&p[8]))
    }

    fn sound(&mut self, code: i32, p: &Value) -> Done {
        let mut play = |verb: &str, folder, silence: &str| match self.job.track(folder, &p[0]) {
            Some(track) => format!("{verb} {track}"),
            None => silence.to_owned(),
        };
        let line = match code {
            241 => play("music", "bgm", "stop music over 0"),
            245 => play("ambience", "bgs", "stop ambience over 0"),
            249 => play("jingle", "me", "# A jingle of silence."),
            250 => play("sound", "se", "# A sound of silence."),
            132 => format!(
                "battle music {}",
                self.job.track("bgm", &p[0]).unwrap_or_else(|| self.job.silence("bgm"))
            ),
            242 => format!("stop music over {}", p[0].int().max(0)),
            246 => format!("stop ambience over {}", p[0].int().max(0)),
            243 => "remember music".into(),
            244 => "resume music".into(),
            251 => "stop sounds".into(),
            133 | 139 => {
                let own =
                    &self.job.project.system[if code == 133 { "victoryMe" } else { "defeatMe" }];
                let old = if code == 133 {
                    self.job.audio_or_silence("me", own)
                } else {
                    "game_over".into()
                };
                format!("replace jingle {old} with {}", self.job.audio_or_silence("me", &p[0]))
            }
            140 => {
                let own = &self.job.project.system[VEHICLES[self.vehicle(&p[0])?]]["bgm"];
                let [old, new] = [own, &p[1]].map(|music| self.job.audio_or_silence("bgm", music));
                format!("replace music {old} with {new}")
            }
            _ => return Err(Skip::Unconverted("is not one that RPG Maker knows here".into())),
        };
        self.does(line)
    }
}
