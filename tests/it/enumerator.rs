//! A brute-force model of a problem, written from the file format alone and sharing no code with the product.
//!
//! It lists every hypothesis and answers each question from its definition. It reads and writes canonical notation
//! only, and panics on anything else, so a misprinted hypothesis fails the test that meets it.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value;

pub const BOTTOM: &str = "⊥";

pub struct Model {
    language: Language,
    names: Vec<String>,
    shapes: Vec<Shape>,
    index: HashMap<String, usize>,
    /// Each example's sign, and which hypotheses cover it.
    examples: Vec<(bool, Vec<bool>)>,
    /// The version space after 0, 1, 2, … examples.
    spaces: Vec<Vec<usize>>,
}

enum Language {
    Tuples(Vec<Axis>),
    Itemsets(Vec<String>),
    Substrings { alphabet: Vec<char>, longest: usize, capped: bool },
}

/// A hypothesis, or an instance. In a tuple the numbers are nodes for the first and points for the second.
#[derive(Clone)]
enum Shape {
    Bottom,
    Tuple(Vec<usize>),
    Items(u64),
    Text(String),
}

/// One attribute: what a slot can hold (nodes) and what an instance can have there (points).
struct Axis {
    nodes: Vec<String>,
    points: Vec<String>,
    /// Points that stand for a closed range of numbers.
    ranges: Vec<(usize, f64, f64)>,
    /// `covers[node][point]`
    covers: Vec<Vec<bool>>,
    /// `above[a][b]`: a is b or more general.
    above: Vec<Vec<bool>>,
}

impl Model {
    /// An uncapped language of strings is listed up to one letter more than the longest string in the problem.
    ///
    /// That is enough for the borders. After a positive, every member occurs in it. Before one, S is ⊥ (or given), and
    /// a longer string is not in G: without its first letter, or else its last, it still occurs in no negative and
    /// still contains whichever member of the starting G it did.
    pub fn new(problem: &Value) -> Self {
        let language = Language::new(problem);
        let (names, shapes): (Vec<_>, Vec<_>) = language.list().into_iter().unzip();
        let index = names.iter().cloned().zip(0..).collect();
        let mut model = Self { language, names, shapes, index, examples: vec![], spaces: vec![] };

        let mut space: Vec<usize> = (0..model.names.len()).collect();
        if let Some(start) = problem.get("start") {
            let read = |side: &str| strings(&start[side]).iter().map(|h| model.shape(h)).collect::<Vec<_>>();
            let (g, s) = (read("G"), read("S"));
            space.retain(|&h| {
                let h = &model.shapes[h];
                g.iter().any(|g| model.language.above(g, h)) && s.iter().any(|s| model.language.above(h, s))
            });
        }
        model.spaces.push(space.clone());
        for example in strings(&problem["examples"]) {
            let (positive, instance) = split_example(&example);
            let covered = model.coverage(instance);
            space.retain(|&h| covered[h] == positive);
            model.spaces.push(space.clone());
            model.examples.push((positive, covered));
        }
        model
    }

    /// Every hypothesis, the bottom included.
    pub fn hypotheses(&self) -> &[String] {
        &self.names
    }

    /// The size of the language; `None` where it is infinite.
    pub fn hypothesis_count(&self) -> Option<usize> {
        (!self.uncapped()).then_some(self.names.len())
    }

    /// Every instance, a range counting as one. Strings are listed up to one letter more than hypotheses.
    pub fn instances(&self) -> Vec<String> {
        match &self.language {
            Language::Tuples(axes) => combinations(axes.iter().map(|axis| axis.points.len()))
                .iter()
                .map(|slots| bracket(slots.iter().zip(axes).map(|(&point, axis)| &axis.points[point])))
                .collect(),
            Language::Itemsets(_) => self.names.clone(),
            Language::Substrings { alphabet, longest, .. } => {
                words(alphabet, longest + 1).iter().map(|word| format!("\"{word}\"")).collect()
            }
        }
    }

