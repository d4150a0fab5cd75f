"""Reads a PDF back. Lengths are in millimetres."""

import io
import re

import pdfplumber
import pypdfium2

MM = 72 / 25.4
# Markup of Typst, HTML and JSON, which must all stay text.
MARKUP = [
    '#read("x")',
    "$a$",
    "*b*",
    "_c_",
    "<b>",
    "@d",
    "`e`",
    "\\u{41}\\",
    "//f",
    "]#[",
    '"&amp;',
]


def sizes(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [tuple(round(length / MM, 1) for length in page.get_size()) for page in document]


def texts(pdf):
    """Of each page, without the hyphens and the breaks at the ends of lines."""
    with pypdfium2.PdfDocument(pdf) as document:
        pages = [page.get_textpage().get_text_range() for page in document]
    return [" ".join(re.sub("[\x02\xad\u200b\ufffe](\r\n)?", "", page).split()) for page in pages]


def squeezed(text):
    """For text that may be broken anywhere."""
    return re.sub(r"[\s-]", "", text)


def has_raster_images(pdf):
    return bool(re.search(rb"/Subtype\s*/Image", pdf))


def shapes(pdf, number):
    """The paths of one page. Each has a colour for its fill and its stroke, or None."""

    def colour(channels, is_used):
        channels = channels if isinstance(channels, tuple | list) else [channels] * 3
        return "#" + bytes(round(255 * value) for value in channels).hex() if is_used else None

    with pdfplumber.open(io.BytesIO(pdf), pages=[number + 1]) as document:
        [page] = document.pages
        return [
            {
                **{key: shape[key] / MM for key in ("x0", "top", "width", "height")},
                "fill": colour(shape["non_stroking_color"], shape["fill"]),
                "stroke": colour(shape["stroking_color"], shape["stroke"]),
            }
            for shape in page.rects + page.curves + page.lines
        ]


def grey_picture(pdf, number, pixels_a_mm):
    with pypdfium2.PdfDocument(pdf) as document:
        return document[number].render(pixels_a_mm / MM).to_pil().convert("L")


def margins(pdf, number):
    """The white at the left, top, right and bottom of a page."""
    ink = grey_picture(pdf, number, 2).point(lambda grey: grey < 250)
    left, top, right, bottom = ink.getbbox()
    return left / 2, top / 2, (ink.width - right) / 2, (ink.height - bottom) / 2
