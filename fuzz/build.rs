//! Compiles the C harness for each dimension. From the public header it first writes a maker for every
//! type and a caller for every function, so that a new function is fuzzed without a word added here.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

/// Calls that the harness makes itself, or that would start threads.
const LEFT_OUT: &[&str] = &[
    "Free",
    "NewWorld",
    "NewPastWorld",
    "Deserialize",
    "SetErrorHandler",
    "SetNumThreads",
    "SetJobSystem",
    "SetAllocator",
    "SetProfiler",
    "Step",
    "DetectCollisions",
];
/// Parts of the names of the loaders' types and functions. The target `robots` fuzzes their readers.
const LOADERS: &[&str] = &["Robot", "Mjcf", "Urdf", "LoadedMeshes", "FileSource", "FileResolver"];

fn main() {
    println!("cargo::rerun-if-changed=harness");
    println!("cargo::rerun-if-changed=../include");
    let by_hand = fs::read_to_string("harness/values.h").unwrap();
    for dimension in [2, 3] {
        let header = fs::read_to_string(format!("../include/riposte{dimension}d.h")).unwrap();
        let mut surface = Surface { by_hand: by_hand.clone(), ..Surface::default() };
        statements(&header, dimension).iter().for_each(|statement| surface.add(statement));
        let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap()).join(dimension.to_string());
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("declared.h"), surface.types + &surface.prototypes).unwrap();
        let table = format!("static const Function FUNCTIONS[] = {{\n{}}};\n", surface.table);
        fs::write(folder.join("generated.h"), surface.bodies + &table).unwrap();
        cc::Build::new()
            .file("harness/harness.c")
            .includes([&folder, &"../include".into()])
            .define(&format!("RAPIER_DIM{dimension}"), None)
            .opt_level(0)
            .flag_if_supported("-Wno-unused")
            .flag_if_supported("-Wno-unused-parameter")
            .out_dir(&folder)
            .compile(&format!("harness{dimension}"));
    }
}

/// The header's declarations, without comments, directives, keywords or prefixes.
fn statements(header: &str, dimension: u32) -> Vec<String> {
    let is_code = |line: &&str| !line.trim_start().starts_with(['#', '/', '*']) && !line.contains("extern");
    let mut text = Vec::from_iter(header.lines().filter(is_code)).join(" ");
    text = text.replace(&format!("R{dimension}_JOINT_DOF_COUNT"), "RX(JOINT_DOF_COUNT)");
    for noise in ["RAPIER_API ", "RAPIER_CALL ", "struct ", &format!("R{dimension}")] {
        text = text.replace(noise, "");
    }
    let mut depth = 0;
    let ends = |letter| {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        letter == ';' && depth == 0
    };
    text.split(ends).map(|statement| statement.trim().to_owned()).collect()
}

/// A field, a parameter, or a function's name with what it returns.
struct Variable<'a> {
    base: &'a str,
    name: &'a str,
    is_pointer: bool,
    is_const: bool,
    is_array: bool,
}

impl<'a> Variable<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let (base, name) = text.trim().trim_start_matches("const ").split_once(' ')?;
        Some(Self {
            base,
            name: name.trim_start_matches('*').split('[').next()?,
            is_pointer: name.starts_with('*'),
            is_const: text.trim().starts_with("const "),
            is_array: name.contains('['),
        })
    }

    fn list(text: &'a str) -> Vec<Self> {
        text.split([',', ';']).filter_map(Self::parse).collect()
    }
}

#[derive(Default)]
struct Surface {
    by_hand: String,
    opaque: Vec<String>,
    types: String,
    prototypes: String,
    bodies: String,
    table: String,
}

impl Surface {
    fn add(&mut self, statement: &str) {
        if LOADERS.iter().any(|part| statement.contains(part)) {
            return;
        }
        let Some(definition) = statement.strip_prefix("typedef ") else {
            if let Some((head, parameters)) = statement.split_once('(') {
                self.function(
                    &Variable::parse(head).unwrap(),
                    &Variable::list(parameters.trim_end_matches(')')),
                );
            }
            return;
        };
        let name = if let Some((name, rest)) = definition.split_once(" {") {
            self.record(name, &Variable::list(rest.split('}').next().unwrap()));
            name
        } else if let Some((reply, rest)) = definition.split_once("(*") {
            let (name, parameters) = rest.trim_end_matches(')').split_once(")(").unwrap();
            self.callback(name, reply.trim(), parameters);
            name
        } else {
            let (old, name) = definition.split_once(' ').unwrap();
            if old == name {
                self.opaque.push(name.to_owned());
            } else if !self.prototypes.contains(&format!(" make_{name}(")) {
                self.maker(name, &format!("return make_{old}(name);"));
            }
            name
        };
        writeln!(self.types, "typedef Rx({name}) {name};").unwrap();
    }

    /// `make_X` is the hand-written one if there is one, which may build on `derive_X`.
    fn maker(&mut self, name: &str, body: &str) {
        writeln!(self.prototypes, "static {name} make_{name}(Name), derive_{name}(Name);").unwrap();
        writeln!(self.bodies, "static {name} derive_{name}(Name name) {{ {body} }}").unwrap();
        let signs = [format!(" make_{name}(Name"), format!("MAKER_OF_HANDLE({name})")];
        if !signs.iter().any(|sign| self.by_hand.contains(sign)) {
            writeln!(self.bodies, "static {name} make_{name}(Name name) {{ return derive_{name}(name); }}")
                .unwrap();
        }
    }

