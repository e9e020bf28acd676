"""Staff's routes for documents and their history."""

from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Annotated
from urllib.parse import quote

from anyio import to_thread
from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import PlainTextResponse

from app.answering.conflicts import warnings_for
from app.api import document_schemas as schemas
from app.api.access import Staff
from app.api.document_schemas import DocumentDetail, DocumentSettings, DocumentView, PassageView, VersionView
from app.api.paging import Page, PageRequest
from app.api.problems import documented
from app.desk.answers import WrittenAnswers
from app.errors import Invalid
from app.knowledge.document import UnreadableDocument
from app.knowledge.sources.editor import DocumentEditor
from app.knowledge.text import decode
from app.retrieval.manager import IndexManager
from app.storage.documents import DocumentEntry

BYTES = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_PASSAGES_SHOWN = 1000


def document_routes(editor: DocumentEditor, indexes: IndexManager, answers: WrittenAnswers) -> APIRouter:
    routes = APIRouter(tags=["Documents"], responses=documented(401, 404, 422, 429, 503))
    changing = documented(400, 409, 413)

    def view(entry: DocumentEntry) -> DocumentView:
        snapshot, today = indexes.snapshot, indexes.today()
        found = DocumentView.of(entry, snapshot, today)
        found.warnings += warnings_for(snapshot, entry.name, today)
        return found

    @routes.get("/documents")
    def list_documents(paging: PageRequest, deleted: bool = False) -> Page[DocumentView]:
        """By name. With `deleted`, those that are gone and can be restored, instead."""
        listed, (skip, count) = editor.listed(deleted), paging.bounds
        snapshot, today = indexes.snapshot, indexes.today()
        return paging.page([DocumentView.of(entry, snapshot, today) for entry in listed[skip : skip + count]])

    @routes.get("/documents/{name:path}")
    def read_document(name: str) -> DocumentDetail:
        """With its passages and its history."""
        entry, history = editor.with_history(name)
        indexed = indexes.snapshot.indexed.get(entry.name)
        passages = [passage for passage in indexed.passages if not passage.example] if indexed else []
        text = [PassageView.of(passage) for passage in passages[:_PASSAGES_SHOWN]]
        left_out = [problem.cause for problem in indexed.injections] if indexed else []
        more = {"text": text, "left_out": left_out, "history": [*map(vars, history)]}
        return DocumentDetail.model_validate(vars(view(entry)) | more)

    @routes.put(
        "/documents/{name:path}", responses=changing, openapi_extra={"requestBody": {"content": BYTES}}
    )
    async def upload(
        name: str, settings: Annotated[DocumentSettings, Query()], request: Request, staff: Staff
    ) -> DocumentView:
        """Add or replace a document. The body is the file's bytes. It returns once it is searchable."""
        if request.headers.get("content-type", "").startswith("multipart/"):
            raise Invalid("Send the file's bytes as the body, as curl -T does, and not as a form.")
        matter, content = settings.read(name), await request.body()
        return await to_thread.run_sync(lambda: view(editor.upload(name, content, matter, staff.actor)))

    @routes.patch("/documents/{name:path}", responses=changing)
    def change_settings(name: str, body: DocumentSettings, staff: Staff) -> DocumentView:
        """Change its dates, audience or other settings, and keep its text."""
        return view(editor.change_settings(name, body.read(name), staff.actor))

    @routes.delete("/documents/{name:path}", status_code=204, responses=documented(409))
    def delete(name: str, staff: Staff) -> None:
        """Stop serving it. Its history is kept, and a file in the folder is left where it is."""
        editor.delete(name, staff.actor)

    @routes.get("/sections")
    def list_sections() -> Page[schemas.SectionView]:
        """Every section that customers can be given today."""
        return Page(items=[*map(schemas.SectionView.of, indexes.current().sections.all())])

    routes.include_router(_version_routes(editor, view))
    routes.include_router(_answer_routes(answers, view))
    return routes


def _answer_routes(answers: WrittenAnswers, view: Callable[[DocumentEntry], DocumentView]) -> APIRouter:
    routes = APIRouter(prefix="/answers", responses=documented(400, 409, 413))

    @routes.post("", status_code=201)
    def write_answer(body: schemas.WrittenAnswer, staff: Staff) -> DocumentView:
        """Questions like these get this answer word for word. It is a document under `answers/`."""
        return view(answers.publish(body.questions, body.answer, staff.actor, body.not_personal))

    @routes.get("")
    def list_answers() -> Page[schemas.AnswerView]:
        """Each is also a document, with a history."""
        return Page(items=[*map(schemas.AnswerView.of, answers.all())])

    @routes.put("/{name:path}")
    def change_answer(name: str, body: schemas.WrittenAnswer, staff: Staff) -> DocumentView:
        """Replace its text and its questions. `name` is the document's."""
        return view(answers.publish(body.questions, body.answer, staff.actor, body.not_personal, name))

    @routes.post("/preview")
    def preview(body: schemas.Questions) -> dict[str, list[str]]:
        """The `questions` as they would be published. Nothing is stored."""
        return {"questions": answers.masked(body.questions)}

    return routes


def _version_routes(editor: DocumentEditor, view: Callable[[DocumentEntry], DocumentView]) -> APIRouter:
    routes = APIRouter(prefix="/document-versions/{version_id}")

    @routes.get("")
    def read_version(version_id: str) -> VersionView:
        """A document as it was. A citation names the version that it quotes."""
        return VersionView.of(editor.version(version_id))

    @routes.get("/file", response_class=Response, responses={200: {"content": BYTES}})
    def download(version_id: str) -> Response:
        """The file as it was given."""
        name, content = editor.file(version_id)
        disposition = f"attachment; filename*=utf-8''{quote(PurePosixPath(name).name)}"
        return Response(
            content, media_type="application/octet-stream", headers={"Content-Disposition": disposition}
        )

    @routes.get("/source", response_class=PlainTextResponse)
    def read_source(version_id: str) -> str:
        """A text or Markdown file as it was given, in UTF-8, to be edited."""
        name, content = editor.file(version_id)
        try:
            return decode(content)
        except UnreadableDocument:
            raise Invalid(f"{name} is not a text file.") from None

    @routes.post("/restore", responses=documented(409))
    def restore(version_id: str, staff: Staff) -> DocumentView:
        """Serve this version again, with its settings. Restoring one that serves now calls off later ones."""
        return view(editor.restore(version_id, staff.actor))

    return routes
