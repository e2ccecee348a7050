//! Links the web runtime again, without the code and the data that one game can never come to.

mod module;

use std::collections::{BTreeMap, HashMap, HashSet};

use wasm_encoder::{Encode, RawSection, SectionId};
use wasmparser::{BinaryReader, ExternalKind, RelocationType};

use self::module::{Function, Module, Part};

/// Smaller functions are not judged by their names, since the compiler may have merged one with a
/// twin from elsewhere.
const SMALLEST_NAMED: usize = 200;
/// The body of a function that is named but never run: no locals, `unreachable`, `end`.
const TRAP: &[u8] = &[0, 0, 0x0b];

/// What a game does without. Whatever only these need goes with them.
pub(super) struct Unused<'a> {
    /// How the paths of functions start.
    pub code: &'a [&'a str],
    /// Constants, by their content.
    pub texts: HashSet<&'a [u8]>,
}

/// A smaller module that does the same, or `None` if this one cannot be linked again.
pub(super) fn without(wasm: &[u8], unused: &Unused) -> Option<Vec<u8>> {
    let module = Module::read(wasm).ok().filter(Module::is_relocatable)?;
    let numbers = (0..module.imports).map(|import| (import, import)).collect();
    let mut linker = Linker { wasm, module: &module, unused, numbers };
    let needed = linker.needed();
    let functions = needed.iter().filter_map(|part| match *part {
        Part::Function(number) => Some((number, module.function(number)?)),
        Part::Data(_) => None,
    });
    // Functions that are alike compress better side by side.
    let mut functions: Vec<_> = functions.collect();
    functions.sort_by_key(|&(number, function)| (&function.path, function.body.len(), number));
    let (signatures, bodies): (Vec<_>, Vec<_>) = linker.merge(&functions)?.into_iter().unzip();

    let mut linked = wasm_encoder::Module::new();
    for (id, bytes) in &module.sections {
        let is = |section: SectionId| section as u8 == *id;
        let data = &match () {
            _ if is(SectionId::Custom) => continue,
            _ if is(SectionId::Function) => encoded(&signatures[..]),
            _ if is(SectionId::Export) => linker.exports(),
            _ if is(SectionId::Element) => linker.table(),
            _ if is(SectionId::Code) => {
                encoded(&Vec::from_iter(bodies.iter().map(Vec::as_slice))[..])
            }
            _ if is(SectionId::Data) => linker.data(&needed).drain(bytes.clone()).collect(),
            _ => wasm[bytes.clone()].to_vec(),
        };
        linked.section(&RawSection { id: *id, data });
    }
    Some(linked.finish())
}

struct Linker<'a> {
    wasm: &'a [u8],
    module: &'a Module<'a>,
    unused: &'a Unused<'a>,
    /// The new number of each function that is kept.
    numbers: HashMap<u32, u32>,
}

impl Linker<'_> {
    fn is_unused(&self, function: &Function) -> bool {
        function.body.len() >= SMALLEST_NAMED
            && self.unused.code.iter().any(|start| function.path.starts_with(start))
    }

    /// All that the exports lead to.
    fn needed(&self) -> HashSet<Part> {
        let exports = self.module.exports.iter().filter(|export| export.1 == ExternalKind::Func);
        let mut next: Vec<Part> = exports.map(|export| Part::Function(export.2)).collect();
        let mut needed = HashSet::new();
        while let Some(part) = next.pop() {
            let bytes = match &part {
                Part::Data(bytes) if self.unused.texts.contains(&self.wasm[bytes.clone()]) => {
                    continue;
                }
                Part::Data(bytes) => Some(bytes.clone()),
                &Part::Function(number) => {
                    let function = self.module.function(number).filter(|it| !self.is_unused(it));
                    function.map(|function| function.body.clone())
                }
            };
            if needed.insert(part) {
                let mentions = bytes.iter().flat_map(|bytes| self.module.mentions(bytes));
                next.extend(mentions.filter_map(|mention| mention.part.clone()));
            }
        }
        needed
    }

    /// Nothing calls a function that was dropped, so any number will do for one.
    fn number(&self, old: u32) -> u32 {
        self.numbers.get(&old).copied().unwrap_or(0)
    }

    fn exports(&self) -> Vec<u8> {
        let mut section = encoded(&self.module.exports.len());
        for &(name, kind, index) in &self.module.exports {
            name.encode(&mut section);
            section.push(kind as u8);
            let is_function = kind == ExternalKind::Func;
            (if is_function { self.number(index) } else { index }).encode(&mut section);
        }
        section
    }

    /// Each function keeps its address, so no pointer to one changes.
    fn table(&self) -> Vec<u8> {
        /// One list of functions, which goes at `i32.const 1`.
        const HEAD: &[u8] = &[1, 0, 0x41, 1, 0x0b];
        let numbers: Vec<u32> = self.module.table.iter().map(|&old| self.number(old)).collect();
        [HEAD, &encoded(&numbers[..])].concat()
    }

    /// Numbers the functions, and gives the signature and body of each number. Twins share one:
    /// all are taken to be twins, and are told apart until their calls tell no more apart.
    fn merge(&mut self, functions: &[(u32, &Function)]) -> Option<Vec<(u32, Vec<u8>)>> {
        let mut known = 0;
        loop {
            let (mut kinds, mut numbers) = (HashMap::new(), Vec::new());
            for &(old, function) in functions {
                let next = self.module.imports + kinds.len() as u32;
                let kind = (function.signature, self.body(function)?);
                numbers.push((old, *kinds.entry(kind).or_insert(next)));
            }
            if std::mem::replace(&mut known, kinds.len()) == kinds.len() {
                let in_order = BTreeMap::from_iter(kinds.into_iter().map(|(kind, at)| (at, kind)));
                return Some(in_order.into_values().collect());
            }
            self.numbers.extend(numbers);
        }
    }

    /// The first linker left five bytes for each number. Here each takes as few as it can.
    fn body(&self, function: &Function) -> Option<Vec<u8>> {
        if self.is_unused(function) {
            return Some(TRAP.to_vec());
        }
        let (mut body, mut from) = (Vec::new(), function.body.start);
        for mention in self.module.mentions(&function.body) {
            body.extend(self.wasm.get(from..mention.bytes.start)?);
            from = mention.bytes.end;
            let mut old = BinaryReader::new(&self.wasm[mention.bytes.clone()], 0);
            match mention.kind {
                RelocationType::FunctionIndexLeb => {
                    self.number(old.read_var_u32().ok()?).encode(&mut body)
                }
                RelocationType::TableIndexSleb | RelocationType::MemoryAddrSleb => {
                    old.read_var_i32().ok()?.encode(&mut body)
                }
                _ => old.read_var_u32().ok()?.encode(&mut body),
            }
        }
        body.extend(&self.wasm[from..function.body.end]);
        Some(body)
    }

    /// The file with zeros for the data that is not needed, which moves no address.
    fn data(&self, needed: &HashSet<Part>) -> Vec<u8> {
        let mut file = self.wasm.to_vec();
        self.module.segments.iter().for_each(|segment| file[segment.clone()].fill(0));
        for part in needed {
            if let Part::Data(bytes) = part {
                file[bytes.clone()].copy_from_slice(&self.wasm[bytes.clone()]);
            }
        }
        file
    }
}

fn encoded(value: &(impl Encode + ?Sized)) -> Vec<u8> {
    let mut bytes = Vec::new();
    value.encode(&mut bytes);
    bytes
}
