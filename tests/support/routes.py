def all_routes(patterns, prefix=""):
    """Each route as it is written, with its REST view if it has one."""
    for each in patterns:
        route = prefix + str(each.pattern)
        if hasattr(each, "url_patterns"):
            yield from all_routes(each.url_patterns, route)
        else:
            yield route, getattr(each.callback, "cls", None)
