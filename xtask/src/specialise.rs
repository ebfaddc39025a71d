//! Reduces `src/capi` to the plain declarations of one dimension, because cbindgen evaluates no `cfg`,
//! expands no macro and reads only literal names. Conditions on precision stay, and become `#if`s.

use std::fs;
use std::path::Path;

use quote::{ToTokens, format_ident, quote};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Expr, FnArg, Item, ItemFn, ItemMod, Lit, Meta, Token, Visibility, parse_quote};

use crate::shell::Result;

/// Joined to the front of each function's name. cbindgen has no setting for a calling convention.
pub const CALL_MARKER: &str = "RAPIER_CALL_";

/// Joined to the name of a description that a field points to. Descriptions nest through pointers, and
/// cbindgen, which follows those too, would otherwise order the structs wrongly.
pub const STRUCT_MARKER: &str = "struct_";

#[derive(Default)]
pub struct Interface {
    dimension_feature: String,
    pub source: String,
    pub types: Vec<String>,
    /// Without their prefix.
    pub functions: Vec<String>,
    /// Those of them that report no status.
    pub infallible: Vec<String>,
}

impl Interface {
    pub fn of_dimension(dimension: u32) -> Result<Self> {
        let mut interface = Self { dimension_feature: format!("dim{dimension}"), ..Self::default() };
        interface.add_file(Path::new("src/capi/mod.rs"))?;
        Ok(interface)
    }

    fn add_file(&mut self, path: &Path) -> Result {
        let in_file = |error: &dyn std::fmt::Display| format!("{}: {error}", path.display());
        let text = fs::read_to_string(path).map_err(|error| in_file(&error))?;
        for item in syn::parse_file(&text).map_err(|error| in_file(&error))?.items {
            self.add_item(path, item).map_err(|error| in_file(&error))?;
        }
        Ok(())
    }

    fn add_item(&mut self, file: &Path, mut item: Item) -> Result {
        let (attributes, visibility, name) = match &mut item {
            Item::Mod(module) if module.content.is_none() => return self.add_module(file, module),
            Item::Macro(call) if self.applies(&call.attrs) => return self.add_functions(&call.mac),
            Item::Struct(item) => (&mut item.attrs, &item.vis, item.ident.to_string()),
            Item::Type(item) => (&mut item.attrs, &item.vis, item.ident.to_string()),
            Item::Const(item) => (&mut item.attrs, &item.vis, item.ident.to_string()),
            _ => return Ok(()),
        };
        let is_c_name = name.starts_with("Rx") || name.starts_with("RX_");
        if !is_c_name || !matches!(visibility, Visibility::Public(_)) || !self.applies(attributes) {
            return Ok(());
        }
        self.drop_settled_conditions(attributes);
        if let Item::Struct(item) = &mut item
            && let syn::Fields::Named(fields) = &mut item.fields
        {
            fields.named = fields.named.iter().filter(|field| self.applies(&field.attrs)).cloned().collect();
            fields.named.iter_mut().for_each(|field| self.drop_settled_conditions(&mut field.attrs));
        }
        self.types.push(name);
        self.emit(item);
        Ok(())
    }

    fn add_module(&mut self, parent: &Path, module: &ItemMod) -> Result {
        if !self.applies(&module.attrs) {
            return Ok(());
        }
        for attribute in module.attrs.iter().filter(|attribute| attribute.path().is_ident("cfg_attr")) {
            if let [condition, setting] = &arguments(&attribute.meta)[..]
                && self.holds(condition) == Some(true)
                && let Some(path) = value_of(setting, "path")
            {
                return self.add_file(&parent.with_file_name(path));
            }
        }
        let folder =
            if parent.ends_with("mod.rs") { parent.with_file_name("") } else { parent.with_extension("") };
        let file = folder.join(format!("{}.rs", module.ident));
        self.add_file(&if file.exists() { file } else { file.with_extension("").join("mod.rs") })
    }

