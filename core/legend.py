"""Classes and their colours, and how users' labels become them."""

from __future__ import annotations

import colorsys
import math
import numbers
import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from typing import Any, NamedTuple, Union

import numpy as np

from .errors import InputError, listing
from .job import Job
from .language import tr

# What a word in a class name starts with, in English, Spanish, Portuguese, French and German.
# The first match wins, so "flooded forest" is a wetland and "water treatment plant" is water.
COVERS = [
    (r"loss|lost\b|p[eé]rdida|perda|perte|verlust", "#e31a1c"),
    (r"gain|ganancia|ganho|zuwachs", "#3f7fe0"),
    (r"stable|unchanged|no.?change|^non.?(?!forest)\b\w+$|^other$", "#c4c4c4"),
    (r"wetland|marsh|swamp|bog\b|mangr|flooded|humedal|pantan|marais|moor\b", "#5fb3a1"),
    (r"water|lake|river|sea\b|ocean|pond|reservoir|[aá]gua|lago|r[ií]o\b|eau\b|wasser", "#2b7bd6"),
    (r"snow|ice\b|glaci|nieve|neve\b|neige|schnee", "#dff1f7"),
    (r"shadow|sombra|ombre|schatten", "#454550"),
    (r"cloud|nube|nuvem|nuage|wolke", "#e9e9e9"),
    (r"burn|fire|quema|queima", "#5c3a2e"),
    (r"clear|defor|non.?forest|fallen", "#c9935a"),
    (r"forest|tree|wood|conifer|decid|broadlea|bosque|florest|mata\b|for[eê]t|wald", "#1e6b34"),
    (r"shrub|scrub|heath|bush|matorral|arbust", "#8a9a3b"),
    (r"grass|pastur|meadow|herb|veget|pasto|pastag|prair|prad|wiese", "#9ccc65"),
    (r"crop|agri|farm|arable|corn\b|maize|wheat|soy|rice|cultiv|cultur|acker", "#ecd04f"),
    (r"urban|built|build|develop|imperv|settle|city|town|village|resid|roof|siedl", "#d1383d"),
    (r"road|asphalt|pave|rock|roca|rocha", "#85858c"),
    (r"bare|barren|soil|sand|sediment|desert|dry|suelo|solo\b|sol\b|boden", "#cbb38a"),
]


def colour_for(names: Sequence[str]) -> list[str]:
    """A different "#rrggbb" for each name: the customary one for its cover, if it has one."""
    uses: Counter[str | None] = Counter()
    colours = []
    for name in names:
        customary = None if name.isdigit() else _customary(name)
        colours.append(_shade(customary, uses[customary]) if customary else _hue(uses[None]))
        uses[customary] += 1
    return colours


def to_rgb(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))


def to_hex(rgb: Sequence[float]) -> str:
    return "#" + bytes(round(channel) for channel in rgb).hex()


def mix(colour: str, other: str, share: float) -> str:
    """The colour with this share of the other."""
    return to_hex([a + share * (b - a) for a, b in zip(to_rgb(colour), to_rgb(other))])


def _customary(name: str) -> str | None:
    text = name.casefold().replace("_", " ")
    return next((colour for words, colour in COVERS if re.search(rf"\b({words})", text)), None)


def _hue(number: int) -> str:
    """Steps by the golden angle, so that any run of colours is well spread."""
    return _from_hls((0.07 + number * 0.381966) % 1, (0.52, 0.36, 0.7)[number // 3 % 3], 0.62)


def _shade(colour: str, number: int) -> str:
    if not number:
        return colour
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in to_rgb(colour)))
    lightness = 0.2 + (lightness - 0.2 + number * 0.23) % 0.62
    return _from_hls((hue + 0.015 * (number % 3)) % 1, lightness, saturation)


def _from_hls(hue: float, lightness: float, saturation: float) -> str:
    return to_hex([255 * part for part in colorsys.hls_to_rgb(hue, lightness, saturation)])


