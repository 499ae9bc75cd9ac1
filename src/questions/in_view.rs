//! Keeps what a question is about on the same page as the room for its answers.

use std::ops::Range;

use super::Posed;
use crate::document::Block;

/// Nearly half of a page, beyond which repeating something would leave too little room to write.
const MOST_LINES: usize = 22;

/// The stretch of a prompt with its figures and data. A trace names each example above its boxes, so it
/// needs no more than its starting borders.
pub(super) fn needed(prompt: &[Block], is_trace: bool) -> Range<usize> {
    let is_figure = |block: &Block| matches!(block, Block::Figures { .. } | Block::Picture(_));
    let is_data = |block: &Block| is_figure(block) || matches!(block, Block::Table(_) | Block::Note { .. });
    let ends = |block: &Block| if is_trace { matches!(block, Block::Note { .. }) } else { is_data(block) };
    let all = prompt.iter().position(is_data).zip(prompt.iter().rposition(ends));
    let figures = prompt.iter().position(is_figure).map(|first| (first, first));
    let mut stretches = all.into_iter().chain(figures).map(|(first, last)| first..last + 1);
    stretches.find(|own| Block::lines(&prompt[own.clone()]) <= MOST_LINES).unwrap_or_default()
}

impl Posed {
    /// Groups the student's blocks for a printed page: a short question stays whole, and a long one repeats what is
    /// needed on each page that it runs on to.
    pub fn keep_in_view(&mut self) {
        if !self.needed.is_empty() {
            let blocks = Vec::from_iter(self.paper.drain(self.needed.start..self.paper.len() - self.independent));
            // A heading and a story must not be left behind at the foot of a page.
            for block in &mut self.paper[..self.needed.start] {
                if let Block::Paragraph { lead, .. } = block {
                    *lead = true;
                }
            }
            let short = Block::lines(&blocks) <= MOST_LINES + 6;
            self.paper.insert(self.needed.start, Block::Group { blocks, short, in_view: self.needed.len() });
        }
    }
}