    pub fn example_count(&self) -> usize {
        self.examples.len()
    }

    pub fn covers(&self, hypothesis: &str, instance: &str) -> bool {
        self.language.covers(&self.shape(hypothesis), &self.language.instance(instance))
    }

    pub fn more_general_or_equal(&self, a: &str, b: &str) -> bool {
        self.language.above(&self.shape(a), &self.shape(b))
    }

    /// The members after that many examples, sorted. Where `size` is `None` these are only the listed ones.
    pub fn version_space(&self, after: usize) -> Vec<String> {
        self.show(&self.spaces[after])
    }

    /// `None` where infinite: in an uncapped language, for as long as ⊥ is a member beside some string.
    pub fn size(&self, after: usize) -> Option<usize> {
        let space = &self.spaces[after];
        let infinite = self.uncapped() && space.len() > 1 && space.contains(&self.index[BOTTOM]);
        (!infinite).then_some(space.len())
    }

    /// G and S, each sorted.
    pub fn borders(&self, after: usize) -> (Vec<String>, Vec<String>) {
        let space = &self.spaces[after];
        (self.show(&self.extremes(space, true)), self.show(&self.extremes(space, false)))
    }

    pub fn outcome(&self) -> &'static str {
        match self.spaces[self.examples.len()].len() {
            0 => "collapsed",
            1 => "converged",
            _ => "open",
        }
    }

    /// The final version space's verdict, and how many of its members cover the instance.
    pub fn classify(&self, instance: &str) -> (&'static str, usize) {
        let space = &self.spaces[self.examples.len()];
        let instance = self.language.instance(instance);
        let covering = space.iter().filter(|&&h| self.language.covers(&self.shapes[h], &instance)).count();
        let verdict = match covering {
            _ if space.is_empty() => "none",
            0 => "no",
            all if all == space.len() => "yes",
            _ => "maybe",
        };
        (verdict, covering)
    }

    /// What some run of Find-S from the bottom returns, sorted.
    pub fn find_s_results(&self) -> Vec<String> {
        self.find(true)
    }

    /// What some run of Dual Find-S from the top returns, sorted. A run with no move left returns nothing.
    pub fn dual_find_s_results(&self) -> Vec<String> {
        self.find(false)
    }

    /// The members with no other member above them, sorted and without repeats.
    pub fn most_general(&self, hypotheses: &[String]) -> Vec<String> {
        self.show(&self.extremes(&hypotheses.iter().map(|h| self.position(h)).collect::<Vec<_>>(), true))
    }

    /// The members with no other member below them, sorted and without repeats.
    pub fn most_specific(&self, hypotheses: &[String]) -> Vec<String> {
        self.show(&self.extremes(&hypotheses.iter().map(|h| self.position(h)).collect::<Vec<_>>(), false))
    }

    /// The nearest hypotheses at or above this one that cover a positive, or at or below it that miss a negative.
    pub fn minimal_moves(&self, hypothesis: &str, positive: bool, instance: &str) -> Vec<String> {
        self.show(&self.moves(self.position(hypothesis), positive, &self.coverage(instance)))
    }

    fn find(&self, sign: bool) -> Vec<String> {
        let all: Vec<usize> = (0..self.names.len()).collect();
        let mut reached = self.extremes(&all, !sign);
        for (_, covered) in self.examples.iter().filter(|(positive, _)| *positive == sign) {
            let next: BTreeSet<usize> = reached.iter().flat_map(|&h| self.moves(h, sign, covered)).collect();
            reached = next.into_iter().collect();
        }
        self.show(&reached)
    }

    fn moves(&self, from: usize, positive: bool, covered: &[bool]) -> Vec<usize> {
        let beyond = |h| if positive { self.above(h, from) } else { self.above(from, h) };
        let fitting: Vec<usize> = (0..self.names.len()).filter(|&h| covered[h] == positive && beyond(h)).collect();
        self.extremes(&fitting, !positive)
    }

    fn extremes(&self, members: &[usize], general: bool) -> Vec<usize> {
        let beats = |a, b| if general { self.above(a, b) } else { self.above(b, a) };
        let mut kept: Vec<usize> = vec![];
        for &h in members {
            if !kept.iter().any(|&other| beats(other, h)) {
                kept.retain(|&other| !beats(h, other));
                kept.push(h);
            }
        }
        kept
    }

    fn above(&self, a: usize, b: usize) -> bool {
        self.language.above(&self.shapes[a], &self.shapes[b])
    }

    fn coverage(&self, instance: &str) -> Vec<bool> {
        let instance = self.language.instance(instance);
        self.shapes.iter().map(|h| self.language.covers(h, &instance)).collect()
    }

    fn uncapped(&self) -> bool {
        matches!(self.language, Language::Substrings { capped: false, .. })
    }

    fn position(&self, hypothesis: &str) -> usize {
        *self.index.get(hypothesis).unwrap_or_else(|| panic!("{hypothesis} is not a hypothesis in canonical notation"))
    }

    fn shape(&self, hypothesis: &str) -> Shape {
        if self.uncapped() && hypothesis != BOTTOM {
            return self.language.instance(hypothesis);
        }
        self.shapes[self.position(hypothesis)].clone()
    }

    fn show(&self, members: &[usize]) -> Vec<String> {
        sorted(members.iter().map(|&h| self.names[h].clone()))
    }
}