MAX_CLASSES = 1000
MAX_CODE = 2**31 - 3
UNCLASSIFIED = "Unclassified"
UNCLASSIFIED_COLOUR = "#000000"
NO_LABEL = -1
FILL_CODES = {-1, -99, -128, -999, -9999, -32767, -32768, -99999, -(2**31) + 1, -(2**31)}
# The top of each type, which is fill if no other code passes this.
TOP_CODES = {255: 100, 9999: 999, 32767: 9999, 65535: 9999, 2**31 - 1: 10**9, 2**32 - 1: 10**9}
STRAY = " .,;:'\"`\u2018\u2019\u201c\u201d\u200b\ufeff"  # round a label; but .5 is not 5
# What programs write for a missing value, and what people write but may also call a class.
MISSING = re.compile(
    r"[<(\[]?(na|n[/.] ?a|nan|null|nulo|k\. ?a|(un|not )labell?ed)[>)\]]?"
    r"|(no|sin|sem|sans|pas de|keine?|ohne|senza|geen|нет)[ _]?"
    r"(data|label|class|value|dat[oi]s?|dados?|données?|daten|angabe|etiqueta|rótulo|данных)"
    # A spreadsheet's errors, in any language
    r"|#(nv|\w/\w|\S+[!?])|\\n|[-\u2013\u2014?._]+"
)
UNSURE = re.compile(
    r"none|nil|missing|blank|unknown|unsure|uncertain|unclear|undefined|tbd|todo|n[/.]?d"
    r"|(un|not )classified|not (available|applicable|sure|interpretable)|s[/.]d|н/д"
    r"|desconocid[oa]|desconhecid[oa]|inconnue?|unbekannt|sconosciut[oa]|onbekend|неизвестно"
)

Label = Union[int, float, str, None]


class LandClass(NamedTuple):
    code: int
    name: str
    colour: str  # "#rrggbb"


class Style(NamedTuple):
    """How a layer shows one of its labels. Either part may be empty."""

    name: str = ""
    colour: str = ""


class Legend(NamedTuple):
    """Classes in order of their codes. Elsewhere, a class is its position in this order."""

    classes: tuple[LandClass, ...]
    numbered: bool = True  # whether the user gave the codes; text labels get theirs from us
    # Pairs of a code and the one it stands for, where a map's table has both, as in ArcGIS.
    class_values: tuple[tuple[int, int], ...] = ()
    groups: tuple[tuple[int, LandClass], ...] = ()  # a class's code, and the group it is mapped as
    aliases: tuple[tuple[str, str], ...] = ()  # another name, such as a former one, and today's
    retired: tuple[int, ...] = ()  # the codes of deleted classes, which no new one gets

    @property
    def size(self) -> int:
        return len(self.classes)

    @property
    def codes(self) -> list[int]:
        return [each.code for each in self.classes]

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.classes]

    @property
    def dtype(self) -> np.dtype:
        """The smallest type that holds the codes, and above them unclassified and nodata."""
        low, high = min(self.codes, default=0), max(self.codes, default=0)
        types = [np.iinfo(name) for name in ("uint8", "uint16", "int16", "int32")]
        return next(each.dtype for each in types if each.min <= low and high <= each.max - 2)

    @property
    def nodata(self) -> int:
        return int(np.iinfo(self.dtype).max)

    @property
    def unclassified(self) -> LandClass:
        return LandClass(self.nodata - 1, UNCLASSIFIED, UNCLASSIFIED_COLOUR)

    @property
    def grouped(self) -> Legend:
        """The groups, and the classes that have none. A group answers to its classes' names."""
        if not self.groups:
            return self
        mapped = self._mapped_as()
        names = {
            each.name: group.name
            for each, group in zip(self.classes, mapped)
            if isinstance(label_key(each.name), str)
        }
        former = {alias: names.get(name, name) for alias, name in self.aliases}
        aliases = tuple(pair for pair in (former | names).items() if pair[0] != pair[1])
        return Legend(tuple(sorted(set(mapped))), self.numbered, aliases=aliases)

    @property
    def owners(self) -> list[int]:
        """The position of each class in `grouped`."""
        places = {each: at for at, each in enumerate(self.grouped.classes)}
        return [places[each] for each in self._mapped_as()]

    def _mapped_as(self) -> list[LandClass]:
        groups = dict(self.groups)
        return [groups.get(each.code, each) for each in self.classes]

    @property
    def positions(self) -> dict[Label, int]:
        """By the key of a class's name or, failing that, of an alias or its code."""
        places = list(enumerate(self.classes))[::-1]  # of two with one name, the first counts
        names = {label_key(each.name): at for at, each in places}
        aliases = {
            label_key(alias): names[key]
            for alias, name in self.aliases
            if (key := label_key(name)) in names
        }
        return {**{each.code: at for at, each in places}, **aliases, **names}

    def select(self, positions: Iterable[int]) -> Legend:
        return self._replace(classes=tuple(self.classes[at] for at in positions))

    def find(self, label: object) -> int | None:
        """The position of the class with this name, alias or code."""
        return self.positions.get(label_key(label))

    def named_as_in(self, other: Legend) -> Legend:
        """With the other's name for each class that the aliases of either show it to have."""
        theirs = {label_key(name): name for name in other.names}
        known = {label_key(old): new for old, new in other.aliases if label_key(new) in theirs}
        known |= theirs
        former = [(label_key(old), new) for old, new in self.aliases]

        def name_of(each: LandClass) -> str:
            if (key := label_key(each.name)) in known:
                return each.name if key in theirs else known[key]
            found = {known[old] for old, new in former if new == each.name and old in known}
            return found.pop() if len(found) == 1 else each.name

        return self._replace(classes=tuple(c._replace(name=name_of(c)) for c in self.classes))


