//! One self-contained SVG, with the scenes one below the other.

mod chart;
mod ink;
mod layout;
mod legend;
mod panels;
mod shades;

use std::fmt::{self, Display};

use super::counted;
use super::scene::Scene;
use ink::{Font, Ink, Px};
use layout::Layout;

/// No scene is added to a document of this many bytes; viewers give up not far beyond.
const FULL: usize = 32 << 20;
const MARGIN: f64 = 28.0;
const LEAST_WIDTH: f64 = 680.0;
const TITLE: Font = Font::new(20.0, ink::DARK).bold();
const NOTE: Font = Font::new(13.0, ink::GREY);

#[derive(Default)]
pub struct Document {
    ink: Ink,
    first_title: Option<String>,
    /// Of what has been drawn, without the margins.
    width: f64,
    height: f64,
    left_out: usize,
}

impl Document {
    pub fn is_empty(&self) -> bool {
        self.first_title.is_none()
    }

    pub fn add_scene(&mut self, title: &str, scene: &Scene) {
        if !self.make_room() {
            return;
        }
        let (layout, tiles) = (Layout::new(scene), scene.final_tiles());
        let width = layout.size()[0].max(LEAST_WIDTH);
        self.add_heading(title, scene.dead_end().into_iter().chain(layout.notes()));
        self.add_block(width, |ink| {
            panels::draw(ink, scene, &tiles, &layout);
            layout.size()[1]
        });
        self.add_block(width, |ink| legend::draw(ink, scene, &tiles, width));
        if !scene.gauges.is_empty() {
            self.add_block(width, |ink| chart::draw(ink, scene, width));
        }
    }

    pub fn add_message(&mut self, title: &str, message: &str) {
        if self.make_room() {
            self.add_heading(title, [message.into()]);
        }
    }

    /// Ends the document. If scenes had to be left out, it says so, and returns the same words.
    pub fn finish(&mut self) -> Option<String> {
        if self.is_empty() {
            self.add_heading("Nothing to draw", []);
        }
        let warning = (self.left_out > 0).then(|| {
            format!(
                "the SVG is full at {} MiB, and leaves out the last {}",
                FULL >> 20,
                counted(self.left_out, "picture")
            )
        })?;
        self.add_heading("Too large to draw", [warning.clone()]);
        Some(warning)
    }

    fn make_room(&mut self) -> bool {
        self.left_out += usize::from(self.ink.markup.len() >= FULL);
        self.left_out == 0
    }

    fn add_heading(&mut self, title: &str, notes: impl IntoIterator<Item = String>) {
        if !self.is_empty() {
            self.height += 2.0 * MARGIN;
        }
        self.first_title.get_or_insert_with(|| title.into());
        self.add_line(TITLE, title);
        notes
            .into_iter()
            .for_each(|note| self.add_line(NOTE, &note));
    }

    fn add_line(&mut self, font: Font, text: &str) {
        self.ink
            .text([0.0, self.height + font.size / 2.0], font, text);
        self.width = self.width.max(font.width(text));
        self.height += font.size + 7.0;
    }

    /// `draw` starts at its own origin, and returns how far down it went.
    fn add_block(&mut self, width: f64, draw: impl FnOnce(&mut Ink) -> f64) {
        self.height += 12.0;
        self.ink.group([0.0, self.height], [1.0; 2], |ink| {
            self.height += draw(ink).ceil() + 10.0
        });
        self.width = self.width.max(width);
    }
}

impl Display for Document {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [width, height] =
            [self.width, self.height - 10.0].map(|length| Px(length.ceil() + 2.0 * MARGIN));
        let title = ink::escape(self.first_title.as_deref().unwrap_or_default());
        let (markup, hatch) = (&self.ink.markup, ink::FAINT);
        write!(
            out,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img"
 font-family="Helvetica, Arial, sans-serif" stroke-linecap="round" stroke-linejoin="round">
<title>{title}</title>
<defs><pattern id="hatch" width="6" height="6" patternUnits="userSpaceOnUse">
<path d="M-1 1l2-2M0 6l6-6M5 7l2-2" stroke="{hatch}" stroke-width=".7"/>
</pattern></defs>
<rect width="{width}" height="{height}" fill="#fff"/>
<g transform="translate({MARGIN} {MARGIN})">
{markup}</g>
</svg>
"##
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_document_counts_what_it_leaves_out() {
        let mut document = Document::default();
        document.add_message("First", "kept");
        document.ink.markup += &" ".repeat(FULL);
        document.add_message("Second", "dropped");
        document.add_message("Third", "dropped");
        let warning = "the SVG is full at 32 MiB, and leaves out the last 2 pictures";
        assert_eq!(document.finish().as_deref(), Some(warning));
        let markup = document.to_string();
        assert!(markup.contains("kept") && markup.contains(warning) && !markup.contains("dropped"));
    }
}
