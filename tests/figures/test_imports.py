import subprocess
import sys


def test_importing_figures_leaves_scipys_slow_parts_for_later():
    program = "import sys, arstage.figures; assert not {'scipy.ndimage', 'scipy.spatial'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)
