//! Language codes, and what is known of the common languages.

use std::collections::BTreeMap;

use crate::toml::Value;

const ONE_FORM: &str = "nplurals=1; plural=0;";
const ONE_AND_OTHERS: &str = "nplurals=2; plural=(n != 1);";
const FEWER_THAN_TWO: &str = "nplurals=2; plural=(n > 1);";
const EAST_SLAVIC: &str = "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);";
const POLISH: &str =
    "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);";
const CZECH: &str = "nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);";
const ROMANIAN: &str = "nplurals=3; plural=(n==1 ? 0 : n==0 || (n%100>0 && n%100<20) ? 1 : 2);";

/// The code, the language's name for itself, and its plural forms.
const KNOWN: &[(&str, &str, &str)] = &[
    ("bg", "Български", ONE_AND_OTHERS),
    ("ca", "Català", ONE_AND_OTHERS),
    ("cs", "Čeština", CZECH),
    ("da", "Dansk", ONE_AND_OTHERS),
    ("de", "Deutsch", ONE_AND_OTHERS),
    ("el", "Ελληνικά", ONE_AND_OTHERS),
    ("en", "English", ONE_AND_OTHERS),
    ("eo", "Esperanto", ONE_AND_OTHERS),
    ("es", "Español", ONE_AND_OTHERS),
    ("fi", "Suomi", ONE_AND_OTHERS),
    ("fr", "Français", FEWER_THAN_TWO),
    ("hr", "Hrvatski", EAST_SLAVIC),
    ("hu", "Magyar", ONE_AND_OTHERS),
    ("id", "Bahasa Indonesia", ONE_FORM),
    ("it", "Italiano", ONE_AND_OTHERS),
    ("ja", "日本語", ONE_FORM),
    ("ko", "한국어", ONE_FORM),
    ("nb", "Norsk bokmål", ONE_AND_OTHERS),
    ("nl", "Nederlands", ONE_AND_OTHERS),
    ("pl", "Polski", POLISH),
    ("pt", "Português", ONE_AND_OTHERS),
    ("pt-BR", "Português do Brasil", FEWER_THAN_TWO),
    ("ro", "Română", ROMANIAN),
    ("ru", "Русский", EAST_SLAVIC),
    ("sk", "Slovenčina", CZECH),
    ("sr", "Српски", EAST_SLAVIC),
    ("sv", "Svenska", ONE_AND_OTHERS),
    ("th", "ไทย", ONE_FORM),
    ("tr", "Türkçe", ONE_AND_OTHERS),
    ("uk", "Українська", EAST_SLAVIC),
    ("vi", "Tiếng Việt", ONE_FORM),
    ("zh", "中文", ONE_FORM),
    ("zh-CN", "简体中文", ONE_FORM),
    ("zh-TW", "繁體中文", ONE_FORM),
];

/// What the engine knows of languages by their codes.
pub struct Known;

impl Known {
    /// What a language calls itself.
    pub fn name(code: &str) -> Option<&'static str> {
        KNOWN.iter().find(|known| known.0 == code).map(|known| known.1)
    }

    /// A language's `Plural-Forms`, or else those of English.
    pub fn plural_forms(code: &str) -> &'static str {
        let find = |code| KNOWN.iter().find(|known| known.0 == code);
        find(code).or(find(family(code))).map_or(ONE_AND_OTHERS, |known| known.2)
    }
}

/// A code without its region: `pt` of `pt-BR`.
pub fn family(code: &str) -> &str {
    code.split(['-', '_']).next().unwrap_or(code)
}

/// Whether two codes are of one language. Some systems say `no` for what gettext calls `nb`.
pub(super) fn same_family(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(family).map(|code| if code == "no" { "nb" } else { code });
    one == other
}

/// Whether a code is of Chinese in traditional characters, which systems tell by script or region.
pub(super) fn is_traditional(code: &str) -> bool {
    let told = code.strip_prefix("zh-").and_then(|rest| rest.split('-').next());
    matches!(told, Some("Hant" | "TW" | "HK" | "MO"))
}

/// A language's code as the engine writes it, such as `pt-BR` for `pt_br`, if it is one at all.
pub fn normal_code(typed: &str) -> Option<String> {
    let part = |(index, part): (usize, &str)| {
        let is_plain = part
            .bytes()
            .all(|byte| byte.is_ascii_alphabetic() || index > 0 && byte.is_ascii_digit());
        match (index, part.len()) {
            _ if !is_plain => None,
            (0, 2 | 3) | (1..=3, 3 | 5..=8) => Some(part.to_ascii_lowercase()),
            (1..=3, 2) => Some(part.to_ascii_uppercase()),
            (1..=3, 4) => Some(part[..1].to_ascii_uppercase() + &part[1..].to_ascii_lowercase()),
            _ => None,
        }
    };
    Some(typed.split(['-', '_']).enumerate().map(part).collect::<Option<Vec<_>>>()?.join("-"))
}

/// A table whose keys are languages, such as `{ ko = "hangul" }`.
pub(crate) fn by_language<T>(
    table: Value,
    read: impl Fn(Value) -> Option<T>,
) -> BTreeMap<String, T> {
    let entry = |value: Value| {
        let message = || format!("`{}` is not a language's code", value.key());
        normal_code(value.key())
            .or_else(|| value.reject(message(), "use one such as ja or pt-BR"))
            .zip(read(value))
    };
    table.entries().filter_map(entry).collect()
}

/// What such a table has for a language, or else for its family.
pub(crate) fn for_language<'a, T>(table: &'a BTreeMap<String, T>, language: &str) -> Option<&'a T> {
    table.get(language).or(table.get(family(language)))
}
