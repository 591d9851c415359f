"""The explorer in real Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PAGES = ["/", "/concept/category", "/document?id=sample-01", "/flagged", "/missing-from-nlab", "/communities"]
PAGES += ["/search?q=kan", "/paste", "/query?name=definitions", "/evaluation", "/downloads"]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visit(browser, address):
    """Opens a page. The test fails if that asks another server for anything, logs an error or opens a dialog."""
    faults, pages = [], []

    def open_page(path, at=address, **options):
        pages.append(page := browser.new_page(base_url=at, **options))
        page.on("request", lambda request: request.url.startswith(at) or faults.append(request.url))
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.goto(path)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


def test_every_page_fits_a_phone(visit):
    page = visit("/", viewport={"width": 340, "height": 700})
    for path in PAGES:
        page.goto(path)
        expect(page.locator("h1")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, path


def test_search_as_you_type_by_keyboard(visit):
    page = visit("/")
    page.keyboard.press("/")
    page.keyboard.insert_text("kan extensions")
    expect(page.get_by_role("option").first).to_contain_text("Kan extension")
    page.keyboard.press("Escape")
    expect(page.get_by_role("listbox")).to_be_hidden()
    page.keyboard.press("ArrowDown")
    expect(page.get_by_role("listbox")).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Kan extension")


def test_the_pictures_are_links(visit):
    page = visit("/concept/monad")
    assert page.locator(".definition msup").first.bounding_box()["height"] > 10
    page.locator(".fan.wide a.duals text").click()
    expect(page.locator("h1")).to_have_text("comonad")
    page.goto("/")
    page.locator(".map.wide a").first.focus()
    page.keyboard.press("Enter")
    expect(page.locator(".eyebrow")).to_contain_text("Topic")


def test_it_works_without_javascript(visit):
    page = visit("/", java_script_enabled=False)
    page.get_by_role("searchbox").fill("sheaves")
    page.keyboard.press("Enter")
    expect(page.locator(".index a").first).to_have_text("sheaf")
    page.get_by_role("link", name="Your text").click()
    page.get_by_label("Your text").fill("On comonads.")
    page.get_by_role("button").click()
    expect(page.locator(".text a")).to_have_text("comonads")
    page.goto("/query?name=broader")
    page.get_by_label("term", exact=True).fill("finitary monads")
    page.get_by_role("button").click()
    expect(page.get_by_role("cell", name="monad", exact=True)).to_be_visible()
    page.get_by_role("link", name="Evaluation").click()
    expect(page.get_by_role("table").first).to_contain_text("termhood")


def test_users_markup_is_shown_as_text(visit, unruly):
    page = visit("/documents", at=str(unruly.base_url))
    page.locator(".bibliography a").click()
    expect(page.locator("h1")).to_contain_text("<script>alert(2)</script>")
    expect(page.locator(".text p")).to_have_count(2)
    for path in (page.url, "/concept/monad", "/uses/monad", "/search?q=<script>", "/query?name=uses&bind.term=monad"):
        page.goto(path)
        expect(page.locator("main")).to_contain_text("<script>")
        assert page.locator("main :is(script, img, [onclick], [style], [href^=javascript], math [href])").count() == 0
