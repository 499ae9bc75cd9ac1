//! A lecturer's own question as a blueprint has it, and which of its fields go together.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::answers::{Form, Marks, apportion};
use crate::base::error::{Error, Result};
use crate::base::shapes::{Several, TextOr, listed};
use crate::document::unindented;
use crate::questions::label;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum OwnKind {
    /// Your own question, which a person marks.
    Essay,
    /// Your own options, which the grader marks.
    Choice,
}

/// A lettered part, or one of several alternatives. Each field is as in a question.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PartFile {
    pub text: Option<String>,
    /// For a part.
    pub marks: Option<f64>,
    pub answer: Option<Several<String>>,
    pub why: Option<String>,
    pub lines: Option<usize>,
    pub points: Option<Vec<TextOr<PointFile>>>,
    pub options: Option<Vec<String>>,
    pub shuffle: Option<bool>,
    /// For an alternative.
    pub parts: Option<Vec<TextOr<PartFile>>>,
}

/// Something to look for in an essay.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PointFile {
    pub text: String,
    /// Those without share what the others leave.
    pub marks: Option<f64>,
}

pub type Alternative = TextOr<PartFile>;

impl From<String> for PartFile {
    fn from(text: String) -> Self {
        Self { text: Some(text), ..Self::default() }
    }
}

impl From<String> for PointFile {
    fn from(text: String) -> Self {
        Self { text, marks: None }
    }
}

/// A question's own fields, and the alternatives that are dealt among the papers.
pub struct Content {
    pub kind: OwnKind,
    pub common: PartFile,
    pub alternatives: Option<Vec<Alternative>>,
}

/// What one paper asks.
#[derive(Clone)]
pub struct Version {
    pub text: String,
    /// For an undivided question, one with no text.
    pub parts: Vec<PartFile>,
}

fn refuse(fields: &[(&str, bool)], because: &str) -> Result<()> {
    match fields.iter().find(|(_, is_set)| *is_set) {
        Some((name, _)) => Err(Error::new(format!("`{name}` has no effect {because}"), "remove it")),
        None => Ok(()),
    }
}

/// The marks of each, from those that it names or else its weight. The latter share what the others leave.
fn shared_out(total: Marks, claims: &[(Option<f64>, f64)]) -> Option<Vec<Marks>> {
    let left = Marks((total.0 - claims.iter().filter_map(|(named, _)| *named).sum::<f64>()).max(0.0));
    let weights = Vec::from_iter(claims.iter().filter(|(named, _)| named.is_none()).map(|(_, weight)| *weight));
    let mut shares = apportion(left, &weights).into_iter();
    let all = Vec::from_iter(claims.iter().filter_map(|(named, _)| named.map(Marks).or_else(|| shares.next())));
    all.iter().all(|marks| (0.01..=1000.0).contains(&marks.0)).then_some(all)
}

impl Content {
    pub fn versions(&self) -> Result<Vec<Version>> {
        let Some(alternatives) = &self.alternatives else { return Ok(vec![self.version(self.common.clone())?]) };
        if alternatives.is_empty() {
            return Err(Error::new("`alternatives` is empty", "list some, or remove it"));
        }
        let version = |(TextOr(own), number): (&Alternative, usize)| {
            let checked =
                refuse(&[("marks", own.marks.is_some())], "on an alternative, which has the question's marks");
            checked
                .and_then(|()| self.version(own.clone().over(&self.common)))
                .map_err(|error| error.at(format!("alternative {number}")))
        };
        Error::gather(alternatives.iter().zip(1..).map(version))
    }

    fn version(&self, mut whole: PartFile) -> Result<Version> {
        let text = whole.text.take().filter(|text| !text.trim().is_empty());
        let parts = match whole.parts.take() {
            Some(parts) => self.parts(parts, &whole)?,
            None if text.is_none() => return Err(Error::new("the question has no `text`", "add it")),
            None => vec![whole.check(self.kind == OwnKind::Choice).map(|()| whole)?],
        };
        Ok(Version { text: text.unwrap_or_default(), parts })
    }

    /// The options, their shuffling and the room to write may be given once for all parts.
    fn parts(&self, parts: Vec<TextOr<PartFile>>, whole: &PartFile) -> Result<Vec<PartFile>> {
        const MOST: usize = 26;
        let own =
            [("answer", whole.answer.is_some()), ("why", whole.why.is_some()), ("points", whole.points.is_some())];
        refuse(&own, "beside `parts`, which each have their own")?;
        if !(1..=MOST).contains(&parts.len()) {
            return Err(Error::new(format!("a question has 1 to {MOST} parts"), "split it, or remove `parts`"));
        }
        let complete = |mut part: PartFile| {
            refuse(&[("parts", part.parts.is_some())], "inside a part")?;
            part.text.as_ref().ok_or_else(|| Error::new("the part has no `text`", "add it"))?;
            part.options = part.options.or(whole.options.clone());
            match part.options {
                Some(_) => part.shuffle = part.shuffle.or(whole.shuffle),
                None => part.lines = part.lines.or(whole.lines),
            }
            part.check(part.options.is_some()).map(|()| part)
        };
        let placed =
            |(index, TextOr(part))| complete(part).map_err(|error| error.at(format!("part ({})", label(index))));
        let parts = Error::gather(parts.into_iter().enumerate().map(placed))?;
        let has = |options: bool| parts.iter().any(|part| part.options.is_some() == options);
        refuse(
            &[("lines", whole.lines.is_some() && !has(false)), ("shuffle", whole.shuffle.is_some() && !has(true))],
            "on these parts",
        )?;
        match (self.kind, has(true)) {
            (OwnKind::Choice, false) => Err(Error::new("no part has `options`", "add them, or use kind = \"essay\"")),
            _ => Ok(parts),
        }
    }
}