def clean_label(value: object) -> Label:
    """A label as an int where it is one, however it was typed; None where it is empty."""
    if isinstance(value, (numbers.Real, np.bool_)):
        number = float(value)
        return None if number != number else int(number) if number.is_integer() else number
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    text = "" if value is None else unicodedata.normalize("NFC", str(value)).strip()
    whole = re.fullmatch(r"([+-]?\d{1,18})([.,]0{1,2}|\.0*)?", text)
    return int(whole[1]) if whole else text or None


def label_key(value: object) -> Label:
    """What two labels share if they mean the same class."""
    label = clean_label(value)
    if isinstance(label, str):
        label = clean_label(label.rstrip(STRAY).lstrip(STRAY.replace(".", "")) or label)
    return " ".join(label.casefold().split()) if isinstance(label, str) else label


def names_no_class(name: str, class_count: int) -> bool:
    """Whether a name marks pixels without a class. Of two classes, background is one."""
    words = "(un|not )classified|unlabell?ed|no[ _]?data|masked pixels"
    if class_count > 2:
        words += "|background"
    return bool(re.fullmatch(rf"[\W\d]*({words})[\W\d]*", name, re.IGNORECASE))


def plain_name(name: str, code: int | None = None) -> str:
    """Without what SCP and ENVI add: "3 - water [Blue] 120 points". Any number, if no `code`."""
    number = r"\d+" if code is None else f"0*{code}"
    added = rf"^{number}\s*[-\u2013:=_.)]\s*(?=[^\W\d])|\s*\[[^\]]+\] \d+ points?$"
    return re.sub(added, "", name.strip())


def named_codes(styles: Mapping[int, Style]) -> set[int]:
    return {code for code, style in styles.items() if label_key(style.name) not in (None, code)}


def fill_codes(codes: Set[int], named: Set[int]) -> set[int]:
    """The codes such as -9999 and 255 that stand apart from the rest and have no name."""
    negative = {code for code in codes - named if code < 0}
    fill = negative if negative <= FILL_CODES else negative & FILL_CODES - {-1}
    rest = sorted(codes - fill)
    # Of two codes, 255 is the class of a mask.
    while len(rest) > 1 + (255 in rest[-1:]) and rest[-2] <= TOP_CODES.get(rest[-1], -math.inf):
        fill |= {rest.pop()} - named
    return fill


def missing_labels(keys: Set[Label], named: Set[Label], is_reference: bool) -> set[Label]:
    """The keys of features' labels that mean "no label". Those in `named` are known classes.

    Words such as "None" and codes such as -1 can be classes. In a reference, they are if the map
    has them. Elsewhere a word is one among other words, and -1 beside 0 or only one other code.
    """
    words = {key for key in keys - named if isinstance(key, str)}
    missing: set[Label] = {word for word in words if MISSING.fullmatch(word)}
    unsure = {word for word in words if UNSURE.fullmatch(word)}
    codes = {key for key in keys if isinstance(key, int)}
    all_codes = keys - missing - unsure == codes
    if is_reference or (all_codes and len(codes) > 1):
        missing |= unsure
    fill = fill_codes(codes, codes & named)
    if not is_reference:
        in_run = all_codes and (0 in codes or len(codes) == 2)
        fill -= {255, -1} if in_run else {255}
    return missing | fill


