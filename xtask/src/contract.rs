//! Adds to each function's documentation its units, frames, ownership and failures, and to each field its unit.
//!
//! Ownership and failures follow from the signature, by the rules of `docs/c-conventions.md`.

use std::collections::BTreeMap;

use quote::ToTokens;
use syn::{Attribute, Fields, FnArg, Item, ItemFn, ReturnType, Type, parse_quote};

use crate::quantities::Quantities;
use crate::shell::Result;
use crate::specialise::{CALL_MARKER, Interface};

const PHYSICAL: [&str; 8] =
    ["Real", "RealView", "Vector", "VectorView", "AngVector", "Rotation", "Pose", "Aabb"];
/// Opaque types that are lent to a callback or never change, so that no other call can be in their way.
const NEVER_BUSY: [&str; 6] =
    ["ReadContext", "ContactModificationContext", "SharedShape", "ShapeMesh", "TriMeshData", "Bytes"];
const WIDTH: usize = 104;

/// The interface's source, with the additions.
pub fn documented(interface: &Interface, quantities: &mut Quantities) -> Result<String> {
    let mut file = syn::parse_file(&interface.source)?;
    let mut opaque = BTreeMap::new();
    for item in &file.items {
        if let Item::Struct(item) = item
            && matches!(item.fields, Fields::Unit)
        {
            let name = item.ident.to_string().replacen("Rx", "", 1);
            opaque.insert(name.clone(), interface.functions.contains(&format!("Free{name}")));
        }
    }
    for item in &mut file.items {
        match item {
            Item::Fn(item) => {
                let function = Function::of(item, interface, &opaque);
                let mut lines = function.units(quantities);
                lines.push(format!("Ownership: {}", function.ownership()));
                lines.push(format!("Failures: {}", function.failures(&text_of(&item.attrs))));
                add_list(&mut item.attrs, &lines);
            }
            Item::Struct(item) => {
                let owner = item.ident.to_string().replacen("Rx", "", 1);
                for field in item.fields.iter_mut().filter(|field| is_physical(&core(&field.ty))) {
                    let Some(name) = &field.ident else { continue };
                    if let Some(words) = quantities.of(&owner, &name.to_string()) {
                        add_line(&mut field.attrs, &format!("({words})"));
                    }
                }
            }
            _ => {}
        }
    }
    Ok(file.to_token_stream().to_string())
}

fn is_physical(core: &str) -> bool {
    PHYSICAL.contains(&core)
}

/// The name within pointers and arrays, without its prefix.
fn core(kind: &Type) -> String {
    match kind {
        Type::Ptr(pointer) => core(&pointer.elem),
        Type::Array(array) => core(&array.elem),
        other => other.to_token_stream().to_string().replacen("Rx", "", 1),
    }
}

fn text_of(attributes: &[Attribute]) -> String {
    attributes.iter().map(|attribute| attribute.to_token_stream().to_string()).collect()
}

