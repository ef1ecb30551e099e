"""Start the table: `make table`, or `python -m web_table` in the examples folder."""

import argparse
import socket
from pathlib import Path

import uvicorn

from web_table.server import create_app

parser = argparse.ArgumentParser(prog="web_table", description="Go Fish in the browser.")
parser.add_argument("--port", type=int, default=8000, help="0 picks a free one (default: 8000)")
parser.add_argument("--saves", type=Path, default=Path(__file__).with_name("saves"))
args = parser.parse_args()

try:
    app = create_app(args.saves)
    listener = socket.create_server(("127.0.0.1", args.port))
except (OSError, OverflowError) as error:
    parser.exit(2, f"Can't start on port {args.port} with saves in {args.saves}: {error}\n")
port = listener.getsockname()[1]
print(f"The table is at http://127.0.0.1:{port}/ (Ctrl-C stops it)", flush=True)
try:
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
except KeyboardInterrupt:
    print("Stopped. Every game is saved.")
