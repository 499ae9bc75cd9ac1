//! Text as LaTeX that both pdfLaTeX and the Unicode engines accept.

use std::io::{Result, Write};

use crate::document::{Span, Style, spans};

/// Tera's own are made of braces.
pub fn delimiters() -> tera::Delimiters {
    tera::Delimiters {
        block_start: "<%".into(),
        block_end: "%>".into(),
        variable_start: "<<".into(),
        variable_end: ">>".into(),
        comment_start: "<#".into(),
        comment_end: "#>".into(),
    }
}

/// Signs that text fonts lack, each before its name in mathematics.
const MATHEMATICS: &str = "⊥bot ⟂bot ⊤top ∧wedge ∨vee ¬neg ∈in ∉notin ∅emptyset ∪cup ∩cap ⊂subset ⊆subseteq ⊃supset \
    ⊇supseteq ≤leq ≥geq ≠neq ≈approx ∞infty →rightarrow ←leftarrow ⇒Rightarrow ⇔Leftrightarrow ∀forall ∃exists ×times \
    ⋅cdot ⟨langle ⟩rangle ✓checkmark ✗times ♠spadesuit ♣clubsuit ♥heartsuit ♦diamondsuit αalpha βbeta γgamma δdelta \
    εvarepsilon θtheta λlambda μmu πpi σsigma φvarphi ωomega ΔDelta ΣSigma ΦPhi ΩOmega \
    ϵepsilon ϕphi ζzeta ηeta κkappa νnu ξxi ρrho τtau χchi ψpsi ΓGamma ΘTheta ΛLambda ΠPi ΨPsi ∑sum ∏prod √surd ∣mid \
    ≡equiv ∼sim ≺prec ≻succ ⪯preceq ⪰succeq ⊏sqsubset ⊑sqsubseteq ⊒sqsupseteq ⊓sqcap ⊔sqcup ⊨models ⊢vdash ∖setminus \
    ↔leftrightarrow ↦mapsto ⟹Longrightarrow ⟺Longleftrightarrow ⋯cdots ∗ast ∘circ ′prime ⌈lceil ⌉rceil ⌊lfloor ⌋rfloor \
    ⊈nsubseteq ⊊subsetneq ≰nleq ≱ngeq ⋀bigwedge ⋁bigvee ⋃bigcup ⋂bigcap ±pm •bullet";

pub fn escape(text: &str, out: &mut dyn Write) -> Result<()> {
    spans(text).try_for_each(|span| match span {
        Span::Words(words) => {
            let next = words.chars().skip(1).map(Some).chain([None]);
            words.chars().zip(next).try_for_each(|(c, next)| character(c, next, out))
        }
        Span::Start(style) => out.write_all(match style {
            Style::Term => br"\vsxterm{",
            Style::Strong => br"\textbf{",
            Style::Emphasis => br"\emph{",
            Style::Subscript => br"\textsubscript{",
            Style::Superscript => br"\textsuperscript{",
        }),
        Span::End(_) => out.write_all(b"}"),
    })
}

fn character(c: char, next: Option<char>, out: &mut dyn Write) -> Result<()> {
    let written = match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => return write!(out, "\\{c}"),
        // Two of these in a row would become a dash or a quotation mark.
        '-' | ',' | '<' | '>' | '\'' if next == Some(c) => return write!(out, "{c}{{}}"),
        '\\' => r"\textbackslash{}",
        '^' => r"\textasciicircum{}",
        '~' => r"\textasciitilde{}",
        '`' => r"\textasciigrave{}",
        '"' => r"\textquotedbl{}",
        '−' => "$-$",
        '\n' => " ",
        '\u{a0}' => "~",
        _ if c.is_ascii() || "·–—‘’“”…".contains(c) || (('À'..='ÿ').contains(&c) && c != '×') => {
            return write!(out, "{c}");
        }
        _ => {
            return match MATHEMATICS.split(' ').find_map(|sign| sign.strip_prefix(c)) {
                Some(name) => write!(out, "$\\{name}$"),
                None => write!(out, "\\vsxchar{{{:04X}}}{{{c}}}", u32::from(c)),
            };
        }
    };
    out.write_all(written.as_bytes())
}
