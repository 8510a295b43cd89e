"""A measured table stands in its page between `<!-- table: NAME -->` and `<!-- end -->`."""

import re

# It never runs on past another comment, so a lost end mark cannot cost the prose that follows.
_PLACE = re.compile(r"^<!-- table: (\S+) -->\n(?:(?!<!--).*\n)*<!-- end -->$", re.MULTILINE)


def marked(text):
    """The names of the tables that have a place in this text."""
    return _PLACE.findall(text)


def with_table(text, name, lines):
    table = "\n".join([f"<!-- table: {name} -->", *lines, "<!-- end -->"])
    return _PLACE.sub(lambda place: table if place[1] == name else place[0], text)
