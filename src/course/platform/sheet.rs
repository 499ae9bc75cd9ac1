//! The instructor's own sheet of marks from a platform: who its accounts are, and the file that returns their marks.

use std::path::Path;

use jiff::Timestamp;
use rustc_hash::{FxHashMap, FxHashSet};

use super::sender::{Platform, Sender};
use super::shape::{Account, Shape, Target};
use super::{blackboard, brightspace, canvas, moodle};
use crate::answers::Marks;
use crate::base::error::{Error, Result, suggest};
use crate::base::{decoding, files, limits, workbook};
use crate::course::class::{Class, letters};
use crate::course::spreadsheet::{inert, is_workbook, number, to_csv};

pub struct PlatformSheet {
    shape: Shape,
    separator: u8,
    /// Every cell as it came, the titles first.
    records: Vec<Vec<String>>,
    /// Each account's place on the roster.
    students: Vec<Option<usize>>,
    /// Accounts by what finds them.
    index: FxHashMap<Clue, Vec<usize>>,
}

#[derive(PartialEq, Eq, Hash)]
enum Clue {
    Account(String),
    Id(String),
    Name(String),
    Group(String),
    Student(usize),
}

/// A row of the gradebook, as far as a platform is concerned.
pub struct Claim<'a> {
    pub id: &'a str,
    pub student: Option<usize>,
    pub sender: Option<&'a Sender>,
    /// `None` unless they are final.
    pub marks: Option<Marks>,
}

#[derive(Default)]
pub struct Upload {
    pub csv: Vec<u8>,
    /// The ids of those who have a final mark and no row of their own.
    pub left_out: Vec<String>,
    /// The ids of those whom the sheet excuses, and who stay excused.
    pub excused: Vec<String>,
    /// An id, the other mark that the sheet had, and the new one.
    pub replaced: Vec<[String; 3]>,
}

impl PlatformSheet {
    /// The sheet as delimited text, also if a spreadsheet program has saved it as a workbook.
    pub fn text(path: &Path) -> Result<String> {
        let bytes = files::read(path, &limits::INPUT_FILE)?;
        let text = match is_workbook(&bytes) {
            true => workbook::first_sheet(&bytes)
                .map(|rows| String::from_utf8_lossy(&to_csv(rows.into_iter().map(|row| row.cells), b',')).into()),
            false => decoding::decode_exactly(&bytes).map(Into::into),
        };
        text.map_err(|error| error.in_file(path.display()))
    }

    pub fn new(text: &str, class: &Class) -> Result<Self> {
        let found = (*b",;\t").into_iter().find_map(|separator| Some((separator, recognise(text, separator)?)));
        let (separator, (records, shape)) = found.ok_or_else(|| {
            let cause =
                "this is neither a Moodle grading worksheet nor a Canvas, Blackboard or Brightspace export of grades";
            Error::new(cause, "give the file as the platform wrote it")
        })?;
        let (students, mut index) = (match_accounts(&shape, class), FxHashMap::<Clue, Vec<usize>>::default());
        for (place, (account, student)) in shape.accounts.iter().zip(&students).enumerate() {
            let ids = account.ids.iter().map(|id| Clue::Id(id.to_lowercase()));
            let clues = [Clue::Account(account.id.clone()), Clue::Name(letters(&account.name))].into_iter().chain(ids);
            let group = account.group.as_deref().map(letters).filter(|group| !group.is_empty()).map(Clue::Group);
            clues
                .chain(group)
                .chain(student.map(Clue::Student))
                .for_each(|clue| index.entry(clue).or_default().push(place));
        }
        index.values_mut().for_each(Vec::dedup);
        // Blackboard's tabs become commas, as the file's name then says.
        let separator = if shape.platform == Platform::Blackboard { b',' } else { separator };
        Ok(Self { shape, separator, records, students, index })
    }

    pub fn platform(&self) -> Platform {
        self.shape.platform
    }

    fn find(&self, clue: Clue) -> &[usize] {
        self.index.get(&clue).map_or(&[], Vec::as_slice)
    }

    /// The accounts of whoever uploaded a file. There are several where the sheet has them once for each section.
    fn accounts(&self, sender: &Sender) -> &[usize] {
        let only = |clue| Some(self.find(clue)).filter(|found| found.len() == 1);
        let found = match sender.platform {
            platform if platform != self.platform() => None,
            Platform::Brightspace => sender.names().find_map(|name| only(Clue::Name(letters(name)))),
            Platform::Blackboard => sender.aliases.iter().find_map(|login| only(Clue::Account(login.clone()))),
            // A team's upload has its group's id, which may be a stranger's too.
            _ => Some(self.find(Clue::Account(sender.id.clone()))).filter(|found| {
                let mut accounts = found.iter().map(|&place| &self.shape.accounts[place]);
                accounts.all(|own| own.group.is_none() || letters(&own.name) == letters(&sender.name))
            }),
        };
        found.unwrap_or_default()
    }

