"""A few invented pages to ask about."""

LIGHTHOUSE = (
    "https://coast.example/lighthouse",
    "The Harrowgull Light",
    "The Harrowgull Light was built in 1863 by the engineer Oona Tremlett. The tower rises 38 metres above "
    "the sea. Its lamp burned whale oil until 1911.\n\nThe last keeper left in 1979. Tickets to the gallery "
    "are 5 pounds.",
)
ENGINEER = (
    "https://people.example/tremlett",
    "Oona Tremlett",
    "Oona Tremlett was born in Quenby in 1821. She studied geometry with her uncle. She died in 1899.",
)
KEFIR = (
    "https://kitchen.example/kefir",
    "Keeping kefir grains",
    "Kefir grains need fresh milk every day. They ferment best at 22 degrees Celsius. Strain them through "
    "a nylon sieve, never a zinc one.",
)
PAGES = (LIGHTHOUSE, ENGINEER, KEFIR)


def long_text(middle="", paragraphs=120):
    """Many dull paragraphs, with `middle` among them."""
    dull = [
        f"Paragraph {n} describes the weather along the coast. The wind turned west and the boats stayed in. "
        "Nets were mended on the quay while the gulls looked on, and nothing else of note took place."
        for n in range(paragraphs)
    ]
    return "\n\n".join([*dull[: paragraphs * 2 // 3], middle, *dull[paragraphs * 2 // 3 :]])
