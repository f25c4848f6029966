"""CSV files and workbooks, read as tables with known headings."""
