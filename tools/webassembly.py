"""Compiles Numba functions to a WebAssembly module, with the LLVM that Numba already has.

The functions must allocate nothing, take only records and integers, and return an integer. The
module then needs no linker. It imports its memory and its stack pointer, and takes a record as
its address.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from llvmlite import binding as llvm
from llvmlite import ir
from numba import njit, types

TRIPLE = "wasm32-unknown-unknown"
# Every browser since 2021 has these. Without bulk memory, LLVM would call a `memset` to be linked.
FEATURES = "+bulk-memory,+bulk-memory-opt,+mutable-globals,+sign-ext"
CUSTOM_SECTION = 0


class Export(NamedTuple):
    function: Callable[..., int]
    argument_types: tuple[Any, ...]


def compile_module(exports: Sequence[Export]) -> bytes:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(TRIPLE).create_target_machine(
        cpu="mvp", features=FEATURES, opt=3, reloc="static", codemodel="default"
    )
    module, *others = (_compiled(export, str(machine.target_data)) for export in exports)
    for other in others:
        module.link_in(other)

    names = {export.function.__name__ for export in exports}
    for value in *module.functions, *module.global_variables:
        if not value.is_declaration and value.name not in names:
            value.linkage = "internal"
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=2))
    passes.getModulePassManager().run(module, passes)
    module.verify()
    return bytes(machine.emit_object(module))


def custom_section(name: str, content: bytes) -> bytes:
    """Returns a section to append to a module, for `WebAssembly.Module.customSections` to read."""
    body = _leb128(len(name)) + name.encode() + content
    return bytes([CUSTOM_SECTION]) + _leb128(len(body)) + body


def _compiled(export: Export, data_layout: str) -> Any:
    signature = types.int64(*export.argument_types)
    options = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    compiled = njit(signature, error_model="numpy", **options)(export.function)
    inner_name = compiled.overloads[signature.args].fndesc.mangled_name
    code = compiled.inspect_llvm(signature.args)
    code = re.sub(r'"target-(cpu|features)"="[^"]*"', "", code)

    module, wrapper = llvm.parse_assembly(code), llvm.parse_assembly(_wrapper(export, inner_name))
    for each in module, wrapper:
        each.triple, each.data_layout = TRIPLE, data_layout
    module.link_in(wrapper)
    return module


def _wrapper(export: Export, inner_name: str) -> str:
    """Returns a plain function that calls Numba's, which takes its result's address first."""
    integer, pointer, name = ir.IntType(64), ir.PointerType(), export.function.__name__
    arguments = [pointer if isinstance(t, types.Record) else integer for t in export.argument_types]
    module = ir.Module()
    inner_type = ir.FunctionType(ir.IntType(32), [pointer, pointer, *arguments])
    inner = ir.Function(module, inner_type, inner_name)
    outer = ir.Function(module, ir.FunctionType(ir.IntType(32), arguments), name)
    builder = ir.IRBuilder(outer.append_basic_block())
    result, exception = builder.alloca(integer), builder.alloca(integer)
    builder.call(inner, [result, exception, *outer.args])
    builder.ret(builder.trunc(builder.load(result, typ=integer), ir.IntType(32)))
    # llvmlite's builder knows no attributes with values, so this one is added to the text.
    return re.sub(r"(?m)^define .*", rf'\g<0> "wasm-export-name"="{name}"', str(module))


def _leb128(number: int) -> bytes:
    rest = number >> 7
    return bytes([number & 0x7F | 0x80]) + _leb128(rest) if rest else bytes([number])