impl Language {
    fn new(problem: &Value) -> Self {
        match problem["language"].as_str().unwrap_or("tuples") {
            "tuples" => Self::Tuples(problem["attributes"].as_array().unwrap().iter().map(Axis::new).collect()),
            "itemsets" => Self::Itemsets(strings(&problem["items"])),
            "substrings" => {
                let cap = problem["max_length"].as_u64().map(|cap| cap as usize);
                let written =
                    [&problem["examples"], &problem["queries"], &problem["start"]["G"], &problem["start"]["S"]];
                let length = |text: String| text.split('"').nth(1).map_or(0, |word| word.chars().count());
                let enough = written.into_iter().flat_map(strings).map(length).max().unwrap_or(0) + 1;
                let alphabet = problem["alphabet"].as_str().unwrap().chars().collect();
                Self::Substrings { alphabet, longest: cap.unwrap_or(enough), capped: cap.is_some() }
            }
            other => panic!("unknown language {other}"),
        }
    }

    fn list(&self) -> Vec<(String, Shape)> {
        let bottom = (BOTTOM.to_string(), Shape::Bottom);
        match self {
            Self::Tuples(axes) => combinations(axes.iter().map(|axis| axis.nodes.len()))
                .into_iter()
                .map(|slots| (bracket(slots.iter().zip(axes).map(|(&n, axis)| &axis.nodes[n])), Shape::Tuple(slots)))
                .chain([bottom])
                .collect(),
            Self::Itemsets(items) => (0..1 << items.len()).map(|set| (braces(items, set), Shape::Items(set))).collect(),
            Self::Substrings { alphabet, longest, .. } => words(alphabet, *longest)
                .into_iter()
                .map(|word| (format!("\"{word}\""), Shape::Text(word)))
                .chain([bottom])
                .collect(),
        }
    }

    fn instance(&self, text: &str) -> Shape {
        match self {
            Self::Tuples(axes) => {
                let slots = split_list(within(text, '[', ']'));
                assert_eq!(slots.len(), axes.len(), "slots in {text}");
                Shape::Tuple(slots.iter().zip(axes).map(|(slot, axis)| axis.point(slot)).collect())
            }
            Self::Itemsets(items) => {
                let bit = |item: &&str| 1 << items.iter().position(|known| known == item).expect(text);
                Shape::Items(split_list(within(text, '{', '}')).iter().map(bit).fold(0, |set, bit| set | bit))
            }
            Self::Substrings { .. } => Shape::Text(within(text, '"', '"').to_string()),
        }
    }

