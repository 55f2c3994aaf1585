"""Lip sync against speech whose timing is known."""
import math
import subprocess

import numpy
from support import EXAMPLES, Case
from synthetic_speech import speak

import inbetween

LINES = ["Maybe my brother made a map of the big damp swamp before supper.",
         "Please bring me a purple plum and some bread from the market.",
         "Nobody remembers the number, but Pam keeps a copy by the lamp.",
         "Zibmop bumped 2 boats."]


class LipSync(Case):
    def setUp(self) -> None:
        super().setUp()
        self.head = self.add("add.mesh.sphere")
        for shape in ("jawOpen", "mouthPucker", "mouthPress", "mouthSmile"):
            self.head.set_points(1.1 * self.head.points(world=False), shape=shape)

    def closed_share(self, voices: tuple[str, ...], with_words: bool) -> float:
        """Of the p, b and m at which the jaw is shut and the lips are pressed, within a frame."""
        found = []
        for voice in voices:
            for line in LINES:
                truth = speak(line, self.folder / "line.wav", voice)
                self.project.run("add.sound", file=self.folder / "line.wav")
                self.project.run("face.lipSync", text=line if with_words else "")
                for _, start, end in (own for own in truth if own[0] in ("p", "b", "m")):
                    frames = range(math.ceil(24 * start), math.floor(24 * end) + 3)  # The sound starts at frame 1.
                    jaw, press = (self.head.curve(f"weights[{shape}]").sample(frames) for shape in (0, 2))
                    found.append(bool(((jaw < 0.03) & (press > 0.55)).any()))
                self.project.undo(2)
        print(f"{sum(found)} of {len(found)} closures, {'with' if with_words else 'without'} the words")
        return sum(found) / len(found)

    def test_the_lips_close_on_p_b_and_m(self) -> None:
        self.assertGreaterEqual(self.closed_share(("en-us", "en-gb", "en-us+f3"), True), 0.9)

    def test_without_the_words_some_closures_are_still_found(self) -> None:
        self.assertGreater(self.closed_share(("en-us",), False), 0.3)

    def test_without_the_words_the_jaw_still_opens_on_vowels_and_rests_in_pauses(self) -> None:
        truth = speak("Father saw a dark barn. Bob got a hot pot.", self.folder / "line.wav")
        self.project.run("add.sound", file=self.folder / "line.wav")
        self.project.run("face.lipSync")
        jaw = self.head.curve("weights[0]")
        vowels = [1 + 12 * (start + end) for name, start, end in truth if "A" in name]
        self.assertGreater(jaw.sample(vowels).mean(), 0.15)  # The widest vowel gives 0.54.
        _, start, end = max((end - start, start, end) for name, start, end in truth if name.startswith("_"))
        self.assertLess(jaw.sample([1 + 12 * (start + end)])[0], 0.05)

    def test_keys_are_few_and_leave_the_smile_alone(self) -> None:
        truth = speak(LINES[0], self.folder / "line.wav")
        self.project.run("add.sound", file=self.folder / "line.wav")
        self.project.run("face.lipSync", text=LINES[0])
        self.assertLess(len(self.head.curve("weights[0]").keys), len(truth))
        self.assertEqual(len(self.head.curve("weights[3]").keys), 0)

    def test_a_jaw_alone_opens_on_the_vowels_of_another_language(self) -> None:
        self.project = inbetween.new()
        jaw = self.add("add.mesh.cube")
        jaw.name = "Jaw"
        truth = speak("La casa grande estaba sola. Mañana pasará la banda.", self.folder / "line.wav", "es")
        self.project.run("add.sound", file=self.folder / "line.wav")
        self.project.run("face.lipSync")

        def opening(names: tuple[str, ...]) -> float:
            middles = [1 + 12 * (start + end) for name, start, end in truth if name in names]
            return float(numpy.mean(jaw.curve("euler.x").sample(middles)))

        self.assertGreater(opening(("a",)), 8)
        self.assertGreater(opening(("a",)), 1.5 * opening(("s", "p", "t", "k", "m")))

    def test_silence_music_and_noise_are_refused(self) -> None:
        note = "220*pow(2,mod(floor(t*3)*7,12)/12)"
        for name, source, reason in (
                ("hush", "anullsrc", "is silent"),
                ("chord", "aevalsrc='0.2*(sin(2*PI*220*t)+sin(2*PI*277*t)+sin(2*PI*330*t))'", "music"),
                ("tune", f"aevalsrc='0.4*exp(-2*mod(t*3,1))*(sin(2*PI*{note}*t)+0.4*sin(4*PI*{note}*t))'", "music"),
                ("drum", "aevalsrc='exp(-9*mod(t*4,1))*(random(0)-0.5)'", "music")):
            with self.subTest(name):
                file = self.folder / f"{name}.wav"
                subprocess.run(["ffmpeg", "-loglevel", "error", "-f", "lavfi", "-i", source, "-t", "4", file],
                               check=True)
                self.project.run("add.sound", file=file)
                with self.assertRaisesRegex(inbetween.Error, reason):
                    self.project.run("face.lipSync")
                self.project.undo()

    def test_speech_that_the_words_leave_out_is_pointed_out(self) -> None:
        speak(" ".join(LINES[:2]), self.folder / "line.wav")
        self.project.run("add.sound", file=self.folder / "line.wav")
        self.assertIn("no words", self.project.run("face.lipSync", text=LINES[0]))
        self.assertNotIn("no words", self.project.run("face.lipSync", text=" ".join(LINES[:2])))

    def test_channels_in_opposite_phase_are_heard(self) -> None:
        speak("My map.", self.folder / "line.wav")
        subprocess.run(["ffmpeg", "-loglevel", "error", "-i", self.folder / "line.wav", "-af",
                        "pan=stereo|c0=c0|c1=-1*c0", self.folder / "both.wav"], check=True)
        self.project.run("add.sound", file=self.folder / "both.wav")
        self.assertIn("5 phonemes", self.project.run("face.lipSync", text="My map."))

    def test_keying_the_whole_character_keys_its_gaze(self) -> None:
        project = inbetween.open(EXAMPLES / "film/pip.inb")
        project.run("pose.key", objects=["Body"], at=7)
        self.assertEqual(project["Gaze"].curve("position.x").keys[:, 0].tolist(), [7])

    def test_a_pose_holds_the_gaze_and_mirrors_it(self) -> None:
        project = inbetween.open(EXAMPLES / "film/pip.inb")
        gaze = project["Gaze"]
        gaze.set("position", (0.3, 0.2, 0))
        gaze.set("gaze.leftLid", 1)
        project.run("pose.copy", objects=["Body"])
        project.run("pose.reset", objects=["Body"])
        numpy.testing.assert_allclose(gaze.get("position"), (0, 0, 0), atol=1e-5)
        project.run("pose.pasteMirrored", objects=["Body"])
        numpy.testing.assert_allclose(gaze.get("position"), (-0.3, 0.2, 0), atol=1e-5)
        self.assertEqual((gaze.get("gaze.leftLid"), gaze.get("gaze.rightLid")), (0, 1))

    def test_words_that_cannot_fit_are_refused(self) -> None:
        speak("Yes.", self.folder / "line.wav")
        self.project.run("add.sound", file=self.folder / "line.wav")
        with self.assertRaisesRegex(inbetween.Error, "do not fit"):
            self.project.run("face.lipSync", text=" ".join(LINES))
