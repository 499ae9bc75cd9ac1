//! A sentence as a row of atoms: hypotheses, restated examples, labels, headings, and the words left over.

use super::TraceReader;
use super::find::{Found, Shape};
use super::labels::{self, Field, Label, Naming, is_separator};
use super::piece::Pointer;
use crate::language::syntax::{Bracket, Node, Sign, nest, trim};
use crate::reading::cue::Cue;
use crate::reading::words::{Word, cut};

#[derive(Debug, Clone)]
pub enum Atom<'a> {
    /// Signs too, and the brackets around an aside.
    Word(Word<'a>),
    Set(Found),
    /// The examples, from 0, that have the values which were written.
    Example(Vec<usize>),
    Label(Label),
    Heading(Pointer),
    Field(Field),
}

impl<'a> Atom<'a> {
    pub fn sign(text: &'static str) -> Self {
        Self::Word(Word { text, ..Word::default() })
    }

    pub fn word(&self) -> Option<&Word<'a>> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    pub fn set(&self) -> Option<&Found> {
        if let Self::Set(found) = self { Some(found) } else { None }
    }

    pub fn is(&self, cues: &[Cue]) -> bool {
        self.word().is_some_and(|word| word.is_any(cues))
    }

    /// Whether it is one of some signs.
    pub fn is_sign(&self, signs: &str) -> bool {
        self.word().is_some_and(|word| word.text.len() == 1 && signs.contains(word.text))
    }

    pub fn is_lettered(&self) -> bool {
        self.word().is_some_and(Word::is_lettered)
    }
}

pub fn has(atoms: &[Atom], cues: &[Cue]) -> bool {
    atoms.iter().any(|atom| atom.is(cues))
}

/// What a sentence is known to start with.
#[derive(Clone, Copy, PartialEq)]
pub enum Expect {
    Anything,
    /// What follows a label.
    Set,
    Reasons,
    /// What stands in brackets or quotes, where `true` is a word.
    Aside,
}

/// A sentence's words, each with the node that it is from. A group is one word with no text.
struct Sentence<'n, 'a> {
    nodes: &'n [Node<'a>],
    words: Vec<Word<'a>>,
    origins: Vec<usize>,
}

impl<'n, 'a> Sentence<'n, 'a> {
    fn new(nodes: &'n [Node<'a>], reader: &TraceReader) -> Self {
        let (mut words, mut origins) = (Vec::with_capacity(nodes.len() + 4), Vec::with_capacity(nodes.len() + 4));
        for (origin, node) in nodes.iter().enumerate() {
            let follows_word = origin > 0 && matches!(nodes[origin - 1], Node::Word(_));
            let is_assigned = nodes.get(origin + 1).is_some_and(|next| next.is(Sign::Equals));
            let sign = |text| Word { text, ..Word::default() };
            match node {
                Node::Word(text) => words.extend(cut(text)),
                Node::Sign(own) => words.push(sign([",", ";", "\n", "=", ":", "&", "/", "≤", "~"][*own as usize])),
                // The index of `G[2]`, or the letter of "Specific boundary (S)".
                Node::Group(_, inner)
                    if let [word @ Node::Word(text)] = &inner[..]
                        && follows_word
                        && is_index(text)
                        && (reader.language().attributes().len() > 1 || !reader.is_value(word) || is_assigned) =>
                {
                    words.extend(cut(text).map(|word| Word { is_joined: word.is_digits(), ..word }))
                }
                _ => words.push(sign("")),
            }
            origins.resize(words.len(), origin);
        }
        reader.vocabulary.annotate(&mut words);
        Self { nodes, words, origins }
    }

    fn starts_node(&self, at: usize) -> bool {
        at == 0 || self.origins.get(at) != self.origins.get(at - 1)
    }

    fn nodes_in(&self, from: usize, to: usize) -> &'n [Node<'a>] {
        &self.nodes[self.origins[from]..=self.origins[to - 1]]
    }

    /// The first word after some nodes from a word's on.
    fn past(&self, at: usize, nodes: usize) -> usize {
        self.origins.partition_point(|origin| *origin < self.origins[at] + nodes)
    }
}

