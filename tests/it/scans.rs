//! Piles of simulated paper go through `grade`.

use image::GrayImage;
use lopdf::{Document, Object, Stream, dictionary};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::course::{Course, GRADE};
use crate::scan_accuracy::paper;
use crate::simulated_paper::{Sheet, jpeg};

const CLASS: &str = "id,name\n1,Ada Ash\n2,Bo Birch\n3,Cy Cedar\n4,Di Dogwood\n5,Em Elm\n";

fn exam(options: &str) -> (Course, ChaCha8Rng) {
    let course = Course::empty();
    course.write("roster.csv", CLASS);
    course.run(&format!("generate quiz --seed 4 --out exam {options}"));
    (course, ChaCha8Rng::seed_from_u64(1))
}

/// A page with the model answer's crosses.
fn crossed(course: &Course, id: &str, page: usize, random: &mut ChaCha8Rng) -> Sheet {
    let (_, plan) = paper(course, id);
    let mut sheet = Sheet::printed(course.bytes(&format!("exam/papers/{id}.pdf")), page, plan.size);
    plan.boxes.iter().filter(|own| own.page == page && own.crossed).for_each(|own| sheet.cross(own.area(), random));
    sheet
}

fn grid(course: &Course, id: &str, random: &mut ChaCha8Rng) -> Vec<Sheet> {
    let (_, plan) = paper(course, id);
    (plan.grid_from..=plan.pages).map(|page| crossed(course, id, page, random)).collect()
}

/// As an office scanner writes it.
fn pdf(pages: &[GrayImage]) -> Vec<u8> {
    let mut document = Document::with_version("1.4");
    let tree = document.new_object_id();
    let page = |image: &GrayImage| {
        let about = dictionary! {
            "Subtype" => "Image", "Width" => image.width(), "Height" => image.height(),
            "ColorSpace" => "DeviceGray", "BitsPerComponent" => 8, "Filter" => "DCTDecode",
        };
        let image = document.add_object(Stream::new(about, jpeg(image)));
        let contents = document.add_object(Stream::new(dictionary! {}, b"595 0 0 842 0 0 cm /I Do".into()));
        Object::from(document.add_object(dictionary! {
            "Type" => "Page", "Parent" => tree, "Contents" => contents,
            "MediaBox" => [0, 0, 595, 842].map(Object::from).to_vec(),
            "Resources" => dictionary! { "XObject" => dictionary! { "I" => image } },
        }))
    };
    let kids = Vec::from_iter(pages.iter().map(page));
    document.set_object(tree, dictionary! { "Type" => "Pages", "Count" => kids.len() as u32, "Kids" => kids });
    let root = document.add_object(dictionary! { "Type" => "Catalog", "Pages" => tree });
    document.trailer.set("Root", root);
    let mut bytes = Vec::new();
    document.save_to(&mut bytes).unwrap();
    bytes
}

fn hand_in(course: &Course, name: &str, sheets: &[Sheet], random: &mut ChaCha8Rng) {
    course.write(name, pdf(&Vec::from_iter(sheets.iter().map(|sheet| sheet.scanned(random)))));
}

/// Why a paper's script goes to a person.
fn reasons(scripts: &[serde_json::Value], paper: &str) -> Vec<String> {
    let items = scripts.iter().filter(|own| own["paper"] == paper).flat_map(|own| own["review"].as_array().unwrap());
    items.map(|item| item["why"].as_str().unwrap().into()).collect()
}

#[test]
fn a_pile_in_any_order_and_format_is_marked_in_batches_with_its_pages_in_the_feedback() {
    let (course, ref mut random) = exam("--roster roster.csv --scan grid");
    let (mut pile, out_of) = (grid(&course, "1", random), paper(&course, "1").0.marks().to_string());
    pile.extend([pile[0].blank(), pile[0].clone()].into_iter().chain(grid(&course, "2", random)));
    pile.reverse();
    hand_in(&course, "in/pile.pdf", &pile, random);
    course.run(GRADE);
    for (sheet, page) in grid(&course, "3", random).iter().zip(1..) {
        course.write(&format!("later/photo {page}.JPG"), jpeg(&sheet.photographed(random)));
    }
    let mut tiff =
        tiff::encoder::TiffEncoder::new(std::fs::File::create(course.path("later/scan.tif")).unwrap()).unwrap();
    for image in grid(&course, "4", random).iter().map(|sheet| sheet.scanned(random)) {
        tiff.write_image::<tiff::encoder::colortype::Gray8>(image.width(), image.height(), &image).unwrap();
    }
    for (sheet, page) in grid(&course, "5", random).iter().chain(&pile[..1]).zip(1..) {
        sheet.scanned(random).save(course.path(&format!("later/{page}.png"))).unwrap();
    }
    let originals = course.tree("later");
    course.run("grade exam later --out out");
    ["1", "2", "3", "4", "5"].iter().for_each(|id| course.expect(id, &out_of, "marked"));
    assert_eq!((course.table("out/gradebook.csv").len(), course.tree("later")), (5, originals));
    let feedback = course.read("out/feedback/3.html");
    assert!(feedback.contains("data:image/jpeg") && feedback.contains("Step 1: "));
}

