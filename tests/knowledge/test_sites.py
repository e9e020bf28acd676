import gzip
import json
import socket
import time
from datetime import timedelta
from ipaddress import ip_address
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.domain.values import now
from app.errors import Invalid, SetupError
from app.knowledge.front_matter import from_values
from app.knowledge.sources.editor import _check_name
from app.knowledge.sources.site import crawler, fetcher
from app.knowledge.sources.site.network import is_public
from app.knowledge.sources.site.scope import document_name, normalized
from tests.files import pdf
from tests.helpers import STAFF, chat, eventually, staff
from tests.sites import links, moved, page, running_site, settled, sitemap

WRAPPING = page(
    "Gift wrapping",
    '<h2 id=cost>Price</h2><p>Gift wrapping costs €3.40 a parcel. <a href="papers">See the papers</a>.',
)
PAGES = {
    "/help/": links("wrapping", "samples", "caddies", "/blog/news"),
    "/help/wrapping": WRAPPING,
    "/help/samples": page("Samples", "<p>Every order comes with two free samples."),
    "/help/caddies": page("Caddies", "<p>We refill tea caddies in the shop on Saturdays."),
    "/blog/news": page("News", "<p>We have a new van."),
}


@pytest.fixture
def site():
    with running_site(PAGES) as site:
        yield site


@pytest.fixture
def service(start):
    return start(source_private_hosts="127.0.0.1")


def synced(service, url, **options):
    source_id = service.sources.add(url, options.get("exclude"), "Ana")
    service.sources.sync_now(source_id, options.get("may_shrink", False))
    service.sources.sync.run_due()
    return service.sources.get(source_id)[0]


def served(service):
    """By their paths."""
    public = (d for d in service.indexes.snapshot.documents if "127.0.0.1" in d.name and d.is_for_customers)
    return {"/" + d.url.split("/", 3)[3]: d for d in public}


def notices(service):
    with service.store.reading() as records:
        return " ".join(notice.text for notice in records.notices.latest(0, 20))


@pytest.mark.parametrize("database_kind", ["sqlite", "postgresql"])
def test_from_an_address_to_a_cited_answer_and_back(serve, site):
    with serve(source_private_hosts="127.0.0.1") as client:
        source = staff(client, "sources", {"url": f"{site.url}/help/"}, 202)
        assert (settled(client, source)["status"], "/blog/news" in site.asked()) == ("ready", False)
        reply = chat(client, "How much is gift wrapping?")
        assert reply["citations"][0]["url"] == f"{site.url}/help/wrapping#cost"
        assert reply["links"] == [{"text": "See the papers", "url": f"{site.url}/help/papers"}]

        site.pages["/help/wrapping"] = WRAPPING.replace("3.40", "3.90")
        del site.pages["/help/samples"]
        assert staff(client, f"sources/{source['id']}/sync", {}, 202)["status"] == "syncing"
        assert settled(client, source)["documents"] == 2
        assert "€3.90" in chat(client, "How much is gift wrapping?")["answer"]
        assert "two free" not in chat(client, "Do orders come with free samples?")["answer"]

        assert client.delete(f"/v1/sources/{source['id']}", headers=STAFF).status_code == 204
        assert "3.90" not in chat(client, "How much is gift wrapping?")["answer"]
        staff(client, f"sources/{source['id']}", status=404)


def test_a_site_named_at_start_is_trusted_replaces_the_demo_and_is_remembered(serve, start, site):
    start(kb=None)
    with serve(kb=f"{site.url}/help/") as client, running_site(PAGES) as other:
        settled(client, staff(client, "sources")["items"][0])
        assert {one["source"] for one in staff(client, "documents")["items"]} == {"site"}
        assert "NOVA_SOURCE_PRIVATE_HOSTS" in staff(client, "sources", {"url": other.url}, 422)["detail"]
    later = start(kb=None)
    assert (len(served(later)), later.is_demo, notices(later)) == (3, False, "")


