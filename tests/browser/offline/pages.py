"""What the offline tests read from a page."""

NEEDS_SERVER = "This page needs the server"

READ_CACHES = """async () => {
  const opened = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
  const answers = (await Promise.all(opened.map((cache) => cache.matchAll()))).flat();
  return (await Promise.all(answers.map((answer) => answer.text()))).join();
}"""


def heading(tab):
    return tab.page.locator("main h1")


def is_from_cache(tab):
    return tab.page.evaluate(
        "JSON.parse(document.getElementById('viewer').textContent).isFromCache ?? false"
    )


def cached_text(tab):
    return tab.page.evaluate(READ_CACHES)


def releases(tab):
    return [name for name in tab.page.evaluate("caches.keys()") if "release" in name]
