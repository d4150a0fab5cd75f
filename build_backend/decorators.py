"""Expands `@hot` into Cython's decorators.

This is done in the parsed tree. In the text it would add lines, and errors and tracebacks would
no longer name the right one.
"""

from typing import Any

from Cython.Compiler.Main import Context
from Cython.Compiler.TreeFragment import TreeFragment
from Cython.Compiler.Visitor import VisitorTransform

# Without `exceptval`, each call would take the GIL to look for an exception.
_HOT = "@cython.cfunc\n@cython.nogil\n@cython.exceptval(check=False)\n"


class ExpandingContext(Context):  # type: ignore[misc]
    def parse(self, *arguments: Any, **options: Any) -> Any:
        return _Expansion()(super().parse(*arguments, **options))


class _Expansion(VisitorTransform):  # type: ignore[misc]
    visit_Node = VisitorTransform.recurse_to_children  # noqa: N815

    def visit_DefNode(self, node: Any) -> Any:  # noqa: N802
        node.decorators = [new for old in node.decorators or () for new in _expanded(old)] or None
        return node


def _expanded(node: Any) -> list[Any]:
    name = getattr(node.decorator, "function", node.decorator)
    if not (name.is_name and name.name == "hot"):
        return [node]
    is_inline = name is not node.decorator and node.decorator.keyword_args.key_value_pairs[0].value
    text = _HOT + "@cython.inline\n" * bool(is_inline and is_inline.value) + "def _(): pass"
    return list(TreeFragment(text).root.stats[0].decorators)
