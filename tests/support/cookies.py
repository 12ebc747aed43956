"""The site's two cookies, whose names differ from one installation to the next."""


def name_of(cookies, kind):
    [name] = [name for name in cookies if name.startswith("freecell_") and name.endswith(kind)]
    return name


def csrf_token(cookies):
    return _value(cookies[name_of(cookies, "csrf")])


def session_key(cookies):
    return _value(cookies[name_of(cookies, "session")])


def session_header(cookies):
    return {"Cookie": f"{name_of(cookies, 'session')}={session_key(cookies)}"}


def _value(cookie):
    return getattr(cookie, "value", cookie)
