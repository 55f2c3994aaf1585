"""Speech from eSpeak NG, which says when it makes each sound."""
import ctypes
import functools
import wave
from pathlib import Path


class _Event(ctypes.Structure):
    _fields_ = [("type", ctypes.c_int), ("identifier", ctypes.c_uint), ("text_position", ctypes.c_int),
                ("length", ctypes.c_int), ("milliseconds", ctypes.c_int), ("sample", ctypes.c_int),
                ("user_data", ctypes.c_void_p), ("name", ctypes.c_char * 8)]


_Callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.POINTER(ctypes.c_short), ctypes.c_int, ctypes.POINTER(_Event))
_SYNCHRONOUS, _WITH_PHONEMES, _PHONEME_EVENT, _RATE = 2, 1, 7, 1


@functools.cache
def _started() -> tuple[ctypes.CDLL, int]:
    library = ctypes.CDLL("libespeak-ng.so.1")
    return library, library.espeak_Initialize(_SYNCHRONOUS, 0, None, _WITH_PHONEMES)


def speak(text: str, path: Path, voice: str = "en-us") -> list[tuple[str, float, float]]:
    """Writes a WAV file, and gives each of eSpeak's phonemes with the seconds at which it starts and ends."""
    library, rate = _started()
    samples = bytearray()
    starts: list[tuple[str, float]] = []

    def take(block: "ctypes._Pointer[ctypes.c_short]", count: int, events: "ctypes._Pointer[_Event]") -> int:
        samples.extend(ctypes.string_at(block, 2 * count) if block else b"")
        place = 0
        while events[place].type:
            if events[place].type == _PHONEME_EVENT:
                starts.append((events[place].name.decode(), events[place].milliseconds / 1000))
            place += 1
        return 0

    callback = _Callback(take)
    library.espeak_SetSynthCallback(callback)
    library.espeak_SetVoiceByName(voice.encode())
    library.espeak_SetParameter(_RATE, 160, 0)
    library.espeak_Synth(text.encode(), len(text.encode()) + 1, 0, 1, 0, 1, None, None)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(samples)
    ends = [start for _, start in starts[1:]] + [len(samples) / 2 / rate]
    return [(name, start, end) for (name, start), end in zip(starts, ends)]
