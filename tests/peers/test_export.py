"""Our PNG and PDF, as Pillow and PDFium read them, against the SVG as Chromium draws it."""

import io
import os
import re
import shlex
import subprocess

import counterplay as cp
import numpy as np
import pypdfium2
import pytest
from PIL import Image

BLOCK = 8


def blurred(image):
    """Blocks of pixels, in which renderers that smooth edges differently agree."""
    return np.asarray(image.convert("RGB").resize((1280 // BLOCK, 720 // BLOCK), Image.BOX), float)


@pytest.mark.parametrize(
    "command",
    [
        "explain tictactoe --moves b2 --depth 2",
        "explain connect4 --depth 2",
        "puzzle maze --explain",
        "puzzle missionaries",
    ],
)
def test_shapes_are_those_of_the_svg(browser, tmp_path, command):
    for ending in ("svg", "png", "pdf"):
        arguments = [*shlex.split(command), "--output", tmp_path / f"a.{ending}"]
        subprocess.run([os.environ["COUNTERPLAY"], *arguments], check=True, capture_output=True)
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto((tmp_path / "a.svg").as_uri())
    expected = blurred(Image.open(io.BytesIO(page.screenshot())))
    # Fonts differ, so the room that text may take is left out.
    is_shape = np.ones(expected.shape[:2], bool)
    boxes = "all => all.map(text => text.getBoundingClientRect().toJSON())"
    for box in page.eval_on_selector_all("text:not(:empty)", boxes):
        spare = 2 + box["width"] / 10
        left, right = max(0, box["left"] - spare) // BLOCK, (box["right"] + spare) // BLOCK + 1
        rows = slice(int(box["top"] // BLOCK), int(box["bottom"] // BLOCK + 1))
        is_shape[rows, int(left) : int(right)] = False
    assert (expected[is_shape] < 200).any(axis=1).sum() > 100
    png = Image.open(tmp_path / "a.png")
    assert png.size == (2560, 1440)
    pdf = pypdfium2.PdfDocument(tmp_path / "a.pdf")[0].render(scale=8 / 3).to_pil()
    for image in (png, pdf):
        assert np.abs(blurred(image) - expected)[is_shape].max() < 32


def test_text_is_where_the_pdf_has_it_and_can_be_copied(tmp_path):
    # More characters than one font of a PDF holds.
    letters = [chr(code) for code in [*range(0xC0, 0x180), *range(0x410, 0x450)]]
    names = ["Zoë (α)", *("".join(letters[at : at + 32]) for at in range(0, 256, 32))]
    sheets = cp.worksheets("minimax", names)
    sheets.save(tmp_path / "a.pdf")
    pages = pypdfium2.PdfDocument(tmp_path / "a.pdf")
    for name, page in zip(names, pages, strict=True):
        assert re.search(f"Name: {re.escape(name)}\\s", page.get_textpage().get_text_range())
    sheets[0].blank.save(tmp_path / "a.png")
    drawn = [Image.open(tmp_path / "a.png"), pages[0].render(scale=8 / 3).to_pil()]
    png, pdf = (blurred(image) for image in drawn)
    assert png[:10].min() < 150 and np.abs(png - pdf).max() < 48


def test_a_name_that_the_font_lacks_is_refused_with_the_way_out(tmp_path):
    sheets = cp.worksheets("astar", ["李明"])
    with pytest.raises(cp.Error, match="cannot write `李`; write .html"):
        sheets.save(tmp_path / "a.pdf")
    assert not list(tmp_path.iterdir())
    sheets.save(tmp_path / "a.html")


def test_a_browser_prints_a_page_for_each_student(browser, tmp_path):
    cp.worksheets("astar", 3).save(tmp_path / "a.html")
    page = browser.new_page()
    page.goto((tmp_path / "a.html").as_uri())
    assert len(pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))) == 3
