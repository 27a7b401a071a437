"""What every classifier is: arrays learned from samples, and a function that scores pixels.

A method defines its labels by `scores`, in float64. For speed it may also `estimate` them in
float32, with a bound on the error. Only the pixels that this leaves in doubt are then scored in
float64, so the labels are those of `scores` however the pixels are split up.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, ClassVar, NamedTuple, TypeVar

import numpy as np

from ..errors import InputError
from ..job import Job
from ..kernels import columns_of, first_marked, parts_of
from ..language import tr
from ..legend import check_several_groups
from ..options import Choice, Option, settle
from ..raster.grid import Window
from ..raster.runner import POLL_SECONDS, checkpoint, side_by_side
from ..raster.tile import NO_REACH, Tile
from ..samples.samples import Samples
from .cost import CALL, ELEMENT, MULTIPLY, Cost, ProblemSize, product_cost

Arrays = dict[str, np.ndarray]
# A chunk's working values. Fewer would stay in a faster cache, but then the threads would spend
# their time waiting for Python's lock between NumPy calls.
CHUNK_VALUES = 2**20
SCORING_BYTES = 16 * 2**20  # a usual classifier's working memory in one thread
LEAST_SPREAD = 0.1  # of a band's whole spread, for classes of one pixel or of one value
EXACT_CHUNK = 2**15 + 16  # pixels, at most, in float64


class Estimate(NamedTuple):
    scores: np.ndarray
    tolerance: Callable[[np.ndarray], Any]  # from the best scores: how far a lead may be off


class Guess(NamedTuple):
    classes: np.ndarray
    sure: np.ndarray  # where `scores` would certainly agree


class Decision(NamedTuple):
    classes: np.ndarray  # positions in the legend; the one after the last means unclassified
    rules: np.ndarray | None  # a row for each class


class Classifier:
    """Methods see pixels as columns, standardised, with a last row of ones for any bias."""

    id: ClassVar[str]
    title: ClassVar[str]
    description: ClassVar[str]
    options: ClassVar[tuple[Option, ...]] = ()
    rule: ClassVar[str]  # what the rule bands hold; files store it, so it stays English
    higher_rule_wins: ClassVar[bool] = True
    gives_probabilities: ClassVar[bool] = False  # whether the rules are shares that add up to 1
    takes_priors: ClassVar[bool] = False  # whether its scores follow `arrays["priors"]`
    learns_from_library: ClassVar[bool] = False  # whether one spectrum is enough for a class
    ignores_brightness: ClassVar[bool] = False  # whether only the shape of a spectrum counts
    tie: ClassVar[float] = 1e-12  # scores this close, relatively, are tied; the lowest code wins

    class_count: int
    can_estimate = True
    chunk: int  # how many pixels to score at a time
    working_bytes = SCORING_BYTES  # what that takes, in each thread
    reach = NO_REACH  # with a halo, it looks at neighbours itself and defines `decide_tile`

    def __init__(self, **settings: Any) -> None:
        self.settings = settle(self.options, settings, self.id)
        self.arrays: Arrays = {}

    # What a method defines.

    def learn(self, samples: Samples, seed: int, job: Job) -> Arrays:
        """All that the model file keeps. Pixels are standardised as (value - centre) * gain."""
        raise NotImplementedError

    def prepare(self) -> None:
        """Derive from `arrays` what scoring needs, `class_count` and `chunk` included."""
        raise NotImplementedError

    def scores(self, pixels: np.ndarray) -> np.ndarray:
        """A row for each class. The highest wins."""
        raise NotImplementedError

    def rules(self, pixels: np.ndarray, scores: np.ndarray) -> np.ndarray:
        """The scores in the units that users know."""
        return scores

    def estimate(self, pixels: np.ndarray) -> Estimate:
        """The scores of float32 pixels. Those of classes that cannot win may be rough."""
        raise NotImplementedError

    def guess(self, pixels: np.ndarray) -> Guess:
        """For float32 pixels. A method that has a quicker way than `estimate` defines this."""
        scores, tolerance_of = self.estimate(pixels)
        best = scores.max(axis=0)
        tolerance = tolerance_of(best)
        guess = leaders(scores >= best - tolerance)
        if (slack := self._reject(guess.classes, pixels, best)) is not None:
            guess.sure[:] &= np.abs(slack) > tolerance
        return guess

    def standardise(self, raw: np.ndarray, scaler: Scaler, dtype: type[np.floating]) -> np.ndarray:
        """The pixels for `guess`, in float32, or for `scores`, in float64."""
        return scaler.apply(raw, dtype)

    def guesser(self, scaler: Scaler) -> Callable[[np.ndarray], Guess]:
        """`guess` for raw values."""
        return lambda raw: self.guess(self.standardise(raw, scaler, np.float32))

    def slack(self, pixels: np.ndarray, best: np.ndarray, winners: np.ndarray) -> np.ndarray | None:
        """How far each best score is above the least that is accepted, if there is such a limit."""
        return None

    def decide_tile(self, tile: Tile, window: Window, with_rules: bool) -> Decision:
        """For every pixel of `window`, valid or not. `tile` is the window with its halo."""
        raise NotImplementedError

    def own_cost(self, size: ProblemSize) -> Cost:
        """What it costs beyond the work that all methods share."""
        return Cost(0, product_cost(size.classes, size.features))

    def check_ready(self) -> None:
        """Raise now for whatever would stop `learn`, whatever the samples."""

    @property
    def rejects(self) -> bool:
        """Whether the settings leave poor matches unclassified."""
        return False

    # What all methods share.

    def fit(self, samples: Samples, seed: int, job: Job) -> None:
        if samples.legend.size == 1 and not self.rejects:
            raise InputError(
                tr(
                    "Only one class has samples: '{}'. Add another class, or map it alone by "
                    "spectral angle or distance with a threshold.",
                    samples.legend.names[0],
                )
            )
        if not self.rejects:
            check_several_groups(samples.legend)
        self.restore(self.learn(samples, seed, job))

    def cost(self, size: ProblemSize) -> Cost:
        (pixels, features, classes), own = size, self.own_cost(size)
        fitting = CALL + pixels * features * (10 * ELEMENT + 2 * features * MULTIPLY)
        return Cost(fitting + own.fitting, (3 * features + 6 * classes) * ELEMENT + own.scoring)

    def restore(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.prepare()

    def decide(
        self, raw: np.ndarray, scale: Any = 1.0, offset: Any = 0.0, with_rules: bool = False
    ) -> Decision:
        """Classify the columns of `raw`, whose bands have the values `raw * scale + offset`."""
        scaler = Scaler((self.arrays["centre"] - offset) / scale, self.arrays["gain"] * scale)
        if with_rules or not self.can_estimate:
            return self._decide_exactly(raw, scaler, with_rules)
        classes, sure = self._no_classes(raw), np.empty(raw.shape[1], bool)
        guesser = self.guesser(scaler)

        def guess(part: slice) -> None:
            classes[part], sure[part] = guesser(raw[:, part])

        _in_chunks(guess, raw, self.chunk)
        doubtful = np.flatnonzero(~sure)
        classes[doubtful] = self._decide_exactly(columns_of(raw, doubtful), scaler, False).classes
        return Decision(classes, None)

    def raw_scores(self, values: np.ndarray) -> np.ndarray:
        """`scores`, from values that have a row for each band."""
        scaler = Scaler(self.arrays["centre"], self.arrays["gain"])
        scores = np.empty((self.class_count, values.shape[1]))
        for part in chunks_of(values, self.chunk):
            scores[:, part] = self.scores(self.standardise(values[:, part], scaler, np.float64))
        return scores

    def _decide_exactly(self, raw: np.ndarray, scaler: Scaler, with_rules: bool) -> Decision:
        classes = self._no_classes(raw)
        rules = np.empty((self.class_count, raw.shape[1]), np.float32) if with_rules else None

        def decide(part: slice) -> None:
            pixels = self.standardise(raw[:, part], scaler, np.float64)
            scores = self.scores(pixels)
            best = scores.max(axis=0)
            classes[part] = first_marked(scores >= best - self.tie * (1 + np.abs(best)))
            self._reject(classes[part], pixels, best)
            if rules is not None:
                rules[:, part] = self.rules(pixels, scores)

        _in_chunks(decide, raw, min(self.chunk, EXACT_CHUNK))
        return Decision(classes, rules)

    def _reject(
        self, classes: np.ndarray, pixels: np.ndarray, best: np.ndarray
    ) -> np.ndarray | None:
        slack = self.slack(pixels, best, classes)
        if slack is not None:
            np.putmask(classes, slack < 0, self.class_count)
        return slack

    def _no_classes(self, raw: np.ndarray) -> np.ndarray:
        return np.empty(raw.shape[1], np.min_scalar_type(self.class_count + 1))


def _in_chunks(work: Callable[[slice], None], raw: np.ndarray, size: int) -> None:
    """Windows of hundreds of bands leave threads idle, which take a share of the chunks."""

    def quietly(part: slice) -> None:
        # Values too large for float32 end up in doubt, and are then scored properly.
        with np.errstate(over="ignore", invalid="ignore", under="ignore"):
            work(part)

    side_by_side(quietly, parts_of(raw.shape[1], size))


def chunks_of(raw: np.ndarray, size: int) -> Iterator[slice]:
    for part in parts_of(raw.shape[1], size):
        checkpoint()
        yield part


class Scaler:
    """Turns raw values into standardised pixels, with no loss to a large offset."""

    def __init__(self, centre: np.ndarray, gain: np.ndarray) -> None:
        self._centre = centre
        self.typical = float((np.abs(centre) + 1 / np.abs(gain)).max())  # of the largest band
        pivot = centre.astype(np.float32)  # subtracting this is exact where it matters
        self._pivot, self._gain = pivot[:, None], gain[:, None]
        self._rest = (centre - pivot)[:, None] * self._gain if (centre != pivot).any() else None

    @property
    def is_lossless(self) -> bool:
        return not self._centre.any() and bool((np.frexp(self._gain)[0] == 0.5).all())

    def apply(self, raw: np.ndarray, dtype: type[np.floating]) -> np.ndarray:
        pixels = np.empty((len(raw) + 1, raw.shape[1]), dtype)
        bands = pixels[:-1]
        if np.can_cast(raw.dtype, dtype):
            for part in parts_of(raw.shape[1], _copy_width(raw)):
                bands[:, part] = raw[:, part]
            bands -= self._pivot.astype(dtype)
        else:
            bands[:] = raw - self._pivot.astype(np.float64)
        bands *= self._gain.astype(dtype)
        if self._rest is not None:
            bands -= self._rest.astype(dtype)
        pixels[-1] = 1
        return pixels

    def folded(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Slopes and a column of biases that do to raw values what `weights` do to pixels."""
        slopes = weights[:, :-1] * self._gain.T
        return slopes, weights[:, -1:] - slopes @ self._centre[:, None]


