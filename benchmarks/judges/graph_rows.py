"""Ask a built graph through the command line, as an outside program would. MATHKG names the executable."""

import json
import os
import subprocess
import sys

MATHKG = [os.environ["MATHKG"]] if "MATHKG" in os.environ else [sys.executable, "-m", "kg"]


def rows(graph: str, query: str) -> list[dict[str, str]]:
    command = [*MATHKG, "query", str(graph), query, "--format", "json"]
    answer = json.loads(subprocess.run(command, capture_output=True, text=True, check=True).stdout)
    return [{name: cell["value"] for name, cell in row.items()} for row in answer["results"]["bindings"]]
