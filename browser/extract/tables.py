"""Tell tables of data from tables used for layout, and write the former as Markdown."""

from collections.abc import Callable

from browser.extract.tree import Element, text_of

_MAX_COLUMNS = 100
_MAX_PLAIN_CELL = 400
_MAX_HEADED_CELL = 2000
_MAX_REPEATED = 80


def rows_of(table: Element) -> list[list[Element]]:
    """The cells of each row that has any."""
    rows = ([cell for cell in row if cell.tag in ("td", "th")] for row in table.iter("tr"))
    return [cells for cells in rows if cells]


def is_data_table(table: Element) -> bool:
    """Whether the table has rows and columns that mean something, and cells that fit on a line."""
    if table.get("role") in ("presentation", "none"):
        return False
    if next(table.iterdescendants("table", "h1", "h2", "nav", "article"), None) is not None:
        return False
    if any("\n" in text_of(pre).strip() for pre in table.iter("pre")):
        return False
    rows = rows_of(table)
    headed = next(table.iter("th", "thead", "caption"), None) is not None
    if not 2 <= max(map(len, rows), default=0) <= _MAX_COLUMNS or (len(rows) < 2 and not headed):
        return False
    cells = [len("".join(text_of(cell).split())) for row in rows for cell in row]
    captions = sum(len("".join(text_of(caption).split())) for caption in table.findall("caption"))
    nothing_stray = sum(cells) + captions == len("".join(text_of(table).split()))
    return nothing_stray and max(cells) <= (_MAX_HEADED_CELL if headed else _MAX_PLAIN_CELL)


def table_markdown(table: Element, write_cell: Callable[[Element], str]) -> str:
    """A pipe table. A cell that spans rows is repeated in each, so that every row reads alone."""
    grid: list[list[str]] = []
    hanging: dict[int, tuple[str, int]] = {}
    for number, cells in enumerate(rows_of(table)):
        row = {column: text for column, (text, until) in hanging.items() if number < until}
        column, written = 0, False
        for cell in cells:
            text = " ".join(write_cell(cell).split()).replace("|", r"\|")
            written |= bool(text)
            for _ in range(_span(cell, "colspan", max(1, _MAX_COLUMNS - column))):
                while column in row:
                    column += 1
                row[column] = text
                if column < _MAX_COLUMNS:
                    repeated = text if len(text) <= _MAX_REPEATED else ""
                    hanging[column] = (repeated, number + _span(cell, "rowspan", 1000))
                text = ""
        if written:
            grid.append([row.get(column, "") for column in range(max(row) + 1)])
    if not grid:
        return ""
    width = max(map(len, grid))
    grid.insert(1, ["---"] * width)
    return "\n".join("| " + " | ".join(cells + [""] * (width - len(cells))) + " |" for cells in grid)


def _span(cell: Element, name: str, most: int) -> int:
    value = cell.get(name, "").strip()[:6]
    return min(max(int(value), 1), most) if value.isdecimal() else 1
