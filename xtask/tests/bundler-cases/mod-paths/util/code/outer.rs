#[path = "elsewhere"]
mod inline {
    #[path = "leaf.rs"]
    pub mod child;
}
pub use inline::child as renamed;