    pub fn student(&self, sender: &Sender) -> Option<usize> {
        self.students[*self.accounts(sender).first()?]
    }

    /// Adds what the sheet says of an upload.
    pub fn inform(&self, sender: &mut Sender) {
        let member = self.members(sender).into_iter().next();
        if let Some(account) =
            self.accounts(member.as_ref().unwrap_or(sender)).first().map(|&place| &self.shape.accounts[place])
        {
            (sender.late, sender.is_draft) = (sender.late.or(account.late), account.is_draft);
        }
    }

    /// For a team's upload, the same from each member. The group's name outweighs its id, which may be a stranger's.
    pub fn members(&self, sender: &Sender) -> Vec<Sender> {
        // Before 4.1, Moodle named a team's folder `Group-Full name_PARTICIPANT`.
        let of_member = |&place: &usize| {
            let Account { group, name, .. } = &self.shape.accounts[place];
            group.as_ref().filter(|group| letters(&format!("{group}{name}")) == letters(&sender.name))
        };
        let group = self.find(Clue::Account(sender.id.clone())).iter().find_map(of_member).unwrap_or(&sender.name);
        let members = if sender.platform == self.platform() { self.find(Clue::Group(letters(group))) } else { &[] };
        let member = |&place: &usize| {
            let Account { id, name, .. } = &self.shape.accounts[place];
            Sender { id: id.clone(), aliases: vec![id.clone()], name: name.clone(), ..sender.clone() }
        };
        members.iter().map(member).collect()
    }

    /// Where a file for one student goes in a zip for Moodle; `None` for a team, whose id the worksheet lacks.
    pub fn return_prefix(&self, claim: &Claim) -> Option<String> {
        let account = &self.shape.accounts[*self.accounts_of(claim).first()?];
        (self.platform() == Platform::Moodle && account.group.is_none()).then(|| moodle::return_prefix(&account.id))
    }

    fn accounts_of(&self, claim: &Claim) -> Vec<usize> {
        let listed = claim.student.map(|student| self.find(Clue::Student(student))).filter(|found| !found.is_empty());
        let others = match claim.sender.filter(|sender| sender.platform == self.platform()) {
            Some(sender) => self.accounts(sender),
            None => self.find(Clue::Id(claim.id.to_lowercase())),
        };
        let unlisted = || others.iter().copied().filter(|&place| self.students[place].is_none()).collect();
        listed.map_or_else(unlisted, Into::into)
    }

    /// The column that takes the marks: the one that is named, or else the only one, or the one with the paper's title.
    pub fn target(&self, wanted: Option<&str>, title: &str) -> Result<&Target> {
        let (targets, header) = (&self.shape.targets, &self.records[0]);
        let called = |name: &str| {
            let is_name = |cell: &str| cell.trim().to_lowercase() == name.trim().to_lowercase();
            Vec::from_iter(targets.iter().filter(|own| is_name(&header[own.column]) || is_name(&own.title)))
        };
        let usual = Vec::from_iter(targets.iter().filter(|own| own.is_usual || targets.len() == 1));
        match wanted.map_or_else(|| if usual.is_empty() { called(title) } else { usual }, called)[..] {
            [target] => Ok(target),
            _ => {
                let choice = suggest(wanted.unwrap_or_default(), targets.iter().map(|own| &header[own.column]));
                Err(Error::new(
                    "it is not clear which column takes the marks",
                    format!("name it with `--column`; {choice}"),
                ))
            }
        }
    }

