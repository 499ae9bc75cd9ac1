//! The letters of bitmap fonts, which TeX embeds with no map to Unicode. Their codes are those of TeX's text fonts.

pub fn letter(code: u32) -> Option<String> {
    const LIGATURES: [&str; 5] = ["ff", "fi", "fl", "ffi", "ffl"];
    match code {
        16 | 17 => Some("\"".into()),
        21 | 22 => Some("-".into()),
        27..=31 => Some(LIGATURES[code as usize - 27].into()),
        32..=126 | 192..=254 => char::from_u32(code).map(String::from),
        _ => None,
    }
}
