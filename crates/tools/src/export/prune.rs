//! Blanks the functions of a wasm module that a game can never call.

use wasmparser::{
    ElementItems, ExternalKind, FunctionBody, KnownCustom, Name, NameSectionReader, Operator,
    Parser, Payload, Result,
};

/// Smaller functions are not judged by their names, since the compiler may have merged one with a
/// twin from elsewhere.
const SMALLEST_NAMED: usize = 200;
/// The last byte of a function. Zeros before it mean no locals, and then `unreachable`.
const END: u8 = 0x0b;

/// Blanks the functions whose paths start with one of `unused`, and those that only they call.
/// The functions' names, which follow all else, are dropped.
pub(super) fn without(wasm: &[u8], unused: &[&str]) -> Result<Vec<u8>> {
    // By each function's number. Imports come first, and have no body.
    let mut bodies: Vec<Option<FunctionBody>> = Vec::new();
    let (mut called, mut named, mut end) = (Vec::new(), Vec::new(), wasm.len());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => bodies.extend((0..imports.count()).map(|_| None)),
            Payload::ExportSection(exports) => {
                let exports = exports.into_iter().collect::<Result<Vec<_>>>()?;
                let functions = exports.iter().filter(|export| export.kind == ExternalKind::Func);
                called.extend(functions.map(|export| export.index));
            }
            // Any function whose address is taken may be called through it.
            Payload::ElementSection(elements) => {
                for element in elements {
                    if let ElementItems::Functions(functions) = element?.items {
                        called.extend(functions.into_iter().collect::<Result<Vec<_>>>()?);
                    }
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(Some(body)),
            Payload::DataSection(data) => end = data.range().end,
            Payload::CustomSection(section) => {
                if let KnownCustom::Name(names) = section.as_known() {
                    named = starting_with(unused, names);
                }
            }
            _ => {}
        }
    }

    let mut blanked = Vec::new();
    let is_large = |body: &mut FunctionBody| body.range().len() >= SMALLEST_NAMED;
    blanked.extend(
        named.into_iter().filter_map(|index| bodies.get_mut(index as usize)?.take_if(is_large)),
    );
    // Each function that can be called is taken out. Those that are left cannot be.
    while let Some(index) = called.pop() {
        let Some(body) = bodies.get_mut(index as usize).and_then(Option::take) else { continue };
        for operator in body.get_operators_reader()? {
            if let Operator::Call { function_index } | Operator::ReturnCall { function_index } =
                operator?
            {
                called.push(function_index);
            }
        }
    }
    let mut pruned = wasm.to_vec();
    for body in blanked.into_iter().chain(bodies.into_iter().flatten()) {
        if let [code @ .., last] = &mut pruned[body.range()] {
            code.fill(0);
            *last = END;
        }
    }
    pruned.truncate(end);
    Ok(pruned)
}

/// The numbers of the functions whose paths, or whose types' paths, start in one of these ways.
fn starting_with(starts: &[&str], names: NameSectionReader) -> Vec<u32> {
    let functions = names.flatten().filter_map(|names| match names {
        Name::Function(functions) => Some(functions),
        _ => None,
    });
    let matching = functions.flatten().flatten().filter(|function| {
        let path = rustc_demangle::demangle(function.name).to_string();
        starts.iter().any(|start| path.trim_start_matches('<').starts_with(start))
    });
    matching.map(|function| function.index).collect()
}
