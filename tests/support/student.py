"""What a student does on the live page."""


def press(page, label, times=1):
    """A button of the replay. At either end it stays on show and does nothing."""
    for _ in range(times):
        page.click(f".player button:has-text('{label}')", force=True)


def wait_for_run(page):
    page.wait_for_selector("#stop:disabled", state="attached")


def run(page):
    page.click("#run")
    wait_for_run(page)


def ask(page, question):
    page.click("#tab-watch")
    page.check("[name=way][value=ask]")
    page.fill("#prompt", question)
    run(page)


def improve(page, text, question=""):
    page.click("#tab-watch")
    page.check("[name=way][value=improve]")
    page.fill("#draft", text)
    page.fill("#task", question)
    run(page)


def run_lab(page):
    page.click("#tab-lab")
    page.click("#run-lab")
    page.wait_for_selector("#lab .big-score")


def scored(page, tab="#improve"):
    """The editor's scores, once they are those of the text in the box."""
    page.wait_for_selector(f"{tab} .editor[aria-busy=false]")
    return page.locator(f"{tab} .big-score").all_inner_texts()


def wait_for_text(page, selector, text):
    page.locator(selector, has_text=text).first.wait_for()


def is_in_view(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= page.viewport_size["height"]
