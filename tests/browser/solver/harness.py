"""This puts the local solver on a page of the real server, as globals that a test can call."""

import json
import re

from freecell_site.http.bundling import bundle
from games.rules.rulebook import rulebook
from tests.support.server import ROOT

SCRIPT = f"""
import {{ Rules }} from "./board/rules/rules.js";
import {{ advance, timelineAt }} from "./board/rules/timeline.js";
import {{ LocalCurio }} from "./solver/local-curio.js";
import {{ localSolver }} from "./solver/local-solver.js";
const rules = new Rules({json.dumps(rulebook())});
Object.assign(window, {{ LocalCurio, advance, localSolver, rules, timelineAt }});
"""


def bundled(script):
    """Returns a function that runs the script, whose imports start from the static folder."""

    def read(name):
        path = ROOT / "frontend/static/frontend" / name
        return script if name == "harness.js" else path.read_text("utf-8")

    return f"() => {{ {bundle('harness.js', read)} }}"


def adding_solver(server):
    """Returns a function that adds the solver to a page, with the files that the server serves."""
    hashed = json.loads((server.data_dir / "static/staticfiles.json").read_text())["paths"]
    part = (ROOT / "frontend/templates/frontend/parts/solver.html").read_text("utf-8")
    part = re.sub(r"{% static '(.+?)' %}", lambda name: f"/static/{hashed[name[1]]}", part)
    element = json.dumps(part[part.index("<template") :])
    return bundled(f"{SCRIPT} document.body.insertAdjacentHTML('beforeend', {element});")


def open_with_solver(page, server):
    response = page.goto(f"{server.url}/help")
    page.evaluate(adding_solver(server))
    return response