    /// Mirrors the macros of `src/capi/base/export.rs` and `src/capi/joint/setters.rs`.
    fn add_functions(&mut self, call: &syn::Macro) -> Result {
        let name = call.path.to_token_stream().to_string();
        let macros =
            ["c_infallible", "c_functions", "c_object_getters", "c_world_getters", "c_joint_setters"];
        if !macros.contains(&name.as_str()) {
            return Ok(());
        }
        for item in call.parse_body::<syn::File>()?.items {
            let Item::Fn(ItemFn { mut attrs, sig, .. }) = item else {
                return Err(format!("{name}! takes only functions").into());
            };
            if !self.applies(&attrs) {
                continue;
            }
            self.drop_settled_conditions(&mut attrs);
            let mut inputs: Vec<FnArg> = sig.inputs.into_iter().collect();
            if name == "c_joint_setters" {
                self.add_joint_setters(&sig.ident.to_string(), &attrs, inputs)?;
                continue;
            }
            if name == "c_infallible" {
                self.infallible.push(sig.ident.to_string());
            }
            if name.ends_with("getters") {
                inputs[0] = parse_quote!(context: *const RxReadContext);
                let doc = format!(" As rx{}, from inside a callback.", sig.ident);
                let twin_attributes = [parse_quote!(#[doc = #doc])];
                self.add_function(&format!("Read{}", sig.ident), &twin_attributes, &inputs, &sig.output)?;
                inputs[0] = parse_quote!(world: *const RxWorld);
            }
            let own_inputs = &inputs[usize::from(name == "c_object_getters")..];
            self.add_function(&sig.ident.to_string(), &attrs, own_inputs, &sig.output)?;
        }
        Ok(())
    }

    fn add_joint_setters(&mut self, name: &str, attributes: &[Attribute], mut inputs: Vec<FnArg>) -> Result {
        let status = parse_quote!(-> RxStatus);
        inputs[0] = parse_quote!(desc: *mut RxJointDesc);
        self.add_function(&format!("JointDesc_{name}"), attributes, &inputs, &status)?;
        inputs[0] = parse_quote!(handle: RxImpulseJointHandle);
        inputs.push(parse_quote!(wake_up: RxBool));
        let doc = format!(" As rxJointDesc_{name}, on a joint. `wake_up` wakes both of its bodies.");
        self.add_function(&format!("ImpulseJoint_{name}"), &[parse_quote!(#[doc = #doc])], &inputs, &status)
    }

    fn add_function(
        &mut self,
        name: &str,
        attributes: &[Attribute],
        inputs: &[FnArg],
        output: &syn::ReturnType,
    ) -> Result {
        if !attributes.iter().any(|attribute| attribute.path().is_ident("doc")) {
            return Err(format!("{name} has no doc comment").into());
        }
        let marked = format_ident!("{CALL_MARKER}rx{name}");
        self.functions.push(name.to_owned());
        self.emit(syn::parse2(quote! {
            #(#attributes)* #[no_mangle] pub extern "C" fn #marked(#(#inputs),*) #output {}
        })?);
        Ok(())
    }

    fn emit(&mut self, mut item: Item) {
        CTypeNames.visit_item_mut(&mut item);
        self.source += &format!("{}\n", item.to_token_stream());
    }

    fn applies(&self, attributes: &[Attribute]) -> bool {
        attributes.iter().all(|attribute| self.verdict(attribute) != Some(false))
    }

    fn drop_settled_conditions(&self, attributes: &mut Vec<Attribute>) {
        attributes.retain(|attribute| self.verdict(attribute).is_none());
    }

    fn verdict(&self, attribute: &Attribute) -> Option<bool> {
        self.holds(arguments(&attribute.meta).first().filter(|_| attribute.path().is_ident("cfg"))?)
    }

    /// `None` for a condition that the dimension does not settle.
    fn holds(&self, condition: &Meta) -> Option<bool> {
        match value_of(condition, "feature") {
            Some(feature) if feature == "robots" => Some(self.dimension_feature == "dim3"),
            Some(feature) => feature.starts_with("dim").then(|| feature == self.dimension_feature),
            None if condition.path().is_ident("test") => Some(false),
            None if condition.path().is_ident("not") => {
                self.holds(arguments(condition).first()?).map(|is| !is)
            }
            None => None,
        }
    }
}

fn arguments(meta: &Meta) -> Vec<Meta> {
    let parse = |list: &syn::MetaList| list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
    meta.require_list().and_then(parse).map(Vec::from_iter).unwrap_or_default()
}

/// The text of `key = "text"`.
fn value_of(meta: &Meta, key: &str) -> Option<String> {
    match &meta.require_name_value().ok().filter(|pair| pair.path.is_ident(key))?.value {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
}

/// Replaces the types that C knows under another name.
struct CTypeNames;

impl VisitMut for CTypeNames {
    fn visit_field_mut(&mut self, field: &mut syn::Field) {
        if let syn::Type::Ptr(pointer) = &mut field.ty
            && let name = pointer.elem.to_token_stream().to_string()
            && name.ends_with("Desc")
        {
            let marked = format_ident!("{STRUCT_MARKER}{name}");
            *pointer.elem = parse_quote!(#marked);
        }
        visit_mut::visit_field_mut(self, field);
    }

    fn visit_type_path_mut(&mut self, name: &mut syn::TypePath) {
        if name.path.is_ident("Count") {
            *name = parse_quote!(usize);
        } else if name.path.is_ident("Real") {
            *name = parse_quote!(RxReal);
        }
        visit_mut::visit_type_path_mut(self, name);
    }
}
