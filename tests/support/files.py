"""Reading small data files."""

from foldlab.datafiles.readers import reader_for


def read(path, content=None, codec="utf-8", **settings):
    """Write `content`, if given, and read the file with its reader. ` / ` separates lines."""
    if content is not None:
        path.write_bytes(
            content if isinstance(content, bytes) else content.replace(" / ", "\n").encode(codec)
        )
    return reader_for(path).read(path, settings, None)


def columns(table):
    return {column.name: column.tolist() for column in table.columns}


def kinds(table):
    return [column.kind for column in table.columns]


def said(reading):
    return " ".join(str(notice.message) for notice in reading.notices)