def test_a_command_imports_a_site_for_itself_and_stores_nothing(start, site):
    assert len(served(start(kb=f"{site.url}/help/", role="command"))) == 3
    assert start().sources.listed() == []
    with pytest.raises(SetupError, match="answered 404"):
        start(kb=f"{site.url}/nowhere/", role="command")


def test_a_sync_with_nothing_changed_fetches_and_embeds_nothing(service, site, models, monkeypatch):
    synced(service, f"{site.url}/help/")
    site.requests.clear()
    before = service.indexes.snapshot
    monkeypatch.setattr(models.search_embedder, "embed", None)
    assert synced(service, f"{site.url}/help/").status == "ready"
    assert (site.asked(200), len(site.asked(304)), service.indexes.snapshot) == ([], 4, before)


def test_it_syncs_on_a_schedule(serve, site):
    with serve(kb=f"{site.url}/help/", source_sync_minutes=0.005) as client:
        settled(client, staff(client, "sources")["items"][0])
        site.pages["/help/wrapping"] = WRAPPING.replace("3.40", "5.10")
        eventually(lambda: "€5.10" in chat(client, "How much is gift wrapping?")["answer"])


def test_one_replica_syncs_and_another_takes_over_if_it_dies(service, site):
    source_id = service.sources.add(f"{site.url}/help/", None, "Ana")
    with service.store.writing() as records:
        (due,) = records.sources.due()
        assert records.sources.claim(due) and not records.sources.claim(due)
    service.sources.sync.run_due()
    assert site.requests == []
    with service.store.writing() as records:
        records.sources.update(source_id, claimed_until=now() - timedelta(seconds=1))
    service.sources.sync.run_due()
    assert len(served(service)) == 3


def test_a_sitemap_is_used_and_robots_txt_obeyed(service, site):
    listed = [f"{site.url}/help/{name}" for name in ("wrapping", "caddies", "unlinked")]
    site.pages |= {
        "/robots.txt": "User-agent: *\nDisallow: /help/caddies\nCrawl-delay: 0.1\nSitemap: /maps.xml",
        "/maps.xml": sitemap(f"{site.url}/one.xml.gz", f"{site.url}/maps.xml", kind="sitemapindex"),
        "/one.xml.gz": gzip.compress(sitemap(*listed, f"{site.url}/blog/news").encode()),
        "/help/unlinked": page("Cups", "<p>Cups are sold in pairs."),
    }
    synced(service, f"{site.url}/help/")
    assert set(served(service)) == {"/help/wrapping", "/help/unlinked"}
    assert "/help/caddies" not in site.asked()
    assert min(b[2] - a[2] for a, b in pairwise(site.requests[1:])) >= 0.1
    synced(service, f"{site.url}/one.xml.gz")
    assert "/blog/news" in served(service)


def test_twins_are_folded_and_files_and_style_sheets_read(service, site):
    styled = '<link rel=stylesheet href="/site.css"><link rel=canonical href="/help/">'
    site.pages |= {
        "/help/": links(
            "print", "wrapping?utm_source=x", "old", "copy", "samples", "hidden", "/files/care.pdf"
        ),
        "/help/print": WRAPPING.replace("<title>", '<link rel=canonical href="wrapping"><title>')
        + "<p>Print it.",
        "/help/old": moved("/help/wrapping"),
        "/help/copy": WRAPPING,
        "/help/samples": page("Samples", "<p>We send two.<p class=was-on>We send nine.", styled),
        "/help/hidden": page("Hidden", "<p>Not for search.", "<meta name=robots content=noindex>"),
        "/site.css": "main .was-on { display: none }",
        "/files/care.pdf": pdf("Keep tea in the dark."),
    }
    synced(service, f"{site.url}/help/")
    assert set(served(service)) == {"/help/wrapping", "/help/samples", "/files/care.pdf"}
    name = served(service)["/help/samples"].name
    service.editor.change_settings(name, from_values({"keywords": "tasters"}), "Ana")
    assert served(service)["/help/samples"].body == "# Samples\n\nWe send two.\n"


