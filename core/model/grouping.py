"""From the classes that were trained to the groups that are mapped."""

from __future__ import annotations

import numpy as np

from ..classifiers.base import Classifier, Decision
from ..kernels import first_highest
from ..legend import Legend


class Grouping:
    def __init__(self, legend: Legend) -> None:
        self.owners, self._size = np.array(legend.owners, np.intp), legend.grouped.size
        self._firsts = np.unique(self.owners, return_index=True)[1]
        self._is_needed = bool(legend.groups)

    def of(self, classes: np.ndarray) -> np.ndarray:
        """The group of each. Unclassified and nodata stay the two after the last."""
        return np.append(self.owners, [self._size, self._size + 1]).astype(classes.dtype)[classes]

    def members(self, groups: np.ndarray) -> np.ndarray:
        """A class to stand for each of these groups, or for unclassified."""
        return np.append(self._firsts, len(self.owners))[groups]

    def combined(self, rules: np.ndarray, combine: np.ufunc = np.add) -> np.ndarray:
        """A row for each group, from a row for each class."""
        grouped = rules[self._firsts]
        for at, owner in enumerate(self.owners.tolist()):
            if at != self._firsts[owner]:
                row = grouped[owner : owner + 1]
                combine(row, rules[at], out=row)
        return grouped

    def needs_rules(self, classifier: Classifier | None) -> bool:
        """Whether probabilities are summed. None stands for an ensemble, which always has them."""
        return self._is_needed and (classifier is None or classifier.gives_probabilities)

    def decided(self, decision: Decision, by: Classifier | None, with_rules: bool) -> Decision:
        """The group with the highest sum of probabilities or, without those, the best class."""
        if not self._is_needed:
            return decision
        classes, rules = self.of(decision.classes), decision.rules
        if self.needs_rules(by):
            return redecided(classes, self.combined(np.asarray(rules)), with_rules)
        best = np.maximum if by and by.higher_rule_wins else np.minimum
        return Decision(classes, None if rules is None else self.combined(rules, best))


def redecided(classes: np.ndarray, shares: np.ndarray, with_rules: bool) -> Decision:
    """By new probabilities. Pixels that were unclassified or nodata stay so."""
    winners = np.where(classes < len(shares), first_highest(shares), classes)
    return Decision(winners.astype(classes.dtype, copy=False), shares if with_rules else None)
