//! Tokens as text: tight, or in the layout that their author gave them.

pub mod comments;
mod indent;
mod seam;
mod spacing;
mod writer;

use std::collections::HashSet;

use proc_macro2::TokenStream;

pub use self::writer::{Layout, Writer};
use crate::model::sources::Sources;

/// `tokens` on one line, with blanks where their source has them.
pub fn as_written(sources: &Sources, tokens: TokenStream) -> String {
    let no_macros = HashSet::new();
    let mut writer = Writer::new(sources, &no_macros, Layout::Spaced);
    writer.item(tokens);
    writer.text
}
