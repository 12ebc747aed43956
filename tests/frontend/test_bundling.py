import re
import subprocess

import pytest

from freecell_site.http.bundling import CannotBundle, bundle
from tests.support.programs import require
from tests.support.server import ROOT

STATIC = ROOT / "frontend/static"


def output_of(files):
    command = [require("node"), "--input-type=module"]
    code = bundle("main.js", files.__getitem__)
    ran = subprocess.run(command, input=code, capture_output=True, encoding="utf-8", check=True)
    return ran.stdout


def test_modules_run_once_in_order_and_keep_their_own_names():
    files = {
        "main.js": 'import { one as uno } from "./in/one.js";\n'
        'const own = "main";\nconsole.log(own, uno(), two);\n'
        "import {\n  two, // late\n} from './two.js'\nimport './last.js';",
        "in/one.js": 'import { two } from "../two.js";\n/**\n * export nothing\n */\n'
        "const own = 1;\nexport function one() { return two - own; }\n",
        "two.js": '/** é */ console.log("two");\nexport const two = 2 // no line break',
        "last.js": 'console.log("last")',
    }
    assert output_of(files) == "two\nlast\nmain 1 2\n"


def test_every_name_of_a_declaration_is_exported():
    files = {
        "main.js": 'import { A, B, C, d } from "./all.js"; console.log(A, B, C.name, d.name);',
        "all.js": "export const A = 1, B = 2; export class C {} export async function* d() {}",
    }
    assert output_of(files) == "1 2 C d\n"


def test_comments_go_and_text_that_looks_like_code_stays():
    text = '\n// kept\nimport { a } from "./a.js";\nexport const b = 1;\n'
    files = {"main.js": f"// gone\nconst a = 1; /* gone\n */ console.log(`{text}`);"}
    assert output_of(files) == f"{text}\n"
    assert "gone" not in bundle("main.js", files.__getitem__)


@pytest.mark.parametrize(
    "code",
    [
        "export let changing = 1;",
        "export default function named() {}",
        "export const { unpacked } = {};",
        "const a = 1; export { a };",
        'export * from "./other.js";',
        'import * as all from "./other.js";',
        'import unnamed from "./other.js";',
        'await import("./other.js");',
        "console.log(import.meta.url);",
        "var leaking = 1;",
        "const = ;",
        'import { itself } from "./main.js";',
    ],
)
def test_what_bundling_would_change_is_refused(code):
    with pytest.raises(CannotBundle, match=r"main\.js"):
        bundle("main.js", {"main.js": code, "other.js": ""}.__getitem__)


def test_sheets_keep_their_order_and_their_pictures():
    files = {
        "page/all.css": '@import url("b.css");\n@import url("../lib/a.css");\n',
        "lib/a.css": 'a { background: url("art/a.svg"); fill: url("#dots"); }',
        "page/b.css": "b {}",
    }
    assert bundle("page/all.css", files.__getitem__) == (
        'b {}\na { background: url("../lib/art/a.svg"); fill: url("#dots"); }\n'
    )


def test_templates_load_no_module_that_is_left_unbundled():
    templates = "".join(path.read_text("utf-8") for path in ROOT.glob("[!.]*/templates/**/*.html"))
    scripts = re.findall(r"""type="module" src="{% static '(.+?)' %}""", templates)
    assert scripts
    for script in scripts:
        assert script.endswith("-page.js")
        assert (STATIC / script).exists()
