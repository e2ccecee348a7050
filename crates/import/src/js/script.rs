//! Conditions, values and statements in events. Scripts count in whole numbers, so a fraction is
//! carried as a numerator over a fixed denominator until it is rounded or compared.

use super::formula::PARAMETERS;
use super::parse::parse;
use super::{COMPARISON, Js, Term};
use crate::events::{Lookup, Owner};
use crate::job::Job;
use crate::names::STATS;
use crate::project::Table;

/// The parts that `Math.random()` is counted in.
const PARTS: i32 = 10_000;

struct Ratio(Term, i32);

/// Translates the code of one event. Each method gives `None` for code that is not plain.
pub struct Translator<'j, 'a> {
    pub job: &'j mut Job<'a>,
    pub owner: Owner,
}

fn times(term: &Term, factor: i32) -> Term {
    match (factor, term.0.parse::<i32>().ok().and_then(|number| number.checked_mul(factor))) {
        (1, _) => term.clone(),
        (_, Some(product)) => Term::atom(product),
        _ => term.join("*", &Term::atom(factor)),
    }
}

impl Ratio {
    fn floor(self) -> Term {
        if self.1 == 1 { self.0 } else { self.0.join("/", &Term::atom(self.1)) }
    }

    /// The numerators of two ratios over one denominator, and that denominator.
    fn align(self, other: Self) -> Option<(Term, Term, i32)> {
        if self.1 == other.1 {
            return Some((self.0, other.0, self.1));
        }
        Some((times(&self.0, other.1), times(&other.0, self.1), self.1.checked_mul(other.1)?))
    }
}

impl Translator<'_, '_> {
    pub fn condition(&mut self, code: &str) -> Option<String> {
        let [js] = &parse(code)?[..] else { return None };
        self.flag(js).filter(Term::fits).map(|term| term.within(super::NOT))
    }

    /// A value rounded down, as a variable keeps it. It can stand on either side of any operator.
    pub fn number(&mut self, code: &str) -> Option<String> {
        let [js] = &parse(code)?[..] else { return None };
        self.whole(js).filter(Term::fits).map(|term| term.within(super::ATOM))
    }

    /// The lines of a script that does the same.
    pub fn statements(&mut self, code: &str) -> Option<Vec<String>> {
        self.statement(&Js::Block(parse(code)?))
    }

    fn statement(&mut self, js: &Js) -> Option<Vec<String>> {
        let line = match js {
            Js::Block(statements) => {
                let lines: Option<Vec<_>> =
                    statements.iter().map(|js| self.statement(js)).collect();
                return Some(lines?.concat());
            }
            Js::If(parts) => {
                let mut lines = vec![format!("if {}", self.flag(&parts[0]).filter(Term::fits)?.0)];
                let indent = |line: String| format!("  {line}");
                lines.extend(self.statement(&parts[1])?.into_iter().map(indent));
                let otherwise = self.statement(&parts[2])?;
                lines.extend(otherwise.first().map(|_| "else".to_owned()));
                lines.extend(otherwise.into_iter().map(indent));
                return Some(lines);
            }
            Js::Assign(both) => match &both[0] {
                Js::Path(path, at) if path.ends_with("._data[]") => {
                    let path = path.replace("._data[]", ".setValue()");
                    self.call(&path, &[at.first()?.clone(), both[1].clone()])?
                }
                _ => return None,
            },
            Js::Path(path, arguments) => self.call(path, arguments)?,
            _ => return None,
        };
        Some(vec![line]).filter(|lines| Term::atom(&lines[0]).fits())
    }

