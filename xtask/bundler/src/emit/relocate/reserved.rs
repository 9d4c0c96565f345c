//! The macro names that mean something else to rustc as well.

/// rustc's built-in attributes, stable or not.
#[rustfmt::skip]
const ATTRIBUTES: &[&str] = &[
    "allow", "allow_internal_unsafe", "allow_internal_unstable", "automatically_derived", "cfg",
    "cfg_attr", "cfi_encoding", "cold", "collapse_debuginfo", "compiler_builtins", "const_continue",
    "const_trait", "coroutine", "coverage", "crate_name", "crate_type", "custom_mir",
    "debugger_visualizer", "default_lib_allocator", "deny", "deprecated", "doc", "expect",
    "export_name", "export_stable", "feature", "ffi_const", "ffi_pure", "forbid",
    "force_target_feature", "fundamental", "ignore", "inline", "instruction_set", "lang", "link",
    "link_name", "link_ordinal", "link_section", "linkage", "loop_match", "macro_escape",
    "macro_export", "macro_use", "marker", "may_dangle", "move_size_limit", "must_not_suspend",
    "must_use", "naked", "needs_allocator", "needs_panic_runtime", "no_builtins", "no_core",
    "no_implicit_prelude", "no_link", "no_main", "no_mangle", "no_sanitize", "no_std",
    "non_exhaustive", "optimize", "panic_handler", "panic_runtime", "patchable_function_entry",
    "path", "pattern_complexity_limit", "prelude_import", "proc_macro", "proc_macro_attribute",
    "proc_macro_derive", "profiler_runtime", "recursion_limit", "reexport_test_harness_main",
    "register_tool", "repr", "sanitize", "should_panic", "stable", "start", "target_feature",
    "test_runner", "thread_local", "track_caller", "type_const", "type_length_limit", "unstable",
    "unstable_feature_bound", "used", "warn", "windows_subsystem",
];

/// The macros that only `std` has. A `no_std` crate may take its own from a glob, which is
/// ambiguous once `std` is there.
#[rustfmt::skip]
pub const ONLY_IN_STD: &[&str] = &[
    "dbg", "eprint", "eprintln", "format", "print", "println", "thread_local", "vec",
];

/// Whether `use` finds a macro of this name ambiguous, so that it keeps its `#[macro_export]`.
pub fn is_attribute(name: &str) -> bool {
    ATTRIBUTES.contains(&name) || name.starts_with("rustc_")
}
