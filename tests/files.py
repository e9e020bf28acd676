"""Office files and PDFs, made by the libraries that other programs make them with; and their passages."""

import io

import docx
import openpyxl
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate

from app.knowledge.chunking import Chunker
from app.knowledge.reading import RawDocument

STYLES = getSampleStyleSheet()


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def pdf(*flowables, decorate=lambda *_: None, **options):
    file = io.BytesIO()
    story = [Paragraph(one, STYLES["BodyText"]) if isinstance(one, str) else one for one in flowables]
    SimpleDocTemplate(file, **options).build(story, onFirstPage=decorate, onLaterPages=decorate)
    return file.getvalue()


def word(*paragraphs):
    document = docx.Document()
    for text in paragraphs:
        document.add_paragraph(text)
    return document


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def passages(name, content):
    content = content.encode() if isinstance(content, str) else content
    return Chunker(lambda text: len(text.split()), 120).passages(RawDocument(name, content).read())


def read(name, content):
    return [(passage.section, passage.text) for passage in passages(name, content)]


def texts(name, content):
    return [text for _, text in read(name, content)]


def drawn(*pages):
    """A PDF from a function for each page, which is given the canvas."""
    file = io.BytesIO()
    canvas = Canvas(file)
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return file.getvalue()