    fn call(&mut self, path: &str, arguments: &[Js]) -> Option<String> {
        let set = |name: String, value: Term| match value.0.as_str() {
            "true" => format!("set {name}"),
            "false" => format!("clear {name}"),
            value => format!("set {name} to {value}"),
        };
        let verb = if path.starts_with("$gameParty.gain") { "give" } else { "take" };
        Some(match (path, arguments) {
            ("$gameVariables.setValue()", [at, value]) => {
                set(self.entry(Table::Variables, at)?, self.whole(value)?)
            }
            ("$gameSwitches.setValue()", [at, value]) => {
                set(self.entry(Table::Switches, at)?, self.flag(value)?)
            }
            ("$gameSelfSwitches.setValue()", [key, value]) => {
                set(self.self_switch(key)?, self.flag(value)?)
            }
            ("$gameParty.gainGold()" | "$gameParty.loseGold()", [amount]) => {
                format!("{verb} {} gold", amount.whole()?)
            }
            ("$gameParty.gainItem()" | "$gameParty.loseItem()", [item, amount]) => {
                format!("{verb} {} {}", amount.whole()?, self.item(item)?)
            }
            ("$gameTemp.reserveCommonEvent()", [at]) => {
                format!("call {}", self.entry(Table::CommonEvents, at)?)
            }
            ("$gameScreen.startShake()", [Js::Number(power), _, ticks]) => {
                format!(
                    "meanwhile shake {} over {} ticks",
                    (power * 2.0).ceil().min(100.0),
                    ticks.whole()?
                )
            }
            _ => return None,
        })
    }

    fn entry(&mut self, table: Table, number: &Js) -> Option<String> {
        self.job.find(table, number.whole()?).map(str::to_owned)
    }

    fn item(&mut self, js: &Js) -> Option<String> {
        let Js::Path(path, at) = js else { return None };
        let tables = [
            ("$dataItems[]", Table::Items),
            ("$dataWeapons[]", Table::Weapons),
            ("$dataArmors[]", Table::Armors),
        ];
        self.entry(tables.iter().find(|(name, _)| name == path)?.1, at.first()?)
    }

    /// A number that is known without playing.
    fn fixed(&self, js: &Js) -> Option<i32> {
        let (Js::Path(path, _), Owner::Event { map, event }) = (js, self.owner) else {
            return js.whole();
        };
        match path.as_str() {
            "this._mapId" | "$gameMap.mapId()" | "$gameMap._mapId" => Some(map),
            "this._eventId" | "this.eventId()" => Some(event),
            _ => None,
        }
    }

    fn self_switch(&mut self, key: &Js) -> Option<String> {
        let Js::List(key) = key else { return None };
        let [map, event, Js::Text(letter)] = &key[..] else { return None };
        let (map, names) = (self.fixed(map)?, self.job.names);
        let (event, letter) =
            (names.event(map, self.fixed(event)?)?, crate::events::letter(letter)?);
        Some(format!("{}.{event}.{letter}", names.id(Table::MapInfos, map)?))
    }

    fn flag(&mut self, js: &Js) -> Option<Term> {
        self.test(js).or_else(|| Some(self.ratio(js)?.0.join("!=", &Term::atom(0))))
    }

    /// What is true or false by its nature.
    fn test(&mut self, js: &Js) -> Option<Term> {
        match js {
            Js::Unary("!", inner) => Some(self.flag(inner)?.not()),
            Js::Binary(sign @ ("&&" | "||"), both) => {
                Some(self.flag(&both[0])?.join(sign, &self.flag(&both[1])?))
            }
            Js::Binary(sign, both) if sign.contains(['=', '<', '>']) => {
                if let Some((left, right)) = self.ratio(&both[0]).zip(self.ratio(&both[1])) {
                    return left.align(right).map(|(left, right, _)| left.join(sign, &right));
                }
                let (left, right) = (self.test(&both[0])?, self.test(&both[1])?);
                let whole = |term: Term| Term::atom(term.within(super::ATOM));
                (!sign.contains(['<', '>'])).then(|| whole(left).join(sign, &whole(right)))
            }
            Js::Path(path, arguments) => Some(Term(self.question(path, arguments)?, COMPARISON)),
            _ => None,
        }
    }

