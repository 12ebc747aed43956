"""The forms of a page that are sent by POST, with the values that a browser would send."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urldefrag, urljoin


@dataclass
class Form:
    url: str
    values: dict = field(default_factory=dict)
    unchecked: dict = field(default_factory=dict)  # the first box of each name
    options: dict = field(default_factory=dict)  # of each menu
    buttons: list = field(default_factory=list)  # what each named one adds


class _Parser(HTMLParser):
    def __init__(self, url):
        super().__init__()
        self.url, self.forms, self.form, self.menu = url, [], None, None

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        name, kind, value = has.get("name"), has.get("type"), has.get("value") or ""
        if tag == "form" and has.get("method", "").lower() == "post":
            self.form = Form(urldefrag(urljoin(self.url, has.get("action") or "")).url)
            self.forms.append(self.form)
        elif not self.form or kind == "file":
            return
        elif tag == "select":
            self.menu = name
            self.form.options[name] = []
        elif tag == "option":
            self.form.options[self.menu] += [value] if value else []
            if "selected" in has:
                self.form.values[self.menu] = value
        elif name and (tag == "button" or kind == "submit"):
            self.form.buttons.append({name: value})
        elif name and kind in ("checkbox", "radio") and "checked" not in has:
            self.form.unchecked.setdefault(name, value or "on")
        elif name and tag in ("input", "textarea"):
            self.form.values[name] = value or ("on" if kind == "checkbox" else "")

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = None


def forms_in(html, url):
    parser = _Parser(url)
    parser.feed(html)
    return parser.forms
