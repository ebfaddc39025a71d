"""The manual's snippets run, one after another, and no function is missing but those that it names."""

import re
import unittest
from pathlib import Path

from riposte import r2, r3

ROOT = Path(__file__).parents[3]


class Manual(unittest.TestCase):
    def test_snippets(self):
        blocks = (ROOT / "docs/python.md").read_text(encoding="utf-8").split("```")
        snippets = [block.removeprefix("python") for block in blocks if block.startswith("python\n")]
        self.assertGreater(len(snippets), 4)
        exec("".join(snippets), {"print": lambda *_: None})

    def test_every_function_is_there(self):
        left_out = (
            "Free.*|Default.*|Last.*|Set(ErrorHandler|Allocator|JobSystem)|CheckAbi|PodLayout|Bytes_Data"
        )
        for module in (r2, r3):
            header = (ROOT / f"include/riposte{module.DIMENSION}d.h").read_text(encoding="utf-8")
            declared = set(re.findall(r"RAPIER_CALL r[23](\w+)\(", header))
            present = set(
                re.findall(r"In C: r[23](\w+)\.", Path(module.__file__).read_text(encoding="utf-8"))
            )
            missing = [
                name for name in declared - present if not re.fullmatch(left_out + "|.*ContactHooks.*", name)
            ]
            self.assertEqual(missing, [])
