//! Layered drawings of taxonomies and Hasse diagrams.
//!
//! Unlike a general layout library, this starts from the author's order and leaves it only for one
//! that is clearly tidier, so months and number ranges stay in sequence.

use super::Text;
use super::figure::{Figure, Ink, LABEL_HEIGHT, PAGE_WIDTH, Point, label_width};

/// An acyclic graph whose edges point from the general to the specific.
#[derive(Default)]
pub struct Graph {
    nodes: Vec<Node>,
}

#[derive(Default, Clone)]
struct Node {
    /// The label, line by line. A node without one is a bend in a long edge.
    lines: Vec<String>,
    outline: Option<Ink>,
    parents: Vec<usize>,
    children: Vec<usize>,
}

impl Node {
    fn size(&self) -> Point {
        let padding = if self.outline.is_some() { 7.0 } else { 0.0 };
        let width = self.lines.iter().map(|line| label_width(line)).fold(0.0, f64::max);
        let height = LABEL_HEIGHT + LINE_PITCH * (self.lines.len() as f64 - 1.0);
        (width + padding, height + padding / 3.0)
    }
}

const LINE_PITCH: f64 = 10.0;

/// Whether the order in which the nodes were added means anything to a reader.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    Written,
    Any,
}

impl Graph {
    pub fn add(&mut self, lines: Vec<String>, outline: Option<Ink>) -> usize {
        self.nodes.push(Node { lines, outline, ..Node::default() });
        self.nodes.len() - 1
    }

    pub fn link(&mut self, parent: usize, child: usize) {
        self.nodes[parent].children.push(child);
        self.nodes[child].parents.push(parent);
    }

    /// Top down, if that fits the page.
    pub fn draw_down(&self, caption: Text, alt: String) -> Option<Figure> {
        Some(self.draw(caption, alt, false, Order::Any)).filter(|figure| figure.width <= PAGE_WIDTH)
    }

    /// A taxonomy: top down, or else left to right, if either fits the page.
    pub fn draw_fitting(&self, caption: Text, alt: String) -> Option<Figure> {
        let fits = |figure: &Figure| figure.width <= PAGE_WIDTH && figure.height <= 560.0;
        [false, true]
            .into_iter()
            .map(|sideways| self.draw(caption.clone(), alt.clone(), sideways, Order::Written))
            .find(fits)
    }

