"""The JSON Schema of scenario files, for editors. Run this module to print it."""

import json

from skirmish.files.scenario.document import SCENARIO
from skirmish.files.typed.shapes import Schema


def scenario_schema() -> Schema:
    """The schema of the standard spelling. The game also reads other cases, and quoted numbers."""
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Skirmish scenario",
        **SCENARIO.schema(),
        "oneOf": [{"required": ["map"]}, {"required": ["board"]}],
    }


if __name__ == "__main__":
    print(json.dumps(scenario_schema(), indent=1))
