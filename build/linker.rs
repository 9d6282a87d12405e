//! Links ES modules into one inline script, the only kind that a strict host lets a page run.
//!
//! A module becomes an async function that takes its imports from `modules` and returns its
//! exports. Lines that start with `import ` or `export ` are rewritten, and a form that `www` and
//! wasm-bindgen do not use stops the build. Every other line is copied unchanged.

/// The entries of a JavaScript object that maps each module's name to its function, with every
/// module after those that it imports. `read_module` returns the source of a module by name.
pub fn link_modules(roots: &[&str], read_module: &dyn Fn(&str) -> String) -> String {
    let mut linker =
        Linker { read_module, import_stack: vec![], linked_modules: vec![], script: String::new() };
    for root in roots {
        linker.add_module(root);
    }
    for markup in ["</script", "<!--"] {
        assert!(!linker.script.contains(markup), "an inline script cannot contain {markup}");
    }
    linker.script
}

struct Linker<'a> {
    read_module: &'a dyn Fn(&str) -> String,
    /// The modules being linked, each imported by the one before it.
    import_stack: Vec<String>,
    linked_modules: Vec<String>,
    script: String,
}

impl Linker<'_> {
    fn add_module(&mut self, name: &str) {
        let name = name.to_owned();
        if self.linked_modules.contains(&name) {
            return;
        }
        assert!(!self.import_stack.contains(&name), "import cycle: {:?}", self.import_stack);
        self.import_stack.push(name.clone());

        let source = (self.read_module)(&name);
        let (mut body, mut exports) = (String::new(), Vec::new());
        let mut lines = source.lines();
        while let Some(line) = lines.next() {
            let reject = || -> ! { panic!("{name}.js: unsupported import or export: {line}") };
            if let Some(first_line) = line.strip_prefix("import ") {
                let mut import = first_line.to_owned();
                while !import.contains(';') {
                    import += lines.next().unwrap_or_else(|| reject());
                }
                let (module, pattern) = parse_import(&import).unwrap_or_else(|| reject());
                self.add_module(module);
                body += &format!("const {pattern} = modules[{module:?}];\n");
            } else if let Some(list) = line.strip_prefix("export {") {
                exports.extend(parse_exports(list.strip_suffix("};").unwrap_or_else(|| reject())));
            } else if let Some(declaration) = line.strip_prefix("export ") {
                exports.push(parse_declared_name(declaration).unwrap_or_else(|| reject()).into());
                body += &format!("{declaration}\n");
            } else {
                body += &format!("{line}\n");
            }
        }
        let exports = exports.join(", ");
        self.script += &format!("\n{name:?}: async () => {{\n{body}return {{ {exports} }};\n}},\n");
        self.import_stack.pop();
        self.linked_modules.push(name);
    }
}

/// The module that `import` names, and a destructuring pattern for its bindings.
fn parse_import(import: &str) -> Option<(&str, String)> {
    let (bindings, rest) = import.split_once('"')?;
    let (module, _) = rest.split_once("\";")?;
    let pattern = match bindings.strip_suffix(" from ") {
        Some(list) if list.starts_with('{') => list.replace(" as ", ": "),
        None if bindings.is_empty() => "{}".to_owned(),
        _ => return None,
    };
    Some((module, pattern))
}

/// Converts the export list `a, b as c` to the properties `a` and `c: b`.
fn parse_exports(list: &str) -> impl Iterator<Item = String> {
    list.split(',').map(|item| match item.trim().split_once(" as ") {
        Some((local_name, exported_name)) => format!("{exported_name}: {local_name}"),
        None => item.trim().to_owned(),
    })
}

/// The name that `declaration` binds. `let` is unsupported: importers would miss reassignments.
fn parse_declared_name(declaration: &str) -> Option<&str> {
    let keywords = ["const ", "function ", "async function ", "class "];
    let rest = keywords.iter().find_map(|keyword| declaration.strip_prefix(keyword))?;
    rest.split([' ', '(']).next().filter(|name| name.starts_with(char::is_alphabetic))
}
