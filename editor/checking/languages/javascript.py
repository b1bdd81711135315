"""Building JavaScript, for Node.js."""

import re
import sys

from editor.checking.languages.build import Build, Installers, Language
from editor.checking.languages.lexing import Edit, definitions, edited, enclosing_scopes, mask
from editor.checking.languages.localfiles import redirect_files
from editor.checking.running.outcomes import missing_function
from editor.checking.running.recipe import MANAGED_EFFORT, Recipe
from editor.model.messages import msg

# A full heap and the runtime fit within the memory limit, so garbage alone never breaks it.
_HEAP_FLAGS = ("--max-old-space-size=400", "--max-semi-space-size=16")
_MODULE_SYNTAX = r"""^[ \t]*(?:import\b\s*[\w{*"']|export\s)|\bimport\.meta\b|^(?:for |\w+ \w+ ?= ?)?await\b"""
_PROLOGUE = r"""(?:#![^\n]*\n)?(?:\s*(["'])use strict\1;?)?"""


def _build(build: Build) -> Recipe:
    node = build.find_tool("node", "nodejs")
    redirected = redirect_files(build.code, "javascript")
    code = redirected.code
    is_module = re.search(_MODULE_SYNTAX, mask(code, "javascript"), re.MULTILINE)
    source = build.write_source("submitted.mjs" if is_module else "submitted.cjs", code)
    build.compile([node, "--check", source.name])
    if build.function:
        build.write_source(source.name, _callable_from_outside(code, build.function))
    harness = str(build.copy_harness("node_run.cjs"))
    # As the main module, a program sees `require.main === module`, just as it does on the judge.
    arguments = (harness, str(source)) if build.function else ("--require", harness, str(source))
    return build.recipe((node, *_HEAP_FLAGS, *_stack_flags(), *arguments), redirected)


def _stack_flags() -> tuple[str, ...]:
    """Nearly all of the stack that the system gives. More would turn a RangeError into a crash."""
    flags: tuple[str, ...] = ()
    if sys.platform != "win32":
        import resource

        available = resource.getrlimit(resource.RLIMIT_STACK)[0]
        usable = available if 0 < available < 64 << 20 else 8 << 20
        flags = (f"--stack-size={usable * 7 // 8 // 1024}",)
    return flags


def _callable_from_outside(code: str, function: str) -> str:
    """The code, changed to hand its function to the harness, and to skip its own sample calls. No line moves."""
    masked = mask(code, "javascript")
    name = re.escape(function)
    skip = "if (gridwright.skips()) return 0;"
    declared = definitions(masked, function)
    edits: list[Edit] = [(each.body, each.body, skip) for each in declared]
    assigned = (
        rf"\b{name}\s*=\s*(?:async\s*)?(?:function\b\s*(?!{name}\b)\w*\s*\([^()]*\)|(?:\([^()]*\)|\w+)\s*=>)\s*(\{{)?"
    )
    for found in re.finditer(assigned, masked):
        edits.append((found.end(), found.end(), skip if found[1] else " gridwright.skips() ? 0 : "))
    if not edits and not re.search(rf"\b{name}\s*=(?!=)", masked):
        raise missing_function(function)

    getter = function
    owners = [enclosing_scopes(masked, each.start) for each in declared]
    if owners and all(scopes and scopes[-1][0] == "class" for scopes in owners):
        owner = owners[0][-1][1]
        getter = f"(board) => ({owner}.{function} ? {owner} : new {owner}()).{function}(board)"
    prologue = re.match(_PROLOGUE, code)
    start = prologue.end() if prologue else 0
    return edited(code, [(start, start, f";gridwright.find = () => {getter};"), *edits])


JAVASCRIPT = Language(
    "javascript",
    "JavaScript",
    (".js", ".cjs", ".mjs"),
    signs=(
        r"\brequire ?\(|^import [^\n]{0,200} from ['\"]",
        r"\bconsole\.log\b|\bprocess\.std(?:in|out)\b",
        r"\bfunction\b ?\w* ?\(",
        r"\b(?:const|let|var) (?:\w+ ?=|[\[{])",
    ),
    way_in=r"\bsolution ?=|\bfunction solution\b|\breadFileSync\b|\bprocess\.stdin\b",
    build=_build,
    most_effort=MANAGED_EFFORT,
    installers=Installers(msg("Node.js"), "OpenJS.NodeJS.LTS", "brew install node", "nodejs"),
)