    fn question(&mut self, path: &str, arguments: &[Js]) -> Option<String> {
        if let Some((hero, fact, arguments)) = self.hero(path, arguments) {
            return Some(match (fact, arguments) {
                ("isAlive()", []) => format!("{hero}.alive"),
                ("isDead()", []) => format!("(not {hero}.alive)"),
                ("isStateAffected()", [at]) => {
                    format!("{hero} has {}", self.entry(Table::States, at)?)
                }
                ("isLearnedSkill()" | "hasSkill()", [at]) => {
                    format!("{hero} knows {}", self.entry(Table::Skills, at)?)
                }
                ("isEquipped()" | "hasWeapon()" | "hasArmor()", [item]) => {
                    format!("{hero} wears {}", self.item(item)?)
                }
                _ => return None,
            });
        }
        Some(match (path, arguments) {
            ("true" | "false", []) => path.to_owned(),
            ("$gameSwitches.value()" | "$gameSwitches._data[]", [at]) => self.job.flag(at.whole()?),
            ("$gameSelfSwitches.value()", [key]) => self.self_switch(key)?,
            ("$gameParty.hasItem()", [item]) => format!("has {}", self.item(item)?),
            ("$gameParty.inBattle()", []) => "in battle".into(),
            ("$gamePlayer.isMoving()", []) => "moving(hero)".into(),
            ("$gamePlayer.isInVehicle()", []) => "aboard".into(),
            ("Input.isPressed()", [Js::Text(name)]) => {
                format!("held {}", crate::events::button(name)?)
            }
            ("Input.isTriggered()" | "Input.isRepeated()", [Js::Text(name)]) => {
                format!("pressed {}", crate::events::button(name)?)
            }
            _ => return None,
        })
    }

