"""Each catalogue against the texts that the interface can show."""

import json
import re
import unittest

from interface_texts import ROOT, interface_texts

SAME_IN_ANY_LANGUAGE = {
    # Names that go into a project.
    "Unbaked", "Jitter", "Spikes", "Travel", "In place", "Balance", "Overlap", "Faded change", "Steering", "Main",
    "Plate camera", "Tracked camera", "Free camera", "Head turn", "Floor material",
    # Names of people, products and standards.
    "Catmull-Clark", "Catmull-Rom", "Doo-Sabin", "Loop", "Lambert", "Phong", "Inter", "Noto Sans CJK SC", "Fusion",
    "Inbetween", "USD", "Python", "RGB", "HSV", "CMYK", "Lab",
    # Units and joins.
    "%1 mm", "%1 cm", "%1 m", "%1 kB", "%1 %2", "%1…",
}


class Catalogues(unittest.TestCase):
    maxDiff = None

    def test_each_has_every_text_and_no_other(self) -> None:
        texts = set(interface_texts()) - SAME_IN_ANY_LANGUAGE
        files = list((ROOT / "resources/languages").glob("*.json"))
        self.assertTrue(files)
        for file in files:
            catalogue = json.loads(file.read_text("utf-8"))
            self.assertEqual(texts - set(catalogue), set(), "These are not translated.")
            self.assertEqual(set(catalogue) - texts, set(), "These are no longer shown.")
            for english, translated in catalogue.items():
                self.assertEqual(set(re.findall(r"%\d", english)), set(re.findall(r"%\d", translated)), english)