#[test]
fn each_fault_on_paper_is_one_item_with_its_picture() {
    let (course, ref mut random) = exam("--roster roster.csv --scan grid");
    let mut grids = ["1", "2", "3", "4", "5"].map(|id| grid(&course, id, random));
    // The last table is true or false, so this crosses both.
    let spare = |id: &str| paper(&course, id).1.boxes.into_iter().rfind(|own| !own.crossed).unwrap().area();
    grids[0].last_mut().unwrap().cross(spare("1"), random);
    grids[1].last_mut().unwrap().write((150.0, spare("2").1), random);
    let mut other = grids[2].last().unwrap().clone();
    other.cross(spare("3"), random);
    grids[2].insert(0, other);
    grids[3].push(Sheet::printed(course.bytes("exam/extra-sheet.pdf"), 1, (210.0, 297.0)));
    let working = 2..paper(&course, "5").1.grid_from;
    grids[4].extend(working.map(|page| crossed(&course, "5", page, random)));
    course.run("generate quiz --seed 9 --scan grid --out other");
    let foreign = Sheet::printed(course.bytes("other/papers/001.pdf"), 1, (210.0, 297.0));
    hand_in(&course, "in/pile.pdf", &[grids.concat(), vec![foreign]].concat(), random);
    let mut huge = jpeg(&GrayImage::new(8, 8));
    let frame = huge.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    huge[frame + 5..frame + 9].fill(0x3f);
    course.write("in/huge.jpg", huge);

    let scripts = course.json(GRADE);
    let faults = ["no one answer", "writing beside", "came in twice", "extra sheet", "page 1 of"];
    for (id, fault) in ["1", "2", "3", "4", "5"].into_iter().zip(faults) {
        assert!(
            matches!(&reasons(&scripts, id)[..], [why] if why.contains(fault)),
            "{id}: {:?}",
            reasons(&scripts, id)
        );
    }
    let review = course.read("out/review.html");
    assert!(review.contains("another exam") && review.contains("pixels in a picture"));
    assert_eq!((scripts.len(), review.matches("data:image/jpeg").count()), (7, 6));
}

#[test]
fn copies_of_one_paper_are_told_apart_by_the_numbers_crossed() {
    let (course, ref mut random) = exam("--scan grid --paper-size letter");
    let (key, plan) = paper(&course, "001");
    for number in [[0, 4, 2], [7, 7, 1]] {
        let mut sheets = grid(&course, "001", random);
        let digits = plan.boxes.iter().filter(|own| own.question == 0 && number.get(own.at[1]) == Some(&own.at[3]));
        digits.for_each(|own| sheets[0].cross(own.area(), random));
        hand_in(&course, &format!("in/{}.pdf", number[0]), &sheets, random);
    }
    hand_in(&course, "in/3.pdf", &grid(&course, "001", random), random);
    let scripts = course.json(GRADE);
    assert!(scripts.len() == 3 && matches!(&reasons(&scripts, "001")[..], [why] if why.contains("no student number")));
    ["042", "771"].iter().for_each(|id| course.expect(id, &key.marks().to_string(), "marked"));
}

#[test]
fn handwriting_waits_for_a_person_while_ticks_and_blanks_are_marked() {
    let (course, ref mut random) = exam("--roster roster.csv --scan handwriting");
    let (key, plan) = paper(&course, "1");
    let mut sheets = Vec::from_iter((1..=plan.pages).map(|page| crossed(&course, "1", page, random)));
    let field = &plan.fields[0];
    sheets[field.page - 1].write(field.area.centre(), random);
    hand_in(&course, "in/pile.pdf", &sheets, random);
    let scripts = course.json(GRADE);
    assert_eq!(reasons(&scripts, "1"), ["question 1, step 1 is written by hand"]);
    assert_eq!(scripts[0]["questions"][1]["marks"].as_f64(), Some(key.questions[1].marks.0));
    assert_eq!(course.read("out/review.html").matches("data:image/jpeg").count(), 1);
    course.decide("[[mark]]\nstudent = '1'\nquestion = 1\nmarks = 1");
    course.expect("1", &(key.questions[1].marks.0 + 1.0).to_string(), "marked");
}

#[test]
fn the_stored_example_keeps_its_mark() {
    let course = Course::empty();
    course.write("exam/keys/001.json", include_bytes!("../../docs/example/scan/keys/001.json"));
    course.write("exam/keys/001.boxes.json", include_bytes!("../../docs/example/scan/keys/001.boxes.json"));
    course.write("exam/keys/exam.toml", include_bytes!("../../docs/example/scan/keys/exam.toml"));
    course.write("in/scan.jpg", include_bytes!("../../docs/example/scan/simulated.jpg"));
    course.run(GRADE);
    course.expect("001", "9.67", "marked");
}
