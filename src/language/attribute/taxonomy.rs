//! Values arranged under more general ones: flat, a tree, or with several parents.

use indexmap::IndexMap;
use smallvec::SmallVec;

use super::{Attribute, Values};
use crate::base::error::{Error, Result, excerpt};
use crate::base::limits;
use crate::document::{Figure, Graph, Style, Text, Wording, say};
use crate::language::names::{Names, listed_twice};
use crate::language::notation::not_a;
use crate::language::syntax::{Node, words};
use crate::language::{Move, Reader};

/// A taxonomy as its author wrote it.
pub struct Outline<'a> {
    pub name: &'a str,
    pub top: &'a str,
    pub values: &'a [String],
    pub children: &'a IndexMap<String, Vec<String>>,
    pub ranges: Vec<(&'a str, [f64; 2])>,
    pub unit: &'a str,
}

type Nodes = SmallVec<u32, 4>;

/// Nodes are numbered depth first from the top, which is 0.
#[derive(Clone, Default)]
pub struct Taxonomy {
    name: String,
    unit: String,
    names: Names,
    children: Vec<Nodes>,
    parents: Vec<Nodes>,
    /// Sorted, and including the node itself.
    ancestors: Vec<Nodes>,
    /// The same as bits, if there are few enough nodes. Sampling spends most of its time asking these.
    ancestor_bits: Vec<u64>,
    /// Every node after all of its parents.
    downward: Vec<u32>,
    leaves: Vec<u32>,
    /// Sorted by their start.
    ranges: Vec<(u32, [f64; 2])>,
}

impl Taxonomy {
    pub fn new(outline: &Outline) -> Result<Self> {
        let mut taxonomy = Self { name: outline.name.into(), unit: outline.unit.into(), ..Self::default() };
        taxonomy.add(outline, &mut vec![outline.top])?;
        taxonomy.downward.reverse();
        if let Some(stray) =
            outline.children.keys().find(|name| taxonomy.names.find(name).is_none_or(|node| taxonomy.is_leaf(node)))
        {
            let cause = format!("`children.{stray}` has no children, or `{stray}` is not under the top");
            let remedy = "list it in `values` or under another node, spelt the same, and give it children";
            return Err(Error::new(cause, remedy).quoting(&format!("`children.{stray}`")));
        }
        taxonomy.leaves = (0..taxonomy.children.len() as u32).filter(|&node| taxonomy.is_leaf(node as usize)).collect();
        taxonomy.find_ancestors()?;
        taxonomy.add_ranges(&outline.ranges)?;
        Ok(taxonomy)
    }

    fn leaves_under(&self, node: u64) -> impl Iterator<Item = u32> {
        self.leaves.iter().copied().filter(move |&leaf| self.subsumes(node, leaf.into()))
    }

    /// The leaves under each node that is neither a leaf nor the top.
    pub fn groups(&self) -> IndexMap<String, Vec<String>> {
        let leaves = |node: usize| {
            let under = self.leaves_under(node as u64).map(|leaf| self.names[leaf as usize].to_owned());
            (self.names[node].to_owned(), under.collect())
        };
        (1..self.children.len()).filter(|&node| !self.is_leaf(node)).map(leaves).collect()
    }

    /// The node whose leaves are just those under some others.
    fn node_over(&self, nodes: &[u64]) -> Option<u64> {
        let is_listed = |leaf: u32| nodes.iter().any(|&node| self.subsumes(node, leaf.into()));
        let fits = |&node: &u64| self.leaves.iter().all(|&leaf| self.subsumes(node, leaf.into()) == is_listed(leaf));
        let above = self.ancestors[*nodes.first()? as usize].iter().map(|&node| u64::from(node));
        nodes.iter().copied().take(1).chain(above.rev()).find(fits)
    }

