import json

import pytest
from jsonschema import Draft7Validator

from mkdocs_reforge.host.options import Options, options_schema
from tests.support.tools import REPOSITORY


def test_the_published_schema_is_that_of_the_options():
    """To refresh it: mkdocs-reforge schema > docs/schema.json"""
    assert json.loads((REPOSITORY / "docs/schema.json").read_bytes()) == options_schema()
    Draft7Validator.check_schema(options_schema())


@pytest.mark.parametrize(
    ("options", "valid"),
    [
        ({"sources": ["html", ["a.info", "b.info"], {"path": "a.info", "fail_under": 7.5}]}, True),
        ({"sources": [], "thresholds": {"good": 95}, "concurrency": 2, "highlight": False}, True),
        ({}, False),
        ({"sources": "html"}, False),
        ({"sources": [{"mount": "api"}]}, False),
        ({"sources": [{"path": "html", "exclude": "tests"}]}, False),
        ({"sources": ["html"], "hilight": True}, False),
    ],
)
def test_it_agrees_with_mkdocs(options, valid):
    config = Options()
    config.load_dict(options)
    assert (config.validate() == ([], [])) is valid
    validator = Draft7Validator(options_schema())
    for plugins in (["search", {"reforge": options}], {"reforge": options}):
        assert validator.is_valid({"plugins": plugins}) is valid
