"""Small xlsx and ods files, from rows of values. A `Raw` cell or row is XML that goes in as it is."""

import datetime
import io
import zipfile
from xml.sax.saxutils import escape

from tableside.exchange.roster.grid import letters

_SHEETML = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = 'xmlns="http://schemas.openxmlformats.org/package/2006/relationships"'
_ODF = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "manifest", "calcext")
)


class Raw(str):
    pass


def zipped(parts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return packed.getvalue()


def _xlsx_cell(where, value):
    if isinstance(value, Raw):
        return value
    if isinstance(value, datetime.date):
        return f'<c r="{where}" s="1"><v>{(value - datetime.date(1899, 12, 30)).days}</v></c>'
    if isinstance(value, str):
        return f'<c r="{where}" t="inlineStr"><is><t>{escape(value)}</t></is></c>' if value else ""
    return f'<c r="{where}"><v>{value}</v></c>'


def _xlsx_sheet(rows, after):
    lines = "".join(
        f'<row r="{number}">'
        + "".join(_xlsx_cell(f"{letters(column)}{number}", value) for column, value in enumerate(row))
        + "</row>"
        for number, row in enumerate(rows, 1)
    )
    return f"<worksheet {_SHEETML}><sheetData>{lines}</sheetData>{after}</worksheet>"


def xlsx(sheets, shared=(), after=""):
    listed = "".join(f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>' for n, name in enumerate(sheets, 1))
    related = "".join(
        f'<Relationship Id="r{n}" Type="{_RELATIONS}/worksheet" Target="worksheets/sheet{n}.xml"/>'
        for n in range(1, len(sheets) + 1)
    )
    book = f'<Relationship Id="r1" Type="{_RELATIONS}/officeDocument" Target="xl/workbook.xml"/>'
    workbook = f'<workbook {_SHEETML} xmlns:r="{_RELATIONS}"><sheets>{listed}</sheets></workbook>'
    formats = '<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>'
    strings = "".join(f"<si><t>{text}</t></si>" for text in shared)
    return zipped(
        {
            "_rels/.rels": f"<Relationships {_PACKAGE}>{book}</Relationships>",
            "xl/workbook.xml": workbook,
            "xl/_rels/workbook.xml.rels": f"<Relationships {_PACKAGE}>{related}</Relationships>",
            "xl/styles.xml": f"<styleSheet {_SHEETML}>{formats}</styleSheet>",
            "xl/sharedStrings.xml": f"<sst {_SHEETML}>{strings}</sst>",
            **{
                f"xl/worksheets/sheet{n}.xml": _xlsx_sheet(rows, after)
                for n, rows in enumerate(sheets.values(), 1)
            },
        }
    )


def _ods_cell(value):
    if isinstance(value, Raw):
        return value
    if isinstance(value, datetime.date):
        return f'<table:table-cell office:value-type="date" office:date-value="{value}"/>'
    if not isinstance(value, str):
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
    text = f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'
    return text if value else "<table:table-cell/>"


def ods_row(cells, repeated=1):
    content = "".join(map(_ods_cell, cells))
    return Raw(f'<table:table-row table:number-rows-repeated="{repeated}">{content}</table:table-row>')


def ods(sheets):
    # LibreOffice fills a sheet up with repeated empty cells.
    rest = ods_row([Raw('<table:table-cell table:number-columns-repeated="16384"/>')], 1_040_000)
    tables = "".join(
        f'<table:table table:name="{name}">'
        + "".join(row if isinstance(row, Raw) else ods_row(row) for row in rows)
        + f"{rest}</table:table>"
        for name, rows in sheets.items()
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f"<manifest:manifest {_ODF}/>",
            "content.xml": f"<office:document-content {_ODF}>{body}</office:document-content>",
        }
    )
