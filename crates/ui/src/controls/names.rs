//! What keys and pad buttons are called. A key goes by its place, as `KeyboardEvent.code` names it.

/// A pad's buttons, in the order of the W3C's standard gamepad.
pub const PAD: [&str; 16] = [
    "PadA",
    "PadB",
    "PadX",
    "PadY",
    "PadLB",
    "PadRB",
    "PadLT",
    "PadRT",
    "PadSelect",
    "PadStart",
    "PadL3",
    "PadR3",
    "PadUp",
    "PadDown",
    "PadLeft",
    "PadRight",
];

/// Keys that can be bound, besides letters and digits, with what the screen shows for each.
const KEYS: [(&str, &str); 35] = [
    ("ArrowUp", "↑"),
    ("ArrowDown", "↓"),
    ("ArrowLeft", "←"),
    ("ArrowRight", "→"),
    ("Enter", "Enter"),
    ("Escape", "Esc"),
    ("Space", "Space"),
    ("Backspace", "Bksp"),
    ("Tab", "Tab"),
    ("Shift", "Shift"),
    ("Control", "Ctrl"),
    ("PageUp", "PgUp"),
    ("PageDown", "PgDn"),
    ("Home", "Home"),
    ("End", "End"),
    ("Insert", "Ins"),
    ("Delete", "Del"),
    ("Minus", "-"),
    ("Equal", "="),
    ("BracketLeft", "["),
    ("BracketRight", "]"),
    ("Backslash", "\\"),
    ("Semicolon", ";"),
    ("Quote", "'"),
    ("Backquote", "`"),
    ("Comma", ","),
    ("Period", "."),
    ("Slash", "/"),
    ("IntlYen", "¥"),
    ("IntlRo", "_"),
    ("NumpadAdd", "Num+"),
    ("NumpadSubtract", "Num-"),
    ("NumpadMultiply", "Num*"),
    ("NumpadDivide", "Num/"),
    ("NumpadDecimal", "Num."),
];

pub fn is_pad(control: &str) -> bool {
    PAD.contains(&control)
}

/// The name under which a control is bound, if it can be. The two Shift keys are one, and so on.
pub fn plain_name(code: &str) -> Option<&str> {
    let name = match code {
        "ShiftLeft" | "ShiftRight" => "Shift",
        "ControlLeft" | "ControlRight" => "Control",
        "NumpadEnter" => "Enter",
        other => other,
    };
    label(name).map(|_| name)
}

/// What the screen shows for a control.
pub fn label(name: &str) -> Option<String> {
    let single = |prefix, fits: fn(&u8) -> bool| {
        name.strip_prefix(prefix).filter(|rest| matches!(rest.as_bytes(), [byte] if fits(byte)))
    };
    if let Some(button) = name.strip_prefix("Pad").filter(|_| is_pad(name)) {
        return label(&format!("Arrow{button}")).or(Some(button.to_owned()));
    }
    let named = KEYS.iter().find(|key| key.0 == name).map(|key| key.1);
    let short = single("Key", u8::is_ascii_uppercase).or(single("Digit", u8::is_ascii_digit));
    let on_numpad = single("Numpad", u8::is_ascii_digit).map(|digit| format!("Num{digit}"));
    short.or(named).map(str::to_owned).or(on_numpad)
}

/// The control that a player means by typing its name or its label: `j`, `shift`, `pad lt`.
pub fn typed(text: &str) -> Option<String> {
    let text = text.replace(' ', "");
    let is_meant = |name: &str| name.eq_ignore_ascii_case(&text);
    let upper = text.to_ascii_uppercase();
    let digit = upper.trim_start_matches("NUM");
    let guesses =
        [text.clone(), format!("Key{upper}"), format!("Digit{text}"), format!("Numpad{digit}")];
    let named = KEYS.iter().find(|key| is_meant(key.0) || is_meant(key.1)).map(|key| key.0);
    let known = named.or(PAD.into_iter().find(|name| is_meant(name)));
    known.or(guesses.iter().find_map(|guess| plain_name(guess))).map(str::to_owned)
}
