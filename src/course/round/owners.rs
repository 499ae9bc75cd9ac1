//! Whose each submission is, and which paper it answers.

use rustc_hash::{FxHashMap, FxHashSet};

use super::context::Round;
use crate::base::error::excerpt;
use crate::course::class::{named_in, stem};
use crate::course::script::{Script, Work};
use crate::marking::{Review, Subject};

impl Round<'_> {
    /// `names` are those that the scripts have in their own sources, and `ids` those of their earlier selves, by path.
    pub(super) fn identified(
        &self,
        mut scripts: Vec<Script>,
        names: &[String],
        ids: &FxHashMap<String, String>,
    ) -> Vec<Script> {
        scripts.iter_mut().for_each(|script| self.identify(script, None));
        // A photo beside an answer sheet belongs to the same student, though only the sheet says who that is.
        let account = |script: &Script| script.sender.as_ref().map(|sender| (sender.platform, sender.id.clone()));
        let known: FxHashMap<_, usize> = scripts.iter().filter_map(|own| Some((account(own)?, own.student?))).collect();
        for script in scripts.iter_mut().filter(|script| script.student.is_none()) {
            if let Some(&student) = account(script).and_then(|account| known.get(&account)) {
                self.identify(script, Some(student));
            }
        }
        let mut plain = Vec::from_iter(
            scripts.iter_mut().zip(names).filter(|(own, name)| own.is_known_by_name_alone() && own.owner == stem(name)),
        );
        tell_namesakes_apart(&mut plain);
        for (script, _) in plain.into_iter().filter(|(own, name)| own.owner == stem(name)) {
            ids.get(&script.path).into_iter().for_each(|id| script.owner.clone_from(id));
        }
        scripts
    }

    /// The students whom the platform or the file's name says it is from.
    fn named(&self, script: &Script) -> Vec<usize> {
        let class = &self.keys.class;
        match (&script.sender, &script.work) {
            _ if class.is_empty() => Vec::new(),
            (Some(sender), _) => Vec::from_iter(self.listed(script).or_else(|| sender.student(class))),
            (_, Work::Row(row)) => Vec::from_iter(self.keys.paper(&row.id).and_then(|id| class.with_id(id))),
            (_, Work::Scan(_)) => Vec::new(),
            _ => class.in_path(&script.name),
        }
    }

    pub(super) fn listed(&self, script: &Script) -> Option<usize> {
        self.sheet.as_ref()?.student(script.sender.as_ref()?)
    }

    /// `uploader` is the student whom the same account's other files, or their team, have shown it to be.
    pub(super) fn identify(&self, script: &mut Script, uploader: Option<usize>) {
        let (class, assigned) = (&self.keys.class, self.overrides.assignment(script));
        let (given, given_paper) = assigned.map_or((None, None), |own| (own.student.clone(), own.paper.clone()));
        let is_assigned = assigned.is_some();
        let named = script.team.clone().unwrap_or_else(|| self.named(script));
        let named = if named.is_empty() { Vec::from_iter(uploader) } else { named };
        let mut doubts = Vec::new();
        let written = given_paper.as_ref().or(script.header.paper.as_ref());
        let paper = self.paper(script, written, given.as_deref(), &named, &mut doubts);

        let is_known = uploader.is_some() || self.listed(script).is_some();
        let holder = paper.as_ref().ok().and_then(|paper| class.with_id(paper));
        let student = match (&script.sender, &named[..]) {
            _ if script.team.is_some() => {
                uploader.or_else(|| self.named(script).first().copied().filter(|own| named.contains(own)))
            }
            _ if given.is_some() => given.as_deref().and_then(|id| class.with_id(id)),
            // A platform knows who logged in, whichever paper they handed in.
            (Some(sender), &[student]) if is_known || !sender.is_coincidence(class, student) => Some(student),
            (Some(sender), _) if let Some(holder) = holder => {
                if written.is_none() {
                    doubts.push("only the platform's number says whose this is, and the name differs".into());
                } else if script.header.is_blank || !class.may_be_called(holder, &sender.name) {
                    let (uploader, id) =
                        (excerpt(format!("{} {}", sender.name, sender.id).trim()), &class.students[holder].id);
                    doubts.push(format!(
                        "the sheet says paper {id}, but nothing shows that its uploader, {uploader}, is that student"
                    ));
                }
                Some(holder)
            }
            // A numbered paper is nobody's own.
            (None, &[student]) if holder.is_none() && paper.is_ok() => Some(student),
            _ => holder.or_else(|| self.by_name_line(script, &mut doubts).filter(|_| paper.is_ok())),
        };
        if let Some(owner) =
            student.map(|student| class.students[student].id.clone()).or(given.filter(|_| script.team.is_none()))
        {
            script.owner = owner;
        }
        script.doubts.retain(|doubt| doubt.subject != Subject::Owner);
        script.doubts.extend(doubts.iter().filter(|_| !is_assigned).map(|why| Review::new(Subject::Owner, why)));
        (script.student, script.paper) = (student, paper);
    }

    fn by_name_line(&self, script: &Script, doubts: &mut Vec<String>) -> Option<usize> {
        let student = self.keys.class.called(script.header.name.as_ref()?)?;
        doubts.push("only the `Name:` line says whose this is".into());
        Some(student)
    }

    /// The paper that it answers, or why none can be told.
    fn paper(
        &self,
        script: &Script,
        written: Option<&String>,
        given: Option<&str>,
        named: &[usize],
        doubts: &mut Vec<String>,
    ) -> Result<String, String> {
        let (keys, class) = (&self.keys, &self.keys.class);
        let in_name: Vec<&str> = match &script.sender {
            None if script.scanned().is_some() => Vec::new(),
            None if named.is_empty() => named_in(&script.name, |word| keys.exact_paper(word)),
            _ => named.iter().map(|&student| class.students[student].id.as_str()).collect(),
        };
        let is_personal = |paper: &str| class.is_empty() || class.with_id(paper).is_some();
        let is_empty_attempt = matches!(script.work, Work::Attempt(_)) && script.header.is_blank;
        let paper = match (written.and_then(|written| keys.paper(written)), &in_name[..], given) {
            (Some(paper), [other, ..], _) if !in_name.contains(&paper) && is_personal(paper) => {
                doubts.push(format!("the sheet says paper {paper}, but the file's name says {other}"));
                paper
            }
            (Some(paper), ..) => paper,
            (_, _, Some(student)) if !class.is_empty() => student,
            (_, [paper], _) => {
                doubts.extend(written.map(|written| {
                    format!("this exam has no paper {written}, so it is marked as {paper}, which the file's name says")
                }));
                paper
            }
            _ if class.is_empty() && (keys.papers().len() < 2 || is_empty_attempt) => &keys.first().paper,
            _ => match written {
                Some(written) => {
                    return Err(format!("this exam has no paper {written}; say whose it is in the overrides"));
                }
                None => &class.students[self.by_name_line(script, doubts).ok_or(NO_PAPER)?].id,
            },
        };
        Ok(paper.into())
    }
}

const NO_PAPER: &str = "neither the sheet nor the file's name says which paper this answers; \
    add a line such as `Paper: 001`, or say whose it is in the overrides";

/// With nothing else to go by, `ada.txt` and `ada.pdf` are two students' submissions, each under its whole name.
fn tell_namesakes_apart(plain: &mut [(&mut Script, &String)]) {
    let mut uses: FxHashMap<&str, FxHashSet<&String>> = FxHashMap::default();
    plain.iter().for_each(|&(_, name)| _ = uses.entry(stem(name)).or_default().insert(name));
    for (script, name) in plain.iter_mut().filter(|(_, name)| uses[stem(name)].len() > 1) {
        script.owner.clone_from(name);
    }
}
