//! A wasm module as its linker left it: with its symbols, and every place that names one.

use std::collections::HashMap;
use std::ops::Range;

use wasmparser::{
    ElementItems, ExternalKind, KnownCustom, Linking, Parser, Payload, RelocationEntry,
    RelocationType, Result, SymbolInfo,
};

/// What a symbol stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Part {
    /// By its number.
    Function(u32),
    /// These bytes of the file.
    Data(Range<usize>),
}

/// A place in the file that holds the number or the address of something.
pub(super) struct Mention {
    pub bytes: Range<usize>,
    pub kind: RelocationType,
    /// `None` for what is always kept, such as a type or the stack pointer.
    pub part: Option<Part>,
}

pub(super) struct Function {
    /// Such as `yusha_gfx::bdf::parse`. A method's starts with that of its type.
    pub path: String,
    pub signature: u32,
    pub body: Range<usize>,
}

#[derive(Default)]
pub(super) struct Module<'a> {
    /// Each section's id and content, in order.
    pub sections: Vec<(u8, Range<usize>)>,
    /// How many functions are imported. They have the lowest numbers.
    pub imports: u32,
    functions: Vec<Function>,
    pub exports: Vec<(&'a str, ExternalKind, u32)>,
    /// The functions that can be called through pointers, from address 1 up.
    pub table: Vec<u32>,
    pub segments: Vec<Range<usize>>,
    /// In the order of the file.
    mentions: Vec<Mention>,
}

impl<'a> Module<'a> {
    pub fn read(wasm: &'a [u8]) -> Result<Self> {
        let (mut module, mut signatures) = (Self::default(), Vec::new());
        let (mut symbols, mut relocations) = (Vec::new(), Vec::new());
        for payload in Parser::new(0).parse_all(wasm) {
            let payload = payload?;
            module.sections.extend(payload.as_section());
            match payload {
                Payload::ImportSection(imports) => module.imports = imports.count(),
                Payload::FunctionSection(all) => {
                    signatures = all.into_iter().collect::<Result<_>>()?
                }
                Payload::ExportSection(exports) => {
                    for export in exports {
                        module.exports.push(export.map(|it| (it.name, it.kind, it.index))?);
                    }
                }
                Payload::ElementSection(elements) => {
                    for element in elements {
                        if let ElementItems::Functions(functions) = element?.items {
                            module.table = functions.into_iter().collect::<Result<_>>()?;
                        }
                    }
                }
                Payload::CodeSectionEntry(body) => {
                    let signature = signatures.get(module.functions.len()).copied().unwrap_or(0);
                    let (path, body) = (String::new(), body.range());
                    module.functions.push(Function { path, signature, body });
                }
                Payload::DataSection(segments) => {
                    for segment in segments {
                        let (end, length) = segment.map(|it| (it.range.end, it.data.len()))?;
                        module.segments.push(end - length..end);
                    }
                }
                Payload::CustomSection(section) => match section.as_known() {
                    KnownCustom::Linking(linking) => {
                        for subsection in linking {
                            if let Linking::SymbolTable(table) = subsection? {
                                symbols = table.into_iter().collect::<Result<_>>()?;
                            }
                        }
                    }
                    KnownCustom::Reloc(entries) => {
                        for entry in entries.entries() {
                            relocations.push((entries.section_index() as usize, entry?));
                        }
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        module.name_functions(&symbols);
        let mention = |&(section, entry): &(usize, _)| module.mention(section, entry, &symbols);
        module.mentions = relocations.iter().filter_map(mention).collect();
        module.mentions.sort_by_key(|mention| mention.bytes.start);
        Ok(module)
    }

    fn name_functions(&mut self, symbols: &[SymbolInfo]) {
        let named = symbols.iter().filter_map(|symbol| match *symbol {
            SymbolInfo::Func { index, name, .. } => Some((index, name?)),
            _ => None,
        });
        let names: HashMap<u32, &str> = named.collect();
        for (function, number) in self.functions.iter_mut().zip(self.imports..) {
            let path = rustc_demangle::demangle(names.get(&number).unwrap_or(&""));
            function.path = format!("{path:#}").trim_start_matches('<').to_owned();
        }
    }

    fn mention(
        &self,
        section: usize,
        entry: RelocationEntry,
        symbols: &[SymbolInfo],
    ) -> Option<Mention> {
        let part = match symbols.get(entry.index as usize) {
            // Its index is that of a type, and not of a symbol.
            _ if entry.ty == RelocationType::TypeIndexLeb => None,
            Some(&SymbolInfo::Func { index, .. }) => Some(Part::Function(index)),
            Some(&SymbolInfo::Data { symbol: Some(data), .. }) => {
                let segment = self.segments.get(data.index as usize);
                let bytes = data.offset as usize..data.offset as usize + data.size as usize;
                segment.and_then(|segment| inside(segment, bytes)).map(Part::Data)
            }
            _ => None,
        };
        let bytes = inside(&self.sections.get(section)?.1, entry.relocation_range())?;
        Some(Mention { bytes, kind: entry.ty, part })
    }

    /// Whether it was linked with `--emit-relocs`, without which nothing can be moved.
    pub fn is_relocatable(&self) -> bool {
        self.functions.is_empty() || !self.mentions.is_empty()
    }

    /// A function that is not imported.
    pub fn function(&self, number: u32) -> Option<&Function> {
        self.functions.get(number.checked_sub(self.imports)? as usize)
    }

    /// Those that lie wholly within some bytes of the file.
    pub fn mentions(&self, within: &Range<usize>) -> &[Mention] {
        let rest =
            &self.mentions[self.mentions.partition_point(|it| it.bytes.start < within.start)..];
        &rest[..rest.partition_point(|it| it.bytes.end <= within.end)]
    }
}

/// A range that is counted from the start of `whole`, counted from the start of the file.
fn inside(whole: &Range<usize>, part: Range<usize>) -> Option<Range<usize>> {
    (part.end <= whole.len()).then(|| whole.start + part.start..whole.start + part.end)
}