    fn value(&self, &Variable { base, name, is_pointer, .. }: &Variable) -> String {
        match base {
            _ if !is_pointer => format!("make_{base}(\"{name}\")"),
            "void" | "char" => "NULL".to_owned(),
            _ if self.opaque.iter().any(|other| other == base) => format!("pick_{base}()"),
            _ => format!("MANY({base}, \"{name}\", 1)"),
        }
    }

    fn record(&mut self, name: &str, fields: &[Variable]) {
        if let [Variable { base, name: "data", is_pointer: true, .. }, _] = fields {
            let body = format!("size_t n = below(7); return ({name}){{MANY({base}, name, n), n}};");
            return self.maker(name, &body);
        }
        let mut cases = String::new();
        for (index, field) in fields.iter().enumerate() {
            let (place, value) = (format!("it->{}", field.name), self.value(field));
            let element = if field.is_array { format!("[below(COUNT({place}))]") } else { String::new() };
            write!(cases, "case {index}: {place}{element} = {value}; break; ").unwrap();
        }
        let (count, set) = (fields.len(), format!("static void set_{name}({name} *it, size_t field)"));
        writeln!(self.prototypes, "{set}; enum {{ FIELDS_{name} = {count} }};").unwrap();
        writeln!(self.bodies, "{set} {{ switch (field) {{ {cases} }} }}").unwrap();
        let fill = format!("for (size_t i = 0; i < {count}; i++) set_{name}(&it, i);");
        self.maker(
            name,
            &format!("{name} it = {{0}}; trace(\" %s{{\", name); {fill} trace(\" }}\"); return it;"),
        );
    }

    fn callback(&mut self, name: &str, reply: &str, parameters: &str) {
        let mut body = format!("Frame outer = enter(\"{name}\");");
        for parameter in Variable::list(parameters) {
            let Variable { base, name, .. } = parameter;
            match base {
                "ReadContext" => write!(body, " frame.read = {name};").unwrap(),
                "ContactModificationContext" => write!(body, " frame.contact = {name};").unwrap(),
                "World" => body += " frame.is_command = 1;",
                "void" => {}
                _ if parameter.is_pointer && !parameter.is_const => {
                    write!(body, " if (below(2)) *{name} = make_{base}(\"{name}\");").unwrap()
                }
                _ => {}
            }
        }
        body += " act_inside(outer);";
        match reply {
            "void" => {}
            "void *" => body += " return NULL;",
            _ if name == "PairStatusChange" => body += " return below(4) == 1;",
            _ => write!(body, " return make_{reply}(\"reply\");").unwrap(),
        }
        writeln!(self.bodies, "static {reply} on_{name}({parameters}) {{ {body} }}").unwrap();
        self.maker(name, &format!("return make_Bool(name) ? on_{name} : NULL;"));
    }

    fn function(&mut self, head: &Variable, parameters: &[Variable]) {
        let name = &head.name[2..];
        if parameters.is_empty() || LEFT_OUT.iter().any(|start| name.starts_with(start)) {
            return;
        }
        let mut body = String::new();
        let mut arguments = Vec::new();
        for (index, parameter) in parameters.iter().enumerate() {
            let Variable { base, name, is_pointer, .. } = *parameter;
            let next = parameters.get(index + 1).filter(|next| is_pointer && next.base == "size_t");
            let value = match next.map(|next| next.name) {
                _ if body.contains(&format!("size_t {name} ")) => None,
                Some(size @ ("capacity" | "k")) => {
                    write!(body, "size_t {size} = below(4) == 3 ? below(4) : 256; ").unwrap();
                    Some(format!("room({size} * sizeof({base}))"))
                }
                Some(size) if size.ends_with("count") => {
                    write!(body, "size_t {size} = below(13); ").unwrap();
                    Some(format!("MANY({base}, \"{name}\", {size})"))
                }
                _ if name == "blade" => Some(format!("MANY({base}, \"{name}\", DIM)")),
                _ => Some(self.value(parameter)),
            };
            if let Some(value) = value {
                write!(body, "{base} {}{name} = {value}; ", if is_pointer { "*" } else { "" }).unwrap();
            }
            arguments.push(name);
        }
        let mut call = format!("rx({name})({})", arguments.join(", "));
        if head.is_pointer {
            call = format!("keep_{}({call})", head.base);
        }
        writeln!(self.bodies, "static void call_{name}(void) {{ {body}{call}; }}").unwrap();
        let takes = |base| parameters.iter().any(|parameter| parameter.base == base);
        let kind = match () {
            _ if takes("ContactModificationContext") => "MODIFIES",
            _ if takes("ReadContext") => "READS",
            _ if name.contains("Decomposition") || name.contains("Voxelized") => "MAKES_SHAPE_SLOWLY",
            _ if head.base == "SharedShape" => "MAKES_SHAPE",
            _ if takes("SharedShape") || takes("QueryOptions") || name.contains("Voxel") => "QUERIES",
            _ if head.base == "Status" && !name.contains("Desc_") => "CHANGES",
            _ => "OTHER",
        };
        writeln!(self.table, "{{\"{name}\", call_{name}, {kind}}},").unwrap();
    }
}
