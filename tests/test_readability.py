"""Ways of writing that ruff allows and that a newcomer has to read twice."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TEXT_OR_LIST = (ast.JoinedStr, ast.List, ast.Tuple)
CONDITIONS = (ast.If, ast.While, ast.comprehension, ast.match_case)
ALLOW_A_WALRUS = (*CONDITIONS, ast.BoolOp, ast.UnaryOp, ast.Compare)


def is_text_or_list(node):
    return isinstance(node, TEXT_OR_LIST) or isinstance(getattr(node, "value", None), str)


def is_condition(node):
    match node:
        case ast.Compare() | ast.BoolOp() | ast.UnaryOp(op=ast.Not()):
            return True
        case ast.Call(func=called):
            return is_condition(called)
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name in ("bool", "any", "all") or name.startswith(("is_", "has_", "can_"))
    return False


def hard_to_read(source):
    """Yield the line and the name of each such piece of code."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.BinOp(op=ast.Mult(), left=left, right=right) if (
                is_text_or_list(left) and is_condition(right)
            ) or (is_condition(left) and is_text_or_list(right)):
                yield node.lineno, "a string or a list times a condition"
            case ast.Assign(targets=[ast.Tuple(elts=names)], value=ast.Tuple(elts=values)):
                is_swap = {*map(ast.unparse, names)} == {*map(ast.unparse, values)}
                if not is_swap:
                    yield node.lineno, "several assignments in one"
        for child in ast.iter_child_nodes(node):
            is_nested = not isinstance(node, ALLOW_A_WALRUS)
            if isinstance(child, ast.NamedExpr) and is_nested:
                yield child.lineno, "a walrus inside an expression"


@pytest.mark.parametrize(
    ("source", "count"),
    [
        ('"s" * (n > 1)', 1),
        ('f"{actor}: " * bool(actor)', 1),
        ("[gun] * item.is_armed", 1),
        ('"-" * width', 0),
        ("f(x := 1)", 1),
        ("(shop := Shop()).open()", 1),
        ("if not (x := f()): pass", 0),
        ("a, b = 1, 2", 1),
        ("a, b = b, a", 0),
        ("a, b = pair", 0),
    ],
)
def test_what_counts(source, count):
    assert len([*hard_to_read(source)]) == count


@pytest.mark.parametrize("package", ["campaign", "rules", "benchmarks"])
@pytest.mark.slow
def test_the_source_has_none(package):
    assert [
        f"{path.relative_to(ROOT)}:{line}: {what}"
        for path in (ROOT / package).rglob("*.py")
        for line, what in hard_to_read(path.read_text())
    ] == []