def encode_labels(
    labels: Sequence[Hashable], styles: Mapping[Any, Style], origin: str, job: Job
) -> tuple[Legend, np.ndarray]:
    """The legend of some labels, and each label's class or NO_LABEL.

    `styles` is keyed by `label_key`. `origin` names the labels in messages.
    """
    keys = {label: label_key(label) for label in dict.fromkeys(labels)}
    spellings: dict[Label, list[Hashable]] = {}
    for label, key in keys.items():
        if key is not None:
            spellings.setdefault(key, []).append(label)
    _check_categorical(list(spellings), origin)
    for variants in spellings.values():
        if len(variants) > 1:
            job.info(tr("Read as one class: {}.", listing(map(repr, variants))))
    numbered = all(isinstance(key, int) for key in spellings)
    order = sorted(spellings, key=int if numbered else str)  # type: ignore[arg-type]
    names = [min((str(clean_label(each)) for each in spellings[key]), key=len) for key in order]
    looks = [styles.get(key, Style()) for key in order]
    codes: Sequence[int] = range(1, len(order) + 1)
    if numbered:
        codes = [int(str(key)) for key in order]
        names = [look.name or str(code) for look, code in zip(looks, codes)]
    colours = [look.colour or default for look, default in zip(looks, colour_for(names))]
    position = {key: at for at, key in enumerate(order)}
    classes = np.array([position.get(keys[label], NO_LABEL) for label in labels], np.int32)
    return Legend(tuple(map(LandClass, codes, names, colours)), numbered), classes


def _check_categorical(keys: list[Label], origin: str) -> None:
    if not keys:
        raise InputError(tr("{} holds no labels: every value is empty.", origin))
    if fractions := [key for key in keys if isinstance(key, float)]:
        raise InputError(
            tr(
                "{} holds measurements such as {:g}, not classes. Classes are whole numbers or "
                "text.",
                origin,
                fractions[0],
            )
        )
    if garbled := [key for key in keys if "\ufffd" in str(key)]:
        raise InputError(
            tr(
                "{} has letters that cannot be read, as in '{}'. Save it as UTF-8, or set the "
                "layer's encoding.",
                origin,
                garbled[0],
            )
        )
    if len(keys) > MAX_CLASSES:
        raise InputError(
            tr(
                "{} has more than {:,} different values, the limit for classes. It looks like an "
                "id or a measurement.",
                origin,
                MAX_CLASSES,
            )
        )
    if huge := [key for key in keys if isinstance(key, int) and abs(key) > MAX_CODE]:
        raise InputError(tr("{} has the code {}; the limit is {:,}.", origin, huge[0], MAX_CODE))


def check_codes_kept(legend: Legend, name: str) -> None:
    """A word among codes makes them all text, which is numbered anew."""
    words = [each for each in legend.names if not isinstance(label_key(each), int)]
    moved = [c for c in legend.classes if c.name not in words and label_key(c.name) != c.code]
    if words and moved and not legend.numbered and legend.size - len(words) >= max(len(words), 2):
        raise InputError(
            tr(
                "The labels of '{}' are codes, but also text: {}. The code {} would be mapped as "
                "{}. Give those features a code, or leave their class empty.",
                name,
                listing(words),
                moved[0].name,
                moved[0].code,
            )
        )


def check_several_groups(legend: Legend) -> None:
    if legend.groups and legend.grouped.size < 2:
        raise InputError(
            tr(
                "All the samples are of one group, '{}'. Add samples of another, or map the "
                "classes instead of the groups.",
                legend.grouped.names[0],
            )
        )


def label_list(labels: Any, unlabelled: int | None = None) -> list[Hashable]:
    """From an array, a list or a pandas Series. Masked, missing and `unlabelled` become None."""
    if hasattr(labels, "isna"):
        labels = np.ma.masked_array(np.asarray(labels, object), np.asarray(labels.isna()))
    found = np.ma.asarray(labels).ravel().tolist()
    return found if unlabelled is None else [None if each == unlabelled else each for each in found]


def group_numbers(groups: Any, count: int) -> np.ndarray | None:
    """For each of `count` rows, the number of its polygon or plot."""
    if groups is None:
        return None
    names = label_list(groups)
    if len(names) != count or any(name is None or name != name for name in names):
        raise InputError(tr("`groups` needs a value for each of the {:,} rows.", count))
    numbers = {name: at for at, name in enumerate(dict.fromkeys(names))}
    return np.array([numbers[name] for name in names], np.int64)
