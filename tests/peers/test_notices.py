"""The notices that go with a release."""

import subprocess
from pathlib import Path


def test_a_release_has_the_notices_of_its_font_and_its_crates(tmp_path):
    script = Path(__file__).parents[2] / "scripts" / "notices"
    subprocess.run([script, tmp_path / "notices", "counterplay-export"], check=True)
    text = (tmp_path / "notices").read_text()
    assert "Copyright (c) 2003 by Bitstream" in text and "\nroxmltree " in text
    assert "\ntokio " not in text
