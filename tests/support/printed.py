"""What a command printed, where its two streams are mixed."""

import json


def first_json(output, **options):
    """The JSON object among the log's lines. `options` are the decoder's."""
    start = f"\n{output}".index("\n{")
    return json.JSONDecoder(**options).raw_decode(output, start)[0]
