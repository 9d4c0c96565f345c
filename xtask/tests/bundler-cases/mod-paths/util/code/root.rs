pub mod outer;
pub mod r#type;

#[cfg_attr(windows, path = "os/windows.rs")]
#[cfg_attr(not(windows), path = "os/other.rs")]
pub mod os;

macro_rules! pick {
    (if #[cfg($gate:meta)] { $($yes:item)* } else { $($no:item)* }) => {
        $(#[cfg($gate)] $yes)*
        $(#[cfg(not($gate))] $no)*
    };
}
pick! {
    if #[cfg(feature = "absent")] { pub mod missing; } else { pub mod picked; }
}

macro_rules! modules {
    ($($name:ident)*) => { $(pub mod $name;)* };
}
modules!(made unused);