fn add_line(attributes: &mut Vec<Attribute>, line: &str) {
    let line = format!(" {line}");
    attributes.push(parse_quote!(#[doc = #line]));
}

fn add_list(attributes: &mut Vec<Attribute>, entries: &[String]) {
    for entry in entries {
        let mut line = "-".to_owned();
        for word in entry.split(' ') {
            if line.len() + word.len() > WIDTH {
                add_line(attributes, &std::mem::replace(&mut line, " ".into()));
            }
            line += &format!(" {word}");
        }
        add_line(attributes, &line);
    }
}

struct Value {
    name: String,
    core: String,
    is_pointer: bool,
}

impl Value {
    fn new(name: String, kind: &Type) -> Self {
        Self { name, core: core(kind), is_pointer: matches!(kind, Type::Ptr(_)) }
    }

    fn is_handle(&self) -> bool {
        self.core.ends_with("Handle") && !self.is_pointer
    }

    fn borrows(&self) -> bool {
        self.is_pointer || self.core.ends_with("View")
    }
}

struct Function<'a> {
    name: String,
    arguments: Vec<Value>,
    result: Value,
    is_infallible: bool,
    /// Whether the caller owns each opaque type.
    opaque: &'a BTreeMap<String, bool>,
}

impl<'a> Function<'a> {
    fn of(item: &ItemFn, interface: &Interface, opaque: &'a BTreeMap<String, bool>) -> Self {
        let name = item.sig.ident.to_string().replace(&format!("{CALL_MARKER}rx"), "");
        let argument = |input: &FnArg| match input {
            FnArg::Typed(input) => Some(Value::new(input.pat.to_token_stream().to_string(), &input.ty)),
            FnArg::Receiver(_) => None,
        };
        let result = match &item.sig.output {
            ReturnType::Type(_, kind) => Value::new("return".into(), kind),
            ReturnType::Default => Value::new("return".into(), &parse_quote!(())),
        };
        let is_infallible = interface.infallible.contains(&name);
        Self {
            name,
            arguments: item.sig.inputs.iter().filter_map(argument).collect(),
            result,
            is_infallible,
            opaque,
        }
    }

    /// A line for each unit, with the values that have it.
    fn units(&self, quantities: &mut Quantities) -> Vec<String> {
        let mut groups: Vec<(String, Vec<String>)> = Vec::new();
        for value in self.arguments.iter().chain([&self.result]).filter(|value| is_physical(&value.core)) {
            let Some(words) = quantities.of(&self.name, &value.name) else { continue };
            let name = if value.name == "return" { "Result".into() } else { format!("`{}`", value.name) };
            match groups.iter_mut().find(|group| group.0 == words) {
                Some(group) => group.1.push(name),
                None => groups.push((words, vec![name])),
            }
        }
        groups.iter().map(|(words, names)| format!("{}: {words}.", names.join(", "))).collect()
    }

    fn creates(&self) -> bool {
        self.result.is_pointer && self.opaque.get(&self.result.core) == Some(&true)
    }

    fn ownership(&self) -> String {
        let name = self.name.as_str();
        let lasting = match name {
            "LastError" | "Version" | "BuildProfile" | "Bytes_Data" => "the result is the library's memory.",
            "ShapeRegion" | "FrustumRegion" => "the result borrows what it was given.",
            "SetAllocator" => {
                "the callbacks are kept, and their data must last until all their blocks are freed."
            }
            "Defer" => "`user_data` must last until the command has run.",
            "InsertObserver" => {
                "the world owns the observer. Its callbacks and their data must last as long as it."
            }
            "Observer_SetSelector" => {
                "the selector is copied. Its predicate's data must last until it is replaced."
            }
            _ if name.ends_with("SetCallbacks")
                || ["SetErrorHandler", "SetPairFiltering", "SetJobSystem", "SetProfiler"].contains(&name) =>
            {
                "the callbacks are kept, so their data must last until they are replaced or their owner ends."
            }
            _ if name.starts_with("ShapeDesc_Set") || name.starts_with("SoftBodyDesc_Set") => {
                "the description borrows the arrays."
            }
            _ if name.starts_with("Free") => "ends the caller's. The pointer is dead afterwards.",
            _ if name.starts_with("Insert") => {
                "the world owns the new object, and keeps no pointer of yours."
            }
            _ if name.starts_with("Remove") => "the object ends, and its handles go stale.",
            _ if self.creates() => {
                return format!(
                    "the caller's, until rxFree{}(). No pointer of yours is kept.",
                    self.result.core
                );
            }
            _ if self.arguments.iter().any(Value::borrows) => "pointers are borrowed for the call.",
            _ => "none passes.",
        };
        lasting.into()
    }

    /// `own_words` is the function's documentation, which names any status that is particular to it.
    fn failures(&self, own_words: &str) -> String {
        if self.is_infallible {
            return "none. The thread's status stays as it is.".into();
        }
        let any = |test: &dyn Fn(&Value) -> bool| self.arguments.iter().any(test);
        let is_token = |value: &Value| value.is_handle() || self.opaque.contains_key(&value.core);
        let holds_tokens = |value: &Value| ["ShapeDesc", "CompoundShapeView"].contains(&value.core.as_str());
        let statuses = [
            (
                "NULL_POINTER",
                !self.name.starts_with("Free") && any(&|value| value.borrows() || value.is_handle()),
            ),
            ("INVALID_ARGUMENT", !self.arguments.is_empty()),
            ("INVALID_HANDLE", any(&|value| is_token(value) || holds_tokens(value))),
            ("BUFFER_TOO_SMALL", any(&|value| value.name == "capacity")),
            ("UNSUPPORTED", self.creates()),
            ("NOT_FOUND", false),
            (
                "WORLD_BUSY",
                !self.name.starts_with("Read")
                    && any(&|value| is_token(value) && !NEVER_BUSY.contains(&value.core.as_str())),
            ),
            ("OUT_OF_MEMORY", self.creates() || self.name.starts_with("Insert")),
        ];
        let named = statuses.iter().map(|(status, applies)| (format!("RX_{status}"), applies));
        let possible: Vec<_> = named
            .filter(|(status, applies)| **applies || own_words.contains(status))
            .map(|entry| entry.0)
            .collect();
        let outcome = match self.result.core.as_str() {
            "Status" => "",
            _ if self.result.is_pointer => " The result is then NULL.",
            _ if self.result.is_handle() => " The result is then the invalid handle.",
            _ => " Ask rxLastStatus().",
        };
        if possible.is_empty() { "none.".into() } else { format!("{}.{outcome}", possible.join(", ")) }
    }
}
