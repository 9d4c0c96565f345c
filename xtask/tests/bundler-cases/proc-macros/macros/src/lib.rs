use proc_macro::{Delimiter, Group, TokenStream, TokenTree};

#[proc_macro_derive(Describe, attributes(describe))]
pub fn describe(input: TokenStream) -> TokenStream {
    let name = input.into_iter().skip_while(|t| t.to_string() != "struct").nth(1).unwrap();
    format!("impl {name} {{ const NAME: &'static str = \"{name}\"; }}").parse().unwrap()
}

#[proc_macro_attribute]
pub fn traced(label: TokenStream, item: TokenStream) -> TokenStream {
    let mut tokens: Vec<TokenTree> = item.into_iter().collect();
    let mut body: TokenStream = format!("println!(\"in {label}\");").parse().unwrap();
    body.extend(tokens.pop());
    tokens.push(Group::new(Delimiter::Brace, body).into());
    tokens.into_iter().collect()
}

#[proc_macro]
pub fn answer(input: TokenStream) -> TokenStream {
    format!("{input} + 41").parse().unwrap()
}

#[proc_macro]
pub fn constant(name: TokenStream) -> TokenStream {
    format!("const {name}: u32 = 7;").parse().unwrap()
}
