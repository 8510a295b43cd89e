"""An author's files, for tests."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

SECRET = "Taken at home by A. Uthor"
PINK = (250, 20, 200)


def duel(figure='{ profile = "archer" }', top=""):
    return f"""{top}
[board]
rows = ["....", "...."]
[[sides]]
figures = [{figure}]
[[sides]]
figures = [{{ profile = "orc" }}]
"""


def picture(kind="PNG", size=(64, 64), colour=PINK):
    """Of one colour, and signed where the format has room."""
    file, exif = io.BytesIO(), Image.Exif()
    exif[315] = SECRET
    Image.new("RGB", size, colour).save(file, kind, exif=exif, id_section=SECRET.encode())
    return file.getvalue()


def write(folder, files):
    """Gives the path of the first."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / next(iter(files))


def zip_of(path, files, method=ZIP_DEFLATED):
    with ZipFile(path, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def members(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
