import subprocess

import pytest

from freecell_site.joining import CannotJoin, join
from tests.support.programs import require


def test_modules_run_once_in_order_and_keep_their_own_names():
    files = {
        "main.js": 'import { one as uno } from "./in/one.js";\n'
        'import {\n  two,\n} from "./two.js";\n'
        'const own = "main";\nconsole.log(own, uno(), two);\n',
        "in/one.js": 'import { two } from "../two.js";\n/**\n * export nothing\n */\n'
        "const own = 1;\nexport function one() { return two - own; }\n",
        "two.js": '/** Kept: */ console.log("two");\n// gone\nexport const two = 2;\n/* gone */\n',
    }
    joined = join("main.js", files.__getitem__)
    command = [require("node"), "--input-type=module"]
    ran = subprocess.run(command, input=joined, capture_output=True, text=True, check=True)
    assert ran.stdout == "two\nmain 1 2\n"
    assert "gone" not in joined


@pytest.mark.parametrize(
    "code",
    [
        "export let changing = 1;",
        "export default 1;",
        'import * as all from "./other.js";',
        'await import("./other.js");',
        "console.log(import.meta.url);",
        'import { itself } from "./main.js";',
    ],
)
def test_what_joining_would_change_is_refused(code):
    with pytest.raises(CannotJoin, match=r"main\.js"):
        join("main.js", lambda _: code)


def test_sheets_keep_their_order():
    files = {"css/all.css": '@import url("b.css");\n@import url("a.css");\n'}
    files |= {"css/a.css": "a {}", "css/b.css": "b {}"}
    assert join("css/all.css", files.__getitem__) == "b {}\na {}\n"