    /// Adds the last node of `path` and all under it.
    fn add<'a>(&mut self, outline: &Outline<'a>, path: &mut Vec<&'a str>) -> Result<u32> {
        let name = path[path.len() - 1];
        if let Some(start) = path[..path.len() - 1].iter().position(|above| *above == name) {
            let cause = format!("the taxonomy has a cycle: {}", path[start..].join(" → "));
            let parent = format!("`children.{}`", path[path.len() - 2]);
            return Err(Error::new(cause, "remove one of these links; no node may lie under itself").quoting(&parent));
        }
        let node = self.names.intern(name)?;
        if node < self.children.len() {
            return Ok(node as u32);
        } else if name == "?" && node > 0 {
            return Err(Error::new("`?` is the top and cannot be a value", "give the value another name"));
        }
        limits::TAXONOMY_NODES.check(node + 1)?;
        limits::TAXONOMY_DEPTH.check(path.len())?;
        self.children.push(Nodes::new());
        self.parents.push(Nodes::new());
        let own = if node == 0 { outline.values } else { &[] };
        for name in own.iter().chain(outline.children.get(name).into_iter().flatten()) {
            path.push(name);
            let child = self.add(outline, path)?;
            path.pop();
            if self.parents[child as usize].contains(&(node as u32)) {
                return Err(listed_twice(name));
            }
            self.children[node].push(child);
            self.parents[child as usize].push(node as u32);
        }
        self.downward.push(node as u32);
        Ok(node as u32)
    }

    fn find_ancestors(&mut self) -> Result<()> {
        self.ancestors = vec![Nodes::new(); self.children.len()];
        let mut pairs = 0;
        for &node in &self.downward {
            let above = self.parents[node as usize].iter().flat_map(|&parent| &self.ancestors[parent as usize]);
            let mut ancestors: Nodes = above.copied().chain([node]).collect();
            pairs += ancestors.len();
            limits::TAXONOMY_PAIRS.check(pairs)?;
            ancestors.sort_unstable();
            ancestors.dedup();
            self.ancestors[node as usize] = ancestors;
        }
        if self.ancestors.len() <= u64::BITS as usize {
            self.ancestor_bits = self.ancestors.iter().map(|own| own.iter().map(|node| 1 << node).sum()).collect();
        }
        Ok(())
    }

    fn add_ranges(&mut self, ranges: &[(&str, [f64; 2])]) -> Result<()> {
        for &(name, [low, high]) in ranges {
            let field = format!("`ranges.{name}`");
            let leaf = self.names.find(name).filter(|&node| self.is_leaf(node));
            let leaf =
                leaf.ok_or_else(|| Error::unknown("leaf", name, self.leaf_names()).at("ranges").quoting(&field))?;
            if low > high {
                return Err(Error::new(format!("the range of `{name}` runs backward"), "put the lower number first")
                    .quoting(&field));
            }
            self.ranges.push((leaf as u32, [low, high]));
        }
        self.ranges.sort_by(|a, b| a.1[0].total_cmp(&b.1[0]));
        match self.ranges.windows(2).find(|pair| pair[0].1[1] >= pair[1].1[0]) {
            Some([(a, _), (b, _)]) => {
                let cause =
                    format!("the ranges of `{}` and `{}` overlap", &self.names[*a as usize], &self.names[*b as usize]);
                Err(Error::new(cause, "ranges include both ends, so start each after the last one ends")
                    .quoting(&format!("`ranges.{}`", &self.names[*b as usize])))
            }
            _ => Ok(()),
        }
    }

    fn is_leaf(&self, node: usize) -> bool {
        self.children[node].is_empty()
    }

    pub fn leaf_names(&self) -> impl Iterator<Item = &str> {
        self.leaves.iter().map(|&leaf| &self.names[leaf as usize])
    }

    pub fn node_count(&self) -> usize {
        self.children.len()
    }

    pub fn is_flat(&self) -> bool {
        self.leaves.len() + 1 == self.children.len()
    }

    pub fn is_tree(&self) -> bool {
        self.parents.iter().all(|parents| parents.len() < 2)
    }

    pub fn has_ranges(&self) -> bool {
        !self.ranges.is_empty()
    }

    pub fn range(&self, leaf: u64) -> Option<[f64; 2]> {
        self.ranges.iter().find(|(node, _)| u64::from(*node) == leaf).map(|(_, range)| *range)
    }

    /// Whether a node lies above another exactly when its leaves include the other's.
    pub fn order_is_inclusion(&self) -> bool {
        self.downward.iter().all(|&node| {
            let children = &self.children[node as usize];
            let above_all = |&other: &u32| children.iter().all(|&child| self.subsumes(other.into(), child.into()));
            let implied = children.first().into_iter().flat_map(|&child| &self.ancestors[child as usize]);
            implied.filter(|other| above_all(other)).all(|&other| self.subsumes(other.into(), node.into()))
        })
    }

    /// The ways to read it as a tree, as far as they matter to some nodes.
    pub fn tree_readings(&self, nodes: impl Iterator<Item = u64>, most: usize) -> Vec<Self> {
        let mut forks: Vec<u32> = nodes.flat_map(|node| self.ancestors[node as usize].clone()).collect();
        forks.retain(|&node| self.parents[node as usize].len() > 1);
        forks.sort_unstable();
        forks.dedup();
        let options =
            forks.iter().map(|&fork| self.parents[fork as usize].iter().map(|&parent| parent.into()).collect());
        let reading = |kept: crate::language::Hypothesis| {
            let mut tree = self.clone();
            for (&fork, &kept) in forks.iter().zip(kept.iter()) {
                for parent in std::mem::replace(&mut tree.parents[fork as usize], [kept as u32].into()) {
                    tree.children[parent as usize].retain(|child| *child != fork || u64::from(parent) == kept);
                }
            }
            tree.find_ancestors().ok().map(|()| tree)
        };
        crate::language::combinations(options.collect()).take(most).filter_map(reading).collect()
    }

    fn leaf_holding(&self, written: &str) -> Option<Result<u64>> {
        let number: f64 = written.parse().ok().filter(|_| !self.ranges.is_empty())?;
        let after = self.ranges.partition_point(|(_, [low, _])| *low <= number);
        let found = self.ranges[..after].last().filter(|(_, [_, high])| number <= *high);
        Some(found.map(|&(leaf, _)| leaf.into()).ok_or_else(|| {
            let ranges: Vec<String> = self.ranges.iter().take(12).map(|(_, range)| show_range(*range)).collect();
            let cause = format!("{} is outside every range of {}", excerpt(written), self.name);
            Error::new(cause, format!("use a number in {}, or widen a range", ranges.join(", ")))
        }))
    }

    fn label(&self, node: usize) -> Vec<String> {
        [self.names[node].to_owned()].into_iter().chain(self.range(node as u64).map(show_range)).collect()
    }

    fn caption(&self) -> Text {
        let unit = (!self.unit.is_empty()).then(|| Text::plain(format!("({})", self.unit)));
        Text::join([Text::plain(&self.name).styled(Style::Strong)].into_iter().chain(unit), " ")
    }
}

