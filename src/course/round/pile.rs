//! Sorts the pages in scans and photos into scripts.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use tempfile::TempDir;

use super::context::Round;
use crate::base::error::{Error, Result};
use crate::base::file_names::extension;
use crate::base::limits;
use crate::course::progress::Progress;
use crate::course::scanned::{Kept, Scanned};
use crate::course::script::{Script, Work};
use crate::document::{Area, say};
use crate::scan::files::{EXTENSIONS, File};
use crate::scan::{Code, Found, PageReading, Plan, Query, Transcript, paper_tag};

/// One side of a sheet.
struct Leaf {
    /// The place of its file among the scripts.
    file: usize,
    /// Its own place among the sides that are not blank.
    place: usize,
    name: String,
    seen: Seen,
    kept: Option<Kept>,
}

enum Seen {
    Blank,
    Page(Known),
    /// It has a code, but none of this exam's.
    Foreign,
    Extra,
    Unreadable(Option<Error>),
}

struct Known {
    paper: String,
    plan: Arc<Plan>,
    number: usize,
    reading: PageReading,
}

impl Leaf {
    fn known(&self) -> Option<&Known> {
        if let Seen::Page(known) = &self.seen { Some(known) } else { None }
    }
}

struct Pile<'a> {
    round: &'a Round<'a>,
    /// By the tag in their codes.
    papers: FxHashMap<String, Vec<&'a str>>,
    plans: Mutex<FxHashMap<&'a str, Option<Arc<Plan>>>>,
    /// Where the pages' pictures are kept, if anyone will see them.
    folder: Option<Arc<TempDir>>,
    progress: &'a dyn Progress,
}

impl Round<'_> {
    /// Puts a script for each paper in place of the files that hold its pages.
    pub fn with_scans(
        &self,
        mut scripts: Vec<Script>,
        keeps_pictures: bool,
        progress: &dyn Progress,
    ) -> Result<Vec<Script>> {
        let may_be_scan = |script: &Script| {
            script.item().is_some_and(|item| EXTENSIONS.contains(&&*extension(Path::new(&item.inner))))
        };
        let files = Vec::from_iter((0..scripts.len()).filter(|&place| may_be_scan(&scripts[place])));
        if files.is_empty() || !self.keys.are_for_scanning() {
            return Ok(scripts);
        }
        let folder = keeps_pictures
            .then(TempDir::new)
            .transpose()
            .map_err(|error| Error::io("make a folder", &std::env::temp_dir(), &error))?;
        let mut pile = Pile {
            round: self,
            papers: FxHashMap::default(),
            plans: Mutex::default(),
            folder: folder.map(Arc::new),
            progress,
        };
        self.keys.papers().for_each(|paper| pile.papers.entry(paper_tag(paper)).or_default().push(paper));
        progress.begin(files.len(), "scans");
        let read = files
            .par_iter()
            .with_max_len(1)
            .map(|&place| pile.leaves(place, &scripts[place]))
            .collect::<Result<Vec<_>>>()?;

        // A typed PDF, or a photo of a student's own paper, is marked like any other file.
        let has_code = |leaves: &[Leaf]| {
            leaves.iter().any(|leaf| matches!(leaf.seen, Seen::Page(_) | Seen::Foreign | Seen::Extra))
        };
        let is_pile = read.iter().any(|leaves| has_code(leaves));
        let is_loose = |leaf: &Leaf, all: &[Leaf]| {
            let (script, is_blank) = (&scripts[leaf.file], all.iter().all(|own| matches!(own.seen, Seen::Blank)));
            is_pile && script.sender.is_none() && (is_blank || extension(Path::new(script.inner())) != "pdf")
        };
        let mut leaves = Vec::from_iter(
            read.into_iter().filter(|own| has_code(own) || own.iter().any(|leaf| is_loose(leaf, own))).flatten(),
        );
        let mut is_taken = vec![false; scripts.len()];
        leaves.iter().for_each(|leaf| is_taken[leaf.file] = true);
        leaves.retain(|leaf| !matches!(leaf.seen, Seen::Blank));
        leaves.iter_mut().zip(0..).for_each(|(leaf, place)| leaf.place = place);
        let scanned = pile.scripts(&leaves, &scripts)?;
        let mut taken = is_taken.into_iter();
        scripts.retain(|_| taken.next() == Some(false));
        scripts.extend(scanned);
        scripts.sort_by_key(|script| script.source);
        Ok(scripts)
    }
}