def _copy_width(raw: np.ndarray) -> int:
    """Many bands that lie pixel by pixel are copied in pieces that stay in the nearest cache."""
    return 128 if raw.strides[1] > 64 else max(raw.shape[1], 1)


def leaders(leading: np.ndarray) -> Guess:
    """From marks on the classes that might win. A pixel is sure if it has just one."""
    classes = first_marked(leading)
    return Guess(classes, leading.view(np.uint8).sum(axis=0, dtype=classes.dtype) == 1)


def standardisation(samples: Samples) -> Arrays:
    """Each band centred and scaled to unit variance over the training pixels."""
    total = samples.total
    return {"centre": total.mean.astype(np.float32).astype(float), "gain": 1 / total.deviation}


def uniform_standardisation(samples: Samples) -> Arrays:
    """One gain for all bands, which keeps the image's own distances."""
    arrays = standardisation(samples)
    return {**arrays, "gain": np.full_like(arrays["gain"], arrays["gain"].min())}


def distance_scaling(samples: Samples) -> Arrays:
    """The image's own distances. In mixed units there are none, and each band is measured by its
    spread within the classes."""
    arrays, total = uniform_standardisation(samples), samples.total
    if not samples.mixed_units:
        return arrays
    within = sum(each.scatter.diagonal() for each in samples.moments) / total.size
    return {**arrays, "gain": 1 / np.sqrt(within + (LEAST_SPREAD * total.deviation) ** 2)}


