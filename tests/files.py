"""Office files and PDFs, made by the libraries that other programs make them with."""

import io

import docx
import openpyxl
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate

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
