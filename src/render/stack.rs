//! Finished papers joined into one PDF, which costs far less than typesetting them again as one document.

use lopdf::{Dictionary, Document, Object, ObjectId, dictionary};

use crate::base::error::{Error, Result};

pub struct Stack {
    is_two_sided: bool,
    joined: Document,
    tree: ObjectId,
    pages: Vec<Object>,
}

fn fault(error: impl std::fmt::Display) -> Error {
    Error::new(format!("the papers cannot be joined: {error}"), "print the files in papers/ instead")
}

impl Stack {
    pub fn one_sided() -> Self {
        let mut joined = Document::with_version("1.7");
        Self { is_two_sided: false, tree: joined.new_object_id(), joined, pages: Vec::new() }
    }

    /// Each paper begins on an odd page.
    pub fn two_sided() -> Self {
        Self { is_two_sided: true, ..Self::one_sided() }
    }

    pub fn add(&mut self, pdf: &[u8]) -> Result<()> {
        let mut paper = Document::load_mem(pdf).map_err(fault)?;
        let pages: Vec<ObjectId> = paper.page_iter().collect();
        // Only the pages are kept: a printer needs no tags and no outline.
        for &page in &pages {
            let page = paper.get_dictionary_mut(page).map_err(fault)?;
            ["Parent", "StructParents", "Annots"].iter().for_each(|entry| _ = page.remove(entry.as_bytes()));
        }
        paper.trailer = dictionary! { "Kids" => Vec::from_iter(pages.iter().copied().map(Object::Reference)) };
        let offset = self.joined.max_id;
        let moved = |(number, generation): ObjectId| (number + offset, generation);
        for id in paper.traverse_objects(|_| {}) {
            if let Some(mut object) = paper.objects.remove(&id) {
                renumber(&mut object, offset);
                self.joined.objects.insert(moved(id), object);
            }
        }
        self.joined.max_id += paper.max_id;

        let mut size = Object::Null;
        for page in pages.into_iter().map(moved) {
            let entries = self.joined.get_dictionary_mut(page).map_err(fault)?;
            entries.set("Parent", self.tree);
            size = entries.get(b"MediaBox").map_err(fault)?.clone();
            self.pages.push(page.into());
        }
        if self.is_two_sided && self.pages.len() % 2 == 1 {
            let blank = dictionary! { "Type" => "Page", "Parent" => self.tree, "MediaBox" => size, "Resources" => Dictionary::new() };
            self.pages.push(self.joined.add_object(blank).into());
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<u8>> {
        let tree = dictionary! { "Type" => "Pages", "Count" => self.pages.len() as i64, "Kids" => self.pages };
        self.joined.objects.insert(self.tree, tree.into());
        let preferences = dictionary! { "Duplex" => if self.is_two_sided { "DuplexFlipLongEdge" } else { "Simplex" } };
        let catalogue = dictionary! { "Type" => "Catalog", "Pages" => self.tree, "ViewerPreferences" => preferences };
        let root = self.joined.add_object(catalogue);
        self.joined.trailer.set("Root", root);
        let mut bytes = Vec::new();
        self.joined.save_to(&mut bytes).map_err(fault)?;
        Ok(bytes)
    }
}

fn renumber(object: &mut Object, offset: u32) {
    match object {
        Object::Reference((number, _)) => *number += offset,
        Object::Array(items) => items.iter_mut().for_each(|item| renumber(item, offset)),
        Object::Dictionary(entries) | Object::Stream(lopdf::Stream { dict: entries, .. }) => {
            entries.iter_mut().for_each(|(_, item)| renumber(item, offset))
        }
        _ => {}
    }
}
