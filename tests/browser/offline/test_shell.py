"""The pages that open with no server."""

from playwright.sync_api import expect


def test_one_visit_puts_the_board_the_lessons_and_the_help_on_the_device(device, start_server):
    server = start_server()
    tab = device(server.url, service_workers="allow", faulty_network=True)
    tab.open("/").offline_ready()
    server.kill()
    for path in "/", "/deal/617", "/help", "/lessons", "/daily":
        tab.page.goto(path)
        expect(tab.page.locator(".who")).to_have_text("Sign in")
        print(tab.page.title())
