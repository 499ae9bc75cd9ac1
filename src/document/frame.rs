//! What surrounds a document's blocks: whose it is, the page that it is set on, and its answer sheet.

use serde::{Deserialize, Serialize};

use super::{Text, Wording, say};

#[derive(Debug, Clone, Serialize)]
pub struct Identity {
    pub label: Text,
    /// Empty where the student fills it in.
    pub value: Text,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Page {
    pub size: PaperSize,
    pub large: bool,
    /// In small type, for a marker who wants all on one page.
    pub dense: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum PaperSize {
    #[default]
    A4,
    Letter,
}

/// What a page needs in order to save its fields as an answer sheet.
#[derive(Debug, Clone, Serialize)]
pub struct Sheet {
    blank: Text,
    file: Text,
    /// Keeps this paper's draft apart from other papers' in one browser.
    draft: Text,
    save: Text,
    clear: Text,
    confirm: Text,
    hint: Text,
    kept: Text,
    not_kept: Text,
    saved: Text,
    /// These two introduce the list of what was left blank.
    blanks: Text,
    question: Text,
}

impl Sheet {
    pub fn new(paper: &str, code: &str, blank: &str, wording: &Wording) -> Self {
        let file = Text::plain(format!("answers-{}.txt", crate::base::file_names::safe_name(paper)));
        Self {
            blank: Text::plain(blank),
            draft: Text::plain(format!("vsexam {code} {paper}")),
            save: say!(wording, "sheet.save"),
            clear: say!(wording, "sheet.clear"),
            confirm: say!(wording, "sheet.confirm"),
            hint: say!(wording, "sheet.hint"),
            kept: say!(wording, "sheet.kept"),
            not_kept: say!(wording, "sheet.not-kept"),
            saved: say!(wording, "sheet.saved", file = &file),
            blanks: say!(wording, "sheet.blanks"),
            question: say!(wording, "sheet.question"),
            file,
        }
    }
}
