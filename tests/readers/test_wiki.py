import json
from xml.sax.saxutils import escape

import pytest

from kindof.corpus.readers.wiki.articles import define
from kindof.corpus.readers.wiki.conventions import load_conventions
from kindof.corpus.readers.wiki.markup import paragraphs
from kindof.errors import KindofError


@pytest.mark.parametrize(
    ("wikitext", "prose"),
    [
        ("'''Brie''' is a [[soft cheese|cheese]] of [[France]].", "Brie is a cheese of France."),
        ("'''{{lang|fr|Brie}}''' melts.", "Brie melts."),
        ("{{nihongo|'''Tofu'''|豆腐}} melts.", "Tofu melts."),
        ("'''{{unheard of|x=1|Brie}}''' melts.", "Brie melts."),
        ("{{unheard of|'''Brie'''|bri}} melts.", "Brie melts."),
        ("'''{{PAGENAME}}''' melts.", "Brie melts."),
        ("{{Infobox|'''Soft'''|a={{b|[[c]]}}\n|}}\nIt melts.", "It melts."),
        ("It<ref name=a/> melts.<ref>A {{cite|b}}.</ref><!-- {{ -->", "It melts."),
        ("{|\n| a\n{|\n| b\n|}\nc\n|}\nIt melts.", "It melts."),
        ("[[File:a.jpg|thumb|A [[wheel]].]]It melts.[[Category:Food]][[fr:Brie]]", "It melts."),
        ("It ({{IPA|b}}; soft) melts ({{IPA|b}}).", "It (soft) melts."),
        ("See [http://example.org this]\nand [[Cheese: A Life]].", "See this and Cheese: A Life."),
        ("{{convert|2|kg|lb}} &amp; <nowiki>[[x]]</nowiki>", "2 kg & [[x]]"),
        ("{{a|[[b}}It melts.\n== References ==\nA book.", "It melts."),
    ],
)
def test_markup(wikitext, prose):
    assert paragraphs("Brie", wikitext, load_conventions("en")) == [prose]


@pytest.mark.parametrize(
    "opener", ["{{", "[[", "<ref>", "[[a|", "\n{|", "<nowiki>", "[//", "( ,", "<b ", "}}"]
)
def test_unclosed_markup_loses_nothing_before_it(opener):
    assert paragraphs("Brie", "It melts.\n\n" + opener * 20_000, load_conventions("en"))[0] == "It melts."


@pytest.mark.parametrize(
    ("lang", "title", "lead", "definition"),
    [
        ("en", "Brie", "Brie (said (roughly) bree) is a cheese. It melts.", "a cheese."),
        ("en", "Whisk", "In cooking, a whisk or whip is a tool of St. Malo.", "a tool of St. Malo."),
        ("en", "Berry", "Berries are small, juicy fruits.", "small, juicy fruits."),
        ("en", "Brie", "Brie, which is French, is one of the cheeses.", "one of the cheeses."),
        ("en", "Brie", "Brie is made from milk.", None),
        ("en", "Fig", "Figs are grown in the south.", None),
        ("en", "Brie", "The rind of brie is a mould.", None),
        ("en", "Brie", "Brie melts. Brie is a cheese.", None),
        ("es", "Higo", "El higo o breva es una fruta.", "una fruta."),
        ("es", "Higo", "Los higos son frutos dulces.", "frutos dulces."),
        ("es", "Higo", "El higo es cultivado en el sur.", None),
        ("fr", "Abricot", "L’abricot est, en cuisine, un fruit.", "un fruit."),
        ("fr", "Figue", "La figue est cueillie en été.", None),
        ("xx", "Brie", "Brie is a cheese.", None),
    ],
)
def test_definitions(lang, title, lead, definition):
    assert define(title, lead, load_conventions(lang)) == definition


def page(title, *texts, ns=0, extra=""):
    revisions = "".join(f"<revision><text>{escape(text)}</text></revision>" for text in texts)
    return f"<page><title>{title}</title><ns>{ns}</ns>{extra}{revisions}</page>\n"


DUMP = (
    '<mediawiki><siteinfo><namespaces><namespace key="6">Datei</namespace></namespaces></siteinfo>\n'
    + page("Brie (food)", "Old.", "[[Datei:a.jpg|A wheel]]'''Brie''' is a cheese.\n\nIt melts.")
    + page("Bree", "#WEITERLEITUNG [[Brie]]", extra='<redirect title="Brie"/>')
    + page("Talk:Brie", "Brie is a topic.", ns=1)
    + page("Curd", "Curd is a word for:\n{{Disambiguation}}")
    + "</mediawiki>"
)
ARTICLE = "Brie (food)\n\nBrie is a cheese.\nIt melts.\n"
URL = "https://en.wikipedia.org/wiki?curid=1"
EXTRACTED = f'<doc id="1" url="{URL}" title="Brie (food)">\n{ARTICLE}</doc>\n'


@pytest.mark.parametrize(
    "content", [DUMP, EXTRACTED, json.dumps({"url": URL, "title": "Brie (food)", "text": ARTICLE})]
)
def test_articles_give_text_and_a_definition(read, content):
    assert read("wiki_00", content) == "Brie is a cheese.\nIt melts.\n\n"
    assert read("wiki_00", content, "entries") == "Brie\t(food) a cheese.\n"


@pytest.mark.parametrize("content", [DUMP, EXTRACTED])
def test_truncated(read, content):
    with pytest.raises(KindofError, match="is truncated"):
        read("wiki_00", content[:-20])


def test_entities_are_refused(read):
    with pytest.raises(KindofError, match="DOCTYPE"):
        read("a.xml", '<!DOCTYPE mediawiki [<!ENTITY a "aaaa">]><mediawiki>&a;</mediawiki>')
