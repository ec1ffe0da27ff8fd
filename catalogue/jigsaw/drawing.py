"""Draws a grid as SVG. Patterns repeat the cuts, so the size does not grow with the pieces.

A piece is 100 units wide. The stylesheet colours the classes `border`, `inside` and `cuts`.
"""

from catalogue.jigsaw.grid import Grid

_TAB_UP = "h34c14 0 9-7 6-12c-11-24 31-24 20 0c-3 5-8 12 6 12h34"
_TAB_DOWN = "h34c14 0 9 7 6 12c-11 24 31 24 20 0c-3-5-8-12 6-12h34"
# The second half is the first one upside down, so a mirrored cut is the same cut moved along.
_TABS = "".join(_TAB_UP if tab == "^" else _TAB_DOWN for tab in "^^v^vv^v")
_PERIOD = 800
# A tab stays this close to its cut, and at least this far from a corner.
_REACH = 33


def draw(grid: Grid, key: str) -> str:
    """The inside of an `<svg>` whose view box is `view_box(grid)`. `key` prefixes its ids."""
    across = _cuts(grid, key)
    down = _transposed(_cuts(grid.turned(), key))
    inside = _inside(grid, key) if grid.inside else ""
    return (
        f"{_definitions(grid, key)}"
        f'<rect class="border" width="{grid.columns * 100}" height="{grid.rows * 100}" rx="12"/>'
        f"{inside}{across}{down}"
    )


def view_box(grid: Grid) -> str:
    return f"0 0 {grid.columns * 100} {grid.rows * 100}"


def _definitions(grid: Grid, key: str) -> str:
    """One cut, closed far outside the tiles: stroked it is a line, filled it is a row's edge."""
    thickness = min(max(grid.columns, grid.rows, 15) // 5, 8)
    tile = f'patternUnits="userSpaceOnUse" width="{_PERIOD}" height="200"'
    cut = f'<use href="#{key}-cut"'
    return (
        f'<defs><path id="{key}-cut" d="M-50 50H0{_TABS}h50V400H-50z"/>'
        f'<pattern id="{key}-edge" y="-50" {tile}>{cut} class="inside"/></pattern>'
        f'<pattern id="{key}-cuts" y="50" {tile} class="cuts" stroke-width="{thickness}">'
        f'{cut}/>{cut} transform="matrix(1 0 0-1 0 200)"/></pattern></defs>'
    )


def _cuts(grid: Grid, key: str) -> str:
    """The cuts between rows. The outer edges are left straight."""
    size = f'width="{grid.columns * 100}" height="{grid.rows * 100 - 100}"'
    return f'<rect y="50" {size} fill="url(#{key}-cuts)"/>'


def _inside(grid: Grid, key: str) -> str:
    """A plain middle that no tab reaches, then four edges that follow the cuts."""
    start = 100 + _REACH - 3
    size = f'width="{grid.columns * 100 - 2 * start}" height="{grid.rows * 100 - 2 * start}"'
    middle = f'<rect class="inside" x="{start}" y="{start}" {size}/>'
    return middle + _edges(grid, key) + _transposed(_edges(grid.turned(), key))


def _edges(grid: Grid, key: str) -> str:
    """The top and bottom edges of the inside. The bottom one is the top one, mirrored."""
    size = f'width="{grid.columns * 100 - 200}" height="{2 * _REACH}"'
    band = f'y="-{_REACH}" {size} fill="url(#{key}-edge)"'
    shift = 0 if grid.rows % 2 else _PERIOD // 2
    mirror = f"matrix(1 0 0-1 {-shift} {grid.rows * 100 - 100})"
    return (
        f'<rect x="100" {band} transform="translate(0 100)"/>'
        f'<rect x="{100 + shift}" {band} transform="{mirror}"/>'
    )


def _transposed(shapes: str) -> str:
    return f'<g transform="matrix(0 1 1 0 0 0)">{shapes}</g>'