def test_excluded_paths_stop_answering_at_once_and_can_come_back(service, site):
    source = synced(service, f"{site.url}/help/", exclude=["help/samples"])
    assert "/help/samples" not in site.asked()
    service.sources.exclude(source.id, [f"{site.url}/help/wrapping", "/*/caddies"], "Ana")
    assert served(service) == {}
    service.sources.sync.run_due()
    assert set(served(service)) == {"/help/samples"}


def test_a_zendesk_help_centre_is_read_through_its_api(service, site):
    def article(number, **more):
        url = f"{site.url}/hc/en-gb/articles/{number}"
        return {"html_url": url, "title": f"Tip <{number}>", "body": f"<p>Brew for {number} minutes.", **more}

    first = {"meta": {"has_more": True}, "links": {"next": f"{site.url}/more"}}
    site.pages = {
        "/api/v2/help_center/en-gb/articles?page%5Bsize%5D=100": json.dumps(
            {"articles": [article(1), article(2, draft=True), article(3, user_segment_id=7)], **first}
        ),
        "/more": json.dumps(
            {"articles": [article(4), article(5, user_segment_ids=[7])], "meta": {"has_more": False}}
        ),
    }
    assert synced(service, f"{site.url}/hc/en-gb").status == "ready"
    assert [d.title for d in served(service).values()] == ["Tip <1>", "Tip <4>"]


SHELL = '<div id="root"></div><noscript>Enable JavaScript.</noscript><script src="app.js"></script>'
FORM = "<h1>Welcome</h1><form><label>Password <input type=password></label></form>"


@pytest.mark.parametrize(
    ("pages", "cause"),
    [
        ({"/help/": SHELL}, "needs JavaScript"),
        ({"/help/": "<p>Loading…<script></script>"}, "needs JavaScript"),
        ({"/help/": FORM}, "needs a sign-in"),
        ({"/help/": (401, {}, b"")}, "needs a sign-in"),
        ({"/help/": moved("/login?next=help"), "/login?next=help": SHELL}, "needs a sign-in"),
        ({"/robots.txt": "User-agent: *\nDisallow: /"}, "robots.txt forbids"),
        ({"/robots.txt": (503, {}, b"")}, "answered 503"),
        ({"/help/": moved("/help/")}, "redirects more than 5"),
        ({"/help/": moved("file:///notes.txt")}, "not a web address"),
        ({"/help/": (200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(21_000_000)))}, "over 20 MB"),
        ({"/help/": (200, {"Content-Encoding": "gzip, gzip"}, b"x")}, "packed"),
        ({"/help/": (429, {"Retry-After": "9000"}, b"")}, "left alone"),
    ],
)
def test_a_site_that_cannot_be_read_gets_its_cause(service, site, pages, cause):
    site.pages |= pages
    source = synced(service, f"{site.url}/help/")
    assert (source.status, served(service)) == ("failed", {})
    assert cause in source.problem and cause in notices(service)


def test_the_limits_on_pages_and_time_hold(service, site, monkeypatch):
    monkeypatch.setattr(crawler, "MAX_PAGES", 2)
    assert "exclude some paths" in synced(service, f"{site.url}/help/").problem
    monkeypatch.setattr(fetcher, "PAGE_SECONDS", 0.1)
    site.pages["/help/"] = (200, {}, (time.sleep(0.02) or b"<p>Tea" for _ in range(500)))
    assert "too long" in synced(service, f"{site.url}/help/").problem


@pytest.mark.parametrize(
    "change",
    [
        lambda pages: dict.fromkeys([*pages, "/robots.txt"], (503, {"Retry-After": "0"}, b"")),
        lambda pages: {},
        lambda pages: {**pages, "/help/": links("wrapping")},
        lambda pages: dict.fromkeys(pages, page("Back soon", "<p>We are mending the site.")),
        lambda pages: dict.fromkeys(pages, SHELL),
    ],
)
def test_a_site_that_is_down_or_almost_empty_loses_nothing(service, site, change):
    site.pages["/help/wrapping"] = WRAPPING.replace("papers", "#papers")
    synced(service, f"{site.url}/help/")
    before, site.pages = served(service), change(site.pages)
    assert synced(service, f"{site.url}/help/").status == "failed"
    assert served(service) == before and "still served" in notices(service)


