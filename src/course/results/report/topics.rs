//! The report's figures for each step, part and statement, and the ones that most of the class got wrong.

use super::tally::{Count, Tally, Topic, Wrong};
use crate::answers::Key;
use crate::document::{Block, Table, Text, Tone, Wording, say};

pub struct Topics<'a> {
    pub tally: &'a Tally,
    pub key: &'a Key,
    pub wording: &'a Wording,
}

impl Topics<'_> {
    /// Those that a third or more got wrong or left blank, the most students first.
    pub fn to_teach_again(&self) -> Vec<Block> {
        const MOST_NAMED: usize = 6;
        let missed = |count: &Count| count.wrong + count.blank;
        let mut weak =
            Vec::from_iter(self.tally.counts.iter().filter(|(_, own)| own.wrong > 1 && 3 * missed(own) >= own.all()));
        weak.sort_by_key(|(_, count)| std::cmp::Reverse(count.wrong));
        let note = |((question, topic), count): (&(usize, Topic), &Count)| {
            let title = say!(
                self.wording,
                "report.weak",
                question = question + 1,
                title = self.key.questions[*question].title(self.wording),
                topic = self.name(topic),
                wrong = count.wrong,
                blank = count.blank,
                all = count.all()
            );
            let commonest =
                count.commonest().map(|_| say!(self.wording, "report.weak-commonest", answer = self.commonest(count)));
            let why = count.asks.get().filter(|_| !count.varies).map(|(_, why)| Text::plain(why));
            let lines = [Some(self.asks(count)), commonest, why].into_iter().flatten().filter(|line| !line.is_empty());
            Block::note(Tone::Bad, title, lines.collect())
        };
        let help = Block::lead(say!(self.wording, "report.again-help", any = !weak.is_empty()));
        [help].into_iter().chain(weak.into_iter().take(MOST_NAMED).map(note)).collect()
    }

    /// One question's table. Of many statements, those with the most wrong answers stand first and the rest are folded.
    pub fn table(&self, question: usize) -> Vec<Block> {
        const MOST_SHOWN: usize = 15;
        let mut counts = Vec::from_iter(self.tally.counts.iter().filter(|((own, _), _)| *own == question));
        counts.sort_by_key(|((_, topic), count)| {
            matches!(topic, Topic::Statement(_) | Topic::Claim(_)).then_some(std::cmp::Reverse(count.wrong))
        });
        let table = |counts: &[(&(usize, Topic), &Count)]| {
            let row = |((_, topic), count): &(&(usize, Topic), &Count)| {
                let what = Text::join([self.name(topic), self.asks(count)], " ");
                [what]
                    .into_iter()
                    .chain([count.right, count.wrong, count.blank].map(Text::plain))
                    .chain([self.commonest(count)])
                    .collect()
            };
            let header = ["topic", "right", "wrong", "blank", "commonest"]
                .map(|own| say!(self.wording, format!("report.column-{own}")));
            Block::Table(Table { widths: vec![1, 0, 0, 0, 1], ..Table::of_text(header.into(), counts.iter().map(row)) })
        };
        let (shown, rest) = counts.split_at(counts.len().min(MOST_SHOWN));
        let folded = (!rest.is_empty()).then(|| Block::Solution {
            title: say!(self.wording, "report.more", count = rest.len()),
            blocks: vec![table(rest)],
        });
        (!shown.is_empty()).then(|| table(shown)).into_iter().chain(folded).collect()
    }

    fn name(&self, topic: &Topic) -> Text {
        match topic {
            Topic::Step(step) => say!(self.wording, "report.step", number = step + 1),
            Topic::Part(label) => Text::plain(format!("({label})")),
            Topic::Statement(_) | Topic::Claim(_) => Text::default(),
        }
    }

    fn asks(&self, count: &Count) -> Text {
        let asks = count.asks.get().map(|(asks, _)| Text::plain(asks));
        asks.map(|asks| if count.varies { say!(self.wording, "report.such-as", asks = asks) } else { asks })
            .unwrap_or_default()
    }

    fn commonest(&self, count: &Count) -> Text {
        let Some((wrong, times)) = count.commonest() else { return Text::plain("–") };
        let answer = match wrong {
            Wrong::Mistake(mistake) => say!(self.wording, format!("mistakes.{}", mistake.name())),
            Wrong::Answer { given, right } => {
                say!(self.wording, "report.in-place-of", given = Text::term(given), right = Text::term(right))
            }
        };
        say!(self.wording, "report.times", answer = answer, times = times)
    }
}
