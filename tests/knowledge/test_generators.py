import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.domain.values import new_id
from app.evaluation.consistency import older_versions
from app.knowledge.document import Document, UnreadableDocument
from app.knowledge.sources.folder import read_folder
from app.knowledge.versions import keep_version
from app.storage.documents import DocumentEntry
from tests.files import passages, read, texts
from tests.helpers import chat, look, parse_document

TABS = [("UK", "It costs £3."), ("EU", "It costs £9."), ("Post", "All is tracked.")]


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


@pytest.mark.parametrize(
    "tabs",
    [
        '=== "UK"\n\n    It costs £3.\n\n=== "EU"\n    It costs £9.',
        '{{< tabs >}}\n{{% tab name="UK" %}}It costs £3.{{% /tab %}}\n'
        '{{< tab "EU" >}}\nIt costs £9.\n{{< /tab >}}\n{{< /tabs >}}',
        "{% tabs post %}\n{% tab post UK %}\nIt costs £3.\n{% endtab %}\n"
        "{% tab post EU %}\nIt costs £9.\n{% endtab %}\n{% endtabs %}",
        "import Tabs from '@theme/Tabs';\n\n<Tabs values={[{label: 'UK', value: 'a'}]}>\n"
        "<TabItem value='a'>It costs £3.</TabItem>\n"
        "<TabItem value='b' label='EU'>\nIt costs £9.\n</TabItem>\n</Tabs>",
        "/// tab | UK\nIt costs £3.\n///\n\n/// tab | EU\nIt costs £9.\n///",
    ],
)
def test_tabs_keep_their_labels(tabs):
    assert read("a.md", f"# Post\n\n{tabs}\n\nAll is tracked.") == TABS


@pytest.mark.parametrize(
    ("name", "source", "published"),
    [
        ("a.md", "{% assign n = 30 %}Take {{ n }} days.{% if false %} Or 90.{% endif %}", "Take 30 days."),
        ("a.md", "---\ndays: 30\n---\nTake {{ page.days }} days. {# Or 90. #}", "Take 30 days."),
        ("a.md", "+++\ndays = 30\n+++\nTake {{< param days >}} days.{{/* Or 90. */}}", "Take 30 days."),
        (
            "a.md",
            "[Write to us]({{ site.email }}) within {{ site.days }} days.",
            "Write to us within […] days.",
        ),
        ("a.md", "Take 30 days.\n{: .notice }", "Take 30 days."),
        ("a.md", "> [!NOTE]\n> Take {--90--}{++30++} days :material-clock:", "Take 30 days"),
        (
            "a.md",
            "Type `{{ name }}` or {% raw %}{{ city }}{% endraw %}, and {size}.",
            "Type {{ name }} or {{ city }}, and {size}.",
        ),
        (
            "a.mdx",
            "export const days = 30;\n\n:::tip\nTake <B c={{a: 1}}>{days}</B> days. {/* 90 */}\n:::",
            "Take 30 days.",
        ),
    ],
)
def test_a_source_reads_as_its_published_page(name, source, published):
    assert texts(name, source) == [published]


@pytest.mark.parametrize("code", ["{% if a %}", "{% for n in (1..999999) %}{{ n }}{% endfor %}"])
def test_broken_or_endless_template_code_is_refused(code):
    with pytest.raises(UnreadableDocument, match="template code"):
        parse_document("a.md", f"Open daily. {code}")


def test_hugos_dates_are_heeded():
    document = parse_document("a.md", "+++\npublishDate = 2031-01-02T10:00:00Z\n+++\nOpen daily.")
    assert str(document.effective_date) == "2031-01-02"


@given(
    st.lists(st.sampled_from(["{{ a }}", "{{< b >}}", "{% c %}", ":::note\n", "\n", "tea ", "{{ .X y }}"]))
)
def test_no_template_code_is_served(pieces):
    text = " ".join(texts("a.md", "Open daily.\n" + "".join(pieces)))
    assert text.startswith("Open daily.") and not {"{", "}"} & set(text)


def test_a_base_address_gives_citations_and_links_their_addresses(serve, tmp_path):
    files = {
        "help/wrap.md": "# Gifts\n\n## Gift wrapping\n\nGift wrapping costs €3. "
        "See [the papers](../papers.md#red).",
        "papers.md": "---\npermalink: /range/papers/\n---\n## Colours {#red}\n\nThe paper is red or green.",
    }
    with serve(kb=write(tmp_path / "site", files), kb_base_url="https://tea.example/docs") as client:
        reply = chat(client, "How much is gift wrapping?")
        assert reply["citations"][0]["url"] == "https://tea.example/docs/help/wrap#gift-wrapping"
        papers = "https://tea.example/docs/range/papers/#red"
        assert reply["links"] == [{"text": "the papers", "url": papers}]
        assert chat(client, "What colour is the paper?")["citations"][0]["url"] == papers


@pytest.mark.parametrize(
    ("files", "url"),
    [
        (
            {
                "_config.yml": "url: https://t.example\ndays: 30",
                "a/index.md": "{{ site.days }}",
                "_site/a.html": "Old",
            },
            "a/",
        ),
        (
            {
                "_config.yml": "url: https://t.example",
                "_includes/n.md": "30",
                "a.md": "{% include n.md %}",
                "Gemfile": "",
            },
            "a",
        ),
        (
            {
                "mkdocs.yml": "site_url: https://t.example\nextra: {n: 30}",
                "docs/a.md": "{{ n }}",
                "README.md": "Hi",
            },
            "a",
        ),
        ({"hugo.toml": "baseURL = 'https://t.example'", "content/b/a.md": "---\nslug: c\n---\n30"}, "b/c"),
    ],
)
def test_a_generators_own_folder(tmp_path, files, url):
    contents = read_folder(write(tmp_path, files))
    assert [(d.body.strip(), d.url) for d in contents.documents] == [("30", f"https://t.example/{url}")]
    assert contents.problems == []


def test_a_change_to_the_sites_settings_is_live(start, tmp_path):
    folder = write(tmp_path / "site", {"_config.yml": "days: 30", "a.md": "Take {{ site.days }} days."})
    service = start(kb=folder)
    write(folder, {"_config.yml": "days: 45"})
    look(service)
    service.indexes.refresh()
    assert [document.body for document in service.indexes.snapshot.documents] == ["Take 45 days."]


def test_a_file_stored_by_earlier_readers_is_read_again(start):
    source = "Open daily.{% comment %} Shut if quiet.{% endcomment %}"
    old = Document(
        "a.md", "Hours", source, stated=("title", "audience"), given=("title", "audience"), version=new_id()
    )
    with start().store.writing() as records:
        keep_version(records, old, source.encode(), "saved", "Ana")
        records.documents.put(DocumentEntry("a.md", old.version, is_staffs=True))
        records.readers.set_note(None)
    service = start()
    new = service.indexes.snapshot.indexed["a.md"].document
    assert (new.title, new.body, service.editor.version(old.version).body) == ("Hours", "Open daily.", source)


def test_older_versions_are_told_from_sister_pages():
    terms = "You may return tea within {} days of delivery, if it is unopened and in its box."
    names = [
        "terms.md",
        "archive/terms-2019-03.md",
        "terms_v2.md",
        "assam.md",
        "sencha.md",
        "fees 2025.md",
        "fees 2026.md",
    ]
    found = [one for n, name in enumerate(names) for one in passages(name, terms.format(n))]
    assert older_versions(found) == [
        ("archive/terms-2019-03.md", "terms.md"),
        ("fees 2025.md", "fees 2026.md"),
        ("terms_v2.md", "terms.md"),
    ]
