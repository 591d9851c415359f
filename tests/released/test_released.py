import subprocess
import sys
from pathlib import Path


def test_a_program_written_from_the_released_manual_runs(tmp_path):
    program = Path(__file__).with_name("program.py")
    ran = subprocess.run([sys.executable, program], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stderr
