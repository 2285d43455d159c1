"""The prose of HTML, Markdown and MediaWiki markup, with a block on each line."""

import re
import warnings

_HIDDEN = ["head", "script", "style", "noscript", "template", "nav", "svg", "math", "pre", "select", "button"]
_BLOCKS = [
    "p",
    "div",
    "br",
    "hr",
    "li",
    "dt",
    "dd",
    "td",
    "th",
    "caption",
    "figcaption",
    "blockquote",
    "title",
]
_BLOCKS += [
    "section",
    "article",
    "header",
    "footer",
    "aside",
    "main",
    "ul",
    "ol",
    "table",
    "address",
    "summary",
]
_BLOCKS += [f"h{level}" for level in range(1, 7)]
_BREAK = "\ue000"  # stands for the end of a block while the source's own line breaks become spaces
_WIKI_HIDDEN = {
    "ref",
    "references",
    "table",
    "gallery",
    "math",
    "timeline",
    "syntaxhighlight",
    "source",
    "imagemap",
}


def html_prose(markup: str | bytes) -> str:
    """Return the text that a browser shows, without menus and code."""
    from bs4 import BeautifulSoup

    with warnings.catch_warnings(action="ignore"):  # that XHTML is XML
        page = BeautifulSoup(markup, "lxml")
    for element in page([*_HIDDEN]) + page.select("sup.reference, [hidden]"):
        element.extract()
    for element in page(_BLOCKS):
        element.insert(0, _BREAK)
        element.append(_BREAK)
    return " ".join(page.get_text().split()).replace(_BREAK, "\n")


def markdown_prose(markup: str) -> str:
    from markdown_it import MarkdownIt

    without_front_matter = re.sub(r"(?s)\A---\n.*?\n---\n", "", markup)
    return html_prose(MarkdownIt().enable("table").render(without_front_matter))


def wiki_prose(markup: str) -> str:
    """Return an article without its templates, references, tables, pictures and categories."""
    import mwparserfromhell
    from mwparserfromhell.nodes import Tag, Wikilink

    def is_prose(node: object) -> bool:
        if isinstance(node, Wikilink):  # a prefix, in any language, marks a picture or a category
            return not re.match(r"[^\s:]+:\S", str(node.title).strip())
        return not (isinstance(node, Tag) and str(node.tag).lower() in _WIKI_HIDDEN)

    article = mwparserfromhell.parse(markup, skip_style_tags=True)
    article.nodes[:] = filter(is_prose, article.nodes)
    return re.sub(r"'{2,5}|__[A-Z]+__", "", article.strip_code())
