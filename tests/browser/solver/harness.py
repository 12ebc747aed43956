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


def open_with_solver(page, server):
    """The page keeps the site's own headers, and the worker and module are the ones served."""

    def read(name):
        path = ROOT / "frontend/static/frontend" / name
        return SCRIPT if name == "harness.js" else path.read_text("utf-8")

    hashed = json.loads((server.data_dir / "static/staticfiles.json").read_text())["paths"]
    part = (ROOT / "frontend/templates/frontend/parts/solver.html").read_text("utf-8")
    part = re.sub(r"{% static '(.+?)' %}", lambda name: f"/static/{hashed[name[1]]}", part)
    response = page.goto(f"{server.url}/help")
    page.evaluate(
        "(part) => document.body.insertAdjacentHTML('beforeend', part)",
        part[part.index("<template") :],
    )
    page.evaluate(f"() => {{ {bundle('harness.js', read)} }}")
    return response
