"""Prints how often `kinereel diff` is wrong on the project's scenes: the table in docs/testing.md."""
import os
import re
import tempfile
from pathlib import Path

from support import SCENES, kinereel, photograph, run, size_of, write


def differs(a, b):
    return kinereel("diff", a, b, status=None).returncode == 1


def recoloured(match):
    return f'{match[1]}="#{(int(match[2], 16) + 48) % 256:02x}'


def other_digit(match):
    return match[1] + {"0": "8", "8": "6"}.get(match[2], str(int(match[2]) - 1))


# Each changes the last element of the figure that it fits.
CHANGES = {
    "one shape moved by 1 px": (r"<(?:path|circle|rect|text)\b.*", r'<g transform="translate(0.6 0.8)">\g<0></g>'),
    "one line of 1.5 px or less lost": (r'<path d="[^"]*" stroke="#\w+"(?![^>]*stroke-width="(?:[2-9]|1\d)).*', ""),
    "one digit changed": (r"(<text[^>]*>[^<\d]*)(\d)", other_digit),
    "one fill's red changed by 48 of 255": (r'(fill)="#(\w\w)', recoloured),
    "one stroke's red changed by 48 of 255": (r'(stroke)="#(\w\w)', recoloured),
    "one shape's alpha lowered to 0.7": (r"<(?:path|circle|rect|text)\b.*", r'<g opacity="0.7">\g<0></g>'),
}


def main():
    kinereel("render", *SCENES, "-o", "{name}.png", "--time", 0.7)
    kinereel("render", *SCENES, "-o", "{name}.svg", "--time", 0.7)
    names = [scene.stem for scene in SCENES]
    photograph([(Path(f"{name}.svg").read_text(), *size_of(f"{name}.png"), f"{name}.Chromium.png") for name in names])
    for name in names:
        run("rsvg-convert", f"{name}.svg", "-o", f"{name}.librsvg.png")
    for viewer in ("librsvg", "Chromium"):
        wrong = [name for name in names if differs(f"{name}.png", f"{name}.{viewer}.png")]
        print(f"| the same figure, drawn by {viewer} | {len(wrong)} of {len(names)} flagged |", *wrong)
    for change, (pattern, replacement) in CHANGES.items():
        tried, missed = 0, []
        for name in names:
            svg = Path(f"{name}.svg").read_text()
            for match in list(re.finditer(pattern, svg))[-1:]:
                write("changed.svg", svg[:match.start()] + re.sub(pattern, replacement, match[0], count=1) + svg[match.end():])
                run("rsvg-convert", "changed.svg", "-o", "changed.png")
                if kinereel("diff", f"{name}.librsvg.png", "changed.png", "--exact", status=None).returncode:
                    tried += 1
                    missed += [] if differs(f"{name}.librsvg.png", "changed.png") else [name]
        print(f"| {change} | {len(missed)} of {tried} missed |", *missed)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
