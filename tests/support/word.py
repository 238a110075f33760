"""Build a Word document by hand, and settle its tracked changes without the program's own reader."""

import io
import zipfile
from xml.etree import ElementTree
from xml.sax.saxutils import escape

from tests.support.files import WORD

AUTHOR = "Self-Improving AI Agent"
W = f"{{{WORD}}}"
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_NAMES = f'xmlns:w="{WORD}" xmlns:r="{_OFFICE}/relationships" xmlns:m="{_OFFICE}/math"'
_STYLES = {"berschrift1": "heading 1", "Titre2": "heading 2", "Lijst": "List Bullet", "Zitat": "Quote"}
_BY_ANN = 'w:author="Ann" w:date="2024-05-01T09:00:00Z"'

BOLD, ITALIC, RAISED = "<w:b/>", "<w:i/>", '<w:vertAlign w:val="superscript"/>'
FOOTNOTE = '<w:r><w:footnoteReference w:id="2"/></w:r>'
EQUATION = (
    "<m:oMath><m:r><m:t>E=m</m:t></m:r><m:sSup><m:e><m:r><m:t>c</m:t></m:r></m:e>"
    "<m:sup><m:r><m:t>2</m:t></m:r></m:sup></m:sSup></m:oMath>"
)
PICTURE = "<w:r><w:drawing/></w:r>"


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(*pieces, style=None):
    """A piece is XML, or else plain text."""
    properties = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
    return f"<w:p>{properties}{''.join(p if p.startswith('<') else run(p) for p in pieces)}</w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    grid = "<w:gridCol/>" * len(rows[0])
    return f"<w:tbl><w:tblGrid>{grid}</w:tblGrid>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def link(text):
    return f'<w:hyperlink r:id="site">{run(text)}</w:hyperlink>'


def field(text):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{s}"/></w:r>' for s in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>CITATION Lee20</w:instrText></w:r>{separate}{run(text)}{end}"


def inserted_by_ann(text, number=901):
    return f'<w:ins w:id="{number}" {_BY_ANN}>{run(text)}</w:ins>'


def deleted_by_ann(text, number=902):
    return f'<w:del w:id="{number}" {_BY_ANN}><w:r><w:delText>{text}</w:delText></w:r></w:del>'


def document(*blocks):
    """With a footnote, and with styles whose ids are in other languages."""
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{key}"><w:name w:val="{name}"/></w:style>'
        for key, name in _STYLES.items()
    )
    parts = {
        "document": f"<w:body>{''.join(blocks)}<w:sectPr/></w:body>",
        "styles": styles,
        "footnotes": f'<w:footnote w:id="2">{paragraph("Lee, Sleep, page 4.")}</w:footnote>',
    }
    kind = "application/vnd.openxmlformats-officedocument.wordprocessingml"
    types = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="{kind}.{name.replace("ent", "ent.main")}+xml"/>'
        for name in parts
    )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(
            "[Content_Types].xml",
            f'<Types xmlns="{_PACKAGE}/content-types"><Default Extension="rels" '
            f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{types}</Types>',
        )
        archive.writestr("_rels/.rels", _links(("main", "officeDocument", "word/document.xml")))
        links = [(name, name, f"{name}.xml") for name in ("styles", "footnotes")]
        archive.writestr(
            "word/_rels/document.xml.rels", _links(*links, ("site", "hyperlink", "https://a.test"))
        )
        for name, content in parts.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {_NAMES}>{content}</w:{name}>")
    return data.getvalue()


def _links(*links):
    entries = "".join(
        f'<Relationship Id="{key}" Type="{_OFFICE}/relationships/{kind}" Target="{target}"'
        + (' TargetMode="External"/>' if kind == "hyperlink" else "/>")
        for key, kind, target in links
    )
    return f'<Relationships xmlns="{_PACKAGE}/relationships">{entries}</Relationships>'


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def settled(data, *, accept):
    """The file once this program's changes are accepted or rejected, as Word does it, less its comments."""
    parts = parts_of(data)
    root = ElementTree.fromstring(parts["word/document.xml"])
    _settle(root, *((W + "ins", W + "del") if accept else (W + "del", W + "ins")))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in (parts | {"word/document.xml": ElementTree.tostring(root)}).items():
            archive.writestr(name, content)
    return packed.getvalue()


def _settle(outer, kept, dropped):
    contents, running_on = [], []
    for element in outer:
        is_ours = element.get(W + "author") == AUTHOR
        loses_its_end = element.find(f"{W}pPr/{W}rPr/{dropped}[@{W}author='{AUTHOR}']") is not None
        earlier = element.find(f"{W}pPrChange/{W}pPr")
        if earlier is not None and dropped == W + "ins":
            element[:] = earlier
        _settle(element, kept, dropped)
        if loses_its_end:
            running_on += element[1:]
        elif is_ours and element.tag == kept:
            for text in element.iter(W + "delText"):
                text.tag = W + "t"
            contents += element
        elif not is_ours and "comment" not in element.tag:
            if element.tag == W + "p":
                start = int(element.find(W + "pPr") is not None)
                element[start:start], running_on = running_on, []
            assert not running_on, "a paragraph runs on into something else"
            contents.append(element)
    outer[:] = contents


def anatomy(data):
    """Every character and object in order, with its formatting and its wrappers, however the runs are cut."""
    return list(_atoms(ElementTree.fromstring(parts_of(data)["word/document.xml"]), ()))


def _atoms(outer, context):
    look = tuple(
        (e.tag, e.get(W + "val"))
        for own in outer
        if own.tag.endswith("Pr")
        for e in own
        if e.tag != W + "rPr"
    )
    context = (*context, outer.tag, outer.get(W + "author"), look)
    for element in outer:
        if not element.tag.endswith(("rPr", "pPr")):
            yield from ((context, character) for character in element.text or "")
            yield from _atoms(element, context)
            if element.tag not in (W + "r", W + "t", W + "ins"):
                yield context, element.tag, *_atoms_of_style(element)


def _atoms_of_style(element):
    return [style.get(W + "val") for style in element.iterfind(f"{W}pPr/{W}pStyle")]
