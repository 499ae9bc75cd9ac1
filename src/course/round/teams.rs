//! A team's submission, which counts for each of its members.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::context::{Groups, Round};
use crate::base::error::{Error, Result};
use crate::course::class::{Class, letters, stem};
use crate::course::platform::Sender;
use crate::course::progress::Progress;
use crate::course::roster::Roster;
use crate::course::script::Script;

/// From a class list with a column of groups.
pub fn read_groups(path: &Path, class: &Class, progress: &dyn Progress) -> Result<Groups> {
    let (roster, refuse) =
        (Roster::read(path)?, |cause, remedy| Err(Error::new(cause, remedy).in_file(path.display())));
    if class.is_empty() {
        return refuse("groups need an exam that was set for a class", "add the class with `generate --roster`");
    } else if roster.groups.is_empty() {
        return refuse("no column says which group each student is in", "put the title `group` above one");
    }
    let mut groups = Groups::new();
    for (listed, group) in roster.students.into_iter().zip(roster.groups).filter(|(_, group)| !group.is_empty()) {
        let aliases = [listed.id.clone()].into_iter().chain(listed.other_ids).collect();
        match (Sender { aliases, name: listed.name, ..Sender::default() }).student(class) {
            Some(student) => groups.entry(group).or_default().push(class.students[student].id.clone()),
            None => progress.tell(&format!("warning: {}: {} is not in the exam's class", path.display(), listed.id)),
        }
    }
    Ok(groups)
}

/// A script's sender as one member of its team, with their place on the roster.
type Member = (Option<Sender>, Option<usize>);

impl Round<'_> {
    /// A script for each member in place of a team's.
    pub(super) fn with_teams(&self, scripts: Vec<Script>) -> Vec<Script> {
        if self.sheet.is_none() && self.groups.is_empty() {
            return scripts;
        }
        let places = |ids: &Vec<String>| Vec::from_iter(ids.iter().filter_map(|id| self.keys.class.with_id(id)));
        let by_name: FxHashMap<String, Vec<usize>> =
            self.groups.iter().map(|(name, ids)| (letters(name), places(ids))).collect();
        let by_member: FxHashMap<usize, &Vec<usize>> =
            by_name.values().flat_map(|team| team.iter().map(move |&member| (member, team))).collect();
        let members = |script: &Script| -> Vec<Member> {
            let on_sheet = self.sheet.as_ref().zip(script.sender.as_ref()).map(|(sheet, sender)| {
                Vec::from_iter(sheet.members(sender).into_iter().map(|own| (sheet.student(&own), own)))
            });
            let file = stem(&script.name).rsplit('/').next();
            let mut names = script.sender.iter().flat_map(|sender| [&*sender.name, &sender.id]).chain(file);
            let listed =
                names.find_map(|name| by_name.get(&letters(name))).or_else(|| by_member.get(&script.student?).copied());
            match on_sheet.filter(|members| !members.is_empty()) {
                Some(members) => members.into_iter().map(|(student, sender)| (Some(sender), student)).collect(),
                None => listed.into_iter().flatten().map(|&student| (script.sender.clone(), Some(student))).collect(),
            }
        };
        let expand = |script: Script| {
            let members =
                if script.item().is_some() || script.scanned().is_some() { members(&script) } else { Vec::new() };
            let team = Some(members.iter().filter_map(|(_, student)| *student).collect());
            let for_member = |(sender, student): Member| {
                let owner = sender.as_ref().map_or(&script.owner, |sender| &sender.id).clone();
                let mut own = Script { sender, owner, team: Clone::clone(&team), ..script.clone() };
                self.identify(&mut own, student);
                own
            };
            if members.is_empty() { vec![script] } else { members.into_iter().map(for_member).collect() }
        };
        scripts.into_iter().flat_map(expand).collect()
    }
}