def test_staff_can_say_that_most_pages_are_meant_to_be_gone(service, site):
    synced(service, f"{site.url}/help/")
    site.pages["/help/"] = links("wrapping")
    assert synced(service, f"{site.url}/help/").has_shrunk
    assert synced(service, f"{site.url}/help/", may_shrink=True).status == "ready"
    assert set(served(service)) == {"/help/wrapping"}


def test_a_page_that_fails_is_kept_with_those_that_it_leads_to(service, site):
    site.pages["/help/papers"] = page("Papers", "<p>The paper is red or green.")
    synced(service, f"{site.url}/help/")
    site.pages["/help/wrapping"] = (500, {"Retry-After": "0"}, b"")
    site.pages["/help/samples"] = [
        (429, {"Retry-After": "0"}, b""),
        page("Samples", "<p>Every order gets three."),
    ]
    assert synced(service, f"{site.url}/help/").status == "ready"
    assert len(served(service)) == 4 and "three" in served(service)["/help/samples"].body
    assert "wrapping is served as it was" in notices(service)


def test_staffs_changes_outlast_a_sync(service, site):
    synced(service, f"{site.url}/help/")
    names = {path.rpartition("/")[2]: document.name for path, document in served(service).items()}
    service.editor.change_settings(names["samples"], from_values({"audience": "staff"}), "Ana")
    service.editor.delete(names["caddies"], "Ana")
    service.editor.upload(names["wrapping"], b"<p>Wrapping is free.", from_values({}), "Ana")
    for name in names:
        site.pages[f"/help/{name}"] = site.pages[f"/help/{name}"].replace("<p>", "<p>Now: ")
    synced(service, f"{site.url}/help/")
    assert [document.body for document in served(service).values()] == ["Wrapping is free.\n"]
    assert "Now: " in service.indexes.snapshot.indexed[names["samples"]].document.body
    assert "staff's own version stands" in service.editor.entry(names["wrapping"]).problem


def test_staffs_changes_follow_a_page_that_moves_or_comes_back(service, site):
    site.pages |= {f"/help/{n}": page(f"Tip {n}", f"<p>Brew for {n} minutes.") for n in range(4)}
    site.pages["/help/"] = links("wrapping", "samples", "caddies", *"0123")
    synced(service, f"{site.url}/help/")
    names = {path.rpartition("/")[2]: document.name for path, document in served(service).items()}
    service.editor.change_settings(names["samples"], from_values({"audience": "staff"}), "Ana")
    service.editor.change_settings(names["wrapping"], from_values({"expires": "2020-01-01"}), "Ana")
    service.editor.delete(names["caddies"], "Ana")
    site.pages |= {"/help/samples": moved("/help/tasters"), "/help/tasters": page("Tasters", "<p>Two a box.")}
    site.pages |= {"/help/tins": site.pages.pop("/help/caddies"), "/help/wrapping": (404, {}, b"")}
    site.pages["/help/"] = links("wrapping", "samples", "tins", *"0123")
    synced(service, f"{site.url}/help/")
    assert set(served(service)) == {f"/help/{n}" for n in range(4)}
    (tasters,) = (one for one in service.indexes.snapshot.documents if one.title == "Tasters")
    assert (tasters.audience, tasters.url) == ("staff", f"{site.url}/help/tasters")
    site.pages["/help/wrapping"] = WRAPPING
    synced(service, f"{site.url}/help/")
    assert served(service)["/help/wrapping"].expires.year == 2020


def test_a_page_outlasts_a_maintenance_notice_and_one_refusal(service, site):
    synced(service, f"{site.url}/help/")
    before = served(service)
    site.pages["/help/samples"] = page("Back soon", "<p>We are down for maintenance.")
    site.pages["/help/caddies"] = (403, {}, b"")
    synced(service, f"{site.url}/help/")
    assert served(service) == before and "Back soon" in notices(service)
    synced(service, f"{site.url}/help/")
    assert set(served(service)) == {"/help/wrapping", "/help/samples"}


