"""The input formats. Where two claim a file or a folder, the earlier one wins."""

from mkdocs_reforge.formats.cobertura.format import COBERTURA
from mkdocs_reforge.formats.doxygen.format import DOXYGEN
from mkdocs_reforge.formats.format import FileFormat, FolderFormat
from mkdocs_reforge.formats.lcov.format import GENHTML, TRACEFILES

FORMATS = {each.name: each for each in (DOXYGEN, GENHTML, TRACEFILES, COBERTURA)}

FOLDER_FORMATS = [each for each in FORMATS.values() if isinstance(each, FolderFormat)]
FILE_FORMATS = [each for each in FORMATS.values() if isinstance(each, FileFormat)]
FILE_KINDS = {each.file_kind for each in FILE_FORMATS}
LOOSE_KINDS = {kind: each for each in FORMATS.values() for kind in each.loose_kinds}
