from tests.agents.documents.files import only, rows
from tests.agents.documents.office_files import paragraph, run, word_file, word_table


def test_the_letterhead_paragraphs_and_tables_come_in_order():
    body = paragraph("Order") + word_table(["Item", "Size", "Qty"], ["Rye", "", "2"]) + paragraph("Thanks")
    document = only(word_file(body, header1=paragraph("Oak Café"), header2=paragraph("Oak Café")))
    assert rows(document) == [["Oak Café"], ["Order"], ["Item", "Size", "Qty"], ["Rye", "2"], ["Thanks"]]
    assert [cell.spot.column for cell in document.lines[3]] == [0, 2]


def test_a_merged_cell_shifts_no_column():
    merged = f'<w:tc><w:tcPr><w:gridSpan w:val="2"/></w:tcPr>{paragraph("Total")}</w:tc>'
    document = only(word_file(f"<w:tbl><w:tr>{merged}<w:tc>{paragraph('9')}</w:tc></w:tr></w:tbl>"))
    assert [cell.spot.column for cell in document.cells] == [0, 2]


def test_only_what_word_would_show_is_read():
    filled = f"<w:sdt><w:sdtContent>{run('Ada')}</w:sdtContent></w:sdt>"
    unfilled = (
        f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Click')}</w:sdtContent></w:sdt>"
    )
    changes = f"<w:del>{run(' Bell')}</w:del><w:ins>{run(' Marsh')}</w:ins>{run('Obey', '<w:vanish/>')}"
    body = f"<w:p>{run('Name')}<w:r><w:tab/></w:r>{filled}{unfilled}{changes}</w:p>"
    assert rows(only(word_file(body))) == [["Name", "Ada Marsh"]]


def test_clauses_are_numbered_as_word_numbers_them():
    level = '<w:lvl><w:numFmt w:val="{}"/><w:lvlText w:val="{}"/></w:lvl>'.format
    numbering = (
        f'<w:abstractNum w:abstractNumId="7">{level("decimal", "%1.")}{level("lowerLetter", "%1(%2)")}'
        '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num>'
    )
    at = '<w:numPr><w:ilvl w:val="{}"/><w:numId w:val="1"/></w:numPr>'.format
    body = "".join(paragraph("Rule", at(depth)) for depth in (0, 1, 1, 0, 1))
    labels = [line.split()[0] for [line] in rows(only(word_file(body, numbering=numbering)))]
    assert labels == ["1.", "1(a)", "1(b)", "2.", "2(a)"]


def test_a_long_paragraph_is_wrapped_and_loses_no_word():
    text = only(word_file(paragraph("Every invoice is checked. " * 20))).text
    assert max(map(len, text.splitlines())) <= 100
    assert text.split() == ("Every invoice is checked. " * 20).split()
