import pytest


@pytest.fixture(scope="session")
def read_paper(read_files):
    def read(body, preamble="", kind="amsart", options="", **files):
        main = f"\\documentclass[{options}]{{{kind}}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"
        return read_files({"a.tex": main, **{name.replace("_", "."): text for name, text in files.items()}})

    return read
