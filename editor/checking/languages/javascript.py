"""Building JavaScript, for Node.js."""

import re
import sys
from dataclasses import replace

from editor.checking.languages.build import Build, Installers, Language
from editor.checking.languages.definitions import script_definitions
from editor.checking.languages.localfiles import redirect_files
from editor.checking.languages.syntax import parsed, source, spliced
from editor.checking.running.recipe import MANAGED_EFFORT, Recipe
from editor.model.messages import msg

# A full heap and the runtime fit within the memory limit, so garbage alone never breaks it.
_HEAP_FLAGS = ("--max-old-space-size=400", "--max-semi-space-size=16")
_STACK_BYTES = 72 << 20  # Baekjoon's 64 MiB, and room for Node's own frames
_MODULE_ERRORS = r"outside a module|Unexpected token 'export'"  # what Node says of a module's own syntax
_PROLOGUE = r"""(?:#![^\n]*\n)?(?:\s*(["'])use strict\1;?)?"""


def _build(build: Build) -> Recipe:
    node = build.find_tool("node", "nodejs")
    redirected = redirect_files(build.code, "javascript")
    code = build.probed(redirected.code)
    file = build.write_source("submitted.cjs", code)
    as_script = build.call([node, "--check", file.name])
    if as_script.exit_code:
        file = build.write_source("submitted.mjs", code)
        if (as_module := build.call([node, "--check", file.name])).exit_code:
            raise build.failure(node, as_module if re.search(_MODULE_ERRORS, as_script.errors) else as_script)
        build.warnings.append(msg("It is an ES module. It works here, but the judge may want require() instead."))
    if build.function:
        build.write_source(file.name, _callable_from_outside(build, code, build.function))
    argv = (
        *_with_judges_stack(node),
        *_HEAP_FLAGS,
        *(("--require", str(build.copy_harness("probes.cjs"))) if build.purpose == "watch" else ()),
        *(_sampling(build, node) if build.purpose == "profile" else ()),
        str(build.copy_harness("node_run.cjs")),
        str(file),
        build.function or "",
    )
    recipe = build.recipe(argv, redirected, batches=file.suffix == ".cjs")
    return replace(recipe, stack=_STACK_BYTES, can_skip_samples=bool(build.function))


def _with_judges_stack(node: str) -> tuple[str, ...]:
    """The flag only moves Node's check, so the system must give as much. Where it will not, the harness does."""
    if sys.platform != "win32":
        import resource

        if not 0 <= resource.getrlimit(resource.RLIMIT_STACK)[1] < _STACK_BYTES:
            return "/bin/sh", "-c", f'ulimit -s {_STACK_BYTES >> 10} && exec "$@"', "sh", node, "--stack-size=65536"
    return (node,)


def _sampling(build: Build, node: str) -> tuple[str, ...]:
    """Only the main thread can be sampled. Any stack size keeps the program there, so Node's own is given."""
    own_stack = ("--stack-size=984",) if _with_judges_stack(node) == (node,) else ()
    # Optimised code loses its lines.
    return (*own_stack, "--no-opt", "--no-maglev", "--require", str(build.copy_harness("node_sample.cjs")))


def _callable_from_outside(build: Build, code: str, function: str) -> str:
    """The code, changed to hand its function to the harness, which can skip its sample calls. No line moves."""
    root = parsed(code, "javascript")
    if not (found := list(script_definitions(root, function))):
        raise build.missing_function()
    skips = [
        (body.children[0], "{if (gridwright.skips()) return 0;")
        if body.type == "statement_block"
        else (body, f"gridwright.skips() ? 0 : {source(body)}")
        for body, _ in found
        if body
    ]
    code, getter = "\n" * root.start_point[0] + spliced(root, skips), function
    if all(owner for _, owner in found):
        owner = found[0][1]
        getter = f"(...given) => ({owner}.{function} ? {owner} : new {owner}()).{function}(...given)"
    prologue = re.match(_PROLOGUE, code)
    start = prologue.end() if prologue else 0
    return f"{code[:start]};gridwright.find = () => {getter};{code[start:]}"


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
    further_purposes=("watch", "profile"),
    installers=Installers(
        msg("Node.js"), "winget install OpenJS.NodeJS.LTS", "brew install node", "sudo apt install nodejs"
    ),
    table_line="dist.forEach((row) => console.error(row.join(' ')));",
)
