//! Damages JSON and leaves it JSON, with most of its shape.

use serde_json::{Value, json};

use crate::case::Case;
use crate::text;

/// Makes up to `most` changes.
pub fn damage(case: &mut Case, root: &mut Value, most: usize) {
    let mut places = Vec::new();
    list_places(root, String::new(), &mut places);
    for _ in 0..case.few(most) {
        let place = case.pick(&places);
        // What has the same key elsewhere is likely to fit.
        let key = &place[place.rfind('/').unwrap_or(0)..];
        let twin = case.any(places.iter().filter(|other| other.ends_with(key))).unwrap_or(place);
        let [twin, stranger] = [twin, case.pick(&places)]
            .map(|place| root.pointer(place).cloned().unwrap_or_default());
        if let Some(value) = root.pointer_mut(place) {
            change(case, value, twin, stranger);
        }
    }
}

/// The same for JSON as text. What is not JSON is damaged as any text.
pub fn damage_text(case: &mut Case, json: &str, most: usize) -> String {
    match serde_json::from_str(json) {
        Ok(mut value) if !case.one_in(20) => {
            damage(case, &mut value, most);
            value.to_string()
        }
        _ => text::damage(case, json, &[json.to_owned()], most),
    }
}

pub fn edge(case: &mut Case) -> Value {
    text::edge(case).parse().expect("an edge is a number")
}

fn list_places(value: &Value, place: String, places: &mut Vec<String>) {
    /// A long list, such as a layer's cells, must not draw every change.
    const ENTRIES: usize = 48;
    match value {
        Value::Array(list) => {
            for (index, entry) in list.iter().enumerate().step_by(1 + list.len() / ENTRIES) {
                list_places(entry, format!("{place}/{index}"), places);
            }
        }
        Value::Object(members) => {
            for (key, member) in members {
                list_places(member, format!("{place}/{key}"), places);
            }
        }
        _ => {}
    }
    places.push(place);
}

fn change(case: &mut Case, value: &mut Value, twin: Value, stranger: Value) {
    match (case.below(12), &mut *value) {
        (0, _) => *value = twin,
        (1, _) if case.one_in(2) => *value = stranger,
        (1, _) => *value = case.pick(&[json!(null), json!([]), json!({}), json!("")]).clone(),
        (_, Value::Bool(flag)) => *flag ^= true,
        (2..=4, Value::Number(_)) => *value = case.below(12).into(),
        (_, Value::Number(_) | Value::Null) => *value = edge(case),
        (2..=5, Value::String(words)) if let Some(other) = stranger.as_str() => {
            *words = other.to_owned()
        }
        (_, Value::String(words)) => *words = text::damage(case, words, &[twin.to_string()], 2),
        (_, Value::Array(list)) if list.is_empty() => list.push(stranger),
        (way, Value::Array(list)) => {
            let (one, other) = (case.below(list.len()), case.below(list.len()));
            match way {
                2 | 3 => list.truncate(one),
                4 | 5 => drop(list.remove(one)),
                6 | 7 => list.swap(one, other),
                8 if list[one].to_string().len() < 2000 => list.extend(vec![list[one].clone(); 40]),
                _ => list.insert(other, list[one].clone()),
            }
        }
        (_, Value::Object(members)) => {
            let key = case.any(members.keys().cloned()).unwrap_or_default();
            if let (Some(member), Some(name)) = (members.remove(&key), stranger.as_str()) {
                members.insert(name.to_owned(), member);
            }
        }
    }
}
