"""The explorer in real Chromium."""

import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PHONE, DESK = {"width": 340, "height": 700}, {"width": 1280, "height": 900}
# Each kind of page, by its address or by a link on the page before it.
PAGES = [
    *("/", "Squares and cones", "Pullbacks", "/concept/triangle_identity", "/concept/regular_category"),
    *("/concept/monad", "Jana Příklad", "/people", "/communities", "pullback", "/uses/cone", "/documents"),
    *("/related/category?by=narrower", "/concepts?order=alphabetical#letter-M", "/missing-from-nlab", "/search?q=note"),
    *("/concept/commutes", "/query?name=scores", "/query?name=definitions", "/evaluation", "/downloads", "/nowhere"),
]
GRAVE = ("serious", "critical")


def right_of(box):
    return box["x"] + box["width"]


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


def hindrances(page):
    """What axe-core takes for grave on a phone, and in the dark colours on a desk, with every fold open."""
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    page.evaluate(Axe().axe_script)
    found = []
    for size, scheme, rules in ((DESK, "dark", {"runOnly": ["color-contrast"]}), (PHONE, "light", {})):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        results = page.evaluate(
            "rules => axe.run({resultTypes: ['violations'], ...rules}).then(r => r.violations)", rules
        )
        found += [(page.url, each["id"], each["nodes"][0]["html"]) for each in results if each["impact"] in GRAVE]
        if page.evaluate("document.documentElement.scrollWidth") > size["width"]:
            found.append((page.url, "wider than", size))
    return found


def test_every_kind_of_page_fits_a_phone_and_hinders_no_reader(browser, library, address):
    with browser.new_page(base_url=str(library.base_url)) as page:
        found = []
        for step in (*PAGES, f"{address}/flagged", f"{address}/paste"):
            page.goto(
                step if "/" in step else page.get_by_role("link", name=step, exact=True).first.get_attribute("href")
            )
            if step.endswith("/paste"):
                page.get_by_label("Your text").fill("Isbell conjugacy gives $x$ a monad.")
                page.get_by_role("button").click()
                expect(page.locator(".text a")).to_be_visible()
            found += hindrances(page)
        page.get_by_role("combobox").fill("mon")
        expect(page.get_by_role("listbox")).to_be_visible()
        page.keyboard.press("ArrowDown")
        found += hindrances(page)
    assert found == []


def test_mathematics_on_a_phone_is_whole_or_says_that_it_goes_on(visit, library):
    page = visit("/concept/triangle_identity", at=str(library.base_url), viewport=PHONE)
    frame, (triangles, table) = page.locator(".definition").bounding_box(), page.locator(".definition .formula").all()
    first, second = (each.bounding_box() for each in triangles.locator("svg").all())
    assert all(frame["x"] < box["x"] < right_of(box) < right_of(frame) for box in (first, second))
    expect(table).to_have_attribute("tabindex", "0")
    assert "scroll for more" in table.evaluate("box => getComputedStyle(box, '::after').content")
    assert triangles.evaluate("box => getComputedStyle(box, '::after').content") == "none"
    page.goto("/concept/cone")
    opening, closing = (each.bounding_box() for each in page.locator(".definition mo[minsize]").all())
    assert (closing["y"], closing["height"]) == pytest.approx((opening["y"], opening["height"]), abs=1)


def test_a_diagram_is_drawn_in_the_ink_of_its_page(visit, library):
    page, inks = visit("/concept/pullback", at=str(library.base_url)), set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        inks.add(ink := page.evaluate("getComputedStyle(document.body).color"))
        expect(page.locator(".diagram path").first).to_have_css("stroke", ink)
        expect(page.locator(".display").first).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    assert len(inks) == 2


def test_a_table_loses_no_column(visit):
    page = visit("/evaluation")
    assert page.locator(".scroll").evaluate_all("boxes => boxes.every(box => box.scrollWidth <= box.clientWidth)")
    page.goto("/query?name=scores")
    for size in (DESK, PHONE):
        page.set_viewport_size(size)
        assert right_of(page.locator("[data-heading=f1]").first.bounding_box()) <= size["width"]
    assert page.locator(".questions").bounding_box()["y"] < page.locator("#answer").bounding_box()["y"]


def test_back_returns_to_a_pasted_text(visit):
    page = visit("/paste")
    page.get_by_label("Your text").fill(r"On \emph{comonads}.")
    page.get_by_role("button").click()
    page.locator(".text a").click()
    expect(page.locator("h1")).to_have_text("comonad")
    page.go_back()
    expect(page.locator(".text a")).to_have_text("comonads")
    expect(page.get_by_label("Your text")).to_have_value(r"On \emph{comonads}.")
    assert page.url.endswith("/paste") and page.evaluate("localStorage.length + sessionStorage.length") == 0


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