    fn draw(&self, caption: Text, alt: String, sideways: bool, order: Order) -> Figure {
        let mut graph = Graph { nodes: self.nodes.clone() };
        let mut layers = graph.layers();
        let written = layers.clone();
        graph.untangle(&mut layers);
        // One stray edge, as from Autumn back to December, crosses many and is still easy to follow.
        if order == Order::Written && layers != written && graph.strays(&written) <= 2 * graph.strays(&layers) {
            layers = written;
        }
        // Positions are worked out along a layer and across the layers, then turned if need be.
        let turn = |(a, b): Point| if sideways { (b, a) } else { (a, b) };
        let sizes: Vec<Point> = graph.nodes.iter().map(|node| turn(node.size())).collect();
        let along = graph.spread(&layers, &sizes, if sideways { 0.0 } else { 6.0 });
        let (mut across, mut bands) = (vec![0.0; sizes.len()], vec![(0.0, 0.0); sizes.len()]);
        let mut depth = 1.0;
        for layer in &layers {
            let rise = |&node: &usize| {
                graph.nodes[node].parents.iter().map(|&up| (along[up] - along[node]).abs()).fold(0.0, f64::max)
            };
            if depth > 1.0 {
                let least = if sideways { 26.0 } else { 13.0 };
                depth += (layer.iter().map(rise).fold(0.0, f64::max) / 6.0).clamp(least, 30.0);
            }
            let thickness = layer.iter().map(|&node| sizes[node].1).fold(0.0, f64::max);
            for &node in layer {
                let flush = sideways || graph.nodes[node].outline.is_none();
                across[node] = depth + if flush { sizes[node].1 } else { thickness } / 2.0;
                bands[node] = (depth, depth + thickness);
            }
            depth += thickness;
        }
        let breadth = along.iter().zip(&sizes).map(|(at, size)| at + size.0 / 2.0).fold(0.0, f64::max);
        let mut figure = Figure::new(caption, alt, turn((breadth + 1.0, depth + 1.0)));
        let margin = if sideways { 2.0 } else { 0.0 };
        let ends = |node: usize| match graph.nodes[node].lines.len() {
            0 => bands[node],
            _ => (across[node] - sizes[node].1 / 2.0 - margin, across[node] + sizes[node].1 / 2.0 + margin),
        };
        for (index, node) in graph.nodes.iter().enumerate() {
            let (entry, exit) = ends(index);
            for &child in &node.children {
                figure.line(turn((along[index], exit)), turn((along[child], ends(child).0)), Ink::Plain);
            }
            if node.lines.is_empty() {
                figure.line(turn((along[index], entry)), turn((along[index], exit)), Ink::Plain);
            }
            let (x, y) = turn((along[index], across[index]));
            if let Some(ink) = node.outline {
                figure.frame((x, y), node.size(), 3.0, true, ink);
            }
            for (row, line) in node.lines.iter().enumerate() {
                let offset = LINE_PITCH * (row as f64 - (node.lines.len() as f64 - 1.0) / 2.0);
                figure.label((x, y + offset), line, Ink::Plain);
            }
        }
        figure
    }

    /// Puts each node one layer under its lowest parent, and bends edges that span several layers.
    fn layers(&mut self) -> Vec<Vec<usize>> {
        let mut level = vec![0; self.nodes.len()];
        let mut waiting: Vec<usize> = self.nodes.iter().map(|node| node.parents.len()).collect();
        let roots: Vec<usize> = (0..level.len()).filter(|&node| waiting[node] == 0).collect();
        let mut ready = roots.clone();
        while let Some(node) = ready.pop() {
            for &child in &self.nodes[node].children {
                level[child] = level[child].max(level[node] + 1);
                waiting[child] -= 1;
                ready.extend((waiting[child] == 0).then_some(child));
            }
        }
        let mut layers = vec![roots];
        loop {
            let mut next = Vec::new();
            for &node in &layers[layers.len() - 1] {
                for position in 0..self.nodes[node].children.len() {
                    let mut child = self.nodes[node].children[position];
                    if level[child] > layers.len() {
                        let bend = self.nodes.len();
                        self.nodes.push(Node { parents: vec![node], children: vec![child], ..Node::default() });
                        level.push(layers.len());
                        self.nodes[child].parents.iter_mut().filter(|up| **up == node).for_each(|up| *up = bend);
                        self.nodes[node].children[position] = bend;
                        child = bend;
                    }
                    if !next.contains(&child) {
                        next.push(child);
                    }
                }
            }
            if next.is_empty() {
                return layers;
            }
            layers.push(next);
        }
    }

    /// Sorts layers by their neighbours' mean rank, keeping the order with the fewest crossings.
    fn untangle(&self, best: &mut Vec<Vec<usize>>) {
        let mut fewest = self.crossings(best);
        let mut layers = best.clone();
        for sweep in 0..8 {
            if fewest == 0 {
                return;
            }
            for (layer, down) in sweep_order(layers.len(), sweep) {
                let rank = self.ranks(&layers);
                layers[layer].sort_by(|&a, &b| self.pull(a, down, &rank).total_cmp(&self.pull(b, down, &rank)));
            }
            let crossings = self.crossings(&layers);
            if crossings < fewest {
                (fewest, *best) = (crossings, layers.clone());
            }
        }
    }

