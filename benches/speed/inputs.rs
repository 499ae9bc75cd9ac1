//! Problems of any size.

use std::fmt::Write;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

/// G ends with 2^k members.
pub fn haussler(k: usize) -> String {
    let row = |sign: char, no: usize| {
        format!(
            "{sign} [{}]",
            (0..2 * k).map(|slot| if slot / 2 == no { "no" } else { "yes" }).collect::<Vec<_>>().join(", ")
        )
    };
    let attributes: Vec<_> =
        (0..2 * k).map(|slot| json!({ "name": format!("a{slot}"), "values": ["yes", "no"] })).collect();
    let examples: Vec<String> = [row('+', k)].into_iter().chain((0..k).map(|pair| row('-', pair))).collect();
    json!({ "attributes": attributes, "examples": examples }).to_string()
}

pub fn table(rows: usize, rng: &mut ChaCha8Rng) -> String {
    let mut text = "a,b,c,d,e,f,g,h,label\n".to_owned();
    for _ in 0..rows {
        let values: Vec<u8> = (0..8).map(|_| rng.random_range(0..3)).collect();
        values.iter().for_each(|value| _ = write!(text, "v{value},"));
        text += if values[1] == 0 && values[5] == 2 { "yes\n" } else { "no\n" };
    }
    text
}

/// A tree with four children to a node, and the first child of the top as the concept.
pub fn taxonomy(nodes: usize, rng: &mut ChaCha8Rng) -> String {
    let children =
        |node: usize| (4 * node + 1..nodes.min(4 * node + 5)).map(|child| format!("n{child}")).collect::<Vec<_>>();
    let groups: serde_json::Map<_, _> =
        (1..(nodes - 1) / 4).map(|node| (format!("n{node}"), json!(children(node)))).collect();
    let example = |_| {
        let leaf = rng.random_range(nodes / 2..nodes - 4);
        let positive =
            std::iter::successors(Some(leaf), |node| node.checked_sub(1).map(|node| node / 4)).any(|node| node == 1);
        format!("{} [n{leaf}]", if positive { '+' } else { '-' })
    };
    json!({ "attributes": [{ "name": "Node", "values": children(0), "children": groups }], "examples": (0..30).map(example).collect::<Vec<_>>() }).to_string()
}
