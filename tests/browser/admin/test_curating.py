import re

from playwright.sync_api import expect

from games.rules.deals import deal
from games.rules.moves import play

MAKE_CURATOR = """
from django.contrib.auth.models import Group
from accounts.models import User
user = User.objects.create_user("curator", password="a long password", is_staff=True)
user.groups.add(Group.objects.get(name="Curators"))
"""


def as_drawn(board):
    columns = [list(column) for column in board.columns]
    return {**board.as_json(), "columns": columns, "cells": list(board.cells)}


def test_a_curator_publishes_a_collection_and_a_player_is_dealt_from_it(start_server, device):
    server = start_server()
    assert server.manage("shell", "-c", MAKE_CURATOR).returncode == 0
    player = device(server.url).open("/")
    curator = device(server.url)
    page, content = curator.page, curator.page.locator("#content")
    page.goto("/admin/")
    page.get_by_label("Name").fill("curator")
    page.get_by_label("Password").fill("a long password")
    curator.button("Sign in").click()

    content.get_by_role("link", name="Generate deals").click()
    page.get_by_label("Standard").check()
    page.get_by_label("Deals wanted").fill("4")
    curator.button("Start").click()
    expect(page.locator("#progress")).to_contain_text(re.compile(r"Done\s+Found 4 of 4"))
    content.get_by_role("link", name="Review").click()
    links = page.locator("#entries tbody a")
    expect(links).to_have_count(4)
    numbers = [int(text[1:]) for text in links.all_inner_texts()]

    links.last.click()
    expect(page.locator("#caption")).to_contain_text("The deal.")
    start, line = deal(numbers[-1]), page.locator("#solution code").text_content().split()
    curator.eventually(curator.board, as_drawn(start))
    curator.button("Next").click()
    curator.eventually(curator.board, as_drawn(play(start, line[:1])))
    curator.button("End").click()
    expect(page.locator('[data-at="h"]')).to_have_count(52)
    content.get_by_role("link", name="Standard, draft").click()

    content.get_by_role("link", name="Add or import deals").click()
    page.get_by_label("Type or paste deals").fill("#11982")
    curator.button("Preview").click()
    curator.button("Add 1 deal").click()
    expect(page.locator("#entries")).to_contain_text("Unwinnable")
    content.get_by_role("link", name="Publish…").click()
    expect(content).to_contain_text("Unwinnable: #11982.")
    content.get_by_role("link", name="Back to the draft").click()
    page.get_by_label("Tick #11982").check()
    curator.button("Remove ticked").click()
    expect(links).to_have_count(4)
    page.get_by_label(f"Tick #{numbers[-1]}").check()
    curator.button("Move ticked to place").click()
    expect(links.first).to_have_text(f"#{numbers[-1]}")

    content.get_by_role("link", name="Publish…").click()
    curator.button("Publish").click()
    expect(page.locator(".messagelist")).to_have_text("Published Standard, version 2.")

    player.page.locator(".deal-chooser").click()
    player.page.get_by_role("radio", name="Standard").check()
    player.page.locator("#deal-number").fill("")
    player.button("Deal").click()
    player.eventually(player.board, as_drawn(deal(numbers[-1])))
    player.button("New Deal", within=".tools").click()
    player.eventually(player.board, as_drawn(deal(numbers[0])))
    assert "Traceback" not in server.log()
