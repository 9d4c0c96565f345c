//! The little that pruning knows about the standard library.
//!
//! A gap here costs a few bytes, or one more try at compiling the bundle.

#[rustfmt::skip]
pub const DERIVABLE: &[&str] = &[
    "Clone", "Copy", "Debug", "Default", "Eq", "Hash", "Ord", "PartialEq", "PartialOrd",
];

/// The traits that a type has to implement along with `name`.
pub fn supertraits(name: &str) -> &'static [&'static str] {
    match name {
        "Copy" => &["Clone"],
        "DerefMut" => &["Deref"],
        "DoubleEndedIterator" | "ExactSizeIterator" | "FusedIterator" => &["Iterator"],
        "Eq" | "PartialOrd" => &["PartialEq"],
        "Error" => &["Debug", "Display"],
        "IndexMut" => &["Index"],
        "Ord" => &["Eq", "PartialOrd"],
        _ => &[],
    }
}

/// Whether a bound may well ask for `name` although none of its methods runs, as sorting asks
/// for `Ord`. Such an impl stays if those of its supertraits do.
pub fn is_marker(name: &str) -> bool {
    matches!(
        name,
        "Eq" | "Error" | "FusedIterator" | "Ord" | "Send" | "Sync" | "Unpin"
    )
}

/// Whether an impl of the trait `name` may leave `method` out.
pub fn is_provided(name: &str, method: &str) -> bool {
    let required: &[&str] = match name {
        "Clone" => &["clone"],
        "DoubleEndedIterator" => &["next_back"],
        "Error" | "ExactSizeIterator" => &[],
        "Hasher" => &["finish", "write"],
        "Iterator" => &["next"],
        "PartialEq" => &["eq"],
        "PartialOrd" => &["partial_cmp"],
        _ => return false,
    };
    !required.contains(&method)
}

/// Whether importing the item `name` may change what a call of `method` means.
pub fn may_provide(name: &str, method: &str) -> bool {
    let prefixes: &[&str] = match name {
        "Borrow" | "BorrowMut" => &["borrow"],
        "BuildHasher" => &["build_hasher", "hash_one"],
        "Debug" | "Display" => &["fmt"],
        "Deref" | "DerefMut" => &["deref"],
        "FromIterator" => &["from_iter"],
        "FromStr" => &["from_str"],
        "Future" => &["poll"],
        "Hash" => &["hash"],
        "Index" | "IndexMut" => &["index"],
        "Write" => &["write", "flush", "by_ref", "is_write"],
        _ => return name.starts_with(char::is_uppercase) && !WITHOUT_METHODS.contains(&name),
    };
    prefixes.iter().any(|prefix| method.starts_with(prefix))
}

/// Common imports that are no traits, or traits that have no methods or are in every prelude.
#[rustfmt::skip]
const WITHOUT_METHODS: &[&str] = &[
    "Arc", "AsMut", "AsRef", "BTreeMap", "BTreeSet", "BinaryHeap", "Bound", "Box", "BufReader",
    "BufWriter", "Cell", "Chain", "Clone", "Cloned", "Cow", "Cycle", "Default",
    "DoubleEndedIterator", "Entry", "Enumerate", "ErrorKind", "ExactSizeIterator", "ExitCode",
    "File", "Formatter", "From", "Fuse", "FusedIterator", "HashMap", "HashSet", "Infallible",
    "Into", "IntoIterator", "Iterator", "ManuallyDrop", "Map", "MaybeUninit", "Mutex",
    "MutexGuard", "NonNull", "OnceLock", "Ordering", "Path", "PathBuf", "Peekable", "PhantomData",
    "Pin", "RandomState", "Range", "RangeFrom", "RangeFull", "RangeInclusive", "RangeTo",
    "RangeToInclusive", "Rc", "RefCell", "Reverse", "Stdin", "String", "Take", "UnwindSafe", "Vec",
    "VecDeque", "Wrapping",
];
