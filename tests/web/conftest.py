import pytest

from support.web import DESKTOP, PATIENCE_MS, SITE, served, settle


@pytest.fixture(autouse=True, scope="session")
def _the_site_is_built():
    if not (SITE / "service-worker.js").exists():
        pytest.skip("the site is not built; run `make site`")


@pytest.fixture
def server():
    with served() as server:
        yield server


@pytest.fixture
def open_app(browser, server):
    """Opens a route in a new profile. No page may throw, or ask anything of another site."""
    troubles, contexts = [], []

    def open_page(route="", *, saves=None, at=server, like=None, **options):
        if like is None:
            usual = {**DESKTOP, "service_workers": "block", "reduced_motion": "reduce"}
            items = [{"name": f"cardproof.{k}", "value": v} for k, v in (saves or {}).items()]
            origins = [{"origin": at.url.removesuffix("/cardproof/"), "localStorage": items}]
            state = {"origins": origins} if saves else None
            contexts.append(browser.new_context(**usual | options, storage_state=state))
            ours = (at.url, "data:", "blob:")
            contexts[-1].on("request", lambda it: it.url.startswith(ours) or troubles.append(it))
        page = (like.context if like else contexts[-1]).new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: troubles.append(error))
        page.goto(f"{at.url}#/{route}")
        settle(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not troubles
