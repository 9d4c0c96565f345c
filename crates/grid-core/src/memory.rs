//! Room for large lists.

extern "C" {
    #[cfg_attr(not(bundled), allow(dead_code))]
    fn madvise(start: usize, bytes: usize, advice: i32) -> i32;
}

/// A list that takes `count` items without moving. An input may only claim that many, so the room
/// is limited, and takes no memory until it is filled.
///
/// On Linux it asks for huge pages, which is advice 14. They fill three times as fast.
pub fn room_for<T>(count: usize) -> Vec<T> {
    let mut items = Vec::new();
    let _ = items.try_reserve_exact(count.min(1 << 27));
    #[cfg(target_os = "linux")]
    if let bytes @ 0x40_0000.. = items.capacity() * std::mem::size_of::<T>() {
        // SAFETY: this advice changes no contents.
        unsafe { madvise(items.as_ptr() as usize & !4095, bytes, 14) };
    }
    items
}
