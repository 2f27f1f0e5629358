"""The child that runs faster-whisper: `fetch NAME FOLDER`, or `hear FOLDER SOUND LANGUAGE`."""

import sys
from pathlib import Path


def fetch(name: str, folder: str) -> None:
    """The folder appears only when it is whole."""
    from faster_whisper import download_model

    draft = Path(f"{folder}.part")
    try:
        download_model(name, output_dir=str(draft))
        (draft / "model.bin").stat()
    except Exception as error:
        sys.exit(
            f"{name} could not be downloaded ({type(error).__name__}). "
            "Set HF_ENDPOINT to a mirror, or asr.model to a folder that holds a faster-whisper model"
        )
    draft.rename(folder)


def hear(folder: str, sound: str, language: str) -> None:
    import numpy
    from faster_whisper import WhisperModel

    samples = numpy.fromfile(sound, "<i2").astype("float32") / 32768
    model = WhisperModel(folder, device="cpu", compute_type="int8")
    # Without the filter for voice, Whisper invents words for silence and music.
    segments, _ = model.transcribe(samples, language=language or None, vad_filter=True)
    sys.stdout.buffer.write("".join(segment.text for segment in segments).encode())


if __name__ == "__main__":
    if sys.argv[1] == "fetch":
        fetch(*sys.argv[2:])
    else:
        hear(*sys.argv[2:])
