"""Files for a test to read."""

import io
import zipfile
from pathlib import Path

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
COMPATIBILITY = "http://schemas.openxmlformats.org/markup-compatibility/2006"


def saved(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def docx(body, prolog="", namespace=WORD, part="word/document.xml", method=zipfile.ZIP_DEFLATED):
    """The tags of the body may be written as <w:p> or as <p>."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        names = f'xmlns="{namespace}" xmlns:w="{namespace}" xmlns:mc="{COMPATIBILITY}"'
        archive.writestr(part, f"{prolog}<w:document {names}><w:body>{body}</w:body></w:document>")
    return data.getvalue()


def xlsx(*sheets, strings="", styles="", hidden=()):
    """Each sheet is the XML of its rows."""
    main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    links = 'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"'
    numbers = range(len(sheets))
    tabs = "".join(f'<sheet r:id="r{n}" state="{"hidden" if n in hidden else "visible"}"/>' for n in numbers)
    targets = "".join(f'<Relationship Id="r{n}" Target="worksheets/{n}.xml"/>' for n in numbers)
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("xl/workbook.xml", f"<workbook {main} {links}><sheets>{tabs}</sheets></workbook>")
        archive.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{targets}</Relationships>")
        archive.writestr("xl/sharedStrings.xml", f"<sst {main}>{strings}</sst>")
        archive.writestr("xl/styles.xml", f"<styleSheet {main}>{styles}</styleSheet>")
        for n, rows in enumerate(sheets):
            sheet = f"<worksheet {main}><sheetData>{rows}</sheetData></worksheet>"
            archive.writestr(f"xl/worksheets/{n}.xml", sheet)
    return data.getvalue()
