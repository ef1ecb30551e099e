"""Write the manual's tables of hooks, verbs, events and public names, from the code.

    python tools/reference.py

Each table stands between `<!-- begin NAME -->` and `<!-- end -->`. With `--check` nothing is
written, and a page that is out of date is an error.
"""

import inspect
import re
import sys
from pathlib import Path

import attrs
from public_names import members_of, names_in, signature

import gofish_rules as gf
from gofish_rules._core.declaring import declaration_of
from gofish_rules.plugin import CatalogHooks, Hooks

DOCS = Path(__file__).parent.parent / "docs"
BLOCK = re.compile(r"(<!-- begin ([\w.]+) -->\n).*?(<!-- end -->)", re.DOTALL)
SECTION = re.compile(r"^(Args|Returns|Yields|Raises|Attributes|Examples):\n", re.MULTILINE)


def one_line(text):
    return " ".join(text.split())


def description(value):
    """Return a docstring's text before its sections."""
    return one_line(SECTION.split(inspect.getdoc(value) or "")[0])


def summary(value):
    return one_line((inspect.getdoc(value) or "").split("\n\n")[0])


def section(value, title):
    parts = SECTION.split(inspect.getdoc(value) or "")
    return dict(zip(parts[1::2], parts[2::2], strict=True)).get(title, "")


def entries(value, title):
    """Return the `name: text` entries of a docstring's section."""
    parts = re.split(r"^    (\w+): ", section(value, title), flags=re.MULTILINE)
    return {name: one_line(text) for name, text in zip(parts[1::2], parts[2::2], strict=True)}


def call(name, function):
    arguments = re.sub(r"\(self(, )?", "(", signature(function)).replace("Ellipsis", "...")
    return f"`{name}{arguments}`"


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(c.replace('|', '&#124;') for c in line)} |\n" for line in lines)


def may_change_the_table(hook):
    forbidden = declaration_of(hook).forbidden
    if "table" not in inspect.signature(hook).parameters:
        return "No"
    if "draw" in forbidden:
        return "Only `show`, `announce`, `remember` and `shuffled`"
    return "Yes" + "".join(f", but not `{verb}`" for verb in sorted(forbidden))


def hooks():
    rows = []
    for name, hook in members_of(Hooks).items():
        declaration, returns = declaration_of(hook), one_line(section(hook, "Returns"))
        about = description(hook) + (f" **Returns:** {returns}" if returns else "")
        when, merge = declaration.when, declaration.merge.description
        rows.append([call(name, hook), about, when, merge, may_change_the_table(hook)])
    return table(
        ["Hook", "What it does", "Asked", "With several rules", "May change the table"], rows
    )


def catalog_hooks():
    rows = [[call(n, hook), description(hook)] for n, hook in members_of(CatalogHooks).items()]
    return table(["Hook", "What it does"], rows)


def member_rows(prefix, cls):
    """Return a row for each documented attribute, property and method of a class."""
    rows = [[f"`{prefix}.{name}`", text] for name, text in entries(cls, "Attributes").items()]
    for name, member in members_of(cls).items():
        if inspect.isfunction(member):
            rows.append([call(f"{prefix}.{name}", member), summary(member)])
        elif hasattr(member, "fget") or hasattr(member, "attrname"):  # a property
            rows.append([f"`{prefix}.{name}`", summary(member)])
    return rows


def table_members():
    return table(["Member", "What it is or does"], member_rows("table", gf.Table))


def events():
    rows = [
        [f"`{name}({', '.join(attrs.fields_dict(cls))})`", f"`{cls.kind}`", summary(cls)]
        for name, cls in names_in("gofish_rules.events").items()
    ]
    return table(["Event", "`type` in JSON", "Means"], rows)


def module(path):
    rows = []
    for name, value in names_in(path).items():
        if inspect.isfunction(value):
            rows.append([call(name, value), summary(value)])
        elif inspect.isclass(value):
            rows.append([f"**`{name}`**", summary(value)])
            if value not in (gf.Table, Hooks, CatalogHooks):  # hooks.md has theirs
                rows += member_rows(name, value)
    return table(["Name", "What it is or does"], rows)


def filled(match):
    begin, name, end = match.groups()
    makers = {"hooks": hooks, "catalog": catalog_hooks, "table": table_members, "events": events}
    return f"{begin}\n{makers[name]() if name in makers else module(name)}\n{end}"


def main():
    for page in sorted(DOCS.glob("*.md")):
        old = page.read_text(encoding="utf-8")
        new = BLOCK.sub(filled, old)
        if new != old and "--check" in sys.argv:
            sys.exit(f"docs/{page.name} is out of date. Run: python tools/reference.py")
        if new != old:
            page.write_text(new, encoding="utf-8")


if __name__ == "__main__":
    main()