    fn ranks(&self, layers: &[Vec<usize>]) -> Vec<f64> {
        let mut rank = vec![0.0; self.nodes.len()];
        for layer in layers {
            layer.iter().enumerate().for_each(|(index, &node)| rank[node] = (index as f64 + 0.5) / layer.len() as f64);
        }
        rank
    }

    /// The mean position of a node's parents or children, or its own if it has none.
    fn pull(&self, node: usize, to_parents: bool, position: &[f64]) -> f64 {
        match if to_parents { &self.nodes[node].parents } else { &self.nodes[node].children } {
            neighbours if neighbours.is_empty() => position[node],
            neighbours => neighbours.iter().map(|&other| position[other]).sum::<f64>() / neighbours.len() as f64,
        }
    }

    /// For each layer, the ranks of both ends of the edges that leave it.
    fn edges(&self, layers: &[Vec<usize>]) -> impl Iterator<Item = Vec<Point>> {
        let rank = self.ranks(layers);
        layers.iter().map(move |layer| {
            let rank = &rank;
            let from = |&node: &usize| self.nodes[node].children.iter().map(move |&child| (rank[node], rank[child]));
            layer.iter().flat_map(from).collect()
        })
    }

    fn crossings(&self, layers: &[Vec<usize>]) -> usize {
        let among = |edges: Vec<Point>| {
            edges.iter().map(|a| edges.iter().filter(|b| a.0 < b.0 && a.1 > b.1).count()).sum::<usize>()
        };
        self.edges(layers).map(among).sum()
    }

    /// The fewest edges that would have to go to leave no crossing.
    fn strays(&self, layers: &[Vec<usize>]) -> usize {
        let among = |mut edges: Vec<Point>| {
            edges.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
            // Edges that do not cross have their lower ends in order too.
            let mut ends: Vec<f64> = Vec::new();
            for &(_, end) in &edges {
                match ends.partition_point(|&other| other <= end) {
                    at if at == ends.len() => ends.push(end),
                    at => ends[at] = end,
                }
            }
            edges.len() - ends.len()
        };
        self.edges(layers).map(among).sum()
    }

    /// Positions along the layers: near each node's neighbours, without overlap, from 1.
    fn spread(&self, layers: &[Vec<usize>], sizes: &[Point], gap: f64) -> Vec<f64> {
        let mut along = vec![0.0; sizes.len()];
        // The last sweep goes up, which centres parents over their children.
        for (layer, down) in (0..8).flat_map(|sweep| sweep_order(layers.len(), sweep)) {
            // Runs of touching nodes: their first index, and the sum of where each wants the layer to start.
            let mut runs: Vec<(usize, f64)> = Vec::new();
            let mut offsets = Vec::new();
            let mut end = 0.0;
            for (index, &node) in layers[layer].iter().enumerate() {
                offsets.push(end + sizes[node].0 / 2.0);
                end += sizes[node].0 + gap;
                let mut run = (index, self.pull(node, down, &along) - offsets[index]);
                while let Some(last) =
                    runs.pop_if(|last| last.1 / (run.0 - last.0) as f64 >= run.1 / (index + 1 - run.0) as f64)
                {
                    run = (last.0, last.1 + run.1);
                }
                runs.push(run);
            }
            let mut stop = offsets.len();
            for &(first, sum) in runs.iter().rev() {
                (first..stop)
                    .for_each(|index| along[layers[layer][index]] = sum / (stop - first) as f64 + offsets[index]);
                stop = first;
            }
        }
        let start = along.iter().zip(sizes).map(|(at, size)| at - size.0 / 2.0).fold(f64::MAX, f64::min);
        along.iter().map(|at| at - start + 1.0).collect()
    }
}

/// Layer numbers, downward on even sweeps and upward on odd ones.
fn sweep_order(layers: usize, sweep: usize) -> impl Iterator<Item = (usize, bool)> {
    let down = sweep.is_multiple_of(2);
    (0..layers).map(move |index| (if down { index } else { layers - 1 - index }, down))
}