def standardised(rows: np.ndarray, arrays: Arrays) -> np.ndarray:
    return (rows - arrays["centre"]) * arrays["gain"]


def long_chunk_for(rows: int) -> int:
    """For methods that share a chunk out among the classes, and so need more pixels in it."""
    return min(max(5 * CHUNK_VALUES // 4 // rows, 2048), 2**16)


def chunk_for(rows: int) -> int:
    """Pixels in a chunk that needs this many rows. An odd multiple of 16 spreads over the cache."""
    return min(max(CHUNK_VALUES // rows, 1024), 2**16) // 32 * 32 + 16


def arrays_under(prefix: str, arrays: Arrays) -> Arrays:
    return {name[len(prefix) :]: each for name, each in arrays.items() if name.startswith(prefix)}


Result = TypeVar("Result")

CLASS_WEIGHTS = Choice(
    "class_weights",
    "Class weights",
    "Proportional lets every training pixel count alike, so classes with more pixels gain ground. "
    "Balanced lets every class count alike, which finds more of the rare ones.",
    default="proportional",
    choices=("proportional", "balanced"),
    advanced=True,
)


def class_weights(classes: np.ndarray, choice: str) -> np.ndarray:
    """The weight of one pixel of each class. Over all the pixels, the mean is 1."""
    counts = np.bincount(classes)
    return len(classes) / (len(counts) * counts) if choice == "balanced" else np.ones(len(counts))


def cancellable(call: Callable[[], Result]) -> Result:
    """For a window function's call into compiled code, which a cancel leaves to end by itself."""
    pool = ThreadPoolExecutor(1, "spectracover")
    future = pool.submit(call)
    pool.shutdown(wait=False)
    while wait([future], POLL_SECONDS).not_done:
        checkpoint()
    return future.result()