/// Whether a group opens with another, as a set of tuples does.
fn is_nested(node: &Node) -> bool {
    matches!(node, Node::Group(_, inner) if trim(inner).first().is_some_and(Node::is_group))
}

fn is_index(text: &str) -> bool {
    let digits = text.trim_start_matches(['G', 'S']);
    digits.len() <= 2 && text.len() <= 3 && digits.bytes().all(|byte| byte.is_ascii_digit())
}

impl TraceReader<'_> {
    pub(super) fn atoms<'a>(&self, nodes: &[Node<'a>], expect: Expect) -> Vec<Atom<'a>> {
        let sentence = Sentence::new(nodes, self);
        let (words, mut atoms, mut at) = (&sentence.words, Vec::with_capacity(8), 0);
        let (mut in_reasons, mut expects_set) = (expect == Expect::Reasons, expect == Expect::Set);
        while let Some(word) = words.get(at) {
            let opens_clause =
                atoms.last().is_none_or(|last: &Atom| last.is_sign(";\n") || matches!(last, Atom::Field(_)));
            let bare = match () {
                () if !sentence.starts_node(at) => None,
                () if std::mem::take(&mut expects_set) => {
                    self.labelled_set(&sentence, at).or_else(|| self.conjunction(&sentence, at))
                }
                () if in_reasons && opens_clause => self.subject(&sentence, at),
                () if word.text.is_empty() => self.conjunction(&sentence, at),
                () if !in_reasons && atoms.last().is_some_and(|last| last.is_sign(":")) => {
                    self.bare_rest(&sentence, at, &atoms)
                }
                () => None,
            };
            let (atom, end) = if let Some((found, end)) = bare {
                (Atom::Set(found), end)
            } else if let Some((field, length)) = labels::field(words, at) {
                in_reasons = field != Field::Ending;
                (Atom::Field(field), at + length)
            } else if let Some((examples, length)) = self.restated_at(&sentence, at) {
                (Atom::Example(examples), sentence.past(at, length))
            } else if let Some((label, length)) = self.label(words, at) {
                let separators = words[at + length..].iter().take_while(|word| is_separator(word)).count();
                let heads_row = || {
                    let next = sentence.origins.get(length).map(|&origin| &nodes[origin]);
                    label.naming == Naming::Name && next.is_some_and(|next| self.is_slot(next))
                };
                expects_set = separators > 0 || (at == 0 && (!label.when.is_empty() || heads_row()));
                atoms.push(Atom::Label(label));
                atoms.extend(words[at + length..].iter().take(separators.min(1)).copied().map(Atom::Word));
                at += length + separators;
                continue;
            } else if let Some((pointer, length)) = self.heading(words, at) {
                (Atom::Heading(pointer), at + length)
            } else if word.text.is_empty() || ["⊥", "∅"].contains(&word.text) {
                let mut before = atoms.iter().rev().filter(|atom| !atom.is(&[Cue::Becomes])).take(2);
                let follows_label = before.any(|atom| matches!(atom, Atom::Label(_)));
                self.add_group(&nodes[sentence.origins[at]], follows_label, &mut atoms);
                at += 1;
                continue;
            } else {
                (Atom::Word(*word), at + 1)
            };
            atoms.push(atom);
            at = end;
        }
        self.bare_line(nodes, &atoms, expect).map_or(atoms, |found| vec![Atom::Set(found)])
    }

    fn restated_at(&self, sentence: &Sentence, at: usize) -> Option<(Vec<usize>, usize)> {
        let nodes = &sentence.nodes[sentence.origins[at]..];
        (sentence.starts_node(at) && nodes.len() >= self.language().attributes().len()).then(|| self.restated(nodes))?
    }

    /// What follows a label, up to the next one. It needs no brackets, and a remark may follow it.
    fn labelled_set(&self, sentence: &Sentence, at: usize) -> Option<(Found, usize)> {
        const MOST_CUTS: usize = 12;
        let words = &sentence.words;
        let is_next = |index: usize| {
            let is_stated = |(_, length)| words.get(index + length).is_some_and(is_separator);
            labels::field(words, index).is_some() || self.label(words, index).is_some_and(is_stated)
        };
        let end = (at..words.len()).find(|&index| sentence.starts_node(index) && is_next(index)).unwrap_or(words.len());
        let is_joint = |word: &Word| [",", ";", "\n"].contains(&word.text) || word.is(Cue::And);
        let end = at + 1 + words[at..end].iter().rposition(|word| !is_joint(word))?;
        let first = &sentence.nodes[sentence.origins[at]];
        // A word such as "same" or "S1" is a value only if the problem has it, and all the rest fits.
        let is_wordy =
            words[at].is_any(&[Cue::Unchanged, Cue::Nothing, Cue::Empty, Cue::Filler, Cue::Becomes, Cue::Not]);
        if (is_wordy || self.label(words, at).is_some())
            && !words[at].is(Cue::Bottom)
            && !self.is_value(first)
            && words[at].text != "any"
        {
            return None;
        }
        let is_cut =
            |index: &usize| words[*index].text.is_empty() || is_joint(&words[*index]) || words[*index].is(Cue::Because);
        let cuts = (at + 1..end).rev().filter(|index| !first.is_group() && is_cut(index)).take(MOST_CUTS);
        let read = |cut: usize| {
            let found = self.as_set(sentence.nodes_in(at, cut));
            // A word or two after a comma, which mean nothing, are a mistyped member.
            let is_member =
                || end - cut <= 3 && words[cut].text == "," && words[cut + 1..end].iter().all(Word::is_unknown);
            let is_rest_prose = || cut == end || !(is_member() || self.resembles_set(sentence.nodes_in(cut, end)));
            (found.is_whole() && is_rest_prose()).then_some((found, cut))
        };
        let broken = || {
            let nodes = sentence.nodes_in(at, end);
            (self.is_slot(first) && self.resembles_set(nodes)).then(|| (self.as_set(nodes), end))
        };
        [end].into_iter().chain(cuts).find_map(read).or_else(broken)
    }

    /// The hypotheses before the colon in `hypothesis: reason`, which need no brackets either.
    fn subject(&self, sentence: &Sentence, at: usize) -> Option<(Found, usize)> {
        let length = sentence.words[at..].iter().position(|word| [":", ";"].contains(&word.text));
        let end = at + length.filter(|&length| length > 0 && sentence.words[at + length].text == ":")?;
        let nodes = sentence.nodes_in(at, end);
        let is_prose = sentence.words[at..end].iter().any(|word| word.is(Cue::Rest));
        let found = (!is_prose && self.resembles_set(nodes)).then(|| self.as_set(nodes))?;
        (found.is_whole() || !nodes.iter().any(Node::is_group)).then_some((found, end))
    }

    /// Conditions in brackets of their own that make one hypothesis: `(Sky = a) ∧ (Wind = b)`.
    fn conjunction(&self, sentence: &Sentence, at: usize) -> Option<(Found, usize)> {
        let nodes = &sentence.nodes[sentence.origins[at]..];
        let pairs = nodes[1..].as_chunks::<2>().0.iter().take(self.language().attributes().len());
        let length = 1 + 2 * pairs.take_while(|pair| pair[0].is(Sign::And) && pair[1].is_group()).count();
        let found = (length > 1 && nodes[0].is_group()).then(|| self.as_set(&nodes[..length]))?;
        (found.is_whole() && found.members().len() == 1).then(|| (found, sentence.past(at, length)))
    }

    /// A tuple without brackets that ends a sentence with a label: "Hypothesis at row 2: a ? b".
    fn bare_rest(&self, sentence: &Sentence, at: usize, before: &[Atom]) -> Option<(Found, usize)> {
        let (nodes, end) = (&sentence.nodes[sentence.origins[at]..], sentence.words.len());
        let is_labelled = nodes.len() > 1 && before.iter().any(|atom| matches!(atom, Atom::Label(_)));
        let found = is_labelled.then(|| self.bare_line(nodes, &[], Expect::Aside))??;
        (self.language().attributes().len() > 1).then_some((found, end))
    }

    /// A line that is hypotheses without brackets, and nothing else.
    fn bare_line(&self, nodes: &[Node], atoms: &[Atom], expect: Expect) -> Option<Found> {
        let is_plain = atoms.iter().all(|atom| matches!(atom, Atom::Word(_) | Atom::Example(_)));
        let has_condition = nodes.iter().any(|node| node.is(Sign::Equals) || node.is(Sign::AtMost));
        let is_symbol = matches!(nodes, [word] if word.is_word(&["⊤", "ε"])
            || expect != Expect::Aside && word.is_word(&["true", "false", "bottom"]));
        let may_be = is_symbol
            || ((is_plain && self.resembles_set(nodes))
                || has_condition
                    && !atoms.iter().any(|atom| matches!(atom, Atom::Label(_) | Atom::Heading(_) | Atom::Field(_))));
        let is_number = matches!(nodes, [Node::Word(word)] if word.len() < 3 && word.parse::<u8>().is_ok());
        (may_be && !is_number).then(|| self.as_set(nodes)).filter(Found::is_whole)
    }

    /// A set if it reads or looks like one, and otherwise an aside with atoms of its own.
    fn add_group<'a>(&self, node: &Node<'a>, follows_label: bool, atoms: &mut Vec<Atom<'a>>) {
        let nodes = std::slice::from_ref(node);
        let found = (follows_label || !self.is_mere_mark(node)).then(|| self.as_set(nodes));
        if let Some(found) = found.clone().filter(|found| {
            found.is_whole() && !(self.is_mere_mark(node) && matches!(node, Node::Group(Bracket::Round, _)))
        }) {
            return atoms.push(Atom::Set(found));
        }
        let inner = match node {
            Node::Group(_, inner) => self.atoms(inner, Expect::Aside),
            Node::Quoted(text) => {
                let nested = nest(self.language().lexer().tokens(text));
                return atoms.extend(nested.map(|(inner, _)| self.atoms(&inner, Expect::Aside)).unwrap_or_default());
            }
            _ => Vec::new(),
        };
        let is_remark = inner.iter().any(|atom| matches!(atom, Atom::Label(_) | Atom::Example(_))) && !follows_label;
        let is_pair = matches!(&inner[..], [Atom::Set(first), comma, Atom::Set(second)]
            if comma.is_sign(",") && first.is_whole() && second.is_whole());
        let is_meant =
            |found: &Found| self.resembles_set(nodes) || (follows_label && found.is_closed() && is_nested(node));
        match found.filter(|found| !is_remark && is_meant(found)) {
            // A function may return both borders as a pair.
            Some(_) if is_pair && !follows_label => atoms.extend(inner),
            Some(broken) => atoms.extend(
                self.annotated(node, &inner)
                    .unwrap_or_else(|| vec![Atom::Set(self.mended_set(node).unwrap_or(broken))]),
            ),
            None => match self.annotated(node, &inner).filter(|_| follows_label) {
                Some(annotated) => atoms.extend(annotated),
                None => atoms.extend([Atom::sign("(")].into_iter().chain(inner).chain([Atom::sign(")")])),
            },
        }
    }

    /// A set whose members each have a verdict beside them: the members that stay, and then the verdicts as an aside.
    fn annotated<'a>(&self, group: &Node, inner: &[Atom<'a>]) -> Option<Vec<Atom<'a>>> {
        let Node::Group(bracket, nodes) = group else { return None };
        let mut sets = inner.iter().filter_map(Atom::set).peekable();
        let is_annotated = sets.peek().is_some()
            && sets.all(Found::is_whole)
            && has(inner, &[Cue::Kept, Cue::Removed, Cue::Not, Cue::Superfluous]);
        (is_annotated && !nodes.iter().any(|node| self.is_slot(node))).then_some(())?;
        let mut kept = Found::new(Default::default(), Shape::Closed(*bracket));
        for member in inner.chunk_by(|_, next| next.set().is_none()).filter(|member| !self.dismisses(member)) {
            member[0].set().inspect(|found| kept.append(found));
        }
        Some(
            [Atom::Set(kept), Atom::sign("(")]
                .into_iter()
                .chain(inner.iter().cloned())
                .chain([Atom::sign(")")])
                .collect(),
        )
    }
}
