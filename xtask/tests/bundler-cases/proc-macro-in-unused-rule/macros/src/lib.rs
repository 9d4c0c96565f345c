use proc_macro::TokenStream;

#[proc_macro]
pub fn twice(value: TokenStream) -> TokenStream {
    format!("2 * ({value})").parse().unwrap()
}

#[proc_macro]
pub fn fail(_: TokenStream) -> TokenStream {
    panic!("nothing calls this")
}

#[proc_macro_derive(Nothing)]
pub fn nothing(_: TokenStream) -> TokenStream {
    TokenStream::new()
}
