"""The deck as text, for mail and the terminal."""

from string import ascii_uppercase

from rulebook.assault.deck import WALL, Square
from rulebook.assault.state import Role, Scene

KEY = [
    "@ hull   # wall   + door   . floor   : bridge   ^ ramp",
    "= catwalk   H catwalk over a wall   * being cut   O breach",
    "1-9 your squads, by group (a-c are 10-12)   X enemy squads",
]


def text_plan(scene: Scene, role: Role) -> list[str]:
    """With the bow at the left. A square's name is its row and its column, such as C12."""
    deck = scene.deck
    marks = {
        Square(x, y): "H" if deck.at(Square(x, y)) == WALL else "=" for x, y, _ in deck.catwalk
    }
    marks |= {breach.at: "O" if breach.open else "*" for breach in scene.breaches}
    for squad in scene.squads:
        if squad.at:
            marks[squad.at._replace(aloft=False)] = (
                f"{squad.group:x}" if squad.role == role else "X"
            )
    columns = range(len(deck.rows[0]))
    lines = [
        "  " + "".join(" " if x % 10 else str(x // 10) for x in columns).rstrip(),
        "  " + "".join(str(x % 10) for x in columns),
    ]
    for y, row in enumerate(deck.rows):
        shown = "".join(marks.get(Square(x, y), kind) for x, kind in enumerate(row))
        lines.append(f"{ascii_uppercase[y]} {shown}")
    return lines
