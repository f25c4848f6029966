import nbclient
import nbformat
import pytest

from helpers import ROOT


@pytest.mark.parametrize("path", sorted((ROOT / "notebooks").glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_runs_to_a_plot_and_a_conclusion(path, tmp_path, monkeypatch):
    monkeypatch.setenv("ALEATOR_EFFORT", "0.02")
    monkeypatch.delenv("MPLBACKEND")
    notebook = nbformat.read(path, as_version=4)
    nbclient.execute(notebook, cwd=tmp_path, timeout=600)
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", ())]
    assert any("image/png" in each for each in shown)
    assert shown[-1]["text/markdown"].startswith("## Conclusion")
