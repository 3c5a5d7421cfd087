"""A slanted article, and a stand-in for a model that rewrites it faithfully."""

import re

from markdown_it import MarkdownIt

from tests.support.model_servers import Reply

SLANTED = """\
# Mayor SLAMS Critics Over Disastrous Budget

BREAKING: The embattled mayor slammed council members on Tuesday after they rejected her reckless, \
job-killing budget by 7 votes to 4. You won't believe what happened next!

Mayor Dana Okafor and her cronies have shamelessly rammed through a ridiculous $48 million scheme for the \
harbour. Needless to say, rents have skyrocketed by a whopping 12% since 2021.

“This is a disgraceful attack on the city,” Okafor fumed. She slammed the door as she left the chamber. \
Her office did not answer questions about the alleged sale of the ferry.

## What the plan would do

- Cut library hours from 60 to 45 a week
- Add a draconian parking fee, according to [the budget office](https://example.org/budget)

The council's pathetic response came from Tomas Brandt, a charlatan. The council votes again on March 3. \
Let that sink in.
"""


def slanted_page(markdown=SLANTED):
    body = MarkdownIt().render(markdown)
    return f"<!doctype html><html lang=en><title>Budget</title><article>{body}</article>"


def article_in(request):
    """The part of the article that a rewriting request carries."""
    return re.search(r'<data label="article">\n(.*)\n</data>', request.prompt, re.S)[1]


def faithful(request):
    return Reply(article_in(request).replace("slammed council", "rebuked council").replace("pathetic ", ""))
