"""A tree as people save, minify or tidy it has the same symbols as a clean one."""

import re

import pytest
from bs4 import BeautifulSoup

from tests.support.reading import read, write_files


def upper_case_tags(text):
    text = re.sub(r"(?<=\s)[a-z]+(?==\")", lambda name: name[0].upper(), text)
    return re.sub(r"</?[a-z0-9]+", lambda tag: tag[0].upper(), text)


def minified(text):
    text = re.sub(r"<!--.*?-->|</(?:td|tr|li|dd|body|html)>", "", text, flags=re.DOTALL)
    return re.sub(r'="([\w.:-]+)"(?!/)', r"=\1", re.sub(r"\s+", " ", text))


FORMS = {
    "CRLF and a byte-order mark": lambda name, text: (name, text.replace("\n", "\r\n").encode("utf-8-sig")),
    "UTF-16": lambda name, text: (name, text.encode("utf-16")),
    "upper case": lambda name, text: (name.replace(".html", ".HTML"), upper_case_tags(text)),
    "minified": lambda name, text: (name, minified(text)),
    "indented": lambda name, text: (name, BeautifulSoup(text, "html.parser").prettify()),
}


def facts(folder):
    project = read(folder)
    reference = project.trees[0].reference
    assert project.problems == []
    symbols = [
        (s.kind, s.qualified, s.url, s.signature.replace(" ", ""), s.qualifiers, s.defined, s.wording)
        for s in reference.symbols
    ]
    return symbols, reference.listings


def saved(sample, folder, form):
    return write_files(folder, dict(form(p.name, p.read_text("utf-8")) for p in sample.html.glob("*.html")))


@pytest.fixture(scope="module")
def clean(sample, tmp_path_factory):
    return facts(saved(sample, tmp_path_factory.mktemp("clean"), lambda name, text: (name, text)))


@pytest.mark.parametrize("form", FORMS)
def test_the_symbols_are_the_same(sample, clean, form, tmp_path):
    assert facts(saved(sample, tmp_path / "dossier à moi", FORMS[form])) == clean
