//! `keys/ID.boxes.json`: every box and field of one printed paper, and what each stands for.

use serde::{Deserialize, Serialize};

use crate::base::version::Version;
use crate::document::Area;
use crate::marking::Piece;

#[derive(Serialize, Deserialize)]
pub struct Plan {
    pub format: Version,
    /// A digest of the rest, which each page's code carries, so that a page is never read by another printing's plan.
    pub stamp: String,
    pub size: (f32, f32),
    pub pages: usize,
    pub boxes: Vec<Tick>,
    pub tables: Vec<Table>,
    pub fields: Vec<Field>,
    /// For each page, what is printed in its fields, or anywhere on it if it is one of the grid.
    pub ink: Vec<Vec<Area>>,
    /// The first page of the grid, from 1.
    pub grid_from: usize,
}

impl Plan {
    /// The questions, from 0, that have answers on a page and not just working.
    pub fn questions_on(&self, page: usize) -> Vec<(usize, Piece)> {
        let ticked = self.boxes.iter().filter(|own| own.page == page).map(|own| own.question);
        let written = self.fields.iter().filter(|own| own.page == page && !own.is_working).map(|own| own.question);
        let numbers = std::collections::BTreeSet::from_iter(ticked.chain(written));
        numbers.into_iter().filter_map(|number| Some((number.checked_sub(1)?, Piece::Whole))).collect()
    }

    /// The steps and parts that a page answers, each with its question from 0 and the height at which its marks go.
    pub fn anchors(&self, page: usize) -> Vec<(usize, Piece, f32)> {
        const LINE: f32 = 6.0;
        let ticked = self.boxes.iter().filter(|own| own.page == page).filter_map(|own| {
            let ([table, row, section, label], index) = (own.at, own.question.checked_sub(1)?);
            match self.tables[table].rows[row] {
                Row::Part(part) | Row::Member(part) => Some((index, Piece::Part(part), own.y)),
                Row::Ledger if self.tables[table].sections[section].role == Role::InG => {
                    Some((index, Piece::Step(label), own.y + LINE * label as f32))
                }
                _ => None,
            }
        });
        let fields = self.fields.iter().filter(|own| own.page == page && !own.is_working);
        let mut anchors =
            Vec::from_iter(ticked.chain(fields.map(|own| (own.question - 1, own.holds.into(), own.area.1))));
        anchors.sort_by_key(|(question, piece, _)| (*question, *piece));
        anchors.dedup_by_key(|(question, piece, _)| (*question, *piece));
        anchors
    }

    pub fn asks_number(&self) -> bool {
        self.tables.iter().any(|table| table.question == 0)
    }

    /// Whether a page has anything to read but working.
    pub fn has_answers_on(&self, page: usize) -> bool {
        page >= self.grid_from || !self.questions_on(page).is_empty()
    }
}

/// A box that can be crossed.
#[derive(Serialize, Deserialize)]
pub struct Tick {
    /// From 1.
    pub page: usize,
    pub x: f32,
    pub y: f32,
    pub size: f32,
    /// From 1, or 0 for the student's number.
    pub question: usize,
    /// By the model answer.
    pub crossed: bool,
    /// Its table, row, section and label.
    pub at: [usize; 4],
}

impl Tick {
    pub fn area(&self) -> Area {
        Area::around((self.x, self.y), self.size)
    }
}

/// Room for handwriting.
#[derive(Serialize, Deserialize)]
pub struct Field {
    pub page: usize,
    pub area: Area,
    pub question: usize,
    pub holds: Holds,
    /// Whether the answer itself goes into the grid.
    pub is_working: bool,
}

/// Counted from 0.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Holds {
    Step(usize),
    Part(usize),
}

impl From<Holds> for Piece {
    fn from(holds: Holds) -> Self {
        match holds {
            Holds::Step(step) => Self::Step(step),
            Holds::Part(part) => Self::Part(part),
        }
    }
}

