//! SVG elements, and the symbols that panels and legends share.
//!
//! Nothing relies on hue: shades differ in lightness, and symbols in shape.

use std::fmt::{self, Display, Write};

use crate::local::picture::marks::Mark;
use crate::local::picture::scene::Scene;

pub const DARK: &str = "#1f2937";
pub const GREY: &str = "#5b6472";
pub const FAINT: &str = "#c9ced6";
pub const WALL: &str = "#2f3948";
pub const ROUTE: &str = "#d1400a";
pub const TINT: &str = "#fae8e1";
pub const ITEM: &str = "#6b21a8";
pub const POSSIBLE: &str = "#b5dcec";
/// The pattern of cells that were not reached, which the document defines.
pub const HATCH: &str = "url(#hatch)";

/// A place on the page, in pixels from the left and from the top.
pub type Xy = [f64; 2];

/// Prints a length to the hundredth of a pixel, the same on every machine.
pub struct Px(pub f64);

impl Display for Px {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        ((self.0 * 100.0).round() / 100.0).fmt(out)
    }
}

#[derive(Clone, Copy)]
pub struct Font {
    pub size: f64,
    pub colour: &'static str,
    pub bold: bool,
    pub anchor: &'static str,
}

impl Font {
    pub const fn new(size: f64, colour: &'static str) -> Self {
        Self {
            size,
            colour,
            bold: false,
            anchor: "start",
        }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub const fn anchored(self, anchor: &'static str) -> Self {
        Self { anchor, ..self }
    }

    /// Enough room for `text` in a wide font, since the viewer chooses the font.
    pub fn width(self, text: &str) -> f64 {
        let ems: f64 = text
            .chars()
            .map(|letter| if letter < '\u{2e80}' { 0.56 } else { 1.0 })
            .sum();
        ems * self.size * if self.bold { 1.14 } else { 1.0 }
    }
}

/// A run of SVG elements.
#[derive(Default)]
pub struct Ink {
    pub markup: String,
}

impl Ink {
    pub fn element(&mut self, markup: fmt::Arguments) {
        writeln!(self.markup, "{markup}").expect("a string takes any text");
    }

    /// Draws with `origin` as the origin, and `scale` pixels to the unit.
    pub fn group(&mut self, [x, y]: Xy, [across, down]: Xy, draw: impl FnOnce(&mut Self)) {
        let [across, down] = [across, down].map(|scale| scale as f32);
        self.element(format_args!(
            r#"<g transform="translate({} {}) scale({across} {down})">"#,
            Px(x),
            Px(y)
        ));
        draw(self);
        self.element(format_args!("</g>"));
    }

    pub fn rect(&mut self, corner: Xy, size: Xy, fill: &str, stroke: &str) {
        let ([x, y], [width, height]) = (corner.map(Px), size.map(Px));
        self.element(format_args!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}" stroke="{stroke}"/>"#
        ));
    }

    pub fn path(&mut self, data: &str, fill: &str, stroke: &str, width: f64) {
        if !data.is_empty() {
            let (data, width) = (escape(data), Px(width));
            self.element(format_args!(
                r#"<path d="{data}" fill="{fill}" stroke="{stroke}" stroke-width="{width}"/>"#
            ));
        }
    }

    /// Writes `text` centred on the height of `at`.
    pub fn text(&mut self, [x, y]: Xy, font: Font, text: &str) {
        let Font {
            size,
            colour,
            anchor,
            ..
        } = font;
        let weight = if font.bold {
            r#" font-weight="bold""#
        } else {
            ""
        };
        self.element(format_args!(
            r#"<text x="{}" y="{}" font-size="{size}" fill="{colour}" text-anchor="{anchor}"{weight}>{}</text>"#,
            Px(x),
            Px(y + 0.36 * size),
            escape(text),
        ));
    }

    /// A white edge keeps the route clear on any shade.
    pub fn route(&mut self, data: &str, width: f64) {
        self.path(data, "none", "#fff", width + 1.0 + width / 3.0);
        self.path(data, "none", ROUTE, width);
    }

    pub fn mark(&mut self, scene: &Scene, mark: Mark, centre: Xy, radius: f64) {
        const DISC: &str = "M-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0z";
        const SQUARE: &str = "M-9.5-9.5h19v19h-19z";
        const RING: &str = "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0z";
        let letter = |colour| Font::new(13.0, colour).bold().anchored("middle");
        self.group(centre, [radius / 10.0; 2], |ink| match mark {
            Mark::Start => {
                ink.path(DISC, "#fff", DARK, 1.8);
                ink.text([0.0; 2], letter(DARK), "S");
            }
            Mark::Goal => {
                ink.path(SQUARE, DARK, "#fff", 1.8);
                ink.text([0.0; 2], letter("#fff"), "E");
            }
            Mark::Walker => {
                ink.path(DISC, ROUTE, "#fff", 1.8);
                ink.text(
                    [0.0, 0.5],
                    Font {
                        size: 11.0,
                        ..letter("#fff")
                    },
                    "W",
                );
            }
            Mark::ToNextLevel => ink.path("M0-10L10 7H-10z", ROUTE, "#fff", 1.8),
            Mark::ToPreviousLevel => ink.path("M0 10L10-7H-10z", ROUTE, "#fff", 1.8),
            Mark::Arrival => {
                ink.path(RING, "none", "#fff", 6.0);
                ink.path(RING, "#fff", ROUTE, 3.0);
            }
            Mark::Item | Mark::TakenItem(_) => {
                ink.path(scene.items.outline, "none", "#fff", 4.5);
                ink.path(
                    scene.items.outline,
                    if mark == Mark::Item { "#fff" } else { ITEM },
                    ITEM,
                    1.5,
                );
                if let Mark::TakenItem(number) = mark {
                    let font = Font::new(if number < 100 { 8.0 } else { 6.0 }, "#fff");
                    ink.text(
                        [0.0, -4.0],
                        font.bold().anchored("middle"),
                        &number.to_string(),
                    );
                }
            }
        });
    }
}

/// Path data through `points`.
pub fn polyline(points: impl IntoIterator<Item = Xy>) -> String {
    let command = |(index, [x, y]): (usize, Xy)| {
        format!("{}{} {}", if index == 0 { 'M' } else { 'L' }, Px(x), Px(y))
    };
    points.into_iter().enumerate().map(command).collect()
}

/// Path data that a round line cap turns into a dot.
pub fn dot([x, y]: Xy) -> String {
    format!("M{} {}h.01", Px(x), Px(y))
}

/// Keeps text as text, between tags or in an attribute.
pub fn escape(text: &str) -> String {
    let forbidden = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    let text = text
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;");
    text.replace('"', "&quot;").replace(forbidden, "\u{fffd}")
}