fn show_range([low, high]: [f64; 2]) -> String {
    if low == high { low.to_string() } else { format!("{low}–{high}") }
}

impl Attribute for Taxonomy {
    fn name(&self) -> &str {
        &self.name
    }

    fn top(&self) -> u64 {
        0
    }

    fn subsumes(&self, general: u64, specific: u64) -> bool {
        match self.ancestor_bits.get(specific as usize) {
            Some(bits) => bits >> general & 1 == 1,
            None => self.ancestors[specific as usize].binary_search(&(general as u32)).is_ok(),
        }
    }

    fn specialise(&self, from: u64, point: u64, visit: &mut dyn FnMut(Move, u64)) {
        if self.is_flat() {
            let kind = |leaf: u64| if leaf == point { Move::Passed } else { Move::Direct };
            return self.children[from as usize].iter().for_each(|&leaf| visit(kind(leaf.into()), leaf.into()));
        }
        let mut passed: Nodes = [from as u32].into();
        let mut done = 0;
        while let Some(&node) = passed.get(done) {
            for &child in &self.children[node as usize] {
                let parents = &self.parents[child as usize];
                if parents.len() > 1 && parents.iter().any(|parent| passed[..done].contains(parent)) {
                    continue;
                }
                let better = |&parent: &u32| self.subsumes(from, parent.into()) && !self.subsumes(parent.into(), point);
                if self.subsumes(child.into(), point) {
                    passed.push(child);
                    visit(Move::Passed, child.into());
                } else if parents.len() == 1 || !parents.iter().any(better) {
                    visit(if done == 0 { Move::Direct } else { Move::Descended }, child.into());
                }
            }
            done += 1;
        }
    }

    fn generalise(&self, from: u64, point: u64) -> Values {
        if self.subsumes(from, point) {
            return [from].into();
        }
        let common: Nodes =
            self.ancestors[from as usize].iter().copied().filter(|&node| self.subsumes(node.into(), point)).collect();
        let lowest = |node: &&u32| !common.iter().any(|&other| self.parents[other as usize].contains(node));
        common.iter().filter(lowest).map(|&node| node.into()).collect()
    }

    fn generalises_one_way(&self) -> bool {
        self.is_tree()
    }

    fn children(&self, of: u64) -> Values {
        let nearest = |child: &&u32| {
            let between = |&parent: &u32| u64::from(parent) != of && self.subsumes(of, parent.into());
            let parents = &self.parents[**child as usize];
            parents.len() == 1 || !parents.iter().any(between)
        };
        self.children[of as usize].iter().filter(nearest).map(|&child| child.into()).collect()
    }

    fn classes(&self, _landmarks: &[u64]) -> Option<Vec<(u64, u64)>> {
        Some((0..self.children.len() as u64).map(|node| (node, 1)).collect())
    }

    fn point_count(&self) -> u64 {
        self.leaves.len() as u64
    }

    fn point(&self, index: u64) -> u64 {
        self.leaves[index as usize].into()
    }

    fn point_under(&self, value: u64, pick: &mut dyn FnMut(u64) -> u64) -> u64 {
        let covered: SmallVec<u32, 16> = match self.is_leaf(value as usize) {
            true => return value,
            false if value == self.top() => return self.point(pick(self.point_count())),
            false => self.leaves_under(value).collect(),
        };
        covered[pick(covered.len() as u64) as usize].into()
    }