impl<'a> Pile<'a> {
    fn leaves(&self, place: usize, script: &Script) -> Result<Vec<Leaf>> {
        let file = script.item().and_then(|item| item.bytes_up_to(&limits::SCAN_FILE).ok()).and_then(File::new);
        let count = file.as_ref().map_or(0, File::pages);
        let leaf = |index: usize| {
            let name = if count > 1 { format!("{} page {}", script.name, index + 1) } else { script.name.clone() };
            let (seen, picture) = match file.as_ref().map(|file| file.page(index)) {
                Some(Ok(image)) => self.look(&Found::new(image)),
                unopened => (Seen::Unreadable(unopened.and_then(Result::err)), None),
            };
            let kept = picture
                .zip(self.folder.as_ref())
                .map(|(own, folder)| Kept::new(&own, folder, &format!("{place}-{index}")));
            Ok(Leaf { file: place, place: 0, name, seen, kept: kept.transpose()? })
        };
        (0..count).into_par_iter().with_max_len(1).map(leaf).collect::<Result<_>>().inspect(|_| self.progress.advance())
    }

    fn look(&self, found: &Found) -> (Seen, Option<image::GrayImage>) {
        let known = found.code.as_ref().and_then(|code| Some((self.plan(code)?, code.page)));
        let page = found.page(known.as_ref().map_or((210.0, 297.0), |((_, plan), _)| plan.size));
        let seen = match known {
            Some(((paper, plan), number)) => {
                Seen::Page(Known { paper: paper.into(), reading: PageReading::new(&page, &plan, number), plan, number })
            }
            None if found.code == Some(Code::extra()) => Seen::Extra,
            None if found.code.is_some() => Seen::Foreign,
            None if page.is_blank() => return (Seen::Blank, None),
            None => Seen::Unreadable(None),
        };
        (seen, Some(page.0))
    }

