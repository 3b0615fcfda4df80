from selectolax.lexbor import LexborHTMLParser

from mkdocs_reforge.formats.doxygen.pages.relations import read_relations
from mkdocs_reforge.model.navigation import Link


def relations(html):
    return read_relations(LexborHTMLParser(html).body, "d1/page.html")


def test_includes_end_where_the_description_starts():
    found = relations(
        '<code>#include "<a href="../b_8h_source.html">x/b.h</a>"</code><br>\n'
        "<code>#import &lt;vector&gt;</code><br><p>Write <code>#include &lt;other&gt;</code></p>"
    )
    assert found.includes == [Link("x/b.h", "b_8h_source.html"), Link("vector")]


def test_bases_split_only_outside_template_arguments():
    found = relations(
        '<p>Inherits <a href="classPair.html">Pair&lt; A, B &gt;</a>, std::exception, and Mix.</p>'
    )
    assert found.bases == [Link("Pair< A, B >", "d1/classPair.html"), Link("std::exception"), Link("Mix")]


def test_code_in_the_brief_does_not_hide_the_includes():
    found = relations(
        '<p>Holds <code>pool</code>.</p><div class="textblock"><code>#include &lt;vector&gt;</code><br></div>'
    )
    assert found.includes == [Link("vector")]
