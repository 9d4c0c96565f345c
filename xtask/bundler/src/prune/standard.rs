//! The little that pruning knows about the standard library. A gap here only costs bytes.

/// Common imports that are no traits, or traits that have no methods or are in every prelude.
const WITHOUT_METHODS: &str = "Arc AsMut AsRef BTreeMap BTreeSet BinaryHeap Bound Box BufReader \
    BufWriter Cell Chain Clone Cloned Cow Cycle Default DoubleEndedIterator Entry Enumerate \
    ExactSizeIterator Formatter From Fuse FusedIterator HashMap HashSet Infallible Into \
    IntoIterator Iterator ManuallyDrop Map MaybeUninit Mutex MutexGuard NonNull OnceLock Ordering \
    Path PathBuf Peekable PhantomData Pin RandomState Range RangeFrom RangeFull RangeInclusive \
    RangeTo RangeToInclusive Rc RefCell Reverse Stdin String Take UnwindSafe Vec VecDeque Wrapping";

/// Commonly imported traits with few methods, and how the names of those start.
const METHOD_PREFIXES: &[(&str, &[&str])] = &[
    ("Borrow", &["borrow"]),
    ("BuildHasher", &["build_hasher", "hash_one"]),
    ("Debug", &["fmt"]),
    ("Deref", &["deref"]),
    ("DerefMut", &["deref_mut"]),
    ("Display", &["fmt"]),
    ("FromIterator", &["from_iter"]),
    ("FromStr", &["from_str"]),
    ("Future", &["poll"]),
    ("Hash", &["hash"]),
    ("Write", &["write", "flush", "by_ref", "is_write"]),
];

/// Traits whose impls the standard library uses only on request: the trait's name, then its
/// operator, format letter and methods.
const TRIGGERS: &[&str] = &[
    "AddAssign += add_assign",
    "Binary {:b}",
    "BitAndAssign &= bitand_assign",
    "BitOrAssign |= bitor_assign",
    "BitXor ^ bitxor",
    "BitXorAssign ^= bitxor_assign",
    "Div / div",
    "DivAssign /= div_assign",
    "FromStr parse from_str",
    "Future await poll IntoFuture into_future",
    "LowerExp {:e}",
    "LowerHex {:x}",
    "MulAssign *= mul_assign",
    "Octal {:o}",
    "Product product",
    "Rem % rem",
    "RemAssign %= rem_assign",
    "Shl << shl",
    "ShlAssign <<= shl_assign",
    "Shr >> shr",
    "ShrAssign >>= shr_assign",
    "SubAssign -= sub_assign",
    "Sum sum",
    "UpperExp {:E}",
    "UpperHex {:X}",
];

const PRIMITIVES: &str =
    "bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize";

/// Whether importing the standard item `name` may change what a call of `method` means.
pub fn may_lend(name: &str, method: &str) -> bool {
    match METHOD_PREFIXES.iter().find(|(known, _)| *known == name) {
        Some((_, prefixes)) => prefixes.iter().any(|prefix| method.starts_with(prefix)),
        None => true,
    }
}

/// Whether the standard item `name` may be a trait that has to be imported for its methods.
pub fn may_be_trait(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && !WITHOUT_METHODS.split_whitespace().any(|n| n == name)
}

/// Whether a standard path's segment `name` is a module, so that no method follows it.
pub fn is_module(name: &str) -> bool {
    name.starts_with(char::is_lowercase) && !PRIMITIVES.split(' ').any(|n| n == name)
}

/// The words of which one has to appear before an impl of the standard trait `name` can matter.
pub fn triggers(name: &str) -> Option<Vec<String>> {
    let words = TRIGGERS
        .iter()
        .find(|words| words.split(' ').next() == Some(name))?;
    Some(words.split(' ').map(String::from).collect())
}

pub fn is_prelude_type(name: &str) -> bool {
    ["Box", "Option", "Result", "String", "Vec"].contains(&name)
        || PRIMITIVES.split(' ').any(|n| n == name)
}