    fn plan(&self, code: &Code) -> Option<(&'a str, Arc<Plan>)> {
        let own = |&paper: &&'a str| {
            let mut plans = self.plans.lock().unwrap_or_else(PoisonError::into_inner);
            let plan = plans.entry(paper).or_insert_with(|| self.round.keys.plan(paper).map(Arc::new)).clone()?;
            (plan.stamp == code.stamp && (1..=plan.pages).contains(&code.page)).then_some((paper, plan))
        };
        self.papers.get(&code.paper)?.iter().find_map(own)
    }

    fn scripts(&self, leaves: &[Leaf], files: &[Script]) -> Result<Vec<Script>> {
        let mut papers = IndexMap::<_, Vec<&Leaf>>::new();
        for (leaf, known) in leaves.iter().filter_map(|leaf| Some((leaf, leaf.known()?))) {
            papers
                .entry((files[leaf.file].sender.as_ref().map(|sender| sender.account()), &known.paper))
                .or_default()
                .push(leaf);
        }
        let mut scripts = Vec::new();
        let mut placed = FxHashSet::default();
        for own in papers.into_values() {
            for (own, is_nameless) in self.by_student(own)? {
                let (script, guests) = self.script((&own, is_nameless), leaves, files)?;
                scripts.push(script);
                placed.extend(guests.into_iter().map(|leaf| leaf.place));
            }
        }
        let unknown = leaves.iter().filter(|leaf| leaf.known().is_none() && !placed.contains(&leaf.place));
        let unknown = Vec::from_iter(unknown.map(|leaf| self.unknown(leaf, &files[leaf.file])));
        Ok(scripts.into_iter().chain(unknown).collect())
    }

    fn transcript(&self, pages: &BTreeMap<usize, &Leaf>) -> Result<Transcript> {
        let known = Vec::from_iter(pages.values().filter_map(|leaf| leaf.known()));
        let key = self.round.keys.key(&known[0].paper)?;
        let readings = known.iter().map(|own| (own.number, &own.reading)).collect();
        Ok(Transcript::new(&key, &known[0].plan, &readings, self.round.grader.wording.in_words(&key.words)))
    }

    /// Copies of one numbered paper are told apart by their students' numbers. Other pages go with the page that has the
    /// number's boxes, as they lie in a script. Each comes with whether it lacks a number that it needs.
    fn by_student<'l>(&self, leaves: Vec<&'l Leaf>) -> Result<Vec<(Vec<&'l Leaf>, bool)>> {
        let number = |leaf: &&Leaf| {
            let first = leaf.known().filter(|own| own.number == own.plan.grid_from);
            first.map(|own| Ok(self.transcript(&[(own.number, *leaf)].into())?.student_number)).transpose()
        };
        let numbers = leaves.iter().map(number).collect::<Result<Vec<Option<String>>>>()?;
        if numbers.iter().flatten().all(String::is_empty) {
            return Ok(vec![(leaves, false)]);
        }
        let mut students = IndexMap::<_, Vec<&Leaf>>::new();
        for (at, leaf) in leaves.iter().enumerate() {
            let is_grid = leaf.known().is_some_and(|own| own.number > own.plan.grid_from);
            let is_first = |place: &usize| numbers[*place].is_some();
            let (before, after) = ((0..=at).rfind(is_first), (at..leaves.len()).find(is_first));
            let first = if is_grid { before.or(after) } else { after.or(before) }.unwrap_or(at);
            students
                .entry(numbers[first].as_deref().filter(|own| !own.is_empty()).ok_or(first))
                .or_default()
                .push(leaf);
        }
        Ok(students.into_iter().map(|(number, own)| (own, number.is_err())).collect())
    }

    /// With the pages beside it that have no code of its own, and that its items show.
    fn script<'l>(
        &self,
        (own, is_nameless): (&[&Leaf], bool),
        all: &'l [Leaf],
        files: &[Script],
    ) -> Result<(Script, Vec<&'l Leaf>)> {
        let (wording, mut pages, mut queries) =
            (self.round.grader.wording, BTreeMap::<usize, &Leaf>::new(), Vec::new());
        let known = Vec::from_iter(own.iter().filter_map(|leaf| leaf.known()));
        let (Known { paper, plan, .. }, mut extra) = (known[0], BTreeMap::new());
        let query = |why: String, page: usize, shown: &[usize]| Query {
            why,
            pieces: plan.questions_on(page),
            places: shown.iter().map(|&page| (page, Area(0.0, 0.0, plan.size.0, plan.size.1))).collect(),
            is_handwritten: false,
        };
        for (leaf, page) in own.iter().zip(&known) {
            match pages.get(&page.number).and_then(|earlier| Some((*earlier, earlier.known()?))) {
                Some((_, earlier))
                    if !plan.has_answers_on(page.number) || page.reading.adds_nothing_to(&earlier.reading) =>
                {
                    continue;
                }
                Some((other, earlier)) if !earlier.reading.adds_nothing_to(&page.reading) => {
                    let shown = plan.pages + extra.len() + 1;
                    extra.extend(other.kept.clone().map(|kept| (shown, kept)));
                    queries.push(query(
                        say!(wording, "grid.repeated", page = page.number).to_string(),
                        page.number,
                        &[shown, page.number],
                    ));
                }
                _ => {}
            }
            pages.insert(page.number, leaf);
        }
        // It is enough to scan the pages that have answers, but one that is left out among the others may be lost.
        let has_working = pages.keys().any(|&page| !plan.has_answers_on(page));
        let (mut loose, mut guests) = (neighbours(own, all).into_iter(), Vec::new());
        for page in
            (1..=plan.pages).filter(|&page| !pages.contains_key(&page) && (has_working || plan.has_answers_on(page)))
        {
            let (loose, shown) = (loose.next(), plan.pages + extra.len() + 1);
            extra.extend(loose.and_then(|leaf| leaf.kept.clone()).map(|kept| (shown, kept)));
            let why = say!(
                wording,
                "grid.missing",
                page = page,
                pages = plan.pages,
                loose = loose.map_or("", |leaf| &leaf.name)
            );
            queries.push(query(why.to_string(), page, &Vec::from_iter(loose.map(|_| shown))));
            guests.extend(loose);
        }
        let behind = |leaf: &&Leaf| all[leaf.place + 1..].iter().take_while(|next| matches!(next.seen, Seen::Extra));
        let account = |leaf: &Leaf| files[leaf.file].sender.as_ref().map(|sender| sender.account());
        for leaf in own.iter().flat_map(behind).filter(|leaf| account(leaf) == account(own[0])) {
            let shown = plan.pages + extra.len() + 1;
            extra.extend(leaf.kept.clone().map(|kept| (shown, kept)));
            queries.push(query(say!(wording, "grid.extra", name = &*leaf.name).to_string(), 0, &[shown]));
            guests.push(leaf);
        }

        let Transcript { sheet, student_number, queries: of_marks } = self.transcript(&pages)?;
        queries.extend(of_marks);
        // Two students may well give the same answers, and only a second batch is likely to be a second scan.
        let is_first = |leaf: &&&Leaf| leaf.known().is_some_and(|own| own.number == plan.grid_from);
        let firsts = Vec::from_iter(own.iter().filter(is_first).map(|leaf| files[leaf.file].source));
        let may_be_two =
            firsts.array_windows().any(|[one, other]| one == other) && plan.asks_number() && student_number.is_empty();
        if is_nameless || (may_be_two && queries.is_empty()) {
            queries.push(query(say!(wording, "grid.nameless").to_string(), 0, &[plan.grid_from]));
        }
        let kept = pages.iter().filter_map(|(&number, leaf)| Some((number, leaf.kept.clone()?))).chain(extra).collect();
        let scanned = Scanned { sheet: Ok(sheet), queries, plan: Some(plan.clone()), pages: kept };
        let file = &files[own[own.len() - 1].file];
        let unnumbered = if is_nameless { &own[0].name } else { paper };
        let owner = if student_number.is_empty() { unnumbered.clone() } else { student_number };
        let name = if file.sender.is_some() { file.name.clone() } else { format!("scan {owner}") };
        let owner = file.sender.as_ref().map_or(owner, |sender| sender.id.clone());
        Ok((
            Script { owner, source: file.source, ..Script::new(name, Work::Scan(scanned.into()), file.sender.clone()) },
            guests,
        ))
    }

    fn unknown(&self, leaf: &Leaf, file: &Script) -> Script {
        let fault = |phrase: &str| {
            let sentence = say!(self.round.grader.wording, phrase).to_string();
            let (cause, remedy) = sentence.split_once("; ").unwrap_or((&sentence, ""));
            Error::new(cause, remedy)
        };
        let sheet = Err(match &leaf.seen {
            Seen::Unreadable(Some(error)) => error.clone(),
            Seen::Extra => fault("grid.loose-extra"),
            Seen::Foreign => fault("grid.foreign"),
            _ => fault("grid.unreadable"),
        });
        let scanned = Scanned {
            sheet,
            queries: Vec::new(),
            plan: None,
            pages: leaf.kept.iter().map(|kept| (1, kept.clone())).collect(),
        };
        Script {
            owner: leaf.name.clone(),
            source: file.source,
            ..Script::new(leaf.name.clone(), Work::Scan(scanned.into()), file.sender.clone())
        }
    }
}

/// The unreadable pages that lie right beside a script's own in the pile.
fn neighbours<'l>(own: &[&Leaf], all: &'l [Leaf]) -> Vec<&'l Leaf> {
    let beside = own.iter().flat_map(|leaf| [leaf.place.wrapping_sub(1), leaf.place + 1]);
    let beside = BTreeSet::from_iter(beside).into_iter().filter_map(|place| all.get(place));
    beside.filter(|leaf| matches!(leaf.seen, Seen::Unreadable(None))).collect()
}
