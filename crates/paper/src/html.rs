//! The report as one page, with its figures in SVG.

use super::claim::{Claim, ClaimEvidence};
use avoider_figure::{SVG_NAMESPACE, escaped};
use avoider_library::{Figure, FigureFormat};

/// Text as HTML, with what is in backquotes as code.
fn text(text: &str) -> String {
    escaped(text)
        .split('`')
        .enumerate()
        .map(|(at, part)| if at % 2 == 1 { format!("<code>{part}</code>") } else { part.into() })
        .collect()
}

pub fn page(claims: &[Claim], figures: &[(String, Figure)]) -> String {
    let row = |claim: &Claim| {
        let class = match claim.evidence {
            ClaimEvidence::Exact => "exact",
            ClaimEvidence::Played => "played",
            _ => "failing",
        };
        let [name, statement, sizes, figure] =
            [claim.name, claim.claim, &claim.sizes, &claim.figure].map(text);
        let against = if claim.opponents.is_empty() {
            String::new()
        } else {
            format!("<small>against {}</small>", claim.opponents.join(", "))
        };
        format!(
            "<tr><th>{name}<td>{statement}<td>{sizes}<td>{figure}<td><b class={class}>{}</b>{against}\n",
            claim.evidence
        )
    };
    let figure = |(caption, figure): &(String, Figure)| {
        // HTML implies the namespace, and without it the page holds no address at all.
        let drawing = figure.render(FigureFormat::Svg).replacen(SVG_NAMESPACE, "", 1);
        format!("<figure>{drawing}<figcaption>{}</figcaption></figure>\n", text(caption))
    };
    let page = include_str!("report.html")
        .replace("/*inks*/", include_str!("inks.css"))
        .replace("<!--rows-->", &String::from_iter(claims.iter().map(row)));
    page.replace("<!--figures-->", &String::from_iter(figures.iter().map(figure)))
}