    fn covers(&self, hypothesis: &Shape, instance: &Shape) -> bool {
        match (self, hypothesis, instance) {
            (Self::Tuples(axes), Shape::Tuple(nodes), Shape::Tuple(points)) => {
                axes.iter().enumerate().all(|(i, axis)| axis.covers[nodes[i]][points[i]])
            }
            _ => self.above(hypothesis, instance),
        }
    }

    fn above(&self, a: &Shape, b: &Shape) -> bool {
        match (self, a, b) {
            (_, _, Shape::Bottom) => true,
            (_, Shape::Bottom, _) => false,
            (Self::Tuples(axes), Shape::Tuple(a), Shape::Tuple(b)) => {
                axes.iter().enumerate().all(|(i, axis)| axis.above[a[i]][b[i]])
            }
            (_, Shape::Items(a), Shape::Items(b)) => a & b == *a,
            (_, Shape::Text(a), Shape::Text(b)) => b.contains(a.as_str()),
            _ => unreachable!("shapes of two languages"),
        }
    }
}

impl Axis {
    fn new(attribute: &Value) -> Self {
        let number = |field: &str| attribute[field].as_i64().unwrap();
        match attribute["kind"].as_str().unwrap_or("taxonomy") {
            "taxonomy" => Self::taxonomy(attribute),
            "subset" => {
                let values = strings(&attribute["values"]);
                let all = (1u64 << values.len()) - 1;
                let node = |set: u64| {
                    let name = match set.count_ones() {
                        _ if set == all => "?".to_string(),
                        1 => values[set.trailing_zeros() as usize].clone(),
                        _ => braces(&values, set),
                    };
                    (name, (0..values.len()).map(|i| set >> i & 1 == 1).collect())
                };
                Self::by_inclusion((1..=all).map(node).collect(), values)
            }
            "interval" => {
                let (min, max) = (number("min"), number("max"));
                let nodes = (min..=max).flat_map(|low| (low..=max).map(move |high| (low, high))).map(|(low, high)| {
                    (format!("{low}..{high}"), (min..=max).map(|x| low <= x && x <= high).collect())
                });
                Self::by_inclusion(nodes.collect(), (min..=max).map(|x| x.to_string()).collect())
            }
            "square" => {
                let size = number("size");
                let points: Vec<_> = (0..size).flat_map(|x| (0..size).map(move |y| (x, y))).collect();
                let mut nodes = vec![];
                for &(left, low) in &points {
                    for side in 1..size - left.max(low) {
                        let holds =
                            |(x, y): &(i64, i64)| (left..=left + side).contains(x) && (low..=low + side).contains(y);
                        nodes.push((format!("(({left},{low}),{side})"), points.iter().map(holds).collect()));
                    }
                }
                Self::by_inclusion(nodes, points.iter().map(|(x, y)| format!("({x},{y})")).collect())
            }
            other => panic!("unknown kind {other}"),
        }
    }

    fn by_inclusion(nodes: Vec<(String, Vec<bool>)>, points: Vec<String>) -> Self {
        let (nodes, covers): (Vec<_>, Vec<Vec<bool>>) = nodes.into_iter().unzip();
        let includes = |a: &[bool], b: &[bool]| a.iter().zip(b).all(|(a, b)| a >= b);
        let above = covers.iter().map(|a| covers.iter().map(|b| includes(a, b)).collect()).collect();
        Self { nodes, points, ranges: vec![], covers, above }
    }

