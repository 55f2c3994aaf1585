"""python3 -m inbetween SCRIPT IN [-o OUT] [--OPTION VALUE ...] runs a script on a file."""

import argparse
import sys
from typing import Any

import inbetween

from .scripts import Script

_ARGUMENTS: dict[str, dict[str, Any]] = {
    "boolean": {"action": argparse.BooleanOptionalAction},
    "integer": {"type": int},
    "number": {"type": float},
    "vector": {"type": float, "nargs": 3},
}


def main() -> None:
    parser = argparse.ArgumentParser("python3 -m inbetween", description="Runs a script's main function on a file.")
    parser.add_argument("script")
    parser.add_argument("file", metavar="in", help="a project, a model, or the word new")
    parser.add_argument("-o", dest="-o", metavar="OUT", help="the project or model to write afterwards")
    script = Script(sys.argv[1]) if sys.argv[1:] and not sys.argv[1].startswith("-") else None
    for option in script.options if script else []:
        parser.add_argument(
            "--" + option["key"].replace("_", "-"),
            dest="--" + option["key"],
            default=argparse.SUPPRESS,
            required="default" not in option,
            choices=option.get("choices"),
            metavar=None if "choices" in option else option["type"].upper(),
            help=option["tip"].replace("%", "%%"),
            **_ARGUMENTS.get(option["type"], {}),
        )
    given = vars(parser.parse_args())
    if script is None:
        parser.error("the script comes first")
    project = inbetween.new() if given["file"] == "new" else inbetween.open(given["file"])
    said = script.run(project, {key[2:]: value for key, value in given.items() if key.startswith("--")})
    if isinstance(said, str):
        print(said)
    if output := given["-o"]:
        for sentence in project.export(output):
            print(sentence, file=sys.stderr)


try:
    main()
except (inbetween.Error, OSError) as error:
    sys.exit(str(error))