/// Rows that all have the same boxes.
#[derive(Clone, Serialize, Deserialize)]
pub struct Table {
    pub question: usize,
    pub rows: Vec<Row>,
    pub sections: Vec<Section>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Row {
    /// A hypothesis of a trace, with the steps at which it is in each border.
    Ledger,
    /// What a trace says of itself as a whole.
    Closing,
    /// The answer to a part, counted from 0.
    Part(usize),
    /// One member of the set that answers a part.
    Member(usize),
    /// A digit of the student's number.
    Digit,
}

/// Boxes side by side that say one thing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub role: Role,
    pub pick: Pick,
    /// What each box says, in the notation of an answer sheet.
    pub labels: Vec<String>,
    /// What stands before and after that.
    #[serde(default)]
    pub around: [String; 2],
    #[serde(skip)]
    pub title: String,
    /// The labels as the grid prints them, if that differs.
    #[serde(skip)]
    pub printed: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Answer,
    /// What follows a choice.
    FollowUp,
    InG,
    InS,
    Reason,
    /// The row is not to be read.
    Cancel,
    /// The steps at which all other candidates are above no member of S, or below none of G.
    RestNs,
    RestNg,
    /// The step that empties both borders.
    Collapse,
    Ending,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pick {
    One,
    /// Any number, as a list.
    List,
    /// The first box alone, or some of the others as a set.
    Subset,
    /// Both ends, or all from one to the other.
    Range,
    /// One letter of a string, whose later ones may be left out.
    Letter,
    /// One digit of a number, whose earlier ones may be left out.
    Digit,
    /// One box that is the whole answer, such as ⊥.
    Instead,
}

/// For each section of a row, the places of the boxes that are crossed.
pub type Picks = Vec<Vec<usize>>;

impl Section {
    pub fn new(pick: Pick, title: impl ToString, labels: impl IntoIterator<Item = impl ToString>) -> Self {
        let labels = labels.into_iter().map(|label| label.to_string()).collect();
        Self {
            role: Role::Answer,
            pick,
            labels,
            around: Default::default(),
            title: title.to_string(),
            printed: Vec::new(),
        }
    }

    pub fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    fn text(&self, picks: &[usize]) -> Option<String> {
        let labels = Vec::from_iter(picks.iter().map(|&place| &*self.labels[place]));
        let own = match (self.pick, picks) {
            (_, [_]) => labels[0].into(),
            (Pick::Letter | Pick::Digit, []) => String::new(),
            (Pick::List, [_, ..]) => labels.join(", "),
            (Pick::Subset, [(1..), ..]) => format!("{{{}}}", labels.join(", ")),
            (Pick::Range, [first, .., last]) if picks.len() == 2 || picks.len() == last - first + 1 => {
                format!("{}..{}", self.labels[*first], self.labels[*last])
            }
            _ => return None,
        };
        Some(format!("{}{own}{}", self.around[0], self.around[1]))
    }
}

/// Crosses that make no one answer.
#[derive(Debug, PartialEq)]
pub struct Impossible;

/// What a row's sections of one role say together; `None` if they are blank.
pub fn said(sections: &[Section], picks: &Picks, role: Role) -> Result<Option<String>, Impossible> {
    let own = sections.iter().zip(picks).filter(|(section, _)| section.role == role);
    let (instead, spelled): (Vec<_>, Vec<_>) = own.partition(|(section, _)| section.pick == Pick::Instead);
    let has_gap = spelled.array_windows().any(|[(first, earlier), (_, later)]| match first.pick {
        Pick::Letter => earlier.is_empty() && !later.is_empty(),
        Pick::Digit => !earlier.is_empty() && later.is_empty(),
        _ => false,
    });
    let is_spelled = spelled.iter().any(|(_, picks)| !picks.is_empty());
    match (instead.iter().find(|(_, picks)| !picks.is_empty()), is_spelled) {
        (None, false) => Ok(None),
        (Some((section, picks)), false) => section.text(picks).map(Some).ok_or(Impossible),
        (None, true) if !has_gap => spelled
            .iter()
            .map(|(section, picks)| section.text(picks))
            .collect::<Option<_>>()
            .map(Some)
            .ok_or(Impossible),
        _ => Err(Impossible),
    }
}
