//! PDFs as a printer gets them.

use lopdf::Document;

use crate::command::Desk;
use crate::exam_folder::SMALL;

fn pdf(desk: &Desk, name: &str) -> Document {
    Document::load_mem(&desk.bytes(name)).unwrap()
}

fn pages(desk: &Desk, name: &str) -> Vec<String> {
    pdf_extract::extract_text_from_mem_by_pages(&desk.bytes(name)).unwrap()
}

fn page_width(pdf: &Document) -> f32 {
    let page = pdf.get_dictionary(pdf.page_iter().next().unwrap()).unwrap();
    page.get(b"MediaBox").unwrap().as_array().unwrap()[2].as_float().unwrap().round()
}

#[test]
fn the_print_file_starts_each_paper_on_a_fresh_sheet() {
    let desk = Desk::with(SMALL);
    desk.write("class.csv", "id,name\n03,Ann Lee\n01,Борис Ω\n02,Cy\n");
    desk.generate("--seed 5 --roster class.csv --format md --print --paper-size letter --large-print-for 01 --out a");
    let papers = ["03", "01", "02"].map(|id| pages(&desk, &format!("a/papers/{id}.pdf")));
    assert!(papers[0][0].contains("Ann Lee") && papers[1][0].contains("Борис"));
    assert!(papers[0].len() == 1 && papers[1].len() > 1, "large print takes more pages");
    let mut expected = Vec::new();
    for paper in papers {
        expected.extend(paper);
        expected.resize(expected.len().next_multiple_of(2), String::new());
    }
    assert_eq!(pages(&desk, "a/print.pdf"), expected);
    assert_eq!(page_width(&pdf(&desk, "a/print.pdf")), 612.0);

    let large = desk.bytes("a/papers/01.pdf");
    assert!(desk.generate("--redraw 02 --format pdf --out a").contains("out of date"));
    assert!(!desk.path("a/print.pdf").exists());
    assert!(large == desk.bytes("a/papers/01.pdf"), "the size and the large print are remembered");
}

#[test]
fn a_name_in_a_joining_script_is_not_set_in_the_mathematical_font() {
    let desk = Desk::with(r#"questions = [{ kind = "counting", problem = "colours" }]"#);
    desk.write("class.csv", "id,name\n2,प्रिया\n");
    desk.generate("--seed 5 --roster class.csv --format pdf --out a");
    let bold_mathematics = regex::bytes::Regex::new("NewCMMath-Bold").unwrap();
    assert!(!bold_mathematics.is_match(&desk.bytes("a/papers/2.pdf")));
}

#[test]
fn a_name_that_no_font_has_is_reported_and_the_id_still_prints() {
    let desk = Desk::with(SMALL);
    desk.write("class.csv", "id,name\n0041,Ann\n0042,\u{10fffd}\n");
    let messages = desk.generate("--seed 5 --roster class.csv --format pdf --out a");
    assert!(messages.contains("no installed font has \u{10fffd}, so paper 0042 shows"), "{messages}");
    assert!(pages(&desk, "a/papers/0042.pdf").iter().all(|page| page.contains("0042")));
    let paper = pdf(&desk, "a/papers/0041.pdf");
    assert!(paper.catalog().unwrap().has(b"StructTreeRoot"), "it is tagged");
    assert_eq!(page_width(&paper), 595.0);
}
