"""Compiles a Python program without running it. Arguments: the source, the file to write, the function or "".

Where a function is to be called, a run may ask that the file's own sample calls leave no trace. Then the function
returns at once while the file loads, and whatever trips over that (an `assert`, say) is passed over.

A second file, whose name adds `.watched`, holds the program with its writes to tables led through `python_watch`.
The names of the modules that it imports are printed.
"""

import ast
import marshal
import sys
import traceback
from contextlib import suppress
from pathlib import Path

NO_ENTRY = 3
SKIP_SAMPLE_CALL = "if __gridwright__.skips(): return 0"
FORGIVE_AFTER_SAMPLE = "try: pass\nexcept BaseException:\n    if not __gridwright__.skipped: raise"


def statement_at(text: str, place: ast.AST) -> ast.stmt:
    statement = ast.parse(text).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, place)
    return statement


def skip_sample_calls(tree: ast.Module, function: str) -> None:
    defined = False
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.FunctionDef) and node.name == function:
            node.body.insert(0, statement_at(SKIP_SAMPLE_CALL, node))
            defined = True
        elif isinstance(node, ast.Assign) and any(getattr(target, "id", "") == function for target in node.targets):
            defined = True
            if isinstance(node.value, ast.Lambda):
                choice = statement_at("0 if __gridwright__.skips() else 0", node).value
                choice.orelse, node.value.body = node.value.body, choice
    if not defined:
        sys.exit(NO_ENTRY)
    for index, statement in enumerate(tree.body):
        is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        if not is_docstring and not isinstance(statement, ast.ImportFrom):
            tree.body[index] = statement_at(FORGIVE_AFTER_SAMPLE, statement)
            tree.body[index].body = [statement]


class Watching(ast.NodeTransformer):
    """Puts `__watch__(a, "a", …)` for the `a` in `a[i][j] = v`, and `__watch__(a, …)[__watch__]` in `a.add(v)`."""

    def __init__(self, tree: ast.Module) -> None:
        tests = (node for node in ast.walk(tree) if isinstance(node, ast.Compare))
        # A list is a table of marks only if the program looks things up in it.
        self.searched = {
            ast.unparse(test.comparators[0]) for test in tests if isinstance(test.ops[0], ast.In | ast.NotIn)
        }
        assignments = sorted((node for node in ast.walk(tree) if isinstance(node, ast.Assign)), key=lambda n: n.lineno)
        self.made_on = {ast.unparse(node.targets[0]): node.lineno for node in assignments}

    def proxied(self, target: ast.Subscript, place: ast.AST) -> ast.Subscript | None:
        holder, root, depth = target, target, 0
        while isinstance(root, ast.Subscript):
            holder, root, depth = root, root.value, depth + 1
        if not isinstance(root, ast.Name | ast.Attribute):
            return None
        name = ast.unparse(root)
        call = statement_at(
            f"__watch__(0, {name[-40:]!r}, {self.made_on.get(name)}, {place.lineno}, {depth})", root
        ).value
        call.args[0], holder.value = root, call
        return target

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        return (isinstance(node.ctx, ast.Store) and self.proxied(node, node)) or node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        method = node.func
        if isinstance(method, ast.Attribute) and isinstance(method.value, ast.Name | ast.Attribute | ast.Subscript):
            is_searched = ast.unparse(method.value) in self.searched
            if method.attr in ("add", "discard", "update") or (is_searched and method.attr in ("append", "remove")):
                # As one more index, so that the chain before it is followed too.
                marks = statement_at("_[__watch__]", method).value
                marks.value = method.value
                method.value = self.proxied(marks, node) or method.value
        return node


def imported(tree: ast.Module) -> set[str]:
    nodes = list(ast.walk(tree))
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module]
    return {name.partition(".")[0] for name in names}


def main(source: str, compiled: str, function: str) -> None:
    try:
        # Parsed as text, because a coding line describes the file as it was, not this copy in UTF-8.
        tree = ast.parse(Path(source).read_text(encoding="utf-8"), source)
        if function:
            skip_sample_calls(tree, function)
        code = compile(tree, source, "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        sys.exit("".join(traceback.format_exception_only(error)).rstrip())
    Path(compiled).write_bytes(marshal.dumps(code))
    print(*imported(tree))
    with suppress(RecursionError):  # then there is nothing to show, but the program still runs
        Path(f"{compiled}.watched").write_bytes(marshal.dumps(compile(Watching(tree).visit(tree), source, "exec")))


main(*sys.argv[1:])
