//! What a course platform writes into the names of the files in its download.

use rustc_hash::FxHashSet;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Platform {
    #[default]
    Canvas,
    Moodle,
    Blackboard,
    Gradescope,
}

/// Who uploaded a file, as the platform tells it.
#[derive(Debug, Clone, Default)]
pub struct Sender {
    pub platform: Platform,
    /// The platform's own id, which is seldom the student number.
    pub id: String,
    /// Whatever a class list may know them by, likeliest first.
    pub aliases: Vec<String>,
    pub name: String,
    pub late: Option<bool>,
    /// Blackboard's time of the attempt, as `YYYYMMDDHHMMSS`.
    pub attempt: u64,
    /// Canvas's attachment id, which rises with time.
    pub upload: u64,
    /// Blackboard's note of an attempt, which is no answer.
    pub is_receipt: bool,
    /// What Moodle wants in front of a feedback file's name.
    pub return_prefix: String,
}

impl Sender {
    pub fn of(path: &str) -> Option<Self> {
        let parts = || path.split('/');
        parts().find_map(moodle).or_else(|| parts().find_map(blackboard)).or_else(|| parts().find_map(canvas))
    }

    /// The senders of a whole download, where one name helps to read another.
    pub fn of_all<'a>(paths: impl Iterator<Item = &'a str>) -> Vec<Option<Self>> {
        let mut senders: Vec<Option<Self>> = paths.map(Self::of).collect();
        let from = |platform| senders.iter().flatten().filter(move |sender| sender.platform == platform);
        let canvas: Vec<&Self> = from(Platform::Canvas).collect();
        let are_chance = look_like_canvas_by_chance(&canvas);
        // Both the assignment's title and a user name may hold `_`; the title is what all files share.
        let titled: Vec<&str> = from(Platform::Blackboard).map(|sender| sender.id.as_str()).collect();
        let is_shared = |end: &usize| titled.iter().all(|other| other.starts_with(&titled[0][..*end]));
        let title = titled.first().and_then(|first| first.rmatch_indices('_').map(|(at, _)| at + 1).find(is_shared));
        for slot in &mut senders {
            match slot {
                Some(sender) if sender.platform == Platform::Canvas && are_chance => *slot = None,
                Some(sender) if sender.platform == Platform::Blackboard => _ = sender.id.drain(..title.unwrap_or(0)),
                _ => {}
            }
        }
        senders
    }

    pub fn account(&self) -> (Platform, &str) {
        (self.platform, &self.id)
    }
}

/// `hw_1_2024_final.txt` and its like have the form of Canvas's names, but not one name and upload to each id.
fn look_like_canvas_by_chance(senders: &[&Sender]) -> bool {
    let distinct =
        |field: fn(&Sender) -> String| senders.iter().map(|sender| field(sender)).collect::<FxHashSet<_>>().len();
    let (names, ids) = (distinct(|sender| sender.name.clone()), distinct(|sender| sender.id.clone()));
    let uploads = distinct(|sender| sender.upload.to_string());
    senders.len() > 1 && (names == 1 && (ids > 1 || uploads == 1) || names >= 2 * ids)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `Full name_ID_assignsubmission_file`, as a folder or in front of the file's own name.
fn moodle(part: &str) -> Option<Sender> {
    let (who, rest) = part.split_once("_assignsubmission_")?;
    let (name, id) = who.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    let return_prefix = match rest.split_once('_') {
        Some((plugin, own_name)) if !own_name.is_empty() => format!("{who}_assignsubmission_{plugin}_"),
        _ => format!("{part}/"),
    };
    let aliases = vec![id.into()];
    Some(Sender {
        platform: Platform::Moodle,
        id: id.into(),
        aliases,
        name: name.into(),
        return_prefix,
        ..Sender::default()
    })
}

/// `Assignment_username_attempt_YYYY-MM-DD-HH-MM-SS_own name`.
fn blackboard(part: &str) -> Option<Sender> {
    part.match_indices("_attempt_").find_map(|(at, marker)| {
        let (titled, (time, rest)) = (&part[..at], part[at + marker.len()..].split_at_checked(19)?);
        Some(Sender {
            platform: Platform::Blackboard,
            id: titled.into(),
            aliases: titled.match_indices('_').map(|(at, _)| titled[at + 1..].into()).collect(),
            attempt: Some(time.replace('-', "")).filter(|digits| digits.len() == 14)?.parse().ok()?,
            is_receipt: rest == ".txt",
            ..Sender::default()
        })
    })
}

/// `lastfirst[_LATE]_USERID_ATTACHMENTID_own name`, or `…_USERID_text.html` for a typed entry.
fn canvas(part: &str) -> Option<Sender> {
    let words: Vec<&str> = part.split('_').collect();
    let at = (1..words.len().saturating_sub(1)).find(|&at| {
        let is_typed = ["text.html", "link.html"].contains(&words[at + 1]);
        is_number(words[at]) && (is_typed || is_number(words[at + 1]) && at + 2 < words.len())
    })?;
    let late = at > 1 && words[at - 1].eq_ignore_ascii_case("late");
    let name = words[..at - usize::from(late)].concat();
    (!name.contains(|c: char| c.is_ascii_uppercase() || c == ' ')).then(|| Sender {
        id: words[at].into(),
        aliases: vec![words[at].into()],
        name,
        late: Some(late),
        upload: words[at + 1].parse().unwrap_or(0),
        ..Sender::default()
    })
}
