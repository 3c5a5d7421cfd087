"""Turn bytes into text in a browser's order: BOM, HTTP header, meta tag, detection."""

import codecs
import re

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Browsers read these labels as a larger character set than Python does.
_WEB_MEANING = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "iso8859-11": "cp874",
    "tis-620": "cp874",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "big5hkscs",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
}
_WEB_LABELS = {
    "x-sjis": "cp932",
    "windows-31j": "cp932",
    "x-gbk": "gbk",
    "x-euc-jp": "euc_jp",
    "windows-874": "cp874",
    "windows-949": "cp949",
    "iso-8859-8-i": "iso8859-8",
    "x-mac-roman": "mac-roman",
    "x-mac-cyrillic": "mac-cyrillic",
}
_WEB_CODEC = re.compile(r"utf-8$|utf-16|cp\d+$|iso8859|iso2022_jp|koi8|mac-|gb|big5|euc_")
_DETECTABLE = (
    "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874", "koi8_r",
    "iso8859_2", "cp866", "cp932", "euc_jp", "gb18030", "big5", "cp949",
)  # fmt: skip
_CHARSET = re.compile(r"""charset\s*=\s*["']?\s*([\w:.-]+)""", re.I)
_DECLARATION = re.compile(
    rb"""<!--.*?(?:-->|\Z)|<(?:meta\s[^<>]{0,200}?charset|\?xml[^<>]{0,60}?encoding)"""
    rb"""\s*=\s*["']?\s*([\w:.-]+)""",
    re.I | re.S,
)
_HIGH_RUN = re.compile(rb"[\x80-\xff]+")
_TAG = re.compile(rb"<[a-zA-Z/!][^<>]*>")
# The accented letters of languages written in the Latin alphabet, by the encodings that they use.
_ALPHABETS = {
    "cp1252": ("àâçéèêëîïôùûœ", "äöüß", "áéíóúñü¿¡", "ãõáàâçéêíóôú", "àèéìòù", "åäöæøé", "áðéíóúýþæö"),
    "cp1250": ("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áéíóöőúüű", "ăâîşţ", "čćđšž"),
    "iso8859_2": ("ąćęłńóśźż", "áčďéěíňóřšťúůýž"),
    "cp1254": ("çğıöşüi̇",),
}
_PUNCTUATION = "‘’“”„–—…€£©®™°«»·•§\xa0"
_SCAN_BYTES = 65_536


def decode(data: bytes, content_type: str = "", *, markup: bool = True) -> str:
    """Decode a document. Only `markup` may declare its own character set."""
    for mark, marked in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(marked, "replace")
    header = _CHARSET.search(content_type)
    codec = (_codec(header[1]) if header else None) or _unmarked_utf16(data)
    if codec:
        return data.decode(codec, "replace")
    declared = _declared(data) if markup else None
    as_utf8 = data.decode("utf-8", "replace")
    # Editors save pages again as UTF-8 and leave the old meta tag; other text is never valid UTF-8.
    if not data.isascii() and _is_utf8(as_utf8):
        return as_utf8
    if declared and declared != "utf-8":
        return data.decode(declared, "replace")
    return as_utf8 if data.isascii() else data.decode(_detect(data), "replace")


def _codec(label: str) -> str | None:
    try:
        name = codecs.lookup(_WEB_LABELS.get(label.lower(), label)).name
    except LookupError:
        return None
    name = _WEB_MEANING.get(name, name)
    return name if _WEB_CODEC.match(name) else None


def _declared(data: bytes) -> str | None:
    for match in _DECLARATION.finditer(data, 0, _SCAN_BYTES):
        if match[1] and (codec := _codec(match[1].decode("ascii"))):
            # A tag that could be read as ASCII is not in UTF-16, whatever it says.
            return "utf-8" if codec.startswith("utf-16") else codec
    return None


def _unmarked_utf16(data: bytes) -> str | None:
    even, odd = data[:1024:2].count(0), data[1:1024:2].count(0)
    enough = min(len(data), 1024) / 8
    if odd > enough and odd > 10 * even:
        return "utf-16-le"
    return "utf-16-be" if even > enough and even > 10 * odd else None


def _is_utf8(text: str) -> bool:
    """Whether the text decoded well, allowing for a few stray bytes or a cut-off end."""
    damaged = text.rstrip("\ufffd").count("\ufffd")
    sound = len(text) - len(text.encode("ascii", "ignore")) - text.count("\ufffd")
    return sound > 3 * damaged


def _detect(data: bytes) -> str:
    first = _HIGH_RUN.search(data)
    start = max(0, first.start() - 200) if first else 0
    window = data[start : start + _SCAN_BYTES]
    if len(window) == _SCAN_BYTES:
        window = window[: max(window.rfind(b" "), window.rfind(b"\n"), window.rfind(b">")) + 1] or window
    sample = _TAG.sub(b" ", window)
    runs = [len(run) for run in _HIGH_RUN.findall(sample)]
    # Detectors guess wildly on a few accents. Which letters they would be settles it better.
    if sum(runs) <= 1.5 * len(runs):
        return _likeliest_latin(sample)
    from charset_normalizer import from_bytes

    best = from_bytes(sample, cp_isolation=list(_DETECTABLE), preemptive_behaviour=False).best()
    return best.encoding if best else "cp1252"


def _likeliest_latin(sample: bytes) -> str:
    """The encoding in which most of the high bytes are letters of one language. Ties go to the West."""
    high = b"".join(_HIGH_RUN.findall(sample))

    def fit(codec: str) -> int:
        letters = high.decode(codec, "replace").lower()
        return max(sum(map(letters.count, alphabet + _PUNCTUATION)) for alphabet in _ALPHABETS[codec])

    best = max(_ALPHABETS, key=fit)
    return best if fit(best) > fit("cp1252") + 1 else "cp1252"
