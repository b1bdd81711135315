"""The `main` that reads a function's arguments and calls it, in C or C++.

The program's macros are in force there: hence the prefixed names, and `signed` for a true int. Cells are spelt `int`,
so that they follow a `#define int long long` just as the function's parameter did.
"""

import re
from collections.abc import Iterator

from editor.checking.languages.build import Build
from editor.checking.languages.definitions import Definition, native_definitions
from editor.checking.languages.syntax import parsed
from editor.kit.inputs.declared import Parameter

_EACH_ROW = "for (long gridwright_r = 0; gridwright_r < @_rows; gridwright_r++)"
_EACH_CELL = "for (long gridwright_c = 0; gridwright_c < gridwright_length({row}); gridwright_c++)"


def write_caller(build: Build, function: str, masked: str, suffix: str) -> tuple[str, bool]:
    """Returns the name of the file to compile, and whether it must be told the length of the list that is returned."""
    root = parsed(masked, build.language.id)
    found = [each for each in native_definitions(root, function) if len(each.parameters) >= len(build.signature)]
    if not found and root.has_error and function in masked:  # the compiler can say what is wrong
        found = [Definition("", [""] * len(build.signature), [], is_method=False)]
    if not found:
        raise build.missing_function()
    definition = min(found, key=lambda each: len(each.owners))
    declared, returns = definition.parameters, definition.returns
    spare = sum("=" not in each for each in declared) - len(build.signature)
    lines, arguments = list[str](), list[str]()
    for index, parameter in enumerate(build.signature):
        name, own = f"gridwright_{index}", declared[len(arguments)]
        lines += [line.replace("@", name) for line in _reading(parameter, own, suffix == ".cpp")]
        arguments.append(f"(const char **){name}" if re.search(r"const\s+char.*\*.*[*\[]", own) else name)
        # An array in C is followed by its sizes.
        for size in ("rows", "columns")[(parameter.type, parameter.depth) == ("int", 1) :] if parameter.depth else ():
            is_last = index == len(build.signature) - 1
            is_a_size = size == "rows" or parameter.type == "int" or is_last
            if spare > 0 and is_a_size and not re.search(r"[*\[<]", declared[len(arguments)]):
                arguments, spare = [*arguments, f"{name}_{size}"], spare - 1
    needs_length = "*" in returns and "char" not in returns
    lines += _reporting(f"{_callee(function, definition)}({', '.join(arguments)})", returns, suffix)
    opening = (
        f'#include "{build.copy_harness("caller.h").name}"',
        "#define main gridwright_own_main",
        f'#include "submitted{suffix}"',
        "#undef main",
        "signed main(void) {",
    )
    name = f"harness{suffix}"
    (build.folder / name).write_text("\n".join((*opening, *lines, "gridwright_end();", "return 0;", "}", "")), "utf-8")
    return name, needs_length


def _callee(function: str, definition: Definition) -> str:
    if definition.is_method:
        return f"(new {'::'.join(definition.owners)}())->{function}"
    return "::".join((*definition.owners, function))


def _reading(parameter: Parameter, own: str, is_cpp: bool) -> Iterator[str]:
    """Statements that read an argument into the variable @, whose type follows the program's `own` parameter."""
    is_text = parameter.type == "string"
    depth = parameter.depth + is_text  # down to a number or a character
    cell = "char" if is_text else "long long" if re.search(r"\blong\b", own) else "int"
    yield f"long @_rows = gridwright_read({-1 if is_text else depth}), @_columns = gridwright_length(0);"
    if depth == 0:
        yield "long long @ = gridwright_cell(0, 0);"
        return
    row, width = "gridwright_r" if depth == 2 else "0", re.search(r"\]\s*\[([^\]]+)\]", own)
    length = f"gridwright_length({row})"
    if is_cpp and not re.search(r"[*\[]", own):
        kind = "std::string" if is_text else f"std::vector<{cell}>"
        yield f"std::vector<{kind}> @(@_rows);" if depth == 2 else f"{kind} @;"
        making = f".resize({length});"
    elif width:
        yield f"static {cell} @[({' '.join(width[1].split())}) + 1024][{' '.join(width[1].split())}];"
        making = ""
    else:
        yield (
            f"{cell} **@ = ({cell} **)gridwright_allocate(@_rows + 1, sizeof({cell} *));"
            if depth == 2
            else f"{cell} *@;"
        )
        making = f" = ({cell} *)gridwright_allocate({length} + 1, sizeof({cell}));"
    target = "@[gridwright_r]" if depth == 2 else "@"
    filling = f"{_EACH_CELL.format(row=row)} {target}[gridwright_c] = gridwright_cell({row}, gridwright_c);"
    yield f"{_EACH_ROW * (depth == 2)} {{ {target + making if making else ''} {filling} }}"


def _reporting(call: str, returns: str, suffix: str) -> Iterator[str]:
    if "*" in returns and "char" in returns:
        yield f"gridwright_put_text({call});"
    elif "*" in returns:
        yield "long gridwright_count = (gridwright_read(0), gridwright_cell(0, 0));"
        yield f"__typeof__({call}) gridwright_list_ = {call};"
        yield 'gridwright_put("[");'
        yield "for (long gridwright_c = 0; gridwright_c < gridwright_count; gridwright_c++) {"
        yield 'gridwright_put(gridwright_c ? ", " : ""); gridwright_put_number(gridwright_list_[gridwright_c]); }'
        yield 'gridwright_put("]");'
    elif re.search(r"\b(?:bool|_Bool)\s*$", returns):
        yield f'gridwright_put({call} ? "true" : "false");'
    elif suffix == ".cpp":
        yield f"gridwright_report({call}, gridwright_string());"
    else:
        yield f"gridwright_put_number({call});"
