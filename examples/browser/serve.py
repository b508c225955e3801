"""Gathers this page, Pyodide and gridstar into dist/browser/, and serves that to this computer alone.

    python examples/browser/serve.py [PORT]

The first run builds gridstar for Pyodide, which needs micromamba and takes a few minutes.
"""

import argparse
import shutil
import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "tools"))
from pyodide_wheel import current_wheel  # noqa: E402
from toolchains import ROOT, pyodide  # noqa: E402

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("port", nargs="?", type=int, default=8000)
port = parser.parse_args().port

site = ROOT / "dist" / "browser"
shutil.copytree(HERE, site, ignore=shutil.ignore_patterns("serve.py", "__pycache__"), dirs_exist_ok=True)
shutil.copytree(pyodide(), site / "pyodide", dirs_exist_ok=True)
shutil.copy(current_wheel(), site / "gridstar.whl")

try:
    server = ThreadingHTTPServer(("127.0.0.1", port), partial(SimpleHTTPRequestHandler, directory=site))
except OSError as error:
    sys.exit(f"Cannot serve on port {port}: {error.strerror}. Give another port as the argument.")
print(f"Open http://127.0.0.1:{server.server_port}/ and press Ctrl-C here when you are done.", flush=True)
with server, suppress(KeyboardInterrupt):
    server.serve_forever()
