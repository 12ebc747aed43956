def all_routes(patterns, prefix=""):
    """Each route as it is written, with its REST view if it has one."""
    for each in patterns:
        route = prefix + str(each.pattern)
        if hasattr(each, "url_patterns"):
            yield from all_routes(each.url_patterns, route)
        else:
            yield route, getattr(each.callback, "cls", None)


def routes_taking(patterns, *names):
    """Each route that has a parameter of one of these names, with the methods to try on it."""
    for route, api_view in all_routes(patterns):
        if any(f":{name}>" in route for name in names):
            methods = ["GET", "POST", "PUT", "PATCH", "DELETE"] if api_view else ["GET"]
            yield (
                route,
                [each for each in methods if not api_view or hasattr(api_view, each.lower())],
            )
