//! Simulated scripts, right and wrong, are read as they were crossed, or else go to a person.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use vsexam::internals::answers::Key;
use vsexam::internals::document::Wording;
use vsexam::internals::scan::files::File;
use vsexam::internals::scan::{Found, Mark, PageReading, Plan, Transcript};

use crate::course::Course;
use crate::own_answers::mark;
use crate::simulated_paper::{Sheet, jpeg};

pub fn paper(course: &Course, id: &str) -> (Key, Plan) {
    let plan = serde_json::from_str(&course.read(&format!("exam/keys/{id}.boxes.json"))).unwrap();
    (Key::from_json(&course.read(&format!("exam/keys/{id}.json"))).unwrap(), plan)
}

/// What a perfect reader sees of the model answer.
fn model(plan: &Plan, page: usize) -> PageReading {
    let marks = plan
        .boxes
        .iter()
        .filter(|own| own.page == page)
        .map(|own| if own.crossed { Mark::Crossed } else { Mark::Empty });
    let written = vec![false; plan.fields.iter().filter(|own| own.page == page).count()];
    PageReading { marks: marks.collect(), written, stray: None, is_in_place: true }
}

#[test]
fn the_model_crosses_earn_all_that_has_a_grid_in_every_language() {
    for blueprint in ["tour", "exercise-exam", "neighbours", "quiz"] {
        let course = Course::empty();
        course.run(&format!("generate {blueprint} --seed 2 --variants 2 --scan grid --out exam"));
        for id in ["001", "002"] {
            let (key, plan) = paper(&course, id);
            let pages = Vec::from_iter((1..=plan.pages).map(|page| model(&plan, page)));
            let transcript = Transcript::new(&key, &plan, &(1..).zip(&pages).collect(), Wording::builtin());
            assert!(transcript.queries.is_empty(), "{blueprint}: {}", transcript.queries[0].why);
            let marked = mark(&key, &transcript.sheet);
            assert!(marked.review.is_empty(), "{blueprint}: {:?}", marked.review);
            for (question, number) in marked.questions.iter().zip(1..) {
                let by_hand = plan.fields.iter().filter(|own| own.question == number && !own.is_working);
                let by_hand = Vec::from_iter(by_hand.map(|own| own.holds.into()));
                let mut crossed = question.pieces().filter(|(piece, _)| !by_hand.contains(piece));
                assert!(
                    crossed.all(|(piece, _)| !question.has_lost(piece)),
                    "{blueprint} {id} {number}\n{}",
                    transcript.sheet
                );
            }
        }
    }
}

/// Of so many scripts, those that need a person. Panics at one that is misread in silence.
fn sent_to_a_person(scripts: u64, first_seed: u64, device: fn(&Sheet, &mut ChaCha8Rng) -> image::GrayImage) -> usize {
    let course = Course::empty();
    course.write("roster.csv", "id,name\n1,Ada Ash\n2,Bo Birch\n3,Cy Cedar\n4,Di Dogwood\n");
    course.run("generate quiz --seed 8 --roster roster.csv --scan grid --out exam");
    let papers = ["1", "2", "3", "4"].map(|id| {
        let ((key, plan), pdf) = (paper(&course, id), course.bytes(&format!("exam/papers/{id}.pdf")));
        let sheets = Vec::from_iter(
            (plan.grid_from..=plan.pages).map(|page| (page, Sheet::printed(pdf.clone(), page, plan.size))),
        );
        (key, plan, sheets)
    });
    let needs_person = |&seed: &u64| {
        let (random, (key, plan, sheets)) = (&mut ChaCha8Rng::seed_from_u64(seed), &papers[seed as usize % 4]);
        let transcript = |pages: &[PageReading]| {
            Transcript::new(key, plan, &(plan.grid_from..).zip(pages).collect(), Wording::builtin())
        };
        let mut meant = Vec::from_iter(sheets.iter().map(|(page, _)| model(plan, *page)));
        // Slips and second thoughts, of those that leave every row one answer.
        for _ in 0..seed % 3 * 10 {
            let (page, before) = (random.random_range(0..meant.len()), meant.clone());
            let (at, marks) = (random.random_range(1..meant[page].marks.len()), &mut meant[page].marks);
            match marks[at - 1] {
                Mark::Crossed => {
                    (marks[at - 1], marks[at]) = (*[Mark::Empty, Mark::Filled].choose(random).unwrap(), Mark::Crossed)
                }
                _ => marks[at] = if seed % 2 == 0 { Mark::Crossed } else { Mark::Filled },
            }
            if !transcript(&meant).queries.is_empty() {
                meant = before;
            }
        }
        let read = sheets.iter().zip(&meant).map(|((page, sheet), meant)| {
            let mut sheet = sheet.clone();
            sheet.take_a_pen(random);
            for (tick, mark) in plan.boxes.iter().filter(|own| own.page == *page).zip(&meant.marks) {
                match mark {
                    Mark::Crossed => sheet.cross(tick.area(), random),
                    Mark::Filled => sheet.fill(tick.area(), random),
                    _ => {}
                }
            }
            let bytes = jpeg(&device(&sheet, random));
            let found = Found::new(File::new(bytes).unwrap().page(0).unwrap());
            found.code.as_ref().filter(|code| code.page == *page)?;
            Some(PageReading::new(&found.page(plan.size), plan, *page))
        });
        let Some(read) = read.collect::<Option<Vec<_>>>().map(|pages| transcript(&pages)) else {
            println!("{seed}: no code");
            return true;
        };
        read.queries.iter().for_each(|query| println!("{seed}: {}", query.why));
        assert!(
            !read.queries.is_empty() || read.sheet == transcript(&meant).sheet,
            "{seed} is misread:\n{}",
            read.sheet
        );
        !read.queries.is_empty()
    };
    let count = (first_seed..first_seed + scripts).into_par_iter().filter(needs_person).count();
    println!("{count} of {scripts} need a person");
    count
}

#[test]
fn a_few_scans_and_photos_are_read_as_they_were_crossed() {
    assert!(sent_to_a_person(6, 0, Sheet::scanned) + sent_to_a_person(6, 0, Sheet::photographed) <= 1);
}

#[test]
#[ignore = "takes minutes"]
fn no_scan_is_misread_in_silence_and_98_in_100_need_no_person() {
    assert!(sent_to_a_person(200, 5_000, Sheet::scanned) <= 4);
}

#[test]
#[ignore = "takes minutes"]
fn no_photo_is_misread_in_silence_and_90_in_100_need_no_person() {
    assert!(sent_to_a_person(100, 6_000, Sheet::photographed) <= 10);
}
