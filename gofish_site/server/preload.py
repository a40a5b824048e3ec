"""Does at start-up what Django would do during the first page, on the event loop, while every move waited."""

from pathlib import Path

from django.template import engines
from django.urls import reverse


def templates_and_urls() -> None:
    engine = engines["django"]
    folder = next(filter(Path.is_dir, map(Path, engine.dirs)))
    for file in (*folder.rglob("*.html"), *folder.rglob("*.svg")):
        engine.get_template(file.relative_to(folder).as_posix())
    reverse("home")  # Compiles every URL pattern.