    /// The hero that a path starts with, and what is asked of them.
    fn hero<'p>(
        &mut self,
        path: &'p str,
        arguments: &'p [Js],
    ) -> Option<(String, &'p str, &'p [Js])> {
        if let Some(fact) = path.strip_prefix("$gameParty.leader().") {
            return Some(("hero".into(), fact, arguments));
        }
        let (first, rest) = arguments.split_first()?;
        if let Some(fact) = path.strip_prefix("$gameActors.actor().") {
            return Some((self.entry(Table::Actors, first)?, fact, rest));
        }
        let lists = [("$gameParty.members()[].", "member"), ("$gameTroop.members()[].", "enemy")];
        let (fact, word) =
            lists.iter().find_map(|(list, word)| Some((path.strip_prefix(list)?, word)))?;
        Some((format!("{word}({})", first.whole()? + 1), fact, rest))
    }

    fn whole(&mut self, js: &Js) -> Option<Term> {
        match js {
            Js::Binary("/", both) => {
                let (top, bottom, _) = self.ratio(&both[0])?.align(self.ratio(&both[1])?)?;
                Some(top.join("/", &bottom))
            }
            Js::Binary("*", both)
                if matches!(&both[0], Js::Path(path, _) if path == "Math.random()")
                    && both[1].whole().is_some() =>
            {
                Some(Term::atom(format!("random(0, {})", (both[1].whole()? - 1).max(0))))
            }
            _ => self.ratio(js).map(Ratio::floor),
        }
    }

    fn ratio(&mut self, js: &Js) -> Option<Ratio> {
        Some(match js {
            Js::Number(number) => {
                let exact = |parts: &i32| {
                    let scaled = number * f64::from(*parts);
                    (scaled - scaled.round()).abs() < 1e-9 && scaled < 1e9
                };
                let parts = [1, 2, 4, 5, 10, 100, 1000].into_iter().find(exact)?;
                Ratio(Term::atom((number * f64::from(parts)).round()), parts)
            }
            Js::Unary("-", inner) => {
                self.ratio(inner).map(|Ratio(top, parts)| Ratio(top.negative(), parts))?
            }
            Js::Binary(sign @ ("+" | "-" | "%"), both) => {
                let (left, right, parts) = self.ratio(&both[0])?.align(self.ratio(&both[1])?)?;
                Ratio(left.join(sign, &right), parts)
            }
            Js::Binary("*", both) => {
                let (left, right) = (self.ratio(&both[0])?, self.ratio(&both[1])?);
                Ratio(left.0.join("*", &right.0), left.1.checked_mul(right.1)?)
            }
            Js::Binary("/", both) => {
                let (Ratio(top, parts), by) = (self.ratio(&both[0])?, both[1].whole()?);
                Ratio(top, parts.checked_mul(by).filter(|&parts| parts > 0)?)
            }
            Js::Path(path, _) if path == "Math.random()" => {
                Ratio(Term::atom(format!("random(0, {})", PARTS - 1)), PARTS)
            }
            Js::Path(path, arguments) if path.starts_with("Math.") => {
                Ratio(self.math(&path[5..], arguments)?, 1)
            }
            Js::Path(path, arguments) => Ratio(Term::atom(self.reading(js, path, arguments)?), 1),
            _ => return None,
        })
    }

    fn math(&mut self, function: &str, arguments: &[Js]) -> Option<Term> {
        let mut exact = |js| self.ratio(js).filter(|ratio| ratio.1 == 1).map(|ratio| ratio.0);
        Some(match (function, arguments) {
            ("abs()", [value]) => Term::call("abs", &[exact(value)?]),
            ("min()" | "max()", [a, b]) => Term::call(&function[..3], &[exact(a)?, exact(b)?]),
            ("randomInt()", [count]) => {
                let most = match count.whole() {
                    Some(count) => Term::atom((count - 1).max(0)),
                    None => exact(count)?.join("-", &Term::atom(1)),
                };
                Term::call("random", &[Term::atom(0), most])
            }
            ("floor()", [value]) => self.whole(value)?,
            ("ceil()" | "round()", [value]) => {
                let Ratio(top, parts) = self.ratio(value)?;
                let nudge = if function == "ceil()" { parts - 1 } else { parts / 2 };
                Ratio(top.join("+", &Term::atom(nudge)), parts).floor()
            }
            _ => return None,
        })
    }

    /// A number that the game keeps.
    fn reading(&mut self, js: &Js, path: &str, arguments: &[Js]) -> Option<String> {
        if let Some(number) = self.fixed(js) {
            return Some(number.to_string());
        }
        if let Some((hero, fact, [])) = self.hero(path, arguments) {
            let stat = PARAMETERS.iter().position(|&name| name == fact).map(|stat| STATS[stat]);
            return match fact.trim_start_matches('_') {
                fact @ ("hp" | "mp" | "tp" | "level") => Some(format!("{hero}.{fact}")),
                "currentExp()" => Some(format!("{hero}.exp")),
                "actorId()" | "actorId" if !hero.starts_with("enemy(") => {
                    Some(self.job.lookup(Lookup::HeroNumber, &format!("{hero}.place")))
                }
                _ => stat.map(|stat| format!("{hero}.{stat}")),
            };
        }
        Some(match (path, arguments) {
            ("$gameVariables.value()" | "$gameVariables._data[]", [at]) => {
                self.job.variable(at.whole()?)
            }
            ("$gameParty.gold()" | "$gameParty._gold", []) => "gold".into(),
            ("$gameParty.steps()", []) => "steps".into(),
            ("$gameParty.size()" | "$gameParty.members().length", []) => "party.size".into(),
            ("$gameParty.highestLevel()", []) => "party.level".into(),
            ("$gameParty.numItems()", [item]) => format!("count({})", self.item(item)?),
            ("$gameTroop.turnCount()", []) => "round".into(),
            ("$gameTimer.seconds()", []) => "timer".into(),
            ("$gameMap.mapId()" | "$gameMap._mapId", []) => self.job.lookup(Lookup::MapNumber, ""),
            ("$gameMap.width()", []) => "map.width".into(),
            ("$gameMap.height()", []) => "map.height".into(),
            ("$gameMap.regionId()", [x, y]) => {
                format!("region({}, {})", self.whole(x)?.0, self.whole(y)?.0)
            }
            ("$gameMap.terrainTag()", [x, y]) => {
                format!("tag({}, {})", self.whole(x)?.0, self.whole(y)?.0)
            }
            ("this._eventId" | "this.eventId()", []) => {
                self.job.needs.numbers_all = true;
                "me.number".into()
            }
            _ => return self.walker_reading(path, arguments),
        })
    }

    fn walker_reading(&mut self, path: &str, arguments: &[Js]) -> Option<String> {
        let (who, fact) = path.rsplit_once('.')?;
        let number = match (who, arguments) {
            ("$gamePlayer", []) => -1,
            ("$gameMap.event()" | "this.character()", [number]) => self.fixed(number)?,
            _ => return None,
        };
        let who = self.job.who(self.owner, number)?;
        Some(match fact.trim_start_matches('_') {
            fact @ ("x" | "y") => format!("{who}.{fact}"),
            "regionId()" => format!("{who}.region"),
            "terrainTag()" => format!("{who}.tag"),
            "direction()" | "direction" => self.job.direction_of(&who),
            _ => return None,
        })
    }
}