    /// Only the rows that get a final mark, and of the marks only that column: on some platforms a blank or an old
    /// cell would erase what has been entered since the download.
    pub fn upload(&self, target: &Target, claims: &[Claim], downloaded: Option<Timestamp>) -> Upload {
        let (mut upload, mut claimed) = (Upload::default(), FxHashMap::<usize, Vec<&Claim>>::default());
        for claim in claims {
            let accounts = self.accounts_of(claim);
            upload.left_out.extend((accounts.is_empty() && claim.marks.is_some()).then(|| claim.id.into()));
            accounts.into_iter().for_each(|place| claimed.entry(place).or_default().push(claim));
        }
        let mut rows = Vec::from_iter([0].iter().chain(&self.shape.preamble).map(|&at| self.records[at].clone()));
        for (place, account) in self.shape.accounts.iter().enumerate() {
            let (id, marks) = match claimed.get(&place).map_or(&[][..], Vec::as_slice) {
                [Claim { id, marks: Some(marks), .. }] => (id.to_string(), marks.to_string()),
                // Two rows that claim one account leave it to a person.
                others => {
                    upload.left_out.extend(others.iter().filter(|own| own.marks.is_some()).map(|own| own.id.into()));
                    continue;
                }
            };
            let before = self.records[account.record][target.column].trim();
            if ["ex", "excused", "exempt"].contains(&before.to_lowercase().as_str()) {
                upload.excused.push(id);
                continue;
            }
            if number(before).is_some_and(|before| Marks(before).to_string() != marks) {
                upload.replaced.push([id, before.into(), marks.clone()]);
            }
            rows.push(self.row_with(account, target, marks, downloaded));
        }
        let columns = std::collections::BTreeSet::from_iter(self.shape.kept.iter().copied().chain([target.column]));
        let narrow = |cells: Vec<String>| columns.iter().map(|&column| cells[column].clone()).collect();
        Upload { csv: to_csv(rows.into_iter().map(narrow), self.separator), ..upload }
    }

    fn row_with(
        &self,
        account: &Account,
        target: &Target,
        marks: String,
        downloaded: Option<Timestamp>,
    ) -> Vec<String> {
        let mut cells = self.records[account.record].clone();
        let has_decimal_comma = target.most.as_ref().is_some_and(|most| most.contains(','));
        cells[target.column] = if has_decimal_comma { marks.replace('.', ",") } else { marks };
        self.shape.names.iter().for_each(|&column| cells[column] = inert(&cells[column]));
        // Moodle would skip the row. It still does if the grade has changed since the download.
        if let Some((column, time)) = self.shape.unreadable_dates.zip(downloaded).filter(|(at, _)| cells[*at] != "-") {
            cells[column] = time.strftime("%Y-%m-%d %H:%M:%S UTC").to_string();
        }
        cells
    }
}

impl Target {
    pub fn maximum(&self) -> Option<Marks> {
        self.most.as_deref().and_then(number).map(Marks)
    }
}

/// The rows from the titles on, and what they mean. A title may stand above them.
fn recognise(text: &str, separator: u8) -> Option<(Vec<Vec<String>>, Shape)> {
    const MOST_PREAMBLE: usize = 5;
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator);
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    let records = records.map(|record| record.iter().map(String::from).collect::<Vec<_>>());
    let mut records: Vec<Vec<String>> = records.filter(|cells| !cells.concat().trim().is_empty()).collect();
    let has_titles = |cells: &Vec<String>| cells.iter().filter(|cell| !cell.is_empty()).count() > 2;
    records.drain(..records.iter().take(MOST_PREAMBLE).position(has_titles)?);
    let width = records[0].len();
    records.iter_mut().for_each(|cells| cells.resize(width, String::new()));
    let readers = [brightspace::shape, blackboard::shape, canvas::shape, moodle::shape];
    readers.into_iter().find_map(|read| read(&records)).map(|shape| (records, shape))
}

/// By an id, any number of rows can be one student's. By a name, only one account can.
fn match_accounts(shape: &Shape, class: &Class) -> Vec<Option<usize>> {
    let by_id = |account: &Account| account.ids.iter().find_map(|id| class.known_as(id));
    let by_name = |account: &Account| {
        let (name, aliases) = (account.name.clone(), vec![account.id.clone()]);
        let sender = Sender { id: account.id.clone(), name, aliases, ..Sender::default() };
        sender.student(class).filter(|&student| !sender.is_coincidence(class, student))
    };
    let sure: FxHashSet<usize> = shape.accounts.iter().filter_map(by_id).collect();
    let mut claims = FxHashMap::<usize, FxHashSet<_>>::default();
    for account in shape.accounts.iter().filter(|account| by_id(account).is_none()) {
        by_name(account)
            .into_iter()
            .for_each(|own| _ = claims.entry(own).or_default().insert((&account.id, &account.ids)));
    }
    let is_alone = |student: &usize| !sure.contains(student) && claims[student].len() == 1;
    shape.accounts.iter().map(|account| by_id(account).or_else(|| by_name(account).filter(is_alone))).collect()
}