def test_pages_that_a_sitemap_omits_are_listed_and_shopifys_policies_are_read(service, site):
    site.pages |= {
        "/": links("/policies/refund-policy", "/blog/news"),
        "/sitemap.xml": sitemap(f"{site.url}/help/samples"),
        "/policies/refund-policy": page("Refunds", "<p>Refunds take a week."),
    }
    source = synced(service, site.url)
    assert set(served(service)) == {"/help/samples", "/policies/refund-policy"}
    notes = {one.url: one.note for one in service.sources.get(source.id)[2]}
    assert "leaves it out" in notes[f"{site.url}/blog/news"]


def test_one_articles_address_and_sites_that_overlap(service, site):
    article = synced(service, f"{site.url}/help/samples")
    assert "import a shorter address" in notices(service)
    synced(service, f"{site.url}/help/")
    service.sources.delete(article.id, "Ana")
    service.sources.sync.run_due()
    assert (len(served(service)), notices(service)) == (3, "")


def test_a_private_address_is_not_reached_by_name_or_by_redirect(start, site):
    with running_site(PAGES) as private:
        service = start(source_private_hosts=site.url.removeprefix("http://"))
        for host in ("127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"):
            with pytest.raises(Invalid, match="private"):
                service.sources.add(private.url.replace("127.0.0.1", host), None, "Ana")
        site.pages |= {
            "/robots.txt": f"Sitemap: {private.url}/sitemap.xml",
            "/away": moved(f"{private.url}/help/"),
            "/help/samples": page(
                "Samples",
                f'<p>See <a href="{private.url}/a.pdf">the list</a>.',
                f'<link rel=stylesheet href="{private.url}/a.css">',
            ),
        }
        assert "private" in synced(service, f"{site.url}/away").problem
        assert synced(service, f"{site.url}/help/").status == "ready"
        assert private.requests == []


def test_a_name_that_turns_private_after_it_was_accepted_is_not_reached(start, site, monkeypatch):
    service, resolve = start(), socket.getaddrinfo
    # The public answer is only classified, when the source is added. Nothing connects to it.
    answers = iter([[(socket.AF_INET, socket.SOCK_STREAM, 6, "", ("93.184.216.34", 0))]])
    monkeypatch.setattr(
        socket, "getaddrinfo", lambda _, *a, **k: next(answers, None) or resolve("127.0.0.1", *a, **k)
    )
    source = synced(service, site.url.replace("127.0.0.1", "help.tea.example"))
    assert "private" in source.problem and site.requests == []


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.2",
        "0.0.0.0",
        "10.1.2.3",
        "172.16.0.1",
        "192.168.1.1",
        "169.254.0.9",
        "100.64.0.1",
        "224.0.0.1",
        "255.255.255.255",
        "::",
        "::1",
        "fe80::1",
        "fec0::1",
        "fd00::1",
        "ff02::1",
        "::ffff:10.0.0.1",
        "::10.0.0.1",
        "64:ff9b::a00:1",
        "2002:a00:1::",
    ],
)
def test_what_is_private(address):
    assert not is_public(ip_address(address))


def test_what_is_public():
    assert all(is_public(ip_address(one)) for one in ("93.184.216.34", "2606:2800::1", "64:ff9b::5db8:d822"))


@pytest.mark.parametrize(
    "typed", ["", "our help pages", "ftp://tea.example", "https://me:pw@tea.example", "http://"]
)
def test_what_is_not_an_address_is_refused(service, typed):
    with pytest.raises(Invalid, match="not a web address"):
        service.sources.add(typed, None, "Ana")


@given(st.text("ab/.%2e?#=&:é ~$\\[", max_size=30))
def test_any_link_has_one_spelling_and_a_name_that_staff_can_use(href):
    if url := normalized(href, "https://tea.example/help/"):
        assert normalized(url) == url
        _check_name(document_name(url, ".html"))
