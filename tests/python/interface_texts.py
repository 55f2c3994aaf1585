"""Finds the English that the interface can show, in the C++ source.

It errs toward too much: every literal that reads as a label or a sentence counts, unless its file only speaks to other
programs. In those files, only the arguments of the functions that translate count.
"""

import json
import pathlib
import re
from collections.abc import Iterator

ROOT = pathlib.Path(__file__).resolve().parents[2]
TOKEN = re.compile(r'''//[^\n]*|/\*.*?\*/|R"\((?:.*?)\)"|'(?:\\.|[^'\\\n])'|(?:"(?:\\.|[^"\\\n])*"\s*)+''', re.DOTALL)
TRANSLATING = re.compile(
    r"(?<![.\w])(Error|BadArgument|UsageError|Refusal|TooLarge|translate|translatable|translateCount|uiText|uiCount|"
    r"warnOnce|refuseMoreThan|refuseKind|placeOfWord|note|fail|failAt|TextError)\((?:[^;{}]|\{[^{};]*\})*$"
)
FOR_PROGRAMS = ("core/io/", "core/image/", "core/script/", "core/lettering/", "core/procedural/", "core/render/",
                "core/base/", "ui/viewport/drawing/", "ui/state/keymap", "core/rigging/", "core/figure/")
STARTS_AS_LABEL = re.compile(r'[A-Z][a-z]*\b|[-A-Z%\d“("]\S* ')
# What follows one of these is a name in a project or in a file, or else code.
NOT_SHOWN = re.compile(r"(setStyleSheet|setObjectName|logic_error|substituted|spatialObject|#include|asm|dock|"
                       r"findChild<\w+\*>|QRegularExpression|addPanel|qEnvironmentVariable\w*|qputenv)\s*\(?$")


def is_call_open(before: str) -> bool:
    call = TRANSLATING.search(before)
    while call:
        if call[0].count("(") - call[0].count(")") == 1:
            return True
        call = TRANSLATING.search(before, call.start() + len(call[1]))
    return False


def texts_of(path: pathlib.Path) -> Iterator[str]:
    source = path.read_text("utf-8")
    bare = TOKEN.sub(lambda token: " " * len(token[0]), source)
    is_for_programs = str(path.relative_to(ROOT)).startswith(FOR_PROGRAMS)
    for token in TOKEN.finditer(source):
        if not token[0].startswith('"'):
            continue
        text = "".join(re.findall(r'"((?:\\.|[^"\\])*)"', token[0]))
        text = re.sub(r"\\(.)", lambda escape: {"n": "\n"}.get(escape[1], escape[1]), text)
        before = bare[max(token.start() - 400, 0):token.start()].rstrip()
        is_direct = re.search(r"(?<![.\w])(translate|translatable|uiText|uiCount|translateCount|Error)\($", before)
        if submenu := re.fullmatch(r"([A-Z][\w ]+)>[\w. -]+", text):
            yield submenu[1]
        elif is_direct and re.search(r"[A-Za-z]|%\d.+%\d|…", text):
            yield text
        elif NOT_SHOWN.search(before) or not re.search("[A-Za-z][a-z]", text):
            continue
        elif STARTS_AS_LABEL.match(text) or re.match(r"[a-z]+ [a-z%]+[ .]", text) and is_call_open(before):
            if not is_for_programs or is_call_open(before) or re.search(r"[a-z] .*[a-z\d]\.$", text):
                yield text


def interface_texts() -> list[str]:
    """Each once, in the order of the source."""
    files = sorted(own for top in ("core", "ui") for kind in ("*.cpp", "*.h") for own in (ROOT / top).rglob(kind))
    thumbnails = sorted((ROOT / "resources/examples/thumbnails").glob("*.png"))
    examples = [own.stem.replace("-", " ").capitalize() for own in thumbnails]
    listed = re.search(r"manualPages\{(.*?)\}", (ROOT / "ui/window/manual.cpp").read_text("utf-8"), re.DOTALL)
    pages = [(ROOT / "docs" / f"{own}.md").read_text("utf-8").partition("\n")[0][2:]
             for own in re.findall(r'"(.*?)"', listed[1] if listed else "")]
    return list(dict.fromkeys([text for file in files for text in texts_of(file)] + examples + pages))


if __name__ == "__main__":
    print(json.dumps(interface_texts(), ensure_ascii=False, indent=0))
