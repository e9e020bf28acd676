import pytest

from app.errors import SetupError
from app.knowledge.sources.folder import read_folder

PAGE = "---\ntitle: Café\naudience: staff\n---\nOne.\n\nTwo.\n"


@pytest.mark.parametrize(
    "saved",
    [
        PAGE.encode("utf-8-sig"),
        PAGE.encode("utf-16"),
        PAGE.encode("cp1252"),
        PAGE.replace("\n", "\r\n").encode(),
        PAGE.replace("\n", "\r").encode(),
        f"\n{PAGE}".encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, saved):
    (tmp_path / "a.MD").write_bytes(saved)
    (document,) = read_folder(tmp_path).documents
    assert (document.title, document.audience, document.body) == ("Café", "staff", "One.\n\nTwo.\n")


def test_a_bad_file_is_reported_and_the_others_serve(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub" / "good.txt").write_text("Fine.")
    (tmp_path / "colon.md").write_text("---\ntitle: Staff: discounts\n---\nSecret.")
    (tmp_path / "emoji.md").write_text('---\ntitle: "\\ud83c"\n---\nText.')
    (tmp_path / "empty.md").write_text("\n")
    (tmp_path / "orphan.pdf.yaml").write_text("audience: staff")
    (tmp_path / "scan.pdf").write_bytes(b"%PDF")
    (tmp_path / "wide.md").write_bytes("Text".encode("utf-16-le"))
    contents = read_folder(tmp_path)
    assert [document.name for document in contents.documents] == ["sub/good.txt"]
    assert [str(problem).split(": ")[0] for problem in contents.problems] == [
        "colon.md:2",
        "emoji.md",
        "empty.md",
        "orphan.pdf.yaml",
        "scan.pdf",
        "wide.md",
    ]


def test_hidden_lock_and_backup_files_are_skipped(tmp_path):
    (tmp_path / ".git").mkdir()
    for name in (".git/a.md", ".a.md", "~$a.md", "a.md~", "~WRL1.tmp", "Thumbs.db", "#a.md#"):
        (tmp_path / name).write_text("Text.")
    contents = read_folder(tmp_path)
    assert (contents.documents, contents.problems) == ([], [])


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(SetupError, match="nowhere does not exist"):
        read_folder(tmp_path / "nowhere")
