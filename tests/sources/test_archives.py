import io
import shutil
import tarfile
import zipfile

import pytest

from mkdocs_reforge.model.problems import BuildError
from mkdocs_reforge.sources.archives import unpack
from tests.support.reading import doxygen_page, read, write_files

PAGE = doxygen_page("Start", "<p>Hello</p>").encode()


def tar_of(path, members):
    """A member is its name with its content, or with a link's type and target."""
    with tarfile.open(path, "w:gz") as archive:
        for name, content in members:
            member = tarfile.TarInfo(name)
            if isinstance(content, bytes):
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
            else:
                member.type, member.linkname = content
                archive.addfile(member)
    return path


def zip_of(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members:
            archive.writestr(name, content)
    return path


def names(path):
    return list(read(path).inputs[0].files)


@pytest.mark.parametrize("form", ["zip", "gztar"])
def test_an_archive_is_read_like_its_folder(tmp_path, form):
    write_files(tmp_path, {"in/html/index.html": PAGE, "in/html/à b.html": PAGE})
    assert names(shutil.make_archive(tmp_path / "docs", form, tmp_path / "in")) == names(tmp_path / "in")


def test_names_as_powershell_and_macos_write_them(tmp_path):
    path = zip_of(tmp_path / "a.zip", [("html\\index.html", PAGE), ("html/cafXX.html", PAGE)])
    path.write_bytes(path.read_bytes().replace(b"cafXX", "café".encode()))
    assert names(path) == ["café.html", "index.html"]


def test_links_that_stay_inside_are_followed(tmp_path):
    links = [("soft.html", (tarfile.SYMTYPE, "index.html")), ("hard.html", (tarfile.LNKTYPE, "index.html"))]
    path = tar_of(tmp_path / "a.tgz", [("index.html", PAGE), *links])
    assert names(path) == ["hard.html", "index.html", "soft.html"]


@pytest.mark.parametrize("pack", [tar_of, zip_of])
def test_no_name_leads_out_of_the_cache(tmp_path, pack):
    members = [
        ("index.html", PAGE),
        ("../" * 20 + f"{tmp_path}/up.html", PAGE),
        (f"{tmp_path}/root.txt", b""),
    ]
    assert "index.html" in names(pack(tmp_path / "a", members))
    assert list(tmp_path.iterdir()) == [tmp_path / "a"]


def test_no_link_reads_or_writes_outside(tmp_path):
    outside = write_files(tmp_path / "outside", {"secret.html": PAGE})
    members = [
        ("index.html", PAGE),
        ("soft.html", (tarfile.SYMTYPE, f"{outside}/secret.html")),
        ("hard.html", (tarfile.LNKTYPE, "../" * 20 + f"{outside}/secret.html")),
        ("door", (tarfile.SYMTYPE, str(outside))),
        ("door/link", (tarfile.SYMTYPE, "secret.html")),
        ("gate", (tarfile.SYMTYPE, str(outside))),
        ("gate/written.txt", b"a"),
    ]
    assert names(tar_of(tmp_path / "a.tgz", members)) == ["gate/written.txt", "index.html"]
    assert [path.name for path in outside.iterdir()] == ["secret.html"]


@pytest.mark.parametrize("pack", [tar_of, zip_of])
def test_an_archive_that_swells_is_refused(tmp_path, pack):
    with pytest.raises(BuildError, match="a: unpacks to more than the limit"):
        read(pack(tmp_path / "a", [("index.html", bytes(65 << 20))]))


@pytest.mark.parametrize("pack", [tar_of, zip_of])
def test_an_archive_that_is_cut_off_is_refused(sample, tmp_path, pack):
    path = pack(tmp_path / "a", [(page.name, page.read_bytes()) for page in sample.html.glob("*.html")])
    path.write_bytes(path.read_bytes()[:20_000])
    with pytest.raises(BuildError, match="a: cannot be unpacked"):
        read(path)


@pytest.mark.parametrize("damage", ["delete", "change", "add"])
def test_an_unpacked_archive_is_verified(tmp_path, damage):
    path = tar_of(tmp_path / "a.tgz", [("index.html", PAGE), ("more.html", PAGE)])
    folder, _ = unpack(path, tmp_path / "cache")
    if damage == "delete":
        (folder / "more.html").unlink()
    else:
        write_files(folder, {"more.html" if damage == "change" else "extra.html": "Other"})
    folder, _ = unpack(path, tmp_path / "cache")
    assert {file.name: file.read_bytes() for file in folder.iterdir()} == {
        "index.html": PAGE,
        "more.html": PAGE,
    }


@pytest.mark.parametrize("pack", [tar_of, zip_of])
def test_a_member_that_cannot_be_unpacked_is_named(tmp_path, pack):
    bad = ["../up.html", "x" * 300, "index.html/below"]
    project = read(pack(tmp_path / "a", [(name, PAGE) for name in ("index.html", *bad)]))
    assert list(project.trees[0].reference.pages) == ["index.html"]
    assert [problem.file for problem in project.problems if problem.lost] == [
        f"{tmp_path / 'a'}/{n}" for n in bad
    ]