impl Version {
    /// What it is worth if the blueprint does not say.
    pub fn usual_marks(&self) -> f64 {
        self.parts.iter().map(PartFile::usual_marks).sum()
    }

    pub(super) fn shares(&self, total: Marks) -> Result<Vec<Marks>> {
        let shares = shared_out(total, &Vec::from_iter(self.parts.iter().map(|part| (part.marks, part.usual_marks()))));
        shares.filter(|shares| (shares.iter().copied().sum::<Marks>().0 - total.0).abs() < 1e-6).ok_or_else(|| {
            Error::new(
                format!("the parts' marks do not add up to the question's {total}"),
                "change them, or leave out the question's `marks`",
            )
        })
    }

    /// Every text that a student is shown.
    pub fn shown(&self) -> impl Iterator<Item = &String> {
        [&self.text]
            .into_iter()
            .chain(self.parts.iter().flat_map(|part| part.text.iter().chain(part.options.iter().flatten())))
    }

    /// Every text that may hold a picture.
    pub fn texts(&self) -> Vec<String> {
        self.shown().cloned().chain(self.parts.iter().flat_map(|part| listed(&part.answer))).collect()
    }
}

impl PartFile {
    /// With what the question says for all its alternatives. The question's text opens each.
    fn over(self, common: &Self) -> Self {
        let common = common.clone();
        Self {
            text: Some(Vec::from_iter(common.text.iter().chain(&self.text).map(|text| unindented(text))).join("\n\n")),
            marks: None,
            answer: self.answer.or(common.answer),
            why: self.why.or(common.why),
            lines: self.lines.or(common.lines),
            points: self.points.or(common.points),
            options: self.options.or(common.options),
            shuffle: self.shuffle.or(common.shuffle),
            parts: self.parts.or(common.parts),
        }
    }

    fn usual_marks(&self) -> f64 {
        let by_points = self.points.iter().flatten().map(|point| point.0.marks).sum::<Option<f64>>();
        self.marks.or(by_points.filter(|sum| *sum > 0.0)).unwrap_or(if self.options.is_some() { 1.0 } else { 4.0 })
    }

    fn check(&self, is_choice: bool) -> Result<()> {
        const MOST_LINES: usize = 60;
        if !is_choice {
            refuse(
                &[
                    ("options", self.options.is_some()),
                    ("shuffle", self.shuffle.is_some()),
                    ("why", self.why.is_some()),
                ],
                "on an essay",
            )?;
            let is_in_range = self.lines.is_none_or(|lines| (1..=MOST_LINES).contains(&lines));
            return is_in_range
                .then_some(())
                .ok_or_else(|| Error::new("`lines` is out of range", format!("use a number from 1 to {MOST_LINES}")));
        }
        refuse(&[("lines", self.lines.is_some()), ("points", self.points.is_some())], "on a choice")?;
        match self.options.as_ref().map_or(0, Vec::len) {
            2..=Form::MOST_OPTIONS => Ok(()),
            _ => Err(Error::new(
                format!("a choice has 2 to {} `options`", Form::MOST_OPTIONS),
                "list them in square brackets",
            )),
        }
    }

    pub(super) fn model_answer(&self) -> Result<&str> {
        match &self.answer {
            Some(Several::Many(_)) => {
                Err(Error::new("an essay's `answer` is one text", "join them, or list them as `points`"))
            }
            Some(Several::One(answer)) => Ok(answer),
            None => Ok(""),
        }
    }

    /// They may be worth more than the essay, so that any few of them earn it all.
    pub(super) fn marking_points(&self, marks: Marks) -> Result<Vec<(&str, Marks)>> {
        let points = self.points.as_deref().unwrap_or_default();
        let worths = shared_out(marks, &Vec::from_iter(points.iter().map(|point| (point.0.marks, 1.0))));
        let worths =
            worths.filter(|worths| worths.is_empty() || worths.iter().copied().sum::<Marks>().is_all_of(marks));
        let fault = || {
            Error::new(
                format!("the `points` must each be worth something, and together at least {marks}"),
                "change their marks",
            )
        };
        Ok(points.iter().map(|point| &*point.0.text).zip(worths.ok_or_else(fault)?).collect())
    }

    /// The places of the right options, and whether a student is to give all that apply.
    pub(super) fn right_options(&self, options: &[String]) -> Result<(BTreeSet<usize>, bool)> {
        let place = |answer: &String| {
            let is_lettered = |&place: &usize| answer.trim().chars().eq([Form::letter(place)]);
            let by_text = options.iter().position(|option| option.trim() == answer.trim());
            by_text
                .or_else(|| (0..options.len()).find(is_lettered))
                .ok_or_else(|| Error::unknown("option", answer, options).at("answer"))
        };
        let right = BTreeSet::from_iter(Error::gather(listed(&self.answer).iter().map(place))?);
        match right.is_empty() {
            true => {
                Err(Error::new("the choice has no `answer`", "give the right option, or a list of all that are right"))
            }
            false => Ok((right, matches!(self.answer, Some(Several::Many(_))))),
        }
    }
}