    /// Ordered as drawn: by paths, whatever the leaves.
    fn taxonomy(attribute: &Value) -> Self {
        let mut nodes = vec![attribute["top"].as_str().unwrap_or("?").to_string()];
        let mut children: Vec<Vec<usize>> = vec![];
        while children.len() < nodes.len() {
            let listed =
                if children.is_empty() { &attribute["values"] } else { &attribute["children"][&nodes[children.len()]] };
            let number = |name: String| {
                nodes.iter().position(|known| *known == name).unwrap_or_else(|| {
                    nodes.push(name);
                    nodes.len() - 1
                })
            };
            children.push(strings(listed).into_iter().map(number).collect());
        }
        let reach = |from: usize| {
            let (mut seen, mut pending) = (vec![false; nodes.len()], vec![from]);
            while let Some(node) = pending.pop() {
                if !std::mem::replace(&mut seen[node], true) {
                    pending.extend(&children[node]);
                }
            }
            seen
        };
        let above: Vec<Vec<bool>> = (0..nodes.len()).map(reach).collect();
        let leaves: Vec<usize> = (0..nodes.len()).filter(|&node| children[node].is_empty()).collect();
        let covers = above.iter().map(|row| leaves.iter().map(|&leaf| row[leaf]).collect()).collect();
        let points: Vec<String> = leaves.iter().map(|&leaf| nodes[leaf].clone()).collect();
        let range = |(point, name): (usize, &String)| {
            let ends = &attribute["ranges"][name];
            Some((point, ends[0].as_f64()?, ends[1].as_f64()?))
        };
        let ranges = points.iter().enumerate().filter_map(range).collect();
        Self { nodes, points, ranges, covers, above }
    }

    fn point(&self, text: &str) -> usize {
        let in_range = || {
            let number: f64 = text.parse().ok()?;
            self.ranges.iter().find(|(_, low, high)| (*low..=*high).contains(&number)).map(|range| range.0)
        };
        let named = self.points.iter().position(|point| point == text);
        named.or_else(in_range).unwrap_or_else(|| panic!("{text} is not among {:?}", self.points))
    }
}

/// `"+ [a, b]"` as `(true, "[a, b]")`.
pub fn split_example(example: &str) -> (bool, &str) {
    match example.split_once(' ') {
        Some(("+", instance)) => (true, instance),
        Some(("-", instance)) => (false, instance),
        _ => panic!("{example} has no sign"),
    }
}

/// A JSON list of strings; an absent one is empty.
pub fn strings(list: &Value) -> Vec<String> {
    list.as_array().into_iter().flatten().map(|item| item.as_str().unwrap().to_string()).collect()
}

/// Keeps repeats, so that comparing two lists notices them.
pub fn sorted(items: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut items: Vec<String> = items.into_iter().collect();
    items.sort();
    items
}

fn within(text: &str, open: char, close: char) -> &str {
    text.strip_prefix(open).and_then(|rest| rest.strip_suffix(close)).unwrap_or_else(|| panic!("brackets in {text}"))
}

/// In canonical notation the comma of a point has no space after it, and every other comma has.
fn split_list(text: &str) -> Vec<&str> {
    text.split(", ").filter(|part| !part.is_empty()).collect()
}

fn bracket<'a>(slots: impl Iterator<Item = &'a String>) -> String {
    format!("[{}]", slots.map(String::as_str).collect::<Vec<_>>().join(", "))
}

fn braces(names: &[String], set: u64) -> String {
    let chosen: Vec<&str> = (0..names.len()).filter(|i| set >> i & 1 == 1).map(|i| names[i].as_str()).collect();
    format!("{{{}}}", chosen.join(", "))
}

fn combinations(sizes: impl Iterator<Item = usize>) -> Vec<Vec<usize>> {
    sizes.fold(vec![vec![]], |heads, size| {
        heads.iter().flat_map(|head| (0..size).map(move |last| [head.as_slice(), &[last]].concat())).collect()
    })
}

fn words(alphabet: &[char], longest: usize) -> Vec<String> {
    (0..=longest)
        .flat_map(|length| combinations(std::iter::repeat_n(alphabet.len(), length)))
        .map(|letters| letters.iter().map(|&letter| alphabet[letter]).collect())
        .collect()
}