    fn write(&self, value: u64, out: &mut String) {
        out.push_str(&self.names[value as usize]);
    }

    fn words(&self) -> &[String] {
        self.names.all()
    }

    fn exact(&self, nodes: &[Node]) -> Option<u64> {
        Some(self.names.find(&words(nodes)?)? as u64)
    }

    fn read(&self, nodes: &[Node], reader: &mut Reader) -> Result<u64> {
        if reader.is_tolerant()
            && let Some(listed) = super::alternatives(nodes)
        {
            let listed = listed.into_iter().map(|value| self.read(value, reader)).collect::<Result<Vec<u64>>>()?;
            return self.node_over(&listed).ok_or_else(|| not_a(&format!("one value of {}", self.name), nodes, "?"));
        }
        let written =
            words(nodes).ok_or_else(|| not_a(&format!("one value of {}", self.name), nodes, &self.names[1]))?;
        if reader.is_tolerant() && self.names.find(&written).is_none() {
            let range = written.replace("..", "-").replace(['-', '–'], "–").replace(' ', "");
            if let Some((leaf, _)) = self.ranges.iter().find(|(_, other)| show_range(*other) == range) {
                return Ok((*leaf).into());
            } else if let Some(Ok(leaf)) = self.leaf_holding(&written) {
                reader.corrections.push((written.into(), self.show(leaf)));
                return Ok(leaf);
            }
        }
        Ok(self.names.read(&written, &self.name, reader)? as u64)
    }

    fn read_point(&self, nodes: &[Node], reader: &mut Reader) -> Result<(u64, Option<String>)> {
        let written = words(nodes).unwrap_or_default();
        if self.names.find(&written).is_none()
            && let Some(leaf) = self.leaf_holding(&written)
        {
            return Ok((leaf?, Some(written.into())));
        }
        let node = self.read(nodes, reader)?;
        if !self.is_leaf(node as usize) {
            let cause = format!("`{written}` is not a leaf of {}, and an instance holds leaves", self.name);
            let under = self.leaves_under(node).map(|leaf| &self.names[leaf as usize]);
            return Err(Error::new(cause, crate::base::error::suggest("", under)));
        }
        Ok((node, None))
    }

    fn condition(&self, value: u64, wording: &Wording) -> Text {
        say!(wording, "language.is", name = Text::plain(&self.name), value = Text::term(self.show(value)))
    }

    fn condition_on_instance(&self, value: u64, wording: &Wording) -> Text {
        const MOST_NAMED: usize = 12;
        let leaves = self.leaves_under(value).map(u64::from);
        let leaves: Vec<Text> = leaves.take(MOST_NAMED + 1).map(|leaf| Text::term(self.show(leaf))).collect();
        let (phrase, value) = match leaves.len() {
            1 => ("language.is", wording.one_of(leaves)),
            ..=MOST_NAMED => ("language.is-either", wording.one_of(leaves)),
            _ => ("language.is-under", Text::term(self.show(value))),
        };
        say!(wording, phrase, name = Text::plain(&self.name), value = value)
    }

    fn describe(&self, wording: &Wording) -> Text {
        let named = |&node: &u32| match &self.label(node as usize)[..] {
            [name, range] => Text::join([Text::term(name), Text::plain(format!("({range})"))], " "),
            label => Text::term(&label[0]),
        };
        let children = |node: u32| self.children[node as usize].iter().map(named);
        let inner = (1..self.children.len() as u32).filter(|&node| !self.is_leaf(node as usize));
        let groups = inner
            .map(|node| say!(wording, "language.group", name = named(&node), members = wording.all_of(children(node))));
        let (name, top) = (Text::plain(&self.name), Text::term(&self.names[0]));
        let values = wording.one_of(children(0));
        say!(
            wording,
            "language.taxonomy",
            name = name,
            values = values,
            groups = Text::join(groups, "; "),
            top = top,
            top_named = &self.names[0] != "?"
        )
    }

    fn figure(&self, wording: &Wording) -> Option<Figure> {
        if self.children.len() > 120 {
            return None;
        }
        let mut graph = Graph::default();
        (0..self.children.len()).for_each(|node| _ = graph.add(self.label(node), None));
        for (node, children) in self.children.iter().enumerate() {
            children.iter().for_each(|&child| graph.link(node, child as usize));
        }
        Some(Figure { essential: true, ..graph.draw_fitting(self.caption(), self.describe(wording).to_string())? })
    }

    fn as_taxonomy(&self) -> Option<&Taxonomy> {
        Some(self)
    }
}
