"""What a base can reach, by the steps that play itself allows."""


def covered_from(board, cells, base):
    """Every cell that a base can come to cover, from the first of these that it fits over."""
    places = (at for cell in cells for at in board.all_cells() if _covers(board, at, base, cell))
    waiting = [next(places)]
    seen = set(waiting)
    while waiting:
        for at, _ in board.exits[base][waiting.pop()]:
            if at not in seen:
                seen.add(at)
                waiting.append(at)
    return {cell for at in seen for cell in board.grid.footprint(at, base)}


def out_of_reach(field, base):
    """The names of the zones that the base cannot get to from home."""
    covered = covered_from(field.board, field.zones["home"], base)
    return [name for name, cells in field.zones.items() if covered.isdisjoint(cells)]


def _covers(board, at, base, cell):
    return cell in board.grid.footprint(at, base) and board.cost(at, base)
