//! What the compiler at hand calls the parts of its library that may differ in a bundle.
//!
//! Those names change between releases, so they are read from the code of a sample.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::drops::{constructor, type_paths};
use super::{Definition, Listing, Step, Symbol};

#[derive(Serialize, Deserialize)]
pub struct StdNames {
    /// The function that drops any type, such as `core::ptr::drop_in_place`.
    pub(super) drop_glue: String,
    /// Its drop goes through a table, since it may hold a `dyn Error`.
    pub(super) io_error: String,
    /// The types in the sample's `plain`, and those that they are made of.
    pub(super) plain_types: HashSet<String>,
    /// The shape of a panic's location, and how it spells the name of the sample's file.
    location: (String, String),
}

impl StdNames {
    /// `plain` lists the types whose own `Drop` does no more than drop and free what they hold.
    pub const SAMPLE: &str = "
        use std::collections::*;
        type T = [String; 7];
        #[no_mangle] pub fn plain(_: (
            Box<T>, Option<T>, Result<T, T>, std::borrow::Cow<str>,
            Vec<T>, VecDeque<T>, LinkedList<T>, BinaryHeap<T>,
            BTreeMap<T, T>, BTreeSet<T>, HashMap<T, T>, HashSet<T>,
            std::array::IntoIter<T, 1>, std::vec::IntoIter<T>,
            btree_map::IntoIter<T, T>, hash_map::IntoIter<T, T>,
        )) {}
        #[no_mangle] pub fn io_error(_: std::io::Error) {}
        #[no_mangle] pub fn location() -> u32 { std::panic::Location::caller().line() }";

    /// Reads them from the code of [`Self::SAMPLE`].
    pub fn learn(sample: &Listing) -> Option<Self> {
        let named_by = |function: &'static str| {
            let user = sample.0[0].definition(function)?;
            Some(user.mentions().map(move |name| sample.resolve(user, name)))
        };
        let mut callees = named_by("io_error")?.map(Symbol::path);
        let drops_error = callees.find(|path| path.ends_with('>'))?;
        let (drop_glue, io_error) = drops_error.strip_suffix('>')?.split_once('<')?;
        let mut data = named_by("location")?.filter_map(|it| it.definition);
        let location = data.find(|it| !it.is_function())?;
        let mut names = Self {
            drop_glue: drop_glue.trim_end_matches(':').into(),
            io_error: io_error.into(),
            plain_types: HashSet::new(),
            location: (location.steps().pop()?.shape, location.pointed_text()?),
        };
        let reached = sample.reach(named_by("plain")?, |_| true);
        for path in reached.into_iter().map(Symbol::path) {
            let dropped = names.dropped_by(&path).unwrap_or_default();
            let types = type_paths(dropped).chain([constructor(dropped)]);
            names.plain_types.extend(types.map(Into::into));
        }
        Some(names)
    }

    /// Whether `data`, which is this one `step`, is the location of a panic in the bundle.
    pub fn is_location(&self, data: Definition, step: &Step) -> bool {
        let (shape, file) = &self.location;
        step.shape == *shape && data.pointed_text().as_ref() == Some(file)
    }

    /// The type that the function at `path` drops, if that is what it is for.
    pub(super) fn dropped_by<'p>(&self, path: &'p str) -> Option<&'p str> {
        match path.strip_prefix(&self.drop_glue) {
            Some(argument) => argument.trim_start_matches(':').strip_suffix('>'),
            None => path.strip_suffix(" as core::ops::drop::Drop>::drop"),
        }?
        .strip_prefix('<')
    }
}
