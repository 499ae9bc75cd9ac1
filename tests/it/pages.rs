//! What stands on each printed page.

use crate::command::Desk;

fn pages(desk: &Desk, name: &str) -> Vec<String> {
    let pages = pdf_extract::extract_text_by_pages(desk.path(name)).unwrap();
    pages.iter().map(|page| page.split_whitespace().collect()).collect()
}

#[test]
fn every_page_with_a_step_or_a_part_has_all_of_its_taxonomies() {
    for seed in 1..=3 {
        let desk = Desk::new();
        desk.ok(&format!("generate exercise-exam --seed {seed} --format pdf --out a"));
        let (pages, key) = (pages(&desk, "a/papers/001.pdf"), desk.key("a/keys/001.json"));
        let whole = pages.join("\n");
        assert_eq!(whole.matches("Inaproblemaboutteas").count(), 1);
        for (question, number) in key.questions.iter().zip(1..) {
            let start = whole.find(&format!("Question{number}.{}", ["C", "C", "R", "M", "F"][number - 1])).unwrap();
            let end =
                whole[start..].find(&format!("Question{}.", number + 1)).map_or(whole.len(), |length| start + length);
            let file = question.problem.as_ref().unwrap().to_file();
            let groups = Vec::from_iter(
                file.attributes.iter().flat_map(|own| own.children.keys()).map(|name| name.replace(' ', "")),
            );
            let boxed = Vec::from_iter(
                whole[start..end]
                    .lines()
                    .filter(|page| page.contains("(b)") || page.contains("Example2:") || page.contains("Howdoes")),
            );
            assert!(
                !boxed.is_empty() && boxed.iter().all(|page| groups.iter().all(|group| page.contains(group))),
                "seed {seed}, question {number}"
            );
        }
    }
}

#[test]
fn markers_get_a_page_for_each_version_and_each_paper_shows_its_letter() {
    let desk = Desk::new();
    desk.write("class.csv", "id,name\n1,A\n2,B\n3,C\n4,D\n5,E\n");
    desk.ok("generate exercise-exam --seed 1 --variants 4 --roster class.csv --format pdf --out a");
    let guide = pages(&desk, "a/keys/markers/guide.pdf");
    assert_eq!(guide.len(), 4);
    for id in 1..=5 {
        let code = desk.key(&format!("a/keys/{id}.json")).code;
        let version =
            format!("Version{}", ["A", "B", "C", "D"][guide.iter().position(|page| page.contains(&code)).unwrap()]);
        assert!(
            guide.iter().any(|page| page.contains(&code) && page.contains(&version) && page.contains("Likelywrong"))
        );
        assert!(pages(&desk, &format!("a/papers/{id}.pdf")).iter().all(|page| page.contains(&version)));
    }
}

#[test]
fn the_built_in_papers_have_their_marks_in_halves() {
    let desk = Desk::new();
    for blueprint in ["practice", "exercise-exam", "homework", "theory-exam", "neighbours"] {
        desk.ok(&format!("generate {blueprint} --seed 1 --format text --out {blueprint}"));
        for question in desk.key(&format!("{blueprint}/keys/001.json")).questions {
            let mut shares =
                question.parts.iter().map(|part| part.marks).chain(question.steps.iter().map(|step| step.total()));
            assert!(shares.all(|marks| marks.0 % 0.5 == 0.0), "{blueprint}: {}", question.kind);
        }
    }
}

#[test]
fn a_taxonomy_is_drawn_in_its_written_order() {
    let desk = Desk::new();
    desk.ok("solve muscle-strain --out a.html");
    let html = desk.read("a.html");
    let x = |month: &str| {
        let label = regex::Regex::new(&format!(r#"x="([\d.]+)"[^>]*>{month}\w*</text>"#)).unwrap();
        label.captures(&html).unwrap()[1].parse::<f64>().unwrap()
    };
    assert!(!(x("May")..x("Jun")).contains(&x("Dec")) && x("May") < x("Jun"));
}
