//! Pictures of a search, for the terminal and as SVG. It is local-only: a bundle has none of it.
//!
//! A solution describes each puzzle as a [`Scene`] and hands it to the [`Canvas`], which draws
//! whatever the command line asked for: `--show`, `--steps` or `--svg OUT`.
//!
//! ```no_run
//! use std::io::Write;
//!
//! use grid_core::input::Reader;
//! use grid_core::picture::{Canvas, Scene};
//! use grid_core::shell::Failure;
//! use grid_core::Faces;
//!
//! fn draw(reader: &mut Reader, canvas: &mut Canvas) -> Result<(), Failure> {
//!     let [rows, columns] = reader.value()?;
//!     let walls = reader.grid([1, rows, columns])?.map(|&cell: &char| cell == '#');
//!     let (start, goal) = ([0; 3], [0, rows - 1, columns - 1]);
//!     let search = || walls.bfs([start], Faces, |&wall| !wall);
//!     let route = search().route_to(|at| at == goal);
//!     writeln!(canvas, "{}", route.is_some())?;
//!
//!     Ok(canvas.draw("The maze", walls.shape(), || {
//!         Scene::of_levels(walls.clone(), start, goal)
//!             .layers(search().layers().map(|(_, cells)| cells).collect())
//!             .route(route.map(|route| route.states))
//!     })?)
//! }
//! # fn solve(_: &mut Reader, _: &mut dyn Write) -> Result<(), Failure> { Ok(()) }
//!
//! fn main() -> std::process::ExitCode {
//!     grid_core::cli::run_with_pictures("maze", "Crosses a maze.", solve, draw)
//! }
//! ```

mod marks;
mod scene;
mod svg;
mod text;
mod window;

use std::io::{self, ErrorKind, Write};

use itertools::Itertools;

use crate::Space;
pub use scene::Scene;
pub(crate) use svg::Document;

const MAX_CELLS: usize = 1 << 20;
const MAX_PANELS: usize = 256;
const MAX_FRAMES: usize = 30_000;

/// Where a solution writes its answers, as a [`Write`], and draws its scenes.
pub struct Canvas<'a> {
    pub(crate) out: &'a mut dyn Write,
    pub(crate) show: bool,
    pub(crate) steps: bool,
    pub(crate) colour: bool,
    pub(crate) svg: Option<&'a mut Document>,
}

impl Canvas<'_> {
    /// Draws a scene under `title`. `shape` is its number of panels, rows and columns.
    ///
    /// Above 2^20 cells or 256 panels it does not call `scene`, but [`skip`](Self::skip).
    pub fn draw(
        &mut self,
        title: &str,
        shape: [usize; 3],
        scene: impl FnOnce() -> Scene,
    ) -> io::Result<()> {
        if shape[0] > MAX_PANELS || shape.state_count().unwrap_or(usize::MAX) > MAX_CELLS {
            let size = shape.iter().skip(usize::from(shape[0] == 1)).join(" x ");
            let limit = format!(
                "it is {size}, and the limits are {MAX_CELLS} cells and {MAX_PANELS} levels"
            );
            return self.skip(title, &limit);
        }
        let scene = scene();
        if let Some(document) = &mut self.svg {
            document.add_scene(title, &scene);
        }
        let colour = self.colour;
        if self.steps && scene.layers.len() > MAX_FRAMES {
            let frames = scene.layers.len();
            self.warn(
                title,
                &format!("`--steps` would take {frames} frames, and the limit is {MAX_FRAMES}"),
            )?;
        } else if self.steps {
            text::write_steps(self, title, &scene, colour)?;
        }
        if self.show {
            text::write_route(self, title, &scene, colour)?;
        }
        Ok(())
    }

    /// Says on standard error, and in the SVG, that a scene is too large to draw, and why.
    pub fn skip(&mut self, title: &str, reason: &str) -> io::Result<()> {
        if let Some(document) = &mut self.svg {
            document.add_message(title, &format!("Too large to draw: {reason}."));
        }
        self.warn(title, reason)
    }

    fn warn(&mut self, title: &str, reason: &str) -> io::Result<()> {
        // The warning belongs after the answer.
        self.flush()?;
        let _ = writeln!(
            io::stderr(),
            "warning: too large to draw ({title}): {reason}"
        );
        Ok(())
    }

    /// A closed pipe ends the text, but an SVG is still worth finishing.
    fn outlive_pipe<T>(&mut self, result: io::Result<T>, instead: T) -> io::Result<T> {
        match result {
            Err(error) if error.kind() == ErrorKind::BrokenPipe && self.svg.is_some() => {
                (self.show, self.steps) = (false, false);
                Ok(instead)
            }
            result => result,
        }
    }
}

impl Write for Canvas<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes);
        self.outlive_pipe(written, bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = self.out.flush();
        self.outlive_pipe(flushed, ())
    }
}

/// "1 cell", "2 cells".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Grid;

    fn corridor() -> Scene {
        let cells = [0, 1, 2].map(|column| [0, 0, column]);
        Scene::of_levels(Grid::filled([1, 1, 4], false), cells[0], cells[2])
            .layers(cells.map(|cell| vec![cell]).to_vec())
            .route(Some(cells.to_vec()))
    }

    #[test]
    fn colour_adds_nothing_but_escape_codes() {
        let [plain, coloured] = [false, true].map(|colour| {
            let mut out = Vec::new();
            let mut canvas = Canvas {
                out: &mut out,
                show: true,
                steps: true,
                colour,
                svg: None,
            };
            canvas.draw("Corridor", [1, 1, 4], corridor).unwrap();
            String::from_utf8(out).unwrap()
        });
        let (heading, styled) = coloured.split_once('\x1b').unwrap();
        let stripped = styled
            .split('\x1b')
            .map(|run| run.split_once('m').unwrap().1)
            .join("");
        assert_eq!(format!("{heading}{stripped}"), plain);
    }

    #[test]
    fn words_stay_text_in_an_svg() {
        const WORDS: &str = "<b> & \"q\"";
        let scene = corridor()
            .names(WORDS, WORDS)
            .items(WORDS, WORDS, vec![[0, 0, 1]])
            .gauge(WORDS, vec![0; 3]);
        let mut document = Document::default();
        document.add_scene(&format!("{WORDS}\0"), &scene);
        let markup = document.to_string();
        let svg = roxmltree::Document::parse(&markup).unwrap();
        assert!(svg.descendants().any(|node| node.text() == Some(WORDS)));
        assert!(!svg.descendants().any(|node| node.has_tag_name("b")));
    }
}
