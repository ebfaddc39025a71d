//! Lists every struct and function of one dimension for `c_tests/arguments.c`, which gives the macros their meaning.

use quote::ToTokens;
use syn::{Fields, FnArg, Item, ItemFn, ItemStruct, ReturnType, Type};

use crate::shell::Result;
use crate::specialise::{CALL_MARKER, Interface, STRUCT_MARKER};

const PREAMBLE: &str = "/* Made from src/capi by `cargo xtask headers`. Do not edit. */\n";

pub fn generate(interface: &Interface) -> Result<String> {
    let mut text = PREAMBLE.to_owned();
    for item in syn::parse_file(&interface.source)?.items {
        match item {
            Item::Struct(item) => text += &structure(&item),
            Item::Fn(item) => text += &function(&item, interface),
            // Precision decides what these two are, so the test knows them by name.
            Item::Type(item) if item.ident == "RxReal" || item.ident == "RxVoxelCoord" => {}
            Item::Type(item) if spelled(&item.ty).starts_with("Option") => {
                text += &format!("CALLBACK_TYPE({})\n", item.ident);
            }
            Item::Type(item) => text += &format!("ALIAS({}, {})\n", item.ident, c_name(&item.ty)),
            _ => {}
        }
    }
    Ok(text)
}

fn structure(item: &ItemStruct) -> String {
    let name = &item.ident;
    match &item.fields {
        Fields::Unit => format!("OPAQUE_TYPE({name})\n"),
        // RxBool and RxStatus, which the test knows by name.
        Fields::Unnamed(_) => String::new(),
        Fields::Named(fields) => {
            let member = |field: &syn::Field| {
                format!(" FIELD({name}, {}, {})", spelled(&field.ident), described(&field.ty))
            };
            format!("STRUCT({name}){}\n", fields.named.iter().map(member).collect::<String>())
        }
    }
}

fn function(item: &ItemFn, interface: &Interface) -> String {
    let name = item.sig.ident.to_string().replace(&format!("{CALL_MARKER}rx"), "");
    let (mut members, mut values, mut arguments) = (String::new(), Vec::new(), String::new());
    for input in &item.sig.inputs {
        let FnArg::Typed(input) = input else { continue };
        let argument = spelled(&input.pat);
        members += &format!("{} {argument}; ", declared(&input.ty));
        values.push(format!("a->{argument}"));
        arguments += &format!(" ARGUMENT({name}, {argument}, {})", described(&input.ty));
    }
    let ReturnType::Type(_, reply) = &item.sig.output else {
        unreachable!("the macros demand a return type")
    };
    let can_fail = u8::from(!interface.infallible.contains(&name));
    let (values, reply, description) = (values.join(", "), declared(reply), described(reply));
    format!("FUNCTION({name}, {can_fail}, {reply}, {description}, {members}, ({values})){arguments}\n")
}

/// The innermost type, and how it is held.
fn described(of: &Type) -> String {
    let form = match of {
        Type::Ptr(pointer) if pointer.mutability.is_some() => "WRITTEN",
        Type::Ptr(_) => "READ",
        _ => "VALUE",
    };
    format!("{}, {form}", c_name(of))
}

fn declared(of: &Type) -> String {
    match of {
        Type::Ptr(pointer) if pointer.mutability.is_some() => format!("{} *", c_name(of)),
        Type::Ptr(_) => format!("const {} *", c_name(of)),
        _ => c_name(of),
    }
}

fn c_name(of: &Type) -> String {
    let name = match of {
        Type::Ptr(pointer) => return c_name(&pointer.elem),
        Type::Array(array) => return c_name(&array.elem),
        _ => spelled(of).replace(STRUCT_MARKER, ""),
    };
    match name.as_str() {
        "usize" => "size_t".into(),
        "f32" => "float".into(),
        "f64" => "double".into(),
        "c_void" => "void".into(),
        "c_char" => "char".into(),
        "u8" | "u16" | "u32" | "u64" => format!("uint{}_t", &name[1..]),
        "i8" | "i16" | "i32" | "i64" => format!("int{}_t", &name[1..]),
        _ => name,
    }
}

fn spelled(tokens: &impl ToTokens) -> String {
    tokens.to_token_stream().to_string()
}
