"""Turn `gofish schema` into TypeScript with a real generator, and compile a client against that.

It needs npm, and installs the generator and the compiler in a temporary folder.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import gofish_rules as gf

HERE = Path(__file__).parent
BLUFF = HERE.parents[2] / "examples/gofish-bluff/src"


def samples():
    """Return TypeScript that gives real payloads their generated types."""
    sys.path.insert(0, str(BLUFF))
    from gofish_bluff import Bluff

    state = gf.new_game(3, gf.Rules(Bluff()), seed=1)
    while state.move < 30 or not state.view(0).decision:
        state = gf.apply(state, state.legal_actions[-1])
    view = gf.apply(state, gf.Leave((state.to_act + 1) % 3)).view(state.to_act)
    data = {
        "view": view.to_dict(),
        "waiting": state.view(state.to_act).to_dict(since=28),
        "rules": state.rules.to_dict(),
        "error": view.why_illegal(gf.Ask(view.seat, 9, "7")).to_dict(),
    }
    types = "{view: View; waiting: View; rules: Rules; error: Error}"
    return (
        'import type { Error, Rules, View } from "./gofish";\n'
        f"export const samples: {types} = {json.dumps(data)};\n"
    )


def check(folder):
    def run(*command, **options):
        program = shutil.which(command[0]) or sys.exit(f"This check needs {command[0]}.")
        subprocess.run([program, *command[1:]], cwd=folder, check=True, **options)

    for name in ("client.ts", "package.json"):
        shutil.copy(HERE / name, folder)
    (folder / "samples.ts").write_text(samples())
    with (folder / "gofish.schema.json").open("w") as schema:
        rule = f"{BLUFF / 'gofish_bluff/rule.py'}:Bluff"
        paths = filter(None, [str(BLUFF), os.environ.get("PYTHONPATH")])
        env = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
        run(sys.executable, "-m", "gofish_rules", "schema", "--rules", rule, stdout=schema, env=env)
    run("npm", "install", "--no-package-lock", "--no-audit", "--no-fund", "--loglevel=error")
    generate = ("json2ts", "gofish.schema.json", "gofish.d.ts", "--additionalProperties=false")
    run("npx", "--no", "--", *generate)
    run("npx", "--no", "--", "tsc", "--strict", "--noEmit", "client.ts")
    print("The TypeScript client compiles against the schema.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        check(Path(temporary))
